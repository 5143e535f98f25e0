/* Links, as dashed arrows from cell to cell. */
#include "board/tables.h"
#include "draw/picture.h"

enum { MOST_ARROWS = 16 };

static const char *const link_colours[] = {"#6f2dbd", "#00768a", "#c25400", "#b0186b"};

/* It bends to the right, so that the way back is a separate arrow. */
static void draw_arrow(Buffer *svg, Dot from, Dot to, double room)
{
    const double length = dot_distance(from, to);
    const Dot bend = dot_beyond(from, dot_heading(from, to), length / 2, fmin(0.2 * length, 1));
    const Dot in = dot_heading(bend, to), tip = dot_beyond(to, in, -0.3 * room, 0);
    buffer_printf(svg, "<path fill=\"none\" stroke-width=\"4\" stroke-dasharray=\"10 10\" d=\"");
    path_point(svg, 'M', dot_beyond(from, dot_heading(from, bend), 0.2 * room, 0));
    path_point(svg, 'Q', bend);
    path_point(svg, ' ', tip);
    buffer_printf(svg, "\"/>\n");
    svg_arrowhead(svg, tip, in, 0.22 * room);
}

static void open_link(Buffer *svg, const bg_board *board, int link)
{
    const char *colour = link_colours[(size_t)link % COUNT_OF(link_colours)];
    buffer_printf(svg, "<g class=\"link\" fill=\"%s\" stroke=\"%s\"", colour, colour);
    svg_attribute(svg, "data-name", board_link_name(board, link));
    buffer_printf(svg, ">\n");
}

static void draw_link(Picture *picture, int link)
{
    const Layout *layout = &picture->layout;
    open_link(&picture->board, layout->board, link);
    FOR_EACH (jump, &layout->board->links.jumps)
        if (jump->link == link && jump->from != jump->to)
            draw_arrow(&picture->board, cell_centre(layout, jump->from),
                       cell_centre(layout, jump->to), cell_room(layout, jump->to));
    buffer_printf(&picture->board, "</g>\n");
}

void draw_links(Picture *picture)
{
    const bg_board *board = picture->layout.board;
    for (int link = 0; !picture->look->hides_links && board_link_name(board, link); link++) {
        const bool arrows = link_size(board, link) <= MOST_ARROWS;
        if (arrows)
            draw_link(picture, link);
        if (picture->look->hides_key)
            continue;
        Buffer text = {0};
        link_describe(board, link, &text);
        flow_break(&picture->key);
        const Dot icon = key_take(picture, arrows ? 0.4 : 0, &text);
        if (!arrows)
            continue;
        open_link(&picture->key.svg, board, link);
        svg_arrowhead(&picture->key.svg, icon, (Dot){1, 0}, 0.22);
        buffer_printf(&picture->key.svg, "</g>\n");
    }
    flow_break(&picture->key);
}
