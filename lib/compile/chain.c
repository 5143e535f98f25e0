/* Chains: moves in which each stage takes the piece to another cell, may capture, and does no more,
 * as in draughts and Halma. Their results are the piece's way and its victims, so nothing need be
 * composed or settled. At any other stage the chain gives up, and stages.c searches the move. The
 * moves that it has found by then are merged with those of the search. */
#include "compile/run.h"
#include "compile/stages.h"
#include "play/make.h"
#include "play/stages.h"
#include "rules/formula.h"

enum { MOST_VICTIMS = 64 };

typedef struct {
    Trial *trial;
    const Move *first;
    Cell victims[MOST_VICTIMS]; /* of the stages that are on the board */
    bool gave_up;
} Chain;

/* The state after some stages. */
typedef struct Link {
    const struct Link *parent;
    const Rule *rule;
    Cell cell;
    int depth, victim_count;
    uint64_t victims_key, route_key;
    bool compulsory;
} Link;

static bool note_victim(Chain *chain, Link *link, Cell cell)
{
    const bg_position *position = chain->trial->asker.position;
    if (link->victim_count == MOST_VICTIMS ||
        position->game->kinds[piece_kind(position->slots[cell])].captured_as != BG_NONE)
        return false;
    chain->victims[link->victim_count++] = cell;
    link->victims_key += hash_mix(0, (uint64_t)cell);
    return true;
}

static bool is_new_victim(const Chain *chain, const Link *link, int first, Cell cell)
{
    for (int i = first; i < link->victim_count; i++)
        if (chain->victims[i] == cell)
            return false;
    return chain->trial->asker.position->slots[cell];
}

/* Notes the victims of a stage from `from` to the link's cell, whose results need not be settled.
 * False if it is no stage of a chain. */
ALWAYS_INLINE bool read_link(Chain *chain, Link *link, Cell from, const Effect *results,
                             size_t count)
{
    const Cell to = link->cell;
    const int first = link->victim_count;
    int moves = 0;
    for (const Effect *result = results; result < results + count; result++) {
        const bool is_move = result->type == BG_RESULT_MOVE;
        if (is_move ? result->cell != from || result->to != to
                    : result->type != BG_RESULT_CAPTURE || result->cell == from)
            return false;
        const Cell cell = is_move ? to : result->cell;
        if (is_new_victim(chain, link, first, cell) && !note_victim(chain, link, cell))
            return false;
        moves += is_move;
    }
    return moves && to != from;
}

static void go_on(Chain *chain, const Link *link);

static void visit(Chain *chain, const Link *link)
{
    bg_position *position = chain->trial->asker.position;
    const Cell from = link->parent ? link->parent->cell : chain->first->from, to = link->cell;
    const int first = link->parent ? link->parent->victim_count : 0;
    if (!reserve_ply(position, 2 + MOST_VICTIMS))
        return;
    const Piece *slots = position->slots;
    Change *const changes = &position->changes.items[position->changes.count], *end = changes;
    *end++ = (Change){from, slots[from], 0, false};
    *end++ = (Change){to, slots[to], slots[from] & ~(Piece)PIECE_UNMOVED, slots[to] != 0};
    for (int i = first; i < link->victim_count; i++)
        if (chain->victims[i] != to)
            *end++ = (Change){chain->victims[i], slots[chain->victims[i]], 0, true};
    position_apply_stage(position, slots[from], from, to, (size_t)(end - changes));
    position_now(position)->is_plain = end == changes + 2;
    go_on(chain, link);
    position_undo_stage(position);
}

static void finish(const Chain *chain, const Link *link)
{
    Effect results[1 + MOST_VICTIMS];
    Move move = *chain->first;
    results[0] = (Effect){BG_RESULT_MOVE, .cell = move.from, .to = link->cell};
    move = (Move){results,   1,          move.kind,
                  move.from, link->cell, link->parent ? link->cell : move.written};
    for (int i = 0; i < link->victim_count; i++)
        if (chain->victims[i] != link->cell)
            move.count = effects_insert(results, move.count,
                                        (Effect){BG_RESULT_CAPTURE, .cell = chain->victims[i]});
    trial_finish(chain->trial, &move, link->compulsory);
}

/* Tells apart the states that later stages can. */
static uint64_t key_of(const bg_game *game, Link *link)
{
    const Link *before = link->parent;
    while (game->stage_uses & USES_STAGES && before && before->cell != link->cell)
        before = before->parent;
    link->route_key += before ? 0 : hash_mix(1, (uint64_t)link->cell << 16);
    uint64_t key = link->victims_key + link->route_key + link->rule->key;
    if (game->stage_uses & USES_PAST)
        key += hash_mix(link->parent->victims_key, (uint64_t)link->parent->cell);
    return hash_mix(key, (uint64_t)link->cell << 1 | link->compulsory);
}

/* Whether the leaf gives a stage. One that brings back the position before the move is none. */
static bool take_leaf(Chain *chain, const Link *parent, const Stage *stage, const Leaf *leaf)
{
    Trial *trial = chain->trial;
    bg_position *position = trial->asker.position;
    Link link = *parent;
    link.parent = parent;
    link.rule = &position->game->kinds[trial->kind].stage_rules.items[stage->first + leaf->rule];
    link.cell = leaf->to;
    link.depth++;
    const unsigned idle = (unsigned)parent->compulsory << AMEND_COMPULSORY;
    if (!stage->only || (leaf->amendments && leaf->amendments->types & ~idle) ||
        !stages_spend(trial, stage, link.depth) ||
        !read_link(chain, &link, parent->cell, leaf->results, leaf->count)) {
        chain->gave_up = true;
        return false;
    }
    const bool is_stage = link.victim_count || link.cell != chain->first->from;
    if (is_stage && stages_note_state(trial, key_of(position->game, &link), link.depth))
        visit(chain, &link);
    return is_stage;
}

/* As go_on in stages.c. */
static void go_on(Chain *chain, const Link *link)
{
    const Trial *trial = chain->trial;
    bg_position *position = trial->asker.position;
    const Asker asker = {position, trial->asker.side, link->cell, .attacking = false};
    const Stage *binding = NULL;
    FOR_EACH (stage, &position->game->kinds[trial->kind].stages) {
        if ((binding && binding->key != stage->key) ||
            (stage->only && stage->only_key != link->rule->key))
            continue;
        const Entry *entry = stage_entry(position, asker.side, trial->kind, stage, link->cell);
        chain->gave_up |= !entry;
        if (chain->gave_up)
            return;
        FOR_EACH_LEAF (node, &asker, entry->all)
            if (!chain->gave_up && take_leaf(chain, link, stage, node->leaf) && !stage->optional)
                binding = stage;
    }
    if (!binding && !chain->gave_up)
        finish(chain, link);
}

bool run_chain(Trial *trial, const Move *first, bool compulsory)
{
    bg_position *position = trial->asker.position;
    Chain chain;
    chain.trial = trial;
    chain.first = first;
    chain.gave_up = false;
    Link link = {.rule = trial_rule(trial), .cell = first->to, .compulsory = compulsory};
    if (position->game->stage_uses & USES_STAGES)
        link.route_key = hash_mix(1, (uint64_t)link.cell << 16);
    if (first->from == BG_NONE || position->game->kinds[trial->kind].carried ||
        !read_link(&chain, &link, first->from, first->effects, first->count))
        return false;
    visit(&chain, &link);
    return !chain.gave_up;
}
