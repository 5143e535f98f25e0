/* The reference evaluator: the model taken literally. Every faster path must agree with it. */
#pragma once

#include "play/trial.h"

/* Merge into a list's compounds the moves of the side to move, legal or not: those of the piece on
 * a cell or of one of its rules, the drops of a kind on an empty cell, or all. */
void reference_piece(bg_position *position, Cell cell, bg_moves *moves);
void reference_rule(bg_position *position, Cell cell, size_t rule, bg_moves *moves);
void reference_drop(bg_position *position, int kind, Cell cell, bg_moves *moves);
void reference_all(bg_position *position, bg_moves *moves);

/* Whether what stands on `target` could be captured on `side`'s ply from `cell`: by the piece
 * there, or by a drop if it is empty; or by one rule of the piece. */
bool reference_attacks(bg_position *position, int side, Cell cell, Cell target);
bool reference_rule_attacks(bg_position *position, int side, Cell cell, size_t rule, Cell target);

/* Whether one of the game's `safe` rules shields a royal of `side` on a cell. */
bool reference_is_safe(bg_position *position, Cell cell, int side);
