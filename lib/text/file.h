/* The library's only way to files. In a sandbox, they are what the caller's function gives. */
#pragma once

#include <stdio.h>

#include "base/buffer.h"

/* Reading a FILE_SPECIAL, such as a pipe or a terminal, may wait for ever. */
typedef enum { FILE_NONE, FILE_PLAIN, FILE_FOLDER, FILE_SPECIAL } FileKind;

FileKind file_kind(const char *path);
bool file_is_same(const char *path, const char *other);
/* Refuses a FILE_SPECIAL. Only a file that the caller names may be one, not one that a text does.
 */
bg_status file_refuse_special(const char *path, bg_error *error);

/* Appends a file's bytes as they are. */
bg_status source_read_file(const char *path, size_t size_limit, Buffer *bytes, bg_error *error);
/* A stream for fclose, or with a NULL `path` standard input. A sandbox has no streams. */
bg_status file_open(const char *path, FILE **out, bg_error *error);

/* Gives the cause of an `errno`, in English whatever the host program's locale. */
bg_status fail_to_read(const char *path, int problem, bg_error *error);
