#include "open.h"

bg_error error;

bg_position *open_position(const char *game, const char *text)
{
    bg_game *loaded = NULL;
    bg_position *position = NULL;
    must(strchr(game, '\n') ? bg_game_parse(game, NULL, NULL, &loaded, &error)
                            : bg_game_load(game, NULL, &loaded, &error));
    must(bg_position_new(loaded, text, &position, &error));
    return position;
}

void close_position(bg_position *position)
{
    bg_game *game = (bg_game *)bg_position_game(position);
    bg_position_free(position);
    bg_game_free(game);
}
