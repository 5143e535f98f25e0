/* Counting sequences of moves. The first plies are cut into tasks, which threads take in turn. */
#include "play/legal.h"
#include "play/ply.h"

#include <pthread.h>
#include <stdatomic.h>
#include <time.h>

enum { DEEPEST = 256, MOST_THREADS = 1024, TASK_PLIES = 2, LEAST_HASHED_DEPTH = 2 };
enum { COUNTS_PER_LOOK_AT_CLOCK = 8, MILLISECONDS_PER_REPORT = 20 };

/* `check` is the key plus the count, so that an entry torn by two writers matches neither. */
typedef struct {
    _Atomic uint64_t check, count;
} Entry;

typedef struct {
    const bg_position *root;
    bg_perft_options options;
    int depth, task_plies;
    Entry *entries;
    size_t entry_count;

    pthread_mutex_t lock; /* guards the rest */
    size_t task_count, next_task, tasks_done;
    uint64_t total;
    bg_error error;
} Count;

typedef struct {
    Count *count;
    bg_position *position;
    bg_moves *lists[DEEPEST + 1]; /* by the depth that is left */
    size_t tasks_seen, task;      /* the latter is the next of this worker's own */
    unsigned counts;
    int64_t next_report;
    bool stopped;
    pthread_t thread;
} Worker;

/* Tells the callback how far the count is. The lock must be held. */
static void report(Count *count)
{
    const bg_perft_options *options = &count->options;
    if (count->error.status == BG_OK && options->progress &&
        !options->progress(count->tasks_done, count->task_count, options->data))
        error_set(&count->error, BG_ERROR_CANCELLED, (Where){0}, "the count was cancelled");
}

/* A task may take hours, so it reports as it goes. */
static bool must_stop(Worker *worker)
{
    struct timespec now;
    if (worker->count->options.progress && ++worker->counts % COUNTS_PER_LOOK_AT_CLOCK == 0 &&
        clock_gettime(CLOCK_MONOTONIC, &now) == 0) {
        int64_t milliseconds = (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
        if (worker->next_report && milliseconds >= worker->next_report) {
            pthread_mutex_lock(&worker->count->lock);
            report(worker->count);
            worker->stopped = worker->count->error.status != BG_OK;
            pthread_mutex_unlock(&worker->count->lock);
        }
        if (milliseconds >= worker->next_report)
            worker->next_report = milliseconds + MILLISECONDS_PER_REPORT;
    }
    return worker->stopped || worker->position->failure;
}

static uint64_t count_leaves(Worker *worker, int depth);

static uint64_t count_children(Worker *worker, int depth)
{
    bg_position *position = worker->position;
    bg_moves *moves = worker->lists[depth];
    if (depth == 1)
        return position_evaluator(position)->count_replies(position, NULL, moves);
    position_generate(position, moves);
    if (depth == 2 && position_spend(position, moves->words.count * position_work(position)))
        return position_evaluator(position)->count_replies(position, moves, worker->lists[1]);
    uint64_t total = 0;
    FOR_EACH (word, &moves->words) {
        if (must_stop(worker) || !ply_play(position, moves, *word))
            break;
        total += count_leaves(worker, depth - 1);
        position_undo(position);
    }
    return total;
}

static uint64_t count_leaves(Worker *worker, int depth)
{
    const Count *count = worker->count;
    if (depth == 0)
        return 1;
    if (!count->entries || depth < LEAST_HASHED_DEPTH)
        return count_children(worker, depth);
    uint64_t key = hash_mix(bg_position_key(worker->position), (uint64_t)depth);
    Entry *entry = &count->entries[key % count->entry_count];
    uint64_t total = atomic_load_explicit(&entry->count, memory_order_relaxed);
    if (atomic_load_explicit(&entry->check, memory_order_relaxed) == key + total)
        return total;
    total = count_children(worker, depth);
    atomic_store_explicit(&entry->count, total, memory_order_relaxed);
    atomic_store_explicit(&entry->check, key + total, memory_order_relaxed);
    return total;
}

/* Hands in a task's leaves, if there is one, and takes the next: SIZE_MAX once the count fails. */
static void next_task(Worker *worker, const uint64_t *leaves)
{
    Count *count = worker->count;
    pthread_mutex_lock(&count->lock);
    if (leaves && count->error.status == BG_OK) {
        count->total += *leaves;
        count->tasks_done++;
        report(count);
    }
    worker->task = count->error.status == BG_OK ? count->next_task++ : SIZE_MAX;
    pthread_mutex_unlock(&count->lock);
}

/* Every worker goes through all the tasks in the same order, and does those that fall to it. */
static void visit_tasks(Worker *worker, int depth)
{
    bg_position *position = worker->position;
    if (depth == worker->count->depth - worker->count->task_plies) {
        if (worker->tasks_seen++ == worker->task) {
            uint64_t leaves = count_leaves(worker, depth);
            next_task(worker, &leaves);
        }
        return;
    }
    bg_moves *moves = worker->lists[depth];
    position_generate(position, moves);
    FOR_EACH (word, &moves->words) {
        if (position->failure || !ply_play(position, moves, *word))
            break;
        visit_tasks(worker, depth - 1);
        position_undo(position);
    }
}

static void note_failure(Count *count, const bg_error *error)
{
    pthread_mutex_lock(&count->lock);
    if (count->error.status == BG_OK)
        count->error = *error;
    pthread_mutex_unlock(&count->lock);
}

/* With SIZE_MAX for its task, a worker only counts the tasks. */
static bg_status run_worker(Worker *worker, bg_error *error)
{
    bg_status status = bg_position_copy(worker->count->root, &worker->position, error);
    for (int depth = 1; status == BG_OK && depth <= worker->count->depth; depth++)
        status = bg_moves_new(&worker->lists[depth], error);
    if (status == BG_OK) {
        visit_tasks(worker, worker->count->depth);
        status = position_status(worker->position, error);
    }
    for (int depth = 1; depth <= worker->count->depth; depth++)
        bg_moves_free(worker->lists[depth]);
    bg_position_free(worker->position);
    return status;
}

static void *work(void *data)
{
    Worker *worker = data;
    bg_error error;
    next_task(worker, NULL);
    if (run_worker(worker, &error) != BG_OK)
        note_failure(worker->count, &error);
    return NULL;
}

/* Should the system refuse a thread, the others do its share. */
static bg_status run_workers(Count *count, Worker *workers, bg_error *error)
{
    Worker counter = {.count = count, .task = SIZE_MAX};
    TRY(run_worker(&counter, error));
    count->task_count = counter.tasks_seen;
    int started = 1;
    for (; started < count->options.threads; started++) {
        workers[started].count = count;
        if (pthread_create(&workers[started].thread, NULL, work, &workers[started]) != 0)
            break;
    }
    workers[0].count = count;
    work(&workers[0]);
    while (--started)
        pthread_join(workers[started].thread, NULL);
    if (error && count->error.status != BG_OK)
        *error = count->error;
    return count->error.status;
}

bg_status bg_position_perft(bg_position *position, int depth, const bg_perft_options *options,
                            uint64_t *out, bg_error *error)
{
    Count count = {.root = position, .depth = depth, .lock = PTHREAD_MUTEX_INITIALIZER};
    if (options)
        count.options = *options;
    TRY(check_reserved(&count.options, error));
    if (depth < 0 || depth > DEEPEST)
        return fail(error, depth < 0 ? BG_ERROR_ARGUMENT : BG_ERROR_LIMIT,
                    "the depth must be from 0 to %d", DEEPEST);
    if (count.options.threads < 0 || count.options.threads > MOST_THREADS)
        return fail(error, BG_ERROR_ARGUMENT, "there may be from 1 to %d threads", MOST_THREADS);
    count.options.threads = sandbox_options() ? 1 : MAX(count.options.threads, 1);
    count.task_plies = MAX(MIN(depth - 2, TASK_PLIES), 0);
    count.entry_count = sandbox_limit_memory(count.options.hash_size) / sizeof(Entry);
    count.entries = count.entry_count ? calloc(count.entry_count, sizeof(Entry)) : NULL;
    Worker *workers = calloc((size_t)count.options.threads, sizeof *workers);
    bg_status status = workers && (count.entries || !count.entry_count)
                           ? run_workers(&count, workers, error)
                           : fail_memory(error);
    free(workers);
    free(count.entries);
    if (status == BG_OK)
        *out = count.total;
    return status;
}
