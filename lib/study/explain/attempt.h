/* An attempt in words. The position must be the one that it was traced in. */
#pragma once

#include "study/explain/report.h"
#include "study/explain/trace.h"

/* Adds its rules, tests and results. */
void attempt_report(const Attempt *attempt, bg_position *position, Report *report);
/* Says what is wrong with one that has a flaw. */
void attempt_write_flaw(const Attempt *attempt, bg_position *position, Buffer *out);

/* Writes "black rook on f8" for the first piece that attacks a royal of `side` on a cell, and gives
 * its cell, or BG_NONE. */
Cell write_attacker(bg_position *position, Cell cell, int side, Buffer *out);
