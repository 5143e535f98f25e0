/* The results that a word has deferred, worked out in the position before its move. */
#include "compile/run.h"

static const Leaf *leaf_of(bg_position *position, const Form *form, const Move *move, Cell target)
{
    const int side = position_now(position)->side;
    const Drop *drop = army_of(position, side)->drops;
    while (move->from == BG_NONE && drop->kind != move->kind)
        drop++;
    const Entry *entry =
        move->from == BG_NONE ? &drop->entries[target] : tables_entry(position, side, move->from);
    const Deferral *deferral = entry->deferrals;
    while (deferral->target != target || deferral->moves != form->moves)
        deferral++;
    return deferral->leaf;
}

static void push_results(const Asker *asker, int kind, const Leaf *leaf)
{
    bg_position *position = asker->position;
    Effects *drafts = &position->drafts;
    if (!array_reserve(drafts, leaf->count)) {
        position->failure = BG_ERROR_MEMORY;
        return;
    }
    Effect *out = &drafts->items[drafts->count];
    for (const Effect *result = leaf->results; result < leaf->results + leaf->count; result++) {
        *out = *result;
        out->side = (uint8_t)side_meant(result->side, asker->side);
        out->kind = result->kind == BG_NONE ? kind : result->kind;
        if (result->type == BG_RESULT_TO_HAND || result->type == BG_RESULT_FROM_HAND)
            out++->cell = BG_NONE;
        else
            out += position->slots[result->cell] != 0;
    }
    drafts->count = (size_t)(out - drafts->items);
}

/* Before its `also`, a word's move captures just if its target is occupied. */
static void push_alsos(const Asker *asker, int kind, Cell target, Program alsos)
{
    const Piece *slots = asker->position->slots;
    const bool captures = slots[target];
    for (const Node *node = alsos.nodes, *end = node + alsos.count; node < end; node++)
        if (node_reads_state(node))
            node += match_holds(node->match, slots[node->cell]) ? 0 : node->under;
        else if (node->type == NODE_LEAF)
            push_results(asker, kind, node->leaf);
        else if (node->type == NODE_VICTIM)
            node += captures && node->cell == target ? 0 : node->under;
        else if (node_asks_of_capture(node))
            node += captures != node->question->test->negated ? 0 : node->under;
        else if (!node_holds(asker, node))
            node += node->under;
}

Move push_whole_word(bg_position *position, Word word)
{
    const Form *form = &tables_of(position)->head.forms[word_form(word)];
    Effects *drafts = &position->drafts;
    const size_t first = drafts->count;
    if (!array_reserve(drafts, FORM_RESULTS)) {
        position->failure = BG_ERROR_MEMORY;
        return (Move){0};
    }
    Move move = form_move(form, word, &drafts->items[first]);
    drafts->count += move.count;
    if (move.from != BG_NONE)
        move.kind = piece_kind(position->slots[move.from]);
    if (form->defers) {
        const Cell target = word_target(word), origin = move.from == BG_NONE ? target : move.from;
        const Leaf *leaf = leaf_of(position, form, &move, target);
        /* Settling wants the turn that the move makes, and a form has the frame that it ends in. */
        for (uint32_t i = 0; !form->is_direct && i < leaf->count; i++)
            if (leaf->results[i].type == BG_RESULT_MOVE)
                drafts->items[first].frame = leaf->results[i].frame;
        push_alsos(&(Asker){position, position_now(position)->side, origin, .attacking = false},
                   move.kind, target, leaf->amendments->of_type[AMEND_ALSO]);
    }
    move.effects = &drafts->items[first];
    move.count = position->failure ? 0 : drafts->count - first;
    return move;
}

static Move push_settled_word(bg_position *position, Word word)
{
    Move move = push_whole_word(position, word);
    if (move.count && tables_of(position)->head.forms[word_form(word)].defers) {
        const bool settles =
            effects_settle(position->game, position->slots, position_now(position)->side, move.kind,
                           (Effect *)move.effects, &move.count);
        ASSERT(settles);
        (void)settles;
    }
    return move;
}

bool make_settled(bg_position *position, Word word)
{
    const size_t first = position->drafts.count;
    const Move move = push_settled_word(position, word);
    position->drafts.count = first;
    return move.count && position_make(position, &move);
}

bool run_deferred(bg_position *position, Word word, bg_moves *moves)
{
    const size_t first = position->drafts.count;
    const Move move = push_settled_word(position, word);
    position->drafts.count = first;
    return move.count && moves_merge(moves, &move, 0, false);
}
