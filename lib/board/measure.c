#include "board/measure.h"

#include "board/tables.h"

bg_status board_centres(const bg_board *board, Centre *out, bg_error *error)
{
    if (board->lattice->dimension == 3) {
        for (Cell cell = 0; cell < board->cell_count; cell++) {
            const Vector at = board->atlas.sites.items[cell].at;
            out[cell] = (Centre){at.x, at.y, at.z};
        }
        return BG_OK;
    }
    bg_shape *shapes = calloc((size_t)board->cell_count, sizeof *shapes);
    bg_status status = shapes ? bg_board_shapes(board, shapes, error) : fail_memory(error);
    for (Cell cell = 0; status == BG_OK && cell < board->cell_count; cell++)
        out[cell] = (Centre){shapes[cell].centre.x, shapes[cell].centre.y, 0};
    free(shapes);
    return status;
}

int board_colour_count(const bg_board *board)
{
    return !board_is_lattice(board) ? 1 : board->lattice == &lattice_hex ? 3 : 2;
}

int board_colour(const bg_board *board, Cell cell)
{
    const Site *sites = board->atlas.sites.items;
    const Vector at = vector_subtract(sites[cell].at, sites[0].at);
    const int count = board_colour_count(board);
    return ((at.x - at.y + at.z) % count + count) % count;
}
