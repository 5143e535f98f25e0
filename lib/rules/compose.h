/* The stages of a move, composed into one set of results.
 *
 * Each piece that a stage changes has a track, which says where it began and what has become of it.
 * The results that the tracks stand for read the position before the first stage. */
#pragma once

#include "rules/effects.h"

typedef struct {
    Cell from;     /* BG_NONE for a piece that a stage put down */
    Cell at;       /* BG_NONE once it is captured */
    Piece was, is; /* before the first stage, and now */
    Effect last;   /* the move or put that placed it, or else a touch */
    bool is_other; /* no piece at all: `last` is some other result, which is kept as it is */
} Track;

/* A stage adds at most so many tracks for each result, and a track stands for so many results. */
enum { TRACKS_PER_EFFECT = 2, EFFECTS_PER_TRACK = 3 };

/* Updates tracks by a settled stage, which is about to be made in `slots`. Returns their count. */
size_t tracks_follow(Track *items, size_t count, const Piece *slots, const Effect *effects,
                     size_t effect_count);

/* Writes the results, not yet settled, and returns how many they are. */
size_t tracks_effects(const bg_game *game, int mover, const Track *tracks, size_t count,
                      Effect *out);

/* Equal for tracks that stand for the same results, in whatever order. */
uint64_t tracks_key(const Track *tracks, size_t count);

/* Whether every piece is back where it began, and as it was. */
bool tracks_cancel(const Track *tracks, size_t count);
