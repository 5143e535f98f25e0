/* What a lone piece can do on its board, read off the graph of its moves. */
#include "study/piece/moves.h"

#include "study/piece/reach.h"

enum { MOST_MOVES = 1 << 22, SAMPLE_SIZE = 64 };

static bg_status refuse_size(bg_error *error)
{
    return fail(error, BG_ERROR_LIMIT,
                "the piece's graph is over the limit of %d moves; try a smaller board", MOST_MOVES);
}

/* Refuses at once a graph that a sample of cells shows to be far over the limit. */
static bg_status sample_moves(Reach *reach, size_t cell_count, bg_cell *reached, bg_error *error)
{
    const bool could_be_over = cell_count * (cell_count - 1) > MOST_MOVES;
    size_t total = 0;
    for (uint64_t i = 0; could_be_over && i < SAMPLE_SIZE; i++) {
        size_t count = 0;
        bg_cell from = (bg_cell)(hash_mix(0, i) % cell_count);
        TRY(reach_from(reach, from, reached, &count, error));
        total += count;
    }
    return total * cell_count / SAMPLE_SIZE > (size_t)2 * MOST_MOVES ? refuse_size(error) : BG_OK;
}

static bg_status link_moves(Reach *reach, bg_cell *reached, Network *moves, bg_error *error)
{
    TRY(sample_moves(reach, moves->node_count, reached, error));
    for (bg_cell from = 0; (size_t)from < moves->node_count; from++) {
        size_t count = 0;
        TRY(reach_from(reach, from, reached, &count, error));
        for (size_t i = 0; i < count; i++)
            if (reached[i] != from)
                network_link(moves, from, reached[i]);
        if (moves->failed)
            return fail_memory(error);
        if (moves->links.count > MOST_MOVES)
            return refuse_size(error);
    }
    return BG_OK;
}

bg_status piece_moves(const bg_game *game, int kind, Network *out, bg_error *error)
{
    *out = (Network){.node_count = (size_t)bg_board_cell_count(bg_game_board(game))};
    bg_cell *reached = calloc(out->node_count, sizeof *reached);
    Reach reach = {0};
    bg_status status = reached ? reach_init(&reach, game, kind, error) : fail_memory(error);
    if (status == BG_OK)
        status = link_moves(&reach, reached, out, error);
    reach_destroy(&reach);
    free(reached);
    return status;
}

static void measure_mobility(const Network *moves, bg_piece_stats *stats)
{
    stats->moves = stats->least_mobility = (int)moves->links.count;
    size_t next = 0;
    for (bg_cell from = 0; (size_t)from < moves->node_count; from++) {
        int mobility = 0;
        for (; next < moves->links.count && moves->links.items[next].from == from; next++)
            mobility++;
        stats->least_mobility = MIN(stats->least_mobility, mobility);
        stats->most_mobility = MAX(stats->most_mobility, mobility);
    }
}

bg_status bg_piece_analyse(const bg_game *game, int kind, bg_progress progress, void *data,
                           bg_piece_stats *out, bg_error *error)
{
    Network moves = {0};
    bg_piece_stats stats = {0};
    bg_status status = piece_moves(game, kind, &moves, error);
    if (status == BG_OK)
        status = network_components(&moves, NULL, &stats.components, error);
    if (status == BG_OK)
        status = network_diameter(&moves, progress, data, &stats.diameter, error);
    if (status == BG_OK) {
        measure_mobility(&moves, &stats);
        *out = stats;
    }
    network_destroy(&moves);
    return status;
}

bg_status bg_piece_route(const bg_game *game, int kind, bg_cell from, bg_cell to, bg_cell *out,
                         size_t *count, bg_error *error)
{
    if (MIN(from, to) < 0 || MAX(from, to) >= bg_board_cell_count(bg_game_board(game)))
        return fail(error, BG_ERROR_ARGUMENT, "a route needs two of the board's cells");
    Network moves = {0};
    bg_status status = piece_moves(game, kind, &moves, error);
    if (status == BG_OK)
        status = network_route(&moves, (Link){from, to}, out, count, error);
    network_destroy(&moves);
    return status;
}
