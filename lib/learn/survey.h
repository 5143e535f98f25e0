/* Finds the labels of all that a game's rules could ever do.
 *
 * Each rule is walked from each cell, as if every test held that depends on the position. A label
 * keeps its `via` only if the same piece could have another move with the same ends. */
#pragma once

#include "learn/label.h"

/* Fills an empty array with distinct labels, in order. */
bg_status survey_labels(const bg_game *game, Labels *out, bg_error *error);
