/* Legality. Whether a move leaves a royal attacked depends on the cells that it empties and fills;
 * pins are the short cut that tells it for all words at once. Nothing here looks outward from a
 * royal: the threats that fail by one cell say which moves would make them hold, whatever the shape
 * of their rules. Where occupancy does not decide, the answer is MAYBE, and the move is made. */
#pragma once

#include "compile/guards.h"
#include "compile/survey.h"
#include "rules/redirect.h"

/* ---- Pins ---- */

/* A word of one of `pieces` to one of `barred` leaves a royal attacked; or, unless the pin is
 * exact, it may. A check is a pin on every piece. */
typedef struct {
    Set pieces, barred;
    bool is_exact;
    bool binds_fills; /* it holds for a word that leaves no cell empty too */
} Pin;

enum { MOST_PINS = 12 };

typedef struct {
    Cell royal; /* the one royal that must be kept from attack, or BG_NONE */
    bool has_several_royals;
    Set steppers; /* the royals whose words sort_for_royal judges, beside the pins */
    /* The royal stays unattacked unless it moves, or one of these cells is emptied. If it may be
     * attacked anyway, it is itself among them. */
    Set shields;
    int count;
    Pin items[MOST_PINS];
} Pins;

ALWAYS_INLINE void add_pin(Pins *pins, Pin pin)
{
    if (RARELY(pins->count == MOST_PINS)) {
        pin = (Pin){ALL_CELLS, ALL_CELLS, false, true};
        pins->count--;
    }
    pins->items[pins->count++] = pin;
}

/* A piece that may attack one royal. */
typedef struct {
    bg_position *position;
    Pins *pins;
    Set occupied, movers;
    int side;
    Cell origin, royal;
    bool is_exact; /* nothing but its own tests can call it off */
} Threatener;

/* A word that changes nothing that the guards read leaves them as they are. The others are unsure,
 * as are all that only fill a cell. */
OUT_OF_LINE void pin_by_guards(Threatener by, const Guards *guards, Pin pin)
{
    Reads reads = {piece_side(by.position->slots[by.royal]), NO_CELLS, NO_CELLS};
    const Asker asker = {by.position, by.side, by.origin, .attacking = true};
    if (!guards_hold(&asker, guards, by.royal, &reads)) {
        add_pin(by.pins,
                (Pin){pin.pieces, pin.barred & (reads.cells | reads.arrivals), false, false});
        pin.pieces &= reads.cells;
    } else if (!guards->need_trial) {
        add_pin(by.pins, (Pin){pin.pieces & ~reads.cells,
                               pin.barred & ~(reads.cells | reads.arrivals), true, false});
    }
    add_pin(by.pins, pin);
}

/* A word empties one cell and fills one, so a threat that lacks more than that cannot hold. */
ALWAYS_INLINE void pin_by_threat(const Threatener *by, Set empty, Set occupied, bool is_exact,
                                 const Guards *guards)
{
    Set blockers = empty & by->occupied, missing = occupied & ~by->occupied;
    if (set_has_several(blockers) || set_any(blockers & ~by->movers) || set_has_several(missing))
        return;
    bool blocked = set_any(blockers);
    Set pieces = (blocked ? blockers : ~occupied) & ~(set_of(by->origin) | set_of(by->royal));
    Set barred = set_any(missing) ? missing : ~(empty | set_of(by->origin));
    if (RARELY(guards) && by->is_exact)
        pin_by_guards(*by, guards, (Pin){pieces, barred, false, !blocked});
    else
        add_pin(by->pins, (Pin){pieces, barred, is_exact && by->is_exact, !blocked});
}

ALWAYS_INLINE void pin_by_threats(const Threatener *by, const Attacks *attacks)
{
    if (RARELY(!bits_have(attacks->cells, by->royal)))
        return;
    for (const Threat *threat = threats_on(attacks, by->royal); threat; threat = threat->next)
        pin_by_threat(by, set_load(threat->empty), set_load(threat->occupied), threat->is_exact,
                      threat->guards);
}

static void pin_by_demands(void *data, const Demand *demands, int count, bool is_exact)
{
    const Threatener *by = data;
    Set empty = NO_CELLS, occupied = NO_CELLS;
    for (const Demand *demand = demands; demand && demand < demands + count; demand++)
        if (demand->cell != BG_NONE)
            set_add(demand->empty ? &empty : &occupied, demand->cell);
    if (!set_any(empty & occupied))
        pin_by_threat(by, empty, occupied, is_exact, NULL);
}

/* Whether some of these pieces stay where they are, whichever word is played. */
ALWAYS_INLINE bool keep_shielding(Set blockers, Set movers)
{
    return set_has_several(blockers) || set_any(blockers & ~movers);
}

ALWAYS_INLINE void pin_by_piece(const View *view, Threatener by)
{
    const Entry *entry = entry_of(view, by.side, by.origin);
    const uint64_t *shields = view->armies[by.side]->shields;
    const Set blockers =
        shields ? shield_of(shields, by.royal, by.origin) & view->occupied : NO_CELLS;
    by.pins->shields |= set_any(blockers) ? blockers : set_of(by.royal);
    if (keep_shielding(blockers, by.movers))
        return;
    by.is_exact &= !set_has(view->hooked, by.origin);
    if (RARELY(!entry->attacks.threats))
        survey_threats(view->position, by.side, by.origin, by.royal, pin_by_demands, &by);
    else
        pin_by_threats(&by, &entry->attacks);
}

/* Whether a royal that stays where it is will be safe after a word. With YES, the words that might
 * end that have been made unsure. */
OUT_OF_LINE Answer pin_by_safety(const View *view, Pins *pins, Cell royal)
{
    const Watch *watch = safety_of(view, royal)->watch;
    if (!is_shelter(watch) || set_any(active_neutrals(view->position)))
        return may_become_safe(view, royal) ? MAYBE : NO;
    const Set sheltering = set_load(watch->cells) & cells_matching(view->position, watch->match);
    if (!set_any(sheltering) || watch->reads_occupancy)
        return set_any(sheltering) ? MAYBE : NO;
    add_pin(pins, (Pin){ALL_CELLS, sheltering, false, true});
    return YES;
}

/* A neutral may itself give check where it lands, and one royal may make another safe. */
ALWAYS_INLINE void find_pins(const View *view, Set royals, Pins *pins)
{
    const bg_game *game = view->position->game;
    pins->royal = BG_NONE;
    pins->count = 0;
    pins->shields = ALL_CELLS;
    pins->steppers = NO_CELLS;
    pins->has_several_royals = set_has_several(royals);
    if (!game->check || !set_any(royals) || (pins->has_several_royals && game->last_royal))
        return;
    Set unsure = active_neutrals(view->position);
    if (RARELY(pins->has_several_royals && game->safe.count))
        unsure |= royals;
    else
        pins->steppers = royals;
    if (!RARELY(pins->has_several_royals))
        pins->royal = set_first(royals);
    if (RARELY(game->has_capturing_drops))
        add_pin(pins, (Pin){ALL_CELLS, ALL_CELLS, false, true});
    else if (RARELY(set_any(unsure)))
        add_pin(pins, (Pin){unsure, ALL_CELLS, false, false});
    if (!pins->has_several_royals && !game->has_capturing_drops)
        pins->shields = NO_CELLS;
    Threatener by = {view->position, pins, view->occupied, movers_of(view->position, view->side),
                     .is_exact = true};
    FOR_EACH_BIT (royal, royals) {
        const Answer is_safe = RARELY(game->safe.count) ? pin_by_safety(view, pins, royal) : NO;
        pins->shields |= is_safe == YES ? ALL_CELLS : NO_CELLS;
        by.royal = royal;
        by.is_exact = is_safe == NO;
        FOR_EACH_OPPONENT (side, view)
            FOR_EACH_BIT (origin, is_safe == YES ? NO_CELLS : suspects_on(view, side, royal)) {
                by.side = side;
                by.origin = origin;
                pin_by_piece(view, by);
            }
    }
}

/* ---- Legality ---- */

/* Targets, sorted into those that are legal and those that may be. */
typedef struct {
    Set legal, unsure;
} Sorted;

/* `from` is BG_NONE for a word that leaves no cell empty. */
ALWAYS_INLINE Sorted sort_by_pins(const Pins *pins, Cell from, Set cells)
{
    Set unsure = NO_CELLS;
    for (const Pin *pin = pins->items; pin < pins->items + pins->count; pin++) {
        if (from == BG_NONE ? !pin->binds_fills : !set_has(pin->pieces, from))
            continue;
        if (pin->is_exact)
            cells &= ~pin->barred;
        else
            unsure |= pin->barred;
    }
    return (Sorted){cells & ~unsure, cells & unsure};
}

ALWAYS_INLINE Sorted sort_for_royal(const View *view, Cell from, Set cells)
{
    Attacked attacked = {NO_CELLS, NO_CELLS};
    Set occupied = view->occupied & ~set_of(from);
    FOR_EACH_OPPONENT (side, view)
        FOR_EACH_BIT (origin,
                      suspects_of(view, side, view->armies[side]->near_origins, from, cells))
            add_attacks(view, side, origin, occupied, &attacked);
    heed_exceptions(view, cells, occupied, NO_CELLS, &attacked);
    cells &= ~attacked.sure;
    return (Sorted){cells & ~attacked.possible, cells & attacked.possible};
}

/* What a move does that only moves pieces and captures them. */
typedef struct {
    Set lifted, landed, captured;
    Set vanished; /* where a piece lands that is itself captured */
    Cell royal;   /* where the one of `pins` ends */
} Shuffle;

ALWAYS_INLINE Answer judge_shuffle(const View *view, const Pins *pins, const Shuffle *move,
                                   Set royals)
{
    const bg_game *game = view->position->game;
    const Set taken = (move->captured | ((move->landed | move->vanished) & ~move->lifted)) & royals;
    if (set_any(taken))
        return game->last_royal || set_any(taken & set_at(view->position, SET_SIDES + NEUTRAL))
                   ? MAYBE
               : set_any(taken & view->own) ? NO
                                            : YES;
    if (pins->has_several_royals || move->royal == BG_NONE)
        return pins->has_several_royals && game->check ? MAYBE : YES;
    if (set_any(move->lifted & ~view->own))
        return MAYBE;
    const Set emptied = move->lifted | move->captured | move->vanished;
    if (!set_any(emptied | move->landed)
            ? !pins->count
            : move->royal == pins->royal &&
                  !set_any(pins->shields & (emptied | set_of(pins->royal))))
        return YES;
    const Answer attacked = is_attacked_after(view, move->royal, emptied, move->landed);
    return attacked == MAYBE ? MAYBE : attacked == NO ? YES : NO;
}

/* Whether a piece is the side's own, or has no rule to attack by. */
ALWAYS_INLINE bool cannot_attack(const View *view, int side, int kind)
{
    return side == view->side || !view->position->game->kinds[kind].rules.count;
}

/* Whether a piece that a move puts down can matter to the royal only by being in the way. */
ALWAYS_INLINE bool is_harmless(const View *view, const Effect *put, const Shuffle *move)
{
    const bg_game *game = view->position->game;
    if (game->kinds[put->kind].royal || game->safe.count || view->position->hook)
        return false;
    if (cannot_attack(view, put->side, put->kind) || move->royal == BG_NONE)
        return true;
    if (put->side == NEUTRAL || view->tables->frame_stride)
        return false;
    const Army *army = view->armies[put->side];
    const size_t index =
        entry_index(view->tables, WORDS, piece_of(put->side, put->kind), put->cell);
    const uint64_t *cells = slot_entry(&army->entries[index])->attacks.cells;
    return cells &&
           (!bits_have(cells, move->royal) ||
            is_shielded(army, move->royal, put->cell,
                        view->occupied & ~(move->lifted | move->captured | move->vanished)));
}

ALWAYS_INLINE bool note_put(const View *view, const Effect *put, Shuffle *shuffle)
{
    set_add(&shuffle->landed, put->cell);
    return is_harmless(view, put, shuffle);
}

/* Notes a result that changes a piece's kind or side, as if the new piece were put down. False if
 * that is not harmless. */
static bool note_new_piece(const View *view, const Move *move, const Effect *change,
                           Shuffle *shuffle)
{
    const Piece piece = view->position->slots[change->cell];
    Effect put = {BG_RESULT_PUT, (uint8_t)piece_side(piece), .kind = piece_kind(piece),
                  .cell = change->cell};
    for (const Effect *result = move->effects; result < move->effects + move->count; result++)
        if (result->cell == change->cell) {
            put.side = result->type == BG_RESULT_CONVERT ? result->side : put.side;
            put.kind = result->type == BG_RESULT_BECOME ? result->kind : put.kind;
            put.cell = result->type == BG_RESULT_MOVE ? result->to : put.cell;
        }
    if (view->position->game->kinds[piece_kind(piece)].royal ||
        set_has(shuffle->captured, change->cell))
        return false;
    return note_put(view, &put, shuffle);
}

/* For a word's move, whose other late results are like this one. */
static bool note_revival(const View *view, const Effect *late, Shuffle *shuffle)
{
    const Effect put = revival_of(view->position->game, view->position->slots, view->side, late);
    return set_has((view->occupied & ~shuffle->lifted) | shuffle->landed, put.cell) ||
           note_put(view, &put, shuffle);
}

/* Whether a compound is legal, if it only moves the side's own pieces, captures, and leaves
 * harmless ones. Its moves come first. */
static inline Answer judge_compound(const View *view, const Pins *pins, const Move *move,
                                    Set royals)
{
    Shuffle shuffle = {NO_CELLS, NO_CELLS, NO_CELLS, NO_CELLS, pins->royal};
    if (!view->tables->royals.count)
        return YES;
    const Effect *end = move->count ? move->effects + move->count : move->effects;
    for (const Effect *result = move->effects; result < end; result++)
        if (result->type == BG_RESULT_CAPTURE)
            set_add(&shuffle.captured, result->cell);
    for (const Effect *result = move->effects; result < end && result->type == BG_RESULT_MOVE;
         result++) {
        set_add(&shuffle.lifted, result->cell);
        set_add(set_has(shuffle.captured, result->cell) ? &shuffle.vanished : &shuffle.landed,
                result->to);
        shuffle.royal = result->cell == pins->royal ? result->to : shuffle.royal;
    }
    for (const Effect *result = move->effects; result < end; result++)
        if ((result->type == BG_RESULT_PUT && !note_put(view, result, &shuffle)) ||
            (result->type == RESULT_REVIVE && !note_revival(view, result, &shuffle)) ||
            ((result->type == BG_RESULT_BECOME || result->type == BG_RESULT_CONVERT) &&
             !note_new_piece(view, move, result, &shuffle)))
            return MAYBE;
    return judge_shuffle(view, pins, &shuffle, royals);
}
