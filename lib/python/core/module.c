/* The module, and the values and errors that all its files make. */
#include "core.h"

PyObject *text_of(const char *text)
{
    if (!text)
        Py_RETURN_NONE;
    return PyUnicode_DecodeUTF8(text, (Py_ssize_t)strlen(text), "replace");
}

PyObject *take_text(char *text)
{
    PyObject *result = text_of(text);
    bg_text_free(text);
    return result;
}

void append(PyObject **list, PyObject *item)
{
    if (*list && (!item || PyList_Append(*list, item) < 0))
        Py_CLEAR(*list);
    Py_XDECREF(item);
}

PyObject *cell_names(const bg_board *board, const bg_cell *cells, size_t count)
{
    PyObject *names = PyList_New(0);
    for (size_t i = 0; names && i < count; i++)
        append(&names, text_of(bg_board_cell_name(board, cells[i])));
    return names;
}

PyObject *take_explanation(const bg_game *game, bg_explanation *explanation)
{
    PyObject *clauses = PyList_New(0);
    const bg_clause *clause;
    for (size_t i = 0; clauses && (clause = bg_explanation_clause(explanation, i)); i++)
        append(&clauses, Py_BuildValue("isszsN", clause->type, clause->point, clause->text,
                                       bg_board_cell_name(bg_game_board(game), clause->cell),
                                       clause->note, PyBool_FromLong(clause->held)));
    PyObject *result = Py_BuildValue("NNN", text_of(explanation->summary),
                                     PyBool_FromLong(explanation->legal), clauses);
    bg_explanation_free(explanation);
    return result;
}

PyObject *call_package(const char *module, const char *function, PyObject *arguments)
{
    PyObject *found = arguments ? PyImport_ImportModule(module) : NULL;
    PyObject *callable = found ? PyObject_GetAttrString(found, function) : NULL;
    PyObject *result = callable ? PyObject_CallObject(callable, arguments) : NULL;
    Py_XDECREF(callable);
    Py_XDECREF(found);
    Py_XDECREF(arguments);
    return result;
}

bool raise_error(const bg_error *error)
{
    PyObject *exception =
        call_package("boardgraph.errors", "_from_status",
                     Py_BuildValue("iNNii", error->status, text_of(error->cause),
                                   text_of(error->file), error->line, error->column));
    if (exception)
        PyErr_SetObject((PyObject *)Py_TYPE(exception), exception);
    Py_XDECREF(exception);
    return false;
}

static bool fill_module(PyObject *module)
{
    PyTypeObject *const types[] = {&handle_type, &position_type, &move_list_type, &move_type, NULL};
    PyMethodDef *const tables[] = {
        sandbox_functions, board_functions, game_functions,  query_functions,
        search_functions,  pgn_functions,   learn_functions, NULL};
    for (PyTypeObject *const *type = types; *type; type++)
        if (PyModule_AddType(module, *type) < 0)
            return false;
    for (PyMethodDef *const *table = tables; *table; table++)
        if (PyModule_AddFunctions(module, *table) < 0)
            return false;
    return PyModule_AddStringConstant(module, "version", bg_version()) == 0;
}

PyMODINIT_FUNC PyInit__core(void);

PyMODINIT_FUNC PyInit__core(void)
{
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "boardgraph._core", .m_size = -1};
    PyObject *module = PyModule_Create(&definition);
    if (module && !fill_module(module))
        Py_CLEAR(module);
    return module;
}
