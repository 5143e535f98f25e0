/* The figures that are drawings. Each fills a box of 100 by 100, takes its fill from where it is
 * used, and draws its details in the current colour. */
#pragma once

#include "base/buffer.h"
#include "rules/look.h"

/* Defines each FigureShape whose bit is set. Its element's id is "bg-" and the figure's name. */
void glyphs_define(Buffer *svg, uint64_t used);
