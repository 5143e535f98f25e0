/* Loading boards. A board's name may be a game's, so this stands above the readers of both. */
#include "text/board/read.h"
#include "text/game/reader.h"

bg_status open_game_board(const char *name, bg_board **out, bg_error *error)
{
    bg_game *game = NULL;
    TRY(bg_game_load(name, NULL, &game, error));
    *out = board_retain(game->board);
    bg_game_free(game);
    return BG_OK;
}

bg_status bg_board_load(const char *name, bg_board **out, bg_error *error)
{
    return board_load(name, (BoardRequest){.open_game = open_game_board}, out, error);
}

bg_status bg_board_load_for_game(const char *name, bg_board **out, bg_error *error)
{
    return board_load(name, (BoardRequest){open_game_board, .for_game = true}, out, error);
}

bg_status bg_board_parse(const char *text, const char *label, bg_board **out, bg_error *error)
{
    return board_parse(text, label ? label : "board", (BoardRequest){.open_game = open_game_board},
                       out, error);
}
