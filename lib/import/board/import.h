/* Boards in other programs' formats: GraphML, OFF and OBJ meshes, and lists of edges. */
#pragma once

#include "board/builder.h"
#include "text/scan.h"

enum { MAX_BOARD_FILE_SIZE = 1 << 30 };

/* Whether a file's name says that it is one of these, and so may be large. */
bool board_import_knows(const char *path);

/* Reads a file's bytes, as they came, if its name or its content says that it is one of these.
 * Otherwise `out` stays NULL. The caller frees `out`, even after a failure. */
bg_status board_import(const char *path, const char *bytes, size_t length, bg_builder **out,
                       bg_error *error);
