/* What takes this folder's place in a build without igraph. */
#include "board/builder.h"
#include "board/network.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

/* NOLINTBEGIN(readability-non-const-parameter,misc-unused-parameters): the headers decide */

static bg_status refuse(const char *task, bg_error *error)
{
    return fail(error, BG_ERROR_UNSUPPORTED, "%s needs igraph, and boardgraph was built without it",
                task);
}

bg_status graph_resolve_all(const bg_board *board, Vector vector, bg_spot *out, bg_error *error)
{
    return refuse("resolving through the graph", error);
}

void graph_free(Graph *graph)
{
}

bg_status builder_arrange_points(bg_builder *builder, bg_error *error)
{
    return builder->lacks_places ? refuse("laying out points that have no places", error) : BG_OK;
}

bg_status network_components(const Network *network, int32_t *parts, int *count, bg_error *error)
{
    return refuse("analysis", error);
}

bg_status network_diameter(const Network *network, bg_progress progress, void *data, int *out,
                           bg_error *error)
{
    return refuse("finding a diameter", error);
}

bg_status network_route(const Network *network, Link ends, int32_t *out, size_t *count,
                        bg_error *error)
{
    return refuse("finding a route", error);
}

bg_status network_symmetries(const Network *network, const uint8_t *colours, bg_progress progress,
                             void *data, double *out, bg_error *error)
{
    return refuse("counting symmetries", error);
}

/* NOLINTEND(readability-non-const-parameter,misc-unused-parameters) */
