/* boardgraph show: a position or a board as text. */
#include "view.h"

static json_t *json_pieces(const bg_position *position)
{
    const bg_game *game = bg_position_game(position);
    json_t *pieces = json_array();
    for (bg_cell cell = 0; cell < bg_board_cell_count(bg_game_board(game)); cell++) {
        const bg_piece piece = bg_position_piece(position, cell);
        if (piece.kind != BG_NONE)
            pieces = json_push(pieces, json_pack("{ss ss ss}", "cell",
                                                 bg_board_cell_name(bg_game_board(game), cell),
                                                 "side", bg_game_side_name(game, piece.side),
                                                 "kind", bg_game_kind_name(game, piece.kind)));
    }
    return pieces;
}

static json_t *json_hands(const bg_position *position)
{
    const bg_game *game = bg_position_game(position);
    json_t *hands = json_array();
    for (int side = 0; side < bg_game_side_count(game); side++)
        for (int kind = 0; kind < bg_game_kind_count(game); kind++)
            if (bg_position_hand(position, side, kind) > 0)
                hands =
                    json_push(hands, json_pack("{ss ss si}", "side", bg_game_side_name(game, side),
                                               "kind", bg_game_kind_name(game, kind), "count",
                                               bg_position_hand(position, side, kind)));
    return hands;
}

static json_t *json_by_side(const bg_game *game, const int *numbers)
{
    json_t *object = json_object();
    for (int side = 0; object && side < bg_game_side_count(game); side++)
        if (json_object_set_new(object, bg_game_side_name(game, side),
                                json_integer(numbers[side]))) {
            json_decref(object);
            return NULL;
        }
    return object;
}

static json_t *json_counters(const bg_position *position)
{
    const bg_game *game = bg_position_game(position);
    json_t *counters = json_array();
    for (int counter = 0; counter < bg_game_counter_count(game); counter++) {
        int values[BG_NEUTRAL] = {0};
        for (int side = 0; side < bg_game_side_count(game); side++)
            values[side] = bg_position_counter(position, side, counter);
        counters =
            json_push(counters, json_pack("{ss so}", "name", bg_game_counter_name(game, counter),
                                          "values", json_by_side(game, values)));
    }
    return counters;
}

static json_t *json_outcome(const bg_game *game, bg_outcome outcome)
{
    if (outcome.end == BG_END_NONE)
        return json_null();
    return json_pack("{ss? ss? ss}", "winner", bg_game_side_name(game, outcome.winner), "loser",
                     bg_game_side_name(game, outcome.loser), "reason", outcome.reason);
}

static bg_status print_position_json(Call *call, bg_position *position, const char *text,
                                     bg_error *error)
{
    const bg_game *game = bg_position_game(position);
    bg_outcome outcome, unclaimed;
    int places[BG_NEUTRAL];
    bool check = false;
    TRY(bg_position_outcome(position, &outcome, error));
    TRY(bg_position_outcome_unclaimed(position, &unclaimed, error));
    TRY(bg_position_places(position, places, error));
    TRY(bg_position_in_check(position, &check, error));
    return print_json(
        call,
        json_pack("{so ss ss sb sb so so so sb so so}", "game", json_text(bg_game_name(game)),
                  "position", text, "side", bg_game_side_name(game, bg_position_side(position)),
                  "check", check, "over", outcome.end != BG_END_NONE, "outcome",
                  json_outcome(game, outcome), "pieces", json_pieces(position), "hands",
                  json_hands(position), "claimed",
                  outcome.end != BG_END_NONE && unclaimed.end == BG_END_NONE, "counters",
                  json_counters(position), "places", json_by_side(game, places)),
        error);
}

static bg_status print_board_json(Call *call, const bg_board *board, bg_error *error)
{
    json_t *cells = json_array();
    for (bg_cell cell = 0; cell < bg_board_cell_count(board); cell++)
        cells = json_push(cells, json_text(bg_board_cell_name(board, cell)));
    return print_json(call,
                      json_pack("{so si so}", "board", json_text(bg_board_name(board)), "cells",
                                bg_board_cell_count(board), "cell_names", cells),
                      error);
}

static bg_status run(Call *call, bg_error *error)
{
    Subject subject;
    TRY(open_subject(call, true, &subject, error));
    if (!subject.position)
        return call->json ? print_board_json(call, subject.board, error)
                          : print_board(call, subject, error);
    char *text = NULL;
    TRY(bg_position_text_in(subject.position, call->notation, &text, error));
    TRY(keep_text(call, text, error));
    if (call->json)
        return print_position_json(call, subject.position, text, error);
    TRY(print_board(call, subject, error));
    fprintf(call->out, "position: %s\n", text);
    return print_state(call, subject.position, error);
}

const Command show_command = {
    .name = "show",
    .operands = "GAME|BOARD",
    .summary = "print a position or a board, and say whether the game is over",
    .details = "Capitals are the first side's pieces and small letters the second's. With more\n"
               "sides, a side's number comes first; a neutral has a star. On a terminal the\n"
               "board is in colour, unless NO_COLOR is set.",
    .takes = TAKES_GAME | TAKES_JSON | TAKES_NOTATION,
    .examples = {"show glinski", "show chess --position \"startpos moves f2f3 e7e5 g2g4 d8h4\"",
                 "show \"klein 6x6\""},
    .run = run,
};
