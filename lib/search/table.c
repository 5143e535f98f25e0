#include "search/table.h"

#include <string.h>

#include "base/memory.h"

enum { FIRST_COUNT = 1 << 12 };

static size_t first_count(const Table *table)
{
    size_t count = FIRST_COUNT;
    while (count > table->limit && count > TABLE_BUCKET)
        count /= 2;
    return count;
}

bg_status table_init(Table *table, size_t most_bytes, bg_error *error)
{
    *table = (Table){.limit = sandbox_limit_memory(most_bytes) / sizeof(TableEntry)};
    table->count = first_count(table);
    table->entries = calloc(table->count, sizeof(TableEntry));
    return table->entries ? BG_OK : fail_memory(error);
}

void table_destroy(Table *table)
{
    free(table->entries);
}

void table_clear(Table *table)
{
    table->count = first_count(table);
    table->used = 0;
    memset(table->entries, 0, table->count * sizeof(TableEntry));
}

/* In place: each entry either stays, or moves to the same place in the new half. */
static void double_table(Table *table)
{
    size_t half = table->count;
    TableEntry *entries = realloc(table->entries, 2 * half * sizeof *entries);
    if (!entries) {
        table->limit = half;
        return;
    }
    table->entries = entries;
    table->count = 2 * half;
    for (size_t i = 0; i < half; i++) {
        TableEntry entry = entries[i];
        bool moves = table_bucket(table, entry.key) >= entries + half;
        entries[i] = moves ? (TableEntry){0} : entry;
        entries[half + i] = moves ? entry : (TableEntry){0};
    }
}

void table_store(Table *table, uint64_t key, uint64_t value, int depth)
{
    if (table->used > table->count / 2 && table->count <= table->limit / 2)
        double_table(table);
    TableEntry *bucket = table_bucket(table, key), *entry = bucket;
    for (int i = 1; i < TABLE_BUCKET && entry->key != key; i++)
        if (bucket[i].key == key || bucket[i].work < entry->work)
            entry = &bucket[i];
    table->used += !entry->work;
    *entry = (TableEntry){key, value & TABLE_MOST_VALUE, (uint8_t)MIN(depth + 1, UINT8_MAX)};
}
