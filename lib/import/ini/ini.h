/* Fairy-Stockfish's variants.ini, translated into definitions. */
#pragma once

#include "base/buffer.h"
#include "text/scan.h"

/* Appends the name of each variant, a line each. */
bg_status ini_list(Span text, Buffer *names, bg_error *error);

/* Writes a variant of the file, or one that Fairy-Stockfish has built in, as a definition. Without
 * a `name` the file must have just one. Only the variant's section and its ancestors' are read. */
bg_status ini_translate(Span text, const char *name, bool lenient, Buffer *definition,
                        Buffer *notes, bg_error *error);
