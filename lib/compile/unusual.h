/* The moves of a piece that no lookup gives: those of its trie, and those that are in doubt. The
 * reference evaluator is given whole rules, and their destinations are taken from the tables, so
 * the two never give the same plain move. */
#pragma once

#include "compile/safety.h"
#include "play/reference.h"

#define OUT_OF_LINE static __attribute__((noinline))

/* The work on one position. */
typedef struct {
    View view;
    bg_position *position;
    bg_moves *moves;
    Set royals;
    Set touchy;  /* the pieces in whose capture some amendment may have a say */
    bool walked; /* the reference has added to the list */
    Bonds bonds;
} Job;

/* The work on one piece. */
typedef struct {
    Cell from;
    Set cells;       /* of plain moves */
    Set doubtful;    /* cells to which only the reference may take it */
    bool has_looked; /* for touchy victims, which are then among the doubtful cells */
    Say say;
} Mover;

/* What the tables and the bonds can tell of a test, before it is negated. */
ALWAYS_INLINE Answer quick_answer(const Job *job, const Test *test, Cell cell)
{
    const Bonds *bonds = &job->bonds;
    bool at_ease = bonds->royal != BG_NONE && !bonds->may_be_checked;
    if (test->type == TEST_CHECK && test->state.who == WHO_FRIEND)
        return at_ease ? NO : MAYBE;
    if (test->type != TEST_ATTACKED || test->lifted)
        return MAYBE;
    return at_ease && cell == bonds->royal ? NO : is_threatened(&job->view, cell, (Shift){0});
}

ALWAYS_INLINE bool node_holds(const Job *job, const Node *node, Cell origin)
{
    if (node->type == NODE_MATCH)
        return match_holds(&node->match, job->position->slots[node->cell]);
    Answer answer = quick_answer(job, node->test, node->cell);
    if (answer != MAYBE)
        return (answer == YES) != node->test->negated;
    Asker asker = {.position = job->position, .side = job->view.side, .origin = origin};
    return test_passes(&asker, node->test, spot_at(node->cell, node->frame));
}

ALWAYS_INLINE const Doubts *doubts_of(const Job *job, Cell from)
{
    int kind = piece_kind(job->position->slots[from]);
    return job->view.layout->armies[job->view.side].doubts[kind * CELLS + from];
}

OUT_OF_LINE void look_for_victims(const Job *job, Mover *mover)
{
    const Doubts *doubts = doubts_of(job, mover->from);
    if (mover->has_looked || !doubts)
        return;
    mover->has_looked = true;
    for (uint32_t at = 0; at < doubts->trie.count;) {
        const Node *node = &doubts->trie.nodes[at++];
        if (node->type == NODE_VICTIMS) {
            mover->say.amendments |= node->say.amendments;
            mover->say.kinds |= node->say.kinds & job->view.layout->touchy_kinds;
        } else if (!node_holds(job, node, mover->from)) {
            at = node->skip;
        }
    }
    mover->doubtful |= pieces_of_kinds(job->position, mover->say.kinds);
}

static inline void take_leaf(Job *job, Mover *mover, const Leaf *leaf)
{
    if (leaf->say.kinds && set_any(leaf->targets & job->touchy)) {
        look_for_victims(job, mover);
        if (leaf->say.amendments & mover->say.amendments &&
            set_any(leaf->targets &
                    pieces_of_kinds(job->position, leaf->say.kinds & mover->say.kinds))) {
            size_t rule = precedence_rule(leaf->precedence);
            reference_rule(job->position, mover->from, rule, job->moves);
            mover->doubtful |= doubts_of(job, mover->from)->rule_cells[rule];
            job->walked = true;
            return;
        }
    }
    if (!moves_merge_keyed(job->moves, &leaf->move, leaf->key, leaf->precedence, false))
        job->position->failure = BG_ERROR_MEMORY;
}

/* Adds the trie's plain moves to the mover's, and its compounds to the list. False if it gives up.
 */
static bool run_trie(Job *job, Mover *mover, const Trie *trie)
{
    const View *view = &job->view;
    for (uint32_t at = 0; at < trie->count;) {
        const Node *node = &trie->nodes[at++];
        if (node->type <= NODE_TEST) {
            at = node_holds(job, node, mover->from) ? at : node->skip;
        } else if (node->type == NODE_PLAIN) {
            if (set_has(view->own, node->cell))
                return false;
            if (node->modes >> (job->position->slots[node->cell] ? CAPTURE : QUIET) & 1)
                mover->cells |= set_of(node->cell);
        } else if (node->type == NODE_WALK || set_any(node->leaf->sources & ~view->occupied)) {
            return false;
        } else {
            take_leaf(job, mover, node->leaf);
        }
    }
    return true;
}

/* A rule that reaches a doubtful cell makes all its cells doubtful, and so perhaps other rules. */
OUT_OF_LINE void walk_doubtful_rules(Job *job, Mover *mover)
{
    const bg_game *game = job->position->game;
    size_t count = game->kinds[piece_kind(job->position->slots[mover->from])].rules.count;
    const Set *rule_cells = doubts_of(job, mover->from)->rule_cells;
    Set doubtful = mover->doubtful & mover->cells, known = NO_CELLS;
    while (set_any(doubtful & ~known)) {
        known = doubtful;
        for (size_t rule = 0; rule < count; rule++)
            if (set_any(rule_cells[rule] & doubtful))
                doubtful |= rule_cells[rule] & mover->cells;
    }
    for (size_t rule = 0; rule < count; rule++)
        if (set_any(rule_cells[rule] & doubtful))
            reference_rule(job->position, mover->from, rule, job->moves);
    mover->cells &= ~doubtful;
    job->walked = true;
}

ALWAYS_INLINE Set by_mode(const Set sets[MODES], Set occupied)
{
    return (sets[QUIET] & ~occupied) | (sets[CAPTURE] & occupied);
}

/* From the cells that a piece's lookups give, those of the plain moves that the tables vouch for.
 * Its other moves join the list as compounds. `extra` may be NULL. */
ALWAYS_INLINE Set settle_moves(Job *job, Cell from, const Extra *extra, Set cells)
{
    Mover mover = {from, cells, NO_CELLS, false, {0, 0}};
    if (extra && extra->trie.count && !run_trie(job, &mover, &extra->trie)) {
        reference_piece(job->position, from, job->moves);
        job->walked = true;
        return NO_CELLS;
    }
    if (set_any(mover.cells & job->touchy))
        look_for_victims(job, &mover);
    if (extra && extra->amended)
        mover.doubtful |= by_mode(extra->doubtful, job->view.occupied);
    if (set_any(mover.cells & mover.doubtful))
        walk_doubtful_rules(job, &mover);
    return mover.cells;
}
