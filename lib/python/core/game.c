/* Games. A game is immutable, so these may release the GIL. */
#include "core.h"

static void release_game(void *game)
{
    bg_game_free(game);
}

static PyObject *built_in_names(PyObject *module UNUSED, PyObject *arguments UNUSED)
{
    return Py_BuildValue("NNN", NAMES(bg_builtin_game(index)), NAMES(bg_builtin_condition(index)),
                         NAMES(bg_builtin_board(index)));
}

static PyObject *variant_names(PyObject *module UNUSED, PyObject *arguments)
{
    const char *path;
    char *names;
    if (!PyArg_ParseTuple(arguments, "y", &path) ||
        !CALL_RELEASED(NULL, bg_import_variants(path, NULL, &names, &error)))
        return NULL;
    return take_text(names);
}

/* With text, the name is its label. */
static PyObject *game_new(PyObject *module UNUSED, PyObject *arguments)
{
    const char *name, *text;
    Handle *board, *sandbox;
    bg_import_options import = {0};
    int lenient;
    if (!PyArg_ParseTuple(arguments, "yzO&O&zp", &name, &text, as_optional_board, &board,
                          as_optional_sandbox, &sandbox, &import.variant, &lenient))
        return NULL;
    import.lenient = lenient;
    const bg_game_options options = {.board = board ? board->pointer : NULL,
                                     .import = import.variant || lenient ? &import : NULL};
    bg_game *game;
    if (!CALL_RELEASED(sandbox, text ? bg_game_parse(text, name, &options, &game, &error)
                                     : bg_game_load(name, &options, &game, &error)))
        return NULL;
    return handle_new(GAME, game, release_game, NULL, sandbox);
}

static PyObject *game_facts(PyObject *module UNUSED, PyObject *arguments)
{
    Handle *handle;
    if (!PyArg_ParseTuple(arguments, "O&", as_game, &handle))
        return NULL;
    const bg_game *game = handle->pointer;
    PyObject *board = handle_new(BOARD, (void *)bg_game_board(game), NULL, handle, handle->sandbox);
    return Py_BuildValue(
        "NsssNNNNN", board, bg_game_name(game), bg_game_about(game), bg_game_warnings(game),
        NAMES(index < bg_game_side_count(game) ? bg_game_side_name(game, index) : NULL),
        NAMES(bg_game_kind_name(game, index)), NAMES(bg_game_kind_symbol(game, index)),
        NAMES(bg_game_zone_name(game, index)), NAMES(bg_game_counter_name(game, index)));
}

static PyObject *game_find_kind(PyObject *module UNUSED, PyObject *arguments)
{
    Handle *game;
    const char *name;
    int kind;
    if (!PyArg_ParseTuple(arguments, "O&s", as_game, &game, &name) ||
        !CALL(game->sandbox, bg_game_find_kind(game->pointer, name, &kind, &error)))
        return NULL;
    return PyLong_FromLong(kind);
}

static PyObject *game_zone(PyObject *module UNUSED, PyObject *arguments)
{
    Handle *game;
    int zone, side;
    if (!PyArg_ParseTuple(arguments, "O&ii", as_game, &game, &zone, &side))
        return NULL;
    const bg_board *board = bg_game_board(game->pointer);
    PyObject *cells = PyList_New(0);
    for (bg_cell cell = 0; cells && cell < bg_board_cell_count(board); cell++)
        if (bg_game_in_zone(game->pointer, zone, side, cell))
            append(&cells, text_of(bg_board_cell_name(board, cell)));
    return cells;
}

static PyObject *game_explain(PyObject *module UNUSED, PyObject *arguments)
{
    Handle *game;
    int kind;
    bg_explanation *explanation;
    if (!PyArg_ParseTuple(arguments, "O&i", as_game, &game, &kind) ||
        !CALL_RELEASED(game->sandbox, bg_explain_kind(game->pointer, kind, &explanation, &error)))
        return NULL;
    return take_explanation(game->pointer, explanation);
}

PyMethodDef game_functions[] = {
    FUNCTION(built_in_names), FUNCTION(variant_names), FUNCTION(game_new),     FUNCTION(game_facts),
    FUNCTION(game_find_kind), FUNCTION(game_zone),     FUNCTION(game_explain), {0},
};
