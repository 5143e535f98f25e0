/* A batch plays as single positions do. */
#include <string.h>

#include "../play/stroll.h"
#include "boardgraph-learn.h"

enum { SIZE = 2, PLY_LIMIT = 14 };

static bg_game *game;
static bg_encoding *encoding;
static bg_batch *batch;
static float rewards[SIZE * MAX_SIDES];
static bool terminated[SIZE], truncated[SIZE], *masks;
static int32_t sides[SIZE];
static size_t action_count;

static bg_status step(const int32_t *actions)
{
    const bg_batch_results results = {rewards, terminated, truncated, masks, .sides = sides};
    return bg_batch_step(batch, actions, &results, NULL);
}

static void open_batch(const char *name, const char *text, bg_batch_options options)
{
    game = load_game(name, NULL);
    bg_position *start = text ? position_of(game, text) : NULL;
    options.start = start;
    must(bg_encoding_new(game, &encoding, &error));
    must(bg_batch_new(encoding, SIZE, &options, &batch, &error));
    bg_position_free(start);
    action_count = (size_t)bg_encoding_action_count(encoding);
    masks = malloc(SIZE * action_count);
    require(step(NULL) == BG_OK, "%s cannot start", name);
}

static void close_batch(void)
{
    free(masks);
    bg_batch_free(batch);
    bg_encoding_free(encoding);
    bg_game_free(game);
}

/* The last game of the batch, played by the calls for one position. */
typedef struct {
    bg_position *position;
    bg_moves *legal;
    int32_t taken[BG_MAX_ACTIONS];
    size_t count;
} Single;

static void compare_arrays(Single *single)
{
    const size_t row = (size_t)bg_encoding_plane_count(encoding) * (size_t)game->cell_count;
    float *planes = calloc((SIZE + 1) * row, sizeof *planes);
    bool *mask = malloc(action_count);
    must(bg_batch_observe(batch, planes, &error));
    must(bg_encode_position(encoding, single->position, single->legal, single->taken, single->count,
                            &planes[SIZE * row], &error));
    must(bg_encode_mask(encoding, single->position, single->legal, single->taken, single->count,
                        mask, &error));
    size_t count, differences = 0;
    bg_batch_taken(batch, SIZE - 1, &count);
    for (size_t i = 0; i < row; i++)
        differences += planes[(SIZE - 1) * row + i] != planes[SIZE * row + i];
    require(!differences && !memcmp(mask, &masks[(SIZE - 1) * action_count], action_count) &&
                count == single->count && sides[SIZE - 1] == bg_position_side(single->position),
            "the batch differs in %s", game->name);
    free(planes);
    free(mask);
}

static void follow(Single *single, int32_t action)
{
    ptrdiff_t index;
    bg_outcome outcome = {.end = BG_END_NONE};
    single->taken[single->count++] = action;
    must(bg_decode_move(encoding, single->position, single->legal, single->taken, single->count,
                        &index, &error));
    if (index != BG_NONE) {
        single->count = 0;
        must(bg_position_make(single->position, single->legal, (size_t)index, &error));
        must(bg_position_outcome(single->position, &outcome, &error));
    }
    const bool is_over = outcome.end != BG_END_NONE;
    const bool is_cut = !is_over && bg_position_played_count(single->position) == PLY_LIMIT;
    require(terminated[SIZE - 1] == is_over && truncated[SIZE - 1] == is_cut, "%s ends wrongly",
            game->name);
    while ((is_over || is_cut) && bg_position_undo(single->position))
        continue;
    must(bg_position_moves(single->position, single->legal, &error));
}

Test(batch, agrees_with_single_positions_in_every_built_in_game)
{
    uint64_t random = 1;
    for (int i = 0; bg_builtin_game(i); i++) {
        game = load_game(bg_builtin_game(i), NULL);
        Single single = {0};
        const bool has_start = bg_position_new(game, NULL, &single.position, NULL) == BG_OK;
        bg_position_free(single.position);
        bg_game_free(game);
        if (!has_start)
            continue;
        open_batch(bg_builtin_game(i), NULL, (bg_batch_options){.ply_limit = PLY_LIMIT});
        single.position = position_of(game, NULL);
        single.legal = moves_of(single.position);
        for (int steps = 0; steps < 2 * PLY_LIMIT; steps++) {
            int32_t actions[SIZE];
            compare_arrays(&single);
            bg_batch_sample(batch, &random, actions);
            require(step(actions) == BG_OK, "a sample is illegal in %s", game->name);
            follow(&single, actions[SIZE - 1]);
        }
        bg_moves_free(single.legal);
        bg_position_free(single.position);
        close_batch();
    }
}

static int32_t action_between(const char *from, const char *to)
{
    const bg_board *board = bg_game_board(game);
    for (int32_t number = 0;; number++) {
        bg_action action;
        must(bg_encoding_action(encoding, number, &action, &error));
        if (action.type == BG_ACTION_MOVE &&
            !strcmp(bg_board_cell_name(board, action.from), from) &&
            !strcmp(bg_board_cell_name(board, action.to), to))
            return number;
    }
}

static const char mate_in_one[] = "startpos moves f3 e5 g4";

Test(batch, rewards_the_winner_and_starts_again)
{
    open_batch("chess", mate_in_one, (bg_batch_options){0});
    const int32_t mate = action_between("d8", "h4");
    cr_assert_eq(step((int32_t[]){action_between("a7", "a6"), mate}), BG_OK);
    cr_expect(!terminated[0] && terminated[1] && !truncated[1]);
    cr_expect(rewards[0] == 0 && rewards[1] == 0 && rewards[2] == -1 && rewards[3] == 1);
    cr_expect(sides[0] == 0 && sides[1] == 1 && masks[action_count + (size_t)mate]);
    cr_assert_eq(step(NULL), BG_OK);
    cr_expect(!terminated[1] && rewards[3] == 0);
    close_batch();
}

Test(batch, keeps_an_ended_game_if_asked_until_it_is_reset)
{
    open_batch("chess", mate_in_one, (bg_batch_options){.keep_ended = true});
    const int32_t mate = action_between("d8", "h4");
    cr_assert_eq(step((int32_t[]){BG_NONE, mate}), BG_OK);
    cr_expect_null(memchr(&masks[action_count], true, action_count));
    cr_expect_eq(step((int32_t[]){mate, mate}), BG_ERROR_ILLEGAL);
    cr_expect_eq(bg_position_side(bg_batch_position(batch, 0)), 1, "an action was taken");
    cr_expect_eq(bg_batch_reset(batch, 0, bg_batch_position(batch, 1), NULL), BG_ERROR_ILLEGAL);
    cr_expect_eq(bg_batch_reset(batch, SIZE, NULL, NULL), BG_ERROR_ARGUMENT);
    must(bg_batch_reset(batch, 1, bg_batch_position(batch, 0), &error));
    cr_expect_eq(step((int32_t[]){mate, mate}), BG_OK);
    close_batch();
}

Test(batch, takes_a_draw_that_may_be_claimed_unless_told_not_to)
{
    for (int ignores = 0; ignores < 2; ignores++) {
        open_batch("chess", "startpos moves Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1",
                   (bg_batch_options){.ignore_claims = ignores});
        cr_assert_eq(step((int32_t[]){action_between("f6", "g8"), BG_NONE}), BG_OK);
        cr_expect(terminated[0] == !ignores && rewards[0] == 0 && rewards[1] == 0);
        close_batch();
    }
}

Test(batch, shares_out_rewards_by_place_among_more_sides)
{
    open_batch("three-player", NULL, (bg_batch_options){0});
    uint64_t random = 1;
    for (int steps = 0; rewards[0] == 0 && rewards[1] == 0 && rewards[2] == 0; steps++) {
        int32_t actions[SIZE];
        bg_batch_sample(batch, &random, actions);
        require(steps < 100000 && step(actions) == BG_OK, "no game was decided");
    }
    cr_expect(terminated[0] && rewards[0] + rewards[1] + rewards[2] == 0);
    cr_expect_eq(MIN(rewards[0], MIN(rewards[1], rewards[2])), -1);
    close_batch();
}
