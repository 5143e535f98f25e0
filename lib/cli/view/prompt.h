/* Lines from standard input: on a terminal with editing, history and completion, otherwise plain.
 */
#pragma once

#include "cli.h"

typedef struct {
    bool after_return; /* the last line ended in CR */
    bool interactive;
    /* The words that may stand in a line, by index, then NULL. `first` is for its first word. */
    const char *(*word)(void *data, bool first, size_t index);
    bool (*takes_file)(const char *line); /* whether a file's name follows its first word */
    void *data;
    char *line; /* the last one read, or NULL at the end of the input */
    int number; /* of that line, from 1 */
} Prompt;

/* One prompt at a time may be open. */
void prompt_open(Prompt *prompt);
bg_status prompt_read(Prompt *prompt, bg_error *error);
void prompt_close(Prompt *prompt);
