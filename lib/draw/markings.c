/* What a definition paints on the board: tints, outlines, dots, diagonals and words. */
#include "draw/picture.h"

/* A marking while it is drawn, for these sides. */
typedef struct {
    const Layout *layout;
    const Marking *marking;
    unsigned sides;
    Buffer *svg;
} Painter;

static bool has(const Painter *painter, Cell cell)
{
    return cell >= 0 && painter->marking->sides[cell] & painter->sides;
}

static Face face_after(const Layout *layout, Face face, int steps)
{
    const int count = layout_face_count(layout, face.cell);
    return (Face){face.cell, (face.direction + count + steps) % count};
}

static bool is_border(const Painter *painter, Face face)
{
    return !has(painter, layout_partner(painter->layout, face).cell);
}

/* The cell that is drawn across the corner at the end of a face, or BG_NONE. */
static Cell cell_across(const Layout *layout, Face face)
{
    if (layout_face_kind(layout, face) != FACE_INNER)
        return BG_NONE;
    const Face beside = face_after(layout, layout_partner(layout, face), -1);
    return layout_face_kind(layout, beside) == FACE_INNER ? layout_partner(layout, beside).cell
                                                          : BG_NONE;
}

static void path_outline(const Painter *painter, Face face)
{
    if (!layout_face_count(painter->layout, face.cell))
        path_cell(painter->svg, painter->layout, face.cell);
    else if (is_border(painter, face))
        path_face(painter->svg, painter->layout, face, 0);
}

/* At a corner of the board, a cell has faces on two edges. A face counts unless the marking goes on
 * along the other edge alone, as is seen from the marked neighbours. */
static void path_rim(const Painter *painter, Face face)
{
    const Layout *layout = painter->layout;
    if (layout_face_kind(layout, face) != FACE_RIM)
        return;
    bool alone = true, continued = false;
    for (int i = 1; i < layout_face_count(layout, face.cell); i++) {
        const Face next = layout_partner(layout, face_after(layout, face, i));
        if (!has(painter, next.cell) || layout_face_count(layout, next.cell) % 2)
            continue;
        alone = false;
        const Face parallel = face_after(layout, next,
                                         layout_face_count(layout, next.cell) / 2 -
                                             i % layout_face_count(layout, next.cell));
        continued |= layout_face_kind(layout, parallel) == FACE_RIM;
    }
    if (alone || continued)
        path_face(painter->svg, layout, face, 0);
}

static void path_middle(const Painter *painter, Face face)
{
    if (face.direction == 0)
        path_dot(painter->svg, cell_centre(painter->layout, face.cell));
}

static void path_corner(const Painter *painter, Face face)
{
    if (is_border(painter, face) && is_border(painter, face_after(painter->layout, face, 1)))
        path_dot(painter->svg, layout_face_dot(painter->layout, face, 1));
}

/* A small angle between two of a point's lines. */
static void path_bracket(const Painter *painter, Face face)
{
    const Layout *layout = painter->layout;
    const Face faces[] = {face, face_after(layout, face, 1)};
    if (layout_face_kind(layout, faces[0]) == FACE_RIM ||
        layout_face_kind(layout, faces[1]) == FACE_RIM)
        return;
    const Dot centre = cell_centre(layout, face.cell);
    const double room = cell_room(layout, face.cell);
    const Dot tip =
        dot_beyond(centre, dot_heading(centre, layout_face_dot(layout, face, 1)), 0.11 * room, 0);
    for (int i = 0; i < 2; i++) {
        path_point(painter->svg, 'M', tip);
        path_point(painter->svg, 'L',
                   dot_beyond(tip, dot_heading(centre, layout_face_dot(layout, faces[i], 0.5)),
                              0.14 * room, 0));
    }
}

/* A cell is joined to the cells across its corners if they are all marked. */
static void path_diagonal(const Painter *painter, Face face)
{
    const Layout *layout = painter->layout;
    for (int i = 0; i < layout_face_count(layout, face.cell); i++)
        if (!has(painter, cell_across(layout, face_after(layout, face, i))))
            return;
    path_point(painter->svg, 'M', cell_centre(layout, face.cell));
    path_point(painter->svg, 'L', cell_centre(layout, cell_across(layout, face)));
}

static void path_area(const Painter *painter, Face face)
{
    if (face.direction == 0)
        path_cell(painter->svg, painter->layout, face.cell);
}

static const struct {
    void (*path)(const Painter *painter, Face face); /* NULL if it draws nothing but its texts */
    int width;                                       /* of the stroke; 0 for a tint */
} styles[] = {
    [MARKING_SHADE] = {path_area, 0},
    [MARKING_OUTLINE] = {path_outline, 7},
    [MARKING_RIM] = {path_rim, 14},
    [MARKING_DOTS] = {path_middle, 20},
    [MARKING_CORNERS] = {path_corner, 14},
    [MARKING_BRACKETS] = {path_bracket, 2},
    [MARKING_DIAGONALS] = {path_diagonal, 3},
    [MARKING_CLEAR] = {NULL, 1},
    [MARKING_TEXT] = {NULL, 1},
};

static void paint(const Painter *painter, const char *colour, int wider)
{
    const Layout *layout = painter->layout;
    const int width = styles[painter->marking->style].width;
    if (width)
        buffer_printf(painter->svg, "<path fill=\"none\" stroke=\"%s\" stroke-width=\"%d\" d=\"",
                      colour, width + wider);
    else
        buffer_printf(painter->svg, "<path fill=\"%s\" fill-opacity=\".3\" d=\"", colour);
    const MarkingStyle style = painter->marking->style;
    for (Face face = {0}; face.cell < bg_board_cell_count(layout->board); face.cell++) {
        /* A point of a line board counts as one face, for the styles that can do without any. */
        const int faces = MAX(layout_face_count(layout, face.cell), style < MARKING_RIM);
        for (face.direction = 0; has(painter, face.cell) && face.direction < faces;
             face.direction++)
            styles[style].path(painter, face);
    }
    buffer_printf(painter->svg, "\"/>\n");
}

/* Each side has its own colour, with a dark edge so that white can be seen on the paper. */
static void paint_rims(const Picture *picture, Painter painter)
{
    for (int side = 0; side < bg_game_side_count(picture->game); side++) {
        painter.sides = 1U << side;
        paint(&painter, INK, 4);
        paint(&painter, side_paint(picture, side)->fill, 0);
    }
}

/* The texts share the longer side of the box round the marked cells. */
static void write_texts(const Painter *painter, const char *colour)
{
    const Texts *texts = &painter->marking->texts;
    Dot low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (Cell cell = 0; cell < bg_board_cell_count(painter->layout->board); cell++) {
        if (!has(painter, cell))
            continue;
        const Dot at = cell_centre(painter->layout, cell);
        low = (Dot){fmin(low.x, at.x), fmin(low.y, at.y)};
        high = (Dot){fmax(high.x, at.x), fmax(high.y, at.y)};
    }
    const bool level = high.x - low.x >= high.y - low.y;
    const double width = (high.x - low.x + 0.8) / (level ? (double)texts->count : 1);
    buffer_printf(painter->svg, "<g fill=\"%s\" text-anchor=\"middle\">", colour);
    for (size_t i = 0; i < texts->count && low.x <= high.x; i++) {
        const double part = ((double)i + 0.5) / (double)texts->count;
        const Dot at = {low.x + (high.x - low.x) * (level ? part : 0.5),
                        low.y + (high.y - low.y) * (level ? 0.5 : part)};
        const Label text = label_of(texts->items[i]);
        svg_text(painter->svg, at, fmin(0.56, width / fmax(text_width(text), 1)), text);
    }
    buffer_printf(painter->svg, "</g>");
}

static void draw_marking(Picture *picture, const Marking *marking)
{
    const Painter painter = {&picture->layout, marking, ~0U, &picture->board};
    const Paint *chosen = marking->colour ? &paints[marking->colour] : NULL;
    buffer_printf(painter.svg, "<g class=\"mark\"");
    svg_attribute(painter.svg, "data-name", marking->name);
    buffer_printf(painter.svg, ">");
    if (marking->style == MARKING_RIM && !chosen)
        paint_rims(picture, painter);
    else if (styles[marking->style].path)
        paint(&painter, chosen ? chosen->fill : LINE, 0);
    if (marking->texts.count)
        write_texts(&painter, chosen ? chosen->ink : LINE);
    buffer_printf(painter.svg, "</g>\n");
}

void draw_markings(Picture *picture, bool tints)
{
    FOR_EACH (marking, &picture->look->markings)
        if ((styles[marking->style].width == 0) == tints)
            draw_marking(picture, marking);
}

/* A line is cleared if it has marked cells at both its ends and on both its sides. */
bool line_is_cleared(const Picture *picture, Face face)
{
    const Layout *layout = &picture->layout;
    FOR_EACH (marking, &picture->look->markings) {
        const Painter painter = {layout, marking, .sides = ~0U};
        if (marking->style == MARKING_CLEAR && has(&painter, face.cell) &&
            !is_border(&painter, face) && !is_border(&painter, face_after(layout, face, 1)) &&
            !is_border(&painter, face_after(layout, face, -1)))
            return true;
    }
    return false;
}
