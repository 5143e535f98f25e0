/* boardgraph verify: compares a game with a perft suite. */
#include <inttypes.h>
#include <string.h>

#include "counting.h"
#include "suite.h"

enum { MOST_GAMES = 256, MOST_TABLE_BYTES = 512 << 20 };

/* The game on one board, or with NULL on its own. */
typedef struct {
    const char *board;
    bg_game *game;
} Loaded;

typedef struct {
    Call *call;
    Suite suite;
    long deepest;
    bg_perft_options options;
    bg_moves *moves;
    Progress progress;

    Loaded loaded[MOST_GAMES];
    size_t loaded_count;
    const bg_game *game; /* the current case's */

    const Case *current;
    size_t checks, skipped, mismatch_count;
    json_t *mismatches;
} Verifier;

/* Reports a mismatch in words, or keeps `details` for the JSON. */
static void mismatch(Verifier *verifier, int line, const char *words, json_t *details)
{
    verifier->mismatch_count++;
    verifier->mismatches = json_push(verifier->mismatches, details);
    if (verifier->call->json)
        return;
    FILE *out = verifier->call->out;
    progress_clear(&verifier->progress);
    print_plain(out, verifier->suite.name);
    fprintf(out, ":%d: ", line);
    if (verifier->current->id) {
        print_plain(out, verifier->current->id);
        fputs(": ", out);
    }
    print_plain(out, words);
    fputc('\n', out);
}

static bg_status check_count(Verifier *verifier, bg_position *position, Expected expected,
                             bg_error *error)
{
    if (expected.depth > verifier->deepest) {
        verifier->skipped++;
        return BG_OK;
    }
    uint64_t found = 0;
    TRY(bg_position_perft(position, expected.depth, &verifier->options, &found, error));
    verifier->checks++;
    if (found == expected.nodes)
        return BG_OK;
    char words[96];
    snprintf(words, sizeof words, "depth %d: expected %" PRIu64 ", found %" PRIu64, expected.depth,
             expected.nodes, found);
    mismatch(verifier, expected.line, words,
             json_pack("{si si sI sI}", "line", expected.line, "depth", expected.depth, "expected",
                       (json_int_t)expected.nodes, "found", (json_int_t)found));
    return BG_OK;
}

static void wrong_move(Verifier *verifier, const char *how, const char *move)
{
    char words[512];
    snprintf(words, sizeof words, "%s move %s", how, move);
    mismatch(verifier, verifier->current->line, words,
             json_pack("{si so}", "line", verifier->current->line, how, json_text(move)));
}

static bg_status check_moves(Verifier *verifier, bg_position *position, bg_error *error)
{
    const Case *listed = verifier->current;
    NamedMove *found = NULL;
    TRY(bg_position_moves(position, verifier->moves, error));
    TRY(name_moves(verifier->call, position, verifier->moves, &found, error));
    verifier->checks++;
    size_t count = bg_moves_count(verifier->moves);
    for (size_t i = 0, j = 0; i < listed->move_count || j < count;) {
        int order = i == listed->move_count ? 1
                    : j == count            ? -1
                                            : strcmp(listed->moves[i], found[j].text);
        if (order < 0)
            wrong_move(verifier, "missing", listed->moves[i]);
        if (order > 0)
            wrong_move(verifier, "extra", found[j].text);
        i += order <= 0;
        j += order >= 0;
    }
    return BG_OK;
}

static bg_status check_position(Verifier *verifier, bg_position *position, bg_error *error)
{
    const Case *current = verifier->current;
    for (const char *rest = bg_position_warnings(position); *rest; rest += *rest == '\n') {
        int length = (int)strcspn(rest, "\n");
        progress_clear(&verifier->progress);
        warn("%s:%d: %.*s", verifier->suite.name, current->line, length, rest);
        rest += length;
    }
    TRY(choose_evaluator(verifier->call, position, error));
    for (size_t i = 0; i < current->count_count; i++)
        TRY(check_count(verifier, position, current->counts[i], error));
    return current->moves ? check_moves(verifier, position, error) : BG_OK;
}

/* Moves an error in a part of the current line to its place in the suite. An error in some
 * definition file stays where it is. */
static bg_status in_suite(const Verifier *verifier, int column, bg_error *error)
{
    if (error->line == 0 || !strpbrk(error->file, "./"))
        suite_locate(&verifier->suite, verifier->current->line,
                     column + (error->column > 0 ? error->column - 1 : 0), error);
    return error->status;
}

static const bg_game *find_loaded(const Verifier *verifier, const char *board)
{
    for (size_t i = 0; i < verifier->loaded_count; i++) {
        const char *other = verifier->loaded[i].board;
        if (board && other ? strcmp(board, other) == 0 : board == other)
            return verifier->loaded[i].game;
    }
    return NULL;
}

/* Once they are too many, the newest game goes: where boards come round in turn, it is needed last.
 */
static void make_room(Verifier *verifier)
{
    size_t bytes = 0;
    for (size_t i = 0; i < verifier->loaded_count; i++)
        bytes += bg_game_table_size(verifier->loaded[i].game);
    if (verifier->loaded_count == MOST_GAMES || bytes > MOST_TABLE_BYTES)
        bg_game_free(verifier->loaded[--verifier->loaded_count].game);
}

static bg_status load_game(Verifier *verifier, bg_error *error)
{
    const Case *current = verifier->current;
    const char *name = current->board ? current->board : option_text(verifier->call, "--board");
    verifier->game = find_loaded(verifier, name);
    if (verifier->game)
        return BG_OK;
    make_room(verifier);
    bg_board *board = NULL;
    if (name && bg_board_load_for_game(name, &board, error) != BG_OK)
        return current->board ? in_suite(verifier, current->board_column, error) : error->status;
    bg_game *game = NULL;
    bg_status status = load_named_game(verifier->call, board, &game, error);
    bg_board_free(board);
    TRY(status);
    print_warnings(bg_game_warnings(game));
    verifier->loaded[verifier->loaded_count++] = (Loaded){name, game};
    verifier->game = game;
    return BG_OK;
}

static bg_status check_case(Verifier *verifier, bg_error *error)
{
    const Case *current = verifier->current;
    TRY(load_game(verifier, error));
    bg_position *position = NULL;
    const char *text =
        current->position ? current->position : option_text(verifier->call, "--position");
    quote_in_errors(verifier->call, current->position ? NULL : text);
    bg_status status = bg_position_new(verifier->game, text, &position, error);
    if (status != BG_OK && !current->position)
        return status;
    quote_in_errors(verifier->call, NULL);
    if (status == BG_ERROR_ILLEGAL) {
        verifier->checks++;
        mismatch(verifier, current->line, error->cause,
                 json_pack("{si so}", "line", current->line, "illegal", json_text(error->cause)));
        return BG_OK;
    }
    if (status != BG_OK)
        return in_suite(verifier, current->position_column, error);
    status = check_position(verifier, position, error);
    bg_position_free(position);
    return status;
}

static bg_status check_suite(Verifier *verifier, bg_error *error)
{
    bg_status status = bg_moves_new(&verifier->moves, error);
    for (size_t i = 0; status == BG_OK && i < verifier->suite.count; i++) {
        progress_show(i, verifier->suite.count, &verifier->progress);
        verifier->current = &verifier->suite.cases[i];
        status = check_case(verifier, error);
    }
    progress_clear(&verifier->progress);
    bg_moves_free(verifier->moves);
    return status;
}

static void warn_of_unused_position(const Verifier *verifier)
{
    for (size_t i = 0; i < verifier->suite.count; i++)
        if (!verifier->suite.cases[i].position)
            return;
    if (option_text(verifier->call, "--position"))
        warn("'--position' is not used, since every line gives its own");
}

static bg_status report(const Verifier *verifier, bg_error *error)
{
    Call *call = verifier->call;
    if (verifier->checks == 0)
        return fail(error, BG_ERROR_INPUT, "'--depth' leaves nothing to check");
    call->answer_is_no = verifier->mismatch_count > 0;
    if (call->json)
        return print_json(
            call,
            json_pack("{so sI sI sI sO}", "game", json_text(bg_game_name(verifier->game)),
                      "positions", (json_int_t)verifier->suite.count, "checks",
                      (json_int_t)verifier->checks, "skipped", (json_int_t)verifier->skipped,
                      "mismatches", verifier->mismatches),
            error);
    size_t positions = verifier->suite.count;
    fprintf(call->out, "%zu position%s, %zu check%s, ", positions, positions == 1 ? "" : "s",
            verifier->checks, verifier->checks == 1 ? "" : "s");
    if (verifier->skipped)
        fprintf(call->out, "%zu skipped, ", verifier->skipped);
    fprintf(call->out, "%zu mismatch%s\n", verifier->mismatch_count,
            verifier->mismatch_count == 1 ? "" : "es");
    return BG_OK;
}

static bg_status run(Call *call, bg_error *error)
{
    Verifier verifier = {.call = call, .deepest = MAX_DEPTH, .progress.label = "verify"};
    TRY(option_number(call, "--depth", 0, MAX_DEPTH, &verifier.deepest, error));
    TRY(read_counting_options(call, &verifier.options, error));
    TRY(suite_read(call, call->operands[1], &verifier.suite, error));
    warn_of_unused_position(&verifier);
    verifier.mismatches = json_array();
    bg_status status = check_suite(&verifier, error);
    if (status == BG_OK)
        status = report(&verifier, error);
    json_decref(verifier.mismatches);
    for (size_t i = 0; i < verifier.loaded_count; i++)
        bg_game_free(verifier.loaded[i].game);
    return status;
}

const Command verify_command = {
    .name = "verify",
    .operands = "GAME FILE",
    .summary = "compare a game with a perft suite",
    .details = "Each line of FILE reads [BOARD |] POSITION ;D1 n ;D2 n ... [;moves ...].\n"
               "A .perft file works too: lines id NAME, epd POSITION and perft DEPTH COUNT.\n"
               "--board and --position serve lines that give none. A FILE of - is standard input.\n"
               "Prints each mismatch and a total. The exit status is 1 if there is a mismatch.",
    .takes = TAKES_GAME | TAKES_JSON,
    .options = {{"--depth", "N", "skip the counts that are deeper than N"}, COUNTING_OPTIONS},
    .examples = {"verify chess tests/data/chess.epd",
                 "verify fairy tests/data/fairy.klein.epd --evaluator reference --depth 2"},
    .run = run,
};
