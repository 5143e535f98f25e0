/* The first pass over a side's pieces: those that no pin names, and whose entry has no more than
 * one set of plain words. In most games that is nearly all of them. */
#pragma once

#include "compile/job.h"

#if WORDS <= 4
/* Adds the pieces that need no more than their lookups, and gives the rest: all of them, in the
 * rare position where one could capture a royal. */
ALWAYS_INLINE Set add_simple_pieces(Job *job, Goal goal, Set movers)
{
    if (lists(goal) && !reserve_words(job, (size_t)set_count(movers) * 64 * WORDS))
        return movers;
    EntrySlot *entries = job->view.tables->armies[job->view.side].entries;
    const Piece *slots = job->view.position->slots;
    const Set occupied = job->view.occupied;
    const Set open = lists(goal) ? ~job->view.own & job->wanted : ~job->view.own;
    const unsigned more = job->more;
    Word *const first = lists(goal) ? job->moves->words.items : NULL, *out = first;
    size_t count = 0;
    Set rest = NO_CELLS, reached = NO_CELLS;
    FOR_EACH_BIT (from, movers) {
        const Entry *entry = atomic_load_explicit(
            &entries[(size_t)piece_kind(slots[from]) * 64 * WORDS + (unsigned)from],
            memory_order_acquire);
        if (RARELY(!entry))
            entry = tables_entry(job->view.position, job->view.side, from);
        if (RARELY(entry->more & more) &&
            ((entry->more & more) != MORE_IF_CAPTURING ||
             set_any(look_up(&entry->simple, occupied) & open & occupied))) {
            set_add(&rest, from);
            continue;
        }
        Set cells = look_up(&entry->simple, occupied) & open;
        reached |= cells;
        if (lists(goal))
            out = write_words(out, entry->form, cells);
        else
            count += (size_t)set_count(cells);
        if (goal == COUNT_ANY && set_any(cells & ~job->royals))
            return job->count = count, NO_CELLS;
    }
    if (RARELY(set_any(reached & job->royals)))
        return movers;
    job->count = lists(goal) ? (size_t)(out - first) : count;
    return rest;
}
#else
/* Writes a piece's words straight from its rays, and gives their end; or NULL if it could capture a
 * royal. Two rays may meet, so `seen` holds the targets so far. */
static Word *write_rays(const Job *job, const Entry *entry, Word *out)
{
    const Piece *slots = job->view.position->slots;
    const Program program = entry->groups->targets.program;
    uint64_t seen[WORDS] = {0};
    for (const Node *node = program.nodes; node < program.nodes + program.count; node++) {
        if (node->type != NODE_RAY) {
            node += !slots[node->cell] == (node->type == NODE_EMPTY) ? 0 : node->under;
            continue;
        }
        Piece met = 0;
        for (const int16_t *cell = node->ray; cell < node->ray + node->cell && !met; cell++) {
            met = slots[*cell];
            if (!(node->modes & (met ? ON_OCCUPIED : ON_EMPTY)) ||
                (met && piece_side(met) == job->view.side))
                continue;
            if (met && set_has(job->royals, *cell))
                return NULL;
            *out = entry->form | (Word)*cell;
            out += !bits_have(seen, *cell);
            bits_add(seen, *cell);
        }
    }
    return out;
}

/* Adds the pieces that need no more than their rays, and gives the rest. Words are written even
 * where they are only counted. */
static Set add_simple_pieces(Job *job, Goal goal, Set movers)
{
    Set rest = NO_CELLS;
    FOR_EACH_BIT (from, movers) {
        const Entry *entry = entry_of(&job->view, job->view.side, from);
        size_t count = job->count;
        job->count = lists(goal) ? count : 0;
        bool simple = !(entry->more & job->more) && reserve_words(job, 64 * WORDS);
        Word *first = simple ? job->moves->words.items + job->count : NULL;
        Word *end = simple ? write_rays(job, entry, first) : NULL;
        job->count = count + (end ? (size_t)(end - first) : 0);
        if (!end)
            set_add(&rest, from);
        if (goal == COUNT_ANY && job->count)
            return NO_CELLS;
    }
    return rest;
}
#endif
