/* The UCI protocol. One thread does it all: a search looks at the input now and then. */
#pragma once

#include "search/thinking.h"

/* ---- input.c ---- */

/* Standard input. Unlike stdio, it can tell whether a whole line is waiting. */
typedef struct {
    char *bytes; /* what has been read and not yet taken */
    size_t count, capacity;
    bool ended;
} Input;

/* Reads what has come, and first waits for something if `wait`. */
bg_status input_read(Input *input, bool wait, bg_error *error);
/* The offset of the first whole line that opens with the word, or any if that is NULL; or -1. */
ptrdiff_t input_find(const Input *input, const char *word);
/* Removes the line at an offset and gives a copy, which is NULL if memory runs out. */
char *input_take(Input *input, ptrdiff_t offset);

/* The next word of a line, which is cut there and moves on. "" at its end. */
char *next_word(char **line);

/* ---- variants.c ---- */

typedef void (*VariantSink)(const char *name, void *data);

/* Gives the names of the games at a VariantPath, which may be empty. */
bg_status list_variants(const char *path, VariantSink sink, void *data, bg_error *error);
/* Whether the path has such a game. If so, `game` is its name for bg_game_load. */
bool variant_in_path(const char *path, const char *variant, char *game, size_t room);

/* ---- uci.c and go.c ---- */

typedef struct {
    Input input;
    FILE *out;
    char *variant, *variant_path;
    bool chess960;
    long hash_megabytes, seed;

    /* These are made when they are first needed. */
    bg_game *game;
    bg_player *player;
    bg_position *position;
    bool position_refused; /* the last that was sent: no other may be searched in its place */
    bool done;
} Engine;

/* Loads the game and makes its player, unless that has been done. */
bg_status engine_prepare(Engine *engine, bg_error *error);
/* Prints a failure where a client shows it. */
void engine_complain(const Engine *engine, const bg_error *error);
/* Always ends with a `bestmove`, so that a client never waits for ever. */
bg_status engine_go(Engine *engine, char *line, bg_error *error);
