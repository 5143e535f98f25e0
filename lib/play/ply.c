#include "play/ply.h"

#include "play/legal.h"
#include "play/make.h"
#include "play/test.h"

/* Changes a slot as part of the last ply, whose changes name each slot once. */
static void amend_ply(bg_position *position, int slot, Piece content)
{
    const Change change = {slot, position->slots[slot], content, false};
    if (change.before == content)
        return;
    size_t at = position_now(position)->first_change;
    while (at < position->changes.count && position->changes.items[at].slot != slot)
        at++;
    if (at == position->changes.count && !array_push(&position->changes, change)) {
        position->failure = BG_ERROR_MEMORY;
        return;
    }
    position->changes.items[at].after = content;
    position_now(position)->is_plain = false;
    position_put(position, slot, content);
    position_now(position)->key += change_key(change);
}

static void update_counters(bg_position *position, int mover)
{
    FOR_EACH (update, &position->game->counter_updates) {
        if (!position_meets(position, &update->rule, mover))
            continue;
        const int slot = counter_slot(position->game, mover, update->counter);
        const int value = update->amount + (update->sets ? 0 : (int)position->slots[slot]);
        amend_ply(position, slot, (Piece)MAX(MIN(value, MAX_COUNTER), 0));
    }
}

static bool any_holds(bg_position *position, RuleList rules, int side)
{
    FOR_EACH (rule, &rules)
        if (position_meets(position, rule, side))
            return true;
    return false;
}

/* Skips the plies of some sides, which are not all. */
static void skip_sides(bg_position *position, unsigned sides)
{
    while (sides >> position_now(position)->side & 1)
        position_set_ply(position, position_now(position)->ply + 1);
}

/* A side that moves again keeps its place in the pattern of turns. */
void ply_pass_turn(bg_position *position)
{
    const bg_game *game = position->game;
    const int mover = position_now(position)[-1].side, ply = position_now(position)[-1].ply;
    update_counters(position, mover);
    const bool ends = any_holds(position, game->turn_ends, mover);
    const bool free_move = !ends && any_holds(position, game->turn_continues, mover);
    bool again = free_move;
    if (game->turn_growth && !free_move) {
        const Piece made = position->slots[made_slot(game)] + 1;
        again = !ends && (int)made < turn_length(game, ply);
        amend_ply(position, made_slot(game), again ? made : 0);
    }
    if (again)
        position_set_ply(position, ply);
    else if (ends && game->side_count > 1)
        skip_sides(position, 1U << mover);
}

unsigned sides_in_play(const bg_position *position)
{
    unsigned sides = 0;
    for (int side = 0; side < position->game->side_count; side++)
        sides |= (unsigned)!side_dropped(position, side) << side;
    return sides;
}

/* The sides that have lost as the position stands, leaving aside repetition and the like. */
static unsigned find_losers(bg_position *position)
{
    const bg_game *game = position->game;
    if (position_now(position)->fallen)
        return position_now(position)->fallen;
    int side;
    const Ending *ending = position_ending(position, &side);
    if (ending)
        return (unsigned)(ending->verdict == VERDICT_LOSE) << side;
    side = position_now(position)->side;
    const bool at_stake =
        game->stalemate == VERDICT_LOSE || (game->check && side_is_in_check(position, side));
    return (unsigned)(at_stake && !position_can_move(position)) << side;
}

static void drop_out(bg_position *position, int side, int place)
{
    const bg_game *game = position->game;
    const int kind = game->dropout.kind;
    amend_ply(position, dropped_slot(game, side), (Piece)place);
    FOR_EACH_CELL (cell, position, SET_SIDES + side)
        amend_ply(position, cell,
                  kind == BG_NONE
                      ? 0
                      : piece_facing_as(game, side, kind, board_forward(game->board, side, cell)));
    for (int held = 0; game->has_hands && held < game->kind_count; held++)
        amend_ply(position, hand_slot(game, side, held), 0);
    if (game->turn_growth && side == position_now(position)->side)
        amend_ply(position, made_slot(game), 0);
}

void position_drop_losers(bg_position *position)
{
    const bg_game *game = position->game;
    while (game->dropout.happens && !position->failure) {
        const unsigned playing = sides_in_play(position);
        skip_sides(position, ~playing);
        position_now(position)->fallen &= (uint8_t)playing;
        const unsigned losers = __builtin_popcount(playing) > 2 ? find_losers(position) : 0;
        if (!losers || __builtin_popcount(playing & ~losers) < 2)
            return;
        for (int side = 0; side < game->side_count; side++)
            if (losers >> side & 1)
                drop_out(position, side, game->side_count - __builtin_popcount(playing) + 1);
    }
}
