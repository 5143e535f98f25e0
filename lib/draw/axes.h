/* Where each cell's name is its file's label and then its rank's, the labels can stand round the
 * board in place of the names. */
#pragma once

#include "draw/svg.h"

/* A file or a rank. */
typedef struct {
    Label label; /* its text is NULL if the line has no cell */
    Dot end;     /* the middle of its lowest cell, or if it runs level, of its leftmost */
    Dot out;     /* the direction in which it leaves the board there */
} AxisLine;

typedef struct {
    /* From the first side's lower left, in one array. NULL if cells must show their own names. */
    AxisLine *files, *ranks;
    int file_count, rank_count;
} Axes;

/* The layout must not be turned afterwards. */
bg_status axes_init(Axes *axes, const Layout *layout, bg_error *error);
void axes_destroy(Axes *axes);
