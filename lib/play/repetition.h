/* How often a position has stood, at a cost that does not grow with the length of the game. */
#pragma once

#include "play/position.h"

typedef struct PlyIndex PlyIndex;

/* If the position has stood `times` times, now included, gives how many plies ago the first of the
 * last `times` was; otherwise SIZE_MAX. */
bg_status position_repeats(bg_position *position, int times, size_t *ago, bg_error *error);

void ply_index_free(PlyIndex *index);
