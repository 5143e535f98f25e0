/* From a board's name to a builder. A name is tried as a topology with its size, as a built-in
 * board, as a built-in game, and then as a file. */
#include <stdio.h>
#include <string.h>

#include "base/ascii.h"
#include "base/buffer.h"
#include "import/board/import.h"
#include "import/import.h"
#include "text/board/reader.h"

enum { MAX_DEPTH = 32 };

static const char *const usual_sides[] = {"white", "black"};

static bool is_named(const bg_topology *topology, Span word)
{
    static const char *const spellings[] = {"mobius", "möbius", "mÖbius"};
    const char *moebius = strstr(topology->name, "moebius");
    for (size_t i = 0; moebius && i < COUNT_OF(spellings); i++) {
        char name[96];
        snprintf(name, sizeof name, "%.*s%s%s", (int)(moebius - topology->name), topology->name,
                 spellings[i], moebius + strlen("moebius"));
        if (span_is(word, name))
            return true;
    }
    return span_is(word, topology->name);
}

/* The first topology of this name whose size has `parts` numbers, or any number if that is 0. */
static const bg_topology *find_topology(Span word, size_t parts)
{
    const bg_topology *topology = NULL;
    for (int i = 0; (topology = bg_topology_at(i)); i++)
        if (is_named(topology, word) && (!parts || strlen(topology->size) == 2 * parts - 1))
            break;
    return topology;
}

/* Returns how many numbers a size such as 8x8 has, or 0 if it is malformed. */
static size_t read_size(Span rest, int sizes[3])
{
    size_t parts = 0;
    do {
        if (parts == 3 || !span_integer(scan_until(&rest, "xX"), &sizes[parts++]))
            return 0;
    } while (scan_char(&rest, 'x') || scan_char(&rest, 'X'));
    return scan_done(&rest) ? parts : 0;
}

static bg_status start_builder(BoardReader *reader, const bg_topology *topology, const int sizes[3],
                               bg_error *error)
{
    char name[96];
    size_t parts = (strlen(topology->size) + 1) / 2;
    snprintf(name, sizeof name,
             parts == 1   ? "%s %d"
             : parts == 2 ? "%s %dx%d"
                          : "%s %dx%dx%d",
             topology->name, sizes[0], sizes[1], sizes[2]);
    reader->builder = bg_builder_new(name, topology->lattice);
    return builder_status(reader->builder, error);
}

static bg_status build_topology(BoardReader *reader, Span word, Span size, bg_error *error)
{
    int sizes[3] = {1, 1, 1};
    const size_t parts = read_size(size, sizes);
    const bg_topology *topology = find_topology(word, parts);
    if (!parts || !topology) {
        topology = find_topology(word, 0);
        return scan_fail(size, error, "expected a size, as in '%s %s', found %s%.*s%s",
                         topology->name, topology->size, span_length(size) ? "'" : "nothing",
                         SPAN_ARGS(size), span_length(size) ? "'" : "");
    }
    if (sizes[0] < 1 || sizes[1] < 1 || sizes[2] < 1)
        return scan_fail(size, error, "each number in a size must be at least 1, unlike in '%.*s'",
                         SPAN_ARGS(size));
    if (!reader->builder)
        TRY(start_builder(reader, topology, sizes, error));
    bg_builder *builder = reader->builder;
    if (lattice_of(topology->lattice) != builder->atlas.lattice)
        return scan_fail(word, error, "'%s' is of the %s lattice, but the board is of the %s one",
                         topology->name, lattice_of(topology->lattice)->name,
                         builder->atlas.lattice->name);
    reader->first_patch = builder->atlas.patches.count;
    const size_t vertex_count = builder->atlas.sites.count;
    builder->for_game = reader->request.for_game;
    topology->build(builder, (Vector){sizes[0], sizes[1], sizes[2]}, topology->data);
    builder->for_game = false;
    if (builder->atlas.sites.count == vertex_count)
        bg_builder_refuse(builder, "the topology made no patch");
    TRY(located(builder_status(builder, error), size, error));
    return located(builder_close_mesh(builder, NULL, error), size, error);
}

/* Whether a word is a size, perhaps with a topology run into it, as 8x8 and moebius8x8 are. */
static bool splits_at_size(Span word, Span *name, Span *size)
{
    int sizes[3];
    *name = *size = word;
    while (size->at < word.end && !ascii_is_digit(*size->at))
        size->at++;
    name->end = size->at - (size->at > word.at && strchr("-_:", size->at[-1]));
    const size_t parts = read_size(*size, sizes);
    if (!span_length(*name))
        *name = span_of(parts == 3 ? "box" : parts == 2 ? "square" : "hex");
    return parts && find_topology(*name, 0);
}

static bg_status refuse_name(Span word, const char *what, bool whole_boards, bg_error *error)
{
    Span name, size;
    if (splits_at_size(word, &name, &size))
        return scan_fail(word, error, "unknown %s '%.*s'; did you mean '%.*s %.*s'?", what,
                         SPAN_ARGS(word), SPAN_ARGS(name), SPAN_ARGS(size));
    Suggestion near = suggestion_for(word.at, span_length(word));
    for (int i = 0; bg_topology_at(i); i++)
        suggestion_offer(&near, bg_topology_at(i)->name);
    for (int i = 0; whole_boards && builtin_boards[i].name; i++)
        suggestion_offer(&near, builtin_boards[i].name);
    for (int i = 0; whole_boards && builtin_games[i].name; i++)
        suggestion_offer(&near, builtin_games[i].name);
    return scan_fail(word, error, "unknown %s '%.*s'%s", what, SPAN_ARGS(word),
                     suggestion_text(&near));
}

bg_status board_read_patch(BoardReader *reader, Span *rest, bg_error *error)
{
    const Span word = scan_token(rest);
    if (!span_length(word))
        return scan_expected(word, "a topology and its size, such as 'square 8x4'", error);
    if (!find_topology(word, 0))
        return refuse_name(word, "topology", false, error);
    return build_topology(reader, word, scan_rest(rest), error);
}

static bg_status adopt_game_board(BoardReader *reader, const char *name, bg_error *error)
{
    bg_board *board = NULL;
    TRY(reader->request.open_game(name, &board, error));
    bg_status status = builder_from_board(board, &reader->builder, error);
    bg_board_free(board);
    return status;
}

/* Tells whether the statements are a game's, and drops those that only describe the file. */
static bg_status sift_statements(Statements *statements, bool *is_game, bg_error *error)
{
    size_t kept = 0;
    FOR_EACH (statement, statements) {
        Span rest = *statement;
        *is_game |= scan_keyword(&rest, "game");
        if (scan_keyword(&rest, "format"))
            TRY(source_read_format(rest, error));
        else if (!scan_keyword(&rest, "about"))
            statements->items[kept++] = *statement;
    }
    statements->count = kept;
    return BG_OK;
}

/* A board's file knows the sides only by number, or as white and black. */
static bg_status read_own_statements(BoardReader *reader, const Statements *statements,
                                     bg_error *error)
{
    const BoardRequest request = reader->request;
    reader->request.sides = usual_sides;
    reader->request.side_count = COUNT_OF(usual_sides);
    reader->depth++;
    bg_status status = board_read_statements(reader, statements->items, statements->count, error);
    reader->depth--;
    reader->request = request;
    return status;
}

/* A game's file is taken only where `games_too` says so, since a game may name a board's file. */
static bg_status read_definition(BoardReader *reader, Span text, const char *name, bool games_too,
                                 bg_error *error)
{
    if (!reader->file.source)
        reader->file = text;
    if (reader->depth == MAX_DEPTH)
        return fail(error, BG_ERROR_LIMIT,
                    "boards name one another more than %d deep, or in a ring", MAX_DEPTH);
    Statements statements = {0};
    bool is_game = import_knows(text);
    bg_status status = source_statements(&reader->arena, text, &statements, error);
    if (status == BG_OK)
        status = sift_statements(&statements, &is_game, error);
    if (status == BG_OK && !is_game)
        status = located(read_own_statements(reader, &statements, error), text, error);
    array_destroy(&statements);
    TRY(status);
    if (is_game && !games_too)
        return fail(error, BG_ERROR_INPUT, "'%s' defines a game, and not a board alone", name);
    if (is_game)
        return adopt_game_board(reader, text.source->name, error);
    snprintf(reader->builder->name, sizeof reader->builder->name, "%s", name);
    return BG_OK;
}

/* `name` is what the board is called if the bytes are a definition. */
static bg_status read_bytes(BoardReader *reader, const char *path, const char *name, Span bytes,
                            bool games_too, bg_error *error)
{
    TRY(board_import(path, bytes.at, span_length(bytes), &reader->builder, error));
    Span text = {0};
    TRY(source_from_text(&reader->arena, path, bytes.at, reader->builder ? 0 : span_length(bytes),
                         &text, error));
    if (!reader->builder)
        return read_definition(reader, text, name, games_too, error);
    if (!reader->file.source)
        reader->file = text;
    return BG_OK;
}

static bg_status read_file(BoardReader *reader, const char *path, bool games_too, bg_error *error)
{
    const char *slash = strrchr(path, '/');
    const size_t limit = board_import_knows(path) ? MAX_BOARD_FILE_SIZE : (size_t)MAX_SOURCE_SIZE;
    if (!games_too)
        TRY(file_refuse_special(path, error));
    Buffer bytes = {0};
    bg_status status = source_read_file(path, limit, &bytes, error);
    const char *start = buffer_text(&bytes);
    if (status == BG_OK)
        status = read_bytes(reader, path, slash ? slash + 1 : path,
                            (Span){NULL, start, start + bytes.bytes.count}, games_too, error);
    buffer_destroy(&bytes);
    return status;
}

/* The path of a file that a statement names: beside the statement's own, unless it is absolute. */
static const char *path_beside(Arena *arena, Span name)
{
    if (span_length(name) > 2 && *name.at == '"' && name.end[-1] == '"')
        name = (Span){name.source, name.at + 1, name.end - 1};
    const char *own = name.source->name, *slash = strrchr(own, '/');
    size_t folder = slash && *name.at != '/' ? (size_t)(slash + 1 - own) : 0;
    char *path = arena_alloc(arena, folder + span_length(name) + 1, 1);
    if (path) {
        memcpy(path, own, folder);
        memcpy(path + folder, name.at, span_length(name));
    }
    return path;
}

/* `path` is where the file of this name would be. */
static bg_status open_board(BoardReader *reader, Span name, const char *path, bool games_too,
                            bg_error *error)
{
    Span rest = name;
    const Span word = scan_token(&rest), size = scan_rest(&rest);
    const Builtin *board = builtin_find(builtin_boards, name);
    const Builtin *game = builtin_find(builtin_games, name);
    const bool is_file = file_kind(path) != FILE_NONE;
    int sizes[3];
    if (find_topology(word, 0) && (read_size(size, sizes) || (!board && !game && !is_file)))
        return build_topology(reader, word, size, error);
    if (board) {
        Span text = {0};
        TRY(source_from_builtin(&reader->arena, board, &text, error));
        return read_definition(reader, text, board->name, false, error);
    }
    if (game)
        return adopt_game_board(reader, game->name, error);
    if (games_too && !is_file &&
        (memchr(name.at, '+', span_length(name)) ||
         (memchr(name.at, ':', span_length(name)) && memchr(name.at, '.', span_length(name)))))
        return adopt_game_board(reader, path, error);
    if (is_file || memchr(name.at, '.', span_length(name)) ||
        memchr(name.at, '/', span_length(name)))
        return read_file(reader, path, games_too, error);
    if (span_is(name, "lines")) {
        reader->builder = bg_builder_new("lines", BG_LATTICE_SQUARE);
        TRY(builder_status(reader->builder, error));
        return builder_begin_lines(reader->builder, error);
    }
    if (!span_length(word))
        return scan_expected(word, "a board, such as 'square 8x8'", error);
    return refuse_name(word, "board", true, error);
}

bg_status board_read_base(BoardReader *reader, Span *rest, bg_error *error)
{
    const Span name = scan_rest(rest);
    const char *path = path_beside(&reader->arena, name);
    return path ? open_board(reader, name, path, false, error) : fail_memory(error);
}

bg_status board_load(const char *name, BoardRequest request, bg_board **out, bg_error *error)
{
    BoardReader reader = {.request = request};
    Span text = {0};
    bg_status status = source_from_text(&reader.arena, "board", name, strlen(name), &text, error);
    const Span trimmed = scan_rest(&text);
    if (status == BG_OK)
        status = open_board(&reader, trimmed, name, true, error);
    return board_reader_finish(&reader, status, reader.file.source ? reader.file : trimmed, out,
                               error);
}

bg_status board_parse(const char *text, const char *label, BoardRequest request, bg_board **out,
                      bg_error *error)
{
    BoardReader reader = {.request = request};
    const bg_status status = read_bytes(&reader, label, label, span_of(text), false, error);
    return board_reader_finish(&reader, status, reader.file, out, error);
}

static bg_status read_bare_vector(Arena *arena, const Lattice *lattice, const char *text,
                                  Vector *out, bg_error *error)
{
    const bool bare = !strchr(text, '(');
    const size_t room = strlen(text) + 3;
    char *wrapped = arena_alloc(arena, room, 1);
    if (!wrapped)
        return fail_memory(error);
    snprintf(wrapped, room, bare ? "(%s)" : "%s", text);
    Span span = {0};
    Vector vector = {0};
    TRY(source_from_text(arena, "vector", wrapped, strlen(wrapped), &span, error));
    TRY(scan_vector(&span, lattice, &vector, error));
    TRY(scan_end(&span, error));
    *out = vector;
    return BG_OK;
}

bg_status bg_board_parse_vector(const bg_board *board, const char *text, bg_vector *out,
                                bg_error *error)
{
    Arena arena = {0};
    bg_status status = read_bare_vector(&arena, board->lattice, text, out, error);
    arena_destroy(&arena);
    if (status == BG_ERROR_INPUT && error && !strchr(text, '(') && error->column > 1)
        error->column--;
    return status;
}

const char *bg_builtin_board(int index)
{
    for (int i = 0; builtin_boards[i].name; i++)
        if (i == index)
            return builtin_boards[i].name;
    return NULL;
}
