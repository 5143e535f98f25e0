/* Writing a file: whole or not at all, never over the command's own input, and never under a name
 * that promises another format. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli.h"

/* A shell can pass on descriptors up to this one. */
enum { LAST_DESCRIPTOR = 255 };

static bool is_same_file(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool is_builtin_game(const char *name)
{
    for (int i = 0; bg_builtin_game(i); i++)
        if (strcmp(name, bg_builtin_game(i)) == 0)
            return true;
    return false;
}

static bool is_at(const struct stat *file, const char *name, size_t length, const char *ending)
{
    char path[PATH_MAX];
    struct stat about;
    snprintf(path, sizeof path, "%.*s%s", (int)length, name, ending);
    return !is_builtin_game(path) && stat(path, &about) == 0 && is_same_file(&about, file);
}

/* An argument may name a file whole, without its .bg, or as a part of FILE:NAME or A+B. */
static bool names_file(const char *argument, const struct stat *file)
{
    struct stat about;
    if (strcmp(argument, "-") == 0)
        return fstat(STDIN_FILENO, &about) == 0 && is_same_file(&about, file);
    if (is_at(file, argument, strlen(argument), ""))
        return true;
    for (size_t length = 0; *argument; argument += length + (argument[length] != '\0')) {
        length = strcspn(argument, ":+");
        if (is_at(file, argument, length, "") || is_at(file, argument, length, ".bg"))
            return true;
    }
    return false;
}

static bool is_input(const Call *call, const char *path)
{
    struct stat file;
    if (stat(path, &file) != 0 || !S_ISREG(file.st_mode))
        return false;
    for (int i = 0; i < call->operand_count; i++)
        if (names_file(call->operands[i], &file))
            return true;
    for (int i = 0; call->options[i].name; i++) {
        const char *type = call->options[i].value;
        const bool reads =
            type && (!strcmp(type, "GAME") || !strcmp(type, "BOARD") || !strcmp(type, "PIECE"));
        if (reads && call->values[i] && names_file(call->values[i], &file))
            return true;
    }
    return false;
}

static bg_status check_ending(const Call *call, const char *path, bg_error *error)
{
    static const char *const pictures[] = {".png", ".jpg",  ".jpeg", ".gif", ".webp", ".bmp",
                                           ".tif", ".tiff", ".pdf",  ".ps",  ".eps"};
    const char *ending = strrchr(path, '.');
    for (size_t i = 0; ending && i < COUNT_OF(pictures); i++)
        if (strcasecmp(ending, pictures[i]) == 0)
            return fail(error, BG_ERROR_INPUT,
                        "cannot write '%s': pictures are drawn only as SVG, which a program such "
                        "as rsvg-convert can turn into %s",
                        path, ending);
    /* A game may read any definition, through `extends` or `board`. */
    if (ending && strcasecmp(ending, ".bg") == 0 && !call->command->writes_definition &&
        access(path, F_OK) == 0)
        return fail(error, BG_ERROR_INPUT,
                    "cannot write '%s': it is a definition, and %s does not write one", path,
                    call->command->name);
    return BG_OK;
}

bg_status check_output(const Call *call, const char *path, bg_error *error)
{
    if (is_input(call, path))
        return fail(error, BG_ERROR_INPUT, "cannot write '%s': it is this command's input", path);
    return check_ending(call, path, error);
}

static bool write_and_close(FILE *file, const char *bytes, size_t size)
{
    if (!file)
        return false;
    const bool written = fwrite(bytes, 1, size, file) == size;
    const int problem = errno;
    const bool closed = fclose(file) == 0;
    errno = written ? errno : problem;
    return written && closed;
}

static bool write_and_rename(const char *path, mode_t mode, const char *bytes, size_t size)
{
    const char *slash = strrchr(path, '/');
    char draft[PATH_MAX + 32];
    snprintf(draft, sizeof draft, "%.*s.boardgraph-XXXXXX", slash ? (int)(slash + 1 - path) : 0,
             path);
    int descriptor = mkstemp(draft);
    if (descriptor < 0)
        return false;
    if (write_and_close(fdopen(descriptor, "w"), bytes, size) && chmod(draft, mode) == 0 &&
        rename(draft, path) == 0)
        return true;
    int problem = errno;
    unlink(draft);
    errno = problem;
    return false;
}

/* A signal such as Ctrl-C waits until the draft has been renamed or removed. */
static bool replace_file(const char *path, mode_t mode, const char *bytes, size_t size)
{
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    const bool replaced = write_and_rename(path, mode, bytes, size);
    sigprocmask(SIG_SETMASK, &before, NULL);
    return replaced;
}

/* The descriptor on which the file is already open for writing, as /dev/stdout is; or -1. */
static int open_descriptor(const struct stat *file)
{
    for (int descriptor = STDOUT_FILENO; descriptor <= LAST_DESCRIPTOR; descriptor++) {
        struct stat about;
        if (fstat(descriptor, &about) == 0 && is_same_file(&about, file) &&
            (fcntl(descriptor, F_GETFL) & O_ACCMODE) != O_RDONLY)
            return descriptor;
    }
    return -1;
}

/* A file keeps its permissions and a link its target. A device or pipe is simply written to. */
static bool write_to_path(const char *path, const char *bytes, size_t size)
{
    struct stat about;
    if (lstat(path, &about) != 0) {
        mode_t mask = umask(0);
        umask(mask);
        return replace_file(path, 0666 & ~mask, bytes, size);
    }
    const bool exists = stat(path, &about) == 0;
    const int descriptor = exists ? open_descriptor(&about) : -1;
    if (descriptor >= 0)
        return fflush(stdout) == 0 && write_and_close(fdopen(dup(descriptor), "w"), bytes, size);
    if (!exists || !S_ISREG(about.st_mode))
        return write_and_close(fopen(path, "w"), bytes, size);
    char target[PATH_MAX];
    return realpath(path, target) && access(target, W_OK) == 0 &&
           replace_file(target, about.st_mode & 0777, bytes, size);
}

bg_status write_file(const char *path, const char *bytes, size_t size, bg_error *error)
{
    if (!write_to_path(path, bytes, size))
        return fail(error, BG_ERROR_IO, "cannot write '%s': %s", path, strerror(errno));
    return BG_OK;
}
