/* The `point` and `line` statements. Each takes several, parted by commas. */
#include "text/board/reader.h"

static bg_status read_place(Span *rest, Place *out, bg_error *error)
{
    TRY(scan_real(rest, ",)", &out->x, error));
    if (!scan_char(rest, ','))
        return scan_expected(*rest, "a comma, as in (2,1.5)", error);
    TRY(scan_real(rest, ",)", &out->y, error));
    return scan_char(rest, ')') ? BG_OK : scan_expected(*rest, "')'", error);
}

bg_status board_read_point(BoardReader *reader, Span *rest, bg_error *error)
{
    bg_builder *builder = reader->builder;
    do {
        const Span name = scan_word(rest);
        if (!span_length(name))
            return scan_expected(*rest, "a name for the point", error);
        Place place = {0};
        const bool placed = scan_char(rest, '(');
        TRY(placed ? read_place(rest, &place, error) : BG_OK);
        TRY(located(builder_add_point(builder, name.at, span_length(name), placed ? &place : NULL,
                                      builder_next_site(builder), error),
                    name, error));
        scan_char(rest, ',');
    } while (!scan_done(rest));
    return BG_OK;
}

/* A range that is no rank or file runs along a diagonal: a1..c3 is a1 b2 c3. */
static bg_status read_run(const Atlas *atlas, Span word, Cells *points, bg_error *error)
{
    const size_t first = points->count;
    TRY(board_read_range(atlas, word, points, error));
    const Vector start = atlas_label(atlas, points->items[first]);
    const Vector span =
        vector_subtract(atlas_label(atlas, points->items[points->count - 1]), start);
    if (!span.x || !span.y)
        return BG_OK;
    if (abs(span.x) != abs(span.y))
        return scan_fail(word, error, "%.*s is no rank, file or diagonal; list its points",
                         SPAN_ARGS(word));
    size_t kept = first;
    for (size_t i = first; i < points->count; i++) {
        const Vector at = vector_subtract(atlas_label(atlas, points->items[i]), start);
        if (abs(at.x) == abs(at.y))
            points->items[kept++] = points->items[i];
    }
    points->count = kept;
    return BG_OK;
}

static bg_status read_one_line(BoardReader *reader, Span *rest, bool diagonal, Cells *points,
                               bg_error *error)
{
    const Span start = *rest;
    points->count = 0;
    for (Span word = scan_word(rest); span_length(word); word = scan_word(rest))
        TRY(read_run(&reader->builder->atlas, word, points, error));
    return located(builder_add_line(reader->builder, points->items, points->count, diagonal, error),
                   start, error);
}

bg_status board_read_line(BoardReader *reader, Span *rest, bg_error *error)
{
    const bool diagonal = scan_keyword(rest, "diagonal");
    Cells points = {0};
    bg_status status;
    do
        status = read_one_line(reader, rest, diagonal, &points, error);
    while (status == BG_OK && scan_char(rest, ','));
    array_destroy(&points);
    return status;
}
