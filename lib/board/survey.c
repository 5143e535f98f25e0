/* What is worked out once about a finished graph: whether it is flat, and each side's ranks. */
#include "board/tables.h"

typedef struct {
    bool disagrees, has_reflex_corner, has_rim;
    int count;
    int32_t branching[MAX_BRANCH_POINTS];
} Corners;

static bg_status note_branching(Corners *corners, int32_t identity, bg_error *error)
{
    for (int i = 0; i < corners->count; i++)
        if (corners->branching[i] == identity)
            return BG_OK;
    if (corners->count == MAX_BRANCH_POINTS)
        return fail(error, BG_ERROR_LIMIT, "lines may branch at no more than %d corners",
                    MAX_BRANCH_POINTS);
    corners->branching[corners->count++] = identity;
    return BG_OK;
}

static bg_status survey_corners(const bg_board *board, int a, int b, Corners *corners,
                                bg_error *error)
{
    for (Corner corner = {0, a, b}; corner.vertex < board->vertex_count; corner.vertex++) {
        Ways ways = corner_ways(board, corner);
        corners->disagrees |= ways == WAYS_DISAGREE;
        corners->has_reflex_corner |= ways == WAYS_ONE;
        corners->has_rim |= ways == WAYS_NONE;
        if (ways == WAYS_DISAGREE && board->branches)
            TRY(note_branching(corners, corner_identity(board, corner), error));
    }
    return BG_OK;
}

/* Routes agree where every corner's ways do, unless one can bend round a notch in the rim. A rim
 * of hexagons is all notches. */
static bg_status judge_flatness(bg_board *board, bg_error *error)
{
    const Lattice *lattice = board->lattice;
    Corners corners = {0};
    for (int a = 0; a < lattice->direction_count; a++)
        for (int b = 0; b < a; b++)
            if (lattice_has_corner(lattice, a, b))
                TRY(survey_corners(board, a, b, &corners, error));
    board->is_flat = !corners.disagrees && !corners.has_reflex_corner &&
                     !(corners.has_rim && lattice == &lattice_hex);
    return BG_OK;
}

/* The vertex ahead or behind, if the side's forward direction carries on there. */
static Vertex next_in_file(const bg_board *board, const Outlook *outlook, Vertex vertex,
                           bool backward, bool over_seams)
{
    int ahead = board->image[outlook->forward[vertex]][0];
    int direction = backward ? lattice_opposite(board->lattice, ahead) : ahead;
    Step step = board_step(board, vertex, direction);
    if (step == NO_STEP || (!over_seams && board_is_seam(board, vertex, direction)))
        return BG_NONE;
    Vertex next = step_vertex(step);
    bool carries_on =
        board->image[step_turn(step)][ahead] == board->image[outlook->forward[next]][0];
    return carries_on ? next : BG_NONE;
}

/* Numbers each run of forward steps that has a start and no ranks yet. */
static void rank_runs(const bg_board *board, Outlook *outlook, bool over_seams)
{
    for (Vertex start = 0; start < board->vertex_count; start++) {
        if (outlook->ranks[start][0] ||
            next_in_file(board, outlook, start, true, over_seams) != BG_NONE)
            continue;
        int length = 0;
        for (Vertex at = start; at >= 0; at = next_in_file(board, outlook, at, false, over_seams))
            outlook->ranks[at][0] = ++length;
        for (Vertex at = start; at >= 0; at = next_in_file(board, outlook, at, false, over_seams))
            outlook->ranks[at][1] = length--;
    }
}

/* How many rows of hexagons a vertex lies ahead of the origin, as a frame sees it. */
static int row_of(const bg_board *board, Vertex vertex, Frame frame)
{
    const Vector ahead = frame_apply(board->lattice, frame, board_ahead(board));
    const Vector at = board->atlas.sites.items[vertex].at;
    return (at.x * (2 * ahead.x + ahead.y) + at.y * (ahead.x + 2 * ahead.y)) / 3;
}

/* Where hexagons lie in rows, those are the ranks, however far each file reaches. */
static void rank_rows(const bg_board *board, Outlook *outlook)
{
    for (int frame = 0; frame < board->lattice->frame_count; frame++) {
        int first = INT32_MAX, last = INT32_MIN;
        for (Vertex vertex = 0; vertex < board->vertex_count; vertex++) {
            first = MIN(first, row_of(board, vertex, (Frame)frame));
            last = MAX(last, row_of(board, vertex, (Frame)frame));
        }
        for (Vertex vertex = 0; vertex < board->vertex_count; vertex++) {
            if (outlook->forward[vertex] != frame)
                continue;
            outlook->ranks[vertex][0] = 1 + row_of(board, vertex, (Frame)frame) - first;
            outlook->ranks[vertex][1] = 1 + last - row_of(board, vertex, (Frame)frame);
        }
    }
}

bg_status board_survey(bg_board *board, bool unglued, bg_error *error)
{
    const bool is_lattice = board_is_lattice(board);
    board->is_flat = board->is_plain = unglued && is_lattice;
    if (!unglued && is_lattice)
        TRY(judge_flatness(board, error));
    for (int side = 0; side < board->outlook_count; side++) {
        Outlook *outlook = &board->outlooks[side];
        outlook->ranks = calloc((size_t)board->vertex_count, sizeof *outlook->ranks);
        if (!outlook->ranks)
            return fail_memory(error);
        if (board->style == STYLE_ROWS) {
            rank_rows(board, outlook);
            continue;
        }
        /* The runs that the first pass leaves are closed loops, and are cut at their seams. */
        rank_runs(board, outlook, true);
        rank_runs(board, outlook, false);
    }
    return is_lattice ? BG_OK : board_rank_by_place(board, error);
}
