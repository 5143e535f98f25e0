#include "board/shape.h"

#include <math.h>

#include "board/network.h"

/* Here a face's corner has the number of the edge that ends at it. The cells' edges come first. */
static int32_t corner_before(const bg_board *board, int32_t edge)
{
    const Chain *face = &board->skeleton.chains.items[board->ports.items[2L * edge].vertex];
    return edge == face->first ? edge + face->count - 1 : edge - 1;
}

static bool is_on_rim(const bg_board *board, int32_t edge)
{
    return !within(ports_beyond(&board->ports, &board->ports.items[2L * edge]), board->cell_count);
}

/* `parts` gets one number for all the corners that are one point of the surface. */
static bg_status glue_corners(const bg_board *board, int32_t edge_count, int32_t *parts, int *count,
                              bg_error *error)
{
    Network network = {.node_count = (size_t)edge_count};
    for (int32_t edge = 0; edge < edge_count; edge++) {
        if (is_on_rim(board, edge))
            continue;
        const Port *port = &board->ports.items[2L * edge];
        const int32_t twin = port->to[HAND_LEFT] / 2;
        const bool mirrors = port->mirrors[HAND_LEFT];
        network_link(&network, edge, mirrors ? twin : corner_before(board, twin));
        network_link(&network, corner_before(board, edge),
                     mirrors ? corner_before(board, twin) : twin);
    }
    const bg_status status = network_components(&network, parts, count, error);
    network_destroy(&network);
    return status;
}

/* A cone point is where regular polygons would not fill exactly one turn. */
static bg_status measure_corners(const bg_board *board, int32_t edge_count, int32_t *parts,
                                 double *turns, bg_board_stats *stats, bg_error *error)
{
    int count = 0;
    TRY(glue_corners(board, edge_count, parts, &count, error));
    stats->euler_characteristic += count;
    Network rim = {.node_count = (size_t)count};
    for (int32_t edge = 0; edge < edge_count; edge++) {
        const Vertex face = board->ports.items[2L * edge].vertex;
        turns[parts[edge]] += 0.5 - 1.0 / board->skeleton.chains.items[face].count;
        if (is_on_rim(board, edge))
            network_link(&rim, parts[corner_before(board, edge)], parts[edge]);
    }
    FOR_EACH (link, &rim.links)
        turns[link->from] = turns[link->to] = 0;
    const bg_status status = network_components(&rim, NULL, &stats->boundary_components, error);
    network_destroy(&rim);
    for (int part = 0; part < count; part++) {
        stats->boundary_components -= turns[part] > 0;
        stats->cone_points += turns[part] > 0 && fabs(turns[part] - 1) > 1e-9;
    }
    return status;
}

bg_status shape_measure_corners(const bg_board *board, bg_board_stats *stats, bg_error *error)
{
    const int32_t edge_count = board->ports.firsts[board->cell_count] / 2;
    int32_t *parts = calloc((size_t)edge_count, sizeof *parts);
    double *turns = calloc((size_t)edge_count, sizeof *turns);
    const bg_status status = parts && turns
                                 ? measure_corners(board, edge_count, parts, turns, stats, error)
                                 : fail_memory(error);
    free(parts);
    free(turns);
    return status;
}

enum { OF_CELL, OF_VOID, STRAIGHT, DIAGONAL, ALONG_EDGE, ACROSS_EDGE };

/* Links two nodes through a new one, whose colour tells what joins them. */
static void join(Network *network, uint8_t *colours, int32_t a, int32_t b, uint8_t colour)
{
    const int32_t joint = (int32_t)network->node_count++;
    colours[joint] = colour;
    network_link(network, a, joint);
    network_link(network, joint, b);
}

/* A node for each end of each face's edges. */
static void model_mesh(const bg_board *board, Network *network, uint8_t *colours)
{
    network->node_count = board->ports.count;
    for (int32_t start = 0; (size_t)start < board->ports.count; start += 2) {
        const Port *port = &board->ports.items[start];
        colours[start] = colours[start + 1] = port->vertex < board->cell_count ? OF_CELL : OF_VOID;
        network_link(network, start, 2 * corner_before(board, start / 2) + 1);
        join(network, colours, start, start + 1, ALONG_EDGE);
        for (int end = 0; port->to[HAND_LEFT] > start && end < 2; end++)
            join(network, colours, start + end,
                 port->to[HAND_LEFT] + (end == port->mirrors[HAND_LEFT]), ACROSS_EDGE);
    }
}

/* A node for each port, and then for each point. */
static void model_lines(const bg_board *board, Network *network, uint8_t *colours)
{
    const int32_t count = (int32_t)board->ports.count;
    network->node_count = (size_t)count + (size_t)board->vertex_count;
    for (Vertex vertex = 0; vertex < board->vertex_count; vertex++)
        colours[count + vertex] = vertex < board->cell_count ? OF_CELL : OF_VOID;
    for (int32_t i = 0; i < count; i++) {
        const Port *port = &board->ports.items[i];
        colours[i] = port->diagonal ? DIAGONAL : STRAIGHT;
        network_link(network, i, count + port->vertex);
        if (port->to[HAND_LEFT] > i)
            network_link(network, i, port->to[HAND_LEFT]);
        if (port->ahead[HAND_LEFT] > i)
            join(network, colours, i, port->ahead[HAND_LEFT], ALONG_EDGE);
    }
}

bg_status shape_count_symmetries(const bg_board *board, bg_progress progress, void *data,
                                 double *out, bg_error *error)
{
    Network network = {0};
    uint8_t *colours = malloc(2 * board->ports.count + (size_t)board->vertex_count);
    if (!colours)
        return fail_memory(error);
    (board->skeleton.form == BG_FORM_MESH ? model_mesh : model_lines)(board, &network, colours);
    const bg_status status = network_symmetries(&network, colours, progress, data, out, error);
    network_destroy(&network);
    free(colours);
    return status;
}
