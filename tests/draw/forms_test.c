/* Pictures and text of meshes, line boards, links and rows of hexagons. */
#include <stdio.h>

#include "draw/label.h"
#include "elements.h"

static const char *const boards[] = {
    "board triangle 1",
    "board triangle 4\n hole c2",
    "board tiling 3x3x1",
    "board tiling 4x3x2",
    "board tiling 5x3x3",
    "board tiling 3x6x3",
    "board tiling 5x4x3",
    "board tiling 7x3x4",
    "board tiling 8x4x1\n layers 2",
    "board lines\n point a",
    "board lines\n point a b c d e\n line a b c a, c d",
    "board lines\n point a (0,0), b (0,5), c (0,6)\n line a b c\n layers 3",
    "board rhombus 3\n hole b2",
    "board hex 3\n layout rows\n layers 2",
    "board sphere 4x3",
};

static bg_board *board_of(const char *text)
{
    bg_board *board = NULL;
    bg_error error;
    cr_assert_eq(bg_board_parse(text, "board", &board, &error), BG_OK, "%s: %s", text, error.cause);
    return board;
}

Test(forms, every_board_is_drawn_with_moves_heat_zones_marks_and_arrows)
{
    for (size_t i = 0; i < COUNT_OF(boards); i++) {
        bg_board *board = board_of(boards[i]);
        const char *from = bg_board_cell_name(board, 0);
        char game[512];
        snprintf(
            game, sizeof game,
            "game g\n%s\nstart white:p@%s\nzone z cells %s\nmark z shade\nmark z outline \"z\"\n"
            "picture turned 45\npiece p\nbetza R\n",
            boards[i], from, from);
        scratch_write("g.bg", game);
        const char *svg =
            picture(boardgraph("draw", "g.bg", "--from", from, "--zones", "--forward"));
        cr_expect_null(strstr(svg, "-922337"), "%s: a place is not a number", boards[i]);
        cr_expect_eq(occurrences(svg, "class=\"quiet\""),
                     occurrences(boardgraph("moves", "g.bg").out, "\n"), "%s", boards[i]);
        cr_expect_not(*svg_values(svg, "line", "stroke-dasharray"), "%s: a step is lost",
                      boards[i]);
        cr_expect(has_word(svg_values(svg, "zone", "data-cell"), from), "%s", boards[i]);
        svg = picture(boardgraph("draw", "g.bg", "--heat", "W"));
        cr_expect_eq(occurrences(svg, "class=\"heat\""), bg_board_cell_count(board), "%s",
                     boards[i]);
        bg_board_free(board);
    }
}

Test(forms, text_names_every_cell_unless_it_has_axes)
{
    for (size_t i = 0; i < COUNT_OF(boards); i++) {
        bg_board *board = board_of(boards[i]);
        char *text = NULL;
        cr_assert_eq(bg_board_show(board, false, &text, NULL), BG_OK);
        for (char *at = text; *at; at++)
            *at = strchr("/\\|_-\n", *at) ? ' ' : *at;
        const int dots = occurrences(text, " . ");
        cr_expect(!dots || dots == bg_board_cell_count(board), "%s", boards[i]);
        for (Cell cell = 0; !dots && cell < bg_board_cell_count(board); cell++)
            if (!has_word(text, bg_board_cell_name(board, cell)))
                cr_assert_fail("%s: %s", boards[i], bg_board_cell_name(board, cell));
        bg_text_free(text);
        bg_board_free(board);
    }
}

Test(forms, neighbours_differ_in_shade_and_two_do_where_they_can)
{
    static const struct {
        const char *board;
        int shades;
    } cases[] = {{"board triangle 5", 2},
                 {"board tiling 5x4x3", 2},
                 {"board tiling 3x4x3", 2},
                 {"board tiling 7x3x2", 4}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        bg_board *board = board_of(cases[i].board);
        Layout layout;
        uint8_t *shades = NULL;
        cr_assert_eq(layout_init(&layout, board, false, NULL), BG_OK);
        cr_assert_eq(shades_new(&layout, &shades, NULL), BG_OK);
        for (Face face = {0}; face.cell < bg_board_cell_count(board); face.cell++) {
            cr_expect_lt(shades[face.cell], cases[i].shades, "%s", cases[i].board);
            for (face.direction = 0; face.direction < layout_face_count(&layout, face.cell);
                 face.direction++) {
                const Cell other = layout_partner(&layout, face).cell;
                cr_expect(other < 0 || shades[other] != shades[face.cell], "%s", cases[i].board);
            }
        }
        free(shades);
        layout_destroy(&layout);
        bg_board_free(board);
    }
}

Test(forms, a_net_numbers_both_sides_of_each_cut)
{
    const char *svg = picture(boardgraph("draw", "tiling 3x5x5"));
    cr_expect_eq(occurrences(svg, "class=\"seam\""), 30 - 19);
    cr_expect_eq(occurrences(svg, ">11<"), 2);
    cr_expect_eq(occurrences(picture(boardgraph("draw", "tiling 5x4x2")), "class=\"disc\""), 1);
}

Test(forms, a_line_board_is_shown_with_its_lines)
{
    expect_contains(
        boardgraph("show", scratch_write("b.bg", "board square 2x2\nline a1 b1 b2 a2, a1 b2\n"))
            .out,
        "2  +---+\n"
        "     / |\n"
        "1  +---+\n"
        "   a   b\n");
    expect_refusal(
        boardgraph("draw",
                   scratch_write("g.bg", "game g\nboard zamma\npiece p\npicture cells plain\n")),
        2, "a line board has only points");
}

Test(forms, a_net_of_squares_is_outlined_in_text)
{
    expect_contains(boardgraph("show", "tiling 4x3x2").out, "|b4 |a1 |b2 |\n|___|___|___|\n");
}

Test(forms, a_piece_shows_its_cell_where_the_neighbours_would_not_tell)
{
    static const char *const cases[][2] = {
        {"tiling 5x4x2", "b1[K]"}, {"tiling 7x3x5", " b1[K] "}, {"triangle 3", "\\ [K]/"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_contains(
            boardgraph("show", "generic", "--board", cases[i][0], "--position", "white:king@b1 w")
                .out,
            cases[i][1]);
}

Test(forms, links_are_listed_and_a_move_over_one_is_dotted)
{
    const char *game = SOURCE_DIR "/docs/pictures/portal.bg";
    const char *svg = picture(boardgraph("draw", game, "--from", "Ab2"));
    cr_expect_eq(occurrences(svg_values(svg, "link", "d"), "Q"), 2);
    cr_expect_str_eq(svg_values(svg, "line", "stroke-dasharray"), "2 9");
    expect_contains(boardgraph("show", game).out, "link twin: Aa1 to Ba1, Ab1 to Bb1, and 30 more\n"
                                                  "link portal: Ad4 to Ba4, Ba4 to Ad4\n");
}
