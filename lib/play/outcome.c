/* Whether a game is over, who won, and why. */
#include "play/cells.h"
#include "play/legal.h"
#include "play/repetition.h"

static int only_other_side(const bg_game *game, int side)
{
    return game->side_count == 2 ? 1 - side : BG_NONE;
}

/* The side with the most cells in a set, or with NULL the most pieces. */
static int leading_side(bg_position *position, const Formula *set)
{
    int leader = BG_NONE, most = -1;
    for (int side = 0; side < position->game->side_count; side++) {
        int count = set ? set_size(&(Asker){position, side, .ending = true}, set)
                        : position_count(position, &(State){.who = WHO_FRIEND}, side, NULL);
        if (count >= most)
            leader = count > most ? side : BG_NONE;
        most = MAX(most, count);
    }
    return leader;
}

static bg_outcome judge(bg_position *position, bg_end end, const char *reason, Verdict verdict,
                        int side)
{
    if (verdict == VERDICT_TALLY)
        side = leading_side(position, NULL);
    if (verdict == VERDICT_DRAW || side == BG_NONE)
        return (bg_outcome){end, BG_NONE, BG_NONE, .reason = reason};
    int other = only_other_side(position->game, side);
    return verdict == VERDICT_LOSE ? (bg_outcome){end, other, side, .reason = reason}
                                   : (bg_outcome){end, side, other, .reason = reason};
}

static bg_outcome outcome_by_rules(bg_position *position)
{
    const bg_game *game = position->game;
    int side = position_now(position)->side;
    unsigned fallen = position_now(position)->fallen;
    if (fallen)
        return judge(position, BG_END_ROYAL_CAPTURED, "royal captured", VERDICT_LOSE,
                     __builtin_ctz(fallen));
    int subject;
    const Ending *ending = position_ending(position, &subject);
    if (ending && ending->tallied)
        return judge(position, BG_END_RULE, ending->rule.name, VERDICT_WIN,
                     leading_side(position, ending->tallied));
    if (ending)
        return judge(position, BG_END_RULE, ending->rule.name, ending->verdict, subject);
    if (position_can_move(position))
        return (bg_outcome){BG_END_NONE, BG_NONE, BG_NONE, .reason = ""};
    if (game->check && side_is_in_check(position, side))
        return judge(position, BG_END_CHECKMATE, "checkmate", VERDICT_LOSE, side);
    return judge(position, BG_END_STALEMATE, "stalemate", game->stalemate, side);
}

bg_status bg_position_outcome(bg_position *position, bg_outcome *out, bg_error *error)
{
    const bg_game *game = position->game;
    bg_outcome outcome = outcome_by_rules(position);
    TRY(position_status(position, error));
    size_t ago = SIZE_MAX;
    if (outcome.end == BG_END_NONE && game->repetitions)
        TRY(position_repeats(position, game->repetitions, &ago, error));
    if (ago != SIZE_MAX)
        outcome = judge(position, BG_END_REPETITION, "repetition", VERDICT_DRAW, 0);
    else if (outcome.end == BG_END_NONE && game->quiet_plies &&
             position_now(position)->clock >= game->quiet_plies)
        outcome = judge(position, BG_END_MOVE_COUNT, "too many quiet moves", VERDICT_DRAW, 0);
    *out = outcome;
    return BG_OK;
}
