#include "rules/effects.h"

#include "base/invariant.h"
#include "rules/results.h"

/* The cell on which an effect places a piece that was not there. */
static Cell landing(const Effect *effect)
{
    if (effect->type == BG_RESULT_PUT)
        return effect->cell;
    return effect->type == BG_RESULT_MOVE && effect->to != effect->cell ? effect->to : BG_NONE;
}

static bool is_landed_on(const Results *set, Cell cell)
{
    FOR_EACH (effect, set)
        if (landing(effect) == cell)
            return true;
    return false;
}

Cell effects_victim(const Piece *cells, const Effect *effects, size_t count, size_t index)
{
    const Effect *effect = &effects[index];
    if (effect->type == BG_RESULT_CAPTURE)
        return cells[effect->cell] ? effect->cell : BG_NONE;
    Cell cell = landing(effect);
    if (cell == BG_NONE || !cells[cell] || (effect->type == BG_RESULT_MOVE && !cells[effect->cell]))
        return BG_NONE;
    return find_result(&(Results){.items = (Effect *)effects, .count = count, .types = ~0U},
                       BG_RESULT_MOVE, cell)
               ? BG_NONE
               : cell;
}

/* The piece of `cell` as the set leaves it, having gone through `turn`. */
static Piece transformed(const Results *set, Cell cell, Frame turn)
{
    const bg_game *game = set->game;
    Piece piece = set->slots[cell];
    const Effect *become = find_result(set, BG_RESULT_BECOME, cell);
    const Effect *convert = find_result(set, BG_RESULT_CONVERT, cell);
    int kind = become ? become->kind : piece_kind(piece);
    int side = convert ? convert->side : piece_side(piece);
    if (!game->kinds[kind].carried)
        return piece_of(side, kind);
    Frame facing = piece_facing(game, piece, cell, side == NEUTRAL ? set->mover : side);
    return piece_facing_as(game, side, kind,
                           frame_compose(board_lattice(game->board), turn, facing));
}

Effect effect_tidied(Effect effect, int mover, int kind)
{
    unsigned traits = result_rows[effect.type].traits;
    Effect tidy = {.type = effect.type, .cell = traits & RESULT_ON_CELL ? effect.cell : BG_NONE};
    if (traits & RESULT_LATE)
        return effect;
    if (effect.type == BG_RESULT_MOVE) {
        tidy.to = effect.to;
        tidy.frame = effect.frame;
    }
    if (traits & RESULT_HAS_SIDE)
        tidy.side = (uint8_t)side_meant(effect.side, mover);
    if (traits & RESULT_HAS_KIND)
        tidy.kind = effect.kind == BG_NONE ? kind : effect.kind;
    return tidy;
}

/* Sorts by type and then by cell. A move has no kind or side, so they share bits with its `to`. */
static uint64_t order(const Effect *effect)
{
    return (uint64_t)effect->type << 60 | (uint64_t)(effect->cell + 1) << 36 |
           (uint64_t)(effect->to | effect->kind << 4 | effect->side) << 8 | effect->frame;
}

size_t effects_insert(Effect *effects, size_t count, Effect effect)
{
    size_t at = count;
    uint64_t own = order(&effect), before = 0;
    while (at && (before = order(&effects[at - 1])) > own)
        at--;
    if (at && before == own && effect.cell != BG_NONE)
        return count;
    for (size_t i = count; i > at; i--)
        effects[i] = effects[i - 1];
    effects[at] = effect;
    return count + 1;
}

static bool overdraws(const Results *set, const Effect *taking)
{
    Piece wanted = 0;
    FOR_EACH (effect, set)
        wanted += order(effect) == order(taking);
    return wanted > set->slots[hand_slot(set->game, taking->side, taking->kind)];
}

static bool conflicts(const Results *set, const Effect *effect)
{
    if (!result_has(effect->type, RESULT_ON_CELL))
        return effect->side >= set->game->side_count ||
               (effect->type == BG_RESULT_FROM_HAND && overdraws(set, effect));
    if (effect > set->items && effect[-1].type == effect->type && effect[-1].cell == effect->cell)
        return true;
    Cell landed = landing(effect);
    for (const Effect *other = set->items; landed != BG_NONE && other < effect; other++)
        if (landing(other) == landed)
            return true;
    const Effect *move = find_result(set, BG_RESULT_MOVE, effect->cell);
    bool in_place = move ? move->to == move->cell
                         : effect->type == BG_RESULT_BECOME || effect->type == BG_RESULT_CONVERT;
    return in_place && is_landed_on(set, effect->cell);
}

static bool is_implied(const Results *set, const Effect *effect)
{
    if (effect->type != BG_RESULT_CAPTURE && effect->type != BG_RESULT_TOUCH)
        return false;
    if (find_result(set, BG_RESULT_MOVE, effect->cell))
        return effect->type == BG_RESULT_TOUCH;
    return is_landed_on(set, effect->cell);
}

bool effects_settle(const bg_game *game, const Piece *slots, int mover, int kind, Effect *effects,
                    size_t *count)
{
    Results set = {game, slots, mover, effects, 0, 0};
    for (size_t i = 0; i < *count; i++) {
        Effect effect = effect_tidied(effects[i], mover, kind);
        set.types |= 1U << effect.type;
        if (!result_has(effect.type, RESULT_NEEDS_PIECE) || slots[effect.cell])
            set.count = effects_insert(effects, set.count, effect);
    }
    FOR_EACH (effect, &set)
        if (conflicts(&set, effect))
            return false;
    /* Moves and puts are never implied, so those that the tests look for stay in the set. */
    *count = 0;
    for (size_t i = 0; i < set.count; i++) {
        Effect effect = effects[i];
        if (effect.type == BG_RESULT_MOVE)
            effect.frame = piece_frame(transformed(&set, effect.cell, effect.frame));
        if (!is_implied(&set, &effect))
            effects[(*count)++] = effect;
    }
    return true;
}

uint64_t effects_key(const Effect *effects, size_t count)
{
    uint64_t key = 1;
    for (size_t i = 0; i < count; i++) {
        ASSERT(i == 0 || order(&effects[i - 1]) <= order(&effects[i]));
        key = hash_mix(key, order(&effects[i]));
    }
    return key;
}

bool effects_equal(const Effect *a, const Effect *b, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (order(&a[i]) != order(&b[i]))
            return false;
    return true;
}

/* What a move or a put sets down: nothing, if the moving piece is captured too. */
static Piece placed(const Results *set, const Effect *effect)
{
    if (effect->type == BG_RESULT_PUT) {
        int side = effect->side == NEUTRAL ? set->mover : effect->side;
        return piece_facing_as(set->game, effect->side, effect->kind,
                               board_forward(set->game->board, side, effect->cell));
    }
    if (find_result(set, BG_RESULT_CAPTURE, effect->cell))
        return 0;
    Piece piece = transformed(set, effect->cell, 0);
    return piece_of(piece_side(piece), piece_kind(piece)) | (Piece)effect->frame << 24;
}

static void place(const Results *set, ChangeList *changes, const Effect *effect)
{
    if (!result_has(effect->type, RESULT_ON_CELL)) {
        Change *hand = change_to_slot(changes, hand_slot(set->game, effect->side, effect->kind));
        hand->after = effect->type == BG_RESULT_TO_HAND ? hand->after + 1 : hand->after - 1;
    } else if (effect->type == BG_RESULT_MOVE || effect->type == BG_RESULT_PUT) {
        Change *change = change_to_slot(changes, effect_target(effect));
        change->captured |= change->after != 0;
        change->after = placed(set, effect);
    } else if (effect->type == BG_RESULT_UNTOUCH) { /* it is sorted after all that place pieces */
        Change *change = change_to_slot(changes, effect->cell);
        change->after |= change->after ? PIECE_UNMOVED : 0;
    } else if (!find_result(set, BG_RESULT_MOVE, effect->cell) &&
               !find_result(set, BG_RESULT_CAPTURE, effect->cell)) {
        change_to_slot(changes, effect->cell)->after = transformed(set, effect->cell, 0);
    }
}

size_t effects_changes(const bg_game *game, const Piece *slots, int mover, const Effect *effects,
                       size_t count, Change *out)
{
    const Results set = results_of(game, slots, mover, effects, count);
    ChangeList changes = {slots, out, out};
    FOR_EACH (effect, &set)
        if (effect->type == BG_RESULT_MOVE || effect->type == BG_RESULT_CAPTURE) {
            Change *change = change_to_slot(&changes, effect->cell);
            change->after = 0;
            change->captured |= effect->type == BG_RESULT_CAPTURE;
        }
    FOR_EACH (effect, &set)
        place(&set, &changes, effect);
    for (const Change *change = out; game->has_hands && change < changes.end; change++) {
        const int slot = change->captured ? slot_of_captive(game, mover, change->before) : BG_NONE;
        if (slot != BG_NONE)
            change_to_slot(&changes, slot)->after++;
    }
    ASSERT((size_t)(changes.end - out) <= CHANGES_PER_EFFECT * count);
    return (size_t)(changes.end - out);
}
