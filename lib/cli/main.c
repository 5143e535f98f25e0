/* Finds the command, runs it, and turns what happened into an exit status. */
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "frame.h"

enum { EXIT_DONE, EXIT_NO, EXIT_BAD_INPUT };

#define COMMAND(name) extern const Command name##_command;
COMMANDS
#undef COMMAND

#define COMMAND(name) &name##_command,
const Command *const commands[] = {COMMANDS NULL};

static bool is_help(const char *word)
{
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static bool asks_for_help(char **words)
{
    for (; *words && strcmp(*words, "--") != 0; words++)
        if (is_help(*words))
            return true;
    return false;
}

static bg_status find_command(Call *call, const char *name, bg_error *error)
{
    Guess guess = {.typed = name};
    for (const Command *const *command = commands; *command; command++) {
        if (strcmp(name, (*command)->name) == 0) {
            call->command = *command;
            list_options(call);
            return BG_OK;
        }
        guess_offer(&guess, (*command)->name);
    }
    guess_offer(&guess, "--help");
    guess_offer(&guess, "--version");
    if (name[0] == '-' && !guess.text[0])
        return fail(error, BG_ERROR_INPUT, "expected a command before the option '%s'", name);
    return fail(error, BG_ERROR_INPUT, "unknown command '%s'%s", name,
                guess.text[0] ? guess.text : "; 'boardgraph --help' lists them");
}

static bg_status run_into_file(Call *call, const char *path, bg_error *error)
{
    TRY(check_output(call, path, error));
    char *bytes = NULL;
    size_t size = 0;
    call->out = open_memstream(&bytes, &size);
    if (!call->out)
        return fail_memory(error);
    bg_status status = call->command->run(call, error);
    bool incomplete = ferror(call->out);
    if ((fclose(call->out) != 0 || incomplete) && status == BG_OK)
        status = fail_memory(error);
    if (status == BG_OK)
        status = write_file(path, bytes, size, error);
    free(bytes);
    return status;
}

static bg_status run_command(Call *call, const char *name, char **words, bg_error *error)
{
    TRY(find_command(call, name, error));
    if (asks_for_help(words)) {
        print_help(call);
        return BG_OK;
    }
    TRY(read_arguments(call, words, error));
    call->json = option_text(call, "--json") != NULL;
    TRY(choose_notation(call, error));
    const char *path = option_text(call, "--output");
    if (path && strcmp(path, "-") != 0)
        return run_into_file(call, path, error);
    return call->command->run(call, error);
}

static bg_status run_words(Call *call, char **words, bg_error *error)
{
    bool help = is_help(words[0]) || strcmp(words[0], "help") == 0;
    bool version = strcmp(words[0], "--version") == 0;
    if (!help && !version)
        return run_command(call, words[0], words + 1, error);
    if (words[1] && (version || words[2]))
        return fail(error, BG_ERROR_INPUT, "unexpected '%s'", words[version ? 1 : 2]);
    if (version) {
        printf("boardgraph %s\n", bg_version());
    } else if (words[1]) {
        TRY(find_command(call, words[1], error));
        print_help(call);
    } else {
        print_overview(stdout);
    }
    return BG_OK;
}

/* The cause of an earlier failure is gone, so one more write is tried in order to learn it. */
static bg_status flush_results(bg_error *error)
{
    if (ferror(stdout))
        putchar('\n');
    if (fflush(stdout) != 0)
        return fail(error, BG_ERROR_IO, "cannot write the output: %s", strerror(errno));
    return ferror(stdout) ? fail(error, BG_ERROR_IO, "cannot write the output") : BG_OK;
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        print_overview(stderr);
        return EXIT_BAD_INPUT;
    }
    signal(SIGXFSZ, SIG_IGN); /* a file that grows past its limit is then an ordinary error */
    Call call = {.out = stdout};
    bg_error error = {0};
    bg_status status = run_words(&call, argv + 1, &error);
    if (status == BG_OK)
        status = flush_results(&error);
    if (status != BG_OK)
        print_error(&call, &error);
    release_kept(&call);
    if (status == BG_OK)
        return call.answer_is_no ? EXIT_NO : EXIT_DONE;
    return status == BG_ERROR_ILLEGAL ? EXIT_NO : EXIT_BAD_INPUT;
}
