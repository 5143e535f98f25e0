/* Whether a game is over, who won, and why. */
#include "play/outcome.h"

#include "play/adjudge.h"
#include "play/cells.h"
#include "play/legal.h"
#include "play/ply.h"
#include "play/repetition.h"

#include <float.h>

static const bg_outcome goes_on = {BG_END_NONE, BG_NONE, BG_NONE, .reason = ""};

static int only_other_side(const bg_position *position, int side)
{
    const unsigned others = sides_in_play(position) & ~(1U << side);
    const unsigned standing = others & ~(unsigned)position_now(position)->fallen;
    const unsigned left = position->game->dropout.happens ? standing : others;
    return __builtin_popcount(left) == 1 ? __builtin_ctz(left) : BG_NONE;
}

/* A side's cells in a set, or with NULL the worth of its pieces; and what it is given besides. */
static double tally_of(bg_position *position, const Formula *set, int side)
{
    double given = 0, worth = 0;
    FOR_EACH (score, &position->game->scores)
        if (score->side == BG_NONE)
            worth += score->points * position_count(position, &score->pieces, side, NULL);
        else if (score->side == side)
            given += score->points;
    if (set)
        return given + set_size(&(Asker){position, side, .ending = true}, set);
    if (!position->game->scores.count)
        return position_count(position, &(State){.who = WHO_FRIEND}, side, NULL);
    return given + worth;
}

static int leading_side(bg_position *position, const Formula *set)
{
    int leader = BG_NONE;
    double most = -DBL_MAX;
    for (int side = 0; side < position->game->side_count; side++) {
        if (side_dropped(position, side))
            continue;
        const double tally = tally_of(position, set, side);
        if (tally >= most)
            leader = tally > most ? side : BG_NONE;
        most = MAX(most, tally);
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
    const bg_end end = ending->replaces ? ending->replaces : BG_END_RULE;
    if (ending->tallied)
        return judge(position, end, ending->rule.name, VERDICT_WIN,
                     leading_side(position, ending->tallied));
    return judge(position, end, ending->rule.name, ending->verdict, side);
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
        return goes_on;
    const bool is_mate = game->check && side_is_in_check(position, side);
    ending = position_adjudged_without_move(position, is_mate ? BG_END_CHECKMATE : BG_END_STALEMATE,
                                            &subject);
    if (ending)
        return judge_ending(position, ending, subject);
    if (is_mate)
        return judge(position, BG_END_CHECKMATE, "checkmate", VERDICT_LOSE, side);
    return judge(position, BG_END_STALEMATE, "stalemate", game->stalemate, side);
}

static bg_outcome judge_count(bg_position *position, bg_end end, const char *reason,
                              DrawLimit limit, bool with_claims)
{
    return judge(position, end, reason, with_claims && limit.claimed ? VERDICT_DRAW : limit.verdict,
                 position_now(position)->side);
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
                  : judge_count(position, BG_END_REPETITION, "repetition",
                                position->game->repetitions, with_claims);
    return BG_OK;
}

bg_status position_outcome(bg_position *position, bool has_move, bool with_claims, bg_outcome *out,
                           bg_error *error)
{
    bg_outcome outcome = has_move ? goes_on : outcome_by_rules(position);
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
        outcome = judge_count(position, BG_END_MOVE_COUNT, "too many quiet moves",
                              position->game->quiet_plies, with_claims);
    *out = outcome;
    return BG_OK;
}

bg_status bg_position_outcome(bg_position *position, bg_outcome *out, bg_error *error)
{
    return position_outcome(position, false, true, out, error);
}

bg_status bg_position_outcome_unclaimed(bg_position *position, bg_outcome *out, bg_error *error)
{
    return position_outcome(position, false, false, out, error);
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
