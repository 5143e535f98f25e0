/* Plain questions about a finished board. */
#include <string.h>

#include "board/tables.h"

const char *const style_names[] = {"flat", "rings", "fan", "rows", NULL};

static const char anywhere[] = "anywhere";

bg_board *board_retain(const bg_board *board)
{
    bg_board *shared = (bg_board *)board;
    atomic_fetch_add(&shared->owners, 1);
    return shared;
}

void bg_board_free(bg_board *board)
{
    if (!board || atomic_fetch_sub(&board->owners, 1) > 1)
        return;
    for (int side = 0; side < MAX_SIDES; side++) {
        free(board->outlooks[side].forward);
        free(board->outlooks[side].ranks);
    }
    graph_free(board->graph);
    atlas_destroy(&board->atlas);
    links_destroy(&board->links);
    skeleton_destroy(&board->skeleton);
    ports_destroy(&board->ports);
    free(board->files);
    free(board->steps);
    free(board);
}

const char *bg_board_name(const bg_board *board)
{
    return board->name;
}

int bg_board_cell_count(const bg_board *board)
{
    return board->cell_count;
}

const char *bg_board_cell_name(const bg_board *board, bg_cell cell)
{
    return within(cell, board->cell_count) ? atlas_name(&board->atlas, cell) : NULL;
}

Cell board_find_cell(const bg_board *board, const char *name, size_t length)
{
    Vertex vertex = atlas_find(&board->atlas, name, length);
    return vertex < board->cell_count ? vertex : BG_NONE;
}

size_t board_cell_prefix(const bg_board *board, const char *text, size_t length)
{
    length = MIN(length, (size_t)LONGEST_NAME);
    while (length && board_find_cell(board, text, length) == BG_NONE)
        length--;
    return length;
}

bg_status bg_board_find_cell(const bg_board *board, const char *name, bg_cell *out, bg_error *error)
{
    Vertex vertex = BG_NONE;
    TRY(atlas_require(&board->atlas, name, strlen(name), &vertex, error));
    if (vertex >= board->cell_count)
        return fail(error, BG_ERROR_INPUT, "'%s' is a void, not a cell", name);
    *out = vertex;
    return BG_OK;
}

bg_lattice bg_board_lattice(const bg_board *board)
{
    if (board->lattice == &lattice_hex)
        return BG_LATTICE_HEX;
    return board->lattice == &lattice_cubic ? BG_LATTICE_CUBIC : BG_LATTICE_SQUARE;
}

const Lattice *board_lattice(const bg_board *board)
{
    return board->lattice;
}

bool board_is_flat(const bg_board *board)
{
    return board->is_flat;
}

bool board_is_lattice(const bg_board *board)
{
    return board->skeleton.form == BG_FORM_LATTICE;
}

bg_form bg_board_form(const bg_board *board)
{
    return board->skeleton.form;
}

bool board_has_diagonals(const bg_board *board)
{
    return board_is_lattice(board) || board->ports.has_diagonals;
}

bool board_is_plain(const bg_board *board)
{
    return board->is_plain && board->atlas.patches.count == 1;
}

int board_find_link(const bg_board *board, const char *name, size_t length)
{
    const int own = links_find(&board->links, name, length);
    const bool is_anywhere = length == strlen(anywhere) && !strncmp(name, anywhere, length);
    return own == BG_NONE && is_anywhere ? LINK_ANYWHERE : own;
}

const char *board_link_name(const bg_board *board, int link)
{
    return link == LINK_ANYWHERE ? anywhere : bg_board_link_name(board, link);
}

const char *bg_board_link_name(const bg_board *board, int link)
{
    return within(link, (int)board->links.names.count) ? board->links.names.items[link].text : NULL;
}

bg_cell bg_board_link(const bg_board *board, int link, int side, bg_cell from)
{
    const bool valid = bg_board_link_name(board, link) && within(side, MAX_SIDES) &&
                       within(from, board->cell_count);
    return valid ? links_follow(&board->links, link, side, from) : BG_NONE;
}

/* Forks of corners and ports have numbers from 0 up, and these have the negative ones. */
static Cell any_other_cell(const bg_board *board, Cell from, int fork, Branch *branch)
{
    if (board->cell_count == 1)
        return BG_NONE;
    const Cell cell = branch_choose(branch, -1 - fork, board->cell_count - 1);
    return cell + (cell >= from);
}

Spot board_follow_link(const bg_board *board, int link, int side, Spot from, int fork,
                       Branch *branch)
{
    const Cell to = link == LINK_ANYWHERE ? any_other_cell(board, from.cell, fork, branch)
                                          : links_follow(&board->links, link, side, from.cell);
    if (to == BG_NONE)
        return spot_at(CELL_EDGE, 0);
    const Frame before = board_forward(board, side, from.cell);
    const Frame after = board_forward(board, side, to);
    if (before == after)
        return spot_at(to, from.frame);
    const Frame turn = board->product[after][frame_inverse(board->lattice, before)];
    return spot_at(to, board->product[turn][from.frame]);
}

int board_exit_count(const bg_board *board, Vertex vertex)
{
    const Ports *ports = &board->ports;
    if (board_is_lattice(board))
        return board->lattice->direction_count;
    return (ports->firsts[vertex + 1] - ports->firsts[vertex]) / (1 + ports->surrounds);
}

Step board_exit(const bg_board *board, Vertex vertex, int exit)
{
    const Ports *ports = &board->ports;
    if (board_is_lattice(board))
        return board_step(board, vertex, exit);
    const Port *port = &ports->items[ports->firsts[vertex] + exit * (1 + ports->surrounds)];
    if (port->to[HAND_LEFT] == BG_NONE)
        return NO_STEP;
    return step_to(ports_beyond(ports, port),
                   port->mirrors[HAND_LEFT] ? board->lattice->mirror : 0);
}

bool step_is_seam(const Atlas *atlas, Vertex vertex, int direction, Step step)
{
    if (step == NO_STEP)
        return false;
    const Site *from = &atlas->sites.items[vertex], *to = &atlas->sites.items[step_vertex(step)];
    return step_turn(step) || from->patch != to->patch ||
           !vector_equal(vector_add(from->at, atlas->lattice->directions[direction]), to->at);
}

Vector board_ahead(const bg_board *board)
{
    if (board->style != STYLE_ROWS)
        return (Vector){0, 1, 0};
    return board->atlas.patches.items[0].slope == RANKS_FALLING ? (Vector){1, 1, 0}
                                                                : (Vector){-1, 2, 0};
}

Frame board_mirror(const bg_board *board)
{
    const Vector ahead = board_ahead(board);
    return board->style == STYLE_ROWS ? (Frame)frame_find(board->lattice, &ahead, &ahead, 1, true)
                                      : board->lattice->mirror;
}

Vector board_extent(const bg_board *board)
{
    Vector extent = {0};
    FOR_EACH (patch, &board->atlas.patches)
        extent = vector_greatest(extent, patch->size);
    return extent;
}

Frame board_forward(const bg_board *board, int side, Cell cell)
{
    return board->outlooks[side < board->outlook_count ? side : side % board->outlook_count]
        .forward[cell];
}

int board_rank(const bg_board *board, int side, Cell cell, bool from_end)
{
    return board->outlooks[side % board->outlook_count].ranks[cell][from_end];
}

int board_file(const bg_board *board, Cell cell, bool from_end)
{
    if (board->files)
        return board->files[cell][from_end];
    const Site *site = &board->atlas.sites.items[cell];
    const Patch *patch = &board->atlas.patches.items[site->patch];
    return 1 + (from_end ? patch->high.x - site->at.x : site->at.x - patch->low.x);
}

bool board_is_grid(const bg_board *board)
{
    return board_is_lattice(board) && board->lattice == &lattice_square &&
           board->atlas.patches.count == 1;
}

Cell board_grid_cell(const bg_board *board, int x, int y)
{
    Vector at = vector_add(board->atlas.patches.items[0].low, (Vector){x, y, 0});
    Vertex vertex = atlas_vertex(&board->atlas, 0, at);
    return within(vertex, board->cell_count) ? vertex : CELL_VOID;
}
