/* Actions in a position of the caller's own. Each call makes a selection and ends it. */
#include "learn/selection.h"

static bg_status begin(Selection *selection, bg_error *error)
{
    const bg_moves *legal = selection->legal;
    const bg_position *position = selection->position;
    TRY(encoding_check(selection->encoding, position, error));
    if (!legal || legal->game != position->game || legal->serial != position_now(position)->serial)
        return fail(error, BG_ERROR_ARGUMENT, "the move list was filled in another position");
    return selection_begin(selection, error);
}

static bg_status follow(Selection *selection, const int32_t *taken, size_t count, bg_error *error)
{
    TRY(begin(selection, error));
    for (size_t i = 0; i < count; i++) {
        if (!selection_allows(selection, taken[i]))
            return fail(error, BG_ERROR_ILLEGAL, "action %d is not legal%s", taken[i],
                        i ? " after those before it" : "");
        TRY(selection_take(selection, taken[i], error));
    }
    return BG_OK;
}

static bg_status spell(Selection *selection, size_t index, bg_error *error)
{
    TRY(moves_check(selection->legal, selection->position, index, error));
    TRY(begin(selection, error));
    while (selection->chosen == BG_NONE) {
        const Option *option = selection->options.items;
        while (option->move != index)
            option++;
        TRY(selection_take(selection, option->action, error));
    }
    return BG_OK;
}

bg_status bg_encode_move(const bg_encoding *encoding, bg_position *position, const bg_moves *legal,
                         size_t index, int32_t out[BG_MAX_ACTIONS], size_t *count, bg_error *error)
{
    Selection selection = {encoding, position, .legal = legal};
    const bg_status status = spell(&selection, index, error);
    for (size_t i = 0; status == BG_OK && i < selection.taken.count; i++)
        out[i] = selection.taken.items[i];
    if (status == BG_OK)
        *count = selection.taken.count;
    selection_destroy(&selection);
    return status;
}

bg_status bg_decode_move(const bg_encoding *encoding, bg_position *position, const bg_moves *legal,
                         const int32_t *taken, size_t count, ptrdiff_t *out, bg_error *error)
{
    Selection selection = {encoding, position, .legal = legal};
    const bg_status status = follow(&selection, taken, count, error);
    if (status == BG_OK)
        *out = selection.chosen;
    selection_destroy(&selection);
    return status;
}

bg_status bg_encode_mask(const bg_encoding *encoding, bg_position *position, const bg_moves *legal,
                         const int32_t *taken, size_t count, bool *out, bg_error *error)
{
    Selection selection = {encoding, position, .legal = legal};
    const bg_status status = follow(&selection, taken, count, error);
    if (status == BG_OK)
        selection_write_mask(&selection, out);
    selection_destroy(&selection);
    return status;
}

bg_status bg_encode_position(const bg_encoding *encoding, bg_position *position,
                             const bg_moves *legal, const int32_t *taken, size_t count, float *out,
                             bg_error *error)
{
    Selection selection = {encoding, position, .legal = legal};
    bg_status status =
        count ? follow(&selection, taken, count, error) : encoding_check(encoding, position, error);
    if (status == BG_OK)
        status = selection_write_planes(&selection, out, error);
    selection_destroy(&selection);
    return status;
}
