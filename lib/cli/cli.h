/* What the commands share. A command is one file that defines a `const Command NAME_command`.
 * It gets its arguments already checked, writes results to call->out, and returns a status: the
 * frame prints errors, frees what was opened or kept, and chooses the exit status. */
#pragma once

#include <jansson.h>
#include <stdio.h>

#include "boardgraph.h"

#define TRY(call)                                                                                  \
    do {                                                                                           \
        bg_status tried_ = (call);                                                                 \
        if (tried_ != BG_OK)                                                                       \
            return tried_;                                                                         \
    } while (0)

#define PRINTF_LIKE(index) __attribute__((format(printf, index, (index) + 1)))
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* ---- Commands ---- */

typedef struct {
    const char *name;  /* "--threads" */
    const char *value; /* "N", or NULL for a switch */
    const char *help;
} Option;

/* The options that several commands share. */
enum {
    TAKES_BOARD = 1,
    TAKES_POSITION = 2,
    TAKES_EVALUATOR = 4,
    TAKES_JSON = 8,
    TAKES_OUTPUT = 16, /* -o FILE, which gets call->out whole or not at all */
    TAKES_NOTATION = 32,
    TAKES_LENIENT = 64,
    TAKES_SHUFFLE = 128, /* --seed, which may also be the command's own option */
    TAKES_GAME = TAKES_LENIENT | TAKES_SHUFFLE | TAKES_BOARD | TAKES_POSITION | TAKES_EVALUATOR
};

enum { MAX_OPTIONS = 24 };

typedef struct Call Call;

typedef struct {
    const char *name;
    const char *operands; /* "GAME DEPTH"; a word in [brackets] is optional, and ... repeats */
    const char *summary;  /* one short line */
    const char *details;  /* lines for --help, or NULL */
    unsigned takes;
    bool writes_definition; /* its output may replace a .bg file */
    Option options[MAX_OPTIONS];
    const char *examples[8]; /* each without the leading "boardgraph " */
    bg_status (*run)(Call *call, bg_error *error);
} Command;

/* Every command, then NULL. */
extern const Command *const commands[];

/* One run of a command. */
struct Call {
    const Command *command;
    char **operands; /* as many as the command's usage allows, then NULL */
    int operand_count;
    FILE *out;
    bool json;
    bg_notation notation;
    bool answer_is_no; /* set it for exit status 1, which BG_ERROR_ILLEGAL also gives */
    bool lacks_start;  /* a position failed to open only because the game has none for its board */

    Option options[MAX_OPTIONS + 8]; /* the command's own and the shared ones */
    const char *values[MAX_OPTIONS + 8];
    const char *quoted; /* see quote_in_errors */
    struct Kept *kept;
};

/* ---- Arguments ---- */

/* The value of an option such as "--from", "" for a switch, or NULL if it was not given. */
const char *option_text(const Call *call, const char *name);
/* These two leave `out` as it is if the option was not given. `choices` ends with NULL. */
bg_status option_number(const Call *call, const char *name, long least, long most, long *out,
                        bg_error *error);
bg_status option_choice(const Call *call, const char *name, const char *const *choices, int *out,
                        bg_error *error);
/* Fails if both options were given. */
bg_status options_exclude(const Call *call, const char *one, const char *other, bg_error *error);
bg_status read_number(const char *text, const char *what, long least, long most, long *out,
                      bg_error *error);

/* ---- Opening. What these give is freed when the command ends. ---- */

bg_status open_board(Call *call, const char *name, bg_board **out, bg_error *error);
/* The game that the first operand names, on --board. */
bg_status open_game(Call *call, bg_game **out, bg_error *error);
/* The same on a board, or with NULL its own. The caller frees it, and prints its warnings. */
bg_status load_named_game(Call *call, const bg_board *board, bg_game **out, bg_error *error);
/* That game at --position, with --evaluator. Prints the position's warnings. */
bg_status open_position(Call *call, bg_position **out, bg_error *error);
bg_status open_position_in(Call *call, const bg_game *game, bg_position **out, bg_error *error);
bg_status open_position_text(Call *call, const bg_game *game, const char *text, bg_position **out,
                             bg_error *error);
/* Warns if the side to move has no piece on the cell that --from names. */
void warn_if_idle(const Call *call, const bg_position *position);
/* `piece` is XBetza or GAME:name. Gives a game on `board`, and the piece's kind in it. */
bg_status open_piece(Call *call, const bg_board *board, const char *piece, bg_game **game,
                     int *kind, bg_error *error);
bg_status open_moves(Call *call, bg_moves **out, bg_error *error);
/* Zeroed memory, or NULL. */
void *open_array(Call *call, size_t count, size_t size);

/* Has `thing` released when the command ends, last kept first; or at once if this fails. */
bg_status keep(Call *call, void *thing, void (*release)(void *), bg_error *error);
/* The same for text from the library, and for JSON, where NULL is out of memory. */
bg_status keep_text(Call *call, char *text, bg_error *error);
bg_status keep_json(Call *call, json_t *value, bg_error *error);

/* Sets the call's notation from --notation. */
bg_status choose_notation(Call *call, bg_error *error);
/* Sets the evaluator that --evaluator names. */
bg_status choose_evaluator(const Call *call, bg_position *position, bg_error *error);

/* ---- Failing ---- */

void describe_failure(bg_error *error, bg_status status, const char *format, ...) PRINTF_LIKE(3);
/* These are macros so that the compiler and the linter see which status comes back. */
#define fail(error, status, ...) (describe_failure(error, status, __VA_ARGS__), (bg_status)(status))
#define fail_memory(error) fail(error, BG_ERROR_MEMORY, "out of memory")

/* Names the text that the library is about to read, such as a piece's notation, so that an error
 * in it is shown with a caret. NULL ends that. Lines of files are found without help. */
void quote_in_errors(Call *call, const char *text);
/* For a command that carries on after an error. */
void print_error(const Call *call, const bg_error *error);
void warn(const char *format, ...) PRINTF_LIKE(1);
/* Warns of each line. */
void print_warnings(const char *lines);

/* Finds the name nearest to a mistyped one. `text` is "; did you mean 'perft'?" or empty. */
typedef struct {
    const char *typed;
    size_t distance;
    char text[96];
} Guess;

void guess_offer(Guess *guess, const char *name);

/* ---- Output ---- */

/* Prints a value and releases it. NULL, as from a json_pack that failed, is out of memory. */
bg_status print_json(Call *call, json_t *value, bg_error *error);
/* Appends and gives `array` back; if either is NULL or memory runs out, releases both for NULL. */
json_t *json_push(json_t *array, json_t *item);
/* A JSON string, with ? for any bytes that are not UTF-8, as a file's name may hold. */
json_t *json_text(const char *text);

/* Prints text from outside, with ? for whatever could steer a terminal. */
void print_plain(FILE *out, const char *text);
/* Prints text as one CSV field, which a spreadsheet will not take for a formula. */
void print_csv(FILE *out, const char *text);
/* Refuses a file that the command reads, or whose name promises what it cannot write. Ask before
 * the work is done. */
bg_status check_output(const Call *call, const char *path, bg_error *error);
/* Replaces the file whole, or leaves it as it was. */
bg_status write_file(const char *path, const char *bytes, size_t size, bg_error *error);

/* Whether a byte of UTF-8 belongs to a character that began before it. */
static inline bool continues_character(char byte)
{
    return (byte & 0xC0) == 0x80;
}

/* For qsort, over an array of strings. */
int compare_texts(const void *a, const void *b);

/* ---- Progress, on standard error if that is a terminal. Start with (Progress){.label = ...}. */

typedef struct {
    const char *label;
    double started, shown;
} Progress;

/* Fits the library's progress callbacks. Quick work shows nothing. Always returns true. */
bool progress_show(size_t done, size_t total, void *progress);
/* Wipes the line, as is needed before other output. */
void progress_clear(Progress *progress);
