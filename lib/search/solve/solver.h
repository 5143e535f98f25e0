/* The solver. The side that starts is the attacker, and the other the defender, in help play too.
 * A length `n` counts the attacker's moves. The sides take turns, and no draw rule applies. */
#pragma once

#include "search/table.h"
#include "search/tree.h"

typedef enum { PLAY_DIRECT, PLAY_SELF, PLAY_REFLEX, PLAY_HELP, PLAY_SERIES, PLAY_SERIES_HELP } Play;

typedef struct {
    Play play;
    bg_end aim; /* checkmate or stalemate */
    int length;
} Stipulation;

enum { LONGEST_STIPULATION = 100, SOLVER_HISTORY = 1 << 14 };

/* A move of some ply's list, and how early to try it. */
typedef struct {
    uint32_t index;
    int32_t rank;
} Ranked;

typedef struct {
    Tree tree;
    Table table;
    Stipulation stipulation;
    ARRAY(Ranked) ranked;            /* a stack, with the moves of each ply that is under way */
    int32_t history[SOLVER_HISTORY]; /* how well a move has done, by its ply and cells */
} Solver;

/* Whether every defence has to be met, as opposed to play in which solutions are counted. */
static inline bool is_opposed(Play play)
{
    return play == PLAY_DIRECT || play == PLAY_SELF || play == PLAY_REFLEX;
}

/* ---- aim.c ---- */

/* Whether the move that was just made has reached the aim. */
bool aim_is_reached(Solver *solver);
/* How many moves of the side to move reach the aim, counting no further than `most`. */
uint64_t count_aims(Solver *solver, uint64_t most);

/* ---- opposed.c: #n, =n, s#n and r#n ---- */

/* Whether the attacker, to move, can force the aim in at most `n` moves. */
bool attack_succeeds(Solver *solver, int n);
/* The same once it has moved, with `n` moves left. */
bool defence_fails(Solver *solver, int n);
/* The same for one move of this ply's list, which is the first of the `n`. */
bool attack_works(Solver *solver, size_t index, int n);
/* In reflex play, whether the side to move has a mate, and so has to give it. */
bool must_mate(Solver *solver);

/* ---- help.c: h#n, h=n, ser-#n and ser-h#n ---- */

/* The plies of a solution, without the turns that the defender skips in a series. */
int help_plies(const Stipulation *stipulation);
/* Makes a move of this ply's list that `left` more will follow, unless the play forbids it. If the
 * same side moves next, a null move follows. help_undo takes both back. */
bool help_make(Solver *solver, size_t index, int left);
void help_undo(Solver *solver, int left);
/* The sequences of exactly `left` plies that reach the aim; at most TABLE_MOST_VALUE. */
uint64_t count_helps(Solver *solver, int left);
/* The same after a move of this ply's list. */
uint64_t count_helps_after(Solver *solver, size_t index, int left);

static inline uint64_t add_counts(uint64_t a, uint64_t b)
{
    return MIN(a + b, TABLE_MOST_VALUE);
}

/* ---- print.c ---- */

/* Gives the caller's `print` every solution, a line at a time. */
void print_solutions(Solver *solver, const bg_solve_options *options);
