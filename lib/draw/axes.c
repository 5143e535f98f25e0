#include "draw/axes.h"

#include "board/tables.h"

/* A vertex's file and rank. */
static Vector place_of(const Layout *layout, Vertex vertex)
{
    if (board_is_lattice(layout->board))
        return atlas_label(&layout->board->atlas, vertex);
    const Vector at = layout_grid_place(layout, vertex);
    return (Vector){at.x, layout->rows - 1 - at.y, 0};
}

/* A file's label is what all its names begin with. */
static void find_files(Axes *axes, const Layout *layout)
{
    for (Cell cell = 0; cell < layout->board->cell_count; cell++) {
        const char *name = bg_board_cell_name(layout->board, cell);
        Label *file = &axes->files[place_of(layout, cell).x].label;
        if (!file->text)
            *file = label_of(name);
        while (strncmp(file->text, name, (size_t)file->length) != 0 ||
               utf8_continues(name[file->length]))
            file->length--;
    }
}

static bool find_ranks(Axes *axes, const Layout *layout)
{
    for (Cell cell = 0; cell < layout->board->cell_count; cell++) {
        const Vector at = place_of(layout, cell);
        const int length = axes->files[at.x].label.length;
        const char *rest = bg_board_cell_name(layout->board, cell) + length;
        Label *rank = &axes->ranks[at.y].label;
        if ((rank->text && strcmp(rank->text, rest) != 0) ||
            (!board_is_lattice(layout->board) && !(length && *rest)))
            return false;
        *rank = label_of(rest);
    }
    return true;
}

static double reach(Dot at, Dot out)
{
    return at.x * out.x + at.y * out.y;
}

/* Rows of hexagons end where they will. Other lines all reach as far as the longest. */
static void find_ends(AxisLine *lines, int count, const Layout *layout, Vector step)
{
    Dot out = cell_heading(layout, 0, step);
    if (fabs(out.y) > fabs(out.x) ? out.y < 0 : out.x > 0)
        out = (Dot){-out.x, -out.y};
    double farthest = -INFINITY;
    const bg_board *board = layout->board;
    const bool ragged = board->style == STYLE_ROWS;
    for (Vertex vertex = 0; vertex < (ragged ? board->cell_count : board->vertex_count); vertex++) {
        const Vector place = place_of(layout, vertex);
        const Dot at = cell_centre(layout, vertex);
        AxisLine *line = &lines[step.x ? place.y : place.x];
        if (reach(line->out, out) <= 0 || reach(at, out) > reach(line->end, out))
            *line = (AxisLine){line->label, at, out};
        farthest = fmax(farthest, reach(at, out));
    }
    for (int i = 0; i < count && !ragged; i++)
        lines[i].end = dot_beyond(lines[i].end, out, farthest - reach(lines[i].end, out), 0);
}

static bool has_straight_ranks(const Patch *patch)
{
    for (int x = 0; patch->slope == RANKS_FROM_FOOT && x < patch->size.x; x++)
        if (patch->feet[x] != patch->low.y)
            return false;
    return true;
}

static bool has_files_and_ranks(const Layout *layout)
{
    const bg_board *board = layout->board;
    if (layout->style != STYLE_FLAT || board->atlas.patches.count > 1)
        return false;
    return board_is_grid(board) || bg_board_form(board) == BG_FORM_LINES ||
           (board->style == STYLE_ROWS && has_straight_ranks(board->atlas.patches.items));
}

bg_status axes_init(Axes *axes, const Layout *layout, bg_error *error)
{
    const bg_board *board = layout->board;
    *axes = (Axes){0};
    if (!has_files_and_ranks(layout))
        return BG_OK;
    const Vector count = board_is_lattice(board) ? atlas_label_count(&board->atlas, 0)
                                                 : (Vector){layout->columns, layout->rows, 0};
    AxisLine *lines = calloc((size_t)count.x + (size_t)count.y, sizeof *lines);
    if (!lines)
        return fail_memory(error);
    *axes = (Axes){lines, lines + count.x, count.x, count.y};
    find_files(axes, layout);
    if (!find_ranks(axes, layout)) {
        axes_destroy(axes);
        return BG_OK;
    }
    const bool falls =
        board->style == STYLE_ROWS && board->atlas.patches.items[0].slope == RANKS_FALLING;
    find_ends(axes->files, count.x, layout, (Vector){0, 1, 0});
    find_ends(axes->ranks, count.y, layout, (Vector){1, -falls, 0});
    return BG_OK;
}

void axes_destroy(Axes *axes)
{
    free(axes->files);
    *axes = (Axes){0};
}
