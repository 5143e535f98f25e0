/* The names of cells: by files and ranks round the board where that can be, or else in each cell.
 */
#include "board/tables.h"
#include "draw/picture.h"

static const double axis_size = 0.28;

/* The room that the rim and the seams take. */
static double rim_margin(const Picture *picture)
{
    double margin = 0.12;
    FOR_EACH (marking, &picture->look->markings)
        margin = marking->style == MARKING_RIM ? 0.24 : margin;
    return picture->layout.seam_count ? 0.36 : margin;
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
    for (int x = 0; has_axes(picture) && (picture->look->turn || picture->turn) &&
                    x < picture->axes.file_count;
         x++)
        widest = fmax(widest, text_width(picture->axes.files[x].label));
    return rim_margin(picture) + axis_size * widest;
}

static void draw_axis_label(Picture *picture, const AxisLine *line)
{
    const double width = text_width(line->label);
    const bool level = fabs(line->out.x) > fabs(line->out.y);
    const double size = level ? axis_size : fmin(axis_size, 0.9 / fmax(width, 1));
    const double away = 0.5 + rim_margin(picture) + axis_size / 2 * (level ? width : 1);
    svg_text(&picture->board, dot_beyond(line->end, line->out, away, 0), size, line->label);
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

/* Of eight directions from a point, the one that is farthest from all its lines. */
static Dot widest_gap(const Layout *layout, Cell cell)
{
    const Dot centre = cell_centre(layout, cell);
    Dot best = {0, 1};
    double least = INFINITY;
    for (int i = 1; i <= 8; i++) {
        const Dot way = {cos(i * M_PI / 4), sin(i * M_PI / 4)};
        double nearest = -1;
        for (int exit = 0; exit < board_exit_count(layout->board, cell); exit++) {
            const Step step = board_exit(layout->board, cell, exit);
            if (step == NO_STEP)
                continue;
            const Dot line = dot_heading(centre, cell_centre(layout, step_vertex(step)));
            nearest = fmax(nearest, line.x * way.x + line.y * way.y);
        }
        if (nearest < least - 1e-6) {
            least = nearest;
            best = way;
        }
    }
    return best;
}

static void draw_name(Picture *picture, Cell cell, bool aside)
{
    const Layout *layout = &picture->layout;
    const Label name = label_of(bg_board_cell_name(layout->board, cell));
    const bool on_point = picture->cells == CELLS_POINTS;
    const double room = cell_room(layout, cell), width = text_width(name);
    const double size =
        room * (aside || on_point ? fmin(0.19, 0.66 / width) : fmin(0.28, 0.86 / width));
    Dot at = cell_centre(layout, cell);
    if (on_point) {
        const bool bare =
            picture->position ? bg_position_piece(picture->position, cell).kind == BG_NONE : !aside;
        const Dot way = widest_gap(layout, cell);
        at = dot_beyond(at, way, (bare ? 0.22 : 0.42) * room + fabs(way.x) * size * (width - 1) / 2,
                        0);
    } else if (aside) {
        at.y += 0.36 * room;
    }
    svg_text(&picture->board, at, size, name);
}

void draw_names(Picture *picture, bool aside)
{
    if (has_axes(picture))
        draw_axes(picture);
    if (!names_are_in_cells(picture))
        return;
    buffer_printf(&picture->board, "<g class=\"names\" fill=\"#43362a\" text-anchor=\"middle\">\n");
    for (Cell cell = 0; cell < picture->layout.board->cell_count; cell++)
        draw_name(picture, cell, aside);
    buffer_printf(&picture->board, "</g>\n");
}
