/* Watches: a piece's bar, and the `safe` rules of a cell.
 *
 * A `forbid` that asks only about the surroundings of the origin, and of every rule, bars all the
 * moves of one piece or none. It is asked once for the piece, and its steps leave it out. */
#include "compile/compiler.h"
#include "rules/formula.h"

#include <string.h>

static bool is_of_move(Point point)
{
    return point.mark == MARK_TO || point.mark == MARK_VICTIM;
}

static bool test_is_of_move(const Test *test, void *data)
{
    (void)data;
    return test->after || test_reads(test, READS_MOVE) || test_uses(test) & USES_STAGES ||
           (test_reads_cell(test) && is_of_move(test->point));
}

bool forbid_is_bar(const Amendment *forbid)
{
    const Rule *rule = &forbid->rule;
    for (const Clause *clause = rule->clauses; clause < rule->clauses + rule->clause_count;
         clause++)
        if (clause->type == CLAUSE_LINE &&
            (is_of_move(clause->line.from) || clause->line.meets != MARK_ORIGIN))
            return false;
    return !forbid->only && !forbid->per_victim && !forbid->looks_ahead &&
           !forbid_is_gate(forbid) && !rule_any_test(rule, test_is_of_move, NULL);
}

/* Writes what a route needs of occupancy, and gives the match that it ends in; or NULL. */
static const Match *need_of(const Routes *route, Cell origin, Need *need)
{
    memset(need, 0, sizeof *need);
    for (int i = 0; i < route->depth; i++) {
        const Node *node = route->path[i];
        if (!node_reads_state(node) || node->cell == origin ||
            (node->type == NODE_MATCH) != (i == route->depth - 1))
            return NULL;
        need->target = node->cell;
        if (node->type != NODE_MATCH)
            bits_add(node->type == NODE_EMPTY ? need->empty : need->occupied, node->cell);
    }
    return route->depth ? route->path[route->depth - 1]->match : NULL;
}

typedef ARRAY(Need) Needs;

/* Adds the ways in which a route can hold, and gives the match that they end in; or NULL. */
static const Match *add_needs(Compiler *compiler, const Routes *route, Cell origin, Needs *needs)
{
    const Sight *sight =
        route->depth == 1 && route->path[0]->type == NODE_SIGHT ? route->path[0]->sight : NULL;
    Need need;
    if (!sight || sight->test->negated) {
        const Match *match = need_of(route, origin, &need);
        return match && compiler_has_room(compiler, array_push(needs, need)) ? match : NULL;
    }
    for (Cell cell = 0; cell < compiler->game->cell_count; cell++)
        if (bits_have(sight->cells, cell))
            compiler_has_room(compiler, array_push(needs, (Need){.target = cell}));
    return sight->match;
}

const Watch *plan_watch(Compiler *compiler, Cell origin, Program program)
{
    Watch watch;
    memset(&watch, 0, sizeof watch);
    watch.program = program;
    Needs needs = {0};
    const Match *match = NULL;
    bool fits = compiler->tables->words <= LOOKUP_WORDS, has_way = false;
    Routes routes;
    for (routes_of(&routes, program); fits && routes_next(&routes);) {
        const Match *own = add_needs(compiler, &routes, origin, &needs);
        fits = own && (!match || own == match);
        match = own;
        has_way |= routes.depth > 1;
    }
    if (fits && needs.count && (watch.lookup = plan_lookups(compiler, needs.items, needs.count))) {
        uint64_t cells[LOOKUP_WORDS] = {0};
        FOR_EACH (need, &needs)
            bits_add(cells, need->target);
        watch.match = match;
        watch.cells = compiler_keep_set(compiler, cells);
        watch.reads_occupancy = has_way;
    }
    array_destroy(&needs);
    return compiler_keep(compiler, &watch, sizeof watch);
}

static Program bar_of(Compiler *compiler, const Amendments *amendments)
{
    Routes routes;
    Node path[MOST_DEPTH];
    for (routes_of(&routes, amendments ? amendments->of_type[AMEND_FORBID] : (Program){0});
         routes_next(&routes);) {
        for (int i = 0; i < routes.depth; i++)
            path[i] = *routes.path[i];
        if (routes.leaf->leaf->is_bar)
            trie_add(&compiler->inner_trie, path, routes.depth, *routes.leaf);
    }
    return compiler_keep_program(compiler, &compiler->inner_trie);
}

/* Where a board's ways part, an amendment follows its rule's, so leaves may differ in their bars.
 */
const Watch *plan_bar(Compiler *compiler, const Subject *subject, Program all)
{
    bool has_some = false;
    FOR_EACH (forbid, &compiler->game->kinds[subject->kind].amendments[AMEND_FORBID])
        has_some |= forbid_is_bar(forbid);
    const Leaf *last = NULL;
    Program bar = {0};
    for (size_t i = 0; has_some && i < all.count; i++) {
        const Leaf *leaf = all.nodes[i].type == NODE_LEAF ? all.nodes[i].leaf : NULL;
        if (!leaf || (last && last->amendments == leaf->amendments))
            continue;
        const Program own = bar_of(compiler, leaf->amendments);
        if (!own.count || (last && own.nodes != bar.nodes))
            return NULL;
        bar = own;
        last = leaf;
    }
    return bar.count ? plan_watch(compiler, subject->origin, bar) : NULL;
}
