#include "text/source.h"

#include <stdio.h>
#include <string.h>

#include "base/buffer.h"

static const struct {
    const char *written, *meant;
} lookalikes[] = {
    {"\r\n", "\n"},  {"\r", "\n"},    {"\t", " "},      {"\uFEFF", ""},
    {"\u00A0", " "}, {"\u2009", " "}, {"\u202F", " "},  {"\u200B", ""},
    {"\u00D7", "x"}, {"\u2212", "-"}, {"\u2013", "-"},  {"\u2026", ".."},
    {"\u2018", "'"}, {"\u2019", "'"}, {"\u201C", "\""}, {"\u201D", "\""},
};

const Builtin *builtin_find(const Builtin *list, Span name)
{
    bool moebius = span_is(name, "mobius") || span_is(name, "möbius") || span_is(name, "mÖbius");
    for (; list->name; list++)
        if (span_is(name, list->name) || (moebius && strcmp(list->name, "moebius") == 0))
            return list;
    return NULL;
}

/* Copies one character, or what it stands for. Returns the bytes read, 0 for a bad character. */
static size_t copy_character(const char *text, size_t left, char **out)
{
    size_t read = *text == '\n' ? 1 : utf8_printable(text, left);
    const char *meant = text;
    size_t length = read;
    for (size_t i = 0; read != 1 && i < COUNT_OF(lookalikes); i++) {
        size_t written = strlen(lookalikes[i].written);
        if (written <= left && memcmp(text, lookalikes[i].written, written) == 0) {
            read = written;
            meant = lookalikes[i].meant;
            length = strlen(meant);
            break;
        }
    }
    memcpy(*out, meant, length);
    *out += length;
    return read;
}

bool looks_like_utf16(const char *text, size_t length)
{
    return length >= 2 && (memcmp(text, "\xFF\xFE", 2) == 0 || memcmp(text, "\xFE\xFF", 2) == 0 ||
                           !text[0] != !text[1]);
}

bg_status source_from_text(Arena *arena, const char *name, const char *text, size_t length,
                           Span *out, bg_error *error)
{
    Source *source = arena_alloc(arena, 1, sizeof *source);
    char *end = arena_alloc(arena, length + 1, 1);
    const char *kept_name = arena_string(arena, name, strlen(name));
    if (!source || !end || !kept_name || !sandbox_spend(length))
        return fail_memory(error);
    *source = (Source){kept_name, end, 0};
    if (looks_like_utf16(text, length))
        return scan_fail(((Span){source, end, end}), error, "this is UTF-16; save it as UTF-8");
    for (size_t at = 0, read = 0; at < length; at += read) {
        read = copy_character(text + at, length - at, &end);
        if (!read)
            return scan_fail(((Span){source, end, end}), error,
                             "byte 0x%02X is not printable UTF-8; save the text as UTF-8",
                             (unsigned char)text[at]);
    }
    source->length = (size_t)(end - source->text);
    *out = (Span){source, source->text, end};
    return BG_OK;
}

bg_status source_from_file(Arena *arena, const char *path, size_t size_limit, Span *out,
                           bg_error *error)
{
    Buffer bytes = {0};
    bg_status status = source_read_file(path, size_limit, &bytes, error);
    if (status == BG_OK)
        status = source_from_text(arena, path, buffer_text(&bytes), bytes.bytes.count, out, error);
    buffer_destroy(&bytes);
    return status;
}

bool source_keeps(const char *character, size_t length)
{
    char copy[4], *end = copy;
    return copy_character(character, length, &end) == length && end == copy + length &&
           memcmp(copy, character, length) == 0;
}

bg_status source_from_builtin(Arena *arena, const Builtin *builtin, Span *out, bg_error *error)
{
    char name[96];
    snprintf(name, sizeof name, "%s.bg", builtin->name);
    const char *text = (const char *)builtin->text;
    return source_from_text(arena, name, text, strlen(text), out, error);
}

static bool continues(Span statement, Span line)
{
    static const char *const words[] = {"when", "do", "ride", "each", "written"};
    if (scan_keyword(&(Span){statement.source, statement.at, statement.end}, "about"))
        return false;
    Span first = scan_word(&line);
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (span_is(first, words[i]))
            return true;
    return statement.end[-1] == ',';
}

static bool opens_caption(Span line)
{
    scan_keyword(&line, "private");
    return scan_keyword(&line, "picture") && scan_keyword(&line, "caption");
}

/* In a caption a '#' that touches a word is text, as in "h#2". */
static const char *find_comment(Span line, bool in_caption)
{
    for (const char *at = line.at; at < line.end; at++)
        if (*at == '#' && (!in_caption || at == line.at ||
                           (at[-1] == ' ' && (at + 1 == line.end || at[1] == ' '))))
            return at;
    return line.end;
}

/* Moves a span to a copy of its source, in which comments can be overwritten. */
static char *copy_source(Arena *arena, Span *text)
{
    Source *source = arena_copy(arena, text->source, 1, sizeof *source);
    char *bare = arena_string(arena, text->source->text, text->source->length);
    if (!source || !bare)
        return NULL;
    *text = (Span){source, bare + (text->at - source->text), bare + (text->end - source->text)};
    source->text = bare;
    return bare;
}

bg_status source_statements(Arena *arena, Span text, Statements *out, bg_error *error)
{
    char *bare = copy_source(arena, &text);
    if (!bare)
        return fail_memory(error);
    size_t first = out->count;
    bool in_caption = false;
    while (!scan_done(&text)) {
        const char *newline = memchr(text.at, '\n', span_length(text));
        Span line = {text.source, text.at, newline ? newline : text.end};
        text.at = line.end;
        in_caption =
            opens_caption(line) || (in_caption && out->items[out->count - 1].end[-1] == ',');
        /* Spaces take the place of a comment, so that places stay the same. */
        const char *comment = find_comment(line, in_caption);
        memset(bare + (comment - bare), ' ', (size_t)(line.end - comment));
        line = scan_rest(&line);
        if (!span_length(line))
            continue;
        if (out->count > first && continues(out->items[out->count - 1], line))
            out->items[out->count - 1].end = line.end;
        else if (!array_push(out, line))
            return fail_memory(error);
    }
    return BG_OK;
}

bg_status source_read_format(Span rest, bg_error *error)
{
    Span number = rest;
    int version = 0;
    TRY(scan_integer(&rest, 1, INT32_MAX, "a format version", &version, error));
    if (version > FORMAT_VERSION)
        return scan_fail(number, error, "this file is in format %d; boardgraph %s reads format %d",
                         version, bg_version(), FORMAT_VERSION);
    return scan_end(&rest, error);
}
