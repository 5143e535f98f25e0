#include "saved.h"

#include <errno.h>
#include <string.h>

#include "game/record.h"

enum { LARGEST_FILE = 1 << 24 };

static bg_status read_whole(Call *call, const char *path, char **out, bg_error *error)
{
    char *text = *out = open_array(call, LARGEST_FILE + 2, 1);
    if (!text)
        return fail_memory(error);
    FILE *file = fopen(path, "rb");
    const size_t size = file ? fread(text, 1, LARGEST_FILE + 1, file) : 0;
    const int problem = !file || ferror(file) ? errno : 0;
    if (file)
        fclose(file);
    if (problem)
        return fail(error, BG_ERROR_IO, "cannot read '%s': %s", path, strerror(problem));
    if (size > LARGEST_FILE)
        return fail(error, BG_ERROR_LIMIT, "'%s' is over the limit of 16 MiB", path);
    if (strlen(text) < size)
        return fail(error, BG_ERROR_INPUT, "'%s' holds a zero byte; is it UTF-16?", path);
    return BG_OK;
}

/* A game's moves may well be legal in another game, so the record must be of this one. */
static bg_status check_same_game(const char *text, const char *path, const bg_game *game,
                                 const bg_pgn *read, bg_error *error)
{
    const char *variant = bg_pgn_tag(read, "Variant");
    bg_pgn *pgn = NULL;
    bg_position *position = NULL;
    bg_status status = bg_pgn_parse(text, path, NULL, &pgn, error);
    if (status == BG_OK && bg_pgn_next(pgn, &position, NULL) == BG_OK) {
        const bg_game *named = bg_position_game(position);
        const char *board = bg_board_name(bg_game_board(named));
        const bool says_which = variant || bg_pgn_tag(read, "Event");
        if (says_which && (strcmp(bg_game_name(named), bg_game_name(game)) != 0 ||
                           strcmp(board, bg_board_name(bg_game_board(game))) != 0))
            status = fail(error, BG_ERROR_INPUT, "'%s' is a game of %s on %s, not of %s on %s",
                          path, bg_game_name(named), board, bg_game_name(game),
                          bg_board_name(bg_game_board(game)));
    }
    bg_pgn_free(pgn);
    return status;
}

static bg_status read_one_game(bg_pgn *pgn, const char *text, const char *path, bg_position **out,
                               bg_error *error)
{
    bg_position *position = NULL, *next = NULL;
    TRY(bg_pgn_next(pgn, &position, error));
    if (!position)
        return fail(error, BG_ERROR_INPUT, "'%s' holds no game", path);
    TRY(check_same_game(text, path, bg_position_game(position), pgn, error));
    print_warnings(bg_pgn_warnings(pgn));
    TRY(bg_position_copy(position, out, error));
    if (bg_pgn_next(pgn, &next, NULL) == BG_OK && !next)
        return BG_OK;
    bg_position_free(*out);
    return fail(error, BG_ERROR_INPUT, "'%s' holds more than one game", path);
}

bg_status read_saved_game(Call *call, const bg_game *game, const char *path, bg_position **out,
                          bg_error *error)
{
    char *text = NULL;
    TRY(read_whole(call, path, &text, error));
    const bg_status as_position = bg_position_new(game, text, out, error);
    if (as_position == BG_OK) {
        print_warnings(bg_position_warnings(*out));
        return BG_OK;
    }
    snprintf(error->file, sizeof error->file, "%s", path);
    const bool looks_like_pgn = strstr(text, "\"]") || strstr(text, "1.");
    if (!looks_like_pgn)
        return as_position;
    bg_pgn *pgn = NULL;
    TRY(bg_pgn_parse(text, path, game, &pgn, error));
    const bg_status status = read_one_game(pgn, text, path, out, error);
    bg_pgn_free(pgn);
    return status;
}
