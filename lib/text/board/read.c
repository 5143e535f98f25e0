/* The statements of a board's block, each applied to a builder in the order written. */
#include <string.h>

#include "text/board/reader.h"

enum { MOST_VISITS = 32 * MAX_VERTICES };

static bg_status read_vertex(const Atlas *atlas, Span name, Vertex *out, bg_error *error)
{
    return located(atlas_require(atlas, name.at, span_length(name), out, error), name, error);
}

static int toward(int from, int to, int steps)
{
    return from < to ? from + steps : from - steps;
}

bg_status board_read_range(const Atlas *atlas, Span word, Cells *out, bg_error *error)
{
    Span start = word, end = word;
    for (const char *at = word.at; at + 1 < word.end && start.end == word.end; at++) {
        if (at[0] == '.' && at[1] == '.') {
            start.end = at;
            end.at = at + 2;
        }
    }
    const char *dash = memchr(word.at, '-', span_length(word));
    if (dash && atlas_find(atlas, word.at, (size_t)(dash - word.at)) != BG_NONE)
        return scan_fail(word, error, "a range of cells is written with '..', not '-'");
    Vertex first = BG_NONE, last = BG_NONE;
    TRY(read_vertex(atlas, start, &first, error));
    TRY(read_vertex(atlas, end, &last, error));
    const int patch = atlas->sites.items[first].patch;
    if (patch != atlas->sites.items[last].patch)
        return scan_fail(word, error, "the ends of the range %.*s lie in different patches",
                         SPAN_ARGS(word));
    const Vector a = atlas_label(atlas, first), b = atlas_label(atlas, last);
    for (int z = 0; z <= abs(b.z - a.z); z++) {
        for (int y = 0; y <= abs(b.y - a.y); y++) {
            for (int x = 0; x <= abs(b.x - a.x); x++) {
                Vector label = {toward(a.x, b.x, x), toward(a.y, b.y, y), toward(a.z, b.z, z)};
                Vertex vertex = atlas_labelled(atlas, patch, label);
                if (vertex != BG_NONE && !array_push(out, vertex))
                    return fail_memory(error);
            }
        }
    }
    if (out->count > (size_t)4 * MAX_VERTICES)
        return fail_at(error, BG_ERROR_LIMIT, span_where(word),
                       "the list is over the limit of %d cells", 4 * MAX_VERTICES);
    return BG_OK;
}

/* A word that is no cell was probably meant as a direction, if it is nearly one or has no digit. */
static bg_status check_not_a_direction(const Atlas *atlas, Span word, bg_error *error)
{
    Suggestion near = suggestion_for(word.at, span_length(word));
    for (const char *const *name = atlas->lattice->direction_names; *name; name++)
        suggestion_offer(&near, *name);
    Span rest = word;
    bool plain = span_same(scan_until(&rest, "0123456789."), word);
    if ((!*suggestion_text(&near) && !plain) ||
        atlas_find(atlas, word.at, span_length(word)) != BG_NONE)
        return BG_OK;
    return scan_fail(word, error, "'%.*s' is neither a cell nor a direction%s", SPAN_ARGS(word),
                     *suggestion_text(&near) ? suggestion_text(&near) : " such as 'north'");
}

bg_status board_read_ranges(const Atlas *atlas, Span *rest, Cells *out, bg_error *error)
{
    do {
        Span word = *rest;
        if (opens_with_direction(atlas->lattice, word) || !span_length(word = scan_word(rest)))
            return scan_expected(word, "a cell or a range of cells", error);
        TRY(check_not_a_direction(atlas, word, error));
        TRY(board_read_range(atlas, word, out, error));
        scan_char(rest, ',');
    } while (!scan_done(rest) && !opens_with_direction(atlas->lattice, *rest));
    return BG_OK;
}

bg_status board_read_cells(const bg_board *board, Span word, Cells *out, bg_error *error)
{
    const size_t first = out->count;
    TRY(board_read_range(&board->atlas, word, out, error));
    TRY(check_budget(out->count - first, error));
    size_t kept = first;
    for (size_t i = first; i < out->count; i++)
        if (out->items[i] < board->cell_count)
            out->items[kept++] = out->items[i];
    out->count = kept;
    if (kept == first)
        return scan_fail(word, error, "%.*s is void: there is no cell there", SPAN_ARGS(word));
    return BG_OK;
}

bg_status board_count_visits(BoardReader *reader, size_t count, bg_error *error)
{
    reader->visits += count;
    if (reader->visits > MOST_VISITS)
        return fail(error, BG_ERROR_LIMIT, "the statements list over the limit of %d cells in all",
                    MOST_VISITS);
    return check_budget(count, error);
}

static bg_status read_hole(BoardReader *reader, Span *rest, bg_error *error)
{
    Atlas *atlas = &reader->builder->atlas;
    Cells cells = {0};
    bg_status status = board_read_ranges(atlas, rest, &cells, error);
    FOR_EACH (cell, &cells)
        atlas->sites.items[*cell].is_void = true;
    if (status == BG_OK)
        status = board_count_visits(reader, cells.count, error);
    array_destroy(&cells);
    return status;
}

static bg_status read_mark(Atlas *atlas, Span *rest, Vertex vertex, bg_error *error)
{
    const Span mark = *rest;
    if (scan_char(rest, '.')) {
        if (vertex != BG_NONE)
            atlas->sites.items[vertex].is_void = true;
        return BG_OK;
    }
    if (!scan_char(rest, 'o') && !scan_char(rest, 'O'))
        return scan_expected(mark, "'o' for a cell or '.' for a void, one for each file", error);
    return vertex != BG_NONE ? BG_OK : scan_fail(mark, error, "the patch has no cell here");
}

/* A row of the latest patch's picture, which runs from the last rank down, level by level. */
static bg_status read_row(BoardReader *reader, Span *rest, bg_error *error)
{
    Atlas *atlas = &reader->builder->atlas;
    TRY(builder_require_lattice(reader->builder, "'row'", error));
    const int patch = (int)atlas->patches.count - 1;
    if (!reader->row_count)
        reader->picture_size = atlas_label_count(atlas, patch);
    const Vector size = reader->picture_size;
    if (reader->row_count == size.y * size.z)
        return scan_fail(*rest, error, "the picture has more than the patch's %d rows",
                         reader->row_count);
    reader->picture = *rest;
    Vector label = {0, size.y - 1 - reader->row_count % size.y, reader->row_count / size.y};
    for (; label.x < size.x; label.x++)
        TRY(read_mark(atlas, rest, atlas_labelled(atlas, patch, label), error));
    reader->row_count++;
    if (!scan_done(rest))
        return scan_fail(*rest, error, "the row is longer than the patch's %d files", size.x);
    return BG_OK;
}

static bg_status end_picture(BoardReader *reader, bg_error *error)
{
    const int rows = reader->row_count, needed = reader->picture_size.y * reader->picture_size.z;
    reader->row_count = 0;
    if (rows && rows < needed)
        return scan_fail(reader->picture, error, "the picture has %d rows, but the patch has %d",
                         rows, needed);
    return BG_OK;
}

bg_status board_read_side(const BoardReader *reader, Span *rest, int *out, bg_error *error)
{
    Span ahead = *rest;
    if (span_integer(scan_word(&ahead), out)) {
        TRY(scan_integer(rest, 1, MAX_SIDES, "a side's number", out, error));
        --*out;
        return BG_OK;
    }
    const char *names[MAX_SIDES + 1] = {0};
    for (int side = 0; side < MIN(reader->request.side_count, MAX_SIDES); side++)
        names[side] = reader->request.sides[side];
    return scan_choice(rest, names, "a side's name or number", out, error);
}

static bg_status read_forward(BoardReader *reader, Span *rest, bg_error *error)
{
    bg_builder *builder = reader->builder;
    int side = 0;
    Frame frame = 0;
    TRY(board_read_side(reader, rest, &side, error));
    TRY(scan_frame(rest, builder->atlas.lattice, &frame, error));
    if (scan_done(rest)) {
        for (size_t vertex = 0; vertex < builder->atlas.sites.count; vertex++)
            builder_set_forward(builder, (Vertex)vertex, side, frame);
        return board_count_visits(reader, builder->atlas.sites.count, error);
    }
    Cells cells = {0};
    bg_status status = board_read_ranges(&builder->atlas, rest, &cells, error);
    FOR_EACH (cell, &cells)
        builder_set_forward(builder, *cell, side, frame);
    if (status == BG_OK)
        status = board_count_visits(reader, cells.count, error);
    array_destroy(&cells);
    return status;
}

static bg_status read_corners(BoardReader *reader, Span *rest, bg_error *error)
{
    static const char *const choices[] = {"stop", "branch", NULL};
    int branch = 0;
    TRY(scan_choice(rest, choices, "stop or branch", &branch, error));
    TRY(builder_require_lattice(reader->builder, "'corners'", error));
    reader->builder->branches = false;
    return branch ? builder_set_branching(reader->builder, error) : BG_OK;
}

static bg_status read_layout(BoardReader *reader, Span *rest, bg_error *error)
{
    int style = 0;
    TRY(builder_require_lattice(reader->builder, "'layout'", error));
    TRY(scan_choice(rest, style_names, "flat, rings, fan or rows", &style, error));
    return builder_set_style(reader->builder, (Style)style, error);
}

/* Those that label a patch come first; `readers` has the same order. */
const char *const board_keywords[] = {"files", "ranks",  "levels", "names",   "row",     "patch",
                                      "name",  "hole",   "join",   "forward", "corners", "layout",
                                      "link",  "layers", "line",   "point",   NULL};
enum { LAST_LABELLING = 3, ROW = 4, POINT = 15 };

static bg_status (*const readers[])(BoardReader *, Span *, bg_error *) = {
    board_read_files, board_read_ranks,  board_read_levels, board_read_names,
    read_row,         board_read_patch,  board_read_name,   read_hole,
    board_read_join,  read_forward,      read_corners,      read_layout,
    board_read_link,  board_read_layers, board_read_line,   board_read_point,
};

static bg_status end_labelling(BoardReader *reader, bg_error *error)
{
    reader->first_patch = reader->builder->atlas.patches.count;
    return located(builder_settle(reader->builder, error), reader->naming, error);
}

static bg_status read_statement(BoardReader *reader, Span rest, bg_error *error)
{
    const Span statement = rest;
    if (!reader->builder) {
        if (!scan_keyword(&rest, "board"))
            return scan_expected(rest, "'board' and a board, such as 'board square 8x8'", error);
        reader->naming = statement;
        return board_read_base(reader, &rest, error);
    }
    if (scan_keyword(&rest, "board"))
        return scan_fail(statement, error, "there is already a board; 'patch' adds to it");
    int keyword = 0;
    TRY(scan_choice(&rest, board_keywords, "a statement about the board", &keyword, error));
    if (keyword != ROW)
        TRY(end_picture(reader, error));
    if (keyword > ROW && keyword != POINT)
        TRY(end_labelling(reader, error));
    if (keyword <= LAST_LABELLING && reader->first_patch >= reader->builder->namings.count)
        return scan_fail(statement, error, "'%s' must come straight after a topology and its size",
                         board_keywords[keyword]);
    if (keyword != ROW)
        reader->naming = statement;
    TRY(readers[keyword](reader, &rest, error));
    return scan_end(&rest, error);
}

static bool may_remove_cells(Span statement)
{
    return scan_keyword(&statement, "hole") || scan_keyword(&statement, "row") ||
           scan_keyword(&statement, "line");
}

bg_status board_read_statements(BoardReader *reader, const Span *statements, size_t count,
                                bg_error *error)
{
    for (size_t i = 0; i < count; i++)
        reader->request.for_game &= !may_remove_cells(statements[i]);
    for (size_t i = 0; i < count; i++) {
        TRY(check_budget(reader->builder ? reader->builder->atlas.sites.count / 8 : 1, error));
        TRY(located(read_statement(reader, statements[i], error), statements[i], error));
    }
    if (!reader->builder)
        return fail(error, BG_ERROR_INPUT, "there is no 'board' statement");
    TRY(end_picture(reader, error));
    return end_labelling(reader, error);
}

bg_status board_reader_finish(BoardReader *reader, bg_status status, Span place, bg_board **out,
                              bg_error *error)
{
    if (status == BG_OK)
        status = bg_builder_finish(reader->builder, out, error);
    else
        builder_free(reader->builder);
    located(status, place, error);
    arena_destroy(&reader->arena);
    return status;
}

bg_status board_read(const Span *statements, size_t count, BoardRequest request, bg_board **out,
                     bg_error *error)
{
    BoardReader reader = {.request = request};
    bg_status status = board_read_statements(&reader, statements, count, error);
    if (status == BG_OK && count > 1) {
        char *name = reader.builder->name;
        strncat(name, ", modified", sizeof reader.builder->name - strlen(name) - 1);
    }
    return board_reader_finish(&reader, status, count ? statements[0] : (Span){0}, out, error);
}
