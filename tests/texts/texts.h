/* Claims about texts. A game is a built-in name, or the text of a definition. */
#pragma once

#include "../play/stroll.h"
#include "support/program.h"

/* Where the claims that follow are made. */
void at(const char *name, const char *text);
bg_position *here(void);

/* `text` is read as the move that has this name of ours. */
void expect_read(const char *text, const char *name);
void expect_written(const char *name, bg_notation notation, const char *text);
void expect_refused(const char *text, bg_status status, const char *part);

/* The position's own text, and a part of its warnings, or "" if it must have none. */
void expect_position(const char *text, const char *warning);
