/* A piece named on its own. XBetza gets the least game that can hold it and tell its moves apart:
 * two sides, the piece, and two kinds that never move, of which one is royal. A runner has
 * moves for the piece to imitate, borrow or take en passant. */
#include <string.h>

#include "text/betza/betza.h"
#include "text/source.h"

static bg_status build_game(bg_game *game, const char *text, Betza betzas[2], bg_error *error)
{
    static const Kind cast[] = {
        {.name = "piece", .symbol = "X", .captured_as = BG_NONE},
        {.name = "other", .symbol = "O", .captured_as = BG_NONE},
        {.name = "king", .symbol = "K", .captured_as = BG_NONE, .royal = true},
        {.name = "runner", .symbol = "R", .captured_as = BG_NONE},
    };
    const char *texts[] = {text, "ifmnDfmWfcF"};
    game->kinds = arena_copy(&game->arena, cast, COUNT_OF(cast), sizeof *cast);
    if (!game->kinds)
        return fail_memory(error);
    game->kind_count = COUNT_OF(cast);
    betzas[1] = (Betza){.kind = game->kind_count - 1, .stand_in = true, .from_other_board = true};
    for (int i = 0; i < 2; i++)
        TRY(source_from_text(&game->arena, "piece", texts[i], strlen(texts[i]), &betzas[i].text,
                             error));
    game->name = betzas->text.at;
    TRY(betza_expand(game, betzas, 2, error));
    for (int i = 0; i < 2; i++) {
        Kind *kind = &game->kinds[betzas[i].kind];
        TRY(game_keep_rules(game, &betzas[i].rules, &kind->rules, error));
        TRY(game_keep_rules(game, &betzas[i].drops, &kind->drops, error));
        kind->mimic = betzas[i].mimic;
    }
    return game_finish(game, error);
}

static bg_status load_betza(const bg_board *board, const char *text, bg_game **out, bg_error *error)
{
    bg_game *game = malloc(sizeof *game);
    if (!game)
        return fail_memory(error);
    *game = (bg_game){.board = board_retain(board),
                      .about = "",
                      .warnings = "",
                      .cell_count = bg_board_cell_count(board),
                      .side_count = 2,
                      .side_names = {"white", "black", [NEUTRAL] = "neutral"},
                      .turn_count = 2,
                      .turns = {0, 1},
                      .fen = {.side_letters = "wb", .marker_kind = BG_NONE}};
    Betza betzas[2] = {0};
    bg_status status = build_game(game, text, betzas, error);
    for (int i = 0; i < 2; i++) {
        array_destroy(&betzas[i].rules);
        array_destroy(&betzas[i].drops);
    }
    if (status == BG_OK)
        *out = game;
    else
        bg_game_free(game);
    return status;
}

static bg_status load_named(const bg_board *board, const char *piece, const char *colon,
                            bg_game **out, int *kind, bg_error *error)
{
    char *name = strndup(piece, (size_t)(colon - piece));
    if (!name)
        return fail_memory(error);
    bg_game *game = NULL;
    bg_status status = bg_game_load(name, &(bg_game_options){.board = board}, &game, error);
    free(name);
    if (status == BG_OK)
        status = bg_game_find_kind(game, colon + 1, kind, error);
    if (status == BG_OK)
        *out = game;
    else
        bg_game_free(game);
    return status;
}

bg_status bg_piece_load(const bg_board *board, const char *piece, bg_game **game, int *kind,
                        bg_error *error)
{
    const char *colon = strrchr(piece, ':');
    if (colon)
        return load_named(board, piece, colon, game, kind, error);
    TRY(load_betza(board, piece, game, error));
    *kind = 0;
    return BG_OK;
}
