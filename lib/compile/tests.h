/* Answering a program's tests, from the tables of attacks where those can tell. */
#pragma once

#include "compile/check.h"
#include "play/observe.h"

/* ---- Observers ---- */

ALWAYS_INLINE Set possible_observers(const bg_position *position, Cell cell)
{
    const uint64_t *index = tables_of(position)->observers;
    return (index ? indexed_pieces(position, index, cell) : set_at(position, SET_OCCUPIED)) &
           ~set_of(cell);
}

/* NULL unless the piece observes just the cells that these give. */
ALWAYS_INLINE const Attacks *observer_attacks(bg_position *position, Cell origin)
{
    const int side = piece_side(position->slots[origin]);
    const Entry *entry =
        side == NEUTRAL ? NULL : entry_in_army(position, army_of(position, side), origin);
    return entry && entry->attacks.tell_observing ? &entry->attacks : NULL;
}

ALWAYS_INLINE bool attacks_reach(const bg_position *position, const Attacks *attacks, Cell cell)
{
    return set_has(find_targets(NULL, &attacks->targets, set_at(position, SET_OCCUPIED), ALL_CELLS),
                   cell);
}

static bool is_observed(bg_position *position, Cell cell, const State *by, int side)
{
    FOR_EACH_BIT (origin, possible_observers(position, cell)) {
        if (!state_matches(by, position->slots[origin], side))
            continue;
        const Attacks *attacks = observer_attacks(position, origin);
        if (attacks ? attacks_reach(position, attacks, cell)
                    : piece_observes(position, origin, cell))
            return true;
    }
    return false;
}

static void find_observed(bg_position *position, const State *by, int side, const uint64_t *asked,
                          uint64_t *out)
{
    const Set occupied = set_at(position, SET_OCCUPIED);
    Set observed = NO_CELLS;
    FOR_EACH_BIT (origin, occupied) {
        if (!state_matches(by, position->slots[origin], side))
            continue;
        const Attacks *attacks = observer_attacks(position, origin);
        if (attacks)
            observed |=
                find_targets(NULL, &attacks->targets, occupied, ALL_CELLS) & ~set_of(origin);
        FOR_EACH_BIT (cell, attacks ? NO_CELLS : set_load(asked) & ~observed & ~set_of(origin))
            if (set_has(possible_observers(position, cell), origin) &&
                piece_observes(position, origin, cell))
                set_add(&observed, cell);
    }
    set_store(out, observed);
}

/* ---- Tests ---- */

OUT_OF_LINE bool observing_test_passes(const Asker *asker, const Node *node, Set pieces)
{
    FOR_EACH_BIT (origin, pieces) {
        const Attacks *attacks = observer_attacks(asker->position, origin);
        if (!attacks)
            return node_holds(asker, node);
        if (attacks_reach(asker->position, attacks, node->cell))
            return !node->question->test->negated;
    }
    return node->question->test->negated;
}

ALWAYS_INLINE Set observers_asked(const bg_position *position, const Node *node)
{
    return possible_observers(position, node->cell) &
           cells_matching(position, node->question->observers);
}

OUT_OF_LINE bool attack_test_passes(const Asker *asker, const Node *node)
{
    const Test *test = node->question->test;
    View view;
    view_init(&view, asker->position, asker->side);
    const Answer attacked = is_attacked_after(
        &view, node->cell, test->lifted ? set_of(asker->origin) : NO_CELLS, set_of(node->cell));
    return attacked == MAYBE ? node_holds(asker, node) : (attacked == YES) != test->negated;
}

/* Does what node_holds does, for an asker that is not judging an attack, or a test that does not
 * ask about one. */
ALWAYS_INLINE bool node_holds_quickly(const Asker *asker, const Node *node)
{
    if (node->type == NODE_TEST && node->question->observers) {
        const Set pieces = observers_asked(asker->position, node);
        return set_any(pieces) ? observing_test_passes(asker, node, pieces)
                               : node->question->test->negated;
    }
    return node_asks_if_attacked(node) && !asker->position->hook ? attack_test_passes(asker, node)
                                                                 : node_holds(asker, node);
}

OUT_OF_LINE bool has_route(bg_position *position, Program program, int side, Cell origin)
{
    const Asker asker = {position, side, origin, .attacking = false};
    for (const Node *node = program.nodes; node < program.nodes + program.count; node++) {
        if (node->type == NODE_LEAF)
            return true;
        node += node_holds_quickly(&asker, node) ? 0 : node->under;
    }
    return false;
}

ALWAYS_INLINE bool watch_holds(const Watch *watch, bg_position *position, int side, Cell origin)
{
    return watch->lookup ? set_any(look_up(watch->lookup, set_at(position, SET_OCCUPIED)) &
                                   cells_matching(position, watch->match))
                         : has_route(position, watch->program, side, origin);
}
