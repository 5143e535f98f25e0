/* A label is what an action says of a move, or of one stage of it. The same function labels the
 * rules, before any position is known, and the moves that they later give. */
#pragma once

#include "play/position.h"

/* As in bg_action. A pass has no `to`. */
typedef struct {
    int16_t from, to, kind, via;
} Label;

typedef ARRAY(Label) Labels;

/* Its `via` is the first cell besides `from` and `to` that a result names. */
Label move_label(const Move *move, bool is_later_stage);

/* Orders by `from`, `to`, `kind` and `via`, each with BG_NONE first. */
int label_compare(const void *left, const void *right);

bool move_names_cell(const Move *move, Cell cell);
