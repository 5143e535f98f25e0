/* A job from its beginning to its end: the pieces that the first pass has left, and the drops. */
#pragma once

#include "compile/compounds.h"

ALWAYS_INLINE bool needs_compounds(const Job *job, const Entry *entry)
{
    const View *view = &job->view;
    return entry->more & job->more & (MORE_COMPOUNDS | MORE_AFTER_LAST_MOVE) &&
           may_have_compounds(view->position, entry, view->occupied, view->occupied & ~view->own);
}

/* `targets` are those of the piece's words. `first` is how many compounds there were before it. */
OUT_OF_LINE void add_compounds_of(Job *job, const Entry *entry, Cell from, size_t first,
                                  Set targets)
{
    const bg_position *position = job->view.position;
    const int kind = piece_kind(position->slots[from]);
    /* The attacks near a royal are indexed only for the targets of its own words. */
    const bool makes_words =
        !position->game->kinds[kind].royal && !position->game->kinds[kind].carried;
    uint64_t cells[WORDS] = {0};
    run_rest(job, entry, kind, from, makes_words ? cells : NULL);
    const Set plain = set_load(cells);
    note_compounds(job, first, from, targets | plain);
    if (!set_any(plain))
        return;
    job->overlaps |= set_any(plain & targets);
    add_variant(job, from, (Variant){FORM_PLAIN, CHANGE_MOVES}, plain & job->wanted, NO_CELLS,
                NO_CELLS);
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
    if (entry->is_walked || job->moves->compounds.count > first || needs_compounds(job, entry))
        add_compounds_of(job, entry, from, first, moved_to);
}

/* Leaving aside what its steps may find of captures. */
ALWAYS_INLINE bool lookup_gives_words(const Entry *entry)
{
    const unsigned harmless =
        MORE_COMPOUNDS | MORE_AFTER_LAST_MOVE | MORE_BAR | MORE_UNSURE | MORE_IF_CAPTURING;
    return !(entry->more & ~harmless) && WORDS <= LOOKUP_WORDS && entry->group_count &&
           entry->groups->variant.change == CHANGE_MOVES;
}

OUT_OF_LINE void run_pieces(Job *job, Set pieces)
{
    FOR_EACH_BIT (from, pieces) {
        size_t first = job->moves->compounds.count;
        run_piece(job->view.position, from, job->moves);
        note_compounds(job, first, from, NO_CELLS);
    }
}

/* What a hook offers must be merged with the piece's other moves, and only a trial does that. */
OUT_OF_LINE void add_hooked(Job *job, const Entry *entry, Cell from)
{
    Showing showing;
    showing_init(&showing, job->view.position, BG_NONE);
    const bool is_simple = lookup_gives_candidates(job->view.position, entry);
    const Set kept =
        is_simple ? show_words(&showing, entry, job->view.side, from,
                               look_up(&entry->simple, job->view.occupied) & ~job->view.own, true)
                  : NO_CELLS;
    if (!is_simple || showing.has_offer)
        run_pieces(job, set_of(from));
    else if (!job->compelled)
        add_legal(job, entry->form,
                  legal_targets(job, entry->form, from, (WordChange)entry->groups->variant.change,
                                kept & job->wanted));
}

ALWAYS_INLINE void add_piece(Job *job, Cell from)
{
    const Entry *entry = entry_of(&job->view, job->view.side, from);
    if (RARELY(set_has(job->view.hooked, from))) {
        add_hooked(job, entry, from);
        return;
    }
    if (entry->more & MORE_BAR &&
        watch_holds(entry->watch, job->view.position, job->view.side, from))
        return;
    const bool is_simple = lookup_gives_words(entry) && !RARELY(job->compelled);
    const Set cells =
        is_simple ? look_up(&entry->simple, job->view.occupied) & ~job->view.own & job->wanted
                  : NO_CELLS;
    const Set unsure = entry->more & MORE_IF_CAPTURING ? cells & job->view.occupied : NO_CELLS;
    if (!is_simple || (set_any(unsure) && !(entry->more & MORE_UNSURE))) {
        add_groups(job, entry, from);
        return;
    }
    const Set legal = legal_targets(job, entry->form, from, CHANGE_MOVES, cells & ~unsure);
    add_legal(job, entry->form,
              set_any(unsure) ? legal | legal_with_deferred(job, entry->form, unsure) : legal);
    if (needs_compounds(job, entry))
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

ALWAYS_INLINE bool is_done(const Job *job, Goal goal)
{
    return goal == COUNT_ANY && job->count;
}

/* ---- Drops ---- */

/* Tries a kind's drops as compounds on some empty cells: all of them, or those that give no word.
 */
static void run_drops(Job *job, const Drop *drop, Set cells, bool whole)
{
    bg_position *position = job->view.position;
    size_t first = job->moves->compounds.count;
    FOR_EACH_BIT (cell, cells & ~job->view.occupied)
        if (cell < position->game->cell_count && whole)
            run_entry(position, &drop->entries[cell], drop->kind, cell, job->moves);
        else if (cell < position->game->cell_count)
            run_rest(job, &drop->entries[cell], drop->kind, cell, NULL);
    note_compounds(job, first, BG_NONE, NO_CELLS);
}

static Set compound_cells(const Job *job, const Drop *drop)
{
    const Asker asker = {job->view.position, job->view.side, BG_NONE, .attacking = false};
    Set cells = set_load(drop->compound_cells);
    return drop->compound_guard ? cells_passing(&asker, drop->compound_guard, cells) : cells;
}

static void add_drop_group(Job *job, const Drop *drop, const Group *group)
{
    Set compounds;
    uint64_t cells[WORDS];
    add_group(job, group, BG_NONE, ~job->view.occupied & job->wanted, &compounds);
    if (!set_any(compounds) || is_done(job, job->goal))
        return;
    size_t first = job->moves->compounds.count;
    set_store(cells, compounds);
    FOR_EACH_BIT (cell, compounds)
        run_words(job->view.position, &drop->entries[cell], drop->kind, cell, group->variant.form,
                  cells, job->moves);
    note_compounds(job, first, BG_NONE, NO_CELLS);
}

OUT_OF_LINE void add_drops(Job *job, bool as_compounds)
{
    const bg_position *position = job->view.position;
    const Army *army = job->army;
    for (const Drop *drop = army->drops;
         drop < army->drops + army->drop_count && !is_done(job, job->goal); drop++) {
        if (!may_drop(position, drop))
            continue;
        if (as_compounds || position_hooks(position, drop->kind)) {
            run_drops(job, drop, ALL_CELLS, true);
            continue;
        }
        if (army->gates.count && kind_set_has(&job->barred, drop->kind))
            continue;
        for (int i = 0; i < drop->group_count; i++)
            if (can_pay(position, &job->view.tables->head.forms[drop->groups[i].variant.form]))
                add_drop_group(job, drop, &drop->groups[i]);
        if (drop->compound_cells && !is_done(job, job->goal))
            run_drops(job, drop, compound_cells(job, drop), false);
    }
}

/* ---- The whole job ---- */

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

/* It leaves alone the pins that have been found. */
OUT_OF_LINE void begin_job(Job *job, bg_position *position, bg_moves *moves, Goal goal)
{
    const Record *now = position_now(position);
    view_init(&job->view, position, now->side);
    job->army = job->view.armies[now->side];
    job->moves = moves;
    job->goal = goal;
    job->count = 0;
    job->placing_count = 0;
    job->more = reasons_for_more(position->game, now);
    job->compelled = job->overlaps = job->keeps_illegal = false;
    job->wanted = goal == LIST_CAPTURES ? job->view.occupied : ALL_CELLS;
    job->royals = royals_of(position);
    note_royal(&job->view, &job->pins);
    if (goal == COUNT_ALL)
        moves_clear(moves, position);
}

/* Finds pins and asks gates, for an army that is not ordinary here. Gives the pieces that are
 * barred. */
OUT_OF_LINE Set find_limits(Job *job)
{
    find_pins(&job->view, job->royals & job->view.own, &job->pins);
    return RARELY(job->army->gates.count) ? bar_kinds(job) : NO_CELLS;
}

/* Whether one of the compounds so far is legal. It leaves none. */
static bool has_legal_compound(Job *job)
{
    if (!job->moves->compounds.count)
        return false;
    add_compounds(job);
    job->moves->compounds.count = job->moves->index.count = 0;
    return job->count;
}

/* Goes on from the first pass, which has found so many words. */
OUT_OF_LINE size_t finish_job(Job *job, size_t count, Set rest, Set capturing, Set compounded)
{
    const Goal goal = job->goal;
    job->count = count;
    FOR_EACH_BIT (from, capturing) {
        const Entry *entry = entry_of(&job->view, job->view.side, from);
        add_legal(job, entry->form,
                  legal_with_deferred(job, entry->form,
                                      look_up(&entry->simple, job->view.occupied) &
                                          job->view.occupied & ~job->view.own));
    }
    FOR_EACH_BIT (from, rest) {
        add_piece(job, from);
        if (goal == COUNT_ANY && (job->count || has_legal_compound(job)))
            return 1;
    }
    FOR_EACH_BIT (from, compounded & ~rest) {
        const Entry *entry = entry_of(&job->view, job->view.side, from);
        add_compounds_of(job, entry, from, job->moves->compounds.count,
                         look_up(&entry->simple, job->view.occupied) & ~job->view.own);
        if (goal == COUNT_ANY && (job->count || has_legal_compound(job)))
            return 1;
    }
    if (job->army->drop_count)
        add_drops(job, false);
    if (RARELY(job->moves->compounds.count) && !is_done(job, goal))
        add_compounds(job);
    return RARELY(job->overlaps) && goal != COUNT_ANY ? find_compounds(job) : job->count;
}
