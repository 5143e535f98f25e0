/* Reading back what play has saved. */
#pragma once

#include "cli.h"

/* A file of one PGN game, or of one position. The caller frees the position. */
bg_status read_saved_game(Call *call, const bg_game *game, const char *path, bg_position **out,
                          bg_error *error);
