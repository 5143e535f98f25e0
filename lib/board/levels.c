/* Ranks and files off a lattice: there is one for each height, or each x, at which a cell stands.
 */
#include <math.h>

#include "board/tables.h"

static int compare_levels(const void *first, const void *second)
{
    const double a = ((const Level *)first)->value, b = ((const Level *)second)->value;
    return (a > b) - (a < b);
}

/* Values count as one if they differ by no more than a file's rounding might. */
int levels_number(Level *levels, size_t count)
{
    qsort(levels, count, sizeof *levels, compare_levels);
    const double slack =
        1e-9 + 1e-3 * (levels[count - 1].value - levels[0].value) / sqrt((double)count);
    levels[0].number = 0;
    for (size_t i = 1; i < count; i++)
        levels[i].number = levels[i - 1].number + (levels[i].value - levels[i - 1].value > slack);
    return levels[count - 1].number + 1;
}

/* A side's ranks run the way that it faces on each cell. */
static void take_ranks(bg_board *board, const Level *level, int count, int axis)
{
    const int32_t ranks[] = {1 + level->number, count - level->number};
    for (int end = 0; !axis && end < 2; end++)
        board->files[level->vertex][end] = ranks[end];
    for (int side = 0; side < board->outlook_count; side++) {
        Outlook *outlook = &board->outlooks[side];
        const Vector forward = board->lattice->axes[outlook->forward[level->vertex]][1];
        const int way = axis ? forward.y : forward.x;
        for (int end = 0; way && end < 2; end++)
            outlook->ranks[level->vertex][end] = ranks[end != (way < 0)];
    }
}

bg_status board_rank_by_place(bg_board *board, bg_error *error)
{
    const size_t count = (size_t)board->vertex_count;
    board->files = calloc(count, sizeof *board->files);
    Level *levels = board->files ? calloc(count, sizeof *levels) : NULL;
    if (!levels)
        return fail_memory(error);
    for (int axis = 0; axis < 2; axis++) {
        for (Vertex vertex = 0; vertex < board->vertex_count; vertex++) {
            const Place middle = skeleton_middle(&board->skeleton, vertex);
            levels[vertex] = (Level){axis ? middle.y : middle.x, .vertex = vertex};
        }
        const int level_count = levels_number(levels, count);
        for (size_t i = 0; i < count; i++)
            take_ranks(board, &levels[i], level_count, axis);
    }
    free(levels);
    return BG_OK;
}
