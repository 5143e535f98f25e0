/* Every rule of every piece is walked from its origin, in a trial of its own. */
#include "play/reference.h"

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

void reference_rule(bg_position *position, Cell cell, size_t rule, bg_moves *moves)
{
    Trial trial;
    trial_begin(&trial, position, position_now(position)->side, piece_kind(position->slots[cell]),
                cell, moves, BG_NONE);
    trial_walk_some(&trial, rule, rule + 1);
    trial_end(&trial);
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

bool reference_attacks(bg_position *position, int side, Cell cell, Cell target)
{
    Piece piece = position->slots[cell];
    if (piece)
        return side_may_move(side, piece) &&
               try_kind(position, side, piece_kind(piece), cell, NULL, target);
    for (int kind = 0; kind < position->game->kind_count; kind++)
        if (try_kind(position, side, kind, cell, NULL, target))
            return true;
    return false;
}

bool reference_rule_attacks(bg_position *position, int side, Cell cell, size_t rule, Cell target)
{
    if (!side_may_move(side, position->slots[cell]))
        return false;
    Trial trial;
    trial_begin(&trial, position, side, piece_kind(position->slots[cell]), cell, NULL, target);
    trial_walk_some(&trial, rule, rule + 1);
    return trial_end(&trial);
}

typedef struct {
    Walk walk; /* first, so that its callbacks can find the rest */
    Asker asker;
} SafetyWalk;

static bool ask(Walk *walk, const Test *test, const Mark *at)
{
    return test_passes(&((SafetyWalk *)walk)->asker, test, at->spot);
}

static void stop_walk(Walk *walk)
{
    walk->stop = true;
}

bool reference_is_safe(bg_position *position, Cell cell, int side)
{
    const bg_game *game = position->game;
    SafetyWalk safety = {.asker = {position, side, cell, .attacking = true}};
    walk_begin(&safety.walk, game->board, side, &position->walked, ask, stop_walk);
    FOR_EACH (rule, &game->safe)
        walk_rule(&safety.walk, rule, spot_at(cell, board_forward(game->board, side, cell)));
    return safety.walk.stop;
}
