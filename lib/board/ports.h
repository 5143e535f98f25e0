/* The ways out of each vertex of a mesh or a line board, and how a vector follows them.
 *
 * A port is an edge or a corner of a face, or one end of a line at a point. Corners and diagonal
 * lines are the diagonal ports. Every step from a port has a step back, so every route can be
 * taken in reverse. Where no way is straight on there are two, left and right, which a line takes
 * by turns; elsewhere both entries of a pair are the same. */
#pragma once

#include "board/board.h"
#include "board/skeleton.h"

enum { MAX_PORTS = UINT16_MAX };
enum { HAND_LEFT, HAND_RIGHT };

typedef struct {
    Vertex vertex;
    float bearing;    /* in eighths of a turn, clockwise from the cell's north */
    int32_t to[2];    /* the port by which a step out of this one comes in, or BG_NONE */
    int32_t ahead[2]; /* the port by which a line that came in here goes on, or BG_NONE */
    bool mirrors[2];  /* whether the step exchanges left and right */
    bool diagonal;
} Port;

typedef struct {
    Port *items;
    size_t count;
    int32_t *firsts; /* a vertex's first port; there is one more, which is `count` */
    bool has_diagonals;
    bool surrounds; /* the ports go all round each vertex, as on a mesh */
} Ports;

/* Makes room for `count` ports, which lead nowhere. */
bg_status ports_init(Ports *ports, size_t vertex_count, size_t count, bg_error *error);
void ports_destroy(Ports *ports);

/* As board_resolve, but any vertex may be the answer. */
Spot ports_resolve(const Ports *ports, Spot from, Vector vector, Branch *branch);

/* The vertex that a port's step reaches, keeping left, or BG_NONE. */
static inline Vertex ports_beyond(const Ports *ports, const Port *port)
{
    return port->to[HAND_LEFT] == BG_NONE ? BG_NONE : ports->items[port->to[HAND_LEFT]].vertex;
}

/* On a mesh, port 2e is the edge that starts at member e, and port 2e + 1 the corner at its end. */
bg_status ports_from_mesh(const Skeleton *skeleton, Ports *out, bg_error *error);
bg_status ports_from_lines(const Skeleton *lines, const Atlas *atlas, Ports *out, bg_error *error);
