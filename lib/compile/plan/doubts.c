/* What an entry keeps so that only its doubtful moves need go to the reference evaluator. */
#include "compile/plan/plan.h"

/* Whether a test can be tried before there is a move to amend, and if so where. */
static bool comes_first(const Plan *plan, const Test *test, Spot *at)
{
    const Premise *premise = &plan->premise;
    const bg_board *board = plan->game->board;
    *at = spot_at(premise->origin, board_forward(board, premise->side, premise->origin));
    if (test->after || test->type == TEST_CAPTURING || test->type == TEST_OFF)
        return false;
    if (!test_reads_cell(test))
        return true;
    if (test->point.mark != MARK_ORIGIN || !point_is_simple(test->point) || test->lifted)
        return false;
    Branch branch = {0};
    *at = board_resolve(board, *at, test->point.offset, &branch);
    return !branch.count;
}

/* Appends an amendment's tests, and then the victims that it names. */
static void add_amendment(Plan *plan, const Rule *rule, uint64_t bit)
{
    size_t first = plan->nodes.count;
    Node victims = {NODE_VICTIMS, .say = {bit, UINT64_MAX}};
    if (!plan_has_room(plan, array_reserve(&plan->nodes, (size_t)rule->clause_count + 1)))
        return;
    for (int i = 0; i < rule->clause_count; i++) {
        const Test *test = &rule->clauses[i].test;
        Spot at;
        if (rule->clauses[i].type != CLAUSE_TEST)
            continue;
        if (test->point.mark == MARK_VICTIM && test_seeks_kinds(test))
            victims.say.kinds &= test->state.kinds->words[0];
        if (!comes_first(plan, test, &at))
            continue;
        if (at.cell < 0) {
            plan->nodes.count = first;
            return;
        }
        plan->nodes.items[plan->nodes.count++] = plan_node(plan, test, at);
    }
    plan->nodes.items[plan->nodes.count++] = victims;
    for (size_t i = first; i < plan->nodes.count; i++)
        plan->nodes.items[i].skip = (uint32_t)plan->nodes.count;
    plan->work += plan->nodes.count - first;
}

const Doubts *plan_doubts(Plan *plan)
{
    const Kind *kind = &plan->game->kinds[plan->premise.kind];
    for (int type = 0; type < AMEND_TYPES; type++)
        FOR_EACH (amendment, &kind->amendments[type])
            if (amendment->per_victim)
                add_amendment(plan, &amendment->rule,
                              amendment_bit(&kind->amendments[type], amendment));
    Doubts doubts = {
        plan_alloc(plan, plan->rule_cells.items, plan->rule_cells.count, sizeof(Set)),
        finish_trie(plan),
    };
    return plan_alloc(plan, &doubts, 1, sizeof doubts);
}
