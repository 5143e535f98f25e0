/* A kind's value comes from how far it reaches among pieces that are strewn at random. A capture
 * counts for much more than a plain move, and strength in one piece for a little more than the same
 * in two. */
#include "search/play/values.h"

#include "search/tree.h"

enum {
    PERCENT_OF_A_SIDE = 15, /* of the cells, for friends and again for enemies */
    CAPTURE_WEIGHT = 8,
    SAMPLES_OF_A_CELL = 8,
    CELLS_SAMPLED = 1 << 15 /* the samples times the cells, which bounds the work */
};

typedef struct {
    bg_cell *friends, *enemies, *reached;
    bool *is_enemy;
} Scatter;

static bg_status sample_reach(const Values *values, int kind, bg_cell from, uint64_t seed,
                              const Scatter *scatter, int64_t *sum, bg_error *error)
{
    size_t friends = 0, enemies = 0, count = 0;
    for (bg_cell cell = 0; cell < values->cell_count; cell++) {
        uint64_t draw =
            cell == from ? UINT64_MAX : hash_mix(hash_mix(0, seed), (uint64_t)cell) % 100;
        scatter->is_enemy[cell] = draw < PERCENT_OF_A_SIDE;
        if (scatter->is_enemy[cell])
            scatter->enemies[enemies++] = cell;
        else if (draw < 2 * PERCENT_OF_A_SIDE)
            scatter->friends[friends++] = cell;
    }
    TRY(bg_piece_reach(values->game, kind, from, scatter->friends, friends, scatter->enemies,
                       enemies, scatter->reached, &count, error));
    for (size_t i = 0; i < count; i++)
        *sum += scatter->is_enemy[scatter->reached[i]] ? CAPTURE_WEIGHT : 1;
    return BG_OK;
}

/* Every kind meets the same samples, so that like kinds get like values. */
static bg_status measure_kinds(Values *values, const Scatter *scatter, bg_error *error)
{
    int samples =
        MIN(CELLS_SAMPLED / values->cell_count + 1, SAMPLES_OF_A_CELL * values->cell_count);
    int weakest = INT32_MAX;
    for (int kind = 0; kind < values->kind_count; kind++) {
        int64_t sum = 0;
        for (int i = 0; i < samples; i++) {
            bg_cell from = (bg_cell)((int64_t)i * 4099 % values->cell_count); /* a prime stride */
            TRY(sample_reach(values, kind, from, (uint64_t)i, scatter, &sum, error));
        }
        int64_t reach = sum * 100 / samples;
        values->of_kind[kind] = (int)(100 + reach + reach * MIN(reach, 5000) / 10000);
        if (sum)
            weakest = MIN(weakest, values->of_kind[kind]);
    }
    for (int kind = 0; kind < values->kind_count; kind++)
        values->of_kind[kind] = MAX(values->of_kind[kind] * UNIT / weakest, UNIT);
    return BG_OK;
}

/* Neighbours are a king's step apart. On a board that gives that no meaning, there are none. */
static bg_status find_neighbours(Values *values, bg_cell *reached, bg_error *error)
{
    bg_game *game = NULL;
    int kind = 0;
    ARRAY(bg_cell) all = {0};
    bg_status status = bg_piece_load(bg_game_board(values->game), "K", &game, &kind, error);
    if (status == BG_ERROR_INPUT)
        return BG_OK;
    for (bg_cell cell = 0; status == BG_OK && cell < values->cell_count; cell++) {
        size_t count = 0;
        status = bg_piece_reach(game, kind, cell, NULL, 0, NULL, 0, reached, &count, error);
        for (size_t i = 0; status == BG_OK && i < count; i++)
            status = array_push(&all, reached[i]) ? BG_OK : fail_memory(error);
        values->first_neighbour[cell + 1] = (int)all.count;
    }
    values->neighbours = all.items;
    bg_game_free(game);
    return status;
}

static bg_status measure_board(Values *values, bg_error *error)
{
    size_t cells = (size_t)values->cell_count;
    bg_cell *room = calloc(3 * cells, sizeof *room);
    bool *is_enemy = calloc(cells, sizeof *is_enemy);
    bg_status status = room && is_enemy ? find_neighbours(values, room, error) : fail_memory(error);
    if (status == BG_OK)
        status = measure_kinds(values, &(Scatter){room, room + cells, room + 2 * cells, is_enemy},
                               error);
    free(room);
    free(is_enemy);
    return status;
}

static bg_status measure_play(Values *values, bg_error *error)
{
    bg_position *start = NULL;
    bg_status status = bg_position_new(values->game, NULL, &start, error);
    if (status == BG_OK)
        status = survey_games(values, start, error);
    else if (status == BG_ERROR_INPUT)
        status = BG_OK;
    if (status == BG_OK)
        status = find_prospects(values, start, error);
    bg_position_free(start);
    return status;
}

bg_status values_init(Values *values, const bg_game *game, bg_error *error)
{
    *values = (Values){
        .game = game,
        .side_count = bg_game_side_count(game),
        .kind_count = bg_game_kind_count(game),
        .cell_count = bg_board_cell_count(bg_game_board(game)),
    };
    size_t kinds = (size_t)values->kind_count, cells = (size_t)values->cell_count;
    values->of_kind = calloc(kinds + 1, sizeof(int));
    values->royal = calloc(kinds + 1, sizeof(bool));
    values->prospects = calloc((size_t)values->side_count * kinds * cells + 1, sizeof(int));
    values->first_neighbour = calloc(cells + 1, sizeof(int));
    if (!values->of_kind || !values->royal || !values->prospects || !values->first_neighbour)
        return fail_memory(error);
    for (int kind = 0; kind < values->kind_count; kind++)
        values->royal[kind] = bg_game_kind_is_royal(game, kind);
    TRY(measure_board(values, error));
    return measure_play(values, error);
}

void values_destroy(Values *values)
{
    free(values->of_kind);
    free(values->royal);
    free(values->prospects);
    free(values->first_neighbour);
    free(values->neighbours);
}

bg_status move_gain(const Values *values, bg_position *position, bg_moves *moves, size_t index,
                    int *out, bg_error *error)
{
    const bg_change *changes = NULL;
    size_t count = 0;
    int side = bg_position_side(position), gain = 0;
    TRY(bg_move_changes(position, moves, index, &changes, &count, error));
    for (const bg_change *change = changes; change < changes + count; change++) {
        int before = piece_value(values, change->before, change->cell);
        int after = piece_value(values, change->after, change->cell);
        gain += change->after.side == side ? after : -after;
        gain -= change->before.side == side ? before : -before;
    }
    *out = gain;
    return BG_OK;
}
