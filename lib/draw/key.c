/* Setting items in rows, and the key, which is made of such. */
#include <stdarg.h>
#include <stdio.h>

#include "draw/picture.h"

static const double key_size = 0.27, key_row = 0.62;

void flow_break(Flow *flow)
{
    flow->pen = (Dot){0, flow->extent.y};
}

Dot flow_place(Flow *flow, Dot size)
{
    static const double gap = 0.3;
    if (flow->pen.x + size.x > flow->room + 1e-6)
        flow_break(flow);
    const Dot at = flow->pen;
    flow->extent = (Dot){fmax(flow->extent.x, at.x + size.x), fmax(flow->extent.y, at.y + size.y)};
    flow->pen.x += size.x + gap;
    return at;
}

Dot key_add(Picture *picture, double icon, const char *format, ...)
{
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    const double indent = icon + (icon > 0 ? 0.08 : 0);
    const Dot at =
        flow_place(&picture->key, (Dot){indent + key_size * text_width(label_of(text)), key_row});
    if (*text)
        svg_text(&picture->key.svg, (Dot){at.x + indent, at.y + key_row / 2}, key_size,
                 label_of(text));
    return (Dot){at.x + icon / 2, at.y + key_row / 2};
}

Dot key_take(Picture *picture, double icon, Buffer *text)
{
    const Dot at = key_add(picture, icon, "%s", buffer_text(text));
    picture->board.failed |= text->failed;
    buffer_destroy(text);
    return at;
}

/* The longest start of a text that fits a width at size 1. It ends with a word if it can. */
static Label first_line(const char *text, double width)
{
    Label line = {text, 0};
    int fitting = 0, words = 0;
    for (; text[line.length] && text[line.length] != '\n'; line.length++) {
        if (utf8_continues(text[line.length]))
            continue;
        if (fitting && text_width(line) > width)
            return (Label){text, words ? words : fitting};
        fitting = line.length;
        words = text[line.length] == ' ' ? line.length : words;
    }
    return words && text_width(line) > width ? (Label){text, words} : line;
}

void key_add_caption(Picture *picture, const char *text)
{
    static const double size = 0.36, row = 0.52;
    Flow *key = &picture->key;
    buffer_printf(&key->svg, "<g class=\"caption\" text-anchor=\"middle\">\n");
    for (Label line; *(text += strspn(text, " \n")); text += line.length) {
        line = first_line(text, key->room / size);
        const Dot at = flow_place(key, (Dot){key->room, row});
        svg_text(&key->svg, (Dot){key->room / 2, at.y + row / 2}, size, line);
    }
    buffer_printf(&key->svg, "</g>\n");
    flow_break(key);
}
