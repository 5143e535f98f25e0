/* The endings that only the outcome heeds. Moves and their counts go on past them. */
#pragma once

#include "play/position.h"

/* The first `adjudged` or `claimed` ending that holds, and for which side; or NULL. */
const Ending *position_adjudged(bg_position *position, bool with_claims, int *side);

/* The first `at repetition` ending that held for just one side, after each of its moves in the last
 * so many plies; or NULL. */
bg_status position_adjudged_repetition(bg_position *position, size_t plies, const Ending **out,
                                       int *side, bg_error *error);

/* The first ending that takes the place of a checkmate, or of a stalemate; or NULL. */
const Ending *position_adjudged_without_move(bg_position *position, bg_end end, int *side);
