/* What pictures in text and in SVG have in common: the shades of cells, and the short labels of
 * pieces, seams and links. */
#pragma once

#include <string.h>

#include "base/buffer.h"
#include "base/utf8.h"
#include "board/layout.h"

typedef enum { SHADE_DARK, SHADE_LIGHT, SHADE_MIDDLE, SHADE_PALE, SHADES } Shade;

/* A Shade for each cell, to be freed even after a failure. Neighbours differ if they can: squares
 * need two shades, hexagons three, and heptagons four. */
bg_status shades_new(const Layout *layout, uint8_t **out, bg_error *error);

typedef struct {
    const char *text;
    int length;
} Label;

static inline Label label_of(const char *text)
{
    return (Label){text, (int)strlen(text)};
}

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

/* How many cells a link leads from, for one side or another. */
size_t link_size(const bg_board *board, int link);
/* Writes "link portal: a1 to h8, h8 to a1", or a few such pairs and the number of the rest. */
void link_describe(const bg_board *board, int link, Buffer *out);
