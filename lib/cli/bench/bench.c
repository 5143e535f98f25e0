/* boardgraph bench: what does this topology cost? */
#include "bench.h"

#include <limits.h>

static bg_status read_options(Call *call, Bench *bench, bg_error *error)
{
    TRY(options_exclude(call, "--csv", "--json", error));
    TRY(option_number(call, "--seed", 0, INT_MAX, &bench->seed, error));
    TRY(option_number(call, "--repeat", 1, MAX_REPEATS, &bench->repeats, error));
    TRY(option_number(call, "--plies", 1, 100000, &bench->ply_cap, error));
    if (option_text(call, "--game"))
        bench->game = option_text(call, "--game");
    bg_game *game = NULL;
    TRY(bg_game_load(bench->game, NULL, &game, error));
    print_warnings(bg_game_warnings(game));
    bg_game_free(game);
    return BG_OK;
}

/* A board that is too large, too small or of another lattice for the game still has its own
 * figures. That is an error only where the user paired the two and they can never fit. */
static bg_status measure(Bench *bench, Result *result, bg_error *error)
{
    bg_board *board = NULL;
    TRY(measure_board(bench, result, &board, error));
    bg_status status = measure_play(bench, result, board, error);
    bg_board_free(board);
    if (status != BG_ERROR_LIMIT && (status != BG_ERROR_INPUT || result->chosen))
        return status;
    progress_clear(&bench->progress);
    warn("%s is not played on %s: %s", bench->game, result->board, error->cause);
    result->samples[COMPILE_TIME].count = 0;
    return BG_OK;
}

static bg_status run(Call *call, bg_error *error)
{
    const char *chart = option_text(call, "--svg");
    TRY(chart ? check_output(call, chart, error) : BG_OK);
    Bench bench = {.game = "generic", .seed = 1, .repeats = 5, .ply_cap = 200};
    TRY(read_options(call, &bench, error));
    TRY(choose_boards(call, &bench, error));
    bg_status status = BG_OK;
    for (size_t i = 0; i < bench.count && status == BG_OK; i++) {
        bench.progress.label = bench.results[i].board;
        progress_show(i, bench.count, &bench.progress);
        status = measure(&bench, &bench.results[i], error);
    }
    progress_clear(&bench.progress);
    TRY(status);
    if (call->json)
        TRY(print_json(call, report_json(&bench), error));
    else if (option_text(call, "--csv"))
        report_csv(&bench, call->out);
    else
        report_table(&bench, call->out);
    return chart ? write_chart(&bench, chart, error) : BG_OK;
}

const Command bench_command = {
    .name = "bench",
    .operands = "[BOARD...]",
    .summary = "measure what boards cost",
    .details =
        "Times building each board, resolving vectors on it, compiling a game for it, counting\n"
        "moves and playing random games. The game's army is placed at random from the seed.\n"
        "A topology's bare name stands for its first board of 64 cells or more, or for --sizes.\n"
        "A tiling may be named by its shape alone, as \"tiling 7x3\".\n"
        "With no board, every topology is measured, and built-in boards with lines or links.",
    .takes = TAKES_JSON | TAKES_OUTPUT,
    .options =
        {
            {"--game", "GAME", "the army and rules; by default generic, which fits any board"},
            {"--sizes", "LIST", "sweep the length of a side, such as 8,12,16"},
            {"--seed", "N", "chooses the vectors, positions and games; 1 by default"},
            {"--repeat", "N", "time everything N times; 5 by default"},
            {"--plies", "N", "stop a random game after N plies; 200 by default"},
            {"--csv", NULL, "print CSV"},
            {"--svg", "FILE", "also write a chart"},
        },
    .examples = {"bench \"square 8x8\" \"moebius 8x8\" --repeat 1",
                 "bench my-board.bg --game shako --seed 7 --csv",
                 "bench torus klein --sizes 8,16,32 --svg sweep.svg"},
    .run = run,
};
