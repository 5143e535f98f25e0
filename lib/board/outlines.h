/* The picture of a mesh or a line board, before it is turned. layout.h is the way to ask for it.
 *
 * Cells lie in islands. Within one, places are in the skeleton's own units with y up. */
#pragma once

#include "board/tables.h"

typedef struct {
    Dot centre;
    Dot north;   /* of length 1 */
    double room; /* the width of the largest circle that fits */
    int island;
} CellOutline;

typedef struct Outlines {
    Arena arena;
    CellOutline *cells; /* per vertex */
    Dot *corners;       /* per member of a mesh */
    int island_count;
    Dot *shifts;   /* per island, what moves it into the picture */
    double scale;  /* of the picture */
    Vector *grid;  /* per vertex, its column and row */
    Vector extent; /* of the grid */
} Outlines;

/* The caller frees `out`, even after a failure. */
bg_status outlines_new(const bg_board *board, Outlines **out, bg_error *error);
void outlines_free(Outlines *outlines);

/* From an island's units to the picture's. */
Dot outlines_dot(const Outlines *outlines, Vertex vertex, Dot at);
/* The point at `part` along an edge, in its island's units. */
Dot outlines_edge_dot(const Outlines *outlines, const Skeleton *mesh, Face face, double part);

/* Fills in the corners and islands of a mesh that is not planar: a net of regular polygons. */
bg_status mesh_unfold(const bg_board *board, Outlines *outlines, bg_error *error);
