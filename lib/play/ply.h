/* What follows a move in some games: counters change, a turn ends or goes on, and sides drop out.
 *
 * All of it lies in slots, whose changes join those of the move, so that undoing the move undoes
 * them. A ply that is made only to see whether it leaves a royal attacked needs none of it. */
#pragma once

#include "play/moves.h"

/* Updates the counters and the turn, once a move has been made. */
void ply_pass_turn(bg_position *position);
/* Takes out each side that has lost, while at least two others are left. */
void position_drop_losers(bg_position *position);

/* Call this after making a move that play goes on from. What goes wrong is left in `failure`. */
static inline void ply_finish(bg_position *position)
{
    if (!position->game->has_ply_rules)
        return;
    ply_pass_turn(position);
    position_drop_losers(position);
}

/* Makes a move and finishes it. False, with `failure` set and nothing made, if that fails. */
static inline bool ply_play(bg_position *position, const bg_moves *moves, Word word)
{
    if (!moves_make(position, moves, word))
        return false;
    if (!position->game->has_ply_rules)
        return true;
    ply_finish(position);
    if (position->failure)
        position_undo(position);
    return !position->failure;
}

/* A side's place in the order of dropping out, from 1; or 0 while it plays. */
static inline int side_dropped(const bg_position *position, int side)
{
    const bg_game *game = position->game;
    return game->dropout.happens ? (int)position->slots[dropped_slot(game, side)] : 0;
}

/* A bit for each side that has not dropped out. */
unsigned sides_in_play(const bg_position *position);

/* The plies in a turn that grows, by its place in the pattern. */
static inline int turn_length(const bg_game *game, int ply)
{
    return (int)MIN(1 + (int64_t)game->turn_growth * ply, MAX_COUNTER);
}
