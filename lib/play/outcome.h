/* A game's outcome, for a caller that may have listed the moves already. */
#pragma once

#include "play/position.h"

/* `has_move` tells that the position is known to have a legal move, which spares looking for one.
 */
bg_status position_outcome(bg_position *position, bool has_move, bool with_claims, bg_outcome *out,
                           bg_error *error);
