/* What the files that read a board's statements share. */
#pragma once

#include "board/builder.h"
#include "text/board/read.h"

typedef struct {
    Arena arena;
    bg_builder *builder; /* NULL until the `board` statement has been read */
    BoardRequest request;
    int depth;          /* of files that name files */
    size_t first_patch; /* of the latest `board` or `patch`, while it can still be labelled */
    Span file;    /* the text of the outermost file, which takes the blame for a whole board */
    Span naming;  /* the statement that last bore on their names */
    Span picture; /* the latest `row`, while there are more to come */
    int row_count;
    Vector picture_size;
    size_t visits; /* to cells, by statements that could be repeated without end */
} BoardReader;

bg_status board_read_statements(BoardReader *reader, const Span *statements, size_t count,
                                bg_error *error);
/* Builds the board if `status` is BG_OK, and frees the reader. */
bg_status board_reader_finish(BoardReader *reader, bg_status status, Span place, bg_board **out,
                              bg_error *error);
/* Fails once the statements have named too many cells in all. */
bg_status board_count_visits(BoardReader *reader, size_t count, bg_error *error);
/* A side's name, or its number from 1. */
bg_status board_read_side(const BoardReader *reader, Span *rest, int *out, bg_error *error);
/* Appends the vertices, voids too, of one name or range. */
bg_status board_read_range(const Atlas *atlas, Span word, Cells *out, bg_error *error);
/* Appends the vertices, voids too, of each name or range up to the end, or up to a direction. */
bg_status board_read_ranges(const Atlas *atlas, Span *rest, Cells *out, bg_error *error);

/* Each reads what follows its statement's keyword. */
bg_status board_read_base(BoardReader *reader, Span *rest, bg_error *error);
bg_status board_read_patch(BoardReader *reader, Span *rest, bg_error *error);
bg_status board_read_files(BoardReader *reader, Span *rest, bg_error *error);
bg_status board_read_ranks(BoardReader *reader, Span *rest, bg_error *error);
bg_status board_read_levels(BoardReader *reader, Span *rest, bg_error *error);
bg_status board_read_names(BoardReader *reader, Span *rest, bg_error *error);
bg_status board_read_name(BoardReader *reader, Span *rest, bg_error *error);
bg_status board_read_join(BoardReader *reader, Span *rest, bg_error *error);
bg_status board_read_link(BoardReader *reader, Span *rest, bg_error *error);
bg_status board_read_layers(BoardReader *reader, Span *rest, bg_error *error);
bg_status board_read_line(BoardReader *reader, Span *rest, bg_error *error);
bg_status board_read_point(BoardReader *reader, Span *rest, bg_error *error);
