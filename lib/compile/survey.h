/* The threats of a piece that has no list of them, as on a large board. They are found by walking
 * its rules, as far as one move could make them hold: one cell emptied, and one filled. */
#pragma once

#include "play/position.h"

/* What a threat needs of one cell. */
typedef struct {
    int16_t cell; /* or BG_NONE */
    bool empty;
    bool is_exact;            /* no test so far needs more */
    uint8_t blocked, missing; /* the cells so far that are occupied, or empty, and must not be */
} Demand;

/* With no demands, nothing is known of the threat. */
typedef void ThreatFound(void *data, const Demand *demands, int count, bool is_exact);

/* Reports each threat on `royal` by the piece on `origin`, on `side`'s ply. */
void survey_threats(bg_position *position, int side, Cell origin, Cell royal, ThreatFound *found,
                    void *data);
