/* The choice of one legal move by a sequence of actions.
 *
 * A move's own actions are those of its stages, up to the first that has no label. Where they have
 * run out and other moves remain, it takes BG_ACTION_STOP; and if several have run out together,
 * the two halves split them. So any list of moves gets distinct sequences, whatever the labels. */
#pragma once

#include "learn/encoding.h"
#include "play/moves.h"

/* A move that begins with the actions taken so far, and its next action. */
typedef struct {
    uint32_t move;
    int32_t action;
} Option;

/* Start with zero in all but the first three fields. */
typedef struct {
    const bg_encoding *encoding;
    bg_position *position;
    const bg_moves *legal;
    ARRAY(Option) options; /* empty once a move is chosen */
    ARRAY(int32_t) taken;
    ptrdiff_t chosen; /* the move's index, or BG_NONE */
} Selection;

/* Begins afresh, with all the legal moves. */
bg_status selection_begin(Selection *selection, bg_error *error);
void selection_destroy(Selection *selection);

static inline bool selection_allows(const Selection *selection, int32_t action)
{
    FOR_EACH (option, &selection->options)
        if (option->action == action)
            return true;
    return false;
}

/* Takes an action that is allowed. */
bg_status selection_take(Selection *selection, int32_t action, bg_error *error);

void selection_write_mask(const Selection *selection, bool *out);
/* Writes the planes of the position, with the stages that have been taken made. */
bg_status selection_write_planes(const Selection *selection, float *out, bg_error *error);
