/* The ports of a mesh. An edge leads to the face beyond it. A corner leads to the face opposite, or
 * to the two most nearly so. Where just three faces meet none is opposite, and the step runs along
 * the edge between the other two, as a bishop's does on hexagons. */
#include <math.h>

#include "board/mesh/mesh.h"

static void add_face(const Mesh *mesh, const Chain *face, Ports *ports)
{
    const double bearing = face_bearing(mesh->skeleton, face);
    const int count = face->count;
    ports->firsts[mesh->faces[face->first] + 1] = 2 * (face->first + count);
    for (int i = 0; i < 2 * count; i++) {
        const int32_t edge = face->first + i / 2;
        Port *port = &ports->items[2 * face->first + i];
        port->vertex = mesh->faces[edge];
        port->bearing = (float)fmod(8 * bearing + 4.0 * i / count, 8);
        port->diagonal = i % 2;
        port->ahead[HAND_LEFT] = 2 * mesh_edge_after(mesh, edge, count / 2) + i % 2;
        port->ahead[HAND_RIGHT] = 2 * mesh_edge_after(mesh, edge, (count + 1) / 2) + i % 2;
        if (port->diagonal || mesh->twins[edge] == BG_NONE)
            continue;
        port->to[HAND_LEFT] = port->to[HAND_RIGHT] = 2 * mesh->twins[edge];
        port->mirrors[HAND_LEFT] = port->mirrors[HAND_RIGHT] = mesh_edge_mirrors(mesh, edge);
    }
}

/* A corner's port has the number of the flag on its left. */
static int32_t corner_port(const Mesh *mesh, Flag flag)
{
    return flag % 2 ? flag : flag_other_edge(mesh, flag);
}

/* On the rim, as many more faces like these as would fill a full turn, and at least one. */
static int valence_of(const Mesh *mesh, const Fan *fan)
{
    const int count = (int)fan->flags.count;
    if (fan->closed)
        return count;
    double turns = 0;
    FOR_EACH (flag, &fan->flags) {
        const Chain *face = &mesh->skeleton->chains.items[mesh->faces[*flag / 2]];
        turns += 0.5 - 1.0 / face->count;
    }
    const int stated = mesh->skeleton->valence;
    return MAX(stated ? stated : (int)lround(count / turns), MAX(count + 1, 3));
}

static void link_across_fan(const Mesh *mesh, const Fan *fan, int valence, Ports *ports)
{
    const int count = (int)fan->flags.count;
    for (int i = 0; i < count; i++) {
        const Flag flag = fan->flags.items[i];
        Port *port = &ports->items[corner_port(mesh, flag)];
        for (int hand = HAND_LEFT; hand <= HAND_RIGHT; hand++) {
            const bool farther = (hand == HAND_LEFT) != flag % 2;
            const int other = (i + (valence + farther) / 2) % valence;
            if (other >= count)
                continue;
            port->to[hand] = corner_port(mesh, fan->flags.items[other]);
            port->mirrors[hand] = fan->flags.items[other] % 2 != flag % 2;
        }
    }
}

/* Goes into the face beyond the flag's edge, along that one's other edge, and out again. */
static void link_along_edge(const Mesh *mesh, Flag flag, const int32_t *valences, Ports *ports)
{
    const Flag beside = flag_other_face(mesh, flag);
    if (beside == BG_NONE || valences[flag_corner(mesh, flag)] != 3)
        return;
    const Flag far = flag_other_corner(flag_other_edge(mesh, beside));
    const Flag end = flag_other_face(mesh, flag_other_edge(mesh, far));
    if (end == BG_NONE || valences[flag_corner(mesh, far)] != 3)
        return;
    Port *port = &ports->items[corner_port(mesh, flag)];
    port->to[HAND_LEFT] = port->to[HAND_RIGHT] = corner_port(mesh, end);
    port->mirrors[HAND_LEFT] = port->mirrors[HAND_RIGHT] = end % 2 == flag % 2;
}

static bool link_corners(const Mesh *mesh, int32_t *valences, Fan *fan, Ports *ports)
{
    for (Flag flag = 0; flag < 2 * mesh->edge_count; flag += 2) {
        int32_t *valence = &valences[flag_corner(mesh, flag)];
        if (*valence)
            continue;
        if (!mesh_fan(mesh, flag, fan))
            return false;
        *valence = valence_of(mesh, fan);
        if (*valence > 3)
            link_across_fan(mesh, fan, *valence, ports);
    }
    for (Flag flag = 0; flag < 2 * mesh->edge_count; flag++)
        link_along_edge(mesh, flag, valences, ports);
    return true;
}

static bg_status fill_ports(const Mesh *mesh, Ports *ports, bg_error *error)
{
    const Skeleton *skeleton = mesh->skeleton;
    TRY(ports_init(ports, skeleton->chains.count, 2 * skeleton->members.count, error));
    ports->surrounds = ports->has_diagonals = true;
    FOR_EACH (face, &skeleton->chains)
        add_face(mesh, face, ports);
    Fan fan = {0};
    int32_t *valences = calloc(skeleton->places.count, sizeof *valences);
    const bool enough = valences && link_corners(mesh, valences, &fan, ports);
    free(valences);
    array_destroy(&fan.flags);
    return enough ? BG_OK : fail_memory(error);
}

bg_status ports_from_mesh(const Skeleton *skeleton, Ports *out, bg_error *error)
{
    Mesh mesh;
    bg_status status = mesh_init(&mesh, skeleton, NULL, error);
    if (status == BG_OK)
        status = fill_ports(&mesh, out, error);
    mesh_destroy(&mesh);
    return status;
}
