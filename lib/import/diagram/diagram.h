/* Definitions for H. G. Muller's Interactive Diagram, as copied from a page. */
#pragma once

#include "base/buffer.h"
#include "text/scan.h"

/* Whether the text has a piece line of the Diagram's. */
bool diagram_detect(Span text);

typedef struct {
    bool lenient;
    bool shuffled; /* deal the start position by `seed`, and do not keep the written one */
    uint64_t seed;
} DiagramOptions;

/* Writes the same game as a definition. A rule setting that is not understood fails, unless
 * `lenient`. `notes` gets a line for each of those, and for anything else that was odd. */
bg_status diagram_translate(Span text, DiagramOptions options, Buffer *definition, Buffer *notes,
                            bg_error *error);
