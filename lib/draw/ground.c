/* The board itself: cells and their rim, or points and the lines between them. */
#include "board/tables.h"
#include "draw/picture.h"

void draw_cells(Buffer *svg, const Layout *layout, const char *const fills[SHADES])
{
    for (Shade shade = 0; shade < (layout->face_count == 6 ? SHADES : SHADE_MIDDLE); shade++) {
        buffer_printf(svg,
                      "<path fill=\"%s\" stroke=\"" INK "\" stroke-opacity=\".16\" "
                      "stroke-width=\"1.5\" d=\"",
                      fills[shade]);
        for (Cell cell = 0; cell < layout->board->cell_count; cell++)
            if (cell_shade(layout, cell) == shade)
                path_cell(svg, layout, cell);
        buffer_printf(svg, "\"/>\n");
    }
}

/* Whether a face is where two patches meet in the picture. Of its two sides, only one is. */
static bool is_fold(const Layout *layout, Face face)
{
    const Site *sites = layout->board->atlas.sites.items;
    return layout_face_kind(layout, face) == FACE_INNER &&
           sites[face.cell].patch < sites[layout_partner(layout, face).cell].patch;
}

static bool is_rim(const Layout *layout, Face face)
{
    return layout_face_kind(layout, face) == FACE_RIM;
}

static void draw_faces(Buffer *svg, const Layout *layout, bool (*chosen)(const Layout *, Face),
                       int width)
{
    buffer_printf(svg, "<path fill=\"none\" stroke=\"" LINE "\" stroke-width=\"%d\" d=\"", width);
    for (Face face = {0}; face.cell < layout->board->cell_count; face.cell++)
        for (face.direction = 0; face.direction < cell_faces(layout, face.cell); face.direction++)
            if (chosen(layout, face))
                path_face(svg, layout, face, 0);
    buffer_printf(svg, "\"/>\n");
}

void draw_rim(Buffer *svg, const Layout *layout)
{
    if (layout->board->atlas.patches.count > 1)
        draw_faces(svg, layout, is_fold, 2);
    draw_faces(svg, layout, is_rim, 4);
}

#define GROUND "#ecd09a"

static void draw_plain_cells(Picture *picture, const char *stroke)
{
    Buffer *svg = &picture->board;
    buffer_printf(svg, "<path fill=\"" GROUND "\" stroke=\"%s\" stroke-width=\"2\" d=\"", stroke);
    for (Cell cell = 0; cell < picture->layout.board->cell_count; cell++)
        path_cell(svg, &picture->layout, cell);
    buffer_printf(svg, "\"/>\n");
}

/* Each point has half of each of its lines, so a line that crosses a seam breaks off there. */
static void draw_lines(Picture *picture)
{
    const Layout *layout = &picture->layout;
    Buffer *svg = &picture->board;
    buffer_printf(svg, "<path class=\"lines\" fill=\"none\" stroke=\"" LINE
                       "\" stroke-width=\"3\" d=\"");
    for (Face face = {0}; face.cell < layout->board->cell_count; face.cell++)
        for (face.direction = 0; face.direction < cell_faces(layout, face.cell); face.direction++)
            if (!is_rim(layout, face) && !line_is_cleared(picture, face)) {
                path_point(svg, 'M', cell_centre(layout, face.cell));
                path_point(svg, 'L', layout_face_dot(layout, face, 0.5));
            }
    buffer_printf(svg, "\"/>\n");
}

void draw_ground(Picture *picture)
{
    static const char *const fills[SHADES] = {
        [SHADE_DARK] = "#c7a27c", [SHADE_LIGHT] = "#f1e2c6", [SHADE_MIDDLE] = "#dec39f"};
    if (picture->cells == CELLS_CHEQUERED)
        draw_cells(&picture->board, &picture->layout, fills);
    else
        draw_plain_cells(picture, picture->cells == CELLS_PLAIN ? LINE : GROUND);
    draw_markings(picture, true);
    if (picture->cells == CELLS_POINTS)
        draw_lines(picture);
    else
        draw_rim(&picture->board, &picture->layout);
    draw_markings(picture, false);
}
