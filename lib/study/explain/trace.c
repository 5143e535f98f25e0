#include "study/explain/trace.h"

#include "play/trial.h"
#include "study/explain/words.h"

#include <string.h>

/* The tests and rules that may be tried beyond a failed test, in the search for a near miss. */
enum { MOST_IDLE_WORK = 1 << 20 };

/* The rule has a path and a place in the log, as each type of amendment has. */
enum { THE_RULE = AMEND_TYPES, PARTS };

typedef struct {
    Pipeline pipeline; /* first, so that its callbacks can find the rest */
    Trace *trace;
    const Wish *wish;
    Asker asker;
    int kind;
    int patience; /* how many of a rule's tests may fail */
    size_t idle_work;
    Piece *crowded;       /* slots in which every result does something */
    Entries paths[PARTS]; /* the tests on the way to where each walk is */
    Entries log;          /* of the rule in hand, and of its amendments so far */
    size_t shared;        /* the entries that every draft of the rule has: its own and its alsos' */
    size_t drafted;       /* those, and the option's of the draft in hand */
} Search;

typedef struct {
    Walk walk; /* first, likewise */
    Search *search;
} RuleWalk;

static void run_out_of_memory(const Search *search)
{
    search->asker.position->failure = BG_ERROR_MEMORY;
}

static int count_failures(const Entry *entries, size_t count)
{
    int failures = 0;
    for (size_t i = 0; i < count; i++)
        failures += entries[i].test && !entries[i].held;
    return failures;
}

static bool ask(Search *search, const Asker *asker, int part, const Walk *walk, const Test *test,
                const Mark *at)
{
    Entries *path = &search->paths[part];
    path->count = (size_t)walk->depth;
    int patience = part == THE_RULE || part == AMEND_OPTION ? search->patience : 0;
    int failures = patience ? count_failures(path->items, path->count) : 0;
    search->idle_work += failures ? 1 + path->count / 64 : 0;
    search->trace->cornered |= at->spot.cell == CELL_STOPPED;
    bool held = test_passes(asker, test, at->spot);
    if (!array_push(path, (Entry){test, *at, held, NULL, NULL}))
        run_out_of_memory(search);
    search->pipeline.stop = asker->position->failure || search->idle_work > MOST_IDLE_WORK;
    return !search->pipeline.stop && failures + !held <= patience;
}

static bool ask_for_rule(Walk *walk, const Test *test, const Mark *at)
{
    Search *search = ((RuleWalk *)walk)->search;
    bool held = ask(search, &search->asker, THE_RULE, walk, test, at);
    walk->stop = search->pipeline.stop;
    return held;
}

static bool ask_for_amendment(const Round *round, const Walk *walk, const Test *test,
                              const Mark *at)
{
    Search *search = (Search *)round->pipeline;
    Asker asker = search->asker;
    asker.draft = &round->draft;
    return ask(search, &asker, (int)round->type, walk, test, at);
}

/* Adds to the log the tests of a rule or an amendment that has been found. */
static void log_part(Search *search, int part, const char *keyword, const Walk *walk)
{
    Entries *log = &search->log;
    const Entry *path = search->paths[part].items;
    size_t tests = (size_t)walk->depth;
    if (!array_reserve(log, tests + 1)) {
        run_out_of_memory(search);
        search->pipeline.stop = true;
        return;
    }
    log->items[log->count++] =
        (Entry){.held = !count_failures(path, tests), .keyword = keyword, .rule = walk->rule};
    for (size_t i = 0; i < tests; i++)
        log->items[log->count++] = path[i];
    if (part == THE_RULE || part == AMEND_ALSO)
        search->shared = log->count;
    if (part == THE_RULE || part == AMEND_ALSO || part == AMEND_OPTION)
        search->drafted = log->count;
}

static void log_amendment(const Round *round, const Walk *walk)
{
    if (round->type != AMEND_COMPULSORY)
        log_part((Search *)round->pipeline, (int)round->type, amendment_keywords[round->type],
                 walk);
}

static bool is_nearer(const Attempt *a, const Attempt *b)
{
    return a->flaw != b->flaw ? a->flaw < b->flaw : a->failures < b->failures;
}

/* Keeps an attempt in its place, unless a rule of its name has come as near. */
static void keep(Search *search, Attempt attempt)
{
    Trace *trace = search->trace;
    size_t at = 0;
    while (at < trace->attempts.count &&
           strcmp(trace->attempts.items[at].entries->rule->name, attempt.entries->rule->name) != 0)
        at++;
    if (at < trace->attempts.count && !is_nearer(&attempt, &trace->attempts.items[at]))
        return;
    Move *move = &attempt.move;
    attempt.entries =
        arena_copy(&trace->arena, attempt.entries, attempt.entry_count, sizeof(Entry));
    move->effects = arena_copy(&trace->arena, move->effects, move->count, sizeof(Effect));
    if (!attempt.entries || !move->effects ||
        (at == trace->attempts.count && !array_push(&trace->attempts, attempt))) {
        run_out_of_memory(search);
        return;
    }
    for (; at && is_nearer(&attempt, &trace->attempts.items[at - 1]); at--)
        trace->attempts.items[at] = trace->attempts.items[at - 1];
    trace->attempts.items[at] = attempt;
}

/* Copies a raw draft to the top of the stack, less its late results, which have no name. Given
 * slots, settles the copy in them. */
static bool redraft(Search *search, const Draft *raw, const Piece *slots, Draft *out)
{
    Effects *drafts = search->pipeline.drafts;
    if (!array_reserve(drafts, raw->count + 1)) {
        run_out_of_memory(search);
        return false;
    }
    *out = *raw;
    out->first = drafts->count;
    Effect *effects = &drafts->items[out->first];
    const Effect *results = draft_effects(drafts, raw);
    out->count = 0;
    for (size_t i = 0; i < raw->count; i++)
        if (!result_has(results[i].type, RESULT_LATE))
            effects[out->count++] = results[i];
    if (slots)
        return effects_settle(search->pipeline.game, slots, search->asker.side, raw->kind, effects,
                              &out->count);
    for (size_t i = 0; i < out->count; i++)
        effects[i] = effect_tidied(effects[i], search->asker.side, raw->kind);
    return true;
}

static Flaw flaw_of(Ruling ruling)
{
    return ruling == RULING_FORBIDDEN      ? FLAW_FORBIDDEN
           : ruling == RULING_NEEDS_OPTION ? FLAW_NEEDS_OPTION
           : ruling == RULING_OBSTRUCTED   ? FLAW_OBSTRUCTED
           : ruling == RULING_IMPOSSIBLE   ? FLAW_HAND
                                           : FLAW_NONE;
}

/* A move whose tests fail, or that is impossible, is known by the results that it would have had
 * on a crowded board. One whose results conflict even there is known by its cells. */
static void hear_ruling(Pipeline *pipeline, const Draft *raw, const Draft *settled, Ruling ruling)
{
    Search *search = (Search *)pipeline;
    bg_position *position = search->asker.position;
    int failures = count_failures(search->log.items, search->drafted);
    Flaw flaw = failures && ruling != RULING_IMPOSSIBLE ? FLAW_TEST : flaw_of(ruling);
    Draft draft = *settled;
    bool known = true;
    if (failures || ruling == RULING_IMPOSSIBLE || ruling == RULING_OBSTRUCTED) {
        search->log.count = search->drafted;
        known = search->crowded && redraft(search, raw, search->crowded, &draft);
    }
    Move move = draft_move(position, &draft);
    bool met = known && wish_is_met(search->wish, position, &move);
    if (!known && search->crowded && !failures &&
        (search->wish->to == raw->to || search->wish->to == raw->written)) {
        flaw = FLAW_CONFLICT;
        met = redraft(search, raw, NULL, &draft);
    }
    if (met && !position->failure)
        keep(search,
             (Attempt){flaw, failures, search->log.items, search->log.count, search->asker.side,
                       search->asker.origin, draft_move(position, &draft)});
    search->log.count = search->drafted = search->shared;
}

static void found_rule(Walk *walk)
{
    Search *search = ((RuleWalk *)walk)->search;
    search->idle_work += search->patience > 0;
    walk->stop = search->idle_work > MOST_IDLE_WORK;
    Cell wished = search->wish->to;
    bool reaches = wished == BG_NONE || wished == walk_cell(walk, walk->rule->to) ||
                   wished == walk_cell(walk, walk->rule->written);
    search->trace->may_reach |= reaches;
    /* A piece that is sent on may end on the wished cell though its rule does not. */
    if (!reaches && (search->patience || !search->pipeline.game->has_sends))
        return;
    bool later = search->wish->stage_rule;
    bool dropping = !later && !search->pipeline.slots[search->asker.origin];
    search->log.count = 0;
    log_part(search, THE_RULE, later ? "then" : dropping ? "drop" : "rule", walk);
    pipeline_run_walk(&search->pipeline, walk, search->kind, dropping);
}

static void try_kind(Search *search, int kind, Cell cell)
{
    bg_position *position = search->asker.position;
    const bg_game *game = position->game;
    Piece piece = position->slots[cell];
    int side = search->asker.side;
    Spot origin = spot_at(cell, piece_facing(game, piece, cell, side));
    search->asker.origin = cell;
    search->kind = kind;
    RuleWalk walking = {.search = search};
    walk_begin(&walking.walk, game->board, side, &position->walked, ask_for_rule, found_rule);
    RuleList rules = search->wish->stage_rule ? (RuleList){search->wish->stage_rule, 1}
                     : piece                  ? game->kinds[kind].rules
                                              : game->kinds[kind].drops;
    FOR_EACH (rule, &rules)
        (search->patience ? walk_rule_past_gaps : walk_rule)(&walking.walk, rule, origin);
    if (walking.walk.out_of_memory)
        run_out_of_memory(search);
}

static void try_cell(Search *search, Cell cell)
{
    const bg_game *game = search->asker.position->game;
    Piece piece = search->asker.position->slots[cell];
    if (search->wish->stage_rule) {
        try_kind(search, search->wish->legal->kind, cell);
        return;
    }
    if (side_may_move(search->asker.side, piece))
        try_kind(search, piece_kind(piece), cell);
    for (int kind = 0; !piece && kind < game->kind_count; kind++)
        if (game->kinds[kind].drops.count)
            try_kind(search, kind, cell);
}

/* Every empty cell gets a piece, and every hand plenty. */
static Piece *crowd(const bg_position *position)
{
    const bg_game *game = position->game;
    Piece *slots = calloc((size_t)game_slot_count(game), sizeof *slots);
    for (int slot = 0; slots && slot < game_slot_count(game); slot++)
        slots[slot] = slot < game->cell_count && position->slots[slot] ? position->slots[slot]
                                                                       : piece_of(0, 0);
    return slots;
}

void trace_wish(Trace *trace, bg_position *position, int side, const Wish *wish)
{
    static const int patiences[] = {0, 2, UNLIMITED};
    bool attacking = wish->victim != BG_NONE, exists = attacking || wish->legal;
    static const PipelineOwner owner = {ask_for_amendment, hear_ruling, log_amendment, NULL};
    Search search = {
        {&owner, position->game, position->slots, &position->drafts, side, .attacking = attacking},
        trace,
        wish,
        .asker = {position, side, .attacking = attacking}};
    search.crowded = exists ? NULL : crowd(position);
    if (!exists && !search.crowded)
        run_out_of_memory(&search);
    for (size_t round = 0; round < (exists ? 1 : COUNT_OF(patiences)); round++) {
        search.patience = patiences[round];
        for (Cell cell = 0; cell < position->game->cell_count && !position->failure; cell++)
            if (wish->from == BG_NONE || wish->from == cell)
                try_cell(&search, cell);
        if (!round && trace->attempts.count)
            break;
    }
    trace->may_reach |= search.idle_work > MOST_IDLE_WORK;
    free(search.crowded);
    array_destroy(&search.log);
    for (int part = 0; part < PARTS; part++)
        array_destroy(&search.paths[part]);
}

void trace_destroy(Trace *trace)
{
    array_destroy(&trace->attempts);
    arena_destroy(&trace->arena);
}
