/* Adding a rule's route to its program. An `also` whose outcome hardly depends on the position is
 * made part of the route and of its leaf's results, so that the move needs no amending. */
#include "compile/compiler.h"
#include "rules/redirect.h"

#include <string.h>

static const Amendments *without_alsos(Compiler *compiler, const Amendments *amendments)
{
    Amendments rest;
    memcpy(&rest, amendments, sizeof rest);
    rest.of_type[AMEND_ALSO] = rest.in_attack[AMEND_ALSO] = (Program){0};
    rest.types &= ~(1U << AMEND_ALSO);
    return rest.types ? compiler_keep(compiler, &rest, sizeof rest) : NULL;
}

/* A leaf like another, which has these results and no `also`. */
static Leaf *leaf_with(Compiler *compiler, const Leaf *leaf, const Effect *results, size_t count)
{
    Leaf *copy = compiler_alloc(compiler, &compiler->scratch, 1, sizeof *copy);
    if (!copy)
        return NULL;
    compiler->tables->absorbs = true;
    *copy = *leaf;
    copy->results = compiler_keep(compiler, results, count * sizeof *results);
    copy->count = (uint32_t)count;
    copy->amendments = without_alsos(compiler, leaf->amendments);
    return copy;
}

static void add_route(Compiler *compiler, const Node *path, int depth, const Leaf *leaf)
{
    if (compiler_is_ok(compiler))
        trie_add(&compiler->rule_trie, path, depth, (Node){NODE_LEAF, .leaf = leaf});
}

/* The one result that the `also` of a plain move adds on its origin: always, or with `on_capture`
 * set just if it captures. Otherwise NULL. */
static const Effect *only_also(const Subject *subject, const Leaf *leaf, bool *on_capture)
{
    if (!leaf->amendments || !subject->piece || leaf->count != 1 ||
        leaf->results->type != BG_RESULT_MOVE || leaf->results->cell != subject->origin ||
        leaf->results->to == subject->origin)
        return NULL;
    const Program alsos = leaf->amendments->of_type[AMEND_ALSO];
    *on_capture = alsos.count == 2 && alsos.nodes->type == NODE_TEST &&
                  node_asks_of_capture(alsos.nodes) && !alsos.nodes->question->test->negated;
    const Leaf *also = alsos.count == 1U + *on_capture ? alsos.nodes[*on_capture].leaf : NULL;
    return also && also->count == 1 && also->results->cell == subject->origin ? also->results
                                                                              : NULL;
}

/* ---- Sending the mover ---- */

static bool options_only_change_kind(const Subject *subject, const Leaf *leaf)
{
    const Program options = leaf->amendments->of_type[AMEND_OPTION];
    for (size_t i = 0; i < options.count; i++)
        if (options.nodes[i].type == NODE_LEAF &&
            (options.nodes[i].leaf->count != 1 ||
             options.nodes[i].leaf->results->type != BG_RESULT_BECOME ||
             options.nodes[i].leaf->results->cell != subject->origin))
            return false;
    return true;
}

/* The leaf's move where it does not capture, which ends on `to`. */
static void add_quiet_route(Compiler *compiler, const Node *path, int depth, const Leaf *leaf,
                            Cell to)
{
    const Cell reached = leaf->results->to;
    Node quiet[MOST_DEPTH];
    int length = 0;
    for (const Node *node = path; node < path + depth; node++)
        if (node->cell != reached || !node_reads_state(node))
            quiet[length++] = *node;
        else if (!node->match->empty)
            return;
    quiet[length++] = occupancy_node(compiler, reached, true);
    if (to != reached)
        quiet[length++] = occupancy_node(compiler, to, true);
    Effect move = *leaf->results;
    move.to = to;
    Leaf *sent = leaf_with(compiler, leaf, &move, 1);
    if (sent && to != reached)
        sent->to = (int16_t)to;
    add_route(compiler, quiet, length, sent);
}

/* The leaf of a capture whose mover is then sent on, if there is room. */
static Leaf *sent_capture(Compiler *compiler, const Subject *subject, const Leaf *leaf,
                          const Effect *send)
{
    const Cell reached = leaf->results->to;
    Effect results[2 * EFFECTS_PER_LATE_RESULT] = {*leaf->results, *send};
    size_t count = 2;
    Cell to = leaf->to;
    compiler->slots[subject->origin] = compiler->slots[reached] = subject->piece;
    effects_redirect(compiler->game, compiler->slots, subject->side, results, &count,
                     subject->origin, &to);
    effects_settle(compiler->game, compiler->slots, subject->side, subject->kind, results, &count);
    compiler->slots[subject->origin] = compiler->slots[reached] = 0;
    Leaf *sent = leaf_with(compiler, leaf, results, count);
    if (sent)
        sent->to = (int16_t)to;
    return sent;
}

/* Makes a path ask that a leaf's move captures. False if it cannot. */
static bool ask_for_victim(const Compiler *compiler, const Leaf *leaf, Node *path, int *depth)
{
    for (const Node *node = path; node < path + *depth; node++)
        if (node->cell == leaf->results->to && node->type == NODE_EMPTY)
            return false;
    path[(*depth)++] = occupancy_node(compiler, leaf->results->to, false);
    return true;
}

/* The leaf's move where it captures, if attacks heed the send: it becomes part of the route. */
static void add_sent_capture(Compiler *compiler, const Subject *subject, Node *path, int depth,
                             const Leaf *leaf, const Effect *send)
{
    if (!ask_for_victim(compiler, leaf, path, &depth))
        return;
    const Leaf *sent = sent_capture(compiler, subject, leaf, send);
    if (sent && sent->to != subject->origin && sent->to != leaf->results->to)
        path[depth++] = occupancy_node(compiler, sent->to, true);
    add_route(compiler, path, depth, sent);
}

/* The same, if they do not: the leaf stays, and may point to the move that amending gives. */
static void add_amended_capture(Compiler *compiler, const Subject *subject, Node *path, int depth,
                                const Leaf *leaf, const Effect *send)
{
    if (!ask_for_victim(compiler, leaf, path, &depth))
        return;
    Leaf *sent = leaf->amendments->types == 1U << AMEND_ALSO && !compiler->tables->frame_stride &&
                         !subject->stage
                     ? sent_capture(compiler, subject, leaf, send)
                     : NULL;
    Leaf *copy = sent ? compiler_alloc(compiler, &compiler->scratch, 1, sizeof *copy) : NULL;
    if (copy) {
        *copy = *leaf;
        copy->sent = sent;
        sent->can_settle = sent->is_settled = true;
        sent->is_whole = !leaf_may_go_on(compiler, subject, leaf, true);
    }
    add_route(compiler, path, depth, copy ? copy : leaf);
}

/* A capture's route may ask for an empty cell to be sent to only if attacks do, and nothing reads
 * the rules unamended. Where an option changes the kind, the home may change with it. */
static bool can_send_capture(const Compiler *compiler, const Leaf *leaf)
{
    const Amendments *amendments = leaf->amendments;
    return amendments->types == 1U << AMEND_ALSO && !compiler->has_observers &&
           !compiler->tables->frame_stride &&
           amendments->in_attack[AMEND_ALSO].nodes == amendments->of_type[AMEND_ALSO].nodes;
}

/* Whether a leaf's one `also` sends a piece, and asks only whether some cell is empty. */
static bool sends_by_occupancy(const Compiler *compiler, const Subject *subject, const Leaf *leaf)
{
    const Program alsos = leaf->amendments ? leaf->amendments->of_type[AMEND_ALSO] : (Program){0};
    return alsos.count == 2 && subject->piece &&
           !compiler->game->kinds[subject->kind].amends_attacks &&
           (alsos.nodes->type == NODE_EMPTY || alsos.nodes->type == NODE_OCCUPIED) &&
           alsos.nodes[1].leaf->count == 1 && alsos.nodes[1].leaf->results->type == RESULT_SEND;
}

/* Adds a route on which that `also` always holds, and one on which it never does. */
static void fork_route(Compiler *compiler, const Subject *subject, Node *path, int depth,
                       const Leaf *leaf)
{
    const Node *test = leaf->amendments->of_type[AMEND_ALSO].nodes;
    Answer holds = MAYBE;
    for (const Node *node = path; node < path + depth; node++)
        if (node->cell == test->cell && (node->type == NODE_EMPTY || node->type == NODE_OCCUPIED))
            holds = node->type == test->type ? YES : NO;
    Amendments always;
    memcpy(&always, leaf->amendments, sizeof always);
    always.of_type[AMEND_ALSO] = (Program){test + 1, 1};
    for (int sends = holds != NO; sends >= (holds == YES); sends--) {
        Leaf *fork = leaf_with(compiler, leaf, leaf->results, leaf->count);
        if (fork && sends)
            fork->amendments = compiler_keep(compiler, &always, sizeof always);
        path[depth] = occupancy_node(compiler, test->cell, sends == (test->type == NODE_EMPTY));
        add_rule_route(compiler, subject, path, depth + (holds == MAYBE), fork);
    }
}

void add_rule_route(Compiler *compiler, const Subject *subject, Node *path, int depth,
                    const Leaf *leaf)
{
    bool on_capture = false;
    /* In an attack, a later stage starts from where the move would end without its `also`. */
    const bool may_absorb = compiler_is_ok(compiler) && !compiler->game->has_capturing_stages;
    const Effect *also = may_absorb ? only_also(subject, leaf, &on_capture) : NULL;
    const bool sends = also && also->type == RESULT_SEND;
    if (may_absorb && sends_by_occupancy(compiler, subject, leaf)) {
        fork_route(compiler, subject, path, depth, leaf);
    } else if (sends && on_capture && !subject->stage && can_send_capture(compiler, leaf)) {
        add_sent_capture(compiler, subject, path, depth, leaf, also);
        add_quiet_route(compiler, path, depth, leaf, leaf->results->to);
    } else if (sends && !on_capture && also->to != TO_HOME && also->to != subject->origin &&
               also->to != leaf->results->to && options_only_change_kind(subject, leaf)) {
        add_amended_capture(compiler, subject, path, depth, leaf, also);
        add_quiet_route(compiler, path, depth, leaf, also->to);
    } else if (also && also->type == BG_RESULT_PUT && !on_capture &&
               !compiler->game->kinds[subject->kind].amends_attacks) {
        /* A put where the mover was captures nothing, so attacks stay as they are. */
        add_route(compiler, path, depth,
                  leaf_with(compiler, leaf, (Effect[]){*leaf->results, *also}, 2));
    } else {
        add_route(compiler, path, depth, leaf);
    }
}
