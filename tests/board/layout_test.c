/* Where cells are drawn. */
#include <math.h>

#include "board/layout.h"
#include "boards.h"

static Layout layout_of(const char *text, bool on_grid)
{
    Layout layout;
    cr_assert_eq(layout_init(&layout, parse(text), on_grid, NULL), BG_OK);
    return layout;
}

static double distance(Dot a, Dot b)
{
    return hypot(a.x - b.x, a.y - b.y);
}

static bool stands_alone(const Layout *layout, Cell cell)
{
    const Dot centre = layout_dot(layout, cell, 0, 0);
    for (Cell other = 0; other < cell; other++)
        if (distance(centre, layout_dot(layout, other, 0, 0)) < 0.7)
            return false;
    const Vector at = layout_grid_place(layout, cell);
    return centre.x > 0 && centre.x < layout->width && centre.y > 0 && centre.y < layout->height &&
           at.x >= 0 && at.x < layout->columns && at.y >= 0 && at.y < layout->rows;
}

Test(layout, cells_lie_inside_the_picture_and_apart)
{
    for (const char *const *text = sample_boards; *text; text++) {
        for (int on_grid = 0; on_grid < 2; on_grid++) {
            Layout layout = layout_of(*text, on_grid);
            for (Cell cell = 0; cell < bg_board_cell_count(layout.board); cell++)
                if (!stands_alone(&layout, cell))
                    cr_assert_fail("%s: %s", *text, bg_board_cell_name(layout.board, cell));
            layout_destroy(&layout);
        }
    }
}

static bool meets_its_partner(const Layout *layout, Face face)
{
    const Face partner = layout_partner(layout, face);
    return distance(layout_face_dot(layout, face, 0), layout_face_dot(layout, partner, 1)) < 1e-6 &&
           distance(layout_face_dot(layout, face, 1), layout_face_dot(layout, partner, 0)) < 1e-6;
}

Test(layout, inner_faces_are_drawn_together)
{
    for (const char *const *text = sample_boards; *text; text++) {
        Layout layout = layout_of(*text, false);
        for (Face face = {0}; face.cell < bg_board_cell_count(layout.board); face.cell++)
            for (face.direction = 0; face.direction < layout.face_count; face.direction++)
                if (layout_face_kind(&layout, face) == FACE_INNER &&
                    !meets_its_partner(&layout, face))
                    cr_assert_fail("%s: %s", *text, bg_board_cell_name(layout.board, face.cell));
        layout_destroy(&layout);
    }
}

Test(layout, seams_are_what_the_picture_leaves_apart)
{
    static const struct {
        const char *board;
        int seams, stitches, mirrored;
    } cases[] = {
        {"board square 4x3", 0, 0, 0},      {"board klein 4x3", 2, 7, 3},
        {"board projective 1x1", 2, 2, 2},  {"board cube 3", 7, 21, 0},
        {"board circular", 0, 0, 0},        {"board three-player", 0, 0, 0},
        {"board hex-moebius 3x3", 1, 5, 5},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Layout layout = layout_of(cases[i].board, false);
        int mirrored = 0;
        FOR_EACH (stitch, &layout.stitches)
            mirrored += stitch->mirrored;
        cr_expect_eq(layout.seam_count, cases[i].seams, "%s", cases[i].board);
        cr_expect_eq((int)layout.stitches.count, cases[i].stitches, "%s", cases[i].board);
        cr_expect_eq(mirrored, cases[i].mirrored, "%s", cases[i].board);
        layout_destroy(&layout);
    }
}

static int shared_corners(const bg_shape *a, const bg_shape *b)
{
    int count = 0;
    for (int i = 0; i < a->corner_count; i++)
        for (int j = 0; j < b->corner_count; j++)
            count += distance(a->corners[i], b->corners[j]) < 1e-9;
    return count;
}

Test(layout, an_interface_gets_polygons_that_meet_along_their_sides)
{
    bg_shape shapes[96];
    cr_assert_eq(bg_board_shapes(parse("board square 2x3"), shapes, NULL), BG_OK);
    cr_expect_lt(distance(shapes[0].centre, (Dot){0.5, 2.5}), 1e-9);
    cr_expect_lt(distance(shapes[0].corners[0], (Dot){0, 2}), 1e-9);
    cr_expect_lt(distance(shapes[0].corners[1], (Dot){1, 2}), 1e-9);
    static const char *const boards[] = {"board hex 3", "board circular", "board three-player"};
    for (size_t i = 0; i < COUNT_OF(boards); i++) {
        const bg_board *board = parse(boards[i]);
        cr_assert_eq(bg_board_shapes(board, shapes, NULL), BG_OK);
        cr_expect_eq(shapes[0].corner_count, i ? 4 : 6);
        cr_expect_eq(
            shared_corners(&shapes[cell_named(board, "b1")], &shapes[cell_named(board, "b2")]), 2);
    }
}

Test(layout, an_interface_can_ask_which_way_a_side_faces)
{
    const bg_board *board = parse("board square 2x1\n forward black east b1");
    const Vector ahead = {0, 1, 0};
    cr_expect_eq(bg_board_forward(board, 0, 0), 0);
    cr_expect_eq(bg_board_frame_apply(board, bg_board_forward(board, 1, 0), ahead).y, -1);
    cr_expect_eq(bg_board_frame_apply(board, bg_board_forward(board, 1, 1), ahead).x, 1);
    cr_expect_eq(bg_board_forward(board, 0, 2), BG_NONE);
    cr_expect_eq(bg_board_forward(board, BG_NONE, 0), BG_NONE);
    cr_expect_eq(bg_board_forward(board, BG_NEUTRAL, 0), BG_NONE);
}

Test(layout, hexagons_in_rows_have_level_ranks)
{
    static const char *const boards[] = {"board rhombus 4", "board brusky"};
    for (size_t i = 0; i < COUNT_OF(boards); i++) {
        Layout layout = layout_of(boards[i], false);
        const Cell b3 = cell_named(layout.board, "b3"), c3 = cell_named(layout.board, "c3");
        const Dot left = layout_dot(&layout, b3, 0, 0), right = layout_dot(&layout, c3, 0, 0);
        cr_expect_lt(distance((Dot){left.x + 1, left.y}, right), 1e-9, "%s", boards[i]);
        cr_expect_eq(board_rank(layout.board, 0, c3, false), 3);
        cr_expect_eq(board_rank(layout.board, 1, b3, true), 3);
        layout_destroy(&layout);
    }
    expect_bad_board("board square 3x3\n layout rows", 2, "only a board of hexagons");
}
