/* The compiled evaluator, as the rest of the library sees it. It does a game's geometry once, when
 * the game loads, and hands whatever its tables cannot settle to the reference evaluator.
 *
 * forecast.c knows no width of bitset. The planners in plan/ are built once for each width, and
 * generate.c once for each width and class of processor. */
#pragma once

#include "play/moves.h"

enum { MOST_TABLED_CELLS = 256, MOST_TABLED_KINDS = 64 };

typedef struct {
    /* Fills a cleared list with the legal moves that rules give. False if it cannot tell them. */
    bool (*generate)(bg_position *position, bg_moves *moves);
    Answer (*attacked)(const bg_position *position, Cell cell, int side);
    /* Counts as bg_position_perft does, with a list for each ply of a depth of 1 or more. */
    uint64_t (*perft)(bg_position *position, int depth, bg_moves *const *lists);
} Generator;

/* The part of a game's tables that is the same for every width. */
typedef struct Tables {
    const Generator *generator;
} Tables;

/* Gives a finished game its tables, unless it is too large or intricate for them to pay. */
bg_status tables_build(bg_game *game, bg_error *error);
