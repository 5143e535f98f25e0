/* Where vectors lead. */
#include <stdio.h>

#include "board/tables.h"
#include "boards.h"

/* Criterion reports each assertion to its parent process, which is too slow for a tight loop. */
#define require(condition, text, cell, v)                                                          \
    do {                                                                                           \
        if (!(condition))                                                                          \
            cr_assert_fail("%s: (%d,%d,%d) from cell %d", text, (v).x, (v).y, (v).z, cell);        \
    } while (0)

static bool same_spot(Spot a, Spot b)
{
    return a.cell == b.cell && a.frame == b.frame;
}

static bool some_branch_leads(const bg_board *board, Spot from, Vector vector, Spot to)
{
    Branch branch = {0};
    do
        if (same_spot(board_resolve(board, from, vector, &branch), to))
            return true;
    while (branch_next(&branch));
    return false;
}

/* Checks a property from every cell of every sample, with each short vector in a seeded frame. */
static void check_everywhere(bool (*holds)(const bg_board *, Spot, Vector))
{
    uint64_t seed = 1;
    for (const char *const *text = sample_boards; *text; text++) {
        const bg_board *board = parse(*text);
        Vector v;
        for (Cell cell = 0; cell < bg_board_cell_count(board); cell++) {
            for (int i = 0; nth_vector(board, 5, i, &v); i++) {
                seed = hash_mix(seed, 0);
                Spot from = spot_at(cell, (Frame)(seed % (uint64_t)board->lattice->frame_count));
                require(holds(board, from, v), *text, cell, v);
            }
        }
    }
}

static bool comes_home(const bg_board *board, Spot from, Vector vector)
{
    Branch branch = {0};
    do {
        Spot to = board_resolve(board, from, vector, &branch);
        if (to.cell >= 0 && !some_branch_leads(board, to, vector_scale(vector, -1), from))
            return false;
    } while (branch_next(&branch));
    return true;
}

Test(resolve, a_vector_and_then_its_opposite_come_home)
{
    check_everywhere(comes_home);
}

static bool goes_on_alike(const bg_board *board, Spot from, Vector vector)
{
    Branch branch = {0};
    do {
        Spot once = board_resolve(board, from, vector, &branch);
        if (once.cell >= 0 &&
            !same_spot(board_resolve(board, once, vector, &branch),
                       board_resolve(board, from, vector_scale(vector, 2), &branch)))
            return false;
    } while (branch_next(&branch));
    return true;
}

Test(resolve, a_vector_twice_is_the_double_vector)
{
    check_everywhere(goes_on_alike);
}

static bool bends_alike_if_flat(const bg_board *board, Spot from, Vector vector)
{
    const Vector first = {(int)(from.frame % 5) - 2, (from.cell + vector.x + 9) % 3 - 1, 0};
    if (!board_is_flat(board))
        return true;
    Spot bend = board_resolve(board, from, first, NULL);
    return bend.cell < 0 || same_spot(board_resolve(board, bend, vector, NULL),
                                      board_resolve(board, from, vector_add(first, vector), NULL));
}

Test(resolve, on_a_flat_board_a_bent_route_ends_where_the_straight_one_does)
{
    check_everywhere(bends_alike_if_flat);
    cr_expect(board_is_flat(parse("board projective 4x4")));
    cr_expect(board_is_flat(parse("board hex-torus 4x4")));
    cr_expect(!board_is_flat(parse("board cube 2")));
}

Test(resolve, the_tables_agree_with_the_graph)
{
    for (const char *const *text = sample_boards; *text; text++) {
        const bg_board *board = parse(*text);
        bg_spot quick[128], literal[128];
        Vector v;
        for (int i = 0; nth_vector(board, 4, i, &v); i++) {
            require(!bg_board_resolve_all(board, v, BG_RESOLVE_FROM_TABLES, quick, NULL) &&
                        !bg_board_resolve_all(board, v, BG_RESOLVE_THROUGH_GRAPH, literal, NULL) &&
                        !memcmp(quick, literal, (size_t)board->cell_count * sizeof *quick),
                    *text, 0, v);
        }
    }
}

static void expect_addition(const Lattice *lattice, const Vector *cells, int count)
{
    bg_builder *builder =
        bg_builder_new("scatter", lattice == &lattice_hex ? BG_LATTICE_HEX : BG_LATTICE_SQUARE);
    bg_builder_patch(builder, cells, (size_t)count, NULL);
    bg_board *board = NULL;
    cr_assert_eq(bg_builder_finish(builder, &board, NULL), BG_OK);
    for (int i = 0; i < count * count; i++) {
        Vector from = cells[i / count], to = cells[i % count], v = vector_subtract(to, from);
        Spot start = spot_at(atlas_vertex(&board->atlas, 0, from), 0);
        require(board_resolve(board, start, v, NULL).cell == atlas_vertex(&board->atlas, 0, to),
                lattice->name, start.cell, v);
    }
    bg_board_free(board);
}

Test(resolve, on_an_unglued_board_it_is_addition_whatever_the_outline)
{
    uint64_t seed = 2;
    for (int round = 0; round < 1000; round++) {
        Vector cells[4];
        for (size_t i = 0; i < COUNT_OF(cells); i++) {
            seed = hash_mix(seed, 0);
            cells[i] = (Vector){(int)(seed % 9) - 4, (int)(seed / 9 % 9) - 4, 0};
        }
        expect_addition(round % 4 ? &lattice_hex : &lattice_square, cells, 2 + round % 3);
    }
}

typedef struct {
    const bg_board *board;
    Vector origin, vector;
    bool strayed;
} Watch;

static int cross(Vector a, Vector b)
{
    return a.x * b.y - a.y * b.x;
}

/* A cell's corners lie at half the sums of its neighbouring directions, or a third on hexagons. */
static Step watch_step(void *data, Vertex vertex, int direction)
{
    Watch *watch = data;
    const Lattice *lattice = watch->board->lattice;
    const int count = lattice->direction_count;
    Vector centre = vector_subtract(watch->board->atlas.sites.items[vertex].at, watch->origin);
    int width = 0;
    for (int i = 0; i < count; i++)
        width = MAX(width, cross(watch->vector, vector_add(lattice->directions[i],
                                                           lattice->directions[(i + 1) % count])));
    watch->strayed |= abs(cross(watch->vector, centre)) * count / 2 > width;
    return board_step(watch->board, vertex, direction);
}

Test(resolve, the_line_passes_only_through_cells_that_it_touches)
{
    const bg_board *boards[] = {parse("board square 25x25"), parse("board hex 25")};
    for (size_t b = 0; b < COUNT_OF(boards); b++) {
        const Cell centre = cell_named(boards[b], b ? "z25" : "m13");
        Watch watch = {boards[b], .origin = boards[b]->atlas.sites.items[centre].at};
        for (int i = 0; nth_vector(boards[b], 12, i, &watch.vector); i++) {
            Spot to =
                board_trace(boards[b], spot_at(centre, 0), watch.vector, NULL, watch_step, &watch);
            require(!watch.strayed &&
                        to.cell == atlas_vertex(&boards[b]->atlas, 0,
                                                vector_add(watch.origin, watch.vector)),
                    bg_board_name(boards[b]), centre, watch.vector);
        }
    }
}

Test(resolve, seams_wrap_and_mirror)
{
    expect_leads(parse("board square 8x8"), "h2", 1, 0, "edge");
    expect_leads(parse("board cylinder 8x8"), "h2", 1, 2, "a4");
    expect_leads(parse("board torus 8x8"), "a1", -9, -1, "h8");
    expect_leads(parse("board moebius 8x8"), "h2", 1, 0, "a7 south mirrored");
    expect_leads(parse("board moebius 8x8"), "h2", 1, 1, "a6 south mirrored");
    expect_leads(parse("board moebius 8x8"), "h2", 16, 1, "h3");
    expect_leads(parse("board klein 8x8"), "h8", 1, 1, "a8 south mirrored");
    expect_leads(parse("board projective 8x8"), "h8", 1, 1, "h8 south");
    expect_leads(parse("board hex-cylinder 4x3"), "d1", 1, 0, "a2");
    expect_leads(parse("board hex-torus 4x3"), "d3", 1, 0, "a1");
    expect_leads(parse("board hex-moebius 3x3"), "c1", 1, 0, "a3 south mirrored");
}

Test(resolve, a_line_may_cross_a_void_but_not_end_on_one)
{
    const bg_board *board = parse("board omega");
    expect_leads(board, "a0", -1, 0, "void");
    expect_leads(board, "a0", -1, -1, "w1");
    expect_leads(board, "w1", 11, 0, "w2");
    expect_leads(board, "w1", -1, 0, "edge");
}

Test(resolve, lines_stop_at_the_corner_of_a_cube)
{
    const bg_board *board = parse("board cube 3");
    expect_leads(board, "Fc3", 1, 1, "stopped");
    expect_leads(board, "Fc2", 1, 1, "Ra3");
    expect_leads(board, "Fb2", 0, 6, "Bb2 south");
    expect_leads(board, "Fb2", 0, 12, "Fb2");
}

Test(resolve, diagonals_branch_at_the_centre_of_the_three_player_board)
{
    const bg_board *board = parse("board three-player");
    expect_leads(board, "d4", 1, 1, "e9 south|i5 south");
    expect_leads(board, "c3", 3, 3, "f10 south|j6 south");
    expect_leads(board, "d4", 0, 4, "d8 south");
}

Test(resolve, the_vectors_of_a_rule_share_their_choice_at_a_corner)
{
    const bg_board *board = parse("board three-player");
    const Spot from = spot_at(cell_named(board, "d4"), 0);
    const char *const ends[][2] = {{"e9", "f10"}, {"i5", "j6"}};
    Branch branch = {0};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        for (int k = 1; k <= 2; k++)
            cr_expect_eq(board_resolve(board, from, (Vector){k, k, 0}, &branch).cell,
                         cell_named(board, ends[i][k - 1]));
        cr_expect_eq(branch_next(&branch), i == 0);
    }
}

Test(resolve, at_a_notch_the_one_side_that_exists_decides)
{
    const bg_board *board = parse(
        "board square 4x2\n patch square 2x2\n ranks 3 4\n join a2..b2 north to a3..b3 south");
    expect_leads(board, "c2", -1, 1, "b3");
    expect_leads(board, "d2", -2, 1, "edge");
    expect_leads(board, "d1", -2, 2, "b3");
}

Test(resolve, arguments_out_of_range_are_refused)
{
    const bg_board *board = parse("board three-player");
    const bg_spot d4 = {cell_named(board, "d4"), 0};
    bg_spot out[1];
    size_t count = 0;
    cr_expect_eq(bg_board_resolve(board, d4, (Vector){1, 1, 0}, out, 1, &count, NULL),
                 BG_ERROR_LIMIT);
    cr_expect_eq(bg_board_resolve(board, d4, (Vector){INT32_MIN, 0, 0}, out, 1, &count, NULL),
                 BG_ERROR_LIMIT);
    cr_expect_eq(bg_board_resolve(board, d4, (Vector){0, 0, 1}, out, 1, &count, NULL),
                 BG_ERROR_ARGUMENT);
    cr_expect_eq(bg_board_resolve(board, (bg_spot){96, 0}, (Vector){0}, out, 1, &count, NULL),
                 BG_ERROR_ARGUMENT);
    cr_expect_eq(bg_board_resolve(board, (bg_spot){0, 8}, (Vector){0}, out, 1, &count, NULL),
                 BG_ERROR_ARGUMENT);
}
