/* Sets of small numbers, as arrays of 64-bit words. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define ALWAYS_INLINE static inline __attribute__((always_inline))

ALWAYS_INLINE bool bits_have(const uint64_t *bits, int number)
{
    return bits[(unsigned)number / 64] >> ((unsigned)number % 64) & 1;
}

ALWAYS_INLINE void bits_add(uint64_t *bits, int number)
{
    bits[(unsigned)number / 64] |= UINT64_C(1) << ((unsigned)number % 64);
}

/* On x86-64 without the instruction, the compiler's own would be a call. */
ALWAYS_INLINE int count_bits(uint64_t word)
{
#if defined(__x86_64__) && !defined(__POPCNT__)
    word -= word >> 1 & 0x5555555555555555U;
    word = (word & 0x3333333333333333U) + (word >> 2 & 0x3333333333333333U);
    return (int)(((word + (word >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U >> 56);
#else
    return __builtin_popcountll(word);
#endif
}
