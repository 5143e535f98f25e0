/* The calls that pass a struct between C and JavaScript, so that no script knows a struct's layout.
 * JavaScript makes all other calls of the library directly; module/exports.ts declares both.
 *
 * A struct goes out as a value that is built by the calls below. A `key` names a field of the open
 * object, and is NULL in a list and at the top. */
#pragma once

#include "boardgraph.h"

/* Only scripts call the bridge, so its functions are declared in TypeScript and not here. */
#pragma GCC diagnostic ignored "-Wmissing-prototypes"

#ifdef __wasm__
#define FROM_SCRIPT(name) __attribute__((import_module("script"), import_name(#name))) name
#else
#define FROM_SCRIPT(name) name
#endif

void FROM_SCRIPT(open_object)(const char *key);
void FROM_SCRIPT(open_list)(const char *key);
void FROM_SCRIPT(close_value)(void);
void FROM_SCRIPT(put_number)(const char *key, double number);
void FROM_SCRIPT(put_flag)(const char *key, bool flag);
void FROM_SCRIPT(put_text)(const char *key, const char *text);

/* The text of a file that the script has given to the sandbox, or NULL. */
const char *FROM_SCRIPT(find_file)(const char *path, size_t *size);

#define TRY(call)                                                                                  \
    do {                                                                                           \
        const bg_status failure = (call);                                                          \
        if (failure != BG_OK)                                                                      \
            return failure;                                                                        \
    } while (0)
