/* Sets of cells, WORDS words wide. The operators & | ^ ~ work on them at every width. */
#pragma once

#include "play/make.h"

#include <string.h>
#ifdef __BMI2__
#include <immintrin.h>
#endif

#define JOIN_(a, b) a##_##b
#define JOIN(a, b) JOIN_(a, b)
/* The name of something that is built once for each width. */
#define PER_WIDTH(name) JOIN(name, WORDS)

#if WORDS == 1
typedef uint64_t Set;
#define set_word(set, index) ((void)(index), (set))
#elif WORDS == 2 && defined(__SIZEOF_INT128__)
__extension__ typedef unsigned __int128 Set __attribute__((aligned(8)));
#define set_word(set, index) ((uint64_t)((set) >> 64 * (index)))
#else
#define SETS_ARE_VECTORS
typedef uint64_t Set __attribute__((vector_size(8 * WORDS), aligned(8)));
#define set_word(set, index) ((set)[index])
#endif

#define NO_CELLS ((Set){0})
#define ALL_CELLS (~NO_CELLS)

ALWAYS_INLINE Set set_load(const uint64_t *words)
{
#if WORDS == 2 && !defined(SETS_ARE_VECTORS)
    return (Set)words[1] << 64 | words[0];
#else
    Set set;
    memcpy(&set, words, sizeof set);
    return set;
#endif
}

ALWAYS_INLINE Set set_of(Cell cell)
{
#ifdef SETS_ARE_VECTORS
    Set index = NO_CELLS;
    for (int i = 0; i < WORDS; i++)
        index[i] = (uint64_t)i;
    return (Set)(index == (uint64_t)(cell >> 6)) & UINT64_C(1) << (cell & 63);
#else
    return (Set)1 << (cell & (64 * WORDS - 1));
#endif
}

ALWAYS_INLINE bool set_any(Set set)
{
#if WORDS == 4 && defined(__BMI2__)
    return !_mm256_testz_si256((__m256i)set, (__m256i)set);
#else
    uint64_t any = 0;
    for (int i = 0; i < WORDS; i++)
        any |= set_word(set, i);
    return any;
#endif
}

ALWAYS_INLINE bool set_has(Set set, Cell cell)
{
    return set_any(set & set_of(cell));
}

ALWAYS_INLINE int set_count(Set set)
{
    int count = 0;
    for (int i = 0; i < WORDS; i++)
        count += __builtin_popcountll(set_word(set, i));
    return count;
}

/* The lowest cell of a set that has some. */
ALWAYS_INLINE Cell set_first(Set set)
{
    int i = 0;
    while (i < WORDS - 1 && !set_word(set, i))
        i++;
    return 64 * i + __builtin_ctzll(set_word(set, i));
}

/* The union of a[i] & b[i], over an even number of sets. */
ALWAYS_INLINE Set sets_meet(const Set *a, const uint64_t *b, ptrdiff_t count)
{
    Set met = NO_CELLS;
    const Set *end = a + count;
#pragma GCC unroll 1
    do {
        met |= (a[0] & set_load(b)) | (a[1] & set_load(b + WORDS));
        b += 2 * WORDS;
    } while ((a += 2) < end);
    return met;
}

/* Gathers the bits of `word` that `mask` picks, into the low end. */
ALWAYS_INLINE uint64_t gather_bits(uint64_t word, uint64_t mask)
{
#ifdef __BMI2__
    return _pext_u64(word, mask);
#else
    uint64_t gathered = 0;
    for (uint64_t bit = 1; word & mask; bit <<= 1, mask &= mask - 1)
        gathered |= word & mask & -mask ? bit : 0;
    return gathered;
#endif
}

/* Sets `cell` to each member of a set, which is read once. `break` does not leave this loop. */
#define FOR_EACH_BIT(cell, set)                                                                    \
    for (struct {                                                                                  \
             Set all;                                                                              \
             int word;                                                                             \
         } cell##_at = {set, 0};                                                                   \
         cell##_at.word < WORDS; cell##_at.word++)                                                 \
        for (uint64_t cell##_bits = set_word(cell##_at.all, cell##_at.word); cell##_bits;          \
             cell##_bits &= cell##_bits - 1)                                                       \
            for (Cell cell = 64 * cell##_at.word + __builtin_ctzll(cell##_bits), cell##_once = 1;  \
                 cell##_once; cell##_once = 0) /* NOLINT: a name */
