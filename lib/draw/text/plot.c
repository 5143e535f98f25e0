/* Any board as text. Each cell stands where a picture has it, at the least scale that keeps the
 * fields apart. Faces whose corners line up are outlined, and other neighbours are joined by lines.
 * Where no scale that fits a terminal will do, the cells are listed. */
#include "board/tables.h"
#include "draw/text/sheet.h"

enum { WIDEST = 132, MOST_TRIES = 80, LIST_WIDTH = 100, MOST_CHARACTERS = 1 << 23 };

typedef struct {
    Sheet *sheet;
    const Layout *layout;
    Dot pitch; /* of which the places of corners, or else of cells, are multiples; or zero */
    bool outlined;
    Dot origin;        /* the least of those places */
    Dot scale, margin; /* in characters */
} Plot;

/* In characters, where whole numbers are the middles of characters. */
static Dot place(const Plot *plot, Dot at)
{
    const double between = plot->outlined ? 0.5 : 0;
    return (Dot){plot->margin.x + (at.x - plot->origin.x) * plot->scale.x + between,
                 plot->margin.y + (at.y - plot->origin.y) * plot->scale.y + between};
}

static int nearest(double value)
{
    return (int)floor(value + 0.501);
}

/* The left end of a cell's field. */
static Vector field_place(const Plot *plot, Cell cell)
{
    const Dot at = place(plot, cell_centre(plot->layout, cell));
    return (Vector){nearest(at.x - (plot->sheet->field - 1) / 2.0), nearest(at.y), 0};
}

/* The greatest length of which both are multiples, but for rounding. */
static double common_measure(double a, double b)
{
    static const double slack = 1e-4;
    while (b > slack) {
        const double rest = fabs(remainder(a, b));
        a = b;
        b = rest;
    }
    return a;
}

/* Of the corners if the plot is outlined, and otherwise of the centres. False if it is too fine. */
static bool find_pitch(Plot *plot)
{
    static const double finest = 0.2;
    const Layout *layout = plot->layout;
    Dot pitch = {0, 0}, first = {NAN, NAN};
    plot->origin = (Dot){INFINITY, INFINITY};
    for (Face face = {0}; face.cell < layout->board->vertex_count; face.cell++) {
        const int count = plot->outlined ? layout_face_count(layout, face.cell) : 1;
        for (face.direction = 0; face.direction < count; face.direction++) {
            const Dot at =
                plot->outlined ? layout_face_dot(layout, face, 0) : cell_centre(layout, face.cell);
            first = isnan(first.x) ? at : first;
            pitch = (Dot){common_measure(pitch.x, fabs(at.x - first.x)),
                          common_measure(pitch.y, fabs(at.y - first.y))};
            plot->origin = (Dot){fmin(plot->origin.x, at.x), fmin(plot->origin.y, at.y)};
        }
    }
    const bool lined_up = (pitch.x <= 0 || pitch.x > finest) && (pitch.y <= 0 || pitch.y > finest);
    plot->pitch = lined_up ? pitch : (Dot){0, 0};
    return lined_up;
}

static double whole_scale(double scale, double pitch)
{
    return pitch > 0 ? ceil(scale * pitch - 0.01) / pitch : scale;
}

/* A character is twice as high as it is wide. Rows of hexagons need no lines between them. */
static Dot set_scale(Plot *plot, double width)
{
    const Layout *layout = plot->layout;
    plot->scale.x = whole_scale(width, plot->pitch.x);
    plot->scale.y =
        whole_scale(board_is_lattice(layout->board) ? 1 : plot->scale.x / 2, plot->pitch.y);
    const Dot far = place(plot, (Dot){layout->width, layout->height});
    return (Dot){ceil(far.x + plot->margin.x), ceil(far.y + plot->margin.y)};
}

/* Whether the fields have so many lines between them, for the strokes, and twice as many columns.
 * `taken` is zeroed room for the canvas. */
static bool fields_are_apart(const Plot *plot, int gap, bool *taken, int width)
{
    const int columns = plot->sheet->field + MAX(2 * gap - 1, 0);
    for (Cell cell = 0; cell < plot->layout->board->cell_count; cell++) {
        const Vector at = field_place(plot, cell);
        for (int i = 0; i < columns * (1 + gap); i++) {
            bool *slot = &taken[(at.y + i / columns) * width + at.x + i % columns];
            if (*slot)
                return false;
            *slot = true;
        }
    }
    return true;
}

/* Leaves the canvas closed if no scale will do. Only cells that line up may pass WIDEST. */
static bg_status open_canvas(Plot *plot, int gap, bg_error *error)
{
    const int field = plot->sheet->field;
    const bool lined_up = plot->pitch.x > 0;
    for (int tries = 0; tries < MOST_TRIES; tries++) {
        const Dot size = set_scale(plot, (lined_up ? field + gap : 0.5) * pow(1.06, tries));
        if ((size.x > WIDEST && !lined_up) || size.x * size.y > MOST_CHARACTERS)
            break;
        bool *taken = calloc((size_t)(size.x * size.y), sizeof *taken);
        if (!taken)
            return fail_memory(error);
        const bool apart = fields_are_apart(plot, gap, taken, (int)size.x);
        free(taken);
        if (apart)
            return canvas_init(&plot->sheet->canvas, (int)size.x, (int)size.y, error);
    }
    return BG_OK;
}

/* One character for each line that a steep stroke crosses, or for each column of a shallow one. */
static void stroke(const Plot *plot, Dot from, Dot to)
{
    const Dot a = place(plot, from), b = place(plot, to), span = {b.x - a.x, b.y - a.y};
    const bool shallow = fabs(span.x) > 4 * fabs(span.y);
    const char *glyph = shallow                             ? plot->outlined ? "_" : "-"
                        : fabs(span.x) < 0.5 * fabs(span.y) ? "|"
                        : span.x * span.y < 0               ? "/"
                                                            : "\\";
    const double start = shallow ? a.x : a.y, length = shallow ? span.x : span.y;
    for (int i = (int)ceil(fmin(start, start + length)); i < fmax(start, start + length); i++) {
        const double part = (i - start) / length;
        const int x = nearest(a.x + part * span.x);
        const int y = nearest(a.y + part * span.y - (*glyph == '_' ? 0.5 : 0));
        if (!shallow || canvas_is_blank(&plot->sheet->canvas, x, y))
            canvas_write(&plot->sheet->canvas, x, y, glyph, 1, (Pen){.ink = FAINT_INK});
    }
}

static void stroke_lines(const Plot *plot)
{
    const Layout *layout = plot->layout;
    for (int index = 0; index < layout_line_count(layout); index++) {
        const LayoutLine line = layout_line(layout, index);
        for (int i = 1; i < line.count; i++)
            stroke(plot, cell_centre(layout, line.cells[i - 1]),
                   cell_centre(layout, line.cells[i]));
    }
}

static void stroke_faces(const Plot *plot)
{
    const Layout *layout = plot->layout;
    for (Face face = {0}; face.cell < layout->board->cell_count; face.cell++) {
        for (face.direction = 0; face.direction < layout_face_count(layout, face.cell);
             face.direction++) {
            const Cell other = layout_partner(layout, face).cell;
            if (plot->outlined)
                stroke(plot, layout_face_dot(layout, face, 0), layout_face_dot(layout, face, 1));
            else if (other > face.cell && layout_face_kind(layout, face) == FACE_INNER)
                stroke(plot, cell_centre(layout, face.cell), cell_centre(layout, other));
        }
    }
}

static void write_at(const Plot *plot, Dot at, Label label, Pen pen)
{
    const double left = at.x - (utf8_count(label.text, (size_t)label.length) - 1) / 2.0;
    canvas_write(&plot->sheet->canvas, nearest(left), nearest(at.y), label.text,
                 (size_t)label.length, pen);
}

static void write_cell(const Plot *plot, Cell cell)
{
    CellText scratch;
    Pen pen;
    const Label text = label_of(cell_text(plot->sheet, cell, &scratch, &pen));
    const Vector field = field_place(plot, cell);
    Dot at = place(plot, cell_centre(plot->layout, cell));
    at.y -= plot->outlined ? 0.1 : 0; /* between two lines it takes the upper, off the outline */
    if (board_is_lattice(plot->layout->board))
        write_centred(plot->sheet, field.x, field.y, text, pen);
    else
        write_at(plot, at, text, pen);
}

/* The labels of files stand in one line. A slanting file that ends sooner is led down to it. */
static void write_axes(const Plot *plot)
{
    const Axes *axes = &plot->sheet->axes;
    double lowest = 0;
    for (const AxisLine *file = axes->files; file < axes->ranks; file++)
        lowest = fmax(lowest, place(plot, file->end).y);
    for (const AxisLine *line = axes->files; line < axes->ranks + axes->rank_count; line++) {
        if (!line->label.text)
            continue;
        Dot at = place(plot, line->end);
        if (line >= axes->ranks) {
            write_at(plot, (Dot){at.x - plot->sheet->field, at.y}, line->label, (Pen){0});
            continue;
        }
        const double slant = line->out.x * plot->scale.x / (line->out.y * plot->scale.y);
        while (at = (Dot){at.x + slant, at.y + 1}, nearest(at.y) <= nearest(lowest))
            write_at(plot, at, label_of(slant > 0 ? "\\" : "/"), (Pen){.ink = FAINT_INK});
        write_at(plot, at, line->label, (Pen){0});
    }
}

static bg_status write_list(Sheet *sheet, bg_error *error)
{
    const int count = sheet->layout.board->cell_count;
    axes_destroy(&sheet->axes);
    sheet->names_all = true;
    measure_field(sheet);
    const int width = sheet->field + 1, columns = MAX(LIST_WIDTH / width, 1);
    TRY(canvas_init(&sheet->canvas, columns * width, count / columns + 1, error));
    for (Cell cell = 0; cell < count; cell++) {
        CellText scratch;
        Pen pen;
        const char *text = cell_text(sheet, cell, &scratch, &pen);
        canvas_write(&sheet->canvas, cell % columns * width, cell / columns, text, strlen(text),
                     pen);
    }
    return BG_OK;
}

static Plot plan_plot(Sheet *sheet)
{
    const bg_form form = bg_board_form(sheet->layout.board);
    const Axes *axes = &sheet->axes;
    Plot plot = {sheet, &sheet->layout, .outlined = form == BG_FORM_MESH};
    if (!find_pitch(&plot) && plot.outlined) {
        plot.outlined = false;
        find_pitch(&plot);
    }
    sheet->names_all = form != BG_FORM_LATTICE && !axes->files &&
                       !(plot.outlined && sheet->layout.board->skeleton.planar);
    measure_field(sheet);
    /* There is room at each side for ranks' labels, and for files that are led down. */
    const int lead = form == BG_FORM_LATTICE ? sheet->field * axes->rank_count : 0;
    plot.margin = (Dot){sheet->field + 3 + lead + widest_label(axes->ranks, axes->rank_count), 3};
    return plot;
}

bg_status write_plot(Sheet *sheet, bg_error *error)
{
    const bg_form form = bg_board_form(sheet->layout.board);
    Plot plot = plan_plot(sheet);
    const int most_gap = form == BG_FORM_LATTICE ? 0 : plot.pitch.x > 0 ? 1 : 2;
    for (int gap = most_gap; gap >= 0 && !sheet->canvas.glyphs; gap--)
        TRY(open_canvas(&plot, gap, error));
    if (!sheet->canvas.glyphs)
        return write_list(sheet, error);
    if (form == BG_FORM_MESH)
        stroke_faces(&plot);
    stroke_lines(&plot);
    for (Cell cell = 0; cell < sheet->layout.board->cell_count; cell++)
        write_cell(&plot, cell);
    if (sheet->axes.files)
        write_axes(&plot);
    return BG_OK;
}
