/* Making the graph, and reading the table of steps back out of it. */
#include <pthread.h>
#include <string.h>

#include "board/job.h"

static pthread_mutex_t igraph_lock = PTHREAD_MUTEX_INITIALIZER;

/* What igraph keeps in globals. */
typedef struct {
    igraph_error_handler_t *error;
    igraph_warning_handler_t *warning;
    igraph_progress_handler_t *progress;
    igraph_interruption_handler_t *interruption;
    igraph_attribute_table_t *attributes;
} Handlers;

static Handlers swap_handlers(Handlers next)
{
    return (Handlers){igraph_set_error_handler(next.error),
                      igraph_set_warning_handler(next.warning),
                      igraph_set_progress_handler(next.progress),
                      igraph_set_interruption_handler(next.interruption),
                      igraph_set_attribute_table(next.attributes)};
}

typedef struct {
    int (*job)(void *data);
    bool (*watch)(void *data); /* or NULL */
    void *data;
    bool for_host;
    bool stopped; /* igraph 0.10 may return from a stopped search as if it had finished */
    Handlers host;
} Run;

/* This thread's innermost run. Runs nest when a watch calls the library. */
static _Thread_local Run *running;

static INTERRUPTION_HANDLER(interrupt)
{
    const Handlers own = swap_handlers(running->host);
    IGRAPH_FINALLY_ENTER();
    running->stopped = running->stopped || !running->watch(running->data);
    IGRAPH_FINALLY_EXIT();
    swap_handlers(own);
    return running->stopped ? IGRAPH_INTERRUPTED : IGRAPH_SUCCESS;
}

/* An error frees all that is registered at the current level, so the job gets a new level. */
static igraph_error_t run_in_own_level(Run *run)
{
    run->host = swap_handlers((Handlers){igraph_error_handler_ignore, igraph_warning_handler_ignore,
                                         .interruption = run->watch ? interrupt : NULL});
    if (run->for_host)
        igraph_set_attribute_table(run->host.attributes);
    IGRAPH_FINALLY_ENTER();
    const igraph_error_t code = (igraph_error_t)run->job(run->data);
    if (run->stopped)
        IGRAPH_FINALLY_FREE(); /* an interruption calls no error handler to do this */
    IGRAPH_FINALLY_EXIT();
    swap_handlers(run->host);
    return code;
}

static bg_status run_locked(Run run, bg_error *error)
{
    Run *outer = running;
    if (!outer)
        pthread_mutex_lock(&igraph_lock);
    running = &run;
    const igraph_error_t code = run_in_own_level(&run);
    running = outer;
    if (!outer)
        pthread_mutex_unlock(&igraph_lock);
    if (code == IGRAPH_ENOMEM)
        return fail_memory(error);
    if (run.stopped)
        return fail(error, BG_ERROR_CANCELLED, "cancelled");
    return code ? fail(error, BG_ERROR_LIMIT, "igraph failed: %s", igraph_strerror(code)) : BG_OK;
}

bg_status graph_run(int (*job)(void *data), void *data, bg_error *error)
{
    return run_locked((Run){job, .data = data}, error);
}

bg_status graph_run_for_host(int (*job)(void *data), void *data, bg_error *error)
{
    return run_locked((Run){job, .data = data, .for_host = true}, error);
}

bg_status graph_run_watched(int (*job)(void *data), bool (*watch)(void *data), void *data,
                            bg_error *error)
{
    return run_locked((Run){job, watch, .data = data}, error);
}

typedef struct {
    Graph *graph;
    const Step *steps;
    size_t vertex_count, edge_count, directions;
} Creation;

static int create(void *data)
{
    const Creation *job = data;
    igraph_vector_int_t ends;
    JOB_TRY(igraph_vector_int_init(&ends, 2 * (GraphInt)job->edge_count));
    for (size_t i = 0, edge = 0; i < job->vertex_count * job->directions; i++) {
        if (job->steps[i] == NO_STEP)
            continue;
        VECTOR(ends)[2 * edge] = (GraphInt)(i / job->directions);
        VECTOR(ends)[2 * edge + 1] = step_vertex(job->steps[i]);
        job->graph->directions[edge] = (uint8_t)(i % job->directions);
        job->graph->turns[edge++] = step_turn(job->steps[i]);
    }
    igraph_error_t code =
        igraph_create(&job->graph->igraph, &ends, (GraphInt)job->vertex_count, IGRAPH_DIRECTED);
    igraph_vector_int_destroy(&ends);
    return (int)code;
}

bg_status graph_new(const Step *steps, size_t vertex_count, int directions, Graph **out,
                    bg_error *error)
{
    Creation job = {NULL, steps, vertex_count, 0, (size_t)directions};
    for (size_t i = 0; i < vertex_count * job.directions; i++)
        job.edge_count += steps[i] != NO_STEP;
    job.graph = malloc(sizeof *job.graph + 2 * job.edge_count);
    if (!job.graph)
        return fail_memory(error);
    job.graph->directions = (uint8_t *)(job.graph + 1);
    job.graph->turns = job.graph->directions + job.edge_count;
    bg_status status = graph_run(create, &job, error);
    if (status == BG_OK)
        *out = job.graph;
    else
        free(job.graph);
    return status;
}

static int destroy(void *data)
{
    igraph_destroy(data);
    return IGRAPH_SUCCESS;
}

void graph_free(Graph *graph)
{
    if (graph)
        graph_run(destroy, &graph->igraph, NULL);
    free(graph);
}

typedef struct {
    const Graph *graph;
    Step *steps;
    GraphInt directions;
} Tabulation;

static int tabulate(void *data)
{
    const Tabulation *job = data;
    const igraph_t *igraph = &job->graph->igraph;
    memset(job->steps, 0xFF, (size_t)(igraph_vcount(igraph) * job->directions) * sizeof(Step));
    for (GraphInt edge = 0, count = igraph_ecount(igraph); edge < count; edge++)
        job->steps[IGRAPH_FROM(igraph, edge) * job->directions + job->graph->directions[edge]] =
            step_to((Vertex)IGRAPH_TO(igraph, edge), job->graph->turns[edge]);
    return IGRAPH_SUCCESS;
}

bg_status graph_tabulate(const Graph *graph, int directions, Step *steps, bg_error *error)
{
    return graph_run(tabulate, &(Tabulation){graph, steps, directions}, error);
}
