/* boardgraph replay: the last position of each game in a PGN file. Nothing is kept of a game once
 * it is printed, so the JSON too is written as it goes. */
#include <string.h>

#include "record.h"

typedef struct {
    Call *call;
    bg_pgn *pgn;
    size_t games, illegal, malformed;
} Replay;

static void release_pgn(void *pgn)
{
    bg_pgn_free(pgn);
}

bg_status open_pgn(Call *call, const char *path, const bg_game *game, bg_pgn **out, bg_error *error)
{
    TRY(bg_pgn_open(strcmp(path, "-") == 0 ? NULL : path, game, out, error));
    return keep(call, *out, release_pgn, error);
}

static json_t *json_tags(const bg_pgn *pgn)
{
    json_t *tags = json_object();
    bg_tag tag;
    for (size_t i = 0; tags && (tag = bg_pgn_tag_at(pgn, i)).name; i++)
        if (json_object_set_new(tags, tag.name, json_text(tag.value)) != 0) {
            json_decref(tags);
            return NULL;
        }
    return tags;
}

static bg_status print_entry(const Replay *replay, json_t *entry, bg_error *error)
{
    FILE *out = replay->call->out;
    if (!entry)
        return fail_memory(error);
    fputs(replay->games == 1 ? "{\"games\": [\n  " : ",\n  ", out);
    const bool written = json_dumpf(entry, out, 0) == 0;
    json_decref(entry);
    return written || ferror(out) ? BG_OK : fail_memory(error);
}

static bg_status print_game(const Replay *replay, bg_position *position, bg_error *error)
{
    char *text = NULL;
    print_warnings(bg_pgn_warnings(replay->pgn));
    TRY(bg_position_text(position, &text, error));
    bg_status status = BG_OK;
    if (replay->call->json)
        status = print_entry(replay,
                             json_pack("{so so so sI sn}", "game",
                                       json_text(bg_game_name(bg_position_game(position))), "tags",
                                       json_tags(replay->pgn), "position", json_text(text), "plies",
                                       (json_int_t)bg_position_played_count(position), "error"),
                             error);
    else
        fprintf(replay->call->out, "%s\n", text);
    bg_text_free(text);
    return status;
}

static bg_status print_failure(Replay *replay, const bg_error *why, bg_error *error)
{
    ++*(why->status == BG_ERROR_ILLEGAL ? &replay->illegal : &replay->malformed);
    /* Showing the line would read the file again for each bad game. */
    bg_error shown = *why;
    shown.column *= replay->illegal + replay->malformed == 1;
    print_error(replay->call, &shown);
    if (!replay->call->json)
        return BG_OK;
    return print_entry(replay,
                       json_pack("{sn so sn sn s{si so}}", "game", "tags", json_tags(replay->pgn),
                                 "position", "plies", "error", "line", why->line, "cause",
                                 json_text(why->cause)),
                       error);
}

static bg_status replay_all(Replay *replay, bg_error *error)
{
    while (!ferror(replay->call->out)) {
        bg_position *position = NULL;
        const bg_status status = bg_pgn_next(replay->pgn, &position, error);
        if (status == BG_ERROR_MEMORY || status == BG_ERROR_IO || (status == BG_OK && !position))
            return status;
        replay->games++;
        const bg_error why = *error;
        TRY(position ? print_game(replay, position, error) : print_failure(replay, &why, error));
    }
    return BG_OK;
}

static bg_status open_chosen_game(Call *call, bg_game **out, bg_error *error)
{
    char *name = (char *)option_text(call, "--game"), **operands = call->operands;
    if (!name)
        return option_text(call, "--board") || option_text(call, "--lenient")
                   ? fail(error, BG_ERROR_INPUT, "'%s' needs '--game'",
                          option_text(call, "--board") ? "--board" : "--lenient")
                   : BG_OK;
    call->operands = &name;
    const bg_status status = open_game(call, out, error);
    call->operands = operands;
    return status;
}

static bg_status run(Call *call, bg_error *error)
{
    bg_game *game = NULL;
    Replay replay = {.call = call};
    TRY(open_chosen_game(call, &game, error));
    TRY(open_pgn(call, call->operands[0], game, &replay.pgn, error));
    const bg_status status = replay_all(&replay, error);
    if (call->json && replay.games)
        fputs("\n]}\n", call->out);
    TRY(status);
    if (!replay.games)
        return fail(error, BG_ERROR_INPUT, "'%s' holds no game", call->operands[0]);
    const size_t failures = replay.illegal + replay.malformed;
    if (failures)
        return fail(error, replay.malformed ? BG_ERROR_INPUT : BG_ERROR_ILLEGAL,
                    "%zu of %zu game%s failed", failures, replay.games,
                    replay.games == 1 ? "" : "s");
    return BG_OK;
}

const Command replay_command = {
    .name = "replay",
    .operands = "FILE",
    .summary = "play through the games of a PGN file",
    .details = "Prints each game's last position, one a line. A FILE of - is standard input.\n"
               "A bad game is reported, and the rest go on. The exit status is then 1 if a move\n"
               "was illegal, and 2 if anything else failed.",
    .takes = TAKES_BOARD | TAKES_LENIENT | TAKES_JSON,
    .options = {{"--game", "GAME", "the game of every record, whatever its tags say"}},
    .examples = {"replay games.pgn", "replay games.pgn --game crazyhouse --json"},
    .run = run,
};
