/* The topologies that the library comes with, a line each. */
#include "topologies.h"

#define GLUED(files, ranks) .data = (&(Gluings){files, ranks})
#define SQUARES(files, ranks) BG_LATTICE_SQUARE, build_rectangle, GLUED(files, ranks)
#define HEXAGONS(files, ranks) BG_LATTICE_HEX, build_hex_rectangle, GLUED(files, ranks)

const bg_topology builtin_topologies[] = {
    {"square", "WxH", "W files and H ranks", SQUARES(OPEN, OPEN)},
    {"cylinder", "WxH", "the last file joins the first", SQUARES(PLAIN, OPEN)},
    {"torus", "WxH", "files and ranks both join", SQUARES(PLAIN, PLAIN)},
    {"moebius", "WxH", "files join with the ranks mirrored", SQUARES(MIRRORED, OPEN)},
    {"klein", "WxH", "files join mirrored, ranks plainly", SQUARES(MIRRORED, PLAIN)},
    {"projective", "WxH", "files and ranks both join mirrored", SQUARES(MIRRORED, MIRRORED)},
    {"hex", "N", "a hexagon of hexagons, N to a side", BG_LATTICE_HEX,
     .build = build_regular_hexagon},
    {"hex", "WxH", "W upright files of H hexagons", HEXAGONS(OPEN, OPEN)},
    {"hex", "AxBxC", "a hexagon with sides of three lengths", BG_LATTICE_HEX,
     .build = build_hexagon},
    {"hex-cylinder", "WxH", "a cylinder of hexagons; W is even", HEXAGONS(PLAIN, OPEN)},
    {"hex-torus", "WxH", "a torus of hexagons; W is even", HEXAGONS(PLAIN, PLAIN)},
    {"hex-moebius", "WxH", "a Möbius strip of hexagons; W is odd", HEXAGONS(MIRRORED, OPEN)},
    {"hex-klein", "WxH", "a Klein bottle of hexagons; W is odd", HEXAGONS(MIRRORED, PLAIN)},
    {"box", "WxHxD", "cubes in space", BG_LATTICE_CUBIC, build_rectangle, GLUED(OPEN, OPEN)},
    {"cube", "N", "the surface of a cube", BG_LATTICE_SQUARE, .build = build_cube},
    {"sphere", "WxH", "files join, and each pole leads to the file opposite; W is even",
     BG_LATTICE_SQUARE, .build = build_sphere},
    {"rhombus", "N", "N files of N hexagons, as in Hex", BG_LATTICE_HEX, .build = build_rhombus},
    {"triangle", "N", "a triangle of triangles, N to a side", .build = build_triangle},
    {"triangle", "WxH", "H rows of W triangles", .build = build_triangle_rows},
    {"tiling", "PxQxN", "P-gons, Q at each corner, out to N steps: a solid, flat or hyperbolic",
     .build = build_tiling},
    {0},
};
