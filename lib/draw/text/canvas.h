/* A rectangle of characters, each with its colours, that is written out as lines of text. */
#pragma once

#include "base/buffer.h"

/* Colours of a 256-colour terminal. 0 leaves the terminal's own. */
typedef struct {
    uint8_t ink, paper;
    bool bold;
} Pen;

typedef struct {
    int width, height;
    struct Glyph *glyphs;
} Canvas;

bg_status canvas_init(Canvas *canvas, int width, int height, bg_error *error);
void canvas_destroy(Canvas *canvas);

/* Writes rightward from (x, y), with ? for whatever is not printable, and clips at the edges. */
void canvas_write(Canvas *canvas, int x, int y, const char *text, size_t length, Pen pen);
void canvas_fill(Canvas *canvas, int x, int y, int width, char glyph, Pen pen);
bool canvas_is_blank(const Canvas *canvas, int x, int y);

/* Appends the text, without the blank lines and columns round it or spaces at the lines' ends. */
void canvas_print(const Canvas *canvas, bool colour, Buffer *out);
