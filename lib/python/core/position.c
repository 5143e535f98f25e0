/* The type Position: its history, and the calls that play makes at every ply. */
#include "core.h"

void history_release(History *history)
{
    if (--history->users)
        return;
    bg_moves_free(history->spare);
    bg_position_free(history->position);
    Py_DECREF(history->game);
    Py_DECREF(history->wrapper);
    PyMem_Free(history);
}

/* Takes `position` over. */
static History *history_new(bg_position *position, Handle *game, PyObject *wrapper)
{
    History *history = PyMem_Malloc(sizeof *history);
    if (!history) {
        bg_position_free(position);
        PyErr_NoMemory();
        return NULL;
    }
    *history = (History){1, position, game, .wrapper = wrapper};
    Py_INCREF(game);
    Py_INCREF(wrapper);
    return history;
}

PyObject *position_wrap(PyObject *class, bg_position *position, Handle *game, PyObject *wrapper)
{
    History *history = history_new(position, game, wrapper);
    if (!history)
        return NULL;
    PyTypeObject *type = (PyTypeObject *)class;
    Position *self = NULL;
    if (PyType_Check(class) && PyType_IsSubtype(type, &position_type))
        self = (Position *)type->tp_alloc(type, 0);
    else
        PyErr_SetString(PyExc_TypeError, "expected a class of positions");
    if (self)
        self->history = history;
    else
        history_release(history);
    return (PyObject *)self;
}

/* A Position is whole from the start: there is no __init__ to forget. */
static PyObject *position_new(PyTypeObject *type, PyObject *arguments, PyObject *keywords UNUSED)
{
    Handle *game;
    PyObject *wrapper;
    const char *text;
    int notation;
    bg_position *position;
    if (!PyArg_ParseTuple(arguments, "O&Ozi", as_game, &game, &wrapper, &text, &notation) ||
        !CALL_RELEASED(game->sandbox, bg_position_new_in(game->pointer, text, (bg_notation)notation,
                                                         &position, &error)))
        return NULL;
    return position_wrap((PyObject *)type, position, game, wrapper);
}

static void position_dealloc(PyObject *object)
{
    Position *self = (Position *)object;
    history_release(self->history);
    PyMem_Free(self->hints);
    Py_TYPE(object)->tp_free(object);
}

bool position_detach(Position *position)
{
    History *shared = position->history;
    bg_position *copy;
    if (!shared->latest)
        return true;
    if (!CALL(shared->game->sandbox, bg_position_copy(shared->position, &copy, &error)))
        return false;
    History *own = history_new(copy, shared->game, shared->wrapper);
    if (!own)
        return false;
    position->history = own;
    history_release(shared);
    return true;
}

/* ---- Making moves ---- */

/* A hint only saves time, so it may be left out. */
static void note_hint(Position *self, size_t depth, size_t index)
{
    if (depth >= self->hint_count) {
        const size_t count = 2 * depth + 64;
        uint32_t *hints = PyMem_Realloc(self->hints, count * sizeof *hints);
        if (!hints)
            return;
        memset(hints + self->hint_count, 0, (count - self->hint_count) * sizeof *hints);
        self->hints = hints;
        self->hint_count = count;
    }
    self->hints[depth] = (uint32_t)index;
}

/* Finds the move that leads to a key, trying the one at `*index` first. */
static bg_status find_move(bg_position *position, const bg_moves *moves, uint64_t key,
                           size_t *index, bg_error *error)
{
    const size_t count = bg_moves_count(moves), first = *index;
    for (size_t tried = 0; tried < count; tried++) {
        *index = (first + tried) % count;
        const bg_status status = bg_position_make(position, moves, *index, error);
        if (status != BG_OK)
            return status;
        const bool found = bg_position_key(position) == key;
        bg_position_undo(position);
        if (found)
            return BG_OK;
    }
    *error = (bg_error){BG_ERROR_ILLEGAL, .cause = "the last move is not among the legal ones"};
    return BG_ERROR_ILLEGAL;
}

/* Takes back the last ply, on which no list may depend, and gives its move. */
static PyObject *take_back(History *history, size_t hint)
{
    const uint64_t key = bg_position_key(history->position);
    bg_position_undo(history->position);
    MoveList *list = legal_list(history);
    PyObject *move = list && CALL(history->game->sandbox,
                                  find_move(history->position, list->moves, key, &hint, &error))
                         ? move_new(list, hint)
                         : NULL;
    Py_XDECREF(list);
    return move;
}

static bool play_text(History *history, PyObject *name, bg_notation notation)
{
    const char *text;
    if (!PyUnicode_Check(name)) {
        PyErr_Format(PyExc_TypeError, "expected a Move or its name, not %s",
                     Py_TYPE(name)->tp_name);
        return false;
    }
    return PyArg_Parse(name, "s", &text) &&
           CALL(history->game->sandbox,
                bg_position_play_in(history->position, text, notation, &error));
}

static void refuse_move(PyObject *move, bool is_foreign)
{
    bg_error error = {is_foreign ? BG_ERROR_ARGUMENT : BG_ERROR_ILLEGAL, .line = 0};
    PyObject *name = PyObject_Str(move);
    const char *text = name ? PyUnicode_AsUTF8(name) : NULL;
    if (text) {
        snprintf(error.cause, sizeof error.cause, "%.400s %s", text,
                 is_foreign ? "is a move of another Game" : "is not legal in this position");
        raise_error(&error);
    }
    Py_XDECREF(name);
}

Move *legal_move(Position *position, PyObject *object)
{
    History *history = position->history;
    if (!Py_IS_TYPE(object, &move_type))
        return play_text(history, object, BG_NOTATION_DEFAULT) ? (Move *)take_back(history, 0)
                                                               : NULL;
    Move *move = (Move *)object;
    if (move->list->history == history &&
        move->list->depth == bg_position_played_count(history->position)) {
        Py_INCREF(move);
        return move;
    }
    MoveList *list = legal_list(history);
    if (!list)
        return NULL;
    const ptrdiff_t index = move_index_in(list, move);
    PyObject *found = index == BG_NONE ? NULL : move_new(list, (size_t)index);
    Py_DECREF(list);
    if (index == BG_NONE)
        refuse_move(object, move->list->history->game != history->game);
    return (Move *)found;
}

static PyObject *push(PyObject *object, PyObject *argument)
{
    Position *self = (Position *)object;
    if (!Py_IS_TYPE(argument, &move_type))
        return play_text(self->history, argument, BG_NOTATION_DEFAULT) ? Py_NewRef(Py_None) : NULL;
    Move *move = legal_move(self, argument);
    if (!move)
        return NULL;
    note_hint(self, move->list->depth, move->index);
    const History *history = self->history;
    const bool made =
        CALL(history->game->sandbox,
             bg_position_make(history->position, move->list->moves, move->index, &error));
    Py_DECREF(move);
    return made ? Py_NewRef(Py_None) : NULL;
}

static PyObject *pop(PyObject *object, PyObject *nothing UNUSED)
{
    Position *self = (Position *)object;
    const size_t depth = bg_position_played_count(self->history->position);
    const MoveList *latest = self->history->latest;
    if (!depth)
        return PyErr_Format(PyExc_IndexError, "there is no move to take back");
    if (latest && latest->depth == depth && !position_detach(self))
        return NULL;
    return take_back(self->history, depth <= self->hint_count ? self->hints[depth - 1] : 0);
}

static PyObject *parse(PyObject *object, PyObject *arguments)
{
    PyObject *name;
    int notation;
    if (!PyArg_ParseTuple(arguments, "Oi", &name, &notation))
        return NULL;
    History *history = ((Position *)object)->history;
    return play_text(history, name, (bg_notation)notation) ? take_back(history, 0) : NULL;
}

/* ---- Asking ---- */

static PyObject *legal_moves(PyObject *object, PyObject *nothing UNUSED)
{
    return (PyObject *)legal_list(((Position *)object)->history);
}

static PyObject *outcome(PyObject *object, PyObject *arguments, PyObject *keywords)
{
    static const char *names[] = {"claim_draw", NULL};
    int claims = true;
    if ((keywords || PyTuple_GET_SIZE(arguments)) &&
        !PyArg_ParseTupleAndKeywords(arguments, keywords, "|$p:outcome", (char **)names, &claims))
        return NULL;
    const History *history = ((Position *)object)->history;
    const bg_game *game = history->game->pointer;
    bg_outcome found;
    if (!CALL(history->game->sandbox,
              (claims ? bg_position_outcome : bg_position_outcome_unclaimed)(history->position,
                                                                             &found, &error)))
        return NULL;
    if (found.end == BG_END_NONE)
        Py_RETURN_NONE;
    return call_package("boardgraph.results", "Outcome",
                        Py_BuildValue("szz", found.reason, bg_game_side_name(game, found.winner),
                                      bg_game_side_name(game, found.loser)));
}

static PyObject *copy(PyObject *object, PyObject *nothing UNUSED)
{
    const History *history = ((Position *)object)->history;
    bg_position *position;
    if (!CALL(history->game->sandbox, bg_position_copy(history->position, &position, &error)))
        return NULL;
    return position_wrap((PyObject *)Py_TYPE(object), position, history->game, history->wrapper);
}

static PyObject *get_game(PyObject *object, void *closure UNUSED)
{
    return Py_NewRef(((Position *)object)->history->wrapper);
}

static PyObject *get_turn(PyObject *object, void *closure UNUSED)
{
    const History *history = ((Position *)object)->history;
    return text_of(bg_game_side_name(history->game->pointer, bg_position_side(history->position)));
}

static PyObject *get_key(PyObject *object, void *closure UNUSED)
{
    return PyLong_FromUnsignedLongLong(bg_position_key(((Position *)object)->history->position));
}

static PyMethodDef methods[] = {
    {"legal_moves", legal_moves, METH_NOARGS,
     "legal_moves($self, /)\n--\n\nThe legal moves, as a sequence in no set order."},
    {"push", push, METH_O,
     "push($self, move, /)\n--\n\nMake a legal move, given as a Move or by any name for it."},
    {"pop", pop, METH_NOARGS, "pop($self, /)\n--\n\nTake back the last move, and return it."},
    {"outcome", (PyCFunction)(void (*)(void))outcome, METH_VARARGS | METH_KEYWORDS,
     "outcome($self, /, *, claim_draw=True)\n--\n\nHow the game has ended, or None while it goes "
     "on."},
    {"copy", copy, METH_NOARGS, "copy($self, /)\n--\n\nA copy with the same history."},
    {"_parse", parse, METH_VARARGS, NULL},
    {0},
};

static PyGetSetDef attributes[] = {
    {"game", get_game, .doc = "The game that is being played."},
    {"turn", get_turn, .doc = "The name of the side to move."},
    {"key", get_key,
     .doc = "A number for tables. Positions with one key have the same moves from now on."},
    {0},
};

PyTypeObject position_type = {
    .ob_base = {PyObject_HEAD_INIT(NULL) 0},
    .tp_name = "boardgraph._core.Position",
    .tp_basicsize = sizeof(Position),
    .tp_new = position_new,
    .tp_dealloc = position_dealloc,
    .tp_flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE,
    .tp_methods = methods,
    .tp_getset = attributes,
};
