/* The steps of main, which commands do not need. */
#pragma once

#include "cli.h"

/* Fills in call->options from call->command. */
void list_options(Call *call);
bool has_own_option(const Command *command, const char *name);
/* Sorts the words after the command into options and operands, reusing `words` for the latter. */
bg_status read_arguments(Call *call, char **words, bg_error *error);
void release_kept(Call *call);

void print_overview(FILE *out);
void print_help(const Call *call);
