/* boardgraph list: what is built in, or what a variants.ini has. */
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "cli.h"

typedef bg_status (*Lister)(Call *call, json_t **list, bg_error *error);

static bg_status list_definitions(Call *call, const char *(*name_of)(int index),
                                  bg_status (*about_of)(int index, char **out, bg_error *error),
                                  json_t **list, bg_error *error)
{
    for (int i = 0; name_of(i); i++) {
        char *about = NULL;
        TRY(about_of(i, &about, error));
        TRY(keep_text(call, about, error));
        *list = json_push(*list, json_pack("{ss ss}", "name", name_of(i), "about", about));
    }
    return BG_OK;
}

static bg_status list_games(Call *call, json_t **list, bg_error *error)
{
    return list_definitions(call, bg_builtin_game, bg_builtin_game_about, list, error);
}

static bg_status list_conditions(Call *call, json_t **list, bg_error *error)
{
    return list_definitions(call, bg_builtin_condition, bg_builtin_condition_about, list, error);
}

static bg_status list_topologies(Call *call, json_t **list, bg_error *error)
{
    (void)call;
    (void)error;
    for (int i = 0; bg_topology_at(i); i++) {
        const bg_topology *topology = bg_topology_at(i);
        *list = json_push(*list, json_pack("{ss ss ss}", "name", topology->name, "size",
                                           topology->size, "about", topology->about));
    }
    return BG_OK;
}

static bg_status list_boards(Call *call, json_t **list, bg_error *error)
{
    for (int i = 0; bg_builtin_board(i); i++) {
        bg_board *board = NULL;
        TRY(open_board(call, bg_builtin_board(i), &board, error));
        char about[32];
        snprintf(about, sizeof about, "%d cells", bg_board_cell_count(board));
        *list = json_push(*list, json_pack("{ss ss}", "name", bg_builtin_board(i), "about", about));
    }
    return BG_OK;
}

static const struct {
    const char *name, *heading;
    Lister list;
} sections[] = {
    {"games", "Games", list_games},
    {"conditions", "Conditions (add them to any game, as in chess+circe)", list_conditions},
    {"topologies", "Topologies", list_topologies},
    {"boards", "Boards (a game's name also stands for its board)", list_boards},
};

/* Goes on from column `margin`, to which further lines are indented. */
static void print_wrapped(FILE *out, const char *text, int margin)
{
    enum { WIDTH = 100 };
    for (int column = margin; *text; text += strspn(text, " \n")) {
        int length = (int)strcspn(text, " \n");
        if (column > margin && column + 1 + length > WIDTH) {
            fprintf(out, "\n%*s", margin, "");
            column = margin;
        }
        column += fprintf(out, " %.*s", length, text);
        text += length;
    }
    fputc('\n', out);
}

static void print_section(FILE *out, const json_t *list, const char *indent)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *entry = json_array_get(list, i);
        const char *size = json_string_value(json_object_get(entry, "size"));
        const char *about = json_string_value(json_object_get(entry, "about"));
        char name[96];
        snprintf(name, sizeof name, "%s %s", json_string_value(json_object_get(entry, "name")),
                 size ? size : "");
        fprintf(out, "%s%-17s", indent, name);
        print_wrapped(out, about, (int)strlen(indent) + 17);
    }
}

/* A variant that cannot be played is listed with the reason. */
static bg_status list_variant(const char *path, const char *name, json_t **list, bg_error *error)
{
    const bg_import_options import = {.variant = name};
    bg_game *game = NULL;
    bg_error fault;
    char about[sizeof fault.cause + 64];
    const bg_status status =
        bg_game_load(path, &(bg_game_options){.import = &import}, &game, &fault);
    if (status == BG_OK)
        snprintf(about, sizeof about, "%s", bg_game_about(game));
    else
        snprintf(about, sizeof about, "cannot be played: line %d: %s", fault.line, fault.cause);
    bg_game_free(game);
    *list = json_push(
        *list, json_pack("{ss ss sb}", "name", name, "about", about, "playable", status == BG_OK));
    return status == BG_ERROR_MEMORY ? fail_memory(error) : BG_OK;
}

static bg_status gather_variants(Call *call, json_t *all, bg_error *error)
{
    char *names = NULL;
    TRY(bg_import_variants(call->operands[0], NULL, &names, error));
    TRY(keep_text(call, names, error));
    json_t *list = json_array();
    bg_status status = BG_OK;
    for (char *name = strtok(names, "\n"); name && status == BG_OK; name = strtok(NULL, "\n"))
        status = list_variant(call->operands[0], name, &list, error);
    return json_object_set_new(all, "games", list) == 0 ? status : fail_memory(error);
}

static bg_status gather(Call *call, json_t *all, bg_error *error)
{
    const char *wanted = call->operands[0];
    Guess guess = {.typed = wanted};
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        if (wanted && strcasecmp(wanted, sections[i].name) != 0) {
            guess_offer(&guess, sections[i].name);
            continue;
        }
        json_t *list = json_array();
        bg_status status = sections[i].list(call, &list, error);
        if (json_object_set_new(all, sections[i].name, list) != 0)
            return fail_memory(error);
        TRY(status);
    }
    if (json_object_size(all) == 0 && wanted &&
        (strpbrk(wanted, "./") || access(wanted, F_OK) == 0))
        return gather_variants(call, all, error);
    if (json_object_size(all) == 0)
        return fail(error, BG_ERROR_INPUT,
                    "expected games, conditions, topologies or boards, found '%s'%s", wanted,
                    guess.text);
    return BG_OK;
}

static bg_status run(Call *call, bg_error *error)
{
    json_t *all = json_object();
    TRY(keep_json(call, all, error));
    TRY(gather(call, all, error));
    if (call->json)
        return print_json(call, json_incref(all), error);
    bool headed = !call->operands[0];
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        if (headed)
            fprintf(call->out, "%s%s:\n", i ? "\n" : "", sections[i].heading);
        print_section(call->out, json_object_get(all, sections[i].name), headed ? "  " : "");
    }
    return BG_OK;
}

const Command list_command = {
    .name = "list",
    .operands = "[games|conditions|topologies|boards|FILE.ini]",
    .summary = "list the built-in games, conditions, topologies and boards",
    .details = "With a variants.ini, lists its variants, and says why if one cannot be played.",
    .takes = TAKES_JSON,
    .examples = {"list", "list topologies", "list games --json"},
    .run = run,
};
