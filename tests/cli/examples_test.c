/* The programs of docs/examples, which are linked to the shared library. */
#include <stdio.h>

#include "support/program.h"

#define example(name, ...)                                                                         \
    run_program(NULL, (const char *const[]){(BUILD_DIR "/docs/" name), __VA_ARGS__, NULL})

Test(examples, the_first_program_lists_moves_makes_one_and_takes_it_back)
{
    expect_output(run_shell("'" BUILD_DIR "/docs/first' | head -n 20 | LC_ALL=C sort"),
                  boardgraph("moves", "chess").out);
    expect_contains(example("first", NULL).out, "made: black to move\ntaken back: white to move\n");
}

Test(examples, the_hook_gives_the_counts_of_the_built_in_modern_chess)
{
    static const char *const openings[] = {"",
                                           "c1d1",
                                           "b1c3 h9g7 g1f1",
                                           "g2g4 h8h6 b1a3 g9h9 f2f4 g9f7",
                                           "d2d3 a8a7 c1d2 a7a6 d2c1 b9c7 h1g3 c7b9",
                                           "g1h1 e8e7 g1f3 a8a7 e2e3 b8b7 f1e2 a7a6"};
    for (size_t i = 0; i < sizeof openings / sizeof *openings; i++) {
        char line[4096];
        snprintf(line, sizeof line, "startpos moves %s", openings[i]);
        Run built_in = boardgraph("perft", "modern", "2", "--position", line);
        cr_assert_eq(built_in.status, 0, "%s", built_in.err);
        snprintf(line, sizeof line, "'" BUILD_DIR "/docs/hook' 2 %s", openings[i]);
        expect_output(run_shell(line), built_in.out);
    }
    expect_output(example("hook", "3"), "23679\n");
}

Test(examples, the_engine_finds_a_mate_in_two_that_gives_up_a_rook)
{
    Run run = example("engine", "chess", "3", "9", "kbK5/pp6/1P6/8/8/8/8/R7 w - -");
    cr_expect_eq(strncmp(run.out, "a1a6\n", 5), 0, "%s", run.out);
    expect_contains(run.out, "\nwhite wins: checkmate\n");
}

Test(examples, the_engine_sees_past_its_horizon_which_capture_is_safe)
{
    expect_output(example("engine", "chess", "1", "1", "7k/8/2p5/3r4/n7/8/8/3Q2K1 w - -"),
                  "d1a4\n");
}

Test(examples, the_engine_plays_legal_moves_in_games_of_every_sort)
{
    static const char *const games[] = {"moebius", "glinski", "minishogi", "ataxx", "marseillais"};
    for (size_t i = 0; i < sizeof games / sizeof *games; i++) {
        Run run = example("engine", games[i], "2", "6");
        cr_assert_eq(run.status, 0, "%s: %s", games[i], run.err);
        char position[256];
        cr_assert_gt(snprintf(position, sizeof position, "startpos moves %s", run.out), 30);
        Run replay = boardgraph("moves", games[i], "--position", position);
        cr_expect_eq(replay.status, 0, "%s: %s", games[i], replay.err);
    }
}

Test(examples, the_batch_plays_games_to_their_end)
{
    Run run = example("learn", "hex-game");
    expect_contains(run.out, "125 actions\n");
    cr_expect(strstr(run.out, " won ") && !strstr(run.out, " won 0\n"), "%s", run.out);
}
