#include "play/test.h"

#include "play/cells.h"
#include "play/legal.h"
#include "play/observe.h"
#include "play/ply.h"

bool move_captures(const bg_position *position, const Move *move)
{
    for (size_t i = 0; i < move->count; i++)
        if (effects_victim(position->slots, move->effects, move->count, i) != BG_NONE)
            return true;
    return false;
}

bool move_takes(const bg_position *position, const Move *move, Cell cell)
{
    for (size_t i = 0; i < move->count; i++)
        if (effects_victim(position->slots, move->effects, move->count, i) == cell)
            return true;
    return false;
}

bool sight_any_cell(const bg_board *board, Spot from, Vector step,
                    bool (*visit)(Cell cell, void *data), void *data)
{
    int longest = bg_board_cell_count(board) * board_lattice(board)->frame_count;
    Branch branch = {0};
    do {
        Spot at = board_resolve(board, from, step, &branch);
        for (int i = 0; i < longest && at.cell >= 0 && at.cell != from.cell; i++) {
            if (visit(at.cell, data))
                return true;
            at = board_resolve(board, at, step, &branch);
        }
    } while (branch.count && sandbox_spend(1) && branch_next(&branch));
    return false;
}

typedef struct {
    const Asker *asker;
    const Test *test;
} Question;

static bool cell_holds(Cell cell, void *data)
{
    const Asker *asker = ((const Question *)data)->asker;
    const Test *test = ((const Question *)data)->test;
    Piece piece = test->lifted && cell == asker->origin ? 0
                  : test->ago ? position_piece_ago(asker->position, cell, test->ago)
                              : asker->position->slots[cell];
    return state_matches(&test->state, piece, asker->side);
}

static bool is_attacked(const Asker *asker, const Test *test, Cell cell)
{
    bg_position *position = asker->position;
    if (!test->lifted)
        return cell_is_attacked(position, cell, asker->side);
    Piece own = position->slots[asker->origin];
    position_put(position, asker->origin, 0);
    bool attacked = cell_is_attacked(position, cell, asker->side);
    position_put(position, asker->origin, own);
    return attacked;
}

static int count_pieces(const Asker *asker, const Test *test)
{
    const bg_position *position = asker->position;
    const Zone *zone = test->zone == BG_NONE ? NULL : &position->game->zones[test->zone];
    return position_count(position, &test->state, asker->side, zone);
}

static int count_held(const Asker *asker, const Test *test)
{
    const bg_game *game = asker->position->game;
    int count = 0;
    for (int side = 0; side < game->side_count; side++) {
        if (!who_covers(test->state.who, side, asker->side))
            continue;
        const Piece *hand = &asker->position->slots[hand_slot(game, side, 0)];
        for (int kind = 0; kind < game->kind_count; kind++)
            if (hand[kind] && state_matches(&test->state, piece_of(side, kind), asker->side))
                count += (int)hand[kind];
    }
    return count;
}

static bool last_captured(const Asker *asker, const Test *test, const Record *record, Cell cell)
{
    const bg_position *position = asker->position;
    for (size_t i = record->first_change; i < position_changes_end(position, record); i++) {
        const Change *change = &position->changes.items[i];
        if (change->captured && (test->type == TEST_LAST_VICTIM
                                     ? change->slot == cell
                                     : state_matches(&test->state, change->before, asker->side)))
            return true;
    }
    return false;
}

static bool last_move_was(const Asker *asker, const Test *test, Cell cell)
{
    const Record *record = position_record(asker->position, test->ago);
    if (!record)
        return false;
    if (test->type == TEST_LAST_FROM || test->type == TEST_LAST_TO)
        return cell == (test->type == TEST_LAST_FROM ? record->from : record->to);
    if (test->type == TEST_LAST_MOVER)
        return record->mover && state_matches(&test->state, record->mover, asker->side);
    return test->type == TEST_LAST_PASS ? record->passed : last_captured(asker, test, record, cell);
}

static bool any_in_check(const Asker *asker, unsigned who)
{
    for (int side = 0; side < asker->position->game->side_count; side++)
        if (who_covers(who, side, asker->side) && side_is_in_check(asker->position, side))
            return true;
    return false;
}

static bool is_stuck(bg_position *position)
{
    position->judging_stuck = true;
    bool stuck = position_has_ended(position) || !position_can_move(position);
    position->judging_stuck = false;
    return stuck;
}

/* The side whose ply it is, or is taken to be. */
static int side_on_move(const Asker *asker)
{
    return asker->ending ? position_now(asker->position)->side : asker->side;
}

static bool between(int count, const Test *test)
{
    return count >= test->low && count <= test->high;
}

static bool any_counter_between(const Asker *asker, const Test *test)
{
    for (int side = 0; side < asker->position->game->side_count; side++)
        if (who_covers(test->state.who, side, asker->side) &&
            between(bg_position_counter(asker->position, side, test->counter), test))
            return true;
    return false;
}

static bool is_true(const Asker *asker, const Test *test, Spot at)
{
    bg_position *position = asker->position;
    const bg_game *game = position->game;
    switch (test->type) {
    case TEST_HOLDS:
        return cell_holds(at.cell, &(Question){asker, test});
    case TEST_OFF:
        return at.cell < 0;
    case TEST_ZONE:
        return game_in_zone(game, test->zone, test->state.who, at.cell, asker->side);
    case TEST_IN_SET:
        return cell_is_in_set(asker, test, at.cell);
    case TEST_ATTACKED:
        return is_attacked(asker, test, at.cell);
    case TEST_OBSERVED:
        return cell_is_observed(position, at.cell, &test->state, asker->side);
    case TEST_SEES:
        return sight_any_cell(game->board, at, test->step, cell_holds, &(Question){asker, test});
    case TEST_PLY:
        return (position_ply_of(position, side_on_move(asker)) + 1 - test->low) % test->high == 0;
    case TEST_TURN:
        return who_covers(test->state.who, side_on_move(asker), asker->side);
    case TEST_COUNT:
        return between(count_pieces(asker, test), test);
    case TEST_COUNT_SET:
        return between(set_size(asker, test->set), test);
    case TEST_HAND:
        return between(count_held(asker, test), test);
    case TEST_COUNTER:
        return any_counter_between(asker, test);
    case TEST_MODEL:
        return position_now(position)->model == test->low;
    case TEST_CHECK:
        return any_in_check(asker, test->state.who);
    case TEST_STUCK:
        return is_stuck(position);
    case TEST_CAPTURING: {
        Move move = asker->draft ? draft_move(position, asker->draft) : (Move){0};
        return move_captures(position, &move);
    }
    case TEST_LAST_FROM:
    case TEST_LAST_TO:
    case TEST_LAST_VICTIM:
    case TEST_LAST_MOVER:
    case TEST_LAST_CAPTURED:
    case TEST_LAST_PASS:
        break;
    }
    return last_move_was(asker, test, at.cell);
}

bool test_passes(const Asker *asker, const Test *test, Spot at)
{
    bg_position *position = asker->position;
    if (!position_spend(position, position->words))
        return false;
    if (test->type == TEST_IN_SET && !test->after)
        return cell_is_in_set(asker, test, at.cell) != test->negated;
    if (asker->attacking && test_asks_of_attacks(test))
        return true;
    /* One of these inside another would never end: there, the rule that it belongs to lapses. */
    if ((test->type == TEST_STUCK && position->judging_stuck) ||
        (test->type == TEST_OBSERVED && position->observing))
        return false;
    position->read_history |= test_depth(test) > 0;
    if (!test->after || !asker->draft)
        return is_true(asker, test, at) != test->negated;
    Move move = draft_move(position, asker->draft);
    if (!position_make(position, &move))
        return false;
    if (position->game->has_ply_rules)
        ply_pass_turn(position);
    bool held = is_true(asker, test, at) != test->negated;
    position_undo(position);
    return held;
}

bool position_meets(bg_position *position, const Rule *rule, int side)
{
    const Asker asker = {.position = position, .side = side, .ending = true};
    for (int i = 0; i < rule->clause_count; i++)
        if (!test_passes(&asker, &rule->clauses[i].test, (Spot){0}))
            return false;
    return true;
}
