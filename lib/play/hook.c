#include "play/hook.h"

enum { FEW_RESULTS = 32 };

struct bg_offers {
    const Asker *asker;
    Move candidate; /* without its results */
    void (*accept)(void *data, const Move *move);
    void *data;
};

/* What is wrong with a result, or NULL. */
static const char *fault_of(const bg_position *position, const bg_result *result)
{
    const bg_game *game = position->game;
    if (!within((int)result->type, BG_RESULT_UNTOUCH + 1))
        return "a result of no known type";
    bool on_cell = result_has(result->type, RESULT_ON_CELL);
    if ((on_cell && !within(result->cell, game->cell_count)) ||
        (result->type == BG_RESULT_MOVE && !within(result->to, game->cell_count)))
        return "a result on a cell that the board does not have";
    if (result_has(result->type, RESULT_HAS_KIND) && !within(result->kind, game->kind_count))
        return "a kind that the game does not have";
    if (result_has(result->type, RESULT_HAS_SIDE) && !within(result->side, game->side_count) &&
        (!on_cell || result->side != NEUTRAL))
        return "a side that the game does not have";
    bool lacks_piece =
        result_has(result->type, RESULT_NEEDS_PIECE) && !position->slots[result->cell];
    return lacks_piece ? "a result for an empty cell" : NULL;
}

static void refuse(bg_position *position, const char *fault)
{
    position->failure = BG_ERROR_HOOK;
    position->hook_fault = fault;
}

/* An offered move ends where it takes the candidate's piece. */
static Move offered_move(Move move, const Effect *effects, size_t count)
{
    move.effects = effects;
    move.count = count;
    for (size_t i = 0; i < count; i++)
        if (effects[i].type == BG_RESULT_MOVE && effects[i].cell == move.from &&
            effects[i].to != move.to)
            move.to = move.written = effects[i].to;
    return move;
}

void bg_offer(bg_offers *offers, const bg_result *results, size_t count)
{
    bg_position *position = offers->asker->position;
    Effects *scratch = &position->walked;
    if (count && !results) {
        refuse(position, "a null array of results");
        return;
    }
    if (!array_reserve(scratch, count + 1)) {
        position->failure = BG_ERROR_MEMORY;
        return;
    }
    Effect *effects = &scratch->items[scratch->count];
    for (size_t i = 0; i < count; i++) {
        const bg_result *r = &results[i];
        const char *fault = fault_of(position, r);
        if (fault) {
            refuse(position, fault);
            return;
        }
        effects[i] =
            (Effect){(uint8_t)r->type, (uint8_t)r->side, 0, (int16_t)r->kind, r->cell, r->to};
    }
    if (!effects_settle(position->game, position->slots, offers->asker->side,
                        offers->candidate.kind, effects, &count)) {
        refuse(position, "results that conflict, or that take more than a hand holds");
        return;
    }
    Move move = offered_move(offers->candidate, effects, count);
    offers->accept(offers->data, &move);
}

bool hook_keeps(const Asker *asker, const Move *move, const char *rule,
                void (*accept)(void *data, const Move *move), void *data)
{
    bg_position *position = asker->position;
    bg_result few[FEW_RESULTS];
    bg_result *results = move->count <= FEW_RESULTS ? few : calloc(move->count, sizeof *results);
    if (!results) {
        position->failure = BG_ERROR_MEMORY;
        return false;
    }
    for (size_t i = 0; i < move->count; i++) {
        const Effect *e = &move->effects[i];
        Cell to = e->type == BG_RESULT_MOVE ? e->to : BG_NONE;
        results[i] = (bg_result){(bg_result_type)e->type, e->cell, to, e->side, e->kind};
    }
    bg_candidate candidate = {asker->side, move->from, move->to, rule, results, move->count};
    bg_offers offers = {asker, *move, accept, data};
    bool kept = position->hook(position, &candidate, &offers, position->hook_data);
    if (results != few)
        free(results);
    return kept;
}
