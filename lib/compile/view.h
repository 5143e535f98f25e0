/* A position's sets of cells, and the sets of targets that the tables give for them. */
#pragma once

#include "compile/run.h"
#include "compile/set.h"

ALWAYS_INLINE Set set_at(const bg_position *position, int set)
{
    return set_load(&position->sets[(ptrdiff_t)set * WORDS]);
}

ALWAYS_INLINE Set pieces_of_kinds(const bg_position *position, const uint16_t *kinds, size_t count)
{
    Set pieces = NO_CELLS;
    for (size_t i = 0; i < count; i++)
        pieces |= set_at(position, SET_KINDS + kinds[i]);
    return pieces;
}

ALWAYS_INLINE Set board_cells(const bg_game *game)
{
    return set_below(game->cell_count - 1) | set_of(game->cell_count - 1);
}

/* Of all sides. */
ALWAYS_INLINE Set royals_of(const bg_position *position)
{
    return pieces_of_kinds(position, tables_of(position)->royals.items,
                           tables_of(position)->royals.count);
}

/* The pieces that a side may move. */
ALWAYS_INLINE Set movers_of(const bg_position *position, int side)
{
    return set_at(position, SET_SIDES + side) | set_at(position, SET_SIDES + NEUTRAL);
}

ALWAYS_INLINE Set pieces_of_sides(const bg_position *position, unsigned sides)
{
    Set pieces = NO_CELLS;
    for (; sides; sides &= sides - 1)
        pieces |= set_at(position, SET_SIDES + __builtin_ctz(sides));
    return pieces;
}

OUT_OF_LINE Set cells_matching_slowly(const bg_position *position, const Match *match)
{
    Set cells = pieces_of_sides(position, match->sides[0]);
    if (match->kind_count) {
        Set listed = pieces_of_kinds(position, match->kind_list, match->kind_count);
        cells = (cells & ~listed) | (pieces_of_sides(position, match->sides[1]) & listed);
    }
    if (match->reads_age)
        FOR_EACH_BIT (cell, cells)
            if (!match_holds(match, position->slots[cell]))
                cells ^= set_of(cell);
    return match->empty ? cells | ~set_at(position, SET_OCCUPIED) : cells;
}

/* It may have members past the board's last cell. */
ALWAYS_INLINE Set cells_matching(const bg_position *position, const Match *match)
{
    if (!match->is_quick)
        return cells_matching_slowly(position, match);
    const Set cells = (set_at(position, match->sets[0]) ^ set_at(position, match->sets[1])) &
                      (set_at(position, match->sets[2]) ^ set_at(position, match->sets[3]));
    return match->empty ? cells | ~set_at(position, SET_OCCUPIED) : cells;
}

ALWAYS_INLINE Set spread_cells(const bg_position *position, const Spread *spread)
{
    uint64_t cells[WORDS];
    for (int word = 0; word < WORDS; word++)
        cells[word] = spread_word(spread, position->sets, WORDS, word);
    return set_load(cells);
}

/* ---- Targets ---- */

ALWAYS_INLINE Set look_up_one(const Lookup *lookup, const uint64_t *table, Set occupied)
{
    uint64_t index = 0;
    for (int i = 0; i < MIN(WORDS, LOOKUP_WORDS); i++) {
#ifdef __BMI2__
        uint64_t bits = _pext_u64(set_word(occupied, i), lookup->words[i].mask);
        index |= i ? bits << lookup->words[i].factor : bits;
#else
        index += (set_word(occupied, i) & lookup->words[i].mask) * lookup->words[i].factor;
#endif
    }
#ifndef __BMI2__
    index >>= lookup->shift;
#endif
    return set_load(&table[index * WORDS]);
}

ALWAYS_INLINE bool gate_is_open(const Lookup *lookup, Set occupied)
{
    uint64_t blockers = 0;
    for (int i = 0; i < MIN(WORDS, LOOKUP_WORDS); i++)
        blockers |= lookup->words[i].gate & set_word(occupied, i);
    return !blockers;
}

ALWAYS_INLINE Set look_up(const Lookup *lookup, Set occupied)
{
    Set cells = NO_CELLS;
#if WORDS <= 4
    cells = look_up_one(lookup, lookup->tables[0], occupied);
    while ((lookup = lookup->next)) {
        const uint64_t *table = lookup->tables[gate_is_open(lookup, occupied)];
        if (WORDS == 1 || table)
            cells |= look_up_one(lookup, table, occupied);
    }
#else
    (void)lookup, (void)occupied;
#endif
    return cells;
}

ALWAYS_INLINE void follow_ray(const Node *node, const uint64_t *occupied, uint64_t *out)
{
    const int16_t *cell = node->ray, *end = cell + node->cell;
    for (; cell < end && !bits_have(occupied, *cell); cell++)
        if (node->modes & ON_EMPTY)
            bits_add(out, *cell);
    if (cell < end && node->modes & ON_OCCUPIED)
        bits_add(out, *cell);
}

/* Occupancy is as given, and other tests are put to the asker. */
OUT_OF_LINE Set run_targets(const Asker *asker, Program program, Set occupied, Set open)
{
    uint64_t occupancy[WORDS], rays[WORDS] = {0};
    set_store(occupancy, occupied);
    Set looked_up = NO_CELLS, whole = NO_CELLS;
    for (const Node *node = program.nodes; node < program.nodes + program.count; node++) {
        if (node->type == NODE_MATCH)
            node += match_holds(node->match, asker->position->slots[node->cell]) ? 0 : node->under;
        else if (node->type == NODE_EMPTY || node->type == NODE_OCCUPIED)
            node +=
                bits_have(occupancy, node->cell) == (node->type == NODE_EMPTY) ? node->under : 0;
        else if (node->type == NODE_TARGET)
            set_add(&whole, node->cell);
        else if (node->type == NODE_RAY)
            follow_ray(node, occupancy, rays);
        else if (node->type == NODE_LOOKUP)
            looked_up |= look_up(node->lookup, occupied);
        else if (!node_holds(asker, node))
            node += node->under;
    }
    return whole | ((looked_up | set_load(rays)) & open);
}

ALWAYS_INLINE Set heed_screens(const bg_position *position, const Filter *filter, Set cells)
{
    const Set screens = set_load(filter->screens);
    FOR_EACH_BIT (cell, screens & set_at(position, SET_OCCUPIED) &
                            ~cells_matching(position, filter->screen))
        cells &=
            ~set_load(&filter->behind[(ptrdiff_t)set_count(screens & set_below(cell)) * WORDS]);
    return cells;
}

OUT_OF_LINE Set filter_targets(const bg_position *position, const Filter *filter, Set cells)
{
    cells = filter->screen ? heed_screens(position, filter, cells) : cells;
    return filter->target ? cells & cells_matching(position, filter->target) : cells;
}

/* `open` is where lookups and rays may lead. */
ALWAYS_INLINE Set find_targets(const Asker *asker, const Targets *targets, Set occupied, Set open)
{
    Set cells = targets->lookup ? look_up(targets->lookup, occupied) & open : NO_CELLS;
    if (targets->program.count)
        cells |= run_targets(asker, targets->program, occupied, open);
    return asker && targets->filter ? filter_targets(asker->position, targets->filter, cells)
                                    : cells;
}

/* Most often each route of a program fails on what stands on some cell, or on where the last move
 * ended. */
ALWAYS_INLINE bool may_reach_leaf(bg_position *position, Program program)
{
    const Node *node = program.nodes, *end = node + program.count;
    for (; node < end; node++)
        if (node_reads_state(node)) {
            node += match_holds(node->match, position->slots[node->cell]) ? 0 : node->under;
        } else if (node->type == NODE_TEST && asks_for_last_destination(node->question->test) &&
                   position_now(position)->to != node->cell) {
            position->read_history = true;
            node += node->under;
        } else {
            return true;
        }
    return false;
}

/* `others` are the pieces that are not the mover's side's. */
ALWAYS_INLINE bool may_have_compounds(bg_position *position, const Entry *entry, Set occupied,
                                      Set others)
{
    return entry->prey ? set_any(look_up(entry->prey, occupied) & others)
                       : may_reach_leaf(position, entry->compounds);
}

ALWAYS_INLINE bool passes_quickly(const bg_position *position, const QuickTest *test)
{
    return quick_test_takes(
        test, test->match ? set_count(cells_matching(position, test->match) & set_load(test->cells))
                          : (int)position->slots[test->slot]);
}

ALWAYS_INLINE bool may_drop(const bg_position *position, const Drop *drop)
{
    return drop->takes ? position->slots[drop->takes] != 0
                       : !drop->guard || passes_quickly(position, drop->guard);
}
