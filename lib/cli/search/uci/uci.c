/* boardgraph uci: the player, for a GUI or a match runner. A command that is refused is answered
 * with an `info string`, and the engine goes on. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "uci.h"

enum { DEFAULT_HASH_MB = 64 };

void engine_complain(const Engine *engine, const bg_error *error)
{
    char text[sizeof error->file + sizeof error->cause + 32];
    if (error->line)
        snprintf(text, sizeof text, "%s:%d: %s", error->file, error->line, error->cause);
    else
        snprintf(text, sizeof text, "%s%s%s", error->file, *error->file ? ": " : "", error->cause);
    for (char *end = strchr(text, '\n'); end; end = strchr(end, '\n'))
        *end = ' ';
    fputs("info string error: ", engine->out);
    print_plain(engine->out, text);
    fputc('\n', engine->out);
}

/* ---- The game ---- */

static void forget_position(Engine *engine)
{
    bg_position_free(engine->position);
    engine->position = NULL;
    engine->position_refused = false;
}

static void forget_game(Engine *engine)
{
    forget_position(engine);
    bg_player_free(engine->player);
    bg_game_free(engine->game);
    engine->player = NULL;
    engine->game = NULL;
}

static bg_status load_game(Engine *engine, bg_error *error)
{
    bool shuffled = engine->chess960 && strcmp(engine->variant, "chess") == 0;
    char in_path[PATH_MAX];
    const char *name = shuffled ? "chess960" : engine->variant;
    bg_game *game = NULL;
    if (variant_in_path(engine->variant_path, engine->variant, in_path, sizeof in_path))
        name = in_path;
    TRY(bg_game_load(name, NULL, &game, error));
    engine->game = game;
    return BG_OK;
}

bg_status engine_prepare(Engine *engine, bg_error *error)
{
    if (!engine->game)
        TRY(load_game(engine, error));
    if (!engine->player)
        TRY(bg_player_new(engine->game, (size_t)engine->hash_megabytes << 20, &engine->player,
                          error));
    return BG_OK;
}

/* ---- Options ---- */

static void print_variant(const char *name, void *out)
{
    fputs(" var ", out);
    print_plain(out, name);
}

static bg_status print_variants(const Engine *engine, bg_error *error)
{
    fputs("option name UCI_Variant type combo default ", engine->out);
    print_plain(engine->out, engine->variant);
    bool listed = false;
    for (int i = 0; bg_builtin_game(i); i++) {
        print_variant(bg_builtin_game(i), engine->out);
        listed |= strcmp(bg_builtin_game(i), engine->variant) == 0;
    }
    if (!listed)
        print_variant(engine->variant, engine->out);
    bg_status status = list_variants(engine->variant_path, print_variant, engine->out, error);
    fputc('\n', engine->out);
    return status;
}

static bg_status replace_text(char **text, const char *value, bg_error *error)
{
    char *copy = strdup(value);
    if (!copy)
        return fail_memory(error);
    free(*text);
    *text = copy;
    return BG_OK;
}

/* A client learns of the path's variants from the option, which is sent again. */
static bg_status set_variant_path(Engine *engine, const char *value, bg_error *error)
{
    TRY(replace_text(&engine->variant_path, strcmp(value, "<empty>") == 0 ? "" : value, error));
    forget_game(engine);
    return *engine->variant_path ? print_variants(engine, error) : BG_OK;
}

static bg_status set_variant(Engine *engine, const char *value, bg_error *error)
{
    TRY(replace_text(&engine->variant, value, error));
    forget_game(engine);
    return engine_prepare(engine, error);
}

static bg_status set_chess960(Engine *engine, const char *value, bg_error *error)
{
    bool on = strcasecmp(value, "true") == 0;
    if (!on && strcasecmp(value, "false") != 0)
        return fail(error, BG_ERROR_INPUT, "UCI_Chess960 must be true or false, not '%s'", value);
    if (on != engine->chess960)
        forget_game(engine);
    engine->chess960 = on;
    return BG_OK;
}

static bg_status set_hash(Engine *engine, const char *value, bg_error *error)
{
    TRY(read_number(value, "Hash", 1, MOST_HASH_MB, &engine->hash_megabytes, error));
    bg_player_free(engine->player);
    engine->player = NULL;
    return BG_OK;
}

static bg_status set_seed(Engine *engine, const char *value, bg_error *error)
{
    return read_number(value, "Seed", 0, INT_MAX, &engine->seed, error);
}

static bg_status set_option(Engine *engine, char *line, bg_error *error)
{
    static const struct {
        const char *name;
        bg_status (*set)(Engine *engine, const char *value, bg_error *error);
    } options[] = {{"UCI_Variant", set_variant},
                   {"VariantPath", set_variant_path},
                   {"UCI_Chess960", set_chess960},
                   {"Hash", set_hash},
                   {"Seed", set_seed}};
    if (strcmp(next_word(&line), "name") != 0)
        return fail(error, BG_ERROR_INPUT, "expected 'name' after 'setoption'");
    const char *name = next_word(&line), *then = next_word(&line);
    for (size_t i = 0; i < COUNT_OF(options); i++)
        if (strcasecmp(name, options[i].name) == 0)
            return strcmp(then, "value") == 0
                       ? options[i].set(engine, line, error)
                       : fail(error, BG_ERROR_INPUT, "expected 'value' after '%s'", name);
    bool more = *then && strcmp(then, "value") != 0;
    return fail(error, BG_ERROR_INPUT, "there is no option '%s%s%s'", name, more ? " " : "",
                more ? then : "");
}

/* ---- Commands ---- */

static bg_status introduce(Engine *engine, bg_error *error)
{
    fprintf(engine->out,
            "id name boardgraph %s\n"
            "id author the boardgraph project\n"
            "option name Hash type spin default %d min 1 max %d\n"
            "option name Seed type spin default 0 min 0 max %d\n"
            "option name UCI_Chess960 type check default false\n"
            "option name VariantPath type string default <empty>\n",
            bg_version(), DEFAULT_HASH_MB, MOST_HASH_MB, INT_MAX);
    bg_status status = print_variants(engine, error);
    fputs("uciok\n", engine->out);
    return status;
}

static bg_status get_ready(Engine *engine, bg_error *error)
{
    if (engine_prepare(engine, error) != BG_OK)
        engine_complain(engine, error);
    fputs("readyok\n", engine->out);
    return BG_OK;
}

static bg_status set_position(Engine *engine, char *line, bg_error *error)
{
    forget_position(engine);
    engine->position_refused = true;
    if (strncmp(line, "startpos", strlen("startpos")) != 0 && strcmp(next_word(&line), "fen") != 0)
        return fail(error, BG_ERROR_INPUT, "expected 'startpos' or 'fen' after 'position'");
    TRY(engine_prepare(engine, error));
    TRY(bg_position_new_in(engine->game, line, BG_NOTATION_UCI, &engine->position, error));
    engine->position_refused = false;
    return BG_OK;
}

static bg_status run_line(Engine *engine, char *line, bg_error *error)
{
    for (size_t end = strlen(line); end && strchr(" \t\r", line[end - 1]);)
        line[--end] = '\0';
    const char *word = next_word(&line);
    if (strcmp(word, "uci") == 0)
        return introduce(engine, error);
    if (strcmp(word, "isready") == 0)
        return get_ready(engine, error);
    if (strcmp(word, "setoption") == 0)
        return set_option(engine, line, error);
    if (strcmp(word, "position") == 0)
        return set_position(engine, line, error);
    if (strcmp(word, "go") == 0)
        return engine_go(engine, line, error);
    if (strcmp(word, "quit") == 0)
        engine->done = true;
    else if (strcmp(word, "ucinewgame") == 0 && engine->player)
        bg_player_clear(engine->player);
    else if (*word && strcmp(word, "ucinewgame") != 0 && strcmp(word, "stop") != 0)
        return fail(error, BG_ERROR_INPUT, "unknown command '%s'", word);
    return BG_OK;
}

static bg_status converse(Engine *engine, bg_error *error)
{
    Input *input = &engine->input;
    while (!engine->done && fflush(engine->out) == 0) {
        while (input_find(input, NULL) < 0 && !input->ended)
            TRY(input_read(input, true, error));
        if (input_find(input, NULL) < 0)
            break;
        char *line = input_take(input, 0);
        if (!line)
            return fail_memory(error);
        if (run_line(engine, line, error) != BG_OK)
            engine_complain(engine, error);
        free(line);
    }
    return BG_OK;
}

static bg_status run(Call *call, bg_error *error)
{
    Engine engine = {.out = call->out,
                     .variant = strdup(call->operands[0] ? call->operands[0] : "chess"),
                     .variant_path = strdup(""),
                     .hash_megabytes = DEFAULT_HASH_MB};
    bg_status status =
        engine.variant && engine.variant_path ? load_game(&engine, error) : fail_memory(error);
    if (status == BG_OK)
        status = converse(&engine, error);
    forget_game(&engine);
    free(engine.variant);
    free(engine.variant_path);
    free(engine.input.bytes);
    return status;
}

const Command uci_command = {
    .name = "uci",
    .operands = "[GAME]",
    .summary = "play for a chess GUI or a match runner, by the UCI protocol",
    .details = "The game is chess unless it is given here, or by the option UCI_Variant, which\n"
               "takes any GAME. VariantPath adds the games of a variants.ini, a definition file\n"
               "or a folder of definitions.",
    .examples = {"uci < /dev/null"},
    .run = run,
};
