/* A FEN's castling and en passant fields, read through the game's own rules. Castling is any first
 * move of a royal that needs another piece, its partner, to be unmoved too. The en passant cell is
 * one that the last move had to find empty. */
#include "text/position/position.h"

#include "base/ascii.h"
#include "play/legal.h"
#include "play/reference.h"

enum { LONGEST_PASSING_MOVE = 8 };

/* A side's castling piece, and the partners that it would have if nothing had moved. */
typedef struct {
    Cell king;
    CellSet partners;
} Castling;

static int file_of(const bg_position *position, Cell cell)
{
    return board_file(position->game->board, cell, false) - 1;
}

static bool has_partner(const bg_position *position, const Castling *castling, int side)
{
    FOR_EACH_CELL (cell, position, SET_SIDES + side)
        if (cell != castling->king && cell_set_has(&castling->partners, cell))
            return true;
    return false;
}

static void find_castling(bg_position *position, int side, Castling *out)
{
    const bg_game *game = position->game;
    CellSet moved = {0};
    FOR_EACH_CELL (cell, position, SET_SIDES + side) {
        if (!(position->slots[cell] & PIECE_UNMOVED))
            cell_set_add(&moved, cell);
        position->slots[cell] |= PIECE_UNMOVED;
    }
    *out = (Castling){.king = BG_NONE};
    FOR_EACH_CELL (cell, position, SET_SIDES + side) {
        if (game->royal_kind != BG_NONE && !game->kinds[piece_kind(position->slots[cell])].royal)
            continue;
        Castling castling = {.king = cell};
        position_first_move_cells(position, cell, &castling.partners);
        if (out->king == BG_NONE && has_partner(position, &castling, side))
            *out = castling;
    }
    FOR_EACH_CELL (cell, position, SET_SIDES + side)
        if (cell_set_has(&moved, cell))
            position->slots[cell] &= ~(Piece)PIECE_UNMOVED;
}

/* The partner that a small letter names: the outermost for k and q, or else the one on a file. */
static Cell partner_named(const bg_position *position, const Castling *castling, int side,
                          int letter)
{
    int direction = letter == 'k' ? 1 : letter == 'q' ? -1 : 0, farthest = 0;
    Cell found = BG_NONE;
    FOR_EACH_CELL (cell, position, SET_SIDES + side) {
        if (cell == castling->king || !cell_set_has(&castling->partners, cell))
            continue;
        int distance = direction * (file_of(position, cell) - file_of(position, castling->king));
        if (direction ? distance > farthest : file_of(position, cell) == letter - 'a') {
            found = cell;
            farthest = distance;
        }
    }
    return found;
}

/* With `fen unmoved`: whether the letter of a cell's file speaks of the piece there. */
static bool has_own_letter(const bg_position *position, Cell cell, int side)
{
    const bg_game *game = position->game;
    return game->fen.unmoved && board_rank(game->board, side, cell, false) == 1 &&
           kind_set_has(&game->aged, piece_kind(position->slots[cell]));
}

static bool read_own_letter(bg_position *position, int side, int letter)
{
    FOR_EACH_CELL (cell, position, SET_SIDES + side)
        if (has_own_letter(position, cell, side) && file_of(position, cell) == letter - 'a') {
            position->slots[cell] |= PIECE_UNMOVED;
            return true;
        }
    return false;
}

bg_status castling_read(const Setup *setup, Span field)
{
    bg_position *position = setup->position;
    Castling castlings[2];
    for (int side = 0; side < 2; side++) {
        find_castling(position, side, &castlings[side]);
        FOR_EACH_CELL (cell, position, SET_SIDES + side)
            if (has_own_letter(position, cell, side) ||
                (cell != castlings[side].king && cell_set_has(&castlings[side].partners, cell)))
                position->slots[cell] &= ~(Piece)PIECE_UNMOVED;
    }
    for (const char *at = field.at; at < field.end && !span_is(field, "-"); at++) {
        int letter = (unsigned char)ascii_lower(*at), side = ascii_is_lower(*at);
        if (letter < 'a' || letter > 'z')
            return scan_expected(field, "castling rights such as KQkq, or '-'", setup->error);
        if (read_own_letter(position, side, letter))
            continue;
        Cell partner = partner_named(position, &castlings[side], side, letter);
        if (partner == BG_NONE) {
            buffer_printf(setup->warnings,
                          "the castling right %c is dropped: its pieces are not at home\n", *at);
            continue;
        }
        position->slots[partner] |= PIECE_UNMOVED;
        position->slots[castlings[side].king] |= PIECE_UNMOVED;
    }
    return position_status(position, setup->error);
}

static void write_rights(bg_position *position, int side, Buffer *out)
{
    Castling castling;
    CellSet live = {0};
    find_castling(position, side, &castling);
    if (castling.king != BG_NONE)
        position_first_move_cells(position, castling.king, &live);
    for (Cell cell = position->game->cell_count - 1; cell >= 0; cell--) {
        if (cell == castling.king || !cell_set_has(&live, cell))
            continue;
        int letter = 'a' + file_of(position, cell) % ('z' - 'a' + 1);
        for (const char *wing = "kq"; *wing && !position->game->fen.rook_files; wing++)
            if (partner_named(position, &castling, side, *wing) == cell)
                letter = (unsigned char)*wing;
        buffer_printf(out, "%c", side ? letter : ascii_upper((char)letter));
    }
    bool castles = has_partner(position, &(Castling){castling.king, live}, side);
    FOR_EACH_CELL (cell, position, SET_SIDES + side)
        if (has_own_letter(position, cell, side) && position->slots[cell] & PIECE_UNMOVED &&
            !(castles && cell_set_has(&live, cell)))
            buffer_printf(out, "%c", (side ? 'a' : 'A') + file_of(position, cell));
}

void castling_write(bg_position *position, Buffer *out)
{
    size_t length = out->bytes.count;
    write_rights(position, 0, out);
    write_rights(position, 1, out);
    buffer_append(out, "-", out->bytes.count == length);
}

/* The search for a last move that went over the cell `passed`. */
typedef struct {
    bg_position *position;
    bg_moves *moves;
    Cell passed;
    bool possible;
} Retraction;

static bool has_plain_move(const Retraction *r, Cell from, Cell to)
{
    moves_clear(r->moves, r->position);
    reference_piece(r->position, from, r->moves);
    FOR_EACH (move, &r->moves->compounds)
        if (move->effect_count == 1 && move->to == to)
            return true;
    return false;
}

/* Whether the piece on `to` could have come from `from`, and only with `passed` empty. */
static bool went_over(const Retraction *r, Cell from, Cell to)
{
    bg_position *position = r->position;
    Piece piece = position->slots[to];
    int ply = position_now(position)->ply;
    position_set_ply(position, ply + position->game->period - 1);
    position_put(position, to, 0);
    position_put(position, from, piece | PIECE_UNMOVED);
    bool over = side_may_move(position_now(position)->side, piece) && has_plain_move(r, from, to);
    position_put(position, r->passed, piece);
    over = over && !has_plain_move(r, from, to);
    position_put(position, r->passed, 0);
    position_put(position, from, 0);
    position_put(position, to, piece);
    position_set_ply(position, ply);
    return over;
}

/* Keeps the first last move, to `to`, that some rule can observe. */
static bool retract(Retraction *r, Cell to)
{
    bg_position *position = r->position;
    const bg_board *board = position->game->board;
    Vector size = board_extent(board), centre = grid_place(board, r->passed);
    Piece piece = position->slots[to];
    for (int y = 0; y < size.y; y++)
        for (int x = 0; x < size.x && abs(y - centre.y) <= LONGEST_PASSING_MOVE; x++) {
            Cell from = board_grid_cell(board, x, y);
            if (from < 0 || from == r->passed || position->slots[from] ||
                abs(x - centre.x) > LONGEST_PASSING_MOVE || !went_over(r, from, to))
                continue;
            r->possible = true;
            Piece mover = piece | PIECE_UNMOVED;
            const Change changes[] = {{from, mover, 0, false}, {to, 0, piece, false}};
            Record record = {.mover = mover, .from = (int16_t)from, .to = (int16_t)to};
            if (position_recall(position, record, changes, 2) && position_history_digest(position))
                return true;
            position_forget(position);
        }
    return false;
}

/* The field names the cell passed, and may name the piece that passed it, before or after. */
static bg_status read_passing_cells(const Setup *setup, Span field, Cell *passed, Cell *mover)
{
    const bg_position *position = setup->position;
    const bg_board *board = position->game->board;
    size_t length = span_length(field);
    for (size_t cut = length; cut > 0; cut--) {
        Cell first = board_find_cell(board, field.at, cut);
        Cell second = cut < length ? board_find_cell(board, field.at + cut, length - cut) : BG_NONE;
        if (first == BG_NONE || (cut < length && second == BG_NONE))
            continue;
        bool swapped = second != BG_NONE && position->slots[first];
        *passed = swapped ? second : first;
        *mover = swapped ? first : second;
        return BG_OK;
    }
    return scan_expected(field, "an en passant cell, or '-'", setup->error);
}

bg_status passing_read(const Setup *setup, Span field)
{
    bg_position *position = setup->position;
    Retraction retraction = {.position = position};
    Cell mover;
    TRY(read_passing_cells(setup, field, &retraction.passed, &mover));
    retraction.moves = moves_borrow(position);
    FOR_EACH_CELL (cell, position, SET_OCCUPIED)
        if (!retraction.moves || position->slots[retraction.passed] ||
            ((mover == BG_NONE || mover == cell) && retract(&retraction, cell)))
            break;
    moves_return(position, retraction.moves);
    if (!retraction.possible)
        buffer_printf(setup->warnings,
                      "the en passant cell %.*s is dropped: no piece can just have passed it\n",
                      SPAN_ARGS(field));
    return position_status(position, setup->error);
}

/* Where a move goes that only the last move makes possible, or BG_NONE. */
static Cell find_passed_cell(bg_position *position)
{
    bg_moves *moves = moves_borrow(position), *blind = moves_borrow(position);
    Cell passed = BG_NONE;
    if (moves && blind) {
        position_generate(position, moves);
        position_generate_blind(position, blind);
        for (size_t i = 0; i < bg_moves_count(moves) && passed == BG_NONE; i++)
            if (bg_moves_find(blind, bg_move_key(moves, i)) == BG_NONE)
                passed = bg_move_to(moves, i);
    }
    moves_return(position, moves);
    moves_return(position, blind);
    return passed;
}

/* A piece that changed file is named too, for the cell passed may not tell which it was. */
void passing_write(bg_position *position, Buffer *out)
{
    const bg_board *board = position->game->board;
    Cell passed = position_history_digest(position) ? find_passed_cell(position) : BG_NONE;
    Cell to = position_now(position)->to;
    if (passed == BG_NONE || to == BG_NONE) {
        buffer_printf(out, "-");
    } else if (file_of(position, passed) == file_of(position, to)) {
        buffer_printf(out, "%s", bg_board_cell_name(board, passed));
    } else {
        bool upward = grid_place(board, passed).y < grid_place(board, to).y;
        buffer_printf(out, "%s%s", bg_board_cell_name(board, upward ? passed : to),
                      bg_board_cell_name(board, upward ? to : passed));
    }
}
