#include "base/memory.h"

#include <stdalign.h>
#include <string.h>

#include "base/sandbox.h"

enum { BLOCK_SIZE = 32 * 1024, BYTES_PER_WORK = 32 };

typedef struct ArenaBlock {
    struct ArenaBlock *next;
    size_t used, size;
    alignas(max_align_t) unsigned char bytes[];
} ArenaBlock;

/* A large request gets a block of its own, behind the one that is being filled. */
static ArenaBlock *add_block(Arena *arena, size_t bytes)
{
    bool alone = bytes > BLOCK_SIZE / 4;
    size_t size = alone ? bytes : BLOCK_SIZE;
    ArenaBlock *block =
        sandbox_may_hold(arena->size + size) ? calloc(1, sizeof *block + size) : NULL;
    if (!block)
        return NULL;
    ArenaBlock **link = alone && arena->blocks ? &arena->blocks->next : &arena->blocks;
    block->size = size;
    block->next = *link;
    *link = block;
    arena->size += size;
    return block;
}

void *arena_alloc(Arena *arena, size_t count, size_t size)
{
    if ((size && count > SIZE_MAX / 2 / size) || !sandbox_spend(1 + count * size / BYTES_PER_WORK))
        return NULL;
    size_t bytes = (count * size + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    ArenaBlock *block = arena->blocks;
    if (!block || block->size - block->used < bytes)
        block = add_block(arena, bytes);
    if (!block)
        return NULL;
    block->used += bytes;
    return block->bytes + block->used - bytes;
}

void *arena_copy(Arena *arena, const void *items, size_t count, size_t size)
{
    void *copy = arena_alloc(arena, count, size);
    if (copy && count)
        memcpy(copy, items, count * size);
    return copy;
}

char *arena_string(Arena *arena, const char *text, size_t length)
{
    char *copy = arena_alloc(arena, length + 1, 1);
    if (copy && length)
        memcpy(copy, text, length);
    return copy;
}

void arena_reset(Arena *arena)
{
    ArenaBlock *kept = arena->blocks;
    if (!kept)
        return;
    arena->blocks = kept->next;
    arena_destroy(arena);
    memset(kept->bytes, 0, kept->used);
    *kept = (ArenaBlock){.size = kept->size};
    *arena = (Arena){kept, kept->size};
}

void arena_destroy(Arena *arena)
{
    while (arena->blocks) {
        ArenaBlock *block = arena->blocks;
        arena->blocks = block->next;
        free(block);
    }
    arena->size = 0;
}

bool array_grow(void *items_address, size_t *capacity, size_t needed, size_t size)
{
    size_t grown = MAX(MAX(needed, 2 * *capacity), 8);
    if (grown > SIZE_MAX / 2 / size || !sandbox_may_hold(grown * size) ||
        !sandbox_spend(grown * size / BYTES_PER_WORK))
        return false;
    void *items = NULL;
    memcpy(&items, items_address, sizeof items);
    items = realloc(items, grown * size);
    if (!items)
        return false;
    memcpy(items_address, &items, sizeof items);
    *capacity = grown;
    return true;
}
