/* Reading a FEN's board and hands. The hands stand in brackets, or as one more rank, or in SFEN
 * among the fields that follow. */
#include "text/position/position.h"

enum { LONGEST_SYMBOL = 32, MOST_AT_ONCE = 99 };

/* A kind's own symbol comes before another's alias. BG_NONE if there is none. */
static int kind_of_symbol(const bg_game *game, const char *symbol)
{
    int aliased = BG_NONE;
    for (int kind = game->kind_count - 1; *symbol && kind >= 0; kind--) {
        if (ascii_same(symbol, game->kinds[kind].symbol))
            return kind;
        if (game->kinds[kind].alias && ascii_same(symbol, game->kinds[kind].alias))
            aliased = kind;
    }
    return aliased;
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
    int kind = kind_of_symbol(game, bare);
    if (kind == BG_NONE || side >= game->side_count)
        return scan_fail(symbol, setup->error, "%s has no piece '%.*s'", game->name,
                         SPAN_ARGS(symbol));
    *out = piece_of(side, kind);
    return BG_OK;
}

static int read_run(Span *span)
{
    int run = 0;
    for (; span->at < span->end && ascii_is_digit(*span->at); span->at++)
        run = MIN(10 * run + (*span->at - '0'), HIGHEST_COUNTER);
    return run;
}

/* A star is a hole of the board, or else a neutral piece of the kind that has it for a symbol. */
static bg_status read_blocked(const Setup *setup, Span star, Cell cell)
{
    const bg_game *game = setup->position->game;
    int kind = kind_of_symbol(game, "*");
    if (cell >= 0 && kind == BG_NONE)
        return scan_fail(star, setup->error,
                         "the board has no hole here, and %s has no piece '*' to block a cell",
                         game->name);
    if (cell >= 0)
        position_put(setup->position, cell, piece_facing_as(game, NEUTRAL, kind, 0));
    return BG_OK;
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
        return read_blocked(setup, start, cell);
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
    Span digits = last;
    scan_until(&digits, "0123456789");
    bool is_extra = ranks == size.y + 1 && !span_length(digits) && (hands || !span_length(last));
    if (is_extra && hands)
        *hands = last;
    if (!is_extra && ranks != size.y)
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

bg_status hands_read(const Setup *setup, Span held)
{
    bg_position *position = setup->position;
    if (!span_length(held) || span_is(held, "-"))
        return BG_OK;
    if (!position->game->has_hands)
        buffer_printf(setup->warnings, "%s has no hands, so the FEN's are dropped\n",
                      position->game->name);
    while (held.at < held.end) {
        Span start = held;
        int count = ascii_is_digit(*held.at) ? read_run(&held) : 1;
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
    return is_shortage(status) ? fail_memory(setup->error) : BG_OK;
}

/* Takes off the spare pieces that the hands of a FEN with `supply` hold. */
static void remove_supply(bg_position *position)
{
    const bg_game *game = position->game;
    for (int side = 0; game->has_hands && side < game->side_count; side++)
        for (int kind = 0; kind < game->kind_count; kind++) {
            int spare = fen_supply(position, kind), held = bg_position_hand(position, side, kind);
            if (spare && held >= spare)
                position_put(position, hand_slot(game, side, kind), (Piece)(held - spare));
        }
}

bg_status fen_read(const Setup *setup, Span *span, bool is_sfen)
{
    const bg_game *game = setup->position->game;
    if (!board_is_grid(game->board))
        return scan_fail(*span, setup->error,
                         "a FEN does not fit %s; give a piece list, such as %s:%s@%s",
                         bg_board_name(game->board), game->side_names[0], game->kinds[0].name,
                         bg_board_cell_name(game->board, 0));
    Span ranks = scan_until(span, "[;"), hands = {0};
    bool bracketed = scan_char(span, '[');
    TRY(read_ranks(setup, ranks, game->has_hands && !bracketed ? &hands : NULL));
    if (bracketed)
        hands = scan_until(span, "]");
    if (bracketed && !scan_char(span, ']'))
        return scan_expected(*span, "']' after the hands", setup->error);
    TRY(hands_read(setup, hands));
    if (!setup->is_start)
        remove_supply(setup->position);
    TRY(infer_unmoved(setup));
    FieldsForm form = is_sfen ? FIELDS_OF_SFEN : FIELDS_OF_EITHER;
    return fields_read(setup, span, hands.at ? FIELDS_OF_FEN : form);
}
