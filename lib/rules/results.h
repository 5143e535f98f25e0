/* A set of results while it is settled or redirected, with the position that it reads. */
#pragma once

#include "rules/effects.h"

typedef struct {
    const bg_game *game;
    const Piece *slots;
    int mover;
    Effect *items;
    size_t count;
    unsigned types; /* a bit for each type that may be among them */
} Results;

ALWAYS_INLINE Results results_of(const bg_game *game, const Piece *slots, int mover,
                                 const Effect *effects, size_t count)
{
    Results results = {game, slots, mover, (Effect *)effects, count, 0};
    for (size_t i = 0; i < count; i++)
        results.types |= 1U << effects[i].type;
    return results;
}

ALWAYS_INLINE const Effect *find_result(const Results *results, unsigned type, Cell cell)
{
    if (!(results->types >> type & 1))
        return NULL;
    FOR_EACH (effect, results)
        if (effect->type == type && effect->cell == cell)
            return effect;
    return NULL;
}
