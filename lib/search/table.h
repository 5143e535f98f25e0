/* A transposition table: 56 bits of value for each 64-bit key.
 *
 * It begins small, so that short searches stay in the cache, and doubles as it fills until it
 * reaches its limit or memory runs out. From then on, a new entry replaces the one of its bucket
 * that stands for the least work. */
#pragma once

#include "base/error.h"

enum { TABLE_BUCKET = 4, TABLE_VALUE_BITS = 56 };
#define TABLE_MOST_VALUE ((UINT64_C(1) << TABLE_VALUE_BITS) - 1)

typedef struct {
    uint64_t key;
    uint64_t value : TABLE_VALUE_BITS;
    uint64_t work : 8; /* 0 in an empty entry */
} TableEntry;

typedef struct {
    TableEntry *entries;
    size_t count, limit; /* of entries; `count` is a power of two */
    size_t used;
} Table;

bg_status table_init(Table *table, size_t most_bytes, bg_error *error);
void table_destroy(Table *table);
/* Leaves it as table_init did. */
void table_clear(Table *table);

static inline TableEntry *table_bucket(const Table *table, uint64_t key)
{
    return &table->entries[(key >> 20) * TABLE_BUCKET & (table->count - 1)];
}

static inline bool table_find(const Table *table, uint64_t key, uint64_t *value)
{
    const TableEntry *bucket = table_bucket(table, key);
    for (int i = 0; i < TABLE_BUCKET; i++)
        if (bucket[i].key == key && bucket[i].work) {
            *value = bucket[i].value;
            return true;
        }
    return false;
}

/* `depth` measures the work that the value took, from 0. */
void table_store(Table *table, uint64_t key, uint64_t value, int depth);
