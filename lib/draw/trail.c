/* A leg is followed from face to face, as it is when it is resolved. It is moved a hair to one side
 * so that it never meets a corner, and the side that leads to the right cell is the one drawn. */
#include "draw/trail.h"

#include "board/tables.h"

static const double hair = 1e-5, too_short = 0.01;

/* Where a leg has got to, in the coordinates of its own start. */
typedef struct {
    const Layout *layout;
    Dot offset, step; /* it runs through offset + time * step, from time 0 to time 1 */
    Step at;          /* the cell or void that it is in, and the frame that it has there */
    Vector centre;    /* of that cell */
} Tracer;

/* The scalar product. The axes of hexagons are 60 degrees apart. */
static double product(const Layout *layout, Dot a, Vector b)
{
    const double slant = layout->face_count == 6 ? (a.x * b.y + a.y * b.x) / 2 : 0;
    return a.x * b.x + a.y * b.y + slant;
}

/* When the leg leaves its cell, and by which face; or time 1, when it ends. */
static double find_exit(const Tracer *tracer, int *face)
{
    const Layout *layout = tracer->layout;
    const Dot start = {tracer->offset.x - tracer->centre.x, tracer->offset.y - tracer->centre.y};
    double first = 1;
    *face = BG_NONE;
    for (int direction = 0; direction < layout->face_count; direction++) {
        const Vector out = layout->board->lattice->directions[direction];
        const double speed = product(layout, tracer->step, out);
        const double time = speed > 0 ? (0.5 - product(layout, start, out)) / speed : 1;
        if (time < first) {
            first = time;
            *face = direction;
        }
    }
    return first;
}

static Dot dot_at(const Tracer *tracer, double time)
{
    const Vector *axes = tracer->layout->board->lattice->axes[step_turn(tracer->at)];
    const double x = time * tracer->step.x - tracer->centre.x;
    const double y = time * tracer->step.y - tracer->centre.y;
    return layout_dot(tracer->layout, step_vertex(tracer->at), x * axes[0].x + y * axes[1].x,
                      x * axes[0].y + y * axes[1].y);
}

static bool add_stretch(Trail *trail, const Tracer *tracer, double start, double end)
{
    const int parts = line_parts(tracer->layout);
    const Dot first = dot_at(tracer, start);
    if (dot_distance(first, dot_at(tracer, end)) < too_short)
        return true;
    if (!array_reserve(trail, parts + 1))
        return false;
    if (dot_distance(first, trail->items[trail->count - 1].at) > 3 * too_short)
        trail->items[trail->count++] = (TrailPoint){first, EMERGES};
    for (int i = 1; i <= parts; i++)
        trail->items[trail->count++] =
            (TrailPoint){dot_at(tracer, start + (end - start) * i / parts), GOES_ON};
    return true;
}

/* False at an edge, and where the leg turns out of the plane of the picture. */
static bool cross(Tracer *tracer, int face)
{
    const bg_board *board = tracer->layout->board;
    const Frame frame = step_turn(tracer->at);
    const Step step = board_step(board, step_vertex(tracer->at), board->image[frame][face]);
    if (step == NO_STEP)
        return false;
    tracer->at = step_to(step_vertex(step), board->product[step_turn(step)][frame]);
    tracer->centre = vector_add(tracer->centre, board->lattice->directions[face]);
    const Vector *axes = board->lattice->axes[step_turn(tracer->at)];
    return !axes[0].z && !axes[1].z;
}

/* Sets `*end` to where the leg ends when it is moved to one side, 1 or -1. */
static bool trace(Trail *trail, const Layout *layout, Leg leg, int side, Cell *end)
{
    const Vector step = frame_apply(layout->board->lattice, leg.from.frame, leg.step);
    const double shift = side * hair / MAX(abs(step.x) + abs(step.y), 1);
    Tracer tracer = {layout,
                     {-step.y * shift, step.x * shift},
                     {step.x, step.y},
                     step_to(leg.from.cell, 0),
                     {0}};
    *end = BG_NONE;
    int face = BG_NONE;
    double time = 0;
    for (bool going = !step.z; going; going = face != BG_NONE && cross(&tracer, face)) {
        const double entry = time;
        time = find_exit(&tracer, &face);
        if (!add_stretch(trail, &tracer, entry, time))
            return false;
        if (face == BG_NONE)
            *end = step_vertex(tracer.at);
    }
    return true;
}

static bool has_corner_at(const Layout *layout, Cell cell, Dot at)
{
    for (Face face = {cell, 0}; face.direction < layout_face_count(layout, cell); face.direction++)
        if (dot_distance(layout_face_dot(layout, face, 0), at) < hair)
            return true;
    return false;
}

/* Off a lattice a step goes through the middle of its edge. A leap is straight, unless a net may
 * have been cut between its ends. */
static bool add_free_leg(Trail *trail, const Layout *layout, Leg leg)
{
    const Dot end = cell_centre(layout, leg.to);
    if (!array_reserve(trail, 3))
        return false;
    bool whole = !layout->seam_count;
    for (Face face = {leg.from.cell, 0}; face.direction < layout_face_count(layout, face.cell);
         face.direction++) {
        const Face partner = layout_partner(layout, face);
        whole |= has_corner_at(layout, leg.to, layout_face_dot(layout, face, 0));
        if (partner.cell != leg.to)
            continue;
        trail->items[trail->count++] = (TrailPoint){layout_face_dot(layout, face, 0.5), GOES_ON};
        if (layout_face_kind(layout, face) == FACE_SEAM)
            trail->items[trail->count++] =
                (TrailPoint){layout_face_dot(layout, partner, 0.5), EMERGES};
        whole = true;
        break;
    }
    trail->items[trail->count++] = (TrailPoint){end, whole ? GOES_ON : FLIES};
    return true;
}

bool trail_add(Trail *trail, const Layout *layout, Leg leg)
{
    const Dot start = cell_centre(layout, leg.from.cell);
    const bool joins =
        trail->count && dot_distance(start, trail->items[trail->count - 1].at) < hair;
    if (!joins && !array_push(trail, (TrailPoint){start, STARTS}))
        return false;
    const bool is_link = vector_is_zero(leg.step);
    if (!is_link && !board_is_lattice(layout->board))
        return add_free_leg(trail, layout, leg);
    const size_t count = trail->count;
    for (int side = 1; !is_link && side >= -1; side -= 2) {
        Cell end;
        if (!trace(trail, layout, leg, side, &end))
            return false;
        if (end == leg.to)
            return true;
        trail->count = count;
    }
    return array_push(trail, (TrailPoint){cell_centre(layout, leg.to), FLIES});
}

bool trail_crosses_seam(const Trail *trail)
{
    FOR_EACH (point, trail)
        if (point->how == EMERGES)
            return true;
    return false;
}

static void draw_flights(const Trail *trail, Buffer *svg)
{
    FOR_EACH (point, trail) {
        if (point->how != FLIES)
            continue;
        buffer_printf(svg, "<path fill=\"none\" stroke-width=\"3\" stroke-opacity=\".6\" "
                           "stroke-dasharray=\"2 9\" d=\"");
        path_point(svg, 'M', point[-1].at);
        path_point(svg, 'L', point->at);
        buffer_printf(svg, "\"/>\n");
    }
}

/* One arrow leads into each seam, and another out of it. */
static void draw_arrows(const Trail *trail, Buffer *svg)
{
    const double size = 0.26;
    FOR_EACH (point, trail) {
        if (point->how != EMERGES)
            continue;
        const Dot in = dot_heading(point[-2].at, point[-1].at);
        const Dot out = dot_heading(point->at, point[1].at);
        svg_arrowhead(svg, dot_beyond(point[-1].at, in, -0.7 * size, 0), in, size);
        svg_arrowhead(svg, dot_beyond(point->at, out, 0.9 * size, 0), out, size);
    }
}

void trail_draw(const Trail *trail, const char *colour, long width, Buffer *svg)
{
    buffer_printf(svg, "<g class=\"line\" fill=\"%s\" stroke=\"%s\">\n", colour, colour);
    buffer_printf(svg, "<path fill=\"none\" stroke-width=\"%ld\" d=\"", width);
    FOR_EACH (point, trail)
        path_point(svg, point->how == GOES_ON ? 'L' : 'M', point->at);
    buffer_printf(svg, "\"/>\n");
    draw_flights(trail, svg);
    draw_arrows(trail, svg);
    buffer_printf(svg, "</g>\n");
}
