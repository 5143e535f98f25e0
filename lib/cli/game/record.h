/* What record, replay and play share. What these give is freed when the command ends. */
#pragma once

#include "cli.h"

/* A game as PGN. `board` is as --board gave it, and `given` as --tags; each may be NULL. */
bg_status write_record(Call *call, bg_position *position, const char *board, const char *given,
                       char **out, bg_error *error);

/* A `path` of "-" is standard input. `game` may be NULL. */
bg_status open_pgn(Call *call, const char *path, const bg_game *game, bg_pgn **out,
                   bg_error *error);
