/* A board, as the rest of the library sees it. Boards are immutable once built. */
#pragma once

#include "base/error.h"
#include "board/lattice.h"

enum { MAX_GAME_CELLS = 4096, MAX_SIDES = 8, MAX_BRANCH_POINTS = 16 };

/* Cells are numbered from 0. Voids have no number. A negative Cell says why there is none. */
typedef bg_cell Cell;
enum { CELL_EDGE = BG_OFF_EDGE, CELL_VOID = BG_OFF_VOID, CELL_STOPPED = BG_OFF_STOPPED };

/* A cell, and the frame that turns a rule's vectors into that cell's own directions. Off a lattice
 * a frame cannot tell which line goes straight on, so a spot also knows how it was reached. */
typedef struct {
    Cell cell;
    Frame frame;
    uint8_t course; /* 0 on a lattice, and where no step has been taken yet */
    uint16_t port;  /* by which the last step came in, if there is a course */
} Spot;

static inline Spot spot_at(Cell cell, Frame frame)
{
    return (Spot){.cell = cell, .frame = frame};
}

/* One choice at each fork that has been met, such as a branching corner. Start with `count` zero,
 * resolve every vector of a rule with it, and go round again while branch_next returns true. */
typedef struct {
    int count;
    struct {
        int32_t fork;
        int32_t taken, ways;
    } choices[MAX_BRANCH_POINTS];
} Branch;

/* Moves on to the next choices, but keeps the first `fixed` as they are. */
bool branch_next_after(Branch *branch, int fixed);

static inline bool branch_next(Branch *branch)
{
    return branch_next_after(branch, 0);
}

/* Follows the straight line from the centre of `from`. Takes time in proportion to the vector's
 * length, and never allocates. Resolving v from the answer to k*v gives the answer to (k+1)*v. */
Spot board_resolve(const bg_board *board, Spot from, Vector vector, Branch *branch);

/* True where lines never branch and a bent route always ends where the straight one does, so that
 * resolving b from the cell that a led to is the same as resolving a+b. */
bool board_is_flat(const bg_board *board);

/* False for a mesh or a line board, which takes the vectors of squares but is no lattice. */
bool board_is_lattice(const bg_board *board);
/* False for a line board that has no diagonal line. */
bool board_has_diagonals(const bg_board *board);
/* Whether the board is one patch of a lattice with no seam, so that a vector joins any two cells.
 */
bool board_is_plain(const bg_board *board);

/* Every board also has this link, which forks to each other cell. */
enum { MAX_LINKS = 64, LINK_ANYWHERE = MAX_LINKS };

/* The number of the link of this name, or BG_NONE; and the reverse, which is NULL past the last. */
int board_find_link(const bg_board *board, const char *name, size_t length);
const char *board_link_name(const bg_board *board, int link);
/* Where a link leads a side, or CELL_EDGE. What was the side's forward is its forward there too.
 * Calls with the same `fork` and branch go to the same cell by LINK_ANYWHERE. */
Spot board_follow_link(const bg_board *board, int link, int side, Spot from, int fork,
                       Branch *branch);

const Lattice *board_lattice(const bg_board *board);
/* The vector that points straight forward, and the frame that exchanges left and right. Where
 * hexagons lie in rows, forward is toward a corner of the cell, and so is not (0,1). */
Vector board_ahead(const bg_board *board);
Frame board_mirror(const bg_board *board);
/* The number of cells that the board's largest patch has along each axis. */
Vector board_extent(const bg_board *board);
/* Likewise for a whole lattice board, across its seams and as any side faces. It is slow. */
bg_status board_span(const bg_board *board, Vector *out, bg_error *error);
Frame board_forward(const bg_board *board, int side, Cell cell);
/* A cell's rank for a side: from 1 at its first rank, or with `from_end` from 1 at its last. */
int board_rank(const bg_board *board, int side, Cell cell, bool from_end);
/* A cell's file, the same for every side: from 1 at the left, or with `from_end` at the right. */
int board_file(const bg_board *board, Cell cell, bool from_end);

/* Whether the board is one patch of squares, as a FEN needs. If so its size is board_extent, and
 * board_grid_cell gives the cell at (x, y), counted from 0, or CELL_VOID. */
bool board_is_grid(const bg_board *board);
Cell board_grid_cell(const bg_board *board, int x, int y);

/* The cell of this name, or BG_NONE. */
Cell board_find_cell(const bg_board *board, const char *name, size_t length);

/* The length of the longest cell name that the text begins with, or 0. */
size_t board_cell_prefix(const bg_board *board, const char *text, size_t length);

/* Adds an owner; each owner calls bg_board_free. Safe from any thread. */
bg_board *board_retain(const bg_board *board);
