/* All here is inline, so that it is built for each of the common numbers of words. */
#include "play/shapes.h"

/* A word of the set of cells whose number plus `offset` is in a set. Numbers wrap round. */
ALWAYS_INLINE uint64_t shifted(const uint64_t *set, int words, int word, int offset)
{
    const unsigned bit = (unsigned)offset % 64;
    if (words == 1)
        return set[0] >> bit | set[0] << (-bit % 64);
    if (words == 2) {
        const bool same = !((unsigned)offset & 64) == !word;
        return (same ? set[0] : set[1]) >> bit | (same ? set[1] : set[0]) << 1 << (63 - bit);
    }
    int low = word + (int)((unsigned)(offset + (offset < 0 ? 64 * words : 0)) / 64);
    low = low - (low >= words ? words : 0);
    const int high = low + 1 == words ? 0 : low + 1;
    return set[low] >> bit | set[high] << 1 << (63 - bit);
}

ALWAYS_INLINE void add_beside(PatternList steps, int words, const uint64_t *set,
                              uint64_t *restrict out)
{
    for (const Pattern *step = steps.items; step < steps.items + steps.count; step++)
        for (int i = 0; i < words; i++)
            out[i] |= step->starts[i] & shifted(set, words, i, step->offsets[1]);
}

ALWAYS_INLINE void add_rows(PatternList rows, int length, int words, const uint64_t *set,
                            uint64_t *restrict out)
{
    for (const Pattern *row = rows.items; row < rows.items + rows.count; row++) {
        Bitset starts;
        for (int i = 0; i < words; i++)
            starts[i] = row->starts[i] & set[i];
        for (int n = 1; n < length && !bitset_is_empty(starts, words); n++)
            for (int i = 0; i < words; i++)
                starts[i] &= shifted(set, words, i, row->offsets[n]);
        for (int n = 0; !bitset_is_empty(starts, words) && n < length; n++)
            for (int i = 0; i < words; i++)
                out[i] |= shifted(starts, words, i, -row->offsets[n]);
    }
}

/* ---- Chains ---- */

/* A group of members gains all that are joined to it. */
ALWAYS_INLINE void flood(PatternList steps, int words, const uint64_t *members,
                         uint64_t *restrict group)
{
    const Pattern *const end = steps.items + steps.count, *step = steps.items;
    for (size_t idle = 0; idle < steps.count; step = step + 1 == end ? steps.items : step + 1) {
        Bitset joined;
        uint64_t grown = 0;
        for (int i = 0; i < words; i++)
            grown |= joined[i] = step->starts[i] & members[i] & ~group[i] &
                                 shifted(group, words, i, step->offsets[1]);
        for (int i = 0; i < words; i++)
            group[i] |= joined[i];
        idle = grown ? 0 : idle + 1;
    }
}

/* Finds the cells that by themselves touch at least one of the targets, and at least two. */
ALWAYS_INLINE void find_touching(PatternList steps, int words, const uint64_t *targets,
                                 uint64_t *restrict one, uint64_t *restrict two)
{
    for (int i = 0; i < words; i++) {
        one[i] = targets[i];
        two[i] = 0;
    }
    for (const Pattern *step = steps.items; step < steps.items + steps.count; step++)
        for (int i = 0; i < words; i++) {
            uint64_t touching = step->starts[i] & shifted(targets, words, i, step->offsets[1]);
            two[i] |= one[i] & touching;
            one[i] |= touching;
        }
}

ALWAYS_INLINE bool is_wanted(const Formula *chain, int count)
{
    return count >= chain->low && count <= chain->high;
}

/* Moves the chains of some seeds out of `left`, and into `out` if they touch a wanted number. With
 * no targets, that is taken to be `count`. */
ALWAYS_INLINE void sort_chains(const Formula *chain, PatternList steps, int words,
                               const uint64_t *seeds, const uint64_t *targets, int count,
                               uint64_t *left, uint64_t *out)
{
    Bitset group, reach;
    for (int i = 0; i < words; i++)
        group[i] = seeds[i] & left[i];
    if (bitset_is_empty(group, words))
        return;
    flood(steps, words, left, group);
    if (targets) {
        for (int i = 0; i < words; i++)
            reach[i] = group[i];
        add_beside(steps, words, group, reach);
        for (int i = 0; i < words; i++)
            count += count_bits(reach[i] & targets[i]);
    }
    for (int i = 0; i < words; i++) {
        out[i] |= is_wanted(chain, count) ? group[i] : 0;
        left[i] &= ~group[i];
    }
}

/* Likewise the chains of one cell, among those that touch just one target. */
ALWAYS_INLINE void sort_single_cells(const Formula *chain, PatternList steps, int words,
                                     const uint64_t *touching, uint64_t *left, uint64_t *out)
{
    Bitset joined;
    for (int i = 0; i < words; i++)
        joined[i] = 0;
    add_beside(steps, words, left, joined);
    for (int i = 0; i < words; i++) {
        const uint64_t single = left[i] & touching[i] & ~joined[i];
        out[i] |= is_wanted(chain, 1) ? single : 0;
        left[i] ^= single;
    }
}

/* Most often all counts from one, or from two, have the same answer. The chains in which a single
 * cell touches so many are then flooded together, and only the others are counted one by one. */
ALWAYS_INLINE void add_chains(const Formula *chain, PatternList steps, int words,
                              const uint64_t *members, const uint64_t *targets, uint64_t *out)
{
    const int alike_from = chain->high == UNLIMITED ? chain->low : chain->high + 1;
    Bitset left, one, two;
    for (int i = 0; i < words; i++)
        left[i] = members[i];
    find_touching(steps, words, targets, one, two);
    if (alike_from <= 2)
        sort_chains(chain, steps, words, alike_from == 2 ? two : one, NULL, 2, left, out);
    if (alike_from == 2)
        sort_single_cells(chain, steps, words, one, left, out);
    for (int word = 0; word < words; word++)
        for (uint64_t bits; (bits = left[word] & one[word]);) {
            for (int i = 0; i < words; i++)
                two[i] = i == word ? bits & -bits : 0;
            sort_chains(chain, steps, words, two, targets, 0, left, out);
        }
    for (int i = 0; is_wanted(chain, 0) && i < words; i++)
        out[i] |= left[i];
}

ALWAYS_INLINE void find(const Formula *formula, int side, int words, const uint64_t *first,
                        const uint64_t *second, uint64_t *out)
{
    PatternList patterns = formula->patterns[side];
    if (formula->type == FORMULA_BESIDE)
        add_beside(patterns, words, first, out);
    else if (formula->type == FORMULA_ROW)
        add_rows(patterns, formula->length, words, first, out);
    else
        add_chains(formula, patterns, words, first, second, out);
}

void shapes_find(const Formula *formula, int side, int words, const uint64_t *first,
                 const uint64_t *second, uint64_t *out)
{
    if (words == 1)
        find(formula, side, 1, first, second, out);
    else if (words == 2)
        find(formula, side, 2, first, second, out);
    else
        find(formula, side, words, first, second, out);
}

bool row_has(const Formula *row, int side, const uint64_t *members, Cell cell)
{
    const PatternList rows = row->patterns[side];
    for (uint32_t at = rows.first_run[cell]; at < rows.first_run[cell + 1]; at++) {
        const int *offsets = rows.items[rows.runs[at].pattern].offsets;
        int n = 0;
        while (n < row->length && bits_have(members, rows.runs[at].start + offsets[n]))
            n++;
        if (n == row->length)
            return true;
    }
    return false;
}

ALWAYS_INLINE void add_nearly(PatternList rows, int length, int words, const uint64_t *members,
                              uint64_t *restrict out)
{
    for (const Pattern *row = rows.items; row < rows.items + rows.count; row++) {
        Bitset whole, nearly;
        for (int i = 0; i < words; i++) {
            whole[i] = nearly[i] = row->starts[i];
            for (int n = 0; n < length; n++) {
                const uint64_t held = shifted(members, words, i, row->offsets[n]);
                nearly[i] = whole[i] | (nearly[i] & held);
                whole[i] &= held;
            }
        }
        for (int n = 0; !bitset_is_empty(nearly, words) && n < length; n++)
            for (int i = 0; i < words; i++)
                out[i] |= shifted(nearly, words, i, -row->offsets[n]);
    }
}

void row_add_nearly(const Formula *row, int side, int words, const uint64_t *members, uint64_t *out)
{
    if (words == 1)
        add_nearly(row->patterns[side], row->length, 1, members, out);
    else
        add_nearly(row->patterns[side], row->length, words, members, out);
}
