#include "base/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Where the next `length` bytes and their terminator go, or NULL. */
static char *extend(Buffer *buffer, size_t length)
{
    if (buffer->failed || !sandbox_spend(4 + length / 2) ||
        !array_reserve(&buffer->bytes, length + 1)) {
        buffer->failed = true;
        return NULL;
    }
    buffer->bytes.count += length;
    buffer->bytes.items[buffer->bytes.count] = '\0';
    return buffer->bytes.items + buffer->bytes.count - length;
}

void buffer_append(Buffer *buffer, const char *text, size_t length)
{
    char *room = extend(buffer, length);
    if (room && length)
        memcpy(room, text, length);
}

void buffer_printf(Buffer *buffer, const char *format, ...)
{
    buffer->failed |= !sandbox_spend(8);
    if (buffer->failed)
        return;
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    buffer->failed |= length < 0;
    char *room = extend(buffer, (size_t)length);
    if (!room)
        return;
    va_start(arguments, format);
    vsnprintf(room, (size_t)length + 1, format, arguments);
    va_end(arguments);
}

const char *buffer_text(const Buffer *buffer)
{
    return buffer->bytes.count ? buffer->bytes.items : "";
}

bg_status buffer_finish(Buffer *buffer, char **out, bg_error *error)
{
    if (!extend(buffer, 0)) {
        buffer_destroy(buffer);
        return fail_memory(error);
    }
    *out = buffer->bytes.items;
    *buffer = (Buffer){0};
    return BG_OK;
}

void buffer_destroy(Buffer *buffer)
{
    free(buffer->bytes.items);
    *buffer = (Buffer){0};
}

void bg_text_free(char *text)
{
    free(text);
}
