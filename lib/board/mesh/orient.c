/* Which way a mesh's faces are wound, and where north is on each. */
#include <math.h>

#include "board/mesh/mesh.h"

/* A face's own directions, of length 1. */
typedef struct {
    Place east, north;
} Compass;

/* Points to the side from which the corners run clockwise. Its length is twice the face's area. */
static Place face_normal(const Skeleton *skeleton, const Chain *face)
{
    const Place start = chain_place(skeleton, face, 0);
    Place normal = {0};
    for (int i = 1; i + 1 < face->count; i++) {
        const Place a = place_subtract(chain_place(skeleton, face, i), start);
        const Place b = place_subtract(chain_place(skeleton, face, i + 1), start);
        normal = place_add_scaled(normal, place_cross(b, a), 1);
    }
    return normal;
}

static Place unit(Place place, Place otherwise)
{
    const double length = sqrt(place_dot(place, place));
    return length > 0 ? place_add_scaled((Place){0}, place, 1 / length) : otherwise;
}

/* On a face that lies level, north is away from the reader. */
static Compass compass_about(Place normal)
{
    normal = unit(normal, (Place){0, 0, 1});
    const Place up = fabs(normal.y) < 0.9999 ? (Place){0, 1, 0} : (Place){0, 0, -1};
    const Place north = unit(place_add_scaled(up, normal, -place_dot(up, normal)), up);
    return (Compass){place_cross(north, normal), north};
}

static void reverse_face(const Skeleton *skeleton, const Chain *face)
{
    int32_t *corners = chain_members(skeleton, face);
    for (int a = 1, b = face->count - 1; a < b; a++, b--) {
        const int32_t kept = corners[a];
        corners[a] = corners[b];
        corners[b] = kept;
    }
}

/* Gives each face that hangs together with queue[0] a sign, the same where they are wound alike.
 * Returns how many there are. */
static size_t spread_signs(const Mesh *mesh, Vertex *queue, int *signs)
{
    size_t count = 1;
    signs[queue[0]] = 1;
    for (size_t next = 0; next < count; next++) {
        const Chain *face = &mesh->skeleton->chains.items[queue[next]];
        for (int32_t edge = face->first; edge < face->first + face->count; edge++) {
            if (mesh->twins[edge] == BG_NONE || signs[mesh->faces[mesh->twins[edge]]])
                continue;
            queue[count] = mesh->faces[mesh->twins[edge]];
            signs[queue[count++]] = signs[queue[next]] * (mesh_edge_mirrors(mesh, edge) ? -1 : 1);
        }
    }
    return count;
}

/* Whether faces, once their signs are applied, look inward; or if they lie flat, away from the
 * reader or down. */
static bool look_inward(const Skeleton *skeleton, const Vertex *faces, size_t count,
                        const int *signs)
{
    Place centre = {0}, total = {0};
    for (size_t i = 0; i < count; i++)
        centre = place_add_scaled(centre, skeleton_middle(skeleton, faces[i]), 1 / (double)count);
    double volume = 0;
    for (size_t i = 0; i < count; i++) {
        const Chain *face = &skeleton->chains.items[faces[i]];
        const Place normal = face_normal(skeleton, face);
        const Place out = place_subtract(chain_place(skeleton, face, 0), centre);
        volume += signs[faces[i]] * place_dot(normal, out);
        total = place_add_scaled(total, normal, signs[faces[i]]);
    }
    if (fabs(volume) > 0.1 * pow(place_dot(total, total), 0.75))
        return volume < 0;
    return place_dot(total, (Place){1e-6, 1e-3, 1}) < 0;
}

static bool is_planar(const Skeleton *skeleton, Place normal)
{
    const Place start = chain_place(skeleton, skeleton->chains.items, 0);
    FOR_EACH (face, &skeleton->chains)
        if (place_dot(face_normal(skeleton, face), normal) <= 0)
            return false;
    double thickness = 0, width = 0;
    FOR_EACH (corner, &skeleton->members) {
        const Place offset = place_subtract(skeleton->places.items[*corner], start);
        thickness = fmax(thickness, fabs(place_dot(offset, normal)));
        width = fmax(width, place_dot(offset, offset));
    }
    return thickness <= 1e-3 * sqrt(width);
}

void mesh_lay_in_plane(Skeleton *skeleton)
{
    Place normal = {0};
    FOR_EACH (face, &skeleton->chains)
        normal = place_add_scaled(normal, face_normal(skeleton, face), 1);
    skeleton->planar = skeleton->in_disc || is_planar(skeleton, unit(normal, normal));
    if (!skeleton->planar || (normal.x == 0 && normal.y == 0 && normal.z > 0))
        return;
    const Compass compass = compass_about(normal);
    FOR_EACH (place, &skeleton->places)
        *place = (Place){place_dot(*place, compass.east), place_dot(*place, compass.north), 0};
}

bg_status mesh_orient(const Mesh *mesh, Skeleton *skeleton, bg_error *error)
{
    const size_t face_count = skeleton->chains.count;
    int *signs = calloc(2 * face_count, sizeof *signs);
    if (!signs)
        return fail_memory(error);
    Vertex *queue = signs + face_count;
    for (size_t face = 0; face < face_count; face++) {
        if (signs[face])
            continue;
        queue[0] = (Vertex)face;
        const size_t count = spread_signs(mesh, queue, signs);
        const bool inward = look_inward(skeleton, queue, count, signs);
        for (size_t i = 0; i < count; i++)
            if ((signs[queue[i]] < 0) != inward)
                reverse_face(skeleton, &skeleton->chains.items[queue[i]]);
    }
    free(signs);
    return BG_OK;
}

/* Each edge has its say, by the direction from the face's centre to its own. */
double face_bearing(const Skeleton *skeleton, const Chain *face)
{
    const Compass compass = compass_about(face_normal(skeleton, face));
    Place centre = {0};
    for (int i = 0; i < face->count; i++)
        centre = place_add_scaled(centre, chain_place(skeleton, face, i), 1.0 / face->count);
    double east = 0, north = 0;
    for (int i = 0; i < face->count; i++) {
        const Place out =
            place_add_scaled(place_subtract(chain_place(skeleton, face, i), centre),
                             place_subtract(chain_place(skeleton, face, i + 1), centre), 1);
        const double angle = atan2(place_dot(out, compass.east), place_dot(out, compass.north)) -
                             2 * M_PI * i / face->count;
        east += sin(angle);
        north += cos(angle);
    }
    return fmod(atan2(east, north) / (2 * M_PI) + 1, 1);
}
