/* Neighbours, rows and chains, found in whole bitsets by a formula's patterns. */
#pragma once

#include "rules/formula.h"

/* Adds to `out` the cells of a FORMULA_BESIDE, FORMULA_ROW or FORMULA_CHAIN, given its terms'. */
void shapes_find(const Formula *formula, int side, int words, const uint64_t *first,
                 const uint64_t *second, uint64_t *out);

/* Whether one cell is in a FORMULA_ROW that has an index of its runs, given its term's cells. */
bool row_has(const Formula *row, int side, const uint64_t *members, Cell cell);
/* Adds the cells of the runs of a FORMULA_ROW that lack at most one member. */
void row_add_nearly(const Formula *row, int side, int words, const uint64_t *members,
                    uint64_t *out);
