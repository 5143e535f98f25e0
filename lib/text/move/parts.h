/* The small parts of a move's text. Each skip_ consumes its part from the front of a span, if it is
 * there. No white space is skipped. */
#pragma once

#include "text/move/move.h"

/* Any one of the signs. */
bool skip_sign(Span *span, const char *signs);
/* A word in either letter case. Gives 0, FIT_OTHER_CASE or FIT_NONE. */
int skip_word(Span *span, Span word);
/* Likewise a symbol, which may be given as the figurine of its letter, U+2654 to U+265F. */
int skip_symbol(Span *span, Span symbol);

/* Whether only such marks as + # ! ? and "e.p." are left. They say nothing that we rely on. */
bool are_marks(Span span);
/* Whether all after a destination is a promotion to this kind, and marks. */
bool is_promotion(Span tail, const Kind *kind);
