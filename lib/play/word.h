/* A move as a small value. Most are a Form with an origin and a target, which only the compiled
 * evaluator writes. Any other is WORD_COMPOUND plus an index into its list's compounds, or has a
 * stem. */
#pragma once

#include "play/position.h"

#include <string.h>

typedef uint64_t Word;
#define WORD_COMPOUND (UINT64_C(1) << 63)

/* The plain form takes a piece to its target, and does no more. */
enum { FORM_PLAIN, FORM_RESULTS = 4, SCRATCH_RESULTS = 2 };

/* A settled set of results with its cells left open. If it `moves`, the first result takes the
 * piece from the origin to the target, and the others that have a cell are on the origin. Otherwise
 * they are on the target. */
typedef struct {
    Effect results[FORM_RESULTS];
    size_t count;
    int dropped; /* the kind, or BG_NONE if a piece on the origin makes the move */
    int takes;   /* the slot of the hand that it takes one piece from, or 0 */
    bool moves;
    bool defers;            /* results of `also` are added when the move is made */
    bool is_plain_if_quiet; /* it does no more than the plain form unless its target is occupied */
    bool defers_late;       /* some of them revive or renew a piece */
    bool is_direct; /* its results, and those, can be applied one by one: see compile/make.h */
    bool ends_on_origin, written_on_origin;
    int written_shift; /* from the target to the cell that a sent move is named by */
} Form;

static inline Word word_of(unsigned form, Cell origin, Cell target)
{
    return (Word)target | (Word)origin << 16 | (Word)form << 32;
}

static inline Cell word_target(Word word)
{
    return (Cell)(word & 0xFFFF);
}

static inline Cell word_origin(Word word)
{
    return (Cell)(word >> 16 & 0xFFFF);
}

static inline uint32_t word_form(Word word)
{
    return (uint32_t)(word >> 32);
}

/* A word's move, less any deferred results. With NULL for `results`, it has none. */
static inline Move form_move(const Form *form, Word word, Effect *results)
{
    Cell target = word_target(word), origin = form->dropped == BG_NONE ? word_origin(word) : target;
    for (size_t i = 0; results && i < form->count; i++) {
        results[i] = form->results[i];
        if (results[i].cell != BG_NONE)
            results[i].cell = form->moves ? origin : target;
        if (results[i].type == BG_RESULT_MOVE)
            results[i].to = target;
    }
    return (Move){results,
                  results ? form->count : 0,
                  form->dropped,
                  form->dropped == BG_NONE ? origin : BG_NONE,
                  form->ends_on_origin ? origin : target,
                  form->written_on_origin ? origin : target + form->written_shift};
}

/* ---- A first stage, and a last one that changes one cell ---- */

/* Such a word is WORD_STEM, the index of a Stem in its list in place of an origin, and the cell. */
#define WORD_STEM (UINT64_C(1) << 62)

enum { STEM_RESULTS = 16 };

typedef struct {
    uint8_t type, side; /* a move to the cell, a put there or a capture */
    int16_t kind;
    int16_t source; /* of a move */
    int16_t taken;  /* a kind that the mover's hand gives up, or BG_NONE */
} LastStage;

static inline uint64_t last_stage_key(LastStage last)
{
    uint64_t key;
    _Static_assert(sizeof key == sizeof last, "a LastStage must have no padding");
    memcpy(&key, &last, sizeof key);
    return key;
}

typedef struct {
    Word first;
    LastStage last;
} Stem;
