/* The pictures that an interface builds on. */
#include "boardgraph.h"
#include "elements.h"

#define OK(call) cr_assert_eq(call, BG_OK)

static bg_position *start_of(const char *name)
{
    bg_game *game = NULL;
    bg_position *position = NULL;
    OK(bg_game_load(name, NULL, &game, NULL));
    OK(bg_position_new(game, NULL, &position, NULL));
    return position;
}

static void close_game(bg_position *position)
{
    bg_game *game = (bg_game *)bg_position_game(position);
    bg_position_free(position);
    bg_game_free(game);
}

Test(bare, every_cell_has_an_outline_and_there_is_no_key)
{
    static const char *const games[] = {"shogi", "glinski", "morris", "triangles", "alice"};
    for (size_t i = 0; i < sizeof games / sizeof *games; i++) {
        bg_position *position = start_of(games[i]);
        const bg_board *board = bg_game_board(bg_position_game(position));
        char *svg = NULL;
        OK(bg_position_draw_bare(position, BG_NONE, 0, &svg, NULL));
        cr_expect_eq(occurrences(svg, "data-room"), bg_board_cell_count(board), "%s", games[i]);
        cr_expect_not(has_word(svg_words(svg), "move"), "%s", games[i]);
        bg_text_free(svg);
        close_game(position);
    }
}

Test(bare, a_turned_board_still_marks_a_pieces_moves)
{
    bg_position *position = start_of("chess");
    char *svg = NULL;
    OK(bg_position_draw_bare(position, 1, -180, &svg, NULL));
    cr_expect(strstr(svg, "data-cell=\"a1\" data-x=\"750\" data-y=\"50\" data-room=\"100\""));
    expect_cells(svg, "quiet", "a3 c3");
    bg_text_free(svg);
    cr_expect_eq(bg_position_draw_bare(position, 64, 0, &svg, NULL), BG_ERROR_ARGUMENT);
    close_game(position);
}

Test(bare, a_piece_is_drawn_alone)
{
    bg_position *position = start_of("chess");
    const bg_game *game = bg_position_game(position);
    char *svg = NULL;
    int rook = 0;
    OK(bg_game_find_kind(game, "rook", &rook, NULL));
    OK(bg_game_draw_piece(game, BG_NEUTRAL, rook, &svg, NULL));
    cr_expect(strstr(svg, "<title>rook</title>"));
    cr_expect_eq(occurrences(svg, "bg-rook\""), 2, "the figure is defined, and used");
    bg_text_free(svg);
    cr_expect_eq(bg_game_draw_piece(game, 2, rook, &svg, NULL), BG_ERROR_ARGUMENT);
    cr_expect_eq(bg_game_draw_piece(game, 0, 6, &svg, NULL), BG_ERROR_ARGUMENT);
    close_game(position);
}
