/* The whole file is read and checked first, so a slip on its last line costs no counting. Cases
 * point into its text, which is cut in place. */
#include "suite.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "counting.h"

enum { MAX_SUITE_SIZE = 64 << 20 };

typedef struct {
    Call *call;
    Suite *suite;
    Expected *next_count; /* in one array for all the cases */
    const char *id;       /* of the case that the next `epd` opens */
    Case *open;           /* the case that a `perft` line adds to, if any */

    int number;
    const char *line;
    const char *at; /* where an error is */
} Reader;

void suite_locate(const Suite *suite, int line, int column, bg_error *error)
{
    snprintf(error->file, sizeof error->file, "%s", suite->name);
    error->line = line;
    error->column = column;
}

static bg_status read_text(Call *call, FILE *file, char **out, bg_error *error)
{
    size_t size = 0;
    FILE *copy = open_memstream(out, &size);
    if (!copy)
        return fail_memory(error);
    char chunk[4096];
    size_t total = 0;
    for (size_t got = 0; total <= MAX_SUITE_SIZE && (got = fread(chunk, 1, sizeof chunk, file));) {
        fwrite(chunk, 1, got, copy);
        total += got;
    }
    int problem = ferror(file) ? errno : 0;
    fclose(copy);
    TRY(keep(call, *out, free, error));
    if (problem)
        return fail(error, BG_ERROR_IO, "cannot read it: %s", strerror(problem));
    if (total > MAX_SUITE_SIZE)
        return fail(error, BG_ERROR_LIMIT, "the file is over the limit of %d MiB",
                    MAX_SUITE_SIZE >> 20);
    if (!*out || size != total)
        return fail_memory(error);
    if (strlen(*out) != size)
        return fail(error, BG_ERROR_INPUT, "this is UTF-16 or not text; save it as UTF-8");
    return BG_OK;
}

static bg_status read_path(Call *call, const char *path, char **out, bg_error *error)
{
    if (strcmp(path, "-") == 0)
        return read_text(call, stdin, out, error);
    FILE *file = fopen(path, "rb");
    if (!file)
        return fail(error, BG_ERROR_IO, "cannot read it: %s", strerror(errno));
    bg_status status = read_text(call, file, out, error);
    fclose(file);
    return status;
}

/* Leaves one kind of space and one of line end. */
static void even_out(char *text)
{
    static const char *const forms[][2] = {{"\r\n", "\n"},  {"\r", "\n"},   {"\t", " "},
                                           {"\u00A0", " "}, {"\uFEFF", ""}, {"\u202F", " "},
                                           {"\u200B", ""}};
    char *end = text;
    while (*text) {
        size_t i = isgraph((unsigned char)*text) ? COUNT_OF(forms) : 0;
        while (i < COUNT_OF(forms) && strncmp(text, forms[i][0], strlen(forms[i][0])) != 0)
            i++;
        const char *meant = i < COUNT_OF(forms) ? forms[i][1] : text;
        text += i < COUNT_OF(forms) ? strlen(forms[i][0]) : 1;
        if (*meant)
            *end++ = *meant;
    }
    *end = '\0';
}

static size_t count_pieces(const char *text, char separator)
{
    size_t count = 1;
    for (; *text; text++)
        count += *text == separator;
    return count;
}

static char *trim(char *text)
{
    text += strspn(text, " ");
    for (size_t length = strlen(text); length > 0 && text[length - 1] == ' '; length--)
        text[length - 1] = '\0';
    return text;
}

static int column_of(const Reader *reader, const char *place)
{
    int column = 1;
    for (const char *at = reader->line; at < place; at++)
        column += !continues_character(*at);
    return column;
}

/* Cuts off the next word, which is empty at the end. */
static const char *next_word(Reader *reader, char **text)
{
    char *word = *text + strspn(*text, " ");
    *text = word + strcspn(word, " ");
    if (**text)
        *(*text)++ = '\0';
    reader->at = word;
    return word;
}

static bg_status read_moves(Reader *reader, char *text, Case *out, bg_error *error)
{
    if (out->moves)
        return fail(error, BG_ERROR_INPUT, "the line lists its moves twice");
    out->moves = open_array(reader->call, count_pieces(text, ' '), sizeof *out->moves);
    if (!out->moves)
        return fail_memory(error);
    for (const char *move = next_word(reader, &text); *move; move = next_word(reader, &text))
        out->moves[out->move_count++] = move;
    qsort(out->moves, out->move_count, sizeof *out->moves, compare_texts);
    return BG_OK;
}

static bg_status read_count(Reader *reader, const char *depth_text, char *text, Case *out,
                            bg_error *error)
{
    long depth = 0;
    TRY(read_number(depth_text, "a depth", 0, MAX_DEPTH, &depth, error));
    const char *digits = reader->at = trim(text);
    errno = 0;
    uint64_t nodes = strtoull(digits, NULL, 10);
    if (!*digits || digits[strspn(digits, "0123456789")] || errno || nodes > INT64_MAX)
        return fail(error, BG_ERROR_INPUT, "expected a count in plain digits, found '%s'", digits);
    *reader->next_count++ = (Expected){reader->number, (int)depth, nodes};
    out->count_count++;
    return BG_OK;
}

static const char *unquoted(char *text)
{
    text = trim(text);
    const size_t length = strlen(text);
    if (length < 2 || *text != '"' || text[length - 1] != '"')
        return text;
    text[length - 1] = '\0';
    return text + 1;
}

static bg_status read_field(Reader *reader, char *text, Case *out, bg_error *error)
{
    const char *name = next_word(reader, &text);
    if (!*name)
        return BG_OK;
    if (strcasecmp(name, "moves") == 0)
        return read_moves(reader, text, out, error);
    if (strcasecmp(name, "id") == 0) {
        out->id = unquoted(text);
        return BG_OK;
    }
    if (toupper((unsigned char)name[0]) != 'D' || !isdigit((unsigned char)name[1]))
        return fail(error, BG_ERROR_INPUT, "expected a depth such as 'D1', or 'moves', found '%s'",
                    name);
    return read_count(reader, name + 1, text, out, error);
}

/* EPD puts no semicolon before its first operation. Cuts off a final "D1 20", if there is one. */
static char *cut_first_count(char *position)
{
    char *field = strrchr(position, 'D');
    int length = 0;
    if (!field || field == position || field[-1] != ' ')
        return NULL;
    (void)sscanf(field, "D%*[0-9] %*[0-9] %n", &length);
    if (!length || field[length] || !strchr(field, ' '))
        return NULL;
    field[-1] = '\0';
    return field;
}

static bg_status begin_case(Reader *reader, char *position, Case **out, bg_error *error)
{
    Case *next = *out = &reader->suite->cases[reader->suite->count++];
    *next = (Case){.line = reader->number, .id = reader->id, .counts = reader->next_count};
    reader->id = NULL;
    if (strchr(position, '|')) {
        next->board = trim(strsep(&position, "|"));
        next->board_column = column_of(reader, next->board);
    }
    position = trim(position);
    next->position = *position ? position : NULL;
    next->position_column = column_of(reader, position);
    reader->at = position + strlen(position);
    if (!next->position && !option_text(reader->call, "--position"))
        return fail(error, BG_ERROR_INPUT, "expected a position, here or in '--position'");
    return BG_OK;
}

static bg_status read_one_line_case(Reader *reader, char *text, bg_error *error)
{
    char *position = strsep(&text, ";"), *first = cut_first_count(position);
    Case *out = NULL;
    TRY(begin_case(reader, position, &out, error));
    if (first)
        TRY(read_field(reader, first, out, error));
    while (text)
        TRY(read_field(reader, strsep(&text, ";"), out, error));
    if (!out->count_count && !out->moves)
        return fail(error, BG_ERROR_INPUT, "expected ';D1 COUNT' or ';moves' after the position");
    return BG_OK;
}

static bg_status close_case(Reader *reader, bg_error *error)
{
    const Case *open = reader->open;
    reader->open = NULL;
    if (!open || open->count_count)
        return BG_OK;
    describe_failure(error, BG_ERROR_INPUT, "expected 'perft DEPTH COUNT' after this position");
    suite_locate(reader->suite, open->line, open->position_column, error);
    return BG_ERROR_INPUT;
}

/* Moves past the word if the text opens with it. */
static bool skip_word(char **text, const char *word)
{
    const size_t length = strlen(word);
    if (strncasecmp(*text, word, length) != 0 || ((*text)[length] && (*text)[length] != ' '))
        return false;
    *text += length;
    return true;
}

static bg_status read_line(Reader *reader, char *text, bg_error *error)
{
    if (skip_word(&text, "perft")) {
        if (!reader->open)
            return fail(error, BG_ERROR_INPUT, "expected 'epd POSITION' before 'perft'");
        const char *depth = next_word(reader, &text);
        return read_count(reader, depth, text, reader->open, error);
    }
    if (skip_word(&text, "id")) {
        const bool follows_its_position = reader->open && !reader->open->count_count;
        *(follows_its_position ? &reader->open->id : &reader->id) = unquoted(text);
        return follows_its_position ? BG_OK : close_case(reader, error);
    }
    TRY(close_case(reader, error));
    return skip_word(&text, "epd") ? begin_case(reader, text, &reader->open, error)
                                   : read_one_line_case(reader, text, error);
}

static bg_status read_cases(Call *call, char *text, Suite *suite, bg_error *error)
{
    const size_t lines = count_pieces(text, '\n');
    Reader reader = {call, suite,
                     open_array(call, lines + count_pieces(text, ';'), sizeof(Expected)),
                     .number = 1};
    suite->cases = open_array(call, lines, sizeof *suite->cases);
    if (!suite->cases || !reader.next_count)
        return fail_memory(error);
    for (; text; reader.number++) {
        char *line = strsep(&text, "\n"), *first = line + strspn(line, " ");
        reader.line = line;
        reader.at = first;
        bg_status status = *first && *first != '#' ? read_line(&reader, first, error) : BG_OK;
        if (status != BG_OK && !error->line)
            suite_locate(suite, reader.number, column_of(&reader, reader.at), error);
        TRY(status);
    }
    TRY(close_case(&reader, error));
    return suite->count ? BG_OK : fail(error, BG_ERROR_INPUT, "the suite has no positions");
}

bg_status suite_read(Call *call, const char *path, Suite *out, bg_error *error)
{
    *out = (Suite){.name = strcmp(path, "-") == 0 ? "standard input" : path};
    char *text = NULL;
    bg_status status = read_path(call, path, &text, error);
    if (status == BG_OK) {
        even_out(text);
        status = read_cases(call, text, out, error);
    }
    if (status != BG_OK && !error->file[0])
        suite_locate(out, 0, 0, error);
    return status;
}
