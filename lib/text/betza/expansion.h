/* What the stages of expansion share.
 *
 * Rules are drafted on one stack of clauses. A Draft is a place in that stack, and is passed by
 * value: each alternative goes on from its own copy, and overwrites what the last one left. */
#pragma once

#include "text/betza/betza.h"
#include "text/betza/compass.h"

/* A straight move whose passed cells can be taken en passant. */
typedef struct {
    Vector unit;  /* from one passed cell to the next, as its captor sees it */
    int steps;    /* its length in units; for a slide, the most */
    bool slides;  /* it may be shorter */
    bool initial; /* only an unmoved piece makes it */
    bool takes;   /* it may capture */
    KindSet *kinds;
} Passage;

typedef struct {
    bg_game *game;
    const Lattice *lattice;
    int longest_side; /* of the board */
    Betza *descriptions;
    size_t description_count;
    bg_error *error;
    Terms terms;

    const Term *term; /* the one in hand */
    const char *name;
    Where where;

    const KindSet *royals, *commoners;
    KindSet *singletons; /* per kind, the set of it alone; NULL until it is needed */
    ARRAY(Passage) passages;
    uint64_t opposing_frames; /* see passant.c; 0 until it is needed */
    const size_t *own_counts; /* per description, how many of its rules are not borrowed */
    Vector joined;            /* x, y: the board joins that axis; z: wrap_check has found out */

    size_t work;
    double routes;
    uint64_t *hashes; /* an open-addressed set of the rules so far */
    size_t hash_count, hash_capacity;
    Clause clauses[MAX_CLAUSES];
} Expansion;

typedef struct {
    Point at; /* where the move has got to */
    int clause_count;
    int line_count;
    bool lifted;   /* the origin counts as empty from here on */
    bool reversed; /* the rule is to be turned round */
} Draft;

static inline Point point_plus(Point point, Vector offset)
{
    point.offset = vector_add(point.offset, offset);
    return point;
}

static inline int expansion_kind(const Expansion *x)
{
    return x->descriptions[x->term->owner].kind;
}

#define refuse(x, letter, ...) refuse_letter((x)->term, letter, (x)->error, __VA_ARGS__)

/* ---- draft.c ---- */

Test test_holds(const Draft *draft, Point point, State state);
Test test_zone(Point point, int zone, bool negated);
void draft_clause(Expansion *x, Draft *draft, Clause clause);
void draft_test(Expansion *x, Draft *draft, Test test);
void draft_holds(Expansion *x, Draft *draft, Point point, unsigned who);
void draft_result(Expansion *x, Draft *draft, bg_result_type type, Point point, Point to);
/* Asks that the piece be unmoved, and a royal not in check. */
void draft_initial(Expansion *x, Draft *draft);
/* Asks that the piece be one step ahead of a cell where its kind starts. */
bg_status draft_ahead_of_start(Expansion *x, Draft *draft);
void draft_unattacked(Expansion *x, Draft *draft, Point point);

/* The mark that the next line will set. */
Point draft_next_mark(const Draft *draft);
/* Adds a line from `at`, and moves `at` to its mark. Its `over` tests must last until the emit. */
void draft_line(Expansion *x, Draft *draft, Line line);

/* Fails once the draft, or all the expansion, is past its limit. */
bg_status draft_check(Expansion *x, const Draft *draft);
/* Makes a rule of the draft, unless its description has the same one. */
bg_status draft_emit(Expansion *x, const Draft *draft, Point to, Point written);

/* Finds the zone of this name, or adds it with the cells for which `has` is true. */
typedef bool (*ZoneShape)(const bg_board *board, int side, Cell cell, int a, int b);
bg_status expansion_zone(Expansion *x, const char *name, ZoneShape has, int a, int b, int *out);

/* ---- Each expands the term in hand. ---- */

bg_status expand_legs(Expansion *x);
bg_status expand_castling(Expansion *x);
bg_status expand_drop(Expansion *x);
bg_status expand_imitator(Expansion *x);

/* ---- Each ends a draft that has reached its last cell. ---- */

/* With the moves of the friend that stands there. */
bg_status borrow_from_friend(Expansion *x, Draft draft);
/* With a move by the piece on `mover` that takes whoever has just passed there. */
bg_status capture_en_passant(Expansion *x, Draft draft, Point mover);

/* Notes the en passant rights that the term in hand gives. */
bg_status note_passages(Expansion *x);

/* ---- wrap.c: the modifier o ---- */

/* The cells that a leg has touched, from its start. */
typedef struct {
    Vector at, low, high;
} Track;

/* Gives the width along each axis that the leg must wrap round, or zero. */
bg_status wrap_check(Expansion *x, const Leg *leg, Vector *widths);
/* The vectors that may stand for `step`, of which only one is on the board from any cell. */
Leaps wrap_steps(const Expansion *x, Vector widths, const Track *track, Vector step);
Track track_after(Track track, Vector step);
bool track_is_closed(const Expansion *x, Vector widths, const Track *track);
