/* Boards of triangles. Ranks are their rows, each file is half a triangle wide, and a1 points up.
 */
#include <math.h>

#include "topologies.h"

/* Adds the corners of `rows` rows of `files`. The corner at (x, y) is in use if x + y is even. */
static void add_corners(bg_builder *builder, int files, int rows)
{
    for (int y = 0; y <= rows; y++)
        for (int x = 0; x < files + 2; x++)
            bg_builder_corner(builder, x / 2.0, y * sqrt(3) / 2, 0);
}

static void add_triangle(bg_builder *builder, int files, int file, int rank)
{
    const int down = (file + rank) % 2, pitch = files + 2;
    const int base = (rank + down) * pitch + file, tip = (rank + !down) * pitch + file + 1;
    builder_add_labelled_face(builder, (int32_t[]){base, tip, base + 2}, 3, file, rank);
}

void build_triangle(bg_builder *builder, bg_vector size, void *data)
{
    (void)data;
    if (!builder_has_room(builder, (double)size.x * size.x))
        return;
    const int files = 2 * size.x - 1;
    add_corners(builder, files, size.x);
    for (int rank = 0; rank < size.x; rank++)
        for (int file = rank; file < files - rank; file++)
            add_triangle(builder, files, file, rank);
}

void build_triangle_rows(bg_builder *builder, bg_vector size, void *data)
{
    (void)data;
    if (size.x < 2 && size.y > 1)
        bg_builder_refuse(builder, "one file of triangles does not hang together");
    if (!builder_has_room(builder, (double)size.x * size.y))
        return;
    add_corners(builder, size.x, size.y);
    for (int rank = 0; rank < size.y; rank++)
        for (int file = 0; file < size.x; file++)
            add_triangle(builder, size.x, file, rank);
}
