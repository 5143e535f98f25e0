/* The names of the moves that led to a position. */
#include "text/move/move.h"

#include "play/played.h"

static bg_status write_played(const bg_position *position, bg_position *earlier, bg_moves *legal,
                              bg_notation notation, Buffer *out, bg_error *error)
{
    for (size_t i = 0; i < bg_position_played_count(position); i++) {
        size_t index;
        TRY(played_next(position, earlier, legal, &index, error));
        buffer_append(out, " ", i > 0);
        move_write(earlier, legal, index, notation, out);
        TRY(position_status(earlier, error));
        TRY(bg_position_make(earlier, legal, index, error));
    }
    return BG_OK;
}

bg_status bg_position_played(const bg_position *position, bg_notation notation, char **out,
                             bg_error *error)
{
    bg_position *earlier;
    Buffer text = {0};
    TRY(check_notation(position->game->board, notation, error));
    TRY(played_start(position, &earlier, error));
    bg_moves *legal = moves_borrow(earlier);
    bg_status status =
        legal ? write_played(position, earlier, legal, notation, &text, error) : fail_memory(error);
    if (status == BG_OK)
        status = buffer_finish(&text, out, error);
    bg_moves_free(legal);
    bg_position_free(earlier);
    buffer_destroy(&text);
    return status;
}
