/* What moves, perft and verify share. */
#pragma once

#include "cli.h"

enum { MAX_DEPTH = 256 };

/* clang-format off */
#define COUNTING_OPTIONS \
    {"--threads", "N", "count with N threads; 1 by default"}, \
    {"--hash", "MB", "remember counts in a table of this size; none by default"}
/* clang-format on */

bg_status read_counting_options(const Call *call, bg_perft_options *out, bg_error *error);

typedef struct {
    const char *text; /* first, so that compare_texts sorts these */
    size_t index;
} NamedMove;

/* One move, in --notation. It lasts until the list is next filled. */
bg_status name_move(Call *call, bg_position *position, bg_moves *moves, size_t index,
                    const char **out, bg_error *error);
/* The list's moves, sorted as text. They last until the list is next filled. */
bg_status name_moves(Call *call, bg_position *position, bg_moves *moves, NamedMove **out,
                     bg_error *error);
