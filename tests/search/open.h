/* A position for a test, with its game. */
#pragma once

#include "boardgraph.h"
#include "support/program.h"

extern bg_error error;

#define must(call) cr_assert_eq(call, BG_OK, "%s", error.cause)

/* `game` is a name, or a definition if it has several lines. */
bg_position *open_position(const char *game, const char *text);
/* Frees the game too. */
void close_position(bg_position *position);
