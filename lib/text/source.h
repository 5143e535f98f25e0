/* Where text comes from: strings, files and the built-in definitions. All of it passes through
 * source_from_text, the one place that evens out how people and their editors write. */
#pragma once

#include "text/file.h"
#include "text/scan.h"

enum { FORMAT_VERSION = 2, MAX_SOURCE_SIZE = 1 << 20 };

/* A definition file that is built into the library. The lists are sorted and end with NULLs. */
typedef struct {
    const char *name;
    const unsigned char *text;
} Builtin;

extern const Builtin builtin_games[], builtin_conditions[], builtin_boards[];

/* Ignores letter case, and takes "mobius" and "möbius" for "moebius". NULL if there is none. */
const Builtin *builtin_find(const Builtin *list, Span name);

bool looks_like_utf16(const char *text, size_t length);

/* Each gives a span over the whole text. It and its Source live in `arena`. */
bg_status source_from_text(Arena *arena, const char *name, const char *text, size_t length,
                           Span *out, bg_error *error);
bg_status source_from_file(Arena *arena, const char *path, size_t size_limit, Span *out,
                           bg_error *error);
bg_status source_from_builtin(Arena *arena, const Builtin *builtin, Span *out, bg_error *error);

/* Whether source_from_text leaves one character as it is. */
bool source_keeps(const char *character, size_t length);

typedef ARRAY(Span) Statements;

/* Appends the statements of a definition, blanking its comments. A statement is a line; it runs on
 * after a comma, and over lines that open with one of a rule's words (when, do and so on).
 * An `about` is prose, and never runs on. */
bg_status source_statements(Arena *arena, Span text, Statements *out, bg_error *error);

/* Checks the version that follows the word `format`. */
bg_status source_read_format(Span rest, bg_error *error);
