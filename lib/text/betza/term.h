/* XBetza as it was written, with its shorthand spelt out. Each Term is one way to move: a group in
 * parentheses or a `?` in brackets gives several. Letters are kept as pointers into the source, so
 * that any stage can refuse one by its column. A Term that has been parsed has a meaning for each
 * of its letters, on some board. */
#pragma once

#include "rules/rule.h"
#include "text/scan.h"

enum { MAX_DIRECTION_LETTERS = 12, RANGE_OWN_HALF = -1 };

typedef enum {
    ATOM_LEAP,      /* (shorter, longer) in every orientation */
    ATOM_KING,      /* each step to a cell that touches the origin's */
    ATOM_TRIAGONAL, /* (1,1,1) */
    ATOM_ANYWHERE,
    ATOM_CASTLING,
    ATOM_DROP,
    ATOM_IMITATOR,
} AtomType;

typedef struct {
    AtomType type;
    int shorter, longer;
    const char *letter;
} Atom;

typedef struct {
    Atom atom;
    int range;               /* after any toggles; may be UNLIMITED or RANGE_OWN_HALF */
    bool later;              /* it is not the first */
    bool chained;            /* it opens a later part in brackets */
    const char *letters[26]; /* where each modifier other than a direction last stands, or NULL */
    uint8_t times[26];
    const char *directions[MAX_DIRECTION_LETTERS];
    int direction_count;
} Leg;

typedef struct {
    Span text;
    size_t owner; /* the index of its description */
    const Leg *legs;
    int leg_count;
} Term;

/* The terms of all of a game's descriptions. A zeroed Terms is empty and ready. */
typedef struct {
    Arena arena;
    ARRAY(Term) list;
    size_t work;
} Terms;

/* Appends the terms of a description. A group with no limit is repeated up to `repeats` times. */
bg_status terms_parse(Terms *terms, Span text, size_t owner, int repeats, bg_error *error);
void terms_destroy(Terms *terms);

/* Refuses the first letter that would have no effect. */
bg_status term_check(const Term *term, bg_error *error);

#define refuse_letter(term, letter, error, ...)                                                    \
    scan_fail(((Span){(term)->text.source, letter, (letter) + 1}), error, __VA_ARGS__)

/* Where the first of these modifiers that the leg has stands, or NULL. */
static inline const char *leg_has(const Leg *leg, const char *any_of)
{
    for (; *any_of; any_of++)
        if (leg->letters[*any_of - 'a'])
            return leg->letters[*any_of - 'a'];
    return NULL;
}

static inline int leg_times(const Leg *leg, char letter)
{
    return leg->times[letter - 'a'];
}

static inline const Leg *term_last_leg(const Term *term)
{
    return &term->legs[term->leg_count - 1];
}

static inline bool atom_is_oblique(const Atom *atom)
{
    return atom->type == ATOM_LEAP && atom->shorter && atom->shorter != atom->longer;
}

/* The equal parts into which cell centres divide the leap: 2 for D and A, 1 for W and N. */
static inline int atom_parts(const Atom *atom)
{
    int parts = atom->longer;
    while (parts > 1 && (atom->shorter % parts || atom->longer % parts))
        parts--;
    return parts > 1 ? parts : 1;
}

/* Whether `n` is on an oblique leap that passes no cell's centre. Its path goes straight and then
 * diagonally, as that of xiangqi's horse does. */
static inline bool leg_is_bent(const Leg *leg)
{
    return leg_has(leg, "n") && atom_is_oblique(&leg->atom) && atom_parts(&leg->atom) == 1;
}
