/* The `link` and `layers` statements. */
#include "text/board/reader.h"

static bg_status read_link_name(bg_builder *builder, Span *rest, int *out, bg_error *error)
{
    const Span name = scan_token(rest);
    if (!span_length(name))
        return scan_expected(name, "a name for the link", error);
    return located(links_declare(&builder->links, name.at, span_length(name), out, error), name,
                   error);
}

/* Reads names and ranges up to the end, or up to `to` or `with`. */
static bg_status read_list(const Atlas *atlas, Span *rest, Cells *out, bg_error *error)
{
    for (Span ahead = *rest; !scan_done(&ahead); ahead = *rest) {
        if (scan_keyword(&ahead, "to") || scan_keyword(&ahead, "with"))
            break;
        TRY(board_read_range(atlas, scan_word(rest), out, error));
        scan_char(rest, ',');
    }
    return out->count ? BG_OK : scan_expected(*rest, "a cell or a range of cells", error);
}

static bg_status read_jumps(BoardReader *reader, Span *rest, Jump jump, Cells lists[2],
                            bg_error *error)
{
    static const char *const joints[] = {"to", "with", NULL};
    bg_builder *builder = reader->builder;
    int both_ways = 0;
    TRY(read_list(&builder->atlas, rest, &lists[0], error));
    TRY(scan_choice(rest, joints, "'to', or 'with' for both ways", &both_ways, error));
    const Span targets = *rest;
    TRY(read_list(&builder->atlas, rest, &lists[1], error));
    if (lists[0].count != lists[1].count && (both_ways || lists[1].count > 1))
        return scan_fail(targets, error, "a link from %zu cells needs as many%s, not %zu",
                         lists[0].count, both_ways ? "" : " or just one", lists[1].count);
    for (size_t i = 0; i < lists[0].count; i++) {
        jump.from = lists[0].items[i];
        jump.to = lists[1].items[i % lists[1].count];
        TRY(links_add(&builder->links, jump, error));
        if (both_ways)
            TRY(links_add(&builder->links, (Jump){jump.link, jump.side, jump.to, jump.from},
                          error));
    }
    TRY(board_count_visits(reader, 8 * builder->links.jumps.count, error));
    return links_sort(&builder->links, &builder->atlas, error);
}

bg_status board_read_link(BoardReader *reader, Span *rest, bg_error *error)
{
    Jump jump = {.side = EVERY_SIDE};
    TRY(read_link_name(reader->builder, rest, &jump.link, error));
    if (scan_keyword(rest, "for"))
        TRY(board_read_side(reader, rest, &jump.side, error));
    Cells lists[2] = {0};
    bg_status status = read_jumps(reader, rest, jump, lists, error);
    array_destroy(&lists[0]);
    array_destroy(&lists[1]);
    return status;
}

bg_status board_read_layers(BoardReader *reader, Span *rest, bg_error *error)
{
    bg_builder *builder = reader->builder;
    int count = 0, next = 0, previous = BG_NONE;
    TRY(scan_integer(rest, 2, MAX_LAYERS, "a number of layers", &count, error));
    if (scan_done(rest))
        TRY(links_declare(&builder->links, "twin", strlen("twin"), &next, error));
    else
        TRY(read_link_name(builder, rest, &next, error));
    if (!scan_done(rest))
        TRY(read_link_name(builder, rest, &previous, error));
    TRY(builder_make_layers(builder, count, next, previous, error));
    reader->first_patch = builder->atlas.patches.count;
    return links_sort(&builder->links, &builder->atlas, error);
}
