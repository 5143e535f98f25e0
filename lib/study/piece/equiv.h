/* Whether two pieces have the same moves in every position. */
#pragma once

#include "study/piece/values.h"

/* A cell that is not empty now, or was not a ply ago. Each piece is given as each game has it. */
typedef struct {
    Cell cell;
    Piece now[2], before[2];
} Occupant;

/* A position in which the pieces may differ. They do, unless that rests on more than these cells.
 */
typedef struct {
    int mover;
    Cell origin;
    Frame frame;
    bool drops;       /* the origin is empty, and their drops on it differ */
    bool has_history; /* the difference rests on the position a ply ago */
    ARRAY(Occupant) occupants;
} Lead;

/* Follows up a lead, and sets `confirmed` if the pieces do differ there. */
typedef bg_status (*Confirm)(const Lead *lead, void *data, bool *confirmed, bg_error *error);

/* Proves the pieces the same, or else has smaller and smaller leads confirmed: the last is the
 * best. Fails with BG_ERROR_LIMIT if it can do neither. */
bg_status equiv_decide(const Pair *pair, Confirm confirm, void *data, bg_error *error);
