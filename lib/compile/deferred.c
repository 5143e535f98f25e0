#include "compile/deferred.h"
#include "play/cells.h"
#include "rules/redirect.h"

static bool push_results(const Asker *asker, int kind, const Leaf *leaf)
{
    Effects *drafts = &asker->position->drafts;
    if (!array_reserve(drafts, leaf->count))
        return false;
    Effect *out = &drafts->items[drafts->count];
    for (const Effect *result = leaf->results; result < leaf->results + leaf->count; result++) {
        *out = result_has(result->type, RESULT_LATE) ? *result
                                                     : result_for(asker->side, kind, *result);
        if (result->type == BG_RESULT_TO_HAND || result->type == BG_RESULT_FROM_HAND)
            out++->cell = BG_NONE;
        else
            out += asker->position->slots[result->cell] != 0;
    }
    drafts->count = (size_t)(out - drafts->items);
    return true;
}

static bool push_spread(const Asker *asker, int kind, const Spread *spread)
{
    bg_position *position = asker->position;
    Effect result = result_for(asker->side, kind, spread->result);
    for (int word = 0; word < position->words; word++)
        for (uint64_t bits = spread_word(spread, position->sets, position->words, word); bits;
             bits &= bits - 1) {
            result.cell = 64 * word + __builtin_ctzll(bits);
            if (!array_push(&position->drafts, result))
                return false;
        }
    return true;
}

static bool asks_of_own_set(const Node *node)
{
    return node->type == NODE_TEST && node->question->test->type == TEST_IN_SET &&
           node->question->test->state.who == WHO_FRIEND;
}

/* Skips the tests in a row that are like this one and fail, as `each cell` gives many. */
static const Node *skip_failing(const Asker *asker, const Node *node, const Node *end)
{
    const Test *test = node->question->test;
    const uint64_t *cells = formula_cells(asker, test->set);
    while (node < end && node->type == NODE_TEST && node->question->test == test &&
           bits_have(cells, node->cell) == test->negated)
        node += 1 + node->under;
    return node;
}

bool push_rest(const Asker *asker, int kind, const Added *added)
{
    const Piece *slots = asker->position->slots;
    const Node *node = added->rest.nodes, *end = node ? node + added->rest.count : NULL;
    while (node != end)
        if (node_reads_state(node))
            node += match_holds(node->match, slots[node->cell]) ? 1 : 1 + node->under;
        else if (node->type == NODE_LEAF && !push_results(asker, kind, node->leaf))
            return false;
        else if (node->type == NODE_LEAF || node_holds(asker, node))
            node++;
        else
            node = asks_of_own_set(node) ? skip_failing(asker, node, end) : node + 1 + node->under;
    return true;
}

static bool push_added(const Asker *asker, int kind, const Added *added)
{
    for (size_t i = 0; i < added->count; i++)
        if (!push_spread(asker, kind, &added->spreads[i]))
            return false;
    return push_rest(asker, kind, added);
}

Move whole_move(bg_position *position, Word word, const Deferral *deferral)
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
    if (deferral) {
        const Cell target = word_target(word), origin = move.from == BG_NONE ? target : move.from;
        const Added *added = deferral->added[position->slots[target] != 0];
        const Asker asker = {position, position_now(position)->side, origin, .attacking = false};
        /* Settling wants the turn that the move makes, and a form has the frame that it ends in. */
        if (!form->is_direct)
            drafts->items[first].frame = deferral->turn;
        if (added && !push_added(&asker, move.kind, added))
            position->failure = BG_ERROR_MEMORY;
    }
    move.count = drafts->count - first;
    if (form->defers_late && !array_reserve(drafts, EFFECTS_PER_LATE_RESULT * move.count))
        position->failure = BG_ERROR_MEMORY;
    move.effects = &drafts->items[first];
    move.count = position->failure ? 0 : move.count;
    drafts->count = first;
    return move;
}

static Move settled_move(bg_position *position, Word word)
{
    const Form *form = &tables_of(position)->head.forms[word_form(word)];
    const int side = position_now(position)->side;
    Move move = whole_move(position, word, deferral_of_word(position, form, word));
    if (move.count && form->defers_late)
        effects_redirect(position->game, position->slots, side, (Effect *)move.effects, &move.count,
                         move.from, &move.to);
    const bool settles = !move.count || !form->defers ||
                         effects_settle(position->game, position->slots, side, move.kind,
                                        (Effect *)move.effects, &move.count);
    ASSERT(settles);
    (void)settles;
    return move;
}

bool make_settled(bg_position *position, Word word)
{
    const Move move = settled_move(position, word);
    return move.count && position_make(position, &move);
}

bool run_deferred(bg_position *position, Word word, bg_moves *moves)
{
    const Move move = settled_move(position, word);
    return move.count && moves_merge(moves, &move, 0, false);
}
