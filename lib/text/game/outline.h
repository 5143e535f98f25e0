/* A definition's statements, sorted under their pieces, with those of the games that it extends and
 * of its conditions. Each file has a level, and a later level replaces statements of earlier ones.
 * Nothing is interpreted yet, so what a variant replaces or goes without need not even be sound. */
#pragma once

#include "base/buffer.h"
#include "text/source.h"

typedef enum {
    KEY_GAME,
    KEY_CONDITION,
    KEY_WITH,
    KEY_FORMAT,
    KEY_WITHOUT,
    KEY_PIECE,
    KEY_PIECES,
    /* Statements of the game. */
    KEY_BOARD,
    KEY_ABOUT,
    KEY_SIDES,
    KEY_TURNS,
    KEY_ZONE,
    KEY_SET,
    KEY_GROUP,
    KEY_START,
    KEY_ROYALTY,
    KEY_SAFE,
    KEY_DRAW,
    KEY_WIN,
    KEY_LOSE,
    KEY_TALLY,
    KEY_STALEMATE,
    KEY_FEN,
    KEY_NOTATION,
    KEY_CAPTURES,
    KEY_COMPEL,
    KEY_COUNTER,
    KEY_TURN,
    KEY_LOSERS,
    KEY_SCORE,
    KEY_PICTURE,
    KEY_MARK,
    /* Statements of a piece. */
    KEY_BETZA,
    KEY_RULE,
    KEY_MIMIC,
    KEY_DROP,
    KEY_LIKE,
    KEY_ROYAL,
    KEY_CARRY,
    KEY_CAPTURED,
    KEY_RESETS,
    KEY_ALIAS,
    KEY_FIGURE,
    KEY_THEN,
    KEY_PROMOTE,
    KEY_MAY,
    KEY_MUST,
    KEY_ALSO,
    KEY_OPTION,
    KEY_FORBID,
    KEY_COMPULSORY,
} Keyword;

/* In the order of Keyword, and then NULL. */
extern const char *const keyword_names[];

typedef struct {
    Keyword keyword;
    Span whole;
    Span rest; /* after the keyword */
    Span name; /* by which a variant replaces or removes it: its own, or else its keyword */
    Where where;
    int level;       /* 0 in the game that extends no other */
    int block;       /* an index, or BG_NONE in a statement of the game */
    bool is_private; /* it holds only in its own game, with no condition and on its own board */
} Statement;

/* A `piece`, or the `pieces` that share some statements. */
typedef struct {
    Span name; /* or the selection of `pieces` */
    Span symbol;
    int level, first_level; /* where it was last opened, and first */
    bool shared, removed;
} Block;

typedef struct {
    Span name;
    int level;
} Condition;

typedef struct {
    Span name;
    Span title; /* the name, and those of the conditions that were added by '+' */
    ARRAY(Condition) conditions;
    ARRAY(Statement) statements;
    ARRAY(Block) blocks;
    int level;     /* of the file being read */
    int own_level; /* of the game's own file */
    Buffer warnings;
    const bg_import_options *import; /* may be set before reading */
    bool is_imported;                /* it, or a game that it extends, is another program's */
} Outline;

/* Reads a definition, or another program's game. `out` starts zeroed, and is to be destroyed
 * whatever the status. */
bg_status outline_read(Arena *arena, Span text, Outline *out, bg_error *error);
/* Likewise for a GAME, by its name; and for a condition by itself, of which only `about` is kept.
 */
bg_status outline_read_named(Arena *arena, Span name, Outline *out, bg_error *error);
bg_status outline_read_condition(Arena *arena, Span text, Outline *out, bg_error *error);
void outline_destroy(Outline *outline);

void outline_drop_private(Outline *outline);

/* If an error lies in one of the conditions, makes it say that the two cannot combine. */
void outline_blame_condition(const Outline *outline, bg_error *error);

/* The `about` statements, as one line. */
bg_status outline_about(const Outline *outline, char **out, bg_error *error);

/* Whether the next word is one of those that open a part of a rule, such as `when`. */
bool opens_rule_part(Span span);

/* Whether an ending is of the form `draw after 3 repetitions`. */
bool is_count_ending(const Statement *statement);

/* As suggestion_offer, for a name that stands in a text. */
void offer_span(Suggestion *near, Span name);
