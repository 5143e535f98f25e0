/* Telling the forms of position text apart, and choosing one to write. */
#include "text/position/position.h"

#include "play/legal.h"
#include "text/source.h"

#include <string.h>

bool fields_done(Span *span)
{
    Span ahead = *span;
    return scan_done(span) || scan_keyword(&ahead, "moves");
}

bg_status read_side_to_move(const bg_game *game, Span *span, int *out, bg_error *error)
{
    Span word = scan_token(span);
    for (int by_letter = 0; by_letter < 2; by_letter++)
        for (*out = 0; *out < game->side_count; (*out)++) {
            const char letter[] = {game->fen.side_letters[*out], '\0'};
            if (span_is(word, by_letter ? letter : game->side_names[*out]))
                return BG_OK;
        }
    return scan_fail(word, error, "expected the side to move, such as '%s', found '%.*s'",
                     game->side_names[0], SPAN_ARGS(word));
}

static bg_status read_fields(const Setup *setup, Span *span)
{
    bool is_sfen = scan_keyword(span, "sfen"), is_fen = is_sfen || scan_keyword(span, "fen");
    Span ahead = *span;
    Span first = scan_token(&ahead);
    if (!is_fen && (memchr(first.at, ':', span_length(first)) ||
                    memchr(first.at, '@', span_length(first)) || span_is(first, "empty")))
        return list_read(setup, span);
    if (is_fen || memchr(first.at, '/', span_length(first)) ||
        (span_length(first) && board_extent(setup->position->game->board).y == 1)) {
        TRY(fen_read(setup, span, is_sfen));
        return fen_note_fallen(setup);
    }
    if (span_is(first, "[Event"))
        return scan_fail(first, setup->error, "this is PGN, which 'replay' and 'play --load' read");
    Suggestion near = suggestion_for(first.at, span_length(first));
    suggestion_offer(&near, "startpos");
    return scan_fail(first, setup->error,
                     "expected 'startpos', a FEN or a piece list, found '%.*s'%s", SPAN_ARGS(first),
                     suggestion_text(&near));
}

bg_status start_read(const Setup *setup)
{
    const bg_game *game = setup->position->game;
    if (!game->start)
        return fail(setup->error, BG_ERROR_INPUT, "%s has no start position; give a position",
                    game->name);
    Setup start = *setup;
    start.is_start = true;
    Span span = game->start->text;
    bg_status status = read_fields(&start, &span);
    bg_error *error = setup->error;
    if (status == BG_ERROR_INPUT && game->start->is_foreign && error)
        return fail(error, status, "%s has no start position for this board (%s); give a position",
                    game->name, error->cause);
    return status == BG_OK ? scan_end(&span, error) : status;
}

/* Blanks a pair of signs: the one that opens the span, and the last that could close it. */
static void blank_pair(Span span, char opening, char closing)
{
    if (!scan_char(&span, opening))
        return;
    while (span.end > span.at && span.end[-1] != closing)
        span.end--;
    if (span.end > span.at)
        ((char *)span.at)[-1] = ((char *)span.end)[-1] = ' ';
}

static void blank_quotes(Span span)
{
    blank_pair(span, '"', '"');
    blank_pair(span, '\'', '\'');
}

/* In the address of a web page, a FEN has underscores for its spaces. */
static void blank_underscores(Span span)
{
    Span word = scan_token(&span);
    if (!memchr(word.at, '/', span_length(word)) || memchr(word.at, '@', span_length(word)))
        return;
    for (char *at = (char *)word.at; at < word.end; at++)
        if (*at == '_')
            *at = ' ';
}

static bool scan_fen_keyword(Span *span)
{
    return scan_keyword(span, "fen") || scan_keyword(span, "sfen");
}

/* Takes off what a position is pasted with: quotes, UCI's "position", "FEN:" and PGN's tag. The
 * text is our own copy, and is blanked in place so that errors keep their columns. */
static Span unwrapped(Span span)
{
    blank_quotes(span);
    Span ahead = span;
    if (scan_char(&ahead, '[') && scan_fen_keyword(&ahead))
        blank_pair(span, '[', ']');
    scan_keyword(&span, "position");
    ahead = span;
    Span label = scan_token(&ahead);
    if (span_is(label, "fen:") || span_is(label, "sfen:"))
        ((char *)ahead.at)[-1] = ' ';
    ahead = span;
    scan_fen_keyword(&ahead);
    blank_quotes(ahead);
    blank_underscores(ahead);
    return span;
}

static void warn_of_check(const Setup *setup)
{
    bg_position *position = setup->position;
    const bg_game *game = position->game;
    int turn = position_now(position)->turn;
    int waiting = game->turns[(turn + game->turn_count - 1) % game->turn_count];
    if (game->check && waiting != game->turns[turn] && side_is_in_check(position, waiting))
        buffer_printf(setup->warnings, "%s is in check, but is not to move\n",
                      game->side_names[waiting]);
}

/* A word without the number, such as "12." or "12...", that it may begin with. */
static Span unnumbered(Span word)
{
    const char *at = word.at;
    while (at < word.end && ascii_is_digit(*at))
        at++;
    while (at < word.end && *at == '.')
        word.at = ++at;
    return word;
}

static bg_status read_moves(const Setup *setup, Span *span, bg_notation notation)
{
    ARRAY(Span) words = {0};
    bool room = true;
    while (room && !scan_done(span)) {
        Span word = unnumbered(scan_token(span));
        room = !span_length(word) || array_push(&words, word);
    }
    size_t made;
    bg_status status = room ? moves_play(setup->position, words.items, words.count, notation, &made,
                                         setup->warnings, setup->error)
                            : fail_memory(setup->error);
    array_destroy(&words);
    return status;
}

static bg_status read_position(const Setup *setup, Span span, bg_notation notation)
{
    span = unwrapped(span);
    TRY(scan_keyword(&span, "startpos") ? start_read(setup) : read_fields(setup, &span));
    position_seal(setup->position);
    warn_of_check(setup);
    TRY(position_status(setup->position, setup->error));
    if (scan_keyword(&span, "moves"))
        TRY(read_moves(setup, &span, notation));
    TRY(scan_end(&span, setup->error));
    return buffer_finish(setup->warnings, &setup->position->warnings, setup->error);
}

bg_status bg_position_new_in(const bg_game *game, const char *text, bg_notation notation,
                             bg_position **out, bg_error *error)
{
    TRY(check_notation(game->board, notation, error));
    Buffer warnings = {0};
    Setup setup = {.warnings = &warnings, .error = error};
    TRY(position_create(game, &setup.position, error));
    Arena arena = {0};
    Span span;
    text = text ? text : "startpos";
    bg_status status = source_from_text(&arena, "position", text, strlen(text), &span, error);
    if (status == BG_OK)
        status = read_position(&setup, span, notation);
    arena_destroy(&arena);
    buffer_destroy(&warnings);
    if (status == BG_OK)
        *out = setup.position;
    else
        bg_position_free(setup.position);
    return status;
}

bg_status bg_position_new(const bg_game *game, const char *text, bg_position **out, bg_error *error)
{
    return bg_position_new_in(game, text, BG_NOTATION_DEFAULT, out, error);
}

static bg_status reads_back(bg_position *position, const char *text, bool *same, bg_error *error)
{
    bg_position *read;
    bg_status status = bg_position_new(position->game, text, &read, NULL);
    if (status != BG_OK)
        return is_shortage(status) ? fail_memory(error) : BG_OK;
    position_copy_hook(read, position);
    status = bg_position_equal(position, read, same, error);
    bg_position_free(read);
    return status;
}

bg_status bg_position_text(bg_position *position, char **out, bg_error *error)
{
    Buffer text = {0};
    bool faithful = false;
    bg_status status = BG_OK;
    if (fen_write(position, &text))
        status = text.failed ? fail_memory(error)
                             : reads_back(position, buffer_text(&text), &faithful, error);
    if (status == BG_OK && !faithful) {
        buffer_destroy(&text);
        list_write(position, &text);
    }
    bg_status failure = position_status(position, error);
    status = failure == BG_OK ? status : failure;
    if (status == BG_OK)
        return buffer_finish(&text, out, error);
    buffer_destroy(&text);
    return status;
}

bg_status bg_position_text_in(bg_position *position, bg_notation notation, char **out,
                              bg_error *error)
{
    static const char prefix[] = "sfen ";
    TRY(check_notation(position->game->board, notation, error));
    Buffer text = {0};
    /* An engine reads nothing else, so it gets a FEN even where that leaves out some of the past.
     */
    if (notation == BG_NOTATION_UCI && fen_write(position, &text) && !position->failure)
        return buffer_finish(&text, out, error);
    buffer_destroy(&text);
    if (notation != BG_NOTATION_USI)
        return bg_position_text(position, out, error);
    bool faithful = false;
    buffer_append(&text, prefix, strlen(prefix));
    bool is_written = sfen_write(position, &text);
    bg_status status = text.failed ? fail_memory(error) : position_status(position, error);
    if (status == BG_OK && is_written)
        status = reads_back(position, buffer_text(&text), &faithful, error);
    if (status == BG_OK && !faithful)
        status = fail(error, BG_ERROR_INPUT, "an SFEN cannot tell all of this position");
    if (status == BG_OK) {
        text.bytes.count -= strlen(prefix);
        memmove(text.bytes.items, text.bytes.items + strlen(prefix), text.bytes.count);
        return buffer_finish(&text, out, error);
    }
    buffer_destroy(&text);
    return status;
}
