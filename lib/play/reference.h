/* The reference evaluator: the model taken literally. Every faster path must agree with it. */
#pragma once

#include "play/trial.h"

/* Merge into a list's compounds the moves of the side to move, legal or not: those of the piece on
 * a cell, the drops of a kind on an empty cell, or all. */
void reference_piece(bg_position *position, Cell cell, bg_moves *moves);
void reference_drop(bg_position *position, int kind, Cell cell, bg_moves *moves);
void reference_all(bg_position *position, bg_moves *moves);
