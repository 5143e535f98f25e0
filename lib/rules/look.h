/* How a game asks to be drawn. No rule reads it, and a picture needs no other word from the
 * definition. A zeroed Figure is a token in its side's colour that bears its kind's symbol. */
#pragma once

#include "rules/rule.h"

typedef enum {
    COLOUR_USUAL, /* whichever the thing has if none is stated */
    /* Sides take these in order. */
    COLOUR_WHITE,
    COLOUR_BLACK,
    COLOUR_RED,
    COLOUR_BLUE,
    COLOUR_GREEN,
    COLOUR_YELLOW,
    COLOUR_ORANGE,
    COLOUR_CYAN,
    COLOUR_VIOLET,
    COLOUR_GREY,
    COLOURS
} Colour;

typedef enum {
    /* Shapes that bear a text. */
    FIGURE_TOKEN,
    FIGURE_OCTAGON,
    FIGURE_TILE,
    /* Drawings, of which the pieces of chess come first. */
    FIGURE_KING,
    FIGURE_QUEEN,
    FIGURE_ROOK,
    FIGURE_BISHOP,
    FIGURE_KNIGHT,
    FIGURE_PAWN,
    FIGURE_ARCHBISHOP,
    FIGURE_CHANCELLOR,
    FIGURE_AMAZON,
    FIGURE_NIGHTRIDER,
    FIGURE_GRASSHOPPER,
    FIGURE_UNICORN,
    FIGURE_ZEBRA,
    FIGURE_MAN,
    FIGURE_FERZ,
    FIGURE_WAZIR,
    FIGURE_ELEPHANT,
    FIGURE_CANNON,
    FIGURE_STONE,
    FIGURE_DISC,
    FIGURE_CROWNED_DISC,
    FIGURE_DUCK,
    FIGURE_ARROW,
    FIGURE_WALL,
    FIGURES
} FigureShape;

/* In the order of the enums, and ending with NULL. Colours start at COLOUR_WHITE. */
extern const char *const colour_names[], *const figure_names[];

static inline bool figure_is_lettered(FigureShape shape)
{
    return shape <= FIGURE_TILE;
}

/* What a figure or a mark says. */
typedef struct {
    const char *items[MAX_SIDES];
    size_t count;
} Texts;

typedef struct {
    FigureShape shape;
    Colour colour; /* of a lettered shape's text, or of a drawing */
    int size;      /* -1 small, 0 usual or 1 large */
    bool wooden;   /* it is the same for every side, and only its text has the side's colour */
    bool tagged;   /* a drawing wears its kind's symbol, if it has no text */
    bool familiar; /* a key need not say what it stands for */
    Texts texts;   /* the sides take them in rotation */
} Figure;

typedef enum {
    MARKING_SHADE,
    MARKING_OUTLINE,
    MARKING_DOTS,
    MARKING_TEXT,
    /* These need cells with faces, which a line board lacks. */
    MARKING_RIM,
    MARKING_CORNERS,
    MARKING_BRACKETS,
    MARKING_DIAGONALS,
    MARKING_CLEAR,
} MarkingStyle;

/* Something painted on some cells. */
typedef struct {
    const char *name;
    MarkingStyle style;
    Colour colour;
    Texts texts;
    const uint8_t *sides; /* as a Zone's */
} Marking;

typedef enum { CELLS_CHEQUERED, CELLS_PLAIN, CELLS_POINTS } CellStyle;

typedef struct Look {
    CellStyle cells;
    int turn;            /* degrees clockwise */
    const char *caption; /* or NULL */
    bool hides_names, hides_key, hides_links;
    Colour colours[NEUTRAL + 1];
    const Figure *figures; /* per kind; NULL where all are zeroed */
    struct {
        Marking *items;
        size_t count;
    } markings;
} Look;

/* The look of a bare board, and of a game that no definition made. */
extern const Look plain_look;
