/* The games that UCI's VariantPath offers. A definition is known by its file's name without ".bg",
 * and a game of a variants.ini by its heading. */
#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "uci.h"

static bool ends_with(const char *text, const char *end)
{
    return strlen(text) > strlen(end) && strcmp(text + strlen(text) - strlen(end), end) == 0;
}

static void offer_file(const char *path, VariantSink sink, void *data)
{
    const char *slash = strrchr(path, '/'), *file = slash ? slash + 1 : path;
    char name[256];
    if (!ends_with(file, ".bg") || strchr(file, ' '))
        return;
    snprintf(name, sizeof name, "%.*s", (int)(strlen(file) - strlen(".bg")), file);
    sink(name, data);
}

static bg_status offer_headings(const char *path, VariantSink sink, void *data, bg_error *error)
{
    char *names = NULL;
    TRY(bg_import_variants(path, NULL, &names, error));
    for (char *name = names, *end; (end = strchr(name, '\n')); name = end + 1) {
        *end = '\0';
        if (!strchr(name, ' '))
            sink(name, data);
    }
    bg_text_free(names);
    return BG_OK;
}

bg_status list_variants(const char *path, VariantSink sink, void *data, bg_error *error)
{
    if (!*path)
        return BG_OK;
    DIR *folder = opendir(path);
    if (folder) {
        for (const struct dirent *entry; (entry = readdir(folder));)
            offer_file(entry->d_name, sink, data);
        closedir(folder);
        return BG_OK;
    }
    if (!ends_with(path, ".bg"))
        return offer_headings(path, sink, data, error);
    FILE *file = fopen(path, "r");
    if (!file)
        return fail(error, BG_ERROR_IO, "cannot read '%s': %s", path, strerror(errno));
    offer_file(path, sink, data);
    fclose(file);
    return BG_OK;
}

typedef struct {
    const char *name;
    bool found;
} Wanted;

static void compare_name(const char *name, void *data)
{
    Wanted *wanted = data;
    wanted->found |= strcmp(name, wanted->name) == 0;
}

bool variant_in_path(const char *path, const char *variant, char *game, size_t room)
{
    Wanted wanted = {.name = variant};
    struct stat file;
    bg_error reported_when_set;
    list_variants(path, compare_name, &wanted, &reported_when_set);
    if (ends_with(path, ".bg"))
        snprintf(game, room, "%s", path);
    else if (stat(path, &file) == 0 && S_ISDIR(file.st_mode))
        snprintf(game, room, "%s/%s.bg", path, variant);
    else
        snprintf(game, room, "%s:%s", path, variant);
    return wanted.found;
}
