/* The guards of a threat: whether they hold, and which words could change that. */
#pragma once

#include "compile/tests.h"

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
