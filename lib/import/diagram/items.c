#include "import/diagram/items.h"

#include <string.h>

#include "base/ascii.h"

Span item_field(Span *item, char separator)
{
    Span field = *item;
    const char *stop = memchr(item->at, separator, span_length(*item));
    field.end = stop ? stop : item->end;
    item->at = stop ? stop + 1 : item->end;
    return scan_rest(&field);
}

int item_count(Span item, char character)
{
    int count = 0;
    for (const char *at = item.at; at < item.end; at++)
        count += *at == character;
    return count;
}

bool item_is_parameter(Span item)
{
    if (!item_count(item, '='))
        return false;
    Span name = item_field(&item, '=');
    for (const char *at = name.at; at < name.end; at++)
        if (!ascii_is_alnum(*at))
            return false;
    return span_length(name);
}

/* A game's own definition has colons too, but in this pattern only in its prose. */
bool item_is_piece(Span item)
{
    if (item_is_parameter(item) || item_count(item, ':') < PIECE_LINE_COLONS)
        return false;
    Span name = item_field(&item, ':'), id = item_field(&item, ':');
    return span_length(name) && !scan_keyword(&name, "about") && !item_count(name, '#') &&
           !item_count(id, '@') && !item_count(id, ',') && !item_count(id, ' ');
}

Items items_begin(Span text)
{
    Span page = text;
    page_next_diagram(&page, &text);
    return (Items){text, {text.source, text.at, text.at}};
}

static Span next_line(Span *rest)
{
    Span line = *rest;
    while (rest->at < rest->end && *rest->at != '\n' && !page_tag_length(*rest))
        rest->at++;
    line.end = rest->at;
    rest->at += rest->at < rest->end ? MAX(page_tag_length(*rest), 1U) : 0;
    return line;
}

static bool is_item(Span word)
{
    return item_is_parameter(word) || item_is_piece(word);
}

/* Where the item after the first begins, or else the line's end. Plain words between two items are
 * the start of a piece's name. */
static const char *second_item(Span line)
{
    if (*line.at == '#')
        return line.end;
    const char *first_end = NULL;
    while (!scan_done(&line)) {
        Span word = scan_token(&line);
        if (first_end && is_item(word))
            return item_is_piece(word) ? first_end : word.at;
        if (is_item(word) || (first_end && word.at[-2] == ','))
            first_end = word.end;
    }
    return line.end;
}

Span items_next(Items *items)
{
    while (scan_done(&items->line)) {
        if (scan_done(&items->rest))
            return items->rest;
        items->line = next_line(&items->rest);
    }
    Span item = items->line;
    item.end = items->line.at = second_item(items->line);
    return scan_rest(&item);
}
