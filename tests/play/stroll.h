/* Seeded random games, for the property tests. BOARDGRAPH_EFFORT=N plays N times as many. */
#pragma once

#include <criterion/criterion.h>

#include "play/position.h"

/* Criterion reports each assertion to its parent process, which is too slow for a tight loop. */
#define require(condition, ...)                                                                    \
    do {                                                                                           \
        if (!(condition))                                                                          \
            cr_assert_fail(__VA_ARGS__);                                                           \
    } while (0)

/* Runs a call whose last argument is `&error`. */
#define must(...)                                                                                  \
    do {                                                                                           \
        bg_error error;                                                                            \
        require((__VA_ARGS__) == BG_OK, "%s:%d:%d: %s", error.file, error.line, error.column,      \
                error.cause);                                                                      \
    } while (0)

typedef struct {
    const char *label; /* the game's name or its whole definition, for messages */
    const bg_game *game;
    uint64_t random;
    bg_position *position;
    bg_moves *moves; /* of `position` */
} Stroll;

/* Checks one position, and leaves it as it was. */
typedef void Property(Stroll *stroll);

int effort(void);
int roll(uint64_t *random, int sides);

/* `board` may be NULL. */
bg_game *load_game(const char *name, const char *board);
bg_game *parse_game(const char *text);
bg_position *position_of(const bg_game *game, const char *text);
bg_moves *moves_of(bg_position *position);
const char *move_name(bg_position *position, bg_moves *moves, size_t index);

/* Fails the test, and says in which game and position. */
void stroll_fail(const Stroll *stroll, const char *what, const char *detail);

/* Plays games of up to so many plies, from the start and from scattered pieces by turns. */
void stroll_through(const bg_game *game, const char *label, int games, int plies, Property *check);

void stroll_catalogue(int plies, Property *check);
/* Chess and fairy pieces on every topology, at each width of bitset and beyond. */
void stroll_boards(int plies, Property *check);
/* Games whose definitions are drawn at random from all that the format can say. */
void stroll_inventions(int count, int plies, Property *check);
/* Likewise those of one family: see invent.h. */
void stroll_family(const char *family, int count, int plies, Property *check);
