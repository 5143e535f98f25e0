/* What atoms and direction letters mean on a lattice. */
#pragma once

#include "text/betza/term.h"

typedef struct {
    Vector items[MAX_FRAMES];
    size_t count;
} Leaps;

/* How the last leg left a move. */
typedef struct {
    Vector step; /* zero before the first leg */
    int turn;    /* the last turn: 1 to the right, -1 to the left, or 0 */
} Heading;

/* The steps that a leg may take after `heading`. */
bg_status compass_steps(const bg_board *board, const Term *term, const Leg *leg, Heading heading,
                        Leaps *out, bg_error *error);

Heading compass_follow(const Lattice *lattice, Heading heading, Vector step);

/* The leaps among which an atom turns, in clockwise order on a plane lattice. They are its own if
 * it is oblique, and otherwise the king's steps at its length. */
Leaps compass_ring(const Lattice *lattice, const Atom *atom);

/* The leap that is `places` clockwise from `step`. */
Vector ring_turn(const Leaps *ring, Vector step, int places);

/* One of the single steps that make up a leap of an oblique atom: the straight ones come first, and
 * then the diagonal ones. */
Vector compass_bent_part(const Lattice *lattice, const Atom *atom, Vector leap, int index);

bool compass_goes_forward(const bg_board *board, Vector step);
