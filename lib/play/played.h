/* The moves that led to a position, found again from what they changed. */
#pragma once

#include "play/moves.h"

/* A copy of the position as it was before the moves that can be taken back. */
bg_status played_start(const bg_position *position, bg_position **out, bg_error *error);

/* `earlier` is such a copy, in which some of those moves have been made again. Fills `legal` there,
 * and gives the index of the next of them. Fails if no legal move has its changes. */
bg_status played_next(const bg_position *position, bg_position *earlier, bg_moves *legal,
                      size_t *out, bg_error *error);
