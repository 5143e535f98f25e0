#include "board/skeleton.h"

#include <math.h>
#include <string.h>

void skeleton_destroy(Skeleton *skeleton)
{
    array_destroy(&skeleton->places);
    array_destroy(&skeleton->chains);
    array_destroy(&skeleton->members);
    *skeleton = (Skeleton){0};
}

bg_status skeleton_add_place(Skeleton *skeleton, Place place, bg_error *error)
{
    const double most = 1e15;
    if (!(fabs(place.x) <= most && fabs(place.y) <= most && fabs(place.z) <= most))
        return fail(error, BG_ERROR_INPUT, "a coordinate must be a number from -1e15 to 1e15");
    if (skeleton->places.count == MAX_MEMBERS)
        return fail(error, BG_ERROR_LIMIT, "a mesh is limited to %d corners", MAX_MEMBERS);
    return array_push(&skeleton->places, place) ? BG_OK : fail_memory(error);
}

bg_status skeleton_add_chain(Skeleton *skeleton, const int32_t *members, size_t count,
                             bool diagonal, bg_error *error)
{
    if (count > MAX_MEMBERS - skeleton->members.count)
        return fail(error, BG_ERROR_LIMIT, "the %s are over the limit of %d in all",
                    skeleton->form == BG_FORM_MESH ? "faces' edges" : "lines' points", MAX_MEMBERS);
    const Chain chain = {(int32_t)skeleton->members.count, (int32_t)count, diagonal};
    for (size_t i = 0; i < count; i++)
        if (!array_push(&skeleton->members, members[i]))
            return fail_memory(error);
    return array_push(&skeleton->chains, chain) ? BG_OK : fail_memory(error);
}

static void copy_settings(Skeleton *skeleton, const Skeleton *from)
{
    skeleton->form = from->form;
    skeleton->valence = from->valence;
    skeleton->planar = from->planar;
    skeleton->in_disc = from->in_disc;
}

static bg_status copy_chain(Skeleton *skeleton, const Skeleton *from, const Chain *chain,
                            bg_error *error)
{
    return skeleton_add_chain(skeleton, chain_members(from, chain), (size_t)chain->count,
                              chain->diagonal, error);
}

bg_status skeleton_append(Skeleton *skeleton, const Skeleton *part, bg_error *error)
{
    const int32_t shift = (int32_t)skeleton->places.count;
    const size_t first = skeleton->members.count;
    copy_settings(skeleton, part);
    FOR_EACH (place, &part->places)
        TRY(skeleton_add_place(skeleton, *place, error));
    FOR_EACH (chain, &part->chains)
        TRY(copy_chain(skeleton, part, chain, error));
    for (size_t i = first; i < skeleton->members.count; i++)
        skeleton->members.items[i] += shift;
    return BG_OK;
}

/* `old` is the old number of each vertex. */
static bg_status copy_in_order(const Skeleton *skeleton, const Vertex *old, size_t count,
                               Skeleton *out, bg_error *error)
{
    const bool is_mesh = skeleton->form == BG_FORM_MESH;
    copy_settings(out, skeleton);
    for (size_t i = 0; i < (is_mesh ? skeleton->places.count : count); i++)
        TRY(skeleton_add_place(out, skeleton->places.items[is_mesh ? i : (size_t)old[i]], error));
    for (size_t i = 0; i < skeleton->chains.count; i++)
        TRY(copy_chain(out, skeleton, &skeleton->chains.items[is_mesh ? (size_t)old[i] : i],
                       error));
    return BG_OK;
}

bg_status skeleton_renumber(const Skeleton *skeleton, const Vertex *numbers, size_t count,
                            Skeleton *out, bg_error *error)
{
    const bool is_mesh = skeleton->form == BG_FORM_MESH;
    Vertex *old = calloc(count, sizeof *old);
    if (!old)
        return fail_memory(error);
    for (size_t i = 0; i < (is_mesh ? skeleton->chains.count : skeleton->places.count); i++)
        if (numbers[i] != BG_NONE)
            old[numbers[i]] = (Vertex)i;
    const bg_status status = copy_in_order(skeleton, old, count, out, error);
    free(old);
    for (size_t i = 0; !is_mesh && i < out->members.count; i++)
        out->members.items[i] = numbers[out->members.items[i]];
    return status;
}

Place skeleton_middle(const Skeleton *skeleton, Vertex vertex)
{
    if (skeleton->form == BG_FORM_LINES)
        return skeleton->places.items[vertex];
    const Chain *face = &skeleton->chains.items[vertex];
    Place low = chain_place(skeleton, face, 0), high = low;
    for (int i = 1; i < face->count; i++) {
        const Place at = chain_place(skeleton, face, i);
        low = (Place){MIN(low.x, at.x), MIN(low.y, at.y), MIN(low.z, at.z)};
        high = (Place){MAX(high.x, at.x), MAX(high.y, at.y), MAX(high.z, at.z)};
    }
    return place_add_scaled(low, place_subtract(high, low), 0.5);
}
