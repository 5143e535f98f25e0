/* Moves that go on in stages.
 *
 * Each stage is made on the board, with a record that leaves the ply as it is, and the piece's
 * `then` statements are tried there in trials of their own. Wherever the move may stop, its stages
 * are composed into one set of results, which the first trial gets once the board is as it was.
 * No state is searched twice, so a chain that loops comes to an end. */
#pragma once

#include "play/trial.h"

enum { MOST_STAGES = 100000 };

/* One stage of a move, and the rule that gives it. */
typedef struct {
    Move move;
    const Rule *rule;
} Step;

/* Takes a move that a trial has accepted. A first stage leads to trial_finish for each whole move
 * that begins with it. A later one is kept until its own trial is over. */
void stages_accept(Trial *trial, const Move *move, bool compulsory);
/* For the search of a trial: counts one more stage, or gives false past a limit; and notes a state,
 * or gives false if it has been searched. */
bool stages_spend(Trial *trial, const Stage *stage, int depth);
bool stages_note_state(Trial *trial, uint64_t key, int depth);
/* Ends the search of a trial that has one. */
void stages_end(Trial *trial);
void searches_free(struct StageSearch *spare);

/* Makes a stage by `side`. position_undo_stage takes it back. False if memory runs out. */
bool position_make_stage(bg_position *position, int side, const Move *stage);
void position_undo_stage(bg_position *position);

/* Where the piece stands after a stage. */
Cell stage_end(const Move *stage);
