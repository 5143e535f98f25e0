/* Filing an instance as a move: as a route if occupancy alone decides it, or else in the trie. */
#include "compile/plan/plan.h"

static Fate fate_of(Plan *plan, Answer capturing)
{
    Fate fate = forecast_move(&plan->premise, &plan->walk, capturing);
    plan->work += fate.work;
    plan->layout->touchy_kinds |= fate.say.kinds;
    plan->in_doubt |= fate.say.kinds != 0;
    return fate;
}

/* Notes what amendments do to a move to a cell, and says whether it may be made at all. An entry
 * has one set of options and one fate for each cell; a move that would need a second is doubtful.
 */
static bool note_fate(Plan *plan, int mode, Cell to)
{
    Fate fate = fate_of(plan, mode == CAPTURE ? YES : NO);
    if (!fate.doubtful && (fate.forbidden || (fate.must && !fate.options && !fate.say.kinds)))
        return false;
    Extra *extra = &plan->extra;
    Set cell = set_of(to);
    if (fate.options && !extra->options)
        extra->options = fate.options;
    bool differs = set_has(plan->reached[mode], to) &&
                   (set_has(extra->promoting[mode], to) != (fate.options != 0) ||
                    set_has(extra->must[mode], to) != fate.must);
    if (fate.doubtful || differs || (fate.options && fate.options != extra->options)) {
        extra->doubtful[mode] |= cell;
        plan->in_doubt = true;
    }
    if (fate.options)
        extra->promoting[mode] |= cell;
    if (fate.must)
        extra->must[mode] |= cell;
    extra->amended |= fate.doubtful || fate.options || fate.must;
    plan->reached[mode] |= cell;
    return true;
}

/* Files a move of the piece alone. */
static void file_plain(Plan *plan, Cell to)
{
    Threat needs = plan_needs(plan);
    bool spares_friends = false, tabled = set_count(needs.occupied) <= MOST_HURDLES;
    FOR_EACH (step, &plan->steps) {
        bool there = step->at.cell == to && step->demand.friend == NO;
        spares_friends |= there;
        tabled &= there ? step->demand.enemy != MAYBE : step_is_occupancy(step);
    }
    plan->rule_cells.items[precedence_rule(plan->precedence)] |= set_of(to);
    bool quiet = !set_has(needs.occupied, to) && note_fate(plan, QUIET, to);
    bool capture = !set_has(needs.empty, to) && note_fate(plan, CAPTURE, to);
    if (!quiet && !capture)
        return;
    if (!tabled || !spares_friends) {
        add_leaf(plan, (Node){NODE_PLAIN, (uint8_t)(quiet << QUIET | capture << CAPTURE),
                              .cell = (uint8_t)to});
        return;
    }
    Route route = {needs.empty, needs.occupied, to, plan->precedence, 0};
    if (!capture)
        route.empty |= set_of(to);
    if (!quiet)
        route.occupied |= set_of(to);
    plan_has_room(plan, array_push(&plan->routes, route));
}

/* Whether a compound would do without the reference. One that fits a word would not, for it might
 * be the same move as one that a table gives. */
static bool is_ready_made(Plan *plan, Say *say)
{
    if (!plan_settle(plan) || effects_fit_word(plan->settled.items, plan->settled.count))
        return false;
    FOR_EACH (effect, &plan->settled)
        if (effect->type == BG_RESULT_FROM_HAND)
            return false;
    Fate fate = fate_of(plan, MAYBE);
    *say = fate.say;
    return !fate.doubtful && !fate.forbidden && !fate.must && !fate.options;
}

static void file_compound(Plan *plan)
{
    Say say;
    if (!is_ready_made(plan, &say)) {
        add_leaf(plan, (Node){.type = NODE_WALK});
        return;
    }
    Walk *walk = &plan->walk;
    Leaf leaf = {
        .move = {plan_alloc(plan, plan->settled.items, plan->settled.count, sizeof(Effect)),
                 plan->settled.count, plan->premise.kind, plan->premise.origin,
                 MAX(walk_point(walk, walk->rule->to).spot.cell, BG_NONE),
                 MAX(walk_point(walk, walk->rule->written).spot.cell, BG_NONE)},
        .key = effects_key(plan->settled.items, plan->settled.count),
        .precedence = plan->precedence,
        .say = say,
    };
    FOR_EACH (effect, &plan->walked) {
        if (effect->type < BG_RESULT_TO_HAND && effect->type != BG_RESULT_PUT)
            leaf.sources |= set_of(effect->cell);
        if (effect_target(effect) != BG_NONE)
            leaf.targets |= set_of(effect_target(effect));
    }
    add_leaf(plan, (Node){NODE_COMPOUND, .leaf = plan_alloc(plan, &leaf, 1, sizeof leaf)});
}

void file_move(Plan *plan)
{
    const Effect *effect = plan->walked.items;
    if (plan->walked.count == 1 && effect->type == BG_RESULT_MOVE &&
        effect->cell == plan->premise.origin && effect->to != effect->cell &&
        plan_ends_on(plan, effect->to))
        file_plain(plan, effect->to);
    else
        file_compound(plan);
}

void begin_entry(Plan *plan)
{
    size_t rules = plan->game->kinds[plan->premise.kind].rules.count;
    plan->in_doubt = false;
    plan->rule_cells.count = 0;
    if (plan_has_room(plan, array_reserve(&plan->rule_cells, rules + 1)))
        while (plan->rule_cells.count < rules)
            plan->rule_cells.items[plan->rule_cells.count++] = NO_CELLS;
}

void finish_entry(Plan *plan, Army *army)
{
    int index = plan->premise.kind * CELLS + plan->premise.origin;
    Entry *entry = &army->entries[index];
    Extra *extra = &plan->extra;
    entry->chain = plan_chain(plan, &plan->routes);
    extra->trie = finish_trie(plan);
    if (extra->trie.count || extra->amended)
        entry->extra = plan_alloc(plan, extra, 1, sizeof *extra);
    if (plan->in_doubt)
        army->doubts[index] = plan_doubts(plan);
    Set reached = plan->reached[QUIET] | plan->reached[CAPTURE];
    size_t moves = (size_t)set_count(reached) * (size_t)(1 + __builtin_popcountll(extra->options));
    plan->layout->most_moves = MAX(plan->layout->most_moves, moves);
    if (plan->game->kinds[plan->premise.kind].royal)
        plan->royal_steps[plan->premise.origin] |= reached;
    plan->reached[QUIET] = plan->reached[CAPTURE] = NO_CELLS;
    *extra = (Extra){0};
}
