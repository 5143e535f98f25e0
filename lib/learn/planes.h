/* A position as planes of numbers, one for each cell. The planes come in groups, and a game has
 * only the groups that its rules have a use for. */
#pragma once

#include "play/position.h"

typedef enum {
    /* These mark cells. */
    PLANES_SIDE,
    PLANES_KIND,
    PLANES_UNMOVED,
    PLANES_FRAME,
    PLANES_LAST_FROM,
    PLANES_LAST_TO,
    /* These have one number throughout. */
    PLANES_TURN,
    PLANES_ACTIONS,
    PLANES_PHASE,
    PLANES_HAND,
    PLANES_COUNTER,
    PLANES_DROPPED,
    PLANES_MODEL,
    PLANES_CLOCK,
    PLANES_REPEATED,
    PLANE_GROUPS,
} PlaneGroup;

typedef struct {
    int first[PLANE_GROUPS + 1]; /* each group's first plane, and then the count of all */
    KindSet with_rights;         /* the kinds whose being unmoved is shown */
    ARRAY(const char *) names;
    Arena arena;
} Planes;

/* What a position cannot tell once some stages of a move have been made in it. */
typedef struct {
    size_t actions; /* that the move has taken */
    bool is_repeated;
} Unfinished;

/* Takes a zeroed Planes. */
bg_status planes_init(Planes *planes, const bg_game *game, bg_error *error);
void planes_destroy(Planes *planes);

/* Whether the position has stood before, in a game where that matters. */
bg_status planes_find_repetition(bg_position *position, bool *out, bg_error *error);
void planes_write(const Planes *planes, const bg_position *position, const Unfinished *move,
                  float *out);
