/* Lets the library's player move for every side of any game.
 *
 * usage: engine GAME [DEPTH [PLIES [POSITION]]]   plays at most PLIES plies */
#include <boardgraph.h>
#include <stdio.h>
#include <stdlib.h>

static bg_error error;

static void must(bg_status status)
{
    if (status != BG_OK) {
        fprintf(stderr, "engine: %s\n", error.cause);
        exit(2);
    }
}

int main(int argc, char **argv)
{
    bg_search_options limits = {.depth = argc > 2 ? (int)strtol(argv[2], NULL, 10) : 3};
    long plies = argc > 3 ? strtol(argv[3], NULL, 10) : 40;
    if (argc < 2 || argc > 5) {
        fputs("usage: engine GAME [DEPTH [PLIES [POSITION]]]\n", stderr);
        return 2;
    }
    bg_game *game = NULL;
    bg_position *position = NULL;
    bg_player *player = NULL;
    bg_outcome outcome;
    must(bg_game_load(argv[1], NULL, &game, &error));
    must(bg_position_new(game, argc > 4 ? argv[4] : "startpos", &position, &error));
    must(bg_player_new(game, 0, &player, &error));

    must(bg_position_outcome(position, &outcome, &error));
    for (; outcome.end == BG_END_NONE && plies > 0; plies--) {
        const bg_choice *choice = NULL;
        must(bg_player_choose(player, position, &limits, &choice, &error));
        puts(choice->move);
        must(bg_position_play(position, choice->move, &error));
        must(bg_position_outcome(position, &outcome, &error));
    }
    if (outcome.winner != BG_NONE)
        printf("%s wins: %s\n", bg_game_side_name(game, outcome.winner), outcome.reason);
    else if (outcome.end != BG_END_NONE)
        printf("no winner: %s\n", outcome.reason);

    bg_player_free(player);
    bg_position_free(position);
    bg_game_free(game);
    return 0;
}
