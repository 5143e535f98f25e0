/* UCI's `go`: its limits, the share of the clock that a move gets, and the search. */
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "uci.h"

enum { MOVES_EXPECTED = 30, MILLISECONDS_SPARED = 30, MOST_DEPTH = 64 };

typedef enum {
    WTIME,
    BTIME,
    WINC,
    BINC,
    MOVESTOGO,
    MOVETIME,
    NODES,
    DEPTH,
    MATE,
    LIMIT_COUNT
} Limit;

static const char *const limit_names[LIMIT_COUNT] = {
    "wtime", "btime", "winc", "binc", "movestogo", "movetime", "nodes", "depth", "mate"};

typedef struct {
    Engine *engine;
    long limits[LIMIT_COUNT];
    bool given[LIMIT_COUNT];
    bool until_stop; /* the move may not be sent before `stop` */
    bool stopped;
    bg_error input_error;
} Go;

static bg_status read_go(Go *go, char *line, bg_error *error)
{
    for (const char *word; *(word = next_word(&line));) {
        int limit = 0;
        while (limit < LIMIT_COUNT && strcmp(word, limit_names[limit]) != 0)
            limit++;
        if (strcmp(word, "infinite") == 0) {
            go->until_stop = true;
        } else if (limit == LIMIT_COUNT) {
            return fail(error, BG_ERROR_INPUT, "'go %s' is not supported", word);
        } else {
            long least = limit <= BTIME ? -LONG_MAX : 0; /* a clock may have run out */
            TRY(read_number(next_word(&line), word, least, LONG_MAX, &go->limits[limit], error));
            go->given[limit] = true;
        }
    }
    return BG_OK;
}

/* In milliseconds. Every side but the first has Black's clock. */
static double share_of_clock(const Go *go, int side)
{
    double left = (double)go->limits[side ? BTIME : WTIME] - MILLISECONDS_SPARED;
    long moves = go->limits[MOVESTOGO];
    double share = left / (double)(moves && moves < MOVES_EXPECTED ? moves + 1 : MOVES_EXPECTED) +
                   0.75 * (double)go->limits[side ? BINC : WINC];
    return share < left / 2 ? share : left / 2;
}

static bg_search_options limits_of(const Go *go)
{
    int side = bg_position_side(go->engine->position);
    bool clock = go->given[side ? BTIME : WTIME], fixed = go->given[MOVETIME];
    double time = (double)go->limits[MOVETIME];
    if (clock && (!fixed || share_of_clock(go, side) < time))
        time = share_of_clock(go, side);
    double depth = go->limits[DEPTH] ? (double)go->limits[DEPTH] : 2 * (double)go->limits[MATE] + 1;
    bool deep = go->limits[DEPTH] || go->limits[MATE];
    return (bg_search_options){
        .nodes = (uint64_t)go->limits[NODES],
        .seconds = clock || fixed ? (time > 1 ? time : 1) / 1000 : 0,
        .depth = deep && depth < MOST_DEPTH ? (int)depth : MOST_DEPTH,
        .seed = (uint64_t)go->engine->seed,
        .notation = BG_NOTATION_UCI,
    };
}

/* Deals with the commands that cannot wait for the search. The others keep their turn, and so does
 * whatever was sent for a later search. */
static void attend(Go *go, bool wait)
{
    Input *input = &go->engine->input;
    go->stopped |= input_read(input, wait, &go->input_error) != BG_OK;
    ptrdiff_t later = input_find(input, "go"), at;
    size_t end = later < 0 ? input->count : (size_t)later;
    if ((at = input_find(input, "isready")) >= 0 && (size_t)at < end) {
        free(input_take(input, at));
        fputs("readyok\n", go->engine->out);
        fflush(go->engine->out);
    }
    for (const char *const *word = (const char *const[]){"stop", "quit", NULL}; *word; word++)
        go->stopped |= (at = input_find(input, *word)) >= 0 && (size_t)at < end;
    /* Nobody is left to stop a search that has no end of its own. */
    go->stopped |= go->until_stop && (input->ended || later >= 0);
}

static bool goes_on(size_t done, size_t total, void *data)
{
    (void)done, (void)total;
    Go *go = data;
    attend(go, false);
    return !go->stopped;
}

static void print_info(const bg_choice *choice, void *data)
{
    FILE *out = ((const Go *)data)->engine->out;
    int moves_to_end = (choice->end_in + (choice->end_in > 0 ? 1 : -1)) / 2;
    fprintf(out, "info depth %d score %s %d nodes %" PRIu64 " nps %.0f time %.0f pv %s\n",
            choice->depth, choice->end_in ? "mate" : "cp",
            choice->end_in ? moves_to_end : choice->score, choice->nodes,
            (double)choice->nodes / (choice->seconds + 1e-6), choice->seconds * 1000, choice->line);
    fflush(out);
}

static bg_status search(Go *go, char *line, const bg_choice **out, bg_error *error)
{
    Engine *engine = go->engine;
    TRY(read_go(go, line, error));
    TRY(engine_prepare(engine, error));
    if (engine->position_refused)
        return fail(error, BG_ERROR_INPUT, "there is no position, since the last was refused");
    if (!engine->position)
        TRY(bg_position_new(engine->game, NULL, &engine->position, error));
    bg_search_options limits = limits_of(go);
    go->until_stop |=
        !limits.nodes && limits.seconds <= 0 && !go->limits[DEPTH] && !go->limits[MATE];
    limits.progress = goes_on;
    limits.report = print_info;
    limits.data = go;
    TRY(bg_player_choose(engine->player, engine->position, &limits, out, error));
    print_info(*out, go);
    for (attend(go, false); go->until_stop && !go->stopped;)
        attend(go, input_find(&engine->input, "isready") < 0);
    return BG_OK;
}

bg_status engine_go(Engine *engine, char *line, bg_error *error)
{
    Go go = {.engine = engine};
    const bg_choice *choice = NULL;
    if (search(&go, line, &choice, error) != BG_OK)
        engine_complain(engine, error);
    fprintf(engine->out, "bestmove %s\n", choice ? choice->move : "(none)");
    *error = go.input_error;
    return error->status;
}
