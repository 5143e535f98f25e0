/* A game's tables, for one width.
 *
 * Every rule is resolved for every side, kind and cell. Most come to "these cells empty, those
 * occupied, go there", and are tabulated in Lookups. The rest share their tests in a trie of Nodes.
 * Rules that capture are also indexed by their target, as Threats. */
#pragma once

#include "compile/forecast.h"
#include "compile/set.h"

/* Turns the occupancy of some cells into an index. */
typedef struct {
    Set mask;
#if WORDS > 1
    uint8_t shifts[WORDS]; /* where each word's bits go in the index */
#endif
} Lookup;

ALWAYS_INLINE size_t lookup_index(const Lookup *lookup, Set occupied)
{
    uint64_t index = gather_bits(set_word(occupied, 0), set_word(lookup->mask, 0));
#if WORDS > 1
    for (int i = 1; i < WORDS; i++)
        index |= gather_bits(set_word(occupied, i), set_word(lookup->mask, i)) << lookup->shifts[i];
#endif
    return index;
}

/* A lookup with one table for when its gate is empty, and one or none for when it is not. Gates
 * chain short tables along a long line. Half a ring has both: it is always open to the line that
 * meets it first, and to the opposite one while the other half is empty. */
typedef struct {
    Set gate;
    Lookup lookup;
    const Set *tables[2];
} Link;

/* Destinations, by occupancy. Those of friends are yet to be removed. */
typedef struct {
    Lookup lookup;
    const Set *table;
    const Link *links; /* ended by one with no tables; or NULL */
} Chain;

ALWAYS_INLINE Set look_up(const Chain *chain, Set occupied)
{
    Set cells = chain->table[lookup_index(&chain->lookup, occupied)];
    if (__builtin_expect(chain->links != NULL, 0))
        for (const Link *link = chain->links; link->tables[0]; link++) {
            const Set *table = link->tables[set_any(link->gate & occupied)];
            if (table)
                cells |= table[lookup_index(&link->lookup, occupied)];
        }
    return cells;
}

enum { QUIET, CAPTURE, MODES };

typedef enum {
    NODE_MATCH,    /* a test of what stands on `cell`; if it fails, go on at `skip` */
    NODE_TEST,     /* any other test, likewise */
    NODE_PLAIN,    /* the piece may go to `cell`, in `modes` */
    NODE_COMPOUND, /* a move that no amendment touches, but for its leaf's `say` */
    NODE_WALK,     /* only the reference evaluator can tell this piece's moves */
    NODE_VICTIMS,  /* an amendment may have its `say` */
} NodeType;

typedef struct {
    Move move; /* as settled when every one of `sources` is occupied */
    uint64_t key;
    uint32_t precedence;
    Set sources, targets;
    Say say;
} Leaf;

/* A state, or its negation, as one side sees it. A piece's holder is its side, presence and age. */
typedef struct {
    uint64_t holders, kinds;
    bool negated;
} Match;

ALWAYS_INLINE bool match_holds(const Match *match, Piece piece)
{
    uint64_t kind_matches = match->kinds >> (piece_kind(piece) & 63) | !piece;
    return (match->holders >> (piece >> 16 & 63) & kind_matches & 1) != match->negated;
}

typedef struct {
    uint8_t type, modes;
    Frame frame;
    uint8_t cell;
    uint32_t skip;
    union {
        Match match;
        const Test *test;
        const Leaf *leaf;
        Say say;
    };
} Node;

typedef struct {
    const Node *nodes;
    uint32_t count;
} Trie;

/* What few entries have. The sets are of destinations, by mode. */
typedef struct {
    Trie trie;
    bool amended;     /* some set below has a cell */
    uint64_t options; /* the kinds that the piece may become */
    Set promoting[MODES], must[MODES], doubtful[MODES];
} Extra;

/* For an entry that has doubtful moves. */
typedef struct {
    const Set *rule_cells; /* by rule, the destinations of its plain moves */
    Trie trie;             /* tests that lead to NODE_VICTIMS */
} Doubts;

/* The moves of one kind from one cell. */
typedef struct {
    Chain chain;
    const Extra *extra;
} Entry;

/* Where one kind, from one cell, could capture a royal. */
typedef struct {
    Chain chain;  /* by the threats that occupancy decides */
    Set doubtful; /* the targets of the others */
} Attacks;

/* A test of what stands on a cell. */
typedef struct {
    Match match;
    Cell cell;
} Proviso;

/* A way for some kinds to capture a royal. Unless it is exact, all that it asks is a necessity. */
typedef struct {
    Set empty, occupied;
    uint64_t kinds;
    uint32_t first_proviso;
    uint16_t proviso_count;
    bool exact;
} Threat;

static inline bool threat_is_plain(const Threat *threat)
{
    return threat->exact && !threat->proviso_count;
}

/* Each piece of `state` casts a shadow on some cells. Both are NULL where there are none. */
typedef struct {
    const State *state;
    Set *cells; /* by the piece's cell */
} Shadows;

/* The cells on which a kind may be dropped. */
typedef struct {
    int kind;
    bool from_hand;
    Set plain, doubtful;
    Trie *tries;             /* for each doubtful cell, tests that lead to NODE_WALK */
    Shadows barred, alarmed; /* these take cells out of `plain`, and these make them doubtful */
} Drop;

/* What one side can do on its ply, with its own pieces and with neutrals. */
typedef struct {
    Entry *entries;        /* by kind, and then cell */
    const Doubts **doubts; /* likewise; NULL where no move is in doubt */
    unsigned opponents;    /* a bit for each other side */
    Drop *drops;
    int drop_count;

    /* The rest is NULL in a game that never asks what is attacked; `attacks` and `nearby` in any
     * game without check. */
    Attacks *attacks; /* by kind, and then cell */
    Set *origins;     /* of threats: by target, and then kind */
    Set *nearby;      /* likewise, of threats on the cells that a royal can move to from there */
    uint32_t *first_threat; /* by origin, and then target */
    const Threat *threats;
} Army;

enum { CELLS = 64 * WORDS };

typedef struct {
    Tables common;
    Army armies[MAX_SIDES];
    const Proviso *provisos;
    ptrdiff_t row; /* the sets in a row of `origins`, which is even */
    uint64_t royal_kinds;
    uint64_t untabled_kinds; /* the tables cannot answer while one of these is on the board */
    uint64_t touchy_kinds;   /* victims in whose capture some amendment may have a say */
    size_t most_moves;       /* that the tables give one piece */
} Layout;
