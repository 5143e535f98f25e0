/* Distances between cells, and their colours in a chequering. */
#pragma once

#include "board/board.h"

#include <math.h>

/* Neighbouring cells are about 1 apart. */
typedef struct {
    double x, y, z;
} Centre;

/* Lengths that differ by less are equal. */
#define LENGTH_TOLERANCE 1e-6

/* Fills in each cell's centre: as the board is drawn, or in space as it is built. */
bg_status board_centres(const bg_board *board, Centre *out, bg_error *error);

static inline double centre_distance(Centre a, Centre b)
{
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) + (a.z - b.z) * (a.z - b.z));
}

/* Squares have two colours, hexagons three, and a board that is no lattice has one. They count from
 * 0, which is the colour of the first cell. */
int board_colour_count(const bg_board *board);
int board_colour(const bg_board *board, Cell cell);
