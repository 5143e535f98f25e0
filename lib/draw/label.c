#include "draw/label.h"

#include <stdio.h>
#include <string.h>

#include "board/tables.h"

static Shade lattice_shade(const Layout *layout, Cell cell)
{
    int patch;
    if (layout->face_count == 6) {
        const int below_middle = layout_grid_place(layout, cell).y + 1 - layout->rows / 2;
        return (Shade)((SHADE_MIDDLE + below_middle % 3 + 3) % 3);
    }
    Vector at = layout_patch_place(layout, cell, &patch);
    if (layout->style == STYLE_FLAT && board_lattice(layout->board)->dimension == 2) {
        at = layout_grid_place(layout, cell);
        at.y += layout->rows - 1;
    }
    return (at.x + at.y + at.z) % 2 ? SHADE_LIGHT : SHADE_DARK;
}

static Shade free_shade(const Layout *layout, const uint8_t *shades, Cell cell)
{
    unsigned taken = 0;
    for (Face face = {cell, 0}; face.direction < layout_face_count(layout, cell);
         face.direction++) {
        const Cell other = layout_partner(layout, face).cell;
        taken |= other < 0 ? 0 : 1U << shades[other];
    }
    return (Shade)MIN(__builtin_ctz(~taken), SHADES - 1);
}

/* Breadth first, so that two shades are enough wherever they can be. */
static void shade_mesh(const Layout *layout, uint8_t *shades, Cell *queue)
{
    enum { UNSEEN = SHADES, QUEUED };
    const Cell count = layout->board->cell_count;
    memset(shades, UNSEEN, (size_t)count);
    for (Cell first = 0, next = 0, end = 0; first < count; first++) {
        if (shades[first] == UNSEEN)
            queue[end++] = first;
        for (; next < end; next++) {
            Face face = {queue[next], 0};
            shades[face.cell] = (uint8_t)free_shade(layout, shades, face.cell);
            for (; face.direction < layout_face_count(layout, face.cell); face.direction++) {
                const Cell other = layout_partner(layout, face).cell;
                if (other >= 0 && shades[other] == UNSEEN)
                    shades[queue[end++] = other] = QUEUED;
            }
        }
    }
}

bg_status shades_new(const Layout *layout, uint8_t **out, bg_error *error)
{
    const bg_board *board = layout->board;
    uint8_t *shades = calloc((size_t)board->cell_count, 1);
    Cell *queue = calloc(board_is_lattice(board) ? 1 : (size_t)board->cell_count, sizeof *queue);
    for (Cell cell = 0; shades && board_is_lattice(board) && cell < board->cell_count; cell++)
        shades[cell] = (uint8_t)lattice_shade(layout, cell);
    if (shades && queue && !board_is_lattice(board))
        shade_mesh(layout, shades, queue);
    const bool enough = shades && queue;
    free(queue);
    *out = shades;
    return enough ? BG_OK : fail_memory(error);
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

size_t link_size(const bg_board *board, int link)
{
    size_t size = 0;
    FOR_EACH (jump, &board->links.jumps)
        size += jump->link == link;
    return size;
}

void link_describe(const bg_board *board, int link, Buffer *out)
{
    enum { MOST_PAIRS = 4, SAMPLE = 2 };
    const size_t size = link_size(board, link), wanted = size <= MOST_PAIRS ? size : SAMPLE;
    size_t shown = 0;
    buffer_printf(out, "link %s", board_link_name(board, link));
    FOR_EACH (jump, &board->links.jumps) {
        if (jump->link != link || shown == wanted)
            continue;
        buffer_printf(out, "%s %s to %s", shown++ ? "," : ":",
                      bg_board_cell_name(board, jump->from), bg_board_cell_name(board, jump->to));
        if (jump->side != EVERY_SIDE)
            buffer_printf(out, " for side %d", jump->side + 1);
    }
    if (shown < size)
        buffer_printf(out, ", and %zu more", size - shown);
}
