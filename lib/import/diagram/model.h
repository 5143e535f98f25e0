/* A Diagram definition, once it has been read and before it is written again. Types are numbered
 * from 0 here, and from 1 in the text. */
#pragma once

#include "import/diagram/diagram.h"
#include "import/diagram/items.h"
#include "rules/game.h"

enum { NAME_SIZE = 48, SYMBOL_SIZE = 12, HOLE = -1 };

typedef enum {
    SET_FILES,
    SET_RANKS,
    SET_FIRST_RANK,
    SET_ZONE,
    SET_MAX_PROMOTE,
    SET_OFFSET,
    SET_HOLDINGS,
    SET_CASTLE_FLIP,
    NUMBER_SETTINGS,
} NumberSetting;

typedef enum { SYMMETRY_MIRROR, SYMMETRY_ROTATE, SYMMETRY_NONE } Symmetry;

typedef struct {
    Span title, id, betza, cells, hand; /* as written, or by default */
    char name[NAME_SIZE], symbol[SYMBOL_SIZE];
    int hands[2];
    int demoted; /* the type that it is captured as, or BG_NONE */
    bool royal, iron;
} Type;

/* A type to promote to, on ranks `nearest` to `furthest` from the far end. */
typedef struct {
    int type;
    int nearest, furthest;
    bool from_hand;
} Choice;

typedef ARRAY(Span) Spans;

typedef struct {
    Arena arena;
    Span text;
    int numbers[NUMBER_SETTINGS];
    Symmetry symmetry;
    const char *stalemate; /* the verdict for the side that has no move */
    Span promotions;       /* has no source unless it was stated */
    Spans royals, irons, holes;
    Spans unknown; /* the names of what is not understood */
    ARRAY(Type) types;
    ARRAY(Choice) choices;
    /* Per cell, rank by rank: HOLE, 0 if empty, or 1 + 2 * type + side. */
    int cells[MAX_GAME_CELLS];
    Buffer *notes;
    bg_error *error;
} Diagram;

/* In this order. */
bg_status diagram_read_items(Diagram *diagram);
bg_status diagram_read_types(Diagram *diagram);
bg_status diagram_read_setup(Diagram *diagram);
void diagram_write(const Diagram *diagram, Buffer *out);

bg_status diagram_note_unknown(Diagram *diagram, Span name);
/* As suggestion_text, for the name of a setting. */
const char *diagram_suggest_setting(Span name, Suggestion *near);
