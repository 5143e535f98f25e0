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

/* ---- Guards ---- */

/* Some tests keep their answers after any word of one side that moves its piece, unless it is from
 * or to one of `cells`, or to one of `arrivals`. */
typedef struct {
    int side;
    Set cells, arrivals;
} Reads;

/* Where a piece might come to observe a cell from. */
static Set observing_places(const bg_position *position, const Match *observers, Cell cell,
                            int side)
{
    const Tables *tables = tables_of(position);
    Set places = NO_CELLS;
    for (int kind = 0; kind < position->game->kind_count; kind++)
        if (match_holds(observers, piece_of(side, kind)) ||
            match_holds(observers, piece_of(NEUTRAL, kind)))
            places |=
                set_load(&tables->observers[((size_t)cell * tables->row + (size_t)kind) * WORDS]);
    return places;
}

/* False if the tables do not tell what the test reads. */
static bool note_observers(bg_position *position, const Node *node, Reads *reads)
{
    const Tables *tables = tables_of(position);
    if (!tables->observers || tables->all_armies->turn != BG_NONE ||
        node->question->observers->reads_age)
        return false;
    Set all = NO_CELLS;
    set_add(&reads->cells, node->cell);
    FOR_EACH_BIT (origin, observers_asked(position, node)) {
        const Attacks *attacks = observer_attacks(position, origin);
        if (!attacks || !attacks->threats)
            return false;
        Set own = set_of(origin);
        for (const Threat *threat =
                 bits_have(attacks->cells, node->cell) ? threats_on(attacks, node->cell) : NULL;
             threat; threat = threat->next)
            own |= set_load(threat->empty) | set_load(threat->occupied);
        if (attacks_reach(position, attacks, node->cell)) {
            reads->cells |= own;
            return true;
        }
        all |= own;
    }
    reads->cells |= all;
    reads->arrivals |=
        observing_places(position, node->question->observers, node->cell, reads->side);
    return true;
}

/* A word may touch a piece anywhere, and so change its age. */
static void note_reads(bg_position *position, const Node *node, Reads *reads)
{
    if (node_reads_state(node) && !node->match->reads_age)
        set_add(&reads->cells, node->cell);
    else if (node->type == NODE_SIGHT && !node->sight->match->reads_age)
        reads->cells |= set_load(node->sight->cells);
    else if (node->type != NODE_TEST || !node->question->observers ||
             !note_observers(position, node, reads))
        reads->cells = ALL_CELLS;
}

static bool guard_holds(const Asker *asker, const Node *node, Cell royal, Reads *reads)
{
    if (node_asks_of_capture(node))
        return node_holds_of_capture(node, royal);
    if (reads)
        note_reads(asker->position, node, reads);
    return node_holds_quickly(asker, node);
}

/* Whether the guards of a threat on a royal hold. `reads` may be NULL. */
OUT_OF_LINE bool guards_hold(const Asker *asker, const Guards *guards, Cell royal, Reads *reads)
{
    for (size_t i = 0; i < guards->tests.count; i++)
        if (!guard_holds(asker, &guards->tests.nodes[i], royal, reads))
            return false;
    for (size_t i = 0; i < guards->forbids.count; i++) {
        const Node *node = &guards->forbids.nodes[i];
        if (node->type == NODE_LEAF)
            return false;
        i += guard_holds(asker, node, royal, reads) ? 0 : node->under;
    }
    return true;
}
