/* Compulsion by a measure: of the legal moves, only the longest stay, or those that capture most.
 */
#pragma once

#include "play/moves.h"

/* Narrows a list of legal moves by each of the game's compulsions in turn. It never empties one. */
void moves_compel(bg_position *position, bg_moves *moves);
