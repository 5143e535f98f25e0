/* The tables of later stages. Each `then` statement has an Entry for each side and origin, which is
 * compiled when a move first needs it.
 *
 * In many games a move has at most one later stage, which puts, moves or captures one piece, as in
 * Amazons and morris. The generator then takes its first stages for whole moves, and offers.h finds
 * the cells of that last stage as sets. */
#pragma once

#include "compile/compiler.h"

enum { MOST_CHOOSERS = 16 };

/* What a test of a Chooser asks about, in the position before a plain first stage. */
typedef enum {
    ABOUT_POSITION,
    ABOUT_MOVER,
    ABOUT_SOURCE,      /* the piece that the last stage moves */
    ABOUT_PLACE,       /* a cell that it fills, as the first stage leaves it */
    ABOUT_PLACE_BEFORE /* the same, as the first stage finds it */
} About;

typedef struct {
    About about;
    const Test *test;
    const QuickTest *quick; /* unless NULL, the same test */
    const Match *match;
    const uint64_t *zone; /* in place of a match */
} Condition;

/* A rule of a last stage that has no geometry, but chooses its cells by `each cell`. */
typedef struct {
    const Rule *rule;
    KindSet kinds; /* that have it */
    KindList kind_list;
    bool optional;
    LastStage last;
    const Formula *row; /* unless NULL, the mover must stand in this row of pieces */
    int place_mark, source_mark;
    struct {
        const Condition *items;
        size_t count;
    } conditions;
} Chooser;

/* One side's last stages. */
typedef struct {
    struct {
        const Chooser *items;
        size_t count;
    } choosers;
    KindList shooters;    /* the kinds that have a statement with geometry */
    bool follow_captures; /* a first stage that captures nothing does not go on */
    /* Whether the choosers' conditions tell all, for a plain first stage that neither moves nor
     * captures a piece of one of `watched`. */
    bool has_conditions;
    bool captures_fill_hands; /* then it captures nothing either */
    struct {
        const Match *const *items;
        size_t count;
    } watched;
} LastStages;

typedef struct Stages {
    EntrySlot *entries; /* by side, statement and origin */
    bool try_no_rules;  /* but their own, so no other rule sees a stage on the board */
    bool follow_legal;  /* only a first stage that is legal by itself gives a legal move */
    bool always_end;    /* each legal first stage gives some legal move */
    bool are_optional;
    LastStages last[MAX_SIDES];
} Stages;

/* Gives the tables their `stages`, if the game has some. */
void plan_stages(Compiler *compiler);

/* The entry of a statement of a kind, or NULL if its rules are to be walked. */
static inline const Entry *stage_entry(bg_position *position, int side, int kind,
                                       const Stage *stage, Cell origin)
{
    const bg_game *game = position->game;
    if (stage->chooses || game->kinds[kind].carried)
        return NULL;
    const ptrdiff_t row = side * game->stage_count + stage->number;
    EntrySlot *slot = &tables_of(position)->stages->entries[row * game->cell_count + origin];
    const Entry *entry = slot_entry(slot);
    if (entry == &uncompiled_entry)
        entry = entry_in(
            position, &(Subject){side, kind, origin, piece_of(side, kind), .stage = stage}, slot);
    return entry->is_walked ? NULL : entry;
}

/* Whether a test only asks that the first stage be legal by itself. */
static inline bool asks_if_legal(const bg_game *game, const Test *test)
{
    return game->check && test->type == TEST_CHECK && test->negated &&
           test->state.who == WHO_FRIEND;
}
