#include "rules/redirect.h"

#include "rules/results.h"

static void add(Results *set, Effect effect)
{
    set->items[set->count++] = effect;
    set->types |= 1U << effect.type;
}

/* Whether a cell is empty after the move, leaving aside the piece that stood on `ignored`. */
static bool is_left_empty(const Results *set, Cell cell, Cell ignored)
{
    bool empty = !set->slots[cell] || cell == ignored;
    FOR_EACH (effect, set) {
        bool moves = effect->type == BG_RESULT_MOVE && set->slots[effect->cell];
        if ((effect->type == BG_RESULT_PUT && effect->cell == cell) ||
            (moves && effect->to == cell && effect->cell != ignored &&
             !find_result(set, BG_RESULT_CAPTURE, effect->cell)))
            return false;
        empty |= effect->cell == cell && (moves || effect->type == BG_RESULT_CAPTURE);
        empty |= moves && effect->to == cell && effect->cell != ignored;
    }
    return empty;
}

/* The side and kind that the piece of a cell has after the move. */
static Piece piece_after(const Results *set, Cell cell)
{
    const Effect *become = find_result(set, BG_RESULT_BECOME, cell);
    const Effect *convert = find_result(set, BG_RESULT_CONVERT, cell);
    return piece_of(convert ? side_meant(convert->side, set->mover) : piece_side(set->slots[cell]),
                    become ? become->kind : piece_kind(set->slots[cell]));
}

/* The home of a piece that is on a cell. A neutral piece goes as one of `neutral_as`. */
static Cell home_of(const bg_game *game, const Effect *late, Piece piece, Cell cell, int neutral_as)
{
    int side = piece_side(piece) == NEUTRAL ? neutral_as : piece_side(piece);
    return game_home(game, late->side == SIDE_OPPONENT ? 1 - side : side, piece_kind(piece), cell);
}

/* Nothing is added for a kind whose having moved no rule reads. */
static void leave_unmoved(Results *set, Piece piece, Cell cell)
{
    FOR_EACH (kind, &set->game->kinds_with_rights)
        if (*kind == piece_kind(piece))
            add(set, (Effect){BG_RESULT_UNTOUCH, .cell = cell});
}

static Cell destination_of(const Results *set, Cell cell)
{
    const Effect *move = find_result(set, BG_RESULT_MOVE, cell);
    return move ? move->to : cell;
}

static bool stays_on_board(const Results *set, Cell cell)
{
    return set->slots[cell] && !find_result(set, BG_RESULT_CAPTURE, cell);
}

static bool send(Results *set, const Effect *late)
{
    const Cell from = late->cell, reached = destination_of(set, from);
    const Piece piece = piece_after(set, from);
    const Cell to =
        late->to == TO_HOME ? home_of(set->game, late, piece, reached, set->mover) : late->to;
    if (!find_result(set, BG_RESULT_MOVE, from))
        add(set, (Effect){BG_RESULT_MOVE, .cell = from, .to = from});
    else if (set->slots[reached] && !find_result(set, BG_RESULT_MOVE, reached))
        add(set, (Effect){BG_RESULT_CAPTURE, .cell = reached});
    FOR_EACH (effect, set)
        if (effect->type == BG_RESULT_MOVE && effect->cell == from && effect->to == reached)
            effect->to = to;
    if (late->to == TO_HOME)
        add(set, (Effect){RESULT_RENEW, SIDE_MOVER, .cell = from});
    return is_left_empty(set, to, from);
}

Effect revival_of(const bg_game *game, const Piece *slots, int mover, const Effect *late)
{
    const Piece piece = slots[late->cell];
    const int next_side = mover + 1 == game->side_count ? 0 : mover + 1;
    return (Effect){BG_RESULT_PUT, (uint8_t)piece_side(piece), .kind = (int16_t)piece_kind(piece),
                    .cell = late->to == TO_HOME ? home_of(game, late, piece, late->cell, next_side)
                                                : late->to};
}

static void revive(Results *set, const Effect *late)
{
    const Effect put = revival_of(set->game, set->slots, set->mover, late);
    if (!is_left_empty(set, put.cell, BG_NONE))
        return;
    add(set, put);
    if (late->to == TO_HOME)
        leave_unmoved(set, set->slots[late->cell], put.cell);
}

/* Victims are revived in the order of their cells, which decides who gets a home that two want. */
static Cell next_victim(const Results *set, Cell last)
{
    Cell next = BG_NONE;
    FOR_EACH (effect, set)
        if (effect->type == RESULT_REVIVE && effect->cell > last && set->slots[effect->cell] &&
            (next == BG_NONE || effect->cell < next))
            next = effect->cell;
    return next;
}

static void renew(Results *set, const Effect *late)
{
    const Piece piece = piece_after(set, late->cell);
    const Cell cell = destination_of(set, late->cell);
    if (home_of(set->game, late, piece, cell, set->mover) == cell)
        leave_unmoved(set, piece, cell);
}

bool effects_redirect(const bg_game *game, const Piece *slots, int mover, Effect *effects,
                      size_t *count, Cell from, Cell *to)
{
    Results set = results_of(game, slots, mover, effects, *count);
    for (size_t i = 0; i < set.count; i++) {
        if (effects[i].type != RESULT_SEND || !stays_on_board(&set, effects[i].cell))
            continue;
        if (!send(&set, &effects[i]))
            return false;
        if (effects[i].cell == from)
            *to = destination_of(&set, from);
    }
    for (Cell victim = next_victim(&set, BG_NONE); victim != BG_NONE;
         victim = next_victim(&set, victim))
        for (size_t i = 0; i < set.count; i++)
            if (effects[i].type == RESULT_REVIVE && effects[i].cell == victim)
                revive(&set, &effects[i]);
    for (size_t i = 0; i < set.count; i++)
        if (effects[i].type == RESULT_RENEW && stays_on_board(&set, effects[i].cell))
            renew(&set, &effects[i]);
    *count = 0;
    FOR_EACH (effect, &set)
        if (!result_has(effect->type, RESULT_LATE))
            effects[(*count)++] = *effect;
    return true;
}
