/* Positions as text: a FEN, where the board is a grid and the game has two sides, or else a list.
 */
#pragma once

#include "base/buffer.h"
#include "play/hash.h"
#include "text/scan.h"

/* A game's start position, as its definition has it. */
typedef struct Start {
    Source source;
    Span text;
    bool is_foreign; /* it was written for another board */
} Start;

typedef struct {
    bg_position *position; /* empty to begin with */
    bool is_start;         /* every piece is unmoved, but for what a castling field denies */
    Buffer *warnings;
    bg_error *error;
} Setup;

/* Each reads up to the end, or to the word "moves". */
bg_status list_read(const Setup *setup, Span *span);
bg_status fen_read(const Setup *setup, Span *span);
/* Ends the game of a FEN that has just been read, if its pieces show that a royal was captured. */
bg_status fen_note_fallen(const Setup *setup);
/* Sets up the game's start position. */
bg_status start_read(const Setup *setup);

/* Whether a FEN or a list has no more fields. */
bool fields_done(Span *span);
/* Reads whose ply it is, by letter or by name. */
bg_status read_side_to_move(const bg_game *game, Span *span, int *out, bg_error *error);

void list_write(bg_position *position, Buffer *out);
/* False if the position has something that a FEN plainly cannot tell. */
bool fen_write(bg_position *position, Buffer *out);

/* rights.c: what a FEN's castling and en passant fields stand for. */
bg_status castling_read(const Setup *setup, Span field);
bg_status passing_read(const Setup *setup, Span field);
void castling_write(bg_position *position, Buffer *out);
void passing_write(bg_position *position, Buffer *out);

/* The names of a move, legal or not. Where it has no short one, that is its long one. */
void move_write_long(const bg_position *position, const Move *move, Buffer *out);
void move_write_short(const bg_position *position, const Move *move, Buffer *out);
/* Makes the legal move that `word` names. */
bg_status move_play(bg_position *position, Span word, bg_error *error);
