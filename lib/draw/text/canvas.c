#include "draw/text/canvas.h"

#include <string.h>

#include "base/utf8.h"

typedef struct Glyph {
    char bytes[4]; /* UTF-8, padded with zeros; all zero for a blank */
    Pen pen;
} Glyph;

bg_status canvas_init(Canvas *canvas, int width, int height, bg_error *error)
{
    *canvas = (Canvas){width, height, calloc((size_t)width * (size_t)height, sizeof(Glyph))};
    return canvas->glyphs ? BG_OK : fail_memory(error);
}

void canvas_destroy(Canvas *canvas)
{
    free(canvas->glyphs);
}

static Glyph *canvas_row(const Canvas *canvas, int y)
{
    return &canvas->glyphs[(size_t)y * (size_t)canvas->width];
}

void canvas_write(Canvas *canvas, int x, int y, const char *text, size_t length, Pen pen)
{
    for (size_t at = 0; at < length; x++) {
        const size_t size = utf8_printable(text + at, length - at);
        Glyph glyph = {"?", pen};
        memcpy(glyph.bytes, text + at, size);
        if (x >= 0 && x < canvas->width && y >= 0 && y < canvas->height)
            canvas_row(canvas, y)[x] = glyph;
        at += MAX(size, 1U);
    }
}

void canvas_fill(Canvas *canvas, int x, int y, int width, char glyph, Pen pen)
{
    for (int i = 0; i < width; i++)
        canvas_write(canvas, x + i, y, &glyph, 1, pen);
}

static bool is_blank(const Glyph *glyph, bool colour)
{
    return !glyph->bytes[0] || (glyph->bytes[0] == ' ' && !(colour && glyph->pen.paper));
}

bool canvas_is_blank(const Canvas *canvas, int x, int y)
{
    return !within(x, canvas->width) || !within(y, canvas->height) ||
           is_blank(&canvas_row(canvas, y)[x], true);
}

static int row_length(const Canvas *canvas, int y, bool colour)
{
    int length = canvas->width;
    while (length && is_blank(&canvas_row(canvas, y)[length - 1], colour))
        length--;
    return length;
}

static void change_pen(Pen *held, Pen pen, Buffer *out)
{
    if (pen.ink == held->ink && pen.paper == held->paper && pen.bold == held->bold)
        return;
    buffer_printf(out, "\033[0%s", pen.bold ? ";1" : "");
    if (pen.ink)
        buffer_printf(out, ";38;5;%d", pen.ink);
    if (pen.paper)
        buffer_printf(out, ";48;5;%d", pen.paper);
    buffer_append(out, "m", 1);
    *held = pen;
}

static void print_row(const Canvas *canvas, int left, int y, bool colour, Buffer *out)
{
    Pen pen = {0};
    const Glyph *row = canvas_row(canvas, y), *end = row + row_length(canvas, y, colour);
    for (const Glyph *glyph = row + left; glyph < end; glyph++) {
        const size_t size = strnlen(glyph->bytes, sizeof glyph->bytes);
        if (colour)
            change_pen(&pen, glyph->pen, out);
        buffer_append(out, size ? glyph->bytes : " ", MAX(size, 1U));
    }
    change_pen(&pen, (Pen){0}, out);
    buffer_append(out, "\n", 1);
}

void canvas_print(const Canvas *canvas, bool colour, Buffer *out)
{
    int top = 0, bottom = canvas->height;
    while (top < bottom && !row_length(canvas, top, colour))
        top++;
    while (top < bottom && !row_length(canvas, bottom - 1, colour))
        bottom--;
    int left = canvas->width;
    for (int y = top; y < bottom; y++)
        for (int x = 0; x < left; x++)
            left = canvas_row(canvas, y)[x].bytes[0] ? x : left;
    for (int y = top; y < bottom; y++)
        print_row(canvas, left, y, colour, out);
}
