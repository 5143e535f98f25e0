#include "play/played.h"

int bg_position_ply(const bg_position *position)
{
    return position_now(position)->ply;
}

int bg_position_clock(const bg_position *position)
{
    return position_now(position)->clock;
}

size_t bg_position_played_count(const bg_position *position)
{
    return position->records.count - position->floor;
}

bg_status played_start(const bg_position *position, bg_position **out, bg_error *error)
{
    TRY(bg_position_copy(position, out, error));
    while (bg_position_undo(*out))
        continue;
    return BG_OK;
}

static bool has_change(const bg_position *position, const Record *record, const Change *wanted)
{
    for (size_t i = record->first_change; i < position_changes_end(position, record); i++) {
        const Change *change = &position->changes.items[i];
        if (change->slot == wanted->slot)
            return change->after == wanted->after && change->captured == wanted->captured;
    }
    return false;
}

/* Whether the last ply of `trial` did what `record` tells of. */
static bool is_same_ply(const bg_position *position, const Record *record, const bg_position *trial)
{
    const Record *now = position_now(trial);
    bool same = now->passed == record->passed && now->mover == record->mover &&
                trial->changes.count - now->first_change ==
                    position_changes_end(position, record) - record->first_change;
    for (size_t i = now->first_change; same && i < trial->changes.count; i++)
        same = has_change(position, record, &trial->changes.items[i]);
    return same;
}

bg_status played_next(const bg_position *position, bg_position *earlier, bg_moves *legal,
                      size_t *out, bg_error *error)
{
    const Record *record = &position->records.items[earlier->records.count];
    TRY(bg_position_moves(earlier, legal, error));
    for (*out = 0; *out < bg_moves_count(legal); ++*out) {
        if (bg_move_to(legal, *out) != record->to || bg_move_from(legal, *out) != record->from)
            continue;
        TRY(bg_position_make(earlier, legal, *out, error));
        bool same = is_same_ply(position, record, earlier);
        bg_position_undo(earlier);
        if (same)
            return BG_OK;
    }
    return fail(error, BG_ERROR_ILLEGAL,
                "ply %d has no name: it is a null move, or no longer legal", record->ply);
}
