/* A board as an igraph_t: the host's copy, and the library's own. Only a job reads or writes the
 * board's `graph`, so the gate's lock guards it. */
#include "board/igraph/gate.h"
#include "board/tables.h"
#include "boardgraph-igraph.h"

struct Graph {
    igraph_t igraph;
    igraph_vector_int_t directions, turns; /* of each edge */
};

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

static int graph_init(Graph *graph, const bg_board *board)
{
    JOB_TRY(igraph_vector_int_init(&graph->directions, 0));
    int code = (int)igraph_vector_int_init(&graph->turns, 0);
    if (!code) {
        code = copy_graph(&(Copying){board, &graph->igraph, &graph->directions, &graph->turns});
        if (code)
            igraph_vector_int_destroy(&graph->turns);
    }
    if (code)
        igraph_vector_int_destroy(&graph->directions);
    return code;
}

static int graph_new(const bg_board *board, Graph **out)
{
    Graph *graph = malloc(sizeof *graph);
    const int code = graph ? graph_init(graph, board) : IGRAPH_ENOMEM;
    if (code)
        free(graph);
    else
        *out = graph;
    return code;
}

static int graph_destroy(void *data)
{
    Graph *graph = data;
    igraph_destroy(&graph->igraph);
    igraph_vector_int_destroy(&graph->directions);
    igraph_vector_int_destroy(&graph->turns);
    return IGRAPH_SUCCESS;
}

void graph_free(Graph *graph)
{
    if (graph)
        graph_run(graph_destroy, graph, NULL);
    free(graph);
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
        if (VECTOR(graph->directions)[edge] == direction)
            return step_to((Vertex)IGRAPH_TO(&graph->igraph, edge),
                           (Frame)VECTOR(graph->turns)[edge]);
    }
    return NO_STEP;
}

static int trace_from_every_cell(void *data)
{
    Tracing *job = data;
    if (!job->board->graph)
        JOB_TRY(graph_new(job->board, &((bg_board *)job->board)->graph));
    JOB_TRY(igraph_vector_int_init(&job->edges, MAX_DIRECTIONS));
    Branch branch = {0};
    for (Cell cell = 0; cell < job->board->cell_count; cell++, branch.count = 0) {
        Spot to = board_trace(job->board, spot_at(cell, 0), job->vector, &branch, find_edge, job);
        job->out[cell] = (bg_spot){to.cell, to.frame};
    }
    igraph_vector_int_destroy(&job->edges);
    return (int)job->code;
}

bg_status graph_resolve_all(const bg_board *board, Vector vector, bg_spot *out, bg_error *error)
{
    return graph_run(trace_from_every_cell, &(Tracing){board, vector, .out = out}, error);
}
