/* Games that are stepped side by side. Between calls each has its legal moves listed and a
 * selection among them under way; one that has ended has no options. */
#include "learn/selection.h"

#include "play/outcome.h"
#include "play/repetition.h"

#include <string.h>

typedef struct {
    bg_moves *legal;
    Selection selection; /* its position is this game's own */
    size_t plies;
} Episode;

struct bg_batch {
    const bg_encoding *encoding;
    bg_batch_options options;
    bg_position *start;
    Episode *episodes;
    size_t size;
    bool goes_backward; /* by turns, so that a step begins with the games still in the cache */
};

static bg_status check_start(const bg_batch *batch, bg_position *start, bg_error *error)
{
    bg_outcome outcome;
    TRY(position_outcome(start, false, !batch->options.ignore_claims, &outcome, error));
    if (outcome.end != BG_END_NONE)
        return fail(error, BG_ERROR_ILLEGAL, "the game is already over (%s)", outcome.reason);
    return BG_OK;
}

static bg_status begin_move(Episode *episode, bg_error *error)
{
    TRY(bg_position_moves(episode->selection.position, episode->legal, error));
    return selection_begin(&episode->selection, error);
}

static void end_selection(Episode *episode)
{
    episode->selection.options.count = episode->selection.taken.count = 0;
}

static bg_status restart(Episode *episode, const bg_position *start, bg_error *error)
{
    end_selection(episode);
    episode->plies = 0;
    TRY(bg_position_copy_into(start, episode->selection.position, error));
    return begin_move(episode, error);
}

static bg_status fill_batch(bg_batch *batch, size_t size, bg_error *error)
{
    const bg_position *start = batch->options.start;
    TRY(start ? bg_position_copy(start, &batch->start, error)
              : bg_position_new(batch->encoding->game, NULL, &batch->start, error));
    TRY(check_start(batch, batch->start, error));
    if (!(batch->episodes = calloc(size, sizeof *batch->episodes)))
        return fail_memory(error);
    while (batch->size < size) {
        Episode *episode = &batch->episodes[batch->size++];
        TRY(bg_moves_new(&episode->legal, error));
        episode->selection = (Selection){batch->encoding, .legal = episode->legal};
        TRY(bg_position_copy(batch->start, &episode->selection.position, error));
        TRY(begin_move(episode, error));
    }
    return BG_OK;
}

bg_status bg_batch_new(const bg_encoding *encoding, size_t size, const bg_batch_options *options,
                       bg_batch **out, bg_error *error)
{
    const bg_batch_options chosen = options ? *options : (bg_batch_options){0};
    TRY(check_reserved(&chosen, error));
    if (chosen.start)
        TRY(encoding_check(encoding, chosen.start, error));
    if (!size)
        return fail(error, BG_ERROR_ARGUMENT, "a batch needs at least one game");
    if (chosen.ply_limit < 0)
        return fail(error, BG_ERROR_ARGUMENT, "ply_limit cannot be negative");
    bg_batch *batch = calloc(1, sizeof *batch);
    if (!batch)
        return fail_memory(error);
    *batch = (bg_batch){encoding, .options = chosen};
    const bg_status status = fill_batch(batch, size, error);
    if (status == BG_OK)
        *out = batch;
    else
        bg_batch_free(batch);
    return status;
}

void bg_batch_free(bg_batch *batch)
{
    if (!batch)
        return;
    for (size_t i = 0; i < batch->size; i++) {
        Episode *episode = &batch->episodes[i];
        bg_moves_free(episode->legal);
        bg_position_free(episode->selection.position);
        selection_destroy(&episode->selection);
    }
    bg_position_free(batch->start);
    free(batch->episodes);
    free(batch);
}

bg_status bg_batch_reset(bg_batch *batch, size_t index, const bg_position *position,
                         bg_error *error)
{
    if (index >= batch->size)
        return fail(error, BG_ERROR_ARGUMENT, "there is no game %zu in a batch of %zu", index,
                    batch->size);
    if (!position)
        return restart(&batch->episodes[index], batch->start, error);
    bg_position *copy;
    TRY(encoding_check(batch->encoding, position, error));
    TRY(bg_position_copy(position, &copy, error));
    bg_status status = check_start(batch, copy, error);
    if (status == BG_OK)
        status = restart(&batch->episodes[index], copy, error);
    bg_position_free(copy);
    return status;
}

const bg_position *bg_batch_position(const bg_batch *batch, size_t index)
{
    return index < batch->size ? batch->episodes[index].selection.position : NULL;
}

size_t bg_batch_plies(const bg_batch *batch, size_t index)
{
    return index < batch->size ? batch->episodes[index].plies : 0;
}

const int32_t *bg_batch_taken(const bg_batch *batch, size_t index, size_t *count)
{
    *count = index < batch->size ? batch->episodes[index].selection.taken.count : 0;
    return *count ? batch->episodes[index].selection.taken.items : NULL;
}

static bg_status write_rewards(bg_position *position, const bg_outcome *outcome, float *rewards,
                               bg_error *error)
{
    const int sides = position->game->side_count;
    if (sides == 1) {
        *rewards = (float)((outcome->winner == 0) - (outcome->loser == 0));
        return BG_OK;
    }
    int places[MAX_SIDES];
    TRY(bg_position_places(position, places, error));
    for (int side = 0; side < sides; side++) {
        int lead = 0;
        for (int other = 0; other < sides; other++)
            lead += (places[side] < places[other]) - (places[side] > places[other]);
        rewards[side] = (float)lead / (float)(sides - 1);
    }
    return BG_OK;
}

/* Makes the move that a game's selection has chosen, and readies the game for its next action. */
static bg_status play_chosen(const bg_batch *batch, size_t index, const bg_batch_results *results,
                             bg_error *error)
{
    Episode *episode = &batch->episodes[index];
    bg_position *position = episode->selection.position;
    bg_outcome outcome;
    end_selection(episode);
    TRY(bg_position_make(position, episode->legal, (size_t)episode->selection.chosen, error));
    episode->plies++;
    position_prefetch_repeats(position);
    TRY(bg_position_moves(position, episode->legal, error));
    TRY(position_outcome(position, episode->legal->words.count > 0, !batch->options.ignore_claims,
                         &outcome, error));
    const bool is_over = outcome.end != BG_END_NONE;
    if (!is_over && episode->plies != (size_t)batch->options.ply_limit)
        return selection_begin(&episode->selection, error);
    bool *flags = is_over ? results->terminated : results->truncated;
    if (flags)
        flags[index] = true;
    if (is_over && results->rewards)
        TRY(write_rewards(position, &outcome,
                          &results->rewards[index * (size_t)position->game->side_count], error));
    return batch->options.keep_ended ? BG_OK : restart(episode, batch->start, error);
}

ALWAYS_INLINE void prefetch(const void *start, size_t size)
{
    enum { LINE = 64, MOST = 4 * LINE };
    for (size_t at = 0; at < MIN(size, (size_t)MOST); at += LINE)
        __builtin_prefetch((const char *)start + at);
}

/* The games of a large batch do not stay in the cache. Their arrays come sooner all at once.
 * This is inlined, since gcc drops the call to a function that only prefetches. */
ALWAYS_INLINE void prefetch_game(const Selection *selection)
{
    const bg_position *position = selection->position;
    const bg_game *game = position->game;
    __builtin_prefetch(position->ply_index);
    __builtin_prefetch(position_now(position) + 1);
    if (position->changes.count)
        __builtin_prefetch(&position->changes.items[position->changes.count]);
    prefetch(position->slots, (size_t)game->cell_count * sizeof *position->slots);
    prefetch(position->sets,
             (size_t)((SET_KINDS + game->kind_count) * position->words) * sizeof *position->sets);
    prefetch(selection->legal->words.items, selection->legal->words.count * sizeof(Word));
    __builtin_prefetch(selection->taken.items);
}

static bg_status check_actions(const bg_batch *batch, const int32_t *actions, bg_error *error)
{
    for (size_t i = 0; actions && i < batch->size; i++) {
        const Selection *selection = &batch->episodes[i].selection;
        if (actions[i] != BG_NONE && !selection_allows(selection, actions[i]))
            return fail(error, BG_ERROR_ILLEGAL, "action %d is not legal in game %zu%s", actions[i],
                        i, selection->options.count ? "" : ", which has ended");
    }
    return BG_OK;
}

static void clear_results(const bg_batch *batch, const bg_batch_results *results)
{
    const size_t sides = (size_t)batch->encoding->game->side_count;
    if (results->rewards)
        memset(results->rewards, 0, batch->size * sides * sizeof *results->rewards);
    if (results->terminated)
        memset(results->terminated, 0, batch->size * sizeof *results->terminated);
    if (results->truncated)
        memset(results->truncated, 0, batch->size * sizeof *results->truncated);
}

bg_status bg_batch_step(bg_batch *batch, const int32_t *actions, const bg_batch_results *results,
                        bg_error *error)
{
    const bg_batch_results wanted = results ? *results : (bg_batch_results){0};
    const size_t action_count = (size_t)bg_encoding_action_count(batch->encoding);
    TRY(check_reserved(&wanted, error));
    TRY(check_actions(batch, actions, error));
    clear_results(batch, &wanted);
    batch->goes_backward = !batch->goes_backward;
    for (size_t n = 0; n < batch->size; n++) {
        const size_t i = batch->goes_backward ? batch->size - 1 - n : n;
        Selection *selection = &batch->episodes[i].selection;
        if (actions && actions[i] != BG_NONE) {
            prefetch_game(selection);
            TRY(selection_take(selection, actions[i], error));
            if (selection->chosen != BG_NONE)
                TRY(play_chosen(batch, i, &wanted, error));
        }
        if (wanted.masks)
            selection_write_mask(selection, &wanted.masks[i * action_count]);
        if (wanted.sides)
            wanted.sides[i] = bg_position_side(selection->position);
    }
    return BG_OK;
}

bg_status bg_batch_observe(bg_batch *batch, float *out, bg_error *error)
{
    const size_t row = (size_t)bg_encoding_plane_count(batch->encoding) *
                       (size_t)batch->encoding->game->cell_count;
    for (size_t i = 0; i < batch->size; i++)
        TRY(selection_write_planes(&batch->episodes[i].selection, &out[i * row], error));
    return BG_OK;
}

void bg_batch_sample(const bg_batch *batch, uint64_t *random, int32_t *out)
{
    for (size_t i = 0; i < batch->size; i++) {
        const Selection *selection = &batch->episodes[i].selection;
        const size_t count = selection->options.count;
        *random = hash_mix(*random, 0);
        out[i] = count ? selection->options.items[(*random >> 32) * count >> 32].action : BG_NONE;
    }
}
