/* boardgraph moves: the legal moves, sorted as text. */
#include "counting.h"

static bg_status generate(Call *call, bg_position *position, bg_moves *moves, bg_error *error)
{
    const char *from = option_text(call, "--from");
    if (!from)
        return bg_position_moves(position, moves, error);
    bg_cell cell = BG_NONE;
    TRY(bg_board_find_cell(bg_game_board(bg_position_game(position)), from, &cell, error));
    warn_if_idle(call, position);
    return bg_position_moves_from(position, cell, moves, error);
}

static bg_status report_json(Call *call, bg_position *position, const NamedMove *named,
                             size_t count, bg_error *error)
{
    const bg_game *game = bg_position_game(position);
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        list = json_push(list, json_text(named[i].text));
    return print_json(call,
                      json_pack("{so ss sI so}", "game", json_text(bg_game_name(game)), "side",
                                bg_game_side_name(game, bg_position_side(position)), "count",
                                (json_int_t)count, "moves", list),
                      error);
}

static bg_status run(Call *call, bg_error *error)
{
    bg_position *position = NULL;
    bg_moves *moves = NULL;
    NamedMove *named = NULL;
    TRY(open_position(call, &position, error));
    TRY(open_moves(call, &moves, error));
    TRY(generate(call, position, moves, error));
    TRY(name_moves(call, position, moves, &named, error));
    if (call->json)
        return report_json(call, position, named, bg_moves_count(moves), error);
    for (size_t i = 0; i < bg_moves_count(moves); i++)
        fprintf(call->out, "%s\n", named[i].text);
    return BG_OK;
}

const Command moves_command = {
    .name = "moves",
    .operands = "GAME",
    .summary = "list the legal moves",
    .details = "Prints one move a line, sorted as text.",
    .takes = TAKES_GAME | TAKES_JSON | TAKES_NOTATION,
    .options = {{"--from", "CELL", "only the moves of the piece on this cell"}},
    .examples = {"moves moebius", "moves chess --notation san",
                 "moves chess --position \"startpos moves e2e4 e7e5\" --from g1",
                 "moves chess --board \"moebius 8x8\" --position \"white:rook@h2 w\""},
    .run = run,
};
