/* Reading and writing PGN. */
#include "core.h"

static void release_reader(void *reader)
{
    bg_pgn_free(reader);
}

static int as_reader(PyObject *object, void *out)
{
    return as_sort(object, READER, out);
}

/* With text, the path is its label. */
static PyObject *reader_new(PyObject *module UNUSED, PyObject *arguments)
{
    PyObject *given;
    const char *path, *text = NULL;
    Handle *game, *sandbox;
    if (!PyArg_ParseTuple(arguments, "yOO&O&", &path, &given, as_optional_game, &game,
                          as_optional_sandbox, &sandbox) ||
        (given != Py_None && PyBytes_AsStringAndSize(given, (char **)&text, NULL) < 0))
        return NULL;
    const bg_game *fixed = game ? game->pointer : NULL;
    bg_pgn *reader;
    if (!CALL_RELEASED(sandbox, text ? bg_pgn_parse(text, path, fixed, &reader, &error)
                                     : bg_pgn_open(path, fixed, &reader, &error)))
        return NULL;
    PyObject *owner = PyTuple_Pack(2, given, game ? (PyObject *)game : Py_None);
    PyObject *handle = owner ? handle_new(READER, reader, release_reader, owner, sandbox) : NULL;
    if (!owner)
        bg_pgn_free(reader);
    Py_XDECREF(owner);
    return handle;
}

static PyObject *describe_record(const Handle *reader, const bg_position *position)
{
    PyObject *history = start_and_moves(position, reader->sandbox, BG_NOTATION_DEFAULT);
    if (!history)
        return NULL;
    PyObject *tags = PyList_New(0);
    bg_tag tag;
    for (size_t i = 0; tags && (tag = bg_pgn_tag_at(reader->pointer, i)).name; i++)
        append(&tags, Py_BuildValue("NN", text_of(tag.name), text_of(tag.value)));
    const bg_game *game = bg_position_game(position);
    return Py_BuildValue("yyNNN", bg_game_origin(game), bg_game_board_origin(game), history, tags,
                         text_of(bg_pgn_warnings(reader->pointer)));
}

/* The reader's own position and game do not last, so a record is given as text. */
static PyObject *reader_next(PyObject *module UNUSED, PyObject *arguments)
{
    Handle *reader;
    bg_position *position;
    if (!PyArg_ParseTuple(arguments, "O&", as_reader, &reader) ||
        !CALL_ALONE(reader, bg_pgn_next(reader->pointer, &position, &error)))
        return NULL;
    if (!position)
        Py_RETURN_NONE;
    reader->busy = true;
    PyObject *record = describe_record(reader, position);
    reader->busy = false;
    return record;
}

/* The tags are a tuple of names and values by turns. */
static PyObject *position_pgn(PyObject *module UNUSED, PyObject *arguments)
{
    Position *self;
    PyObject *given;
    if (!PyArg_ParseTuple(arguments, "O!O!", &position_type, &self, &PyTuple_Type, &given))
        return NULL;
    const Py_ssize_t count = PyTuple_GET_SIZE(given) / 2;
    bg_tag *tags = PyMem_Calloc((size_t)count + 1, sizeof *tags);
    if (!tags)
        return PyErr_NoMemory();
    bool done = true;
    for (Py_ssize_t i = 0; done && i < count; i++)
        done = PyArg_Parse(PyTuple_GET_ITEM(given, 2 * i), "s", &tags[i].name) &&
               PyArg_Parse(PyTuple_GET_ITEM(given, 2 * i + 1), "s", &tags[i].value);
    char *text = NULL;
    done = done && CALL(self->history->game->sandbox,
                        bg_pgn_write(self->history->position, tags, (size_t)count, &text, &error));
    PyMem_Free(tags);
    return done ? take_text(text) : NULL;
}

PyMethodDef pgn_functions[] = {
    FUNCTION(reader_new), FUNCTION(reader_next), FUNCTION(position_pgn), {0}};
