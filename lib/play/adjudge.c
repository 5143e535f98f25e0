#include "play/adjudge.h"

#include "play/ply.h"
#include "play/test.h"

static bool holds_for_some_side(bg_position *position, const Ending *ending, int *side)
{
    for (int n = 0; n < position->game->side_count; n++) {
        *side = (position_now(position)->side + n) % position->game->side_count;
        if (!side_dropped(position, *side) && position_meets(position, &ending->rule, *side))
            return true;
    }
    return false;
}

const Ending *position_adjudged_without_move(bg_position *position, bg_end end, int *side)
{
    FOR_EACH (ending, &position->game->adjudged)
        if (ending->replaces == end && holds_for_some_side(position, ending, side))
            return ending;
    return NULL;
}

const Ending *position_adjudged(bg_position *position, bool with_claims, int *side)
{
    const bg_game *game = position->game;
    FOR_EACH (kind, &game->sufficient_kinds)
        for (int word = 0; word < position->words; word++)
            if (position_set(position, SET_KINDS + *kind)[word])
                return NULL;
    FOR_EACH (ending, &game->adjudged)
        if (!ending->at_repetition && !ending->replaces && (!ending->claimed || with_claims) &&
            holds_for_some_side(position, ending, side))
            return ending;
    return NULL;
}

/* The sides that moved in the last so many plies, and after each of whose moves the rule held. The
 * plies are taken back. */
static unsigned sides_always_meeting(bg_position *past, const Rule *rule, size_t plies)
{
    unsigned moved = 0, failed = 0;
    for (; plies; plies--) {
        const int mover = position_now(past)[-1].side;
        moved |= 1U << mover;
        if (!(failed >> mover & 1) && !position_meets(past, rule, mover))
            failed |= 1U << mover;
        position_undo(past);
    }
    return moved & ~failed;
}

bg_status position_adjudged_repetition(bg_position *position, size_t plies, const Ending **out,
                                       int *side, bg_error *error)
{
    *out = NULL;
    FOR_EACH (ending, &position->game->adjudged) {
        if (!ending->at_repetition)
            continue;
        bg_position *past;
        TRY(bg_position_copy(position, &past, error));
        const unsigned sides = sides_always_meeting(past, &ending->rule, plies);
        const bg_status status = position_status(past, error);
        bg_position_free(past);
        TRY(status);
        if (__builtin_popcount(sides) == 1) {
            *out = ending;
            *side = __builtin_ctz(sides);
            break;
        }
    }
    return BG_OK;
}
