#include "board/igraph/gate.h"

#include <pthread.h>

static pthread_mutex_t igraph_lock = PTHREAD_MUTEX_INITIALIZER;

/* What igraph keeps in globals. */
typedef struct {
    igraph_error_handler_t *error;
    igraph_warning_handler_t *warning;
    igraph_progress_handler_t *progress;
    igraph_interruption_handler_t *interruption;
    igraph_attribute_table_t *attributes;
} Handlers;

static Handlers swap_handlers(Handlers next)
{
    return (Handlers){igraph_set_error_handler(next.error),
                      igraph_set_warning_handler(next.warning),
                      igraph_set_progress_handler(next.progress),
                      igraph_set_interruption_handler(next.interruption),
                      igraph_set_attribute_table(next.attributes)};
}

typedef struct {
    int (*job)(void *data);
    bool (*watch)(void *data); /* or NULL */
    void *data;
    bool for_host;
    bool stopped; /* igraph 0.10 may return from a stopped search as if it had finished */
    Handlers host;
} Run;

/* This thread's innermost run. Runs nest when a watch calls the library. */
static _Thread_local Run *running;

static INTERRUPTION_HANDLER(interrupt)
{
    const Handlers own = swap_handlers(running->host);
    IGRAPH_FINALLY_ENTER();
    running->stopped = running->stopped || !running->watch(running->data);
    IGRAPH_FINALLY_EXIT();
    swap_handlers(own);
    return running->stopped ? IGRAPH_INTERRUPTED : IGRAPH_SUCCESS;
}

/* An error frees all that is registered at the current level, so the job gets a new level. */
static igraph_error_t run_in_own_level(Run *run)
{
    run->host = swap_handlers((Handlers){igraph_error_handler_ignore, igraph_warning_handler_ignore,
                                         .interruption = run->watch ? interrupt : NULL});
    if (run->for_host)
        igraph_set_attribute_table(run->host.attributes);
    IGRAPH_FINALLY_ENTER();
    const igraph_error_t code = (igraph_error_t)run->job(run->data);
    if (run->stopped)
        IGRAPH_FINALLY_FREE(); /* an interruption calls no error handler to do this */
    IGRAPH_FINALLY_EXIT();
    swap_handlers(run->host);
    return code;
}

static bg_status run_locked(Run run, bg_error *error)
{
    Run *outer = running;
    if (!outer)
        pthread_mutex_lock(&igraph_lock);
    running = &run;
    const igraph_error_t code = run_in_own_level(&run);
    running = outer;
    if (!outer)
        pthread_mutex_unlock(&igraph_lock);
    if (code == IGRAPH_ENOMEM)
        return fail_memory(error);
    if (run.stopped)
        return fail(error, BG_ERROR_CANCELLED, "cancelled");
    return code ? fail(error, BG_ERROR_LIMIT, "igraph failed: %s", igraph_strerror(code)) : BG_OK;
}

bg_status graph_run(int (*job)(void *data), void *data, bg_error *error)
{
    return run_locked((Run){job, .data = data}, error);
}

bg_status graph_run_for_host(int (*job)(void *data), void *data, bg_error *error)
{
    return run_locked((Run){job, .data = data, .for_host = true}, error);
}

bg_status graph_run_watched(int (*job)(void *data), bool (*watch)(void *data), void *data,
                            bg_error *error)
{
    return run_locked((Run){job, watch, .data = data}, error);
}
