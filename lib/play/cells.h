/* The sets of cells that formulas and tests stand for in a position. A formula's is kept, for each
 * side, until the position changes. */
#pragma once

#include "play/test.h"
#include "rules/formula.h"

/* The set has the position's number of words, and lasts until the position next changes. */
const uint64_t *formula_cells(const Asker *asker, const Formula *formula);

/* Writes the cells of which a test of a cell is true, negation included. */
void test_cells(const Asker *asker, const Test *test, uint64_t *out);
/* Keeps only those of some cells of which it is true, and says whether any is left. */
bool test_narrow(const Asker *asker, const Test *test, uint64_t *cells);

/* These give the answers to TEST_IN_SET, before negation, and to TEST_COUNT_SET. */
bool cell_is_in_set(const Asker *asker, const Test *test, Cell cell);
int set_size(const Asker *asker, const Formula *formula);
