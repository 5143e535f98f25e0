/* Failures. A function that can fail returns a bg_status and takes a trailing bg_error, which may
 * be NULL. Whoever knows the cause fills it in; callers pass the status up with TRY. */
#pragma once

#include "base/sandbox.h"

#define TRY(call)                                                                                  \
    do {                                                                                           \
        bg_status tried_ = (call);                                                                 \
        if (tried_ != BG_OK)                                                                       \
            return tried_;                                                                         \
    } while (0)

#define PRINTF_LIKE(index) __attribute__((format(printf, index, (index) + 1)))

/* A place in a text. Lines and columns count from 1; all is zero where there is no place. */
typedef struct {
    const char *file;
    int line, column;
} Where;

void error_set(bg_error *error, bg_status status, Where where, const char *format, ...)
    PRINTF_LIKE(4);

/* These are macros so that the compiler and the linter see which status comes back. */
#define fail_at(error, status, where, ...)                                                         \
    (error_set(error, status, where, __VA_ARGS__), (bg_status)(status))
#define fail(error, status, ...) fail_at(error, status, (Where){0}, __VA_ARGS__)
#define fail_memory(error) (sandbox_describe_shortage(error) ? BG_ERROR_BUDGET : BG_ERROR_MEMORY)

/* Whether a status came from fail_memory, and so says nothing of the input. */
static inline bool is_shortage(bg_status status)
{
    return status == BG_ERROR_MEMORY || status == BG_ERROR_BUDGET;
}

/* Counts work against a sandbox's budget, and fails once that has run out. */
static inline bg_status check_budget(size_t work, bg_error *error)
{
    return sandbox_spend(work) ? BG_OK : fail_memory(error);
}

static inline bool within(int index, int count)
{
    return index >= 0 && index < count;
}

/* Refuses a caller's number unless it is within `count`. `what` is a word such as "cell". */
static inline bg_status check_index(int index, int count, const char *what, bg_error *error)
{
    if (within(index, count))
        return BG_OK;
    return fail(error, BG_ERROR_ARGUMENT, "the %s must be from 0 to %d, not %d", what, count - 1,
                index);
}

/* Refuses a public struct whose `reserved` is not zero, so that a later version can use it. */
#define check_reserved(owner, error) check_zeros((owner)->reserved, sizeof(owner)->reserved, error)
bg_status check_zeros(const void *bytes, size_t size, bg_error *error);

/* Gives a place to an error that has none yet. */
void error_locate(bg_error *error, Where where);

/* Finds the name nearest to a mistyped one: start with suggestion_for, offer every valid name,
 * and append suggestion_text to the message. */
typedef struct {
    const char *typed;
    size_t length;
    size_t distance;
    char text[96];
} Suggestion;

Suggestion suggestion_for(const char *typed, size_t length);
void suggestion_offer(Suggestion *suggestion, const char *name);
/* "; did you mean 'rook'?", or "" when nothing was near. */
const char *suggestion_text(const Suggestion *suggestion);
