/* Where pieces are only put down, a position has nothing to count, and the order of the moves
 * matters little. So a move is judged by the random games in which it was made at all. */
#include "search/play/searcher.h"

enum { LONGEST_PLAYOUT = 1 << 12, BIAS_OF_A_SURE_WIN = 4 * UNIT, GAMES_ASSUMED = 4 };

typedef struct {
    uint64_t key;
    size_t option;
    int games, points; /* 1 for a win, -1 for a loss */
    bool played;       /* in the game under way */
} Tally;

static int compare_tallies(const void *a, const void *b)
{
    uint64_t one = ((const Tally *)a)->key, other = ((const Tally *)b)->key;
    return (one > other) - (one < other);
}

/* Gives the game's points. The root's list stays as it is, and ply 1's serves all the rest. */
static int play_out(Searcher *searcher, Tally *tallies, size_t tally_count, uint64_t *random)
{
    Tree *tree = &searcher->tree;
    int plies = 0;
    tree->ply++;
    for (size_t count; plies < LONGEST_PLAYOUT && (count = tree_fill(tree, bg_position_moves));) {
        size_t index = tree_random_move(tree, count, random);
        Tally wanted = {.key = bg_move_key(tree_list(tree), index)};
        Tally *tally = bsearch(&wanted, tallies, tally_count, sizeof wanted, compare_tallies);
        if (tally && is_root_team(searcher))
            tally->played = true;
        plies += tree_advance(tree, index);
    }
    int points = score_outcome(searcher, tree_outcome(tree)) / WON;
    while (plies--)
        bg_position_undo(tree->position);
    tree->ply--;
    return points;
}

void bias_by_playouts(Searcher *searcher, uint64_t seed, bool (*goes_on)(const Searcher *))
{
    Tree *tree = &searcher->tree;
    Option *options = searcher->options.items;
    size_t count = searcher->options.count;
    Tally *tallies = calloc(count, sizeof *tallies), all = {.games = 1};
    if (!tallies) {
        tree_run_out_of_memory(tree);
        return;
    }
    for (size_t i = 0; i < count; i++)
        tallies[i] = (Tally){.key = bg_move_key(tree_list(tree), options[i].index), .option = i};
    qsort(tallies, count, sizeof *tallies, compare_tallies);
    while (tree->status == BG_OK && goes_on(searcher)) {
        int points = play_out(searcher, tallies, count, &seed);
        all.games++;
        all.points += points;
        for (Tally *tally = tallies; tally < tallies + count; tally++) {
            tally->games += tally->played;
            tally->points += tally->played ? points : 0;
            tally->played = false;
        }
    }
    /* A move of which little is known is taken to be an average one. */
    int64_t mean = (int64_t)BIAS_OF_A_SURE_WIN * all.points / all.games;
    for (const Tally *tally = tallies; tally < tallies + count; tally++)
        options[tally->option].bias +=
            (int)(((int64_t)BIAS_OF_A_SURE_WIN * tally->points + GAMES_ASSUMED * mean) /
                  (tally->games + GAMES_ASSUMED));
    free(tallies);
}
