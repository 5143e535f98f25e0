/* Reads a command line against a command's declaration. Every word is either used or refused. */
#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "frame.h"

/* In the order of the TAKES_ bits. */
static const Option shared_options[] = {
    {"--board", "BOARD", "play on this board instead of the game's own"},
    {"--position", "TEXT", "startpos, a FEN or a piece list, then any \"moves ...\""},
    {"--evaluator", "NAME", "compiled (the default) or reference"},
    {"--json", NULL, "print JSON"},
    {"--output", "FILE", "write to this file, whole or not at all; also -o"},
    {"--notation", "NAME", "name moves in san, uci, usi or ucci"},
    {"--lenient", NULL, "go on without an imported rule that has no translation"},
    {"--seed", "N", "start from this array of a Diagram's shuffle, as FILE:N does"},
};

bool has_own_option(const Command *command, const char *name)
{
    for (size_t i = 0; i < MAX_OPTIONS && command->options[i].name; i++)
        if (strcmp(command->options[i].name, name) == 0)
            return true;
    return false;
}

void list_options(Call *call)
{
    size_t count = 0;
    for (; count < MAX_OPTIONS && call->command->options[count].name; count++)
        call->options[count] = call->command->options[count];
    for (size_t i = 0; i < COUNT_OF(shared_options); i++)
        if (call->command->takes & (1U << i) &&
            !has_own_option(call->command, shared_options[i].name))
            call->options[count++] = shared_options[i];
}

static int find_option(const Call *call, const char *name)
{
    if (strcmp(name, "-o") == 0)
        name = "--output";
    for (int i = 0; call->options[i].name; i++)
        if (strcmp(name, call->options[i].name) == 0)
            return i;
    return BG_NONE;
}

static bg_status refuse_option(const Call *call, const char *name, bg_error *error)
{
    const char *here = call->command->name;
    for (const Command *const *command = commands; *command; command++) {
        Call other = {.command = *command};
        list_options(&other);
        if (find_option(&other, name) != BG_NONE)
            return fail(error, BG_ERROR_INPUT, "%s has no option '%s', though %s has", here, name,
                        (*command)->name);
    }
    Guess guess = {.typed = name};
    for (const Option *option = call->options; option->name; option++)
        guess_offer(&guess, option->name);
    guess_offer(&guess, "--help");
    return fail(error, BG_ERROR_INPUT, "%s has no option '%s'%s", here, name, guess.text);
}

/* A vector such as -1,2 is an operand, and so is a lone dash. */
static bool is_option(const char *word)
{
    return word[0] == '-' && word[1] && !isdigit((unsigned char)word[1]);
}

/* Reads the option at **words, and moves *words to the last word that it used. */
static bg_status read_option(Call *call, char ***words, bg_error *error)
{
    char *name = **words;
    char *value = strchr(name, '=');
    if (value)
        *value++ = '\0';
    int index = find_option(call, name);
    if (index == BG_NONE)
        return refuse_option(call, name, error);
    const char *wanted = call->options[index].value;
    if (call->values[index])
        return fail(error, BG_ERROR_INPUT, "'%s' is given twice", name);
    if (value && !wanted)
        return fail(error, BG_ERROR_INPUT, "'%s' takes no value", name);
    if (wanted && !value) {
        value = *++*words;
        if (!value || strncmp(value, "--", 2) == 0)
            return fail(error, BG_ERROR_INPUT, "expected %s after '%s'", wanted, name);
    }
    call->values[index] = value ? value : "";
    return BG_OK;
}

static bg_status count_operands(const Call *call, bg_error *error)
{
    const char *name = call->command->name;
    const char *usage = call->command->operands ? call->command->operands : "";
    int most = 0, required = 0;
    for (const char *word = usage; *word; word += strspn(word, " "), most++) {
        int length = (int)strcspn(word, " ");
        if (word[0] != '[' && required++ >= call->operand_count)
            return fail(error, BG_ERROR_INPUT, "%.*s is missing; usage: boardgraph %s %s", length,
                        word, name, usage);
        word += length;
    }
    if (call->operand_count <= most || strstr(usage, "..."))
        return BG_OK;
    return fail(error, BG_ERROR_INPUT,
                "unexpected '%s'; usage: boardgraph %s%s%s (put quotes round an argument that "
                "has spaces)",
                call->operands[most], name, *usage ? " " : "", usage);
}

bg_status read_arguments(Call *call, char **words, bg_error *error)
{
    call->operands = words;
    for (bool options_ended = false; *words; words++) {
        if (options_ended || !is_option(*words))
            call->operands[call->operand_count++] = *words;
        else if (strcmp(*words, "--") == 0)
            options_ended = true;
        else
            TRY(read_option(call, &words, error));
    }
    call->operands[call->operand_count] = NULL;
    return count_operands(call, error);
}

const char *option_text(const Call *call, const char *name)
{
    int index = find_option(call, name);
    return index == BG_NONE ? NULL : call->values[index];
}

bg_status read_number(const char *text, const char *what, long least, long most, long *out,
                      bg_error *error)
{
    char *end = NULL;
    errno = 0;
    long number = strtol(text, &end, 10);
    if (end == text || *end || errno || number < least || number > most)
        return fail(error, BG_ERROR_INPUT, "%s must be a whole number from %ld to %ld, not '%s'",
                    what, least, most, text);
    *out = number;
    return BG_OK;
}

bg_status option_number(const Call *call, const char *name, long least, long most, long *out,
                        bg_error *error)
{
    const char *text = option_text(call, name);
    return text ? read_number(text, name, least, most, out, error) : BG_OK;
}

bg_status option_choice(const Call *call, const char *name, const char *const *choices, int *out,
                        bg_error *error)
{
    const char *text = option_text(call, name);
    if (!text)
        return BG_OK;
    Guess guess = {.typed = text};
    char listed[256] = "";
    for (int i = 0; choices[i]; i++) {
        if (strcasecmp(text, choices[i]) == 0) {
            *out = i;
            return BG_OK;
        }
        guess_offer(&guess, choices[i]);
        size_t used = strlen(listed);
        const char *joint = choices[i + 1] ? ", " : " or ";
        snprintf(listed + used, sizeof listed - used, "%s%s", i ? joint : "", choices[i]);
    }
    return fail(error, BG_ERROR_INPUT, "%s must be %s, not '%s'%s", name, listed, text, guess.text);
}

bg_status options_exclude(const Call *call, const char *one, const char *other, bg_error *error)
{
    if (option_text(call, one) && option_text(call, other))
        return fail(error, BG_ERROR_INPUT, "'%s' and '%s' do not go together", one, other);
    return BG_OK;
}
