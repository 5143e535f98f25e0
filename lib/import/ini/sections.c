/* The sections and lines of a variants.ini, and messages that name their place. */
#include "import/ini/variant.h"

#include <stdarg.h>
#include <stdio.h>

enum { MOST_NOTES = 1 << 14 };

static Span trimmed(Span span)
{
    return scan_rest(&span);
}

static Span up_to(Span span, char stop)
{
    const char *end = memchr(span.at, stop, span_length(span));
    span.end = end ? end : span.end;
    return span;
}

static Span next_part(Span *text, char separator)
{
    const Span part = up_to(*text, separator);
    text->at = part.end + (part.end < text->end);
    return trimmed(part);
}

static Section read_header(Span line)
{
    Span inside = up_to((Span){line.source, line.at + 1, line.end}, ']');
    const Span name = next_part(&inside, ':');
    return (Section){name, trimmed(inside), line, {line.source, line.end, line.end}, false};
}

bg_status sections_read(Span text, Sections *out, bg_error *error)
{
    while (text.at < text.end) {
        const Span line = next_part(&text, '\n');
        if (span_length(line) && *line.at == '[') {
            if (!array_push(out, read_header(line)))
                return fail_memory(error);
        } else if (out->count) {
            out->items[out->count - 1].body.end = text.at;
        }
    }
    return BG_OK;
}

bool section_next_entry(const Section *section, Span *rest, Entry *out)
{
    while (rest->at < rest->end) {
        Span line = next_part(rest, section->is_builtin ? ';' : '\n');
        line = trimmed(up_to(up_to(line, '#'), ';'));
        if (!span_length(line))
            continue;
        const bool has_value = memchr(line.at, '=', span_length(line));
        *out = (Entry){.key = next_part(&line, '=')};
        if (has_value)
            out->value = trimmed(line);
        return true;
    }
    return false;
}

Span import_place(const Import *import, const char *key)
{
    FOR_EACH (section, &import->lineage) {
        Span rest = section->body, place = {0};
        for (Entry entry; !section->is_builtin && section_next_entry(section, &rest, &entry);)
            if (span_length(entry.key) >= strlen(key) && !memcmp(entry.key.at, key, strlen(key)))
                place = entry.key;
        if (place.at)
            return place;
    }
    return import->lineage.items->header;
}

void import_warn(const Import *import, Span place, const char *format, ...)
{
    char text[320];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (import->notes->bytes.count > MOST_NOTES)
        return;
    const Where where = span_where(place);
    bg_error disarmed;
    error_set(&disarmed, BG_OK, where, "%s", text);
    if (where.line)
        buffer_printf(import->notes, "%s:%d:%d: ", disarmed.file, where.line, where.column);
    buffer_printf(import->notes, "%s\n", disarmed.cause);
}

bg_status import_decline(const Import *import, Span place, const char *format, ...)
{
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (!import->lenient)
        return scan_fail(place, import->error, "%s (--lenient goes on without it)", text);
    import_warn(import, place, "%s (left out)", text);
    return BG_OK;
}
