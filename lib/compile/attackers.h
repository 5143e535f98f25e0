/* Which pieces attack a cell, as the position stands. Where the tables leave a
 * doubt, the piece's rules are tried. */
#pragma once

#include "compile/guards.h"

OUT_OF_LINE void add_drop_attackers(const View *view, int side, Cell target, Set *found)
{
    const Army *army = view->armies[side];
    const Set empty = board_cells(view->position->game) & ~view->occupied;
    for (const Drop *drop = army->drops; drop < army->drops + army->drop_count; drop++)
        FOR_EACH_BIT (cell, may_drop(view->position, drop) ? empty : NO_CELLS) {
            const Entry *entry = &drop->entries[cell];
            if ((!entry->attacks.cells || bits_have(entry->attacks.cells, target)) &&
                run_attack(view->position, entry, side, drop->kind, cell, target))
                set_add(found, cell);
        }
}

/* Whether an attack that is possible holds, if guards can tell. */
OUT_OF_LINE Answer ask_guards(const View *view, int side, Cell origin, Cell target)
{
    const Attacks *attacks = &entry_of(view, side, origin)->attacks;
    if (!attacks->threats || set_has(view->hooked, origin) ||
        !is_royal_of(view->position, target, view->side))
        return MAYBE;
    const Asker asker = {view->position, side, origin, .attacking = true};
    Answer answer = NO;
    for (const Threat *threat = threats_on(attacks, target); threat; threat = threat->next) {
        if (set_any((set_load(threat->empty) & view->occupied) |
                    (set_load(threat->occupied) & ~view->occupied)))
            continue;
        if (threat->is_exact)
            return YES;
        if (threat->guards && !guards_hold(&asker, threat->guards, target, NULL))
            continue;
        if (threat->guards && !threat->guards->need_trial)
            return YES;
        answer = MAYBE;
    }
    return answer;
}

/* As far as the tables tell, and leaving aside the game's `safe` rules. */
ALWAYS_INLINE Answer attack_by_tables(const View *view, int side, Cell origin, Cell target)
{
    if (is_shielded(view->armies[side], target, origin, view->occupied))
        return NO;
    Attacked attacked = {NO_CELLS, NO_CELLS};
    add_attacks(view, side, origin, view->occupied, &attacked);
    return set_has(attacked.sure, target)       ? YES
           : set_has(attacked.possible, target) ? ask_guards(view, side, origin, target)
                                                : NO;
}

OUT_OF_LINE bool try_attack(const View *view, int side, Cell origin, Cell target)
{
    bg_position *position = view->position;
    const Entry *entry = entry_of(view, side, origin);
    if (!set_has(view->hooked, origin))
        return run_attack(position, entry, side, piece_kind(position->slots[origin]), origin,
                          target);
    Showing showing;
    showing_init(&showing, position, target);
    return hooked_attack(&showing, view->armies[side], entry, origin,
                         !position->hook_scope.checks_by_rules);
}

/* The attackers of a royal that stands on a cell: all, or at least one if there is any. */
OUT_OF_LINE Set attackers_of_royal(bg_position *position, Cell target, int defender, bool all)
{
    View view;
    view_init(&view, position, defender);
    Set found = NO_CELLS;
    const Set wild =
        position->hook_scope.checks_by_rules ? NO_CELLS : view.hooked & ~set_of(target);
    FOR_EACH_OPPONENT (side, &view) {
        FOR_EACH_BIT (origin,
                      suspects_on(&view, side, target) | (wild & movers_of(position, side))) {
            const Answer answer = !all && set_any(found) ? NO
                                  : set_has(wild, origin)
                                      ? MAYBE
                                      : attack_by_tables(&view, side, origin, target);
            if (answer == YES || (answer == MAYBE && try_attack(&view, side, origin, target)))
                set_add(&found, origin);
        }
        if (RARELY(position->game->has_capturing_drops))
            add_drop_attackers(&view, side, target, &found);
    }
    return set_any(found) && position->game->safe.count && run_safety(position, target, defender)
               ? NO_CELLS
               : found;
}

static bool is_in_check(bg_position *position, int side)
{
    const Set royals = royals_of(position) & set_at(position, SET_SIDES + side);
    FOR_EACH_BIT (royal, position->game->last_royal && set_has_several(royals) ? NO_CELLS : royals)
        if (set_any(attackers_of_royal(position, royal, side, false)))
            return true;
    return false;
}

/* Where a cell holds no royal, one is stood there only if the tables leave a doubt. */
static Set attackers_of_cell(bg_position *position, Cell target, int defender, bool all)
{
    View view;
    view_init(&view, position, defender);
    Set found = NO_CELLS;
    bool in_doubt = position->game->has_capturing_drops || set_any(view.hooked);
    FOR_EACH_OPPONENT (side, &view)
        FOR_EACH_BIT (origin, in_doubt ? NO_CELLS : suspects_on(&view, side, target)) {
            const Answer answer = attack_by_tables(&view, side, origin, target);
            if (answer == YES)
                set_add(&found, origin);
            in_doubt |= answer == MAYBE;
        }
    if (!RARELY(in_doubt || (position->game->safe.count && set_any(found))))
        return found;
    const Piece there = position_stand_royal(position, target, defender);
    found = attackers_of_royal(position, target, defender, all);
    position_put(position, target, there);
    return found;
}

static size_t find_attackers(bg_position *position, Cell target, int defender, Cell *out,
                             size_t most)
{
    const Set found = is_royal_of(position, target, defender)
                          ? attackers_of_royal(position, target, defender, most > 1)
                          : attackers_of_cell(position, target, defender, most > 1);
    size_t count = 0;
    FOR_EACH_BIT (origin, found)
        if (count < most)
            out[count++] = origin;
    return count;
}
