#include "learn/selection.h"

#include "play/routes.h"

#include <string.h>

/* A move's stages, and room for those that need no search of routes. */
typedef struct {
    const Step *steps;
    size_t count;
    Step own[2];
    Effect scratch[SCRATCH_RESULTS];
} Stages;

/* Whether a move only takes its piece to a cell that one stage could reach. */
static bool is_one_step(const bg_encoding *encoding, const Move *move)
{
    return move->count == 1 && move->effects->type == BG_RESULT_MOVE &&
           move->effects->cell == move->from &&
           encoding_first_action(encoding, move->from, move->effects->to) != BG_NONE;
}

/* The two results of a stem whose first stage is plain are its two stages. */
static void split_stem(Stages *stages)
{
    const Move whole = stages->own[0].move;
    const bool goes_first =
        whole.effects->type == BG_RESULT_MOVE && whole.effects->cell == whole.from;
    stages->own[0].move =
        (Move){&whole.effects[!goes_first], 1, whole.kind, whole.from, whole.to, whole.to};
    stages->own[1].move =
        (Move){&whole.effects[goes_first], 1, whole.kind, whole.to, whole.to, whole.to};
    stages->count = 2;
}

static void find_stages(const Selection *selection, size_t index, Stages *out)
{
    const Move *whole = &out->own[0].move;
    out->own[0].move = moves_at(selection->legal, index, out->scratch);
    out->steps = out->own;
    out->count = 1;
    if (!selection->encoding->game->has_stages || is_one_step(selection->encoding, whole))
        return;
    if (word_form(moves_first_stage(selection->legal, selection->legal->words.items[index])) ==
            FORM_PLAIN &&
        whole->count == 2) {
        split_stem(out);
        return;
    }
    const size_t count = move_steps(selection->position, whole, &out->steps);
    out->count = MAX(count, 1U);
}

/* A move's own action after those that have been taken, or BG_NONE if it has no more. */
static int32_t own_action(const Selection *selection, size_t index)
{
    const bg_encoding *encoding = selection->encoding;
    const size_t depth = selection->taken.count;
    if (depth &&
        (!encoding->game->has_stages ||
         selection->taken.items[depth - 1] >= encoding_fixed_action(encoding, BG_ACTION_STOP)))
        return BG_NONE;
    Stages stages;
    find_stages(selection, index, &stages);
    return depth < stages.count ? encoding_action_of(encoding, &stages.steps[depth].move, depth > 0)
                                : BG_NONE;
}

/* Most moves are told by their ends, which spares working out their results. */
static inline int32_t action_by_ends(const Selection *selection, Word word)
{
    const bg_encoding *encoding = selection->encoding;
    word = moves_first_stage(selection->legal, word);
    if (word_form(word) == FORM_PLAIN)
        return encoding_first_action(encoding, word_origin(word), word_target(word));
    if (encoding->game->has_stages || word & WORD_COMPOUND)
        return BG_NONE;
    const Move ends = moves_get(selection->legal, word, NULL);
    return encoding_only_action(encoding, ends.from, ends.written);
}

typedef struct {
    uint64_t key; /* first, for compare_keys */
    Option *option;
} Keyed;

static int compare_keys(const void *left, const void *right)
{
    const uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

/* Gives an action to the options that have none of their own left, of which there are `count`. */
static bg_status split_ended(Selection *selection, size_t count, bg_error *error)
{
    Keyed one, *ended = count > 1 ? calloc(count, sizeof *ended) : &one;
    if (!ended)
        return fail_memory(error);
    size_t found = 0;
    FOR_EACH (option, &selection->options)
        if (option->action == BG_NONE)
            ended[found++] = (Keyed){bg_move_key(selection->legal, option->move), option};
    qsort(ended, found, sizeof *ended, compare_keys);
    for (size_t i = 0; i < found; i++) {
        const bg_action_type half = 2 * i < count ? BG_ACTION_FIRST_HALF : BG_ACTION_SECOND_HALF;
        ended[i].option->action =
            encoding_fixed_action(selection->encoding, count > 1 ? half : BG_ACTION_STOP);
    }
    if (count > 1)
        free(ended);
    return BG_OK;
}

/* A selection that has failed allows no action. */
static bg_status finish(Selection *selection, size_t ended, bg_error *error)
{
    if (selection->legal->failed || !sandbox_spend(selection->options.count))
        selection->position->failure = BG_ERROR_MEMORY;
    bg_status status = position_status(selection->position, error);
    if (status == BG_OK && ended)
        status = split_ended(selection, ended, error);
    if (status != BG_OK)
        selection->options.count = 0;
    return status;
}

bg_status selection_begin(Selection *selection, bg_error *error)
{
    const size_t count = selection->legal->words.count;
    selection->options.count = selection->taken.count = 0;
    selection->chosen = BG_NONE;
    if (!array_reserve(&selection->options, count))
        return fail_memory(error);
    Option *options = selection->options.items;
    size_t ended = 0;
    for (size_t i = 0; i < count; i++) {
        int32_t action = action_by_ends(selection, selection->legal->words.items[i]);
        if (action == BG_NONE)
            action = own_action(selection, i);
        options[i] = (Option){(uint32_t)i, action};
        ended += action == BG_NONE;
    }
    selection->options.count = count;
    return finish(selection, ended, error);
}

void selection_destroy(Selection *selection)
{
    array_destroy(&selection->options);
    array_destroy(&selection->taken);
}

bg_status selection_take(Selection *selection, int32_t action, bg_error *error)
{
    if (!array_push(&selection->taken, action))
        return fail_memory(error);
    Option *options = selection->options.items;
    size_t kept = 0, ended = 0;
    for (size_t i = 0, count = selection->options.count; i < count; i++) {
        if (options[i].action != action)
            continue;
        options[kept] = (Option){options[i].move, own_action(selection, options[i].move)};
        ended += options[kept++].action == BG_NONE;
    }
    selection->options.count = kept;
    if (kept == 1 && ended) {
        selection->chosen = options->move;
        selection->options.count = ended = 0;
    }
    return finish(selection, ended, error);
}

void selection_write_mask(const Selection *selection, bool *out)
{
    memset(out, 0, (size_t)bg_encoding_action_count(selection->encoding) * sizeof *out);
    const Option *options = selection->options.items;
    for (size_t i = 0, count = selection->options.count; i < count; i++)
        out[options[i].action] = true;
}

/* Moves that share their actions so far may differ, so the one with the least key stands for all.
 */
static size_t typical_move(const Selection *selection)
{
    size_t best =
        selection->chosen == BG_NONE ? selection->options.items->move : (size_t)selection->chosen;
    uint64_t least = UINT64_MAX;
    FOR_EACH (option, &selection->options) {
        const uint64_t key = bg_move_key(selection->legal, option->move);
        if (key < least) {
            least = key;
            best = option->move;
        }
    }
    return best;
}

bg_status selection_write_planes(const Selection *selection, float *out, bg_error *error)
{
    bg_position *position = selection->position;
    const Planes *planes = &selection->encoding->planes;
    Stages stages = {0};
    Unfinished move = {.actions = selection->taken.count};
    TRY(planes_find_repetition(position, &move.is_repeated, error));
    if (move.actions && (selection->options.count || selection->chosen != BG_NONE))
        find_stages(selection, typical_move(selection), &stages);
    const int side = position_now(position)->side;
    size_t made = 0;
    while (made < MIN(stages.count, move.actions) &&
           position_make_stage(position, side, &stages.steps[made].move))
        made++;
    planes_write(planes, position, &move, out);
    for (; made; made--)
        position_undo_stage(position);
    return position_status(position, error);
}
