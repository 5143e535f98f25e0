#include "learn/encoding.h"

#include "learn/survey.h"

#include <string.h>

enum { MOST_INDEXED_CELLS = 512 };

static bg_status index_labels(bg_encoding *encoding, bg_error *error)
{
    const int cells = encoding->game->cell_count;
    if (cells > MOST_INDEXED_CELLS)
        return BG_OK;
    const size_t size = (size_t)(cells + 1) * (size_t)cells * sizeof *encoding->firsts;
    if (!(encoding->firsts = malloc(size)))
        return fail_memory(error);
    memset(encoding->firsts, BG_NONE, size);
    for (int32_t action = (int32_t)encoding->labels.count - 1; action >= 0; action--) {
        const Label *label = &encoding->labels.items[action];
        encoding->firsts[(label->from + 1) * cells + label->to] = action;
    }
    return BG_OK;
}

static bg_status fill_encoding(bg_encoding *encoding, bg_error *error)
{
    TRY(survey_labels(encoding->game, &encoding->labels, error));
    TRY(index_labels(encoding, error));
    return planes_init(&encoding->planes, encoding->game, error);
}

bg_status bg_encoding_new(const bg_game *game, bg_encoding **out, bg_error *error)
{
    bg_encoding *encoding = calloc(1, sizeof *encoding);
    if (!encoding)
        return fail_memory(error);
    encoding->game = game;
    const bg_status status = fill_encoding(encoding, error);
    if (status == BG_OK)
        *out = encoding;
    else
        bg_encoding_free(encoding);
    return status;
}

void bg_encoding_free(bg_encoding *encoding)
{
    if (!encoding)
        return;
    array_destroy(&encoding->labels);
    planes_destroy(&encoding->planes);
    free(encoding->firsts);
    free(encoding);
}

int bg_encoding_action_count(const bg_encoding *encoding)
{
    return encoding_fixed_action(encoding, BG_ACTION_SECOND_HALF) + 1;
}

bg_status bg_encoding_action(const bg_encoding *encoding, int action, bg_action *out,
                             bg_error *error)
{
    TRY(check_index(action, bg_encoding_action_count(encoding), "action", error));
    const int past_labels = action - (int)encoding->labels.count;
    if (past_labels >= 0) {
        const bg_action_type type = (bg_action_type)(BG_ACTION_PASS + past_labels);
        *out = (bg_action){type, BG_NONE, BG_NONE, BG_NONE, .via = BG_NONE};
        return BG_OK;
    }
    const Label label = encoding->labels.items[action];
    *out = (bg_action){label.from == BG_NONE ? BG_ACTION_CELL : BG_ACTION_MOVE, label.from,
                       label.to, label.kind, .via = label.via};
    return BG_OK;
}

int bg_encoding_plane_count(const bg_encoding *encoding)
{
    return (int)encoding->planes.names.count;
}

const char *bg_encoding_plane_name(const bg_encoding *encoding, int plane)
{
    return within(plane, bg_encoding_plane_count(encoding)) ? encoding->planes.names.items[plane]
                                                            : NULL;
}

static bool has_ends(const bg_encoding *encoding, size_t action, Cell from, Cell to)
{
    return action < encoding->labels.count && encoding->labels.items[action].from == from &&
           encoding->labels.items[action].to == to;
}

int32_t encoding_search(const bg_encoding *encoding, Cell from, Cell to)
{
    const Label least = {(int16_t)from, (int16_t)to, BG_NONE, BG_NONE};
    size_t low = 0, high = encoding->labels.count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (label_compare(&encoding->labels.items[middle], &least) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return has_ends(encoding, low, from, to) ? (int32_t)low : BG_NONE;
}

/* A piece that stays may pass, and one on the board may put another down. */
int32_t encoding_only_action(const bg_encoding *encoding, Cell from, Cell written)
{
    if (written == BG_NONE || written == from ||
        (from != BG_NONE && encoding_first_action(encoding, BG_NONE, written) != BG_NONE))
        return BG_NONE;
    const int32_t action = encoding_first_action(encoding, from, written);
    return action == BG_NONE || has_ends(encoding, (size_t)action + 1, from, written) ? BG_NONE
                                                                                      : action;
}

/* In the order of labels, the last that is true of a move says most. */
int32_t encoding_action_of(const bg_encoding *encoding, const Move *move, bool is_later_stage)
{
    const Label label = move_label(move, is_later_stage);
    if (label.to == BG_NONE)
        return encoding_fixed_action(encoding, BG_ACTION_PASS);
    int32_t best = encoding_first_action(encoding, label.from, label.to);
    for (size_t action = (size_t)best; has_ends(encoding, action, label.from, label.to); action++) {
        const Label *other = &encoding->labels.items[action];
        if ((other->kind == BG_NONE || other->kind == label.kind) &&
            (other->via == BG_NONE || move_names_cell(move, other->via)))
            best = (int32_t)action;
    }
    return best;
}

bg_status encoding_check(const bg_encoding *encoding, const bg_position *position, bg_error *error)
{
    if (position->game != encoding->game)
        return fail(error, BG_ERROR_ARGUMENT, "the position belongs to another game");
    return BG_OK;
}
