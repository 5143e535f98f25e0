/* Seams: the faces that are joined but not drawn together. */
#include <stdio.h>

#include "board/tables.h"
#include "draw/picture.h"

static const char *const seam_colours[] = {"#1f6fc4", "#d9480f", "#2b8a3e", "#9c36b5",
                                           "#b08400", "#0c8599", "#d6336c", "#5c5f66"};

/* A seam runs just outside its cells, but inside where it parts two that are drawn together. */
static double seam_offset(const Layout *layout, Face face)
{
    const bg_board *board = layout->board;
    int patch;
    const Vector at = layout_patch_place(layout, face.cell, &patch);
    const Vertex beyond = atlas_vertex(&board->atlas, patch,
                                       vector_add(at, board->lattice->directions[face.direction]));
    const bool wraps = layout->style != STYLE_FLAT;
    return wraps || (beyond != BG_NONE && beyond < board->cell_count) ? -0.1 : 0.05;
}

static void draw_sign(Buffer *svg, Dot at, Label sign, double size)
{
    svg_circle(svg, at, 0.16 * size, "stroke=\"" PAPER "\" stroke-width=\"2\"");
    buffer_printf(svg, "<g fill=\"" PAPER "\" stroke=\"none\" font-weight=\"bold\" "
                       "text-anchor=\"middle\">");
    svg_text(svg, at, size * fmin(0.22, 0.26 / text_width(sign)), sign);
    buffer_printf(svg, "</g>\n");
}

/* Two faces that are drawn together keep their arrows apart, as does a short seam from its sign.
 * The short faces of hexagons take an arrow by turns. */
static void draw_stitch(Picture *picture, Seam seam, const Stitch *stitch, bool second)
{
    const Layout *layout = &picture->layout;
    const Face face = second ? stitch->b : stitch->a;
    const double offset = seam_offset(layout, face), way = second && !stitch->mirrored ? -1 : 1;
    const ptrdiff_t place = stitch - seam_middle(seam);
    const bool shares = !place && seam.count < 3;
    const bool crowded = layout->face_count == 6 && seam.count > 4 && place % 2;
    const double part = 0.5 + way * (shares || offset < 0 ? 0.25 : 0);
    const Dot heading = face_heading(layout, face, part);
    if (shares || (place && !crowded))
        svg_arrowhead(&picture->board, face_dot(layout, face, part, offset),
                      (Dot){way * heading.x, way * heading.y}, 0.3);
    if (!place)
        draw_sign(&picture->board, face_dot(layout, face, shares ? 1 - part : part, 2 * offset),
                  (Label){seam_sign(seam), 1}, 1);
}

static void open_seam(Buffer *svg, Seam seam)
{
    const char *colour = seam_colours[(size_t)seam.items->seam % COUNT_OF(seam_colours)];
    buffer_printf(svg, "<g class=\"seam\" fill=\"%s\" stroke=\"%s\">\n", colour, colour);
}

static void draw_seam(Picture *picture, Seam seam)
{
    const Layout *layout = &picture->layout;
    open_seam(&picture->board, seam);
    buffer_printf(&picture->board, "<path fill=\"none\" stroke-width=\"7\" d=\"");
    FOR_EACH (stitch, &seam) {
        path_face(&picture->board, layout, stitch->a, seam_offset(layout, stitch->a));
        path_face(&picture->board, layout, stitch->b, seam_offset(layout, stitch->b));
    }
    buffer_printf(&picture->board, "\"/>\n");
    FOR_EACH (stitch, &seam) {
        draw_stitch(picture, seam, stitch, false);
        draw_stitch(picture, seam, stitch, true);
    }
    buffer_printf(&picture->board, "</g>\n");
}

/* In a net of a mesh each cut edge is a seam, so it gets only a number, and arrows if it mirrors.
 */
static void draw_cut(Picture *picture, Seam seam)
{
    const Layout *layout = &picture->layout;
    Buffer *svg = &picture->board;
    char number[16];
    snprintf(number, sizeof number, "%d", seam.items->seam + 1);
    open_seam(svg, seam);
    for (int i = 0; i < 2; i++) {
        const Face face = i ? seam.items->b : seam.items->a;
        const double room = fmin(
            dot_distance(layout_face_dot(layout, face, 0), layout_face_dot(layout, face, 1)), 1.1);
        buffer_printf(svg, "<path fill=\"none\" stroke-width=\"5\" d=\"");
        path_face(svg, layout, face, -0.02);
        buffer_printf(svg, "\"/>\n");
        if (seam.items->mirrored)
            svg_arrowhead(svg, layout_face_dot(layout, face, 0.8), face_heading(layout, face, 0.8),
                          0.24 * room);
        draw_sign(svg, layout_face_dot(layout, face, 0.5), label_of(number), 0.8 * room);
    }
    buffer_printf(svg, "</g>\n");
}

static void draw_cuts(Picture *picture)
{
    FOR_EACH_SEAM (seam, &picture->layout)
        draw_cut(picture, seam);
    if (picture->layout.seam_count)
        key_add(picture, 0, "edges with the same number are joined");
}

void draw_seams(Picture *picture)
{
    Buffer text = {0};
    flow_break(&picture->key);
    if (!board_is_lattice(picture->layout.board)) {
        draw_cuts(picture);
        return;
    }
    FOR_EACH_SEAM (seam, &picture->layout) {
        draw_seam(picture, seam);
        seam_describe(&picture->layout, seam, &text);
        const Dot icon = key_take(picture, 0.4, &text);
        open_seam(&picture->key.svg, seam);
        draw_sign(&picture->key.svg, icon, (Label){seam_sign(seam), 1}, 1);
        buffer_printf(&picture->key.svg, "</g>\n");
    }
    levels_describe(&picture->layout, &text);
    if (text.bytes.count || text.failed)
        key_take(picture, 0, &text);
}
