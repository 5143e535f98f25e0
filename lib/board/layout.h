/* Where a board's cells are drawn, and which of their faces are seams in that picture.
 *
 * Patches are unfolded into a net as far as they fit, and the rest, like the levels of a box, stand
 * apart as islands. A board may ask for rings or a fan instead. In a picture x runs right and y
 * down from (0,0), and neighbouring cells are about 1 apart.
 *
 * A mesh that lies in a plane is drawn as it is, and any other as a net of regular polygons, with a
 * seam for each edge that is cut. A cell of a line board is a point, with no faces. */
#pragma once

#include "base/memory.h"
#include "board/board.h"

/* How a board asks to be drawn. Rows of hexagons are laid out flat, and then turned. */
typedef enum { STYLE_FLAT, STYLE_RINGS, STYLE_FAN, STYLE_ROWS } Style;
extern const char *const style_names[];

typedef bg_point Dot;

/* A cell's side toward one of the lattice's directions; on a mesh, one of its edges, clockwise. */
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
    int face_count;         /* of a cell in the picture: 4 or 6, or 0 off a lattice */
    ARRAY(Stitch) stitches; /* in order of seam */
    int seam_count;
    Placement *placements; /* per patch */
    struct Island *islands;
    struct Outlines *outlines; /* in place of those two, off a lattice */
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
 * cell, each starting where the last one ended. */
Dot layout_face_dot(const Layout *layout, Face face, double part);

/* Up and down are not drawn, so a cube has 4. */
int layout_face_count(const Layout *layout, Cell cell);
/* Whether faces are curved, as on rings and in Poincaré's disc. */
bool layout_is_curved(const Layout *layout);
/* The width of a piece that fits a cell: about 1. Off a lattice it is layout_dot's unit. */
double layout_room(const Layout *layout, Cell cell);
/* The radius of the Poincaré disc that a cell is drawn in, and its centre; or 0. */
double layout_disc(const Layout *layout, Cell cell, Dot *centre);

/* A line of a line board. It may pass voids, and if closed it ends with its first cell again. */
typedef struct {
    const Cell *cells;
    int count;
    bool diagonal;
} LayoutLine;

int layout_line_count(const Layout *layout);
LayoutLine layout_line(const Layout *layout, int index);

typedef enum {
    FACE_RIM,   /* nothing lies beyond it, or a void */
    FACE_INNER, /* its neighbour is drawn against it */
    FACE_SEAM   /* its partner is drawn elsewhere; a Stitch lists them if both faces are drawn */
} FaceKind;

FaceKind layout_face_kind(const Layout *layout, Face face);
/* The face that this one is joined to. Its cell is negative if there is none. */
Face layout_partner(const Layout *layout, Face face);

/* In the flat style: a cell's column (x) and row (y), from the top left. A hexagon is two rows
 * high, and this is its upper row. Off a lattice each x and y that a cell has is a column and row.
 */
Vector layout_grid_place(const Layout *layout, Cell cell);
/* In the flat style: the direction in which a face is drawn, north being up the page. */
int layout_drawn_direction(const Layout *layout, Face face);
/* A cell's coordinates in its patch, for chequering, and the patch's number. */
Vector layout_patch_place(const Layout *layout, Cell cell, int *patch);
