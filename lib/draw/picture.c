/* Boards and positions as SVG: the order of the layers, and the page that holds them. */
#include "draw/picture.h"

#include "draw/glyphs.h"
#include "rules/game.h"

enum { PIXELS_PER_CELL = 56 };
static const double page_margin = 0.25, narrowest_key = 7, narrowest_panels = 13;

static const char *title(const Picture *picture)
{
    return picture->game ? bg_game_name(picture->game) : bg_board_name(picture->layout.board);
}

static const Look *look_of(const bg_game *game)
{
    return game && game->look ? game->look : &plain_look;
}

static bg_status describe_state(Picture *picture, bg_error *error)
{
    char *state = NULL;
    TRY(bg_position_state(picture->position, &state, error));
    if (picture->look->caption)
        key_add(picture, 0, "%s", state);
    else
        key_add(picture, 0, "%s · %s", title(picture), state);
    bg_text_free(state);
    return BG_OK;
}

#define HIGHLIGHT "fill=\"#f7e463\" fill-opacity=\".85\""

static void highlight(Picture *picture, Cell cell)
{
    const Layout *layout = &picture->layout;
    if (picture->cells == CELLS_POINTS) {
        svg_circle(&picture->board, cell_centre(layout, cell), 0.58 * cell_room(layout, cell),
                   HIGHLIGHT);
        return;
    }
    buffer_printf(&picture->board, "<path " HIGHLIGHT " d=\"");
    path_cell(&picture->board, layout, cell);
    buffer_printf(&picture->board, "\"/>\n");
}

/* Draws what lies under the pieces, and finds the signs that go over them. */
static bg_status draw_moves(Picture *picture, Cell from, uint8_t *signs, bg_error *error)
{
    const bg_piece piece = bg_position_piece(picture->position, from);
    const char *name = bg_board_cell_name(picture->layout.board, from);
    if (piece.kind == BG_NONE)
        return fail(error, BG_ERROR_INPUT, "no piece stands on %s", name);
    size_t count = 0;
    TRY(find_signs(picture->position, from, signs, &count, error));
    flow_break(&picture->key);
    key_add(picture, 0, "the %s on %s has %zu move%s", bg_game_kind_name(picture->game, piece.kind),
            name, count, count == 1 ? "" : "s");
    highlight(picture, from);
    return draw_routes(picture, from, signs, error);
}

static bg_status draw_position(Picture *picture, Cell from, bg_error *error)
{
    uint8_t signs[MAX_GAME_CELLS] = {0};
    if (picture->look->caption)
        key_add_caption(picture, picture->look->caption);
    if (!picture->look->hides_key)
        TRY(describe_state(picture, error));
    draw_ground(picture);
    if (picture->bare)
        draw_outlines(picture);
    draw_links(picture);
    if (from != BG_NONE)
        TRY(draw_moves(picture, from, signs, error));
    draw_pieces(picture);
    draw_signs(picture, signs);
    describe_pieces(picture);
    return BG_OK;
}

static bg_status draw_board(Picture *picture, const char *heat, Cell from, bg_error *error)
{
    key_add(picture, 0, "%s", title(picture));
    if (heat)
        return draw_heat(picture, heat, from, error);
    draw_ground(picture);
    draw_links(picture);
    return BG_OK;
}

/* Cells of a mesh may differ much in size, so that one of average size is no measure for the page.
 */
static double choose_zoom(const Layout *layout)
{
    static const double widest_cell = 2.2;
    double widest = 1;
    for (Cell cell = 0;
         !board_is_lattice(layout->board) && cell < bg_board_cell_count(layout->board); cell++)
        widest = fmax(widest, cell_room(layout, cell));
    return fmin(1, widest_cell / widest);
}

static bg_status prepare(Picture *picture, bg_error *error)
{
    Layout *layout = &picture->layout;
    picture->look = look_of(picture->game);
    picture->cells =
        bg_board_form(layout->board) == BG_FORM_LINES ? CELLS_POINTS : picture->look->cells;
    layout_turn(layout, picture->look->turn + picture->turn);
    picture->zoom = choose_zoom(layout);
    TRY(shades_new(layout, &picture->shades, error));
    return axes_init(&picture->axes, layout, error);
}

static bg_status draw_parts(Picture *picture, bg_draw_options options, bg_error *error)
{
    Cell from = BG_NONE;
    if (options.from)
        TRY(bg_board_find_cell(picture->layout.board, options.from, &from, error));
    TRY(prepare(picture, error));
    picture->key.room =
        fmax(picture->zoom * picture->layout.width + fmax(2 * board_margin(picture), 0.3),
             narrowest_key);
    picture->panels.room = fmax(picture->key.room, narrowest_panels);
    TRY(picture->position ? draw_position(picture, from, error)
                          : draw_board(picture, options.heat, from, error));
    draw_seams(picture);
    draw_names(picture, picture->position || options.heat);
    if (options.zones)
        TRY(draw_zones(picture, error));
    if (options.forward)
        draw_forward(picture);
    return BG_OK;
}

static void place_part(Buffer *page, const char *class, const Buffer *part, Dot at, double zoom)
{
    page->failed |= part->failed;
    if (!part->bytes.count)
        return;
    buffer_printf(page, "<g class=\"%s\"", class);
    svg_transform(page, at, zoom);
    buffer_printf(page, ">\n");
    buffer_append(page, part->bytes.items, part->bytes.count);
    buffer_printf(page, "</g>\n");
}

static void open_page(Buffer *page, const Picture *picture, const char *name, Dot size)
{
    buffer_printf(page,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" "
                  "xmlns:xlink=\"http://www.w3.org/1999/xlink\" width=\"%ld\" height=\"%ld\" "
                  "viewBox=\"0 0 %ld %ld\" font-family=\"sans-serif\" fill=\"" INK "\" "
                  "stroke-linecap=\"round\" stroke-linejoin=\"round\">\n<title>",
                  lround(PIXELS_PER_CELL * size.x), lround(PIXELS_PER_CELL * size.y), units(size.x),
                  units(size.y));
    svg_escape(page, label_of(name));
    buffer_printf(page, "</title>\n");
    if (picture->glyphs_used)
        glyphs_define(page, picture->glyphs_used);
    if (!picture->bare)
        buffer_printf(page, "<rect width=\"%ld\" height=\"%ld\" fill=\"" PAPER "\"/>\n",
                      units(size.x), units(size.y));
}

static bg_status write_page(const Picture *picture, char **out, bg_error *error)
{
    const Dot board = {picture->zoom * picture->layout.width,
                       picture->zoom * picture->layout.height};
    const double margin = board_margin(picture);
    const double width =
        fmax(board.x + 2 * margin, fmax(picture->key.extent.x, picture->panels.extent.x));
    const double key_top = page_margin + board.y + 2 * margin;
    const double key_width = fmax(board.x + 2 * margin, picture->key.extent.x);
    const double panels_top = key_top + picture->key.extent.y;
    Buffer page = {0};
    open_page(&page, picture, title(picture),
              (Dot){width + 2 * page_margin, panels_top + picture->panels.extent.y + page_margin});
    place_part(&page, "board", &picture->board,
               (Dot){page_margin + (width - board.x) / 2, page_margin + margin - 0.1},
               picture->zoom);
    place_part(&page, "key", &picture->key.svg,
               (Dot){page_margin + (width - key_width) / 2, key_top}, 1);
    place_part(&page, "panels", &picture->panels.svg, (Dot){page_margin, panels_top}, 1);
    buffer_printf(&page, "</svg>\n");
    return buffer_finish(&page, out, error);
}

static bg_status write_bare_page(const Picture *picture, char **out, bg_error *error)
{
    const double margin = board_margin(picture) + 0.04;
    Buffer page = {0};
    open_page(&page, picture, title(picture),
              (Dot){picture->zoom * picture->layout.width + 2 * margin,
                    picture->zoom * picture->layout.height + 2 * margin});
    place_part(&page, "board", &picture->board, (Dot){margin, margin}, picture->zoom);
    buffer_printf(&page, "</svg>\n");
    return buffer_finish(&page, out, error);
}

static Picture picture_of(bg_position *position)
{
    return (Picture){.position = position, .game = bg_position_game(position)};
}

static bg_status draw(Picture picture, const bg_board *board, bg_draw_options options, char **out,
                      bg_error *error)
{
    TRY(check_reserved(&options, error));
    TRY(layout_init(&picture.layout, board, false, error));
    bg_status status = draw_parts(&picture, options, error);
    if (status == BG_OK)
        status = (picture.bare ? write_bare_page : write_page)(&picture, out, error);
    buffer_destroy(&picture.board);
    buffer_destroy(&picture.key.svg);
    buffer_destroy(&picture.panels.svg);
    free(picture.shades);
    axes_destroy(&picture.axes);
    layout_destroy(&picture.layout);
    return status;
}

bg_status bg_board_draw(const bg_board *board, const bg_draw_options *options, char **out,
                        bg_error *error)
{
    const bg_draw_options chosen = options ? *options : (bg_draw_options){0};
    if (chosen.zones || (chosen.from && !chosen.heat))
        return fail(error, BG_ERROR_INPUT, "'%s' is a board and not a game, so it has no %s",
                    bg_board_name(board), chosen.zones ? "zones" : "piece whose moves to mark");
    return draw((Picture){0}, board, chosen, out, error);
}

bg_status bg_position_draw(bg_position *position, const bg_draw_options *options, char **out,
                           bg_error *error)
{
    const bg_draw_options chosen = options ? *options : (bg_draw_options){0};
    if (chosen.heat)
        return fail(error, BG_ERROR_INPUT, "heat is drawn on a bare board, and not on a position");
    return draw(picture_of(position), bg_game_board(bg_position_game(position)), chosen, out,
                error);
}

bg_status bg_position_draw_bare(bg_position *position, bg_cell from, int degrees, char **out,
                                bg_error *error)
{
    Picture picture = picture_of(position);
    picture.bare = true;
    picture.turn = degrees % 360;
    const bg_draw_options options = {.from = bg_board_cell_name(picture.game->board, from)};
    if (from != BG_NONE && !options.from)
        return fail(error, BG_ERROR_ARGUMENT, "there is no cell %d", from);
    return draw(picture, picture.game->board, options, out, error);
}

bg_status bg_game_draw_piece(const bg_game *game, int side, int kind, char **out, bg_error *error)
{
    if (kind < 0 || kind >= game->kind_count)
        return fail(error, BG_ERROR_ARGUMENT, "there is no kind %d", kind);
    if (side != BG_NEUTRAL && (side < 0 || side >= game->side_count))
        return fail(error, BG_ERROR_ARGUMENT, "there is no side %d", side);
    Picture picture = {.game = game, .look = look_of(game), .bare = true};
    draw_figure(&picture, &picture.board, (Stance){side, kind, {0.5, 0.5}, {0, -1}, 0.92});
    Buffer page = {0};
    open_page(&page, &picture, game->kinds[kind].name, (Dot){1, 1});
    place_part(&page, "piece", &picture.board, (Dot){0, 0}, 1);
    buffer_printf(&page, "</svg>\n");
    buffer_destroy(&picture.board);
    return buffer_finish(&page, out, error);
}
