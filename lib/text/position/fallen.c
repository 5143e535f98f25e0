/* A FEN has no field for a royal that has been captured. It shows in the pieces: the last move took
 * the royals of a side that began with some, while another side still has one. */
#include "text/position/position.h"

static bool may_capture(const Rule *rule)
{
    for (const Clause *clause = rule->clauses; clause < rule->clauses + rule->clause_count;
         clause++)
        if (clause->type == CLAUSE_RESULT && result_has(clause->result.type, RESULT_MAY_CAPTURE))
            return true;
    return false;
}

/* Where there is check, only a capture that an amendment adds can take a royal. */
static bool royals_can_fall(const bg_game *game)
{
    bool can = !game->check;
    for (const Kind *kind = game->kinds; kind < game->kinds + game->kind_count; kind++) {
        FOR_EACH (also, &kind->amendments[AMEND_ALSO])
            can |= may_capture(&also->rule);
        FOR_EACH (option, &kind->amendments[AMEND_OPTION])
            can |= may_capture(&option->rule);
    }
    return can;
}

static unsigned sides_with_royals(const bg_position *position)
{
    unsigned sides = 0;
    for (int side = 0; side < position->game->side_count; side++)
        sides |= (unsigned)(position_count_royals(position, side) > 0) << side;
    return sides;
}

bg_status fen_note_fallen(const Setup *setup)
{
    const bg_game *game = setup->position->game;
    Record *now = position_now(setup->position);
    unsigned royal = sides_with_royals(setup->position);
    int last_mover = game->turns[(now->turn + game->turn_count - 1) % game->turn_count];
    unsigned lacking = ((1U << game->side_count) - 1) & ~royal & ~(1U << last_mover);
    if (setup->is_start || !royal || !lacking || !royals_can_fall(game))
        return BG_OK;
    bg_position *start;
    bg_status status = bg_position_new(game, NULL, &start, NULL);
    if (status != BG_OK)
        return is_shortage(status) ? fail_memory(setup->error) : BG_OK;
    now->fallen |= (uint8_t)(lacking & sides_with_royals(start));
    bg_position_free(start);
    return BG_OK;
}
