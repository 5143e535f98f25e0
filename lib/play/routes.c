#include "play/routes.h"

typedef struct {
    uint64_t key; /* of the whole move, or 0 if there is none */
    const Step *steps;
    size_t count, order;
} Route;

struct MoveRoutes {
    ARRAY(Route) list; /* sorted, once they are all found */
    size_t confirmed;
    Arena arena;
    uint64_t serial;
    bool complete;
};

bool routes_propose(MoveRoutes *routes, const Step *steps, size_t count)
{
    Step *kept = arena_copy(&routes->arena, steps, count, sizeof *steps);
    for (size_t i = 0; kept && i < count; i++) {
        Move *move = &kept[i].move;
        move->effects = arena_copy(&routes->arena, move->effects, move->count, sizeof(Effect));
        if (!move->effects)
            return false;
    }
    return kept && array_push(&routes->list, (Route){0, kept, count, routes->list.count});
}

void routes_confirm(MoveRoutes *routes, const Move *move)
{
    routes->list.items[routes->confirmed++].key =
        move ? effects_key(move->effects, move->count) : 0;
}

static int compare_routes(const void *left, const void *right)
{
    const Route *a = left, *b = right;
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    if (a->count != b->count)
        return a->count < b->count ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

static void try_kind(bg_position *position, int kind, Cell cell)
{
    Trial trial;
    bg_moves unused = {0};
    trial_begin(&trial, position, position_now(position)->side, kind, cell, &unused, BG_NONE);
    trial.routes = position->routes;
    trial.hooked = false;
    trial_walk(&trial);
    trial_end(&trial);
}

static void find_routes(bg_position *position)
{
    const bg_game *game = position->game;
    MoveRoutes *routes = position->routes;
    arena_destroy(&routes->arena);
    routes->list.count = routes->confirmed = 0;
    for (Cell cell = 0; cell < game->cell_count; cell++) {
        Piece piece = position->slots[cell];
        if (side_may_move(position_now(position)->side, piece))
            try_kind(position, piece_kind(piece), cell);
        for (int kind = 0; !piece && kind < game->kind_count; kind++)
            try_kind(position, kind, cell);
    }
    if (routes->list.count)
        qsort(routes->list.items, routes->list.count, sizeof(Route), compare_routes);
    routes->serial = position_now(position)->serial;
    routes->complete = !position->failure;
}

static const Route *first_route(const MoveRoutes *routes, uint64_t key)
{
    size_t low = 0, high = routes->list.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (routes->list.items[middle].key < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low < routes->list.count ? &routes->list.items[low] : NULL;
}

bool routes_find(bg_position *position)
{
    if (!position->routes && !(position->routes = calloc(1, sizeof(MoveRoutes)))) {
        position->failure = BG_ERROR_MEMORY;
        return false;
    }
    if (!position->routes->complete || position->routes->serial != position_now(position)->serial)
        find_routes(position);
    return position->routes->complete;
}

size_t move_steps(bg_position *position, const Move *move, const Step **out)
{
    if (!routes_find(position))
        return 0;
    const MoveRoutes *routes = position->routes;
    uint64_t key = effects_key(move->effects, move->count);
    for (const Route *route = first_route(routes, key);
         route && route < routes->list.items + routes->list.count && route->key == key; route++)
        if (route->steps->move.from == move->from) {
            *out = route->steps;
            return route->count;
        }
    return 0;
}

void routes_free(MoveRoutes *routes)
{
    if (!routes)
        return;
    array_destroy(&routes->list);
    arena_destroy(&routes->arena);
    free(routes);
}

/* ---- For interfaces ---- */

static Cell first_victim(const bg_position *position, const Move *move)
{
    Cell victim = BG_NONE;
    for (size_t i = 0; i < move->count && victim == BG_NONE; i++)
        victim = effects_victim(position->slots, move->effects, move->count, i);
    return victim;
}

/* A stage is shown by its own piece's move; or else by another's, a put, or a capture. */
static bg_stage publish(const bg_position *position, const Step *step)
{
    const Move *move = &step->move;
    bg_stage stage = {BG_NONE, BG_NONE, first_victim(position, move), piece_to_public(0),
                      .rule = step->rule ? step->rule->name : ""};
    for (const Effect *effect = move->effects; effect < move->effects + move->count; effect++) {
        if (effect->type == BG_RESULT_MOVE && (stage.to == BG_NONE || effect->cell == move->from)) {
            stage.from = effect->cell;
            stage.to = effect->to;
        } else if (effect->type == BG_RESULT_PUT && stage.to == BG_NONE) {
            stage.to = effect->cell;
        }
    }
    stage.to = stage.to != BG_NONE ? stage.to : stage.victim != BG_NONE ? stage.victim : move->to;
    return stage;
}

bg_status bg_move_stages(bg_position *position, const bg_moves *moves, size_t index,
                         bg_stage out[BG_MAX_STAGES], size_t *count, bg_error *error)
{
    TRY(moves_check(moves, position, index, error));
    Effect scratch[2];
    const Step whole = {moves_at(moves, index, scratch), NULL}, *steps = &whole;
    const size_t found = move_steps(position, &whole.move, &steps);
    const int side = position_now(position)->side;
    size_t made = 0;
    for (; made < MAX(found, 1U) && !position->failure; made++) {
        out[made] = publish(position, &steps[made]);
        if (!position_make_stage(position, side, &steps[made].move))
            break;
        if (out[made].to != BG_NONE)
            out[made].piece = piece_to_public(position->slots[out[made].to]);
    }
    for (size_t i = 0; i < made; i++)
        position_undo_stage(position);
    TRY(position_status(position, error));
    *count = made;
    return BG_OK;
}
