/* What pictures in text and in SVG have in common: the shades of cells, and the short labels of
 * files, ranks, pieces and seams. */
#pragma once

#include <string.h>

#include "base/buffer.h"
#include "base/utf8.h"
#include "board/layout.h"

typedef enum { SHADE_DARK, SHADE_LIGHT, SHADE_MIDDLE, SHADES } Shade;

/* Cells that are drawn side by side differ in shade. Only hexagons need the third. */
Shade cell_shade(const Layout *layout, Cell cell);

/* Where each cell's name is its file's label and then its rank's, the rim can carry the labels. */
typedef struct {
    const char *text;
    int length;
} Label;

static inline Label label_of(const char *text)
{
    return (Label){text, (int)strlen(text)};
}

/* A file or a rank. Its places are in the coordinates of the board's one patch. */
typedef struct {
    Label label; /* its text is NULL if the line has no cell */
    Vector ends[2], step;
} AxisLine;

typedef struct {
    /* From the lower left, and in one array. NULL if the cells must show their own names. */
    AxisLine *files, *ranks;
    int file_count, rank_count;
} Axes;

bg_status axes_init(Axes *axes, const Layout *layout, bg_error *error);
void axes_destroy(Axes *axes);
/* Where a place of the patch is drawn, whether or not a cell is there. */
Dot axes_dot(const Layout *layout, Vector place);

typedef struct {
    char text[24];
} Tag;

/* A kind's symbol; or, if it has none, capitals and digits that no other kind goes by. */
Tag kind_tag(const bg_game *game, int kind);

/* The stitches of one seam. */
typedef struct {
    const Stitch *items;
    size_t count;
} Seam;

/* The seam after `seam`, or the first after a zeroed one. Past the last, it has no stitches. */
Seam seam_next(const Layout *layout, Seam seam);

#define FOR_EACH_SEAM(seam, layout)                                                                \
    for (Seam seam = seam_next(layout, (Seam){0}); (seam).count; /* NOLINT: declares a name */     \
         (seam) = seam_next(layout, seam))

/* The one character that a seam goes by, and the stitch that shows it. */
const char *seam_sign(Seam seam);
const Stitch *seam_middle(Seam seam);
/* Writes "h1..h8 joins a8..a1, mirrored". */
void seam_describe(const Layout *layout, Seam seam, Buffer *out);
/* The same for the seams above and below cells in space, which have no faces in a picture. Writes
 * nothing if there are none. */
void levels_describe(const Layout *layout, Buffer *out);
