/* What the readers of `picture`, `mark` and `figure` share. */
#pragma once

#include "rules/look.h"
#include "text/game/reader.h"

/* Reads the name of a colour, if one is next. */
bool scan_colour(Span *span, Colour *out);
/* Reads the texts in quotes that are next. If there are any, they replace those in `out`. */
bg_status read_texts(Reader *reader, Span *span, Texts *out);

/* Gives every kind a figure: the one that is stated, or else one that suits its name. */
bg_status read_figures(Reader *reader, Look *look);
