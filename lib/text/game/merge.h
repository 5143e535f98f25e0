/* Putting statements into an outline, where they replace or remove those of earlier levels. The
 * statements stay in the order of their levels. Nothing here knows of files. */
#pragma once

#include "text/game/outline.h"

typedef struct {
    Outline *outline;
    int block;          /* that a piece's statement goes into, or BG_NONE */
    size_t comparisons; /* of a variant's statements with those that it inherits */
    bg_error *error;
} Merger;

/* What has been merged so far is inherited from now on. */
void merge_begin_level(Merger *merger);

/* A `piece` or `pieces` line; a `without`; and any statement of the game or of a piece. */
bg_status merge_block(Merger *merger, Statement header);
bg_status merge_without(Merger *merger, Statement without);
bg_status merge_statement(Merger *merger, Statement statement, bool of_condition);

/* Removes the inherited `about` statements, if there are any. */
void merge_without_about(Merger *merger);
