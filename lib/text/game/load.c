/* Loading games. */
#include "compile/tables.h"
#include "text/game/reader.h"

#include <string.h>

#define DEFAULT_MEMORY_LIMIT ((size_t)512 << 20)

static bg_status read_definition(bg_game *game, Span text, const bg_game_options *options,
                                 bg_error *error)
{
    game->memory_limit =
        options && options->memory_limit ? options->memory_limit : DEFAULT_MEMORY_LIMIT;
    Reader reader = {.game = game, .error = error};
    bg_status status = outline_read(&game->arena, text, &reader.outline, error);
    if (status == BG_OK)
        status = read_game(&reader, options ? options->board : NULL);
    outline_destroy(&reader.outline);
    array_destroy(&reader.groups);
    array_destroy(&reader.start_zones);
    return status == BG_OK ? tables_build(game, error) : status;
}

/* Without a `text`, `name` says where to find one. */
static bg_status load(const char *name, const char *text, const bg_game_options *options,
                      bg_game **out, bg_error *error)
{
    if (options)
        TRY(check_reserved(options, error));
    bg_game *game = calloc(1, sizeof *game);
    if (!game)
        return fail_memory(error);
    Span span = {NULL, name, name + strlen(name)};
    bg_status status = text ? source_from_text(&game->arena, name, text, strlen(text), &span, error)
                            : definition_open(&game->arena, span, &span, error);
    if (status == BG_OK)
        status = read_definition(game, span, options, error);
    if (status == BG_OK) {
        game->text.origin = arena_string(&game->arena, name, strlen(name));
        game->text.board = options && options->board ? bg_board_name(game->board) : NULL;
        status = game->text.origin ? BG_OK : fail_memory(error);
    }
    if (status == BG_OK)
        *out = game;
    else
        bg_game_free(game);
    return status;
}

bg_status bg_game_load(const char *name, const bg_game_options *options, bg_game **out,
                       bg_error *error)
{
    return load(name, NULL, options, out, error);
}

bg_status bg_game_parse(const char *text, const char *label, const bg_game_options *options,
                        bg_game **out, bg_error *error)
{
    if (strnlen(text, MAX_SOURCE_SIZE + 1) > MAX_SOURCE_SIZE)
        return fail(error, BG_ERROR_LIMIT, "a definition is limited to %d bytes", MAX_SOURCE_SIZE);
    return load(label ? label : "definition", text, options, out, error);
}

const char *bg_builtin_game(int index)
{
    for (int i = 0; index >= 0 && builtin_games[i].name; i++)
        if (i == index)
            return builtin_games[i].name;
    return NULL;
}

bg_status bg_builtin_game_about(int index, char **out, bg_error *error)
{
    if (!bg_builtin_game(index))
        return fail(error, BG_ERROR_ARGUMENT, "there is no built-in game %d", index);
    Arena arena = {0};
    Outline outline = {0};
    Span text;
    bg_status status = source_from_builtin(&arena, &builtin_games[index], &text, error);
    if (status == BG_OK)
        status = outline_read(&arena, text, &outline, error);
    if (status == BG_OK)
        status = outline_about(&outline, out, error);
    outline_destroy(&outline);
    arena_destroy(&arena);
    return status;
}
