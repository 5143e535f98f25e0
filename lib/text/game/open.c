#include "text/game/open.h"

#include "import/import.h"

#include <string.h>

static bg_status refuse_unknown(const Builtin *builtins, Span name, bg_error *error)
{
    const bool wants_game = builtins == builtin_games;
    Span size = name;
    scan_token(&size);
    if (wants_game && !scan_done(&size) && *size.at >= '1' && *size.at <= '9')
        return scan_fail(name, error, "'%.*s' has the form of a board, where a game is needed",
                         SPAN_ARGS(name));
    if (wants_game && builtin_find(builtin_conditions, name))
        return scan_fail(name, error, "'%.*s' is a condition, which needs a game, as in chess+%.*s",
                         SPAN_ARGS(name), SPAN_ARGS(name));
    if (!wants_game && builtin_find(builtin_games, name))
        return scan_fail(name, error, "'%.*s' is a game, and only a condition can be added to one",
                         SPAN_ARGS(name));
    Suggestion near = suggestion_for(name.at, span_length(name));
    for (; builtins->name; builtins++)
        suggestion_offer(&near, builtins->name);
    return scan_fail(name, error, "there is no built-in %s or file named '%.*s'%s",
                     wants_game ? "game" : "condition", SPAN_ARGS(name), suggestion_text(&near));
}

static bool is_bare(Span name)
{
    return !memchr(name.at, '.', span_length(name)) && !memchr(name.at, '/', span_length(name));
}

/* Writes where the file of a name would be, and says whether it is there. */
static bool find_file(Span name, Buffer *path)
{
    const char *slash = name.source && *name.at != '/' ? strrchr(name.source->name, '/') : NULL;
    if (slash)
        buffer_append(path, name.source->name, (size_t)(slash + 1 - name.source->name));
    buffer_append(path, name.at, span_length(name));
    if (is_bare(name) && file_kind(buffer_text(path)) == FILE_NONE)
        buffer_printf(path, ".bg");
    return file_kind(buffer_text(path)) != FILE_NONE;
}

/* A game that came with format 2 must not take the place of a file that had its name before. */
static bool yields_to_file(const Builtin *game)
{
    static const char heading[] = "format 2";
    return strncmp((const char *)game->text, heading, strlen(heading)) == 0;
}

/* A name with a source stands in a definition. Any other is the caller's own. */
static bg_status open_file(Arena *arena, Span name, const char *path, Span *out, bg_error *error)
{
    if (name.source)
        TRY(located(file_refuse_special(path, error), name, error));
    return import_read_file(arena, path, out, error);
}

static bg_status open_text(Arena *arena, const Builtin *builtins, Span name, bool *is_builtin,
                           Span *out, bg_error *error)
{
    const Builtin *builtin = builtin_find(builtins, name);
    const bool is_fixed = builtin && (*is_builtin || !yields_to_file(builtin));
    *is_builtin = is_fixed;
    if (is_fixed)
        return source_from_builtin(arena, builtin, out, error);
    Buffer path = {0};
    const bool exists = find_file(name, &path);
    bg_status status;
    if (path.failed)
        status = fail_memory(error);
    else if ((*is_builtin = builtin && file_kind(buffer_text(&path)) != FILE_PLAIN))
        status = source_from_builtin(arena, builtin, out, error);
    else if (!exists && is_bare(name))
        status = refuse_unknown(builtins, name, error);
    else
        status = open_file(arena, name, buffer_text(&path), out, error);
    buffer_destroy(&path);
    return status;
}

bg_status definition_open(Arena *arena, Span name, bool *is_builtin, Span *out, bg_error *error)
{
    return open_text(arena, builtin_games, name, is_builtin, out, error);
}

bg_status condition_open(Arena *arena, Span name, Span *out, bg_error *error)
{
    return open_text(arena, builtin_conditions, name, &(bool){true}, out, error);
}

/* False if memory has run out. */
static bool look_for_file(Span name, bool *exists)
{
    Buffer path = {0};
    *exists = find_file(name, &path);
    const bool failed = path.failed;
    buffer_destroy(&path);
    return !failed;
}

bg_status definition_choice(Arena *arena, Span *name, const char **choice, bg_error *error)
{
    *choice = NULL;
    const char *after = name->end;
    while (after > name->at && after[-1] != ':' && after[-1] != '/')
        after--;
    if (after <= name->at + 1 || after == name->end || after[-1] != ':')
        return BG_OK;
    const Span file = {name->source, name->at, after - 1};
    bool is_whole = false, is_file = false;
    if (!look_for_file(*name, &is_whole) || !look_for_file(file, &is_file))
        return fail_memory(error);
    if (is_whole || (!is_file && is_bare(file)))
        return BG_OK;
    *choice = arena_string(arena, after, (size_t)(name->end - after));
    *name = file;
    return *choice ? BG_OK : fail_memory(error);
}

bg_status definition_split(Span *name, Span *condition, bg_error *error)
{
    *condition = (Span){0};
    const char *after = name->end;
    while (after > name->at && after[-1] != '+')
        after--;
    if (after == name->at)
        return BG_OK;
    const char *colon = memchr(after, ':', (size_t)(name->end - after));
    bool exists = false, has_choice = false;
    if (!look_for_file(*name, &exists) ||
        (colon && !look_for_file((Span){name->source, name->at, colon}, &has_choice)))
        return fail_memory(error);
    if (exists || has_choice)
        return BG_OK;
    const Span whole = *name;
    *condition = scan_rest(&(Span){whole.source, after, whole.end});
    *name = scan_rest(&(Span){whole.source, whole.at, after - 1});
    if (span_length(*condition) && span_length(*name))
        return BG_OK;
    return scan_fail(whole, error, "'%.*s' needs a game before each '+' and a condition after it",
                     SPAN_ARGS(whole));
}
