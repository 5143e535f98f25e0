/* The built-in families. Each is a build function for a bg_topology. */
#pragma once

#include "board/builder.h"

typedef enum { OPEN, PLAIN, MIRRORED } Gluing;

/* How the last file meets the first, and the last rank the first. */
typedef struct {
    Gluing files, ranks;
} Gluings;

/* These two take their Gluings as `data`. */
void build_rectangle(bg_builder *builder, bg_vector size, void *data);
void build_hex_rectangle(bg_builder *builder, bg_vector size, void *data);

void build_hexagon(bg_builder *builder, bg_vector size, void *data);
void build_regular_hexagon(bg_builder *builder, bg_vector size, void *data);
void build_rhombus(bg_builder *builder, bg_vector size, void *data);
void build_sphere(bg_builder *builder, bg_vector size, void *data);
void build_triangle(bg_builder *builder, bg_vector size, void *data);
void build_triangle_rows(bg_builder *builder, bg_vector size, void *data);
void build_tiling(bg_builder *builder, bg_vector size, void *data);
void build_cube(bg_builder *builder, bg_vector size, void *data);
