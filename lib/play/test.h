/* What each test means in a position. */
#pragma once

#include "play/position.h"
#include "rules/pipeline.h"

/* Who asks, and why. */
typedef struct {
    bg_position *position;
    int side; /* the friend */
    Cell origin;
    bool attacking;     /* inside an attack test, where those that look ahead hold */
    const Draft *draft; /* on the position's `drafts`; NULL outside amendments */
    bool ending;        /* the friend need not be the side to move, even in thought */
} Asker;

bool test_passes(const Asker *asker, const Test *test, Spot at);
/* Whether a rule that has only tests of the whole position holds, with `side` as the friend. */
bool position_meets(bg_position *position, const Rule *rule, int side);

static inline Move draft_move(const bg_position *position, const Draft *draft)
{
    return (Move){draft_effects(&position->drafts, draft),
                  draft->count,
                  draft->kind,
                  draft->from,
                  draft->to,
                  draft->written};
}

bool move_captures(const bg_position *position, const Move *move);
/* Whether a move captures the piece on a cell. */
bool move_takes(const bg_position *position, const Move *move, Cell cell);

/* Calls `visit` with each cell of a TEST_SEES's line until it returns true, and says if it did. */
bool sight_any_cell(const bg_board *board, Spot from, Vector step,
                    bool (*visit)(Cell cell, void *data), void *data);
