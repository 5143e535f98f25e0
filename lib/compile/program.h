/* Programs: rules with their geometry done, so that every test names a cell by its number.
 *
 * A program is a tree of tests, laid out in preorder. Where a test fails, the nodes under it are
 * skipped. The tests on the way to a leaf are its route. Equal parts are stored once, so two are
 * equal exactly if their addresses are. */
#pragma once

#include "play/trial.h"

/* The most tests on one route. A longer ride is walked. */
enum { MOST_DEPTH = 512 };

/* A state or its negation, as one side sees it. A piece's holder is its side, presence and age. */
typedef struct {
    uint64_t holders[2]; /* that match, for a kind that is not in `kinds`, and for one that is */
    const KindSet *kinds;
    const uint16_t *kind_list; /* the same kinds, if they matter */
    size_t kind_count;
    uint16_t sides[2]; /* the sides among `holders` */
    /* If `is_quick`, its pieces are in just one of the first two sets, and of the last two. */
    bool is_quick;
    uint16_t sets[4];
    bool reads_age;
    bool empty;
    Answer own, others; /* whether it holds of the side's own pieces, and of the rest */
} Match;

ALWAYS_INLINE bool match_holds(const Match *match, Piece piece)
{
    const bool is_listed = match->kind_count && kind_set_has(match->kinds, piece_kind(piece));
    return match->holders[is_listed] >> (piece >> 16 & 63) & 1;
}

/* One word of the set of pieces that hold a quick match. */
ALWAYS_INLINE uint64_t match_pieces(const Match *match, const uint64_t *sets, int words, int word)
{
    sets += word;
    return (sets[(ptrdiff_t)match->sets[0] * words] ^ sets[(ptrdiff_t)match->sets[1] * words]) &
           (sets[(ptrdiff_t)match->sets[2] * words] ^ sets[(ptrdiff_t)match->sets[3] * words]);
}

/* A test of the whole position: of how many of `cells` hold `match`, or without one of a slot. */
typedef struct {
    const Match *match;
    const uint64_t *cells;
    int slot, low, high;
    bool negated;
} QuickTest;

ALWAYS_INLINE bool quick_test_takes(const QuickTest *test, int count)
{
    return (count >= test->low && count <= test->high) != test->negated;
}

typedef enum {
    /* Tests. */
    NODE_MATCH,    /* the cell holds `match` */
    NODE_EMPTY,    /* the same, where the match asks only that */
    NODE_OCCUPIED, /* likewise */
    NODE_SIGHT,    /* one of some cells holds a match */
    NODE_TEST,     /* any other */
    NODE_VICTIM,   /* the move being amended captures on the cell */
    /* Leaves. */
    NODE_LEAF,   /* results */
    NODE_TARGET, /* the cell is a target */
    NODE_RAY,    /* each of `ray`, up to the first that is occupied, is one in `modes` */
    NODE_LOOKUP, /* the targets are looked up */
} NodeType;

enum { ON_EMPTY = 1, ON_OCCUPIED = 2 };

/* What a test asks of the stages so far, if they alone can answer it. */
typedef enum { ASKS_MORE, ASKS_LAST_FROM, ASKS_LAST_TO, ASKS_VISITED, ASKS_TAKEN } StageQuestion;

typedef struct {
    const Test *test;
    StageQuestion of_stages;
    const QuickTest *quick; /* unless NULL, the same test, with a quick match if any */
    const Match *observers; /* unless NULL, the test is of observing, by such pieces */
    Spot at;
} Question;

typedef struct {
    const Test *test;
    const Match *match;
    const uint64_t *cells;
} Sight;

typedef struct Leaf Leaf;

typedef struct {
    uint8_t type, modes;
    int16_t cell;   /* for a ray, how many it has */
    uint32_t under; /* how many nodes follow that are tried only if this test holds */
    union {
        const Match *match;
        const Sight *sight;
        const Question *question;
        const Leaf *leaf;
        const int16_t *ray;
        const struct Lookup *lookup;
    };
} Node;

typedef struct {
    const Node *nodes;
    size_t count;
} Program;

static inline bool node_reads_state(const Node *node)
{
    return node->type == NODE_MATCH || node->type == NODE_EMPTY || node->type == NODE_OCCUPIED;
}

static inline bool asks_for_last_destination(const Test *test)
{
    return test->type == TEST_LAST_TO && !test->negated && !test->ago && !test->after;
}

static inline bool node_asks_if_attacked(const Node *node)
{
    return node->type == NODE_TEST && node->question->test->type == TEST_ATTACKED &&
           !node->question->test->after;
}

/* Whether it asks if the move being amended captures, anywhere or on its cell. */
static inline bool node_asks_of_capture(const Node *node)
{
    return node->type == NODE_VICTIM ||
           (node->type == NODE_TEST && node->question->test->type == TEST_CAPTURING);
}

/* Its answer for a move that captures on one cell. */
static inline bool node_holds_of_capture(const Node *node, Cell victim)
{
    return node->type == NODE_VICTIM ? node->cell == victim : !node->question->test->negated;
}

/* Whether two nodes ask or give the same, whatever is under them. */
static inline bool node_equal(const Node *a, const Node *b)
{
    return a->type == b->type && a->cell == b->cell && a->match == b->match;
}

/* The amendments of one move, by type; and those of them that have a say in an attack. */
typedef struct {
    Program of_type[AMEND_TYPES], in_attack[AMEND_TYPES];
    unsigned types; /* a bit for each program that is not empty */
} Amendments;

struct Leaf {
    const Effect *results;
    const Amendments *amendments; /* or NULL */
    /* Unless NULL, the settled move that amending gives if its `to` is empty; else there is none.
     */
    const Leaf *sent;
    uint32_t count, rule;
    int16_t to, written;
    /* The leaf's move is a word of this form if `is_word`, and otherwise a compound. */
    int16_t target;
    uint16_t form;
    bool is_word;
    bool is_gate;         /* of a forbid: the generator asks it once for the whole kind */
    bool is_bar;          /* of a forbid: it can be asked once for the piece */
    bool can_settle;      /* its route tells how its results settle, hands aside */
    bool is_whole;        /* no stage follows its move */
    bool has_later_stage; /* it has been unrolled from more than one */
    bool is_settled;      /* `results` are the move itself, and nothing amends it */
};

/* Goes through a program's routes. Start with routes_of. */
typedef struct {
    const Node *at, *end;
    const Node *leaf;
    int depth;
    const Node *path[MOST_DEPTH];
} Routes;

static inline void routes_of(Routes *routes, Program program)
{
    routes->at = program.nodes;
    routes->end = program.count ? program.nodes + program.count : program.nodes;
    routes->depth = 0;
}

bool routes_next(Routes *routes);

/* A program in the making. A zeroed Trie is empty and ready. */
typedef struct {
    ARRAY(Node) nodes;
    int depth;
    uint32_t open[MOST_DEPTH]; /* the tests on the route of the last leaf */
    bool failed;               /* memory ran out */
} Trie;

/* Adds a route, which shares its first tests with the last one as far as they are equal. */
void trie_add(Trie *trie, const Node *path, int depth, Node leaf);
/* The program lasts until the trie is next added to, which begins another. */
Program trie_finish(Trie *trie);

/* Adds a program's routes in another order, in which they share all the first tests that they can.
 */
void trie_add_sorted(Trie *trie, Program program);
