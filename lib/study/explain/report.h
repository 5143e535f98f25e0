/* An explanation as it is being written. Running out of memory is remembered, and reported once by
 * report_finish, so that writers need no checks. */
#pragma once

#include "base/buffer.h"
#include "rules/game.h"

typedef struct {
    bg_explanation head; /* first, so that the two pointers are the same */
    ARRAY(bg_clause) clauses;
    Arena arena;
    Buffer summary;
    Buffer point, text, note; /* of the next clause */
    bool failed;
} Report;

/* Adds a clause with the three texts so far, and empties them. */
void report_add(Report *report, bg_clause_type type, Cell cell, bool held);
/* Adds the heading of a rule, such as "forbid drop-mate". `only` may be NULL. */
void report_rule(Report *report, const char *keyword, const Rule *rule, const char *only, Cell cell,
                 bool held);

/* Hands the report over if all went well, and frees it otherwise. */
bg_status report_finish(Report *report, bg_status status, bg_explanation **out, bg_error *error);
