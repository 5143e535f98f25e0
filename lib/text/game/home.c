/* Homes: which of its kind's start cells a piece goes back to, from each cell of the board.
 *
 * A kind with no more start cells than the board has colours takes the one of the same colour. One
 * with more takes the one on the same file. Of those that fit equally, the nearest is taken. A kind
 * with no start cell has its home at the far end of the file. */
#include "play/position.h"
#include "text/game/reader.h"

/* Numbers each cell by the file that it is on, as a side sees files: by the last cell ahead. */
static void find_file_ends(const bg_game *game, int side, int16_t *ends)
{
    const bg_board *board = game->board;
    for (Cell cell = 0; cell < game->cell_count; cell++) {
        Spot at = spot_at(cell, board_forward(board, side, cell));
        Branch branch = {0};
        ends[cell] = (int16_t)cell;
        for (int steps = 0; steps < game->cell_count; steps++) {
            at = board_resolve(board, at, board_ahead(board), &branch);
            if (at.cell < 0 || at.cell == cell)
                break;
            if (board_rank(board, side, at.cell, true) < board_rank(board, side, ends[cell], true))
                ends[cell] = (int16_t)at.cell;
        }
    }
}

typedef struct {
    int16_t items[MAX_GAME_CELLS];
    size_t count;
} Starts;

/* From 0 for the best fit. Where no start cell is on a cell's file, one with its letter is next. */
static int misfit(const bg_board *board, const Starts *starts, const int16_t *ends, Cell start,
                  Cell cell)
{
    if (starts->count <= (size_t)board_colour_count(board))
        return board_colour(board, start) != board_colour(board, cell);
    if (ends[start] == ends[cell])
        return 0;
    return board_file(board, start, false) == board_file(board, cell, false) ? 1 : 2;
}

static Cell choose_home(const bg_game *game, const Starts *starts, const int16_t *ends, Cell cell)
{
    Cell home = BG_NONE;
    int least_misfit = INT32_MAX;
    double nearest = 0;
    FOR_EACH (start, starts) {
        const int fit = misfit(game->board, starts, ends, *start, cell);
        if (fit > least_misfit)
            continue;
        const double distance = centre_distance(game->centres[*start], game->centres[cell]);
        if (fit < least_misfit || distance < nearest - LENGTH_TOLERANCE) {
            home = *start;
            least_misfit = fit;
            nearest = distance;
        }
    }
    return home;
}

/* Fills in one side's row of the game's homes. False if memory runs out. */
static bool find_side_homes(bg_game *game, const bg_position *start, int side, const int16_t **row)
{
    int16_t *ends = arena_alloc(&game->arena, (size_t)game->cell_count, sizeof *ends);
    if (!ends)
        return false;
    find_file_ends(game, side, ends);
    Starts starts;
    for (int kind = 0; kind < game->kind_count; kind++) {
        starts.count = 0;
        FOR_EACH_CELL (cell, start, SET_KINDS + kind)
            if (piece_side(start->slots[cell]) == side)
                starts.items[starts.count++] = (int16_t)cell;
        int16_t *homes = starts.count
                             ? arena_alloc(&game->arena, (size_t)game->cell_count, sizeof *homes)
                             : ends;
        if (!homes)
            return false;
        for (Cell cell = 0; starts.count && cell < game->cell_count; cell++)
            homes[cell] = (int16_t)choose_home(game, &starts, ends, cell);
        row[kind] = homes;
    }
    return true;
}

bg_status find_homes(Reader *reader, const bg_position *start)
{
    bg_game *game = reader->game;
    TRY(need_centres(reader));
    const int16_t **homes = (const int16_t **)arena_alloc(
        &game->arena, (size_t)game->side_count * (size_t)game->kind_count, sizeof *homes);
    for (int side = 0; side < game->side_count; side++)
        if (!homes ||
            !find_side_homes(game, start, side, &homes[(ptrdiff_t)side * game->kind_count]))
            return fail_memory(reader->error);
    game->homes = homes;
    return check_memory(reader, span_where(reader->first_home));
}
