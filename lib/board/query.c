/* The public queries of a board, which check their arguments. */
#include "board/tables.h"

static bool is_frame(const bg_board *board, int frame)
{
    return within(frame, board->lattice->frame_count);
}

static bg_status check_vector(const bg_board *board, Vector vector, bg_error *error)
{
    if (llabs(vector.x) > LONGEST_VECTOR || llabs(vector.y) > LONGEST_VECTOR ||
        llabs(vector.z) > LONGEST_VECTOR)
        return fail(error, BG_ERROR_LIMIT, "a vector's coordinates are limited to %d",
                    LONGEST_VECTOR);
    if (vector.z && board->lattice->dimension == 2)
        return fail(error, BG_ERROR_ARGUMENT, "a vector of the %s lattice has no z",
                    board->lattice->name);
    return BG_OK;
}

const char *bg_board_frame_name(const bg_board *board, int frame)
{
    return is_frame(board, frame) ? board->frame_names[frame] : NULL;
}

bg_vector bg_board_frame_apply(const bg_board *board, int frame, bg_vector vector)
{
    if (!is_frame(board, frame) || check_vector(board, vector, NULL) != BG_OK)
        return (Vector){0};
    return frame_apply(board->lattice, (Frame)frame, vector);
}

int bg_board_forward(const bg_board *board, int side, bg_cell cell)
{
    if (!within(side, MAX_SIDES) || !within(cell, board->cell_count))
        return BG_NONE;
    return board_forward(board, side, cell);
}

bg_status bg_board_resolve(const bg_board *board, bg_spot from, bg_vector vector, bg_spot *out,
                           size_t room, size_t *count, bg_error *error)
{
    TRY(check_index(from.cell, board->cell_count, "cell", error));
    TRY(check_index(from.frame, board->lattice->frame_count, "frame", error));
    TRY(check_vector(board, vector, error));
    Branch branch = {0};
    size_t found = 0;
    do {
        Spot to = board_resolve(board, spot_at(from.cell, (Frame)from.frame), vector, &branch);
        size_t i = 0;
        while (i < found && (out[i].cell != to.cell || out[i].frame != to.frame))
            i++;
        if (i == room)
            return fail(error, BG_ERROR_LIMIT, "the line has more than %zu ends", room);
        out[i] = (bg_spot){to.cell, to.frame};
        found += i == found;
    } while (branch_next(&branch));
    *count = found;
    return BG_OK;
}

bg_status bg_board_resolve_all(const bg_board *board, bg_vector vector, bg_resolver resolver,
                               bg_spot *out, bg_error *error)
{
    TRY(check_vector(board, vector, error));
    if (resolver == BG_RESOLVE_THROUGH_GRAPH && !board_is_lattice(board))
        return fail(error, BG_ERROR_ARGUMENT,
                    "only a lattice is resolved through its graph, and %s is none", board->name);
    if (resolver == BG_RESOLVE_THROUGH_GRAPH)
        return graph_resolve_all(board, vector, out, error);
    if (resolver != BG_RESOLVE_FROM_TABLES)
        return fail(error, BG_ERROR_ARGUMENT, "there is no such resolver");
    Branch branch = {0};
    for (Cell cell = 0; cell < board->cell_count; cell++, branch.count = 0) {
        Spot to = board_resolve(board, spot_at(cell, 0), vector, &branch);
        out[cell] = (bg_spot){to.cell, to.frame};
    }
    return BG_OK;
}

size_t bg_board_table_size(const bg_board *board)
{
    const size_t steps = (size_t)board->lattice->direction_count * sizeof(Step);
    const size_t outlooks = (size_t)board->outlook_count * (sizeof(Frame) + sizeof(int32_t[2]));
    return (size_t)board->vertex_count * (steps + outlooks) + sizeof board->product +
           sizeof board->image + board->ports.count * sizeof(Port);
}
