/* From a rule whose tests hold to its candidate moves: the one statement of what amendments mean.
 *
 * The rule's results are a draft. Each `also` that holds adds to it, each `option` makes one more
 * draft of it, and a `must` withdraws the draft that has no option. Every draft is then settled,
 * and is tried by `forbid` and `compulsory`. The owner answers the tests and hears each ruling.
 * Drafts lie on a stack, which pipelines inside one another may share. */
#pragma once

#include "rules/effects.h"

/* A move in the making. Its results are on the stack of drafts. */
typedef struct {
    size_t first, count;
    int kind;
    Cell from, to, written;
} Draft;

typedef enum {
    RULING_ALLOWED,
    RULING_COMPULSORY,
    RULING_FORBIDDEN,
    RULING_NEEDS_OPTION,
    RULING_OBSTRUCTED, /* it sends a piece to a cell that is not empty */
    RULING_IMPOSSIBLE, /* its results conflict, or overdraw a hand */
} Ruling;

typedef struct Pipeline Pipeline;

/* The amendments of one type, as they are tried on one draft. */
typedef struct {
    Pipeline *pipeline;
    AmendmentType type;
    Draft draft;
    bool held;
} Round;

typedef struct {
    /* Whether a test holds in the walk of an amendment. */
    bool (*test)(const Round *round, const Walk *walk, const Test *test, const Mark *at);
    /* `settled` is of no use if the ruling is RULING_OBSTRUCTED or RULING_IMPOSSIBLE. */
    void (*rule)(Pipeline *pipeline, const Draft *raw, const Draft *settled, Ruling ruling);
    /* Unless NULL, told of each amendment whose walk has held, before it applies. */
    void (*held)(const Round *round, const Walk *walk);
    /* Unless NULL, called before the slots that a draft depends on are read: all of them, or only
     * those that tell its victims. */
    void (*before_reading)(Pipeline *pipeline, const Draft *draft, bool victims_only);
} PipelineOwner;

struct Pipeline {
    /* Set by the owner. */
    const PipelineOwner *owner;
    const bg_game *game;
    const Piece *slots;
    Effects *drafts;
    int side;
    bool attacking; /* only some amendments have a say: see amendment_judges_attacks */

    /* Where amendments come from. pipeline_run_walk sets these by itself. */
    void (*try_amendments)(Round *round); /* calls round_apply for each that holds */
    const void *source;
    unsigned amended; /* a bit for each type of which there may be some */

    bool stop; /* the owner may set it too */
    bool out_of_memory;
    const Rule *too_long; /* set with it, if that is how a walk ended */
};

/* Rules on each move that comes of a rule's results. `draft` gives the kind and the cells. */
void pipeline_run(Pipeline *pipeline, Draft draft, const Effect *results, size_t count);
/* Likewise for the rule that a walk has just found, with amendments that are walked too. */
void pipeline_run_walk(Pipeline *pipeline, Walk *walk, int kind, bool dropping);

/* Applies an amendment that holds. False if the round is over. */
bool round_apply(Round *round, const Effect *results, size_t count);

/* The cell whose piece the draft's result of this index captures, or BG_NONE. */
Cell round_victim(const Round *round, size_t index);
bool round_captures(const Round *round);

static inline const Effect *draft_effects(const Effects *drafts, const Draft *draft)
{
    static const Effect none; /* there may be no array yet, and NULL takes no offset */
    return draft->count ? &drafts->items[draft->first] : &none;
}
