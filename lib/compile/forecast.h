/* What can be told of tests and amendments without a position. */
#pragma once

#include "compile/tables.h"

/* All that is known: a side is to move a kind from a cell, or to drop it there. */
typedef struct {
    const bg_game *game;
    int side, kind;
    Cell origin;
    bool dropping;
} Premise;

/* Whether a test of the present position holds of an empty cell, of friends, and of enemies. */
typedef struct {
    Answer empty, friend, enemy;
} Demand;

/* All MAYBE for any other test. */
Demand forecast_demand(const Premise *premise, const Test *test);
Answer forecast_test(const Premise *premise, const Test *test, Cell cell);

/* Whether a state names kinds of piece, and so holds of few cells. */
static inline bool state_is_rare(const State *state)
{
    return state->kinds && !(state->who & WHO_EMPTY);
}

/* Whether a test holds only where a piece of certain kinds stands now. */
static inline bool test_seeks_kinds(const Test *test)
{
    return test_reads_present(test) && !test->negated && !test->lifted &&
           state_is_rare(&test->state);
}

static inline bool states_are_equal(const State *a, const State *b)
{
    return a->who == b->who && a->age == b->age && !a->kinds == !b->kinds &&
           (!a->kinds || a->kinds->words[0] == b->kinds->words[0]);
}

/* Amendments that hold only if a move captures one of some kinds. Several may share a bit. */
typedef struct {
    uint64_t amendments, kinds;
} Say;

static inline uint64_t amendment_bit(const AmendmentList *list, const Amendment *amendment)
{
    return UINT64_C(1) << (amendment - list->items) % 64;
}

/* What a kind's amendments do to a move. */
typedef struct {
    bool doubtful; /* it depends on the position, or is more than the rest can say */
    bool forbidden;
    bool must;        /* it may be made only with an option */
    uint64_t options; /* the kinds that the mover may become */
    Say say;          /* all is doubtful if it captures one of these kinds */
    /* A drop is doubtful while one of the `watched` cells holds `alarm`, unless that is NULL. */
    const State *alarm;
    uint64_t watched[MOST_TABLED_CELLS / 64];
    size_t work;
} Fate;

/* These take the walk that has just found the move. */
Fate forecast_move(const Premise *premise, Walk *walk, Answer capturing);
/* Whether the move's capture of a royal counts as an attack. `alone` if it captures no other. */
Answer forecast_attack(const Premise *premise, Walk *walk, bool alone);
