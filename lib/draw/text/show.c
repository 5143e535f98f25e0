/* Boards and positions as text: what each cell shows, and the lines under the board. */
#include <stdio.h>

#include "board/tables.h"
#include "draw/text/sheet.h"
#include "play/ply.h"

static const uint8_t papers[SHADES] = {137, 180, 143, 144};
static const uint8_t side_inks[BG_NEUTRAL + 1] = {231, 16, 124, 20, 22, 226, 90, 51, 201};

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

const char *cell_text(const Sheet *sheet, Cell cell, CellText *scratch, Pen *pen)
{
    *pen = (Pen){NAME_INK, papers[sheet->shades[cell]], false};
    if (!sheet->position || bg_position_piece(sheet->position, cell).kind == BG_NONE)
        return !sheet->axes.files                  ? bg_board_cell_name(sheet->layout.board, cell)
               : layout_line_count(&sheet->layout) ? "+"
                                                   : ".";
    const bg_piece piece = bg_position_piece(sheet->position, cell);
    const Tag tag = piece_tag(bg_position_game(sheet->position), piece.side, piece.kind);
    const char *name = sheet->names_all ? bg_board_cell_name(sheet->layout.board, cell) : "";
    snprintf(scratch->text, sizeof scratch->text, sheet->axes.files ? "%s%s" : "%s[%s]", name,
             tag.text);
    *pen = (Pen){side_inks[piece.side], pen->paper, true};
    return scratch->text;
}

int widest_label(const AxisLine *lines, int count)
{
    int widest = 0;
    for (int i = 0; lines && i < count; i++)
        widest = MAX(widest, utf8_count(lines[i].label.text, (size_t)lines[i].label.length));
    return widest;
}

void measure_field(Sheet *sheet)
{
    int widest = widest_label(sheet->axes.files, sheet->axes.file_count);
    for (Cell cell = 0; cell < bg_board_cell_count(sheet->layout.board); cell++) {
        CellText scratch;
        const char *text = cell_text(sheet, cell, &scratch, &(Pen){0});
        widest = MAX(widest, utf8_count(text, strlen(text)));
    }
    sheet->field = MAX(3, widest + (sheet->layout.face_count == 4));
}

void write_centred(Sheet *sheet, int x, int y, Label label, Pen pen)
{
    const int spare = sheet->field - utf8_count(label.text, (size_t)label.length);
    canvas_fill(&sheet->canvas, x, y, sheet->field, ' ', pen);
    canvas_write(&sheet->canvas, x + (spare + 1) / 2, y, label.text, (size_t)label.length, pen);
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

/* The pairs of cells that a net of a mesh leaves apart. */
static void print_cuts(const Layout *layout, Buffer *out)
{
    enum { PAIRS_IN_A_LINE = 8 };
    FOR_EACH (stitch, &layout->stitches) {
        const bool last =
            stitch->seam + 1 == layout->seam_count || (stitch->seam + 1) % PAIRS_IN_A_LINE == 0;
        buffer_printf(out, "%s %s-%s%s%s", stitch->seam % PAIRS_IN_A_LINE ? "," : "also joined:",
                      bg_board_cell_name(layout->board, stitch->a.cell),
                      bg_board_cell_name(layout->board, stitch->b.cell),
                      stitch->mirrored ? " mirrored" : "", last ? "\n" : "");
    }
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

static void print_counter(const bg_position *position, int counter, Buffer *out)
{
    const bg_game *game = bg_position_game(position);
    buffer_printf(out, "%s:", bg_game_counter_name(game, counter));
    for (int side = 0; side < bg_game_side_count(game); side++)
        buffer_printf(out, "%s %s %d", side ? "," : "", bg_game_side_name(game, side),
                      bg_position_counter(position, side, counter));
    buffer_printf(out, "\n");
}

/* Spells out the tags that the definition does not give, and then the hands and the counters. */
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
    for (int counter = 0; counter < bg_game_counter_count(game); counter++)
        print_counter(position, counter, out);
}

static bg_status fill_sheet(Sheet *sheet, bool colour, char **out, bg_error *error)
{
    const bg_board *board = sheet->layout.board;
    TRY(shades_new(&sheet->layout, &sheet->shades, error));
    TRY(axes_init(&sheet->axes, &sheet->layout, error));
    TRY(board_is_lattice(board) && board->style != STYLE_ROWS ? write_grid(sheet, error)
                                                              : write_plot(sheet, error));
    Buffer text = {0};
    canvas_print(&sheet->canvas, colour, &text);
    if (board_is_lattice(board))
        print_seams(&sheet->layout, &text);
    else
        print_cuts(&sheet->layout, &text);
    for (int link = 0; board_link_name(board, link); link++) {
        link_describe(board, link, &text);
        buffer_printf(&text, "\n");
    }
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
    free(sheet.shades);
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

/* Once a side has dropped out, the sides are named from the best place to the worst. */
static bg_status write_places(bg_position *position, Buffer *text, bg_error *error)
{
    const bg_game *game = position->game;
    int places[MAX_SIDES];
    if (__builtin_popcount(sides_in_play(position)) == game->side_count)
        return BG_OK;
    TRY(bg_position_places(position, places, error));
    const char *joint = "; places: ";
    for (int place = 1; place <= game->side_count; place++)
        for (int side = 0; side < game->side_count; side++)
            if (places[side] == place) {
                buffer_printf(text, "%s%d %s", joint, place, game->side_names[side]);
                joint = ", ";
            }
    return BG_OK;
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
    const bg_status status = write_places(position, &text, error);
    if (status == BG_OK)
        return buffer_finish(&text, out, error);
    buffer_destroy(&text);
    return status;
}
