/* Every rule of every piece is walked from its origin, in a trial of its own, and every move is
 * made to see whether it is legal. */
#include "play/reference.h"

#include "play/legal.h"
#include "play/observe.h"
#include "play/ply.h"

static bool try_kind(bg_position *position, int side, int kind, Cell cell, bg_moves *moves,
                     Cell target)
{
    Trial trial;
    trial_begin(&trial, position, side, kind, cell, moves, target);
    trial_walk(&trial);
    return trial_end(&trial);
}

void reference_piece(bg_position *position, Cell cell, bg_moves *moves)
{
    reference_drop(position, piece_kind(position->slots[cell]), cell, moves);
}

void reference_drop(bg_position *position, int kind, Cell cell, bg_moves *moves)
{
    try_kind(position, position_now(position)->side, kind, cell, moves, BG_NONE);
}

void reference_all(bg_position *position, bg_moves *moves)
{
    const bg_game *game = position->game;
    FOR_EACH_CELL (cell, position, SET_OCCUPIED)
        if (side_may_move(position_now(position)->side, position->slots[cell]))
            reference_piece(position, cell, moves);
    for (int kind = 0; kind < game->kind_count; kind++)
        for (Cell cell = 0; game->kinds[kind].drops.count && cell < game->cell_count; cell++)
            if (!position->slots[cell])
                reference_drop(position, kind, cell, moves);
}

static void list_all(bg_position *position, bg_moves *moves)
{
    reference_all(position, moves);
    admit_compounds(position, moves, false);
}

static bool has_move(bg_position *position, bg_moves *moves)
{
    list_all(position, moves);
    return moves->words.count;
}

static uint64_t count_replies(bg_position *position, const bg_moves *moves, bg_moves *scratch)
{
    if (!moves) {
        position_generate(position, scratch);
        return scratch->words.count;
    }
    uint64_t total = 0;
    FOR_EACH (word, &moves->words)
        if (ply_play(position, moves, *word)) {
            total += count_replies(position, NULL, scratch);
            position_undo(position);
        }
    return total;
}

/* Whether what stands on `target` could be captured on `side`'s ply from `cell`: by the piece
 * there, or by a drop if it is empty. */
static bool attacks(bg_position *position, int side, Cell cell, Cell target)
{
    const bg_game *game = position->game;
    Piece piece = position->slots[cell];
    if (piece)
        return side_may_move(side, piece) &&
               try_kind(position, side, piece_kind(piece), cell, NULL, target);
    for (int kind = 0; game->has_capturing_drops && kind < game->kind_count; kind++)
        if (try_kind(position, side, kind, cell, NULL, target))
            return true;
    return false;
}

static bool any_side_attacks(bg_position *position, Cell cell, Cell target, int defender)
{
    for (int side = 0; side < position->game->side_count; side++)
        if (position_opponents(position, defender) >> side & 1 &&
            attacks(position, side, cell, target))
            return true;
    return false;
}

static size_t find_attackers(bg_position *position, Cell target, int side, Cell *out, size_t most)
{
    Piece there = position_stand_royal(position, target, side);
    size_t count = 0;
    if (!position->game->safe.count || !walk_finds_safety(position, target, side))
        for (Cell cell = 0; cell < position->game->cell_count && count < most; cell++)
            if (cell != target && any_side_attacks(position, cell, target, side))
                out[count++] = cell;
    position_put(position, target, there);
    return count;
}

const Evaluator reference_evaluator = {
    .list_all = list_all,
    .list_captures = list_all,
    .has_move = has_move,
    .count_replies = count_replies,
    .find_attackers = find_attackers,
    .try_piece = reference_piece,
    .rules_capture = walk_finds_capture,
};
