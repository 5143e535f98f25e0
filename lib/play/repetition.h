/* How often a position has stood, at a cost that does not grow with the length of the game. */
#pragma once

#include "play/position.h"

typedef struct PlyIndex PlyIndex;

/* If the position has stood `times` times, now included, gives how many plies ago the first of the
 * last `times` was; otherwise SIZE_MAX. */
bg_status position_repeats(bg_position *position, int times, size_t *ago, bg_error *error);

/* Begins to fetch the memory that position_repeats will read, for a caller with many positions. */
void position_prefetch_repeats(const bg_position *position);

void ply_index_free(PlyIndex *index);
