/* Follows a definition to the files that it names, and hands their statements to a Merger. */
#include "text/game/outline.h"

#include "import/board/import.h"
#include "import/import.h"
#include "text/board/read.h"
#include "text/game/merge.h"
#include "text/game/open.h"

#include <stdio.h>
#include <string.h>

enum { DEEPEST_EXTENDS = 32, MOST_CONDITIONS = 32 };

const char *const keyword_names[] = {
    "game",     "condition", "with",       "format", "without", "piece",     "pieces",  "board",
    "about",    "sides",     "turns",      "zone",   "set",     "group",     "start",   "royalty",
    "safe",     "draw",      "win",        "lose",   "tally",   "stalemate", "fen",     "notation",
    "captures", "compel",    "counter",    "turn",   "losers",  "score",     "picture", "mark",
    "betza",    "rule",      "mimic",      "drop",   "like",    "royal",     "carry",   "captured",
    "resets",   "alias",     "figure",     "then",   "promote", "may",       "must",    "also",
    "option",   "forbid",    "compulsory", NULL,
};

typedef struct {
    Arena *arena;
    Outline *outline;
    const char *files[DEEPEST_EXTENDS + 1]; /* from the first read to the one being read */
    int depth;
    bool in_builtin; /* the last game that was opened is built in */
    enum { AS_GAME, AS_ADDED, AS_INCLUDED, AS_LISTED } role; /* of the file being read */
    Merger merger;
    bg_error *error;
} Outliner;

static bool is_any_of(Span word, const char *const *list)
{
    for (; *list; list++)
        if (span_is(word, *list))
            return true;
    return false;
}

bool opens_rule_part(Span span)
{
    static const char *const parts[] = {"when", "do", "ride", "each", "written", "for", NULL};
    return is_any_of(scan_word(&span), parts);
}

bool is_count_ending(const Statement *statement)
{
    Span rest = statement->rest;
    int count;
    return scan_keyword(&rest, "after") &&
           (statement->keyword == KEY_DRAW || span_integer(scan_word(&rest), &count));
}

void offer_span(Suggestion *near, Span name)
{
    char text[96];
    snprintf(text, sizeof text, "%.*s", SPAN_ARGS(name));
    suggestion_offer(near, text);
}

static bg_status read_keyword(Statement *statement, bg_error *error)
{
    Span word = scan_word(&statement->rest);
    statement->keyword = KEY_BOARD;
    if (is_any_of(word, board_keywords))
        return BG_OK;
    for (statement->keyword = KEY_GAME; keyword_names[statement->keyword]; statement->keyword++)
        if (span_is(word, keyword_names[statement->keyword]))
            return BG_OK;
    Suggestion near = suggestion_for(word.at, span_length(word));
    for (const char *const *name = keyword_names; *name; name++)
        suggestion_offer(&near, *name);
    for (const char *const *name = board_keywords; *name; name++)
        suggestion_offer(&near, *name);
    Span line = statement->whole;
    Span token = scan_token(&line);
    return scan_fail(token, error, "no statement begins with '%.*s'%s", SPAN_ARGS(token),
                     suggestion_text(&near));
}

static bg_status read_file(Outliner *o, Span text);

void outline_drop_private(Outline *outline)
{
    size_t kept = 0;
    FOR_EACH (statement, &outline->statements)
        if (!statement->is_private)
            outline->statements.items[kept++] = *statement;
    outline->statements.count = kept;
}

static bg_status refuse_conditions(const Outliner *o, Span name)
{
    return fail_at(o->error, BG_ERROR_LIMIT, span_where(name),
                   "a game is limited to %d conditions, in files that lie at most %d deep",
                   MOST_CONDITIONS, DEEPEST_EXTENDS);
}

static bg_status read_condition(Outliner *o, Span name, bool added)
{
    if (o->depth == DEEPEST_EXTENDS || o->outline->conditions.count == MOST_CONDITIONS)
        return refuse_conditions(o, name);
    Span text = name;
    bg_status status = condition_open(o->arena, name, &text, o->error);
    if (status != BG_OK) {
        error_locate(o->error, span_where(name));
        return status;
    }
    const Outliner outer = *o;
    merge_begin_level(&o->merger);
    o->role = added ? AS_ADDED : AS_INCLUDED;
    o->depth++;
    status = read_file(o, text);
    o->role = outer.role;
    o->depth = outer.depth;
    return status;
}

static bg_status read_game_text(Outliner *o, Span text, const char *choice)
{
    Outline *outline = o->outline;
    const Source *given = text.source;
    TRY(import_as_definition(o->arena, &text, choice, outline->import, &outline->warnings,
                             o->error));
    outline->is_imported |= text.source != given;
    return read_file(o, text);
}

static bg_status read_game_file(Outliner *o, Span name)
{
    Span text = name;
    const char *choice = NULL;
    TRY(definition_choice(o->arena, &name, &choice, o->error));
    bg_status status = definition_open(o->arena, name, &o->in_builtin, &text, o->error);
    if (status != BG_OK) {
        error_locate(o->error, span_where(name));
        return status;
    }
    for (int i = 0; i < o->depth && !o->in_builtin; i++)
        if (file_is_same(o->files[i], text.source->name))
            return scan_fail(name, o->error, "'%.*s' extends itself, in a cycle", SPAN_ARGS(name));
    return read_game_text(o, text, choice);
}

/* Reads GAME+CONDITION+..., of which `later` conditions have been cut off. */
static bg_status read_named(Outliner *o, Span name, int later)
{
    Span condition = {0};
    TRY(definition_split(&name, &condition, o->error));
    if (!condition.at)
        return read_game_file(o, name);
    if (later == MOST_CONDITIONS)
        return refuse_conditions(o, condition);
    TRY(read_named(o, name, later + 1));
    outline_drop_private(o->outline);
    return read_condition(o, condition, true);
}

static bg_status read_parent(Outliner *o, Span name)
{
    if (!span_length(name))
        return scan_expected(name, "a game to extend", o->error);
    if (o->depth == DEEPEST_EXTENDS)
        return fail_at(o->error, BG_ERROR_LIMIT, span_where(name),
                       "'extends' is limited to a depth of %d", DEEPEST_EXTENDS);
    o->depth++;
    TRY(read_named(o, name, 0));
    o->depth--;
    outline_drop_private(o->outline);
    merge_begin_level(&o->merger);
    merge_without_about(&o->merger);
    return BG_OK;
}

static bg_status add_to_title(const Outliner *o, Span name)
{
    const size_t length = span_length(o->outline->title);
    char *title = arena_alloc(o->arena, length + span_length(name) + 2, 1);
    if (!title)
        return fail_memory(o->error);
    memcpy(title, o->outline->title.at, length);
    title[length] = '+';
    memcpy(title + length + 1, name.at, span_length(name));
    o->outline->title = span_of(title);
    return BG_OK;
}

static bg_status read_condition_header(Outliner *o, Span rest)
{
    Outline *outline = o->outline;
    const Span name = scan_token(&rest);
    if (!span_length(name))
        return scan_expected(rest, "the condition's name", o->error);
    TRY(scan_end(&rest, o->error));
    FOR_EACH (other, &outline->conditions)
        if (span_same(other->name, name))
            return fail(o->error, BG_ERROR_INPUT, "%.*s already has the condition %.*s",
                        SPAN_ARGS(outline->title), SPAN_ARGS(name));
    if (!array_push(&outline->conditions, (Condition){name, outline->level}))
        return fail_memory(o->error);
    return o->role == AS_ADDED ? add_to_title(o, name) : BG_OK;
}

static bg_status read_header(Outliner *o, Span rest)
{
    Span name = scan_token(&rest);
    if (!span_length(name))
        return scan_expected(rest, "the game's name", o->error);
    if (!scan_done(&rest)) {
        static const char *const extends[] = {"extends", NULL};
        int choice;
        TRY(scan_choice(&rest, extends, "'extends' after a name of one word", &choice, o->error));
        TRY(read_parent(o, scan_rest(&rest)));
    }
    o->outline->name = o->outline->title = name;
    o->outline->own_level = o->outline->level;
    return BG_OK;
}

/* A file has one heading, which comes first and fits its role. */
static bg_status check_heading(const Outliner *o, const Statement *statement, bool named)
{
    const Keyword keyword = statement->keyword;
    const bool is_heading = keyword == KEY_GAME || keyword == KEY_CONDITION;
    const char *fault = NULL;
    if (named)
        fault = is_heading ? "a file defines one game, or one condition" : NULL;
    else if (o->role != AS_GAME && keyword != KEY_CONDITION)
        fault = "a condition begins with 'condition NAME'; a game cannot be added to another";
    else if (o->role == AS_GAME && keyword == KEY_CONDITION)
        fault = "this file defines a condition, which needs a game, as in GAME+FILE";
    else if (!is_heading)
        fault = "a game begins with 'game NAME'";
    return fault ? scan_fail(statement->whole, o->error, "%s", fault) : BG_OK;
}

static bg_status read_statement(Outliner *o, Statement statement, bool *named)
{
    if (!*named && scan_char(&(Span){NULL, statement.whole.at, statement.whole.end}, '<'))
        return scan_fail(statement.whole, o->error,
                         "this file defines no game: it is markup, with no Diagram's pieces in it");
    statement.is_private = scan_keyword(&statement.rest, "private");
    if (statement.is_private)
        statement.whole = statement.rest = scan_rest(&statement.rest);
    const bg_status known = read_keyword(&statement, o->error);
    if (known != BG_OK && !*named && board_import_knows(statement.whole.source->name))
        return scan_fail(
            statement.whole, o->error,
            "this file defines no game: it is a board, for a game's 'board' statement");
    TRY(known);
    if (statement.is_private && statement.keyword <= KEY_ABOUT)
        return scan_fail(statement.whole, o->error, "this statement cannot be private");
    if (statement.keyword == KEY_FORMAT)
        return BG_OK;
    if (!*named && statement.keyword == KEY_BOARD)
        return scan_fail(
            statement.whole, o->error,
            "this file defines no game: it begins with a board, and not with 'game NAME'");
    TRY(check_heading(o, &statement, *named));
    if (o->role == AS_LISTED && statement.keyword != KEY_ABOUT && *named)
        return BG_OK;
    *named = true;
    statement.level = o->outline->level;
    if (statement.keyword == KEY_WITH ||
        (statement.keyword == KEY_ABOUT && o->role == AS_INCLUDED)) {
        o->merger.block = BG_NONE;
        return BG_OK;
    }
    switch (statement.keyword) {
    case KEY_GAME:
        return read_header(o, statement.rest);
    case KEY_CONDITION:
        return read_condition_header(o, statement.rest);
    case KEY_WITHOUT:
        return merge_without(&o->merger, statement);
    case KEY_PIECE:
    case KEY_PIECES:
        return merge_block(&o->merger, statement);
    default:
        return merge_statement(&o->merger, statement, o->role != AS_GAME);
    }
}

/* The place of a statement, found from that of the one before. */
static Where place_after(Span statement, const char *previous, int previous_line)
{
    while (previous > statement.source->text && previous[-1] != '\n')
        previous--;
    Source tail = {statement.source->name, previous, 0};
    Where where = span_where((Span){&tail, statement.at, statement.end});
    where.line += previous_line - 1;
    return where;
}

/* This comes first, since nothing else in a newer file need make sense. */
static bg_status check_format(const Statements *lines, bg_error *error)
{
    FOR_EACH (line, lines) {
        Span rest = *line;
        if (scan_keyword(&rest, "format"))
            TRY(source_read_format(rest, error));
    }
    return BG_OK;
}

/* The conditions that a file includes come after all its own statements. */
static bg_status read_included(Outliner *o, const Statements *lines)
{
    FOR_EACH (line, lines) {
        Span rest = *line;
        if (o->role == AS_LISTED || !scan_keyword(&rest, "with"))
            continue;
        do {
            const Span name = scan_until(&rest, ",");
            if (!span_length(name))
                return scan_expected(rest, "the name of a condition", o->error);
            const bg_status status = read_condition(o, name, false);
            if (status == BG_ERROR_INPUT)
                error_locate(o->error, span_where(name));
            TRY(status);
            scan_char(&rest, ',');
        } while (!scan_done(&rest));
    }
    return BG_OK;
}

static bg_status read_file(Outliner *o, Span text)
{
    o->files[o->depth] = text.source->name;
    Statements lines = {0};
    bg_status status = source_statements(o->arena, text, &lines, o->error);
    if (status == BG_OK)
        status = check_format(&lines, o->error);
    bool named = false;
    Where where = {0};
    for (size_t i = 0; i < lines.count && status == BG_OK; i++) {
        Span line = lines.items[i];
        where = i ? place_after(line, lines.items[i - 1].at, where.line) : span_where(line);
        status =
            read_statement(o, (Statement){.whole = line, .rest = line, .where = where}, &named);
    }
    if (status == BG_OK)
        status = read_included(o, &lines);
    array_destroy(&lines);
    const char *heading = o->role == AS_GAME ? "game" : "condition";
    if (status == BG_OK && !named)
        return scan_fail(text, o->error, "a %s begins with '%s NAME', and this text has none",
                         heading, heading);
    return status;
}

static Outliner outliner_for(Arena *arena, Outline *outline, bg_error *error)
{
    return (Outliner){arena, outline, .merger = {outline, BG_NONE, .error = error}, .error = error};
}

bg_status outline_read(Arena *arena, Span text, Outline *out, bg_error *error)
{
    Outliner o = outliner_for(arena, out, error);
    return read_game_text(&o, text, NULL);
}

bg_status outline_read_named(Arena *arena, Span name, Outline *out, bg_error *error)
{
    Outliner o = outliner_for(arena, out, error);
    return read_named(&o, name, 0);
}

bg_status outline_read_condition(Arena *arena, Span text, Outline *out, bg_error *error)
{
    Outliner o = outliner_for(arena, out, error);
    o.role = AS_LISTED;
    return read_file(&o, text);
}

void outline_blame_condition(const Outline *outline, bg_error *error)
{
    FOR_EACH (condition, &outline->conditions) {
        if (!error || error->status != BG_ERROR_INPUT ||
            strcmp(error->file, condition->name.source->name) != 0)
            continue;
        const bg_error old = *error;
        error_set(error, old.status, (Where){old.file, old.line, old.column},
                  "%.*s cannot be added to %.*s: %s", SPAN_ARGS(condition->name),
                  SPAN_ARGS(outline->name), old.cause);
        return;
    }
}

bg_status outline_about(const Outline *outline, char **out, bg_error *error)
{
    Buffer about = {0};
    FOR_EACH (statement, &outline->statements)
        for (Span span = statement->rest; statement->keyword == KEY_ABOUT && !scan_done(&span);) {
            Span word = scan_token(&span);
            buffer_append(&about, " ", about.bytes.count > 0);
            buffer_append(&about, word.at, span_length(word));
        }
    return buffer_finish(&about, out, error);
}

void outline_destroy(Outline *outline)
{
    array_destroy(&outline->statements);
    array_destroy(&outline->blocks);
    array_destroy(&outline->conditions);
    buffer_destroy(&outline->warnings);
}
