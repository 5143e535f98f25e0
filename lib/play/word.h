/* A move as a small value. Most are a Form with an origin and a target, which only the compiled
 * evaluator writes. Any other is WORD_COMPOUND plus an index into its list's compounds. */
#pragma once

#include "play/position.h"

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
    bool defers;    /* results of `also` are added when the move is made */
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

/* ---- A plain move, after which a stage places one piece on an empty cell ---- */

#define WORD_PLACING (UINT64_C(1) << 62)
#define WORD_SHIFTS (UINT64_C(1) << 61) /* the piece comes from another cell, and is not new */

/* These give the bits that the plain move's word gains. */
static inline Word word_that_puts(int side, int kind)
{
    return WORD_PLACING | (Word)(kind << 4 | side) << 44;
}

static inline Word word_that_shifts(Cell from)
{
    return WORD_PLACING | WORD_SHIFTS | (Word)from << 44;
}

static inline Word word_with_place(Word word, Cell place)
{
    return word | (Word)place << 32;
}

static inline Cell word_place(Word word)
{
    return (Cell)(word >> 32 & 0xFFF);
}

/* As form_move. */
static inline Move placing_move(Word word, Effect *results)
{
    const Cell from = word_origin(word), to = word_target(word);
    const int what = (int)(word >> 44 & 0xFFFF);
    if (results) {
        const bool shifts = word & WORD_SHIFTS, is_second = !shifts || what > from;
        results[!is_second] = (Effect){BG_RESULT_MOVE, .cell = from, .to = to};
        results[is_second] = shifts
                                 ? (Effect){BG_RESULT_MOVE, .cell = what, .to = word_place(word)}
                                 : (Effect){BG_RESULT_PUT, (uint8_t)(what & 15),
                                            .kind = (int16_t)(what >> 4), .cell = word_place(word)};
    }
    return (Move){results, results ? 2 : 0, BG_NONE, from, to, to};
}
