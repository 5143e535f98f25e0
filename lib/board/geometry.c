/* A board's picture, for programs that draw it themselves. */
#include "board/layout.h"
#include "board/tables.h"

/* An arc is given as so many straight pieces. */
enum { ARC_PIECES = 8 };

typedef struct {
    bg_geometry shown; /* first, so that freeing can find the rest */
    Arena arena;
} Geometry;

static bg_status outline_cell(const Layout *layout, Cell cell, Arena *arena, bg_outline *out,
                              bg_error *error)
{
    const int pieces = layout_is_curved(layout) ? ARC_PIECES : 1;
    const int count = pieces * layout_face_count(layout, cell);
    Dot *points = arena_alloc(arena, (size_t)count, sizeof *points);
    if (!points)
        return fail_memory(error);
    for (int i = 0; i < count; i++)
        points[i] =
            layout_face_dot(layout, (Face){cell, i / pieces}, (double)(i % pieces) / pieces);
    *out = (bg_outline){layout_dot(layout, cell, 0, 0), layout_room(layout, cell), points,
                        .point_count = (size_t)count};
    return BG_OK;
}

static bg_status fill(const Layout *layout, Geometry *geometry, bg_error *error)
{
    const size_t cell_count = (size_t)layout->board->cell_count;
    const size_t line_count = (size_t)layout_line_count(layout);
    bg_outline *cells = arena_alloc(&geometry->arena, cell_count, sizeof *cells);
    bg_line *lines = arena_alloc(&geometry->arena, line_count, sizeof *lines);
    if (!cells || !lines)
        return fail_memory(error);
    geometry->shown =
        (bg_geometry){layout->width, layout->height, cells, cell_count, lines, line_count};
    for (size_t cell = 0; cell < cell_count; cell++)
        TRY(outline_cell(layout, (Cell)cell, &geometry->arena, &cells[cell], error));
    for (size_t i = 0; i < line_count; i++) {
        const LayoutLine line = layout_line(layout, (int)i);
        Dot *points = arena_alloc(&geometry->arena, (size_t)line.count, sizeof *points);
        bg_cell *own = arena_alloc(&geometry->arena, (size_t)line.count, sizeof *own);
        if (!points || !own)
            return fail_memory(error);
        for (int j = 0; j < line.count; j++) {
            points[j] = layout_dot(layout, line.cells[j], 0, 0);
            own[j] = (size_t)line.cells[j] < cell_count ? line.cells[j] : BG_OFF_VOID;
        }
        lines[i] = (bg_line){own, points, (size_t)line.count, .diagonal = line.diagonal};
    }
    return BG_OK;
}

bg_status bg_board_geometry(const bg_board *board, bg_geometry **out, bg_error *error)
{
    Layout layout;
    TRY(layout_init(&layout, board, false, error));
    Geometry *geometry = calloc(1, sizeof *geometry);
    const bg_status status = geometry ? fill(&layout, geometry, error) : fail_memory(error);
    layout_destroy(&layout);
    if (status == BG_OK)
        *out = &geometry->shown;
    else
        bg_geometry_free((bg_geometry *)geometry);
    return status;
}

void bg_geometry_free(bg_geometry *geometry)
{
    if (geometry)
        arena_destroy(&((Geometry *)geometry)->arena);
    free(geometry);
}

static bg_status shape_cell(const Layout *layout, Cell cell, bg_shape *out, bg_error *error)
{
    const int count = layout_face_count(layout, cell);
    if ((size_t)count > COUNT_OF(out->corners))
        return fail(error, BG_ERROR_LIMIT,
                    "%s has %d corners, more than a bg_shape holds; use bg_board_geometry",
                    bg_board_cell_name(layout->board, cell), count);
    *out = (bg_shape){layout_dot(layout, cell, 0, 0), .corner_count = count};
    for (int direction = 0; direction < count; direction++)
        out->corners[direction] = layout_face_dot(layout, (Face){cell, direction}, 0);
    return BG_OK;
}

bg_status bg_board_shapes(const bg_board *board, bg_shape *out, bg_error *error)
{
    Layout layout;
    TRY(layout_init(&layout, board, false, error));
    bg_status status = BG_OK;
    for (Cell cell = 0; status == BG_OK && cell < board->cell_count; cell++)
        status = shape_cell(&layout, cell, &out[cell], error);
    layout_destroy(&layout);
    return status;
}
