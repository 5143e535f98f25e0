#include "play/compel.h"

#include "play/test.h"

/* A piece that is sent on is measured only as far as its own rule takes it. */
static double length_of(const bg_game *game, const Move *move)
{
    double length = 0;
    for (const Effect *effect = move->effects; effect < move->effects + move->count; effect++) {
        if (effect->type != BG_RESULT_MOVE)
            continue;
        bool sent = effect->cell == move->from && game->has_sends && move->written != BG_NONE;
        length += centre_distance(game->centres[effect->cell],
                                  game->centres[sent ? move->written : effect->to]);
    }
    return length;
}

static int count_victims(const bg_position *position, const Move *move, const State *state)
{
    int count = 0;
    for (size_t i = 0; i < move->count; i++) {
        Cell victim = effects_victim(position->slots, move->effects, move->count, i);
        count += victim != BG_NONE &&
                 state_matches(state, position->slots[victim], position_now(position)->side);
    }
    return count;
}

static double measure(const bg_position *position, const Compulsion *compulsion, const Move *move)
{
    switch (compulsion->measure) {
    case MEASURE_LENGTH:
        return length_of(position->game, move);
    case MEASURE_CAPTURES:
        return count_victims(position, move, &compulsion->state);
    case MEASURE_MOVER:
        break;
    }
    return move->from != BG_NONE && state_matches(&compulsion->state, position->slots[move->from],
                                                  position_now(position)->side);
}

static void keep_best(const bg_position *position, const Compulsion *compulsion, bg_moves *moves)
{
    double best = -INFINITY;
    size_t kept = 0;
    FOR_EACH (word, &moves->words) {
        Effect scratch[2];
        Move move = moves_get(moves, *word, scratch);
        double value = (compulsion->least ? -1 : 1) * measure(position, compulsion, &move);
        if (value > best + LENGTH_TOLERANCE) {
            best = value;
            kept = 0;
        }
        if (value > best - LENGTH_TOLERANCE)
            moves->words.items[kept++] = *word;
    }
    moves->words.count = kept;
}

void moves_compel(bg_position *position, bg_moves *moves)
{
    FOR_EACH (compulsion, &position->game->compulsions)
        if (moves->words.count > 1 && position_meets(position, &compulsion->rule, moves->side))
            keep_best(position, compulsion, moves);
}
