/* A mesh that is a flat patch of squares or of hexagons becomes that patch of the lattice, so that
 * every piece has just the moves that it has there, over holes and round the rim too. */
#include <math.h>
#include <string.h>

#include "board/mesh/mesh.h"
#include "board/net.h"

/* The mesh as it is laid on a lattice. */
typedef struct {
    const Mesh *mesh;
    const Lattice *lattice;
    size_t count;
    Vector *cells;
    int *turns; /* per face, 1 more than the direction of its first edge; 0 until it is laid */
    Vertex *queue;
} Laying;

static const Lattice *lattice_like(const Skeleton *skeleton)
{
    const int corners = skeleton->chains.items[0].count;
    FOR_EACH (face, &skeleton->chains)
        if (face->count != corners)
            return NULL;
    return skeleton->in_disc ? NULL
           : corners == 4    ? &lattice_square
           : corners == 6    ? &lattice_hex
                             : NULL;
}

static Vector cell_beyond(const Laying *laying, Vertex face, int edge)
{
    const int direction = (laying->turns[face] - 1 + edge) % laying->lattice->direction_count;
    return vector_add(laying->cells[face], laying->lattice->directions[direction]);
}

/* Whether the faces hang together, and every route lays each at the same cell, the same way up. */
static bool lay_faces(Laying *laying)
{
    const Mesh *mesh = laying->mesh;
    const int sides = laying->lattice->direction_count;
    const double bearing = face_bearing(mesh->skeleton, mesh->skeleton->chains.items);
    laying->turns[0] = 1 + (int)(bearing * sides + 0.499) % sides;
    size_t queued = 1;
    for (size_t next = 0; next < queued * (size_t)sides; next++) {
        const Vertex face = laying->queue[next / (size_t)sides];
        const int own = (int)(next % (size_t)sides), twin = mesh->twins[face * sides + own];
        if (twin == BG_NONE)
            continue;
        const Vertex other = twin / sides;
        const int turn = 1 + (laying->turns[face] - 1 + own + 3 * sides / 2 - twin % sides) % sides;
        if (!laying->turns[other]) {
            laying->turns[other] = turn;
            laying->cells[other] = cell_beyond(laying, face, own);
            laying->queue[queued++] = other;
        }
        if (laying->turns[other] != turn || mesh_edge_mirrors(mesh, twin) ||
            !vector_equal(laying->cells[other], cell_beyond(laying, face, own)))
            return false;
    }
    return queued == laying->count;
}

/* Whether no two faces lie at one cell, or side by side without sharing an edge; and the patch is
 * not so sparse that its voids would outweigh it. */
static bool lies_plainly(const Laying *laying, Places *taken)
{
    const int sides = laying->lattice->direction_count;
    Vector low = {0}, high = {0};
    for (size_t face = 0; face < laying->count; face++) {
        low = vector_least(low, laying->cells[face]);
        high = vector_greatest(high, laying->cells[face]);
        if (!places_vacant(taken, 0, laying->cells[face], true))
            return false;
    }
    for (int32_t edge = 0; edge < laying->mesh->edge_count; edge++)
        if (laying->mesh->twins[edge] == BG_NONE &&
            !places_vacant(taken, 0, cell_beyond(laying, edge / sides, edge % sides), false))
            return false;
    return (high.x - low.x + 1.0) * (high.y - low.y + 1.0) <= MAX_VERTICES;
}

/* The voids are called void_a1 and so on. */
static bg_status rebuild(const Laying *laying, const Atlas *old, bg_builder *builder,
                         bg_error *error)
{
    builder->atlas = (Atlas){.lattice = laying->lattice};
    builder->steps.count = builder->marks.count = builder->named_count = 0;
    skeleton_destroy(&builder->skeleton);
    bg_builder_patch(builder, laying->cells, laying->count, "void_{file}{rank}");
    TRY(builder_status(builder, error));
    for (Vertex face = 0; (size_t)face < laying->count; face++) {
        const Vertex vertex = atlas_vertex(&builder->atlas, 0, laying->cells[face]);
        const char *name = atlas_name(old, face);
        TRY(atlas_set_name(&builder->atlas, vertex, name, strlen(name), error));
    }
    return BG_OK;
}

static bg_status try_lattice(Laying *laying, Arena *arena, bg_builder *builder, bg_error *error)
{
    Places taken;
    laying->cells = arena_alloc(arena, laying->count, sizeof *laying->cells);
    laying->turns = arena_alloc(arena, laying->count, sizeof *laying->turns);
    laying->queue = arena_alloc(arena, laying->count, sizeof *laying->queue);
    if (!laying->cells || !laying->turns || !laying->queue ||
        !places_init(&taken, arena, laying->count))
        return fail_memory(error);
    if (!lay_faces(laying) || !lies_plainly(laying, &taken))
        return BG_OK;
    Atlas old = builder->atlas;
    const bg_status status = rebuild(laying, &old, builder, error);
    atlas_destroy(&old);
    return status;
}

bg_status mesh_become_lattice(const Mesh *mesh, bg_builder *builder, bg_error *error)
{
    Laying laying = {mesh, lattice_like(mesh->skeleton), .count = mesh->skeleton->chains.count};
    Arena arena = {0};
    const bg_status status = laying.lattice ? try_lattice(&laying, &arena, builder, error) : BG_OK;
    arena_destroy(&arena);
    return status;
}
