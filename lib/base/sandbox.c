#include "base/sandbox.h"

#include <time.h>

#include "base/error.h"
#include "base/memory.h"

enum {
    DEFAULT_WORK = 200000000,
    DEFAULT_SECONDS = 10,
    DEFAULT_MEMORY_LIMIT = 64 << 20,
    WORK_PER_LOOK_AT_CLOCK = 2048,
};

typedef enum { SHORT_OF_NOTHING, SHORT_OF_WORK, SHORT_OF_TIME, SHORT_OF_MEMORY } Shortage;

static _Thread_local struct {
    int depth; /* of calls to bg_sandbox_enter */
    bg_sandbox_options options;
    uint64_t work, next_look;
    double deadline;
    Shortage shortage;
} sandbox;

atomic_bool sandbox_is_used;

static double seconds_on_clock(void)
{
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

bg_status bg_sandbox_enter(const bg_sandbox_options *options, bg_error *error)
{
    bg_sandbox_options given = options ? *options : (bg_sandbox_options){0};
    TRY(check_reserved(&given, error));
    if (!(given.seconds >= 0))
        return fail(error, BG_ERROR_ARGUMENT, "a sandbox's seconds cannot be negative");
    if (sandbox.depth++)
        return BG_OK;
    given.work = given.work ? given.work : DEFAULT_WORK;
    given.seconds = given.seconds > 0 ? given.seconds : DEFAULT_SECONDS;
    given.memory_limit = given.memory_limit ? given.memory_limit : DEFAULT_MEMORY_LIMIT;
    sandbox.options = given;
    sandbox.work = sandbox.next_look = 0;
    sandbox.deadline = seconds_on_clock() + given.seconds;
    sandbox.shortage = SHORT_OF_NOTHING;
    if (!sandbox_may_be_on())
        atomic_store(&sandbox_is_used, true);
    return BG_OK;
}

uint64_t bg_sandbox_leave(void)
{
    if (!sandbox.depth)
        return 0;
    sandbox.depth--;
    return sandbox.work;
}

const bg_sandbox_options *sandbox_options(void)
{
    return sandbox_may_be_on() && sandbox.depth ? &sandbox.options : NULL;
}

bool sandbox_count(size_t work)
{
    if (!sandbox.depth || sandbox.shortage)
        return !sandbox.depth;
    sandbox.work += work;
    if (sandbox.work > sandbox.options.work) {
        sandbox.shortage = SHORT_OF_WORK;
    } else if (sandbox.work >= sandbox.next_look) {
        sandbox.next_look = sandbox.work + WORK_PER_LOOK_AT_CLOCK;
        if (seconds_on_clock() > sandbox.deadline)
            sandbox.shortage = SHORT_OF_TIME;
    }
    return !sandbox.shortage;
}

bool sandbox_may_hold(size_t bytes)
{
    if (sandbox_options() && !sandbox.shortage && bytes > sandbox.options.memory_limit)
        sandbox.shortage = SHORT_OF_MEMORY;
    return sandbox_spend(0);
}

size_t sandbox_limit_memory(size_t bytes)
{
    return sandbox_options() ? MIN(bytes, sandbox.options.memory_limit) : bytes;
}

bool sandbox_describe_shortage(bg_error *error)
{
    const bg_sandbox_options *options = sandbox_options();
    const Where nowhere = {0};
    switch (options ? sandbox.shortage : SHORT_OF_NOTHING) {
    case SHORT_OF_NOTHING:
        error_set(error, BG_ERROR_MEMORY, nowhere, "out of memory");
        return false;
    case SHORT_OF_WORK:
        error_set(error, BG_ERROR_BUDGET, nowhere,
                  "this takes more than the limit of %llu units of work",
                  (unsigned long long)options->work);
        break;
    case SHORT_OF_TIME:
        error_set(error, BG_ERROR_BUDGET, nowhere, "this takes more than the time limit of %lld ms",
                  (long long)(options->seconds * 1000));
        break;
    case SHORT_OF_MEMORY:
        error_set(error, BG_ERROR_BUDGET, nowhere,
                  "this takes more than the memory limit of %zu bytes", options->memory_limit);
        break;
    }
    return true;
}
