/* Line boards. */
#include "boards.h"

static const char morris[] = "board square 7x7\n"
                             " line a1 d1 g1, b2 d2 f2, c3 d3 e3, a4 b4 c4, e4 f4 g4, c5 d5 e5,\n"
                             "   b6 d6 f6, a7 d7 g7, a1 a4 a7, b2 b4 b6, c3 c4 c5, d1 d2 d3,\n"
                             "   d5 d6 d7, e3 e4 e5, f2 f4 f6, g1 g4 g7\n";

#define GRID_LINES "board square 3x3\n line a1..c1, a2..c2, a3..c3, a1..a3, b1..b3, c1..c3\n"

static Run reach(const char *board, const char *piece, const char *cell)
{
    return boardgraph("reach", scratch_write("board.bg", board), piece, cell);
}

Test(lines, a_patch_keeps_only_the_cells_that_lie_on_lines)
{
    const bg_board *board = parse(morris);
    bg_board_stats stats;
    cr_assert_eq(bg_board_analyse(board, NULL, NULL, &stats, NULL), BG_OK);
    cr_expect_eq(bg_board_form(board), BG_FORM_LINES);
    cr_expect_eq(stats.cells, 24);
    cr_expect_eq(stats.voids, 0);
    cr_expect_eq(stats.symmetries, 16);
    cr_expect_eq(board_rank(board, 1, cell_named(board, "b6"), false), 2);
    cr_expect_eq(board_file(board, cell_named(board, "e4"), false), 5);
}

Test(lines, a_rider_keeps_to_its_line)
{
    expect_output(reach(morris, "W", "d2"), "b2 d1 d3 f2\n");
    expect_output(reach(morris, "R", "a1"), "a4 a7 d1 g1\n");
    expect_output(reach(morris, "fR", "d1"), "d2 d3\n");
    expect_output(reach(morris, "D", "a4"), "c4\n");
    const char *ring = "board lines\n point a (0,0), b (1,0), c (1,1), d (0,1), e (2,0)\n"
                       " line a b c d a, b e\n";
    expect_output(reach(ring, "R", "a"), "b c d\n");
    expect_output(reach(ring, "R", "e"), "b\n");
}

Test(lines, diagonal_lines_are_a_family_of_their_own)
{
    expect_output(reach(GRID_LINES " line a1..c3, a3..c1", "W", "a1"), "a2 b1 b2\n");
    expect_output(reach(GRID_LINES " line diagonal a1..c3, a3..c1", "W", "a1"), "a2 b1\n");
    expect_output(reach(GRID_LINES " line diagonal a1..c3, a3..c1", "B", "a1"), "b2 c3\n");
    expect_output(reach(GRID_LINES " line diagonal a1..c3, a3..c1", "F", "b1"), "\n");
    expect_refusal(reach(morris, "N", "a1"), 2, "'N' has no meaning on board.bg");
}

Test(lines, opposite_directions_lie_on_one_line)
{
    scratch_write("g.bg", "game g\n" GRID_LINES " line a1..c3, a3..c1\npiece man M\n"
                          " rule between each W when (0,1) enemy, (0,-1) enemy do capture (0,1)\n");
    expect_output(boardgraph("moves", "g.bg", "--position", "white:man@b2,black:man@a1,b3,c3 w"),
                  "x:a1\nx:c3\n");
}

Test(lines, a_move_of_two_legs_turns_at_the_cell_between)
{
    expect_output(reach(morris, "masW", "a1"), "b4 d2\n");
}

Test(lines, points_without_places_are_laid_out)
{
    const bg_board *board = parse("board lines\n point a b c d\n line a b c d a");
    bg_geometry *geometry = NULL;
    cr_assert_eq(bg_board_geometry(board, &geometry, NULL), BG_OK);
    cr_expect_eq(geometry->line_count, 1);
    cr_expect_eq(geometry->lines[0].count, 5);
    cr_expect(geometry->width > 1.9 && geometry->height > 1.9);
    bg_geometry_free(geometry);
}

Test(lines, bad_lines_are_refused_at_their_place)
{
    expect_bad_board("board lines\n point a b\n line a q", 3, "unknown cell 'q'");
    expect_bad_board("board lines\n point a b\n line a", 3, "at least two points");
    expect_bad_board("board lines\n point a b\n line a b a", 3, "straight back");
    expect_bad_board("board lines\n point a (0,0), b", 2, "every point, or to none");
    expect_bad_board("board lines\n point a b\n line a b\n point c", 4, "straight after");
    expect_bad_board("board torus 4x4\n line a1 a2", 2, "no seams");
    expect_bad_board("board square 4x4\n line a1..b3", 2, "no rank, file or diagonal");
    expect_bad_board("board square 4x4\n line a1 a2\n join a1 west to a2 west", 3, "no meaning");
}
