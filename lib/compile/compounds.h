/* A job's compounds: merging them, seeing whether one might equal a word, and judging them. */
#pragma once

#include "compile/job.h"

/* The one move among a compound's results, if the rest are such as a word may have. */
static const Effect *move_like_word(const Tables *tables, const Move *move)
{
    if (!move->count || move->effects->type != BG_RESULT_MOVE)
        return NULL;
    for (const Effect *result = move->effects + 1; result < move->effects + move->count; result++)
        if (result->type == BG_RESULT_MOVE ||
            (result->cell != BG_NONE && result->cell != move->effects->cell &&
             !tables->defers_late && (result->type == BG_RESULT_PUT || !tables->head.defers)))
            return NULL;
    return move->effects;
}

/* Whether a leaf's move needs no trial: no amendment, hook or later stage must see it. */
ALWAYS_INLINE bool leaf_is_final(const bg_position *position, const bg_moves *moves,
                                 const Leaf *leaf)
{
    return leaf->is_settled && !position->hook &&
           (leaf->is_whole || position->first_stages == moves);
}

ALWAYS_INLINE void merge_leaf(bg_position *position, bg_moves *moves, const Leaf *leaf, int kind,
                              Cell origin)
{
    const bool dropping = !position->slots[origin];
    const Move move = {leaf->results, leaf->count,  kind, dropping ? BG_NONE : origin,
                       leaf->to,      leaf->written};
    if (!moves_merge(moves, &move, precedence_of(position->game, kind, dropping, leaf->rule),
                     false))
        position->failure = BG_ERROR_MEMORY;
}

/* The asker's piece is known not to be attacked on some cells, once it has left its own. */
ALWAYS_INLINE bool node_holds_knowing(const Asker *asker, const Node *node, Set unattacked)
{
    if (!node_reads_state(node) && node_asks_if_attacked(node) && set_has(unattacked, node->cell) &&
        (node->question->test->lifted || node->cell == asker->origin))
        return node->question->test->negated;
    return node_holds_quickly(asker, node);
}

/* Goes through the compounds of an entry whose routes hold. */
typedef struct {
    Asker asker;
    const Node *node, *tree_end, *end;
    const uint64_t *tree;
    Set prey;
} Cursor;

ALWAYS_INLINE void cursor_init(Cursor *cursor, const View *view, const Entry *entry, Cell origin)
{
    cursor->asker = (Asker){view->position, view->side, origin, .attacking = false};
    cursor->node = entry->compounds.nodes;
    cursor->end = cursor->node + entry->compounds.count;
    cursor->tree = entry->prey_trees;
    cursor->tree_end = cursor->node;
    cursor->prey = cursor->tree ? look_up(entry->prey, view->occupied) & view->occupied & ~view->own
                                : NO_CELLS;
}

/* NULL after the last. */
ALWAYS_INLINE const Leaf *cursor_next(Cursor *cursor, Set unattacked)
{
    while (cursor->node < cursor->end) {
        const Node *node = cursor->node++;
        if (cursor->tree && node == cursor->tree_end) {
            cursor->tree_end += 1 + node->under;
            cursor->tree += WORDS;
            if (!set_any(set_load(cursor->tree - WORDS) & cursor->prey)) {
                cursor->node = cursor->tree_end;
                continue;
            }
        }
        if (node->type == NODE_LEAF)
            return node->leaf;
        cursor->node += node_holds_knowing(&cursor->asker, node, unattacked) ? 0 : node->under;
    }
    return NULL;
}

/* Merges the moves of an entry's leaves that give no word. `plain` is as in a Trial. */
OUT_OF_LINE void run_compounds(const Job *job, const Entry *entry, int kind, Cell origin,
                               uint64_t *plain)
{
    bg_position *position = job->view.position;
    Cursor cursor;
    cursor_init(&cursor, &job->view, entry, origin);
    Trial trial;
    bool begun = false;
    for (const Leaf *leaf; (leaf = cursor_next(&cursor, NO_CELLS));) {
        if (leaf_is_final(position, job->moves, leaf)) {
            merge_leaf(position, job->moves, leaf, kind, origin);
        } else {
            if (!begun)
                trial_begin(&trial, position, job->view.side, kind, origin, job->moves, BG_NONE);
            begun = true;
            trial.plain = plain;
            run_compound(&trial, leaf);
        }
    }
    if (begun)
        trial_end(&trial);
}

/* Merges all of a walked entry's moves, or the compounds of any other. */
ALWAYS_INLINE void run_rest(const Job *job, const Entry *entry, int kind, Cell origin,
                            uint64_t *plain)
{
    if (entry->is_walked)
        run_entry(job->view.position, entry, kind, origin, job->moves);
    else if (entry->compounds.count)
        run_compounds(job, entry, kind, origin, plain);
}

/* Looks at the compounds from `first` on, of a piece whose words move it to `targets`. */
static void note_compounds(Job *job, size_t first, Cell from, Set targets)
{
    for (size_t i = first; i < job->moves->compounds.count; i++) {
        Move move = compound_move(job->moves, &job->moves->compounds.items[i]);
        const Effect *step = move_like_word(job->view.tables, &move);
        job->overlaps |= step && (step->cell != from || set_has(targets, step->to));
    }
}

static bool is_like_placing(const Job *job, const Move *move)
{
    if (!move->count || !move->effects || move->effects->type == BG_RESULT_MOVE)
        return false;
    for (const Effect *result = move->effects; result < move->effects + move->count; result++)
        for (const Placing *placing = job->placings; placing < job->placings + job->placing_count;
             placing++)
            if (results_begin_alike(placing->first, result) &&
                set_has(placing->targets, result->cell))
                return true;
    return false;
}

OUT_OF_LINE void add_compounds(Job *job)
{
    bg_moves *moves = job->moves;
    FOR_EACH (compound, &moves->compounds) {
        Move move = compound_move(moves, compound);
        job->overlaps |= is_like_placing(job, &move);
        compound->legal = job->keeps_illegal ? YES
                          : hook_is_wild(job->view.position)
                              ? MAYBE
                              : judge_compound(&job->view, &job->pins, &move, job->royals);
    }
    size_t unlisted = lists(job->goal) ? 0 : job->count;
    moves->words.count = job->count - unlisted;
    bool compelled = admit_compounds(job->view.position, moves, job->compelled);
    job->count = (compelled && !job->compelled ? 0 : unlisted) + moves->words.count;
}
