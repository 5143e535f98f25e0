#include "play/cells.h"

#include "play/shapes.h"

#include <string.h>

static size_t size_of(const bg_game *game)
{
    return (size_t)bitset_words(game) * sizeof(uint64_t);
}

static uint64_t word_of_board(const bg_game *game, int word)
{
    return UINT64_MAX >> MAX(64 * (word + 1) - game->cell_count, 0);
}

/* ---- Tests ---- */

static Asker asker_for(const Asker *asker, int side)
{
    Asker other = *asker;
    other.side = side;
    return other;
}

static void cells_of_set(const Asker *asker, const Test *test, uint64_t *out)
{
    const bg_game *game = asker->position->game;
    memset(out, 0, size_of(game));
    for (int side = 0; side < game->side_count; side++) {
        if (!who_covers(test->state.who, side, asker->side))
            continue;
        Asker owner = asker_for(asker, side);
        const uint64_t *cells = formula_cells(&owner, test->set);
        for (int i = 0; i < bitset_words(game); i++)
            out[i] |= cells[i];
    }
}

static void cells_one_by_one(const Asker *asker, const Test *test, uint64_t *out)
{
    const bg_game *game = asker->position->game;
    memset(out, 0, size_of(game));
    for (Cell cell = 0; cell < game->cell_count; cell++)
        if (test_passes(asker, test, spot_at(cell, board_forward(game->board, asker->side, cell))))
            bitset_add(out, cell);
}

void test_cells(const Asker *asker, const Test *test, uint64_t *out)
{
    const bg_game *game = asker->position->game;
    int words = bitset_words(game);
    if (test->set) {
        cells_of_set(asker, test, out);
    } else if (test_reads_present(test) && !test->lifted && test->state.age == AGE_ANY) {
        for (int i = 0; i < words; i++)
            out[i] = position_word_of_state(asker->position, i, &test->state, asker->side);
    } else {
        cells_one_by_one(asker, test, out);
        return;
    }
    for (int i = 0; test->negated && i < words; i++)
        out[i] ^= word_of_board(game, i);
}

/* ---- Formulas. Each of these adds to a set that starts empty. ---- */

static void find_all(const Asker *asker, const Formula *formula, uint64_t *out)
{
    int words = bitset_words(asker->position->game);
    test_cells(asker, formula->terms, out);
    for (int term = 1; term < formula->term_count && !bitset_is_empty(out, words); term++) {
        Bitset cells;
        test_cells(asker, &formula->terms[term], cells);
        for (int i = 0; i < words; i++)
            out[i] &= cells[i];
    }
}

static void find_any(const Asker *asker, const Formula *formula, uint64_t *out)
{
    for (int term = 0; term < formula->term_count; term++) {
        Bitset cells;
        test_cells(asker, &formula->terms[term], cells);
        for (int i = 0; i < bitset_words(asker->position->game); i++)
            out[i] |= cells[i];
    }
}

static void find_shapes(const Asker *asker, const Formula *formula, uint64_t *out)
{
    Bitset terms[2];
    for (int term = 0; term < formula->term_count; term++)
        test_cells(asker, &formula->terms[term], terms[term]);
    shapes_find(formula, asker->side, bitset_words(asker->position->game), terms[0], terms[1], out);
}

static void find_first(const Asker *asker, const Formula *formula, uint64_t *out)
{
    Bitset cells;
    test_cells(asker, formula->terms, cells);
    for (int i = 0; i < bitset_words(asker->position->game); i++)
        if ((out[i] = cells[i] & -cells[i]))
            return;
}

static void find_visited(const Asker *asker, uint64_t *out)
{
    const bg_position *position = asker->position;
    for (int i = 0; i < position->stages_made; i++) {
        const Record *stage = position_now(position) - i;
        if (stage->from != BG_NONE)
            bitset_add(out, stage->from);
        bitset_add(out, stage->to);
    }
}

static void find_taken(const Asker *asker, uint64_t *out)
{
    const bg_position *position = asker->position;
    if (!position->stages_made)
        return;
    for (size_t i = (position_now(position) + 1 - position->stages_made)->first_change;
         i < position->changes.count; i++)
        if (position->changes.items[i].captured)
            bitset_add(out, position->changes.items[i].slot);
}

static void find(const Asker *asker, const Formula *formula, uint64_t *out)
{
    switch (formula->type) {
    case FORMULA_ALL:
        find_all(asker, formula, out);
        break;
    case FORMULA_ANY:
        find_any(asker, formula, out);
        break;
    case FORMULA_FIXED:
        memcpy(out, formula->cells[asker->side], size_of(asker->position->game));
        break;
    case FORMULA_BESIDE:
    case FORMULA_ROW:
    case FORMULA_CHAIN:
        find_shapes(asker, formula, out);
        break;
    case FORMULA_FIRST:
        find_first(asker, formula, out);
        break;
    case FORMULA_ORIGIN:
        if (asker->origin != BG_NONE)
            bitset_add(out, asker->origin);
        break;
    case FORMULA_VISITED:
        find_visited(asker, out);
        break;
    case FORMULA_TAKEN:
        find_taken(asker, out);
        break;
    }
}

/* Tells apart all the states in which a formula could stand for other cells. It is never 0. */
static uint64_t stamp_of(const Asker *asker, const Formula *formula)
{
    const bg_position *position = asker->position;
    uint64_t state = position->edits << 14 | (uint64_t)position->observing << 13 |
                     (formula->uses & USES_ORIGIN ? (uint64_t)(asker->origin + 1) : 0);
    uint64_t past = position->records.count << 32 ^ position->horizon;
    return (position_now(position)->serial + state * 0x9E3779B97F4A7C15U +
            past * 0xBF58476D1CE4E5B9U)
               << 1 |
           1;
}

const uint64_t *formula_cells(const Asker *asker, const Formula *formula)
{
    bg_position *position = asker->position;
    ptrdiff_t index = (ptrdiff_t)formula->number * position->game->side_count + asker->side;
    uint64_t *stamp = &position->found_sets[index * (position->words + 1)], *cells = stamp + 1;
    position->read_history = true; /* the terms may have read it when the set was found */
    if (*stamp == stamp_of(asker, formula))
        return cells;
    Bitset found;
    memset(found, 0, size_of(position->game));
    find(asker, formula, found);
    memcpy(cells, found, size_of(position->game));
    *stamp = stamp_of(asker, formula);
    return cells;
}

bool cell_is_in_set(const Asker *asker, const Test *test, Cell cell)
{
    if (test->state.who != WHO_FRIEND) {
        Bitset cells;
        cells_of_set(asker, test, cells);
        return bitset_has(cells, cell);
    }
    return bitset_has(formula_cells(asker, test->set), cell);
}

int set_size(const Asker *asker, const Formula *formula)
{
    return bitset_count(formula_cells(asker, formula), bitset_words(asker->position->game));
}
