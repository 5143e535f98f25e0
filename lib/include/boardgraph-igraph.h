/* A board as an igraph_t, for programs that use igraph themselves.
 *
 * The library calls igraph under a lock of its own, and puts the program's handlers back afterward.
 * Unless igraph was built thread-safe, do not call it while another thread is in the library.
 *
 * SPDX-License-Identifier: GPL-2.0-or-later */
#ifndef BOARDGRAPH_IGRAPH_H
#define BOARDGRAPH_IGRAPH_H

#include <igraph.h>

#include "boardgraph.h"

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* Initialises `out`, for igraph_destroy, as a directed graph with an edge for each unit step. Its
 * vertices are the cells under their own numbers, and then the voids.
 *
 * `directions` and `turns` are NULL or initialised vectors, which get each edge's labels: its
 * direction, counted clockwise from north and then up and down, and the frame that it applies.
 * On a mesh or a line board the direction is the edge's number at its cell, and the frame tells
 * only whether it mirrors. */
bg_status bg_board_igraph(const bg_board *board, igraph_t *out, igraph_vector_int_t *directions,
                          igraph_vector_int_t *turns, bg_error *error);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
