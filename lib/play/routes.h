/* The stages of each move in a position. A list holds only whole moves, so the rules are tried once
 * more when stages are asked for. Of several routes to one move, the first shortest is kept. */
#pragma once

#include "play/stages.h"

typedef struct MoveRoutes MoveRoutes;

/* The stages of a move of the side to move, and their count: 0 if no rule gives the move, or with
 * `failure` set if they cannot be found. They last until the routes of another position are. */
size_t move_steps(bg_position *position, const Move *move, const Step **out);

/* Finds them now, so that move_steps can be called inside a trial. False if that fails. */
bool routes_find(bg_position *position);
void routes_free(MoveRoutes *routes);

/* The search proposes routes, and then confirms each in turn with its move, or with NULL. */
bool routes_propose(MoveRoutes *routes, const Step *steps, size_t count);
void routes_confirm(MoveRoutes *routes, const Move *move);
