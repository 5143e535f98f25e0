/* A picture in SVG while it is being drawn. It has three parts, each with its own origin: the
 * board, a key below it, and then small copies of the board that show zones and forward arrows. */
#pragma once

#include "draw/axes.h"
#include "rules/look.h"

/* Items that are set left to right, in rows. */
typedef struct {
    Buffer svg;
    Dot pen;     /* the top left of the next item */
    double room; /* the width at which a row breaks */
    Dot extent;  /* of all that has been set */
} Flow;

/* Takes room for an item, and gives its top left. */
Dot flow_place(Flow *flow, Dot size);
void flow_break(Flow *flow);

typedef struct {
    const char *fill;
    const char *detail; /* shows up on `fill` */
    const char *ink;    /* shows up on wood */
} Paint;

extern const Paint paints[COLOURS];

typedef struct {
    Layout layout;
    double zoom; /* by which the board is scaled; lines are drawn thicker to make up for it */
    Axes axes;
    uint8_t *shades;
    bg_position *position; /* NULL for a bare board */
    const bg_game *game;   /* likewise */
    const Look *look;
    CellStyle cells; /* the look's, if the board and the picture allow it */
    bool bare;       /* for an interface: the board alone, with the outline of each cell */
    int turn;        /* degrees clockwise, beyond the look's */
    uint64_t glyphs_used;
    Buffer board;
    Flow key, panels;
} Picture;

static inline const Paint *side_paint(const Picture *picture, int side)
{
    return &paints[picture->look->colours[side]];
}

/* The width of a stroke on the board, which is `usual` unless the board is scaled far down. */
static inline long stroke_width(const Picture *picture, double usual)
{
    return lround(usual * fmax(1, 0.6 / picture->zoom));
}

/* Adds a text to the key as key_add does, and destroys it. */
Dot key_take(Picture *picture, double icon, Buffer *text);
/* Sets a text in the middle of the key's width, on as many lines as it needs. */
void key_add_caption(Picture *picture, const char *text);
/* Adds words to the key, after room for an icon of this width, and gives that icon's centre. */
Dot key_add(Picture *picture, double icon, const char *format, ...) PRINTF_LIKE(3);

/* ---- The board ---- */

/* The cells as the game asks, with its markings: all that lies under moves and pieces. */
void draw_ground(Picture *picture);
/* On a line board the first draws the lines and points, and the second nothing. */
void draw_cells(const Picture *picture, Buffer *svg, const char *const fills[SHADES]);
void draw_rim(const Picture *picture, Buffer *svg);
/* An unseen outline of each cell, by which an interface knows where it is. */
void draw_outlines(Picture *picture);
/* Arrows for the links that have few enough cells, and a line of the key for each. */
void draw_links(Picture *picture);

/* The markings that tint cells, which go under the lines, or else all the others. */
void draw_markings(Picture *picture, bool tints);
/* Whether a marking clears away the line through a face. */
bool line_is_cleared(const Picture *picture, Face face);

bool names_are_in_cells(const Picture *picture);
/* With `aside`, names that stand in their cells leave the middle free. */
void draw_names(Picture *picture, bool aside);
void draw_seams(Picture *picture);
/* How far the rim, the seams and the names reach beyond the cells. */
double board_margin(const Picture *picture);

/* Colours the cells by a piece's mobility, or by its distance from a cell unless that is BG_NONE.
 */
bg_status draw_heat(Picture *picture, const char *piece, Cell from, bg_error *error);

/* ---- Pieces ---- */

/* A piece as it is to be drawn. */
typedef struct {
    int side, kind;
    Dot at, heading;
    double size;
} Stance;

Figure kind_figure(const Picture *picture, int kind);
void draw_figure(Picture *picture, Buffer *svg, Stance stance);
void draw_pieces(Picture *picture);
/* Adds to the key the hands, the counters, and the sides and kinds that a reader may not know. */
void describe_pieces(Picture *picture);

/* ---- Moves ---- */

/* What the legal moves of one piece do to a cell. */
enum { SIGN_QUIET = 1, SIGN_CAPTURE = 2, SIGN_TAKEN = 4, SIGN_CHANGED = 8 };

/* Fills in `signs`, a byte per cell, and counts the moves. */
bg_status find_signs(bg_position *position, Cell from, uint8_t *signs, size_t *count,
                     bg_error *error);
void draw_signs(Picture *picture, const uint8_t *signs);
/* Draws how the piece gets to each cell on which a move ends. */
bg_status draw_routes(Picture *picture, Cell from, const uint8_t *signs, bg_error *error);

/* ---- Panels ---- */

bg_status draw_zones(Picture *picture, bg_error *error);
void draw_forward(Picture *picture);
