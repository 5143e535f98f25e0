#include "draw/label.h"

#include <stdio.h>
#include <string.h>

#include "board/tables.h"

Shade cell_shade(const Layout *layout, Cell cell)
{
    int patch;
    if (layout->face_count == 6) {
        const int below_middle = layout_grid_place(layout, cell).y + 1 - layout->rows / 2;
        return (Shade)((SHADE_MIDDLE + below_middle % SHADES + SHADES) % SHADES);
    }
    Vector at = layout_patch_place(layout, cell, &patch);
    if (layout->style == STYLE_FLAT && board_lattice(layout->board)->dimension == 2) {
        at = layout_grid_place(layout, cell);
        at.y += layout->rows - 1;
    }
    return (at.x + at.y + at.z) % 2 ? SHADE_LIGHT : SHADE_DARK;
}

/* A file's label is what all its names begin with. */
static void find_files(Axes *axes, const bg_board *board)
{
    for (Cell cell = 0; cell < board->cell_count; cell++) {
        const char *name = bg_board_cell_name(board, cell);
        Label *file = &axes->files[atlas_label(&board->atlas, cell).x].label;
        if (!file->text)
            *file = label_of(name);
        while (strncmp(file->text, name, (size_t)file->length) != 0 ||
               utf8_continues(name[file->length]))
            file->length--;
    }
}

static bool find_ranks(Axes *axes, const bg_board *board)
{
    for (Cell cell = 0; cell < board->cell_count; cell++) {
        const Vector at = atlas_label(&board->atlas, cell);
        const char *rest = bg_board_cell_name(board, cell) + axes->files[at.x].label.length;
        Label *rank = &axes->ranks[at.y].label;
        if (rank->text && strcmp(rank->text, rest) != 0)
            return false;
        *rank = label_of(rest);
    }
    return true;
}

static void extend_line(AxisLine *line, Vector step, Vector place)
{
    const int along = step.x ? place.x : place.y;
    if (vector_is_zero(line->step) || along < (step.x ? line->ends[0].x : line->ends[0].y))
        line->ends[0] = place;
    if (vector_is_zero(line->step) || along > (step.x ? line->ends[1].x : line->ends[1].y))
        line->ends[1] = place;
    line->step = step;
}

/* Lines of squares reach from edge to edge of the patch, and those of hexagons as far as they go.
 */
static void find_ends(Axes *axes, const bg_board *board)
{
    const Patch *patch = &board->atlas.patches.items[0];
    const Vector north = {0, 1, 0}, east = {1, -(patch->slope == RANKS_FALLING), 0};
    for (Vertex vertex = 0; vertex < board->vertex_count; vertex++) {
        const Vector at = board->atlas.sites.items[vertex].at;
        const Vector label = atlas_label(&board->atlas, vertex);
        for (int end = 0; end < 2; end++) {
            const Vector edge = !board_is_grid(board) ? at : end ? patch->high : patch->low;
            extend_line(&axes->files[label.x], north, (Vector){at.x, edge.y, 0});
            extend_line(&axes->ranks[label.y], east, (Vector){edge.x, at.y, 0});
        }
    }
}

static bool has_straight_rows(const bg_board *board)
{
    const Patch *patch = board->atlas.patches.items;
    if (board->style != STYLE_ROWS || board->atlas.patches.count > 1)
        return false;
    for (int x = 0; patch->slope == RANKS_FROM_FOOT && x < patch->size.x; x++)
        if (patch->feet[x] != patch->low.y)
            return false;
    return true;
}

bg_status axes_init(Axes *axes, const Layout *layout, bg_error *error)
{
    const bg_board *board = layout->board;
    *axes = (Axes){0};
    if (layout->style != STYLE_FLAT || !(board_is_grid(board) || has_straight_rows(board)))
        return BG_OK;
    const Vector count = atlas_label_count(&board->atlas, 0);
    AxisLine *lines = calloc((size_t)count.x + (size_t)count.y, sizeof *lines);
    if (!lines)
        return fail_memory(error);
    *axes = (Axes){lines, lines + count.x, count.x, count.y};
    find_files(axes, board);
    if (find_ranks(axes, board))
        find_ends(axes, board);
    else
        axes_destroy(axes);
    return BG_OK;
}

Dot axes_dot(const Layout *layout, Vector place)
{
    const Vector from_first = vector_subtract(place, layout->board->atlas.sites.items[0].at);
    return layout_dot(layout, 0, from_first.x, from_first.y);
}

void axes_destroy(Axes *axes)
{
    free(axes->files);
    *axes = (Axes){0};
}

static Tag plain_tag(const bg_game *game, int kind)
{
    const char *symbol = bg_game_kind_symbol(game, kind);
    const int initial = *bg_game_kind_name(game, kind) & ~0x20;
    Tag tag = {{initial >= 'A' && initial <= 'Z' ? (char)initial : 'X'}};
    if (*symbol)
        snprintf(tag.text, sizeof tag.text, "%.8s", symbol);
    return tag;
}

Tag kind_tag(const bg_game *game, int kind)
{
    Tag tag = plain_tag(game, kind);
    const size_t length = strlen(tag.text);
    if (strcmp(tag.text, bg_game_kind_symbol(game, kind)) == 0)
        return tag;
    for (int other = 0; other < bg_game_kind_count(game); other++)
        if (other != kind && strcmp(tag.text, plain_tag(game, other).text) == 0)
            snprintf(tag.text + length, sizeof tag.text - length, "%d", kind + 1);
    return tag;
}

Seam seam_next(const Layout *layout, Seam seam)
{
    if (!layout->stitches.count)
        return seam;
    const Stitch *end = layout->stitches.items + layout->stitches.count;
    Seam next = {seam.items ? seam.items + seam.count : layout->stitches.items, 0};
    while (next.items + next.count < end && next.items[next.count].seam == next.items->seam)
        next.count++;
    return next;
}

const char *seam_sign(Seam seam)
{
    static const char signs[] = "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    return &signs[(size_t)seam.items->seam % (sizeof signs - 1)];
}

const Stitch *seam_middle(Seam seam)
{
    return seam.items + seam.count / 2;
}

static void write_range(const bg_board *board, Cell first, Cell last, Buffer *out)
{
    buffer_printf(out, "%s", bg_board_cell_name(board, first));
    if (last != first)
        buffer_printf(out, "..%s", bg_board_cell_name(board, last));
}

static void write_join(const bg_board *board, Stitch first, Stitch last, Buffer *out)
{
    write_range(board, first.a.cell, last.a.cell, out);
    buffer_printf(out, " joins ");
    write_range(board, first.b.cell, last.b.cell, out);
}

void seam_describe(const Layout *layout, Seam seam, Buffer *out)
{
    write_join(layout->board, seam.items[0], seam.items[seam.count - 1], out);
    if (seam.items->mirrored)
        buffer_printf(out, ", mirrored");
}

void levels_describe(const Layout *layout, Buffer *out)
{
    for (Face face = {0, layout->face_count};
         face.direction < board_lattice(layout->board)->direction_count; face.direction++) {
        Stitch first = {.a.cell = BG_NONE}, last = first;
        for (face.cell = 0; face.cell < bg_board_cell_count(layout->board); face.cell++) {
            if (layout_face_kind(layout, face) != FACE_SEAM)
                continue;
            last = (Stitch){.a = face, .b = layout_partner(layout, face)};
            first = first.a.cell == BG_NONE ? last : first;
        }
        if (first.a.cell == BG_NONE)
            continue;
        buffer_printf(out, "%s%s: ", out->bytes.count ? "; " : "",
                      board_lattice(layout->board)->direction_names[face.direction]);
        write_join(layout->board, first, last, out);
    }
}
