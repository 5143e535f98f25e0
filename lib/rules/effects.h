/* Sets of resolved results. A settled set has one form only, so equal sets are equal arrays. */
#pragma once

#include "rules/game.h"
#include "rules/walk.h"

/* One slot that a move changes. */
typedef struct {
    int32_t slot;
    Piece before, after;
    bool captured;
} Change;

enum { CHANGES_PER_EFFECT = 3 };

/* The changes of a move as they are worked out, each slot once. */
typedef struct {
    const Piece *slots;
    Change *first, *end;
} ChangeList;

ALWAYS_INLINE Change *change_to_slot(ChangeList *changes, int slot)
{
    for (Change *change = changes->first; change < changes->end; change++)
        if (change->slot == slot)
            return change;
    *changes->end = (Change){slot, changes->slots[slot], changes->slots[slot], false};
    return changes->end++;
}

/* The cell on which an effect could capture, or BG_NONE. */
static inline Cell effect_target(const Effect *effect)
{
    if (!result_has(effect->type, RESULT_MAY_CAPTURE))
        return BG_NONE;
    return effect->type == BG_RESULT_MOVE ? effect->to : effect->cell;
}

/* The slot of the hand that a captured piece joins on `mover`'s ply, or BG_NONE. */
static inline int slot_of_captive(const bg_game *game, int mover, Piece victim)
{
    const int kind = game->kinds[piece_kind(victim)].captured_as;
    if (kind == BG_NONE)
        return BG_NONE;
    return hand_slot(game, game->hands_by_owner && piece_side(victim) == mover ? 1 - mover : mover,
                     kind);
}

/* The cell whose piece effects[index] captures, or BG_NONE. The set need not be settled. */
Cell effects_victim(const Piece *cells, const Effect *effects, size_t count, size_t index);

/* Fills in what a result of `kind` leaves to the mover, and clears the fields that it ignores. */
Effect effect_tidied(Effect effect, int mover, int kind);

/* Settles, in place, the results of a rule of `kind` on `mover`'s ply: fills in what they leave to
 * the mover, drops those that do nothing or that another implies, and sorts the rest. A move's
 * `frame` becomes the one that its piece will carry. False if the results make no move, because
 * they conflict or overdraw a hand. Hands are read only by BG_RESULT_FROM_HAND. */
bool effects_settle(const bg_game *game, const Piece *slots, int mover, int kind, Effect *effects,
                    size_t *count);

/* Inserts a tidy result into a sorted set, and gives the new count. Hands count repeats. */
size_t effects_insert(Effect *effects, size_t count, Effect effect);

/* These take settled sets. */
uint64_t effects_key(const Effect *effects, size_t count);
bool effects_equal(const Effect *a, const Effect *b, size_t count);
/* Writes what the set changes, each slot once, and returns how many that is. */
size_t effects_changes(const bg_game *game, const Piece *slots, int mover, const Effect *effects,
                       size_t count, Change *out);
