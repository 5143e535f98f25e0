/* Results that depend on all the others of their move: `send`, `revive` and `renew`. Before a draft
 * is settled they are replaced by plain results, so no move ever holds one. */
#pragma once

#include "rules/effects.h"

/* Each late result may become this many plain ones. */
enum { EFFECTS_PER_LATE_RESULT = 4 };

static inline bool effects_have_late(const Effect *effects, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (result_has(effects[i].type, RESULT_LATE))
            return true;
    return false;
}

/* The put that a `revive` becomes, if its cell is left empty. */
Effect revival_of(const bg_game *game, const Piece *slots, int mover, const Effect *late);

/* Replaces the late results, in place: first each `send`, in order, and then the others. The array
 * needs room for EFFECTS_PER_LATE_RESULT times its count. `to` follows the piece from `from`. False
 * if a piece is sent to a cell that the move does not leave empty. */
bool effects_redirect(const bg_game *game, const Piece *slots, int mover, Effect *effects,
                      size_t *count, Cell from, Cell *to);
