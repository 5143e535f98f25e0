/* The move that someone has asked about, which need not exist. */
#pragma once

#include "text/position/position.h"

typedef struct {
    Span text;
    Cell from, to;     /* as far as the text tells them, or BG_NONE */
    const Move *legal; /* the move that the text names, if it is legal */
    Cell victim;       /* unless BG_NONE, the wish is for any capture there, as in an attack test */
    const Rule *stage_rule; /* unless NULL, `legal` is a later stage, and this is its rule */
    bg_notation notation;
} Wish;

Wish wish_read(const bg_position *position, Span text, bg_notation notation);

/* Whether a settled move is the one wished for. */
bool wish_is_met(const Wish *wish, bg_position *position, const Move *move);
