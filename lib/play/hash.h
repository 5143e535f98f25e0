/* What rules can observe of a position, beyond where its pieces stand. */
#pragma once

#include "play/moves.h"
#include "rules/formula.h"

/* Adds the cells whose being unmoved some first move of the piece on `cell` may yet depend on. */
void position_first_move_cells(bg_position *position, Cell cell, uint64_t *out);

/* The cells whose being unmoved any rule may yet depend on. */
void position_rights(bg_position *position, uint64_t *out);

/* Fills a list with the moves that would be legal had nothing moved before. */
void position_generate_blind(bg_position *position, bg_moves *moves);

/* A digest of all that rules can observe of the history: 0 if they can observe none. */
uint64_t position_history_digest(bg_position *position);
