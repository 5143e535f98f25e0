/* Expands a family into rules, lazily, and resolves them on a board.
 *
 * The walk asks its owner about each test as it comes to it, and goes on only where the answer is
 * yes. An evaluator answers from a position, and so finds that position's moves. An owner that
 * always says yes sees every rule of the family. */
#pragma once

#include "rules/rule.h"

/* A resolved result. `frame` is the turn that a move applies to a frame carried along with it. */
typedef struct {
    uint8_t type; /* a bg_result_type */
    uint8_t side; /* may be SIDE_MOVER or SIDE_OPPONENT */
    Frame frame;
    uint8_t unused; /* with no padding, equal effects have equal bytes */
    int32_t kind;
    Cell cell, to;
} Effect;

_Static_assert(sizeof(Effect) == 4 * sizeof(Cell), "an Effect must have no padding");

enum { TO_HOME = BG_NONE }; /* the `to` of a late result */

typedef ARRAY(Effect) Effects;

/* The sum of the vectors that were followed from the origin, and where they led. */
typedef struct {
    Vector vector;
    Spot spot;
    int count; /* for a line's mark, its steps */
} Mark;

enum { MOST_WALK_STEPS = 1 << 22 };

typedef struct Walk Walk;

/* Whether a test holds. `at` is its point, resolved; for TEST_OFF there may be no cell. */
typedef bool WalkTest(Walk *walk, const Test *test, const Mark *at);
/* Called for each rule whose tests all held. */
typedef void WalkFound(Walk *walk);

struct Walk {
    /* Set by the owner. */
    const bg_board *board;
    WalkTest *test;
    WalkFound *found;
    Effects *effects; /* scratch, which walks inside one another may share */
    bool stop;        /* set it to end the walk */
    int side;         /* whose links are followed */
    /* Unless NULL, it may take out of a set the cells at which an `each cell` line would fail. */
    void (*choose)(Walk *walk, const Clause *line, uint64_t *cells);

    /* Set by the walk. */
    const Rule *rule;
    int depth; /* the tests that have held on the way here */
    size_t first_effect;
    size_t steps;
    bool too_long; /* one rule took more than MOST_WALK_STEPS; `out_of_memory` is set too */
    bool out_of_memory;
    bool asks_of_gaps;
    Branch branch;
    Mark marks[MAX_MARKS];
};

/* Sets the owner's fields, and leaves the many others alone. */
void walk_begin(Walk *walk, const bg_board *board, int side, Effects *effects, WalkTest *test,
                WalkFound *found);
/* Likewise for a walk of amendments to the rule that `amended` has just found. */
void walk_begin_amending(Walk *walk, Walk *amended, WalkTest *test, WalkFound *found);

/* Walks a rule from `origin`, once for each branch. */
void walk_rule(Walk *walk, const Rule *rule, Spot origin);
/* The same, but a point with no cell is put to the owner as the test "not off". */
void walk_rule_past_gaps(Walk *walk, const Rule *rule, Spot origin);

/* Walks a rule with the first three marks, and the branch so far, as the owner has set them: once
 * for each branch that only this rule meets. */
void walk_amendment(Walk *walk, const Rule *rule);

/* Resolves a point of the rule being walked. */
void walk_locate(Walk *walk, const Point *point, Mark *out);

static inline Mark walk_point(Walk *walk, Point point)
{
    Mark at;
    walk_locate(walk, &point, &at);
    return at;
}

/* The cell of a point, or BG_NONE. */
static inline Cell walk_cell(Walk *walk, Point point)
{
    Cell cell = walk_point(walk, point).spot.cell;
    return cell < 0 ? BG_NONE : cell;
}

/* The results of the rule that has just been found. */
static inline size_t walk_result_count(const Walk *walk)
{
    return walk->effects->count - walk->first_effect;
}

static inline const Effect *walk_results(const Walk *walk)
{
    return walk_result_count(walk) ? &walk->effects->items[walk->first_effect] : NULL;
}
