/* Tables of targets by occupancy. The routes of one line make a part, or on a long line a chain of
 * parts, each gated by the cells before it. Parts that read few cells between them share a table.
 */
#include "compile/compiler.h"

#include <string.h>

enum { MOST_PARTS = 64, MOST_NEEDS = 1024, TRIES_PER_WIDTH = 256, MOST_SPARE_BITS = 5 };

typedef struct {
    uint64_t words[LOOKUP_WORDS];
} Bits;

#define EACH_WORD(i) for (int i = 0; (i) < LOOKUP_WORDS; (i)++) /* NOLINT: a name */

/* The cells that a need reads, less those of a gate, with those of a mask. */
static Bits read_with(const Need *need, Bits gate, Bits mask)
{
    EACH_WORD(i)
    mask.words[i] |= (need->empty[i] | need->occupied[i]) & ~gate.words[i];
    return mask;
}

static Bits united(Bits a, Bits b)
{
    EACH_WORD(i)
    a.words[i] |= b.words[i];
    return a;
}

static int count_cells(Bits bits)
{
    int count = 0;
    EACH_WORD(i)
    count += count_bits(bits.words[i]);
    return count;
}

static bool includes(const uint64_t *all, const uint64_t *some)
{
    EACH_WORD(i)
    if (some[i] & ~all[i])
        return false;
    return true;
}

static bool is_impossible(const Need *need)
{
    EACH_WORD(i)
    if (need->empty[i] & need->occupied[i])
        return true;
    return false;
}

/* ---- Parts ---- */

typedef struct {
    Bits gate, mask; /* of a host, those of all that share its tables */
    bool is_gated;
    int host; /* the part whose table it shares, which may be itself */
} Part;

typedef struct {
    Compiler *compiler;
    const Need *needs;
    size_t need_count;
    Part parts[MOST_PARTS];
    int part_count;
    uint8_t part_of[MOST_NEEDS];
} Chain;

/* Wider sets make larger tables, and a multiplier is quick to find only for few cells. */
static int most_bits(const Compiler *compiler)
{
    int words = compiler->tables->words;
    return compiler->multiplies ? 7 : words == 1 ? 12 : words == 2 ? 10 : 8;
}

static int most_line_bits(const Compiler *compiler)
{
    return MIN(most_bits(compiler), 8);
}

/* A need that reads all that the last one passed over is further along the same line. */
static bool split_into_parts(Chain *chain)
{
    static const Bits none;
    int most = most_line_bits(chain->compiler);
    chain->parts[0] = (Part){.host = 0};
    chain->part_count = 1;
    for (size_t i = 0; i < chain->need_count; i++) {
        const Need *need = &chain->needs[i];
        Part *part = &chain->parts[chain->part_count - 1];
        Bits reads = read_with(need, none, none), mask = read_with(need, part->gate, part->mask);
        bool shares = count_cells(mask) < count_cells(part->mask) + count_cells(reads);
        if (!count_cells(reads)) {
            part = &chain->parts[0];
        } else if (shares && includes(need->empty, part->gate.words) && count_cells(mask) <= most) {
            part->mask = mask;
        } else if (chain->part_count == MOST_PARTS) {
            return false;
        } else {
            part = &chain->parts[chain->part_count];
            *part = (Part){.host = chain->part_count++};
            part->is_gated = count_cells(reads) > most;
            if (part->is_gated)
                memcpy(part->gate.words, need->empty, sizeof need->empty);
            part->mask = read_with(need, part->gate, none);
            if (count_cells(part->mask) > most)
                return false;
        }
        chain->part_of[i] = (uint8_t)(part - chain->parts);
    }
    return true;
}

static bool may_host(const Chain *chain, const Part *host, const Part *part)
{
    const int size = count_cells(united(host->mask, part->mask));
    if (host->host != host - chain->parts || size > most_bits(chain->compiler))
        return false;
    if (!part->is_gated || host->is_gated)
        return host->is_gated == part->is_gated &&
               memcmp(&host->gate, &part->gate, sizeof(Bits)) == 0;
    return host > chain->parts && !count_cells(host->gate) && size == count_cells(host->mask);
}

/* Each part joins the first that has room, so that like pieces come to like tables. On a closed
 * line, a gated part reads the same cells as one that goes the other way round, and joins that. */
static void merge_parts(Chain *chain)
{
    Part *const end = chain->parts + chain->part_count;
    for (int gated = 0; gated < 2; gated++)
        for (Part *part = chain->parts; part < end; part++)
            for (Part *host = chain->parts; part->is_gated == gated && host < end; host++)
                if ((host < part || (gated && !host->is_gated)) && may_host(chain, host, part)) {
                    host->mask = united(host->mask, part->mask);
                    host->gate = part->gate;
                    part->host = host->host;
                    break;
                }
}

/* ---- Indexes ---- */

/* A table is first filled by gathered bits. This is the index of some of a mask's cells. */
static size_t gather(const uint64_t *cells, Bits mask)
{
    size_t index = 0, bit = 1;
    EACH_WORD(i)
    for (uint64_t rest = mask.words[i]; rest; rest &= rest - 1, bit <<= 1)
        index |= cells[i] & rest & -rest ? bit : 0;
    return index;
}

/* Writes, for each gathered index, the one that multiplying gives. False if two are the same. */
static bool spread(const Lookup *lookup, uint16_t *indexes)
{
    uint64_t products[1 << 7] = {0}, seen[(1 << (7 + MOST_SPARE_BITS)) / 64] = {1};
    size_t count = 1;
    indexes[0] = 0;
    EACH_WORD(i)
    for (uint64_t rest = lookup->words[i].mask; rest; rest &= rest - 1, count *= 2)
        for (size_t low = 0; low < count; low++) {
            products[count + low] = products[low] + (rest & -rest) * lookup->words[i].factor;
            Cell index = (Cell)(products[count + low] >> lookup->shift);
            if (bits_have(seen, index))
                return false;
            bits_add(seen, index);
            indexes[count + low] = (uint16_t)index;
        }
    return true;
}

static bool find_multipliers(Compiler *compiler, Lookup *lookup, int bits)
{
    uint16_t indexes[1 << 7];
    uint64_t seed = 0;
    for (int width = MAX(bits, 1); width <= bits + MOST_SPARE_BITS; width++)
        for (int attempt = 0; attempt < TRIES_PER_WIDTH; attempt++) {
            lookup->shift = 64 - width;
            EACH_WORD(i)
            {
                seed += 2;
                uint64_t sparse = hash_mix(seed, 0) & hash_mix(seed + 1, 0);
                lookup->words[i].factor = lookup->words[i].mask ? sparse : 0;
            }
            compiler->work++;
            if (spread(lookup, indexes))
                return true;
        }
    return false;
}

/* A lookup that has its masks, and whatever turns their cells into an index; or NULL. */
static const Lookup *indexer_of(Compiler *compiler, Bits mask)
{
    const Lookup *known = compiler_recall(compiler, &mask, sizeof mask);
    if (known)
        return known;
    Lookup lookup;
    memset(&lookup, 0, sizeof lookup);
    int bits = 0;
    EACH_WORD(i)
    {
        lookup.words[i].mask = mask.words[i];
        lookup.words[i].factor = (uint64_t)bits;
        bits += count_bits(mask.words[i]);
    }
    lookup.shift = 64 - bits;
    if (compiler->multiplies && !find_multipliers(compiler, &lookup, bits))
        return NULL;
    known = compiler_keep(compiler, &lookup, sizeof lookup);
    compiler_remember(compiler, &mask, sizeof mask, known);
    return known;
}

/* ---- Tables ---- */

/* A need, by the gathered bits of a mask. */
typedef struct {
    uint16_t read, occupied, target;
} Pattern;

static void fill(const Compiler *compiler, const Lookup *lookup, int bits, const Pattern *patterns,
                 size_t count, uint64_t *table)
{
    uint16_t indexes[1 << 7];
    if (compiler->multiplies)
        spread(lookup, indexes);
    size_t words = (size_t)compiler->tables->words;
    for (const Pattern *pattern = patterns; pattern < patterns + count; pattern++) {
        size_t unread = ~(size_t)pattern->read & (((size_t)1 << bits) - 1), some = 0;
        do {
            size_t index = pattern->occupied | some;
            bits_add(&table[(compiler->multiplies ? indexes[index] : index) * words],
                     pattern->target);
            some = (some - unread) & unread;
        } while (some);
    }
}

/* Equal tables are made once. */
static const uint64_t *tabulate(const Chain *chain, int host, const Lookup *lookup, bool is_open)
{
    Compiler *compiler = chain->compiler;
    Bits mask = chain->parts[host].mask;
    Pattern patterns[MOST_NEEDS];
    uint64_t key[] = {'t', (uintptr_t)lookup, 0};
    size_t count = 0;
    for (size_t i = 0; i < chain->need_count; i++) {
        const Need *need = &chain->needs[i];
        const Part *part = &chain->parts[chain->part_of[i]];
        if (part->host != host || (part->is_gated && !is_open) || is_impossible(need))
            continue;
        size_t occupied = gather(need->occupied, mask), read = occupied | gather(need->empty, mask);
        patterns[count++] = (Pattern){(uint16_t)read, (uint16_t)occupied, (uint16_t)need->target};
        key[2] += hash_mix(0, (uint64_t)need->target << 32 | read << 16 | occupied);
    }
    const uint64_t *known = compiler_recall(compiler, key, sizeof key);
    size_t size = ((size_t)1 << (64 - lookup->shift)) * (size_t)compiler->tables->words;
    if (known || compiler_size(compiler) + size * sizeof *known > compiler->most_bytes / 3)
        return known;
    uint64_t *table = compiler_alloc(compiler, &compiler->arena, size, sizeof *table);
    if (table)
        fill(compiler, lookup, count_cells(mask), patterns, count, table);
    compiler->work += size / 16;
    compiler_remember(compiler, key, sizeof key, table);
    return table;
}

static bool fill_lookup(const Chain *chain, int host, Lookup *out)
{
    const Lookup *indexer = indexer_of(chain->compiler, chain->parts[host].mask);
    if (!indexer)
        return false;
    memcpy(out, indexer, sizeof *out);
    EACH_WORD(i)
    out->words[i].gate = chain->parts[host].gate.words[i];
    out->tables[0] = out->tables[1] = tabulate(chain, host, indexer, true);
    if (chain->parts[host].is_gated && chain->compiler->tables->words > 1) {
        out->tables[0] = NULL;
        return out->tables[1];
    }
    if (count_cells(chain->parts[host].gate))
        out->tables[0] = tabulate(chain, host, indexer, false);
    return out->tables[0] && out->tables[1];
}

const Lookup *plan_lookups(Compiler *compiler, const Need *needs, size_t count)
{
    Chain chain;
    chain.compiler = compiler;
    chain.needs = needs;
    chain.need_count = count;
    if (count > MOST_NEEDS || !compiler_spend(compiler, count) || !split_into_parts(&chain))
        return NULL;
    merge_parts(&chain);
    /* The tables are made first, so that the lookups lie side by side. */
    Lookup lookups[MOST_PARTS];
    int length = 0;
    for (int i = 0; i < chain.part_count; i++)
        if (chain.parts[i].host == i && !fill_lookup(&chain, i, &lookups[length++]))
            return NULL;
    const Lookup *next = NULL;
    do {
        lookups[--length].next = next;
        next = compiler_keep(compiler, &lookups[length], lookup_size(compiler->tables->words));
    } while (next && length);
    return next;
}
