/* Moves as text.
 *
 * name.c writes our own two names of a move, and notation.c writes SAN and the engines' forms.
 * Reading goes the other way round: the text is searched for cells (text.c), and each legal move on
 * one of them is asked how well the text fits it (fit.c). The best fit is the move (find.c). A
 * writer keeps a text only if it reads back as its move, so every name is unambiguous. */
#pragma once

#include "base/ascii.h"
#include "base/buffer.h"
#include "play/routes.h"
#include "text/scan.h"

/* ---- cells.c: USI and UCCI have their own names for a grid's cells. ---- */

typedef struct {
    char bytes[16];
} CellName;

static inline bool has_own_cells(bg_notation notation)
{
    return notation != BG_NOTATION_USI && notation != BG_NOTATION_UCCI;
}

/* Fails unless there is such a notation, and it can name the board's cells. */
bg_status check_notation(const bg_board *board, bg_notation notation, bg_error *error);
/* The text may be kept in `scratch`. */
Span cell_write(const bg_board *board, Cell cell, bg_notation notation, CellName *scratch);
/* BG_NONE if no cell has this name. */
Cell cell_read(const bg_board *board, Span name, bg_notation notation);
/* The cell that a name without its layer has on a layer, from 0; or BG_NONE. */
Cell cell_read_on_layer(const bg_board *board, Span name, int layer);
/* The two parts of a name such as e4 or 7g. A name that has no two is its own file and rank. */
Span name_file(Span name);
Span name_rank(Span name);
/* Where a cell of a grid is, counted from 0. */
Vector grid_place(const bg_board *board, Cell cell);

/* ---- shape.c: what the notations say of a move. ---- */

typedef enum { SHAPE_OTHER, SHAPE_GOES, SHAPE_STAYS, SHAPE_PUTS, SHAPE_PASSES } ShapeType;

typedef struct {
    ShapeType type;
    int kind;      /* of the piece that goes, stays or is put down */
    Cell from, to; /* `to` is as written */
    int promotion; /* the kind that the mover becomes, or BG_NONE */
    bool captures;
} Shape;

Shape move_shape(const bg_position *position, const Move *move);
/* Whether a move captures on a cell other than where its piece begins or lands. */
bool move_takes_on_the_way(const Move *move, Cell cell);
/* The other piece, if the move is castling; or BG_NONE. */
Cell castling_partner(bg_position *position, const Move *move);
bool castles_short(const bg_board *board, Cell from, Cell partner);

/* The symbol that SAN has for a kind. May be empty. */
Span san_symbol(const Kind *kind);
/* Whether SAN leaves the kind's symbol out, as it does a pawn's. */
bool goes_without_symbol(const bg_game *game, int kind);
/* Whether the kind is the only one that can be dropped, so that a cell says all of a drop. */
bool is_only_drop(const bg_game *game, int kind);

/* ---- name.c ---- */

/* The names of a move, legal or not. Where it has no short one, that is its long one. */
void move_write_long(const bg_position *position, const Move *move, Buffer *out);
void move_write_short(bg_position *position, const Move *move, Buffer *out);
/* The short name of a move that is taken to have one stage. */
void move_write_simple(const bg_position *position, const Move *move, Buffer *out);
/* What a short name has after its cells, for a move that promotes to this kind. */
void promotion_write(const Kind *kind, Buffer *out);

/* ---- stages.c ---- */

/* Writes the short name of a move, or of its first stages. */
void steps_write(const bg_position *position, const Step *steps, size_t count, Buffer *out);

/* ---- engine.c ---- */

/* False, with nothing written, if the move has no such name. */
bool move_write_engine_name(bg_position *position, const Move *move, Buffer *out);

/* ---- text.c ---- */

enum { MOST_MENTIONS = 48 };

typedef enum { WORD_OF_CELLS, WORD_PASS, WORD_SHORT_CASTLING, WORD_LONG_CASTLING } WordType;

/* A stretch of a move's text that is the name of a cell. */
typedef struct {
    Cell cell;
    const char *at, *end;
} Mention;

/* A move's text, searched for the cells that it may speak of. */
typedef struct {
    Span text;
    bg_notation notation; /* which names the cells */
    WordType type;
    bool may_be_long;
    uint64_t cells; /* a bit for each cell mentioned, modulo 64 */
    int count;
    Mention items[MOST_MENTIONS];
} MoveText;

void move_text_read(const bg_board *board, Span text, bg_notation notation, MoveText *out);
/* Whether the text has the form of some piece's move in the game. */
bool move_text_is_well_formed(const bg_game *game, const MoveText *text);
/* Reads a text that may be no legal move, in the first of the game's notations that it has the form
 * of. False if there is none. */
bool move_text_read_any(const bg_game *game, Span word, MoveText *out);

/* ---- fit.c ---- */

/* How well a text fits a move; less is better. Each liberty that a form takes adds to FIT_FORM. */
enum {
    FIT_SHORT_NAME,
    FIT_LONG_NAME,
    FIT_FORM,
    FIT_NAME_IN_OTHER_CASE,
    FIT_CAPTURE_UNMARKED = 1 << 2,
    FIT_CASTLING_AS_STEP = 1 << 3,
    FIT_DROP_UNMARKED = 1 << 4,
    FIT_OTHER_CASE = 1 << 5,
    FIT_NONE = 1 << 6,
};

/* The move need not be legal. What goes wrong is left in the position's `failure`. */
int move_fit(bg_position *position, const Move *move, const MoveText *text);

/* ---- find.c ---- */

/* Indices in a list, or BG_NONE. With a `rival`, which fits as well, the text is ambiguous. */
typedef struct {
    ptrdiff_t index, rival;
    int fit;
} Found;

/* `legal` holds all the position's moves. With BG_NOTATION_DEFAULT, USI is read too if the game
 * declares it. UCCI is not, because its names of cells are also the board's. */
Found move_find(bg_position *position, const bg_moves *legal, Span word, bg_notation notation);
/* Lends out a list of all the legal moves; or NULL, with the position's `failure` set. */
bg_moves *borrow_legal(bg_position *position);

/* ---- refuse.c ---- */

/* Whether a move between two cells would be a royal's onto a piece that it might castle with. */
bool may_mean_castling(const bg_position *position, Cell from, Cell to);
/* Says why `word` names no move, or more than one. */
bg_status move_refuse(bg_position *position, bg_moves *legal, Span word, bg_notation notation,
                      Found found, bg_error *error);

/* ---- notation.c ---- */

/* Writes one of all the legal moves. The notation must suit the board. */
void move_write(bg_position *position, const bg_moves *legal, size_t index, bg_notation notation,
                Buffer *out);

/* ---- play.c ---- */

/* Fills `legal`, and gives the index of the move that `word` names. */
bg_status move_read(bg_position *position, bg_moves *legal, Span word, bg_notation notation,
                    size_t *out, bg_error *error);
/* Makes the moves that the words name, all with the same names for cells. After a failure the
 * moves before it stand, and `made` says how many they are. */
bg_status moves_play(bg_position *position, const Span *words, size_t count, bg_notation notation,
                     size_t *made, Buffer *warnings, bg_error *error);
