/* Finds the rules that give a move, or that come nearest to giving it.
 *
 * It runs the pipeline as an evaluator does, but writes each answer down. If no rule gives the move
 * it goes again, and lets some tests fail. */
#pragma once

#include "study/explain/wish.h"

/* A test and its answer; or without a test, the heading of those that follow. */
typedef struct {
    const Test *test;
    Mark at;
    bool held;
    const char *keyword; /* in a heading */
    const Rule *rule;
} Entry;

typedef ARRAY(Entry) Entries;

/* What stands between a rule and a move, from the least to the most. */
typedef enum {
    FLAW_NONE,
    FLAW_FORBIDDEN,
    FLAW_NEEDS_OPTION,
    FLAW_OBSTRUCTED,
    FLAW_HAND,
    FLAW_CONFLICT,
    FLAW_TEST
} Flaw;

/* One rule, with its amendments. The last of those is the one that a flaw comes from. */
typedef struct {
    Flaw flaw;
    int failures;
    const Entry *entries;
    size_t entry_count;
    int side;
    Cell origin;
    Move move; /* with a flaw, the results are those that the rule would have had */
} Attempt;

/* The nearest attempt of each name of rule, nearest first. Start with it zeroed. */
typedef struct {
    ARRAY(Attempt) attempts;
    bool may_reach; /* false if no rule ends on the wished cell, whatever stands on the board */
    bool cornered;  /* some rule needs a cell beyond a corner at which lines stop */
    Arena arena;
} Trace;

/* Tries the rules on `side`'s ply. What goes wrong is left in the position's `failure`. */
void trace_wish(Trace *trace, bg_position *position, int side, const Wish *wish);
void trace_destroy(Trace *trace);
