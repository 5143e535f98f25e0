/* The compiled evaluator, which is built once for each width of set and class of processor. */
#include "compile/simple.h"
#include "play/ply.h"

/* Most often a compound fails on what stands on some cell. That is found out with no trial. */
ALWAYS_INLINE bool may_have_compound(const Piece *slots, Program compounds)
{
    const Node *node = compounds.nodes, *end = node + compounds.count;
    while (node < end && node_reads_state(node))
        node += match_holds(node->match, slots[node->cell]) ? 1 : 1 + node->under;
    return node < end;
}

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
            add_variant(job, from, group->variant, targets, NO_CELLS);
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
    if (WORDS > LOOKUP_WORDS || entry->more & (MORE_WORDS | MORE_IF_CAPTURING) ||
        RARELY(job->compelled)) {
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
    FOR_EACH (gate, &job->view.tables->gates) {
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
    const Army *army = &job->view.tables->armies[job->view.side];
    for (const Drop *drop = army->drops;
         drop < army->drops + army->drop_count && !is_done(job, job->goal); drop++) {
        if (as_compounds || position_hooks(position, drop->kind)) {
            run_drops(job, drop, ALL_CELLS, true);
            continue;
        }
        if (job->view.tables->gates.count && kind_set_has(&job->barred, drop->kind))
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

/* Gives how many legal moves the rules allow, and lists them if that is the goal. The list must be
 * clear. Captures may come with other moves. */
static size_t find_moves(bg_position *position, bg_moves *moves, Goal goal)
{
    ASSERT(!moves->words.count && !moves->compounds.count);
    Job job;
    view_init(&job.view, position, position_now(position)->side);
    const Tables *tables = job.view.tables;
    job.moves = moves;
    job.goal = goal;
    job.count = 0;
    job.placing_count = 0;
    job.known_states = 0;
    job.more =
        MORE_WORDS | MORE_COMPOUNDS | MORE_IF_CAPTURING |
        (last_move_may_be_read(position->game, position_now(position)) ? MORE_AFTER_LAST_MOVE : 0);
    job.compelled = job.overlaps = false;
    job.wanted = goal == LIST_CAPTURES ? job.view.occupied : ALL_CELLS;
    job.royals = pieces_of_kinds(position, tables->royals.items, tables->royals.count);
    find_pins(&job.view, job.royals & job.view.own, &job.pins);
    Set movers = movers_of(position, job.view.side);
    if (RARELY(position->hook)) {
        if (position->game->has_alsos || position->game->has_stages)
            return find_compounds(&job);
        run_pieces(&job, movers & job.view.doubted);
        movers &= ~job.view.doubted;
    }
    movers &= ~pieces_of_kinds(position, tables->idle.items, tables->idle.count);
    if (RARELY(tables->gates.count))
        movers &= ~bar_kinds(&job);
    Set rest = movers & ~job.pins.pinned;
    rest = goal == COUNT_ALL   ? add_simple_pieces(&job, COUNT_ALL, rest)
           : goal == COUNT_ANY ? add_simple_pieces(&job, COUNT_ANY, rest)
                               : add_simple_pieces(&job, LIST_ALL, rest);
    FOR_EACH_BIT (from, rest | (movers & job.pins.pinned))
        if (!is_done(&job, goal))
            add_piece(&job, from);
    if (tables->armies[job.view.side].drop_count)
        add_drops(&job, false);
    if (RARELY(moves->compounds.count) && !is_done(&job, goal))
        add_compounds(&job);
    return RARELY(job.overlaps) && goal != COUNT_ANY ? find_compounds(&job) : job.count;
}

static void list_all(bg_position *position, bg_moves *moves)
{
    moves->words.count = find_moves(position, moves, LIST_ALL);
}

/* A word captures only on its target, unless a deferred result does. */
static void list_captures(bg_position *position, bg_moves *moves)
{
    if (position->game->has_alsos || position->game->has_capturing_options)
        list_all(position, moves);
    else
        moves->words.count = find_moves(position, moves, LIST_CAPTURES);
}

static bool has_move(bg_position *position, bg_moves *moves)
{
    return find_moves(position, moves, COUNT_ANY);
}

ALWAYS_INLINE size_t count_moves(bg_position *position, bg_moves *moves)
{
    if (position_has_ended(position))
        return 0;
    moves_clear(moves, position);
    bool must_list = position->game->compulsions.count;
    size_t count = must_list ? 0 : find_moves(position, moves, COUNT_ALL);
    if (RARELY(!count && (must_list || position->game->forced_pass))) {
        position_generate(position, moves);
        return moves->words.count;
    }
    return count;
}

/* The leaves of each move of a list; with no list, those of the position itself. */
static uint64_t count_replies(bg_position *position, const bg_moves *moves, bg_moves *scratch)
{
    uint64_t total = 0;
    for (size_t i = 0; i < (moves ? moves->words.count : 1); i++) {
        if (moves && !make_word(position, WORDS, moves, moves->words.items[i]))
            break;
        if (moves)
            ply_finish(position);
        total += count_moves(position, scratch);
        if (moves)
            undo_ply(position, WORDS);
    }
    return total;
}

const Evaluator EVALUATOR = {list_all,      list_captures,  has_move,
                             count_replies, find_attackers, run_piece,
                             run_deferred,  run_capture,    plain_gives_check};
