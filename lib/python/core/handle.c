/* Handles, and the sandboxes that they may carry. */
#include "core.h"

static const char *const sort_names[] = {"sandbox", "board",    "game", "reader",
                                         "player",  "encoding", "batch"};

PyObject *handle_new(Sort sort, void *pointer, void (*release)(void *), void *owner,
                     Handle *sandbox)
{
    Handle *handle = PyObject_New(Handle, &handle_type);
    if (!handle) {
        if (release)
            release(pointer);
        return NULL;
    }
    Py_XINCREF((PyObject *)owner);
    Py_XINCREF(sandbox);
    *handle = (Handle){handle->ob_base, sort, pointer, release, owner, .sandbox = sandbox};
    return (PyObject *)handle;
}

static void handle_dealloc(PyObject *self)
{
    Handle *handle = (Handle *)self;
    if (handle->release)
        handle->release(handle->pointer);
    Py_XDECREF(handle->owner);
    Py_XDECREF(handle->sandbox);
    PyObject_Free(self);
}

PyTypeObject handle_type = {
    .ob_base = {PyObject_HEAD_INIT(NULL) 0},
    .tp_name = "boardgraph._core.Handle",
    .tp_basicsize = sizeof(Handle),
    .tp_dealloc = handle_dealloc,
    .tp_flags = Py_TPFLAGS_DEFAULT,
};

int as_sort(PyObject *object, Sort sort, void *out)
{
    if (!Py_IS_TYPE(object, &handle_type) || ((Handle *)object)->sort != sort) {
        PyErr_Format(PyExc_TypeError, "expected the handle of a %s", sort_names[sort]);
        return false;
    }
    *(Handle **)out = (Handle *)object;
    return true;
}

static int as_optional(PyObject *object, Sort sort, void *out)
{
    *(Handle **)out = NULL;
    return object == Py_None || as_sort(object, sort, out);
}

int as_board(PyObject *object, void *out)
{
    return as_sort(object, BOARD, out);
}

int as_game(PyObject *object, void *out)
{
    return as_sort(object, GAME, out);
}

int as_optional_board(PyObject *object, void *out)
{
    return as_optional(object, BOARD, out);
}

int as_optional_game(PyObject *object, void *out)
{
    return as_optional(object, GAME, out);
}

int as_optional_sandbox(PyObject *object, void *out)
{
    return as_optional(object, SANDBOX, out);
}

bool handle_is_free(const Handle *handle)
{
    if (handle->busy)
        PyErr_Format(PyExc_RuntimeError, "another thread is using this %s",
                     sort_names[handle->sort]);
    return !handle->busy;
}

/* `files` is a tuple of bytes, paths and contents by turns. It cannot change, so it may be read
 * without the GIL. */
static const char *read_file(const char *path, size_t *size, void *files)
{
    for (Py_ssize_t i = 0; i + 1 < PyTuple_GET_SIZE((PyObject *)files); i += 2) {
        PyObject *content = PyTuple_GET_ITEM((PyObject *)files, i + 1);
        if (strcmp(PyBytes_AS_STRING(PyTuple_GET_ITEM((PyObject *)files, i)), path) == 0) {
            *size = (size_t)PyBytes_GET_SIZE(content);
            return PyBytes_AS_STRING(content);
        }
    }
    return NULL;
}

static PyObject *sandbox_new(PyObject *module UNUSED, PyObject *arguments)
{
    long long work;
    double seconds;
    Py_ssize_t memory;
    PyObject *files;
    if (!PyArg_ParseTuple(arguments, "LdnO!", &work, &seconds, &memory, &PyTuple_Type, &files))
        return NULL;
    if (work <= 0 || !(seconds > 0) || memory <= 0)
        return PyErr_Format(PyExc_ValueError, "a sandbox's limits must be above 0");
    for (Py_ssize_t i = 0; i < PyTuple_GET_SIZE(files); i++)
        if (!PyBytes_Check(PyTuple_GET_ITEM(files, i)))
            return PyErr_Format(PyExc_TypeError, "a sandbox's files must be str or bytes");
    bg_sandbox_options *options = malloc(sizeof *options);
    if (!options)
        return PyErr_NoMemory();
    *options = (bg_sandbox_options){.work = (uint64_t)work,
                                    .seconds = seconds,
                                    .memory_limit = (size_t)memory,
                                    .read_file = PyTuple_GET_SIZE(files) ? read_file : NULL,
                                    .data = files};
    return handle_new(SANDBOX, options, free, files, NULL);
}

PyMethodDef sandbox_functions[] = {FUNCTION(sandbox_new), {0}};
