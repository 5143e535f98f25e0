/* Filing an instance under each cell on which it could capture a royal. */
#include "compile/plan/plan.h"

/* Whether a step holds of a royal of another side on its cell. */
static Answer holds_of_royal(const Plan *plan, const Step *step)
{
    const Test *test = step->test;
    if (step->demand.enemy != MAYBE || step->demand.empty == MAYBE || !test->state.kinds)
        return step->demand.enemy;
    uint64_t royals = plan->layout->royal_kinds, named = test->state.kinds->words[0] & royals;
    if (!named)
        return test->negated ? YES : NO;
    if (named == royals && test->state.who & WHO_ENEMY && test->state.age == AGE_ANY)
        return test->negated ? NO : YES;
    return MAYBE;
}

static void file_attack(Plan *plan, Cell target, const Threat *threat)
{
    Route route = {threat->empty, threat->occupied, target, plan->precedence, 0};
    if (threat_is_plain(threat) && set_count(route.occupied) <= MOST_HURDLES)
        plan_has_room(plan, array_push(&plan->attack_routes, route));
    else
        plan->doubtful_targets |= set_of(target);
}

static void chain_threat(Plan *plan, Cell target, Threat threat)
{
    const Premise *premise = &plan->premise;
    Army *army = &plan->layout->armies[premise->side];
    army->origins[target * plan->layout->row + premise->kind] |= set_of(premise->origin);
    if (plan->game->check)
        file_attack(plan, target, &threat);
    for (int i = plan->chains[target]; i != BG_NONE; i = plan->chained.items[i].next) {
        Threat *known = &plan->chained.items[i].threat;
        plan->work++;
        if (known->exact == threat.exact && !known->proviso_count && !threat.proviso_count &&
            !set_any((known->empty ^ threat.empty) | (known->occupied ^ threat.occupied))) {
            known->kinds |= threat.kinds;
            return;
        }
    }
    if (plan_has_room(plan,
                      array_push(&plan->chained, (ChainedThreat){threat, plan->chains[target]})))
        plan->chains[target] = (int)plan->chained.count - 1;
}

/* Adds what the steps need beyond occupancy. False if a royal on the target would fail them. */
static bool file_needs(Plan *plan, Cell target, Threat *threat)
{
    FOR_EACH (step, &plan->steps) {
        if (step->at.cell == target) {
            Answer holds = holds_of_royal(plan, step);
            if (holds == NO)
                return false;
            threat->exact &= holds == YES;
        } else if (!test_reads_present(step->test)) {
            threat->exact = false;
        } else if (!step_is_occupancy(step)) {
            threat->proviso_count += plan_has_room(
                plan, array_push(&plan->provisos,
                                 (Proviso){plan_match(plan, step->test), step->at.cell}));
            plan->work += 8;
        }
    }
    return true;
}

/* `sound` if the results are sure to make a move that captures whatever stands on the target. */
static void file_threat(Plan *plan, Cell target, bool sound)
{
    Threat threat = plan_needs(plan);
    if (target == plan->premise.origin || set_has(threat.empty, target))
        return;
    threat.occupied &= ~set_of(target);
    threat.kinds = UINT64_C(1) << plan->premise.kind;
    threat.exact = sound && !plan->game->safe.count;
    threat.first_proviso = (uint32_t)plan->provisos.count;
    Answer counts = forecast_attack(&plan->premise, &plan->walk, plan->walked.count == 1);
    threat.exact &= counts == YES;
    if (counts != NO && file_needs(plan, target, &threat))
        chain_threat(plan, target, threat);
    else
        plan->provisos.count = threat.first_proviso;
}

void file_threats(Plan *plan)
{
    int moves = 0;
    bool sound = true;
    FOR_EACH (effect, &plan->walked)
        sound &=
            effect->type == BG_RESULT_CAPTURE ||
            (effect->type == BG_RESULT_MOVE && effect->cell == plan->premise.origin && !moves++);
    for (size_t i = 0; i < plan->walked.count; i++) {
        Cell target = effect_target(&plan->walked.items[i]);
        if (target != BG_NONE)
            file_threat(plan, target, sound);
    }
}

void finish_attacks(Plan *plan, Attacks *attacks)
{
    *attacks = (Attacks){plan_chain(plan, &plan->attack_routes), plan->doubtful_targets};
    plan->doubtful_targets = NO_CELLS;
}

void finish_nearby(Plan *plan, Army *army)
{
    ptrdiff_t row = plan->layout->row;
    for (Cell cell = 0; cell < plan->game->cell_count; cell++)
        FOR_EACH_BIT (step, plan->royal_steps[cell])
            for (int kind = 0; kind < row; kind++)
                army->nearby[cell * row + kind] |= army->origins[step * row + kind];
}

void finish_threats(Plan *plan)
{
    int side = plan->premise.side;
    uint32_t *first =
        &plan->layout->armies[side].first_threat[(ptrdiff_t)plan->premise.origin * CELLS];
    if (!plan_has_room(plan, array_reserve(&plan->threats[side], plan->chained.count)))
        return;
    for (Cell target = 0; target <= CELLS; target++) {
        first[target] = (uint32_t)plan->threats[side].count;
        for (int i = target < plan->game->cell_count ? plan->chains[target] : BG_NONE; i != BG_NONE;
             i = plan->chained.items[i].next)
            plan->threats[side].items[plan->threats[side].count++] = plan->chained.items[i].threat;
    }
}
