/* Running programs one move at a time, in a trial. This is the way of every compound, of a hooked
 * piece, and of an attack that occupancy does not decide. */
#pragma once

#include "compile/tables.h"

bool sight_holds(const Sight *sight, const bg_position *position);
/* The same, while the position's sets are out of date. */
bool sight_holds_in_slots(const Sight *sight, const bg_position *position);

bool quick_test_holds(const QuickTest *test, const bg_position *position);

/* For any test but NODE_VICTIM. */
ALWAYS_INLINE bool node_holds(const Asker *asker, const Node *node)
{
    const Piece *slots = asker->position->slots;
    if (node_reads_state(node))
        return match_holds(node->match, slots[node->cell]);
    if (node->type == NODE_SIGHT)
        return sight_holds(node->sight, asker->position);
    return node->question->quick ? quick_test_holds(node->question->quick, asker->position)
                                 : test_passes(asker, node->question->test, node->question->at);
}

/* The next leaf from `node` on whose route holds, or `end`. */
ALWAYS_INLINE const Node *next_leaf(const Asker *asker, const Node *node, const Node *end)
{
    while (node < end && node->type != NODE_LEAF)
        node += node_holds(asker, node) ? 1 : 1 + node->under;
    return node;
}

#define FOR_EACH_LEAF(node, asker, program)                                                        \
    for (const Node *node = (program).nodes, /* NOLINT: declares a name */                         \
             *node##_end = (node) ? (node) + (program).count : NULL;                               \
         ((node) = next_leaf(asker, node, node##_end)) != node##_end; (node)++)

/* Puts forward the move of a leaf whose route holds. */
void run_compound(Trial *trial, const Leaf *leaf);

/* Each merges candidates of the side to move into a list's compounds: all of an entry's, or those
 * of its words with these targets. */
void run_entry(bg_position *position, const Entry *entry, int kind, Cell origin, bg_moves *moves);
void run_words(bg_position *position, const Entry *entry, int kind, Cell origin, uint16_t form,
               const uint64_t *targets, bg_moves *moves);

/* Tries the rules of a trial of a later stage. */
void run_stage(Trial *trial);
/* Puts forward each move that begins with a first stage, if they are all chains; or gives false. */
bool run_chain(Trial *trial, const Move *first, bool compulsory);

/* Whether an entry could capture what stands on `target`, on `side`'s ply. */
bool run_attack(bg_position *position, const Entry *entry, int side, int kind, Cell origin,
                Cell target);
/* Whether one of the game's `safe` rules shields a royal of `side` on a cell. */
bool run_safety(bg_position *position, Cell cell, int side);

/* Some of an Evaluator's calls. */
bool run_capture(bg_position *position, int side, Cell origin, Cell target);
void run_piece(bg_position *position, Cell cell, bg_moves *moves);
