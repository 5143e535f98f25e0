#include "study/explain/wish.h"

#include "play/test.h"

#include <string.h>

/* The cell with the longest name that the text begins with, or BG_NONE. */
static Cell cell_at_start(const bg_board *board, const char *text, const char *end)
{
    size_t length = board_cell_prefix(board, text, (size_t)(end - text));
    return length ? board_find_cell(board, text, length) : BG_NONE;
}

/* A long name of several results does not say which piece is the mover. */
Wish wish_read(const bg_board *board, Span text)
{
    Wish wish = {text, BG_NONE, BG_NONE, NULL, BG_NONE};
    size_t length = span_length(text);
    const char *put = memchr(text.at, '@', length);
    if (memchr(text.at, ',', length))
        return wish;
    if (put)
        wish.to = cell_at_start(board, put + 1, text.end);
    for (size_t cut = board_cell_prefix(board, text.at, length); cut && wish.to == BG_NONE; cut--) {
        const char *rest = text.at + cut + (cut < length && text.at[cut] == '-');
        Cell from = board_find_cell(board, text.at, cut);
        wish.to = from == BG_NONE ? BG_NONE : cell_at_start(board, rest, text.end);
        wish.from = wish.to == BG_NONE ? BG_NONE : from;
    }
    return wish;
}

bool wish_is_met(const Wish *wish, bg_position *position, const Move *move)
{
    if (wish->victim != BG_NONE)
        return move_takes(position, move, wish->victim);
    if (wish->legal)
        return move->count == wish->legal->count &&
               effects_equal(move->effects, wish->legal->effects, move->count);
    Buffer short_name = {0}, long_name = {0};
    move_write_short(position, move, &short_name);
    move_write_long(position, move, &long_name);
    bool met = span_is(wish->text, buffer_text(&short_name)) ||
               span_is(wish->text, buffer_text(&long_name));
    if (short_name.failed || long_name.failed)
        position->failure = BG_ERROR_MEMORY;
    buffer_destroy(&short_name);
    buffer_destroy(&long_name);
    return met;
}
