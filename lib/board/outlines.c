#include "board/outlines.h"

#include <math.h>

#include "board/mesh/mesh.h"

static const double island_gap = 1.5;

Dot outlines_dot(const Outlines *outlines, Vertex vertex, Dot at)
{
    const Dot shift = outlines->shifts[outlines->cells[vertex].island];
    return (Dot){at.x * outlines->scale + shift.x, shift.y - at.y * outlines->scale};
}

static Place on_hyperboloid(Dot at)
{
    const double squared = at.x * at.x + at.y * at.y, rest = fmax(1 - squared, 1e-15);
    return (Place){2 * at.x / rest, 2 * at.y / rest, (1 + squared) / rest};
}

Dot outlines_edge_dot(const Outlines *outlines, const Skeleton *mesh, Face face, double part)
{
    const Chain *chain = &mesh->chains.items[face.cell];
    const Dot a = outlines->corners[chain->first + face.direction % chain->count];
    const Dot b = outlines->corners[chain->first + (face.direction + 1) % chain->count];
    if (!mesh->in_disc || part <= 0 || part >= 1)
        return (Dot){a.x + (b.x - a.x) * part, a.y + (b.y - a.y) * part};
    const Place start = on_hyperboloid(a), end = on_hyperboloid(b);
    const Place at = place_add_scaled(start, place_subtract(end, start), part);
    const double divisor = at.z + sqrt(fmax(at.z * at.z - at.x * at.x - at.y * at.y, 0));
    return (Dot){at.x / divisor, at.y / divisor};
}

/* Works from the middles of the edges, which on arcs lie well inside the corners. */
static void measure_face(Outlines *outlines, const Skeleton *mesh, Vertex vertex)
{
    CellOutline *cell = &outlines->cells[vertex];
    const Chain *face = &mesh->chains.items[vertex];
    Dot middles[MAX_FACE_CORNERS] = {0};
    for (int i = 0; i < face->count; i++) {
        middles[i] = outlines_edge_dot(outlines, mesh, (Face){vertex, i}, 0.5);
        cell->centre.x += middles[i].x / face->count;
        cell->centre.y += middles[i].y / face->count;
    }
    cell->room = INFINITY;
    for (int i = 0; i < face->count; i++)
        cell->room = fmin(cell->room,
                          2 * hypot(middles[i].x - cell->centre.x, middles[i].y - cell->centre.y));
    if (mesh->planar)
        return;
    const double north = atan2(middles[0].x - cell->centre.x, middles[0].y - cell->centre.y) -
                         2 * M_PI * face_bearing(mesh, face);
    cell->north = (Dot){sin(north), cos(north)};
}

static bg_status outline_faces(const bg_board *board, Outlines *outlines, bg_error *error)
{
    const Skeleton *mesh = &board->skeleton;
    outlines->corners = arena_alloc(&outlines->arena, mesh->members.count, sizeof(Dot));
    if (!outlines->corners)
        return fail_memory(error);
    for (size_t i = 0; i < mesh->members.count; i++) {
        const Place *place = &mesh->places.items[mesh->members.items[i]];
        outlines->corners[i] = (Dot){place->x, place->y};
    }
    TRY(mesh->planar ? BG_OK : mesh_unfold(board, outlines, error));
    double total = 0;
    for (Vertex vertex = 0; vertex < board->vertex_count; vertex++) {
        measure_face(outlines, mesh, vertex);
        total += outlines->cells[vertex].room;
    }
    outlines->scale = total > 0 ? board->vertex_count / total : 1;
    return BG_OK;
}

/* Every point has the room of the shortest step, unless that is far below the average. */
static void outline_points(const bg_board *board, Outlines *outlines)
{
    const Place *places = board->skeleton.places.items;
    double shortest = INFINITY, mean = 0;
    FOR_EACH (port, &board->ports) {
        const Place step =
            place_subtract(places[ports_beyond(&board->ports, port)], places[port->vertex]);
        shortest = fmin(shortest, hypot(step.x, step.y));
        mean += hypot(step.x, step.y) / (double)board->ports.count;
    }
    const double room = mean > 1e-100 ? fmax(shortest, mean / 4) : 1;
    for (Vertex vertex = 0; vertex < board->vertex_count; vertex++) {
        outlines->cells[vertex].centre = (Dot){places[vertex].x, places[vertex].y};
        outlines->cells[vertex].room = room;
    }
    outlines->scale = 1 / room;
}

typedef struct {
    Dot low, high;
} Box;

static void enclose(Box *box, Dot at, double margin)
{
    box->low = (Dot){fmin(box->low.x, at.x - margin), fmin(box->low.y, at.y - margin)};
    box->high = (Dot){fmax(box->high.x, at.x + margin), fmax(box->high.y, at.y + margin)};
}

/* In the picture's units, while every shift is still zero. */
static void measure_islands(const bg_board *board, const Outlines *outlines, Box *boxes)
{
    const Skeleton *skeleton = &board->skeleton;
    for (int i = 0; i < outlines->island_count; i++)
        boxes[i] = (Box){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (Vertex vertex = 0; vertex < board->vertex_count; vertex++) {
        Box *box = &boxes[outlines->cells[vertex].island];
        enclose(box, outlines_dot(outlines, vertex, outlines->cells[vertex].centre), 0);
        if (skeleton->in_disc)
            enclose(box, (Dot){0, 0}, outlines->scale);
        for (int i = 0; outlines->corners && i < skeleton->chains.items[vertex].count; i++) {
            const Dot corner = outlines->corners[skeleton->chains.items[vertex].first + i];
            enclose(box, outlines_dot(outlines, vertex, corner), 0);
        }
    }
}

/* Sets the islands in rows, so that the whole is up to some three times as wide as it is high. */
static bg_status arrange_islands(const bg_board *board, Outlines *outlines, bg_error *error)
{
    const size_t count = (size_t)outlines->island_count;
    Box *boxes = arena_alloc(&outlines->arena, count, sizeof *boxes);
    outlines->shifts = arena_alloc(&outlines->arena, count, sizeof(Dot));
    if (!boxes || !outlines->shifts)
        return fail_memory(error);
    measure_islands(board, outlines, boxes);
    double area = 0, bottom = 0;
    for (const Box *box = boxes; box < boxes + count; box++)
        if (box->low.x <= box->high.x)
            area +=
                (box->high.x - box->low.x + island_gap) * (box->high.y - box->low.y + island_gap);
    Dot pen = {0, 0};
    for (const Box *box = boxes; box < boxes + count; box++) {
        if (box->low.x > box->high.x)
            continue;
        if (pen.x > sqrt(2 * area))
            pen = (Dot){0, bottom + island_gap};
        outlines->shifts[box - boxes] = (Dot){pen.x - box->low.x, pen.y - box->low.y};
        pen.x += box->high.x - box->low.x + island_gap;
        bottom = fmax(bottom, pen.y + box->high.y - box->low.y);
    }
    return BG_OK;
}

/* A column for each x at which a cell stands, and a row for each y. */
static bg_status make_grid(const bg_board *board, Outlines *outlines, bg_error *error)
{
    const size_t count = (size_t)board->vertex_count;
    Level *levels = arena_alloc(&outlines->arena, count, sizeof *levels);
    outlines->grid = arena_alloc(&outlines->arena, count, sizeof *outlines->grid);
    if (!levels || !outlines->grid)
        return fail_memory(error);
    for (int axis = 0; axis < 2; axis++) {
        for (Vertex vertex = 0; vertex < board->vertex_count; vertex++) {
            const Place middle = skeleton_middle(&board->skeleton, vertex);
            const Dot at = outlines_dot(outlines, vertex,
                                        board->skeleton.planar ? (Dot){middle.x, middle.y}
                                                               : outlines->cells[vertex].centre);
            levels[vertex] = (Level){axis ? at.y : at.x, .vertex = vertex};
        }
        *(axis ? &outlines->extent.y : &outlines->extent.x) = levels_number(levels, count);
        for (const Level *level = levels; level < levels + count; level++)
            *(axis ? &outlines->grid[level->vertex].y : &outlines->grid[level->vertex].x) =
                level->number;
    }
    return BG_OK;
}

bg_status outlines_new(const bg_board *board, Outlines **out, bg_error *error)
{
    Outlines *outlines = *out = calloc(1, sizeof *outlines);
    if (!outlines)
        return fail_memory(error);
    outlines->cells =
        arena_alloc(&outlines->arena, (size_t)board->vertex_count, sizeof(CellOutline));
    if (!outlines->cells)
        return fail_memory(error);
    outlines->island_count = (int)board->atlas.patches.count;
    for (Vertex vertex = 0; vertex < board->vertex_count; vertex++)
        outlines->cells[vertex] =
            (CellOutline){.north = {0, 1}, .island = board->atlas.sites.items[vertex].patch};
    if (board->skeleton.form == BG_FORM_MESH)
        TRY(outline_faces(board, outlines, error));
    else
        outline_points(board, outlines);
    TRY(arrange_islands(board, outlines, error));
    return make_grid(board, outlines, error);
}

void outlines_free(Outlines *outlines)
{
    if (outlines)
        arena_destroy(&outlines->arena);
    free(outlines);
}
