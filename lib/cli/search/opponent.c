#include "opponent.h"

#include <string.h>

static bg_status read_side(const bg_game *game, const char *name, size_t length, unsigned *sides,
                           bg_error *error)
{
    for (int side = 0; side < bg_game_side_count(game); side++) {
        const char *known = bg_game_side_name(game, side);
        if (strlen(known) == length && strncmp(known, name, length) == 0) {
            *sides |= 1U << side;
            return BG_OK;
        }
    }
    return fail(error, BG_ERROR_INPUT, "%s has no side '%.*s'; its first is %s", bg_game_name(game),
                (int)length, name, bg_game_side_name(game, 0));
}

bg_status opponent_init(Opponent *opponent, Call *call, const bg_game *game, uint64_t seed,
                        bg_error *error)
{
    *opponent = (Opponent){.call = call, .limits = {.seed = seed, .notation = call->notation}};
    for (const char *names = option_text(call, "--computer"); names;) {
        size_t length = strcspn(names, ",");
        TRY(read_side(game, names, length, &opponent->sides, error));
        names = names[length] ? names + length + 1 : NULL;
    }
    opponent->plays_alone = opponent->sides + 1 == 1U << bg_game_side_count(game);
    return read_limits(call, &opponent->limits, error);
}

bool opponent_is_to_move(const Opponent *opponent, bg_position *position)
{
    bg_outcome outcome;
    return opponent->sides >> bg_position_side(position) & 1 &&
           bg_position_outcome(position, &outcome, NULL) == BG_OK && outcome.end == BG_END_NONE;
}

bg_status opponent_choose(Opponent *opponent, const bg_position *position, const char **move,
                          bool *hurried, bg_error *error)
{
    Progress progress = {.label = "thinking"};
    bg_search_options limits = opponent->limits;
    const bg_choice *choice = NULL;
    limits.progress = progress_until_interrupt;
    limits.data = &progress;
    if (!opponent->player)
        TRY(open_player(opponent->call, bg_position_game(position), 0, &opponent->player, error));
    interrupt_catch();
    bg_status status = bg_player_choose(opponent->player, position, &limits, &choice, error);
    *hurried = interrupt_release();
    progress_clear(&progress);
    TRY(status);
    *move = choice->move;
    return BG_OK;
}
