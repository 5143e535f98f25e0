/* One row for each type of test and of result: its word, what it reads and what it changes.
 * Code that sorts tests or results asks these rows, and never the order of an enum. */
#pragma once

#include "boardgraph.h"

typedef enum {
    TEST_HOLDS,         /* the cell holds `state` */
    TEST_OFF,           /* there is no such cell */
    TEST_ZONE,          /* the cell is in `zone`, as the sides of `state.who` have it */
    TEST_ATTACKED,      /* another side could capture a royal there */
    TEST_OBSERVED,      /* the rules of a piece of `state` could capture there */
    TEST_IN_SET,        /* it is in `set`, as the sides of `state.who` have it */
    TEST_SEES,          /* a cell of the line from it by `step`, blocked or not, holds `state` */
    TEST_LAST_FROM,     /* the last move began there */
    TEST_LAST_TO,       /* the last move ended there */
    TEST_LAST_VICTIM,   /* the last move captured a piece there */
    TEST_PLY,           /* the ply's number, from 1, is `low` modulo `high` */
    TEST_TURN,          /* the side to move is one of `state.who` */
    TEST_COUNT,         /* `low` to `high` pieces of `state` stand in `zone`, or anywhere */
    TEST_COUNT_SET,     /* `set` has `low` to `high` cells */
    TEST_HAND,          /* `low` to `high` pieces of `state` are in hands */
    TEST_COUNTER,       /* `counter` is from `low` to `high` for a side of `state.who` */
    TEST_LAST_MOVER,    /* the last move was by a piece of `state` */
    TEST_LAST_CAPTURED, /* the last move captured a piece of `state` */
    TEST_LAST_PASS,     /* the last move changed nothing */
    TEST_MODEL,         /* the last mover that was no mimic was of kind `low` */
    TEST_CHECK,         /* a side of `state.who` is in check */
    TEST_STUCK,         /* the next side to move has no legal move; only with `after` */
    TEST_CAPTURING,     /* the move being amended captures */
} TestType;

enum {
    READS_CELL = 1 << 0,      /* at its point; where there is none, all but TEST_OFF fail */
    READS_PIECES = 1 << 1,    /* on the board or in hands; or counters */
    READS_PLY = 1 << 2,       /* its number */
    READS_LAST_MOVE = 1 << 3, /* the record of a ply */
    READS_MODEL = 1 << 4,
    READS_ATTACKS = 1 << 5, /* so it is skipped in judging an attack */
    READS_MOVE = 1 << 6,    /* the one being amended */
};

typedef struct {
    const char *word;
    unsigned reads;
} TestRow;

extern const TestRow test_rows[];

/* The types of result that follow those of bg_result_type. See redirect.h. */
enum {
    RESULT_SEND = BG_RESULT_UNTOUCH + 1, /* the piece ends on `to`, in place of its destination */
    RESULT_REVIVE,                       /* the victim is put down on `to`, if that is empty */
    RESULT_RENEW,                        /* the piece counts as unmoved, if it ends at home */
};

enum {
    RESULT_ON_CELL = 1 << 0,     /* it changes its cell, and otherwise a hand */
    RESULT_NEEDS_PIECE = 1 << 1, /* it is left out where its cell is empty */
    RESULT_MAY_CAPTURE = 1 << 2,
    RESULT_HAS_SIDE = 1 << 3,
    RESULT_HAS_KIND = 1 << 4,
    RESULT_LATE = 1 << 5,     /* it is replaced once all the other results are known */
    RESULT_IS_LOCAL = 1 << 6, /* it changes only the slots that it names, whatever the position */
};

typedef struct {
    const char *word;
    unsigned traits;
} ResultRow;

extern const ResultRow result_rows[];

static inline bool result_has(unsigned type, unsigned trait)
{
    return result_rows[type].traits & trait;
}
