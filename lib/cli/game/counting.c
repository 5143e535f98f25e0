#include "counting.h"

#include <stdlib.h>

enum { MAX_THREADS = 256, MAX_HASH_MB = 1 << 20 };

bg_status read_counting_options(const Call *call, bg_perft_options *out, bg_error *error)
{
    long threads = 1;
    long megabytes = 0;
    long addressable = SIZE_MAX >> 20 < MAX_HASH_MB ? (long)(SIZE_MAX >> 20) : MAX_HASH_MB;
    TRY(option_number(call, "--threads", 1, MAX_THREADS, &threads, error));
    TRY(option_number(call, "--hash", 0, addressable, &megabytes, error));
    *out = (bg_perft_options){.threads = (int)threads, .hash_size = (size_t)megabytes << 20};
    return BG_OK;
}

bg_status name_move(Call *call, bg_position *position, bg_moves *moves, size_t index,
                    const char **out, bg_error *error)
{
    if (call->notation == BG_NOTATION_DEFAULT)
        return bg_move_text(position, moves, index, out, error);
    char *text = NULL;
    TRY(bg_move_write(position, moves, index, call->notation, &text, error));
    TRY(keep_text(call, text, error));
    *out = text;
    return BG_OK;
}

bg_status name_moves(Call *call, bg_position *position, bg_moves *moves, NamedMove **out,
                     bg_error *error)
{
    size_t count = bg_moves_count(moves);
    NamedMove *named = open_array(call, count, sizeof *named);
    if (!named)
        return fail_memory(error);
    for (size_t i = 0; i < count; i++) {
        named[i].index = i;
        TRY(name_move(call, position, moves, i, &named[i].text, error));
    }
    qsort(named, count, sizeof *named, compare_texts);
    *out = named;
    return BG_OK;
}
