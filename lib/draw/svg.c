#include "draw/svg.h"

#include <string.h>

Dot dot_heading(Dot from, Dot to)
{
    const double length = dot_distance(from, to);
    return length > 0 ? (Dot){(to.x - from.x) / length, (to.y - from.y) / length} : (Dot){0, -1};
}

void svg_escape(Buffer *svg, Label text)
{
    for (const char *at = text.text; at < text.text + text.length;) {
        const size_t length = utf8_printable(at, (size_t)(text.text + text.length - at));
        if (length == 1 && strchr("<>&\"'", *at))
            buffer_printf(svg, "&#%d;", *at);
        else
            buffer_append(svg, length ? at : "?", MAX(length, 1U));
        at += MAX(length, 1U);
    }
}

void svg_attribute(Buffer *svg, const char *name, const char *value)
{
    buffer_printf(svg, " %s=\"", name);
    svg_escape(svg, label_of(value));
    buffer_printf(svg, "\"");
}

void svg_text(Buffer *svg, Dot at, double size, Label text)
{
    buffer_printf(svg, "<text x=\"%ld\" y=\"%ld\" font-size=\"%ld\">", units(at.x),
                  units(at.y + 0.35 * size), units(size));
    svg_escape(svg, text);
    buffer_printf(svg, "</text>\n");
}

double text_width(Label text)
{
    double width = 0;
    for (const char *at = text.text; at < text.text + text.length; at++)
        width += *at & 0x80                     ? 0.36
                 : strchr(" .,:'!-fijlrt", *at) ? 0.36
                 : strchr("mwMW", *at)          ? 0.98
                 : *at >= 'A' && *at <= 'Z'     ? 0.72
                                                : 0.64;
    return width;
}

void svg_transform(Buffer *svg, Dot origin, double scale)
{
    buffer_printf(svg, " transform=\"translate(%ld %ld)", units(origin.x), units(origin.y));
    const long thousandths = lround(1000 * scale);
    if (thousandths != 1000)
        buffer_printf(svg, "scale(%ld.%03ld)", thousandths / 1000, thousandths % 1000);
    buffer_printf(svg, "\"");
}

void svg_circle(Buffer *svg, Dot centre, double radius, const char *attributes)
{
    buffer_printf(svg, "<circle cx=\"%ld\" cy=\"%ld\" r=\"%ld\"%s%s/>", units(centre.x),
                  units(centre.y), units(radius), *attributes ? " " : "", attributes);
}

void svg_arrowhead(Buffer *svg, Dot at, Dot heading, double size)
{
    buffer_printf(svg, "<path stroke=\"none\" d=\"");
    path_point(svg, 'M', dot_beyond(at, heading, size / 2, 0));
    path_point(svg, 'L', dot_beyond(at, heading, -size / 2, size / 2));
    path_point(svg, 'L', dot_beyond(at, heading, -size / 2, -size / 2));
    buffer_printf(svg, "z\"/>\n");
}

void path_point(Buffer *svg, char command, Dot at)
{
    buffer_printf(svg, "%c%ld %ld", command, units(at.x), units(at.y));
}

void path_dot(Buffer *svg, Dot at)
{
    path_point(svg, 'M', at);
    buffer_printf(svg, "h.1");
}

Dot face_heading(const Layout *layout, Face face, double part)
{
    return dot_heading(layout_face_dot(layout, face, part - 0.01),
                       layout_face_dot(layout, face, part + 0.01));
}

Dot face_dot(const Layout *layout, Face face, double part, double outward)
{
    const Dot at = layout_face_dot(layout, face, part), heading = face_heading(layout, face, part);
    const Dot centre = cell_centre(layout, face.cell);
    const Dot right = dot_beyond(at, heading, 0, outward),
              left = dot_beyond(at, heading, 0, -outward);
    return (dot_distance(centre, right) > dot_distance(centre, left)) == (outward > 0) ? right
                                                                                       : left;
}

Dot cell_heading(const Layout *layout, Cell cell, Vector vector)
{
    return dot_heading(layout_dot(layout, cell, -0.1 * vector.x, -0.1 * vector.y),
                       layout_dot(layout, cell, 0.1 * vector.x, 0.1 * vector.y));
}

double cell_room(const Layout *layout, Cell cell)
{
    if (!board_is_lattice(layout->board))
        return layout_room(layout, cell);
    if (layout->style == STYLE_FLAT)
        return 1;
    const Dot centre = cell_centre(layout, cell);
    double least = INFINITY;
    for (Face face = {cell, 0}; face.direction < layout->face_count; face.direction++) {
        const Dot at = layout_face_dot(layout, face, 0.5), along = face_heading(layout, face, 0.5);
        least = fmin(least, fabs((at.x - centre.x) * along.y - (at.y - centre.y) * along.x));
    }
    return 2 * least;
}

static int face_parts(const Layout *layout)
{
    return layout_is_curved(layout) ? 6 : 1;
}

void path_face(Buffer *svg, const Layout *layout, Face face, double outward)
{
    const int parts = face_parts(layout);
    for (int i = 0; i <= parts; i++)
        path_point(svg, i ? 'L' : 'M', face_dot(layout, face, (double)i / parts, outward));
}

void path_cell(Buffer *svg, const Layout *layout, Cell cell)
{
    const int parts = face_parts(layout), faces = layout_face_count(layout, cell);
    if (!faces) {
        const Dot centre = cell_centre(layout, cell);
        const long radius = units(0.42);
        path_point(svg, 'M', (Dot){centre.x - 0.42, centre.y});
        buffer_printf(svg, "a%ld %ld 0 1 0 %ld 0a%ld %ld 0 1 0 %ld 0", radius, radius, 2 * radius,
                      radius, radius, -2 * radius);
    }
    for (int i = 0; i < faces * parts; i++)
        path_point(svg, i ? 'L' : 'M',
                   layout_face_dot(layout, (Face){cell, i / parts}, (double)(i % parts) / parts));
    buffer_printf(svg, "z\n");
}
