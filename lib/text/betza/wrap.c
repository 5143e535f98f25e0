/* The modifier o, on a board whose edges are not joined. A step that would leave the board is the
 * same step less the board's width. Both become rules, and from any cell only one of them ends on
 * the board. A path that is wider than the board fits nowhere, which keeps their number small. */
#include "text/betza/expansion.h"

static bool has_edge(const bg_board *board, Vector across)
{
    for (Cell cell = bg_board_cell_count(board) - 1; cell >= 0; cell--) {
        Branch branch = {0};
        Spot spot = spot_at(cell, 0);
        if (board_resolve(board, spot, across, &branch).cell == CELL_EDGE)
            return true;
    }
    return false;
}

static bool every_side_faces_along_files(const bg_game *game)
{
    for (int side = 0; side < game->side_count; side++) {
        Frame forward = board_forward(game->board, side, 0);
        if (!frame_apply(board_lattice(game->board), forward, (Vector){1, 0, 0}).x)
            return false;
    }
    return true;
}

bg_status wrap_check(Expansion *x, const Leg *leg, Vector *widths)
{
    const bg_board *board = x->game->board;
    const char *letter = leg_has(leg, "o");
    *widths = (Vector){0};
    if (!letter)
        return BG_OK;
    if (!board_is_grid(board) || !every_side_faces_along_files(x->game))
        return refuse(x, letter,
                      "'o' needs a rectangle of squares, with every side facing along "
                      "its files; join the board itself instead");
    if (!x->joined.z) {
        Vector extent = board_extent(board);
        x->joined.x = !has_edge(board, (Vector){extent.x, 0, 0});
        x->joined.y = !has_edge(board, (Vector){0, extent.y, 0});
        x->joined.z = 1;
    }
    widths->x = x->joined.x ? 0 : board_extent(board).x;
    widths->y = x->joined.y || leg_times(leg, 'o') < 2 ? 0 : board_extent(board).y;
    return BG_OK;
}

Track track_after(Track track, Vector step)
{
    Vector at = vector_add(track.at, step);
    return (Track){at, vector_least(track.low, at), vector_greatest(track.high, at)};
}

static bool fits(const Expansion *x, Track track)
{
    Vector extent = board_extent(x->game->board);
    return (x->joined.x || track.high.x - track.low.x < extent.x) &&
           (x->joined.y || track.high.y - track.low.y < extent.y);
}

/* Writes the one or two numbers nearest zero that equal `part` modulo `width`. */
static int wrapped(int part, int width, int out[2])
{
    out[0] = width ? part % width : part;
    out[1] = out[0] + (out[0] > 0 ? -width : width);
    return width && out[0] ? 2 : 1;
}

Leaps wrap_steps(const Expansion *x, Vector widths, const Track *track, Vector step)
{
    Leaps ways = {.count = 0};
    int across[2], along[2];
    for (int i = wrapped(step.x, widths.x, across); i--;) {
        for (int j = wrapped(step.y, widths.y, along); j--;) {
            Vector way = {across[i], along[j], step.z};
            if (vector_is_zero(widths) || fits(x, track_after(*track, way)))
                ways.items[ways.count++] = way;
        }
    }
    return ways;
}

/* Twice round an axis that the board itself joins undoes any twist. */
bool track_is_closed(const Expansion *x, Vector widths, const Track *track)
{
    if (vector_is_zero(widths))
        return false;
    Vector extent = board_extent(x->game->board), at = track->at;
    return (x->joined.x ? at.x % (2 * extent.x) : at.x) == 0 &&
           (x->joined.y ? at.y % (2 * extent.y) : at.y) == 0;
}
