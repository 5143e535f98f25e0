/* The results that a word has deferred, worked out in the position before its move. */
#pragma once

#include "compile/run.h"

/* NULL unless the form defers. */
ALWAYS_INLINE const Deferral *deferral_of_word(bg_position *position, const Form *form, Word word)
{
    const int side = position_now(position)->side;
    const Cell target = word_target(word);
    if (!form->defers)
        return NULL;
    if (form->dropped == BG_NONE)
        return deferral_of(tables_entry(position, side, word_origin(word)), form->moves, target);
    const Drop *drop = army_of(position, side)->drops;
    while (drop->kind != form->dropped)
        drop++;
    return deferral_of(&drop->entries[target], false, target);
}

/* Fills in what a result leaves to the mover. */
ALWAYS_INLINE Effect result_for(int side, int kind, Effect result)
{
    result.side = (uint8_t)side_meant(result.side, side);
    result.kind = result.kind == BG_NONE ? kind : result.kind;
    return result;
}

/* Pushes on the position's `drafts` the results that no spread gives. False if memory runs out. */
bool push_rest(const Asker *asker, int kind, const Added *added);

/* An Evaluator's complete_word. */
bool run_deferred(bg_position *position, Word word, bg_moves *moves);

/* A word's move, with the results that it has deferred. They are neither redirected nor settled,
 * and last until the position's `drafts` are next used. If memory runs out, `failure` is set and
 * the move has none. */
Move whole_move(bg_position *position, Word word, const Deferral *deferral);
/* Makes a word's move by settling its results first. */
bool make_settled(bg_position *position, Word word);
