/* Reading the statements of a game, in the order in which they depend on one another. */
#include "text/board/read.h"
#include "text/game/amendment.h"
#include "text/position/position.h"

#include <limits.h>
#include <string.h>

#include "base/ascii.h"

typedef bg_status StatementReader(Reader *reader, const Statement *statement);

static bg_status read_every(Reader *reader, Keyword first, Keyword last, StatementReader *read)
{
    FOR_EACH (statement, &reader->outline.statements)
        if (statement->keyword >= first && statement->keyword <= last)
            TRY(read(reader, statement));
    return BG_OK;
}

/* Reads a statement that a game may have once, or else `otherwise`, if that is not empty. */
static bg_status read_single(Reader *reader, Keyword keyword, const char *otherwise,
                             bg_status (*read)(Reader *reader, Span *span))
{
    const Statement *found = NULL;
    FOR_EACH (statement, &reader->outline.statements) {
        if (statement->keyword == keyword && found)
            return scan_fail(statement->whole, reader->error,
                             "'%.*s' is already stated, on line %d", SPAN_ARGS(found->name),
                             found->where.line);
        if (statement->keyword == keyword)
            found = statement;
    }
    if (!found && !*otherwise)
        return BG_OK;
    Span span = found ? found->rest : span_of(otherwise);
    TRY(read(reader, &span));
    return scan_end(&span, reader->error);
}

static bg_status read_sides(Reader *reader, Span *span)
{
    bg_game *game = reader->game;
    game->side_names[NEUTRAL] = "neutral";
    do {
        Span name = scan_word(span);
        if (game->side_count == MAX_SIDES)
            return fail_at(reader->error, BG_ERROR_LIMIT, span_where(name),
                           "a game is limited to %d sides", MAX_SIDES);
        TRY(check_new_name(reader, name, "side"));
        TRY(keep_name(reader, name, &game->side_names[game->side_count]));
        game->fen.side_letters[game->side_count] = ascii_lower(*name.at);
        game->turns[game->side_count] = (uint8_t)game->side_count;
        game->turn_count = ++game->side_count;
        scan_char(span, ',');
    } while (!scan_done(span));
    return BG_OK;
}

static bg_status read_turns(Reader *reader, Span *span)
{
    bg_game *game = reader->game;
    Span all = *span;
    unsigned seen = 0;
    for (game->turn_count = 0; !scan_done(span); scan_char(span, ',')) {
        Span word = *span;
        int side;
        TRY(read_side(game, span, &side, reader->error));
        if (side == NEUTRAL)
            return scan_fail(word, reader->error, "neutral pieces move on every side's turn");
        if (game->turn_count == MAX_TURNS)
            return fail_at(reader->error, BG_ERROR_LIMIT, span_where(word),
                           "a pattern of turns is limited to %d plies", MAX_TURNS);
        game->turns[game->turn_count++] = (uint8_t)side;
        seen |= 1U << side;
    }
    int idle = __builtin_ctz(~seen);
    return idle < game->side_count
               ? scan_fail(all, reader->error, "%s never has a turn", game->side_names[idle])
               : BG_OK;
}

bg_status read_own_board(const Reader *reader, bg_board **out)
{
    Statements lines = {0};
    bool room = true;
    FOR_EACH (statement, &reader->outline.statements)
        if (statement->keyword == KEY_BOARD)
            room = room && array_push(&lines, statement->whole);
    bg_status status;
    if (!room)
        status = fail_memory(reader->error);
    else if (!lines.count)
        status = scan_fail(reader->outline.name, reader->error,
                           "the game needs a board, such as 'board square 8x8'");
    else
        status = board_read(lines.items, lines.count,
                            (BoardRequest){open_game_board, reader->game->side_names,
                                           reader->game->side_count, true},
                            out, reader->error);
    array_destroy(&lines);
    return status;
}

static bg_status read_board(Reader *reader, const bg_board *other)
{
    bg_game *game = reader->game;
    bool has_own = false;
    FOR_EACH (statement, &reader->outline.statements)
        if (statement->keyword == KEY_BOARD) {
            has_own = true;
            reader->board_level = other ? INT_MAX : statement->level;
        }
    if (other)
        game->board = board_retain(other);
    else
        TRY(read_own_board(reader, &game->board));
    if (!other || !has_own)
        reader->lattice = board_lattice(game->board);
    game->cell_count = bg_board_cell_count(game->board);
    if (game->cell_count > MAX_GAME_CELLS)
        return fail_at(reader->error, BG_ERROR_LIMIT, span_where(reader->outline.name),
                       "a board with a game on it is limited to %d cells, and %s has %d",
                       MAX_GAME_CELLS, bg_board_name(game->board), game->cell_count);
    return BG_OK;
}

static bg_status read_group(Reader *reader, const Statement *statement)
{
    Span span = statement->rest;
    Group group = {.name = scan_word(&span)};
    if (reader->groups.count == MAX_GROUPS)
        return fail_at(reader->error, BG_ERROR_LIMIT, statement->where,
                       "a game is limited to %d groups", MAX_GROUPS);
    TRY(check_new_name(reader, group.name, "group"));
    if (!scan_done(&span))
        TRY(read_kinds(reader, &span, &group.kinds));
    TRY(scan_end(&span, reader->error));
    return array_push(&reader->groups, group) ? BG_OK : fail_memory(reader->error);
}

static bg_status read_captures(Reader *reader, Span *span)
{
    if (!scan_keyword(span, "to") || !scan_keyword(span, "hand"))
        return scan_expected(*span, "'to hand'", reader->error);
    const Span rest = *span;
    reader->game->hands_by_owner = scan_keyword(span, "by");
    if (reader->game->hands_by_owner && !scan_keyword(span, "owner"))
        return scan_expected(*span, "'owner'", reader->error);
    if (reader->game->hands_by_owner && reader->game->side_count != 2)
        return scan_fail(rest, reader->error, "'by owner' is for games of two sides");
    for (int kind = 0; kind < reader->game->kind_count; kind++)
        reader->game->kinds[kind].captured_as = kind;
    return BG_OK;
}

static bg_status read_royalty(Reader *reader, Span *span)
{
    static const char *const forms[] = {"capture", "check", NULL};
    int form;
    TRY(scan_choice(span, forms, "'check' or 'capture'", &form, reader->error));
    reader->game->check = form == 1;
    reader->game->last_royal = scan_keyword(span, "last");
    return BG_OK;
}

static bg_status read_pass_when(Reader *reader, Span *span)
{
    bg_game *game = reader->game;
    Rule *rule = arena_alloc(&game->arena, 1, sizeof *rule);
    if (!rule)
        return fail_memory(reader->error);
    if (!scan_keyword(span, "pass") || !opens_rule_part(*span))
        return scan_expected(*span, "'pass when' and some tests", reader->error);
    const Statement statement = {.name = span_of("pass"), .where = span_where(*span)};
    TRY(read_position_rule(reader, &statement, scan_rest(span), rule));
    game->pass_when = (RuleList){rule, 1};
    game->forced_pass = true;
    return BG_OK;
}

static bg_status read_stalemate(Reader *reader, Span *span)
{
    static const char *const verdicts[] = {"draw", "win", "lose", "tally", NULL};
    reader->game->forced_pass = scan_keyword(span, "pass");
    scan_char(span, ',');
    int verdict = VERDICT_DRAW;
    if (!reader->game->forced_pass || !scan_done(span))
        TRY(scan_choice(span, verdicts, "'pass', 'draw', 'win', 'lose' or 'tally'", &verdict,
                        reader->error));
    reader->game->stalemate = (Verdict)verdict;
    return !reader->game->forced_pass && scan_char(span, ',') ? read_pass_when(reader, span)
                                                              : BG_OK;
}

static bg_status read_side_letters(Reader *reader, Span *span)
{
    char *letters = reader->game->fen.side_letters;
    for (int side = 0; side < reader->game->side_count; side++) {
        Span word = scan_word(span);
        if (span_length(word) != 1 || !ascii_is_lower(*word.at) ||
            memchr(letters, *word.at, (size_t)side))
            return scan_expected(word, "a small letter of its own for each side", reader->error);
        letters[side] = *word.at;
    }
    return BG_OK;
}

static bg_status read_fen(Reader *reader, Span *span)
{
    static const char *const settings[] = {"sides",    "marker", "files",   "sfen",
                                           "counting", "supply", "unmoved", NULL};
    enum { SIDES, MARKER, FILES, SFEN, COUNTING, SUPPLY, UNMOVED };
    FenStyle *style = &reader->game->fen;
    do {
        int setting;
        TRY(scan_choice(span, settings,
                        "'sides', 'marker', 'files', 'sfen', 'counting', 'supply' or 'unmoved'",
                        &setting, reader->error));
        if (setting == SIDES)
            TRY(read_side_letters(reader, span));
        if (setting == MARKER)
            TRY(read_kind(reader->game, scan_word(span), &style->marker_kind, reader->error));
        if (setting == SFEN && reader->game->side_count != 2)
            return scan_fail(*span, reader->error, "SFEN is for games of two sides");
        style->rook_files |= setting == FILES;
        style->reads_sfen |= setting == SFEN;
        style->counting |= setting == COUNTING;
        style->unmoved |= setting == UNMOVED;
        style->supply |= setting == SUPPLY;
    } while (scan_char(span, ','));
    return BG_OK;
}

/* A notation that cannot name the cells of another board does not apply there. */
static bg_status read_notation(Reader *reader, Span *span)
{
    static const char *const names[] = {"usi", "ucci", NULL};
    bg_game *game = reader->game;
    do {
        int is_ucci;
        TRY(scan_choice(span, names, "'usi' or 'ucci'", &is_ucci, reader->error));
        *(is_ucci ? &game->text.reads_ucci : &game->text.reads_usi) =
            !check_notation(game->board, is_ucci ? BG_NOTATION_UCCI : BG_NOTATION_USI, NULL);
        scan_char(span, ',');
    } while (!scan_done(span));
    return BG_OK;
}

bg_status read_position_rule(Reader *reader, const Statement *statement, Span span, Rule *out)
{
    Rule rule = {.where = statement->where};
    TRY(keep_name(reader, statement->name, &rule.name));
    Sketch sketch = sketch_new(reader, 0);
    Rules rules = {0};
    bg_status status = read_rule(&sketch, span, rule, &rules);
    if (status == BG_OK)
        *out = rules.items[0];
    array_destroy(&rules);
    return status;
}

void *room_for_statements(Reader *reader, Keyword keyword, size_t size)
{
    size_t count = 0;
    FOR_EACH (statement, &reader->outline.statements)
        count += statement->keyword == keyword;
    return arena_alloc(&reader->game->arena, count, size);
}

static bg_status read_about(Reader *reader)
{
    char *about;
    TRY(outline_about(&reader->outline, &about, reader->error));
    bg_status status = keep_name(reader, span_of(about), &reader->game->about);
    bg_text_free(about);
    return status;
}

/* The `start` statements are one text: a copy of their file, blank but for what they say. */
static bg_status read_start(Reader *reader)
{
    bg_game *game = reader->game;
    Start *start = NULL;
    char *text = NULL;
    FOR_EACH (statement, &reader->outline.statements) {
        if (statement->keyword != KEY_START)
            continue;
        const Source *file = statement->rest.source;
        if (!start) {
            start = arena_alloc(&game->arena, 1, sizeof *start);
            text = arena_string(&game->arena, file->text, file->length);
            if (!start || !text)
                return fail_memory(reader->error);
            for (size_t i = 0; i < file->length; i++)
                text[i] = text[i] == '\n' ? '\n' : ' ';
            start->is_foreign = statement->level < reader->board_level;
            start->source = (Source){file->name, text, file->length};
            start->text = (Span){&start->source, text + (statement->rest.at - file->text), NULL};
        }
        memcpy(text + (statement->rest.at - file->text), statement->rest.at,
               span_length(statement->rest));
        start->text.end = text + (statement->rest.end - file->text);
    }
    game->start = start;
    return BG_OK;
}

bg_status read_game(Reader *reader, const bg_board *board)
{
    bg_game *game = reader->game;
    game->fen.marker_kind = BG_NONE;
    TRY(keep_name(reader, reader->outline.title, &game->name));
    TRY(read_about(reader));
    if (board)
        outline_drop_private(&reader->outline);
    TRY(read_single(reader, KEY_SIDES, "white black", read_sides));
    TRY(read_single(reader, KEY_TURNS, "", read_turns));
    TRY(read_board(reader, board));
    TRY(declare_kinds(reader));
    TRY(read_every(reader, KEY_ZONE, KEY_ZONE, read_zone_statement));
    TRY(read_every(reader, KEY_GROUP, KEY_GROUP, read_group));
    TRY(declare_sets(reader));
    TRY(read_single(reader, KEY_CAPTURES, "", read_captures));
    TRY(read_single(reader, KEY_ROYALTY, "check", read_royalty));
    TRY(read_single(reader, KEY_FEN, "", read_fen));
    TRY(read_single(reader, KEY_NOTATION, "", read_notation));
    TRY(declare_counters(reader));
    TRY(read_pieces(reader));
    TRY(read_ply_rules(reader));
    TRY(read_single(reader, KEY_STALEMATE, "", read_stalemate));
    TRY(read_scores(reader));
    TRY(read_sets(reader));
    TRY(read_endings_and_safety(reader));
    TRY(read_compulsions(reader));
    TRY(read_start(reader));
    TRY(read_look(reader));
    TRY(game_finish(game, reader->error));
    TRY(learn_from_start(reader));
    formulas_fill_zones(game);
    return finish_warnings(reader);
}
