/* boardgraph perft: counts move sequences, in all or for each first move. */
#include <inttypes.h>

#include "counting.h"

typedef struct {
    bg_position *position;
    int depth;
    bg_perft_options options;
    uint64_t nodes;

    /* The first moves, if the count is divided; `current` is being counted. */
    NamedMove *named;
    uint64_t *shares;
    size_t current, share_count;
    Progress progress;
} Count;

static bool show_progress(size_t done, size_t total, void *data)
{
    Count *count = data;
    size_t parts = count->share_count ? count->share_count : 1;
    return progress_show(count->current * total + done, parts * total, &count->progress);
}

static bg_status count_nodes(Count *count, int depth, uint64_t *out, bg_error *error)
{
    count->options.progress = show_progress;
    count->options.data = count;
    show_progress(0, 1, count);
    return bg_position_perft(count->position, depth, &count->options, out, error);
}

static bg_status divide(Call *call, Count *count, bg_error *error)
{
    bg_moves *moves = NULL;
    TRY(open_moves(call, &moves, error));
    TRY(bg_position_moves(count->position, moves, error));
    TRY(name_moves(call, count->position, moves, &count->named, error));
    count->share_count = bg_moves_count(moves);
    count->shares = open_array(call, count->share_count, sizeof *count->shares);
    if (!count->shares)
        return fail_memory(error);
    for (; count->current < count->share_count; count->current++) {
        uint64_t *share = &count->shares[count->current];
        TRY(bg_position_make(count->position, moves, count->named[count->current].index, error));
        TRY(count_nodes(count, count->depth - 1, share, error));
        bg_position_undo(count->position);
        count->nodes += *share;
    }
    return BG_OK;
}

static bg_status report_json(Call *call, const Count *count, bg_error *error)
{
    json_t *shares = count->shares ? json_array() : NULL;
    for (size_t i = 0; count->shares && i < count->share_count; i++)
        shares = json_push(shares, json_pack("{ss sI}", "move", count->named[i].text, "nodes",
                                             (json_int_t)count->shares[i]));
    if (count->shares && !shares)
        return fail_memory(error);
    const char *game = bg_game_name(bg_position_game(count->position));
    return print_json(call,
                      json_pack("{so si sI so*}", "game", json_text(game), "depth", count->depth,
                                "nodes", (json_int_t)count->nodes, "divide", shares),
                      error);
}

static bg_status run(Call *call, bg_error *error)
{
    Count count = {.progress.label = "perft"};
    long depth = 0;
    TRY(read_number(call->operands[1], "DEPTH", 0, MAX_DEPTH, &depth, error));
    count.depth = (int)depth;
    TRY(read_counting_options(call, &count.options, error));
    TRY(open_position(call, &count.position, error));
    bg_status status = option_text(call, "--divide") && depth > 0
                           ? divide(call, &count, error)
                           : count_nodes(&count, count.depth, &count.nodes, error);
    progress_clear(&count.progress);
    TRY(status);
    if (call->json)
        return report_json(call, &count, error);
    for (size_t i = 0; i < count.share_count; i++)
        fprintf(call->out, "%s: %" PRIu64 "\n", count.named[i].text, count.shares[i]);
    fprintf(call->out, "%" PRIu64 "\n", count.nodes);
    return BG_OK;
}

const Command perft_command = {
    .name = "perft",
    .operands = "GAME DEPTH",
    .summary = "count the sequences of DEPTH legal moves",
    .details = "The count is alone on the last line. Repetition and the n-move rule are ignored.",
    .takes = TAKES_GAME | TAKES_JSON | TAKES_NOTATION,
    .options = {{"--divide", NULL, "first print the count below each legal move"},
                COUNTING_OPTIONS},
    .examples = {"perft chess 4", "perft glinski 2 --divide",
                 "perft moebius 3 --threads 2 --hash 64"},
    .run = run,
};
