/* The budget of a thread that is between bg_sandbox_enter and bg_sandbox_leave.
 *
 * Running out of budget takes the path of running out of memory, which every caller already
 * handles: from then on sandbox_spend is false, arenas and arrays give nothing, and fail_memory
 * reports BG_ERROR_BUDGET. So code that cannot fail may count its work and ignore the answer, but a
 * loop whose length a text decides must heed it, or allocate. A unit of work is some tens of ns. */
#pragma once

#include <stdatomic.h>

#include "boardgraph.h"

/* Set by the first bg_sandbox_enter. Until then, spending is one test of this flag. */
extern __attribute__((visibility("hidden"))) atomic_bool sandbox_is_used;

bool sandbox_count(size_t work);

static inline bool sandbox_may_be_on(void)
{
    return __builtin_expect(atomic_load_explicit(&sandbox_is_used, memory_order_relaxed), false);
}

/* Counts some work, and tells whether there is budget left. A macro, so that trusted play never
 * works the amount out. */
#define sandbox_spend(work) (!sandbox_may_be_on() || sandbox_count((size_t)(work)))

/* Whether one object may come to hold so many bytes. If not, the budget has run out. */
bool sandbox_may_hold(size_t bytes);
/* A caller's limit on memory, lowered to the sandbox's. */
size_t sandbox_limit_memory(size_t bytes);

/* This thread's options with their defaults filled in, or NULL outside a sandbox. */
const bg_sandbox_options *sandbox_options(void);

/* Describes a failure to get memory or budget. True if it was the budget. */
bool sandbox_describe_shortage(bg_error *error);
