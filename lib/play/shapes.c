/* All here is inline, so that it is built for each of the common numbers of words. */
#include "play/shapes.h"

#include "play/make.h"

/* A set with as many empty words on each side as it has, and one more: any shift stays inside. */
typedef uint64_t Padded[3 * COUNT_OF((Bitset){0}) + 1];

ALWAYS_INLINE void pad(const uint64_t *set, int words, uint64_t *padded)
{
    for (int i = 0; i < words; i++) {
        padded[i] = padded[2 * words + i + 1] = 0;
        padded[words + i] = set[i];
    }
    padded[(ptrdiff_t)2 * words] = 0;
}

/* A word of the set of cells whose number plus `offset` is in a set. */
ALWAYS_INLINE uint64_t shifted(const uint64_t *padded, int words, int word, int offset)
{
    unsigned first = (unsigned)(64 * words + offset), bit = first % 64;
    const uint64_t *pair = &padded[first / 64 + (unsigned)word];
    return pair[0] >> bit | pair[1] << 1 << (63 - bit);
}

ALWAYS_INLINE void add_beside(PatternList steps, int words, const uint64_t *set,
                              uint64_t *restrict out)
{
    Padded padded;
    pad(set, words, padded);
    for (size_t step = 0; step < steps.count; step++)
        for (int i = 0; i < words; i++)
            out[i] |=
                steps.items[step].starts[i] & shifted(padded, words, i, *steps.items[step].offsets);
}

ALWAYS_INLINE void add_rows(PatternList rows, int length, int words, const uint64_t *set,
                            uint64_t *out)
{
    Padded members, padded;
    pad(set, words, members);
    FOR_EACH (row, &rows) {
        Bitset starts;
        for (int i = 0; i < words; i++)
            starts[i] = row->starts[i] & set[i];
        for (int n = 0; n < length - 1 && !bitset_is_empty(starts, words); n++)
            for (int i = 0; i < words; i++)
                starts[i] &= shifted(members, words, i, row->offsets[n]);
        if (bitset_is_empty(starts, words))
            continue;
        pad(starts, words, padded);
        for (int n = 0; n < length; n++)
            for (int i = 0; i < words; i++)
                out[i] |= shifted(padded, words, i, n ? -row->offsets[n - 1] : 0);
    }
}

/* `reach` starts with some seeds, and gains the members that are joined to those of them that are
 * members, and all the neighbours of both. */
ALWAYS_INLINE void flood(PatternList steps, int words, const uint64_t *members, uint64_t *reach)
{
    Bitset group;
    for (int i = 0; i < words; i++)
        group[i] = 0;
    for (;;) {
        uint64_t grown = 0;
        for (int i = 0; i < words; i++) {
            grown |= (reach[i] & members[i]) ^ group[i];
            group[i] = reach[i] & members[i];
        }
        if (!grown)
            return;
        add_beside(steps, words, group, reach);
    }
}

ALWAYS_INLINE void add_touching(PatternList steps, int words, const uint64_t *members,
                                const uint64_t *targets, uint64_t *out)
{
    Bitset reach;
    for (int i = 0; i < words; i++)
        reach[i] = targets[i];
    add_beside(steps, words, targets, reach);
    flood(steps, words, members, reach);
    for (int i = 0; i < words; i++)
        out[i] |= reach[i] & members[i];
}

ALWAYS_INLINE void add_counted(const Formula *formula, PatternList steps, int words,
                               const uint64_t *members, const uint64_t *targets, uint64_t *out)
{
    Bitset left, reach, touched;
    for (int i = 0; i < words; i++)
        left[i] = members[i];
    for (int word = 0; word < words; word++)
        while (left[word]) {
            for (int i = 0; i < words; i++)
                reach[i] = i == word ? left[i] & -left[i] : 0;
            flood(steps, words, members, reach);
            for (int i = 0; i < words; i++)
                touched[i] = reach[i] & targets[i];
            int count = bitset_count(touched, words);
            bool wanted = count >= formula->low && count <= formula->high;
            for (int i = 0; i < words; i++) {
                out[i] |= wanted ? reach[i] & members[i] : 0;
                left[i] &= ~reach[i];
            }
        }
}

ALWAYS_INLINE void find(const Formula *formula, int side, int words, const uint64_t *first,
                        const uint64_t *second, uint64_t *out)
{
    PatternList patterns = formula->patterns[side];
    if (formula->type == FORMULA_BESIDE)
        add_beside(patterns, words, first, out);
    else if (formula->type == FORMULA_ROW)
        add_rows(patterns, formula->length, words, first, out);
    else if (formula->low == 1 && formula->high == UNLIMITED)
        add_touching(patterns, words, first, second, out);
    else
        add_counted(formula, patterns, words, first, second, out);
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
