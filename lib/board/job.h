/* What the jobs that graph_run runs may see of igraph, with its versions evened out. */
#pragma once

#include <igraph.h>

#include "board/graph.h"
#include "board/network.h"

#if IGRAPH_VERSION_MAJOR >= 1
typedef igraph_int_t GraphInt;
#define edges_out_of(graph, out, vertex)                                                           \
    igraph_incident(graph, out, vertex, IGRAPH_OUT, IGRAPH_LOOPS)
#define eccentricities(graph, out, vertices)                                                       \
    igraph_eccentricity(graph, NULL, out, vertices, IGRAPH_OUT)
#define shortest_path(graph, out, from, to)                                                        \
    igraph_get_shortest_path(graph, NULL, out, NULL, from, to, IGRAPH_OUT)
#define count_automorphisms igraph_count_automorphisms_bliss
#define INTERRUPTION_HANDLER(name) igraph_bool_t name(void)
#else
typedef igraph_integer_t GraphInt;
#define edges_out_of(graph, out, vertex) igraph_incident(graph, out, vertex, IGRAPH_OUT)
#define eccentricities(graph, out, vertices) igraph_eccentricity(graph, out, vertices, IGRAPH_OUT)
#define shortest_path(graph, out, from, to)                                                        \
    igraph_get_shortest_path(graph, out, NULL, from, to, IGRAPH_OUT)
#define INTERRUPTION_HANDLER(name) igraph_error_t name(__attribute__((unused)) void *unused)
#if IGRAPH_VERSION_MINOR == 10 && IGRAPH_VERSION_PATCH < 5
#define count_automorphisms igraph_automorphisms
#else
#define count_automorphisms igraph_count_automorphisms
#endif
#endif

#define JOB_TRY(call)                                                                              \
    do {                                                                                           \
        int tried_ = (int)(call);                                                                  \
        if (tried_)                                                                                \
            return tried_;                                                                         \
    } while (0)

/* Makes the igraph_t of a network, to be destroyed by the job. */
int network_graph(const Network *network, bool directed, igraph_t *out);

struct Graph {
    igraph_t igraph;
    uint8_t *directions; /* per edge */
    Frame *turns;        /* per edge */
};
