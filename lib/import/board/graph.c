/* An ordinary graph as a line board. */
#include <stdio.h>

#include "import/board/formats.h"
#include "text/source.h"

/* Puts '_' for each character that a name cannot hold, or that would not be typed as it is. */
static size_t spell_name(Span id, char name[static LONGEST_NAME])
{
    size_t length = 0;
    while (id.at < id.end) {
        const size_t size = utf8_printable(id.at, span_length(id));
        const bool kept = size && name_may_hold(*id.at) && source_keeps(id.at, size);
        if (length + (kept ? size : 1) > LONGEST_NAME)
            break;
        memcpy(name + length, kept ? id.at : "_", kept ? size : 1);
        length += kept ? size : 1;
        id.at += MAX(size, 1U);
    }
    return length;
}

static bool is_taken(const Atlas *atlas, const char *name, size_t length)
{
    const Vertex twin = atlas_find(atlas, name, length);
    return !length || (twin != BG_NONE && memcmp(atlas_name(atlas, twin), name, length) == 0);
}

/* A name that is taken gets the point's number after it. */
bg_status graph_add_point(bg_builder *builder, Span id, const Place *place, bg_error *error)
{
    enum { SUFFIX_ROOM = 11 };
    char name[LONGEST_NAME + 1] = {0};
    size_t length = spell_name(id, name), stem = MIN(length, (size_t)LONGEST_NAME - SUFFIX_ROOM);
    while (stem && utf8_continues(name[stem]))
        stem--;
    for (unsigned number = (unsigned)builder->atlas.sites.count + 1;
         is_taken(&builder->atlas, name, length); number += MAX_VERTICES + 1)
        length = stem + (size_t)snprintf(name + stem, SUFFIX_ROOM + 1, "_%u", number);
    return builder_add_point(builder, name, length, place, builder_next_site(builder), error);
}

static int compare_joins(const void *first, const void *second)
{
    const Join *a = first, *b = second;
    return a->from != b->from ? a->from - b->from
           : a->to != b->to   ? a->to - b->to
                              : a->diagonal - b->diagonal;
}

bg_status graph_add_lines(bg_builder *builder, Joins *joins, bg_error *error)
{
    FOR_EACH (join, joins)
        *join = (Join){MIN(join->from, join->to), MAX(join->from, join->to), join->diagonal};
    if (joins->count)
        qsort(joins->items, joins->count, sizeof *joins->items, compare_joins);
    FOR_EACH (join, joins)
        if (join->from != join->to && (join == joins->items || compare_joins(join - 1, join)))
            TRY(builder_add_line(builder, (Vertex[]){join->from, join->to}, 2, join->diagonal,
                                 error));
    return BG_OK;
}
