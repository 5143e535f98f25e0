/* Where one piece of the first side can go, before the first ply and with no cell attacked. */
#pragma once

#include "boardgraph.h"

typedef struct {
    bg_position *position; /* holds the other pieces */
    bg_moves *moves;
    int kind;
} Reach;

/* Begins with an empty board. Destroy it even after a failure. */
bg_status reach_init(Reach *reach, const bg_game *game, int kind, bg_error *error);
void reach_destroy(Reach *reach);

/* The destinations from an empty cell, in ascending order. `out` needs room for every cell. */
bg_status reach_from(Reach *reach, bg_cell from, bg_cell *out, size_t *count, bg_error *error);
