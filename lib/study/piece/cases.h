/* A piece's moves from one cell in every position at once.
 *
 * A variable is a cell at some ply, which takes one of the Values, or else a fact that is true or
 * false, such as that a cell is attacked. Facts are taken to be independent, which can make two
 * pieces seem to differ but never to agree. A Case says that a move exists wherever each of some
 * variables is within a set, and a piece has a move exactly where one of its cases holds. */
#pragma once

#include "rules/pipeline.h"
#include "study/piece/values.h"

typedef struct {
    int variable;
    ValueSet values;
} Literal;

typedef struct {
    uint64_t move;         /* its key */
    int which;             /* of the two pieces */
    uint32_t first, count; /* its literals */
} Case;

typedef ARRAY(Literal) Literals;

typedef struct {
    Walk walk; /* first, so that its callbacks can find the rest */
    const Pair *pair;
    Values values;
    ValueSet *domains; /* per variable, the values that it may still take */
    Literals trail;    /* what each narrowing of a domain replaced */
    size_t work;       /* past a limit, `gave_up` is set */
    bool gave_up;

    ARRAY(Case) list;
    Literals literals;

    /* Scratch for the piece in hand. */
    int which;
    Piece mover;
    ARRAY(uint64_t) facts;
    ARRAY(size_t) heights; /* of the trail, at each depth of the walk */
    ARRAY(bool) choices;   /* the answers that amendments get in this round */
    size_t choices_used;
    Pipeline pipeline;
    Effects walked, drafts;
    Piece *slots;
} Cases;

enum { MAX_FACTS = 1024 };

/* Destroy it even after a failure. */
bg_status cases_init(Cases *cases, const Pair *pair, int mover, bg_error *error);
void cases_destroy(Cases *cases);

/* Replaces the list with the cases of both pieces on a cell, or of their drops on it. A piece that
 * carries its frame has `frame`. The origin's domain stays narrowed until the next call. */
void cases_collect(Cases *cases, Cell origin, Frame frame, bool drops);

static inline int cases_variable(const Cases *cases, Cell cell, int ago)
{
    return MAX_FACTS + ago * cases->pair->games[0]->cell_count + cell;
}

/* False, with nothing changed, if that would leave no value. */
bool cases_narrow(Cases *cases, int variable, ValueSet values);
void cases_undo(Cases *cases, size_t height);
/* Counts work done. False once the comparison must stop. */
bool cases_spend(Cases *cases, size_t work);
