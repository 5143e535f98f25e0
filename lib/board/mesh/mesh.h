/* How the faces of a mesh fit together.
 *
 * Edge e of a face starts at member e of the skeleton and ends at the face's next corner. A flag is
 * one end of such an edge: 2e is its start and 2e + 1 its end. Every walk over the mesh is made of
 * three moves, each of which changes one of a flag's corner, edge and face. */
#pragma once

#include "board/builder.h"

typedef int32_t Flag;

typedef struct {
    const Skeleton *skeleton;
    int32_t edge_count;
    Vertex *faces;  /* per edge */
    int32_t *twins; /* per edge, the same edge of the face beyond it, or BG_NONE on the rim */
} Mesh;

/* Pairs the edges. If three faces share one it fails, and sets `blamed` unless that is NULL. */
bg_status mesh_init(Mesh *mesh, const Skeleton *skeleton, Vertex *blamed, bg_error *error);
void mesh_destroy(Mesh *mesh);

/* The edge that is `steps` clockwise round the same face; -1 is the least. */
static inline int32_t mesh_edge_after(const Mesh *mesh, int32_t edge, int steps)
{
    const Chain *face = &mesh->skeleton->chains.items[mesh->faces[edge]];
    return face->first + (edge - face->first + face->count + steps) % face->count;
}

static inline int32_t flag_corner(const Mesh *mesh, Flag flag)
{
    return mesh->skeleton->members.items[flag % 2 ? mesh_edge_after(mesh, flag / 2, 1) : flag / 2];
}

static inline Flag flag_other_corner(Flag flag)
{
    return flag ^ 1;
}

static inline Flag flag_other_edge(const Mesh *mesh, Flag flag)
{
    return 2 * mesh_edge_after(mesh, flag / 2, flag % 2 ? 1 : -1) + !(flag % 2);
}

/* BG_NONE on the rim. */
static inline Flag flag_other_face(const Mesh *mesh, Flag flag)
{
    const int32_t twin = mesh->twins[flag / 2];
    if (twin == BG_NONE)
        return BG_NONE;
    return 2 * twin + (mesh->skeleton->members.items[twin] != flag_corner(mesh, flag));
}

/* Whether the face beyond an edge, which must have one, is wound the other way. */
static inline bool mesh_edge_mirrors(const Mesh *mesh, int32_t edge)
{
    return mesh->skeleton->members.items[edge] == mesh->skeleton->members.items[mesh->twins[edge]];
}

/* The faces round a corner, in order. Each has the flag whose edge leads on to the next. */
typedef struct {
    ARRAY(Flag) flags;
    bool closed; /* the corner is not on the rim */
} Fan;

/* Refills `fan` with the faces that a walk round a flag's corner meets. False without memory. */
bool mesh_fan(const Mesh *mesh, Flag flag, Fan *fan);

/* Where the middle of a face's first edge lies, in turns clockwise from its north, from 0 to 1. The
 * face is taken as a regular polygon, and north is as near to y as it allows. */
double face_bearing(const Skeleton *skeleton, const Chain *face);

/* Winds the faces alike as far as can be, outward or toward the reader. The mesh's tables are out
 * of date afterwards. */
bg_status mesh_orient(const Mesh *mesh, Skeleton *skeleton, bg_error *error);
/* Sets `planar`, and if the mesh lies in some other plane turns it into z = 0. */
void mesh_lay_in_plane(Skeleton *skeleton);
/* If the mesh is one flat patch of squares or hexagons, makes the builder's board that patch. */
bg_status mesh_become_lattice(const Mesh *mesh, bg_builder *builder, bg_error *error);
