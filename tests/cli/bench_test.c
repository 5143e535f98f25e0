/* bench: its work, its formats and its refusals. No timing is asserted. */
#include "support/program.h"

#define bench(...) boardgraph("bench", "--repeat", "1", "--plies", "1", __VA_ARGS__)

static json_t *field(json_t *report, size_t board, const char *key)
{
    json_t *value = json_object_get(json_array_get(json_object_get(report, "boards"), board), key);
    cr_assert_not_null(value, "board %zu has no '%s'", board, key);
    return value;
}

Test(bench, one_seed_gives_the_same_work_on_a_users_board_and_another_seed_does_not)
{
    scratch_write("ring.bg", "board square 5x4\n  join e1..e4 east to a1..a4 west\n");
    json_t *first =
        output_json(boardgraph("bench", "ring.bg", "--repeat=2", "--plies=9", "--json"));
    json_t *again =
        output_json(boardgraph("bench", "ring.bg", "--repeat=1", "--plies=9", "--json"));
    json_t *other = output_json(
        boardgraph("bench", "ring.bg", "--repeat=1", "--plies=9", "--json", "--seed=2"));
    static const char *const work[] = {"vectors", "nodes", "games", "plies", "checksum"};
    for (size_t i = 0; i < sizeof work / sizeof *work; i++)
        cr_expect(json_equal(field(first, 0, work[i]), field(again, 0, work[i])), "%s", work[i]);
    cr_expect_not(json_equal(field(first, 0, "checksum"), field(other, 0, "checksum")));
    cr_expect_not(json_equal(field(first, 0, "nodes"), field(other, 0, "nodes")));
    cr_expect_eq(json_integer_value(field(first, 0, "pieces")), 10, "half of the cells");
}

Test(bench, places_the_whole_army_legally_on_a_torus_and_stops_games_at_the_cap)
{
    json_t *report = output_json(bench("torus", "--json"));
    cr_expect_str_eq(json_string_value(field(report, 0, "board")), "torus 8x8");
    cr_expect_eq(json_integer_value(field(report, 0, "pieces")), 32);
    cr_expect_gt(json_integer_value(field(report, 0, "games")), 0);
    cr_expect(json_equal(field(report, 0, "plies"), field(report, 0, "games")));
}

Test(bench, takes_any_spelling_of_a_topology_before_a_game_of_that_name)
{
    json_t *report = output_json(bench("Möbius", "--sizes", "2", "--json"));
    cr_expect_str_eq(json_string_value(field(report, 0, "board")), "moebius 2x2");
}

Test(bench, plays_the_same_army_on_every_lattice)
{
    json_t *report = output_json(bench("hex-torus 8x8", "box 4x4x4", "--json"));
    for (size_t board = 0; board < 2; board++) {
        cr_expect_eq(json_integer_value(field(report, board, "pieces")), 32);
        cr_expect_gt(json_integer_value(field(report, board, "nodes")), 0);
    }
}

Test(bench, plays_the_same_army_on_meshes_lines_and_layers)
{
    static const char *const boards[] = {"triangle 8", "tiling 5x4x4", "tiling 7x3x3", "rhombus 8",
                                         "sphere 8x8", "zamma",        "twin"};
    json_t *report = output_json(
        bench("triangle", "tiling", "tiling 7x3", "rhombus", "sphere", "zamma", "twin", "--json"));
    for (size_t board = 0; board < sizeof boards / sizeof *boards; board++) {
        cr_expect_str_eq(json_string_value(field(report, board, "board")), boards[board]);
        cr_expect_eq(json_integer_value(field(report, board, "pieces")), 32, "%s", boards[board]);
        cr_expect_gt(json_integer_value(field(report, board, "nodes")), 1000, "%s", boards[board]);
    }
    cr_expect(json_is_null(field(report, 0, "trace_ns")));
    cr_expect(json_is_object(field(report, 0, "lookup_ns")));
}

Test(bench, sweeps_a_tiling_by_its_steps)
{
    json_t *report = output_json(bench("tiling 3x7", "--sizes", "1,2", "--json"));
    cr_expect_str_eq(json_string_value(field(report, 1, "board")), "tiling 3x7x2");
}

Test(bench, sweeps_sizes_and_says_where_no_game_fits)
{
    Run run = bench("torus", "--sizes", "1,2", "--json");
    json_t *report = output_json(run);
    cr_expect_eq(json_integer_value(field(report, 1, "cells")), 4);
    cr_expect(json_is_object(field(report, 1, "trace_ns")));
    cr_expect(json_is_null(field(report, 1, "moves_per_second")));
    expect_contains(run.err, "warning: generic is not played on torus 2x2: ");
}

Test(bench, keeps_a_name_as_text_in_csv_and_svg)
{
    scratch_write("=<a>,\".bg", "board square 1x1\n");
    Run run = bench("=<a>,\".bg", "--csv", "--svg", "chart.svg");
    expect_contains(run.out, ",checksum\n\"'=<a>,\"\".bg\",,1,");
    expect_contains(scratch_read("chart.svg"), ">=&#60;a&#62;,\".bg</text>");
}

Test(bench, refuses_what_it_cannot_measure)
{
    expect_refusal(bench("torus", "tours 8x8"), 2, "'torus'?");
    expect_refusal(bench("hex 3", "--game", "chess"), 2, "hex");
    expect_refusal(bench("--game", "ches"), 2, "'chess'?");
    expect_refusal(bench("torus", "--sizes", "4,,8"), 2, "each of --sizes must be");
    expect_refusal(bench("torus 8x8", "--sizes", "4"), 2, "bare name of a topology");
    expect_refusal(bench("--csv", "--json"), 2, "do not go together");
}
