/* Reading zones. The terms of one statement intersect, and the statements of one name unite. */
#include "text/board/read.h"
#include "text/game/reader.h"

#include <string.h>

typedef enum {
    TERM_RANK,
    TERM_RANKS,
    TERM_FILE,
    TERM_FILES,
    TERM_CELL,
    TERM_CELLS,
    TERM_COLOUR
} Term;
static const char *const terms[] = {"rank", "ranks", "file",   "files",
                                    "cell", "cells", "colour", NULL};

/* From 1 at the first rank or file, or from -1 at the last. */
typedef struct {
    int first, last;
} Range;

static bool opens_term(Span span)
{
    int term;
    return scan_choice(&span, terms, "", &term, NULL) == BG_OK;
}

static bg_status read_range(Span word, Range *out, bg_error *error)
{
    Span last = word;
    Span first = scan_until(&last, ".");
    if (span_length(last) >= 2 && last.at[1] == '.')
        last.at += 2;
    else
        last = word;
    if (!span_integer(first, &out->first) || !span_integer(last, &out->last) || !out->first ||
        !out->last)
        return scan_expected(word, "a number such as 2 or -1, or a range such as 1..3", error);
    if ((out->first < 0) == (out->last < 0) && out->first > out->last)
        *out = (Range){out->last, out->first};
    return BG_OK;
}

static bool range_has(Range range, int from_start, int from_end)
{
    return (range.first > 0 ? from_start >= range.first : from_end <= -range.first) &&
           (range.last > 0 ? from_start <= range.last : from_end >= -range.last);
}

static void add_range(const bg_game *game, bool ranks, Range range, uint8_t *sides)
{
    const bg_board *board = game->board;
    for (Cell cell = 0; cell < game->cell_count; cell++)
        for (int side = 0; side < game->side_count; side++)
            if (ranks ? range_has(range, board_rank(board, side, cell, false),
                                  board_rank(board, side, cell, true))
                      : range_has(range, board_file(board, cell, false),
                                  board_file(board, cell, true)))
                sides[cell] |= (uint8_t)(1U << side);
}

static bg_status add_colour(const Reader *reader, Span word, uint8_t *sides)
{
    const bg_board *board = reader->game->board;
    int colour;
    TRY(scan_integer(&word, 1, 3, "the number of a colour", &colour, reader->error));
    for (Cell cell = 0; cell < reader->game->cell_count; cell++)
        if (board_colour(board, cell) == colour - 1)
            sides[cell] = UINT8_MAX;
    return BG_OK;
}

/* Cells that were named for another board need not be on this one. */
static bg_status add_word(const Reader *reader, Term term, Span word, uint8_t *sides, Span *missing)
{
    if (term == TERM_COLOUR)
        return add_colour(reader, word, sides);
    if (term < TERM_CELL) {
        Range range;
        TRY(read_range(word, &range, reader->error));
        add_range(reader->game, term < TERM_FILE, range, sides);
        return BG_OK;
    }
    Cells cells = {0};
    bg_status status = board_read_cells(reader->game->board, word, &cells, reader->error);
    FOR_EACH (cell, &cells)
        sides[*cell] = UINT8_MAX;
    array_destroy(&cells);
    if (status != BG_ERROR_INPUT || !missing || !span_length(word))
        return status;
    *missing = missing->at ? *missing : word;
    return BG_OK;
}

static bg_status intersect_term(const Reader *reader, Span *span, uint8_t *sides, Span *missing)
{
    TRY(check_budget((size_t)reader->game->cell_count, reader->error));
    int term;
    TRY(scan_choice(span, terms, "a side, 'rank', 'file', 'colour' or 'cells'", &term,
                    reader->error));
    uint8_t wanted[MAX_GAME_CELLS] = {0};
    do {
        TRY(add_word(reader, (Term)term, scan_word(span), wanted, missing));
        scan_char(span, ',');
    } while (!scan_done(span) && !opens_term(*span));
    for (Cell cell = 0; cell < reader->game->cell_count; cell++)
        sides[cell] &= wanted[cell];
    return BG_OK;
}

static bg_status intersect_terms(Reader *reader, const Statement *statement, Span span,
                                 uint8_t *sides)
{
    bool foreign = statement->level < reader->board_level;
    Span missing = {0};
    do
        TRY(intersect_term(reader, &span, sides, foreign ? &missing : NULL));
    while (!scan_done(&span));
    Cell first = 0;
    while (first < reader->game->cell_count && !sides[first])
        first++;
    if (missing.at)
        warn_at(reader, missing,
                "the zone '%.*s' goes without what is not on this board, such as %.*s",
                SPAN_ARGS(statement->name), SPAN_ARGS(missing));
    else if (first == reader->game->cell_count && !foreign)
        warn_at(reader, statement->name, "this adds no cell to the %s '%.*s'",
                statement->keyword == KEY_MARK ? "mark" : "zone", SPAN_ARGS(statement->name));
    return BG_OK;
}

bg_status read_zone_cells(Reader *reader, const Statement *statement, Span span, uint8_t *sides)
{
    const bg_game *game = reader->game;
    Span ahead = span;
    int owner = find_side(game, scan_word(&ahead));
    bool owned = owner != BG_NONE && owner != NEUTRAL;
    memset(sides, owned ? 1 << owner : (1 << game->side_count) - 1, (size_t)game->cell_count);
    return intersect_terms(reader, statement, owned ? ahead : span, sides);
}

bg_status read_zone_statement(Reader *reader, const Statement *statement)
{
    bg_game *game = reader->game;
    Span span = statement->rest;
    Span name = scan_word(&span);
    if (!span_length(name) || find_side(game, name) != BG_NONE || span_is(name, "friend") ||
        span_is(name, "enemy"))
        return scan_expected(statement->rest, "a name for the zone", reader->error);
    uint8_t sides[MAX_GAME_CELLS];
    TRY(read_zone_cells(reader, statement, span, sides));

    int known = find_zone(game, name);
    uint8_t *zone = known == BG_NONE ? NULL : (uint8_t *)game->zones[known].sides;
    if (!zone && game->zone_count == MAX_ZONES)
        return fail_at(reader->error, BG_ERROR_LIMIT, statement->where,
                       "a game is limited to %d zones", MAX_ZONES);
    if (!zone) {
        const char *kept;
        TRY(keep_name(reader, name, &kept));
        TRY(game_add_zone(game, kept, &zone, reader->error));
    }
    for (Cell cell = 0; cell < game->cell_count; cell++)
        zone[cell] |= sides[cell];
    return check_memory(reader, statement->where);
}
