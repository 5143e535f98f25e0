#include "compile/run.h"
#include "compile/stages.h"
#include "play/observe.h"

bool sight_holds_in_slots(const Sight *sight, const bg_position *position)
{
    for (int i = 0; i < position->words; i++)
        for (uint64_t bits = sight->cells[i]; bits; bits &= bits - 1)
            if (match_holds(sight->match, position->slots[64 * i + __builtin_ctzll(bits)]))
                return !sight->test->negated;
    return sight->test->negated;
}

bool sight_holds(const Sight *sight, const bg_position *position)
{
    if (!sight->match->is_quick || sight->match->empty)
        return sight_holds_in_slots(sight, position);
    uint64_t seen = 0;
    for (int i = 0; i < position->words; i++)
        seen |= sight->cells[i] & match_pieces(sight->match, position->sets, position->words, i);
    return (seen != 0) != sight->test->negated;
}

bool quick_test_holds(const QuickTest *test, const bg_position *position)
{
    int count = test->match ? 0 : (int)position->slots[test->slot];
    for (int i = 0; test->match && i < position->words; i++)
        count += count_bits((match_pieces(test->match, position->sets, position->words, i) |
                             (test->match->empty ? ~position_set(position, SET_OCCUPIED)[i] : 0)) &
                            test->cells[i]);
    return quick_test_takes(test, count);
}

/* ---- Amendments ---- */

static bool run_round(Round *round, const Asker *asker, const Node *node, const Node *end);

/* What is under a victim's node is tried once for each result that captures there. */
static bool run_for_victim(Round *round, const Asker *asker, const Node *node)
{
    for (size_t i = 0; i < round->draft.count; i++)
        if (round_victim(round, i) == node->cell &&
            !run_round(round, asker, node + 1, node + 1 + node->under))
            return false;
    return true;
}

/* False once the round is over. */
static bool run_round(Round *round, const Asker *asker, const Node *node, const Node *end)
{
    for (; node < end; node++) {
        if (node->type == NODE_LEAF) {
            if (!round_apply(round, node->leaf->results, node->leaf->count))
                return false;
        } else if (node->type == NODE_VICTIM) {
            if (!run_for_victim(round, asker, node))
                return false;
            node += node->under;
        } else if (!node_holds(asker, node)) {
            node += node->under;
        }
    }
    return true;
}

static void run_amendments(Round *round)
{
    const Pipeline *pipeline = round->pipeline;
    const Amendments *amendments = pipeline->source;
    Program program =
        pipeline->attacking ? amendments->in_attack[round->type] : amendments->of_type[round->type];
    Asker asker = ((const Trial *)pipeline)->asker;
    asker.draft = &round->draft;
    if (program.count)
        run_round(round, &asker, program.nodes, program.nodes + program.count);
}

/* ---- Rules ---- */

/* A word can capture only on its target. */
ALWAYS_INLINE bool may_take(const Leaf *leaf, Cell cell)
{
    return !leaf->is_word || leaf->target == cell;
}

static Move move_of(const Trial *trial, const Leaf *leaf)
{
    Cell from = trial->dropping ? BG_NONE : trial->asker.origin;
    return (Move){leaf->results, leaf->count, trial->kind, from, leaf->to, leaf->written};
}

static void amend(Trial *trial, const Leaf *leaf, Move move, unsigned types)
{
    trial->pipeline.try_amendments = run_amendments;
    trial->pipeline.source = leaf->amendments;
    trial->pipeline.amended = types;
    Draft draft = {.kind = move.kind, .from = move.from, .to = move.to, .written = move.written};
    pipeline_run(&trial->pipeline, draft, move.effects, move.count);
}

ALWAYS_INLINE void run_leaf(Trial *trial, const Leaf *leaf)
{
    size_t count = trial->moves || may_take(leaf, trial->target) ? leaf->count : 0;
    if (!trial_wants(trial, leaf->results, count))
        return;
    Move move = move_of(trial, leaf);
    trial->rule = leaf->rule;
    if (leaf->is_settled && leaf->is_whole)
        trial_finish(trial, &move, false);
    else if (leaf->is_settled)
        trial_accept(trial, &move, false);
    else
        amend(trial, leaf, move, leaf->amendments ? leaf->amendments->types : 0);
}

static void run_program(Trial *trial, const Entry *entry)
{
    /* A hook must see the stages' own moves, and in an attack the rules' own results. */
    const Tables *tables = tables_of(trial->asker.position);
    if (!entry || !entry->has_program ||
        (trial->hooked && (tables->unrolls || (!trial->moves && tables->absorbs)))) {
        trial_walk(trial);
        return;
    }
    FOR_EACH_LEAF (node, &trial->asker, entry->all)
        if (!trial->pipeline.stop)
            run_leaf(trial, node->leaf);
}

static bool run_all(Trial *trial, const Entry *entry)
{
    run_program(trial, entry);
    return trial_end(trial);
}

/* An entry is for a piece that stands on its origin, which an earlier stage may have changed. */
void run_stage(Trial *trial)
{
    const Asker *asker = &trial->asker;
    run_program(trial, side_may_move(asker->side, asker->position->slots[asker->origin])
                           ? stage_entry(asker->position, asker->side, trial->kind, trial->stage,
                                         asker->origin)
                           : NULL);
}

void run_entry(bg_position *position, const Entry *entry, int kind, Cell origin, bg_moves *moves)
{
    Trial trial;
    trial_begin(&trial, position, position_now(position)->side, kind, origin, moves, BG_NONE);
    run_all(&trial, entry);
}

void run_piece(bg_position *position, Cell cell, bg_moves *moves)
{
    const Entry *entry = tables_entry(position, position_now(position)->side, cell);
    run_entry(position, entry, piece_kind(position->slots[cell]), cell, moves);
}

bool run_attack(bg_position *position, const Entry *entry, int side, int kind, Cell origin,
                Cell target)
{
    Trial trial;
    trial_begin(&trial, position, side, kind, origin, NULL, target);
    return run_all(&trial, entry);
}

bool run_capture(bg_position *position, int side, Cell origin, Cell target)
{
    const Entry *entry = tables_entry(position, side, origin);
    if (!entry->has_program)
        return walk_finds_capture(position, side, origin, target);
    const Asker asker = {position, side, origin, .attacking = true};
    FOR_EACH_LEAF (node, &asker, entry->all) {
        const Move move = {node->leaf->results, .count = node->leaf->count};
        if (may_take(node->leaf, target) && move_takes(position, &move, target))
            return true;
    }
    return false;
}

void run_compound(Trial *trial, const Leaf *leaf)
{
    run_leaf(trial, leaf);
}

void run_words(bg_position *position, const Entry *entry, int kind, Cell origin, uint16_t form,
               const uint64_t *targets, bg_moves *moves)
{
    Trial trial;
    trial_begin(&trial, position, position_now(position)->side, kind, origin, moves, BG_NONE);
    FOR_EACH_LEAF (node, &trial.asker, entry->all)
        if (node->leaf->is_word && node->leaf->form == form &&
            bits_have(targets, node->leaf->target))
            run_leaf(&trial, node->leaf);
    trial_end(&trial);
}

bool run_safety(bg_position *position, Cell cell, int side)
{
    const Entry *entry = tables_safety(position, side, cell);
    if (entry->is_walked)
        return walk_finds_safety(position, cell, side);
    const Asker asker = {position, side, cell, .attacking = true};
    FOR_EACH_LEAF (node, &asker, entry->all)
        return true;
    return false;
}
