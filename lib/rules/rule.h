/* Rules: sets of tests and results, all stated by points that start from one origin.
 *
 * A Rule here is a family of the model's rules. Its clauses are read in order. A line clause stands
 * for every number of steps that it may take, and leaves a mark from which later clauses measure;
 * fix each line's count and what remains is one rule, with a plain vector in each test and result.
 * The order of the clauses decides only how early a hopeless family is given up. */
#pragma once

#include "base/bits.h"
#include "base/memory.h"
#include "board/board.h"
#include "rules/words.h"

enum {
    MAX_KINDS = 1024,
    MAX_AGO = 8,
    MAX_MARKS = 40,
    MAX_CLAUSES = 512,
    NEUTRAL = BG_NEUTRAL,
};

/* `to` and `victim` belong to amendments (see game.h). Lines take the marks after them. */
enum { MARK_ORIGIN, MARK_TO, MARK_VICTIM, MARK_FIRST_LINE };

/* A cell that is found from a mark's: by `offset`, then over a link, and then by `onward`. Each
 * vector is resolved from the cell reached so far, in the frame that was carried there. */
typedef struct {
    int mark;
    Vector offset;
    int link; /* 1 more than the board's number for it, or 0 for none */
    Vector onward;
} Point;

/* Whether a point is no more than its mark and `offset`. */
static inline bool point_is_simple(Point point)
{
    return !point.link && vector_is_zero(point.onward);
}

static inline bool points_equal(Point a, Point b)
{
    return a.mark == b.mark && vector_equal(a.offset, b.offset) && a.link == b.link &&
           vector_equal(a.onward, b.onward);
}

typedef struct {
    uint64_t words[MAX_KINDS / 64];
} KindSet;

static inline bool kind_set_has(const KindSet *set, int kind)
{
    return bits_have(set->words, kind);
}

static inline void kind_set_add(KindSet *set, int kind)
{
    bits_add(set->words, kind);
}

/* Bits 0 to NEUTRAL of a `who` name sides outright. These three depend on whose ply it is. */
enum {
    WHO_FRIEND = 1 << (NEUTRAL + 1),
    WHO_ENEMY = WHO_FRIEND << 1,
    WHO_EMPTY = WHO_FRIEND << 2,
    WHO_OCCUPIED = WHO_FRIEND | WHO_ENEMY,
};

typedef enum { AGE_ANY, AGE_UNMOVED, AGE_MOVED } Age;

/* What may stand on a cell. `kinds` and `age` narrow down the pieces and leave WHO_EMPTY alone. */
typedef struct {
    unsigned who;
    Age age;
    const KindSet *kinds; /* NULL for any */
} State;

typedef struct Formula Formula;

typedef struct {
    TestType type : 8;
    bool negated;
    bool after;  /* read the position after the move; only in AMEND_FORBID */
    bool lifted; /* the origin counts as empty */
    int16_t ago; /* read the position, and the move that was last in it, so many plies back */
    int16_t counter;
    Point point;
    State state;
    Vector step;
    int zone; /* an index, or BG_NONE */
    int low, high;
    const Formula *set;
} Test;

static inline bool test_reads(const Test *test, unsigned what)
{
    return test_rows[test->type].reads & what;
}

static inline bool test_reads_cell(const Test *test)
{
    return test_reads(test, READS_CELL);
}

/* Whether a test asks only what stands on its cell now. */
static inline bool test_reads_present(const Test *test)
{
    return test->type == TEST_HOLDS && !test->ago && !test->after;
}

static inline bool test_asks_of_attacks(const Test *test)
{
    return test_reads(test, READS_ATTACKS);
}

enum { UNLIMITED = INT32_MAX };

/* From `from`, take `least` to `most` steps, and set `mark` to where they end. Each cell that is
 * passed must meet the `over` tests, whose points are `mark`. A line ends where there is no cell,
 * before it lands on the origin, and once it is back at its own start in the same frame.
 * A line that goes `anywhere` takes no steps, and sets `mark` to each cell of the board. */
typedef struct {
    int mark;
    Point from;
    Vector steps[2]; /* taken by turns; equal for a straight line */
    int least, most;
    int same_as; /* take as many steps as the line of this mark did, unless MARK_ORIGIN */
    bool lifted; /* the line may land on the origin, and go on */
    bool anywhere;
    int16_t meets; /* it may end only on the cell of this mark, unless MARK_ORIGIN */
    int over_count;
    const Test *over;
} Line;

/* In a result's `side`: whoever's ply it is; and in a game of two sides, the other. */
enum { SIDE_MOVER = NEUTRAL + 1, SIDE_OPPONENT };

static inline int side_meant(int side, int mover)
{
    return side == SIDE_MOVER ? mover : side == SIDE_OPPONENT ? 1 - mover : side;
}

/* One change, as bg_result describes it. A result at a point with no cell sinks the rule, and so
 * does a move that wraps onto its own start, unless it is `lifted`: then the move is left out. */
typedef struct {
    unsigned type; /* a bg_result_type, or a late one of words.h */
    Point point;
    Point to;    /* of a move, or of a late result */
    bool home;   /* in place of `to`: the piece's home, or with SIDE_OPPONENT the other side's */
    bool passed; /* applies to each cell that the line of `point.mark` passed */
    bool lifted;
    int kind; /* BG_NONE for that of the rule's own piece */
    int side;
} Result;

typedef enum { CLAUSE_TEST, CLAUSE_LINE, CLAUSE_RESULT } ClauseType;

typedef struct {
    ClauseType type;
    union {
        Test test;
        Line line;
        Result result;
    };
} Clause;

/* Clauses are most of a large game's memory, so a larger one would refuse games that now load. */
_Static_assert(sizeof(Clause) <= 96, "a Clause has grown");

typedef struct {
    const char *name; /* as the definition calls it, or the Betza that it came from */
    Where where;
    const Clause *clauses;
    int clause_count;
    Point to;          /* where the move ends, for amendments; the origin if it goes nowhere */
    Point written;     /* the destination in the move's text; usually `to` */
    uint64_t key;      /* of the name, in a game with stages */
    bool only_a_stage; /* no move begins with it, and an amendment of it must name it */
} Rule;

typedef ARRAY(Rule) Rules;
typedef ARRAY(Clause) Clauses;
typedef ARRAY(Vector) Vectors;

/* Appends `rule`, with a copy of its clauses and their `over` tests made in `arena`. */
bg_status rules_add(Rules *rules, Arena *arena, Rule rule, bg_error *error);

/* Appends a copy of `rule` in which each vector (x,y,z) has become x*axes[0] + y*axes[1] + .... */
bg_status rules_add_mapped(Rules *rules, Arena *arena, Rule rule, const Vector axes[3],
                           bg_error *error);

/* A hash of all that decides what a rule does, as it would be under `axes`. */
uint64_t rule_hash(const Rule *rule, const Vector axes[3]);

/* The first mark that no line of the rule uses. */
int rule_free_mark(const Rule *rule);

/* Whether `matches` is true of any test of the rule, those of its lines included. */
bool rule_any_test(const Rule *rule, bool (*matches)(const Test *test, void *data), void *data);
