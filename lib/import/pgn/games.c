/* Which game a record is of. */
#include "import/pgn/pgn.h"

/* What sites and programs call a game, where that is more than another spelling of our name. */
static const struct {
    const char *theirs, *ours;
} synonyms[] = {
    {"", DEFAULT_GAME},
    {"standard", DEFAULT_GAME},
    {"normal", DEFAULT_GAME},
    {"classical", DEFAULT_GAME},
    {"fromposition", DEFAULT_GAME},
    {"fischerandom", "chess960"},
    {"fischerrandom", "chess960"},
    {"fischerrandomchess", "chess960"},
    {"chushogi", "chu"},
};

static bool is_filler(char c)
{
    return c && strchr(" -_?", c);
}

/* Ignores letter case, spaces and hyphens. */
static bool is_spelling_of(const char *text, const char *name)
{
    for (;; text++, name++) {
        while (is_filler(*text))
            text++;
        while (is_filler(*name))
            name++;
        if (!*text || !*name)
            return *text == *name;
        if (!span_same((Span){NULL, text, text + 1}, (Span){NULL, name, name + 1}))
            return false;
    }
}

static const char *builtin_named(const char *variant)
{
    for (const Builtin *game = builtin_games; game->name; game++)
        if (is_spelling_of(variant, game->name))
            return game->name;
    for (size_t i = 0; i < COUNT_OF(synonyms); i++)
        if (is_spelling_of(variant, synonyms[i].theirs))
            return synonyms[i].ours;
    return NULL;
}

/* The kind of file that a name stands for. The name may go on, as in FILE.ini:NAME. */
static FileKind kind_named(char *name)
{
    for (char *end = name + strlen(name); end > name; end--) {
        char sign = *end;
        if (sign && sign != ':' && sign != '+')
            continue;
        *end = '\0';
        const FileKind kind = file_kind(name);
        *end = sign;
        if (kind != FILE_NONE)
            return kind;
    }
    return FILE_NONE;
}

/* A bare name also stands for the file NAME.bg. Adds the ending if there is one, and gives its
 * kind. */
static FileKind add_ending(Buffer *name)
{
    size_t length = name->bytes.count;
    buffer_printf(name, ".bg");
    const FileKind kind = file_kind(buffer_text(name));
    if (kind == FILE_NONE)
        name->bytes.items[name->bytes.count = length] = '\0';
    return kind;
}

/* Looks for a tag's file beside the record, with its folders and without, and else takes it as it
 * is. A record must not make us wait on a pipe or a device. */
static bg_status locate(const char *name, const char *record, Buffer *out, bg_error *error)
{
    const char *slash = strrchr(record, '/'), *last = strrchr(name, '/');
    int folder = slash ? (int)(slash + 1 - record) : 0;
    FileKind kind = FILE_NONE;
    for (int i = *name == '/' ? -1 : 0; i < 3 && kind == FILE_NONE; i++) {
        out->bytes.count = 0;
        buffer_printf(out, "%.*s%s", i == 0 || i == 1 ? folder : 0, record,
                      i == 1 && last ? last + 1 : name);
        if (out->failed)
            return fail_memory(error);
        kind = kind_named(out->bytes.items);
        if (kind == FILE_NONE && !strpbrk(name, "./"))
            kind = add_ending(out);
    }
    if (out->failed)
        return fail_memory(error);
    if (kind == FILE_SPECIAL)
        return fail(error, BG_ERROR_INPUT, "'%.200s' is not a regular file", name);
    if (kind == FILE_FOLDER) {
        out->bytes.count = 0;
        buffer_printf(out, "%s", name);
    }
    return BG_OK;
}

static const char *value_of(const GameText *text, const char *name)
{
    const Token *tag = find_tag(text, name);
    return tag ? tag_value(text, tag) : "";
}

/* Puts a failure at the tag that asked for what failed. */
static bg_status blame_tag(const GameText *text, const char *name, const char *path,
                           const bg_error *why, bg_error *error)
{
    const Token *tag = find_tag(text, name);
    char place[sizeof why->file + 16] = "";
    if (why->line && *why->file)
        snprintf(place, sizeof place, "%s:%d: ", why->file, why->line);
    return fail_at(error, why->status == BG_ERROR_IO ? BG_ERROR_INPUT : why->status,
                   ((Where){path, tag ? tag->line : text->line, tag ? tag->column : 0}),
                   "it needs '%.100s': %s%s", value_of(text, name), place, why->cause);
}

static bg_status load_game(const GameText *text, const char *path, bg_game **out, bg_error *error)
{
    const char *culprit = TAG_BOARD, *builtin = NULL;
    bg_board *board = NULL;
    Buffer name = {0};
    bg_error why;
    bg_status status = BG_OK;
    if (*value_of(text, TAG_BOARD) &&
        (status = locate(value_of(text, TAG_BOARD), path, &name, &why)) == BG_OK)
        status = bg_board_load(buffer_text(&name), &board, &why);
    if (status == BG_OK) {
        bool has_file = *value_of(text, TAG_FILE);
        culprit = has_file ? TAG_FILE : "Variant";
        builtin = has_file ? NULL : builtin_named(value_of(text, culprit));
        status = builtin ? BG_OK : locate(value_of(text, culprit), path, &name, &why);
    }
    if (status == BG_OK)
        status = bg_game_load(builtin ? builtin : buffer_text(&name),
                              &(bg_game_options){.board = board}, out, &why);
    bg_board_free(board);
    buffer_destroy(&name);
    return status == BG_OK ? BG_OK : blame_tag(text, culprit, path, &why, error);
}

static void forget(KeptGame *kept)
{
    bg_text_free(kept->key);
    bg_game_free(kept->game);
    *kept = (KeptGame){0};
}

bg_status cache_game(GameCache *cache, const GameText *text, const char *path, const bg_game **out,
                     bg_error *error)
{
    Buffer key = {0};
    KeptGame wanted = {0};
    buffer_printf(&key, "%s\n%s\n%s", value_of(text, "Variant"), value_of(text, TAG_FILE),
                  value_of(text, TAG_BOARD));
    TRY(buffer_finish(&key, &wanted.key, error));
    KeptGame *kept = cache->items;
    while (kept < cache->items + MOST_KEPT_GAMES - 1 && kept->key &&
           strcmp(kept->key, wanted.key) != 0)
        kept++;
    bg_status status = BG_OK;
    if (kept->key && strcmp(kept->key, wanted.key) == 0) {
        wanted.game = kept->game;
        kept->game = NULL;
    } else if ((status = load_game(text, path, &wanted.game, error)) != BG_OK) {
        forget(&wanted);
        return status;
    }
    forget(kept);
    memmove(cache->items + 1, cache->items, (size_t)(kept - cache->items) * sizeof *kept);
    cache->items[0] = wanted;
    *out = wanted.game;
    return BG_OK;
}

void cache_destroy(GameCache *cache)
{
    for (size_t i = 0; i < MOST_KEPT_GAMES; i++)
        forget(&cache->items[i]);
}
