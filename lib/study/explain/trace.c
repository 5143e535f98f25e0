#include "study/explain/trace.h"

#include "play/reference.h"
#include "study/explain/words.h"

#include <string.h>

/* The tests and rules that may be tried beyond a failed test, in the search for a near miss. */
enum { MOST_IDLE_WORK = 1 << 20 };

typedef struct {
    Trace *trace;
    const Wish *wish;
    Asker asker;
    int patience; /* how many of a rule's tests may fail */
    size_t idle_work;
    Piece *crowded; /* slots in which every result does something */
    Entries log;    /* of the rule in hand, and of its amendments so far */
    Draft draft;
} Search;

/* The walk of one rule or amendment. */
typedef struct Probe Probe;
struct Probe {
    Walk walk;
    Search *search;
    Asker asker;
    const char *keyword;
    int patience;
    Entries path; /* the tests on the way to where the walk is */
    Probe *amended;
};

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

static bool ask(Walk *walk, const Test *test, const Mark *at)
{
    Probe *probe = (Probe *)walk;
    Search *search = probe->search;
    probe->path.count = (size_t)walk->depth;
    int failures = probe->patience ? count_failures(probe->path.items, probe->path.count) : 0;
    search->idle_work += failures ? 1 + probe->path.count / 64 : 0;
    search->trace->cornered |= at->spot.cell == CELL_STOPPED;
    bool held = test_passes(&probe->asker, test, at->spot);
    if (!array_push(&probe->path, (Entry){test, *at, held, NULL, NULL}))
        run_out_of_memory(search);
    walk->stop = probe->asker.position->failure || search->idle_work > MOST_IDLE_WORK;
    return !walk->stop && failures + !held <= probe->patience;
}

static Probe probe_begin(Search *search, const char *keyword, void (*found)(Walk *walk))
{
    bg_position *position = search->asker.position;
    Walk walk = {position->game->board, ask, found, .effects = &position->walked,
                 .side = search->asker.side};
    return (Probe){walk, search, search->asker, keyword, .patience = search->patience};
}

static void probe_end(Probe *probe)
{
    if (probe->walk.out_of_memory)
        run_out_of_memory(probe->search);
    array_destroy(&probe->path);
}

/* Adds the tests of a rule that has been found to the log, and its results to the drafts. */
static void take_down(Walk *walk)
{
    Probe *probe = (Probe *)walk;
    Entries *log = &probe->search->log;
    Effects *drafts = &probe->asker.position->drafts;
    size_t tests = (size_t)walk->depth;
    if (!array_reserve(log, tests + 1) ||
        !array_reserve(drafts, walk->effects->count - walk->first_effect + 1)) {
        run_out_of_memory(probe->search);
        return;
    }
    log->items[log->count++] = (Entry){.held = !count_failures(probe->path.items, tests),
                                       .keyword = probe->keyword,
                                       .rule = walk->rule};
    for (size_t i = 0; i < tests; i++)
        log->items[log->count++] = probe->path.items[i];
    for (size_t i = walk->first_effect; i < walk->effects->count; i++)
        drafts->items[drafts->count++] = walk->effects->items[i];
}

static void take_down_first(Walk *walk)
{
    take_down(walk);
    walk->stop = true;
}

static void probe_amendment(Probe *probe, const Amendment *amendment)
{
    const bg_position *position = probe->asker.position;
    size_t tries = amendment->per_victim ? probe->asker.draft->count : 1;
    probe->walk.branch = probe->amended->walk.branch;
    for (size_t i = 0; i < tries; i++) {
        Move move = draft_move(position, probe->asker.draft);
        Cell victim =
            amendment->per_victim ? effects_victim(position->slots, move.effects, tries, i) : 0;
        probe->walk.marks[MARK_VICTIM] = (Mark){.spot.cell = victim};
        if (victim != BG_NONE)
            walk_amendment(&probe->walk, &amendment->rule);
    }
}

/* Tries the amendments of one type on a draft. True if the log has gained one. */
static bool amend(Probe *owner, AmendmentType type, Draft draft, void (*found)(Walk *walk))
{
    Search *search = owner->search;
    size_t logged = search->log.count;
    if (search->asker.attacking && type != AMEND_FORBID)
        return false;
    Probe probe = probe_begin(search, amendment_keywords[type], found);
    probe.asker.draft = &draft;
    probe.patience = type == AMEND_OPTION ? search->patience : 0;
    probe.amended = owner;
    probe.walk.marks[MARK_ORIGIN] = owner->walk.marks[MARK_ORIGIN];
    probe.walk.marks[MARK_TO] = walk_point(&owner->walk, owner->walk.rule->to);
    FOR_EACH (amendment, &search->asker.position->game->kinds[draft.kind].amendments[type])
        if (amendment_applies(amendment, owner->walk.rule) &&
            !(search->asker.attacking && amendment->looks_ahead))
            probe_amendment(&probe, amendment);
    probe_end(&probe);
    return search->log.count > logged;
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

/* Settles a copy of the search's draft, which ends at `top`, as if these were the slots. */
static bool settle(Search *search, const Piece *slots, size_t top, Draft *draft)
{
    bg_position *position = search->asker.position;
    Effects *drafts = &position->drafts;
    *draft = search->draft;
    draft->count = top - draft->first;
    drafts->count = top;
    if (!array_reserve(drafts, draft->count + 1)) {
        run_out_of_memory(search);
        return false;
    }
    memcpy(&drafts->items[top], &drafts->items[draft->first], draft->count * sizeof(Effect));
    draft->first = top;
    drafts->count += draft->count;
    return effects_settle(position->game, slots, search->asker.side, draft->kind,
                          &drafts->items[top], &draft->count);
}

/* Judges the move that the log and the drafts now make. */
static void propose(Probe *owner, Flaw flaw)
{
    Search *search = owner->search;
    bg_position *position = search->asker.position;
    size_t top = position->drafts.count, logged = search->log.count;
    int failures = count_failures(search->log.items, logged);
    Draft draft = search->draft;
    bool settled = settle(search, position->slots, top, &draft);
    if (!settled || failures) {
        flaw = settled ? FLAW_TEST : FLAW_HAND;
        settled = search->crowded && settle(search, search->crowded, top, &draft);
    }
    Move move = draft_move(position, &draft);
    bool met = settled && wish_is_met(search->wish, position, &move);
    if (met && flaw == FLAW_NONE && amend(owner, AMEND_FORBID, draft, take_down_first))
        flaw = FLAW_FORBIDDEN;
    if (met && !position->failure)
        keep(search,
             (Attempt){flaw, failures, search->log.items, search->log.count, search->asker.side,
                       search->asker.origin, draft_move(position, &draft)});
    position->drafts.count = top;
    search->log.count = logged;
}

static void found_option(Walk *walk)
{
    Probe *probe = (Probe *)walk;
    Effects *drafts = &probe->asker.position->drafts;
    size_t top = drafts->count, logged = probe->search->log.count;
    take_down(walk);
    propose(probe->amended, FLAW_NONE);
    drafts->count = top;
    probe->search->log.count = logged;
}

static void found_rule(Walk *walk)
{
    Probe *probe = (Probe *)walk;
    Search *search = probe->search;
    bg_position *position = search->asker.position;
    Draft *draft = &search->draft;
    draft->to = MAX(walk_point(walk, walk->rule->to).spot.cell, BG_NONE);
    draft->written = MAX(walk_point(walk, walk->rule->written).spot.cell, BG_NONE);
    search->idle_work += search->patience > 0;
    walk->stop = search->idle_work > MOST_IDLE_WORK;
    Cell wished = search->wish->to;
    if (wished != BG_NONE && wished != draft->to && wished != draft->written)
        return;
    search->trace->may_reach = true;
    search->log.count = 0;
    draft->first = position->drafts.count;
    take_down(walk);
    if (position->failure)
        return;
    draft->count = position->drafts.count - draft->first;
    amend(probe, AMEND_ALSO, *draft, take_down);
    draft->count = position->drafts.count - draft->first;
    amend(probe, AMEND_OPTION, *draft, found_option);
    bool bound = !count_failures(search->log.items, search->log.count) &&
                 amend(probe, AMEND_MUST, *draft, take_down_first);
    propose(probe, bound ? FLAW_NEEDS_OPTION : FLAW_NONE);
    position->drafts.count = draft->first;
}

static void try_kind(Search *search, int kind, Cell cell)
{
    const bg_game *game = search->asker.position->game;
    Piece piece = search->asker.position->slots[cell];
    int side = search->asker.side;
    Frame frame =
        piece ? piece_facing(game, piece, cell, side) : board_forward(game->board, side, cell);
    search->asker.origin = cell;
    search->draft = (Draft){.kind = kind, .from = piece ? cell : BG_NONE};
    Probe probe = probe_begin(search, piece ? "rule" : "drop", found_rule);
    FOR_EACH (rule, piece ? &game->kinds[kind].rules : &game->kinds[kind].drops)
        (search->patience ? walk_rule_past_gaps : walk_rule)(&probe.walk, rule,
                                                             spot_at(cell, frame));
    probe_end(&probe);
}

static void try_cell(Search *search, Cell cell)
{
    const bg_game *game = search->asker.position->game;
    Piece piece = search->asker.position->slots[cell];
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
    Search search = {trace, wish, .asker = {position, side, .attacking = attacking}};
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
}

void trace_destroy(Trace *trace)
{
    array_destroy(&trace->attempts);
    arena_destroy(&trace->arena);
}
