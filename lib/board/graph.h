/* The board's graph, and the one gate to igraph.
 *
 * igraph keeps its handlers in globals and may not be thread-safe, so every call to it is made from
 * a job that graph_run runs: under a lock, with our handlers in and the host program's put back,
 * and on a level of igraph's clean-up stack that holds none of the host's objects. */
#pragma once

#include "board/atlas.h"

/* A unit step: the vertex that it reaches, and the turn that it applies to a frame. */
typedef uint32_t Step;
#define NO_STEP UINT32_MAX

static inline Step step_to(Vertex vertex, Frame turn)
{
    return (Step)vertex << 8 | turn;
}

static inline Vertex step_vertex(Step step)
{
    return (Vertex)(step >> 8);
}

static inline Frame step_turn(Step step)
{
    return (Frame)step;
}

/* A directed graph with an edge for each unit step, labelled with its direction and its turn. */
typedef struct Graph Graph;

/* `job` returns igraph's error code. It must call no function of this header. */
bg_status graph_run(int (*job)(void *data), void *data, bg_error *error);
/* The same, but leaves the host's attribute table in, for a graph that the host will own. */
bg_status graph_run_for_host(int (*job)(void *data), void *data, bg_error *error);
/* As graph_run, but igraph's searches call `watch` now and then, with the host's handlers in. It
 * may call the library. If it returns false, the job fails with BG_ERROR_CANCELLED. */
bg_status graph_run_watched(int (*job)(void *data), bool (*watch)(void *data), void *data,
                            bg_error *error);

/* A table of steps holds `directions` entries for each vertex. */
bg_status graph_new(const Step *steps, size_t vertex_count, int directions, Graph **out,
                    bg_error *error);
void graph_free(Graph *graph);
bg_status graph_tabulate(const Graph *graph, int directions, Step *steps, bg_error *error);
