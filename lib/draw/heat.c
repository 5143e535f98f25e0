/* Cells coloured by a lone piece's mobility, or by its distance from one of them. */
#include <stdio.h>

#include "draw/picture.h"
#include "study/piece/moves.h"

typedef struct {
    Network moves;
    int *firsts; /* per cell and one more, where its moves begin */
    int *values; /* per cell; BG_NONE where the piece never arrives */
    Cell *queue;
    int least, most;
} Heat;

static void count_moves(Heat *heat)
{
    FOR_EACH (link, &heat->moves.links)
        heat->values[link->from]++;
    for (size_t cell = 0; cell < heat->moves.node_count; cell++)
        heat->firsts[cell + 1] = heat->firsts[cell] + heat->values[cell];
}

static void measure_distances(Heat *heat, Cell from)
{
    for (size_t cell = 0; cell < heat->moves.node_count; cell++)
        heat->values[cell] = BG_NONE;
    Cell *end = heat->queue;
    heat->values[from] = 0;
    *end++ = from;
    for (const Cell *next = heat->queue; next < end; next++) {
        for (int i = heat->firsts[*next]; i < heat->firsts[*next + 1]; i++) {
            const Cell to = heat->moves.links.items[i].to;
            if (heat->values[to] != BG_NONE)
                continue;
            heat->values[to] = heat->values[*next] + 1;
            *end++ = to;
        }
    }
}

static void find_range(Heat *heat)
{
    heat->least = INT32_MAX;
    for (size_t cell = 0; cell < heat->moves.node_count; cell++) {
        if (heat->values[cell] != BG_NONE)
            heat->least = MIN(heat->least, heat->values[cell]);
        heat->most = MAX(heat->most, heat->values[cell]);
    }
}

/* From pale yellow to coral, on all of which dark text can be read. */
static void write_fill(Buffer *svg, const Heat *heat, int value)
{
    static const int stops[][3] = {{255, 250, 214}, {253, 204, 112}, {236, 112, 84}};
    const double place = 2.0 * (value - heat->least) / MAX(heat->most - heat->least, 1);
    const int low = place >= 1;
    buffer_printf(svg, " fill=\"#");
    for (int i = 0; i < 3; i++) {
        const double level = stops[low][i] + (place - low) * (stops[low + 1][i] - stops[low][i]);
        buffer_printf(svg, "%02x", value == BG_NONE ? 0xDD : (unsigned)lround(level));
    }
    buffer_printf(svg, "\"");
}

static void draw_cell(Picture *picture, const Heat *heat, Cell cell)
{
    Buffer *svg = &picture->board;
    char number[16] = "";
    if (heat->values[cell] != BG_NONE)
        snprintf(number, sizeof number, "%d", heat->values[cell]);
    buffer_printf(svg, "<g class=\"heat\"");
    svg_attribute(svg, "data-cell", bg_board_cell_name(picture->layout.board, cell));
    svg_attribute(svg, "data-value", number);
    buffer_printf(svg, "><path stroke=\"" PAPER "\" stroke-width=\"2\"");
    write_fill(svg, heat, heat->values[cell]);
    buffer_printf(svg, " d=\"");
    path_cell(svg, &picture->layout, cell);
    buffer_printf(svg, "\"/>");
    if (*number)
        svg_text(svg, cell_centre(&picture->layout, cell),
                 cell_room(&picture->layout, cell) * fmin(0.38, 0.8 / text_width(label_of(number))),
                 label_of(number));
    buffer_printf(svg, "</g>\n");
}

static bg_status draw_values(Picture *picture, Heat *heat, Cell from, bg_error *error)
{
    const size_t count = heat->moves.node_count;
    heat->firsts = calloc(3 * count + 1, sizeof *heat->firsts);
    if (!heat->firsts)
        return fail_memory(error);
    heat->values = heat->firsts + count + 1;
    heat->queue = heat->values + count;
    count_moves(heat);
    if (from != BG_NONE)
        measure_distances(heat, from);
    find_range(heat);
    if (!board_is_lattice(picture->layout.board))
        draw_ground(picture);
    buffer_printf(&picture->board, "<g text-anchor=\"middle\">\n");
    for (Cell cell = 0; (size_t)cell < count; cell++)
        draw_cell(picture, heat, cell);
    buffer_printf(&picture->board, "</g>\n");
    draw_rim(picture, &picture->board);
    return BG_OK;
}

bg_status draw_heat(Picture *picture, const char *piece, Cell from, bg_error *error)
{
    const bg_board *board = picture->layout.board;
    bg_game *game = NULL;
    int kind = BG_NONE;
    Heat heat = {0};
    TRY(bg_piece_load(board, piece, &game, &kind, error));
    bg_status status = piece_moves(game, kind, &heat.moves, error);
    if (status == BG_OK)
        status = draw_values(picture, &heat, from, error);
    if (from == BG_NONE)
        key_add(picture, 0, "cells that %.60s reaches in one move", piece);
    else
        key_add(picture, 0, "moves that %.60s needs from %s", piece,
                bg_board_cell_name(board, from));
    free(heat.firsts);
    network_destroy(&heat.moves);
    bg_game_free(game);
    return status;
}
