/* What the parts of the writer share. */
#pragma once

#include "import/diagram/model.h"

typedef struct {
    const Diagram *diagram;
    const int *numbers;
    Buffer *out;
    bool zones[MAX_GAME_CELLS + 1]; /* the depths of zone that have been used */
} Writer;

/* The different outcomes of a grid, in the order in which they first appear. */
typedef struct {
    Outcome items[MAX_KINDS - LEAST_OUTCOME];
    size_t count;
} Outcomes;

static inline const char *type_name(const Writer *writer, int type)
{
    return writer->diagram->types.items[type].name;
}

/* write.c */
void write_cell(const Writer *writer, int cell);
/* Parts an item of a list from the last, on a new line if the present one is full. */
void write_separator(Buffer *out, const char *within_line, const char *between_lines);

/* promotions.c */
void write_promotions(Writer *writer, int type);
void write_promotion_zones(Writer *writer);

/* outcomes.c */
bool morph_has(const Writer *writer, int type, Outcome outcome);
void write_morph_zone_name(const Writer *writer, int type, Outcome outcome);
/* Adds the tests that leave out the moves whose piece the capture matrix changes; with `morphs`,
 * also those that the morph changes or promotes. */
void write_exceptions(const Writer *writer, int type, bool morphs);
/* A type's amendments, from its morph and its row of the capture matrix. */
void write_outcomes(const Writer *writer, int type);
/* The zones and endings that they need. */
void write_morph_zones(const Writer *writer, int type);

/* bans.c: the rules that several types share, with their groups and endings. */
void write_bans(const Writer *writer);
void write_gating(const Writer *writer);
void write_baring(const Writer *writer);
