/* Graphs that are built to be asked one question, which igraph answers. */
#pragma once

#include "base/error.h"
#include "base/memory.h"

typedef struct {
    int32_t from, to;
} Link;

/* A directed graph. Running out of memory is remembered, and reported by the first question. */
typedef struct {
    size_t node_count;
    ARRAY(Link) links;
    bool failed;
} Network;

static inline void network_link(Network *network, int32_t from, int32_t to)
{
    network->failed |= !array_push(&network->links, (Link){from, to});
}

static inline void network_destroy(Network *network)
{
    array_destroy(&network->links);
    *network = (Network){0};
}

/* Counts the parts that links of either direction hold together. `parts` is NULL, or gets the
 * number of each node's. */
bg_status network_components(const Network *network, int32_t *parts, int *count, bg_error *error);
/* The longest finite distance, or BG_NONE if finding it would take more than some seconds. */
bg_status network_diameter(const Network *network, bg_progress progress, void *data, int *out,
                           bg_error *error);
/* A shortest route with both its ends, which is empty if there is none. */
bg_status network_route(const Network *network, Link ends, int32_t *out, size_t *count,
                        bg_error *error);
/* The automorphisms that keep the nodes' colours, of links taken as undirected; or BG_NONE if they
 * would take more than some seconds to count, or pass the largest double. No two links may join the
 * same nodes, or igraph miscounts. */
bg_status network_symmetries(const Network *network, const uint8_t *colours, bg_progress progress,
                             void *data, double *out, bg_error *error);
