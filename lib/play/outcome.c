/* Whether a game is over, who won, and why. */
#include "play/adjudge.h"
#include "play/cells.h"
#include "play/legal.h"
#include "play/ply.h"
#include "play/repetition.h"

static int only_other_side(const bg_position *position, int side)
{
    const unsigned others = sides_in_play(position) & ~(1U << side);
    const unsigned standing = others & ~(unsigned)position_now(position)->fallen;
    const unsigned left = position->game->dropout.happens ? standing : others;
    return __builtin_popcount(left) == 1 ? __builtin_ctz(left) : BG_NONE;
}

/* The side with the most cells in a set, or with NULL the most pieces. */
static int leading_side(bg_position *position, const Formula *set)
{
    int leader = BG_NONE, most = -1;
    for (int side = 0; side < position->game->side_count; side++) {
        if (side_dropped(position, side))
            continue;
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
    int other = only_other_side(position, side);
    return verdict == VERDICT_LOSE ? (bg_outcome){end, other, side, .reason = reason}
                                   : (bg_outcome){end, side, other, .reason = reason};
}

static bg_outcome judge_ending(bg_position *position, const Ending *ending, int side)
{
    if (ending->tallied)
        return judge(position, BG_END_RULE, ending->rule.name, VERDICT_WIN,
                     leading_side(position, ending->tallied));
    return judge(position, BG_END_RULE, ending->rule.name, ending->verdict, side);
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
    if (ending)
        return judge_ending(position, ending, subject);
    if (position_can_move(position))
        return (bg_outcome){BG_END_NONE, BG_NONE, BG_NONE, .reason = ""};
    if (game->check && side_is_in_check(position, side))
        return judge(position, BG_END_CHECKMATE, "checkmate", VERDICT_LOSE, side);
    return judge(position, BG_END_STALEMATE, "stalemate", game->stalemate, side);
}

static bg_status outcome_by_repetition(bg_position *position, bool with_claims, bg_outcome *out,
                                       bg_error *error)
{
    const int times = draw_limit(position->game->repetitions, with_claims);
    size_t ago = SIZE_MAX;
    if (times)
        TRY(position_repeats(position, times, &ago, error));
    if (ago == SIZE_MAX)
        return BG_OK;
    const Ending *ending;
    int side;
    TRY(position_adjudged_repetition(position, ago, &ending, &side, error));
    *out = ending ? judge_ending(position, ending, side)
                  : judge(position, BG_END_REPETITION, "repetition", VERDICT_DRAW, 0);
    return BG_OK;
}

static bg_status find_outcome(bg_position *position, bool with_claims, bg_outcome *out,
                              bg_error *error)
{
    bg_outcome outcome = outcome_by_rules(position);
    int side;
    const Ending *ending =
        outcome.end == BG_END_NONE ? position_adjudged(position, with_claims, &side) : NULL;
    if (ending)
        outcome = judge_ending(position, ending, side);
    TRY(position_status(position, error));
    if (outcome.end == BG_END_NONE)
        TRY(outcome_by_repetition(position, with_claims, &outcome, error));
    const int quiet_plies = draw_limit(position->game->quiet_plies, with_claims);
    if (outcome.end == BG_END_NONE && quiet_plies && position_now(position)->clock >= quiet_plies)
        outcome = judge(position, BG_END_MOVE_COUNT, "too many quiet moves", VERDICT_DRAW, 0);
    *out = outcome;
    return BG_OK;
}

bg_status bg_position_outcome(bg_position *position, bg_outcome *out, bg_error *error)
{
    return find_outcome(position, true, out, error);
}

bg_status bg_position_outcome_unclaimed(bg_position *position, bg_outcome *out, bg_error *error)
{
    return find_outcome(position, false, out, error);
}

/* Higher is better. */
static int standing_of(const bg_position *position, const bg_outcome *outcome, int side)
{
    if (side_dropped(position, side))
        return side_dropped(position, side);
    if (side == outcome->loser || position_now(position)->fallen >> side & 1)
        return MAX_SIDES;
    return MAX_SIDES + 1 + (side == outcome->winner);
}

bg_status bg_position_places(bg_position *position, int *places, bg_error *error)
{
    bg_outcome outcome;
    TRY(bg_position_outcome(position, &outcome, error));
    for (int side = 0; side < position->game->side_count; side++) {
        places[side] = 1;
        for (int other = 0; other < position->game->side_count; other++)
            places[side] +=
                standing_of(position, &outcome, other) > standing_of(position, &outcome, side);
    }
    return BG_OK;
}
