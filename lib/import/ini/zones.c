/* Regions as zones. They are written by ranks and files where that is short, and then fit other
 * boards too. */
#include "import/ini/writer.h"

#include "base/ascii.h"

static Region whole_grid(const Variant *variant)
{
    Region grid = {0};
    for (int rank = 0; rank <= variant->last_rank; rank++)
        grid.ranks[rank] = (uint16_t)((2U << variant->last_file) - 1);
    return grid;
}

static bool has_name(const IniWriter *w, const char *name)
{
    FOR_EACH (zone, &w->zones)
        if (strcmp(zone->name, name) == 0)
            return true;
    return false;
}

/* Whether a zone's name is this one, with or without a number after it. */
static bool is_named(const IniZone *zone, const char *name)
{
    const char *rest = zone->name + strlen(name);
    return strncmp(zone->name, name, strlen(name)) == 0 &&
           (!*rest || (*rest == '-' && ascii_is_digit(rest[1])));
}

const char *zone_of(IniWriter *w, const char *name, Regions regions)
{
    if (regions_are_empty(regions_and(regions, regions_alike(w->board))))
        return NULL;
    regions = regions_and(regions, regions_alike(whole_grid(w->variant)));
    FOR_EACH (zone, &w->zones)
        if (is_named(zone, name) && memcmp(&zone->regions, &regions, sizeof regions) == 0)
            return zone->name;
    const char *own = name;
    for (int number = 2; has_name(w, own) && w->status == BG_OK; number++)
        own = phrase(w, "%s-%d", name, number);
    if (!array_push(&w->zones, (IniZone){own, regions}) && w->status == BG_OK)
        w->status = fail_memory(w->import->error);
    return own;
}

static bool covers_board(const IniWriter *w, Regions regions)
{
    return regions_are_empty(regions_and(regions_not(regions), regions_alike(w->board)));
}

const char *in_zone(IniWriter *w, const char *point, const char *name, Regions regions)
{
    if (covers_board(w, regions))
        return "";
    const char *zone = zone_of(w, name, regions);
    return zone ? phrase(w, "%s in %s", point, zone) : NULL;
}

const char *not_in_zone(IniWriter *w, const char *point, const char *name, Regions regions)
{
    if (covers_board(w, regions))
        return NULL;
    const char *zone = zone_of(w, name, regions);
    return zone ? phrase(w, "%s not in %s", point, zone) : "";
}

const char *and_in_zone(IniWriter *w, const char *name, Regions regions)
{
    return in_zone(w, " and", name, regions);
}

void write_cells(Region region, Buffer *out)
{
    for (int rank = 0; rank < LONGEST_SIDE; rank++)
        for (int file = 0; file < LONGEST_SIDE; file++) {
            if (!region_has(region, file, rank))
                continue;
            buffer_printf(out, " %c%d", 'a' + file, rank + 1);
            const int first = file;
            while (region_has(region, file + 1, rank))
                file++;
            if (file > first)
                buffer_printf(out, "%s%c%d", file > first + 1 ? ".." : " ", 'a' + file, rank + 1);
        }
}

/* The far half is counted from the far end. */
static int counted(int index, int count, int first_of_run)
{
    return index == count - 1 || 2 * first_of_run >= count ? index - count : index + 1;
}

static void write_numbers(const char *word, unsigned bits, int count, Buffer *out)
{
    buffer_printf(out, " %s%s", word, bits & (bits - 1) ? "s" : "");
    for (int index = 0; index < count; index++) {
        const int first = index;
        if (!(bits >> index & 1))
            continue;
        while (bits >> (index + 1) & 1)
            index++;
        buffer_printf(out, " %d", counted(first, count, first));
        if (index > first)
            buffer_printf(out, "..%d", counted(index, count, first));
    }
}

static Region seen_by(const Variant *variant, Region region, int side)
{
    Region seen = region;
    for (int rank = 0; side == BLACK && rank <= variant->last_rank; rank++)
        seen.ranks[rank] = region.ranks[variant->last_rank - rank];
    return seen;
}

/* Takes out the ranks that have the same files as the first. False if none is left. */
static bool take_block(Region *region, unsigned *ranks, unsigned *files)
{
    *ranks = *files = 0;
    for (int rank = 0; rank < LONGEST_SIDE; rank++)
        if (region->ranks[rank] && (!*files || *files == region->ranks[rank])) {
            *files = region->ranks[rank];
            *ranks |= 1U << rank;
            region->ranks[rank] = 0;
        }
    return *files;
}

static bool has_few_blocks(Region region)
{
    unsigned ranks, files;
    int count = 0;
    while (take_block(&region, &ranks, &files))
        count++;
    return count <= 2;
}

static void write_blocks(const Variant *variant, const char *name, const char *side, Region region,
                         Buffer *out)
{
    const unsigned all_files = (2U << variant->last_file) - 1;
    for (unsigned ranks, files; take_block(&region, &ranks, &files);) {
        buffer_printf(out, "zone %s%s ", name, side);
        if (ranks != (2U << variant->last_rank) - 1 || files == all_files)
            write_numbers("rank", ranks, variant->last_rank + 1, out);
        if (files != all_files)
            write_numbers("file", files, variant->last_file + 1, out);
        buffer_append(out, "\n", 1);
    }
}

static void write_zone(const Variant *variant, const IniZone *zone, Buffer *out)
{
    static const char *const sides[] = {" white", " black"};
    const Region *of = zone->regions.of;
    if (region_equal(of[WHITE], seen_by(variant, of[BLACK], BLACK)) && has_few_blocks(of[WHITE])) {
        write_blocks(variant, zone->name, "", of[WHITE], out);
        return;
    }
    const bool is_shared = region_equal(of[WHITE], of[BLACK]) && !has_few_blocks(of[WHITE]);
    for (int side = WHITE; side <= (is_shared ? WHITE : BLACK); side++) {
        if (has_few_blocks(of[side])) {
            write_blocks(variant, zone->name, sides[side], seen_by(variant, of[side], side), out);
            continue;
        }
        buffer_printf(out, "zone %s%s  cells", zone->name, is_shared ? "" : sides[side]);
        write_cells(of[side], out);
        buffer_append(out, "\n", 1);
    }
}

static bool ends_with(const char *start, const char *end, const char *words)
{
    return (size_t)(end - start) >= strlen(words) &&
           memcmp(end - strlen(words), words, strlen(words)) == 0;
}

static bool names_zone(const Buffer *statements, const char *name)
{
    const char *text = buffer_text(statements);
    for (const char *at = text; *name && (at = strstr(at, name)); at++)
        if (strchr(" ,\n", at[strlen(name)]) &&
            (ends_with(text, at, " in ") || ends_with(text, at, " in enemy ")))
            return true;
    return false;
}

void write_zones(const IniWriter *w, Buffer *out)
{
    FOR_EACH (zone, &w->zones)
        if (names_zone(&w->laws, zone->name) || names_zone(&w->sets, zone->name) ||
            names_zone(&w->pieces, zone->name))
            write_zone(w->variant, zone, out);
}
