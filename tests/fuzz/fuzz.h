/* The fuzz targets, which libFuzzer drives and the tests replay.
 *
 * A target takes any text. Refusing it is fine; a broken promise aborts with a message. */
#pragma once

#include "boardgraph.h"

#define REQUIRE(promise) ((promise) ? (void)0 : fuzz_fail(#promise, __FILE__, __LINE__))

_Noreturn void fuzz_fail(const char *promise, const char *file, int line);

/* `target` is board, definition, diagram, import, moves, position or xbetza. */
void fuzz(const char *target, const char *text);

/* The next of a series of numbers below `bound`, which depends only on `state`. */
size_t fuzz_pick(uint64_t *state, size_t bound);

/* Plays on for so many plies. In each position both evaluators must agree, the text of the position
 * and of the move must read back, and taking the move back must restore all. */
void play_on(bg_position *position, int plies, uint64_t *state);
