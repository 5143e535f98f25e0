/* Groups of words, and the steps that amend them. The routes of every target's amendments are laid
 * over one another in one tree, in which each step remembers the targets that it is for. */
#include "compile/compiler.h"
#include "rules/formula.h"

#include <string.h>

typedef struct StepNode {
    SetStep step;
    uint64_t *mask, *seen_by;
    struct StepNode *child, *sibling;
} StepNode;

typedef struct GroupPlan {
    Compiler *compiler;
    Group group;
    Variant options[MOST_OPTIONS];
    StepNode root;
    size_t step_count;
    uint64_t *amended; /* the targets whose amendments have been added */
    TargetPlan *targets;
    struct GroupPlan *next;
} GroupPlan;

static uint64_t *new_sets(Compiler *compiler, Arena *arena, size_t count)
{
    return compiler_alloc(compiler, arena, count * (size_t)compiler->tables->words,
                          sizeof(uint64_t));
}

/* ---- Steps ---- */

static bool steps_equal(const SetStep *a, const SetStep *b)
{
    if (a->type == STEP_SIGHT && b->type == STEP_SIGHT)
        return a->node.sight->test == b->node.sight->test;
    return a->type == b->type && a->number == b->number && node_equal(&a->node, &b->node);
}

/* The child of a step that is like `step`, which is now for this target too; or NULL. */
static StepNode *add_step(GroupPlan *plan, StepNode *parent, SetStep step, Cell target)
{
    Compiler *compiler = plan->compiler;
    if (!parent)
        return NULL;
    StepNode **link = &parent->child;
    while (*link && !steps_equal(&(*link)->step, &step) && compiler_spend(compiler, 1))
        link = &(*link)->sibling;
    if (!*link && (*link = compiler_alloc(compiler, &compiler->scratch, 1, sizeof **link))) {
        (*link)->step = step;
        (*link)->mask = new_sets(compiler, &compiler->scratch, 1);
        if (step.type == STEP_SIGHT)
            (*link)->seen_by =
                new_sets(compiler, &compiler->arena, (size_t)compiler->game->cell_count);
        plan->step_count++;
    }
    if (!*link || !compiler_is_ok(compiler))
        return NULL;
    bits_add((*link)->mask, target);
    for (int i = 0; step.type == STEP_SIGHT && i < compiler->tables->words; i++)
        for (uint64_t bits = step.node.sight->cells[i]; bits; bits &= bits - 1)
            bits_add(&(*link)->seen_by[(ptrdiff_t)(64 * i + __builtin_ctzll(bits)) *
                                       compiler->tables->words],
                     target);
    return *link;
}

static void add_finding(GroupPlan *plan, StepNode *parent, int found, Cell target)
{
    add_step(plan, parent, (SetStep){STEP_FIND, found, .under = 0}, target);
}

static SetStep shift_step(const Match *match, int shift)
{
    return (SetStep){STEP_SHIFT, shift, .node = {NODE_MATCH, .match = match}};
}

/* A word captures just where it replaces or removes what is on its target. */
static StepNode *add_capture_step(GroupPlan *plan, StepNode *parent, const Subject *subject,
                                  const Leaf *leaf, bool captures)
{
    const Form *form = &plan->compiler->forms[leaf->form];
    if (!subject->piece || !result_has(form->results[0].type, RESULT_MAY_CAPTURE))
        return captures ? NULL : parent;
    const Match *match = plan->compiler->occupancy[captures];
    return add_step(plan, parent, shift_step(match, 0), leaf->target);
}

/* Whether a test needs the move itself, or a drop's cell, which a set of words does not have. */
static bool needs_draft(const Subject *subject, const Node *node)
{
    const Test *test = node->type == NODE_TEST ? node->question->test : NULL;
    return test && (test->after || (!subject->piece && test_uses(test) & USES_ORIGIN) ||
                    (test_reads(test, READS_MOVE) && test->type != TEST_CAPTURING));
}

/* A node's test, as one for every target. */
static Node for_any_cell(Compiler *compiler, const Node *node)
{
    Question question;
    memset(&question, 0, sizeof question);
    question.test = node->question->test;
    return (Node){NODE_TEST, .cell = BG_NONE,
                  .question = compiler_keep(compiler, &question, sizeof question)};
}

/* A test that follows a line needs a frame as well as a cell. */
static bool is_of_cell(const Node *node, Cell cell)
{
    return node->type == NODE_TEST && node->cell == cell && test_reads_cell(node->question->test) &&
           node->question->test->type != TEST_SEES;
}

/* Whether making a leaf's word gives the position that a test asks about. */
static bool can_ask_after(const Compiler *compiler, const Subject *subject, const Leaf *leaf,
                          const Node *node)
{
    const Test *test = node->type == NODE_TEST ? node->question->test : NULL;
    return test && test->after && !test_reads(test, READS_MOVE) && !subject->stage &&
           !compiler->forms[leaf->form].defers && leaf->amendments &&
           !leaf->amendments->of_type[AMEND_OPTION].count;
}

static SetStep after_step(Compiler *compiler, const Subject *subject, const Leaf *leaf,
                          const Node *node)
{
    const Test *test = node->question->test;
    const bool asks_if_it_checks = test->type == TEST_CHECK && leaf->form == FORM_PLAIN &&
                                   compiler->game->check && compiler->game->side_count == 2 &&
                                   who_covers(test->state.who, 1 - subject->side, subject->side) &&
                                   !who_covers(test->state.who, subject->side, subject->side);
    return (SetStep){asks_if_it_checks ? STEP_CHECKS : STEP_AFTER, leaf->form,
                     .node = is_of_cell(node, leaf->target) ? for_any_cell(compiler, node) : *node};
}

static StepNode *add_test(GroupPlan *plan, StepNode *parent, const Subject *subject,
                          const Leaf *leaf, const Node *node)
{
    Compiler *compiler = plan->compiler;
    const Cell target = leaf->target;
    SetStep step = {STEP_NODE, .node = *node};
    if (node->type == NODE_VICTIM)
        return node->cell == target ? add_capture_step(plan, parent, subject, leaf, true) : NULL;
    if (node->type == NODE_TEST && node->question->test->type == TEST_CAPTURING)
        return add_capture_step(plan, parent, subject, leaf, !node->question->test->negated);
    if (node_reads_state(node) && (!subject->piece || node->cell == target))
        step = shift_step(node->match, node->cell - target);
    else if (node->type == NODE_SIGHT && !subject->piece && node->cell == target)
        step.type = STEP_SIGHT;
    else if (node_asks_if_attacked(node) && subject->piece &&
             (node->cell == target || node->cell == leaf->written))
        step = (SetStep){STEP_ATTACKED, node->cell - target, .node = for_any_cell(compiler, node)};
    else if (is_of_cell(node, target) && !node->question->test->lifted)
        step = (SetStep){STEP_SET, .node = for_any_cell(compiler, node)};
    return add_step(plan, parent, step, target);
}

/* Whether a step already puts the target in a found set. */
static bool finds(const StepNode *step, int found, Cell target)
{
    for (step = step->child; step; step = step->sibling)
        if (step->step.type == STEP_FIND && step->step.number == found)
            return bits_have(step->mask, target);
    return false;
}

/* Adds a route's tests, and gives the last step; or NULL if nothing more is to follow. */
static StepNode *add_route(GroupPlan *plan, const Subject *subject, const Leaf *leaf,
                           const Routes *route)
{
    StepNode *step = &plan->root;
    for (int i = 0; step && i < route->depth; i++) {
        if (finds(step, FOUND_COMPOUND, leaf->target))
            return NULL;
        if (i < MOST_STEP_DEPTH && can_ask_after(plan->compiler, subject, leaf, route->path[i])) {
            step = add_step(plan, step, after_step(plan->compiler, subject, leaf, route->path[i]),
                            leaf->target);
            continue;
        }
        if (i == MOST_STEP_DEPTH || needs_draft(subject, route->path[i])) {
            add_finding(plan, step, FOUND_COMPOUND, leaf->target);
            return NULL;
        }
        step = add_test(plan, step, subject, leaf, route->path[i]);
    }
    return step;
}

static int option_finding(GroupPlan *plan, const Subject *subject, const Leaf *leaf,
                          const Leaf *option)
{
    Variant variant;
    if (!variant_of(plan->compiler, subject, leaf, option, &variant))
        return FOUND_COMPOUND;
    int index = 0;
    while (index < plan->group.option_count && plan->options[index].form != variant.form)
        index++;
    if (index == MOST_OPTIONS)
        return FOUND_COMPOUND;
    plan->options[index] = variant;
    plan->group.option_count = MAX(plan->group.option_count, index + 1);
    return FOUND_OPTIONS + index;
}

/* Without check, only that can make a move illegal. */
static bool may_capture_own(const Routes *route)
{
    const Leaf *also = route->leaf->leaf;
    for (const Effect *result = also->results; result < also->results + also->count; result++) {
        bool may = result->type == BG_RESULT_CAPTURE;
        for (int i = 0; may && i < route->depth; i++)
            may = route->path[i]->cell != result->cell || !node_reads_state(route->path[i]) ||
                  route->path[i]->match->own != NO;
        if (may)
            return true;
    }
    return false;
}

/* A move is judged by itself once it captures, whatever else its `also` asks. */
static void add_unsure(GroupPlan *plan, const Subject *subject, const Leaf *leaf,
                       const Routes *route)
{
    StepNode *step = &plan->root;
    for (int i = 0; step && i < route->depth && !finds(step, FOUND_UNSURE, leaf->target); i++) {
        const Node *node = route->path[i];
        if (i == MOST_STEP_DEPTH || needs_draft(subject, node))
            break;
        step = add_test(plan, step, subject, leaf, node);
        if (node_asks_of_capture(node))
            break;
    }
    add_finding(plan, step, FOUND_UNSURE, leaf->target);
}

/* An `also` that waits needs no step, unless it matters to legality, or takes from a hand that may
 * be empty. */
static void add_also(GroupPlan *plan, const Subject *subject, const Leaf *leaf, const Routes *route)
{
    const Leaf *also = route->leaf->leaf;
    const Deferring deferring =
        deferring_of(plan->compiler, subject, leaf, &plan->compiler->forms[leaf->form], also);
    if (deferring == DEFER_NOT) {
        add_finding(plan, add_route(plan, subject, leaf, route), FOUND_COMPOUND, leaf->target);
        return;
    }
    if (deferring == DEFER_UNSURE && (plan->compiler->game->check || may_capture_own(route)))
        add_unsure(plan, subject, leaf, route);
    for (uint32_t i = 0; i < also->count; i++) {
        Effect taking = effect_tidied(also->results[i], subject->side, subject->kind);
        if (taking.type != BG_RESULT_FROM_HAND)
            continue;
        SetStep empty = {STEP_EMPTY_HAND, hand_slot(plan->compiler->game, taking.side, taking.kind),
                         .under = 0};
        StepNode *step = add_step(plan, add_route(plan, subject, leaf, route), empty, leaf->target);
        add_finding(plan, step, FOUND_COMPOUND, leaf->target);
    }
}

static void add_amendments(GroupPlan *plan, const Subject *subject, const Leaf *leaf)
{
    static const int findings[AMEND_TYPES] = {[AMEND_MUST] = FOUND_NEEDS_OPTION,
                                              [AMEND_FORBID] = FOUND_FORBIDDEN,
                                              [AMEND_COMPULSORY] = FOUND_COMPULSORY};
    if (!leaf->amendments || bits_have(plan->amended, leaf->target))
        return;
    bits_add(plan->amended, leaf->target);
    Routes routes;
    for (int type = 0; type < AMEND_TYPES; type++)
        for (routes_of(&routes, leaf->amendments->of_type[type]); routes_next(&routes);) {
            if (type == AMEND_FORBID &&
                (routes.leaf->leaf->is_gate || (routes.leaf->leaf->is_bar && subject->has_bar)))
                continue;
            if (type == AMEND_ALSO) {
                add_also(plan, subject, leaf, &routes);
                continue;
            }
            int found = type == AMEND_OPTION
                            ? option_finding(plan, subject, leaf, routes.leaf->leaf)
                        : findings[type] ? findings[type]
                                         : FOUND_COMPOUND;
            add_finding(plan, add_route(plan, subject, leaf, &routes), found, leaf->target);
        }
}

/* The first finding under a test that is for all the test's targets, or NULL. */
static const StepNode *own_finding(const Compiler *compiler, const StepNode *test)
{
    const StepNode *step = test->child;
    while (step && (step->step.type != STEP_FIND ||
                    memcmp(step->mask, test->mask,
                           (size_t)compiler->tables->words * sizeof *step->mask) != 0))
        step = step->sibling;
    return step;
}

/* Lays out the steps under a node, less those that lead to no finding, and less `merged`. */
static SetStep *lay_out(Compiler *compiler, const StepNode *node, const StepNode *merged, int depth,
                        SetStep *out)
{
    for (node = node->child; node; node = node->sibling) {
        const StepNode *finding = node->step.type == STEP_FIND ? node : own_finding(compiler, node);
        SetStep *end = lay_out(compiler, node, finding, depth + 1, out + 1);
        if (node == merged || (end == out + 1 && !finding))
            continue;
        *out = node->step;
        out->node.under = 0;
        out->found = finding ? finding->step.number : FOUND_NOTHING;
        out->depth = depth;
        out->under = (size_t)(end - out - 1);
        out->mask = compiler_keep_set(compiler, node->mask);
        out->seen_by = node->seen_by;
        out = end;
    }
    return out;
}

/* ---- Groups ---- */

static GroupPlan *plan_of(Compiler *compiler, GroupPlan **plans, const Subject *subject,
                          const Leaf *leaf)
{
    while (*plans && (*plans)->group.variant.form != leaf->form)
        plans = &(*plans)->next;
    if (!*plans && (*plans = compiler_alloc(compiler, &compiler->scratch, 1, sizeof **plans))) {
        (*plans)->compiler = compiler;
        (*plans)->amended = new_sets(compiler, &compiler->scratch, 1);
        (*plans)->targets = subject->piece ? targets_begin(compiler) : NULL;
        variant_of(compiler, subject, leaf, NULL, &(*plans)->group.variant);
    }
    return compiler_is_ok(compiler) ? *plans : NULL;
}

/* If a route lets its target hold just any piece but the side's own, or be empty, or both, then
 * sets of targets can say so, and its path need not. */
int route_to_target(const Subject *subject, const Routes *route, Cell target, Node *path,
                    int *modes)
{
    int depth = 0;
    *modes = 0;
    for (int i = 0; i < route->depth; i++) {
        const Node *node = route->path[i];
        if (!*modes && node->cell == target && node_reads_state(node) && node->match->own == NO &&
            node->match->others != MAYBE)
            *modes = (node->match->empty ? ON_EMPTY : 0) |
                     (node->match->others == YES ? ON_OCCUPIED : 0);
        else if (!army_ensures(subject, node))
            path[depth++] = *node;
    }
    return depth;
}

static void add_target(GroupPlan *plan, const Subject *subject, const Routes *route, Cell target)
{
    Node path[MOST_DEPTH];
    int modes;
    const int depth = route_to_target(subject, route, target, path, &modes);
    targets_add(plan->targets, path, depth, target, modes);
}

static void add_words(Compiler *compiler, GroupPlan **plans, const Subject *subject, Program all)
{
    Routes routes;
    for (routes_of(&routes, all); routes_next(&routes);) {
        const Leaf *leaf = routes.leaf->leaf;
        GroupPlan *plan = leaf->is_word ? plan_of(compiler, plans, subject, leaf) : NULL;
        if (!plan)
            continue;
        if (subject->piece)
            add_target(plan, subject, &routes, leaf->target);
        else
            add_finding(plan, add_route(plan, subject, leaf, &routes), FOUND_ALLOWED, leaf->target);
        add_amendments(plan, subject, leaf);
    }
}

/* False if there are too many. */
static bool list_states(Compiler *compiler, SetStep *steps, Steps *out)
{
    const Match *states[MOST_STATES];
    size_t count = 0;
    for (SetStep *step = steps; step < steps + out->count; step++) {
        size_t known = 0;
        while (known < count && states[known] != step->node.match)
            known++;
        if (step->type != STEP_SHIFT)
            continue;
        if (known == MOST_STATES)
            return false;
        states[known] = step->node.match;
        count = MAX(count, known + 1);
        step->state = (int)known;
    }
    out->states = compiler_keep(compiler, states, count * sizeof(const Match *));
    out->state_count = count;
    return true;
}

static Group finish_group(Compiler *compiler, GroupPlan *plan)
{
    Group group = plan->group;
    if (plan->targets)
        group.targets = targets_finish(plan->targets);
    group.options =
        compiler_keep(compiler, plan->options, (size_t)group.option_count * sizeof(Variant));
    SetStep *steps =
        compiler_alloc(compiler, &compiler->scratch, plan->step_count + 1, sizeof *steps);
    if (steps) {
        group.steps.count = (size_t)(lay_out(compiler, &plan->root, NULL, 0, steps) - steps);
        compiler_is_within(compiler, list_states(compiler, steps, &group.steps));
        group.steps.items = compiler_keep(compiler, steps, group.steps.count * sizeof *steps);
        group.only_forbids = true;
        for (size_t i = 0; i < group.steps.count; i++)
            group.only_forbids &=
                steps[i].found == FOUND_NOTHING || steps[i].found == FOUND_FORBIDDEN;
    }
    return group;
}

static const Group *finish_groups(Compiler *compiler, GroupPlan *plans, int *count)
{
    *count = 0;
    for (const GroupPlan *plan = plans; plan; plan = plan->next)
        ++*count;
    Group *groups = compiler_alloc(compiler, &compiler->arena, (size_t)*count, sizeof *groups);
    for (int i = 0; groups && plans && compiler_is_ok(compiler); plans = plans->next)
        groups[i++] = finish_group(compiler, plans);
    return groups;
}

void plan_groups(Compiler *compiler, const Subject *subject, Entry *entry)
{
    GroupPlan *plans = NULL;
    add_words(compiler, &plans, subject, entry->all);
    entry->groups = finish_groups(compiler, plans, &entry->group_count);
}

/* The test of a set on its own cell that all of an entry's compounds begin with, or NULL. */
static const Test *guard_of(const Entry *entry, Cell cell)
{
    const Node *root = entry->compounds.nodes;
    if (entry->is_walked || root->type != NODE_TEST || root->cell != cell ||
        root->under + 1 != entry->compounds.count)
        return NULL;
    const Test *test = root->question->test;
    return test->type == TEST_IN_SET && !(test_uses(test) & USES_ORIGIN) ? test : NULL;
}

void plan_drop(Compiler *compiler, const Army *army, Drop *drop)
{
    GroupPlan *plans = NULL;
    uint64_t *cells = new_sets(compiler, &compiler->arena, 1);
    for (Cell cell = 0; cells && cell < compiler->game->cell_count; cell++) {
        const Entry *entry = &drop->entries[cell];
        add_words(compiler, &plans, &(Subject){army->side, drop->kind, cell, .army = army},
                  entry->all);
        if (entry->is_walked || entry->compounds.count) {
            const Test *guard = guard_of(entry, cell);
            drop->compound_guard =
                !drop->compound_cells || guard == drop->compound_guard ? guard : NULL;
            bits_add(cells, cell);
            drop->compound_cells = cells;
        }
    }
    drop->groups = finish_groups(compiler, plans, &drop->group_count);
    if (!compiler_is_ok(compiler) || drop->group_count != 1 || drop->compound_cells)
        return;
    drop->takes = compiler->forms[drop->groups->variant.form].takes;
    const Steps steps = drop->groups->steps;
    if (steps.count && steps.items->under + 1 == steps.count && steps.items->type == STEP_NODE &&
        steps.items->node.type == NODE_TEST)
        drop->guard = steps.items->node.question->quick;
}
