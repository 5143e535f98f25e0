/* The fuzz targets, which libFuzzer drives and the tests replay.
 *
 * A target takes any text. Refusing it is fine; a broken promise aborts with a message. Each input
 * runs in a sandbox. Once a call has met its budget or another limit, no later promise is tried. */
#pragma once

#include "boardgraph.h"

/* Where every call describes its failure. */
extern bg_error error;

bool met_limit(void);

#define HOLDS(promise) (met_limit() || (promise) || met_limit())
#define REQUIRE(promise) (HOLDS(promise) ? (void)0 : fuzz_fail(#promise, __FILE__, __LINE__))

/* Whether a call succeeded. A refusal must give a cause, and blame the input. */
bool accepted(bg_status status);

_Noreturn void fuzz_fail(const char *promise, const char *file, int line);

/* `target` is the name of a reader, as in docs/safety.md. Gives the work that was done. */
uint64_t fuzz(const char *target, const char *text);

/* The next of a series of numbers below `bound`, which depends only on `state`. */
size_t fuzz_pick(uint64_t *state, size_t bound);

/* Plays on for so many plies. In each position both evaluators must agree, the text of the position
 * and of the move must read back, and taking the move back must restore all. */
void play_on(bg_position *position, int plies, uint64_t *state);

/* Asks what a person would of a position and its pieces. Each call may refuse, but must end. */
void study(bg_position *position, uint64_t *state);
