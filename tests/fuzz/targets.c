/* A target for each reader. Those for XBetza, positions, moves and PGN take a first line that names
 * the board or the built-in game. */
#include <stdio.h>
#include <string.h>

#include "fuzz.h"
#include "import/diagram/diagram.h"
#include "text/source.h"

enum { PLIES = 4, SMALL_BOARD = 256, MOST_GAMES = 128, WORK = 6000000 };

/* Small, so that an input that asks for much is soon done with. */
static const bg_game_options frugal = {.memory_limit = 1 << 20};

bg_error error;
static uint64_t state;
static uint64_t
    loading_work; /* on a built-in game, which does not come out of the input's budget */

void fuzz_fail(const char *promise, const char *file, int line)
{
    fprintf(stderr, "%s:%d: broken promise: %s\n%s\n", file, line, promise, error.cause);
    abort();
}

bool met_limit(void)
{
    return error.status == BG_ERROR_BUDGET || error.status == BG_ERROR_LIMIT;
}

bool accepted(bg_status status)
{
    if (status == BG_OK)
        return true;
    const bg_error refusal = error;
    error.status = BG_OK;
    REQUIRE(refusal.status == status && refusal.cause[0]);
    REQUIRE(status == BG_ERROR_INPUT || status == BG_ERROR_ILLEGAL || status == BG_ERROR_LIMIT ||
            status == BG_ERROR_IO || status == BG_ERROR_BUDGET);
    error = status == BG_ERROR_BUDGET ? refusal : (bg_error){0};
    return false;
}

static void play_from(const bg_game *game, const char *text)
{
    bg_position *position = NULL;
    if (accepted(bg_position_new(game, text, &position, &error)))
        play_on(position, PLIES, &state);
    bg_position_free(position);
}

static void play_scattered(const bg_game *game)
{
    bg_position *position = NULL;
    REQUIRE(bg_position_new(game, "empty", &position, &error) == BG_OK);
    if (!position)
        return;
    const size_t cells = (size_t)bg_board_cell_count(bg_game_board(game));
    for (size_t i = 0; i < MIN(cells / 3 + 1, 12) && bg_game_kind_count(game); i++) {
        bg_piece piece = {.frame = BG_NONE};
        piece.side = (int)fuzz_pick(&state, (size_t)bg_game_side_count(game));
        piece.kind = (int)fuzz_pick(&state, (size_t)bg_game_kind_count(game));
        piece.unmoved = fuzz_pick(&state, 2);
        const bg_cell cell = (bg_cell)fuzz_pick(&state, cells);
        REQUIRE(bg_position_set_piece(position, cell, piece, &error) == BG_OK);
    }
    play_on(position, PLIES, &state);
    study(position, &state);
    bg_position_free(position);
}

static void fuzz_definition(const char *text)
{
    bg_game *game = NULL;
    if (!accepted(bg_game_parse(text, NULL, &frugal, &game, &error)))
        return;
    play_from(game, "startpos");
    play_scattered(game);
    bg_game_free(game);
}

static void fuzz_diagram(const char *text)
{
    Arena arena = {0};
    Buffer definition = {0}, notes = {0};
    Span span;
    if (accepted(source_from_text(&arena, "diagram", text, strlen(text), &span, &error)) &&
        accepted(diagram_translate(
            span, (DiagramOptions){.lenient = true, .shuffled = span_length(span) % 4 == 0},
            &definition, &notes, &error)))
        fuzz_definition(buffer_text(&definition));
    buffer_destroy(&definition);
    buffer_destroy(&notes);
    arena_destroy(&arena);
}

/* The last variant is tried. Whatever is translated must load, and so must its start position. */
static void fuzz_ini(const char *text)
{
    char *names = NULL;
    if (!accepted(bg_import_variants("fuzzed.ini", text, &names, &error)))
        return;
    names[MAX(strlen(names), 1) - 1] = '\0';
    const char *last = strrchr(names, '\n');
    const bg_import_options import = {last ? last + 1 : names, .lenient = strlen(text) % 8 != 0};
    bg_game *game = NULL;
    bg_position *start = NULL;
    const bg_status status = bg_game_parse(
        text, "fuzzed.ini",
        &(bg_game_options){.memory_limit = frugal.memory_limit, .import = &import}, &game, &error);
    REQUIRE(status != BG_ERROR_INPUT || strcmp(error.file, "translated variant") != 0);
    if (accepted(status)) {
        REQUIRE(bg_position_new(game, NULL, &start, &error) == BG_OK);
        play_from(game, "startpos");
        play_scattered(game);
    }
    bg_position_free(start);
    bg_game_free(game);
    bg_text_free(names);
}

/* What follows the first line, if that is `name`; or NULL. */
static const char *after_heading(const char *text, const char *name)
{
    const size_t length = strlen(name);
    return strncmp(text, name, length) == 0 && text[length] == '\n' ? text + length + 1 : NULL;
}

static void try_xbetza(const char *board, const char *xbetza)
{
    Buffer definition = {0};
    buffer_printf(&definition,
                  "game fuzzed\nboard %s\npiece king K\nroyal\nbetza W\n"
                  "piece pawn P\nbetza ifmnDfmWfceF\npiece fuzzed X\nbetza %s",
                  board, xbetza);
    fuzz_definition(buffer_text(&definition));
    buffer_destroy(&definition);
}

static void fuzz_xbetza(const char *text)
{
    static const char *const boards[] = {"square 6x5", "moebius 4x5", "projective 3x4",
                                         "hex 3",      "box 3x3x3",   "cube 2",
                                         "triangle 4", "tiling 5x4x2"};
    for (size_t i = 0; i < COUNT_OF(boards); i++) {
        const char *xbetza = after_heading(text, boards[i]);
        if (xbetza && !strchr(xbetza, '\n'))
            try_xbetza(boards[i], xbetza);
    }
}

/* Its time is far more than the work should take, so that the work alone ends an input. */
static void enter_sandbox(void)
{
    error = (bg_error){0};
    REQUIRE(!bg_sandbox_enter(&(bg_sandbox_options){.work = WORK, .seconds = 3600}, &error));
}

/* The game that the first line names, which is loaded once and kept; or NULL. */
static const bg_game *take_game(const char **text)
{
    static bg_game *games[MOST_GAMES];
    for (int i = 0; i < MOST_GAMES && bg_builtin_game(i); i++) {
        const char *rest = after_heading(*text, bg_builtin_game(i));
        if (!rest)
            continue;
        if (!games[i]) {
            bg_sandbox_leave();
            REQUIRE(!bg_sandbox_enter(&(bg_sandbox_options){UINT64_MAX, .seconds = 3600}, &error));
            REQUIRE(bg_game_load(bg_builtin_game(i), NULL, &games[i], &error) == BG_OK);
            loading_work = bg_sandbox_leave();
            enter_sandbox();
        }
        *text = rest;
        return games[i];
    }
    return NULL;
}

static void fuzz_position(const char *text)
{
    const bg_game *game = take_game(&text);
    if (game)
        play_from(game, text);
}

/* A move that is refused changes nothing. */
static bool try_move(bg_position *position, const char *line)
{
    char *move = strndup(line, strcspn(line, "\n"));
    uint64_t before = 0, after = 0;
    REQUIRE(move && bg_position_hash(position, &before, &error) == BG_OK);
    const bool played = accepted(bg_position_play(position, move, &error));
    REQUIRE(bg_position_hash(position, &after, &error) == BG_OK && (played || after == before));
    free(move);
    return played;
}

/* The second line is a position, and each further one a move. */
static void fuzz_moves(const char *text)
{
    const bg_game *game = take_game(&text);
    char *first = strndup(text, strcspn(text, "\n"));
    bg_position *position = NULL;
    bool moved = false;
    if (game && first && accepted(bg_position_new(game, first, &position, &error)))
        for (const char *end = strchr(text, '\n'); end; end = strchr(end + 1, '\n'))
            moved |= try_move(position, end + 1);
    if (moved)
        play_on(position, 1, &state);
    bg_position_free(position);
    free(first);
}

/* A game that is read must be written as a record that reads back as an equal position. */
static void rewrite(bg_position *position)
{
    char *text = NULL;
    bg_pgn *pgn = NULL;
    bg_position *read = NULL;
    bool equal = false;
    REQUIRE(bg_pgn_write(position, NULL, 0, &text, &error) == BG_OK);
    REQUIRE(bg_pgn_parse(text, NULL, bg_position_game(position), &pgn, &error) == BG_OK);
    REQUIRE(bg_pgn_next(pgn, &read, &error) == BG_OK && read);
    REQUIRE(bg_position_equal(position, read, &equal, &error) == BG_OK && equal);
    bg_pgn_free(pgn);
    bg_text_free(text);
}

/* With no game on the first line, the tags name one. The reader must come to an end. */
static void fuzz_pgn(const char *text)
{
    const bg_game *game = take_game(&text);
    bg_pgn *pgn = NULL;
    if (!accepted(bg_pgn_parse(text, NULL, game, &pgn, &error)))
        return;
    bg_position *position = NULL;
    for (size_t games = 0; !met_limit(); games++) {
        REQUIRE(games <= strlen(text));
        if (!accepted(bg_pgn_next(pgn, &position, &error)))
            continue;
        if (!position)
            break;
        rewrite(position);
    }
    bg_pgn_free(pgn);
}

/* The tables of a board must agree with the graph of its copy. */
static void compare_boards(const bg_board *board, const bg_board *copy)
{
    bg_spot ours[SMALL_BOARD], theirs[SMALL_BOARD];
    const int count = bg_board_cell_count(board);
    const bg_resolver resolver =
        bg_board_form(copy) == BG_FORM_LATTICE ? BG_RESOLVE_THROUGH_GRAPH : BG_RESOLVE_FROM_TABLES;
    REQUIRE(bg_board_cell_count(copy) == count);
    for (int link = 0; bg_board_link_name(board, link); link++)
        for (int i = 0; i < 2 * count; i++)
            REQUIRE(bg_board_link(board, link, i % 2, i / 2) ==
                    bg_board_link(copy, link, i % 2, i / 2));
    for (int i = 0; i < 8; i++) {
        bg_vector vector = {0};
        vector.x = (int)fuzz_pick(&state, 7) - 3;
        vector.y = (int)fuzz_pick(&state, 7) - 3;
        vector.z = bg_board_lattice(board) == BG_LATTICE_CUBIC ? i % 3 - 1 : 0;
        REQUIRE(!bg_board_resolve_all(board, vector, BG_RESOLVE_FROM_TABLES, ours, &error));
        REQUIRE(!bg_board_resolve_all(copy, vector, resolver, theirs, &error));
        for (int cell = 0; cell < count; cell++)
            REQUIRE(ours[cell].cell == theirs[cell].cell &&
                    (ours[cell].cell < 0 || ours[cell].frame == theirs[cell].frame));
    }
}

static void check_board(const bg_board *board)
{
    bg_board *copy = NULL;
    bg_geometry *geometry = NULL;
    char *graphml = NULL;
    bg_board_stats stats;
    accepted(bg_board_analyse(board, NULL, NULL, &stats, &error));
    REQUIRE(bg_board_geometry(board, &geometry, &error) == BG_OK);
    REQUIRE(bg_board_export(board, BG_GRAPHML, &graphml, &error) == BG_OK);
    REQUIRE(bg_board_parse(graphml, NULL, &copy, &error) == BG_OK);
    if (copy)
        compare_boards(board, copy);
    bg_geometry_free(geometry);
    bg_text_free(graphml);
    bg_board_free(copy);
}

static void fuzz_board(const char *text)
{
    bg_board *board = NULL;
    if (accepted(bg_board_parse(text, NULL, &board, &error)) &&
        bg_board_cell_count(board) <= SMALL_BOARD)
        check_board(board);
    bg_board_free(board);
}

/* Its pieces are all XBetza, so that it plays on any board. */
static const char any_board_game[] =
    "game any\nboard square 2x2\npiece king K\nroyal\nbetza K\npiece rook R\nbetza R\n"
    "piece bishop B\nbetza BN\npiece cannon C\nbetza mRcpR\npiece pawn P\nbetza fmWfcF\n"
    "piece hopper G\nbetza gQ\npiece lion L\nbetza WcaW\npiece scout S\ncarry\nbetza fRsW\n";

/* The first line is a file's name, which tells its format. */
static void fuzz_import(const char *text)
{
    char *name = strndup(text, strcspn(text, "\n"));
    bg_board *board = NULL;
    bg_game *game = NULL;
    REQUIRE(name);
    const char *content = text + strlen(name) + (text[strlen(name)] != '\0');
    if (accepted(bg_board_parse(content, name, &board, &error)) &&
        bg_board_cell_count(board) <= SMALL_BOARD) {
        check_board(board);
        REQUIRE(!bg_game_parse(any_board_game, NULL, &(bg_game_options){.board = board}, &game,
                               &error));
        if (game)
            play_scattered(game);
    }
    bg_game_free(game);
    bg_board_free(board);
    free(name);
}

uint64_t fuzz(const char *target, const char *text)
{
    static const struct {
        const char *name;
        void (*run)(const char *text);
    } targets[] = {
        {"board", fuzz_board},     {"definition", fuzz_definition},
        {"diagram", fuzz_diagram}, {"import", fuzz_import},
        {"moves", fuzz_moves},     {"position", fuzz_position},
        {"xbetza", fuzz_xbetza},   {"pgn", fuzz_pgn},
        {"ini", fuzz_ini},
    };
    size_t i = 0;
    while (strcmp(target, targets[i].name) != 0)
        REQUIRE(++i < COUNT_OF(targets));
    state = strlen(text);
    loading_work = 0;
    enter_sandbox();
    targets[i].run(text);
    error = (bg_error){0};
    return bg_sandbox_leave() + loading_work;
}
