/* A board as text while it is being written. Each cell is a field of one width. Where the rim
 * cannot carry the labels of files and ranks, an empty cell shows its name and a piece stands in
 * brackets.
 */
#pragma once

#include "draw/axes.h"
#include "draw/text/canvas.h"

enum { FAINT_INK = 244, NAME_INK = 239 };

typedef struct {
    Layout layout;
    Axes axes;
    uint8_t *shades;
    const bg_position *position; /* or NULL */
    int field;                   /* a cell's width */
    bool names_all;    /* a piece follows its cell's name, which its neighbours would not tell */
    int *lefts, *tops; /* in a grid of squares, per column and row, and one more */
    Canvas canvas;
} Sheet;

typedef struct {
    char text[64];
} CellText;

/* What a cell shows: a piece, its name or a dot. `scratch` may come to hold it. */
const char *cell_text(const Sheet *sheet, Cell cell, CellText *scratch, Pen *pen);
void measure_field(Sheet *sheet);
int widest_label(const AxisLine *lines, int count);
/* Fills the field that starts at (x, y). */
void write_centred(Sheet *sheet, int x, int y, Label label, Pen pen);

/* Each opens the canvas and writes the board on it. The first is for squares, cubes and upright
 * hexagons, and the second for any board. */
bg_status write_grid(Sheet *sheet, bg_error *error);
bg_status write_plot(Sheet *sheet, bg_error *error);
