/* Encodings and batches. Arrays come by the buffer protocol, so NumPy is not needed to build. */
#include "core.h"

/* ---- Arrays ---- */

typedef struct {
    const char *name, *letters; /* as the struct module has them */
    Py_ssize_t size;
} Item;

static const Item booleans = {"bool", "?", 1}, floats = {"float32", "f", 4},
                  integers = {"int32", "il", 4}, long_integers = {"int64", "lq", 8};

/* On failure `view` needs no release, though that does no harm. */
static bool get_array(PyObject *object, const Item *item, size_t count, int flags, Py_buffer *view)
{
    *view = (Py_buffer){0};
    if (PyObject_GetBuffer(object, view, flags | PyBUF_C_CONTIGUOUS | PyBUF_FORMAT) < 0)
        return false;
    const char *format = view->format ? view->format : "B";
    if (strlen(format) != 1 || !strchr(item->letters, *format) || view->itemsize != item->size ||
        (uintptr_t)view->buf % (size_t)item->size)
        PyErr_Format(PyExc_TypeError, "expected an aligned array of %s", item->name);
    else if ((size_t)(view->len / item->size) != count)
        PyErr_Format(PyExc_ValueError, "expected an array of %zu items, not %zd", count,
                     view->len / item->size);
    else
        return true;
    PyBuffer_Release(view);
    return false;
}

static bool get_output(PyObject *object, const Item *item, size_t count, Py_buffer *view)
{
    return get_array(object, item, count, PyBUF_WRITABLE, view);
}

static PyObject *release_output(Py_buffer *view, bool done)
{
    PyBuffer_Release(view);
    return done ? Py_NewRef(Py_None) : NULL;
}

/* A copy for PyMem_Free, which no other thread can change while it is in use. */
static int32_t *copy_actions(PyObject *object, size_t count)
{
    Py_buffer view;
    if (!get_array(object, &long_integers, count, PyBUF_SIMPLE, &view))
        return NULL;
    int32_t *actions = PyMem_Calloc(count + 1, sizeof *actions);
    if (!actions)
        PyErr_NoMemory();
    for (size_t i = 0; actions && i < count; i++) {
        const int64_t action = ((const int64_t *)view.buf)[i];
        actions[i] = (int32_t)(action < INT32_MIN   ? INT32_MIN
                               : action > INT32_MAX ? INT32_MAX
                                                    : action);
    }
    PyBuffer_Release(&view);
    return actions;
}

static PyObject *list_actions(const int32_t *borrowed, size_t count)
{
    int32_t actions[BG_MAX_ACTIONS];
    for (size_t i = 0; i < count; i++)
        actions[i] = borrowed[i];
    PyObject *list = PyList_New(0);
    for (size_t i = 0; list && i < count; i++)
        append(&list, PyLong_FromLong(actions[i]));
    return list;
}

/* ---- Encodings, whose owner is their game ---- */

static void release_encoding(void *encoding)
{
    bg_encoding_free(encoding);
}

static int as_encoding(PyObject *object, void *out)
{
    return as_sort(object, ENCODING, out);
}

static Handle *owner_of(const Handle *handle)
{
    return (Handle *)handle->owner;
}

static size_t action_count(const Handle *encoding)
{
    return (size_t)bg_encoding_action_count(encoding->pointer);
}

static size_t number_count(const Handle *encoding)
{
    return (size_t)bg_encoding_plane_count(encoding->pointer) *
           (size_t)bg_board_cell_count(bg_game_board(owner_of(encoding)->pointer));
}

static PyObject *encoding_new(PyObject *module UNUSED, PyObject *arguments)
{
    Handle *game;
    bg_encoding *encoding;
    if (!PyArg_ParseTuple(arguments, "O&", as_game, &game) ||
        !CALL_RELEASED(game->sandbox, bg_encoding_new(game->pointer, &encoding, &error)))
        return NULL;
    return handle_new(ENCODING, encoding, release_encoding, game, game->sandbox);
}

static PyObject *encoding_facts(PyObject *module UNUSED, PyObject *arguments)
{
    Handle *encoding;
    if (!PyArg_ParseTuple(arguments, "O&", as_encoding, &encoding))
        return NULL;
    return Py_BuildValue("iN", bg_encoding_action_count(encoding->pointer),
                         NAMES(bg_encoding_plane_name(encoding->pointer, index)));
}

static PyObject *encoding_action(PyObject *module UNUSED, PyObject *arguments)
{
    Handle *encoding;
    int number;
    bg_action action;
    if (!PyArg_ParseTuple(arguments, "O&i", as_encoding, &encoding, &number) ||
        !CALL(encoding->sandbox, bg_encoding_action(encoding->pointer, number, &action, &error)))
        return NULL;
    const bg_game *game = owner_of(encoding)->pointer;
    const bg_board *board = bg_game_board(game);
    return Py_BuildValue("izzzz", action.type, bg_board_cell_name(board, action.from),
                         bg_board_cell_name(board, action.to), bg_game_kind_name(game, action.kind),
                         bg_board_cell_name(board, action.via));
}

static PyObject *encode_move(PyObject *module UNUSED, PyObject *arguments)
{
    Handle *encoding;
    Position *position;
    PyObject *given;
    if (!PyArg_ParseTuple(arguments, "O&O!O", as_encoding, &encoding, &position_type, &position,
                          &given))
        return NULL;
    Move *move = legal_move(position, given);
    int32_t actions[BG_MAX_ACTIONS];
    size_t count;
    const bool done =
        move && CALL(encoding->sandbox,
                     bg_encode_move(encoding->pointer, position->history->position,
                                    move->list->moves, move->index, actions, &count, &error));
    Py_XDECREF(move);
    return done ? list_actions(actions, count) : NULL;
}

/* A position, with the first actions of a move in it. */
typedef struct {
    Handle *encoding;
    Position *position;
    int32_t *taken;
    size_t count;
    Py_buffer out;
    MoveList *legal;
} Question;

/* The arguments end with an array of `item`, unless that is NULL. */
static bool read_question(PyObject *arguments, const Item *item, Question *out)
{
    PyObject *taken, *array = NULL;
    *out = (Question){0};
    if (!PyArg_ParseTuple(arguments, item ? "O&O!OO" : "O&O!O", as_encoding, &out->encoding,
                          &position_type, &out->position, &taken, &array))
        return false;
    const Py_ssize_t count = PyObject_Length(taken);
    out->count = (size_t)count;
    if (count < 0 || !(out->taken = copy_actions(taken, out->count)))
        return false;
    if (item &&
        !get_output(array, item, (item == &floats ? number_count : action_count)(out->encoding),
                    &out->out))
        return false;
    return (item == &floats && !count) || (out->legal = legal_list(out->position->history));
}

static PyObject *answer(Question *question, PyObject *result)
{
    PyMem_Free(question->taken);
    PyBuffer_Release(&question->out);
    Py_XDECREF(question->legal);
    return result;
}

#define ASK(question, call, out)                                                                   \
    CALL((question).encoding->sandbox,                                                             \
         call((question).encoding->pointer, (question).position->history->position,                \
              (question).legal ? (question).legal->moves : NULL, (question).taken,                 \
              (question).count, out, &error))

static PyObject *decode_move(PyObject *module UNUSED, PyObject *arguments)
{
    Question question;
    ptrdiff_t index;
    if (!read_question(arguments, NULL, &question) || !ASK(question, bg_decode_move, &index))
        return answer(&question, NULL);
    return answer(&question,
                  index == BG_NONE ? Py_NewRef(Py_None) : move_new(question.legal, (size_t)index));
}

static PyObject *encode_mask(PyObject *module UNUSED, PyObject *arguments)
{
    Question question;
    const bool done = read_question(arguments, &booleans, &question) &&
                      ASK(question, bg_encode_mask, question.out.buf);
    return answer(&question, done ? Py_NewRef(Py_None) : NULL);
}

static PyObject *encode_position(PyObject *module UNUSED, PyObject *arguments)
{
    Question question;
    const bool done = read_question(arguments, &floats, &question) &&
                      ASK(question, bg_encode_position, question.out.buf);
    return answer(&question, done ? Py_NewRef(Py_None) : NULL);
}

/* ---- Batches, whose owner is their encoding ---- */

static void release_batch(void *batch)
{
    bg_batch_free(batch);
}

static int as_batch(PyObject *object, void *out)
{
    return as_sort(object, BATCH, out);
}

static int as_optional_position(PyObject *object, void *out)
{
    if (object != Py_None && !PyObject_TypeCheck(object, &position_type)) {
        PyErr_Format(PyExc_TypeError, "expected a Position, not %s", Py_TYPE(object)->tp_name);
        return false;
    }
    *(Position **)out = object == Py_None ? NULL : (Position *)object;
    return true;
}

static PyObject *batch_new(PyObject *module UNUSED, PyObject *arguments)
{
    Handle *encoding;
    Position *given;
    int size, ply_limit, keep_ended, ignore_claims;
    bg_position *start = NULL;
    if (!PyArg_ParseTuple(arguments, "O&iO&ipp", as_encoding, &encoding, &size,
                          as_optional_position, &given, &ply_limit, &keep_ended, &ignore_claims) ||
        (given &&
         !CALL(encoding->sandbox, bg_position_copy(given->history->position, &start, &error))))
        return NULL;
    const bg_batch_options options = {.start = start,
                                      .ply_limit = ply_limit,
                                      .keep_ended = keep_ended,
                                      .ignore_claims = ignore_claims};
    bg_batch *batch;
    const bool done = CALL_RELEASED(
        encoding->sandbox,
        bg_batch_new(encoding->pointer, size < 0 ? 0 : (size_t)size, &options, &batch, &error));
    bg_position_free(start);
    PyObject *handle =
        done ? handle_new(BATCH, batch, release_batch, encoding, encoding->sandbox) : NULL;
    if (handle)
        ((Handle *)handle)->size = (size_t)size;
    return handle;
}

static bool may_use_game(const Handle *batch, Py_ssize_t index)
{
    if ((size_t)index >= batch->size)
        PyErr_Format(PyExc_IndexError, "there is no game %zd in a batch of %zu", index,
                     batch->size);
    return (size_t)index < batch->size && handle_is_free(batch);
}

static PyObject *batch_reset(PyObject *module UNUSED, PyObject *arguments)
{
    Handle *batch;
    Py_ssize_t index;
    Position *given;
    if (!PyArg_ParseTuple(arguments, "O&nO&", as_batch, &batch, &index, as_optional_position,
                          &given) ||
        !may_use_game(batch, index) ||
        !CALL(batch->sandbox, bg_batch_reset(batch->pointer, (size_t)index,
                                             given ? given->history->position : NULL, &error)))
        return NULL;
    Py_RETURN_NONE;
}

static PyObject *batch_position(PyObject *module UNUSED, PyObject *arguments)
{
    Handle *batch;
    Py_ssize_t index;
    PyObject *class, *wrapper;
    bg_position *copy;
    if (!PyArg_ParseTuple(arguments, "O&nOO", as_batch, &batch, &index, &class, &wrapper) ||
        !may_use_game(batch, index) ||
        !CALL(batch->sandbox,
              bg_position_copy(bg_batch_position(batch->pointer, (size_t)index), &copy, &error)))
        return NULL;
    return position_wrap(class, copy, owner_of(owner_of(batch)), wrapper);
}

static PyObject *batch_plies(PyObject *module UNUSED, PyObject *arguments)
{
    Handle *batch;
    Py_ssize_t index;
    if (!PyArg_ParseTuple(arguments, "O&n", as_batch, &batch, &index) ||
        !may_use_game(batch, index))
        return NULL;
    return PyLong_FromSize_t(bg_batch_plies(batch->pointer, (size_t)index));
}

static PyObject *batch_taken(PyObject *module UNUSED, PyObject *arguments)
{
    Handle *batch;
    Py_ssize_t index;
    if (!PyArg_ParseTuple(arguments, "O&n", as_batch, &batch, &index) ||
        !may_use_game(batch, index))
        return NULL;
    size_t count;
    const int32_t *taken = bg_batch_taken(batch->pointer, (size_t)index, &count);
    return list_actions(taken, count);
}

static PyObject *batch_step(PyObject *module UNUSED, PyObject *arguments)
{
    enum { MASKS, REWARDS, TERMINATED, TRUNCATED, SIDES, ARRAYS };
    Handle *batch;
    PyObject *given, *arrays[ARRAYS];
    if (!PyArg_ParseTuple(arguments, "O&OOOOOO", as_batch, &batch, &given, &arrays[MASKS],
                          &arrays[REWARDS], &arrays[TERMINATED], &arrays[TRUNCATED],
                          &arrays[SIDES]))
        return NULL;
    const Handle *encoding = owner_of(batch);
    const Item *const items[ARRAYS] = {&booleans, &floats, &booleans, &booleans, &integers};
    const size_t rows[ARRAYS] = {action_count(encoding),
                                 (size_t)bg_game_side_count(owner_of(encoding)->pointer), 1, 1, 1};
    int32_t *actions = NULL;
    Py_buffer views[ARRAYS] = {0};
    bool done = given == Py_None || (actions = copy_actions(given, batch->size));
    for (int i = 0; done && i < ARRAYS; i++)
        done = get_output(arrays[i], items[i], batch->size * rows[i], &views[i]);
    const bg_batch_results results = {.masks = views[MASKS].buf,
                                      .sides = views[SIDES].buf,
                                      .rewards = views[REWARDS].buf,
                                      .terminated = views[TERMINATED].buf,
                                      .truncated = views[TRUNCATED].buf};
    done = done && CALL_ALONE(batch, bg_batch_step(batch->pointer, actions, &results, &error));
    for (int i = 0; i < ARRAYS; i++)
        PyBuffer_Release(&views[i]);
    PyMem_Free(actions);
    return done ? Py_NewRef(Py_None) : NULL;
}

static PyObject *batch_observe(PyObject *module UNUSED, PyObject *arguments)
{
    Handle *batch;
    PyObject *array;
    Py_buffer out;
    if (!PyArg_ParseTuple(arguments, "O&O", as_batch, &batch, &array) ||
        !get_output(array, &floats, batch->size * number_count(owner_of(batch)), &out))
        return NULL;
    return release_output(&out,
                          CALL_ALONE(batch, bg_batch_observe(batch->pointer, out.buf, &error)));
}

static PyObject *batch_sample(PyObject *module UNUSED, PyObject *arguments)
{
    Handle *batch;
    unsigned long long seed;
    PyObject *array;
    Py_buffer out;
    if (!PyArg_ParseTuple(arguments, "O&KO", as_batch, &batch, &seed, &array) ||
        !get_output(array, &integers, batch->size, &out))
        return NULL;
    const bool is_free = handle_is_free(batch);
    if (is_free)
        bg_batch_sample(batch->pointer, &(uint64_t){seed}, out.buf);
    return release_output(&out, is_free);
}

PyMethodDef learn_functions[] = {
    FUNCTION(encoding_new),    FUNCTION(encoding_facts),
    FUNCTION(encoding_action), FUNCTION(encode_move),
    FUNCTION(decode_move),     FUNCTION(encode_mask),
    FUNCTION(encode_position), FUNCTION(batch_new),
    FUNCTION(batch_reset),     FUNCTION(batch_position),
    FUNCTION(batch_taken),     FUNCTION(batch_plies),
    FUNCTION(batch_step),      FUNCTION(batch_observe),
    FUNCTION(batch_sample),    {0},
};
