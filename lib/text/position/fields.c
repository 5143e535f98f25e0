/* What follows a FEN's board: the side, and then the castling and en passant fields and two
 * counters; or a marker of the last capture and the number of the ply; or SFEN's hands and ply.
 * EPD's operations may come last. */
#include "text/position/position.h"

static Span next_field(Span *span)
{
    static const char none[] = "-";
    return fields_done(span) ? (Span){NULL, none, none + 1} : scan_token(span);
}

/* A dash stands for a counter that is not known. */
static bg_status read_counter(const Setup *setup, Span *span, const char *what, int *out)
{
    return fields_done(span) || scan_keyword(span, "-")
               ? BG_OK
               : scan_integer(span, 0, HIGHEST_COUNTER, what, out, setup->error);
}

static bool opens_with_number(Span span)
{
    int number;
    return span_integer(scan_token(&span), &number);
}

static int count_fields(Span span)
{
    int count = 0;
    for (; !fields_done(&span); count++)
        scan_token(&span);
    return count;
}

static bg_status read_clock(const Setup *setup, Span *span)
{
    return read_counter(setup, span, "a number of plies", &position_now(setup->position)->clock);
}

/* Reads a counter that goes up once in so many plies. */
static bg_status read_number(const Setup *setup, Span *span, int plies, int side)
{
    int number = 1;
    TRY(read_counter(setup, span, plies == 1 ? "the number of the ply" : "the number of the move",
                     &number));
    position_set_ply(setup->position, MAX(number - 1, 0) * plies);
    position_set_ply(setup->position, position_ply_of(setup->position, side));
    return BG_OK;
}

/* Where a game counts down to a draw, other programs give the limit in place of en passant. */
static bg_status read_counting_limit(const Setup *setup, Span *span)
{
    int limit = 0;
    TRY(read_counter(setup, span, "the limit of the count", &limit));
    buffer_printf(setup->warnings,
                  "the counting limit %d is dropped, and the count is taken for quiet plies\n",
                  limit);
    return BG_OK;
}

static bg_status read_usual_fields(const Setup *setup, Span *span, int side)
{
    const bg_game *game = setup->position->game;
    Span castling = span_of("-"), passing = castling;
    TRY(counters_read(setup, span));
    bool has_castling = !opens_with_number(*span);
    if (has_castling)
        castling = next_field(span);
    bool lacks_passing = has_castling && opens_with_number(*span);
    if (has_castling && !lacks_passing)
        passing = next_field(span);
    if (lacks_passing && game->fen.counting &&
        (count_fields(*span) == 3 || count_fields(*span) == 3 + (int)game->counters.count))
        TRY(read_counting_limit(setup, span));
    TRY(counters_read(setup, span));
    /* With hands in brackets, some programs still end as an SFEN does. */
    bool ends_as_sfen = lacks_passing && game->fen.reads_sfen && count_fields(*span) == 1;
    if (!ends_as_sfen)
        TRY(read_clock(setup, span));
    TRY(read_number(setup, span, ends_as_sfen ? 1 : game->turn_count, side));
    TRY(counters_read_progress(setup, span));
    TRY(castling_read(setup, castling));
    return span_is(passing, "-") ? BG_OK : passing_read(setup, passing);
}

static bg_status read_marker_fields(const Setup *setup, Span *span, int side)
{
    bg_position *position = setup->position;
    Span marker = next_field(span);
    TRY(read_number(setup, span, 1, side));
    if (span_is(marker, "-"))
        return BG_OK;
    Change capture = {board_find_cell(position->game->board, marker.at, span_length(marker)),
                      piece_of(side, position->game->fen.marker_kind), 0, true};
    if (capture.slot == BG_NONE)
        return scan_expected(marker, "the cell of the last capture, or '-'", setup->error);
    position_recall(position, (Record){.from = BG_NONE, .to = BG_NONE}, &capture, 1);
    return position_status(position, setup->error);
}

/* SFEN has a side, hands and perhaps a number. A FEN has two fields or none before its counters. */
static bool are_sfen_fields(Span span)
{
    if (!scan_keyword(&span, "b") && !scan_keyword(&span, "w"))
        return false;
    if (opens_with_number(span) || fields_done(&span))
        return false;
    scan_token(&span);
    return fields_done(&span) || (opens_with_number(span) && count_fields(span) == 1);
}

/* SFEN calls the first side black. */
static bg_status read_sfen_fields(const Setup *setup, Span *span)
{
    static const char *const sides[] = {"b", "w", NULL};
    int side = 0;
    if (!fields_done(span))
        TRY(scan_choice(span, sides, "SFEN's side to move, 'b' or 'w'", &side, setup->error));
    if (!opens_with_number(*span))
        TRY(hands_read(setup, next_field(span)));
    return read_number(setup, span, 1, side);
}

/* UCCI calls the first side red. */
static bg_status read_fen_side(const Setup *setup, Span *span, int *out)
{
    const bg_game *game = setup->position->game;
    *out = game->turns[0];
    if (fields_done(span) ||
        (game->text.reads_ucci && !strchr(game->fen.side_letters, 'r') && scan_keyword(span, "r")))
        return BG_OK;
    return read_side_to_move(game, span, out, setup->error);
}

static bg_status read_side_and_counters(const Setup *setup, Span *span, FieldsForm form)
{
    const bg_game *game = setup->position->game;
    bool has_marker = game->fen.marker_kind != BG_NONE;
    bool may_be_sfen = form != FIELDS_OF_FEN && game->fen.reads_sfen;
    if ((form == FIELDS_OF_SFEN && game->side_count == 2 && !has_marker) ||
        (may_be_sfen && are_sfen_fields(*span) && !(setup->is_start && count_fields(*span) == 2)))
        return read_sfen_fields(setup, span);
    bool is_doubtful = may_be_sfen && !setup->is_start && count_fields(*span) == 1;
    Span letter = *span;
    letter = scan_token(&letter);
    int side;
    TRY(read_fen_side(setup, span, &side));
    if (is_doubtful && span_length(letter) == 1 && side != span_is(letter, "w"))
        buffer_printf(setup->warnings,
                      "'%.*s' is read as in a FEN, with %s to move; after 'sfen' it would be %s\n",
                      SPAN_ARGS(letter), game->side_names[side], game->side_names[1 - side]);
    return has_marker ? read_marker_fields(setup, span, side)
                      : read_usual_fields(setup, span, side);
}

/* ---- EPD ---- */

static bool is_opcode(Span word)
{
    static const char *const opcodes[] = {"acd", "acn",  "acs",  "am", "bm", "c0", "ce", "dm",
                                          "eco", "fmvn", "hmvc", "id", "pm", "pv", "sm"};
    for (size_t i = 0; i < COUNT_OF(opcodes); i++)
        if (span_is(word, opcodes[i]))
            return true;
    return false;
}

/* Operations begin at a semicolon, or at a word after the first three fields: one of the standard's
 * opcodes, or any other if a semicolon follows. */
static const char *find_operations(Span span)
{
    bool has_semicolon = memchr(span.at, ';', span_length(span));
    for (int field = 0; !fields_done(&span); field++) {
        Span word = scan_until(&span, ";");
        if (!span_length(word) ||
            (field >= 3 && ascii_is_letter(*word.at) && (has_semicolon || is_opcode(word))))
            return word.at;
    }
    return NULL;
}

/* All up to a semicolon that is in no string. */
static Span scan_operation(Span *span)
{
    Span operation = *span;
    for (bool quoted = false; span->at < span->end && (quoted || *span->at != ';'); span->at++)
        quoted ^= *span->at == '"';
    operation.end = span->at;
    return operation;
}

/* Only the two counters belong to the position. The other operations are remarks about it, and so
 * is a perft suite's ";moves". */
static bg_status read_operations(const Setup *setup, Span *span)
{
    const bg_position *position = setup->position;
    for (bool is_joined = false; is_joined || !fields_done(span);) {
        Span operation = scan_operation(span);
        is_joined = scan_char(span, ';') && span->at < span->end && *span->at == 'm';
        if (scan_keyword(&operation, "hmvc"))
            TRY(read_clock(setup, &operation));
        else if (scan_keyword(&operation, "fmvn"))
            TRY(read_number(setup, &operation, position->game->turn_count,
                            position_now(position)->side));
    }
    return BG_OK;
}

bg_status fields_read(const Setup *setup, Span *span, FieldsForm form)
{
    const char *operations = find_operations(*span);
    if (!operations)
        return read_side_and_counters(setup, span, form);
    Span fields = {span->source, span->at, operations};
    TRY(read_side_and_counters(setup, &fields, form));
    TRY(scan_end(&fields, setup->error));
    span->at = operations;
    return read_operations(setup, span);
}
