#include "elements.h"

#include <criterion/criterion.h>
#include <expat.h>
#include <string.h>

#include "base/buffer.h"

typedef struct {
    const char *classes, *attribute;
    int depth; /* within an element of those classes */
} Search;

static Buffer found;

bool has_word(const char *words, const char *word)
{
    const size_t length = strlen(word);
    for (const char *at = words; *at; at += strcspn(at, " "), at += *at == ' ')
        if (strcspn(at, " ") == length && strncmp(at, word, length) == 0)
            return true;
    return false;
}

static const char *value_of(const char **attributes, const char *name)
{
    for (; *attributes; attributes += 2)
        if (strcmp(*attributes, name) == 0)
            return attributes[1];
    return NULL;
}

static void enter(void *data, const char *element, const char **attributes)
{
    Search *search = data;
    cr_assert(has_word("svg title defs g path rect circle text use", element), "%s", element);
    const char *link = value_of(attributes, "xlink:href");
    cr_assert(!link || *link == '#');
    const char *class = value_of(attributes, "class");
    search->depth += search->depth || (class && has_word(search->classes, class));
    const char *value = search->depth ? value_of(attributes, search->attribute) : NULL;
    if (value)
        buffer_printf(&found, "%s%s", found.bytes.count ? " " : "", value);
}

static void leave(void *data, const char *element)
{
    (void)element;
    Search *search = data;
    search->depth -= search->depth > 0;
}

static void take_text(void *data, const char *text, int length)
{
    if (!*((Search *)data)->classes)
        buffer_append(&found, text, (size_t)length);
}

const char *svg_values(const char *svg, const char *classes, const char *attribute)
{
    buffer_destroy(&found);
    Search search = {classes, attribute, 0};
    XML_Parser parser = XML_ParserCreate(NULL);
    XML_SetUserData(parser, &search);
    XML_SetElementHandler(parser, enter, leave);
    XML_SetCharacterDataHandler(parser, take_text);
    cr_assert(XML_Parse(parser, svg, (int)strlen(svg), true) == XML_STATUS_OK, "line %lu: %s",
              XML_GetCurrentLineNumber(parser), XML_ErrorString(XML_GetErrorCode(parser)));
    XML_ParserFree(parser);
    return buffer_text(&found);
}

const char *svg_words(const char *svg)
{
    return svg_values(svg, "", "");
}

const char *picture(Run run)
{
    cr_assert_eq(run.status, 0, "%s", run.err);
    return run.out;
}

void expect_cells(const char *svg, const char *classes, const char *cells)
{
    cr_expect_str_eq(svg_values(svg, classes, "data-cell"), cells);
}

int occurrences(const char *text, const char *part)
{
    int count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}
