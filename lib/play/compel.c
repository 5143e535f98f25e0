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

static double measure_word(const bg_position *position, const Compulsion *compulsion,
                           const bg_moves *moves, Word word)
{
    const Cell from = word_origin(word), to = word_target(word);
    Effect scratch[SCRATCH_RESULTS] = {{BG_RESULT_MOVE, .cell = from, .to = to}};
    if (word_form(word) == FORM_PLAIN && compulsion->measure == MEASURE_CAPTURES &&
        !position->slots[to])
        return 0;
    const Move move = word_form(word) == FORM_PLAIN ? (Move){scratch, 1, BG_NONE, from, to, to}
                                                    : moves_get(moves, word, scratch);
    return measure(position, compulsion, &move);
}

static void keep_best(const bg_position *position, const Compulsion *compulsion, bg_moves *moves)
{
    double best = -INFINITY;
    size_t kept = 0;
    FOR_EACH (word, &moves->words) {
        const double value =
            (compulsion->least ? -1 : 1) * measure_word(position, compulsion, moves, *word);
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
