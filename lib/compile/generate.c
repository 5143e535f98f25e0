/* The compiled evaluator, which is built once for each width of set and class of processor. */
#include "compile/last.h"
#include "compile/make.h"
#include "compile/simple.h"
#include "play/ply.h"

/* `targets` are those of the piece's words. `first` is how many compounds there were before it. */
OUT_OF_LINE void add_compounds_of(Job *job, const Entry *entry, Cell from, size_t first,
                                  Set targets)
{
    bg_position *position = job->view.position;
    if (entry->is_walked || entry->compounds.count)
        (entry->is_walked ? run_entry : run_compounds)(
            position, entry, piece_kind(position->slots[from]), from, job->moves);
    note_compounds(job, first, from, targets);
}

OUT_OF_LINE void add_amended_group(Job *job, const Entry *entry, const Group *group, Cell from,
                                   Set *targets)
{
    Set compounds;
    *targets = add_group(job, group, from, *targets, &compounds);
    if (!set_any(compounds))
        return;
    uint64_t cells[WORDS];
    set_store(cells, compounds);
    bg_position *position = job->view.position;
    run_words(position, entry, piece_kind(position->slots[from]), from, group->variant.form, cells,
              job->moves);
}

OUT_OF_LINE void add_groups(Job *job, const Entry *entry, Cell from)
{
    bg_position *position = job->view.position;
    const Asker asker = {position, job->view.side, from, .attacking = false};
    size_t first = job->moves->compounds.count;
    Set moved_to = NO_CELLS;
    for (const Group *group = entry->groups; group && group < entry->groups + entry->group_count;
         group++) {
        Set targets =
            find_targets(&asker, &group->targets, job->view.occupied, ~job->view.own) & job->wanted;
        if (!set_any(targets))
            continue;
        bool moves = job->view.tables->head.forms[group->variant.form].moves;
        if (group->steps.count || !moves)
            add_amended_group(job, entry, group, from, &targets);
        else
            add_variant(job, from, group->variant, targets, NO_CELLS, NO_CELLS);
        if (moves)
            moved_to |= targets;
    }
    if (entry->is_walked || job->moves->compounds.count > first ||
        (entry->more & job->more & (MORE_COMPOUNDS | MORE_AFTER_LAST_MOVE) &&
         may_have_compound(position->slots, entry->compounds)))
        add_compounds_of(job, entry, from, first, moved_to);
}

ALWAYS_INLINE void add_piece(Job *job, Cell from)
{
    const Entry *entry = entry_of(&job->view, job->view.side, from);
    if (WORDS > LOOKUP_WORDS || entry->more & ~(unsigned)(MORE_COMPOUNDS | MORE_AFTER_LAST_MOVE) ||
        RARELY(job->compelled) || entry->groups->variant.change != CHANGE_MOVES) {
        add_groups(job, entry, from);
        return;
    }
    Set cells = look_up(&entry->simple, job->view.occupied) & ~job->view.own & job->wanted;
    add_legal(job, entry->form, legal_targets(job, entry->form, from, CHANGE_MOVES, cells));
    if (entry->more & job->more && may_have_compound(job->view.position->slots, entry->compounds))
        add_compounds_of(job, entry, from, job->moves->compounds.count, cells);
}

/* Asks the gates. Gives the pieces that they bar, and leaves their kinds in the job. */
OUT_OF_LINE Set bar_kinds(Job *job)
{
    bg_position *position = job->view.position;
    Set pieces = NO_CELLS;
    job->barred = (KindSet){{0}};
    FOR_EACH (gate, &job->army->gates) {
        if (!position_meets(position, gate->rule, job->view.side))
            continue;
        for (int first = 0; first < position->game->kind_count; first += 64) {
            job->barred.words[first / 64] |= gate->kinds.words[first / 64];
            for (uint64_t bits = gate->kinds.words[first / 64]; bits; bits &= bits - 1)
                pieces |= set_at(position, SET_KINDS + first + __builtin_ctzll(bits));
        }
    }
    return pieces;
}

/* ---- Drops ---- */

/* Tries a kind's drops as compounds on some empty cells: all of them, or those that give no word.
 */
static void run_drops(Job *job, const Drop *drop, Set cells, bool whole)
{
    bg_position *position = job->view.position;
    size_t first = job->moves->compounds.count;
    FOR_EACH_BIT (cell, cells & ~job->view.occupied)
        if (cell < position->game->cell_count)
            (whole || drop->entries[cell].is_walked ? run_entry : run_compounds)(
                position, &drop->entries[cell], drop->kind, cell, job->moves);
    note_compounds(job, first, BG_NONE, NO_CELLS);
}

static Set compound_cells(const Job *job, const Drop *drop)
{
    const Asker asker = {job->view.position, job->view.side, BG_NONE, .attacking = false};
    Set cells = set_load(drop->compound_cells);
    return drop->compound_guard ? cells & cells_passing(&asker, drop->compound_guard) : cells;
}

static void add_drop_group(Job *job, const Drop *drop, const Group *group)
{
    Set compounds;
    uint64_t cells[WORDS];
    add_group(job, group, BG_NONE, ~job->view.occupied & job->wanted, &compounds);
    if (!set_any(compounds))
        return;
    size_t first = job->moves->compounds.count;
    set_store(cells, compounds);
    FOR_EACH_BIT (cell, compounds)
        run_words(job->view.position, &drop->entries[cell], drop->kind, cell, group->variant.form,
                  cells, job->moves);
    note_compounds(job, first, BG_NONE, NO_CELLS);
}

ALWAYS_INLINE bool is_done(const Job *job, Goal goal)
{
    return goal == COUNT_ANY && job->count;
}

OUT_OF_LINE void add_drops(Job *job, bool as_compounds)
{
    const bg_position *position = job->view.position;
    const Army *army = job->army;
    for (const Drop *drop = army->drops;
         drop < army->drops + army->drop_count && !is_done(job, job->goal); drop++) {
        if (as_compounds || position_hooks(position, drop->kind)) {
            run_drops(job, drop, ALL_CELLS, true);
            continue;
        }
        if (army->gates.count && kind_set_has(&job->barred, drop->kind))
            continue;
        for (int i = 0; i < drop->group_count; i++)
            if (can_pay(position, &job->view.tables->head.forms[drop->groups[i].variant.form]))
                add_drop_group(job, drop, &drop->groups[i]);
        if (drop->compound_cells)
            run_drops(job, drop, compound_cells(job, drop), false);
    }
}

/* ---- Whole positions ---- */

OUT_OF_LINE void run_pieces(Job *job, Set pieces)
{
    FOR_EACH_BIT (from, pieces) {
        size_t first = job->moves->compounds.count;
        run_piece(job->view.position, from, job->moves);
        note_compounds(job, first, from, NO_CELLS);
    }
}

/* Does the job with no words, so that every move is merged. */
OUT_OF_LINE size_t find_compounds(Job *job)
{
    moves_clear(job->moves, job->view.position);
    job->count = 0;
    job->placing_count = 0;
    job->compelled = false;
    run_pieces(job, movers_of(job->view.position, job->view.side));
    add_drops(job, true);
    add_compounds(job);
    return job->count;
}

/* A job with no pins. */
OUT_OF_LINE void begin_job(Job *job, bg_position *position, bg_moves *moves, Goal goal)
{
    const Record *now = position_now(position);
    view_init(&job->view, position, now->side);
    const Tables *tables = job->view.tables;
    job->army = job->view.armies[now->side];
    job->moves = moves;
    job->goal = goal;
    job->count = 0;
    job->placing_count = 0;
    job->known_states = 0;
    job->more = reasons_for_more(position->game, now);
    job->compelled = job->overlaps = false;
    job->wanted = goal == LIST_CAPTURES ? job->view.occupied : ALL_CELLS;
    job->royals = pieces_of_kinds(position, tables->royals.items, tables->royals.count);
    const Set guarded = set_at(position, job->army->guarded) & job->view.own;
    job->pins.royal = set_any(guarded) ? set_first(guarded) : BG_NONE;
    job->pins.has_several_royals = false;
    job->pins.count = 0;
    if (goal == COUNT_ALL)
        moves_clear(moves, position);
}

/* Which pieces the first pass may try, and where they may go. */
typedef struct {
    Set movers, pinned, open;
} Limits;

/* Finds pins, asks gates, and tries the pieces of a hook. A check limits every piece alike. False
 * if there can be no words. */
OUT_OF_LINE bool find_limits(Job *job, Limits *limits)
{
    const bg_position *position = job->view.position;
    find_pins(&job->view, job->royals & job->view.own, &job->pins);
    if (RARELY(position->hook)) {
        if (position->game->has_alsos || position->game->has_stages)
            return false;
        run_pieces(job, movers_of(position, job->view.side) & job->view.doubted);
        limits->movers &= ~job->view.doubted;
    }
    if (RARELY(job->army->gates.count))
        limits->movers &= ~bar_kinds(job);
    const Set royal = job->pins.royal == BG_NONE ? NO_CELLS : set_of(job->pins.royal);
    limits->pinned = royal;
    for (const Pin *pin = job->pins.items; pin < job->pins.items + job->pins.count; pin++)
        if (pin->is_exact && !set_any(limits->movers & ~(pin->pieces | royal)) &&
            !position->game->last_royal)
            limits->open &= ~pin->barred | (job->royals & ~set_at(position, SET_SIDES + NEUTRAL));
        else
            limits->pinned |= pin->pieces;
    return true;
}

/* Goes on from the first pass, which has found so many words. */
OUT_OF_LINE size_t finish_job(Job *job, size_t count, Set rest)
{
    const Goal goal = job->goal;
    job->count = count;
    FOR_EACH_BIT (from, rest)
        if (!is_done(job, goal))
            add_piece(job, from);
    if (job->army->drop_count)
        add_drops(job, false);
    if (RARELY(job->moves->compounds.count) && !is_done(job, goal))
        add_compounds(job);
    return RARELY(job->overlaps) && goal != COUNT_ANY ? find_compounds(job) : job->count;
}

/* Gives how many legal moves the rules allow, and lists them if that is the goal. Captures may come
 * with other moves. Unless all are counted, the list must be clear. Most positions need no job. */
ALWAYS_INLINE size_t find_moves(bg_position *position, bg_moves *moves, Goal goal)
{
    const Record *now = position_now(position);
    const Army *army = tables_of(position)->next_armies[now->turn][now->side];
    Pass pass = pass_begin(position, army, now, goal);
    Set movers = active_pieces(position, army, now), rest = NO_CELLS;
    const Set royals = set_at(position, army->guarded) & pass.own;
    const bool is_ordinary = army->is_ordinary && !position->hook && !set_has_several(royals);
    const Set royal = is_ordinary ? royals & movers : NO_CELLS;
    const bool has_job =
        RARELY(!is_ordinary || (set_any(royals) && may_be_pinned(&pass, royals, movers)));
    Job job;
    if (has_job) {
        Limits limits = {movers, NO_CELLS, pass.open};
        begin_job(&job, position, moves, goal);
        if (!find_limits(&job, &limits))
            return find_compounds(&job);
        movers = limits.movers & ~limits.pinned;
        rest = limits.movers & limits.pinned & ~royal;
        pass.open = limits.open;
    }
    if (!pass_reserve(&pass, goal, moves, movers | royal))
        return 0;
    if (!RARELY(has_job || army->drop_count) && !set_has_several(movers))
        pass.more &= ~(unsigned)MORE_IF_RIVALS;
    rest |= pass_pieces(&pass, goal, movers & ~royal);
    if (set_any(royal) && !(goal == COUNT_ANY && pass.count) && !pass_royal(&pass, goal, royal))
        rest |= royal;
    const size_t count = lists(goal) ? (size_t)(pass.out - moves->words.items) : pass.count;
    if (goal == COUNT_ANY ? count || !(has_job || set_any(rest) || army->drop_count)
                          : !RARELY(has_job || set_any(rest) || army->drop_count))
        return count;
    if (!has_job)
        begin_job(&job, position, moves, goal);
    return finish_job(&job, count, rest);
}

static void list_firsts(bg_position *position, bg_moves *moves)
{
    moves->words.count = find_moves(position, moves, LIST_ALL);
}

OUT_OF_LINE size_t count_firsts(bg_position *position, bg_moves *moves, Goal goal)
{
    return goal == COUNT_ANY ? find_moves(position, moves, COUNT_ANY)
                             : find_moves(position, moves, COUNT_ALL);
}

static void list_all(bg_position *position, bg_moves *moves)
{
    if (tables_of(position)->has_last_stages)
        moves->words.count = find_with_last_stages(position, moves, LIST_ALL);
    else
        list_firsts(position, moves);
}

/* A word captures only on its target, unless a deferred result does. */
static void list_captures(bg_position *position, bg_moves *moves)
{
    if (position->game->has_alsos || position->game->has_capturing_options ||
        tables_of(position)->has_last_stages)
        list_all(position, moves);
    else
        moves->words.count = find_moves(position, moves, LIST_CAPTURES);
}

static bool has_move(bg_position *position, bg_moves *moves)
{
    return tables_of(position)->has_last_stages ? find_with_last_stages(position, moves, COUNT_ANY)
                                                : count_firsts(position, moves, COUNT_ANY);
}

static uint64_t failing_endings(const bg_position *position)
{
    const Tables *tables = tables_of(position);
    uint64_t failing = tables->no_endings;
    for (size_t i = 0; i < tables->quick_tests.count; i++) {
        const QuickTest *test = &tables->quick_tests.items[i];
        const int count =
            test->match ? set_count(cells_matching(position, test->match) & set_load(test->cells))
                        : (int)position->slots[test->slot];
        failing |= (count >= test->low && count <= test->high) == test->negated ? test->ending : 0;
    }
    return failing;
}

/* For a position in which counting alone does not tell. */
OUT_OF_LINE size_t count_by_listing(bg_position *position, bg_moves *moves)
{
    position_generate(position, moves);
    return moves->words.count;
}

/* The leaves of each move of a list; with no list, those of the position itself. */
static uint64_t count_replies(bg_position *position, const bg_moves *moves, bg_moves *scratch)
{
    const bg_game *game = position->game;
    if (!moves)
        return count_by_listing(position, scratch);
    const bool has_laws = game->has_ply_rules || game->ending_count || game->compulsions.count;
    uint64_t total = 0;
    for (const Word *word = moves->words.items, *end = word ? word + moves->words.count : NULL;
         word < end && make_word(position, WORDS, moves, *word); word++) {
        if (has_laws)
            ply_finish(position);
        if (has_laws && game->compulsions.count) {
            total += count_by_listing(position, scratch);
        } else if (!position_now(position)->fallen &&
                   (!has_laws || failing_endings(position) == UINT64_MAX ||
                    !position_has_ended(position))) {
            const size_t count = RARELY(tables_of(position)->has_last_stages)
                                     ? find_with_last_stages(position, scratch, COUNT_ALL)
                                     : find_moves(position, scratch, COUNT_ALL);
            total +=
                RARELY(!count && game->forced_pass) ? count_by_listing(position, scratch) : count;
        }
        undo_ply(position, WORDS);
    }
    return total;
}

const Generator GENERATOR = {{list_all, list_captures, has_move, count_replies, find_attackers,
                              run_piece, run_deferred, run_capture, plain_gives_check},
                             make_form,
                             failing_endings};
