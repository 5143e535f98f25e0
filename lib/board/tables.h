/* The inside of a board, for the files that build, analyse and write boards.
 *
 * Vertices below cell_count are the cells, and the rest are voids. Every step has a step back that
 * undoes its turn. A mesh or a line board has ports in place of steps. */
#pragma once

#include <stdatomic.h>

#include "board/board.h"
#include "board/graph.h"
#include "board/layout.h"
#include "board/link.h"
#include "board/ports.h"

/* One side's view of each vertex. */
typedef struct {
    Frame *forward;
    int32_t (*ranks)[2]; /* from the first rank, and from the last */
} Outlook;

struct bg_board {
    atomic_int owners;
    char name[96];
    const Lattice *lattice;
    Atlas atlas;
    Graph *graph; /* NULL until graph_resolve_all needs it */
    int cell_count, vertex_count;
    Step *steps;
    Links links;
    Skeleton skeleton; /* these three are empty on a lattice */
    Ports ports;
    int32_t (*files)[2];                       /* from the left, and from the right */
    Frame product[MAX_FRAMES][MAX_FRAMES];     /* frame_compose */
    uint8_t image[MAX_FRAMES][MAX_DIRECTIONS]; /* frame_apply, on directions */
    char frame_names[MAX_FRAMES][24];
    bool branches, is_flat;
    bool is_plain; /* it has no seam */
    Style style;
    int outlook_count; /* further sides take these in rotation */
    Outlook outlooks[MAX_SIDES];
};

static inline Step board_step(const bg_board *board, Vertex vertex, int direction)
{
    return board->steps[vertex * board->lattice->direction_count + direction];
}

/* A vertex's exits on any board: a lattice's directions, a face's edges, or a point's ports. Off a
 * lattice a step's turn tells only whether it mirrors. */
int board_exit_count(const bg_board *board, Vertex vertex);
Step board_exit(const bg_board *board, Vertex vertex, int exit);

/* The direction of the step back from where a step leads. */
static inline int board_way_back(const bg_board *board, int direction, Step step)
{
    return board->image[step_turn(step)][lattice_opposite(board->lattice, direction)];
}

/* Whether a step is anything but the plain way to the next place of a patch. */
bool step_is_seam(const Atlas *atlas, Vertex vertex, int direction, Step step);

static inline bool board_is_seam(const bg_board *board, Vertex vertex, int direction)
{
    return step_is_seam(&board->atlas, vertex, direction, board_step(board, vertex, direction));
}

/* The way, of so many, that a branch takes at a fork. A fork may have more ways when it is met
 * again. Past the forks that a branch can hold, and with no branch, it is the first. */
int branch_choose(Branch *branch, int32_t fork, int ways);
bool branch_has_met(const Branch *branch, int32_t fork);

/* A source of steps other than the table. */
typedef Step (*StepFinder)(void *data, Vertex vertex, int direction);

/* As board_resolve, but with no short cut, and with steps from `find`. */
Spot board_trace(const bg_board *board, Spot from, Vector vector, Branch *branch, StepFinder find,
                 void *data);

/* The corner of a vertex between its faces in two directions. */
typedef struct {
    Vertex vertex;
    int a, b;
} Corner;

/* Crosses face `a` to the same corner of the next vertex, entering by its face `b`. False at the
 * rim. */
bool corner_advance(const bg_board *board, Corner *corner);
/* The same number for every vertex's corner at one point. */
int32_t corner_identity(const bg_board *board, Corner corner);

/* What the two ways round a corner come to. */
typedef enum { WAYS_NONE, WAYS_ONE, WAYS_AGREE, WAYS_DISAGREE } Ways;
Ways corner_ways(const bg_board *board, Corner corner);

/* Fills in is_flat and the ranks. `unglued` tells that the board is one patch with no seam. */
bg_status board_survey(bg_board *board, bool unglued, bg_error *error);
/* Fills in the ranks, for which there is room, and the files of a board that is no lattice. */
bg_status board_rank_by_place(bg_board *board, bg_error *error);

/* A vertex's height along some axis. */
typedef struct {
    double value;
    Vertex vertex;
    int number;
} Level;

/* Sorts some levels, numbers the different values from 0, and returns how many there are. */
int levels_number(Level *levels, size_t count);
