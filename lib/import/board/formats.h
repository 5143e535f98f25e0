/* What the readers of boards share. Each fills an empty builder. */
#pragma once

#include "import/board/import.h"

/* `text` has spaces for tabs, plain newlines, and a '?' for each byte that is not printable. */
bg_status read_off(Span text, bg_builder *builder, bg_error *error);
bg_status read_obj(Span text, bg_builder *builder, bg_error *error);

/* `text` has plain newlines and a zero after it, and is otherwise as in the file. */
bg_status read_edge_list(Span text, bg_builder *builder, bg_error *error);
bool looks_like_edge_list(Span text);

bg_status read_graphml(const char *path, const char *bytes, size_t length, bg_builder *builder,
                       bg_error *error);

/* Takes the next line that holds more than a comment, and leaves the comment out. False at the
 * end of the text. */
bool next_line(Span *text, Span *line);

/* Adds a point, with a name that is as near to `id` as a cell's can be. */
bg_status graph_add_point(bg_builder *builder, Span id, const Place *place, bg_error *error);

typedef struct {
    Vertex from, to;
    bool diagonal;
} Join;
typedef ARRAY(Join) Joins;

/* Makes each edge a line. An edge from a point to itself, or between two that are already joined
 * either way, adds nothing. Sorts `joins`. */
bg_status graph_add_lines(bg_builder *builder, Joins *joins, bg_error *error);
