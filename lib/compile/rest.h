/* The few compounds, or the drops, of a position in which the first pass has found all the words of
 * the pieces. Each function goes on from so many words, and gives how many there are then; or
 * NEEDS_JOB. */
#pragma once

#include "compile/compounds.h"

#define NEEDS_JOB SIZE_MAX

enum { FEW_COMPOUNDS = 32 };

typedef struct {
    const Leaf *leaves[FEW_COMPOUNDS];
    Cell origins[FEW_COMPOUNDS];
    size_t count;
} LegalLeaves;

/* False unless a piece's compounds are few, settled, unlike each other and every word, and judged
 * by the tables. */
ALWAYS_INLINE bool find_legal_leaves(const View *view, const Pins *pins, const bg_moves *moves,
                                     Cell from, Set unattacked, LegalLeaves *legal)
{
    Cursor cursor;
    cursor_init(&cursor, view, entry_of(view, view->side, from), from);
    for (const Leaf *leaf; (leaf = cursor_next(&cursor, unattacked));) {
        const Move move = {leaf->results, .count = leaf->count};
        const Answer answer =
            leaf_is_final(view->position, moves, leaf) && !move_like_word(view->tables, &move)
                ? judge_compound(view, pins, &move, royals_of(view->position))
                : MAYBE;
        for (size_t i = 0; i < legal->count; i++)
            if (legal->leaves[i]->results == move.effects)
                return false;
        if (answer == MAYBE || legal->count == FEW_COMPOUNDS)
            return false;
        legal->leaves[legal->count] = leaf;
        legal->origins[legal->count] = from;
        legal->count += answer == YES;
    }
    return true;
}

/* For such moves as castling and en passant. */
ALWAYS_INLINE size_t pass_compounds(bg_position *position, bg_moves *moves, Goal goal, Pins *pins,
                                    Set pieces, Set unattacked, size_t count)
{
    View view;
    view_init(&view, position, position_now(position)->side);
    note_royal(&view, pins);
    LegalLeaves legal;
    legal.count = 0;
    FOR_EACH_BIT (from, pieces)
        if (!find_legal_leaves(&view, pins, moves, from,
                               from == pins->royal ? unattacked | (set_of(from) & ~pins->shields)
                                                   : NO_CELLS,
                               &legal))
            return NEEDS_JOB;
    for (size_t i = 0; lists(goal) && i < legal.count; i++) {
        const Cell from = legal.origins[i];
        merge_leaf(position, moves, legal.leaves[i], piece_kind(position->slots[from]), from);
        moves->words.count = count + i;
        if (position->failure || !array_push(&moves->words, WORD_COMPOUND | (Word)i)) {
            position->failure = BG_ERROR_MEMORY;
            return 0;
        }
    }
    return count + legal.count;
}

ALWAYS_INLINE size_t pass_drops(bg_position *position, const Army *army, Goal goal,
                                const Pins *pins, Word *words, size_t count)
{
    const Set empty = goal == LIST_CAPTURES ? NO_CELLS : ~set_at(position, SET_OCCUPIED);
    for (const Drop *drop = army->drops; drop < army->drops + army->drop_count; drop++) {
        if (!may_drop(position, drop))
            continue;
        if (!army->has_simple_drops || position->hook)
            return NEEDS_JOB;
        Findings findings;
        findings_init(&findings, position, army->side, BG_NONE, 0);
        run_steps(&findings, &drop->groups->steps, empty);
        const Set *found = findings.found;
        const Sorted sorted = sort_by_pins(pins, BG_NONE,
                                           found[FOUND_ALLOWED] & ~found[FOUND_FORBIDDEN] &
                                               ~found[FOUND_NEEDS_OPTION]);
        if (set_any(sorted.unsure | found[FOUND_COMPULSORY] | found[FOUND_COMPOUND] |
                    found[FOUND_UNSURE]))
            return NEEDS_JOB;
        if (lists(goal))
            write_words(words + count, word_of(drop->groups->variant.form, 0, 0), 1, sorted.legal);
        count += (size_t)set_count(sorted.legal);
        if (goal == COUNT_ANY && count)
            break;
    }
    return count;
}

OUT_OF_LINE size_t pass_rest(bg_position *position, bg_moves *moves, Goal goal, Pins *pins,
                             Set compounded, Set unattacked, size_t count)
{
    const Army *army = army_of(position, position_now(position)->side);
    if (!set_any(compounded))
        return pass_drops(position, army, goal, pins, moves->words.items, count);
    return army->drop_count
               ? NEEDS_JOB
               : pass_compounds(position, moves, goal, pins, compounded, unattacked, count);
}
