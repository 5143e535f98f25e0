/* Line boards: building them, and their ports. Each step of a line has a port at either end. */
#include <math.h>
#include <string.h>

#include "board/builder.h"

bg_status builder_begin_lines(bg_builder *builder, bg_error *error)
{
    Atlas *atlas = &builder->atlas;
    if (builder->skeleton.form == BG_FORM_LINES)
        return BG_OK;
    if (builder->skeleton.form == BG_FORM_MESH || builder->glued || atlas->patches.count > 1 ||
        (atlas->sites.count && atlas->lattice->dimension == 3))
        return fail(
            error, BG_ERROR_INPUT,
            "lines go on 'board lines', or on one patch of squares or hexagons with no seams");
    TRY(builder_name_vertices(builder, error));
    const bool hex = atlas->lattice == &lattice_hex;
    for (size_t vertex = 0; vertex < atlas->sites.count; vertex++) {
        const Vector at = atlas->sites.items[vertex].at;
        const Place place = {hex ? at.x * sqrt(3) / 2 : at.x, hex ? at.y + at.x / 2.0 : at.y, 0};
        Marks *marks = &builder->marks.items[vertex];
        TRY(skeleton_add_place(&builder->skeleton, place, error));
        marks->is_spare = true;
        if (hex)
            memset(marks->forward, NO_FRAME, sizeof marks->forward);
    }
    atlas->lattice = &lattice_square;
    builder->steps.count = atlas->sites.count * (size_t)lattice_square.direction_count;
    FOR_EACH (step, &builder->steps)
        *step = NO_STEP;
    builder->skeleton.form = BG_FORM_LINES;
    builder->style = STYLE_FLAT;
    return BG_OK;
}

bg_status builder_add_point(bg_builder *builder, const char *name, size_t length,
                            const Place *place, Site site, bg_error *error)
{
    const Vertex point = (Vertex)builder->atlas.sites.count;
    TRY(builder_begin_lines(builder, error));
    if (builder->atlas.patches.count)
        return fail(error, BG_ERROR_INPUT, "points must come straight after 'board lines'");
    if (point && builder->lacks_places != !place)
        return fail(error, BG_ERROR_INPUT, "give a place to every point, or to none");
    builder->lacks_places = !place;
    TRY(builder_add_vertex(builder, site, error));
    TRY(skeleton_add_place(&builder->skeleton, place ? *place : (Place){0}, error));
    return atlas_set_name(&builder->atlas, point, name, length, error);
}

bg_status builder_add_line(bg_builder *builder, const Vertex *points, size_t count, bool diagonal,
                           bg_error *error)
{
    TRY(builder_begin_lines(builder, error));
    if (count < 2)
        return fail(error, BG_ERROR_INPUT, "a line needs at least two points");
    for (size_t i = 0; i < count; i++) {
        const char *name = atlas_name(&builder->atlas, points[i]);
        if (i > 0 && points[i] == points[i - 1])
            return fail(error, BG_ERROR_INPUT, "the line goes from %s to itself", name);
        if (i > 1 && points[i] == points[i - 2])
            return fail(error, BG_ERROR_INPUT, "the line turns straight back to %s", name);
        builder->marks.items[points[i]].is_spare = false;
    }
    return skeleton_add_chain(&builder->skeleton, points, count, diagonal, error);
}

void bg_builder_point(bg_builder *builder, const char *name, const bg_point *place)
{
    if (builder_ok(builder))
        builder_add_point(builder, name, strlen(name),
                          place ? &(Place){place->x, -place->y, 0} : NULL,
                          builder_next_site(builder), &builder->failure);
}

static bg_status add_named_line(bg_builder *builder, const char *const *names, Vertex *points,
                                size_t count, bool diagonal)
{
    for (size_t i = 0; i < count; i++)
        TRY(builder_find(builder, names[i], &points[i], &builder->failure));
    return builder_add_line(builder, points, count, diagonal, &builder->failure);
}

void bg_builder_line(bg_builder *builder, const char *const *names, size_t count, bool diagonal)
{
    if (!builder_ok(builder))
        return;
    Vertex *points = calloc(count + 1, sizeof *points);
    if (points)
        add_named_line(builder, names, points, count, diagonal);
    else
        (void)fail_memory(&builder->failure);
    free(points);
}

/* `ends` is where each vertex's next port goes. Returns the new port. */
static int32_t add_port(const Skeleton *lines, Vertex from, Vertex to, int32_t *ends, Ports *ports)
{
    const Place way = place_subtract(lines->places.items[to], lines->places.items[from]);
    Port *port = &ports->items[ends[from]];
    port->vertex = from;
    port->bearing = (float)fmod(atan2(way.x, way.y) * 4 / M_PI + 8, 8);
    return ends[from]++;
}

static void pair_up(int32_t a, int32_t a_pair[2], int32_t b, int32_t b_pair[2])
{
    a_pair[HAND_LEFT] = a_pair[HAND_RIGHT] = b;
    b_pair[HAND_LEFT] = b_pair[HAND_RIGHT] = a;
}

static void add_line(const Skeleton *lines, const Chain *line, int32_t *ends, Ports *ports)
{
    const Vertex *points = chain_members(lines, line);
    Port *all = ports->items;
    const int32_t first = ends[points[0]];
    int32_t in = BG_NONE;
    for (int i = 1; i < line->count; i++) {
        const int32_t out = add_port(lines, points[i - 1], points[i], ends, ports);
        if (in != BG_NONE)
            pair_up(in, all[in].ahead, out, all[out].ahead);
        in = add_port(lines, points[i], points[i - 1], ends, ports);
        pair_up(in, all[in].to, out, all[out].to);
        all[in].diagonal = all[out].diagonal = line->diagonal;
    }
    if (chain_is_closed(lines, line))
        pair_up(in, all[in].ahead, first, all[first].ahead);
    ports->has_diagonals |= line->diagonal;
}

/* The lines are laid in `firsts` one place along, which leaves each vertex's end there. */
bg_status ports_from_lines(const Skeleton *lines, const Atlas *atlas, Ports *out, bg_error *error)
{
    const size_t count = lines->places.count;
    TRY(ports_init(out, count, 2 * (lines->members.count - lines->chains.count), error));
    int32_t *ends = out->firsts + 1;
    FOR_EACH (line, &lines->chains)
        for (int i = 0; i < line->count; i++)
            ends[chain_members(lines, line)[i]] += (i > 0) + (i < line->count - 1);
    for (int32_t vertex = 0, total = 0; (size_t)vertex < count; vertex++) {
        const int32_t own = ends[vertex];
        if (own > MAX_PORTS)
            return fail(error, BG_ERROR_LIMIT, "%s is over the limit of %d steps from one point",
                        atlas_name(atlas, vertex), MAX_PORTS);
        ends[vertex] = total;
        total += own;
    }
    FOR_EACH (line, &lines->chains)
        add_line(lines, line, ends, out);
    return BG_OK;
}
