/* What can stand on a cell, as far as two pieces can tell.
 *
 * The two pieces may belong to different games, whose kinds are paired by name. Occupants that no
 * test of either piece tells apart are one value. Value 0 is the empty cell, and plainer occupants
 * come before others. */
#pragma once

#include "rules/effects.h"

enum { MAX_VALUES = 64 };

/* A bit for each value. */
typedef uint64_t ValueSet;

/* The two pieces that are being compared. */
typedef struct {
    const bg_game *games[2];
    int kinds[2];
} Pair;

typedef struct {
    int mover;
    int count;
    Piece pieces[MAX_VALUES][2]; /* an occupant with each value, as each game has it */
    ValueSet own;                /* the values of the compared piece itself */
} Values;

/* Fails with BG_ERROR_LIMIT if there are too many. */
bg_status values_find(const Pair *pair, int mover, Values *out, bg_error *error);

/* The values that match a state of one of the two games. */
ValueSet values_matching(const Values *values, int which, const State *state);

/* The kind of a piece that is only in the way of `kind`: another, and not royal, if possible. */
int game_bystander(const bg_game *game, int kind);

/* The other game's kind that stands in for this one. */
int pair_counterpart(const Pair *pair, int which, int kind);

/* A number for a kind of one of the two games, which is the same for its namesake in the other. */
int pair_kind_number(const Pair *pair, int which, int kind);

/* A key for a settled set of results, which is the same in both games. */
uint64_t pair_move_key(const Pair *pair, int which, const Effect *effects, size_t count,
                       bool with_frames);
