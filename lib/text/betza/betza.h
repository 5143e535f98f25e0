/* XBetza, H. G. Muller's notation for moves, expanded into ordinary rules. */
#pragma once

#include "rules/game.h"
#include "text/scan.h"

/* One description in a game, and the place where its rules go. */
typedef struct {
    Span text;
    int kind;
    /* A name and clauses for each move, where MARK_TO is its destination; a move for each. */
    RuleList extras;
    bool stand_in;         /* it gives en passant rights only if no earlier description does */
    bool from_other_board; /* so an atom that has no meaning here is no error, and gives no move */
    Rules rules; /* out: its moves, each named after its term, with `to` and `written` set */
    Rules drops; /* out: its drops */
    Span idle;   /* out: a term whose `e` no move of the game gives a right to, if any */
    bool mimic;  /* out: it has the imitator */
    /* out: a term with `ii`, if any, and the zone for the cells where the kind starts. The zone has
     * every cell, until the caller narrows it. */
    Span needs_start;
    int start_zone;
} Betza;

/* Expands all the descriptions of a game together, because en passant depends on what the others
 * can do. Reads the game's board, sides, and each kind's name and `royal`; allocates in its arena,
 * and may append zones to it with game_add_zone. The caller destroys `rules` and `drops`. */
bg_status betza_expand(bg_game *game, Betza *descriptions, size_t count, bg_error *error);

/* Appends the leaps of atoms with optional directions, such as "K" or "fWfF". */
bg_status betza_vectors(const bg_board *board, Span text, Vectors *out, bg_error *error);
