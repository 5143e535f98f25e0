/* The names of cells: by files and ranks round the board where that can be, or else in each cell.
 */
#include "draw/picture.h"

static const double axis_size = 0.28;

/* The room that the rim and the seams take. */
static double rim_margin(const Picture *picture)
{
    return picture->layout.seam_count ? 0.36 : 0.12;
}

static bool has_axes(const Picture *picture)
{
    return picture->axes.files && !picture->look->hides_names;
}

bool names_are_in_cells(const Picture *picture)
{
    return !picture->axes.files && !picture->look->hides_names;
}

double board_margin(const Picture *picture)
{
    double widest = 0;
    for (int y = 0; has_axes(picture) && y < picture->axes.rank_count; y++)
        widest = fmax(widest, fmax(text_width(picture->axes.ranks[y].label), 1.1));
    for (int x = 0; has_axes(picture) && picture->look->turn && x < picture->axes.file_count; x++)
        widest = fmax(widest, text_width(picture->axes.files[x].label));
    return rim_margin(picture) + axis_size * widest;
}

/* A label stands beyond whichever end of its line is further down, or failing that to the left. */
static void draw_axis_label(Picture *picture, const AxisLine *line)
{
    const Dot first = axes_dot(&picture->layout, line->ends[0]),
              last = axes_dot(&picture->layout, line->ends[1]);
    Dot out = dot_heading(axes_dot(&picture->layout, vector_add(line->ends[0], line->step)), first);
    const bool at_first = fabs(out.y) > fabs(out.x) ? out.y > 0 : out.x < 0;
    if (!at_first)
        out = (Dot){-out.x, -out.y};
    const double width = text_width(line->label);
    const bool level = fabs(out.x) > fabs(out.y);
    const double size = level ? axis_size : fmin(axis_size, 0.9 / fmax(width, 1));
    const double away = 0.5 + rim_margin(picture) + axis_size / 2 * (level ? width : 1);
    svg_text(&picture->board, dot_beyond(at_first ? first : last, out, away, 0), size, line->label);
}

static void draw_axes(Picture *picture)
{
    const Axes *axes = &picture->axes;
    buffer_printf(&picture->board, "<g class=\"names\" fill=\"#5c5249\" text-anchor=\"middle\">\n");
    for (int i = 0; i < axes->file_count + axes->rank_count; i++)
        if (axes->files[i].label.text)
            draw_axis_label(picture, &axes->files[i]);
    buffer_printf(&picture->board, "</g>\n");
}

void draw_names(Picture *picture, bool aside)
{
    if (has_axes(picture))
        draw_axes(picture);
    if (!names_are_in_cells(picture))
        return;
    const Layout *layout = &picture->layout;
    buffer_printf(&picture->board, "<g class=\"names\" fill=\"#43362a\" text-anchor=\"middle\">\n");
    for (Cell cell = 0; cell < bg_board_cell_count(layout->board); cell++) {
        const Label name = label_of(bg_board_cell_name(layout->board, cell));
        Dot at = cell_centre(layout, cell);
        const double room = cell_room(layout, cell);
        at.y += aside ? 0.36 * room : 0;
        at.x += picture->cells == CELLS_POINTS ? 0.3 * room : 0;
        svg_text(&picture->board, at,
                 room * fmin(aside ? 0.19 : 0.28, (aside ? 0.66 : 0.86) / text_width(name)), name);
    }
    buffer_printf(&picture->board, "</g>\n");
}
