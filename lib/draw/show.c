/* Boards and positions as text.
 *
 * Each cell is a field of one width. Where the rim cannot carry the labels of files and ranks, an
 * empty cell shows its name and a piece stands in brackets. Squares have gutters between them only
 * where a rim or a seam must be drawn; hexagons are outlined in full. */
#include <stdio.h>
#include <string.h>

#include "draw/canvas.h"
#include "draw/label.h"

enum { NORTH, EAST, SOUTH, WEST, HEXAGON_SOUTH = 3 };
enum { FAINT_INK = 244, NAME_INK = 239 };

static const uint8_t papers[SHADES] = {[SHADE_DARK] = 137, [SHADE_LIGHT] = 180, 143};
static const uint8_t side_inks[BG_NEUTRAL + 1] = {231, 16, 124, 20, 22, 226, 90, 51, 201};
static const uint8_t seam_inks[] = {33, 166, 35, 170, 178, 37, 203};

typedef struct {
    Layout layout;
    Axes axes;
    const bg_position *position; /* or NULL */
    int field;                   /* a cell's width */
    int *lefts, *tops;           /* per column and row of squares, and one more */
    Canvas canvas;
} Sheet;

/* Capitals are the first side's and small letters the second's. With more sides a digit comes
 * first, and a neutral has a star. */
static Tag piece_tag(const bg_game *game, int side, int kind)
{
    Tag tag = kind_tag(game, kind), marked;
    if (side != BG_NEUTRAL && bg_game_side_count(game) <= 2) {
        for (char *at = tag.text; side == 1 && *at; at++)
            *at = (char)(*at >= 'A' && *at <= 'Z' ? *at | 0x20 : *at);
        return tag;
    }
    snprintf(marked.text, sizeof marked.text, "%c%.20s", side == BG_NEUTRAL ? '*' : '1' + side,
             tag.text);
    return marked;
}

/* What a cell shows: a piece, its name or a dot. `scratch` may come to hold it. */
static const char *cell_text(const Sheet *sheet, Cell cell, Tag *scratch, Pen *pen)
{
    *pen = (Pen){NAME_INK, papers[cell_shade(&sheet->layout, cell)], false};
    if (!sheet->position || bg_position_piece(sheet->position, cell).kind == BG_NONE)
        return sheet->axes.files ? "." : bg_board_cell_name(sheet->layout.board, cell);
    const bg_piece piece = bg_position_piece(sheet->position, cell);
    const Tag tag = piece_tag(bg_position_game(sheet->position), piece.side, piece.kind);
    snprintf(scratch->text, sizeof scratch->text, sheet->axes.files ? "%.20s" : "[%.20s]",
             tag.text);
    *pen = (Pen){side_inks[piece.side], pen->paper, true};
    return scratch->text;
}

static int widest_label(const AxisLine *lines, int count)
{
    int widest = 0;
    for (int i = 0; lines && i < count; i++)
        widest = MAX(widest, utf8_count(lines[i].label.text, (size_t)lines[i].label.length));
    return widest;
}

static void measure_field(Sheet *sheet)
{
    int widest = widest_label(sheet->axes.files, sheet->layout.columns);
    for (Cell cell = 0; cell < bg_board_cell_count(sheet->layout.board); cell++) {
        Tag scratch;
        const char *text = cell_text(sheet, cell, &scratch, &(Pen){0});
        widest = MAX(widest, utf8_count(text, strlen(text)));
    }
    sheet->field = MAX(3, widest + (sheet->layout.face_count == 4));
}

static void write_centred(Sheet *sheet, int x, int y, Label label, Pen pen)
{
    const int spare = sheet->field - utf8_count(label.text, (size_t)label.length);
    canvas_fill(&sheet->canvas, x, y, sheet->field, ' ', pen);
    canvas_write(&sheet->canvas, x + (spare + 1) / 2, y, label.text, (size_t)label.length, pen);
}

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
        for (face.direction = 0; face.direction < sheet->layout.face_count; face.direction++) {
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
    measure_field(sheet);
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
    Tag scratch;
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

static void print_seams(const Layout *layout, Buffer *out)
{
    FOR_EACH_SEAM (seam, layout) {
        buffer_printf(out, "seam %.1s: ", seam_sign(seam));
        seam_describe(layout, seam, out);
        buffer_printf(out, "\n");
    }
    Buffer levels = {0};
    levels_describe(layout, &levels);
    if (levels.bytes.count)
        buffer_printf(out, "seam %s\n", buffer_text(&levels));
    out->failed |= levels.failed;
    buffer_destroy(&levels);
}

static void print_hand(const bg_position *position, int side, Buffer *out)
{
    const bg_game *game = bg_position_game(position);
    bool begun = false;
    for (int kind = 0; kind < bg_game_kind_count(game); kind++) {
        const int count = bg_position_hand(position, side, kind);
        if (count <= 0)
            continue;
        if (!begun)
            buffer_printf(out, "%s holds:", bg_game_side_name(game, side));
        buffer_printf(out, "%s %d %s", begun ? "," : "", count, bg_game_kind_name(game, kind));
        begun = true;
    }
    buffer_append(out, "\n", begun);
}

/* Spells out the tags that the definition does not give, and then the hands. */
static void print_key(const bg_position *position, Buffer *out)
{
    const bg_game *game = bg_position_game(position);
    const int sides = bg_game_side_count(game);
    for (int side = 0; sides > 2 && side < sides; side++)
        buffer_printf(out, "%s%d %s%s", side ? ", " : "sides: ", side + 1,
                      bg_game_side_name(game, side), side == sides - 1 ? "\n" : "");
    for (int kind = 0; kind < bg_game_kind_count(game); kind++)
        if (strcmp(kind_tag(game, kind).text, bg_game_kind_symbol(game, kind)) != 0)
            buffer_printf(out, "%s: %s\n", kind_tag(game, kind).text,
                          bg_game_kind_name(game, kind));
    for (int side = 0; side < sides; side++)
        print_hand(position, side, out);
}

static bg_status fill_sheet(Sheet *sheet, bool colour, char **out, bg_error *error)
{
    if (sheet->layout.face_count == 4)
        TRY(axes_init(&sheet->axes, &sheet->layout, error));
    TRY(open_canvas(sheet, error));
    for (Cell cell = 0; cell < bg_board_cell_count(sheet->layout.board); cell++)
        write_cell(sheet, cell);
    FOR_EACH_SEAM (seam, &sheet->layout)
        if (sheet->layout.face_count)
            stroke_seam(sheet, seam);
    if (sheet->axes.files)
        write_axes(sheet);
    Buffer text = {0};
    canvas_print(&sheet->canvas, colour, &text);
    print_seams(&sheet->layout, &text);
    if (sheet->position)
        print_key(sheet->position, &text);
    return buffer_finish(&text, out, error);
}

static bg_status show(const bg_board *board, const bg_position *position, bool colour, char **out,
                      bg_error *error)
{
    Sheet sheet = {.position = position};
    TRY(layout_init(&sheet.layout, board, true, error));
    const bg_status status = fill_sheet(&sheet, colour, out, error);
    canvas_destroy(&sheet.canvas);
    free(sheet.lefts);
    axes_destroy(&sheet.axes);
    layout_destroy(&sheet.layout);
    return status;
}

bg_status bg_board_show(const bg_board *board, bool colour, char **out, bg_error *error)
{
    return show(board, NULL, colour, out, error);
}

bg_status bg_position_show(const bg_position *position, bool colour, char **out, bg_error *error)
{
    return show(bg_game_board(bg_position_game(position)), position, colour, out, error);
}

bg_status bg_position_state(bg_position *position, char **out, bg_error *error)
{
    const bg_game *game = bg_position_game(position);
    bg_outcome outcome;
    bool check = false;
    TRY(bg_position_outcome(position, &outcome, error));
    TRY(bg_position_in_check(position, &check, error));
    Buffer text = {0};
    if (outcome.end == BG_END_NONE)
        buffer_printf(&text, "%s to move%s", bg_game_side_name(game, bg_position_side(position)),
                      check ? ", in check" : "");
    else if (outcome.winner != BG_NONE)
        buffer_printf(&text, "game over: %s wins (%s)", bg_game_side_name(game, outcome.winner),
                      outcome.reason);
    else if (outcome.loser != BG_NONE)
        buffer_printf(&text, "game over: %s loses (%s)", bg_game_side_name(game, outcome.loser),
                      outcome.reason);
    else
        buffer_printf(&text, "game over: a draw (%s)", outcome.reason);
    return buffer_finish(&text, out, error);
}
