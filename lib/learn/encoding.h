/* An encoding: a game's labels in order, whose indices are its actions, and its planes. */
#pragma once

#include "boardgraph-learn.h"
#include "learn/label.h"
#include "learn/planes.h"

struct bg_encoding {
    const bg_game *game;
    Labels labels; /* the actions from BG_ACTION_PASS on follow these */
    /* By `from` + 1 and then `to`, the first action with those ends, or BG_NONE. NULL on a large
     * board, where the labels are searched. */
    int32_t *firsts;
    Planes planes;
};

/* The number of an action that has no label. */
static inline int32_t encoding_fixed_action(const bg_encoding *encoding, bg_action_type type)
{
    return (int32_t)encoding->labels.count + (int32_t)(type - BG_ACTION_PASS);
}

int32_t encoding_search(const bg_encoding *encoding, Cell from, Cell to);

/* The first action with these ends, which is the one that says least; or BG_NONE. */
static inline int32_t encoding_first_action(const bg_encoding *encoding, Cell from, Cell to)
{
    return encoding->firsts ? encoding->firsts[(from + 1) * encoding->game->cell_count + to]
                            : encoding_search(encoding, from, to);
}

/* The action of any move with results and these ends, if they leave no doubt; otherwise BG_NONE. */
int32_t encoding_only_action(const bg_encoding *encoding, Cell from, Cell written);

/* Of the actions with the ends of a move or stage, the one that says most of it; or BG_NONE. */
int32_t encoding_action_of(const bg_encoding *encoding, const Move *move, bool is_later_stage);

/* Fails unless the position is of the encoding's game. */
bg_status encoding_check(const bg_encoding *encoding, const bg_position *position, bg_error *error);
