/* Each question makes an igraph_t, asks it, and destroys it, all in one job. */
#include "board/network.h"

#include "board/igraph/gate.h"

/* Searches are counted in links followed, of which a node costs as much as NODE_WORK. */
static const double most_work = 4.5e9, work_between_reports = 1e8;
enum { NODE_WORK = 8 };

/* `numbers` is an empty vector for the question's use. */
typedef int (*Question)(const igraph_t *graph, igraph_vector_int_t *numbers, void *data);

typedef struct {
    const Network *network;
    bool directed;
    Question question;
    void *data;
} Inquiry;

int network_graph(const Network *network, bool directed, igraph_t *out)
{
    igraph_vector_int_t ends;
    JOB_TRY(igraph_vector_int_init(&ends, 2 * (GraphInt)network->links.count));
    for (size_t i = 0; i < network->links.count; i++) {
        VECTOR(ends)[2 * i] = network->links.items[i].from;
        VECTOR(ends)[2 * i + 1] = network->links.items[i].to;
    }
    const int code = (int)igraph_create(out, &ends, (GraphInt)network->node_count, directed);
    igraph_vector_int_destroy(&ends);
    return code;
}

static int inquire(void *data)
{
    const Inquiry *job = data;
    igraph_t graph;
    JOB_TRY(network_graph(job->network, job->directed, &graph));
    igraph_vector_int_t numbers;
    int code = (int)igraph_vector_int_init(&numbers, 0);
    if (!code) {
        code = job->question(&graph, &numbers, job->data);
        igraph_vector_int_destroy(&numbers);
    }
    igraph_destroy(&graph);
    return code;
}

static bg_status ask(const Network *network, bool directed, Question question, void *data,
                     bg_error *error)
{
    if (network->failed || !sandbox_spend(8 * (network->node_count + network->links.count)))
        return fail_memory(error);
    return graph_run(inquire, &(Inquiry){network, directed, question, data}, error);
}

/* A list of nodes or of numbers, as the answer to a question. */
typedef struct {
    Link ends;
    int32_t *items;
    GraphInt count;
} Listing;

static void copy_numbers(const igraph_vector_int_t *numbers, int32_t *out)
{
    for (GraphInt i = 0, count = igraph_vector_int_size(numbers); out && i < count; i++)
        out[i] = (int32_t)VECTOR(*numbers)[i];
}

static int find_components(const igraph_t *graph, igraph_vector_int_t *numbers, void *data)
{
    Listing *parts = data;
    JOB_TRY(igraph_connected_components(graph, numbers, NULL, &parts->count, IGRAPH_WEAK));
    copy_numbers(numbers, parts->items);
    return IGRAPH_SUCCESS;
}

bg_status network_components(const Network *network, int32_t *parts, int *count, bg_error *error)
{
    Listing listing = {0};
    listing.items = parts;
    TRY(ask(network, false, find_components, &listing, error));
    *count = (int)listing.count;
    return BG_OK;
}

static int find_route(const igraph_t *graph, igraph_vector_int_t *numbers, void *data)
{
    Listing *route = data;
    JOB_TRY(shortest_path(graph, numbers, route->ends.from, route->ends.to));
    copy_numbers(numbers, route->items);
    route->count = igraph_vector_int_size(numbers);
    return IGRAPH_SUCCESS;
}

bg_status network_route(const Network *network, Link ends, int32_t *out, size_t *count,
                        bg_error *error)
{
    Listing route = {.ends = ends};
    route.items = out;
    TRY(ask(network, true, find_route, &route, error));
    *count = (size_t)route.count;
    return BG_OK;
}

typedef struct {
    GraphInt first, end; /* the nodes to search from */
    int longest;
} Search;

static int search_farthest(const igraph_t *graph, igraph_vector_int_t *numbers, void *data)
{
    Search *search = data;
    JOB_TRY(igraph_vector_int_range(numbers, search->first, search->end));
    igraph_vector_t farthest;
    JOB_TRY(igraph_vector_init(&farthest, 0));
    igraph_error_t code = eccentricities(graph, &farthest, igraph_vss_vector(numbers));
    if (!code)
        search->longest = MAX(search->longest, (int)igraph_vector_max(&farthest));
    igraph_vector_destroy(&farthest);
    return (int)code;
}

/* The searches go in batches, so that progress is reported with igraph's lock released. */
bg_status network_diameter(const Network *network, bg_progress progress, void *data, int *out,
                           bg_error *error)
{
    const GraphInt count = (GraphInt)network->node_count;
    const double work = (double)(network->links.count + NODE_WORK * network->node_count);
    const GraphInt batch = MAX((GraphInt)(work_between_reports / work), 256);
    Search search = {.longest = BG_NONE};
    while (search.end < count && work * (double)count <= most_work) {
        search.first = search.end;
        search.end = MIN(search.first + batch, count);
        TRY(check_budget((size_t)(work * (double)(search.end - search.first) / 8), error));
        TRY(ask(network, true, search_farthest, &search, error));
        if (progress && !progress((size_t)search.end, (size_t)count, data))
            return fail(error, BG_ERROR_CANCELLED, "cancelled");
    }
    *out = search.longest;
    return BG_OK;
}
