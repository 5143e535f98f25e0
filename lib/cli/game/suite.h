/* A perft suite. A case is a line `[BOARD |] POSITION ;D1 n ;D2 n ... [;moves ...]`, or the lines
 * `id NAME`, `epd POSITION` and `perft DEPTH COUNT` of a .perft file. Blank lines and those
 * that open with # are skipped. Every case expects something, and a suite has at least one case. */
#pragma once

#include "cli.h"

typedef struct {
    int line, depth;
    uint64_t nodes;
} Expected;

typedef struct {
    int line;
    const char *id;               /* or NULL */
    const char *board, *position; /* NULL where the line leaves one to the command's options */
    int board_column, position_column;
    Expected *counts;
    size_t count_count;
    const char **moves; /* sorted, or NULL if the line lists none */
    size_t move_count;
} Case;

typedef struct {
    const char *name;
    Case *cases;
    size_t count;
} Suite;

/* The path "-" is standard input. The suite lasts until the command ends. */
bg_status suite_read(Call *call, const char *path, Suite *out, bg_error *error);
/* Gives the error a place in the suite. */
void suite_locate(const Suite *suite, int line, int column, bg_error *error);
