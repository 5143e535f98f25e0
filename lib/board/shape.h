/* The part of a board's analysis that differs off a lattice. */
#pragma once

#include "board/tables.h"

/* Adds the corners to a mesh's Euler characteristic, and counts its holes and cone points. */
bg_status shape_measure_corners(const bg_board *board, bg_board_stats *stats, bg_error *error);
/* Of a mesh or a line board. */
bg_status shape_count_symmetries(const bg_board *board, bg_progress progress, void *data,
                                 double *out, bg_error *error);
