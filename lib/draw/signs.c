/* The signs on the cells that one piece's legal moves end on, or change. */
#include "draw/picture.h"

#define QUIET "#14683f"
#define FIERCE "#d01f1f"

/* In the order of the SIGN_ bits. Each is drawn round (0,0). */
static const struct {
    const char *class, *meaning, *shape;
} styles[] = {
    {"quiet", "move",
     "<circle r=\"14\" fill=\"" QUIET "\" stroke=\"" PAPER "\" stroke-width=\"3\"/>"},
    {"capture", "capture",
     "<circle r=\"43\" fill=\"none\" stroke=\"" FIERCE "\" stroke-width=\"8\"/>"},
    {"taken", "also captured",
     "<path d=\"M-22-22l44 44m0-44l-44 44\" stroke=\"" PAPER "\" stroke-width=\"14\"/>"
     "<path d=\"M-22-22l44 44m0-44l-44 44\" stroke=\"" FIERCE "\" stroke-width=\"8\"/>"},
    {"changed", "also changed",
     "<rect x=\"-38\" y=\"-38\" width=\"76\" height=\"76\" rx=\"14\" fill=\"none\" "
     "stroke=\"#6f2dbd\" stroke-width=\"6\" stroke-dasharray=\"9 12\"/>"},
};

static bg_status sign_move(bg_position *position, Cell from, bg_moves *moves, size_t index,
                           uint8_t *signs, bg_error *error)
{
    const bg_change *changes = NULL;
    size_t count = 0;
    TRY(bg_move_changes(position, moves, index, &changes, &count, error));
    const Cell to = bg_move_to(moves, index);
    bool captures = false;
    for (const bg_change *change = changes; change < changes + count; change++) {
        captures |= change->captured && change->cell != from;
        if (change->cell != BG_NONE && change->cell != from && change->cell != to)
            signs[change->cell] |= change->captured ? SIGN_TAKEN : SIGN_CHANGED;
    }
    if (to != BG_NONE)
        signs[to] |= captures ? SIGN_CAPTURE : SIGN_QUIET;
    return BG_OK;
}

bg_status find_signs(bg_position *position, Cell from, uint8_t *signs, size_t *count,
                     bg_error *error)
{
    bg_moves *moves = NULL;
    TRY(bg_moves_new(&moves, error));
    bg_status status = bg_position_moves_from(position, from, moves, error);
    for (*count = 0; status == BG_OK && *count < bg_moves_count(moves); ++*count)
        status = sign_move(position, from, moves, *count, signs, error);
    bg_moves_free(moves);
    return status;
}

static bool draw_style(Picture *picture, const uint8_t *signs, size_t style)
{
    const bg_board *board = picture->layout.board;
    bool any = false;
    for (Cell cell = 0; cell < bg_board_cell_count(board); cell++) {
        if (!(signs[cell] >> style & 1))
            continue;
        Dot at = cell_centre(&picture->layout, cell);
        const double room = cell_room(&picture->layout, cell);
        if (1 << style == SIGN_QUIET && bg_position_piece(picture->position, cell).kind != BG_NONE)
            at = (Dot){at.x + 0.3 * room, at.y - 0.3 * room}; /* so as not to hide the piece */
        buffer_printf(&picture->board, "<g class=\"%s\"", styles[style].class);
        svg_attribute(&picture->board, "data-cell", bg_board_cell_name(board, cell));
        svg_transform(&picture->board, at, room);
        buffer_printf(&picture->board, ">%s</g>\n", styles[style].shape);
        any = true;
    }
    return any;
}

void draw_signs(Picture *picture, const uint8_t *signs)
{
    for (size_t style = 0; style < COUNT_OF(styles); style++) {
        if (!draw_style(picture, signs, style))
            continue;
        const Dot at = key_add(picture, 0.4, "%s", styles[style].meaning);
        buffer_printf(&picture->key.svg, "<g transform=\"translate(%ld %ld)scale(%s)\">%s</g>\n",
                      units(at.x), units(at.y), style ? ".45" : ".9", styles[style].shape);
    }
}
