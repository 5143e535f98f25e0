/* Running programs one move at a time, in a trial. This is the way of every compound, of a hooked
 * piece, and of an attack that occupancy does not decide. */
#pragma once

#include "compile/tables.h"

bool sight_holds(const Sight *sight, const Piece *slots);

/* For any test but NODE_VICTIM. */
ALWAYS_INLINE bool node_holds(const Asker *asker, const Node *node)
{
    const Piece *slots = asker->position->slots;
    if (node->type == NODE_TEST)
        return test_passes(asker, node->question->test, node->question->at);
    return node->type == NODE_SIGHT ? sight_holds(node->sight, slots)
                                    : match_holds(node->match, slots[node->cell]);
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

/* Each merges candidates of the side to move into a list's compounds: all of an entry's; those of
 * its leaves that give no word; or those of its words with these targets. */
void run_entry(bg_position *position, const Entry *entry, int kind, Cell origin, bg_moves *moves);
void run_compounds(bg_position *position, const Entry *entry, int kind, Cell origin,
                   bg_moves *moves);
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
bool run_deferred(bg_position *position, Word word, bg_moves *moves);

/* Pushes on the position's `drafts` a word's results, with those that it has deferred, and gives
 * its move. They are not settled. If memory runs out, `failure` is set and the move has none. */
Move push_whole_word(bg_position *position, Word word);
/* Makes a word's move by settling its results first. */
bool make_settled(bg_position *position, Word word);
