/* Tries of tests. The nodes lie in the order of a walk, and a test that fails skips those under it.
 */
#include "compile/plan/plan.h"

Match plan_match(const Plan *plan, const Test *test)
{
    State state = test->state;
    Match match = {0, state.kinds ? state.kinds->words[0] : UINT64_MAX, test->negated};
    state.kinds = NULL;
    match.holders = state_matches(&state, 0, plan->premise.side);
    for (int side = 0; side <= NEUTRAL; side++)
        for (Piece age = 0; age <= PIECE_UNMOVED; age += PIECE_UNMOVED) {
            Piece piece = piece_of(side, 0) | age;
            match.holders |= (uint64_t)state_matches(&state, piece, plan->premise.side)
                             << (piece >> 16);
        }
    return match;
}

static bool is_same_test(const Plan *plan, OpenNode open, const Step *step)
{
    const Node *node = &plan->nodes.items[open.index];
    const Test *a = open.test, *b = step->test;
    return node->cell == (uint8_t)step->at.cell && node->frame == step->at.frame &&
           a->type == b->type && a->negated == b->negated && a->lifted == b->lifted &&
           a->ago == b->ago && a->state.who == b->state.who && a->state.age == b->state.age &&
           a->state.kinds == b->state.kinds && vector_equal(a->step, b->step) &&
           a->zone == b->zone && a->low == b->low && a->high == b->high;
}

Node plan_node(const Plan *plan, const Test *test, Spot at)
{
    Node node = {NODE_TEST, .frame = at.frame, .cell = (uint8_t)at.cell, .test = test};
    if (test_reads_present(test)) {
        node.type = NODE_MATCH;
        node.match = plan_match(plan, test);
    }
    return node;
}

void add_leaf(Plan *plan, Node leaf)
{
    size_t shared = 0;
    while (shared < MIN(plan->steps.count, plan->open_nodes.count) &&
           is_same_test(plan, plan->open_nodes.items[shared], &plan->steps.items[shared]))
        shared++;
    plan->open_nodes.count = shared;
    if (!plan_has_room(plan, array_reserve(&plan->nodes, plan->steps.count + 1) &&
                                 array_reserve(&plan->open_nodes, plan->steps.count)))
        return;
    for (size_t i = shared; i < plan->steps.count; i++) {
        const Step *step = &plan->steps.items[i];
        plan->open_nodes.items[plan->open_nodes.count++] =
            (OpenNode){(uint32_t)plan->nodes.count, step->test};
        plan->nodes.items[plan->nodes.count++] = plan_node(plan, step->test, step->at);
    }
    plan->nodes.items[plan->nodes.count++] = leaf;
    FOR_EACH (open, &plan->open_nodes)
        plan->nodes.items[open->index].skip = (uint32_t)plan->nodes.count;
    plan->work += 8 * (plan->steps.count - shared + 1);
}

Trie finish_trie(Plan *plan)
{
    Trie trie = {NULL, (uint32_t)plan->nodes.count};
    if (trie.count)
        trie.nodes = plan_alloc(plan, plan->nodes.items, trie.count, sizeof(Node));
    plan->nodes.count = plan->open_nodes.count = 0;
    return trie;
}
