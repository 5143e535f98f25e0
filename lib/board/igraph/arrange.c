/* Places for the points of a line board that came without any. Both of igraph's methods that are
 * used here give the same answer every time. */
#include <math.h>

#include "board/builder.h"
#include "board/igraph/gate.h"

/* Kamada and Kawai's springs take time and memory as the square of the points. */
enum { MOST_FOR_SPRINGS = 500, MOVES_PER_POINT = 50 };

/* igraph would start from a circle by itself, but misses a failure to make one. */
static int pull_by_springs(const igraph_t *graph, igraph_matrix_t *places)
{
    const GraphInt count = igraph_vcount(graph);
    JOB_TRY(igraph_layout_circle(graph, places, igraph_vss_all()));
    igraph_matrix_scale(places, sqrt((double)count) / 3);
    return (int)igraph_layout_kamada_kawai(graph, places, true, MOVES_PER_POINT * count, 0,
                                           (double)count, NULL, NULL, NULL, NULL, NULL);
}

static int lay_out(const igraph_t *graph, Skeleton *lines)
{
    const GraphInt count = igraph_vcount(graph);
    igraph_matrix_t places;
    JOB_TRY(igraph_matrix_init(&places, 0, 0));
    const int code = count > MOST_FOR_SPRINGS || !igraph_ecount(graph)
                         ? (int)igraph_layout_grid(graph, &places, 0)
                         : pull_by_springs(graph, &places);
    for (GraphInt i = 0; !code && i < count; i++)
        lines->places.items[i] = (Place){MATRIX(places, i, 0), MATRIX(places, i, 1), 0};
    igraph_matrix_destroy(&places);
    return code;
}

static int arrange(void *data)
{
    Skeleton *lines = data;
    igraph_vector_int_t ends;
    JOB_TRY(
        igraph_vector_int_init(&ends, 2 * (GraphInt)(lines->members.count - lines->chains.count)));
    GraphInt next = 0;
    FOR_EACH (line, &lines->chains)
        for (int i = 1; i < 2 * line->count - 1; i++)
            VECTOR(ends)[next++] = chain_members(lines, line)[i / 2];
    igraph_t graph;
    int code = (int)igraph_create(&graph, &ends, (GraphInt)lines->places.count, IGRAPH_UNDIRECTED);
    igraph_vector_int_destroy(&ends);
    if (code)
        return code;
    code = lay_out(&graph, lines);
    igraph_destroy(&graph);
    return code;
}

bg_status builder_arrange_points(bg_builder *builder, bg_error *error)
{
    if (!builder->lacks_places)
        return BG_OK;
    const size_t count = builder->skeleton.places.count;
    TRY(check_budget(count > MOST_FOR_SPRINGS ? count : 2 * count * count * MOVES_PER_POINT,
                     error));
    TRY(graph_run(arrange, &builder->skeleton, error));
    builder->lacks_places = false;
    return BG_OK;
}
