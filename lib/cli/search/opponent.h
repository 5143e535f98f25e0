/* The computer's part in `play`. */
#pragma once

#include "thinking.h"

#define OPPONENT_OPTIONS                                                                           \
    {"--computer", "SIDES", "the sides that the computer plays, with commas between"},             \
        {"--nodes", "N", "it tries at most N moves; 100000 if there is no other limit"},           \
        {"--time", "S", "it searches for at most S seconds"},                                      \
    {                                                                                              \
        "--depth", "N", "it looks at most N plies ahead"                                           \
    }

typedef struct {
    Call *call;        /* of the command */
    bg_player *player; /* made when it is first needed */
    bg_search_options limits;
    unsigned sides; /* a bit for each that it plays */
    bool plays_alone;
} Opponent;

bg_status opponent_init(Opponent *opponent, Call *call, const bg_game *game, uint64_t seed,
                        bg_error *error);
/* Whether the game goes on, and the side to move is one of the computer's. */
bool opponent_is_to_move(const Opponent *opponent, bg_position *position);
/* Chooses a move for the side to move. Ctrl-C hurries it, and sets `hurried`. */
bg_status opponent_choose(Opponent *opponent, const bg_position *position, const char **move,
                          bool *hurried, bg_error *error);
