#include "board/link.h"

#include <string.h>

#include "base/ascii.h"

void links_destroy(Links *links)
{
    array_destroy(&links->names);
    array_destroy(&links->jumps);
}

bg_status links_copy(const Links *links, Links *out, bg_error *error)
{
    FOR_EACH (name, &links->names)
        if (!array_push(&out->names, *name))
            return fail_memory(error);
    FOR_EACH (jump, &links->jumps)
        if (!array_push(&out->jumps, *jump))
            return fail_memory(error);
    return BG_OK;
}

int links_find(const Links *links, const char *name, size_t length)
{
    FOR_EACH (own, &links->names)
        if (strlen(own->text) == length && ascii_same_n(own->text, name, length))
            return (int)(own - links->names.items);
    return BG_NONE;
}

static bool is_link_name(const char *name, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if (name[i] != '-' && !name_may_hold(name[i]))
            return false;
    return length > 0 && length <= LONGEST_NAME;
}

bg_status links_declare(Links *links, const char *name, size_t length, int *out, bg_error *error)
{
    *out = links_find(links, name, length);
    if (*out != BG_NONE)
        return BG_OK;
    if (!is_link_name(name, length))
        return fail(error, BG_ERROR_INPUT,
                    "'%.*s' cannot name a link: use from 1 to %d letters, digits, hyphens and "
                    "underscores",
                    (int)MIN(length, 80U), name, LONGEST_NAME);
    if (links->names.count == MAX_LINKS)
        return fail(error, BG_ERROR_LIMIT, "a board is limited to %d links", MAX_LINKS);
    LinkName kept = {0};
    memcpy(kept.text, name, length);
    *out = (int)links->names.count;
    return array_push(&links->names, kept) ? BG_OK : fail_memory(error);
}

bg_status links_add(Links *links, Jump jump, bg_error *error)
{
    if (links->jumps.count == MAX_JUMPS)
        return fail(error, BG_ERROR_LIMIT, "links are limited to %d pairs of cells", MAX_JUMPS);
    return array_push(&links->jumps, jump) ? BG_OK : fail_memory(error);
}

static int compare_jumps(const void *first, const void *second)
{
    const Jump *a = first, *b = second;
    if (a->link != b->link)
        return a->link - b->link;
    return a->from != b->from ? a->from - b->from : a->side - b->side;
}

bg_status links_sort(Links *links, const Atlas *atlas, bg_error *error)
{
    Jump *jumps = links->jumps.items;
    if (!jumps)
        return BG_OK;
    qsort(jumps, links->jumps.count, sizeof *jumps, compare_jumps);
    size_t kept = 0;
    FOR_EACH (jump, &links->jumps) {
        if (!kept || compare_jumps(&jumps[kept - 1], jump))
            jumps[kept++] = *jump;
        else if (jumps[kept - 1].to != jump->to)
            return fail(error, BG_ERROR_INPUT, "the link '%s' leads from %s to both %s and %s",
                        links->names.items[jump->link].text, atlas_name(atlas, jump->from),
                        atlas_name(atlas, MIN(jumps[kept - 1].to, jump->to)),
                        atlas_name(atlas, MAX(jumps[kept - 1].to, jump->to)));
    }
    links->jumps.count = kept;
    return BG_OK;
}

void links_renumber(Links *links, const Vertex *numbers, int cell_count)
{
    size_t kept = 0;
    FOR_EACH (jump, &links->jumps)
        if (within(numbers[jump->from], cell_count) && within(numbers[jump->to], cell_count))
            links->jumps.items[kept++] =
                (Jump){jump->link, jump->side, numbers[jump->from], numbers[jump->to]};
    links->jumps.count = kept;
}

const Jump *links_jump(const Links *links, int link, int side, Vertex from)
{
    const Jump key = {link, side, from, 0};
    if (!links->jumps.count)
        return NULL;
    return bsearch(&key, links->jumps.items, links->jumps.count, sizeof key, compare_jumps);
}

Vertex links_follow(const Links *links, int link, int side, Vertex from)
{
    const Jump *jump = links_jump(links, link, side, from);
    if (!jump)
        jump = links_jump(links, link, EVERY_SIDE, from);
    return jump ? jump->to : BG_NONE;
}
