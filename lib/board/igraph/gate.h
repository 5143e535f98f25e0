/* The one gate to igraph, with its versions evened out. Only this folder uses igraph.
 *
 * igraph keeps its handlers in globals and may not be thread-safe, so every call to it is made from
 * a job that graph_run runs: under a lock, with our handlers in and the host program's put back,
 * and on a level of igraph's clean-up stack that holds none of the host's objects. */
#pragma once

#include <igraph.h>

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

/* `job` returns igraph's error code. It must call no function of this header. */
bg_status graph_run(int (*job)(void *data), void *data, bg_error *error);
/* The same, but leaves the host's attribute table in, for a graph that the host will own. */
bg_status graph_run_for_host(int (*job)(void *data), void *data, bg_error *error);
/* As graph_run, but igraph's searches call `watch` now and then, with the host's handlers in. It
 * may call the library. If it returns false, the job fails with BG_ERROR_CANCELLED. */
bg_status graph_run_watched(int (*job)(void *data), bool (*watch)(void *data), void *data,
                            bg_error *error);

/* Makes the igraph_t of a network, to be destroyed by the job. */
int network_graph(const Network *network, bool directed, igraph_t *out);
