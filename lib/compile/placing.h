/* Games in which every move ends by placing one piece on an empty cell, as in Amazons. Their first
 * stages are listed as if they were whole moves, and the cells for each are then found as a set. */
#pragma once

#include "compile/compiler.h"

/* One cell of the lines along which a piece is placed. If it is occupied, `skip` are left out. */
typedef struct {
    int16_t cell;
    uint16_t skip;
    bool is_target;
} Shot;

typedef struct {
    const Shot *items;
    size_t count;
} Shots;

typedef struct Placings {
    const Evaluator *first_stages;
    /* By kind: NULL if its stages speak only of `each cell`, and otherwise by side and origin. */
    const Shots **shots;
} Placings;

/* If the game is such a one, gives its tables `placings`, and the evaluator below. */
void plan_placings(Compiler *compiler);

extern const Evaluator placing_evaluator;

/* The one result of a stage in such a game. */
const Result *placing_result(const Rule *stage);
