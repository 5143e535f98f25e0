#include "play/cells.h"

#include "play/evaluator.h"
#include "play/observe.h"
#include "play/shapes.h"

static void clear(uint64_t *set, int words)
{
    set[0] = 0;
    for (int i = 1; i < words; i++)
        set[i] = 0;
}

/* ---- Tests ---- */

/* The cells of a test's set, for all the sides that it names. They may be written to `scratch`. */
static const uint64_t *cells_of_set(const Asker *asker, const Test *test, uint64_t *scratch)
{
    const bg_game *game = asker->position->game;
    if (test->state.who == WHO_FRIEND)
        return formula_cells(asker, test->set);
    clear(scratch, bitset_words(game));
    Asker owner = *asker;
    for (owner.side = 0; owner.side < game->side_count; owner.side++) {
        if (!who_covers(test->state.who, owner.side, asker->side))
            continue;
        const uint64_t *cells = formula_cells(&owner, test->set);
        for (int i = 0; i < bitset_words(game); i++)
            scratch[i] |= cells[i];
    }
    return scratch;
}

static bool is_plain_state(const Test *test)
{
    return test_reads_present(test) && !test->lifted && test->state.age == AGE_ANY;
}

static bool cell_passes(const Asker *asker, const Test *test, Cell cell)
{
    const bg_board *board = asker->position->game->board;
    return test_passes(asker, test, spot_at(cell, board_forward(board, asker->side, cell)));
}

/* A state held in the past where it holds now, but for the cells that have changed since. */
static void find_state(const Asker *asker, const Test *test, uint64_t *out)
{
    bg_position *position = asker->position;
    const State *state = &test->state;
    for (int i = 0; i < bitset_words(position->game); i++) {
        out[i] = position_word_of_state(position, i, state, asker->side);
        for (uint64_t bits = state->age == AGE_ANY ? 0 : out[i]; bits; bits &= bits - 1)
            if (!state_matches(state, position->slots[64 * i + __builtin_ctzll(bits)], asker->side))
                out[i] ^= bits & -bits;
    }
    if (!test->ago)
        return;
    position->read_history = true;
    for (size_t i = position->changes.count; i > position_changes_since(position, test->ago); i--) {
        const Change *change = &position->changes.items[i - 1];
        if (change->slot < position->game->cell_count &&
            bits_have(out, change->slot) != state_matches(state, change->before, asker->side))
            out[change->slot / 64] ^= UINT64_C(1) << change->slot % 64;
    }
}

static void find_last(const Asker *asker, const Test *test, uint64_t *out)
{
    bg_position *position = asker->position;
    const Record *last = position_record(position, test->ago);
    position->read_history = true;
    clear(out, bitset_words(position->game));
    if (last && test->type == TEST_LAST_VICTIM) {
        const size_t end = position_changes_end(position, last);
        for (size_t i = last->first_change; i < end; i++)
            if (position->changes.items[i].captured)
                bits_add(out, position->changes.items[i].slot);
    } else if (last) {
        const Cell cell = test->type == TEST_LAST_TO ? last->to : last->from;
        if (cell != BG_NONE)
            bits_add(out, cell);
    }
}

/* The cells of a test before negation, or at least those of them that are `asked` about. They may
 * be written to `scratch`. NULL if it must be asked of each. */
static const uint64_t *cells_of(const Asker *asker, const Test *test, const uint64_t *asked,
                                uint64_t *scratch)
{
    const bg_game *game = asker->position->game;
    if (test->set)
        return cells_of_set(asker, test, scratch);
    if (test->type == TEST_ZONE && test->state.who == WHO_FRIEND)
        return &game->zones[test->zone].cells[(ptrdiff_t)asker->side * bitset_words(game)];
    if (test->type == TEST_HOLDS && !test->lifted)
        find_state(asker, test, scratch);
    else if (test->type == TEST_LAST_FROM || test->type == TEST_LAST_TO ||
             test->type == TEST_LAST_VICTIM)
        find_last(asker, test, scratch);
    else if (test->type != TEST_OBSERVED || test->after ||
             !find_observed_cells(asker->position, &test->state, asker->side, asked, scratch))
        return NULL;
    return scratch;
}

bool test_narrow(const Asker *asker, const Test *test, uint64_t *cells)
{
    Bitset scratch;
    const uint64_t *found = cells_of(asker, test, cells, scratch);
    uint64_t any = 0;
    for (int i = 0; i < bitset_words(asker->position->game); i++) {
        for (uint64_t bits = found ? 0 : cells[i]; bits; bits &= bits - 1)
            if (!cell_passes(asker, test, 64 * i + __builtin_ctzll(bits)))
                cells[i] ^= bits & -bits;
        if (found)
            cells[i] &= test->negated ? ~found[i] : found[i];
        any |= cells[i];
    }
    return any;
}

static void write_cells(const Asker *asker, const Test *test, int words, uint64_t *out)
{
    const bool is_plain = is_plain_state(test) && !test->negated;
    for (int i = 0; i < words; i++)
        out[i] = is_plain ? position_word_of_state(asker->position, i, &test->state, asker->side)
                          : UINT64_MAX >> MAX(64 * (i + 1) - asker->position->game->cell_count, 0);
    if (!is_plain)
        test_narrow(asker, test, out);
}

void test_cells(const Asker *asker, const Test *test, uint64_t *out)
{
    write_cells(asker, test, bitset_words(asker->position->game), out);
}

/* ---- Formulas. Each of these adds to a set that starts empty. ---- */

static void find_all(const Asker *asker, const Formula *formula, uint64_t *out)
{
    test_cells(asker, formula->terms, out);
    bool any = !bitset_is_empty(out, bitset_words(asker->position->game));
    for (int term = 1; term < formula->term_count && any; term++)
        any = test_narrow(asker, &formula->terms[term], out);
}

static void find_any(const Asker *asker, const Formula *formula, uint64_t *out)
{
    const int words = bitset_words(asker->position->game);
    for (int term = 0; term < formula->term_count; term++) {
        Bitset cells;
        write_cells(asker, &formula->terms[term], words, cells);
        for (int i = 0; i < words; i++)
            out[i] |= cells[i];
    }
}

static void find_shapes(const Asker *asker, const Formula *formula, uint64_t *out)
{
    const int words = bitset_words(asker->position->game);
    Bitset terms[2];
    write_cells(asker, formula->terms, words, terms[0]);
    if (bitset_is_empty(terms[0], words))
        return;
    if (formula->term_count > 1)
        write_cells(asker, &formula->terms[1], words, terms[1]);
    shapes_find(formula, asker->side, words, terms[0], terms[1], out);
}

static void find_first(const Asker *asker, const Formula *formula, uint64_t *out)
{
    const int words = bitset_words(asker->position->game);
    Bitset cells;
    write_cells(asker, formula->terms, words, cells);
    for (int i = 0; i < words; i++)
        if ((out[i] = cells[i] & -cells[i]))
            return;
}

/* Like `observed by`, this holds nowhere while one of the two is being judged. */
static void find_observing(const Asker *asker, const Formula *formula, uint64_t *out)
{
    if (asker->position->observing)
        return;
    Bitset targets;
    test_cells(asker, formula->terms, targets);
    for (int i = 0; i < bitset_words(asker->position->game); i++)
        for (uint64_t bits = targets[i]; bits; bits &= bits - 1)
            add_observers(asker->position, 64 * i + __builtin_ctzll(bits), out);
}

static void find_visited(const Asker *asker, uint64_t *out)
{
    const bg_position *position = asker->position;
    for (int i = 0; i < position->stages_made; i++) {
        const Record *stage = position_now(position) - i;
        if (stage->from != BG_NONE)
            bits_add(out, stage->from);
        bits_add(out, stage->to);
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
            bits_add(out, position->changes.items[i].slot);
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
        for (int i = 0; i < bitset_words(asker->position->game); i++)
            out[i] = formula->cells[asker->side][i];
        break;
    case FORMULA_BESIDE:
    case FORMULA_ROW:
    case FORMULA_CHAIN:
        find_shapes(asker, formula, out);
        break;
    case FORMULA_FIRST:
        find_first(asker, formula, out);
        break;
    case FORMULA_OBSERVING:
        find_observing(asker, formula, out);
        break;
    case FORMULA_ORIGIN:
        if (asker->origin != BG_NONE)
            bits_add(out, asker->origin);
        break;
    case FORMULA_VISITED:
        find_visited(asker, out);
        break;
    case FORMULA_TAKEN:
        find_taken(asker, out);
        break;
    }
}

/* ---- What is kept: for each formula and side, a stamp and then the set ---- */

enum { STAMP_ASKED = 1, STAMP_FOUND = 3 };

/* Tells apart all the states in which a formula could stand for other cells. Its two low bits are
 * free, to say whether the set has been found there, or only one cell has been asked about. */
ALWAYS_INLINE uint64_t stamp_of(const Asker *asker, const Formula *formula)
{
    const bg_position *position = asker->position;
    uint64_t state = position->edits << 14 | (uint64_t)position->observing << 13 |
                     (formula->uses & USES_ORIGIN ? (uint64_t)(asker->origin + 1) : 0);
    uint64_t past = (uint64_t)position->records.count << 32 ^ position->horizon;
    return (position_now(position)->serial + state * 0x9E3779B97F4A7C15U +
            past * 0xBF58476D1CE4E5B9U)
           << 2;
}

ALWAYS_INLINE uint64_t *kept_for(const Asker *asker, const Formula *formula)
{
    bg_position *position = asker->position;
    const int index = formula->number * position->game->side_count + asker->side;
    position->read_history = true; /* the terms may have read it when the set was found */
    return &position->found_sets[(ptrdiff_t)index * (position->words + 1)];
}

/* A term that observes may ask for the same formula, so the set is kept only once it is whole. */
__attribute__((noinline)) static void find_and_keep(const Asker *asker, const Formula *formula,
                                                    uint64_t *kept)
{
    const int words = bitset_words(asker->position->game);
    Bitset found;
    clear(found, words);
    find(asker, formula, found);
    kept[0] = stamp_of(asker, formula) | STAMP_FOUND;
    for (int i = 0; i < words; i++)
        kept[1 + i] = found[i];
}

const uint64_t *formula_cells(const Asker *asker, const Formula *formula)
{
    uint64_t *kept = kept_for(asker, formula);
    if (*kept != (stamp_of(asker, formula) | STAMP_FOUND))
        find_and_keep(asker, formula, kept);
    return kept + 1;
}

/* Whether a cell is in a set, if that can be told for less than the whole set costs. */
__attribute__((noinline)) static Answer formula_has(const Asker *asker, const Formula *formula,
                                                    Cell cell)
{
    if (formula->type == FORMULA_ROW && formula->patterns[asker->side].runs) {
        Bitset members;
        test_cells(asker, formula->terms, members);
        return row_has(formula, asker->side, members, cell) ? YES : NO;
    }
    if (formula->type != FORMULA_ALL && formula->type != FORMULA_ANY)
        return MAYBE;
    const bool deciding = formula->type == FORMULA_ANY;
    for (int term = 0; term < formula->term_count; term++)
        if (cell_passes(asker, &formula->terms[term], cell) == deciding)
            return deciding ? YES : NO;
    return deciding ? NO : YES;
}

__attribute__((noinline)) static bool cell_is_in_sets(const Asker *asker, const Test *test,
                                                      Cell cell)
{
    Bitset scratch;
    return bits_have(cells_of_set(asker, test, scratch), cell);
}

/* After a stage, often only one cell is asked about. So the first question in a position is
 * answered by itself, and the whole set is found only if a second cell follows. */
bool cell_is_in_set(const Asker *asker, const Test *test, Cell cell)
{
    if (test->state.who != WHO_FRIEND)
        return cell_is_in_sets(asker, test, cell);
    uint64_t *kept = kept_for(asker, test->set);
    const uint64_t stamp = stamp_of(asker, test->set);
    if (*kept == (stamp | STAMP_FOUND))
        return bits_have(kept + 1, cell);
    if (*kept == (stamp | STAMP_ASKED) && kept[1] / 2 == (uint64_t)cell)
        return kept[1] % 2;
    const Answer answer =
        *kept == (stamp | STAMP_ASKED) ? MAYBE : formula_has(asker, test->set, cell);
    if (answer != MAYBE) {
        kept[0] = stamp | STAMP_ASKED;
        kept[1] = 2 * (uint64_t)cell + (answer == YES);
        return answer == YES;
    }
    find_and_keep(asker, test->set, kept);
    return bits_have(kept + 1, cell);
}

int set_size(const Asker *asker, const Formula *formula)
{
    return bitset_count(formula_cells(asker, formula), bitset_words(asker->position->game));
}
