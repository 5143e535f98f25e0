/* The pieces of a position, on the board and in the key. */
#include <stdio.h>

#include "base/ascii.h"
#include "draw/picture.h"
#include "rules/game.h"

static void draw_piece(Picture *picture, Cell cell, bg_piece piece)
{
    const bg_game *game = picture->game;
    const Layout *layout = &picture->layout;
    Buffer *svg = &picture->board;
    const bool carries = game->kinds[piece.kind].carried;
    const int side = piece.side == NEUTRAL ? bg_position_side(picture->position) : piece.side;
    const Frame frame = carries ? (Frame)piece.frame : board_forward(game->board, side, cell);
    const Vector ahead = frame_apply(board_lattice(game->board), frame, board_ahead(game->board));
    const double room = cell_room(layout, cell);
    const bool beside_name = names_are_in_cells(picture);
    const bool on_point = picture->cells == CELLS_POINTS;
    Stance stance = {piece.side, piece.kind, cell_centre(layout, cell),
                     cell_heading(layout, cell, ahead),
                     (!beside_name ? 0.96
                      : on_point   ? 0.66
                                   : 0.8) *
                         room};
    stance.at.y -= beside_name && !on_point ? 0.07 * room : 0;
    buffer_printf(svg, "<g class=\"piece\"");
    svg_attribute(svg, "data-cell", bg_board_cell_name(game->board, cell));
    svg_attribute(svg, "data-side", game->side_names[piece.side]);
    svg_attribute(svg, "data-kind", game->kinds[piece.kind].name);
    buffer_printf(svg, ">");
    draw_figure(picture, svg, stance);
    if (carries)
        svg_arrowhead(svg, dot_beyond(stance.at, stance.heading, 0.3 * room, 0.33 * room),
                      stance.heading, 0.18 * room);
    buffer_printf(svg, "</g>\n");
}

void draw_pieces(Picture *picture)
{
    for (Cell cell = 0; cell < picture->game->cell_count; cell++) {
        const bg_piece piece = bg_position_piece(picture->position, cell);
        if (piece.kind != BG_NONE)
            draw_piece(picture, cell, piece);
    }
}

static const Dot up = {0, -1};

static void add_figure_to_key(Picture *picture, int side, int kind, Dot heading, const char *text)
{
    const double size = 0.56;
    const Dot at = key_add(picture, size, "%s", text);
    draw_figure(picture, &picture->key.svg, (Stance){side, kind, at, heading, size});
}

/* Adds the kinds that it shows to `kinds`. */
static void describe_hand(Picture *picture, int side, KindSet *kinds)
{
    bool begun = false;
    for (int kind = 0; kind < picture->game->kind_count; kind++) {
        const int count = bg_position_hand(picture->position, side, kind);
        if (count <= 0)
            continue;
        if (!begun) {
            flow_break(&picture->key);
            key_add(picture, 0, "%s holds", picture->game->side_names[side]);
        }
        begun = true;
        kind_set_add(kinds, kind);
        char times[16];
        snprintf(times, sizeof times, "×%d", count);
        add_figure_to_key(picture, side, kind, up, times);
    }
}

static void describe_counter(Picture *picture, int counter)
{
    flow_break(&picture->key);
    key_add(picture, 0, "%s:", bg_game_counter_name(picture->game, counter));
    for (int side = 0; side < picture->game->side_count; side++)
        key_add(picture, 0, "%s %d", picture->game->side_names[side],
                bg_position_counter(picture->position, side, counter));
}

/* A side that is called after its colour needs no key. Wooden pieces do not show a colour, so the
 * side is told by one of them, as it stands on the first cell. */
static void describe_side(Picture *picture, int side)
{
    const char *name = picture->game->side_names[side];
    const bg_board *board = picture->layout.board;
    if (side != NEUTRAL && kind_figure(picture, 0).wooden) {
        const Vector ahead =
            frame_apply(board_lattice(board), board_forward(board, side, 0), board_ahead(board));
        add_figure_to_key(picture, side, 0, cell_heading(&picture->layout, 0, ahead), name);
    } else if (!ascii_same(name, colour_names[picture->look->colours[side] - COLOUR_WHITE])) {
        const Dot at = key_add(picture, 0.56, "%s", name);
        buffer_printf(&picture->key.svg, "<g fill=\"%s\">", side_paint(picture, side)->fill);
        svg_circle(&picture->key.svg, at, 0.15, "stroke=\"" INK "\" stroke-width=\"2\"");
        buffer_printf(&picture->key.svg, "</g>\n");
    }
}

void describe_pieces(Picture *picture)
{
    const bg_game *game = picture->game;
    KindSet kinds = {0};
    bool neutrals = false;
    for (Cell cell = 0; cell < game->cell_count; cell++) {
        const bg_piece piece = bg_position_piece(picture->position, cell);
        if (piece.kind != BG_NONE)
            kind_set_add(&kinds, piece.kind);
        neutrals |= piece.side == NEUTRAL;
    }
    for (int side = 0; side < game->side_count; side++)
        describe_hand(picture, side, &kinds);
    for (int counter = 0; counter < bg_game_counter_count(game); counter++)
        describe_counter(picture, counter);
    if (picture->look->hides_key)
        return;
    flow_break(&picture->key);
    for (int side = 0; side < game->side_count; side++)
        describe_side(picture, side);
    if (neutrals)
        describe_side(picture, NEUTRAL);
    for (int kind = 0; kind < game->kind_count; kind++)
        if (kind_set_has(&kinds, kind) && !kind_figure(picture, kind).familiar)
            add_figure_to_key(picture, 0, kind, up, game->kinds[kind].name);
}
