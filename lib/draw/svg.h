/* Writing SVG. Lengths are given in cells, and written as whole hundredths of one, so that the
 * output is the same in every locale. */
#pragma once

#include <math.h>

#include "draw/label.h"

#define INK "#26221f"
#define LINE "#4d3f31"
#define PAPER "#ffffff"

static inline long units(double cells)
{
    return lround(100 * cells);
}

/* The point so far from `at` along `heading`, and so far to the right of that. */
static inline Dot dot_beyond(Dot at, Dot heading, double along, double right)
{
    return (Dot){at.x + along * heading.x - right * heading.y,
                 at.y + along * heading.y + right * heading.x};
}

static inline double dot_distance(Dot a, Dot b)
{
    return hypot(b.x - a.x, b.y - a.y);
}

/* The direction from one point to another, of length 1. */
Dot dot_heading(Dot from, Dot to);

/* Text from outside, fit for an element or an attribute. */
void svg_escape(Buffer *svg, Label text);
/* Writes ` name="value"`. */
void svg_attribute(Buffer *svg, const char *name, const char *value);
/* Writes the attribute that puts a group's (0,0) at `origin`, and scales it. */
void svg_transform(Buffer *svg, Dot origin, double scale);

/* Text whose middle is level with `at`. Its colour and anchor are those of its group. */
void svg_text(Buffer *svg, Dot at, double size, Label text);
/* About how wide text is at size 1, erring on the wide side. */
double text_width(Label text);

void svg_circle(Buffer *svg, Dot centre, double radius, const char *attributes);
/* A triangle of this length, with its middle at `at`. */
void svg_arrowhead(Buffer *svg, Dot at, Dot heading, double size);

/* These write path data. */
void path_point(Buffer *svg, char command, Dot at);
/* It is as wide as the stroke. */
void path_dot(Buffer *svg, Dot at);
/* A face, moved so far out from its cell. */
void path_face(Buffer *svg, const Layout *layout, Face face, double outward);
/* A point of a line board is given a circle. */
void path_cell(Buffer *svg, const Layout *layout, Cell cell);

/* Into how many parts a straight line within a cell is cut, so that it can bend with the layout. */
static inline int line_parts(const Layout *layout)
{
    return layout->style == STYLE_FLAT ? 1 : 6;
}

/* The direction in which a face runs, at `part` of its length. */
Dot face_heading(const Layout *layout, Face face, double part);
/* The point at `part` of a face, moved so far out from its cell. */
Dot face_dot(const Layout *layout, Face face, double part, double outward);
/* The direction in which a vector of the cell's own lattice is drawn. */
Dot cell_heading(const Layout *layout, Cell cell, Vector vector);

/* The width of the largest circle round a cell's centre that fits in it; 1 on a flat lattice. */
double cell_room(const Layout *layout, Cell cell);

static inline Dot cell_centre(const Layout *layout, Cell cell)
{
    return layout_dot(layout, cell, 0, 0);
}
