/* Other programs' names for the cells of a grid. USI numbers the files from the right and letters
 * the ranks from the top, as in 7g. UCCI letters the files and numbers the ranks from 0. UCI has
 * the board's own names, but without the letter of a layer. */
#include "text/move/move.h"

#include <stdio.h>

enum { LETTERS = 26 };

bg_status check_notation(const bg_board *board, bg_notation notation, bg_error *error)
{
    TRY(check_index((int)notation, BG_NOTATION_UCCI + 1, "notation", error));
    bool is_usi = notation == BG_NOTATION_USI;
    if (has_own_cells(notation))
        return BG_OK;
    Vector size = board_extent(board);
    if (board_is_grid(board) && (is_usi ? size.y : size.x) <= LETTERS)
        return BG_OK;
    return fail(error, BG_ERROR_INPUT,
                "%s needs one patch of squares with at most %d %s, which %s is not",
                is_usi ? "USI" : "UCCI", LETTERS, is_usi ? "ranks" : "files", bg_board_name(board));
}

Vector grid_place(const bg_board *board, Cell cell)
{
    Vector at = {.x = board_file(board, cell, false) - 1};
    while (at.y < board_extent(board).y && board_grid_cell(board, at.x, at.y) != cell)
        at.y++;
    return at;
}

/* Whether a link leads from the cell to its copy, whose name differs only in its first letter. */
static bool is_on_a_layer(const bg_board *board, Cell cell)
{
    const char *name = bg_board_cell_name(board, cell);
    for (int link = 0; name[1] && bg_board_link_name(board, link); link++) {
        const char *copy = bg_board_cell_name(board, bg_board_link(board, link, 0, cell));
        if (copy && *name >= 'A' && *name <= 'Z' && *copy != *name && !strcmp(copy + 1, name + 1))
            return true;
    }
    return false;
}

Cell cell_read_on_layer(const bg_board *board, Span name, int layer)
{
    char whole[64];
    int length =
        snprintf(whole, sizeof whole, "%c%.*s", 'A' + layer, (int)span_length(name), name.at);
    Cell cell =
        within(length, sizeof whole) ? board_find_cell(board, whole, (size_t)length) : BG_NONE;
    return cell != BG_NONE && is_on_a_layer(board, cell) ? cell : BG_NONE;
}

Span cell_write(const bg_board *board, Cell cell, bg_notation notation, CellName *scratch)
{
    if (has_own_cells(notation))
        return span_of(bg_board_cell_name(board, cell) +
                       (notation == BG_NOTATION_UCI && is_on_a_layer(board, cell)));
    Vector size = board_extent(board), at = grid_place(board, cell);
    if (notation == BG_NOTATION_USI)
        snprintf(scratch->bytes, sizeof scratch->bytes, "%d%c", size.x - at.x,
                 'a' + size.y - 1 - at.y);
    else
        snprintf(scratch->bytes, sizeof scratch->bytes, "%c%d", 'a' + at.x, at.y);
    return span_of(scratch->bytes);
}

Cell cell_read(const bg_board *board, Span name, bg_notation notation)
{
    bool is_usi = notation == BG_NOTATION_USI;
    if (has_own_cells(notation))
        return board_find_cell(board, name.at, span_length(name));
    if (span_length(name) < 2)
        return BG_NONE;
    int letter = ascii_lower(is_usi ? *--name.end : *name.at++) - 'a', number;
    if (!ascii_is_digit(*name.at) || (*name.at == '0' && span_length(name) > 1) ||
        !span_integer(name, &number))
        return BG_NONE;
    Vector size = board_extent(board);
    int x = is_usi ? size.x - number : letter, y = is_usi ? size.y - 1 - letter : number;
    if (!within(x, size.x) || !within(y, size.y))
        return BG_NONE;
    return MAX(board_grid_cell(board, x, y), BG_NONE);
}

/* The last place where digits and other characters meet, or else the start. */
static const char *name_joint(Span name)
{
    const char *at = name.end - 1;
    while (at > name.at && ascii_is_digit(at[-1]) == ascii_is_digit(*at))
        at--;
    return at;
}

Span name_file(Span name)
{
    const char *joint = name_joint(name);
    return (Span){name.source, name.at, joint > name.at ? joint : name.end};
}

Span name_rank(Span name)
{
    return (Span){name.source, name_joint(name), name.end};
}
