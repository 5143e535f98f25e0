/* Cuts the text of a page into the Diagram's items. Tags and line ends part them, and so do spaces
 * where a browser has run several together. */
#pragma once

#include "import/diagram/page.h"

enum { PIECE_LINE_COLONS = 4 };

/* Start with items_begin. */
typedef struct {
    Span rest; /* after the present line */
    Span line; /* what is left of it */
} Items;

/* Reads the element that holds the definition, or all the text if there is none. */
Items items_begin(Span text);
/* The next item, trimmed. Empty at the end. */
Span items_next(Items *items);

/* Takes all up to the next `separator` from the front of a span, trimmed, and that too. */
Span item_field(Span *item, char separator);
int item_count(Span item, char character);

bool item_is_parameter(Span item);
bool item_is_piece(Span item);
