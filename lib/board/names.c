/* The names of vertices. No two are the same, and each can stand in the text of a move. */
#include <string.h>

#include "base/ascii.h"
#include "board/atlas.h"

const char *letters_for(int number, const char *alphabet, char out[static 8])
{
    const int base = (int)strlen(alphabet);
    int length = 1;
    for (int rest = number; rest >= base; rest = rest / base - 1)
        length++;
    out[length] = '\0';
    for (int rest = number; length > 0; rest = rest / base - 1)
        out[--length] = alphabet[rest % base];
    return out;
}

static size_t first_slot(const Atlas *atlas, const char *name, size_t length)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < length; i++)
        hash = hash * 131 + ((unsigned char)name[i] | 0x20U);
    return hash_mix(0, hash) & (atlas->index_size - 1);
}

static void index_name(Atlas *atlas, Vertex vertex)
{
    const char *name = atlas_name(atlas, vertex);
    size_t slot = first_slot(atlas, name, strlen(name));
    while (atlas->index[slot] != BG_NONE)
        slot = (slot + 1) & (atlas->index_size - 1);
    atlas->index[slot] = vertex;
    atlas->index_count++;
}

bg_status atlas_index_names(Atlas *atlas, bg_error *error)
{
    size_t size = 16;
    while (size < 3 * atlas->sites.count)
        size *= 2;
    Vertex *index = malloc(size * sizeof *index);
    if (!index)
        return fail_memory(error);
    memset(index, 0xFF, size * sizeof *index);
    free(atlas->index);
    atlas->index = index;
    atlas->index_size = size;
    atlas->index_count = 0;
    for (size_t i = 0; i < atlas->sites.count; i++)
        if (atlas->sites.items[i].name)
            index_name(atlas, (Vertex)i);
    return BG_OK;
}

Vertex atlas_find(const Atlas *atlas, const char *name, size_t length)
{
    if (!atlas->index)
        return BG_NONE;
    Vertex alike = BG_NONE;
    bool ambiguous = false;
    for (size_t slot = first_slot(atlas, name, length); atlas->index[slot] != BG_NONE;
         slot = (slot + 1) & (atlas->index_size - 1)) {
        Vertex vertex = atlas->index[slot];
        const char *other = atlas_name(atlas, vertex);
        if (strlen(other) != length || !ascii_same_n(other, name, length))
            continue;
        if (memcmp(other, name, length) == 0)
            return vertex;
        ambiguous |= alike != BG_NONE && alike != vertex;
        alike = vertex;
    }
    return ambiguous ? BG_NONE : alike;
}

bg_status atlas_require(const Atlas *atlas, const char *name, size_t length, Vertex *out,
                        bg_error *error)
{
    *out = atlas_find(atlas, name, length);
    if (*out != BG_NONE)
        return BG_OK;
    Suggestion near = suggestion_for(name, length);
    const char *first = NULL, *last = NULL;
    for (size_t i = 0; i < atlas->sites.count; i++) {
        if (atlas->sites.items[i].is_void)
            continue;
        last = atlas_name(atlas, (Vertex)i);
        first = first ? first : last;
        suggestion_offer(&near, last);
    }
    return fail(error, BG_ERROR_INPUT, "unknown cell '%.*s' (the cells run from %s to %s)%s",
                (int)MIN(length, 80U), name, first ? first : "none", last ? last : "none",
                suggestion_text(&near));
}

bool name_may_hold(char byte)
{
    const unsigned char c = (unsigned char)byte;
    const bool letter = (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
    return letter || (c >= '0' && c <= '9') || c == '_' || c >= 0x80;
}

static bool is_well_formed(const char *name, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if (!name_may_hold(name[i]))
            return false;
    return length > 0 && length <= LONGEST_NAME;
}

static bg_status refuse_twins(const Atlas *atlas, Vertex first, Vertex second, bg_error *error)
{
    const Site *a = &atlas->sites.items[first], *b = &atlas->sites.items[second];
    const char *name = atlas_name(atlas, first);
    if (b->name)
        return fail(error, BG_ERROR_INPUT, "two cells would be named '%s': %s and %s", name, name,
                    atlas_name(atlas, second));
    if ((size_t)b->patch >= atlas->patches.count)
        return fail(error, BG_ERROR_INPUT, "two cells are named '%s'", name);
    Vector p = atlas_label(atlas, first), q = atlas_label(atlas, second);
    return fail(error, BG_ERROR_INPUT,
                "two cells are named '%s': file %d, rank %d of patch %d and file %d, rank %d of "
                "patch %d",
                name, p.x + 1, p.y + 1, a->patch + 1, q.x + 1, q.y + 1, b->patch + 1);
}

bg_status atlas_set_name(Atlas *atlas, Vertex vertex, const char *name, size_t length,
                         bg_error *error)
{
    if (!is_well_formed(name, length))
        return fail(error, BG_ERROR_INPUT,
                    "'%.*s' cannot name a cell: use from 1 to %d letters, digits and underscores",
                    (int)MIN(length, 80U), name, LONGEST_NAME);
    Vertex twin = atlas_find(atlas, name, length);
    if (twin != BG_NONE && twin != vertex && memcmp(atlas_name(atlas, twin), name, length) == 0)
        return refuse_twins(atlas, twin, vertex, error);
    if (3 * atlas->index_count >= 2 * atlas->index_size)
        TRY(atlas_index_names(atlas, error));
    /* Offset 0 is the empty name of a vertex that has none yet. */
    if ((!atlas->text.count && !array_push(&atlas->text, '\0')) ||
        !array_reserve(&atlas->text, length + 1))
        return fail_memory(error);
    char *kept = atlas->text.items + atlas->text.count;
    memcpy(kept, name, length);
    kept[length] = '\0';
    atlas->sites.items[vertex].name = (uint32_t)atlas->text.count;
    atlas->text.count += length + 1;
    index_name(atlas, vertex);
    return BG_OK;
}
