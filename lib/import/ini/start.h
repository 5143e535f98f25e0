/* A variant's startFen, which Fairy-Stockfish reads more loosely than a definition's `start`. */
#pragma once

#include "import/ini/variant.h"

/* How a piece came by its type. */
typedef enum { BORN, FROM_PAWN, TURNED } Origin;

typedef struct {
    uint8_t type; /* as its letter says, so before any turning; NO_TYPE for none */
    uint8_t side, origin;
} Placed;

typedef struct {
    Placed cells[LONGEST_SIDE][LONGEST_SIDE]; /* by rank and file */
    Region walls;
    int hands[2][TYPE_COUNT];
    int side;
    Span rights, passant;
    int checks[2], clock, move;
} IniStart;

bg_status ini_start_read(const Import *import, const Variant *variant, IniStart *out);

/* The type that a piece moves as. */
static inline int placed_type(const Variant *variant, Placed placed)
{
    return placed.origin == TURNED ? variant->pieces[placed.type].promoted : placed.type;
}

/* How many pieces of these types a side has, on the board and in hand. */
int ini_start_count(const Variant *variant, const IniStart *start, int side, Types types);
