/* A few pieces on a board, before the first ply: nothing has moved, hands are empty, and no cell
 * is attacked. It costs nothing to set up, however large the board. */
#pragma once

#include "rules/game.h"
#include "rules/walk.h"

typedef struct {
    Cell cell;
    Piece piece;
} Resident;

typedef struct {
    const bg_game *game;
    int mover; /* the side to move */
    const Resident *items;
    size_t count;
} Scene;

Piece scene_piece(const Scene *scene, Cell cell);

/* Whether a test holds in a walk. */
bool scene_holds(const Scene *scene, Walk *walk, const Test *test, const Mark *at);

/* The kind of a piece that is only in the way of `kind`: another, and not royal, if there is one.
 */
int game_bystander(const bg_game *game, int kind);
