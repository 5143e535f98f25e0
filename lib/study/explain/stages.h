/* What an explanation says of a move's later stages. */
#pragma once

#include "play/routes.h"
#include "study/explain/report.h"
#include "text/scan.h"

/* Reports the rule of each stage after the first, in the position that those before it left. */
void report_later_stages(bg_position *position, const Step *steps, size_t count, Report *report);

/* If a text that names no legal move begins as some do, says where it parts from them. */
bool report_wrong_stage(bg_position *position, const bg_moves *legal, Span text, Report *report);
