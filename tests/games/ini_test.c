/* Variants of a variants.ini, and those that Fairy-Stockfish has built in, play as they do there.
 */
#include "cases.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DATA SOURCE_DIR "/tests/data/"

static void expect_result(const char *name, const char *text, const char *result)
{
    bg_error error;
    bg_game *game = NULL;
    bg_position *position = NULL;
    bg_outcome outcome;
    cr_assert(!bg_game_load(name, NULL, &game, &error) &&
                  !bg_position_new(game, text, &position, &error) &&
                  !bg_position_outcome(position, &outcome, &error),
              "%s: %s", name, error.cause);
    cr_expect_neq(outcome.end, BG_END_NONE, "%s", name);
    cr_expect_str_eq(outcome.winner == BG_NONE ? "1/2-1/2"
                     : outcome.winner          ? "0-1"
                                               : "1-0",
                     result, "%s: %s", name, outcome.reason);
    bg_position_free(position);
    bg_game_free(game);
}

Test(ini, counts_and_results_are_fairy_stockfishs)
{
    FILE *file = fopen(DATA "own-ini.txt", "r");
    cr_assert_not_null(file);
    int lines = 0;
    char line[1024], name[1024], used[1024] = "";
    for (; fgets(line, sizeof line, file); lines++) {
        char *rest = line;
        snprintf(name, sizeof name, DATA "own.ini:%s", strsep(&rest, " "));
        const char *text = strsep(&rest, ";") + strlen("| ");
        rest[strcspn(rest, "\n")] = '\0';
        if (*rest != 'D') {
            expect_result(name, text, rest + strlen("result "));
            continue;
        }
        if (strcmp(name, used) != 0)
            use_game(name);
        memcpy(used, name, sizeof used);
        const int depth = (int)strtol(rest + 1, &rest, 10);
        expect_perft(text, depth, strtoull(rest, NULL, 10));
    }
    fclose(file);
    cr_expect_gt(lines, 100);
}

Test(ini, endings_that_random_games_seldom_reach)
{
    use_game(DATA "own.ini:racingkings");
    expect_outcome("8/1k4K1/8/8/8/8/8/8 w moves g7g8", "");
    expect_outcome("8/1k4K1/8/8/8/8/8/8 w moves g7g8 b7b8", "both-flags");
    expect_outcome("8/6K1/1k6/8/8/8/8/8 w moves g7g8", "flag, white wins, black loses");
    use_game(DATA "own.ini:shatar");
    expect_outcome("6rk/5Npp/8/8/8/8/8/K6R b", "knight-mate, black wins, white loses");
    expect_outcome("6bk/7p/5B2/8/8/8/8/K7 b", "niol");
    use_game(DATA "own.ini:spartan");
    expect_outcome("k1R4k/8/8/8/8/8/8/4K3 b", "");
    expect_outcome("k2R3k/3R4/8/8/8/8/8/4K3 b", "duple-check, white wins, black loses");
    use_game(DATA "own.ini:janggi");
    expect_moves_from("4k4/9/9/9/9/9/9/9/4K4/R8 w", "a1", "");
    expect_outcome("4k4/9/9/9/9/9/9/9/4K4/R8 w moves pass", "bikjang, white wins, black loses");
    expect_outcome("4k4/9/9/9/9/9/9/9/4K4/9 w moves pass", "bikjang, black wins, white loses");
    use_game(DATA "own.ini:wings");
    expect_outcome("startpos moves e1c1", "castling, white wins, black loses");
    expect_outcome("startpos moves a1b1", "castling-lost, black wins, white loses");
    use_game(DATA "own.ini:armageddon");
    expect_outcome("7k/5Q2/8/8/8/8/8/4K3 b", "stalemate, black wins, white loses");
    use_game(DATA "own.ini:minishogi");
    expect_illegal("k4/2G2/1G3/5/4K[P] w", "P@a4");
}
