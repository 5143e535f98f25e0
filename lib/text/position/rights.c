/* A FEN's castling and en passant fields, read through the game's own rules. Castling is any first
 * move of a royal that needs another piece, its partner, to be unmoved too. The en passant cell is
 * one that the last move had to find empty. */
#include "text/position/position.h"

#include "base/ascii.h"
#include "play/legal.h"
#include "play/reference.h"

enum { LONGEST_PASSING_MOVE = 8, LONGEST_PASSING_FIELD = 64 };

/* A side's castling piece, and the partners that it would have if nothing had moved. */
typedef struct {
    Cell king;
    Bitset partners;
} Castling;

static int file_of(const bg_position *position, Cell cell)
{
    return board_file(position->game->board, cell, false) - 1;
}

static bool has_partner(const bg_position *position, const Castling *castling, int side)
{
    FOR_EACH_CELL (cell, position, SET_SIDES + side)
        if (cell != castling->king && bits_have(castling->partners, cell))
            return true;
    return false;
}

static void find_castling(bg_position *position, int side, Castling *out)
{
    const bg_game *game = position->game;
    Bitset moved = {0};
    FOR_EACH_CELL (cell, position, SET_SIDES + side) {
        if (!(position->slots[cell] & PIECE_UNMOVED))
            bits_add(moved, cell);
        position->slots[cell] |= PIECE_UNMOVED;
    }
    *out = (Castling){.king = BG_NONE};
    FOR_EACH_CELL (cell, position, SET_SIDES + side) {
        if (game->royal_kind != BG_NONE && !game->kinds[piece_kind(position->slots[cell])].royal)
            continue;
        Castling castling = {.king = cell};
        position_first_move_cells(position, cell, castling.partners);
        if (out->king == BG_NONE && has_partner(position, &castling, side))
            *out = castling;
    }
    FOR_EACH_CELL (cell, position, SET_SIDES + side)
        if (bits_have(moved, cell))
            position->slots[cell] &= ~(Piece)PIECE_UNMOVED;
}

/* The partner that a small letter names: the outermost for k and q, or else the one on a file. */
static Cell partner_named(const bg_position *position, const Castling *castling, int side,
                          int letter)
{
    int direction = letter == 'k' ? 1 : letter == 'q' ? -1 : 0, farthest = 0;
    Cell found = BG_NONE;
    FOR_EACH_CELL (cell, position, SET_SIDES + side) {
        if (cell == castling->king || !bits_have(castling->partners, cell))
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
    const int kind = piece_kind(position->slots[cell]);
    return game->fen.unmoved && board_rank(game->board, side, cell, false) == 1 &&
           (kind_set_has(&game->aged, kind) || game->kinds[kind].first_moves.count);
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
                (cell != castlings[side].king && bits_have(castlings[side].partners, cell)))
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
    Castling live = {0};
    find_castling(position, side, &castling);
    if (castling.king != BG_NONE)
        position_first_move_cells(position, castling.king, live.partners);
    for (Cell cell = position->game->cell_count - 1; cell >= 0; cell--) {
        if (cell == castling.king || !bits_have(live.partners, cell))
            continue;
        int letter = 'a' + file_of(position, cell) % ('z' - 'a' + 1);
        for (const char *wing = "kq"; *wing && !position->game->fen.rook_files; wing++)
            if (partner_named(position, &castling, side, *wing) == cell)
                letter = (unsigned char)*wing;
        buffer_printf(out, "%c", side ? letter : ascii_upper((char)letter));
    }
    live.king = castling.king;
    bool castles = has_partner(position, &live, side);
    FOR_EACH_CELL (cell, position, SET_SIDES + side)
        if (has_own_letter(position, cell, side) && position->slots[cell] & PIECE_UNMOVED &&
            !(castles && bits_have(live.partners, cell)))
            buffer_printf(out, "%c", (side ? 'a' : 'A') + file_of(position, cell));
}

void castling_write(bg_position *position, Buffer *out)
{
    size_t length = out->bytes.count;
    write_rights(position, 0, out);
    write_rights(position, 1, out);
    buffer_append(out, "-", out->bytes.count == length);
}

/* The search for a last move that went over the cells `passed`. */
typedef struct {
    bg_position *position;
    bg_moves *moves;
    Cell passed[LONGEST_PASSING_MOVE];
    int count;
    Cell mover; /* where it ended, or BG_NONE if that is not known */
    bool possible;
} Retraction;

static bool has_plain_move(const Retraction *r, Cell from, Cell to)
{
    moves_clear(r->moves, r->position);
    reference_piece(r->position, from, r->moves);
    FOR_EACH (move, &r->moves->compounds)
        if ((move->effect_count == 1 || r->position->game->has_stages) && move->to == to)
            return true;
    return false;
}

static bool has_plain_move_with(const Retraction *r, Cell from, Cell to, Cell blocked)
{
    position_put(r->position, blocked, r->position->slots[from] & ~(Piece)PIECE_UNMOVED);
    const bool has = has_plain_move(r, from, to);
    position_put(r->position, blocked, 0);
    return has;
}

/* Whether the piece on `to` could have come from `from`, and only with each passed cell empty. */
static bool went_over(const Retraction *r, Cell from, Cell to)
{
    bg_position *position = r->position;
    Piece piece = position->slots[to];
    int ply = position_now(position)->ply;
    position_set_ply(position, ply + position->game->period - 1);
    position_put(position, to, 0);
    position_put(position, from, piece | PIECE_UNMOVED);
    bool over = side_may_move(position_now(position)->side, piece) && has_plain_move(r, from, to);
    for (int i = 0; over && i < r->count; i++)
        over = r->passed[i] != from && !has_plain_move_with(r, from, to, r->passed[i]);
    position_put(position, from, 0);
    position_put(position, to, piece);
    position_set_ply(position, ply);
    return over;
}

static bool try_last_move(Retraction *r, Cell from, Cell to)
{
    bg_position *position = r->position;
    if (from < 0 || position->slots[from] || !went_over(r, from, to))
        return false;
    r->possible = true;
    const Piece piece = position->slots[to], mover = piece | PIECE_UNMOVED;
    const Change changes[] = {{from, mover, 0, false}, {to, 0, piece, false}};
    Record record = {.mover = mover, .from = (int16_t)from, .to = (int16_t)to};
    if (position_recall(position, record, changes, 2) && position_history_digest(position))
        return true;
    position_forget(position);
    return false;
}

/* Keeps the shortest last move, to `to`, that some rule can observe. A longer one would have passed
 * cells that the field does not name. */
static bool retract(Retraction *r, Cell to)
{
    const bg_board *board = r->position->game->board;
    const Vector size = board_extent(board), centre = grid_place(board, r->passed[0]);
    for (int distance = 1; distance <= LONGEST_PASSING_MOVE; distance++)
        for (int y = MAX(centre.y - distance, 0); y <= MIN(centre.y + distance, size.y - 1); y++)
            for (int x = MAX(centre.x - distance, 0); x <= MIN(centre.x + distance, size.x - 1);
                 x++)
                if (MAX(abs(x - centre.x), abs(y - centre.y)) == distance &&
                    try_last_move(r, board_grid_cell(board, x, y), to))
                    return true;
    return false;
}

/* The field names the cells passed, and may name the piece that passed them. */
static bool read_passing_cells(Retraction *r, Span field, int most)
{
    const bg_board *board = r->position->game->board;
    for (size_t cut = span_length(field); cut > 0 && most > 0; cut--) {
        const Cell cell = board_find_cell(board, field.at, cut);
        const Span rest = {field.source, field.at + cut, field.end};
        if (cell == BG_NONE || (span_length(rest) && !read_passing_cells(r, rest, most - 1)))
            continue;
        if (r->position->slots[cell])
            r->mover = cell;
        else
            r->passed[r->count++] = cell;
        return true;
    }
    return false;
}

bg_status passing_read(const Setup *setup, Span field)
{
    bg_position *position = setup->position;
    Retraction retraction = {.position = position, .mover = BG_NONE};
    if (span_length(field) > LONGEST_PASSING_FIELD ||
        !read_passing_cells(&retraction, field, LONGEST_PASSING_MOVE))
        return scan_expected(field, "an en passant cell, or '-'", setup->error);
    retraction.moves = moves_borrow(position);
    FOR_EACH_CELL (cell, position, SET_OCCUPIED)
        if (!retraction.moves || !retraction.count ||
            ((retraction.mover == BG_NONE || retraction.mover == cell) &&
             retract(&retraction, cell)))
            break;
    moves_return(position, retraction.moves);
    if (!retraction.possible)
        buffer_printf(setup->warnings,
                      "the en passant cell %.*s is dropped: no piece can just have passed it\n",
                      SPAN_ARGS(field));
    return position_status(position, setup->error);
}

/* Finds where the moves go that only the last move makes possible. */
static void find_passed_cells(bg_position *position, uint64_t *out)
{
    bg_moves *moves = moves_borrow(position), *blind = moves_borrow(position);
    if (moves && blind) {
        position_generate(position, moves);
        position_generate_blind(position, blind);
        for (size_t i = 0; i < bg_moves_count(moves); i++)
            if (bg_moves_find(blind, bg_move_key(moves, i)) == BG_NONE &&
                bg_move_to(moves, i) != BG_NONE)
                bits_add(out, bg_move_to(moves, i));
    }
    moves_return(position, moves);
    moves_return(position, blind);
}

/* A piece that changed file is named too, for the cell passed may not tell which it was. */
void passing_write(bg_position *position, Buffer *out)
{
    const bg_board *board = position->game->board;
    const Vector size = board_extent(board);
    const Cell to = position_now(position)->to;
    const size_t length = out->bytes.count;
    Bitset named = {0};
    if (to != BG_NONE && position_history_digest(position))
        find_passed_cells(position, named);
    for (Cell cell = 0; to != BG_NONE && cell < position->game->cell_count; cell++)
        if (bits_have(named, cell) && file_of(position, cell) != file_of(position, to))
            bits_add(named, to);
    for (int y = 0; y < size.y; y++)
        for (int x = 0; x < size.x; x++) {
            const Cell cell = board_grid_cell(board, x, y);
            if (cell >= 0 && bits_have(named, cell))
                buffer_printf(out, "%s", bg_board_cell_name(board, cell));
        }
    buffer_append(out, "-", out->bytes.count == length);
}
