/* Finding the texts that a GAME names: a built-in game or a file, and conditions after '+'. */
#pragma once

#include "text/source.h"

/* Each finds the text of a built-in definition or a file. A file is looked for beside `name`'s own,
 * if it has one. `is_builtin` tells of the text that has the name, and then of the one found. */
bg_status definition_open(Arena *arena, Span name, bool *is_builtin, Span *out, bg_error *error);
bg_status condition_open(Arena *arena, Span name, Span *out, bg_error *error);

/* Cuts the last "+CONDITION" off a name, unless a file has the whole name. `condition` is left
 * without text if there is none. */
bg_status definition_split(Span *name, Span *condition, bg_error *error);
/* Likewise cuts ":CHOICE" off a file's name; see import/import.h. `choice` is NULL if there is
 * none.
 */
bg_status definition_choice(Arena *arena, Span *name, const char **choice, bg_error *error);
