#include "import/diagram/page.h"

#include <stdio.h>
#include <string.h>

#include "base/ascii.h"

enum { LONGEST_TAG = 512 };

static bool starts_with(const char *at, const char *end, const char *text)
{
    return (size_t)(end - at) >= strlen(text) && ascii_same_n(at, text, strlen(text));
}

const char *span_find(Span span, const char *text)
{
    for (const char *at = span.at; at < span.end; at++)
        if (starts_with(at, span.end, text))
            return at;
    return NULL;
}

static void spell_entity(char *at, const char *end)
{
    static const char *const entities[][2] = {
        {"&nbsp;", "      "}, {"&#160;", "      "}, {"&#xA0;", "      "}, {"&ensp;", "      "},
        {"&emsp;", "      "}, {"&lt;", "   <"},     {"&gt;", ">   "},
    };
    for (size_t i = 0; i < COUNT_OF(entities); i++)
        if (starts_with(at, end, entities[i][0]))
            memcpy(at, entities[i][1], strlen(entities[i][0]));
}

bg_status page_clean(Arena *arena, Span text, Span *out, bg_error *error)
{
    const Source *source = text.source;
    Source *clean = arena_copy(arena, source, 1, sizeof *source);
    char *copy = arena_string(arena, source->text, source->length);
    if (!clean || !copy)
        return fail_memory(error);
    clean->text = copy;
    *out = (Span){clean, copy + (text.at - source->text), copy + (text.end - source->text)};
    const char *comment_end = copy;
    for (char *at = copy; at < out->end; at++) {
        if (at >= comment_end && starts_with(at, out->end, "<!--")) {
            const char *close = span_find((Span){clean, at, out->end}, "-->");
            if (!close)
                return scan_fail(((Span){clean, at, at + 1}), error, "this comment never ends");
            comment_end = close + strlen("-->");
        }
        if (at < comment_end && *at != '\n')
            *at = ' ';
        else if (*at == '&')
            spell_entity(at, out->end);
    }
    return BG_OK;
}

size_t page_tag_length(Span span)
{
    if (span_length(span) < 3 || *span.at != '<' ||
        !(ascii_is_letter(span.at[1]) || span.at[1] == '/'))
        return 0;
    const char *end = span.at + MIN(span_length(span), LONGEST_TAG + 0U), *at = span.at + 1;
    while (at < end && *at != '>' && *at != '<')
        at++;
    return at < end && *at == '>' ? (size_t)(at + 1 - span.at) : 0;
}

/* Whether a tag has the class "idiagram" or the id "diagram". */
static bool marks_diagram(Span tag)
{
    Span attribute = {0};
    while (!scan_done(&tag)) {
        Span word = scan_until(&tag, "=\"'>");
        if (scan_char(&tag, '='))
            attribute = word;
        else if (!span_length(word))
            tag.at++;
        else if (span_is(word, "idiagram") ? span_is(attribute, "class")
                                           : span_is(word, "diagram") && span_is(attribute, "id"))
            return true;
    }
    return false;
}

bool page_next_diagram(Span *page, Span *out)
{
    for (Span rest = *page; rest.at < rest.end; rest.at++) {
        Span tag = {rest.source, rest.at + 1, rest.at + page_tag_length(rest)};
        if (tag.end == rest.at || !marks_diagram(tag))
            continue;
        char closing[32];
        Span name = scan_token(&tag);
        snprintf(closing, sizeof closing, "</%.*s", SPAN_ARGS(name));
        *out = (Span){rest.source, tag.end, rest.end};
        const char *end = span_find(*out, closing);
        page->at = out->end = end ? end : rest.end;
        return true;
    }
    return false;
}
