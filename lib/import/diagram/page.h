/* The HTML around a Diagram. */
#pragma once

#include "text/scan.h"

/* A copy of the text with comments and the entities for spaces blanked, and those for < and > spelt
 * out. All else keeps its line and column. */
bg_status page_clean(Arena *arena, Span text, Span *out, bg_error *error);

/* Takes all up to the end of the next element that holds a Diagram, and gives its content. False,
 * with nothing changed, if there is none. */
bool page_next_diagram(Span *page, Span *out);

/* The length of the tag at the front of a span, or 0. */
size_t page_tag_length(Span span);

/* Where the text first occurs in a span, in any letter case, or NULL. */
const char *span_find(Span span, const char *text);
