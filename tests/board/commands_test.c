/* The commands resolve, stats and export, and boards in files. */
#include <stdio.h>

#include "boards.h"

Test(commands, resolve_prints_the_cell_and_the_turn_or_the_reason)
{
    expect_output(boardgraph("resolve", "moebius 8x8", "h2", "1,0"), "a7 facing south mirrored\n");
    expect_output(boardgraph("resolve", "chess", "b1", "(−1, 2)"), "a3 unturned\n");
    expect_output(boardgraph("resolve", "box 5x5x5", "Ba1", "-1,0,0"), "none (edge)\n");
    expect_output(boardgraph("resolve", "three-player", "d4", "1,1"),
                  "e9 facing south\ni5 facing south\n");
}

Test(commands, resolve_lists_every_cell_as_text_csv_or_json)
{
    expect_output(boardgraph("resolve", "moebius 2x1", "1,0", "--all"),
                  "a1 -> b1 unturned\nb1 -> a1 facing south mirrored\n");
    expect_output(boardgraph("resolve", "square 2x1", "1,0", "--all", "--csv"),
                  "from,to,frame,reason\na1,b1,north,\nb1,,,edge\n");
    json_t *all = output_json(boardgraph("resolve", "square 2x1", "1,0", "--all", "--json"));
    const char *cell = NULL, *reason = NULL;
    cr_assert_eq(json_unpack(all, "{s[{s[{ss sn}]}{s[{sn ss}]}!]}", "answers", "to", "cell", &cell,
                             "reason", "to", "cell", "reason", &reason),
                 0);
    cr_expect_str_eq(cell, "b1");
    cr_expect_str_eq(reason, "edge");
}

Test(commands, bad_queries_are_refused)
{
    expect_refusal(boardgraph("resolve", "box 2x2x2", "Aa1", "1,0"), 2, "has 3 coordinates, not 2");
    expect_refusal(boardgraph("resolve", "square 8x8", "i1", "1,0"), 2, "unknown cell 'i1'");
    expect_refusal(boardgraph("resolve", "four-player", "a1", "1,0"), 2, "void");
    expect_refusal(boardgraph("resolve", "square 8x8", "1,0"), 2, "--all");
    expect_refusal(boardgraph("resolve", "torus 500x500", "4096,4096", "--all"), 2, "limited");
    expect_refusal(boardgraph("stats", "square 8x8", "--from", "a1"), 2, "a route needs");
    expect_refusal(boardgraph("export", "torus 63x64", "--piece", "B"), 2, "over the limit");
    expect_refusal(boardgraph("stats", "nowhere.bg"), 2, "cannot read it");
    expect_refusal(boardgraph("export", "square 2x2", "--format", "png"), 2, "graphml");
}

Test(commands, stats_has_the_promised_fields)
{
    json_t *stats = output_json(boardgraph("stats", "moebius 8x8", "--piece", "B", "--json"));
    int cells = 0, orientable = 1, euler = 1, rims = 0, moves = 0, components = 0, diameter = 0;
    cr_assert_eq(json_unpack(stats, "{si sb si si s{si si si}}", "cells", &cells, "orientable",
                             &orientable, "euler_characteristic", &euler, "boundary_components",
                             &rims, "piece", "moves", &moves, "components", &components, "diameter",
                             &diameter),
                 0);
    cr_expect(cells == 64 && !orientable && euler == 0 && rims == 1);
    cr_expect_eq(components, 1, "a bishop changes colour across a twisted seam");
}

Test(commands, stats_finds_a_shortest_route_or_says_no)
{
    Run run = boardgraph("stats", "square 8x8", "--piece", "N", "--from", "a1", "--to", "c5");
    expect_contains(
        run.out, "least mobility        2\nmean mobility         5.25\nmost mobility         8\n");
    expect_contains(run.out, "a1 b3 c5\n");
    run = boardgraph("stats", "square 8x8", "--piece", "B", "--from", "a1", "--to", "a2");
    expect_contains(run.out, "route                 none\n");
    cr_expect_eq(run.status, 1);
}

Test(commands, a_one_way_piece_has_one_component_and_a_finite_diameter)
{
    expect_contains(boardgraph("stats", "square 1x5", "--piece", "fW").out,
                    "most mobility         1\ncomponents            1\ndiameter              4\n");
}

Test(commands, a_game_plays_on_an_exported_board)
{
    expect_output(boardgraph("export", "moebius 8x8", "-o", "strip.graphml"), "");
    expect_output(boardgraph("perft", "chess", "2", "--board", "strip.graphml"),
                  boardgraph("perft", "chess", "2", "--board", "moebius 8x8").out);
    scratch_write("klein.bg",
                  "format 1\nboard strip.graphml\n join a8..h8 north to a1..h1 south\n");
    expect_output(boardgraph("resolve", "klein.bg", "2,3", "--all"),
                  boardgraph("resolve", "klein 8x8", "2,3", "--all").out);
}

Test(commands, a_pieces_moves_are_exported_as_dot)
{
    expect_output(boardgraph("export", "square 3x2", "--piece", "N", "-o", "knight.dot"), "");
    expect_contains(scratch_read("knight.dot"), "  \"a1\" -> \"c2\"\n  \"c1\" -> \"a2\"\n"
                                                "  \"a2\" -> \"c1\"\n  \"c2\" -> \"a1\"\n}\n");
}

Test(commands, a_games_file_gives_its_board_but_files_may_not_form_a_ring)
{
    scratch_write("game.bg", "game wide extends chess\nboard cylinder 8x8\n");
    expect_output(boardgraph("resolve", "game.bg", "h1", "1,0"), "a1 unturned\n");
    scratch_write("ring.bg", "board ring.bg\n");
    expect_refusal(boardgraph("stats", "ring.bg"), 2, "in a ring");
    scratch_write("own.bg", "game own extends chess\nboard own.bg\n");
    expect_refusal(boardgraph("stats", "own.bg"), 2, "defines a game");
}

static void check_mobility(const char *line)
{
    char name[32], piece[16], found[128];
    cr_assert_eq(sscanf(line, "%31[^|]| %15s", name, piece), 2);
    bg_board *board = NULL;
    bg_game *game = NULL;
    int kind = 0;
    bg_piece_stats stats;
    cr_assert_eq(bg_board_load(name, &board, NULL), BG_OK);
    cr_assert_eq(bg_piece_load(board, piece, &game, &kind, NULL), BG_OK);
    cr_assert_eq(bg_piece_analyse(game, kind, NULL, NULL, &stats, NULL), BG_OK);
    snprintf(found, sizeof found, "%s| %s | moves %d components %d diameter %d\n", name, piece,
             stats.moves, stats.components, stats.diameter);
    cr_expect_str_eq(found, line);
    bg_game_free(game);
    bg_board_free(board);
}

Test(mobility, every_expected_line_matches)
{
    FILE *file = fopen(SOURCE_DIR "/tests/data/mobility.txt", "r");
    cr_assert_not_null(file);
    int count = 0;
    for (char line[128]; fgets(line, sizeof line, file); count++)
        check_mobility(line);
    fclose(file);
    cr_expect_eq(count, 126);
}

/* pydot passes labels as arguments to constructors that have parameters with these names, and
 * version 1.4 takes the end of a line after a last semicolon for a node. */
Test(commands, dot_has_no_label_that_networkx_cannot_read)
{
    static const char *const refused[] = {
        " name=", " graph_name=", " src=", " dst=", " obj_dict=", ";"};
    const char *dot = boardgraph("export", "hex-moebius 3x2", "--format", "dot").out;
    expect_contains(dot, "  \"a1\" [ void=\"false\"");
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        cr_expect_null(strstr(dot, refused[i]), "%s", refused[i]);
}
