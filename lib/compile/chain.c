/* Chains: moves in which each stage takes the piece to another cell, may capture, and does no more,
 * as in draughts and Halma. Their results are the piece's way and its victims, so nothing need be
 * composed or settled. A stage changes only the slots, and tests of earlier stages read the links.
 *
 * At any other stage or test the chain gives up, and play/stages.c searches the move. The moves
 * that it has found by then are merged with those of the search. */
#include "compile/run.h"
#include "compile/stages.h"
#include "play/stages.h"
#include "rules/formula.h"

enum { MOST_VICTIMS = 64 };

typedef struct {
    Trial *trial;
    const bg_game *game;
    Piece *slots;
    const Move *first;
    Cell victims[MOST_VICTIMS]; /* of the stages that are on the board */
    bool gave_up;
} Chain;

/* One stage, and what those up to it have done. */
typedef struct Link {
    const struct Link *parent;
    const Rule *rule;
    Piece mover;
    Cell from, to;
    int depth;
    int first_victim, victim_count; /* its own are the last */
    uint64_t victims_key, route_key;
    bool compulsory;
} Link;

static bool has_taken(const Chain *chain, const Link *link, int first, Cell cell)
{
    for (int i = first; i < link->victim_count; i++)
        if (chain->victims[i] == cell)
            return true;
    return false;
}

static bool has_reached(const Link *link, Cell cell)
{
    while (link && link->to != cell)
        link = link->parent;
    return link != NULL;
}

/* ---- Tests. `next` is the stage being amended, or NULL. ---- */

static bool passes_otherwise(Chain *chain, const Link *link, const Link *next, const Node *node)
{
    if (node->type == NODE_SIGHT)
        return sight_holds_in_slots(node->sight, chain->trial->asker.position);
    const Test *test = node->type == NODE_TEST ? node->question->test : NULL;
    const bool is_now = test && !test->ago && !test->after;
    if (is_now && test->type == TEST_LAST_MOVER)
        return state_matches(&test->state, link->mover, chain->trial->asker.side) != test->negated;
    if (is_now && test->type == TEST_CAPTURING && next)
        return (next->victim_count > next->first_victim) != test->negated;
    chain->gave_up = true;
    return false;
}

ALWAYS_INLINE bool passes(Chain *chain, const Link *link, const Link *next, const Node *node)
{
    switch (node->type == NODE_TEST ? node->question->of_stages : ASKS_MORE) {
    case ASKS_LAST_FROM:
        return (node->cell == link->from) != node->question->test->negated;
    case ASKS_LAST_TO:
        return (node->cell == link->to) != node->question->test->negated;
    case ASKS_VISITED:
        return (node->cell == chain->first->from || has_reached(link, node->cell)) !=
               node->question->test->negated;
    case ASKS_TAKEN:
        return has_taken(chain, link, 0, node->cell) != node->question->test->negated;
    case ASKS_MORE:
        break;
    }
    return passes_otherwise(chain, link, next, node);
}

/* The next leaf from `node` on whose route holds, or `end`. */
ALWAYS_INLINE const Node *find_leaf(Chain *chain, const Link *link, const Link *next,
                                    const Node *node, const Node *end)
{
    while (node < end && node->type != NODE_LEAF) {
        const bool held = node->type == NODE_EMPTY      ? !chain->slots[node->cell]
                          : node->type == NODE_OCCUPIED ? chain->slots[node->cell] != 0
                          : node->type == NODE_MATCH
                              ? match_holds(node->match, chain->slots[node->cell])
                              : passes(chain, link, next, node);
        node += held ? 1 : 1 + node->under;
    }
    return node;
}

/* False if the stage is forbidden. */
static bool amend(Chain *chain, Link *next, const Amendments *amendments)
{
    unsigned held = 0;
    for (int type = 0; type < AMEND_TYPES; type++) {
        const Program program = amendments->of_type[type];
        if (program.count &&
            find_leaf(chain, next->parent, next, program.nodes, program.nodes + program.count) !=
                program.nodes + program.count)
            held |= 1U << type;
    }
    chain->gave_up |= held & ~(1U << AMEND_FORBID | 1U << AMEND_COMPULSORY);
    next->compulsory |= held >> AMEND_COMPULSORY & 1;
    return !(held >> AMEND_FORBID & 1);
}

/* ---- Stages ---- */

/* Notes the victims of a link, whose results need not be settled. False if it is no stage of a
 * chain. */
ALWAYS_INLINE bool read_results(Chain *chain, Link *link, const Effect *results, size_t count)
{
    bool moves = false;
    for (size_t i = 0; i < count; i++) {
        const bool is_move = results[i].type == BG_RESULT_MOVE;
        if (is_move ? results[i].cell != link->from || results[i].to != link->to
                    : results[i].type != BG_RESULT_CAPTURE || results[i].cell == link->from)
            return false;
        moves |= is_move;
        const Cell cell = is_move ? link->to : results[i].cell;
        if (!chain->slots[cell] || has_taken(chain, link, link->first_victim, cell))
            continue;
        if (link->victim_count == MOST_VICTIMS || chain->game->has_hands)
            return false;
        chain->victims[link->victim_count++] = cell;
        link->victims_key += hash_mix(0, (uint64_t)cell);
    }
    return moves && link->to != link->from;
}

static void finish(const Chain *chain, const Link *link)
{
    const Move *first = chain->first;
    Effect results[1 + MOST_VICTIMS];
    results[0] = (Effect){BG_RESULT_MOVE, .cell = first->from, .to = link->to};
    Move move = {results,     1,        first->kind,
                 first->from, link->to, link->parent ? link->to : first->written};
    for (int i = 0; i < link->victim_count; i++)
        if (chain->victims[i] != link->to)
            move.count = effects_insert(results, move.count,
                                        (Effect){BG_RESULT_CAPTURE, .cell = chain->victims[i]});
    trial_finish(chain->trial, &move, link->compulsory);
}

/* Tells apart the states that later stages can. */
static uint64_t key_of(const bg_game *game, Link *link)
{
    if (game->stage_uses & USES_STAGES && !has_reached(link->parent, link->to))
        link->route_key += hash_mix(1, (uint64_t)link->to << 16);
    uint64_t key = link->victims_key + link->route_key + link->rule->key;
    if (game->stage_uses & USES_PAST)
        key += hash_mix(link->parent->victims_key, (uint64_t)link->from);
    return hash_mix(key, (uint64_t)link->to << 1 | link->compulsory);
}

static void visit(Chain *chain, const Link *link);

/* Whether the leaf gives a stage. One that brings back the position before the move is none. */
static bool take_leaf(Chain *chain, const Link *parent, const Stage *stage, const Leaf *leaf)
{
    Trial *trial = chain->trial;
    Link link = *parent;
    link.parent = parent;
    link.rule = &chain->game->kinds[trial->kind].stage_rules.items[stage->first + leaf->rule];
    link.mover = chain->slots[parent->to];
    link.from = parent->to;
    link.to = leaf->to;
    link.depth++;
    link.first_victim = parent->victim_count;
    chain->gave_up |= !stage->only || !read_results(chain, &link, leaf->results, leaf->count);
    if (chain->gave_up || (leaf->amendments && !amend(chain, &link, leaf->amendments)))
        return false;
    chain->gave_up |= !stages_spend(trial, stage, link.depth);
    const bool is_stage = link.victim_count || link.to != chain->first->from;
    if (is_stage && !chain->gave_up &&
        stages_note_state(trial, key_of(chain->game, &link), link.depth))
        visit(chain, &link);
    return is_stage;
}

/* As go_on in play/stages.c. */
static bool go_on(Chain *chain, const Link *link)
{
    const Asker *asker = &chain->trial->asker;
    const int kind = chain->trial->kind;
    const Stage *binding = NULL;
    FOR_EACH (stage, &chain->game->kinds[kind].stages) {
        if ((binding && binding->key != stage->key) ||
            (stage->only && stage->only_key != link->rule->key))
            continue;
        const Entry *entry = stage_entry(asker->position, asker->side, kind, stage, link->to);
        chain->gave_up |= !entry;
        if (chain->gave_up || !entry->all.count)
            continue;
        const Node *node = entry->all.nodes, *end = node + entry->all.count;
        for (; !chain->gave_up && (node = find_leaf(chain, link, NULL, node, end)) < end; node++)
            if (take_leaf(chain, link, stage, node->leaf) && !stage->optional)
                binding = stage;
    }
    return binding != NULL;
}

static void visit(Chain *chain, const Link *link)
{
    Piece *slots = chain->slots, taken[MOST_VICTIMS];
    for (int i = link->first_victim; i < link->victim_count; i++) {
        taken[i] = slots[chain->victims[i]];
        slots[chain->victims[i]] = 0;
    }
    slots[link->from] = 0;
    slots[link->to] = link->mover & ~(Piece)PIECE_UNMOVED;
    if (!go_on(chain, link) && !chain->gave_up)
        finish(chain, link);
    slots[link->to] = 0;
    slots[link->from] = link->mover;
    for (int i = link->first_victim; i < link->victim_count; i++)
        slots[chain->victims[i]] = taken[i];
}

bool run_chain(Trial *trial, const Move *first, bool compulsory)
{
    Chain chain;
    chain.trial = trial;
    chain.game = trial->pipeline.game;
    chain.slots = trial->asker.position->slots;
    chain.first = first;
    chain.gave_up = false;
    if (first->from == BG_NONE || chain.game->kinds[trial->kind].carried)
        return false;
    Link link = {NULL,        trial_rule(trial), chain.slots[first->from],
                 first->from, first->to,         .compulsory = compulsory};
    if (chain.game->stage_uses & USES_STAGES)
        link.route_key = hash_mix(1, (uint64_t)link.to << 16);
    if (!read_results(&chain, &link, first->effects, first->count))
        return false;
    visit(&chain, &link);
    return !chain.gave_up;
}
