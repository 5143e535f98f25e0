#include "prompt.h"

#include <editline/readline.h>
#include <errno.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* libedit's callbacks take no data. */
static struct {
    const Prompt *prompt;
    bool first;
    size_t index;
} completion;

static char *next_match(const char *start, int matches_so_far)
{
    const Prompt *prompt = completion.prompt;
    if (!matches_so_far)
        completion.index = 0;
    const char *word;
    while ((word = prompt->word(prompt->data, completion.first, completion.index++)))
        if (strncmp(word, start, strlen(start)) == 0)
            return strdup(word);
    return NULL;
}

/* After a word that takes a file, libedit completes the names of files. */
static char **complete(const char *start, int column, int end)
{
    (void)end;
    const size_t indent = strspn(rl_line_buffer, " ");
    completion.first = (size_t)column <= indent;
    if (!completion.first && completion.prompt->takes_file(rl_line_buffer + indent))
        return NULL;
    rl_attempted_completion_over = 1;
    return rl_completion_matches(start, next_match);
}

void prompt_open(Prompt *prompt)
{
    static char space[] = " ";
    prompt->interactive = isatty(STDIN_FILENO) && isatty(STDOUT_FILENO);
    if (!prompt->interactive)
        return;
    /* All text is UTF-8, whatever the user's locale. libedit drops what its locale cannot read. */
    if (!setlocale(LC_CTYPE, "C.UTF-8"))
        setlocale(LC_CTYPE, "");
    completion.prompt = prompt;
    rl_readline_name = "boardgraph";
    rl_basic_word_break_characters = rl_completer_word_break_characters = space;
    rl_attempted_completion_function = complete;
}

/* Copies a line that ends in LF, CR or both. It never reads on past a CR, since the other end of a
 * pipe may be waiting for the answer. False if the input had ended. */
static bool copy_line(Prompt *prompt, FILE *out)
{
    int c = getchar();
    if (c == '\n' && prompt->after_return)
        c = getchar();
    const bool any = c != EOF;
    for (; c != EOF && c != '\n' && c != '\r'; c = getchar())
        fputc(c, out);
    prompt->after_return = c == '\r';
    return any;
}

static bg_status read_plain(Prompt *prompt, bg_error *error)
{
    size_t length = 0;
    FILE *line = open_memstream(&prompt->line, &length);
    if (!line)
        return fail_memory(error);
    const bool any = copy_line(prompt, line), whole = !ferror(line);
    const int problem = errno;
    if (fclose(line) != 0 || !whole)
        return fail_memory(error);
    if (ferror(stdin))
        return fail(error, BG_ERROR_IO, "cannot read the input: %s", strerror(problem));
    if (!any) {
        prompt_close(prompt);
        return BG_OK;
    }
    if (memchr(prompt->line, '\0', length))
        return fail(error, BG_ERROR_INPUT, "line %d of the input holds a zero byte; is it UTF-16?",
                    prompt->number);
    const size_t mark = strlen("\uFEFF");
    if (strncmp(prompt->line, "\uFEFF", mark) == 0)
        memset(prompt->line, ' ', mark);
    return BG_OK;
}

bg_status prompt_read(Prompt *prompt, bg_error *error)
{
    prompt_close(prompt);
    prompt->number++;
    if (!prompt->interactive)
        return read_plain(prompt, error);
    prompt->line = readline("> ");
    if (!prompt->line)
        putchar('\n');
    else if (*prompt->line)
        add_history(prompt->line);
    return BG_OK;
}

void prompt_close(Prompt *prompt)
{
    free(prompt->line);
    prompt->line = NULL;
}
