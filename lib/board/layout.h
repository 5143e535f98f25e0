/* Where a board's cells are drawn, and which of their faces are seams in that picture.
 *
 * Patches are unfolded into a net as far as they fit, and the rest, like the levels of a box, stand
 * apart as islands. A board may ask for rings or a fan instead. In a picture x runs right and y
 * down from (0,0), and neighbouring cells are about 1 apart. */
#pragma once

#include "base/memory.h"
#include "board/board.h"

/* How a board asks to be drawn. Rows of hexagons are laid out flat, and then turned. */
typedef enum { STYLE_FLAT, STYLE_RINGS, STYLE_FAN, STYLE_ROWS } Style;
extern const char *const style_names[];

typedef bg_point Dot;

/* A cell's side toward one of the lattice's directions. */
typedef struct {
    Cell cell;
    int direction;
} Face;

/* Two faces that are joined but not drawn together. Arrows that show the gluing run from the start
 * of `a` to its end; and on `b` the same way if `mirrored`, otherwise from its end to its start. */
typedef struct {
    Face a, b;
    bool mirrored;
    int seam; /* from 0: pairs that are glued by one motion share a number */
} Stitch;

/* Where a patch lies: its places are turned by `turn` and then moved by `shift`. */
typedef struct {
    Frame turn;
    Vector shift;
    int island;
} Placement;

typedef struct {
    const bg_board *board;
    Style style;
    double width, height;
    int columns, rows;      /* of the grid */
    int void_count;         /* voids can be drawn too: their numbers follow the cells' */
    int face_count;         /* of a cell in the picture: 4 or 6. Up and down are not drawn. */
    ARRAY(Stitch) stitches; /* in order of seam */
    int seam_count;
    Placement *placements; /* per patch */
    struct Island *islands;
    Dot turn; /* the cosine and sine of the angle by which the picture is turned clockwise */
    Dot origin;
} Layout;

/* With `on_grid` the style is flat whatever the board asks for, as a terminal needs. */
bg_status layout_init(Layout *layout, const bg_board *board, bool on_grid, bg_error *error);
void layout_destroy(Layout *layout);
/* Turns the picture further clockwise. Places on the grid stay as they are. */
void layout_turn(Layout *layout, int degrees);

/* The point at (x, y) from a cell's centre, in the cell's own lattice coordinates. */
Dot layout_dot(const Layout *layout, Cell cell, double x, double y);
/* The point at `part`, from 0 to 1, along a face. The faces in order of direction go once round the
 * cell, each starting where the last one ended. Only on rings are they curved. */
Dot layout_face_dot(const Layout *layout, Face face, double part);

typedef enum {
    FACE_RIM,   /* nothing lies beyond it, or a void */
    FACE_INNER, /* its neighbour is drawn against it */
    FACE_SEAM   /* its partner is drawn elsewhere; a Stitch lists them if both faces are drawn */
} FaceKind;

FaceKind layout_face_kind(const Layout *layout, Face face);
/* The face that this one is joined to. Its cell is negative if there is none. */
Face layout_partner(const Layout *layout, Face face);

/* In the flat style: a cell's column (x) and row (y), from the top left. A hexagon is two rows
 * high, and this is its upper row. */
Vector layout_grid_place(const Layout *layout, Cell cell);
/* In the flat style: the direction in which a face is drawn, north being up the page. */
int layout_drawn_direction(const Layout *layout, Face face);
/* A cell's coordinates in its patch, for chequering, and the patch's number. */
Vector layout_patch_place(const Layout *layout, Cell cell, int *patch);
