/* The steps of a board, and the same steps as igraph holds them. */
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

/* Follows a vector from every cell of a lattice along the graph's edges. The first call makes the
 * graph, which the board then keeps. */
bg_status graph_resolve_all(const bg_board *board, Vector vector, bg_spot *out, bg_error *error);
void graph_free(Graph *graph);
