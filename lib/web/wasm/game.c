/* Errors, the sandbox, games and records. */
#include "bridge.h"

bg_error *web_error(void)
{
    static bg_error error;
    return &error;
}

void web_describe_error(const bg_error *error)
{
    open_object(NULL);
    put_number("status", error->status);
    put_text("file", error->file);
    put_number("line", error->line);
    put_number("column", error->column);
    put_text("cause", error->cause);
    close_value();
}

static const char *read_file(const char *path, size_t *size, void *data)
{
    (void)data;
    return find_file(path, size);
}

bg_status web_sandbox_enter(double work, double seconds, size_t memory, bg_error *error)
{
    const bg_sandbox_options options = {
        .work = (uint64_t)work, .seconds = seconds, .memory_limit = memory, .read_file = read_file};
    return bg_sandbox_enter(&options, error);
}

/* Without a `text`, the name says which game. `board_name` may be NULL. */
bg_status web_game_load(const char *name, const char *text, const char *board_name, bg_game **out,
                        bg_error *error)
{
    bg_board *board = NULL;
    if (board_name)
        TRY(bg_board_load_for_game(board_name, &board, error));
    const bg_game_options options = {.board = board};
    const bg_status status = text ? bg_game_parse(text, name, &options, out, error)
                                  : bg_game_load(name, &options, out, error);
    bg_board_free(board);
    return status;
}

/* `variant` may be NULL. */
bg_status web_import(const char *name, const char *text, const char *variant, bool lenient,
                     char **definition, char **notes, bg_error *error)
{
    const bg_import_options options = {.variant = variant, .lenient = lenient};
    return bg_import(name, text, &options, definition, notes, error);
}

static void put_names(const char *key, const bg_game *game, int count,
                      const char *(*name)(const bg_game *, int))
{
    open_list(key);
    for (int i = 0; i < count; i++)
        put_text(NULL, name(game, i));
    close_value();
}

static const char *cell_name(const bg_game *game, int cell)
{
    return bg_board_cell_name(bg_game_board(game), cell);
}

void web_describe_game(const bg_game *game)
{
    const bg_board *board = bg_game_board(game);
    open_object(NULL);
    put_text("name", bg_game_name(game));
    put_text("about", bg_game_about(game));
    put_text("warnings", bg_game_warnings(game));
    put_text("board", bg_board_name(board));
    put_names("cells", game, bg_board_cell_count(board), cell_name);
    put_names("sides", game, bg_game_side_count(game), bg_game_side_name);
    put_names("counters", game, bg_game_counter_count(game), bg_game_counter_name);
    open_list("kinds");
    for (int kind = 0; kind < bg_game_kind_count(game); kind++) {
        open_object(NULL);
        put_text("name", bg_game_kind_name(game, kind));
        put_text("symbol", bg_game_kind_symbol(game, kind));
        put_flag("royal", bg_game_kind_is_royal(game, kind));
        close_value();
    }
    close_value();
    close_value();
}

bg_status web_centres(const bg_game *game, bg_error *error)
{
    bg_geometry *geometry = NULL;
    TRY(bg_board_geometry(bg_game_board(game), &geometry, error));
    open_list(NULL);
    for (size_t cell = 0; cell < geometry->cell_count; cell++) {
        open_object(NULL);
        put_number("x", geometry->cells[cell].centre.x);
        put_number("y", geometry->cells[cell].centre.y);
        close_value();
    }
    close_value();
    bg_geometry_free(geometry);
    return BG_OK;
}

void web_topologies(void)
{
    const bg_topology *topology;
    open_list(NULL);
    for (int i = 0; (topology = bg_topology_at(i)); i++) {
        open_object(NULL);
        put_text("name", topology->name);
        put_text("size", topology->size);
        put_text("about", topology->about);
        close_value();
    }
    close_value();
}

void web_pgn_tags(const bg_pgn *pgn)
{
    bg_tag tag;
    open_list(NULL);
    for (size_t i = 0; (tag = bg_pgn_tag_at(pgn, i)).name; i++) {
        open_list(NULL);
        put_text(NULL, tag.name);
        put_text(NULL, tag.value);
        close_value();
    }
    close_value();
}
