/* Which results of `also` can wait until a word's move is made. One can if it cannot make the move
 * impossible, or equal to another word, and if no other amendment would see it. */
#include "compile/compiler.h"
#include "rules/redirect.h"

#include <string.h>

static bool reads_move(Program program)
{
    for (const Node *node = program.nodes; node && node < program.nodes + program.count; node++)
        if (node->type == NODE_VICTIM ||
            (node->type == NODE_TEST && test_reads(node->question->test, READS_MOVE)))
            return true;
    return false;
}

/* How many results of a program have the type of this one, and its cell unless it has none. */
static int count_alike(Program program, const Effect *result, bool only_unequal)
{
    int count = 0;
    for (const Node *node = program.nodes; node && node < program.nodes + program.count; node++)
        for (uint32_t i = 0; node->type == NODE_LEAF && i < node->leaf->count; i++) {
            const Effect *other = &node->leaf->results[i];
            count += other->type == result->type &&
                     (other->cell == result->cell || !result_has(result->type, RESULT_ON_CELL)) &&
                     (!only_unequal || other->side != result->side || other->kind != result->kind);
        }
    return count;
}

/* Whether the word's own results, or an option's, do the same sort of thing to its mover. */
static bool changes_mover_twice(const Leaf *leaf, const Effect *result)
{
    const Node own = {NODE_LEAF, .leaf = leaf};
    return count_alike((Program){&own, 1}, result, false) ||
           count_alike(leaf->amendments->of_type[AMEND_OPTION], result, false);
}

static Deferring deferring_on_cell(const Compiler *compiler, const Subject *subject,
                                   const Leaf *leaf, const Form *form, const Effect *result)
{
    const bg_game *game = compiler->game;
    const Program *programs = leaf->amendments->of_type;
    const bool captures = result->type == BG_RESULT_CAPTURE;
    if (!result_has(result->type, RESULT_NEEDS_PIECE) || result->type == BG_RESULT_MOVE ||
        (result_has(result->type, RESULT_HAS_SIDE | RESULT_HAS_KIND) &&
         count_alike(programs[AMEND_ALSO], result, true)) ||
        (result->cell == leaf->target && !captures))
        return DEFER_NOT;
    if (result->cell == subject->origin && result->cell != leaf->target &&
        (!form->moves || changes_mover_twice(leaf, result)))
        return DEFER_NOT;
    for (int type = 0; captures && type < AMEND_TYPES; type++)
        if (type != AMEND_ALSO && reads_move(programs[type]))
            return DEFER_NOT;
    const bool only_promotes = result->type == BG_RESULT_BECOME &&
                               result->cell == subject->origin && result->kind != BG_NONE &&
                               !game->safe.count && !game->kinds[result->kind].royal &&
                               !game->kinds[subject->kind].royal;
    const bool matters = captures
                             ? game->royal_kind != BG_NONE
                             : game->check && result->type != BG_RESULT_TOUCH && !only_promotes;
    return matters ? DEFER_UNSURE : DEFER_FREELY;
}

static bool hand_can_wait(const Compiler *compiler, const Subject *subject, const Leaf *leaf,
                          const Form *form, const Effect *result)
{
    return side_meant(result->side, subject->side) < compiler->game->side_count &&
           (result->type != BG_RESULT_FROM_HAND ||
            (!form->takes &&
             count_alike(leaf->amendments->of_type[AMEND_ALSO], result, false) < 2));
}

static bool only_revives(Program alsos)
{
    for (const Node *node = alsos.nodes; node < alsos.nodes + alsos.count; node++)
        for (uint32_t i = 0; node->type == NODE_LEAF && i < node->leaf->count; i++)
            if (node->leaf->results[i].type != RESULT_REVIVE)
                return false;
    return true;
}

/* A victim is put down only where there is room, though another result might conflict with it. If
 * that is on the origin, the move is like one that puts a piece there by itself. */
static Deferring deferring_of_revival(const Compiler *compiler, const Subject *subject,
                                      const Leaf *leaf, const Form *form, const Effect *result)
{
    const Effect put = {BG_RESULT_PUT, .cell = subject->origin};
    if (!only_revives(leaf->amendments->of_type[AMEND_ALSO]) || !form->moves ||
        result->cell != leaf->target || changes_mover_twice(leaf, &put))
        return DEFER_NOT;
    return compiler->game->check ? DEFER_UNSURE : DEFER_FREELY;
}

Deferring deferring_of(const Compiler *compiler, const Subject *subject, const Leaf *leaf,
                       const Form *form, const Leaf *also)
{
    if (compiler->tables->has_last_stages)
        return DEFER_NOT; /* the stage must see them */
    Deferring all =
        form->moves || form->results[0].type == BG_RESULT_PUT ? DEFER_FREELY : DEFER_NOT;
    for (uint32_t i = 0; i < also->count && all != DEFER_NOT; i++) {
        const Effect *result = &also->results[i];
        Deferring one = DEFER_NOT;
        if (result->type == RESULT_REVIVE)
            one = deferring_of_revival(compiler, subject, leaf, form, result);
        else if (result->type == RESULT_RENEW)
            one = form->moves && result->cell == subject->origin ? DEFER_FREELY : DEFER_NOT;
        else if (result_has(result->type, RESULT_IS_LOCAL) &&
                 result_has(result->type, RESULT_ON_CELL))
            one = deferring_on_cell(compiler, subject, leaf, form, result);
        else if (result_has(result->type, RESULT_IS_LOCAL) &&
                 hand_can_wait(compiler, subject, leaf, form, result))
            one = DEFER_FREELY;
        all = one == DEFER_FREELY ? all : one;
    }
    return all;
}

/* ---- What a word adds ---- */

/* Writes a route's path, less its questions of capture, and gives its length; or BG_NONE if one of
 * them fails. Before its `also`, a word's move captures just if its target is occupied. */
static int path_if(const Routes *route, Cell target, bool captures, Node *path)
{
    int depth = 0;
    for (int i = 0; i < route->depth; i++) {
        const Node *node = route->path[i];
        if (!node_asks_of_capture(node))
            path[depth++] = *node;
        else if (node->type == NODE_VICTIM ? !captures || node->cell != target
                                           : captures == node->question->test->negated)
            return BG_NONE;
    }
    return depth;
}

bool defers_only_on_capture(const Leaf *leaf)
{
    Routes routes;
    Node path[MOST_DEPTH];
    for (routes_of(&routes, leaf->amendments->of_type[AMEND_ALSO]); routes_next(&routes);)
        if (path_if(&routes, leaf->target, false, path) != BG_NONE)
            return false;
    return true;
}

bool has_late_also(const Leaf *leaf)
{
    const Program alsos = leaf->amendments->of_type[AMEND_ALSO];
    for (const Node *node = alsos.nodes; node < alsos.nodes + alsos.count; node++)
        if (node->type == NODE_LEAF && effects_have_late(node->leaf->results, node->leaf->count))
            return true;
    return false;
}

enum { MOST_SPREADS = 8 };

typedef struct {
    Spread items[MOST_SPREADS];
    uint64_t cells[MOST_SPREADS][MAX_GAME_CELLS / 64];
    size_t count;
} Spreads;

/* False unless the route has one result, on a piece, and asks of nothing but that piece. */
static bool add_to_spread(const Compiler *compiler, Spreads *spreads, const Node *path, int depth,
                          const Leaf *also)
{
    if (also->count != 1 || !result_has(also->results->type, RESULT_IS_LOCAL) ||
        !result_has(also->results->type, RESULT_NEEDS_PIECE) || depth > 2)
        return false;
    Spread spread = {{NULL, NULL}, NULL, *also->results};
    for (int i = 0; i < depth; i++) {
        if (!node_reads_state(&path[i]) || path[i].cell != spread.result.cell ||
            !path[i].match->is_quick)
            return false;
        if (path[i].type != NODE_OCCUPIED)
            spread.matches[spread.matches[0] != NULL] = path[i].match;
    }
    spread.result.cell = spread.result.to = 0;
    size_t i = 0;
    while (i < spreads->count && memcmp(&spreads->items[i], &spread, sizeof spread) != 0)
        i++;
    if (i == MOST_SPREADS)
        return false;
    if (i == spreads->count) {
        spreads->items[spreads->count++] = spread;
        memset(spreads->cells[i], 0, (size_t)compiler->tables->words * sizeof(uint64_t));
    }
    bits_add(spreads->cells[i], also->results->cell);
    return true;
}

static const Added *plan_added(Compiler *compiler, const Leaf *leaf, bool captures)
{
    Spreads spreads;
    spreads.count = 0;
    Routes routes;
    Node path[MOST_DEPTH];
    for (routes_of(&routes, leaf->amendments->of_type[AMEND_ALSO]); routes_next(&routes);) {
        const int depth = path_if(&routes, leaf->target, captures, path);
        if (depth != BG_NONE && !add_to_spread(compiler, &spreads, path, depth, routes.leaf->leaf))
            trie_add(&compiler->inner_trie, path, depth, *routes.leaf);
    }
    Added added;
    memset(&added, 0, sizeof added);
    added.rest = compiler_keep_program(compiler, &compiler->inner_trie);
    added.only_captures = !added.rest.count;
    uint64_t cells[MAX_GAME_CELLS / 64] = {0};
    for (size_t i = 0; i < spreads.count; i++) {
        for (int word = 0; word < compiler->tables->words; word++)
            cells[word] |= spreads.cells[i][word];
        spreads.items[i].cells = compiler_keep_set(compiler, spreads.cells[i]);
        added.only_captures &= spreads.items[i].result.type == BG_RESULT_CAPTURE;
    }
    added.spreads = compiler_keep(compiler, spreads.items, spreads.count * sizeof(Spread));
    added.count = spreads.count;
    added.cells = compiler_keep_set(compiler, cells);
    return added.count || added.rest.count ? compiler_keep(compiler, &added, sizeof added) : NULL;
}

static const Leaf *deferring_leaf(const Compiler *compiler, const Node *node, bool moves)
{
    const Form *form =
        node->type == NODE_LEAF && node->leaf->is_word ? &compiler->forms[node->leaf->form] : NULL;
    return form && form->defers && form->moves == moves ? node->leaf : NULL;
}

/* Every word of an entry that has one target, and likewise moves or not, has the same amendments.
 */
static Deferrals plan_deferrals(Compiler *compiler, Program all, bool moves)
{
    uint64_t targets[MAX_GAME_CELLS / 64] = {0};
    size_t count = 0;
    for (size_t i = 0; i < all.count; i++) {
        const Leaf *leaf = deferring_leaf(compiler, &all.nodes[i], moves);
        count += leaf && !bits_have(targets, leaf->target);
        if (leaf)
            bits_add(targets, leaf->target);
    }
    Deferral *items =
        count ? compiler_alloc(compiler, &compiler->arena, count, sizeof *items) : NULL;
    for (size_t i = 0; items && i < all.count; i++) {
        const Leaf *leaf = deferring_leaf(compiler, &all.nodes[i], moves);
        if (!leaf)
            continue;
        Deferral *deferral = &items[bits_below(targets, leaf->target)];
        for (int captures = 0; captures < 2; captures++)
            deferral->added[captures] = plan_added(compiler, leaf, captures);
        for (uint32_t n = 0; n < leaf->count; n++)
            if (leaf->results[n].type == BG_RESULT_MOVE)
                deferral->turn = leaf->results[n].frame;
    }
    return (Deferrals){items ? compiler_keep_set(compiler, targets) : NULL, items};
}

void list_deferrals(Compiler *compiler, Entry *entry)
{
    if (!compiler->tables->head.defers)
        return;
    const Deferrals both[] = {plan_deferrals(compiler, entry->all, false),
                              plan_deferrals(compiler, entry->all, true)};
    entry->deferrals = compiler_keep(compiler, both, sizeof both);
}
