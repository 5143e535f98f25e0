/* The index has an entry for each record, chained by key. Making and taking back a move do not
 * touch it: it catches up when it is asked, and knows a stale entry by its serial. Only plies with
 * the same pieces are compared in full, and only once there are enough of them. */
#include "play/repetition.h"

#include <string.h>

enum { FEWEST_BUCKETS = 256 };

/* Links are an entry's number plus one, or 0 for none. */
typedef struct {
    uint64_t serial, key;
    uint32_t next_in_bucket;
    uint32_t alike; /* the last earlier entry with the same key */
    int times;      /* the entries with this key so far */
} Entry;

struct PlyIndex {
    ARRAY(Entry) entries;
    ARRAY(uint32_t) buckets;
};

void ply_index_free(PlyIndex *index)
{
    if (!index)
        return;
    array_destroy(&index->entries);
    array_destroy(&index->buckets);
    free(index);
}

static uint32_t *bucket_of(const PlyIndex *index, uint64_t key)
{
    return &index->buckets.items[key >> 32 & (index->buckets.count - 1)];
}

void position_prefetch_repeats(const bg_position *position)
{
    const PlyIndex *index = position->ply_index;
    if (!index || !index->entries.count)
        return;
    __builtin_prefetch(&index->entries.items[index->entries.count - 1]);
    __builtin_prefetch(&index->entries.items[index->entries.count]);
    __builtin_prefetch(
        bucket_of(index, position_now(position)->key + position_now(position)->turn));
}

static void add_entry(PlyIndex *index, const Record *record)
{
    Entry *entries = index->entries.items;
    uint64_t key = record->key + record->turn;
    uint32_t *bucket = bucket_of(index, key), alike = *bucket;
    while (alike && entries[alike - 1].key != key)
        alike = entries[alike - 1].next_in_bucket;
    entries[index->entries.count++] =
        (Entry){record->serial, key, *bucket, alike, alike ? entries[alike - 1].times + 1 : 1};
    *bucket = (uint32_t)index->entries.count;
}

/* Empties the index if it has too few buckets for so many entries. */
static bool make_room(PlyIndex *index, size_t count)
{
    if (!index->entries.items || count > index->buckets.count) {
        size_t size = FEWEST_BUCKETS;
        while (size < 2 * count)
            size *= 2;
        index->entries.count = index->buckets.count = 0;
        if (!array_reserve(&index->buckets, size) || !array_reserve(&index->entries, size))
            return false;
        memset(index->buckets.items, 0, size * sizeof *index->buckets.items);
        index->buckets.count = size;
    }
    return index->entries.items;
}

/* Entry 0 is of the record at which moves can no longer be taken back. */
static bool catch_up(bg_position *position)
{
    const Record *records = &position->records.items[position->floor - 1];
    size_t count = position->records.count - position->floor + 1;
    if (!position->ply_index)
        position->ply_index = calloc(1, sizeof(PlyIndex));
    PlyIndex *index = position->ply_index;
    if (!index || !make_room(index, count))
        return false;
    for (; index->entries.count; index->entries.count--) {
        size_t last = index->entries.count - 1;
        const Entry *entry = &index->entries.items[last];
        if (last < count && entry->serial == records[last].serial)
            break;
        *bucket_of(index, entry->key) = entry->next_in_bucket;
    }
    while (index->entries.count < count)
        add_entry(index, &records[index->entries.count]);
    return true;
}

/* Compares the position with that of each earlier entry with its key, until enough are equal. */
static bg_status confirm(bg_position *position, bg_position *past, int times, size_t *ago,
                         bg_error *error)
{
    const PlyIndex *index = position->ply_index;
    size_t now = index->entries.count, link = now;
    while (times > 1 && (link = index->entries.items[link - 1].alike)) {
        if (!position_copy_recent(past, position, now - link + (size_t)position->game->memory))
            return fail_memory(error);
        for (size_t back = now - link; back; back--)
            position_undo(past);
        bool equal = false;
        TRY(bg_position_equal(position, past, &equal, error));
        times -= equal;
    }
    *ago = link ? now - link : SIZE_MAX;
    return BG_OK;
}

bg_status position_repeats(bg_position *position, int times, size_t *ago, bg_error *error)
{
    if (!catch_up(position))
        return fail_memory(error);
    const PlyIndex *index = position->ply_index;
    ASSERT(index->entries.items[index->entries.count - 1].serial == position_now(position)->serial);
    *ago = SIZE_MAX;
    if (index->entries.items[index->entries.count - 1].times < times)
        return BG_OK;
    bg_position *past;
    TRY(position_create(position->game, &past, error));
    bg_status status = confirm(position, past, times, ago, error);
    bg_position_free(past);
    return status;
}
