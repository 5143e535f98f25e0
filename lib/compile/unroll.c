/* Moves of a few optional stages, as whole routes. If each stage only takes the piece on, or
 * captures, then the cells that the stages so far have changed are known. A later stage's tests of
 * them are answered here, and its other tests join the route. A route forks where it lands or
 * captures on a cell that may be empty, so that each leaf knows its victims.
 *
 * The entry keeps its first stages as they are if anything else turns up, or the routes are many.
 * Its attacks can then still be bounded, by routes that leave out all that could only stop a move.
 */
#include "compile/compiler.h"

enum { MOST_ROUTES = 512, MOST_TESTS = 48, MOST_LINKS = 8, MOST_VICTIMS = 12 };

typedef struct {
    Compiler *compiler;
    const Subject *subject;
    Program *programs; /* by statement and then origin, once they have nodes */
    Trie trie;
    int route_count;
    bool only_bounds;
    bool gave_up;
} Unroller;

/* Some stages of a move, and the tests that they need of the position before it. */
typedef struct Way {
    const struct Way *before; /* without the last stage */
    const Stage *stage;       /* of that one, or NULL for the first */
    const Leaf *leaf;
    int length;
    Cell from, at; /* the piece's cell before the last stage, and after it */
    bool has_moved;
    Leaf whole; /* less its results */
    int depth, victim_count;
    Node path[MOST_TESTS];
    Cell victims[MOST_VICTIMS];
} Way;

static bool has_taken(const Way *way, Cell cell)
{
    for (int i = 0; i < way->victim_count; i++)
        if (way->victims[i] == cell)
            return true;
    return false;
}

static bool has_stood_on(const Way *way, Cell cell)
{
    for (; way; way = way->before)
        if (way->from == cell || way->at == cell)
            return true;
    return false;
}

static bool has_visited(const Way *way, Cell cell)
{
    for (; way; way = way->before)
        if (way->from == cell || way->leaf->to == cell)
            return true;
    return false;
}

/* ---- Tests ---- */

static void add_test(Unroller *unroller, Way *way, Node node)
{
    unroller->gave_up |= way->depth == MOST_TESTS;
    if (!unroller->gave_up)
        way->path[way->depth++] = node;
}

/* Whether a test that reads no cell holds after some stages. */
static bool holds_of_way(Unroller *unroller, const Way *way, const Node *node)
{
    switch (node->type == NODE_TEST ? node->question->of_stages : ASKS_MORE) {
    case ASKS_LAST_FROM:
        return (node->cell == way->from) != node->question->test->negated;
    case ASKS_LAST_TO:
        return (node->cell == way->leaf->to) != node->question->test->negated;
    case ASKS_VISITED:
        return has_visited(way, node->cell) != node->question->test->negated;
    case ASKS_TAKEN:
        return has_taken(way, node->cell) != node->question->test->negated;
    case ASKS_MORE:
        break;
    }
    unroller->gave_up |= !unroller->only_bounds;
    return true;
}

/* A `last captured` in a way's last stage is a test of the one victim of the stage before. */
static bool add_victim_test(Unroller *unroller, Way *way, const Test *test)
{
    const Way *before = way->before;
    const int first = before->before ? before->before->victim_count : 0;
    if (first == before->victim_count)
        return test->negated;
    const Match *match =
        resolve_match(unroller->compiler, &test->state, test->negated, unroller->subject->side);
    if (!match || (match->own == match->others && match->own != MAYBE))
        return match && match->own == YES;
    if (first + 1 == before->victim_count)
        add_test(unroller, way,
                 (Node){NODE_MATCH, .cell = (int16_t)before->victims[first], .match = match});
    else
        unroller->gave_up |= !unroller->only_bounds;
    return true;
}

static bool asks_what_was_captured(const Node *node)
{
    const Test *test = node->type == NODE_TEST ? node->question->test : NULL;
    return test && test->type == TEST_LAST_CAPTURED && !test->ago;
}

/* Adds the tests of a stage's route to those of the stages before. False if one of them fails. */
static bool add_tests(Unroller *unroller, Way *way, const Routes *route)
{
    const Way *before = way->before;
    for (int i = 0; i < route->depth; i++) {
        const Node *node = route->path[i];
        if (before && !node_reads_state(node)) {
            if (asks_what_was_captured(node) ? !add_victim_test(unroller, way, node->question->test)
                                             : !holds_of_way(unroller, before, node))
                return false;
        } else if (before && (has_stood_on(before, node->cell) || has_taken(before, node->cell))) {
            unroller->gave_up |= node->cell == before->at && !unroller->only_bounds;
            if (node->cell != before->at && !node->match->empty)
                return false;
        } else {
            add_test(unroller, way, *node);
        }
    }
    return true;
}

/* Narrows a way to where a cell is empty, or is not. False if it cannot be so. */
static bool assume(Unroller *unroller, Way *way, Cell cell, bool empty)
{
    bool is_known = false;
    int depth = 0;
    for (const Node *node = way->path; node < way->path + way->depth; node++) {
        const bool is_of_cell = node_reads_state(node) && node->cell == cell;
        if (is_of_cell && (empty ? !node->match->empty : node->type == NODE_EMPTY))
            return false;
        is_known |= is_of_cell && !node->match->empty;
        if (!is_of_cell || !empty)
            way->path[depth++] = *node;
    }
    way->depth = depth;
    if (!is_known)
        add_test(unroller, way, occupancy_node(unroller->compiler, cell, empty));
    unroller->gave_up |= !empty && way->victim_count == MOST_VICTIMS;
    if (!empty && !unroller->gave_up)
        way->victims[way->victim_count++] = cell;
    return !unroller->gave_up;
}

/* ---- Stages ---- */

static void add_whole(Unroller *unroller, const Way *way)
{
    Compiler *compiler = unroller->compiler;
    Effect results[1 + MOST_VICTIMS] = {
        {BG_RESULT_MOVE, .cell = unroller->subject->origin, .to = way->at}};
    size_t count = way->has_moved;
    for (int i = 0; i < way->victim_count; i++)
        if (way->victims[i] != way->at)
            count = effects_insert(results, count,
                                   (Effect){BG_RESULT_CAPTURE, .cell = way->victims[i]});
    Leaf *leaf = arena_copy(&compiler->scratch, &way->whole, 1, sizeof *leaf);
    unroller->gave_up |=
        ++unroller->route_count > MOST_ROUTES || !compiler_has_room(compiler, leaf);
    if (unroller->gave_up)
        return;
    leaf->results = compiler_keep(compiler, results, count * sizeof *results);
    leaf->count = (uint32_t)count;
    leaf->has_later_stage = way->before;
    trie_add(&unroller->trie, way->path, way->depth, (Node){NODE_LEAF, .leaf = leaf});
}

static void take_stage(Unroller *unroller, Way way, const Routes *route);

static const Rule *last_rule(const Unroller *unroller, const Way *way)
{
    const Kind *kind = &unroller->compiler->game->kinds[unroller->subject->kind];
    return &kind_rules(kind, false, way->stage).items[way->leaf->rule];
}

static bool may_follow(const Unroller *unroller, const Stage *stage, const Way *way)
{
    if (stage->only)
        return stage->only_key == last_rule(unroller, way)->key;
    for (; way->stage; way = way->before)
        if (way->stage->key == stage->key)
            return false;
    return true;
}

static Program program_of(Unroller *unroller, const Stage *stage, Cell cell)
{
    const bg_game *game = unroller->compiler->game;
    const int side = unroller->subject->side, kind = unroller->subject->kind;
    Program *program =
        &unroller->programs[(stage - game->kinds[kind].stages.items) * game->cell_count + cell];
    if (!program->nodes)
        *program = resolve_rules(
            unroller->compiler, &(Subject){side, kind, cell, piece_of(side, kind), .stage = stage});
    unroller->gave_up |= !compiler_is_ok(unroller->compiler);
    return *program;
}

static void go_on(Unroller *unroller, const Way *way)
{
    FOR_EACH (stage, &unroller->compiler->game->kinds[unroller->subject->kind].stages) {
        if (!may_follow(unroller, stage, way))
            continue;
        Way next = *way;
        next.before = way;
        next.stage = stage;
        next.length++;
        unroller->gave_up |= (!stage->optional && !unroller->only_bounds) || stage->chooses ||
                             next.length == MOST_LINKS;
        Routes routes;
        routes_of(&routes, unroller->gave_up ? (Program){0} : program_of(unroller, stage, way->at));
        while (!unroller->gave_up && routes_next(&routes))
            take_stage(unroller, next, &routes);
    }
}

static bool may_go_on(const Unroller *unroller, const Way *way)
{
    FOR_EACH (stage, &unroller->compiler->game->kinds[unroller->subject->kind].stages)
        if (may_follow(unroller, stage, way))
            return true;
    return false;
}

static bool is_unchanged(const Way *way, Cell cell)
{
    return cell != way->from && !has_stood_on(way->before, cell) && !has_taken(way, cell);
}

/* One stage that brings back the position before the move is none. */
static void end_stage(Unroller *unroller, const Way *way)
{
    const bool lands = is_unchanged(way, way->at);
    unroller->gave_up |=
        way->at == way->from && way->victim_count == (way->before ? way->before->victim_count : 0);
    if (unroller->gave_up || (way->at == unroller->subject->origin && !way->victim_count))
        return;
    add_whole(unroller, way);
    for (int empty = lands; empty >= 0 && may_go_on(unroller, way); empty--) {
        Way fork = *way;
        if (!lands || assume(unroller, &fork, way->at, empty))
            go_on(unroller, &fork);
    }
}

/* Follows the results of a way's last stage, from the one at `index` on. */
static void follow_results(Unroller *unroller, const Way *way, uint32_t index)
{
    if (index == way->leaf->count) {
        end_stage(unroller, way);
        return;
    }
    const Effect *result = &way->leaf->results[index];
    const bool forks = result->type == BG_RESULT_CAPTURE && is_unchanged(way, result->cell);
    for (int empty = forks; empty >= 0 && !unroller->gave_up; empty--) {
        Way fork = *way;
        if (!forks || assume(unroller, &fork, result->cell, empty))
            follow_results(unroller, &fork, index + 1);
    }
}

static void take_stage(Unroller *unroller, Way way, const Routes *route)
{
    const Leaf *leaf = way.leaf = route->leaf->leaf;
    way.from = way.at;
    if (!compiler_spend(unroller->compiler, 4) || !add_tests(unroller, &way, route))
        return;
    unroller->gave_up |= leaf->amendments && !unroller->only_bounds;
    for (const Effect *result = leaf->results; result < leaf->results + leaf->count; result++)
        if (result->type == BG_RESULT_MOVE && result->cell == way.from && way.at == way.from &&
            result->to != way.from && result->to == leaf->to)
            way.at = result->to;
        else
            unroller->gave_up |= result->type != BG_RESULT_CAPTURE || result->cell == way.from;
    way.has_moved |= way.at != way.from;
    if (!way.before)
        way.whole =
            (Leaf){.rule = leaf->rule, .to = leaf->to, .written = leaf->written, .is_whole = true};
    else if (way.at != way.from)
        way.whole.to = way.whole.written = (int16_t)way.at;
    if (!unroller->gave_up)
        follow_results(unroller, &way, 0);
}

/* ---- Whole entries ---- */

static void copy_route(Trie *trie, const Routes *route)
{
    Node path[MOST_DEPTH];
    for (int i = 0; i < route->depth; i++)
        path[i] = *route->path[i];
    trie_add(trie, path, route->depth, *route->leaf);
}

/* Gives `all` back if it cannot be done. */
static Program unroll(Compiler *compiler, const Subject *subject, Program all, bool only_bounds)
{
    const bg_game *game = compiler->game;
    const size_t stage_count = game->kinds[subject->kind].stages.count;
    if (!stage_count || compiler->tables->frame_stride || compiler->tables->words > LOOKUP_WORDS)
        return all;
    Unroller unroller = {compiler, subject,
                         compiler_alloc(compiler, &compiler->scratch,
                                        stage_count * (size_t)game->cell_count, sizeof(Program)),
                         .only_bounds = only_bounds};
    unroller.gave_up = !unroller.programs;
    Routes routes;
    for (routes_of(&routes, all); !unroller.gave_up && routes_next(&routes);)
        if (leaf_may_go_on(compiler, subject, routes.leaf->leaf, !only_bounds))
            take_stage(&unroller, (Way){.at = subject->origin}, &routes);
        else
            copy_route(&unroller.trie, &routes);
    const Program whole = compiler_finish_program(compiler, &unroller.trie);
    array_destroy(&unroller.trie.nodes);
    return unroller.gave_up || !compiler_is_ok(compiler) ? all : whole;
}

bool may_unroll(const Compiler *compiler)
{
    return !compiler->has_observers && !compiler->game->has_hands &&
           compiler->tables->words <= LOOKUP_WORDS;
}

Program unroll_stages(Compiler *compiler, const Subject *subject, Program all)
{
    if (compiler->tables->has_last_stages || !may_unroll(compiler))
        return all;
    const Program whole = unroll(compiler, subject, all, false);
    if (whole.nodes != all.nodes)
        compiler->tables->unrolls = true;
    return whole;
}

Program bound_stages(Compiler *compiler, const Subject *subject, Program all)
{
    return compiler->game->kinds[subject->kind].amends_attacks
               ? all
               : unroll(compiler, subject, all, true);
}
