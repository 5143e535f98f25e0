/* Pairing a mesh's edges, and walking round its corners. */
#include "board/mesh/mesh.h"

/* A table, hashed by corners, of the first edge that was met between each two. */
typedef struct {
    int32_t *edges;
    size_t size;
} EdgeIndex;

static uint64_t edge_key(const Mesh *mesh, int32_t edge)
{
    const int32_t a = flag_corner(mesh, 2 * edge), b = flag_corner(mesh, 2 * edge + 1);
    return (uint64_t)MIN(a, b) << 32 | (uint64_t)MAX(a, b);
}

/* Gives the first edge with the same corners, which may be this one. */
static int32_t index_edge(const Mesh *mesh, EdgeIndex *index, int32_t edge)
{
    const uint64_t key = edge_key(mesh, edge);
    size_t slot = hash_mix(0, key) % index->size;
    while (index->edges[slot] && edge_key(mesh, index->edges[slot] - 1) != key)
        slot = (slot + 1) % index->size;
    if (!index->edges[slot])
        index->edges[slot] = edge + 1;
    return index->edges[slot] - 1;
}

static bg_status pair_edges(Mesh *mesh, EdgeIndex *index, Vertex *blamed, bg_error *error)
{
    for (int32_t edge = 0; edge < mesh->edge_count; edge++) {
        const int32_t first = index_edge(mesh, index, edge);
        mesh->twins[edge] = first == edge ? BG_NONE : first;
        if (first == edge)
            continue;
        if (mesh->twins[first] != BG_NONE) {
            if (blamed)
                *blamed = mesh->faces[edge];
            return fail(
                error, BG_ERROR_INPUT, "the mesh is no surface: faces %d, %d and %d share one edge",
                mesh->faces[first] + 1, mesh->faces[mesh->twins[first]] + 1, mesh->faces[edge] + 1);
        }
        mesh->twins[first] = edge;
    }
    return BG_OK;
}

bg_status mesh_init(Mesh *mesh, const Skeleton *skeleton, Vertex *blamed, bg_error *error)
{
    const size_t count = skeleton->members.count;
    *mesh = (Mesh){skeleton, (int32_t)count, calloc(count + 1, sizeof(Vertex)),
                   calloc(count + 1, sizeof(int32_t))};
    EdgeIndex index = {calloc(2 * count + 1, sizeof(int32_t)), 2 * count + 1};
    bg_status status = mesh->faces && mesh->twins && index.edges ? BG_OK : fail_memory(error);
    if (status == BG_OK) {
        FOR_EACH (face, &skeleton->chains)
            for (int i = 0; i < face->count; i++)
                mesh->faces[face->first + i] = (Vertex)(face - skeleton->chains.items);
        status = pair_edges(mesh, &index, blamed, error);
    }
    free(index.edges);
    return status;
}

void mesh_destroy(Mesh *mesh)
{
    free(mesh->faces);
    free(mesh->twins);
    *mesh = (Mesh){0};
}

/* The flag that leads on from the next face round the corner, or BG_NONE. */
static Flag flag_round(const Mesh *mesh, Flag flag)
{
    const Flag beyond = flag_other_face(mesh, flag);
    return beyond == BG_NONE ? BG_NONE : flag_other_edge(mesh, beyond);
}

bool mesh_fan(const Mesh *mesh, Flag flag, Fan *fan)
{
    Flag last = flag, next = flag_round(mesh, flag);
    for (; next != BG_NONE && next != flag; next = flag_round(mesh, next))
        last = next;
    fan->closed = next == flag;
    fan->flags.count = 0;
    const Flag first = flag_other_edge(mesh, last);
    next = first;
    do {
        if (!array_push(&fan->flags, next))
            return false;
        next = flag_round(mesh, next);
    } while (next != BG_NONE && next != first);
    return true;
}
