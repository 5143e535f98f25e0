/* What the tables tell of attacks on a royal, with any occupancy. */
#pragma once

#include "compile/hooked.h"

/* A position, as the side whose royals are in question sees it. */
typedef struct {
    bg_position *position;
    const Tables *tables;
    const Army *const *armies; /* by side */
    int side;
    Set occupied, own;
    Set hooked; /* the pieces that a hook is for; it may call off their attacks */
} View;

ALWAYS_INLINE void view_init(View *view, bg_position *position, int side)
{
    view->position = position;
    view->tables = tables_of(position);
    view->armies = view->tables->next_armies[position_now(position)->turn];
    view->side = side;
    view->occupied = set_at(position, SET_OCCUPIED);
    view->own = set_at(position, SET_SIDES + side);
    view->hooked = RARELY(position->hook) ? hooked_pieces(position) : NO_CELLS;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): `other` is a name that the loop declares */
#define FOR_EACH_OPPONENT(other, view)                                                             \
    for (unsigned other##_bits = position_opponents((view)->position, (view)->side); other##_bits; \
         other##_bits &= other##_bits - 1)                                                         \
        for (int other = __builtin_ctz(other##_bits), other##_once = 1; other##_once;              \
             other##_once = 0)
/* NOLINTEND(bugprone-macro-parentheses) */

ALWAYS_INLINE const Entry *entry_in_army(bg_position *position, const Army *army, Cell cell)
{
    size_t index = entry_index(tables_of(position), WORDS, position->slots[cell], cell);
    const Entry *entry = slot_entry(&army->entries[index]);
    return RARELY(entry == &uncompiled_entry) ? tables_entry(position, army->side, cell) : entry;
}

ALWAYS_INLINE const Entry *entry_of(const View *view, int side, Cell cell)
{
    return entry_in_army(view->position, view->armies[side], cell);
}

OUT_OF_LINE Set scan_for_suspects(const View *view, int side, Set targets)
{
    const Army *army = view->armies[side];
    Set suspects = NO_CELLS;
    Set idle = pieces_of_kinds(view->position, army->idle.items, army->idle.count);
    Cell only = set_count(targets) == 1 ? set_first(targets) : BG_NONE;
    FOR_EACH_BIT (origin, movers_of(view->position, side) & ~idle) {
        const uint64_t *cells = entry_of(view, side, origin)->attacks.cells;
        if (!cells ||
            (only == BG_NONE ? set_any(set_load(cells) & targets) : bits_have(cells, only)))
            set_add(&suspects, origin);
    }
    return suspects;
}

/* The pieces that stand where a cell's row of an index says that their kind might attack from. */
ALWAYS_INLINE Set indexed_pieces(const bg_position *position, const uint64_t *index, Cell cell)
{
    const size_t length = tables_of(position)->row;
    return sets_meet(&index[(unsigned)cell * length * WORDS],
                     &position->sets[(ptrdiff_t)SET_KINDS * WORDS], length);
}

/* The pieces of a side's ply that might attack some targets, for which an index has a row. */
ALWAYS_INLINE Set suspects_of(const View *view, int side, const uint64_t *index, Cell row,
                              Set targets)
{
    const bg_position *position = view->position;
    const Set suspects = RARELY(!index) ? scan_for_suspects(view, side, targets)
                                        : indexed_pieces(position, index, row);
    return suspects & movers_of(position, side);
}

ALWAYS_INLINE Set suspects_on(const View *view, int side, Cell target)
{
    return suspects_of(view, side, view->armies[side]->origins, target, set_of(target)) &
           ~set_of(target);
}

ALWAYS_INLINE Set shield_of(const uint64_t *shields, Cell target, Cell origin)
{
    return set_load(&shields[((size_t)(unsigned)target * 64 * WORDS + (unsigned)origin) * WORDS]);
}

ALWAYS_INLINE bool is_shielded(const Army *army, Cell target, Cell origin, Set occupied)
{
    return army->shields && set_any(shield_of(army->shields, target, origin) & occupied);
}

/* The first of those on a cell that is one of the attacks' `cells`. */
ALWAYS_INLINE const Threat *threats_on(const Attacks *attacks, Cell cell)
{
    return &attacks->threats[set_count(set_load(attacks->cells) & set_below(cell))];
}

/* Of some cells, those that are attacked and those that may be. */
typedef struct {
    Set sure, possible;
} Attacked;

ALWAYS_INLINE void add_attacks(const View *view, int side, Cell origin, Set occupied, Attacked *out)
{
    const Attacks *attacks = &entry_of(view, side, origin)->attacks;
    if (RARELY(!attacks->cells)) {
        out->possible = ALL_CELLS;
        return;
    }
    Set cells = find_targets(NULL, &attacks->targets, occupied, ALL_CELLS);
    if (RARELY(!attacks->is_exact || set_has(view->hooked, origin)))
        out->possible |= cells;
    else
        out->sure |= cells;
}

ALWAYS_INLINE const Entry *safety_in_army(bg_position *position, const Army *army, Cell cell)
{
    const Entry *entry = slot_entry(&army->safety[cell]);
    return entry == &uncompiled_entry ? tables_safety(position, army->side, cell) : entry;
}

ALWAYS_INLINE const Entry *safety_of(const View *view, Cell cell)
{
    return safety_in_army(view->position, view->armies[view->side], cell);
}

/* Whether all that can make a cell safe is another side's piece, on a cell that a lookup gives. */
ALWAYS_INLINE bool is_shelter(const Watch *watch)
{
    return watch && watch->lookup && watch->match->own == NO && !watch->match->empty;
}

/* The neutrals that have rules to move by. */
ALWAYS_INLINE Set active_neutrals(const bg_position *position)
{
    Set neutrals = set_at(position, SET_SIDES + NEUTRAL);
    FOR_EACH_BIT (cell, neutrals)
        if (!position->game->kinds[piece_kind(position->slots[cell])].rules.count)
            neutrals ^= set_of(cell);
    return neutrals;
}

/* Whether a `safe` rule might hold on a cell once the side has moved its own pieces, or captured.
 * That cannot make up for a test that fails for want of another side's piece, but moving a
 * neutral can. */
OUT_OF_LINE bool may_become_safe(const View *view, Cell cell)
{
    if (set_any(active_neutrals(view->position)))
        return true;
    const Entry *entry = safety_of(view, cell);
    for (size_t i = 0; i < entry->all.count; i++) {
        const Node *node = &entry->all.nodes[i];
        if (node->type == NODE_LEAF)
            return true;
        if (node->type == NODE_MATCH && node->match->own == NO && !node->match->empty &&
            !match_holds(node->match, view->position->slots[node->cell]))
            i += node->under;
    }
    return entry->is_walked;
}

/* Only what it says of `cells` holds afterward. The side has moved its own pieces, or captured, on
 * the cells that are `changed`. */
ALWAYS_INLINE void heed_exceptions(const View *view, Set cells, Set occupied, Set changed,
                                   Attacked *attacked)
{
    const bg_game *game = view->position->game;
    if (RARELY(game->safe.count))
        FOR_EACH_BIT (cell, attacked->sure & cells) {
            const Watch *watch = safety_of(view, cell)->watch;
            if (!is_shelter(watch) && may_become_safe(view, cell)) {
                attacked->sure ^= set_of(cell);
                set_add(&attacked->possible, cell);
            } else if (is_shelter(watch) && set_any(look_up(watch->lookup, occupied) & ~changed &
                                                    cells_matching(view->position, watch->match))) {
                attacked->sure ^= set_of(cell);
            }
        }
    if (RARELY(game->has_capturing_drops))
        attacked->possible = ALL_CELLS;
}

/* Whether a royal on `target` would be attacked once some cells are emptied, and others filled
 * with the side's own pieces. */
static inline Answer is_attacked_after(const View *view, Cell target, Set emptied, Set filled)
{
    Attacked attacked = {NO_CELLS, NO_CELLS};
    const Set occupied = (view->occupied & ~emptied) | filled;
    FOR_EACH_OPPONENT (side, view)
        FOR_EACH_BIT (origin, suspects_on(view, side, target) & ~(emptied | filled))
            if (!is_shielded(view->armies[side], target, origin, occupied))
                add_attacks(view, side, origin, occupied, &attacked);
    if (!set_any((attacked.sure | attacked.possible) & set_of(target)))
        return view->position->game->has_capturing_drops ? MAYBE : NO;
    heed_exceptions(view, set_of(target), occupied, emptied | filled, &attacked);
    return set_has(attacked.sure, target) ? YES : set_has(attacked.possible, target) ? MAYBE : NO;
}

/* In a game of two sides, the royal may be attacked by the mover from its target, or by another
 * piece once the mover has left its origin. */
static Answer plain_gives_check(bg_position *position, Word word)
{
    const bg_game *game = position->game;
    const int side = position_now(position)->side;
    const Cell from = word_origin(word), to = word_target(word);
    const Piece mover = position->slots[from];
    if (game->side_count != 2 || game->has_ply_rules || position->hook || piece_side(mover) != side)
        return MAYBE;
    View view;
    view_init(&view, position, 1 - side);
    const Tables *tables = view.tables;
    Set royals = royals_of(position) & view.own;
    size_t index = entry_index(tables, WORDS, piece_of(side, piece_kind(mover)), to);
    const Entry *moved = slot_entry(&view.armies[side]->entries[index]);
    if (!set_any(royals) || set_has_several(royals) || set_has(royals, to) ||
        !moved->attacks.cells || view.armies[side]->turn != BG_NONE)
        return MAYBE;
    const Cell royal = set_first(royals);
    const Set occupied = (view.occupied & ~set_of(from)) | set_of(to);
    Attacked attacked = {NO_CELLS, NO_CELLS};
    if (bits_have(moved->attacks.cells, royal))
        *(moved->attacks.is_exact ? &attacked.sure : &attacked.possible) =
            find_targets(NULL, &moved->attacks.targets, occupied, ALL_CELLS);
    FOR_EACH_BIT (origin, suspects_on(&view, side, royal) & ~(set_of(from) | set_of(to)))
        add_attacks(&view, side, origin, occupied, &attacked);
    if (set_has(attacked.sure, royal))
        return game->safe.count ? MAYBE : YES;
    return set_has(attacked.possible, royal) || game->has_capturing_drops ? MAYBE : NO;
}

/* Of the targets of a piece's plain moves, those that might give check: where its kind could attack
 * the royal from; or all, unless other pieces keep the royal shielded without it. */
static inline Set may_give_check(const bg_position *position, int side, Cell from)
{
    const bg_game *game = position->game;
    const Tables *tables = tables_of(position);
    const Army *army = army_of(position, side);
    const Set royal = royals_of(position) & set_at(position, SET_SIDES + 1 - side);
    if (!army->shields || army->turn != BG_NONE || game->has_capturing_drops ||
        game->has_ply_rules || position->hook || !set_any(royal) || set_has_several(royal))
        return ALL_CELLS;
    const Cell cell = set_first(royal);
    const uint64_t *row = &army->origins[(size_t)cell * tables->row * WORDS];
    const Set others = set_at(position, SET_OCCUPIED) & ~set_of(from);
    FOR_EACH_BIT (origin, indexed_pieces(position, army->origins, cell) &
                              movers_of(position, side) & others)
        if (!set_any(shield_of(army->shields, cell, origin) & others))
            return ALL_CELLS;
    return set_load(&row[(ptrdiff_t)piece_kind(position->slots[from]) * WORDS]) | royal;
}
