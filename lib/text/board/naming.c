/* The statements that name cells: labels for files, ranks and levels, a pattern, single names. */
#include <stdio.h>
#include <string.h>

#include "base/ascii.h"
#include "text/board/reader.h"

typedef ARRAY(const char *) Labels;

static bg_status add_label(Arena *arena, Labels *labels, const char *text, size_t length,
                           bg_error *error)
{
    if (labels->count > MAX_VERTICES)
        return fail(error, BG_ERROR_LIMIT, "there are more than %d labels", MAX_VERTICES);
    const char *label = arena_string(arena, text, length);
    return label && array_push(labels, label) ? BG_OK : fail_memory(error);
}

static bool are_letters_of_one_case(Span a, Span b)
{
    if (span_length(a) != 1 || span_length(b) != 1)
        return false;
    char first = *a.at, last = *b.at;
    return (ascii_is_lower(first) && ascii_is_lower(last)) ||
           (ascii_is_upper(first) && ascii_is_upper(last));
}

/* A label, or a run of letters or numbers such as a..h or 12..1. */
static bg_status read_run(Arena *arena, Span *rest, Labels *labels, bg_error *error)
{
    const Span start = scan_until(rest, ",.");
    if (!span_length(start))
        return scan_expected(*rest, "a label", error);
    if (!scan_char(rest, '.'))
        return add_label(arena, labels, start.at, span_length(start), error);
    const bool dotted = scan_char(rest, '.');
    const Span end = scan_until(rest, ",");
    const bool letters = are_letters_of_one_case(start, end);
    int first = (unsigned char)*start.at, last = letters ? (unsigned char)*end.at : 0;
    if (!dotted || (!letters && !(span_integer(start, &first) && span_integer(end, &last))))
        return scan_expected(start, "a run of letters or numbers, such as a..h or 12..1", error);
    for (int i = 0; i <= abs(last - first); i++) {
        char text[16];
        int length = snprintf(text, sizeof text, letters ? "%c" : "%d",
                              first < last ? first + i : first - i);
        TRY(add_label(arena, labels, text, (size_t)length, error));
    }
    return BG_OK;
}

static bg_status apply_labels(BoardReader *reader, int axis, const Labels *labels, bg_error *error)
{
    bg_builder *builder = reader->builder;
    const char *const *kept =
        arena_copy(&builder->arena, labels->items, labels->count, sizeof *labels->items);
    if (!kept)
        return fail_memory(error);
    for (size_t patch = reader->first_patch; patch < builder->namings.count; patch++) {
        if (builder->namings.items[patch].labels[axis])
            return fail(error, BG_ERROR_INPUT, "the patch's %s have labels already",
                        board_keywords[axis]);
        const Vector size = atlas_label_count(&builder->atlas, (int)patch);
        const int counts[] = {size.x, size.y, size.z};
        if ((size_t)counts[axis] != labels->count)
            return fail(error, BG_ERROR_INPUT, "the patch has %d %s, but there are %zu labels",
                        counts[axis], board_keywords[axis], labels->count);
        builder->namings.items[patch].labels[axis] = kept;
    }
    return BG_OK;
}

static bg_status read_labels(BoardReader *reader, int axis, Span *rest, bg_error *error)
{
    Labels labels = {0};
    bg_status status = BG_OK;
    do {
        status = read_run(&reader->builder->arena, rest, &labels, error);
        scan_char(rest, ',');
    } while (status == BG_OK && !scan_done(rest));
    if (status == BG_OK)
        status = apply_labels(reader, axis, &labels, error);
    array_destroy(&labels);
    return status;
}

bg_status board_read_files(BoardReader *reader, Span *rest, bg_error *error)
{
    return read_labels(reader, 0, rest, error);
}

bg_status board_read_ranks(BoardReader *reader, Span *rest, bg_error *error)
{
    bg_builder *builder = reader->builder;
    RankSlope slope = scan_keyword(rest, "rising")    ? RANKS_RISING
                      : scan_keyword(rest, "falling") ? RANKS_FALLING
                                                      : RANKS_FROM_FOOT;
    if (slope == RANKS_FROM_FOOT)
        return read_labels(reader, 1, rest, error);
    if (builder->atlas.lattice != &lattice_hex)
        return fail(error, BG_ERROR_INPUT, "only ranks of hexagons can rise or fall");
    for (size_t patch = reader->first_patch; patch < builder->namings.count; patch++) {
        if (builder->namings.items[patch].labels[1])
            return fail(error, BG_ERROR_INPUT, "the ranks' slope must come before their labels");
        builder->atlas.patches.items[patch].slope = slope;
    }
    return scan_done(rest) ? BG_OK : read_labels(reader, 1, rest, error);
}

bg_status board_read_levels(BoardReader *reader, Span *rest, bg_error *error)
{
    if (reader->builder->atlas.lattice->dimension != 3)
        return fail(error, BG_ERROR_INPUT, "only a board of cubes has levels");
    return read_labels(reader, 2, rest, error);
}

bg_status board_read_names(BoardReader *reader, Span *rest, bg_error *error)
{
    bg_builder *builder = reader->builder;
    const Span word = scan_token(rest);
    if (!span_length(word))
        return scan_expected(word, "a pattern such as {rank}{file}", error);
    const char *pattern = arena_string(&builder->arena, word.at, span_length(word));
    if (!pattern)
        return fail_memory(error);
    for (size_t patch = reader->first_patch; patch < builder->namings.count; patch++)
        builder->namings.items[patch].pattern = pattern;
    return BG_OK;
}

bg_status board_read_name(BoardReader *reader, Span *rest, bg_error *error)
{
    Atlas *atlas = &reader->builder->atlas;
    do {
        const Span old = scan_word(rest), name = scan_word(rest);
        if (!span_length(name))
            return scan_expected(*rest, "a cell and its new name", error);
        Vertex vertex = BG_NONE;
        TRY(located(atlas_require(atlas, old.at, span_length(old), &vertex, error), old, error));
        TRY(located(atlas_set_name(atlas, vertex, name.at, span_length(name), error), name, error));
    } while (scan_char(rest, ','));
    return BG_OK;
}
