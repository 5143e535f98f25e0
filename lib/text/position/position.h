/* Positions as text: a FEN, where the board is a grid and the game has two sides, or else a list.
 */
#pragma once

#include "base/buffer.h"
#include "play/hash.h"
#include "text/move/move.h"

enum { HIGHEST_COUNTER = 1000000 };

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
bg_status fen_read(const Setup *setup, Span *span, bool is_sfen);
/* Ends the game of a FEN that has just been read, if its pieces show that a royal was captured. */
bg_status fen_note_fallen(const Setup *setup);
/* Sets up the game's start position. */
bg_status start_read(const Setup *setup);

/* A FEN's hands, without their brackets. */
bg_status hands_read(const Setup *setup, Span held);
/* All after a FEN's board and hands. */
typedef enum { FIELDS_OF_FEN, FIELDS_OF_SFEN, FIELDS_OF_EITHER } FieldsForm;
bg_status fields_read(const Setup *setup, Span *span, FieldsForm form);

/* Whether a FEN or a list has no more fields. */
bool fields_done(Span *span);
/* Reads whose ply it is, by letter or by name. */
bg_status read_side_to_move(const bg_game *game, Span *span, int *out, bg_error *error);

void list_write(bg_position *position, Buffer *out);
/* False if the position has something that a FEN plainly cannot tell. */
bool fen_write(bg_position *position, Buffer *out);
bool sfen_write(bg_position *position, Buffer *out);
/* The spare pieces of a kind that each hand of a FEN holds, besides the position's own. */
int fen_supply(const bg_position *position, int kind);

/* counters.c: reads one counter's field; those of a FEN; and the form that may end a FEN. */
bg_status counter_read(const Setup *setup, Span field, int counter);
bg_status counters_read(const Setup *setup, Span *span);
bg_status counters_read_progress(const Setup *setup, Span *span);
void counter_write(const bg_position *position, int counter, Buffer *out);

/* rights.c: what a FEN's castling and en passant fields stand for. */
bg_status castling_read(const Setup *setup, Span field);
bg_status passing_read(const Setup *setup, Span field);
void castling_write(bg_position *position, Buffer *out);
void passing_write(bg_position *position, Buffer *out);
