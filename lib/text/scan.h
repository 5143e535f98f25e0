/* Reading text, with errors that know their place.
 *
 * A Span is a stretch of a Source. The scan_ functions skip white space, consume from the front of
 * a span what they recognise, and leave it alone otherwise. Keywords ignore letter case. */
#pragma once

#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/utf8.h"
#include "board/lattice.h"

/* Valid UTF-8 with plain newlines and spaces, and ASCII for the signs that have lookalikes. */
typedef struct {
    const char *name;
    const char *text;
    size_t length;
} Source;

typedef struct {
    const Source *source;
    const char *at, *end;
} Span;

/* A whole string, which belongs to no source. */
static inline Span span_of(const char *text)
{
    return (Span){NULL, text, text + strlen(text)};
}

/* For printing a span with "%.*s". Long ones are cut short. */
#define SPAN_ARGS(span) (int)MIN(span_length(span), 80U), (span).at
#define scan_fail(span, error, ...) fail_at(error, BG_ERROR_INPUT, span_where(span), __VA_ARGS__)

static inline size_t span_length(Span span)
{
    return (size_t)(span.end - span.at);
}

Where span_where(Span span);
bool span_is(Span span, const char *keyword);
bool span_same(Span a, Span b);
/* Whether the whole span is a decimal integer of at most nine digits, with an optional sign. */
bool span_integer(Span span, int *out);

/* Whether only white space is left. */
bool scan_done(Span *span);
/* Fails, quoting the rest, unless only white space is left. */
bg_status scan_end(Span *span, bg_error *error);
/* All up to the next white space. Empty at the end. */
Span scan_token(Span *span);
/* All up to the next white space or character of `stops`. */
Span scan_until(Span *span, const char *stops);
/* All up to the next white space, comma or parenthesis. */
Span scan_word(Span *span);
/* All that is left, trimmed. */
Span scan_rest(Span *span);
bool scan_char(Span *span, char expected);
bool scan_keyword(Span *span, const char *keyword);
/* The index of the next word in a NULL-ended list. `what` names the list in the error. */
bg_status scan_choice(Span *span, const char *const *keywords, const char *what, int *out,
                      bg_error *error);
bg_status scan_integer(Span *span, int least, int most, const char *what, int *out,
                       bg_error *error);
/* A decimal number such as -1.5e3, which ends at white space or a character of `stops`. */
bg_status scan_real(Span *span, const char *stops, double *out, bg_error *error);
/* "(x,y)" or "(x,y,z)", as the lattice's dimension demands. */
bg_status scan_vector(Span *span, const Lattice *lattice, Vector *out, bg_error *error);
bool opens_with_direction(const Lattice *lattice, Span rest);
/* The direction of (0,1), in space perhaps that of (0,0,1) too, and perhaps `mirrored`. */
bg_status scan_frame(Span *rest, const Lattice *lattice, Frame *out, bg_error *error);
/* Gives a failure the place of `span`, unless it has one. */
bg_status located(bg_status status, Span span, bg_error *error);
/* Fails with "expected WHAT, found ...". */
void scan_note_expected(Span span, const char *what, bg_error *error);
#define scan_expected(span, what, error) (scan_note_expected(span, what, error), BG_ERROR_INPUT)
