/* The regular tiling with Q P-gons at each corner, out to N steps from a middle cell. It is grown
 * ring by ring from its rule alone, and only then are the corners given places. Ring a is the
 * middle cell, ring b its neighbours, and so on; each is numbered clockwise from the north. */
#include <math.h>

#include "topologies.h"

typedef struct {
    int p, q;
    ARRAY(int32_t) twins; /* edge i of face f is number f * p + i, and they run clockwise */
    ARRAY(int32_t) rings; /* per face */
} Tiling;

static int32_t edge_after(const Tiling *tiling, int32_t edge, int steps)
{
    return edge - edge % tiling->p + (edge % tiling->p + tiling->p + steps) % tiling->p;
}

/* The next edge that starts (way 1) or ends (way -1) at the same corner, or BG_NONE. */
static int32_t edge_round(const Tiling *tiling, int32_t edge, int way)
{
    const int32_t twin = tiling->twins.items[edge];
    return twin == BG_NONE ? BG_NONE : edge_after(tiling, twin, way);
}

/* Joins two edges. A corner that then has all its faces closes, which joins two more. */
static void join(Tiling *tiling, int32_t a, int32_t b)
{
    tiling->twins.items[a] = b;
    tiling->twins.items[b] = a;
    for (int way = -1; way <= 1; way += 2) {
        int32_t ends[] = {edge_after(tiling, a, way), edge_after(tiling, b, -way)};
        int faces = 2;
        for (int i = 0; i < 2; i++)
            for (; faces < tiling->q && tiling->twins.items[ends[i]] != BG_NONE; faces++)
                ends[i] = edge_round(tiling, ends[i], i ? -way : way);
        if (faces == tiling->q && tiling->twins.items[ends[0]] == BG_NONE &&
            tiling->twins.items[ends[1]] == BG_NONE)
            join(tiling, ends[0], ends[1]);
    }
}

static bool add_face(Tiling *tiling, bg_builder *builder, int ring)
{
    if (!builder_has_room(builder, (double)tiling->rings.count + 1))
        return false;
    if (tiling->twins.count + (size_t)tiling->p > MAX_MEMBERS)
        return !fail(&builder->failure, BG_ERROR_LIMIT,
                     "the board is over the limit of %d cells with %d edges each",
                     MAX_MEMBERS / tiling->p, tiling->p);
    bool enough = array_push(&tiling->rings, ring);
    for (int i = 0; i < tiling->p; i++)
        enough = enough && array_push(&tiling->twins, BG_NONE);
    return enough || !fail_memory(&builder->failure);
}

/* A face's edge 0 is the one that it grew from. */
static bool grow(Tiling *tiling, bg_builder *builder, int reach)
{
    if (!add_face(tiling, builder, 0))
        return false;
    for (int32_t edge = 0; (size_t)edge < tiling->twins.count; edge++) {
        const int ring = tiling->rings.items[edge / tiling->p];
        if (ring == reach || tiling->twins.items[edge] != BG_NONE)
            continue;
        if (!add_face(tiling, builder, ring + 1))
            return false;
        join(tiling, edge, (int32_t)tiling->twins.count - tiling->p);
    }
    return true;
}

/* A face's centre and its own axes, on the sphere, the plane z = 1 or the hyperboloid. Its edge 0
 * lies toward `ahead`. */
typedef struct {
    Place centre, ahead, right;
} Pose;

/* The cosine and sine of a distance, or what stands for them in this geometry. */
typedef struct {
    double cosine, sine, curvature;
} Distance;

static Distance distance_with_cosine(double cosine, double curvature, double flat)
{
    if (curvature == 0)
        return (Distance){1, flat, 0};
    return (Distance){cosine, sqrt(fabs(1 - cosine * cosine)), curvature};
}

static Place blend(Place a, double of_a, Place b, double of_b)
{
    return place_add_scaled(place_add_scaled((Place){0}, a, of_a), b, of_b);
}

/* Turns clockwise, and then goes ahead. */
static Pose pose_after(Pose pose, double angle, Distance distance)
{
    const Place ahead = blend(pose.ahead, cos(angle), pose.right, sin(angle));
    return (Pose){blend(pose.centre, distance.cosine, ahead, distance.sine),
                  blend(ahead, distance.cosine, pose.centre, -distance.curvature * distance.sine),
                  blend(pose.right, cos(angle), pose.ahead, -sin(angle))};
}

static int curvature_of(const Tiling *tiling)
{
    const int excess = (tiling->p - 2) * (tiling->q - 2) - 4;
    return (excess < 0) - (excess > 0);
}

/* Adds the corner at which an edge starts, and notes it for every edge that starts there. */
static void add_corner(const Tiling *tiling, bg_builder *builder, Pose pose, int32_t edge,
                       int32_t *corners)
{
    const double half = M_PI / tiling->p, curvature = curvature_of(tiling);
    const Distance radius =
        distance_with_cosine(1 / (tan(half) * tan(M_PI / tiling->q)), curvature, 0.5 / sin(half));
    Place at = pose_after(pose, (2 * (edge % tiling->p) - 1) * half, radius).centre;
    if (curvature <= 0)
        at = (Place){at.x / (1 + at.z), at.y / (1 + at.z), 0};
    const int32_t corner = 1 + bg_builder_corner(builder, at.x, at.y, at.z);
    for (int way = -1; way <= 1; way += 2) {
        int32_t next = way > 0 ? edge : edge_after(tiling, edge, -1);
        for (int i = 0; i < tiling->q && next != BG_NONE; i++, next = edge_round(tiling, next, way))
            corners[way > 0 ? next : edge_after(tiling, next, 1)] = corner;
    }
}

/* `corners` is zeroed room for each edge, and holds 1 more than a corner's number. */
static void add_faces(const Tiling *tiling, bg_builder *builder, Pose *poses, int32_t *corners)
{
    const int p = tiling->p;
    const double half = M_PI / p, curvature = curvature_of(tiling);
    const double to_edge = cos(M_PI / tiling->q) / sin(half);
    const Distance step = distance_with_cosine(2 * to_edge * to_edge - 1, curvature, 1 / tan(half));
    poses[0] = (Pose){{0, 0, 1}, {0, 1, 0}, {1, 0, 0}};
    for (int face = 0, rank = 0; (size_t)face < tiling->rings.count && builder_ok(builder);
         face++) {
        const int32_t first = face * p, parent = tiling->twins.items[first];
        if (face > 0) {
            poses[face] = pose_after(poses[parent / p], 2 * half * (parent % p), step);
            poses[face] = pose_after(poses[face], M_PI, (Distance){1, 0, 0});
            rank = tiling->rings.items[face] == tiling->rings.items[face - 1] ? rank + 1 : 0;
        }
        int32_t own[MAX_FACE_CORNERS];
        for (int i = 0; i < p; i++) {
            if (!corners[first + i])
                add_corner(tiling, builder, poses[face], first + i, corners);
            own[i] = corners[first + i] - 1;
        }
        builder_add_labelled_face(builder, own, (size_t)p, tiling->rings.items[face], rank);
    }
}

void build_tiling(bg_builder *builder, bg_vector size, void *data)
{
    (void)data;
    Tiling tiling = {.p = size.x, .q = size.y};
    if (MIN(size.x, size.y) < 3 || MAX(size.x, size.y) > MAX_FACE_CORNERS) {
        (void)fail(
            &builder->failure, BG_ERROR_INPUT,
            "a tiling has from 3 to %d edges to a cell (P), and as many cells at a corner (Q)",
            MAX_FACE_CORNERS);
    } else if (grow(&tiling, builder, size.z)) {
        Pose *poses = calloc(tiling.rings.count, sizeof *poses);
        int32_t *corners = calloc(tiling.twins.count, sizeof *corners);
        if (poses && corners)
            add_faces(&tiling, builder, poses, corners);
        else
            (void)fail_memory(&builder->failure);
        builder->skeleton.valence = tiling.q;
        builder->skeleton.in_disc = curvature_of(&tiling) < 0;
        free(poses);
        free(corners);
    }
    array_destroy(&tiling.twins);
    array_destroy(&tiling.rings);
}
