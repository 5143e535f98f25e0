#include "text/scan.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "base/ascii.h"

/* The most that span_integer reads. */
enum { LARGEST_INTEGER = 999999999 };

static bool is_space(char c)
{
    return c == ' ' || c == '\n';
}

Where span_where(Span span)
{
    if (!span.source)
        return (Where){0};
    scan_done(&span);
    (void)sandbox_spend((span.at - span.source->text) / 32);
    Where where = {span.source->name, 1, 1};
    const char *line = span.source->text;
    for (const char *next; (next = memchr(line, '\n', (size_t)(span.at - line))); line = next + 1)
        where.line++;
    where.column += utf8_count(line, (size_t)(span.at - line));
    return where;
}

bool span_is(Span span, const char *keyword)
{
    return span_same(span, span_of(keyword));
}

bool span_same(Span a, Span b)
{
    size_t length = span_length(a);
    (void)sandbox_spend(1);
    return length == span_length(b) && (!length || ascii_same_n(a.at, b.at, length));
}

bool span_integer(Span span, int *out)
{
    bool negative = span.at < span.end && *span.at == '-';
    if (negative || (span.at < span.end && *span.at == '+'))
        span.at++;
    if (span.at == span.end || span_length(span) > 9)
        return false;
    int value = 0;
    for (; span.at < span.end; span.at++) {
        if (*span.at < '0' || *span.at > '9')
            return false;
        value = 10 * value + (*span.at - '0');
    }
    *out = negative ? -value : value;
    return true;
}

bool scan_done(Span *span)
{
    while (span->at < span->end && is_space(*span->at))
        span->at++;
    return span->at == span->end;
}

bg_status scan_end(Span *span, bg_error *error)
{
    if (scan_done(span))
        return BG_OK;
    Span extra = scan_token(span);
    return scan_fail(extra, error, "unexpected '%.*s'", SPAN_ARGS(extra));
}

Span scan_until(Span *span, const char *stops)
{
    scan_done(span);
    Span word = *span;
    while (span->at < span->end && !is_space(*span->at) && !strchr(stops, *span->at))
        span->at++;
    word.end = span->at;
    return word;
}

Span scan_token(Span *span)
{
    return scan_until(span, "");
}

Span scan_word(Span *span)
{
    return scan_until(span, ",()");
}

Span scan_rest(Span *span)
{
    scan_done(span);
    Span rest = *span;
    while (rest.end > rest.at && is_space(rest.end[-1]))
        rest.end--;
    span->at = span->end;
    return rest;
}

bool scan_char(Span *span, char expected)
{
    if (scan_done(span) || *span->at != expected)
        return false;
    span->at++;
    return true;
}

bool scan_keyword(Span *span, const char *keyword)
{
    Span rest = *span;
    if (!span_is(scan_word(&rest), keyword))
        return false;
    *span = rest;
    return true;
}

void scan_note_expected(Span span, const char *what, bg_error *error)
{
    Span found = scan_token(&span);
    if (span_length(found) > 1 && found.end[-1] == ')' &&
        !memchr(found.at, '(', span_length(found)))
        found.end--;
    if (span_length(found))
        error_set(error, BG_ERROR_INPUT, span_where(found), "expected %s, found '%.*s'", what,
                  SPAN_ARGS(found));
    else
        error_set(error, BG_ERROR_INPUT, span_where(found), "expected %s, found nothing", what);
}

bg_status scan_choice(Span *span, const char *const *keywords, const char *what, int *out,
                      bg_error *error)
{
    TRY(check_budget(1, error));
    Span rest = *span;
    Span word = scan_word(&rest);
    if (!span_length(word))
        return scan_expected(*span, what, error);
    Suggestion near = suggestion_for(word.at, span_length(word));
    for (int i = 0; keywords[i]; i++) {
        if (scan_keyword(span, keywords[i])) {
            *out = i;
            return BG_OK;
        }
        suggestion_offer(&near, keywords[i]);
    }
    return scan_fail(word, error, "expected %s, found '%.*s'%s", what, SPAN_ARGS(word),
                     suggestion_text(&near));
}

/* Whether a word is a number, however long. */
static bool is_number(Span word)
{
    word.at += span_length(word) > 1 && (*word.at == '-' || *word.at == '+');
    const char *at = word.at;
    while (at < word.end && ascii_is_digit(*at))
        at++;
    return at == word.end && at > word.at;
}

bg_status scan_integer(Span *span, int least, int most, const char *what, int *out, bg_error *error)
{
    TRY(check_budget(1, error));
    Span rest = *span;
    Span word = scan_word(&rest);
    if (!is_number(word))
        return scan_expected(*span, what, error);
    if (!span_integer(word, out) || *out < least || *out > most)
        return scan_fail(word, error, "%s must be from %d to %d, not %.*s", what, least,
                         MIN(most, LARGEST_INTEGER), SPAN_ARGS(word));
    *span = rest;
    return BG_OK;
}

/* Adds digits to a number, and returns how many there were. */
static int take_digits(Span *word, long double *number)
{
    int count = 0;
    for (; word->at < word->end && ascii_is_digit(*word->at); count++)
        *number = *number * 10 + (*word->at++ - '0');
    return count;
}

/* strtod would heed the host's locale. */
bg_status scan_real(Span *span, const char *stops, double *out, bg_error *error)
{
    Span rest = *span, word = scan_until(&rest, stops);
    const bool negative = !scan_char(&word, '+') && scan_char(&word, '-');
    long double number = 0;
    const int whole = take_digits(&word, &number);
    const int decimals = scan_char(&word, '.') ? take_digits(&word, &number) : 0;
    int exponent = 0;
    const bool scaled = scan_char(&word, 'e') || scan_char(&word, 'E');
    if (!(whole + decimals) || (scaled ? !span_integer(word, &exponent) : span_length(word) > 0))
        return scan_expected(*span, "a number", error);
    const long double scale = powl(10, (long double)abs(exponent - decimals));
    number = exponent < decimals ? number / scale : number * scale;
    if (!(number <= DBL_MAX))
        return scan_expected(*span, "a smaller number", error);
    *out = (double)(negative ? -number : number);
    *span = rest;
    return BG_OK;
}

bg_status scan_vector(Span *span, const Lattice *lattice, Vector *out, bg_error *error)
{
    Span start = *span;
    if (!scan_char(span, '('))
        return scan_expected(*span, "a vector such as (0,1)", error);
    int parts[3] = {0};
    int count = 0;
    do {
        int part = 0;
        TRY(scan_integer(span, -LONGEST_VECTOR, LONGEST_VECTOR, "a coordinate", &part, error));
        parts[count++ % 3] = part;
    } while (scan_char(span, ','));
    if (!scan_char(span, ')'))
        return scan_expected(*span, "a comma or ')'", error);
    if (count != lattice->dimension)
        return scan_fail(start, error, "a vector of the %s lattice has %d coordinates, not %d",
                         lattice->name, lattice->dimension, count);
    *out = (Vector){parts[0], parts[1], parts[2]};
    return BG_OK;
}

bool opens_with_direction(const Lattice *lattice, Span rest)
{
    for (const char *const *name = lattice->direction_names; *name; name++)
        if (scan_keyword(&rest, *name))
            return true;
    return false;
}

bg_status scan_frame(Span *rest, const Lattice *lattice, Frame *out, bg_error *error)
{
    const Span start = *rest;
    const Vector axes[] = {{0, 1, 0}, {0, 0, 1}};
    Vector images[2];
    size_t count = 0;
    do {
        int direction = 0;
        TRY(scan_choice(rest, lattice->direction_names, "a direction", &direction, error));
        images[count++] = lattice->directions[direction];
    } while ((int)count < lattice->dimension - 1 && opens_with_direction(lattice, *rest));
    int frame = frame_find(lattice, axes, images, count, scan_keyword(rest, "mirrored"));
    if (frame == BG_NONE)
        return scan_fail(start, error, "forward and upward must be at a right angle");
    *out = (Frame)frame;
    return BG_OK;
}

bg_status located(bg_status status, Span span, bg_error *error)
{
    if (status != BG_OK)
        error_locate(error, span_where(span));
    return status;
}
