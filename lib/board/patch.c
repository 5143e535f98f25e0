/* Adding and naming patches. A patch is filled out with voids to the lattice's nearest convex
 * shape, so that a straight line between two of its cells never leaves it. */
#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "board/builder.h"

/* The axes along which a hull is bounded. Squares and cubes use the first three. */
static const Vector hull_axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 0},
                                   {1, 2, 0}, {2, 1, 0}, {-1, 1, 0}};
enum { BOX_AXES = 3, FIRST_SLANTED_AXIS = 4, HEX_AXES = COUNT_OF(hull_axes) };

typedef struct {
    int axis_count;
    int low[HEX_AXES], high[HEX_AXES];
} Hull;

static Hull hull_of(const Lattice *lattice, const Vector *cells, size_t count)
{
    Hull hull = {.axis_count = lattice == &lattice_hex ? HEX_AXES : BOX_AXES};
    for (int i = 0; i < hull.axis_count; i++) {
        const Vector axis = hull_axes[i];
        hull.low[i] = INT_MAX;
        hull.high[i] = INT_MIN;
        for (const Vector *at = cells; at < cells + count; at++) {
            int reach = axis.x * at->x + axis.y * at->y + axis.z * at->z;
            hull.low[i] = MIN(hull.low[i], reach);
            hull.high[i] = MAX(hull.high[i], reach);
        }
        /* A row of hexagons that touch by no face needs voids along one side. */
        hull.low[i] -= i >= FIRST_SLANTED_AXIS && hull.low[i] == hull.high[i];
    }
    return hull;
}

static int divide_down(int number, int by)
{
    return number / by - (number % by < 0);
}

typedef struct {
    int foot, height;
} File;

static File hull_file(const Hull *hull, int x)
{
    int foot = INT_MIN, head = INT_MAX;
    for (int i = 0; i < hull->axis_count; i++) {
        const Vector axis = hull_axes[i];
        if (axis.y) {
            foot = MAX(foot, -divide_down(axis.x * x - hull->low[i], axis.y));
            head = MIN(head, divide_down(hull->high[i] - axis.x * x, axis.y));
        }
    }
    return (File){foot, MAX(head - foot + 1, 0)};
}

/* Adds the hull's vertices, level by level and rank by rank. */
static bg_status add_hull(bg_builder *builder, const Hull *hull, bool as_voids, bg_error *error)
{
    double count = 0;
    int tallest = 0;
    for (int x = hull->low[0]; x <= hull->high[0]; x++) {
        int height = hull_file(hull, x).height;
        count += height;
        tallest = MAX(tallest, height);
    }
    if (!builder_has_room(builder, count * (hull->high[2] - hull->low[2] + 1)))
        return builder_status(builder, error);
    Site site = {.patch = (int32_t)builder->atlas.patches.count, .is_void = as_voids};
    for (int z = hull->low[2]; z <= hull->high[2]; z++) {
        for (int rank = 0; rank < tallest; rank++) {
            for (int x = hull->low[0]; x <= hull->high[0]; x++) {
                File file = hull_file(hull, x);
                site.at = (Vector){x, file.foot + rank, z};
                if (rank < file.height)
                    TRY(builder_add_vertex(builder, site, error));
            }
        }
    }
    return BG_OK;
}

static void link_neighbours(bg_builder *builder, size_t first)
{
    const Atlas *atlas = &builder->atlas;
    for (size_t vertex = first; vertex < atlas->sites.count; vertex++) {
        const Site *site = &atlas->sites.items[vertex];
        for (int direction = 0; direction < atlas->lattice->direction_count; direction++) {
            Vector next = vector_add(site->at, atlas->lattice->directions[direction]);
            Vertex neighbour = atlas_vertex(atlas, site->patch, next);
            if (neighbour != BG_NONE)
                *builder_step(builder, (Vertex)vertex, direction) = step_to(neighbour, 0);
        }
    }
}

static bg_status check_cells(const Lattice *lattice, const Vector *cells, size_t count,
                             bg_error *error)
{
    if (!count)
        return fail(error, BG_ERROR_ARGUMENT, "a patch needs at least one cell");
    for (const Vector *at = cells; at < cells + count; at++)
        if (llabs(at->x) > MAX_COORDINATE || llabs(at->y) > MAX_COORDINATE ||
            llabs(at->z) > (lattice->dimension == 3 ? MAX_COORDINATE : 0))
            return fail(error, BG_ERROR_ARGUMENT, "(%d,%d,%d) is out of range on the %s lattice",
                        at->x, at->y, at->z, lattice->name);
    return BG_OK;
}

static bg_status add_naming(bg_builder *builder, const char *pattern, bg_error *error)
{
    Naming naming = {.alphabet = "abcdefghijklmnopqrstuvwxyz"};
    if (!pattern)
        pattern = builder->atlas.lattice->dimension == 3 ? "{level}{file}{rank}" : "{file}{rank}";
    naming.pattern = arena_string(&builder->arena, pattern, strlen(pattern));
    if (!naming.pattern)
        return fail_memory(error);
    while (builder->namings.count < builder->atlas.patches.count)
        if (!array_push(&builder->namings, naming))
            return fail_memory(error);
    return BG_OK;
}

static bg_status add_patch(bg_builder *builder, const Hull *hull, bool as_voids, const char *names,
                           bg_error *error)
{
    const size_t first = builder->atlas.sites.count;
    TRY(builder_require_lattice(builder, "'patch'", error));
    TRY(add_hull(builder, hull, as_voids, error));
    TRY(atlas_chart(&builder->atlas, first, builder->atlas.patches.count + 1, error));
    link_neighbours(builder, first);
    return add_naming(builder, names, error);
}

int bg_builder_patch(bg_builder *builder, const bg_vector *cells, size_t count, const char *names)
{
    if (!builder_ok(builder) ||
        check_cells(builder->atlas.lattice, cells, count, &builder->failure) != BG_OK)
        return BG_NONE;
    const int patch = (int)builder->atlas.patches.count;
    const Hull hull = hull_of(builder->atlas.lattice, cells, count);
    if (add_patch(builder, &hull, true, names, &builder->failure) != BG_OK)
        return BG_NONE;
    for (size_t i = 0; i < count; i++)
        builder->atlas.sites.items[atlas_vertex(&builder->atlas, patch, cells[i])].is_void = false;
    return patch;
}

int bg_builder_block(bg_builder *builder, bg_vector size, const char *names)
{
    if (!builder_ok(builder))
        return BG_NONE;
    if (builder->atlas.lattice->dimension == 2 && size.z == 0)
        size.z = 1;
    if (size.x < 1 || size.y < 1 || size.z < 1 ||
        (builder->atlas.lattice->dimension == 2 && size.z > 1))
        error_set(&builder->failure, BG_ERROR_ARGUMENT, (Where){0},
                  "the %s lattice has no block of %dx%dx%d", builder->atlas.lattice->name, size.x,
                  size.y, size.z);
    if (!builder_has_room(builder, (double)size.x * size.y * size.z))
        return BG_NONE;
    const Hull hull = {.axis_count = BOX_AXES, .high = {size.x - 1, size.y - 1, size.z - 1}};
    if (add_patch(builder, &hull, false, names, &builder->failure) != BG_OK)
        return BG_NONE;
    return (int)builder->atlas.patches.count - 1;
}

static const char *label_text(const Naming *naming, int axis, int number, char room[static 12])
{
    if (naming->labels[axis])
        return naming->labels[axis][number];
    if (axis != 1)
        return letters_for(number, axis ? "ABCDEFGHIJKLMNOPQRSTUVWXYZ" : naming->alphabet, room);
    snprintf(room, 12, "%d", number + 1);
    return room;
}

/* Fills in a pattern, and returns the name's length. A name that is too long is cut, but not so
 * short that it would pass. */
static size_t spell_name(const Naming *naming, Vector label, char name[static 2 * LONGEST_NAME])
{
    static const char *const fields[] = {"{file}", "{rank}", "{level}"};
    const int numbers[] = {label.x, label.y, label.z};
    size_t length = 0;
    for (const char *at = naming->pattern; *at;) {
        int axis = 0;
        while (axis < 3 && strncmp(at, fields[axis], strlen(fields[axis])) != 0)
            axis++;
        char room[12] = {*at};
        const char *text = axis < 3 ? label_text(naming, axis, numbers[axis], room) : room;
        for (; *text && length < (size_t)2 * LONGEST_NAME; text++)
            name[length++] = *text;
        at += axis < 3 ? strlen(fields[axis]) : 1;
    }
    return length;
}

bg_status builder_name_vertices(bg_builder *builder, bg_error *error)
{
    Atlas *atlas = &builder->atlas;
    for (; builder->named_count < atlas->sites.count; builder->named_count++) {
        const Vertex vertex = (Vertex)builder->named_count;
        const Site *site = &atlas->sites.items[vertex];
        if (site->name)
            continue;
        char name[2 * LONGEST_NAME];
        size_t length =
            spell_name(&builder->namings.items[site->patch], atlas_label(atlas, vertex), name);
        TRY(atlas_set_name(atlas, vertex, name, length, error));
    }
    return BG_OK;
}
