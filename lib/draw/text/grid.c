/* Lattices as text. Squares have gutters between them only where a rim or a seam must be drawn;
 * hexagons are outlined in full. */
#include "draw/text/sheet.h"

enum { NORTH, EAST, SOUTH, WEST, HEXAGON_SOUTH = 3 };

static const uint8_t seam_inks[] = {33, 166, 35, 170, 178, 37, 203};

/* The left end of a cell's field. */
static Vector field_place(const Sheet *sheet, Cell cell)
{
    const Vector at = layout_grid_place(&sheet->layout, cell);
    if (sheet->layout.face_count == 6)
        return (Vector){at.x * (sheet->field + 1) + 1, at.y + 1, 0};
    return (Vector){sheet->lefts[at.x], sheet->tops[at.y], 0};
}

/* What a gutter between two columns or rows must hold. */
enum { RIM = 1, SEAM_AFTER = 2, SEAM_BEFORE = 4, TWO_SEAMS = SEAM_AFTER | SEAM_BEFORE };

static void claim_gutters(Sheet *sheet)
{
    for (Face face = {0}; face.cell < bg_board_cell_count(sheet->layout.board); face.cell++) {
        const Vector at = layout_grid_place(&sheet->layout, face.cell);
        for (face.direction = 0; face.direction < 4; face.direction++) {
            const FaceKind kind = layout_face_kind(&sheet->layout, face);
            const int toward = layout_drawn_direction(&sheet->layout, face);
            const int beyond = toward == EAST || toward == SOUTH;
            int *gutter = toward % 2 ? &sheet->lefts[at.x + beyond] : &sheet->tops[at.y + beyond];
            if (kind != FACE_INNER)
                *gutter |= kind == FACE_RIM ? RIM : beyond ? SEAM_BEFORE : SEAM_AFTER;
        }
    }
}

/* Turns claims into places, from `start` on. */
static void space_out(int *places, int count, int start, int size)
{
    for (int i = 0; i <= count; i++) {
        places[i] = start + (places[i] >= TWO_SEAMS ? 2 : places[i] > 0);
        start = places[i] + size;
    }
}

static bg_status open_canvas(Sheet *sheet, bg_error *error)
{
    const int columns = sheet->layout.columns, rows = sheet->layout.rows;
    if (sheet->layout.face_count == 6)
        return canvas_init(&sheet->canvas, columns * (sheet->field + 1) + 1, rows + 1, error);
    sheet->lefts = calloc((size_t)columns + (size_t)rows + 2, sizeof *sheet->lefts);
    if (!sheet->lefts)
        return fail_memory(error);
    sheet->tops = sheet->lefts + columns + 1;
    claim_gutters(sheet);
    const int margin = widest_label(sheet->axes.ranks, rows);
    space_out(sheet->lefts, columns, margin + (margin > 0), sheet->field);
    space_out(sheet->tops, rows, 0, 1);
    return canvas_init(&sheet->canvas, sheet->lefts[columns], sheet->tops[rows] + 1, error);
}

/* The left end of a face, how many characters it takes, and the one that draws it plainly. */
typedef struct {
    int x, y, width;
    char line;
} Stroke;

static Stroke face_stroke(const Sheet *sheet, Face face)
{
    const int field = sheet->field;
    const Stroke squares[] = {
        {0, -1, field, '-'}, {field, 0, 1, '|'}, {0, 1, field, '-'}, {-1, 0, 1, '|'}};
    const Stroke hexagons[] = {{0, -1, field, '_'}, {field, 0, 1, '\\'}, {field, 1, 1, '/'},
                               {0, 1, field, '_'},  {-1, 1, 1, '\\'},    {-1, 0, 1, '/'}};
    const int toward = layout_drawn_direction(&sheet->layout, face);
    const Stroke side = (sheet->layout.face_count == 6 ? hexagons : squares)[toward];
    const Vector at = field_place(sheet, face.cell);
    return (Stroke){at.x + side.x, at.y + side.y, side.width, side.line};
}

static void stroke_face(Sheet *sheet, Face face, Pen pen)
{
    const Stroke stroke = face_stroke(sheet, face);
    canvas_fill(&sheet->canvas, stroke.x, stroke.y, stroke.width, stroke.line, pen);
}

/* A square's corner gets a cross where its rim turns, or runs on through a gutter. */
static void stroke_corners(Sheet *sheet, Cell cell)
{
    const Vector at = field_place(sheet, cell), grid = layout_grid_place(&sheet->layout, cell);
    bool open[4] = {0};
    for (Face face = {cell, 0}; face.direction < 4; face.direction++)
        open[layout_drawn_direction(&sheet->layout, face)] =
            layout_face_kind(&sheet->layout, face) != FACE_INNER;
    for (int i = 0; i < 4; i++) {
        const int right = i % 2, below = i / 2;
        const int *left = &sheet->lefts[grid.x + right], *top = &sheet->tops[grid.y + below];
        const bool gutters = (!(grid.x + right) || *left - left[-1] > sheet->field) &&
                             (!(grid.y + below) || *top - top[-1] > 1);
        if (gutters && (open[right ? EAST : WEST] || open[below ? SOUTH : NORTH]))
            canvas_fill(&sheet->canvas, at.x + (right ? sheet->field : -1), at.y + 2 * below - 1, 1,
                        '+', (Pen){.ink = FAINT_INK});
    }
}

static void write_cell(Sheet *sheet, Cell cell)
{
    const bool hexagon = sheet->layout.face_count == 6;
    CellText scratch;
    Pen pen;
    const char *text = cell_text(sheet, cell, &scratch, &pen);
    const Vector at = field_place(sheet, cell);
    write_centred(sheet, at.x, at.y, label_of(text), pen);
    for (Face face = {cell, 0}; face.direction < sheet->layout.face_count; face.direction++) {
        const bool inner = layout_face_kind(&sheet->layout, face) == FACE_INNER;
        const int toward = layout_drawn_direction(&sheet->layout, face);
        if (hexagon && toward == HEXAGON_SOUTH)
            stroke_face(sheet, face, (Pen){NAME_INK, pen.paper, false});
        else if (!inner || (hexagon && toward != NORTH))
            stroke_face(sheet, face, (Pen){.ink = FAINT_INK});
    }
    if (sheet->layout.face_count == 4)
        stroke_corners(sheet, cell);
}

static char face_arrow(const Sheet *sheet, Face face, bool backward)
{
    return ">v<^"[(layout_drawn_direction(&sheet->layout, face) + 2 * backward) % 4];
}

/* Squares show arrows, and the seam's sign at its middle. Hexagons have room only for the sign. */
static void stroke_seam(Sheet *sheet, Seam seam)
{
    const Pen pen = {seam_inks[(size_t)seam.items->seam % COUNT_OF(seam_inks)], 0, true};
    const bool hexagons = sheet->layout.face_count == 6;
    FOR_EACH (stitch, &seam) {
        for (int i = 0; i < 2; i++) {
            const Face face = i ? stitch->b : stitch->a;
            const char arrow = face_arrow(sheet, face, i && !stitch->mirrored);
            const Stroke at = face_stroke(sheet, face);
            if (!hexagons)
                canvas_fill(&sheet->canvas, at.x, at.y, at.width, arrow, pen);
            if (hexagons || stitch == seam_middle(seam))
                canvas_write(&sheet->canvas, at.x + at.width / 2, at.y, seam_sign(seam), 1, pen);
        }
    }
}

static void write_axes(Sheet *sheet)
{
    const Layout *layout = &sheet->layout;
    const int margin = widest_label(sheet->axes.ranks, layout->rows);
    for (int x = 0; x < layout->columns; x++)
        write_centred(sheet, sheet->lefts[x], sheet->tops[layout->rows], sheet->axes.files[x].label,
                      (Pen){0});
    for (int y = 0; y < layout->rows; y++) {
        const Label rank = sheet->axes.ranks[layout->rows - 1 - y].label;
        canvas_write(&sheet->canvas, margin - utf8_count(rank.text, (size_t)rank.length),
                     sheet->tops[y], rank.text, (size_t)rank.length, (Pen){0});
    }
}

bg_status write_grid(Sheet *sheet, bg_error *error)
{
    measure_field(sheet);
    TRY(open_canvas(sheet, error));
    for (Cell cell = 0; cell < bg_board_cell_count(sheet->layout.board); cell++)
        write_cell(sheet, cell);
    FOR_EACH_SEAM (seam, &sheet->layout)
        stroke_seam(sheet, seam);
    if (sheet->axes.files)
        write_axes(sheet);
    return BG_OK;
}
