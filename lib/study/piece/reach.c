#include "study/piece/reach.h"

#include "play/legal.h"
#include "play/reference.h"
#include "study/piece/values.h"

#include <string.h>

bg_status reach_init(Reach *reach, const bg_game *game, int kind, bg_error *error)
{
    *reach = (Reach){.kind = kind};
    TRY(check_index(kind, game->kind_count, "kind", error));
    TRY(position_create(game, &reach->position, error));
    reach->position->evaluator = BG_EVALUATOR_REFERENCE;
    reach->position->ignores_attacks = true;
    position_set_ply(reach->position, position_ply_of(reach->position, 0));
    return bg_moves_new(&reach->moves, error);
}

void reach_destroy(Reach *reach)
{
    bg_moves_free(reach->moves);
    bg_position_free(reach->position);
}

static bg_status place(const Reach *reach, Cell cell, int side, int kind, bg_error *error)
{
    const bg_game *game = reach->position->game;
    TRY(check_index(cell, game->cell_count, "cell", error));
    if (reach->position->slots[cell])
        return fail(error, BG_ERROR_INPUT, "two pieces stand on %s",
                    bg_board_cell_name(game->board, cell));
    Frame forward = board_forward(game->board, side == NEUTRAL ? 0 : side, cell);
    position_put(reach->position, cell, piece_facing_as(game, side, kind, forward) | PIECE_UNMOVED);
    return BG_OK;
}

static int compare_cells(const void *a, const void *b)
{
    return *(const Cell *)a - *(const Cell *)b;
}

/* Sorts the cells and drops those that repeat. Returns how many are left. */
static size_t sort_cells(Cell *cells, size_t count)
{
    qsort(cells, count, sizeof *cells, compare_cells);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (cells[i] != BG_NONE && (!kept || cells[kept - 1] != cells[i]))
            cells[kept++] = cells[i];
    return kept;
}

bg_status reach_from(Reach *reach, bg_cell from, bg_cell *out, size_t *count, bg_error *error)
{
    bg_position *position = reach->position;
    TRY(place(reach, from, 0, reach->kind, error));
    moves_clear(reach->moves, position);
    reference_piece(position, from, reach->moves);
    admit_compounds(position, reach->moves, false);
    position_put(position, from, 0);
    TRY(position_status(position, error));
    size_t total = bg_moves_count(reach->moves);
    Cell *cells = calloc(total + 1, sizeof *cells);
    if (!cells)
        return fail_memory(error);
    for (size_t i = 0; i < total; i++)
        cells[i] = bg_move_to(reach->moves, i);
    *count = sort_cells(cells, total);
    memcpy(out, cells, *count * sizeof *cells);
    free(cells);
    return BG_OK;
}

static bg_status place_all(const Reach *reach, const Cell *cells, size_t count, int side,
                           bg_error *error)
{
    int kind = game_bystander(reach->position->game, reach->kind);
    for (size_t i = 0; i < count; i++)
        TRY(place(reach, cells[i], side, kind, error));
    return BG_OK;
}

bg_status bg_piece_reach(const bg_game *game, int kind, bg_cell from, const bg_cell *friends,
                         size_t friend_count, const bg_cell *enemies, size_t enemy_count,
                         bg_cell *out, size_t *count, bg_error *error)
{
    Reach reach;
    bg_status status = reach_init(&reach, game, kind, error);
    if (status == BG_OK)
        status = place_all(&reach, friends, friend_count, 0, error);
    if (status == BG_OK)
        status = place_all(&reach, enemies, enemy_count, game->side_count > 1 ? 1 : NEUTRAL, error);
    if (status == BG_OK)
        status = reach_from(&reach, from, out, count, error);
    reach_destroy(&reach);
    return status;
}
