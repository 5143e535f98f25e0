#include "text/file.h"

#include <errno.h>
#include <locale.h>
#include <string.h>
#include <sys/stat.h>

enum { WORK_PER_FILE = 1000 };

/* The bytes that a sandbox's function gives, or NULL. */
static const char *ask_caller(const bg_sandbox_options *sandbox, const char *path, size_t *size)
{
    (void)sandbox_spend(WORK_PER_FILE);
    return sandbox->read_file ? sandbox->read_file(path, size, sandbox->data) : NULL;
}

FileKind file_kind(const char *path)
{
    if (sandbox_options())
        return ask_caller(sandbox_options(), path, &(size_t){0}) ? FILE_PLAIN : FILE_NONE;
    struct stat about;
    if (stat(path, &about) != 0)
        return FILE_NONE;
    return S_ISREG(about.st_mode)   ? FILE_PLAIN
           : S_ISDIR(about.st_mode) ? FILE_FOLDER
                                    : FILE_SPECIAL;
}

bool file_is_same(const char *path, const char *other)
{
    if (sandbox_options())
        return strcmp(path, other) == 0 && file_kind(path) == FILE_PLAIN;
    struct stat a, b;
    return stat(path, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

bg_status file_refuse_special(const char *path, bg_error *error)
{
    if (file_kind(path) == FILE_SPECIAL)
        return fail(error, BG_ERROR_INPUT, "'%.200s' is not a regular file", path);
    return BG_OK;
}

bg_status fail_to_read(const char *path, int problem, bg_error *error)
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain)
        return fail_memory(error);
    error_set(error, BG_ERROR_IO, (Where){path, 0, 0}, "cannot read it: %s",
              strerror_l(problem, plain));
    freelocale(plain);
    return BG_ERROR_IO;
}

static bg_status refuse_in_sandbox(const char *path, bg_error *error)
{
    return fail_at(error, BG_ERROR_IO, ((Where){path, 0, 0}),
                   "cannot read it: no file is opened in a sandbox");
}

bg_status file_open(const char *path, FILE **out, bg_error *error)
{
    if (sandbox_options())
        return refuse_in_sandbox(path ? path : "input", error);
    *out = path ? fopen(path, "rb") : stdin;
    return *out ? BG_OK : fail_to_read(path, errno, error);
}

/* Each reads past `size_limit` if the file is that long, but not far. */
static bg_status read_from_caller(const char *path, size_t size_limit, Buffer *bytes,
                                  bg_error *error)
{
    size_t size = 0;
    const char *given = ask_caller(sandbox_options(), path, &size);
    if (!given)
        return sandbox_options()->read_file ? fail_to_read(path, ENOENT, error)
                                            : refuse_in_sandbox(path, error);
    buffer_append(bytes, given, size > size_limit ? size_limit + 1 : size);
    return BG_OK;
}

static bg_status read_from_disk(const char *path, size_t size_limit, Buffer *bytes, bg_error *error)
{
    FILE *file = NULL;
    TRY(file_open(path, &file, error));
    char chunk[4096];
    for (size_t got = 0; !bytes->failed && bytes->bytes.count <= size_limit &&
                         (got = fread(chunk, 1, sizeof chunk, file));)
        buffer_append(bytes, chunk, got);
    const int problem = ferror(file) ? errno : 0;
    fclose(file);
    return problem ? fail_to_read(path, problem, error) : BG_OK;
}

bg_status source_read_file(const char *path, size_t size_limit, Buffer *bytes, bg_error *error)
{
    TRY((sandbox_options() ? read_from_caller : read_from_disk)(path, size_limit, bytes, error));
    if (bytes->bytes.count > size_limit)
        return fail_at(error, BG_ERROR_LIMIT, ((Where){path, 0, 0}),
                       "the file is over the limit of %zu MiB", size_limit >> 20);
    return bytes->failed ? fail_memory(error) : BG_OK;
}
