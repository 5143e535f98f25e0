/* A triangle of triangles, point up. Ranks are its rows, and each file is half a triangle wide. */
#include <math.h>

#include "topologies.h"

/* Corners are numbered row by row from the bottom left. */
static int corner_at(int size, int row, int place)
{
    return row * (size + 1) - row * (row - 1) / 2 + place;
}

void build_triangle(bg_builder *builder, bg_vector size, void *data)
{
    (void)data;
    const int n = size.x;
    if (!builder_has_room(builder, (double)n * n))
        return;
    for (int row = 0; row <= n; row++)
        for (int place = 0; place <= n - row; place++)
            bg_builder_corner(builder, place + row / 2.0, row * sqrt(3) / 2, 0);
    for (int row = 0; row < n; row++) {
        for (int i = 0; i < 2 * (n - row) - 1; i++) {
            const int low = corner_at(n, row, i / 2), high = corner_at(n, row + 1, i / 2);
            const int32_t corners[] = {i % 2 ? high + 1 : low, i % 2 ? low + 1 : high,
                                       i % 2 ? high : low + 1};
            builder_add_labelled_face(builder, corners, 3, row + i, row);
        }
    }
}
