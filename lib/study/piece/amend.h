/* A kind's amendments, applied where there is no position: their tests are put to the owner. */
#pragma once

#include "rules/game.h"
#include "rules/walk.h"

typedef struct Amender Amender;
struct Amender {
    /* Set by the owner. Each callback gets the walk of the rule that is being amended. */
    const Kind *kind;
    bool (*holds)(Walk *walk, const Test *test, const Mark *at);
    bool (*is_occupied)(Walk *walk, Cell cell);
    void (*accept)(Walk *walk, const Effect *effects, size_t count);

    Effects draft; /* scratch, which the owner destroys */
};

/* Accepts each move that comes of the rule that `walk` has just found. */
void amend_found_rule(Amender *amender, Walk *walk);
