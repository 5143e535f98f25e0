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
    SET_AUTO_GATE,
    SET_EXTINCTION,
    NUMBER_SETTINGS,
} NumberSetting;

/* The settings that speak of types, in the order in which they depend on one another. */
typedef enum {
    RULE_ROYAL,
    RULE_IRON,
    RULE_PROTECTED,
    RULE_COUNTER_STRIKE,
    RULE_ANTI_TRADE,
    RULE_THRESHOLD,
    RULE_BARING,
    RULE_MORPH,
    RULE_MATRIX,
    RULE_SHUFFLE,
    RULE_SETTINGS,
} RuleSetting;

typedef struct {
    RuleSetting key;
    Span name, value;
    int last_type; /* whose line came before it, or BG_NONE */
} Setting;

enum {
    TRAIT_ROYAL = 1 << 0,
    TRAIT_IRON = 1 << 1,
    TRAIT_PROTECTED = 1 << 2,
    TRAIT_COUNTER_STRIKE = 1 << 3,
    TRAIT_THRESHOLD = 1 << 4,
    TRAIT_VALUABLE = 1 << 5, /* capturing one too excuses the capture of a protected type */
    TRAIT_COMPANY = 1 << 6,  /* a side that has one is not bare */
    TRAIT_TRADE = 1 << 7,    /* this and the next four: groups that do not capture their own */
};

/* What a morph or the capture matrix does to a move: one of these, or the type that the piece
 * becomes. */
typedef int Outcome;
enum {
    OUTCOME_NONE = -1,
    OUTCOME_BARRED = -2,
    OUTCOME_CHOICE = -3,
    OUTCOME_OFFSET = -4,
    OUTCOME_WIN = -5,
    OUTCOME_LATE_WIN = -6,
    OUTCOME_VANISH = -7,
    LEAST_OUTCOME = OUTCOME_VANISH,
};

typedef enum { SYMMETRY_MIRROR, SYMMETRY_ROTATE, SYMMETRY_NONE } Symmetry;

typedef struct {
    Span title, id, betza, cells, hand; /* as written, or by default */
    char name[NAME_SIZE], symbol[SYMBOL_SIZE];
    int hands[2];
    int demoted;  /* the type that it is captured as, or BG_NONE */
    int original; /* itself, or the type that it is the promoted twin of */
    unsigned traits;
    Outcome *morph;          /* NULL, or per cell from the far rank down */
    const Outcome *captures; /* NULL, or its row of the capture matrix */
} Type;

/* A type to promote to, on ranks `nearest` to `furthest` from the far end. */
typedef struct {
    int type;
    int nearest, furthest;
    bool from_hand;
} Choice;

typedef ARRAY(Span) Spans;

/* A setting that has no translation, and where the trouble is. */
typedef struct {
    Span name, place;
} Unknown;

typedef struct {
    Arena arena;
    Span text;
    int numbers[NUMBER_SETTINGS];
    Symmetry symmetry;
    const char *stalemate; /* the verdict for the side that has no move */
    Span promotions;       /* has no source unless it was stated */
    Spans holes;
    ARRAY(Setting) settings;
    ARRAY(Unknown) unknown;
    ARRAY(Type) types;
    int listed; /* the types that have a line; promoted twins follow them */
    ARRAY(Choice) choices;
    /* Per cell, rank by rank: HOLE, 0 if empty, or 1 + 2 * type + side. */
    int cells[MAX_GAME_CELLS];
    Buffer *notes;
    bg_error *error;
} Diagram;

static inline int diagram_cell_count(const Diagram *diagram)
{
    return diagram->numbers[SET_FILES] * diagram->numbers[SET_RANKS];
}

/* The cell of the same file that is as far from the other end. */
static inline int diagram_flipped(const Diagram *diagram, int cell)
{
    const int files = diagram->numbers[SET_FILES];
    return (diagram->numbers[SET_RANKS] - 1 - cell / files) * files + cell % files;
}

/* These two take a cell's content that is a piece. */
static inline int content_type(int content)
{
    return (content - 1) / 2;
}

static inline int content_side(int content)
{
    return (content - 1) % 2;
}

/* In this order. */
bg_status diagram_read_items(Diagram *diagram);
bg_status diagram_read_types(Diagram *diagram);
bg_status diagram_read_setup(Diagram *diagram);
bg_status diagram_shuffle(Diagram *diagram, uint64_t seed);
bg_status diagram_check_royalty(Diagram *diagram);
void diagram_write(const Diagram *diagram, Buffer *out);

/* Steps of diagram_read_types. */
bg_status diagram_read_traits(Diagram *diagram);
bg_status diagram_read_morph(Diagram *diagram, const Setting *setting);
bg_status diagram_read_matrix(Diagram *diagram, const Setting *setting);

/* The last setting with this key, or NULL. */
const Setting *diagram_setting(const Diagram *diagram, RuleSetting key);
/* Takes the longest id from the front of a span, and gives its type or BG_NONE. */
int diagram_scan_id(const Diagram *diagram, Span *span);
bg_status diagram_refuse_id(const Diagram *diagram, Span at);

/* The cell that is to Black what this one is to White. */
int diagram_twin(const Diagram *diagram, int cell);
/* Fills a cell. A white piece gets its black twin, if there is a symmetry. */
void diagram_put(Diagram *diagram, int cell, int content);
/* Whether a side may have several royals, of which only the last one left counts. */
bool diagram_spares_royals(const Diagram *diagram);

bg_status diagram_note_unknown_at(Diagram *diagram, Span name, Span place);
bg_status diagram_note_unknown(Diagram *diagram, Span name);
/* The same for a setting whose place was not kept. */
bg_status diagram_note_setting(Diagram *diagram, const char *name);
/* As suggestion_text, for the name of a setting. */
const char *diagram_suggest_setting(Span name, Suggestion *near);
