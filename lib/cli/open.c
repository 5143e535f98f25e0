/* What a command opens stays on one list, and is released in reverse when the command ends. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "frame.h"

typedef struct Kept {
    struct Kept *earlier;
    void *thing;
    void (*release)(void *);
} Kept;

bg_status keep(Call *call, void *thing, void (*release)(void *), bg_error *error)
{
    Kept *kept = malloc(sizeof *kept);
    if (!kept) {
        release(thing);
        return fail_memory(error);
    }
    *kept = (Kept){call->kept, thing, release};
    call->kept = kept;
    return BG_OK;
}

void release_kept(Call *call)
{
    while (call->kept) {
        Kept *kept = call->kept;
        call->kept = kept->earlier;
        kept->release(kept->thing);
        free(kept);
    }
}

#define DEFINE_RELEASE(noun)                                                                       \
    static void release_##noun(void *thing)                                                        \
    {                                                                                              \
        bg_##noun##_free(thing);                                                                   \
    }

DEFINE_RELEASE(text)
DEFINE_RELEASE(board)
DEFINE_RELEASE(game)
DEFINE_RELEASE(position)
DEFINE_RELEASE(moves)

bg_status keep_text(Call *call, char *text, bg_error *error)
{
    return keep(call, text, release_text, error);
}

static void release_json(void *value)
{
    json_decref(value);
}

bg_status keep_json(Call *call, json_t *value, bg_error *error)
{
    return value ? keep(call, value, release_json, error) : fail_memory(error);
}

void *open_array(Call *call, size_t count, size_t size)
{
    bg_error ignored;
    void *array = calloc(count ? count : 1, size);
    return array && keep(call, array, free, &ignored) == BG_OK ? array : NULL;
}

static bg_status load_board(Call *call, const char *name, bool for_game, bg_board **out,
                            bg_error *error)
{
    quote_in_errors(call, name);
    TRY((for_game ? bg_board_load_for_game : bg_board_load)(name, out, error));
    quote_in_errors(call, NULL);
    return keep(call, *out, release_board, error);
}

bg_status open_board(Call *call, const char *name, bg_board **out, bg_error *error)
{
    return load_board(call, name, false, out, error);
}

/* The length of the file's name with which a GAME begins, or 0 if it names no plain file. */
static size_t file_in_name(char *name)
{
    for (size_t length = strlen(name); length > 0; length--) {
        const char next = name[length];
        struct stat file;
        name[length] = '\0';
        const bool is_file =
            (!next || next == '+') && stat(name, &file) == 0 && S_ISREG(file.st_mode);
        name[length] = next;
        if (is_file)
            return length;
    }
    return 0;
}

/* The seed goes into the game's name, so that a record of the game has it. */
static bg_status load_shuffled(Call *call, const bg_game_options *options, bg_game **out,
                               bg_error *error)
{
    const char *name = call->operands[0];
    const size_t room = strlen(name) + 32;
    char *seeded = open_array(call, room, 1);
    long seed = 0;
    if (!seeded)
        return fail_memory(error);
    TRY(option_number(call, "--seed", 0, LONG_MAX, &seed, error));
    snprintf(seeded, room, "%s", name);
    const size_t length = file_in_name(seeded);
    if (!length)
        return fail(error, BG_ERROR_INPUT, "'--seed' shuffles a Diagram's file, and '%s' is none",
                    name);
    snprintf(seeded + length, room - length, ":%ld%s", seed, name + length);
    return bg_game_load(seeded, options, out, error);
}

/* A command's own --seed also shuffles, if the game has a shuffle and is played from its start. */
bg_status load_named_game(Call *call, const bg_board *board, bg_game **out, bg_error *error)
{
    const bg_import_options import = {.lenient = option_text(call, "--lenient")};
    const bg_game_options options = {.board = board, .import = &import};
    const bool may_shuffle = call->command->takes & TAKES_SHUFFLE && option_text(call, "--seed");
    if (may_shuffle && !has_own_option(call->command, "--seed"))
        return load_shuffled(call, &options, out, error);
    if (may_shuffle && !option_text(call, "--position") && !option_text(call, "--load") &&
        load_shuffled(call, &options, out, &(bg_error){0}) == BG_OK)
        return BG_OK;
    return bg_game_load(call->operands[0], &options, out, error);
}

bg_status open_game(Call *call, bg_game **out, bg_error *error)
{
    const char *board_name = option_text(call, "--board");
    bg_board *board = NULL;
    if (board_name)
        TRY(load_board(call, board_name, true, &board, error));
    TRY(load_named_game(call, board, out, error));
    print_warnings(bg_game_warnings(*out));
    return keep(call, *out, release_game, error);
}

bg_status open_piece(Call *call, const bg_board *board, const char *piece, bg_game **game,
                     int *kind, bg_error *error)
{
    quote_in_errors(call, strchr(piece, ':') ? NULL : piece);
    if (*piece && !piece[strspn(piece, "abcdefghijklmnopqrstuvwxyz-")] && strlen(piece) > 2)
        return fail(
            error, BG_ERROR_INPUT,
            "'%s' is neither XBetza, whose atoms are capitals, nor GAME:name, as in chess:knight",
            piece);
    TRY(bg_piece_load(board, piece, game, kind, error));
    quote_in_errors(call, NULL);
    print_warnings(bg_game_warnings(*game));
    return keep(call, *game, release_game, error);
}

bg_status choose_evaluator(const Call *call, bg_position *position, bg_error *error)
{
    static const char *const names[] = {
        [BG_EVALUATOR_COMPILED] = "compiled", [BG_EVALUATOR_REFERENCE] = "reference", NULL};
    int evaluator = BG_EVALUATOR_COMPILED;
    TRY(option_choice(call, "--evaluator", names, &evaluator, error));
    bg_position_set_evaluator(position, (bg_evaluator)evaluator);
    return BG_OK;
}

bg_status choose_notation(Call *call, bg_error *error)
{
    static const char *const names[] = {"default", "san", "uci", "usi", "ucci", NULL};
    int notation = BG_NOTATION_DEFAULT;
    TRY(option_choice(call, "--notation", names, &notation, error));
    call->notation = (bg_notation)notation;
    return BG_OK;
}

/* The moves of a position are read in --notation, or if that fails, in any other. */
static bg_status read_position(const Call *call, const bg_game *game, const char *text,
                               bg_position **out, bg_error *error)
{
    const bg_status status = bg_position_new_in(game, text, call->notation, out, error);
    const bool may_retry = status != BG_OK && call->notation != BG_NOTATION_DEFAULT && error->line;
    return may_retry && bg_position_new(game, text, out, NULL) == BG_OK ? BG_OK : status;
}

bg_status open_position_text(Call *call, const bg_game *game, const char *text, bg_position **out,
                             bg_error *error)
{
    quote_in_errors(call, text);
    const bg_status status = read_position(call, game, text, out, error);
    /* A fault in a start position that was written for this board has a line. */
    call->lacks_start = !text && status == BG_ERROR_INPUT && !error->line;
    TRY(status);
    quote_in_errors(call, NULL);
    TRY(keep(call, *out, release_position, error));
    print_warnings(bg_position_warnings(*out));
    return choose_evaluator(call, *out, error);
}

bg_status open_position_in(Call *call, const bg_game *game, bg_position **out, bg_error *error)
{
    return open_position_text(call, game, option_text(call, "--position"), out, error);
}

void warn_if_idle(const Call *call, const bg_position *position)
{
    const bg_game *game = bg_position_game(position);
    const char *from = option_text(call, "--from");
    bg_cell cell = BG_NONE;
    if (!from || bg_board_find_cell(bg_game_board(game), from, &cell, NULL) != BG_OK)
        return;
    const int owner = bg_position_piece(position, cell).side, mover = bg_position_side(position);
    if (owner == BG_NONE)
        warn("there is no piece on %s", from);
    else if (owner != mover && owner != BG_NEUTRAL)
        warn("the piece on %s is %s's, and it is %s's move", from, bg_game_side_name(game, owner),
             bg_game_side_name(game, mover));
}

bg_status open_position(Call *call, bg_position **out, bg_error *error)
{
    bg_game *game = NULL;
    TRY(open_game(call, &game, error));
    return open_position_in(call, game, out, error);
}

bg_status open_moves(Call *call, bg_moves **out, bg_error *error)
{
    TRY(bg_moves_new(out, error));
    return keep(call, *out, release_moves, error);
}
