/* The native half of the Python package, boardgraph._core, on the public API alone.
 *
 * Positions and moves are types of their own, because play calls them at every ply. Each other
 * object of the library is an opaque Handle, which the classes in Python wrap. No argument is
 * trusted. A position is touched only with the GIL held, so a long call works on a copy. */
#pragma once

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "boardgraph-learn.h"

/* ---- Handles ---- */

typedef enum { SANDBOX, BOARD, GAME, READER, PLAYER, ENCODING, BATCH } Sort;

typedef struct Handle {
    PyObject ob_base;
    Sort sort;
    void *pointer;
    void (*release)(void *pointer); /* NULL if the owner holds it */
    PyObject *owner;                /* what must outlive it, or NULL */
    struct Handle *sandbox;         /* in which each of its calls is made, or NULL */
    size_t size;                    /* of a batch */
    bool busy;                      /* a call that changes it has released the GIL */
} Handle;

extern PyTypeObject handle_type;

/* Takes `pointer` over, even if it fails. */
PyObject *handle_new(Sort sort, void *pointer, void (*release)(void *), void *owner,
                     Handle *sandbox);

/* Converters for "O&", to a Handle *. Those that are `optional` give NULL for None. */
int as_board(PyObject *object, void *out);
int as_game(PyObject *object, void *out);
int as_optional_board(PyObject *object, void *out);
int as_optional_game(PyObject *object, void *out);
int as_optional_sandbox(PyObject *object, void *out);
int as_sort(PyObject *object, Sort sort, void *out);

/* False, with RuntimeError raised, if another thread is using the handle. */
bool handle_is_free(const Handle *handle);

/* ---- Calling the library ---- */

/* Raises the exception for an error, and returns false. */
bool raise_error(const bg_error *error);

static inline void enter_sandbox(const Handle *sandbox)
{
    if (sandbox)
        bg_sandbox_enter(sandbox->pointer, NULL);
}

static inline void leave_sandbox(const Handle *sandbox)
{
    if (sandbox)
        bg_sandbox_leave();
}

/* Makes a call whose last argument is `&error`. False, with an exception raised, if it fails. */
#define CALL(sandbox, ...)                                                                         \
    ({                                                                                             \
        bg_error error;                                                                            \
        enter_sandbox(sandbox);                                                                    \
        const bg_status status_ = (__VA_ARGS__);                                                   \
        leave_sandbox(sandbox);                                                                    \
        status_ == BG_OK || raise_error(&error);                                                   \
    })

/* The same, with the GIL released. */
#define CALL_RELEASED(sandbox, ...)                                                                \
    ({                                                                                             \
        bg_error error;                                                                            \
        PyThreadState *thread_ = PyEval_SaveThread();                                              \
        enter_sandbox(sandbox);                                                                    \
        const bg_status status_ = (__VA_ARGS__);                                                   \
        leave_sandbox(sandbox);                                                                    \
        PyEval_RestoreThread(thread_);                                                             \
        status_ == BG_OK || raise_error(&error);                                                   \
    })

/* The same, for a call that changes a handle's object, which no other thread may then use. */
#define CALL_ALONE(handle, ...)                                                                    \
    (handle_is_free(handle) && ({                                                                  \
         (handle)->busy = true;                                                                    \
         const bool done_ = CALL_RELEASED((handle)->sandbox, __VA_ARGS__);                         \
         (handle)->busy = false;                                                                   \
         done_;                                                                                    \
     }))

/* ---- Values ---- */

/* None for NULL. */
PyObject *text_of(const char *text);
/* The same, and frees the library's text. */
PyObject *take_text(char *text);
/* Takes `item` over. If it is NULL or cannot be added, the list is dropped and becomes NULL. */
void append(PyObject **list, PyObject *item);
/* A list of the names that `name_at` gives before its first NULL. */
#define NAMES(name_at)                                                                             \
    ({                                                                                             \
        PyObject *names_ = PyList_New(0);                                                          \
        for (int index = 0; names_ && (name_at); index++)                                          \
            append(&names_, text_of(name_at));                                                     \
        names_;                                                                                    \
    })
PyObject *cell_names(const bg_board *board, const bg_cell *cells, size_t count);
/* The summary, whether a move is legal, and the clauses. Frees the explanation. */
PyObject *take_explanation(const bg_game *game, bg_explanation *explanation);
/* Calls a function of one of the package's modules, and takes the tuple of arguments over. */
PyObject *call_package(const char *module, const char *function, PyObject *arguments);

/* ---- Positions and moves ---- */

typedef struct MoveList MoveList;

/* A position with its history, shared by one Position and the lists that were filled along it. A
 * list can name its moves for as long as it lives, so the plies before it are never taken back or
 * edited: the Position goes on with a copy instead. */
typedef struct {
    size_t users;
    bg_position *position;
    Handle *game;
    PyObject *wrapper; /* the game's object in Python */
    MoveList *latest;  /* of the lists that are alive, in order of depth; none is owned */
    bg_moves *spare;
} History;

typedef struct {
    PyObject ob_base;
    History *history;
    uint32_t *hints; /* by depth, the index of the move that was last pushed there */
    size_t hint_count;
} Position;

struct MoveList {
    PyObject ob_base;
    History *history;
    size_t depth; /* the plies that had been played */
    bg_moves *moves;
    MoveList *earlier, *later;
    PyObject *names; /* a tuple, once one has been asked for */
};

typedef struct {
    PyObject ob_base;
    MoveList *list;
    size_t index;
} Move;

extern PyTypeObject position_type, move_list_type, move_type;

void history_release(History *history);
/* A Position of a class, for a game's handle and wrapper. Takes `position` over. */
PyObject *position_wrap(PyObject *class, bg_position *position, Handle *game, PyObject *wrapper);
/* Readies a position for an edit, after which no list depends on it. */
bool position_detach(Position *position);
/* The text of a position's start, and the names of its moves since. */
PyObject *start_and_moves(const bg_position *position, const Handle *sandbox, bg_notation notation);

/* These two give new references. */
MoveList *legal_list(History *history);
/* The move of the present legal list that a Move or a name stands for. */
Move *legal_move(Position *position, PyObject *object);
PyObject *move_new(MoveList *list, size_t index);
/* The index of a Move's equal in a list, or BG_NONE. */
ptrdiff_t move_index_in(const MoveList *list, const Move *move);

/* Each file's functions of the module. */
extern PyMethodDef sandbox_functions[], board_functions[], game_functions[], query_functions[],
    search_functions[], pgn_functions[], learn_functions[];

#define FUNCTION(name)                                                                             \
    {                                                                                              \
#name, name, METH_VARARGS, NULL                                                            \
    }
#define UNUSED __attribute__((unused))
