#include "learn/label.h"

static const Effect *find_result(const Move *move, bg_result_type type, Cell cell)
{
    for (size_t i = 0; i < move->count; i++)
        if (move->effects[i].type == type && move->effects[i].cell == cell)
            return &move->effects[i];
    return NULL;
}

/* A result that is not yet settled may leave its kind to the mover. */
static int16_t kind_given(const Move *move, const Effect *result)
{
    if (!result)
        return BG_NONE;
    return (int16_t)(result->kind == BG_NONE ? move->kind : result->kind);
}

/* A later stage in which the piece stays is known by one cell, wherever the piece may stand. */
static Label label_by_cell(const Move *move)
{
    Label label = {BG_NONE, BG_NONE, BG_NONE, BG_NONE};
    for (const Effect *result = move->effects; result < move->effects + move->count; result++) {
        if (result->type == BG_RESULT_PUT || result->type == BG_RESULT_BECOME)
            return (Label){BG_NONE, (int16_t)result->cell, kind_given(move, result), BG_NONE};
        if (result->type == BG_RESULT_MOVE)
            label.to = (int16_t)result->to;
        else if (label.to == BG_NONE && result_has(result->type, RESULT_ON_CELL))
            label.to = (int16_t)result->cell;
    }
    return label;
}

static int16_t third_cell(const Move *move)
{
    for (const Effect *result = move->effects; result < move->effects + move->count; result++)
        if (result_has(result->type, RESULT_ON_CELL) && result->cell != move->from &&
            result->cell != move->written && result->cell != move->to)
            return (int16_t)result->cell;
    return BG_NONE;
}

Label move_label(const Move *move, bool is_later_stage)
{
    if (!move->count)
        return (Label){BG_NONE, BG_NONE, BG_NONE, BG_NONE};
    const bool goes = find_result(move, BG_RESULT_MOVE, move->from);
    if (is_later_stage && !goes)
        return label_by_cell(move);
    const int16_t to = (int16_t)(move->written == BG_NONE ? move->from : move->written);
    const Effect *put = goes ? NULL : find_result(move, BG_RESULT_PUT, to);
    if (put)
        return (Label){BG_NONE, to, kind_given(move, put), third_cell(move)};
    if (move->from == BG_NONE)
        return (Label){BG_NONE, to, (int16_t)move->kind, third_cell(move)};
    const int16_t kind = kind_given(move, find_result(move, BG_RESULT_BECOME, move->from));
    return (Label){(int16_t)move->from, to, kind, third_cell(move)};
}

static uint64_t rank_of(const Label *label)
{
    return (uint64_t)(label->from + 1) << 48 | (uint64_t)(label->to + 1) << 32 |
           (uint64_t)(label->kind + 1) << 16 | (uint64_t)(label->via + 1);
}

int label_compare(const void *left, const void *right)
{
    const uint64_t a = rank_of(left), b = rank_of(right);
    return (a > b) - (a < b);
}

bool move_names_cell(const Move *move, Cell cell)
{
    for (size_t i = 0; i < move->count; i++)
        if (move->effects[i].cell == cell)
            return true;
    return false;
}
