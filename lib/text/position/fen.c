/* FEN: the board, hands in brackets, the side, and then either the castling and en passant fields
 * and two counters, or a marker of the last capture and the number of the ply. Other
 * programs' ways of giving hands are read too: as one more rank, and as SFEN's third field. */
#include "text/position/position.h"

#include <string.h>

#include "base/ascii.h"

enum { LONGEST_SYMBOL = 32, MOST_AT_ONCE = 99, HIGHEST_COUNTER = 1000000 };

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* A symbol is a letter, or several in parentheses, between an optional '+' and any of ~ ' !. */
static bg_status read_symbol(const Setup *setup, Span *span, Piece *out)
{
    const bg_game *game = setup->position->game;
    Span symbol = *span;
    span->at += *span->at == '+';
    if (span->at < span->end && *span->at == '(')
        scan_until(span, ")");
    span->at += span->at < span->end;
    while (span->at < span->end && (strchr("~'!", *span->at) || utf8_continues(*span->at)))
        span->at++;
    symbol.end = span->at;
    char bare[LONGEST_SYMBOL] = "";
    size_t length = 0;
    int side = 0;
    for (const char *at = symbol.at; at < symbol.end && length + 1 < sizeof bare; at++) {
        if (*at != '(' && *at != ')')
            bare[length++] = *at;
        side |= *at >= 'a' && *at <= 'z';
    }
    for (int kind = 0; length && side < game->side_count && kind < game->kind_count; kind++)
        if (ascii_same(game->kinds[kind].symbol, bare)) {
            *out = piece_of(side, kind);
            return BG_OK;
        }
    return scan_fail(symbol, setup->error, "%s has no piece '%.*s'", game->name, SPAN_ARGS(symbol));
}

static int read_run(Span *span)
{
    int run = 0;
    for (; span->at < span->end && is_digit(*span->at); span->at++)
        run = MIN(10 * run + (*span->at - '0'), HIGHEST_COUNTER);
    return run;
}

/* Reads a run of empty cells, a hole or a piece, at (*x, y). */
static bg_status read_cells(const Setup *setup, Span *rank, int *x, int y)
{
    const bg_game *game = setup->position->game;
    Span start = *rank;
    int run = read_run(rank);
    *x += run ? run : 1;
    if (run || *x > board_extent(game->board).x)
        return BG_OK;
    if (rank->at != start.at)
        return scan_fail(start, setup->error, "a run of empty cells cannot be 0");
    Cell cell = board_grid_cell(game->board, *x - 1, y);
    if (scan_char(rank, '*'))
        return cell < 0 ? BG_OK : scan_fail(start, setup->error, "the board has no hole here");
    Piece piece;
    TRY(read_symbol(setup, rank, &piece));
    if (cell < 0)
        return scan_fail(start, setup->error, "this piece stands in a hole of the board");
    Frame frame = board_forward(game->board, piece_side(piece), cell);
    position_put(setup->position, cell,
                 piece_facing_as(game, piece_side(piece), piece_kind(piece), frame));
    return BG_OK;
}

/* If `hands` is not NULL, it gets a rank that is one too many. */
static bg_status read_ranks(const Setup *setup, Span field, Span *hands)
{
    const bg_board *board = setup->position->game->board;
    Vector size = board_extent(board);
    int ranks = 1;
    Span last = field;
    for (const char *at = field.at; at < field.end; at++)
        if (*at == '/') {
            ranks++;
            last.at = at + 1;
        }
    if (hands && ranks == size.y + 1 &&
        span_length(scan_until(&(Span){NULL, last.at, last.end}, "0123456789")) ==
            span_length(last))
        *hands = last;
    else if (ranks != size.y)
        return scan_fail(field, setup->error, "the FEN has %d ranks, but %s has %d", ranks,
                         bg_board_name(board), size.y);
    for (int y = size.y - 1; y >= 0; y--) {
        Span whole = scan_until(&field, "/"), rank = whole;
        scan_char(&field, '/');
        int x = 0;
        while (rank.at < rank.end && x <= size.x)
            TRY(read_cells(setup, &rank, &x, y));
        if (x != size.x)
            return scan_fail(whole, setup->error,
                             "rank %d of the FEN has too %s cells: %s has %d files", y + 1,
                             x < size.x ? "few" : "many", bg_board_name(board), size.x);
    }
    return BG_OK;
}

static bg_status read_hands(const Setup *setup, Span held)
{
    bg_position *position = setup->position;
    if (!span_length(held) || span_is(held, "-"))
        return BG_OK;
    if (!position->game->has_hands)
        buffer_printf(setup->warnings, "%s has no hands, so the FEN's are dropped\n",
                      position->game->name);
    while (held.at < held.end) {
        Span start = held;
        int count = is_digit(*held.at) ? read_run(&held) : 1;
        if (!count || count > MOST_AT_ONCE || held.at == held.end)
            return scan_fail(start, setup->error,
                             "a count in a hand is from 1 to %d, and comes before a piece",
                             MOST_AT_ONCE);
        Piece piece;
        TRY(read_symbol(setup, &held, &piece));
        position->slots[hand_slot(position->game, piece_side(piece), piece_kind(piece))] +=
            position->game->has_hands ? (Piece)count : 0;
    }
    return BG_OK;
}

/* A FEN does not say who has moved. A piece is taken to be unmoved if it stands as at the start. */
static bg_status infer_unmoved(const Setup *setup)
{
    bg_position *position = setup->position;
    Buffer warnings = {0};
    Setup start = {.warnings = &warnings};
    bg_status status = BG_OK;
    if (!setup->is_start &&
        (status = position_create(position->game, &start.position, NULL)) == BG_OK)
        status = start_read(&start);
    FOR_EACH_CELL (cell, position, SET_OCCUPIED)
        if (setup->is_start ||
            (status == BG_OK &&
             (start.position->slots[cell] & ~(Piece)PIECE_UNMOVED) == position->slots[cell]))
            position->slots[cell] |= PIECE_UNMOVED;
    bg_position_free(start.position);
    buffer_destroy(&warnings);
    return status == BG_ERROR_MEMORY ? fail_memory(setup->error) : BG_OK;
}

static Span next_field(Span *span)
{
    static const char none[] = "-";
    return fields_done(span) ? (Span){NULL, none, none + 1} : scan_token(span);
}

static bg_status read_counter(const Setup *setup, Span *span, const char *what, int *out)
{
    return fields_done(span) ? BG_OK
                             : scan_integer(span, 0, HIGHEST_COUNTER, what, out, setup->error);
}

static bool opens_with_number(Span span)
{
    int number;
    return span_integer(scan_token(&span), &number);
}

static bg_status read_usual_fields(const Setup *setup, Span *span, int side)
{
    bg_position *position = setup->position;
    Span nothing = {NULL, span->at, span->at};
    Span *rights = opens_with_number(*span) ? &nothing : span;
    Span castling = next_field(rights), passing = next_field(rights);
    int move = 1;
    TRY(read_counter(setup, span, "a number of plies", &position_now(position)->clock));
    TRY(read_counter(setup, span, "the number of the move", &move));
    position_set_ply(position, MAX(move - 1, 0) * position->game->turn_count);
    position_set_ply(position, position_ply_of(position, side));
    TRY(castling_read(setup, castling));
    return span_is(passing, "-") ? BG_OK : passing_read(setup, passing);
}

static bg_status read_marker_fields(const Setup *setup, Span *span, int side)
{
    bg_position *position = setup->position;
    Span marker = next_field(span);
    int ply = 1;
    TRY(read_counter(setup, span, "the number of the ply", &ply));
    position_set_ply(position, MAX(ply - 1, 0));
    position_set_ply(position, position_ply_of(position, side));
    if (span_is(marker, "-"))
        return BG_OK;
    Change capture = {board_find_cell(position->game->board, marker.at, span_length(marker)),
                      piece_of(side, position->game->fen.marker_kind), 0, true};
    if (capture.slot == BG_NONE)
        return scan_expected(marker, "the cell of the last capture, or '-'", setup->error);
    position_recall(position, (Record){.from = BG_NONE, .to = BG_NONE}, &capture, 1);
    return position_status(position, setup->error);
}

/* A side, hands and a number, and no more: in a FEN, two fields or none come before the counters.
 */
static bool are_sfen_fields(Span span)
{
    if (!scan_keyword(&span, "b") && !scan_keyword(&span, "w"))
        return false;
    if (opens_with_number(span) || fields_done(&span))
        return false;
    scan_token(&span);
    return opens_with_number(span) && span_length(scan_token(&span)) && fields_done(&span);
}

/* SFEN calls the first side black. */
static bg_status read_sfen_fields(const Setup *setup, Span *span)
{
    int side = span_is(scan_token(span), "w"), ply = 1;
    TRY(read_hands(setup, scan_token(span)));
    TRY(read_counter(setup, span, "the number of the ply", &ply));
    position_set_ply(setup->position, MAX(ply - 1, 0));
    position_set_ply(setup->position, position_ply_of(setup->position, side));
    return BG_OK;
}

bg_status fen_read(const Setup *setup, Span *span)
{
    const bg_game *game = setup->position->game;
    if (!board_is_grid(game->board))
        return scan_fail(*span, setup->error,
                         "a FEN does not fit %s; give a piece list, such as %s:%s@%s",
                         bg_board_name(game->board), game->side_names[0], game->kinds[0].name,
                         bg_board_cell_name(game->board, 0));
    Span ranks = scan_until(span, "["), hands = {0};
    bool bracketed = scan_char(span, '[');
    TRY(read_ranks(setup, ranks, game->has_hands && !bracketed ? &hands : NULL));
    if (bracketed)
        hands = scan_until(span, "]");
    if (bracketed && !scan_char(span, ']'))
        return scan_expected(*span, "']' after the hands", setup->error);
    TRY(read_hands(setup, hands));
    TRY(infer_unmoved(setup));
    if (game->fen.reads_sfen && !hands.at && are_sfen_fields(*span))
        return read_sfen_fields(setup, span);
    int side = game->turns[0];
    if (!fields_done(span))
        TRY(read_side_to_move(game, span, &side, setup->error));
    return game->fen.marker_kind == BG_NONE ? read_usual_fields(setup, span, side)
                                            : read_marker_fields(setup, span, side);
}

static bool write_symbol(const bg_game *game, Piece piece, Buffer *out)
{
    const char *symbol = game->kinds[piece_kind(piece)].symbol;
    int letters = 0;
    for (const char *at = symbol; *at; at++)
        letters += ascii_is_letter(*at);
    for (const char *at = symbol; *at; at++) {
        bool wrapped = letters > 1 && ascii_is_letter(*at);
        buffer_printf(out, "%s%c%s",
                      wrapped && (at == symbol || !ascii_is_letter(at[-1])) ? "(" : "",
                      piece_side(piece) ? ascii_lower(*at) : *at,
                      wrapped && !ascii_is_letter(at[1]) ? ")" : "");
    }
    return letters && piece_side(piece) < 2;
}

static bool write_rank(const bg_position *position, int y, Buffer *out)
{
    const bg_board *board = position->game->board;
    int width = board_extent(board).x, run = 0;
    for (int x = 0; x < width; x++) {
        Cell cell = board_grid_cell(board, x, y);
        bool empty = cell >= 0 && !position->slots[cell];
        run += empty;
        if (run && (!empty || x == width - 1))
            buffer_printf(out, "%d", run);
        run = empty ? run : 0;
        if (cell < 0)
            buffer_printf(out, "*");
        else if (!empty && !write_symbol(position->game, position->slots[cell], out))
            return false;
    }
    return true;
}

static bool write_hands(const bg_position *position, Buffer *out)
{
    const bg_game *game = position->game;
    buffer_printf(out, "[");
    for (int side = 0; side < game->side_count; side++)
        for (int kind = 0; kind < game->kind_count; kind++)
            for (int n = bg_position_hand(position, side, kind); n > 0; n--)
                if (!write_symbol(game, piece_of(side, kind), out))
                    return false;
    buffer_printf(out, "]");
    return true;
}

/* The marker is the first victim of the last move that is of the marked kind, or else the last. */
static void write_marker(bg_position *position, Buffer *out)
{
    const char *name = "-";
    if (position_history_digest(position))
        for (size_t i = position_now(position)->first_change; i < position->changes.count; i++) {
            const Change *change = &position->changes.items[i];
            if (change->captured)
                name = bg_board_cell_name(position->game->board, change->slot);
            if (change->captured && piece_kind(change->before) == position->game->fen.marker_kind)
                break;
        }
    buffer_printf(out, "%s %d", name, position_now(position)->ply + 1);
}

bool fen_write(bg_position *position, Buffer *out)
{
    const bg_game *game = position->game;
    if (!board_is_grid(game->board) || game->side_count != 2)
        return false;
    for (int y = board_extent(game->board).y - 1; y >= 0; y--) {
        if (!write_rank(position, y, out))
            return false;
        buffer_append(out, "/", y > 0);
    }
    if (game->has_hands && !write_hands(position, out))
        return false;
    const Record now = *position_now(position);
    buffer_printf(out, " %c ", game->fen.side_letters[now.side]);
    if (game->fen.marker_kind != BG_NONE) {
        write_marker(position, out);
        return true;
    }
    castling_write(position, out);
    buffer_printf(out, " ");
    passing_write(position, out);
    buffer_printf(out, " %d %d", now.clock, now.ply / game->turn_count + 1);
    return true;
}
