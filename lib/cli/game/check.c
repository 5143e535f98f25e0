/* boardgraph check: is this definition sound? Loading finds what is wrong with its text, and the
 * rest looks for what would make it a poor game. */
#include <inttypes.h>
#include <string.h>

#include "cli.h"

typedef struct {
    const char *game; /* or NULL for a bare board */
    const bg_board *board;
    int sides, kinds;
    long moves; /* or BG_NONE where there is no position to play from */
} Findings;

static bg_status compare_evaluators(bg_position *position, Findings *findings, bg_error *error)
{
    uint64_t compiled = 0;
    uint64_t reference = 0;
    bg_position_set_evaluator(position, BG_EVALUATOR_COMPILED);
    TRY(bg_position_perft(position, 1, NULL, &compiled, error));
    bg_position_set_evaluator(position, BG_EVALUATOR_REFERENCE);
    TRY(bg_position_perft(position, 1, NULL, &reference, error));
    if (compiled != reference)
        return fail(error, BG_ERROR_ILLEGAL,
                    "the evaluators find %" PRIu64 " and %" PRIu64
                    " moves, which is a fault in boardgraph",
                    compiled, reference);
    findings->moves = (long)reference;
    return BG_OK;
}

static bg_status check_play(Call *call, const bg_game *game, Findings *findings, bg_error *error)
{
    bg_position *position = NULL;
    bg_status status = open_position_in(call, game, &position, error);
    if (status != BG_OK && call->lacks_start) {
        warn("%s with --position", error->cause);
        return BG_OK;
    }
    TRY(status);
    bg_outcome outcome;
    TRY(bg_position_outcome(position, &outcome, error));
    if (outcome.end != BG_END_NONE)
        warn("the game is over before it begins: %s", outcome.reason);
    return compare_evaluators(position, findings, error);
}

/* Whether the board's reader got further with a name than the game's did. */
static bool got_further(const char *name, const bg_error *as_board, const bg_error *as_game)
{
    if (strcmp(as_board->file, name) != 0)
        return !as_game->line && strchr(name, ' ');
    if (!as_board->line)
        return as_board->status != BG_ERROR_IO;
    return as_board->line != as_game->line ? as_board->line > as_game->line
                                           : as_board->column > as_game->column;
}

/* After a failure to open a game. */
static bg_status check_board(Call *call, Findings *findings, bg_error *error)
{
    const bg_error as_game = *error;
    bg_board *board = NULL;
    const bg_status status = open_board(call, call->operands[0], &board, error);
    findings->board = board;
    if (status == BG_OK || got_further(call->operands[0], error, &as_game))
        return status;
    quote_in_errors(call, NULL);
    *error = as_game;
    return as_game.status;
}

static bg_status check(Call *call, Findings *findings, bg_error *error)
{
    bg_game *game = NULL;
    bg_status status = open_game(call, &game, error);
    if (status != BG_OK) {
        const bool needs_game = option_text(call, "--board") || option_text(call, "--position");
        return needs_game ? status : check_board(call, findings, error);
    }
    findings->game = bg_game_name(game);
    findings->board = bg_game_board(game);
    findings->sides = bg_game_side_count(game);
    findings->kinds = bg_game_kind_count(game);
    return check_play(call, game, findings, error);
}

static void print_count(FILE *out, long count, const char *noun)
{
    fprintf(out, ", %ld %s%s", count, noun, count == 1 ? "" : "s");
}

static json_t *json_count(bool known, long count)
{
    return known ? json_integer(count) : json_null();
}

static bg_status run(Call *call, bg_error *error)
{
    Findings found = {.moves = BG_NONE};
    TRY(check(call, &found, error));
    const char *game = found.game, *board = bg_board_name(found.board);
    const int cells = bg_board_cell_count(found.board);
    if (call->json)
        return print_json(
            call,
            json_pack("{so so sb si so so so}", "game", game ? json_text(game) : json_null(),
                      "board", json_text(board), "sound", true, "cells", cells, "sides",
                      json_count(game, found.sides), "kinds", json_count(game, found.kinds),
                      "moves", json_count(found.moves != BG_NONE, found.moves)),
            error);
    print_plain(call->out, game ? game : board);
    fprintf(call->out, ": a sound %s", game ? "game" : "board");
    print_count(call->out, cells, "cell");
    if (game) {
        print_count(call->out, found.sides, "side");
        print_count(call->out, found.kinds, "kind");
    }
    if (found.moves != BG_NONE)
        print_count(call->out, found.moves, "legal move");
    fputc('\n', call->out);
    return BG_OK;
}

const Command check_command = {
    .name = "check",
    .operands = "GAME",
    .summary = "say whether a definition is sound",
    .details = "Loads the game, sets up its position and counts the moves with both evaluators.\n"
               "A fault is shown at its line and column, and the exit status is then 2.\n"
               "A board can be checked in the same way.",
    .takes = TAKES_GAME | TAKES_JSON,
    .examples = {"check glinski", "check my-game.bg", "check chess --board \"cylinder 8x8\""},
    .run = run,
};
