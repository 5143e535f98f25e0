/* Observing: a piece observes a cell if its own rules could capture there. Unlike an attack, this
 * asks nothing of amendments, so a piece that may not move still observes. */
#pragma once

#include "play/test.h"

/* Whether some piece of a state, as `side` sees it, observes a cell. */
bool cell_is_observed(bg_position *position, Cell cell, const State *by, int side);

/* The same for a set of cells; what `out` says of any other is not to be trusted. False if each
 * cell must be asked about by itself. */
bool find_observed_cells(bg_position *position, const State *by, int side, const uint64_t *asked,
                         uint64_t *out);

/* An Evaluator's `rules_capture`, by walking the rules. */
bool walk_finds_capture(bg_position *position, int side, Cell origin, Cell target);

/* Adds to a set the cell of each piece whose rules could capture an enemy on `target`. */
void add_observers(bg_position *position, Cell target, uint64_t *out);

/* Whether the piece on `origin` observes a cell. The position must be `observing`. */
bool piece_observes(bg_position *position, Cell origin, Cell target);
