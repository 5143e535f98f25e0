/* The graph of a lone piece's moves. */
#pragma once

#include "board/network.h"

/* Links each cell to the others that the piece reaches from it, in order of origin. The caller
 * destroys `out`, even after a failure. */
bg_status piece_moves(const bg_game *game, int kind, Network *out, bg_error *error);
