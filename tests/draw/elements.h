/* Reading pictures back. A document that is not well-formed fails the test. */
#pragma once

#include <stdbool.h>

#include "../support/program.h"

/* The values of an attribute, in order and joined by spaces, on the elements of these classes and
 * on what they hold. `classes` is joined by spaces too. The answer lasts until the next call. */
const char *svg_values(const char *svg, const char *classes, const char *attribute);
/* All the document's text, likewise. */
const char *svg_words(const char *svg);
/* Whether a word is among those that spaces join. */
bool has_word(const char *words, const char *word);

/* The output of a run that must have succeeded. */
const char *picture(Run run);
/* The groups of these classes are on just these cells. */
void expect_cells(const char *svg, const char *classes, const char *cells);
int occurrences(const char *text, const char *part);
