/* What pieces are worth, derived from a game's rules and board. It never changes once it is made,
 * so threads may share it. The weakest kind is worth UNIT. */
#pragma once

#include "base/error.h"

enum { UNIT = 100, MOST_SIDES = BG_NEUTRAL };

typedef struct {
    const bg_game *game;
    int side_count, kind_count, cell_count;
    int *of_kind;
    bool *royal;    /* by kind */
    int *prospects; /* by side, kind and cell: a share of a promotion or a win that is near */
    /* The neighbours of a cell are those from first_neighbour[cell] up to the next cell's. */
    int *first_neighbour;
    bg_cell *neighbours;
    bool only_places; /* every move puts a piece down, and all are worth the same */
} Values;

bg_status values_init(Values *values, const bg_game *game, bg_error *error);
void values_destroy(Values *values);

static inline int prospect_index(const Values *values, int side, int kind, bg_cell cell)
{
    return (side * values->kind_count + kind) * values->cell_count + cell;
}

/* What a piece is worth to its side, on a cell or, with BG_NONE, in hand. */
static inline int piece_value(const Values *values, bg_piece piece, bg_cell cell)
{
    if (piece.kind == BG_NONE || piece.side == BG_NEUTRAL)
        return 0;
    int value = values->of_kind[piece.kind];
    if (cell != BG_NONE)
        value += values->prospects[prospect_index(values, piece.side, piece.kind, cell)];
    return value;
}

/* What a move of a list wins at once for the side that makes it. */
bg_status move_gain(const Values *values, bg_position *position, bg_moves *moves, size_t index,
                    int *out, bg_error *error);

/* The two steps of values_init that play moves. `start` is NULL if the game has no start position.
 */
bg_status survey_games(Values *values, const bg_position *start, bg_error *error);
bg_status find_prospects(Values *values, const bg_position *start, bg_error *error);
