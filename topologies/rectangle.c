/* A block of squares or cubes, with its opposite sides open or joined. */
#include "topologies.h"

/* Joins the side that `out` points to, `depth` cells from the origin, to the one opposite. */
static void glue(bg_builder *builder, int patch, Gluing gluing, Vector out, int depth, int length)
{
    if (gluing == OPEN)
        return;
    const Vector along = {out.y, out.x, 0};
    bg_rim far = {patch, .start = vector_scale(out, depth - 1), .out = out, .along = along};
    bg_rim near = {patch, .out = vector_scale(out, -1), .along = along};
    if (gluing == MIRRORED) {
        near.start = vector_scale(along, length - 1);
        near.along = vector_scale(along, -1);
    }
    bg_builder_join(builder, far, near, length);
}

void build_rectangle(bg_builder *builder, bg_vector size, void *data)
{
    const Gluings *gluings = data;
    int patch = bg_builder_block(builder, size, NULL);
    glue(builder, patch, gluings->files, (Vector){1, 0, 0}, size.x, size.y);
    glue(builder, patch, gluings->ranks, (Vector){0, 1, 0}, size.y, size.x);
}

void build_sphere(bg_builder *builder, bg_vector size, void *data)
{
    (void)data;
    if (size.x % 2)
        bg_builder_refuse(builder, "each file needs one opposite it, so their number must be even");
    const int patch = (int)builder->atlas.patches.count, half = size.x / 2;
    build_rectangle(builder, size, &(Gluings){PLAIN, OPEN});
    for (int way = -1; way <= 1; way += 2) {
        const bg_rim near = {
            patch, {0, way < 0 ? 0 : size.y - 1, 0}, {0, way, 0}, .along = {1, 0, 0}};
        bg_rim far = near;
        far.start.x = half;
        bg_builder_join(builder, near, far, half);
    }
}
