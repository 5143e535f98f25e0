/* Phrases, and the statements that are made of them. */
#include "import/ini/writer.h"

#include <stdarg.h>
#include <stdio.h>

enum { LINE_WIDTH = 100 };

static const char *kept(IniWriter *w, const char *text)
{
    if (!text && w->status == BG_OK)
        w->status = fail_memory(w->import->error);
    return text ? text : "";
}

const char *phrase(IniWriter *w, const char *format, ...)
{
    va_list arguments, again;
    va_start(arguments, format);
    va_copy(again, arguments);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    char *text = arena_alloc(&w->arena, size, 1);
    if (text)
        vsnprintf(text, size, format, again);
    va_end(again);
    va_end(arguments);
    return kept(w, text);
}

const char *phrase_from(IniWriter *w, Buffer *buffer)
{
    const char *text =
        buffer->failed ? NULL : arena_string(&w->arena, buffer_text(buffer), buffer->bytes.count);
    buffer_destroy(buffer);
    return kept(w, text);
}

const char *both(IniWriter *w, const char *first, const char *second)
{
    if (!first || !second)
        return NULL;
    return *first && *second ? phrase(w, "%s, %s", first, second) : *first ? first : second;
}

const char *turn_of(unsigned sides)
{
    static const char *const tests[] = {NULL, "turn white", "turn black", ""};
    return tests[sides];
}

/* A line is broken after a comma that is in no vector. */
static void write_list(const char *keyword, const char *list, int indent, Buffer *out)
{
    buffer_printf(out, "\n%*s%s", indent, "", keyword);
    const size_t margin = (size_t)indent + strlen(keyword);
    for (size_t column = margin; *list;) {
        const char *comma = strstr(list, ", ");
        const size_t length = comma ? (size_t)(comma + 2 - list) : strlen(list);
        const bool breaks = column > margin && column + length > LINE_WIDTH;
        if (breaks)
            buffer_printf(out, "\n%*s", (int)margin, "");
        else if (column > margin)
            buffer_append(out, " ", 1);
        buffer_append(out, list, length - (comma != NULL));
        column = (breaks ? margin : column) + length;
        list += length;
    }
}

static void write_statement(const char *head, const char *tests, const char *tail, int indent,
                            Buffer *out)
{
    buffer_printf(out, "%*s%s", indent, "", head);
    if (strchr(head, '\n') || strlen(head) + strlen(tests) + strlen(tail) + 12 > LINE_WIDTH) {
        if (*tests)
            write_list("when ", tests, indent + 2, out);
        if (*tail)
            write_list("", tail, indent + 2, out);
    } else {
        buffer_printf(out, "%s%s%s%s", *tests ? " when " : "", tests, *tail ? "  " : "", tail);
    }
    buffer_append(out, "\n", 1);
}

void write_law(IniWriter *w, const char *head, const char *tests)
{
    if (tests)
        write_statement(head, tests, "", 0, &w->laws);
}

void write_rule(IniWriter *w, const char *head, const char *tests, const char *tail)
{
    if (!tests)
        return;
    if (w->heading)
        buffer_printf(&w->pieces, "\n%s\n", w->heading);
    w->heading = NULL;
    write_statement(head, tests, tail, 2, &w->pieces);
}

void write_set(IniWriter *w, const char *name, const char *what)
{
    const char *line = phrase(w, "set %s %s\n", name, what);
    if (!strstr(buffer_text(&w->sets), line))
        buffer_printf(&w->sets, "%s", line);
}

void decline_key(IniWriter *w, const char *key, const char *case_of_it)
{
    if (w->status == BG_OK)
        w->status = import_decline(w->import, import_place(w->import, key),
                                   "cannot translate %s %s", key, case_of_it);
}

void warn_of_key(const IniWriter *w, const char *key, const char *what)
{
    import_warn(w->import, import_place(w->import, key), "%s %s", key, what);
}
