/* Layers: copies of the board so far, which only links join. Copy k of vertex v is k * size + v. */
#include <stdio.h>
#include <string.h>

#include "board/builder.h"

static bg_status copy_vertices(bg_builder *builder, Vertex size, int patch_shift, bg_error *error)
{
    const Vertex shift = (Vertex)builder->atlas.sites.count;
    for (Vertex vertex = 0; vertex < size; vertex++) {
        Site site = builder->atlas.sites.items[vertex];
        site.patch += patch_shift;
        TRY(builder_add_vertex(builder, site, error));
        builder->marks.items[shift + vertex] = builder->marks.items[vertex];
        for (int direction = 0; direction < builder->atlas.lattice->direction_count; direction++) {
            const Step step = *builder_step(builder, vertex, direction);
            if (step != NO_STEP)
                *builder_step(builder, shift + vertex, direction) =
                    step_to(step_vertex(step) + shift, step_turn(step));
        }
    }
    return BG_OK;
}

static bg_status copy_patches(bg_builder *builder, Vertex size, int count, bg_error *error)
{
    Atlas *atlas = &builder->atlas;
    const size_t patches = atlas->patches.count;
    for (int layer = 1; layer < count; layer++)
        TRY(copy_vertices(builder, size, layer * (int)patches, error));
    TRY(atlas_chart(atlas, (size_t)size, (size_t)count * patches, error));
    for (size_t patch = patches; patch < atlas->patches.count; patch++)
        atlas->patches.items[patch].slope = atlas->patches.items[patch % patches].slope;
    return BG_OK;
}

/* All lose their names first, since a new name may be another vertex's old one. */
static bg_status rename_copies(Atlas *atlas, Vertex size, bg_error *error)
{
    uint32_t *old = calloc((size_t)size, sizeof *old);
    if (!old)
        return fail_memory(error);
    for (size_t vertex = 0; vertex < atlas->sites.count; vertex++) {
        old[vertex % (size_t)size] = atlas->sites.items[vertex].name;
        atlas->sites.items[vertex].name = 0;
    }
    bg_status status = atlas_index_names(atlas, error);
    for (Vertex vertex = 0; status == BG_OK && (size_t)vertex < atlas->sites.count; vertex++) {
        char name[LONGEST_NAME + 2];
        snprintf(name, sizeof name, "%c%s", 'A' + vertex / size,
                 atlas->text.items + old[vertex % size]);
        status = atlas_set_name(atlas, vertex, name, strlen(name), error);
    }
    free(old);
    return status;
}

static bg_status copy_skeleton(Skeleton *skeleton, int count, bg_error *error)
{
    Skeleton one = *skeleton;
    *skeleton = (Skeleton){0};
    bg_status status = BG_OK;
    for (int layer = 0; status == BG_OK && layer < count; layer++)
        status = skeleton_append(skeleton, &one, error);
    skeleton_destroy(&one);
    return status;
}

static bg_status copy_jumps(Links *links, Vertex size, int count, bg_error *error)
{
    const size_t own = links->jumps.count;
    for (size_t i = own; i < own * (size_t)count; i++) {
        Jump jump = links->jumps.items[i - own];
        jump.from += size;
        jump.to += size;
        TRY(links_add(links, jump, error));
    }
    return BG_OK;
}

bg_status builder_make_layers(bg_builder *builder, int count, int next, int previous,
                              bg_error *error)
{
    TRY(builder_settle(builder, error));
    TRY(builder_arrange_points(builder, error));
    const Vertex size = (Vertex)builder->atlas.sites.count;
    if (!size)
        return fail(error, BG_ERROR_INPUT, "there are no cells to make layers of");
    if (!builder_has_room(builder, (double)size * (count - 1)))
        return builder_status(builder, error);
    TRY(copy_skeleton(&builder->skeleton, count, error));
    TRY(copy_patches(builder, size, count, error));
    TRY(rename_copies(&builder->atlas, size, error));
    TRY(copy_jumps(&builder->links, size, count, error));
    builder->style = builder->style == STYLE_ROWS ? STYLE_ROWS : STYLE_FLAT;
    for (Vertex from = 0; from < size * count; from++) {
        const Vertex to = (from + size) % (size * count);
        TRY(links_add(&builder->links, (Jump){next, EVERY_SIDE, from, to}, error));
        if (previous != BG_NONE)
            TRY(links_add(&builder->links, (Jump){previous, EVERY_SIDE, to, from}, error));
    }
    return BG_OK;
}

void bg_builder_layers(bg_builder *builder, int count, const char *link)
{
    int next = 0;
    if (builder_ok(builder) && (count < 2 || count > MAX_LAYERS))
        (void)fail(&builder->failure, BG_ERROR_ARGUMENT, "there are from 2 to %d layers, not %d",
                   MAX_LAYERS, count);
    if (builder_ok(builder) &&
        links_declare(&builder->links, link, strlen(link), &next, &builder->failure) == BG_OK)
        builder_make_layers(builder, count, next, BG_NONE, &builder->failure);
}
