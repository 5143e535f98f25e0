/* The public queries of a board, which check their arguments, and the host's copy of the graph. */
#include "board/job.h"
#include "board/tables.h"
#include "boardgraph-igraph.h"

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

typedef struct {
    const bg_board *board;
    Vector vector;
    bg_spot *out;
    igraph_vector_int_t edges;
    igraph_error_t code;
} Tracing;

static Step find_edge(void *data, Vertex vertex, int direction)
{
    Tracing *job = data;
    const Graph *graph = job->board->graph;
    if (!job->code)
        job->code = edges_out_of(&graph->igraph, &job->edges, vertex);
    for (GraphInt i = 0; !job->code && i < igraph_vector_int_size(&job->edges); i++) {
        GraphInt edge = VECTOR(job->edges)[i];
        if (graph->directions[edge] == direction)
            return step_to((Vertex)IGRAPH_TO(&graph->igraph, edge), graph->turns[edge]);
    }
    return NO_STEP;
}

static int trace_from_every_cell(void *data)
{
    Tracing *job = data;
    JOB_TRY(igraph_vector_int_init(&job->edges, MAX_DIRECTIONS));
    Branch branch = {0};
    for (Cell cell = 0; cell < job->board->cell_count; cell++, branch.count = 0) {
        Spot to = board_trace(job->board, spot_at(cell, 0), job->vector, &branch, find_edge, job);
        job->out[cell] = (bg_spot){to.cell, to.frame};
    }
    igraph_vector_int_destroy(&job->edges);
    return (int)job->code;
}

bg_status bg_board_resolve_all(const bg_board *board, bg_vector vector, bg_resolver resolver,
                               bg_spot *out, bg_error *error)
{
    TRY(check_vector(board, vector, error));
    if (resolver == BG_RESOLVE_THROUGH_GRAPH && !board_is_lattice(board))
        return fail(error, BG_ERROR_ARGUMENT,
                    "only a lattice is resolved through its graph, and %s is none", board->name);
    if (resolver == BG_RESOLVE_THROUGH_GRAPH)
        return graph_run(trace_from_every_cell, &(Tracing){board, vector, .out = out}, error);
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

typedef struct {
    const bg_board *board;
    igraph_t *out;
    igraph_vector_int_t *directions, *turns;
} Copying;

static int push_label(igraph_vector_int_t *labels, int label)
{
    return labels ? (int)igraph_vector_int_push_back(labels, label) : IGRAPH_SUCCESS;
}

static int list_edges(const Copying *job, igraph_vector_int_t *ends)
{
    for (Vertex vertex = 0; vertex < job->board->vertex_count; vertex++) {
        for (int exit = 0; exit < board_exit_count(job->board, vertex); exit++) {
            const Step step = board_exit(job->board, vertex, exit);
            if (step == NO_STEP)
                continue;
            JOB_TRY(push_label(ends, vertex));
            JOB_TRY(push_label(ends, step_vertex(step)));
            JOB_TRY(push_label(job->directions, exit));
            JOB_TRY(push_label(job->turns, step_turn(step)));
        }
    }
    return IGRAPH_SUCCESS;
}

/* The copy is made afresh, so that the host's attribute table sees it made. */
static int copy_graph(void *data)
{
    const Copying *job = data;
    if (job->directions)
        igraph_vector_int_clear(job->directions);
    if (job->turns)
        igraph_vector_int_clear(job->turns);
    igraph_vector_int_t ends;
    JOB_TRY(igraph_vector_int_init(&ends, 0));
    int code = list_edges(job, &ends);
    if (!code)
        code = (int)igraph_create(job->out, &ends, job->board->vertex_count, IGRAPH_DIRECTED);
    igraph_vector_int_destroy(&ends);
    return code;
}

bg_status bg_board_igraph(const bg_board *board, igraph_t *out, igraph_vector_int_t *directions,
                          igraph_vector_int_t *turns, bg_error *error)
{
    return graph_run_for_host(copy_graph, &(Copying){board, out, directions, turns}, error);
}
