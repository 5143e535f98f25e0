/* The compiled evaluator does a game's geometry once, and from then on works on cell numbers. The
 * rest of the library reaches it through play/evaluator.h. */
#pragma once

#include "boardgraph.h"

/* Gives a finished game its tables, unless even empty ones would pass its limit on memory. */
bg_status compile_game(bg_game *game, bg_error *error);
