/* Reading `picture` and `mark`, which say how a game is drawn. */
#include "text/game/look.h"

enum { LONGEST_TEXT = 32, LONGEST_CAPTION = 1000, MOST_MARKINGS = 64 };

bool scan_colour(Span *span, Colour *out)
{
    Span rest = *span;
    int index = COLOUR_GREY - COLOUR_WHITE;
    if (!scan_keyword(span, "gray")) {
        if (scan_choice(&rest, colour_names, "", &index, NULL) != BG_OK)
            return false;
        *span = rest;
    }
    *out = (Colour)(COLOUR_WHITE + index);
    return true;
}

static bg_status refuse_open_quote(const Reader *reader, Span text)
{
    return scan_fail(text, reader->error,
                     "this text has no closing quote, or a '#' in it starts a comment");
}

bg_status read_texts(Reader *reader, Span *span, Texts *out)
{
    for (size_t count = 0; scan_char(span, '"'); out->count = ++count) {
        Span text = {span->source, span->at, memchr(span->at, '"', span_length(*span))};
        if (!text.end)
            return refuse_open_quote(reader, *span);
        if (count == COUNT_OF(out->items) || utf8_count(text.at, span_length(text)) > LONGEST_TEXT)
            return fail_at(reader->error, BG_ERROR_LIMIT, span_where(text),
                           "a statement is limited to %zu texts of %d characters",
                           COUNT_OF(out->items), LONGEST_TEXT);
        TRY(keep_name(reader, text, &out->items[count]));
        span->at = text.end + 1;
    }
    return BG_OK;
}

static bg_status read_cells(Reader *reader, Span *span, Look *look)
{
    static const char *const styles[] = {"chequered", "plain", "points", NULL};
    int style = CELLS_CHEQUERED;
    if (!scan_keyword(span, "checkered"))
        TRY(scan_choice(span, styles, "'chequered', 'plain' or 'points'", &style, reader->error));
    look->cells = (CellStyle)style;
    return BG_OK;
}

static bg_status read_turn(Reader *reader, Span *span, Look *look)
{
    return scan_integer(span, -359, 359, "degrees clockwise", &look->turn, reader->error);
}

static bg_status read_caption(Reader *reader, Span *span, Look *look)
{
    Span text = scan_rest(span);
    const bool quoted = span_length(text) && *text.at == '"';
    const char *close = quoted ? memchr(text.at + 1, '"', span_length(text) - 1) : NULL;
    if (quoted && !close)
        return refuse_open_quote(reader, text);
    if (close && close == text.end - 1)
        text = (Span){text.source, text.at + 1, text.end - 1};
    if (scan_done(&text))
        return scan_expected(text, "the caption's text", reader->error);
    if (utf8_count(text.at, span_length(text)) > LONGEST_CAPTION)
        return fail_at(reader->error, BG_ERROR_LIMIT, span_where(text),
                       "a caption is limited to %d characters", LONGEST_CAPTION);
    return keep_name(reader, text, &look->caption);
}

/* Sides that are left out get colours later, as a variant may have more than it inherits. */
static bg_status read_colours(Reader *reader, Span *span, Look *look)
{
    int side = 0;
    do {
        if (side == MAX_SIDES || !scan_colour(span, &look->colours[side++]))
            return scan_expected(*span, "a colour for each side, such as 'red black'",
                                 reader->error);
        scan_char(span, ',');
    } while (!scan_done(span));
    return BG_OK;
}

static bg_status read_hidden(Reader *reader, Span *span, Look *look)
{
    static const char *const parts[] = {"names", "key", "links", "nothing", NULL};
    do {
        int part;
        TRY(scan_choice(span, parts, "'names', 'key', 'links' or 'nothing'", &part, reader->error));
        look->hides_names |= part == 0;
        look->hides_key |= part == 1;
        look->hides_links |= part == 2;
        scan_char(span, ',');
    } while (!scan_done(span));
    return BG_OK;
}

/* Refuses a statement that was written for a line board, and can only be drawn on cells. */
static bg_status require_faces(const Reader *reader, const Statement *statement)
{
    if (statement->level < reader->board_level ||
        bg_board_form(reader->game->board) != BG_FORM_LINES)
        return BG_OK;
    return scan_fail(statement->whole, reader->error,
                     "this needs cells, and a line board has only points");
}

static bg_status check_colour_count(const Reader *reader, const Statement *statement,
                                    const Look *look)
{
    const int sides = reader->game->side_count;
    if (statement->level < reader->outline.level || sides == MAX_SIDES || !look->colours[sides])
        return BG_OK;
    return scan_fail(statement->whole, reader->error, "there are more colours than the %d sides",
                     sides);
}

static bg_status read_settings(Reader *reader, Look *look)
{
    static const char *const names[] = {"cells", "turned", "caption", "colours", "hide", NULL};
    static bg_status (*const readers[])(Reader *, Span *, Look *) = {
        read_cells, read_turn, read_caption, read_colours, read_hidden};
    int lines[COUNT_OF(readers)] = {0};
    FOR_EACH (statement, &reader->outline.statements) {
        if (statement->keyword != KEY_PICTURE)
            continue;
        Span span = statement->rest;
        int setting;
        TRY(scan_choice(&span, names, "'cells', 'turned', 'caption', 'colours' or 'hide'", &setting,
                        reader->error));
        if (lines[setting])
            return scan_fail(statement->whole, reader->error,
                             "'picture %s' is already stated, on line %d", names[setting],
                             lines[setting]);
        lines[setting] = statement->where.line;
        /* A caption, like `about`, speaks of one game and not of its variants. */
        if (readers[setting] == read_caption &&
            statement->rest.source != reader->outline.name.source)
            continue;
        TRY(readers[setting](reader, &span, look));
        TRY(scan_end(&span, reader->error));
        if (readers[setting] == read_cells && look->cells != CELLS_POINTS)
            TRY(require_faces(reader, statement));
        if (readers[setting] == read_colours)
            TRY(check_colour_count(reader, statement, look));
    }
    return BG_OK;
}

static bool is_taken(const bg_game *game, const Look *look, Colour colour)
{
    for (int side = 0; side < game->side_count; side++)
        if (look->colours[side] == colour)
            return true;
    return false;
}

/* A side that is named after a colour gets it, and the others get those that are left. */
static void complete_colours(const bg_game *game, Look *look)
{
    for (int side = 0; side < game->side_count; side++) {
        Span name = span_of(game->side_names[side]);
        Colour named;
        if (!look->colours[side] && scan_colour(&name, &named) && !is_taken(game, look, named))
            look->colours[side] = named;
    }
    for (int side = 0; side < game->side_count; side++)
        for (Colour next = COLOUR_WHITE; !look->colours[side]; next++)
            look->colours[side] = is_taken(game, look, next) ? COLOUR_USUAL : next;
    look->colours[NEUTRAL] = is_taken(game, look, COLOUR_VIOLET) ? COLOUR_GREY : COLOUR_VIOLET;
}

/* A mark has its own cells, or else those of the zone of its name. */
static bg_status read_marked_cells(Reader *reader, const Statement *statement, Span span,
                                   Marking *marking)
{
    bg_game *game = reader->game;
    if (scan_done(&span)) {
        Span name = statement->name;
        int zone;
        TRY(read_zone(reader, &name, &zone));
        marking->sides = game->zones[zone].sides;
        return BG_OK;
    }
    uint8_t *sides = arena_alloc(&game->arena, (size_t)game->cell_count, 1);
    marking->sides = sides;
    return sides ? read_zone_cells(reader, statement, span, sides) : fail_memory(reader->error);
}

static bg_status read_marking(Reader *reader, const Statement *statement, Look *look)
{
    static const char *const styles[] = {"shade",   "outline",  "dots",      "text",  "rim",
                                         "corners", "brackets", "diagonals", "clear", NULL};
    Span span = statement->rest;
    Marking marking = {0};
    int style;
    if (!span_length(scan_word(&span)))
        return scan_expected(span, "a zone, or a name for the mark", reader->error);
    TRY(keep_name(reader, statement->name, &marking.name));
    TRY(scan_choice(&span, styles, "a style of mark, such as 'shade', 'outline' or 'dots'", &style,
                    reader->error));
    marking.style = (MarkingStyle)style;
    if (style >= MARKING_RIM)
        TRY(require_faces(reader, statement));
    /* The keyword tells a colour from the side of that name, which may open the cells. */
    if (scan_keyword(&span, "colour") && !scan_colour(&span, &marking.colour))
        return scan_expected(span, "a colour, such as 'red'", reader->error);
    TRY(read_texts(reader, &span, &marking.texts));
    if (style == MARKING_CLEAR && look->cells != CELLS_POINTS &&
        statement->level >= reader->outline.own_level)
        warn_at(reader, statement->name, "'clear' has no effect without 'picture cells points'");
    if (style == MARKING_TEXT && !marking.texts.count)
        return scan_expected(span, "a text in quotes", reader->error);
    if (!scan_done(&span) && statement->level < reader->board_level)
        return BG_OK; /* its cells were chosen for another board */
    if (look->markings.count == MOST_MARKINGS)
        return fail_at(reader->error, BG_ERROR_LIMIT, statement->where,
                       "a game is limited to %d marks", MOST_MARKINGS);
    TRY(read_marked_cells(reader, statement, span, &marking));
    look->markings.items[look->markings.count++] = marking;
    return BG_OK;
}

bg_status read_look(Reader *reader)
{
    bg_game *game = reader->game;
    Look *look = arena_alloc(&game->arena, 1, sizeof *look);
    Marking *markings = arena_alloc(&game->arena, MOST_MARKINGS, sizeof *markings);
    if (!look || !markings)
        return fail_memory(reader->error);
    game->look = look;
    look->markings.items = markings;
    TRY(read_settings(reader, look));
    complete_colours(game, look);
    FOR_EACH (statement, &reader->outline.statements)
        if (statement->keyword == KEY_MARK)
            TRY(read_marking(reader, statement, look));
    return read_figures(reader, look);
}
