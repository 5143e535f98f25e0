/* Small copies of the board, one for each zone and one for each side's forward arrows. */
#include <stdio.h>

#include "board/tables.h"
#include "draw/picture.h"

enum { MOST_ZONES = 64 };

/* Panels are drawn at half size. */
static void open_panel(Picture *picture, const char *class, const char *name)
{
    static const char *const fills[SHADES] = {"#c9bba4", "#ded3bf", "#d4c7b1", "#d6d0b8"};
    const Layout *layout = &picture->layout;
    Buffer *svg = &picture->panels.svg;
    char title[160];
    snprintf(title, sizeof title, "%s: %s", class, name);
    const double heading = 0.6, size = 0.25, zoom = picture->zoom / 2;
    const double width = fmax(zoom * layout->width, size * text_width(label_of(title)));
    const Dot at = flow_place(&picture->panels, (Dot){width, zoom * layout->height + heading});
    svg_text(svg, (Dot){at.x, at.y + heading - size}, size, label_of(title));
    buffer_printf(svg, "<g class=\"%s\"", class);
    svg_attribute(svg, "data-name", name);
    svg_transform(svg, (Dot){at.x, at.y + heading}, zoom);
    buffer_printf(svg, ">\n");
    draw_cells(picture, svg, fills);
    draw_rim(picture, svg);
}

static void open_cell(Picture *picture, Cell cell, int side)
{
    Buffer *svg = &picture->panels.svg;
    buffer_printf(svg, "<g");
    svg_attribute(svg, "data-cell", bg_board_cell_name(picture->layout.board, cell));
    buffer_printf(svg, " fill=\"%s\" stroke=\"" INK "\" stroke-width=\"4\">",
                  side_paint(picture, side)->fill);
}

/* A dot for each side whose zone the cell is in. Several stand in a ring. */
static void draw_members(Picture *picture, int zone, Cell cell)
{
    int sides[MAX_SIDES], count = 0;
    for (int side = 0; side < bg_game_side_count(picture->game); side++)
        if (bg_game_in_zone(picture->game, zone, side, cell))
            sides[count++] = side;
    const double spread = count > 1 ? sin(M_PI / count) : 1;
    const double room = cell_room(&picture->layout, cell);
    const double ring = count > 1 ? 0.44 * room / (1 + spread) : 0,
                 radius = count > 1 ? ring * spread : 0.32 * room;
    const Dot centre = cell_centre(&picture->layout, cell);
    for (int i = 0; i < count; i++) {
        const double angle = 2 * M_PI * i / count;
        open_cell(picture, cell, sides[i]);
        svg_circle(&picture->panels.svg,
                   (Dot){centre.x - ring * cos(angle), centre.y - ring * sin(angle)}, radius, "");
        buffer_printf(&picture->panels.svg, "</g>\n");
    }
}

bg_status draw_zones(Picture *picture, bg_error *error)
{
    const bg_game *game = picture->game;
    if (bg_game_zone_count(game) > MOST_ZONES)
        return fail(error, BG_ERROR_LIMIT, "a picture is limited to %d zones, and the game has %d",
                    MOST_ZONES, bg_game_zone_count(game));
    if (!bg_game_zone_count(game))
        key_add(picture, 0, "no zones");
    for (int zone = 0; zone < bg_game_zone_count(game); zone++) {
        open_panel(picture, "zone", bg_game_zone_name(game, zone));
        for (Cell cell = 0; cell < picture->layout.board->cell_count; cell++)
            draw_members(picture, zone, cell);
        buffer_printf(&picture->panels.svg, "</g>\n");
    }
    return BG_OK;
}

/* The arrow has one barb, on the side's right. Up is a dot in a ring, and down a plain ring. */
static void draw_arrow(Picture *picture, Cell cell, Frame frame)
{
    static const Dot outline[] = {
        {0.42, -0.12}, {0, 0.28}, {0, 0.05}, {-0.38, 0.05}, {-0.38, -0.12}};
    const Layout *layout = &picture->layout;
    Buffer *svg = &picture->panels.svg;
    const Vector *axes = layout->board->lattice->axes[frame];
    const Dot centre = cell_centre(layout, cell);
    if (axes[1].z) {
        svg_circle(svg, centre, 0.3, "");
        if (axes[1].z > 0)
            svg_circle(svg, centre, 0.08, "fill=\"#888888\"");
        return;
    }
    const Dot ahead = cell_heading(layout, cell, vector_map(axes, board_ahead(layout->board))),
              right = cell_heading(layout, cell, axes[0]);
    const double room = cell_room(layout, cell);
    const double hand = ahead.x * right.y - ahead.y * right.x < 0 ? -1 : 1;
    buffer_printf(svg, "<path d=\"");
    for (size_t i = 0; i < COUNT_OF(outline); i++)
        path_point(svg, i ? 'L' : 'M',
                   dot_beyond(centre, ahead, room * outline[i].x, room * hand * outline[i].y));
    buffer_printf(svg, "z\"/>");
}

void draw_forward(Picture *picture)
{
    const bg_board *board = picture->layout.board;
    const int sides = picture->game ? bg_game_side_count(picture->game) : board->outlook_count;
    flow_break(&picture->panels);
    for (int side = 0; side < sides; side++) {
        char number[24];
        snprintf(number, sizeof number, "side %d", side + 1);
        open_panel(picture, "forward",
                   picture->game ? bg_game_side_name(picture->game, side) : number);
        for (Cell cell = 0; cell < board->cell_count; cell++) {
            open_cell(picture, cell, side);
            draw_arrow(picture, cell, board_forward(board, side, cell));
            buffer_printf(&picture->panels.svg, "</g>\n");
        }
        buffer_printf(&picture->panels.svg, "</g>\n");
    }
}
