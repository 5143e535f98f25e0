/* Boards and topologies that a program makes. */
#include "boards.h"

Test(builder, a_program_can_join_name_and_point)
{
    bg_builder *builder = bg_builder_new("cone", BG_LATTICE_SQUARE);
    int patch = bg_builder_block(builder, (bg_vector){3, 3, 1}, NULL);
    bg_builder_join(builder, (bg_rim){patch, {2, 0, 0}, {1, 0, 0}, .along = {0, 1, 0}},
                    (bg_rim){patch, {0, 2, 0}, {0, 1, 0}, .along = {1, 0, 0}}, 3);
    bg_builder_hole(builder, patch, (bg_vector){1, 1, 0});
    bg_builder_name(builder, patch, (bg_vector){2, 2, 0}, "tip");
    bg_builder_forward(builder, patch, (bg_vector){2, 2, 0}, 2, (bg_vector){-1, 0, 0});
    bg_builder_branch(builder);
    bg_board *board = NULL;
    cr_assert_eq(bg_builder_finish(builder, &board, NULL), BG_OK);
    expect_same_board(board, parse("board square 3x3\n join c1..c3 east to a3..c3 north\n"
                                   "hole b2\n name c3 tip\n corners branch"));
    cr_expect_str_eq(bg_board_frame_name(board, board_forward(board, 2, cell_named(board, "tip"))),
                     "west");
    bg_board_free(board);
}

static void expect_failure(bg_builder *builder, bg_status status, const char *part)
{
    bg_board *board = NULL;
    bg_error error = {0};
    cr_expect_eq(bg_builder_finish(builder, &board, &error), status);
    expect_contains(error.cause, part);
}

static bg_builder *two_by_two(void)
{
    bg_builder *builder = bg_builder_new("test", BG_LATTICE_SQUARE);
    bg_builder_block(builder, (bg_vector){2, 2, 1}, NULL);
    return builder;
}

Test(builder, the_first_failure_is_the_one_reported)
{
    bg_builder *builder = two_by_two();
    bg_builder_hole(builder, 0, (bg_vector){2, 0, 0});
    bg_builder_refuse(builder, "later");
    expect_failure(builder, BG_ERROR_ARGUMENT, "patch 0 has no cell at (2,0,0)");
    bg_builder_join(builder = two_by_two(), (bg_rim){.out = {1, 1, 0}},
                    (bg_rim){.out = {-1, -1, 0}}, 1);
    expect_failure(builder, BG_ERROR_ARGUMENT, "a symmetry of the square lattice");
    bg_builder_forward(builder = two_by_two(), 0, (bg_vector){0}, MAX_SIDES, (bg_vector){0, 1, 0});
    expect_failure(builder, BG_ERROR_ARGUMENT, "a side from 0 to 7");
    bg_builder_patch(builder = two_by_two(), &(bg_vector){0, 0, 1}, 1, NULL);
    expect_failure(builder, BG_ERROR_ARGUMENT, "out of range");
    expect_failure(bg_builder_new("test", BG_LATTICE_HEX), BG_ERROR_INPUT, "no cells");
    cr_expect_eq(bg_builder_block(NULL, (bg_vector){1, 1, 1}, NULL), BG_NONE);
    expect_failure(NULL, BG_ERROR_MEMORY, "out of memory");
}

static void build_strip(bg_builder *builder, bg_vector size, void *data)
{
    bg_builder_block(builder, size, data);
}

Test(builder, a_registered_topology_serves_in_definitions)
{
    static char names[] = "s{file}";
    static const bg_topology strip = {"strip",           "N",         "a rank",
                                      BG_LATTICE_SQUARE, build_strip, .data = names};
    cr_assert_eq(bg_topology_register(&strip, NULL), BG_OK);
    cr_expect_eq(bg_topology_register(&strip, NULL), BG_ERROR_ARGUMENT);
    expect_leads(parse("board Strip 3\n join sc east to sa west"), "sb", 2, 0, "sa");
    expect_bad_board("board strop 3", 1, "did you mean 'strip'?");
}

Test(builder, the_example_registers_a_topology)
{
    expect_output(run_program(NULL, (const char *const[]){BUILD_DIR "/docs/topology", NULL}),
                  "right of h1 lies a2\n");
}

Test(builder, makes_a_line_board_with_links_and_layers)
{
    bg_builder *builder = bg_builder_new("bar", BG_LATTICE_SQUARE);
    const char *const names[] = {"p", "q", "r"};
    for (int i = 0; i < 3; i++)
        bg_builder_point(builder, names[i], &(bg_point){0, -i});
    bg_builder_line(builder, names, 3, false);
    bg_builder_link(builder, "home", 1, "p", "r");
    bg_builder_layers(builder, 2, "twin");
    bg_board *board = NULL;
    cr_assert_eq(bg_builder_finish(builder, &board, NULL), BG_OK);
    expect_leads(board, "Bp", 0, 2, "Br");
    cr_expect_str_eq(bg_board_link_name(board, 1), "twin");
    cr_expect_null(bg_board_link_name(board, 2));
    cr_expect_eq(bg_board_link(board, 1, 0, cell_named(board, "Bq")), cell_named(board, "Aq"));
    cr_expect_eq(bg_board_link(board, 0, 1, cell_named(board, "Bp")), cell_named(board, "Br"));
    cr_expect_eq(bg_board_link(board, 0, 0, cell_named(board, "Bp")), BG_NONE);
    bg_board_free(board);
}

static void expect_unfinished(bg_builder *builder, const char *cause)
{
    bg_board *board = NULL;
    bg_error error;
    cr_assert_neq(bg_builder_finish(builder, &board, &error), BG_OK, "%s", cause);
    expect_contains(error.cause, cause);
}

static bg_builder *one_triangle(int last_corner)
{
    bg_builder *builder = bg_builder_new("one", BG_LATTICE_SQUARE);
    for (int i = 0; i < 3; i++)
        cr_assert_eq(bg_builder_corner(builder, i, i % 2, 0), i);
    bg_builder_face(builder, (int[]){0, 1, last_corner}, 3, "top");
    return builder;
}

Test(builder, refuses_what_a_mesh_cannot_have)
{
    expect_unfinished(one_triangle(3), "the corner must be from 0 to 2");
    bg_builder *builder = one_triangle(2);
    bg_builder_hole(builder, 0, (Vector){0});
    expect_unfinished(builder, "has no meaning on a mesh");
    builder = one_triangle(2);
    bg_builder_point(builder, "p", NULL);
    expect_unfinished(builder, "lines go on");
    builder = one_triangle(2);
    bg_builder_link(builder, "far", BG_NONE, "top", "tip");
    expect_unfinished(builder, "unknown cell 'tip'");
}
