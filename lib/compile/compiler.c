#include "compile/compiler.h"

#include <string.h>

enum { FEWEST_MEMOS = 1024 };

/* In a table with open addressing. What is kept is remembered under itself, with no value. */
struct Memo {
    uint32_t hash, size;
    const void *key, *value;
};

bool compiler_has_room(Compiler *compiler, bool room)
{
    if (!room)
        compiler->status = BG_ERROR_MEMORY;
    return compiler_is_ok(compiler);
}

bool compiler_is_within(Compiler *compiler, bool within_limit)
{
    if (!within_limit && compiler_is_ok(compiler))
        compiler->status = BG_ERROR_LIMIT;
    return compiler_is_ok(compiler);
}

bool compiler_spend(Compiler *compiler, size_t work)
{
    compiler->work += work;
    compiler_has_room(compiler, sandbox_spend(4 * work));
    return compiler_is_within(compiler, compiler->work <= compiler->work_limit);
}

size_t compiler_size(const Compiler *compiler)
{
    return compiler->arena.size + compiler->memo_capacity * sizeof(Memo);
}

void *compiler_alloc(Compiler *compiler, Arena *arena, size_t count, size_t size)
{
    size_t total = compiler_size(compiler) + count * size;
    if (!compiler_is_within(compiler, arena == &compiler->scratch || total <= compiler->most_bytes))
        return NULL;
    void *bytes = arena_alloc(arena, count, size);
    compiler_has_room(compiler, bytes);
    return bytes;
}

static uint32_t hash_bytes(const void *bytes, size_t size)
{
    uint64_t hash = size, word = 0;
    const char *at = bytes;
    for (; size >= sizeof word; size -= sizeof word, at += sizeof word) {
        memcpy(&word, at, sizeof word);
        hash = (hash ^ hash >> 29 ^ word) * 0x9E3779B97F4A7C15U;
    }
    for (word = 0; size; size--)
        word = word << 8 | (uint8_t)*at++;
    return (uint32_t)hash_mix(hash, word);
}

/* The memo of a key, or the free one where it would go. `kept` tells the two uses apart. */
static Memo *find_memo(const Compiler *compiler, const void *key, size_t size, uint32_t hash,
                       bool kept)
{
    size_t mask = compiler->memo_capacity - 1;
    for (size_t at = hash & mask;; at = (at + 1) & mask) {
        Memo *memo = &compiler->memos[at];
        if (!memo->key || (memo->hash == hash && memo->size == size && !memo->value == kept &&
                           memcmp(memo->key, key, size) == 0))
            return memo;
    }
}

static bool make_room(Compiler *compiler)
{
    size_t old = compiler->memo_capacity, capacity = MAX(2 * old, (size_t)FEWEST_MEMOS);
    if (4 * compiler->memo_count < 3 * old)
        return true;
    Memo *memos = calloc(capacity, sizeof *memos);
    if (!memos)
        return compiler_has_room(compiler, false);
    for (size_t i = 0; i < old; i++) {
        size_t at = compiler->memos[i].hash & (capacity - 1);
        while (compiler->memos[i].key && memos[at].key)
            at = (at + 1) & (capacity - 1);
        if (compiler->memos[i].key)
            memos[at] = compiler->memos[i];
    }
    free(compiler->memos);
    compiler->memos = memos;
    compiler->memo_capacity = capacity;
    return true;
}

static const void *store(Compiler *compiler, const void *key, size_t size, const void *value)
{
    if (!make_room(compiler))
        return NULL;
    uint32_t hash = hash_bytes(key, size);
    Memo *memo = find_memo(compiler, key, size, hash, !value);
    void *copy = memo->key ? NULL : compiler_alloc(compiler, &compiler->arena, size, 1);
    if (copy) {
        *memo = (Memo){hash, (uint32_t)size, memcpy(copy, key, size), value};
        compiler->memo_count++;
    }
    return memo->key;
}

const void *compiler_keep(Compiler *compiler, const void *bytes, size_t size)
{
    static const max_align_t nothing; /* NULL takes no offset, not even zero */
    return size ? store(compiler, bytes, size, NULL) : &nothing;
}

Program compiler_finish_program(Compiler *compiler, Trie *trie)
{
    const Program program = trie_finish(trie);
    compiler_has_room(compiler, !trie->failed);
    trie->failed = false;
    Node *nodes = compiler_alloc(compiler, &compiler->scratch, program.count, sizeof *nodes);
    if (!nodes || !program.count)
        return (Program){0};
    return (Program){memcpy(nodes, program.nodes, program.count * sizeof *nodes), program.count};
}

Program compiler_keep_program(Compiler *compiler, Trie *trie)
{
    Program program = trie_finish(trie);
    compiler_has_room(compiler, !trie->failed);
    trie->failed = false;
    program.nodes = compiler_keep(compiler, program.nodes, program.count * sizeof(Node));
    return program.nodes ? program : (Program){0};
}

const uint64_t *compiler_keep_set(Compiler *compiler, const uint64_t *set)
{
    return compiler_keep(compiler, set, (size_t)compiler->tables->words * sizeof *set);
}

const void *compiler_recall(const Compiler *compiler, const void *key, size_t size)
{
    return compiler->memos ? find_memo(compiler, key, size, hash_bytes(key, size), false)->value
                           : NULL;
}

void compiler_remember(Compiler *compiler, const void *key, size_t size, const void *value)
{
    if (value && compiler_is_ok(compiler))
        store(compiler, key, size, value);
}

void compiler_release(Compiler *compiler)
{
    free(compiler->memos);
    free(compiler->slots);
    compiler->memos = NULL;
    compiler->slots = NULL;
    compiler->memo_count = compiler->memo_capacity = 0;
    arena_destroy(&compiler->scratch);
    array_destroy(&compiler->walked);
    array_destroy(&compiler->settled);
    array_destroy(&compiler->rule_trie.nodes);
    array_destroy(&compiler->inner_trie.nodes);
}
