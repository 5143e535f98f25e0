/* Formulas: sets of cells that are computed from the position, for the side that asks.
 *
 * A formula's terms are tests of a cell, and so may name other formulas, but never in a cycle.
 * Its geometry is resolved at loading, into patterns that apply to a whole bitset by shifts. */
#pragma once

#include "rules/game.h"

enum { MAX_FORMULAS = 4096, DEEPEST_FORMULA = 64, LONGEST_ROW = 32 };

typedef enum {
    FORMULA_ALL,       /* the cells that meet every term */
    FORMULA_ANY,       /* the cells that meet some term */
    FORMULA_FIXED,     /* `cells`, which are those of `zone` */
    FORMULA_BESIDE,    /* those from which a step leads to a cell that meets the term */
    FORMULA_ROW,       /* those in a row of `length` cells that all meet the term */
    FORMULA_CHAIN,     /* groups of the first term that touch `low` to `high` cells of the second */
    FORMULA_FIRST,     /* the lowest numbered cell that meets the term */
    FORMULA_OBSERVING, /* those whose piece could capture on a cell that meets the term */
    FORMULA_ORIGIN,    /* the origin of the rule that asks */
    FORMULA_VISITED,   /* where the piece has stood in the earlier stages of this move */
    FORMULA_TAKEN,     /* where those stages have captured */
} FormulaType;

/* Runs of cells whose numbers are alike but for the first. A step is a run of two cells. */
typedef struct {
    const uint64_t *starts; /* the first cell of each run */
    const int *offsets;     /* of each of its cells from that one */
} Pattern;

typedef struct {
    uint16_t pattern;
    int16_t start;
} Run;

typedef struct {
    const Pattern *items;
    size_t count;
    /* Unless NULL, a row's runs through each cell: those from its `first_run` up to the next's. */
    const Run *runs;
    const uint32_t *first_run;
} PatternList;

/* What a formula reads, itself or through its terms, besides the pieces. */
enum { USES_ORIGIN = 1, USES_STAGES = 2, USES_PAST = 4 };

struct Formula {
    FormulaType type;
    const char *text; /* its name, or what the definition says in place of one */
    bool named;
    const Test *terms;
    int term_count;
    int length, low, high, zone;
    PatternList patterns[MAX_SIDES];
    const uint64_t *cells[MAX_SIDES];

    /* Set by formula_add. */
    int number, depth;
    unsigned uses;
    const Formula *previous; /* in the game's list */
};

typedef uint64_t Bitset[MAX_GAME_CELLS / 64];

static inline int bitset_words(const bg_game *game)
{
    return (game->cell_count + 63) / 64;
}

static inline bool bitset_is_empty(const uint64_t *set, int words)
{
    uint64_t any = 0;
    for (int i = 0; i < words; i++)
        any |= set[i];
    return !any;
}

static inline int bitset_count(const uint64_t *set, int words)
{
    int count = 0;
    for (int i = 0; i < words; i++)
        count += count_bits(set[i]);
    return count;
}

/* The test that a cell is in a formula's set. */
static inline Test test_of_set(const Formula *set)
{
    return (Test){TEST_IN_SET, .state.who = WHO_FRIEND, .zone = BG_NONE, .set = set};
}

/* Keeps a formula, and a copy of its terms, in a game that is being loaded. */
bg_status formula_add(bg_game *game, Formula formula, Where where, const Formula **out,
                      bg_error *error);

/* Copies the zones into the formulas that name them, once they are all known. */
void formulas_fill_zones(bg_game *game);

/* Finds a formula's patterns: its runs of `length` cells, along each of the steps. */
bg_status formula_trace(bg_game *game, Formula *formula, const Vectors *steps, bg_error *error);

/* The USES_ flags of a test's own set, and USES_PAST if the test itself reads the past. */
unsigned test_uses(const Test *test);
