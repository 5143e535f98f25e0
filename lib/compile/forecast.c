#include "compile/forecast.h"

#include <limits.h>

enum { MOST_AMENDMENT_TESTS = 1024 };

static Answer answer_of(bool truth)
{
    return truth ? YES : NO;
}

static Answer negated_if(bool negated, Answer answer)
{
    return negated && answer != MAYBE ? answer_of(answer == NO) : answer;
}

Demand forecast_demand(const Premise *premise, const Test *test)
{
    if (!test_reads_present(test))
        return (Demand){MAYBE, MAYBE, MAYBE};
    const State *state = &test->state;
    Answer covered = state->kinds || state->age != AGE_ANY ? MAYBE : YES;
    unsigned others = (WHO_FRIEND - 1) & ~(1U << premise->side);
    Answer friend = who_covers(state->who, premise->side, premise->side) ? covered : NO;
    Answer enemy = state->who & WHO_ENEMY ? covered : state->who & others ? MAYBE : NO;
    return (Demand){negated_if(test->negated, answer_of(state->who & WHO_EMPTY)),
                    negated_if(test->negated, friend), negated_if(test->negated, enemy)};
}

/* The rule's own piece may be the side's or neutral, and may have moved or not. */
static Answer origin_holds(const Premise *premise, const Test *test)
{
    if (premise->dropping || test->lifted)
        return answer_of(state_matches(&test->state, 0, premise->side));
    int matches = 0;
    for (int i = 0; i < 4; i++) {
        Piece piece = piece_of(i & 1 ? NEUTRAL : premise->side, premise->kind);
        matches += state_matches(&test->state, piece | (i & 2 ? PIECE_UNMOVED : 0), premise->side);
    }
    return matches % 4 ? MAYBE : answer_of(matches);
}

Answer forecast_test(const Premise *premise, const Test *test, Cell cell)
{
    Answer answer = MAYBE;
    if (test->type == TEST_OFF)
        answer = answer_of(cell < 0);
    else if (test->type == TEST_ZONE)
        answer = answer_of(
            game_in_zone(premise->game, test->zone, test->state.who, cell, premise->side));
    else if (test->type == TEST_TURN)
        answer = answer_of(who_covers(test->state.who, premise->side, premise->side));
    else if (test_reads_present(test) && cell == premise->origin)
        answer = origin_holds(premise, test);
    return negated_if(test->negated, answer);
}

/* A walk of amendments that assumes whatever it cannot tell. */
typedef struct {
    Walk walk;
    const Premise *premise;
    AmendmentType type;
    uint64_t amendment; /* its bit */
    Answer capturing;
    bool attacking, royal_alone;
    int first_assumed; /* the depth of the first test on the way that was assumed */
    bool victim_assumed;
    Fate fate;
} Forecast;

static bool names_royal(const bg_game *game, const KindSet *kinds)
{
    for (int kind = 0; kind < game->kind_count; kind++)
        if (game->kinds[kind].royal && kind_set_has(kinds, kind))
            return true;
    return false;
}

/* A test for rare pieces is taken to fail, and the fate says when it might not. */
static Answer foresee(Forecast *forecast, const Test *test, Cell cell)
{
    const Premise *premise = forecast->premise;
    const State *state = &test->state;
    Fate *fate = &forecast->fate;
    if (test->type == TEST_CAPTURING)
        return negated_if(test->negated, forecast->capturing);
    bool rare = test_seeks_kinds(test);
    if (test->point.mark == MARK_VICTIM) {
        if (!rare)
            return MAYBE;
        if (forecast->attacking)
            return forecast->royal_alone && !names_royal(premise->game, state->kinds) ? NO : MAYBE;
        fate->say.kinds |= state->kinds->words[0];
        fate->say.amendments |= forecast->amendment;
        return NO;
    }
    Answer answer = forecast_test(premise, test, cell);
    if (answer != MAYBE || !rare || !premise->dropping ||
        (fate->alarm && !states_are_equal(fate->alarm, state)))
        return answer;
    fate->alarm = state;
    fate->watched[cell / 64] |= UINT64_C(1) << (cell % 64);
    return NO;
}

static bool assume(Walk *walk, const Test *test, const Mark *at)
{
    Forecast *forecast = (Forecast *)walk;
    if (++forecast->fate.work > MOST_AMENDMENT_TESTS)
        walk->stop = forecast->fate.doubtful = true;
    if (walk->depth <= forecast->first_assumed)
        forecast->first_assumed = INT_MAX;
    Answer answer = foresee(forecast, test, at->spot.cell);
    if (answer == MAYBE)
        forecast->first_assumed = MIN(forecast->first_assumed, walk->depth);
    return answer != NO;
}

/* The kind that an option does no more than promote the mover to, or BG_NONE. */
static int plain_promotion(const Forecast *forecast)
{
    const Walk *walk = &forecast->walk;
    const Premise *premise = forecast->premise;
    if (walk->effects->count != walk->first_effect + 1 || premise->dropping)
        return BG_NONE;
    const Effect *effect = &walk->effects->items[walk->first_effect];
    if (effect->type != BG_RESULT_BECOME || effect->cell != premise->origin ||
        effect->kind == BG_NONE)
        return BG_NONE;
    const Kind *kinds = premise->game->kinds;
    bool changes_royalty = kinds[effect->kind].royal || kinds[premise->kind].royal;
    return changes_royalty && premise->game->check ? BG_NONE : effect->kind;
}

static void note_amendment(Walk *walk)
{
    Forecast *forecast = (Forecast *)walk;
    Fate *fate = &forecast->fate;
    bool certain = forecast->first_assumed >= walk->depth && !forecast->victim_assumed;
    int promotion = forecast->type == AMEND_OPTION ? plain_promotion(forecast) : BG_NONE;
    if (certain && forecast->type == AMEND_FORBID)
        fate->forbidden = true;
    else if (certain && forecast->type == AMEND_MUST)
        fate->must = true;
    else if (certain && promotion != BG_NONE)
        fate->options |= UINT64_C(1) << promotion;
    else
        walk->stop = fate->doubtful = true;
}

static void forecast_type(Forecast *forecast, const Walk *owner, AmendmentType type)
{
    const Premise *premise = forecast->premise;
    forecast->type = type;
    const AmendmentList *list = &premise->game->kinds[premise->kind].amendments[type];
    FOR_EACH (amendment, list) {
        if ((amendment->per_victim && forecast->capturing == NO) ||
            (forecast->attacking && amendment->looks_ahead) ||
            !amendment_applies(amendment, owner->rule))
            continue;
        forecast->first_assumed = INT_MAX;
        forecast->amendment = amendment_bit(list, amendment);
        forecast->victim_assumed = amendment->per_victim;
        forecast->walk.branch.count = 0;
        if (owner->branch.count)
            forecast->walk.branch = owner->branch;
        walk_amendment(&forecast->walk, &amendment->rule);
    }
}

/* A victim's cell is not known, and no test of it is answered by its cell: any will do. */
static void forecast_begin(Forecast *forecast, const Premise *premise, Walk *owner)
{
    forecast->walk.board = owner->board;
    forecast->walk.side = owner->side;
    forecast->walk.test = assume;
    forecast->walk.found = note_amendment;
    forecast->walk.effects = owner->effects;
    forecast->walk.stop = forecast->walk.out_of_memory = false;
    forecast->walk.marks[MARK_ORIGIN] = forecast->walk.marks[MARK_VICTIM] =
        owner->marks[MARK_ORIGIN];
    forecast->walk.marks[MARK_TO] = walk_point(owner, owner->rule->to);
    forecast->premise = premise;
    forecast->attacking = forecast->royal_alone = false;
    forecast->fate = (Fate){0};
}

Fate forecast_move(const Premise *premise, Walk *walk, Answer capturing)
{
    Forecast forecast;
    forecast_begin(&forecast, premise, walk);
    forecast.capturing = capturing;
    for (int type = 0; type < AMEND_TYPES; type++)
        forecast_type(&forecast, walk, (AmendmentType)type);
    walk->out_of_memory |= forecast.walk.out_of_memory;
    return forecast.fate;
}

Answer forecast_attack(const Premise *premise, Walk *walk, bool alone)
{
    Forecast forecast;
    forecast_begin(&forecast, premise, walk);
    forecast.capturing = YES;
    forecast.attacking = true;
    forecast.royal_alone = alone;
    forecast_type(&forecast, walk, AMEND_FORBID);
    return forecast.fate.forbidden ? NO : forecast.fate.doubtful ? MAYBE : YES;
}
