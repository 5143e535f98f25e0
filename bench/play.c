/* Real play: random games through the public API, asking at each ply for the outcome and the moves,
 * and making one. */
#include <dlfcn.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

#include "compare.h"

enum { LONGEST_GAME = 600 };
static const double seconds_per_round = 0.1;

#define CALLS(CALL)                                                                                \
    CALL(bg_game_load)                                                                             \
    CALL(bg_position_new)                                                                          \
    CALL(bg_position_outcome)                                                                      \
    CALL(bg_position_moves)                                                                        \
    CALL(bg_position_make)                                                                         \
    CALL(bg_position_undo)                                                                         \
    CALL(bg_moves_new)                                                                             \
    CALL(bg_moves_count)

/* This library, or another build of it. */
typedef struct {
#define DECLARE(name) __typeof__(name) *name; /* NOLINT(bugprone-macro-parentheses): a name */
    CALLS(DECLARE)
} Library;

#define ADDRESS(name) name,
static const Library this_library = {CALLS(ADDRESS)};

typedef struct {
    const Library *library;
    bg_position *position;
    bg_moves *moves;
    int games;            /* in a round, which always plays the same ones */
    double plies, listed; /* a second, in the best round so far */
} Player;

static Player player_of(const Library *library, const char *name, const char *board_name,
                        const char *start)
{
    Player player = {library, .games = 0};
    bg_error error;
    bg_board *board = NULL;
    bg_game *game;
    if ((board_name && bg_board_load(board_name, &board, &error)) ||
        library->bg_game_load(name, &(bg_game_options){.board = board}, &game, &error) ||
        library->bg_position_new(game, start, &player.position, &error) ||
        library->bg_moves_new(&player.moves, &error))
        give_up("%s: %s", name, error.cause);
    return player;
}

/* Adds a game's plies and moves listed to the totals, and takes the game back. */
static void play_game(const Player *player, uint64_t *random, double totals[2])
{
    const Library *library = player->library;
    bg_error error;
    bg_outcome outcome;
    size_t plies = 0, listed = 0;
    for (; plies < LONGEST_GAME; plies++) {
        if (library->bg_position_outcome(player->position, &outcome, &error))
            give_up("%s", error.cause);
        if (outcome.end != BG_END_NONE)
            break;
        if (library->bg_position_moves(player->position, player->moves, &error))
            give_up("%s", error.cause);
        size_t count = library->bg_moves_count(player->moves);
        *random = *random * 6364136223846793005U + 1442695040888963407U;
        if (library->bg_position_make(player->position, player->moves,
                                      (*random >> 32) * count >> 32, &error))
            give_up("%s", error.cause);
        listed += count;
    }
    for (size_t i = 0; i < plies; i++)
        library->bg_position_undo(player->position);
    totals[0] += (double)plies;
    totals[1] += (double)listed;
}

/* The first round finds how many games fill one, and is not counted. */
static void play_round(Player *player)
{
    uint64_t random = 1;
    double totals[2] = {0}, started = seconds_of(getpid());
    if (!player->games) {
        for (; seconds_of(getpid()) - started < 3 * seconds_per_round; player->games++)
            play_game(player, &random, totals);
        return;
    }
    for (int game = 0; game < player->games; game++)
        play_game(player, &random, totals);
    double seconds = seconds_of(getpid()) - started;
    player->plies = fmax(player->plies, totals[0] / seconds);
    player->listed = fmax(player->listed, totals[1] / seconds);
}

static void play_by_turns(const Settings *settings, Player *a, Player *b)
{
    for (int round = 0; round <= settings->rounds; round++) {
        play_round(a);
        play_round(b);
    }
}

double chess_plies_per_second(void)
{
    Player chess = player_of(&this_library, "chess", NULL, NULL);
    play_round(&chess);
    play_round(&chess);
    return chess.plies;
}

static void race_chess(const Row *row, const Settings *settings, Player player)
{
    Player chess = player_of(&this_library, "chess", NULL, NULL);
    play_by_turns(settings, &player, &chess);
    report(row, fmax(player.plies / chess.plies, player.listed / chess.listed), "x", AT_LEAST,
           row->target, "%.2f M plies/s and %.0f M moves/s, against %.2f and %.0f in chess",
           player.plies / 1e6, player.listed / 1e6, chess.plies / 1e6, chess.listed / 1e6);
}

void row_play(const Row *row, const Settings *settings)
{
    race_chess(row, settings, player_of(&this_library, row->subject, NULL, NULL));
}

void row_play_on_board(const Row *row, const Settings *settings)
{
    static const char armies[] =
        "white:rook@a3,h3 white:knight@b3,g3 white:bishop@c3,f3 white:queen@d3 white:king@e3 "
        "white:pawn@a4..h4 black:rook@a14,h14 black:knight@b14,g14 black:bishop@c14,f14 "
        "black:queen@d14 black:king@f15 black:pawn@a13..h13 w";
    race_chess(row, settings, player_of(&this_library, "chess", row->subject, armies));
}

static bool keep_all(const bg_position *position, const bg_candidate *candidate, bg_offers *offers,
                     void *data)
{
    (void)position, (void)candidate, (void)offers, (void)data;
    return true;
}

/* The subject is a kind, or "all"; with "+attacks" after it, the hook may offer captures. */
void row_hook(const Row *row, const Settings *settings)
{
    Player player = player_of(&this_library, "chess", NULL, NULL);
    char name[32];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(row->subject, "+"), row->subject);
    int kind = 0;
    bg_hook_scope scope = {&kind, strcmp(name, "all") != 0,
                           .checks_by_rules = !strchr(row->subject, '+')};
    bg_error error;
    if ((scope.kind_count &&
         bg_game_find_kind(bg_position_game(player.position), name, &kind, &error)) ||
        bg_position_set_hook_for(player.position, keep_all, NULL, &scope, &error))
        give_up("%s", error.cause);
    race_chess(row, settings, player);
}

void row_earlier(const Row *row, const Settings *settings)
{
    void *handle = settings->earlier ? dlopen(settings->earlier, RTLD_NOW | RTLD_LOCAL) : NULL;
    if (!handle) {
        report_no_figure(row, "no earlier build", settings->earlier ? dlerror() : "give --earlier");
        return;
    }
    Library library;
#define FIND(name) *(void **)&library.name = dlsym(handle, #name);
    CALLS(FIND)
    Player ours = player_of(&this_library, row->subject, NULL, NULL);
    Player theirs = player_of(&library, row->subject, NULL, NULL);
    play_by_turns(settings, &ours, &theirs);
    report(row, ours.plies / theirs.plies, "x", AT_LEAST, row->target,
           "%.2f against %.2f M plies/s by the earlier build", ours.plies / 1e6,
           theirs.plies / 1e6);
}
