/* Boards of hexagons: a hexagon, and upright files that may be joined like a rectangle's.
 * Every second file of a rectangle stands half a cell higher, starting with file b. */
#include "topologies.h"

/* Returns NULL if the builder has failed. */
static Vector *room_for_cells(bg_builder *builder, double count)
{
    if (!builder_has_room(builder, count))
        return NULL;
    Vector *cells = malloc((size_t)count * sizeof *cells);
    if (!cells)
        error_set(&builder->failure, BG_ERROR_MEMORY, (Where){0}, "out of memory");
    return cells;
}

/* The sides are the upright one on the left, then the next two clockwise. */
void build_hexagon(bg_builder *builder, bg_vector size, void *data)
{
    (void)data;
    const double a = size.x, b = size.y, c = size.z;
    Vector *cells = room_for_cells(builder, a * b + b * c + c * a - a - b - c + 1);
    size_t count = 0;
    for (int x = 0; cells && x < size.y + size.z - 1; x++)
        for (int y = -MIN(x, size.z - 1); y < MIN(size.x, size.x + size.y - 1 - x); y++)
            cells[count++] = (Vector){x, y, 0};
    int patch = bg_builder_patch(builder, cells, count, NULL);
    if (patch != BG_NONE) /* By Gliński's custom there is no file j. */
        builder->namings.items[patch].alphabet = "abcdefghiklmnopqrstuvwxyz";
    free(cells);
}

void build_regular_hexagon(bg_builder *builder, bg_vector size, void *data)
{
    build_hexagon(builder, (Vector){size.x, size.x, size.x}, data);
}

void build_rhombus(bg_builder *builder, bg_vector size, void *data)
{
    (void)data;
    bg_builder_block(builder, (Vector){size.x, size.x, 1}, NULL);
    if (builder->atlas.patches.count == 1)
        builder->style = STYLE_ROWS;
}

/* Heights are in half cells above a1. */
static Vector place_at(int file, int height)
{
    return (Vector){file, (height - file) / 2, 0};
}

/* Joins a cell's face to the cell that the gluings put beyond it, if it lies on the rim. */
static void glue_face(bg_builder *builder, int patch, Vector size, const Gluings *gluings,
                      Vector at, Vector out)
{
    const int heights = 2 * size.y;
    int file = at.x + out.x, height = 2 * (at.y + out.y) + file;
    bg_rim beyond = {patch, .out = vector_scale(out, -1), .along = {0, 1, 0}};
    bool past_files = file == size.x, past_ranks = height < 0 || height >= heights;
    if ((!past_files && !past_ranks) || (past_files && gluings->files == OPEN) ||
        (past_ranks && gluings->ranks == OPEN))
        return;
    height = (height + heights) % heights;
    if (past_files && gluings->files == MIRRORED) {
        height = heights - 1 - height;
        beyond.out = (Vector){-1, 1 + out.y, 0};
        beyond.along.y = -1;
    }
    beyond.start = place_at(file % size.x, height);
    bg_builder_join(builder, (bg_rim){patch, at, out, .along = {0, 1, 0}}, beyond, 1);
}

void build_hex_rectangle(bg_builder *builder, bg_vector size, void *data)
{
    const Gluings *gluings = data;
    if (gluings->files == PLAIN && size.x % 2)
        bg_builder_refuse(builder,
                          "the rim cannot close: files of hexagons rise and fall by turns, "
                          "so a plain seam needs an even number of files");
    if (gluings->files == MIRRORED && size.x % 2 == 0)
        bg_builder_refuse(builder,
                          "the rim cannot close: files of hexagons rise and fall by turns, "
                          "so a mirrored seam needs an odd number of files");
    Vector *cells = room_for_cells(builder, (double)size.x * size.y);
    size_t count = 0;
    for (int file = 0; cells && file < size.x; file++)
        for (int rank = 0; rank < size.y; rank++)
            cells[count++] = place_at(file, 2 * rank + file % 2);
    int patch = bg_builder_patch(builder, cells, count, NULL);
    for (size_t i = 0; i < count; i++)
        for (int direction = 0; direction < 3; direction++)
            glue_face(builder, patch, size, gluings, cells[i], lattice_hex.directions[direction]);
    free(cells);
}
