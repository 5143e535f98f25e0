#include "rules/look.h"

const char *const colour_names[] = {"white",  "black", "red",    "blue", "green", "yellow",
                                    "orange", "cyan",  "violet", "grey", NULL};

const char *const figure_names[] = {
    "token",   "octagon", "tile",         "king",       "queen",  "rook",       "bishop",
    "knight",  "pawn",    "archbishop",   "chancellor", "amazon", "nightrider", "grasshopper",
    "unicorn", "zebra",   "man",          "ferz",       "wazir",  "elephant",   "cannon",
    "stone",   "disc",    "crowned-disc", "duck",       "arrow",  "wall",       NULL};

_Static_assert(COUNT_OF(colour_names) == COLOURS && COUNT_OF(figure_names) == FIGURES + 1,
               "every colour and figure needs a name");

const Look plain_look = {.colours = {COLOUR_WHITE, COLOUR_BLACK, COLOUR_RED, COLOUR_BLUE,
                                     COLOUR_GREEN, COLOUR_YELLOW, COLOUR_ORANGE,
                                     COLOUR_CYAN, [NEUTRAL] = COLOUR_VIOLET}};
