/* The cost of a board alone: building it, and resolving short vectors from every cell. */
#include <stdlib.h>

#include "bench.h"

/* A small board is worked over and over, until about this many cells are done. */
enum { BUILD_BUDGET = 2000, RESOLVE_BUDGET = 100000 };
enum { FEWEST_VECTORS = 2, LONGEST_COORDINATE = 3 };

static bg_status time_building(const Bench *bench, Result *result, bg_board **board,
                               bg_error *error)
{
    int builds = 1 + BUILD_BUDGET / result->cells;
    for (long repeat = 0; repeat < bench->repeats; repeat++) {
        double started = seconds_used();
        for (int i = 0; i < builds; i++) {
            bg_board_free(*board);
            *board = NULL;
            TRY(bg_board_load(result->board, board, error));
        }
        sample_add(&result->samples[BUILD_TIME], (seconds_used() - started) * 1e3 / builds);
    }
    return BG_OK;
}

static int random_coordinate(uint64_t *random)
{
    return (int)random_below(random, 2 * LONGEST_COORDINATE + 1) - LONGEST_COORDINATE;
}

static bg_vector random_vector(const bg_board *board, uint64_t *random)
{
    bg_vector vector = {0};
    while (!vector.x && !vector.y && !vector.z) {
        vector.x = random_coordinate(random);
        vector.y = random_coordinate(random);
        vector.z = bg_board_lattice(board) == BG_LATTICE_CUBIC ? random_coordinate(random) : 0;
    }
    return vector;
}

/* One repeat of one resolver, which fills `spots` with result->vectors answers. */
static bg_status time_resolving(const Bench *bench, Result *result, const bg_board *board,
                                Measure measure, bg_spot *spots, bg_error *error)
{
    bg_resolver resolver =
        measure == TRACE_TIME ? BG_RESOLVE_THROUGH_GRAPH : BG_RESOLVE_FROM_TABLES;
    uint64_t random = (uint64_t)bench->seed;
    const bg_spot *end = spots + result->vectors;
    double started = seconds_used();
    for (bg_spot *next = spots; next < end; next += result->cells)
        TRY(bg_board_resolve_all(board, random_vector(board, &random), resolver, next, error));
    sample_add(&result->samples[measure],
               (seconds_used() - started) * 1e9 / (double)result->vectors);

    uint64_t checksum = 0;
    for (const bg_spot *spot = spots; spot < end; spot++)
        checksum =
            stir(stir(checksum, (uint64_t)spot->cell), spot->cell < 0 ? 0 : (uint64_t)spot->frame);
    if (measure == LOOKUP_TIME && result->samples[TRACE_TIME].count &&
        checksum != result->vector_checksum)
        return fail(error, BG_ERROR_ILLEGAL,
                    "the graph and the tables disagree, which is a fault in boardgraph");
    result->vector_checksum = checksum;
    return BG_OK;
}

static bg_status time_resolvers(const Bench *bench, Result *result, const bg_board *board,
                                bg_spot *spots, bg_error *error)
{
    /* The first call makes the graph, which is not to be timed. */
    const bool has_graph = bg_board_form(board) == BG_FORM_LATTICE &&
                           bg_board_resolve_all(board, (bg_vector){0}, BG_RESOLVE_THROUGH_GRAPH,
                                                spots, NULL) != BG_ERROR_UNSUPPORTED;
    for (long repeat = 0; repeat < bench->repeats; repeat++) {
        if (has_graph)
            TRY(time_resolving(bench, result, board, TRACE_TIME, spots, error));
        TRY(time_resolving(bench, result, board, LOOKUP_TIME, spots, error));
    }
    result->vector_table_size = bg_board_table_size(board);
    return BG_OK;
}

bg_status measure_board(const Bench *bench, Result *result, bg_board **out, bg_error *error)
{
    bg_board *board = NULL;
    TRY(time_building(bench, result, &board, error));
    result->cells = bg_board_cell_count(board);
    result->vectors =
        (uint64_t)result->cells * (uint64_t)(FEWEST_VECTORS + RESOLVE_BUDGET / result->cells);
    bg_spot *spots = calloc(result->vectors, sizeof *spots);
    bg_status status =
        spots ? time_resolvers(bench, result, board, spots, error) : fail_memory(error);
    free(spots);
    if (status == BG_OK)
        *out = board;
    else
        bg_board_free(board);
    return status;
}
