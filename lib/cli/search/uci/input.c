#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "uci.h"

enum { CHUNK = 4096, MOST_WAITING = 1 << 24 };

static const char blanks[] = " \t\r";

bg_status input_read(Input *input, bool wait, bg_error *error)
{
    struct pollfd waiting = {.fd = STDIN_FILENO, .events = POLLIN};
    if (input->ended || poll(&waiting, 1, wait ? -1 : 0) <= 0)
        return BG_OK;
    if (input->count > MOST_WAITING)
        return fail(error, BG_ERROR_LIMIT, "a line of the input is longer than %d bytes",
                    MOST_WAITING);
    if (input->capacity - input->count < CHUNK) {
        char *bytes = realloc(input->bytes, 2 * input->capacity + CHUNK);
        if (!bytes)
            return fail_memory(error);
        input->bytes = bytes;
        input->capacity = 2 * input->capacity + CHUNK;
    }
    ssize_t count = read(STDIN_FILENO, input->bytes + input->count, input->capacity - input->count);
    if (count < 0 && errno != EINTR && errno != EAGAIN)
        return fail(error, BG_ERROR_IO, "cannot read the input: %s", strerror(errno));
    input->count += count > 0 ? (size_t)count : 0;
    input->ended = count == 0;
    if (input->ended)
        input->bytes[input->count++] = '\n';
    return BG_OK;
}

ptrdiff_t input_find(const Input *input, const char *word)
{
    for (size_t start = 0; start < input->count;) {
        const char *line = input->bytes + start, *end = memchr(line, '\n', input->count - start);
        if (!end)
            break;
        line += strspn(line, blanks);
        if (!word ||
            (strcspn(line, " \t\r\n") == strlen(word) && !memcmp(line, word, strlen(word))))
            return (ptrdiff_t)start;
        start = (size_t)(end + 1 - input->bytes);
    }
    return -1;
}

char *input_take(Input *input, ptrdiff_t offset)
{
    char *start = input->bytes + offset, *last = input->bytes + input->count;
    char *end = memchr(start, '\n', (size_t)(last - start));
    char *line = strndup(start, (size_t)(end - start));
    memmove(start, end + 1, (size_t)(last - end - 1));
    input->count -= (size_t)(end + 1 - start);
    return line;
}

char *next_word(char **line)
{
    char *word = *line + strspn(*line, blanks), *end = word + strcspn(word, blanks);
    *line = end + strspn(end, blanks);
    *end = '\0';
    return word;
}
