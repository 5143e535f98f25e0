/* One piece's rules, or one kind's drops on a cell, tried in a position.
 *
 * A trial owns a pipeline: it answers tests from the position, and shows each candidate to the
 * hook. Then the candidate joins a list; or, in an attack test, it is asked whether it takes the
 * target. Both evaluators make their trials here, and differ in where the rules come from. */
#pragma once

#include "play/moves.h"
#include "play/test.h"

typedef struct Trial {
    Pipeline pipeline; /* first, so that its callbacks can find the rest */
    Asker asker;
    int kind;
    bool dropping;
    bool hooked;
    bg_moves *moves; /* where candidates go, or NULL in an attack test */
    Cell target;
    uint64_t *plain; /* unless NULL, a set that gets the targets of plain moves in their place */
    bool attacks;    /* some candidate takes the target */
    size_t rule;     /* the one in hand, by its index among the kind's rules, or its drops */

    /* In a game with stages. */
    const Stage *stage; /* whose rules are tried, or NULL if the trial is of first stages */
    struct StageSearch *search;
    struct MoveRoutes *routes; /* unless NULL, they get the moves, stage by stage */
} Trial;

/* The kind's rules are tried if the origin holds a piece, and otherwise its drops. */
void trial_begin(Trial *trial, bg_position *position, int side, int kind, Cell origin,
                 bg_moves *moves, Cell target);
/* Tries every rule by walking it. */
void trial_walk(Trial *trial);
/* Puts forward a move of the rule in hand, which is settled and amended. */
void trial_accept(Trial *trial, const Move *move, bool compulsory);
/* Puts forward a whole move, after its last stage. */
void trial_finish(Trial *trial, const Move *move, bool compulsory);
/* Tries the rules of a stage from a cell, for the search of a trial of first stages. */
void trial_try_stage(Trial *first, int kind, Cell origin, const Stage *stage);
const Rule *trial_rule(const Trial *trial);
/* Whether the target is attacked. What went wrong is left in the position's `failure`. */
bool trial_end(Trial *trial);

/* The tables that run a trial's later stages, or NULL if they are walked. */
static inline const Compiled *trial_stage_tables(const Trial *trial)
{
    const bg_position *position = trial->asker.position;
    const Compiled *compiled = position->game->compiled;
    return compiled && compiled->run_stage && position->evaluator == BG_EVALUATOR_COMPILED &&
                   !trial->routes
               ? compiled
               : NULL;
}

/* Whether every candidate matters, and not only those that take the target. */
static inline bool trial_shows_all(const Trial *trial)
{
    return trial->moves || (trial->hooked && !trial->asker.position->hook_scope.checks_by_rules);
}

/* Whether results that are not yet settled could matter to the trial. */
static inline bool trial_wants(const Trial *trial, const Effect *results, size_t count)
{
    return trial_shows_all(trial) || trial->pipeline.game->kinds[trial->kind].adds_attacks ||
           trial->stage ||
           (count &&
            move_takes(trial->asker.position, &(Move){results, .count = count}, trial->target));
}

/* Whether one of the game's `safe` rules shields a royal of `side` on a cell, by walking them. */
bool walk_finds_safety(bg_position *position, Cell cell, int side);

/* Whether a side may move this piece. */
static inline bool side_may_move(int side, Piece piece)
{
    return piece && (piece_side(piece) == side || piece_side(piece) == NEUTRAL);
}
