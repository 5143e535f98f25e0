/* Pictures of boards. A face is a seam just where its partner is drawn somewhere else. */
#include <limits.h>
#include <math.h>
#include <string.h>

#include "board/net.h"
#include "board/outlines.h"

enum { GAP = 2, LEVELS_IN_A_ROW = 3 };

/* The grid places that an island spans, and what moves them into the picture. */
typedef struct Island {
    Vector low, high, offset;
    int levels_across;
} Island;

static bool is_hex(const Layout *layout)
{
    return layout->board->lattice == &lattice_hex;
}

static const Site *site_of(const Layout *layout, Cell cell)
{
    return &layout->board->atlas.sites.items[cell];
}

/* A cell's column, row and level before its island is moved into the picture. */
static Vector island_place(const Layout *layout, const Site *site)
{
    Vector at = placement_apply(layout->board->lattice, &layout->placements[site->patch], site->at);
    return (Vector){at.x, is_hex(layout) ? -2 * at.y - at.x : -at.y, at.z};
}

static Vector level_pitch(const Island *island)
{
    return vector_add(vector_subtract(island->high, island->low), (Vector){GAP, GAP + 1, 0});
}

Vector layout_grid_place(const Layout *layout, Cell cell)
{
    if (layout->outlines)
        return layout->outlines->grid[cell];
    const Site *site = site_of(layout, cell);
    const Island *island = &layout->islands[layout->placements[site->patch].island];
    const Vector at = vector_add(island_place(layout, site), island->offset);
    const Vector pitch = level_pitch(island);
    return (Vector){at.x + at.z % island->levels_across * pitch.x,
                    at.y + at.z / island->levels_across * pitch.y, 0};
}

static Dot flat_dot(const Layout *layout, Cell cell, double x, double y)
{
    const Vector *axes =
        layout->board->lattice->axes[layout->placements[site_of(layout, cell)->patch].turn];
    const Dot turned = {x * axes[0].x + y * axes[1].x, x * axes[0].y + y * axes[1].y};
    const Vector at = layout_grid_place(layout, cell);
    if (is_hex(layout))
        return (Dot){(at.x + turned.x) * sqrt(3) / 2, (at.y - 2 * turned.y - turned.x) / 2};
    return (Dot){at.x + turned.x, at.y - turned.y};
}

/* `angle` runs anticlockwise from straight down. */
static Dot polar(double radius, double angle)
{
    return (Dot){radius * sin(angle), radius * cos(angle)};
}

/* Whether the files are the rings, as they are if the last rank leads anywhere. */
static bool files_are_rings(const bg_board *board)
{
    const Patch *patch = &board->atlas.patches.items[0];
    Vertex top = atlas_vertex(&board->atlas, 0, patch->high);
    return top != BG_NONE && board_step(board, top, 0) != NO_STEP;
}

static double inner_radius(int sectors)
{
    return MAX(1, 0.8 * sectors / (2 * M_PI));
}

/* `at` is measured from the patch's lower left corner. */
static Dot ring_dot(const bg_board *board, Vector size, Dot at)
{
    if (files_are_rings(board))
        return polar(inner_radius(size.y) + at.x, 2 * M_PI * at.y / size.y);
    return polar(inner_radius(size.x) + size.y - at.y, 2 * M_PI * at.x / size.x);
}

static Dot between(Dot a, Dot b, double part)
{
    return (Dot){a.x + (b.x - a.x) * part, a.y + (b.y - a.y) * part};
}

/* The patches share a polygon with twice as many sides, clockwise from the bottom. Each has its
 * first rank along one side, and the middle of its last rank at the centre. */
static Dot fan_dot(const bg_board *board, int patch, Vector size, Dot at)
{
    const double half_side = M_PI / (2 * (double)board->atlas.patches.count);
    const double radius = 0.5 * board->atlas.patches.items[0].size.x / sin(half_side);
    const double apothem = radius * cos(half_side), middle = -4 * half_side * patch;
    const double across = 2 * at.x / size.x - 1, outward = copysign(half_side, across);
    Dot back = between(polar(apothem, middle), polar(radius, middle + outward), fabs(across));
    Dot front = polar(apothem * fabs(across), middle + 2 * outward);
    return between(back, front, at.y / size.y);
}

static Dot turned(const Layout *layout, Dot dot)
{
    const Dot turn = layout->turn;
    return (Dot){dot.x * turn.x - dot.y * turn.y - layout->origin.x,
                 dot.x * turn.y + dot.y * turn.x - layout->origin.y};
}

static Dot outline_dot(const Outlines *outlines, Cell cell, double x, double y)
{
    const CellOutline *own = &outlines->cells[cell];
    return outlines_dot(outlines, cell,
                        (Dot){own->centre.x + own->room * (x * own->north.y + y * own->north.x),
                              own->centre.y + own->room * (y * own->north.y - x * own->north.x)});
}

Dot layout_dot(const Layout *layout, Cell cell, double x, double y)
{
    if (layout->outlines)
        return turned(layout, outline_dot(layout->outlines, cell, x, y));
    const Site *site = site_of(layout, cell);
    const Patch *patch = &layout->board->atlas.patches.items[site->patch];
    const Dot at = {site->at.x - patch->low.x + 0.5 + x, site->at.y - patch->low.y + 0.5 + y};
    Dot dot = layout->style == STYLE_FLAT    ? flat_dot(layout, cell, x, y)
              : layout->style == STYLE_RINGS ? ring_dot(layout->board, patch->size, at)
                                             : fan_dot(layout->board, site->patch, patch->size, at);
    return turned(layout, dot);
}

int layout_face_count(const Layout *layout, Cell cell)
{
    const Skeleton *skeleton = &layout->board->skeleton;
    return skeleton->form == BG_FORM_MESH ? skeleton->chains.items[cell].count : layout->face_count;
}

bool layout_is_curved(const Layout *layout)
{
    return layout->style == STYLE_RINGS || layout->board->skeleton.in_disc;
}

static double distance(Dot a, Dot b)
{
    return hypot(a.x - b.x, a.y - b.y);
}

double layout_room(const Layout *layout, Cell cell)
{
    if (layout->outlines)
        return layout->outlines->cells[cell].room * layout->outlines->scale;
    const Dot centre = layout_dot(layout, cell, 0, 0);
    double room = INFINITY;
    for (Face face = {cell, 0}; face.direction < layout->face_count; face.direction++)
        room = fmin(room, 2 * distance(centre, layout_face_dot(layout, face, 0.5)));
    return room;
}

double layout_disc(const Layout *layout, Cell cell, Dot *centre)
{
    if (!layout->board->skeleton.in_disc)
        return 0;
    *centre = turned(layout, outlines_dot(layout->outlines, cell, (Dot){0, 0}));
    return layout->outlines->scale;
}

int layout_line_count(const Layout *layout)
{
    const Skeleton *skeleton = &layout->board->skeleton;
    return skeleton->form == BG_FORM_LINES ? (int)skeleton->chains.count : 0;
}

LayoutLine layout_line(const Layout *layout, int index)
{
    const Skeleton *skeleton = &layout->board->skeleton;
    const Chain *line = &skeleton->chains.items[index];
    return (LayoutLine){chain_members(skeleton, line), line->count, line->diagonal};
}

Dot layout_face_dot(const Layout *layout, Face face, double part)
{
    const Outlines *outlines = layout->outlines;
    if (outlines)
        return turned(layout, outlines_dot(outlines, face.cell,
                                           outlines_edge_dot(outlines, &layout->board->skeleton,
                                                             face, part)));
    const int count = layout->face_count;
    const Vector *directions = layout->board->lattice->directions;
    const Vector start =
        vector_add(directions[face.direction], directions[(face.direction + count - 1) % count]);
    const Vector end =
        vector_add(directions[face.direction], directions[(face.direction + 1) % count]);
    const Dot at = between((Dot){start.x, start.y}, (Dot){end.x, end.y}, part);
    return layout_dot(layout, face.cell, 2 * at.x / count, 2 * at.y / count);
}

Face layout_partner(const Layout *layout, Face face)
{
    const bg_board *board = layout->board;
    const Step step = board_exit(board, face.cell, face.direction);
    if (step == NO_STEP || step_vertex(step) >= board->cell_count)
        return (Face){step == NO_STEP ? CELL_EDGE : CELL_VOID, 0};
    if (board_is_lattice(board))
        return (Face){step_vertex(step), board_way_back(board, face.direction, step)};
    const int32_t *firsts = board->ports.firsts;
    const Port *port = &board->ports.items[firsts[face.cell] + 2 * face.direction];
    return (Face){step_vertex(step), (port->to[HAND_LEFT] - firsts[step_vertex(step)]) / 2};
}

static bool is_mirrored(const bg_board *board, Face face)
{
    return frame_is_mirrored(board->lattice,
                             step_turn(board_exit(board, face.cell, face.direction)));
}

FaceKind layout_face_kind(const Layout *layout, Face face)
{
    const Face partner = layout_partner(layout, face);
    if (partner.cell < 0)
        return FACE_RIM;
    if (!layout->outlines && !board_is_seam(layout->board, face.cell, face.direction))
        return FACE_INNER;
    if (is_mirrored(layout->board, face) ||
        (!layout->outlines && MAX(face.direction, partner.direction) >= layout->face_count))
        return FACE_SEAM;
    const Dot own = layout_face_dot(layout, face, 0.25),
              other = layout_face_dot(layout, partner, 0.75);
    return layout->board->skeleton.planar || distance(own, other) < 1e-6 ? FACE_INNER : FACE_SEAM;
}

int layout_drawn_direction(const Layout *layout, Face face)
{
    Frame turn = layout->placements[site_of(layout, face.cell)->patch].turn;
    return layout->board->image[turn][face.direction];
}

Vector layout_patch_place(const Layout *layout, Cell cell, int *patch)
{
    *patch = site_of(layout, cell)->patch;
    return site_of(layout, cell)->at;
}

static void measure_islands(Layout *layout, int count)
{
    for (int i = 0; i < count; i++)
        layout->islands[i] =
            (Island){{INT_MAX, INT_MAX, INT_MAX}, .high = {INT_MIN, INT_MIN, INT_MIN}};
    FOR_EACH (site, &layout->board->atlas.sites) {
        Island *island = &layout->islands[layout->placements[site->patch].island];
        island->low = vector_least(island->low, island_place(layout, site));
        island->high = vector_greatest(island->high, island_place(layout, site));
    }
}

/* Stands the islands in a row, and each one's levels in rows of their own. */
static void arrange_islands(Layout *layout, int count)
{
    int column = 0;
    for (Island *island = layout->islands; island < layout->islands + count; island++) {
        if (island->low.x > island->high.x)
            continue;
        const int levels = island->high.z - island->low.z + 1;
        const int across = levels <= LEVELS_IN_A_ROW ? levels : (int)ceil(sqrt(levels));
        const Vector pitch = level_pitch(island);
        island->levels_across = across;
        island->offset = vector_subtract((Vector){column, 0, 0}, island->low);
        layout->columns = column + across * pitch.x - GAP + 1;
        layout->rows =
            MAX(layout->rows, (levels + across - 1) / across * pitch.y - GAP + is_hex(layout));
        column = layout->columns + GAP;
    }
}

static void enclose(Dot *low, Dot *high, Dot dot, double margin)
{
    *low = (Dot){fmin(low->x, dot.x - margin), fmin(low->y, dot.y - margin)};
    *high = (Dot){fmax(high->x, dot.x + margin), fmax(high->y, dot.y + margin)};
}

static void measure_picture(Layout *layout)
{
    Dot low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY}, centre = {0};
    const int samples = layout->style == STYLE_RINGS ? 16 : 1;
    layout->origin = (Dot){0, 0};
    /* Voids keep a grid's shape, but round rows of hexagons they would be only blank paper. */
    const bg_board *board = layout->board;
    const Vertex end = board->style == STYLE_ROWS ? board->cell_count : board->vertex_count;
    for (Face face = {0}; face.cell < end; face.cell++) {
        const int count = layout_face_count(layout, face.cell);
        const double radius = layout_disc(layout, face.cell, &centre);
        if (radius > 0)
            enclose(&low, &high, centre, radius);
        if (!count)
            enclose(&low, &high, layout_dot(layout, face.cell, 0, 0), 0.5);
        for (int i = 0; i < count * samples; i++) {
            face.direction = i / samples;
            enclose(&low, &high, layout_face_dot(layout, face, (double)(i % samples) / samples), 0);
        }
    }
    layout->origin = low;
    layout->width = high.x - low.x;
    layout->height = high.y - low.y;
}

void layout_turn(Layout *layout, int degrees)
{
    const double angle = atan2(layout->turn.y, layout->turn.x) + degrees * M_PI / 180;
    layout->turn = (Dot){cos(angle), sin(angle)};
    measure_picture(layout);
}

/* The motion that lays one patch against another across a face. */
typedef struct {
    int from, to, turn;
    Vector shift;
} Motion;

static Motion motion_across(const bg_board *board, Face face)
{
    const Step step = board_step(board, face.cell, face.direction);
    const Site *from = &board->atlas.sites.items[face.cell];
    const Site *to = &board->atlas.sites.items[step_vertex(step)];
    Vector beyond = vector_add(from->at, board->lattice->directions[face.direction]);
    return (Motion){from->patch, to->patch, step_turn(step),
                    vector_subtract(to->at, frame_apply(board->lattice, step_turn(step), beyond))};
}

typedef struct {
    Motion motion;
    Stitch stitch;
} SortedStitch;
typedef ARRAY(SortedStitch) SortedStitches;

static int compare_faces(Face a, Face b)
{
    return a.cell != b.cell ? a.cell - b.cell : a.direction - b.direction;
}

static int compare_stitches(const void *first, const void *second)
{
    const SortedStitch *a = first, *b = second;
    int order = memcmp(&a->motion, &b->motion, sizeof a->motion);
    return order ? order : compare_faces(a->stitch.a, b->stitch.a);
}

/* Of a pair's two faces, the one with the lesser motion adds the stitch. */
static bool add_stitch(const Layout *layout, Face face, SortedStitches *stitches)
{
    if (layout_face_kind(layout, face) != FACE_SEAM)
        return true;
    const bg_board *board = layout->board;
    const Face partner = layout_partner(layout, face);
    SortedStitch own = {motion_across(board, face), {face, partner, is_mirrored(board, face), 0}};
    SortedStitch other = {motion_across(board, partner), {.a = partner}};
    return compare_stitches(&own, &other) > 0 || array_push(stitches, own);
}

static bg_status find_stitches(Layout *layout, SortedStitches *sorted, bg_error *error)
{
    for (Face face = {0}; face.cell < layout->board->cell_count; face.cell++)
        for (face.direction = 0; face.direction < layout->face_count; face.direction++)
            if (layout_partner(layout, face).direction < layout->face_count &&
                !add_stitch(layout, face, sorted))
                return fail_memory(error);
    if (sorted->count)
        qsort(sorted->items, sorted->count, sizeof *sorted->items, compare_stitches);
    FOR_EACH (item, sorted) {
        layout->seam_count +=
            item == sorted->items || memcmp(&item->motion, &item[-1].motion, sizeof(Motion)) != 0;
        item->stitch.seam = layout->seam_count - 1;
        if (!array_push(&layout->stitches, item->stitch))
            return fail_memory(error);
    }
    return BG_OK;
}

static bg_status lay_out_outlines(Layout *layout, bg_error *error)
{
    TRY(outlines_new(layout->board, &layout->outlines, error));
    layout->face_count = 0;
    layout->columns = layout->outlines->extent.x;
    layout->rows = layout->outlines->extent.y;
    measure_picture(layout);
    for (Face face = {0}; face.cell < layout->board->cell_count; face.cell++) {
        const int count = layout_face_count(layout, face.cell);
        for (face.direction = 0; face.direction < count; face.direction++) {
            const Face partner = layout_partner(layout, face);
            if (compare_faces(face, partner) < 0 && layout_face_kind(layout, face) == FACE_SEAM &&
                !array_push(&layout->stitches,
                            (Stitch){face, partner, is_mirrored(layout->board, face),
                                     layout->seam_count++}))
                return fail_memory(error);
        }
    }
    return BG_OK;
}

static bg_status lay_out(Layout *layout, SortedStitches *sorted, bg_error *error)
{
    const size_t patch_count = layout->board->atlas.patches.count;
    layout->placements = calloc(patch_count, sizeof *layout->placements);
    layout->islands = calloc(patch_count, sizeof *layout->islands);
    if (!layout->placements || !layout->islands)
        return fail_memory(error);
    int island_count = 0;
    TRY(net_unfold(layout->board, layout->placements, &island_count, error));
    measure_islands(layout, island_count);
    arrange_islands(layout, island_count);
    layout_turn(layout,
                layout->board->style == STYLE_ROWS ? 30 * -board_ahead(layout->board).x : 0);
    return find_stitches(layout, sorted, error);
}

bg_status layout_init(Layout *layout, const bg_board *board, bool on_grid, bg_error *error)
{
    *layout = (Layout){
        .board = board,
        .style = on_grid || board->style == STYLE_ROWS ? STYLE_FLAT : board->style,
        .turn = {1, 0},
        .void_count = board->vertex_count - board->cell_count,
        .face_count = board->lattice == &lattice_hex ? 6 : 4,
    };
    SortedStitches sorted = {0};
    bg_status status =
        board_is_lattice(board) ? lay_out(layout, &sorted, error) : lay_out_outlines(layout, error);
    array_destroy(&sorted);
    if (status != BG_OK)
        layout_destroy(layout);
    return status;
}

void layout_destroy(Layout *layout)
{
    array_destroy(&layout->stitches);
    free(layout->placements);
    free(layout->islands);
    outlines_free(layout->outlines);
    *layout = (Layout){0};
}
