/* Filing an instance as a drop. */
#include "compile/plan/plan.h"

#include "play/test.h"

/* Whether a test asks no more than that the hand hold the piece. */
static bool is_implied_by_taking(const Plan *plan, const Test *test)
{
    const Premise *premise = &plan->premise;
    return test->type == TEST_HAND && !test->negated && test->low <= 1 && test->high == UNLIMITED &&
           state_matches(&test->state, piece_of(premise->side, premise->kind), premise->side);
}

/* Whether some shadows are, or can become, those of a state. */
static bool claim_shadows(Plan *plan, Shadows *shadows, const State *state)
{
    if (shadows->state)
        return states_are_equal(shadows->state, state);
    shadows->cells = plan_alloc(plan, NULL, CELLS, sizeof(Set));
    shadows->state = shadows->cells ? state : NULL;
    return shadows->state != NULL;
}

static bool bar_from(Cell cell, void *data)
{
    Plan *plan = data;
    plan->drop->barred.cells[cell] |= set_of(plan->premise.origin);
    plan->work++;
    return false;
}

/* False if some step is more than a mask can tell. */
static bool file_steps(Plan *plan)
{
    FOR_EACH (step, &plan->steps) {
        const Test *test = step->test;
        if (is_implied_by_taking(plan, test))
            continue;
        if (test->type != TEST_SEES || !test->negated || test->ago ||
            !state_is_rare(&test->state) || step->at.cell != plan->premise.origin ||
            !claim_shadows(plan, &plan->drop->barred, &test->state))
            return false;
        sight_any_cell(plan->game->board, step->at, test->step, bar_from, plan);
    }
    return true;
}

static bool file_alarm(Plan *plan, const Fate *fate)
{
    Shadows *alarmed = &plan->drop->alarmed;
    if (fate->alarm && !claim_shadows(plan, alarmed, fate->alarm))
        return false;
    FOR_EACH_BIT (cell, set_load(fate->watched))
        alarmed->cells[cell] |= set_of(plan->premise.origin);
    return true;
}

static bool is_own(const Plan *plan, const Effect *effect, bg_result_type type)
{
    return effect->type == type && effect->side == plan->premise.side &&
           effect->kind == plan->premise.kind;
}

void file_drop(Plan *plan)
{
    Drop *drop = plan->drop;
    Cell cell = plan->premise.origin;
    bool settled = plan_settle(plan), from_hand = false;
    FOR_EACH (effect, &plan->settled)
        from_hand |= settled && is_own(plan, effect, BG_RESULT_FROM_HAND);
    drop->from_hand &= from_hand;
    bool plain = from_hand && plan->walked.count == 2 &&
                 is_own(plan, plan->settled.items, BG_RESULT_PUT) && plan_ends_on(plan, cell) &&
                 !plan->game->kinds[drop->kind].royal;
    Fate fate = plain ? forecast_move(&plan->premise, &plan->walk, NO) : (Fate){.doubtful = true};
    if (!fate.doubtful && (fate.forbidden || (fate.must && !fate.alarm)))
        return;
    if (fate.doubtful || fate.must || set_has(drop->plain, cell) || !file_steps(plan) ||
        !file_alarm(plan, &fate))
        drop->doubtful |= set_of(cell);
    drop->plain |= set_of(cell);
    add_leaf(plan, (Node){.type = NODE_WALK});
}

void finish_drop(Plan *plan)
{
    Drop *drop = plan->drop;
    bool doubtful = set_has(drop->doubtful, plan->premise.origin);
    if (doubtful && !drop->tries)
        drop->tries = plan_alloc(plan, NULL, CELLS, sizeof(Trie));
    if (doubtful && drop->tries)
        drop->tries[plan->premise.origin] = finish_trie(plan);
    plan->nodes.count = plan->open_nodes.count = 0;
}
