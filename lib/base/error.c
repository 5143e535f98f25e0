#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/ascii.h"
#include "base/memory.h"

enum { LONGEST_SUGGESTION = 64 };

/* Messages quote their input, which must not be able to steer a terminal. */
static void disarm(char *text)
{
    for (unsigned char *at = (unsigned char *)text; *at; at++) {
        if (at[0] == 0xC2 && at[1] >= 0x80 && at[1] < 0xA0)
            at[0] = at[1] = '?';
        else if ((*at < ' ' && *at != '\n') || *at == 0x7F)
            *at = '?';
    }
}

void error_set(bg_error *error, bg_status status, Where where, const char *format, ...)
{
    if (!error)
        return;
    char cause[sizeof error->cause];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    disarm(cause);
    *error = (bg_error){.status = status};
    snprintf(error->cause, sizeof error->cause, "%s", cause);
    error_locate(error, where);
}

bg_status check_zeros(const void *bytes, size_t size, bg_error *error)
{
    for (size_t i = 0; i < size; i++)
        if (((const unsigned char *)bytes)[i])
            return fail(error, BG_ERROR_ARGUMENT, "a field named 'reserved' is not zero");
    return BG_OK;
}

void error_locate(bg_error *error, Where where)
{
    if (!error || error->file[0] || !where.file)
        return;
    snprintf(error->file, sizeof error->file, "%s", where.file);
    disarm(error->file);
    error->line = where.line;
    error->column = where.column;
}

static bool same_letter(char a, char b)
{
    return ascii_lower(a) == ascii_lower(b);
}

/* Edits that turn one word into the other, counting a swap of neighbours as one. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    unsigned char cost[LONGEST_SUGGESTION + 1][LONGEST_SUGGESTION + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            size_t best = i + j;
            if (i > 0 && j > 0) {
                best = MIN(cost[i - 1][j], cost[i][j - 1]) + 1U;
                best = MIN(best, cost[i - 1][j - 1] + (same_letter(a[i - 1], b[j - 1]) ? 0U : 1U));
            }
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1]))
                best = MIN(best, cost[i - 2][j - 2] + 1U);
            cost[i][j] = (unsigned char)best;
        }
    }
    return cost[a_length][b_length];
}

Suggestion suggestion_for(const char *typed, size_t length)
{
    return (Suggestion){.typed = typed, .length = length, .distance = length < 5 ? 2 : 3};
}

void suggestion_offer(Suggestion *suggestion, const char *name)
{
    size_t length = strlen(name);
    if (length > LONGEST_SUGGESTION || suggestion->length > LONGEST_SUGGESTION)
        return;
    size_t distance = edit_distance(suggestion->typed, suggestion->length, name, length);
    if (distance >= suggestion->distance || distance >= MAX(length, suggestion->length))
        return;
    suggestion->distance = distance;
    snprintf(suggestion->text, sizeof suggestion->text, "; did you mean '%s'?", name);
}

const char *suggestion_text(const Suggestion *suggestion)
{
    return suggestion->text;
}
