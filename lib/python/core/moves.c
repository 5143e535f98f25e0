/* The types MoveList and Move. Both are immutable, and stay usable whatever becomes of their
 * position. Python can neither make nor subclass them. */
#include "core.h"

/* ---- Lists ---- */

static void keep_spare(History *history, bg_moves *moves)
{
    if (history->spare)
        bg_moves_free(moves);
    else
        history->spare = moves;
}

static bg_status fill(History *history, bg_moves **moves, bg_error *error)
{
    *moves = history->spare;
    history->spare = NULL;
    bg_status status = *moves ? BG_OK : bg_moves_new(moves, error);
    if (status == BG_OK && (status = bg_position_moves(history->position, *moves, error)) != BG_OK)
        keep_spare(history, *moves);
    return status;
}

MoveList *legal_list(History *history)
{
    const size_t depth = bg_position_played_count(history->position);
    MoveList *earlier = history->latest;
    if (earlier && earlier->depth == depth)
        return (MoveList *)Py_NewRef(earlier);
    bg_moves *moves;
    if (!CALL(history->game->sandbox, fill(history, &moves, &error)))
        return NULL;
    MoveList *list = PyObject_New(MoveList, &move_list_type);
    if (!list) {
        keep_spare(history, moves);
        return NULL;
    }
    *list = (MoveList){list->ob_base, history, depth, moves, .earlier = earlier};
    if (earlier)
        earlier->later = list;
    history->latest = list;
    history->users++;
    return list;
}

static void list_dealloc(PyObject *object)
{
    MoveList *list = (MoveList *)object;
    if (list->earlier)
        list->earlier->later = list->later;
    *(list->later ? &list->later->earlier : &list->history->latest) = list->earlier;
    keep_spare(list->history, list->moves);
    Py_XDECREF(list->names);
    history_release(list->history);
    PyObject_Free(object);
}

/* A copy of the position in which a list was filled. */
static bg_status recall(const MoveList *list, bg_position **out, bg_error *error)
{
    const bg_status status = bg_position_copy(list->history->position, out, error);
    while (status == BG_OK && bg_position_played_count(*out) > list->depth)
        bg_position_undo(*out);
    return status;
}

/* Fills a list's names, which the library then keeps. */
static bg_status find_names(const MoveList *list, const char **names, bg_error *error)
{
    bg_position *position = list->history->position, *copy = NULL;
    bg_status status =
        bg_position_played_count(position) == list->depth ? BG_OK : recall(list, &copy, error);
    for (size_t i = 0; status == BG_OK && i < bg_moves_count(list->moves); i++)
        status = bg_move_text(copy ? copy : position, list->moves, i, &names[i], error);
    bg_position_free(copy);
    return status;
}

/* A borrowed reference to a tuple. */
static PyObject *list_names(MoveList *list)
{
    if (list->names)
        return list->names;
    const size_t count = bg_moves_count(list->moves);
    const char **texts = PyMem_Calloc(count + 1, sizeof *texts);
    if (!texts)
        return PyErr_NoMemory();
    PyObject *names = CALL(list->history->game->sandbox, find_names(list, texts, &error))
                          ? NAMES(texts[index])
                          : NULL;
    PyMem_Free(texts);
    PyObject *tuple = names ? PyList_AsTuple(names) : NULL;
    Py_XDECREF(names);
    if (tuple && !list->names)
        list->names = Py_NewRef(tuple);
    Py_XDECREF(tuple);
    return tuple ? list->names : NULL;
}

ptrdiff_t move_index_in(const MoveList *list, const Move *move)
{
    if (move->list == list)
        return (ptrdiff_t)move->index;
    if (move->list->history->game != list->history->game)
        return BG_NONE;
    return bg_moves_find(list->moves, bg_move_key(move->list->moves, move->index));
}

static Py_ssize_t list_length(PyObject *object)
{
    return (Py_ssize_t)bg_moves_count(((MoveList *)object)->moves);
}

static PyObject *list_item(PyObject *object, Py_ssize_t index)
{
    if (index < 0 || index >= list_length(object)) {
        PyErr_SetString(PyExc_IndexError, "move index out of range");
        return NULL;
    }
    return move_new((MoveList *)object, (size_t)index);
}

static PyObject *list_subscript(PyObject *object, PyObject *key)
{
    if (PySlice_Check(key)) {
        PyObject *all = PySequence_List(object);
        PyObject *part = all ? PyObject_GetItem(all, key) : NULL;
        Py_XDECREF(all);
        return part;
    }
    const Py_ssize_t index = PyNumber_AsSsize_t(key, PyExc_IndexError);
    if (index == -1 && PyErr_Occurred())
        return NULL;
    return list_item(object, index < 0 ? index + list_length(object) : index);
}

static PyObject *list_iterate(PyObject *object)
{
    return PySeqIter_New(object);
}

static int list_contains(PyObject *object, PyObject *item)
{
    if (Py_IS_TYPE(item, &move_type))
        return move_index_in((MoveList *)object, (Move *)item) != BG_NONE;
    PyObject *names = list_names((MoveList *)object);
    return names ? PySequence_Contains(names, item) : -1;
}

static PyObject *list_count(PyObject *object, PyObject *item)
{
    const int found = list_contains(object, item);
    return found < 0 ? NULL : PyLong_FromLong(found);
}

static PyObject *list_index(PyObject *object, PyObject *item)
{
    PyObject *items = Py_IS_TYPE(item, &move_type) ? object : list_names((MoveList *)object);
    const Py_ssize_t index = items ? PySequence_Index(items, item) : -1;
    return index < 0 ? NULL : PyLong_FromSsize_t(index);
}

static PyObject *list_reduce(PyObject *object, PyObject *nothing UNUSED)
{
    return call_package("boardgraph.position", "_reduce_list", PyTuple_Pack(1, object));
}

static PyObject *list_position(PyObject *object, PyObject *class)
{
    const MoveList *list = (MoveList *)object;
    bg_position *position;
    if (!CALL(list->history->game->sandbox, recall(list, &position, &error)))
        return NULL;
    return position_wrap(class, position, list->history->game, list->history->wrapper);
}

static PyObject *list_repr(PyObject *object)
{
    PyObject *names = list_names((MoveList *)object);
    return names ? PyUnicode_FromFormat("<MoveList %R>", names) : NULL;
}

static PyMethodDef list_methods[] = {
    {"count", list_count, METH_O,
     "count($self, move, /)\n--\n\n1 if the move is in the list, or else 0."},
    {"index", list_index, METH_O, "index($self, move, /)\n--\n\nWhere the move is in the list."},
    {"_position", list_position, METH_O, NULL},
    {"__reduce__", list_reduce, METH_NOARGS, NULL},
    {0},
};

PyTypeObject move_list_type = {
    .ob_base = {PyObject_HEAD_INIT(NULL) 0},
    .tp_name = "boardgraph.MoveList",
    .tp_doc = "The legal moves of one position. `in` takes a Move, or the name that str gives it.",
    .tp_basicsize = sizeof(MoveList),
    .tp_dealloc = list_dealloc,
    .tp_flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_SEQUENCE,
    .tp_repr = list_repr,
    .tp_iter = list_iterate,
    .tp_as_sequence =
        &(PySequenceMethods){list_length, .sq_item = list_item, .sq_contains = list_contains},
    .tp_as_mapping = &(PyMappingMethods){list_length, .mp_subscript = list_subscript},
    .tp_methods = list_methods,
};

/* ---- Moves ---- */

PyObject *move_new(MoveList *list, size_t index)
{
    Move *move = PyObject_New(Move, &move_type);
    if (move)
        *move = (Move){move->ob_base, (MoveList *)Py_NewRef(list), index};
    return (PyObject *)move;
}

static void move_dealloc(PyObject *object)
{
    Py_DECREF(((Move *)object)->list);
    PyObject_Free(object);
}

static PyObject *move_str(PyObject *object)
{
    const Move *move = (Move *)object;
    PyObject *names = list_names(move->list);
    return names ? PySequence_GetItem(names, (Py_ssize_t)move->index) : NULL;
}

static PyObject *move_repr(PyObject *object)
{
    return PyUnicode_FromFormat("<Move %S>", object);
}

static uint64_t key_of(PyObject *move)
{
    return bg_move_key(((Move *)move)->list->moves, ((Move *)move)->index);
}

static const Handle *game_of(PyObject *move)
{
    return ((Move *)move)->list->history->game;
}

static Py_hash_t move_hash(PyObject *object)
{
    return (Py_hash_t)((size_t)key_of(object) >> 1);
}

static PyObject *move_compare(PyObject *a, PyObject *b, int operation)
{
    if (!Py_IS_TYPE(b, &move_type) || (operation != Py_EQ && operation != Py_NE))
        Py_RETURN_NOTIMPLEMENTED;
    const bool equal = game_of(a) == game_of(b) && key_of(a) == key_of(b);
    return PyBool_FromLong(equal == (operation == Py_EQ));
}

/* A closure that is not NULL asks for the destination. */
static PyObject *get_cell(PyObject *object, void *closure)
{
    const Move *move = (Move *)object;
    const bg_cell cell = (closure ? bg_move_to : bg_move_from)(move->list->moves, move->index);
    return text_of(bg_board_cell_name(bg_game_board(game_of(object)->pointer), cell));
}

static PyObject *get_list(PyObject *object, void *closure UNUSED)
{
    return Py_NewRef(((Move *)object)->list);
}

static PyObject *move_uci(PyObject *object, PyObject *nothing UNUSED)
{
    return call_package("boardgraph.position", "_move_uci", PyTuple_Pack(1, object));
}

static PyObject *move_reduce(PyObject *object, PyObject *nothing UNUSED)
{
    return call_package("boardgraph.position", "_reduce_move", PyTuple_Pack(1, object));
}

static PyMethodDef move_methods[] = {
    {"uci", move_uci, METH_NOARGS, "uci($self, /)\n--\n\nThe move in UCI's notation."},
    {"__reduce__", move_reduce, METH_NOARGS, NULL},
    {0},
};

static PyGetSetDef move_attributes[] = {
    {"from_cell", get_cell, .doc = "Where the mover stands; None for a drop or a forced pass."},
    {"to_cell", get_cell, .doc = "Where it ends; None for a forced pass.", .closure = &move_type},
    {"_list", get_list, .doc = NULL},
    {0},
};

PyTypeObject move_type = {
    .ob_base = {PyObject_HEAD_INIT(NULL) 0},
    .tp_name = "boardgraph.Move",
    .tp_doc = "A move, whose name is str(move). Moves of one game are equal if they have the same "
              "results.",
    .tp_basicsize = sizeof(Move),
    .tp_dealloc = move_dealloc,
    .tp_flags = Py_TPFLAGS_DEFAULT,
    .tp_str = move_str,
    .tp_repr = move_repr,
    .tp_hash = move_hash,
    .tp_richcompare = move_compare,
    .tp_methods = move_methods,
    .tp_getset = move_attributes,
};
