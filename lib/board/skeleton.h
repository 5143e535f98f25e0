/* What a mesh or a line board is made from. Ports, pictures and files are all derived from it. */
#pragma once

#include "board/atlas.h"

enum { MAX_MEMBERS = 1 << 23 };

/* x runs right, y up the page and z toward the reader. */
typedef struct {
    double x, y, z;
} Place;

/* A face's corners, clockwise; or a line's points, which end with the first again if it is closed.
 */
typedef struct {
    int32_t first, count; /* among the members */
    bool diagonal;        /* of a line */
} Chain;

typedef struct {
    bg_form form;
    ARRAY(Place) places; /* of a mesh's corners, or of each vertex of a line board */
    ARRAY(Chain) chains; /* a face for each vertex of a mesh, or the lines */
    ARRAY(int32_t) members;
    int valence;  /* the faces that a corner of the rim would have round it; 0 to estimate */
    bool planar;  /* the mesh lies unfolded in the plane z = 0 */
    bool in_disc; /* and that is Poincaré's disc, of radius 1, where edges are arcs */
} Skeleton;

void skeleton_destroy(Skeleton *skeleton);
bg_status skeleton_add_place(Skeleton *skeleton, Place place, bg_error *error);
bg_status skeleton_add_chain(Skeleton *skeleton, const int32_t *members, size_t count,
                             bool diagonal, bg_error *error);
/* Appends a separate copy of `part`, which must not be `skeleton` itself. */
bg_status skeleton_append(Skeleton *skeleton, const Skeleton *part, bg_error *error);
/* Makes `out` the same with `count` vertices, each under its new number. */
bg_status skeleton_renumber(const Skeleton *skeleton, const Vertex *numbers, size_t count,
                            Skeleton *out, bg_error *error);

static inline int32_t *chain_members(const Skeleton *skeleton, const Chain *chain)
{
    return skeleton->members.items + chain->first;
}

static inline bool chain_is_closed(const Skeleton *skeleton, const Chain *line)
{
    return chain_members(skeleton, line)[0] == chain_members(skeleton, line)[line->count - 1];
}

/* The place of a face's corner; `index` may run on past the last. */
static inline Place chain_place(const Skeleton *skeleton, const Chain *face, int index)
{
    return skeleton->places.items[chain_members(skeleton, face)[index % face->count]];
}

/* A point's place, or the middle of the box round a face, so that a row of triangles is level. */
Place skeleton_middle(const Skeleton *skeleton, Vertex vertex);

static inline Place place_subtract(Place a, Place b)
{
    return (Place){a.x - b.x, a.y - b.y, a.z - b.z};
}

/* a + factor * b */
static inline Place place_add_scaled(Place a, Place b, double factor)
{
    return (Place){a.x + factor * b.x, a.y + factor * b.y, a.z + factor * b.z};
}

static inline double place_dot(Place a, Place b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Place place_cross(Place a, Place b)
{
    return (Place){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
