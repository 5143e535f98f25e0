/* Results as JSON and CSV. Whatever a name holds, it arrives as text and nothing more. */
#include <stdlib.h>
#include <string.h>

#include "cli.h"

bg_status print_json(Call *call, json_t *value, bg_error *error)
{
    char *text = value ? json_dumps(value, JSON_INDENT(2) | JSON_REAL_PRECISION(10)) : NULL;
    json_decref(value);
    if (!text)
        return fail_memory(error);
    fprintf(call->out, "%s\n", text);
    free(text);
    return BG_OK;
}

json_t *json_push(json_t *array, json_t *item)
{
    if (json_array_append_new(array, item) == 0)
        return array;
    json_decref(array);
    return NULL;
}

json_t *json_text(const char *text)
{
    json_t *value = json_string(text);
    char *ascii = value ? NULL : strdup(text);
    if (!ascii)
        return value;
    for (char *at = ascii; *at; at++)
        if (*at & 0x80)
            *at = '?';
    value = json_string(ascii);
    free(ascii);
    return value;
}

/* Prints one byte, or ? for a control character of one or two. Returns what follows. */
static const char *print_byte(FILE *out, const char *text)
{
    const unsigned char *at = (const unsigned char *)text;
    bool wide_control = at[0] == 0xC2 && at[1] >= 0x80 && at[1] < 0xA0;
    bool control = (*at < ' ' && *at != '\n') || *at == 0x7F;
    fputc(control || wide_control ? '?' : *at, out);
    return text + (wide_control ? 2 : 1);
}

void print_plain(FILE *out, const char *text)
{
    while (*text)
        text = print_byte(out, text);
}

void print_csv(FILE *out, const char *text)
{
    const char *quote = strpbrk(text, ",;\"\n") ? "\"" : "";
    char first = text[strspn(text, " \n")];
    fputs(quote, out);
    if (first && strchr("=+-@", first))
        fputc('\'', out);
    while (*text) {
        if (*text == '"')
            fputc('"', out);
        text = print_byte(out, text);
    }
    fputs(quote, out);
}

int compare_texts(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}
