/* The board itself: cells and their rim, or points and the lines between them. */
#include "board/tables.h"
#include "draw/picture.h"

#define GROUND "#ecd09a"

static bool is_line_board(const Layout *layout)
{
    return bg_board_form(layout->board) == BG_FORM_LINES;
}

static void draw_table(const Layout *layout, Buffer *svg, const char *fill)
{
    buffer_printf(svg, "<rect width=\"%ld\" height=\"%ld\" rx=\"12\" fill=\"%s\"/>\n",
                  units(layout->width), units(layout->height), fill);
}

static void draw_points_and_lines(const Picture *picture, Buffer *svg)
{
    const Layout *layout = &picture->layout;
    buffer_printf(
        svg, "<g class=\"lines\" fill=\"none\" stroke=\"" LINE "\"><path stroke-width=\"%ld\" d=\"",
        stroke_width(picture, 3));
    for (int index = 0; index < layout_line_count(layout); index++) {
        const LayoutLine line = layout_line(layout, index);
        for (int i = 0; i < line.count; i++)
            path_point(svg, i ? 'L' : 'M', cell_centre(layout, line.cells[i]));
    }
    buffer_printf(svg, "\"/>\n<path stroke-width=\"%ld\" d=\"", stroke_width(picture, 15));
    for (Cell cell = 0; cell < layout->board->cell_count; cell++)
        path_dot(svg, cell_centre(layout, cell));
    buffer_printf(svg, "\"/></g>\n");
}

/* The whole hyperbolic plane, of which a board is a part. Each layer has its own. */
static void draw_discs(const Layout *layout, Buffer *svg)
{
    Dot centre, last = {-1, -1};
    for (Cell cell = 0; cell < layout->board->cell_count; cell++) {
        const double radius = layout_disc(layout, cell, &centre);
        if (radius <= 0 || dot_distance(centre, last) < radius)
            continue;
        svg_circle(svg, centre, radius, "class=\"disc\" fill=\"#f1efea\"");
        last = centre;
    }
}

void draw_cells(const Picture *picture, Buffer *svg, const char *const fills[SHADES])
{
    const Layout *layout = &picture->layout;
    if (is_line_board(layout)) {
        draw_table(layout, svg, fills[SHADE_LIGHT]);
        draw_points_and_lines(picture, svg);
        return;
    }
    for (Shade shade = 0; shade < SHADES; shade++) {
        if (!memchr(picture->shades, (int)shade, (size_t)layout->board->cell_count))
            continue;
        buffer_printf(svg,
                      "<path fill=\"%s\" stroke=\"" INK "\" stroke-opacity=\"%s\" "
                      "stroke-width=\"%ld\" d=\"",
                      fills[shade], board_is_lattice(layout->board) ? ".16" : ".4",
                      stroke_width(picture, 2));
        for (Cell cell = 0; cell < layout->board->cell_count; cell++)
            if (picture->shades[cell] == shade)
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
                       long width)
{
    buffer_printf(svg, "<path fill=\"none\" stroke=\"" LINE "\" stroke-width=\"%ld\" d=\"", width);
    for (Face face = {0}; face.cell < layout->board->cell_count; face.cell++)
        for (face.direction = 0; face.direction < layout_face_count(layout, face.cell);
             face.direction++)
            if (chosen(layout, face))
                path_face(svg, layout, face, 0);
    buffer_printf(svg, "\"/>\n");
}

void draw_rim(const Picture *picture, Buffer *svg)
{
    const Layout *layout = &picture->layout;
    if (layout->board->atlas.patches.count > 1)
        draw_faces(svg, layout, is_fold, 2);
    draw_faces(svg, layout, is_rim, stroke_width(picture, 4));
}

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
        for (face.direction = 0; face.direction < layout_face_count(layout, face.cell);
             face.direction++)
            if (!is_rim(layout, face) && !line_is_cleared(picture, face)) {
                path_point(svg, 'M', cell_centre(layout, face.cell));
                path_point(svg, 'L', layout_face_dot(layout, face, 0.5));
            }
    buffer_printf(svg, "\"/>\n");
}

void draw_ground(Picture *picture)
{
    static const char *const fills[SHADES] = {"#c7a27c", "#f1e2c6", "#dec39f", "#d8cfae"};
    const Layout *layout = &picture->layout;
    Buffer *svg = &picture->board;
    draw_discs(layout, svg);
    if (is_line_board(layout))
        draw_table(layout, svg, GROUND);
    else if (picture->cells == CELLS_CHEQUERED)
        draw_cells(picture, svg, fills);
    else
        draw_plain_cells(picture, picture->cells == CELLS_PLAIN ? LINE : GROUND);
    draw_markings(picture, true);
    if (is_line_board(layout))
        draw_points_and_lines(picture, svg);
    else if (picture->cells == CELLS_POINTS)
        draw_lines(picture);
    else
        draw_rim(picture, svg);
    draw_markings(picture, false);
}

void draw_outlines(Picture *picture)
{
    const Layout *layout = &picture->layout;
    Buffer *svg = &picture->board;
    buffer_printf(svg, "<g class=\"cells%s\" fill=\"none\">\n",
                  picture->cells == CELLS_POINTS ? " points" : "");
    for (Cell cell = 0; cell < layout->board->cell_count; cell++) {
        const Dot centre = cell_centre(layout, cell);
        buffer_printf(svg, "<path");
        svg_attribute(svg, "data-cell", bg_board_cell_name(layout->board, cell));
        buffer_printf(svg, " data-x=\"%ld\" data-y=\"%ld\" data-room=\"%ld\" d=\"", units(centre.x),
                      units(centre.y), units(cell_room(layout, cell)));
        path_cell(svg, layout, cell);
        buffer_printf(svg, "\"/>");
    }
    buffer_printf(svg, "</g>\n");
}
