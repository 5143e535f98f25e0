/* Check, from the tables of threats. Nothing here looks outward from a royal: the threats that fail
 * by one cell say which moves would bring them to life, whatever the shape of their rules. */
#pragma once

#include "compile/layout.h"

/* A position's sets, as one side sees them. */
typedef struct {
    const bg_position *position;
    const Layout *layout;
    int side;
    Set occupied, own;
} View;

ALWAYS_INLINE Set set_at(const bg_position *position, int set)
{
    return set_load(&position->sets[(ptrdiff_t)set * WORDS]);
}

ALWAYS_INLINE View view_of(const bg_position *position, int side)
{
    return (View){position, (const Layout *)position->game->tables, side,
                  set_at(position, SET_OCCUPIED), set_at(position, SET_SIDES + side)};
}

ALWAYS_INLINE Set pieces_of_kinds(const bg_position *position, uint64_t kinds)
{
    Set pieces = NO_CELLS;
    for (; kinds; kinds &= kinds - 1)
        pieces |= set_at(position, SET_KINDS + __builtin_ctzll(kinds));
    return pieces;
}

/* The pieces that a side may move, and that stand on one of the origins listed for their kind. */
ALWAYS_INLINE Set suspects_of(const View *view, int side, const Set *origins, Cell target)
{
    const bg_position *position = view->position;
    ptrdiff_t row = view->layout->row;
    Set suspects =
        sets_meet(&origins[target * row], &position->sets[(ptrdiff_t)SET_KINDS * WORDS], row);
    return suspects & (set_at(position, SET_SIDES + side) | set_at(position, SET_SIDES + NEUTRAL));
}

/* NOLINTBEGIN(bugprone-macro-parentheses): `other` is a name that the loop declares */
#define FOR_EACH_OPPONENT(other, view)                                                             \
    for (unsigned other##_bits = (view)->layout->armies[(view)->side].opponents; other##_bits;     \
         other##_bits &= other##_bits - 1)                                                         \
        for (int other = __builtin_ctz(other##_bits), other##_once = 1; other##_once;              \
             other##_once = 0)
/* NOLINTEND(bugprone-macro-parentheses) */

typedef struct {
    const Threat *at, *end;
    uint64_t kind;
} Threats;

/* The threats from one cell to another, among which are those of the kind that stands there. */
ALWAYS_INLINE Threats threats_between(const View *view, int side, Cell origin, Cell target)
{
    const Army *army = &view->layout->armies[side];
    const uint32_t *first = &army->first_threat[origin * CELLS + target];
    return (Threats){&army->threats[first[0]], &army->threats[first[1]],
                     UINT64_C(1) << piece_kind(view->position->slots[origin])};
}

/* What a move under consideration does to the board. */
typedef struct {
    Set emptied, filled;
} Shift;

static inline Answer provisos_hold(const View *view, const Threat *threat, Shift shift)
{
    const Proviso *proviso = &view->layout->provisos[threat->first_proviso];
    Answer answer = YES;
    for (int i = 0; i < threat->proviso_count; i++, proviso++) {
        Piece piece =
            set_has(shift.emptied, proviso->cell) ? 0 : view->position->slots[proviso->cell];
        if (set_has(shift.filled, proviso->cell))
            answer = MAYBE;
        else if (!match_holds(&proviso->match, piece))
            return NO;
    }
    return answer;
}

/* Whether a royal on `target` would be attacked after a shift. */
static inline Answer is_threatened(const View *view, Cell target, Shift shift)
{
    Set occupied = (view->occupied & ~shift.emptied) | shift.filled;
    Answer answer = NO;
    FOR_EACH_OPPONENT (side, view) {
        Set suspects = suspects_of(view, side, view->layout->armies[side].origins, target);
        FOR_EACH_BIT (origin, suspects & ~(shift.emptied | shift.filled))
            for (Threats t = threats_between(view, side, origin, target); t.at < t.end; t.at++) {
                if (!(t.at->kinds & t.kind) ||
                    set_any((t.at->empty & occupied) | (t.at->occupied & ~occupied)))
                    continue;
                Answer holds = provisos_hold(view, t.at, shift);
                if (holds == YES && t.at->exact)
                    return YES;
                answer = holds == NO ? answer : MAYBE;
            }
    }
    return answer;
}

/* A plain move by one of `who` to one of `forbidden` leaves a royal attacked; or, unless the bond
 * is exact, it may. */
typedef struct {
    Set who, forbidden;
    bool exact, binds_drops;
} Bond;

enum { MOST_BONDS = 16 };

typedef struct {
    Set bound;  /* the pieces that some bond names */
    Cell royal; /* the one royal that must be kept from attack, or BG_NONE */
    bool several_royals;
    bool may_be_checked; /* some threat lacks no cell */
    int count;
    Bond bonds[MOST_BONDS];
} Bonds;

ALWAYS_INLINE void add_bond(Bonds *bonds, Bond bond)
{
    if (bonds->count == MOST_BONDS) {
        bond = (Bond){ALL_CELLS, ALL_CELLS, false, true};
        bonds->count--;
    }
    bonds->bonds[bonds->count++] = bond;
    bonds->bound |= bond.who;
}

/* A plain move empties one cell and fills one, so a threat that lacks more than that is dead. */
ALWAYS_INLINE void bind_threat(const View *view, const Threat *threat, Cell origin, Cell royal,
                               Set movers, Bonds *bonds)
{
    Set blockers = threat->empty & view->occupied, missing = threat->occupied & ~view->occupied;
    if (set_any(blockers & ~movers) || set_count(blockers) > 1 || set_count(missing) > 1)
        return;
    bool blocked = set_any(blockers);
    bonds->may_be_checked |= !set_any(blockers | missing);
    Set who = (blocked ? blockers : ~threat->occupied) & ~(set_of(origin) | set_of(royal));
    Set forbidden = set_any(missing) ? missing : ~(threat->empty | set_of(origin));
    add_bond(bonds, (Bond){who, forbidden, threat_is_plain(threat), !blocked});
}

ALWAYS_INLINE void bind_to_royal(const View *view, Cell royal, Set movers, Bonds *bonds)
{
    FOR_EACH_OPPONENT (side, view)
        FOR_EACH_BIT (origin, suspects_of(view, side, view->layout->armies[side].origins, royal))
            for (Threats t = threats_between(view, side, origin, royal); t.at < t.end; t.at++)
                if (t.at->kinds & t.kind)
                    bind_threat(view, t.at, origin, royal, movers, bonds);
}

/* A neutral may itself give check where it lands, and one royal may shield another. */
ALWAYS_INLINE void find_bonds(const View *view, Set royals, Set movers, Bonds *bonds)
{
    const bg_game *game = view->position->game;
    int count = set_count(royals);
    bonds->bound = NO_CELLS;
    bonds->royal = BG_NONE;
    bonds->several_royals = bonds->may_be_checked = false;
    bonds->count = 0;
    if (!game->check || !count || (game->last_royal && count > 1))
        return;
    Set unsure = movers & ~view->own;
    if (count == 1) {
        bonds->royal = set_first(royals);
        bonds->bound = royals;
    } else {
        bonds->several_royals = true;
        unsure |= royals;
    }
    if (set_any(unsure))
        add_bond(bonds, (Bond){unsure, ALL_CELLS, false, false});
    FOR_EACH_BIT (royal, royals)
        bind_to_royal(view, royal, movers, bonds);
}

/* Destinations, sorted into those that are legal and those that may be. */
typedef struct {
    Set legal, unsure;
} Sorted;

/* `from` is BG_NONE for a drop. */
ALWAYS_INLINE Sorted sort_by_bonds(const Bonds *bonds, Cell from, Set cells)
{
    Set unsure = NO_CELLS;
    for (const Bond *bond = bonds->bonds; bond < bonds->bonds + bonds->count; bond++) {
        if (from == BG_NONE ? !bond->binds_drops : !set_has(bond->who, from))
            continue;
        if (bond->exact)
            cells &= ~bond->forbidden;
        else
            unsure |= bond->forbidden;
    }
    return (Sorted){cells & ~unsure, cells & unsure};
}

ALWAYS_INLINE Sorted sort_for_royal(const View *view, Cell from, Set cells)
{
    if (!set_any(cells))
        return (Sorted){cells, cells};
    Set occupied = view->occupied & ~set_of(from), doubtful = NO_CELLS;
    FOR_EACH_OPPONENT (side, view) {
        const Army *army = &view->layout->armies[side];
        FOR_EACH_BIT (origin, suspects_of(view, side, army->nearby, from)) {
            int kind = piece_kind(view->position->slots[origin]);
            const Attacks *attacks = &army->attacks[kind * CELLS + origin];
            cells &= ~look_up(&attacks->chain, occupied);
            doubtful |= attacks->doubtful;
        }
    }
    Sorted sorted = {cells & ~doubtful, NO_CELLS};
    FOR_EACH_BIT (to, cells & doubtful) {
        Answer threatened = is_threatened(view, to, (Shift){set_of(from), NO_CELLS});
        if (threatened == NO)
            sorted.legal |= set_of(to);
        else if (threatened == MAYBE)
            sorted.unsure |= set_of(to);
    }
    return sorted;
}

/* Whether a move is legal, if it only moves the side's own pieces and captures no royal. */
static inline Answer judge_compound(const View *view, const Bonds *bonds, const Move *move,
                                    Set royals)
{
    Set lifted = NO_CELLS, landed = NO_CELLS, captured = NO_CELLS;
    Cell royal = bonds->royal;
    for (const Effect *effect = move->effects; effect < move->effects + move->count; effect++) {
        if (effect->type > BG_RESULT_CAPTURE)
            return MAYBE;
        if (effect->type == BG_RESULT_CAPTURE) {
            captured |= set_of(effect->cell);
            continue;
        }
        lifted |= set_of(effect->cell);
        landed |= set_of(effect->to);
        royal = effect->cell == bonds->royal ? effect->to : royal;
    }
    Set victims = captured | (landed & ~lifted);
    if (bonds->several_royals || set_any((lifted & (captured | ~view->own)) | (victims & royals)))
        return MAYBE;
    if (royal == BG_NONE)
        return YES;
    Answer threatened = is_threatened(view, royal, (Shift){lifted | captured, landed});
    return threatened == MAYBE ? MAYBE : threatened == NO ? YES : NO;
}
