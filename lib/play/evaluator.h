/* The one way from a position to its rules. The reference and the compiled evaluator each fill in
 * these calls. What goes wrong in one is left in the position's `failure`. */
#pragma once

#include "play/word.h"

typedef enum { MAYBE, NO, YES } Answer;

typedef struct {
    /* Each gets a clear list, and gives the legal moves that rules allow, whether or not the game
     * has ended: all; at least the captures; or only whether there is one. */
    void (*list_all)(bg_position *position, bg_moves *moves);
    void (*list_captures)(bg_position *position, bg_moves *moves);
    bool (*has_move)(bg_position *position, bg_moves *moves);
    /* The legal moves after each move of a list, added up; with no list, those of the position. */
    uint64_t (*count_replies)(bg_position *position, const bg_moves *moves, bg_moves *scratch);
    /* Writes up to `most` cells from which a royal of `side` on `target` could be captured. */
    size_t (*find_attackers)(bg_position *position, Cell target, int side, Cell *out, size_t most);
    /* Merges into a list's compounds the moves of the piece on a cell, legal or not. */
    void (*try_piece)(bg_position *position, Cell cell, bg_moves *moves);
    /* Likewise a word's move, with the results that it has deferred. False if memory runs out. */
    bool (*complete_word)(bg_position *position, Word word, bg_moves *moves);
    /* Whether the rules of the piece on `origin`, unamended, could capture what is on `target`. */
    bool (*rules_capture)(bg_position *position, int side, Cell origin, Cell target);
    /* Unless NULL, whether a word of the plain form gives check, as far as that can be told without
     * making it. */
    Answer (*plain_gives_check)(bg_position *position, Word word);
    /* Unless NULL, these do the work of side_is_in_check, cell_is_observed and
     * find_observed_cells. */
    bool (*is_in_check)(bg_position *position, int side);
    bool (*is_observed)(bg_position *position, Cell cell, const State *by, int side);
    void (*find_observed)(bg_position *position, const State *by, int side, const uint64_t *asked,
                          uint64_t *out);
} Evaluator;

struct Trial;

/* What a game's tables begin with. The flags may be set as entries are compiled. */
typedef struct Compiled {
    const Evaluator *evaluator;
    const Form *forms;
    const uint64_t *slot_factors; /* slot_factor of each slot */
    /* Makes the move of a word that has a form. False, with `failure` set, if memory runs out. */
    bool (*make_form)(bg_position *position, Word word);
    /* A bit for each of the first endings, by side, that a quick look shows not to hold. All 64 are
     * set only if the game has not ended by any. */
    uint64_t (*failing_endings)(const bg_position *position);
    /* In a game with stages: see run.h. */
    void (*run_stage)(struct Trial *trial);
    bool (*run_chain)(struct Trial *trial, const Move *first, bool compulsory);
    _Atomic bool defers;   /* some form does */
    _Atomic bool abridges; /* some word defers, or may have more than SCRATCH_RESULTS */
    uint64_t serial;       /* no other game has it, though one may get a freed game's address */
} Compiled;

extern const Evaluator reference_evaluator;

static inline const Evaluator *position_evaluator(const bg_position *position)
{
    const Compiled *compiled = position->game->compiled;
    return compiled && position->evaluator == BG_EVALUATOR_COMPILED ? compiled->evaluator
                                                                    : &reference_evaluator;
}
