/* Counters as text: a number for each side, joined by '+', as in "3+3". A FEN has one such field
 * for each counter, after the en passant cell. Another form, "+0+0" at a FEN's end, tells how far
 * the first counter has come from its start. */
#include "text/position/position.h"

bg_status counter_read(const Setup *setup, Span field, int counter)
{
    bg_position *position = setup->position;
    const bg_game *game = position->game;
    Span rest = field;
    for (int side = 0; side < game->side_count; side++) {
        int value;
        const bool is_last = side + 1 == game->side_count;
        if (!span_integer(scan_until(&rest, "+"), &value) || !within(value, MAX_COUNTER + 1) ||
            scan_char(&rest, '+') == is_last)
            return scan_fail(field, setup->error,
                             "the counter '%s' needs %d numbers from 0 to %d, joined by '+'",
                             game->counters.items[counter].name, game->side_count, MAX_COUNTER);
        position_put(position, counter_slot(game, side, counter), (Piece)value);
    }
    return BG_OK;
}

static bool opens_counter(Span span)
{
    const Span field = scan_token(&span);
    return span_length(field) > 1 && *field.at != '+' && memchr(field.at, '+', span_length(field));
}

bg_status counters_read(const Setup *setup, Span *span)
{
    const bg_game *game = setup->position->game;
    for (size_t i = 0; i < game->counters.count && opens_counter(*span); i++)
        TRY(counter_read(setup, scan_token(span), (int)i));
    return BG_OK;
}

bg_status counters_read_progress(const Setup *setup, Span *span)
{
    bg_position *position = setup->position;
    const bg_game *game = position->game;
    if (!game->counters.count || !scan_char(span, '+'))
        return BG_OK;
    const Span field = scan_token(span);
    TRY(counter_read(setup, field, 0));
    const int start = game->counters.items[0].start;
    const int sign = game->counter_updates.items[0].amount < 0 ? -1 : 1;
    for (int side = 0; side < game->side_count; side++) {
        const int slot = counter_slot(game, side, 0);
        const int value = start + sign * (int)position->slots[slot];
        if (!within(value, MAX_COUNTER + 1))
            return scan_fail(field, setup->error, "the counter '%s' cannot come so far from %d",
                             game->counters.items[0].name, start);
        position_put(position, slot, (Piece)value);
    }
    return BG_OK;
}

void counter_write(const bg_position *position, int counter, Buffer *out)
{
    for (int side = 0; side < position->game->side_count; side++)
        buffer_printf(out, "%c%d", side ? '+' : ' ', bg_position_counter(position, side, counter));
}
