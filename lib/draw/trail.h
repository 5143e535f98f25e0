/* Lines across a picture of a board, which break off at a seam and go on from its other side. */
#pragma once

#include "draw/svg.h"

/* A straight stretch of a piece's way. */
typedef struct {
    Spot from;
    Vector step; /* zero over a link */
    Cell to;
} Leg;

typedef struct {
    Dot at;
    enum {
        GOES_ON, /* from the point before */
        STARTS,  /* a leg */
        EMERGES, /* from the seam that the point before is on */
        FLIES    /* from the point before, where the picture has no cells between the two */
    } how;
} TrailPoint;

typedef ARRAY(TrailPoint) Trail;

/* False if memory runs out. */
bool trail_add(Trail *trail, const Layout *layout, Leg leg);
bool trail_crosses_seam(const Trail *trail);
void trail_draw(const Trail *trail, const char *colour, long width, Buffer *svg);
