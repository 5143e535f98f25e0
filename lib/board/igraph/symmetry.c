/* Counting a network's symmetries. igraph is slow on many equal parts, so it is asked about each
 * part alone: k equal parts of n symmetries each have k! * n^k together. */
#include <math.h>

#include "board/igraph/gate.h"

/* Work is counted in the links of a part, once for each step of igraph's search in it. Making a
 * part's graph costs as much as SETUP_STEPS steps, and any step as much as STEP_LINKS links. */
static const double most_work = 2e9;
enum { SETUP_STEPS = 4, STEP_LINKS = 64 };

typedef struct {
    Network network;
    uint8_t *colours;
    double symmetries;
    int copies; /* in the first of some equal parts, how many have been found; otherwise 0 */
} Part;

typedef struct {
    bg_progress progress;
    void *data;
    double work;
    Part *part;
    const Part *other; /* to compare `part` with; NULL to count its symmetries */
    bool equal;
} Count;

typedef struct {
    igraph_t graph;
    igraph_vector_int_t colours;
} Coloured;

static int coloured_init(Coloured *coloured, const Part *part)
{
    JOB_TRY(network_graph(&part->network, false, &coloured->graph));
    const int code =
        (int)igraph_vector_int_init(&coloured->colours, igraph_vcount(&coloured->graph));
    for (size_t node = 0; !code && node < part->network.node_count; node++)
        VECTOR(coloured->colours)[node] = part->colours[node];
    if (code)
        igraph_destroy(&coloured->graph);
    return code;
}

static void coloured_destroy(Coloured *coloured)
{
    igraph_vector_int_destroy(&coloured->colours);
    igraph_destroy(&coloured->graph);
}

static int count_own(Count *count, const Coloured *own)
{
    igraph_bliss_info_t info = {0};
    JOB_TRY(count_automorphisms(&own->graph, &own->colours, IGRAPH_BLISS_FL, &info));
    count->part->symmetries = 0;
    for (const char *digit = info.group_size; *digit; digit++)
        count->part->symmetries = 10 * count->part->symmetries + (*digit - '0');
    igraph_free(info.group_size);
    return IGRAPH_SUCCESS;
}

static int compare(Count *count, const Coloured *own)
{
    Coloured other;
    JOB_TRY(coloured_init(&other, count->other));
    igraph_bool_t equal = false;
    const int code =
        (int)igraph_isomorphic_bliss(&own->graph, &other.graph, &own->colours, &other.colours,
                                     &equal, NULL, NULL, IGRAPH_BLISS_FL, NULL, NULL);
    count->equal = equal;
    coloured_destroy(&other);
    return code;
}

static bool take_step(void *data)
{
    Count *count = data;
    count->work += (double)count->part->network.links.count + STEP_LINKS;
    return count->work <= most_work &&
           sandbox_spend(count->part->network.links.count + STEP_LINKS) &&
           (!count->progress ||
            count->progress((size_t)count->work, (size_t)most_work, count->data));
}

static int search(void *data)
{
    Count *count = data;
    Coloured own;
    JOB_TRY(coloured_init(&own, count->part));
    const int code = count->other ? compare(count, &own) : count_own(count, &own);
    coloured_destroy(&own);
    return code;
}

static bg_status ask(Count *count, Part *part, const Part *other, bg_error *error)
{
    count->part = part;
    count->other = other;
    for (int i = 0; i < SETUP_STEPS; i++)
        if (!take_step(count))
            return fail(error, BG_ERROR_CANCELLED, "cancelled");
    return graph_run_watched(search, take_step, count, error);
}

/* Finds the first of `parts` that equals `part`, which is one of them. */
static bg_status find_model(Count *count, Part *parts, Part *part, Part **out, bg_error *error)
{
    for (*out = parts; *out < part; ++*out) {
        const Network *model = &(*out)->network;
        count->work++;
        if (!(*out)->copies || model->node_count != part->network.node_count ||
            model->links.count != part->network.links.count)
            continue;
        TRY(ask(count, part, *out, error));
        if (count->equal)
            return BG_OK;
    }
    return ask(count, part, NULL, error);
}

static bg_status multiply(Count *count, Part *parts, int part_count, double *out, bg_error *error)
{
    *out = 1;
    for (Part *part = parts; part < parts + part_count && isfinite(*out); part++) {
        Part *model = NULL;
        TRY(find_model(count, parts, part, &model, error));
        *out *= ++model->copies * model->symmetries;
    }
    return BG_OK;
}

/* `owners` has each node's part, and `places` is room for its number there. */
static bg_status split(const Network *network, const uint8_t *colours, const int32_t *owners,
                       int32_t *places, Arena *arena, Part *parts, bg_error *error)
{
    for (size_t node = 0; node < network->node_count; node++)
        places[node] = (int32_t)parts[owners[node]].network.node_count++;
    for (size_t node = 0; node < network->node_count; node++) {
        Part *part = &parts[owners[node]];
        if (!part->colours)
            part->colours = arena_alloc(arena, part->network.node_count, 1);
        if (!part->colours)
            return fail_memory(error);
        part->colours[places[node]] = colours[node];
    }
    FOR_EACH (link, &network->links) {
        Network *part = &parts[owners[link->from]].network;
        network_link(part, places[link->from], places[link->to]);
        if (part->failed)
            return fail_memory(error);
    }
    return BG_OK;
}

static bg_status count_by_parts(Count *count, const Network *network, const uint8_t *colours,
                                Arena *arena, double *out, bg_error *error)
{
    int32_t *owners = arena_alloc(arena, 2 * network->node_count, sizeof *owners);
    if (!owners)
        return fail_memory(error);
    int part_count = 0;
    TRY(network_components(network, owners, &part_count, error));
    Part *parts = arena_alloc(arena, (size_t)part_count, sizeof *parts);
    if (!parts)
        return fail_memory(error);
    bg_status status =
        split(network, colours, owners, owners + network->node_count, arena, parts, error);
    if (status == BG_OK)
        status = multiply(count, parts, part_count, out, error);
    for (int i = 0; i < part_count; i++)
        network_destroy(&parts[i].network);
    return status;
}

bg_status network_symmetries(const Network *network, const uint8_t *colours, bg_progress progress,
                             void *data, double *out, bg_error *error)
{
    Count count = {.progress = progress, .data = data};
    Arena arena = {0};
    double symmetries = 0;
    const bg_status status = count_by_parts(&count, network, colours, &arena, &symmetries, error);
    arena_destroy(&arena);
    TRY(check_budget(0, error));
    const bool gave_up = status == BG_ERROR_CANCELLED && count.work > most_work;
    if (status != BG_OK && !gave_up)
        return status;
    *out = gave_up || !isfinite(symmetries) ? BG_NONE : symmetries;
    return BG_OK;
}
