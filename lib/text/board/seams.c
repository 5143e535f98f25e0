/* The `join` statement. It pairs two lists of cells in the order written, and its turn is the
 * symmetry of the lattice that lays the first list on the second. */
#include "text/board/reader.h"

typedef struct {
    Span text; /* of the cells */
    Cells cells;
    int direction;
} Rim;

static bg_status read_rim(const Atlas *atlas, Span *rest, Rim *rim, bg_error *error)
{
    rim->text = *rest;
    TRY(board_read_ranges(atlas, rest, &rim->cells, error));
    rim->text.end = rest->at;
    rim->text = scan_rest(&rim->text);
    return scan_choice(rest, atlas->lattice->direction_names, "a direction", &rim->direction,
                       error);
}

static bool lays_rim_on_rim(const Atlas *atlas, Frame turn, const Rim *a, const Rim *b)
{
    const Lattice *lattice = atlas->lattice;
    const Vector *directions = lattice->directions;
    if (!vector_equal(frame_apply(lattice, turn, directions[a->direction]),
                      vector_scale(directions[b->direction], -1)))
        return false;
    const Site *sites = atlas->sites.items;
    for (size_t i = 1; i < a->cells.count; i++) {
        Vector from = vector_subtract(sites[a->cells.items[i]].at, sites[a->cells.items[0]].at);
        Vector to = vector_subtract(sites[b->cells.items[i]].at, sites[b->cells.items[0]].at);
        if (!vector_equal(frame_apply(lattice, turn, from), to))
            return false;
    }
    return true;
}

static int find_turn(const Atlas *atlas, const Rim *a, const Rim *b, bool mirrored)
{
    for (int turn = 0; turn < atlas->lattice->frame_count; turn++)
        if (frame_is_mirrored(atlas->lattice, (Frame)turn) == mirrored &&
            lays_rim_on_rim(atlas, (Frame)turn, a, b))
            return turn;
    return BG_NONE;
}

static bg_status check_one_patch(const Atlas *atlas, const Rim *rim, bg_error *error)
{
    const Vertex first = rim->cells.items[0];
    FOR_EACH (cell, &rim->cells)
        if (atlas->sites.items[*cell].patch != atlas->sites.items[first].patch)
            return scan_fail(rim->text, error,
                             "%s and %s lie in different patches; give each its own seam",
                             atlas_name(atlas, first), atlas_name(atlas, *cell));
    return BG_OK;
}

static bg_status join_rims(bg_builder *builder, const Rim *a, const Rim *b, bool mirrored,
                           bg_error *error)
{
    const Atlas *atlas = &builder->atlas;
    const char *const *directions = atlas->lattice->direction_names;
    if (a->cells.count != b->cells.count)
        return scan_fail(b->text, error,
                         "the sides of a seam must be equally long: %.*s has %zu, and %.*s has %zu",
                         SPAN_ARGS(a->text), a->cells.count, SPAN_ARGS(b->text), b->cells.count);
    TRY(check_one_patch(atlas, a, error));
    TRY(check_one_patch(atlas, b, error));
    int turn = find_turn(atlas, a, b, mirrored);
    if (turn == BG_NONE && !mirrored)
        turn = find_turn(atlas, a, b, true);
    if (turn == BG_NONE)
        return scan_fail(a->text, error, "no %s of the %s lattice lays %.*s %s against %.*s %s",
                         mirrored ? "mirror" : "turn or mirror", atlas->lattice->name,
                         SPAN_ARGS(a->text), directions[a->direction], SPAN_ARGS(b->text),
                         directions[b->direction]);
    for (size_t i = 0; i < a->cells.count; i++)
        TRY(builder_add_seam(builder, a->cells.items[i], a->direction,
                             step_to(b->cells.items[i], (Frame)turn), error));
    return BG_OK;
}

static bg_status read_rims(bg_builder *builder, Span *rest, Rim *a, Rim *b, bg_error *error)
{
    TRY(read_rim(&builder->atlas, rest, a, error));
    if (!scan_keyword(rest, "to"))
        return scan_expected(*rest, "'to'", error);
    TRY(read_rim(&builder->atlas, rest, b, error));
    const bool mirrored = scan_keyword(rest, "mirrored");
    TRY(scan_end(rest, error));
    return join_rims(builder, a, b, mirrored, error);
}

bg_status board_read_join(BoardReader *reader, Span *rest, bg_error *error)
{
    Rim a = {0}, b = {0};
    bg_status status = read_rims(reader->builder, rest, &a, &b, error);
    array_destroy(&a.cells);
    array_destroy(&b.cells);
    return status;
}
