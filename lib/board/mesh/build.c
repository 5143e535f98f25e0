/* Building a mesh: corners and faces are added, and then it is closed and checked. */
#include <stdio.h>
#include <string.h>

#include "board/mesh/mesh.h"

static bg_status open_mesh(bg_builder *builder, bg_error *error)
{
    if (builder->mesh_is_open)
        return BG_OK;
    if (builder->atlas.sites.count || builder->skeleton.form != BG_FORM_LATTICE)
        return fail(error, BG_ERROR_INPUT, "a mesh is a whole board, and cannot be added to one");
    builder->atlas.lattice = &lattice_square;
    builder->skeleton.form = BG_FORM_MESH;
    builder->mesh_is_open = true;
    return BG_OK;
}

bg_status builder_add_corner(bg_builder *builder, Place place, bg_error *error)
{
    TRY(open_mesh(builder, error));
    return skeleton_add_place(&builder->skeleton, place, error);
}

static bg_status check_face(const Skeleton *skeleton, const int32_t *corners, size_t count,
                            bg_error *error)
{
    if (count < 3 || count > MAX_FACE_CORNERS)
        return fail(error, count < 3 ? BG_ERROR_INPUT : BG_ERROR_LIMIT,
                    "a face has from 3 to %d corners, not %zu", MAX_FACE_CORNERS, count);
    for (size_t i = 0; i < count; i++) {
        TRY(check_index(corners[i], (int)skeleton->places.count, "corner", error));
        for (size_t j = 0; j < i; j++)
            if (corners[i] == corners[j])
                return fail(error, BG_ERROR_INPUT,
                            "the mesh is no surface: face %zu has one corner twice",
                            skeleton->chains.count + 1);
    }
    return BG_OK;
}

bg_status builder_add_face(bg_builder *builder, const int32_t *corners, size_t count, Site site,
                           const char *name, bg_error *error)
{
    const Vertex face = (Vertex)builder->atlas.sites.count;
    TRY(open_mesh(builder, error));
    TRY(check_face(&builder->skeleton, corners, count, error));
    TRY(builder_add_vertex(builder, site, error));
    TRY(skeleton_add_chain(&builder->skeleton, corners, count, false, error));
    char usual[16];
    snprintf(usual, sizeof usual, "f%d", face + 1);
    name = name ? name : usual;
    return atlas_set_name(&builder->atlas, face, name, strlen(name), error);
}

void builder_add_labelled_face(bg_builder *builder, const int32_t *corners, size_t count, int file,
                               int rank)
{
    char letters[8], name[24];
    snprintf(name, sizeof name, "%s%d", letters_for(file, "abcdefghijklmnopqrstuvwxyz", letters),
             rank + 1);
    if (builder_ok(builder))
        builder_add_face(builder, corners, count, (Site){.at = {file, rank, 0}}, name,
                         &builder->failure);
}

int bg_builder_corner(bg_builder *builder, double x, double y, double z)
{
    if (!builder_ok(builder) || builder_add_corner(builder, (Place){x, y, z}, &builder->failure))
        return BG_NONE;
    return (int)builder->skeleton.places.count - 1;
}

void bg_builder_face(bg_builder *builder, const int *corners, size_t count, const char *name)
{
    if (builder_ok(builder))
        builder_add_face(builder, corners, count, builder_next_site(builder), name,
                         &builder->failure);
}

/* On a surface the faces at a corner make one fan. `owners` is zeroed room for each corner, and
 * `seen` for each edge. */
static bg_status check_fans(const Mesh *mesh, Vertex *owners, bool *seen, Fan *fan, Vertex *blamed,
                            bg_error *error)
{
    for (int32_t edge = 0; edge < mesh->edge_count; edge++) {
        if (seen[edge])
            continue;
        Vertex *owner = &owners[flag_corner(mesh, 2 * edge)];
        *blamed = mesh->faces[edge];
        if (*owner)
            return fail(error, BG_ERROR_INPUT,
                        "the mesh is no surface: faces %d and %d touch at a corner, with no faces "
                        "between them there",
                        *owner, *blamed + 1);
        *owner = *blamed + 1;
        if (!mesh_fan(mesh, 2 * edge, fan))
            return fail_memory(error);
        FOR_EACH (flag, &fan->flags)
            seen[(*flag % 2 ? flag_other_edge(mesh, *flag) : *flag) / 2] = true;
    }
    return BG_OK;
}

static bg_status check_corners(const Mesh *mesh, Vertex *blamed, bg_error *error)
{
    Fan fan = {0};
    Vertex *owners = calloc(mesh->skeleton->places.count, sizeof *owners);
    bool *seen = calloc((size_t)mesh->edge_count, sizeof *seen);
    const bg_status status =
        owners && seen ? check_fans(mesh, owners, seen, &fan, blamed, error) : fail_memory(error);
    array_destroy(&fan.flags);
    free(owners);
    free(seen);
    return status;
}

/* A patch of a lattice may have holes that touch at a corner, so those are checked last. */
static bg_status close_mesh(bg_builder *builder, Mesh *mesh, Vertex *blamed, bg_error *error)
{
    Skeleton *skeleton = &builder->skeleton;
    TRY(mesh_init(mesh, skeleton, blamed, error));
    TRY(builder->mesh_is_finished ? BG_OK : mesh_orient(mesh, skeleton, error));
    mesh_lay_in_plane(skeleton);
    if (!builder->mesh_is_finished) {
        mesh_destroy(mesh);
        TRY(mesh_init(mesh, skeleton, NULL, error));
        TRY(mesh_become_lattice(mesh, builder, error));
    }
    if (skeleton->form != BG_FORM_MESH)
        return BG_OK;
    TRY(check_corners(mesh, blamed, error));
    *blamed = BG_NONE;
    return builder_chart_sites(builder, error);
}

bg_status builder_close_mesh(bg_builder *builder, Vertex *blamed, bg_error *error)
{
    if (!builder->mesh_is_open)
        return BG_OK;
    builder->mesh_is_open = false;
    if (!builder->skeleton.chains.count)
        return fail(error, BG_ERROR_INPUT, "the mesh has no faces");
    Mesh mesh = {0};
    Vertex unused;
    const bg_status status = close_mesh(builder, &mesh, blamed ? blamed : &unused, error);
    mesh_destroy(&mesh);
    return status;
}
