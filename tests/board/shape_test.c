/* The invariants of boards, against those of the textbooks. */
#include <math.h>

#include "boards.h"

static bg_board_stats stats_of(const char *text)
{
    bg_board_stats stats;
    cr_assert_eq(bg_board_analyse(parse(text), NULL, NULL, &stats, NULL), BG_OK);
    return stats;
}

Test(shape, surfaces_have_their_textbook_invariants)
{
    static const struct {
        const char *surface;
        bool orientable;
        int euler, boundaries;
        const char *boards[7];
    } surfaces[] = {
        {"disc",
         true,
         1,
         1,
         {"board square 8x8", "board square 1x1", "board hex 6", "board hex 1",
          "board three-player", "board four-player"}},
        {"cylinder",
         true,
         0,
         2,
         {"board cylinder 8x8", "board cylinder 1x1", "board hex-cylinder 2x1",
          "board hex-cylinder 6x5", "board square 3x3\n hole b2", "board circular"}},
        {"Möbius strip",
         false,
         0,
         1,
         {"board moebius 8x8", "board moebius 1x1", "board hex-moebius 7x4",
          "board hex-moebius 1x1", "board projective 3x3\n hole b2"}},
        {"torus",
         true,
         0,
         0,
         {"board torus 8x8", "board torus 1x1", "board torus 2x1", "board hex-torus 6x5",
          "board hex-torus 2x1"}},
        {"Klein bottle",
         false,
         0,
         0,
         {"board klein 8x7", "board klein 1x1", "board hex-klein 5x4", "board hex-klein 1x1"}},
        {"projective plane",
         false,
         1,
         0,
         {"board projective 8x8", "board projective 1x1", HEX_PROJECTIVE}},
        {"sphere", true, 2, 0, {"board cube 4", "board cube 1", HEX_SPHERE}},
        {"torus with 2 holes", true, -2, 2, {"board torus 5x5\n hole a1 c3"}},
        {"sphere with 3 holes", true, -1, 3, {"board square 5x3\n hole b2 d2"}},
        {"5 separate parts", true, 5, 5, {"board omega"}},
        {"solid", true, 1, 1, {"board box 5x5x5", "board box 1x1x1"}},
        {"solid", true, 2, 2, {"board box 3x3x3\n hole Bb2"}},
        {"solid", true, 0, 1, {"board box 3x3x1\n hole Ab2"}},
    };
    for (size_t i = 0; i < COUNT_OF(surfaces); i++) {
        for (const char *const *text = surfaces[i].boards; *text; text++) {
            const bg_board_stats stats = stats_of(*text);
            cr_expect_str_eq(stats.surface, surfaces[i].surface, "%s: %s", *text, stats.surface);
            cr_expect_eq(stats.orientable, surfaces[i].orientable, "%s", *text);
            cr_expect_eq(stats.euler_characteristic, surfaces[i].euler, "%s", *text);
            cr_expect_eq(stats.boundary_components, surfaces[i].boundaries, "%s", *text);
        }
    }
}

Test(shape, cone_points_diameters_and_symmetries_are_counted)
{
    static const struct {
        const char *board;
        int cone_points, diameter, symmetries;
    } cases[] = {
        {"board square 8x8", 0, 14, 8},    {"board square 1x1", 0, 0, 8},
        {"board square 5x1", 0, 4, 4},     {"board cylinder 8x8", 0, 11, 32},
        {"board moebius 8x1", 0, 4, 32},   {"board torus 8x8", 0, 8, 512},
        {"board torus 2x2", 0, 2, 32},     {"board torus 2x1", 0, 1, 8},
        {"board klein 1x1", 0, 0, 4},      {"board projective 2x2", 2, 1, 8},
        {"board cube 1", 8, 2, 48},        {"board hex 6", 0, 10, 12},
        {"board box 5x5x5", 0, 12, 48},    {"board omega", 0, 18, 8},
        {"board three-player", 1, 15, 12}, {HEX_SPHERE, 6, 1, 24},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const bg_board_stats stats = stats_of(cases[i].board);
        cr_expect_eq(stats.cone_points, cases[i].cone_points, "%s", cases[i].board);
        cr_expect_eq(stats.diameter, cases[i].diameter, "%s: %d", cases[i].board, stats.diameter);
        cr_expect_eq((int)stats.symmetries, cases[i].symmetries, "%s: %g", cases[i].board,
                     stats.symmetries);
    }
}

Test(shape, figures_that_would_take_long_are_left_out)
{
    const bg_board_stats stats = stats_of("board klein 200x200");
    cr_expect_str_eq(stats.surface, "Klein bottle");
    cr_expect_eq(stats.diameter, BG_NONE);
    cr_expect_eq((int)stats.symmetries, BG_NONE);
}

static bool cancel(size_t done, size_t total, void *data)
{
    *(bool *)data = done <= total;
    return false;
}

Test(shape, a_progress_callback_can_cancel)
{
    bg_board_stats stats;
    bool called = false;
    cr_expect_eq(bg_board_analyse(parse("board torus 8x8"), cancel, &called, &stats, NULL),
                 BG_ERROR_CANCELLED);
    cr_expect(called);
}

/* Separate cubes of 4x4x4, each with its opposite faces joined. */
static bg_board *three_tori(int count)
{
    static const Vector axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 0, 0}, {0, 1, 0}};
    bg_builder *builder = bg_builder_new("tori", BG_LATTICE_CUBIC);
    for (int patch = 0; patch < count; patch++) {
        char names[48];
        snprintf(names, sizeof names, "P%d_{level}{file}{rank}", patch);
        bg_builder_block(builder, (Vector){4, 4, 4}, names);
        for (int i = 0; i < 12; i++) {
            const Vector *axis = &axes[i / 4], row = vector_scale(axis[2], i % 4);
            const Vector far = vector_add(row, vector_scale(*axis, 3));
            bg_builder_join(builder, (bg_rim){patch, far, *axis, axis[1], axis[2]},
                            (bg_rim){patch, row, vector_scale(*axis, -1), axis[1], axis[2]}, 4);
        }
    }
    bg_board *board = NULL;
    bg_error error;
    cr_assert_eq(bg_builder_finish(builder, &board, &error), BG_OK, "%s", error.cause);
    return board;
}

Test(shape, equal_parts_multiply_symmetries_and_may_change_places)
{
    cr_expect_eq((int)stats_of("board square 2x2\n patch square 4x1\n files c..f\n"
                               "patch square 2x2\n files g h\n patch square 1x4\n files i")
                     .symmetries,
                 2 * 8 * 8 * 2 * 4 * 4);
    cr_expect_eq((int)stats_of("board cylinder 3x2\n patch moebius 3x2\n files d..f").symmetries,
                 12 * 12);
    bg_board_stats stats;
    bg_board *few = three_tori(32), *many = three_tori(70);
    cr_assert_eq(bg_board_analyse(few, NULL, NULL, &stats, NULL), BG_OK);
    cr_expect_float_eq(stats.symmetries / (tgamma(33) * pow(64 * 48, 32)), 1, 1e-9);
    cr_assert_eq(bg_board_analyse(many, NULL, NULL, &stats, NULL), BG_OK);
    cr_expect_eq((int)stats.symmetries, BG_NONE, "the count is past the largest double");
    bg_board_free(few);
    bg_board_free(many);
}

/* Calls the library, and cancels when `data` has counted down. */
static bool count_down(size_t done, size_t total, void *data)
{
    bg_board *board = NULL;
    cr_assert_eq(bg_board_load("square 2x2", &board, NULL), BG_OK);
    bg_board_free(board);
    return done <= total && --*(int *)data != 0;
}

Test(shape, counting_symmetries_can_be_cancelled_at_every_step)
{
    bg_board *board = three_tori(2);
    bg_board_stats stats;
    int calls = 0;
    cr_assert_eq(bg_board_analyse(board, count_down, &calls, &stats, NULL), BG_OK);
    cr_assert_gt(-calls, 20, "igraph's search reports no progress");
    for (int last = 1; last <= -calls; last++) {
        int left = last;
        cr_expect_eq(bg_board_analyse(board, count_down, &left, &stats, NULL), BG_ERROR_CANCELLED);
        cr_expect_eq(left, 0, "the count went on after it was cancelled");
    }
    bg_board_free(board);
}
