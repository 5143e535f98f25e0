/* How long a vector must be to lead from any cell to any other. The board is unfolded round each
 * cell in turn, by the fewest steps, in the frame that each side has there. */
#include <string.h>

#include "board/tables.h"

typedef struct {
    Step at; /* a vertex, and the frame that has been carried there */
    Vector way;
} Visit;

/* `visits` and `seen` have room for every vertex. */
static Vector farthest_from(const bg_board *board, Step start, Visit *visits, bool *seen)
{
    const Lattice *lattice = board->lattice;
    Vector most = {0};
    size_t count = 0;
    memset(seen, 0, (size_t)board->vertex_count);
    seen[step_vertex(start)] = true;
    visits[count++] = (Visit){start, {0}};
    for (const Visit *visit = visits; visit < visits + count; visit++) {
        const Vertex vertex = step_vertex(visit->at);
        const Frame frame = step_turn(visit->at);
        if (vertex < board->cell_count)
            most = vector_greatest(most, vector_greatest(visit->way, vector_scale(visit->way, -1)));
        for (int direction = 0; direction < lattice->direction_count; direction++) {
            const Step step = board_step(board, vertex, board->image[frame][direction]);
            if (step == NO_STEP || seen[step_vertex(step)])
                continue;
            seen[step_vertex(step)] = true;
            visits[count++] =
                (Visit){step_to(step_vertex(step), board->product[step_turn(step)][frame]),
                        vector_add(visit->way, lattice->directions[direction])};
        }
    }
    return most;
}

/* On one patch with no seam, a side that faces along its files needs no more than the patch. */
static bool fits_patch(const bg_board *board, Frame frame)
{
    return board->is_plain && (frame == 0 || frame == frame_reversal(board->lattice));
}

bg_status board_span(const bg_board *board, Vector *out, bg_error *error)
{
    Visit *visits = calloc((size_t)board->vertex_count, sizeof *visits + sizeof(bool));
    if (!visits)
        return fail_memory(error);
    bool *seen = (bool *)(visits + board->vertex_count);
    Vector most = {0};
    for (Cell cell = 0; cell < board->cell_count; cell++) {
        uint64_t frames = 0;
        for (int side = 0; side < board->outlook_count; side++) {
            const Frame frame = board_forward(board, side, cell);
            if (!(frames >> frame & 1) && !fits_patch(board, frame) &&
                sandbox_spend(board->vertex_count))
                most =
                    vector_greatest(most, farthest_from(board, step_to(cell, frame), visits, seen));
            frames |= UINT64_C(1) << frame |
                      UINT64_C(1) << board->product[frame][frame_reversal(board->lattice)];
        }
    }
    free(visits);
    *out = vector_greatest(board_extent(board), vector_add(most, (Vector){1, 1, 1}));
    return check_budget(0, error);
}
