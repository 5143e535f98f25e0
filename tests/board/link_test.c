/* Links, layers, and points that are named from other points. */
#include <stdio.h>

#include "boards.h"

static Run moves(const char *definition, const char *position)
{
    return boardgraph("moves", scratch_write("g.bg", definition), "--position", position);
}

Test(link, a_point_follows_a_link_and_goes_on)
{
    const char *game = "game g\nboard square 4x4\n link portal a1 with d2\n"
                       "piece man M\n rule through do move to here+portal+(0,1)\n"
                       " rule onto do move to (0,1)+portal\n";
    expect_output(moves(game, "white:man@a1 w"), "a1d3\n");
    expect_output(moves(game, "white:man@d1 w"), "d1a1\n");
    expect_output(moves(game, "black:man@a1 b"), "a1d1\n");
}

Test(link, a_link_may_depend_on_the_side)
{
    const char *game = "game g\nboard square 4x4\n link home a1..d4 to a1\n"
                       " link home for black a2..d4 to d4\n"
                       "piece man M\n rule back do move to here+home\n";
    expect_output(moves(game, "white:man@b2 w"), "b2a1\n");
    expect_output(moves(game, "black:man@b2 b"), "b2d4\n");
    expect_output(moves(game, "black:man@b1 b"), "b1a1\n");
}

Test(link, layers_are_copies_that_only_links_join)
{
    const char *game = "game g\nboard cylinder 3x1\n layers 3 above below\n"
                       "piece man M\n betza W\n rule up do move to here+above\n"
                       " rule down do move to (1,0)+below\n";
    expect_output(moves(game, "white:man@Ac1 w"), "Ac1Aa1\nAc1Ab1\nAc1Bc1\nAc1Ca1\n");
}

Test(link, bad_links_are_refused_at_their_line)
{
    expect_bad_board("board square 4x4\n link p a1 to a9", 2, "unknown cell 'a9'");
    expect_bad_board("board square 4x4\n link p a1 to a2\n link p a1 to a3", 3, "both a2 and a3");
    expect_bad_board("board square 4x4\n link p a1..c1 to a2 b2", 2, "from 3 cells");
    expect_bad_board("board square 4x4\n layers 27", 2, "number of layers");
    expect_refusal(moves("game g\nboard square 2x2\n layers 2\npiece man M\n"
                         " rule r do move to here+twim\n",
                         "empty"),
                   2, "did you mean 'twin'");
}

Test(link, an_explosion_on_a_cube_reaches_the_neighbours_of_its_cell)
{
    expect_output(boardgraph("moves", "atomic", "--board", "cube 4", "--position",
                             "white:rook@Fa1,black:knight@Ua2,Lc4 w moves Fa1Ua2"),
                  "");
}

Test(link, a_betza_rule_names_points_from_its_destination)
{
    const char *game = "game g\nboard cube 4\npiece man M\n"
                       " rule r betza fH when to+(-1,0) enemy do capture to+(-1,0)\n";
    expect_output(moves(game, "white:man@Fa3,black:man@Lc4 w"), "Fa3Ua2\n");
}

/* How many other cells the first side's straight lines reach from each cell, added up. */
static int count_in_sight(const bg_board *board, int longest)
{
    int count = 0;
    for (bg_cell from = 0; from < bg_board_cell_count(board); from++) {
        bool seen[128] = {0};
        seen[from] = true;
        for (int x = -longest; x <= longest; x++)
            for (int y = -longest; y <= longest; y++) {
                bg_spot to[16];
                size_t ends = 0;
                bg_board_resolve(board, (bg_spot){from, bg_board_forward(board, 0, from)},
                                 (bg_vector){x, y, 0}, to, COUNT_OF(to), &ends, NULL);
                for (const bg_spot *end = to; end < to + ends; end++) {
                    count += end->cell >= 0 && !seen[end->cell];
                    seen[end->cell >= 0 ? end->cell : from] = true;
                }
            }
    }
    return count;
}

Test(link, each_line_reaches_every_cell_that_a_straight_line_does)
{
    static const char *const boards[] = {
        "square 3x3\npatch square 3x3\nfiles x y z\njoin c1..c3 east to x1..x3 west",
        "square 3x3\npatch square 3x3\nfiles x y z\njoin c1..c3 east to x1..z1 south",
        "square 8x3\nforward white east",
        "rhombus 5\nforward white northeast",
        "square 8x8\njoin b4 north to g5 south\njoin g4 north to b5 south",
        "cube 3",
        "three-player",
        "klein 5x3",
        "projective 5x3",
    };
    for (size_t i = 0; i < COUNT_OF(boards); i++) {
        char text[256];
        snprintf(text, sizeof text,
                 "game g\nboard %s\npiece v\n rule r each line ride (0,1) to end do move to end",
                 boards[i]);
        bg_game *game = NULL;
        bg_error error;
        bg_piece_stats stats;
        cr_assert_eq(bg_game_parse(text, NULL, NULL, &game, &error), BG_OK, "%s", error.cause);
        cr_assert_eq(bg_piece_analyse(game, 0, NULL, NULL, &stats, NULL), BG_OK);
        const int expected = count_in_sight(bg_game_board(game), 24);
        cr_expect_eq(stats.moves, expected, "%s: %d, not %d", boards[i], stats.moves, expected);
        bg_game_free(game);
    }
}

Test(link, every_cell_is_in_reach_of_u_and_each_vector_on_any_board)
{
    static const char *const boards[] = {
        "board square 8x8\n join b4 north to g5 south\n join g4 north to b5 south\n",
        "board square 3x3\n patch square 2x2\n files x y\n", "board cube 2\n",
        "board tiling 5x4x2\n"};
    for (size_t i = 0; i < COUNT_OF(boards); i++) {
        char text[256];
        snprintf(text, sizeof text,
                 "game g\n%spiece u U\n betza U\npiece v V\n rule r each vector do move to (0,1)\n",
                 boards[i]);
        bg_game *game = NULL;
        cr_assert_eq(bg_game_parse(text, NULL, NULL, &game, NULL), BG_OK);
        const int cells = bg_board_cell_count(bg_game_board(game));
        for (int kind = 0; kind < 2; kind++) {
            bg_piece_stats stats;
            cr_assert_eq(bg_piece_analyse(game, kind, NULL, NULL, &stats, NULL), BG_OK);
            cr_expect_eq(stats.moves, cells * (cells - 1), "%s", boards[i]);
        }
        bg_game_free(game);
    }
}
