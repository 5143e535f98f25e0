/* Boards in definition files. */
#pragma once

#include "base/memory.h"
#include "board/board.h"
#include "text/source.h"

/* The words that open the statements of a board's block, after `board` itself. Ends with NULL. */
extern const char *const board_keywords[];

/* What the reader needs from whoever wants a board. */
typedef struct {
    /* Gives the board of the game that a name or a file stands for. */
    bg_status (*open_game)(const char *name, bg_board **out, bg_error *error);
    const char *const *sides; /* their names, for `forward` and `link` */
    int side_count;
    bool for_game; /* so a board that is sure to be too large for one is refused at once */
} BoardRequest;

/* Builds a board from a `board` statement and those of its block. A file that `board` names is
 * looked for beside the statement's own. */
bg_status board_read(const Span *statements, size_t count, BoardRequest request, bg_board **out,
                     bg_error *error);
/* As bg_board_load and bg_board_parse. */
bg_status board_load(const char *name, BoardRequest request, bg_board **out, bg_error *error);
bg_status board_parse(const char *text, const char *label, BoardRequest request, bg_board **out,
                      bg_error *error);

typedef ARRAY(Cell) Cells;

/* Appends the cell that `word` names, or the cells of a range such as a2..h2 or d1..f3. */
bg_status board_read_cells(const bg_board *board, Span word, Cells *out, bg_error *error);
