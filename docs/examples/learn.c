/* Plays a batch of random games by numbered actions, and counts each side's wins. */
#include <boardgraph-learn.h>
#include <stdio.h>

enum { SIZE = 64, STEPS = 500, MOST_SIDES = BG_NEUTRAL /* which is numbered after them all */ };

static bg_status play(const bg_game *game, bg_batch *batch, int *wins, bg_error *error)
{
    const int sides = bg_game_side_count(game);
    int32_t actions[SIZE];
    float rewards[SIZE * MOST_SIDES];
    uint64_t random = 1;
    bg_status status = BG_OK;
    for (int step = 0; step < STEPS && status == BG_OK; step++) {
        bg_batch_sample(batch, &random, actions); /* a network would read masks and planes */
        status = bg_batch_step(batch, actions, &(bg_batch_results){.rewards = rewards}, error);
        for (int i = 0; status == BG_OK && i < SIZE * sides; i++)
            wins[i % sides] += rewards[i] > 0;
    }
    return status;
}

int main(int argc, char **argv)
{
    bg_game *game = NULL;
    bg_encoding *encoding = NULL;
    bg_batch *batch = NULL;
    bg_error error;
    int wins[MOST_SIDES] = {0};
    const bool failed = bg_game_load(argc > 1 ? argv[1] : "chess", NULL, &game, &error) ||
                        bg_encoding_new(game, &encoding, &error) ||
                        bg_batch_new(encoding, SIZE, NULL, &batch, &error) ||
                        play(game, batch, wins, &error);
    if (failed)
        fprintf(stderr, "%s\n", error.cause);
    else
        printf("%d actions\n", bg_encoding_action_count(encoding));
    for (int side = 0; !failed && side < bg_game_side_count(game); side++)
        printf("%s won %d\n", bg_game_side_name(game, side), wins[side]);
    bg_batch_free(batch);
    bg_encoding_free(encoding);
    bg_game_free(game);
    return failed;
}
