#include "play/observe.h"

#include "play/evaluator.h"
#include "play/trial.h"

typedef struct {
    Walk walk; /* first, so that its callbacks can find the rest */
    Asker asker;
    Cell target;
} Observer;

static bool ask(Walk *walk, const Test *test, const Mark *at)
{
    return test_passes(&((Observer *)walk)->asker, test, at->spot);
}

static void stop_if_target_is_taken(Walk *walk)
{
    const Observer *observer = (Observer *)walk;
    const Move move = {walk_results(walk), .count = walk_result_count(walk)};
    walk->stop = move_takes(observer->asker.position, &move, observer->target);
}

bool walk_finds_capture(bg_position *position, int side, Cell origin, Cell target)
{
    const bg_game *game = position->game;
    const Piece piece = position->slots[origin];
    Observer observer;
    observer.asker = (Asker){position, side, origin, .attacking = true};
    observer.target = target;
    Walk *walk = &observer.walk;
    walk_begin(walk, game->board, side, &position->walked, ask, stop_if_target_is_taken);
    FOR_EACH (rule, &game->kinds[piece_kind(piece)].rules)
        if (!walk->stop)
            walk_rule(walk, rule, spot_at(origin, piece_facing(game, piece, origin, side)));
    if (walk->out_of_memory)
        position->failure = BG_ERROR_MEMORY;
    return walk->stop;
}

/* Where the target holds no enemy of the observer, one stands in: of the kind that is there, or
 * else of the observer's own. */
static bool observes(bg_position *position, int side, Cell origin, Cell target)
{
    const Piece there = position->slots[target];
    if (there && piece_side(there) != side)
        return position_evaluator(position)->rules_capture(position, side, origin, target);
    const int other =
        position->game->side_count > 1 ? (side + 1) % position->game->side_count : NEUTRAL;
    position_put(position, target,
                 piece_of(other, piece_kind(there ? there : position->slots[origin])));
    bool captures = position_evaluator(position)->rules_capture(position, side, origin, target);
    position_put(position, target, there);
    return captures;
}

bool piece_observes(bg_position *position, Cell origin, Cell target)
{
    for (int side = 0; side < position->game->side_count; side++)
        if (side_may_move(side, position->slots[origin]) &&
            observes(position, side, origin, target))
            return true;
    return false;
}

static bool is_observed(bg_position *position, Cell cell, const State *by, int side)
{
    FOR_EACH_CELL (origin, position, SET_OCCUPIED)
        if (origin != cell && state_matches(by, position->slots[origin], side) &&
            piece_observes(position, origin, cell))
            return true;
    return false;
}

bool cell_is_observed(bg_position *position, Cell cell, const State *by, int side)
{
    const Evaluator *evaluator = position_evaluator(position);
    position->observing = true;
    const bool observed =
        (evaluator->is_observed ? evaluator->is_observed : is_observed)(position, cell, by, side);
    position->observing = false;
    return observed;
}

bool find_observed_cells(bg_position *position, const State *by, int side, const uint64_t *asked,
                         uint64_t *out)
{
    const Evaluator *evaluator = position_evaluator(position);
    if (!evaluator->find_observed || position->observing)
        return false;
    position->observing = true;
    evaluator->find_observed(position, by, side, asked, out);
    position->observing = false;
    return true;
}

void add_observers(bg_position *position, Cell target, uint64_t *out)
{
    position->observing = true;
    FOR_EACH_CELL (origin, position, SET_OCCUPIED)
        if (origin != target && piece_observes(position, origin, target))
            bits_add(out, origin);
    position->observing = false;
}
