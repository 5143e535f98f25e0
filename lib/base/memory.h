/* Memory: arenas for what lives and dies together, and arrays that grow. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* A zeroed Arena is empty and ready. Its blocks never move, and are freed all at once. */
typedef struct {
    struct ArenaBlock *blocks;
    size_t size; /* bytes held */
} Arena;

/* These return NULL when memory runs out. arena_alloc zeroes what it returns. */
void *arena_alloc(Arena *arena, size_t count, size_t size);
void *arena_copy(Arena *arena, const void *items, size_t count, size_t size);
char *arena_string(Arena *arena, const char *text, size_t length);
/* Frees all, but keeps one block for what comes next. */
void arena_reset(Arena *arena);
void arena_destroy(Arena *arena);

/* A zeroed ARRAY is empty and ready. The macros evaluate `array` more than once. */
#define ARRAY(type)                                                                                \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type */                              \
        size_t count, capacity;                                                                    \
    }

/* Makes room for `extra` more items. False when memory runs out, with the array unchanged. */
#define array_reserve(array, extra)                                                                \
    ((array)->capacity - (array)->count >= (size_t)(extra) ||                                      \
     array_grow(&(array)->items, &(array)->capacity, (array)->count + (size_t)(extra),             \
                sizeof *(array)->items))
#define array_push(array, ...)                                                                     \
    (array_reserve(array, 1) && ((array)->items[(array)->count] = (__VA_ARGS__), ++(array)->count))
#define array_destroy(array)                                                                       \
    (free((array)->items), (array)->items = NULL, (array)->count = (array)->capacity = 0)

/* Points `item` at each item of anything that has `items` and `count`. */
#define FOR_EACH(item, array)                                                                      \
    for (__typeof__((array)->items + 0) item = (array)->items; /* NOLINT: declares a name */       \
         (item) && (item) < (array)->items + (array)->count; (item)++)

bool array_grow(void *items_address, size_t *capacity, size_t needed, size_t size);

/* Folds `value` into a 64-bit hash, with the finaliser of the SplitMix64 generator. */
static inline uint64_t hash_mix(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) + 0x9E3779B97F4A7C15U;
    hash = (hash ^ (hash >> 30)) * 0xBF58476D1CE4E5B9U;
    hash = (hash ^ (hash >> 27)) * 0x94D049BB133111EBU;
    return hash ^ (hash >> 31);
}
