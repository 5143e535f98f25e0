/* Rules in the words of a definition. The ends of rides are called end1, end2 and so on. */
#pragma once

#include "base/buffer.h"
#include "rules/effects.h"

/* What opens an amendment of each type. */
extern const char *const amendment_keywords[AMEND_TYPES];

void write_vector(const bg_game *game, Vector vector, Buffer *out);
void write_point(const bg_game *game, Point point, Buffer *out);
/* All of a test but `after` and its point, which come before this. */
void write_predicate(const bg_game *game, const Test *test, Buffer *out);
/* All that follows the word "ride". */
void write_ride(const bg_game *game, const Line *line, Buffer *out);
void write_result(const bg_game *game, const Result *result, Buffer *out);
/* A settled result, with cells for points. */
void write_settled(const bg_game *game, const Effect *effect, Buffer *out);
/* "white rook on a1" */
void write_piece_on(const bg_game *game, Piece piece, Cell cell, Buffer *out);
