/* The calls that promise nothing here but to end, and to refuse properly. */
#include <stdio.h>
#include <stdlib.h>

#include "fuzz.h"

static void explain(bg_position *position, int kind, uint64_t *state)
{
    const bg_game *game = bg_position_game(position);
    const bg_board *board = bg_game_board(game);
    const char *ends[2];
    for (int i = 0; i < 2; i++)
        ends[i] = bg_board_cell_name(board,
                                     (bg_cell)fuzz_pick(state, (size_t)bg_board_cell_count(board)));
    char move[256];
    snprintf(move, sizeof move, "%s%s", ends[0], ends[1]);
    bg_explanation *explanation = NULL;
    if (accepted(bg_explain_move(position, move, &explanation, &error)))
        bg_explanation_free(explanation);
    if (accepted(bg_explain_kind(game, kind, &explanation, &error)))
        bg_explanation_free(explanation);
}

static void compare_pieces(const bg_game *game, int kind)
{
    bg_cell *cells = calloc((size_t)bg_board_cell_count(bg_game_board(game)), sizeof *cells);
    size_t count = 0;
    bg_piece_stats stats;
    bg_difference difference;
    accepted(bg_piece_reach(game, kind, 0, NULL, 0, NULL, 0, cells, &count, &error));
    accepted(bg_piece_analyse(game, kind, NULL, NULL, &stats, &error));
    if (accepted(bg_piece_equiv(game, kind, game, 0, &difference, &error)))
        bg_difference_free(&difference);
    free(cells);
}

static void search(bg_position *position)
{
    bg_solutions *solutions = NULL;
    bg_player *player = NULL;
    const bg_choice *choice = NULL;
    if (accepted(bg_position_solve(position, "h#1", NULL, &solutions, &error)))
        bg_solutions_free(solutions);
    if (accepted(bg_player_new(bg_position_game(position), 0, &player, &error)))
        accepted(
            bg_player_choose(player, position, &(bg_search_options){.nodes = 50}, &choice, &error));
    bg_player_free(player);
}

void study(bg_position *position, uint64_t *state)
{
    const bg_game *game = bg_position_game(position);
    if (met_limit() || !bg_game_kind_count(game))
        return;
    const int kind = (int)fuzz_pick(state, (size_t)bg_game_kind_count(game));
    char *record = NULL;
    if (accepted(bg_pgn_write(position, NULL, 0, &record, &error)))
        bg_text_free(record);
    explain(position, kind, state);
    if (fuzz_pick(state, 2))
        compare_pieces(game, kind);
    else
        search(position);
}
