/* boardgraph stats: the shape of a board, and how a lone piece gets about on it. The figures are
 * gathered as JSON, from which the text is printed too. */
#include <stdlib.h>
#include <string.h>

#include "cli.h"

static json_t *figure(double value)
{
    static const double largest_exact = 0x1p53;
    if (value < 0)
        return json_null();
    return value < largest_exact ? json_integer((json_int_t)value) : json_real(value);
}

static bg_status add(json_t *object, const char *key, json_t *value, bg_error *error)
{
    return json_object_set_new(object, key, value) == 0 ? BG_OK : fail_memory(error);
}

static bg_status describe_board(Call *call, const bg_board *board, json_t **out, bg_error *error)
{
    Progress progress = {.label = "diameter and symmetries"};
    bg_board_stats stats;
    bg_status status = bg_board_analyse(board, progress_show, &progress, &stats, error);
    progress_clear(&progress);
    TRY(status);
    *out = json_pack("{so ss si si si sb si si si so so}", "board", json_text(bg_board_name(board)),
                     "surface", stats.surface, "cells", stats.cells, "voids", stats.voids,
                     "components", stats.components, "orientable", stats.orientable,
                     "euler_characteristic", stats.euler_characteristic, "boundary_components",
                     stats.boundary_components, "cone_points", stats.cone_points, "diameter",
                     figure(stats.diameter), "symmetries", figure(stats.symmetries));
    return keep_json(call, *out, error);
}

/* What the options ask about a piece. */
typedef struct {
    const char *text;
    bg_game *game;
    int kind;
    bg_cell from, to; /* BG_NONE if no route is wanted */
} Piece;

static bg_status add_route(Call *call, const Piece *piece, json_t *object, bg_error *error)
{
    const bg_board *board = bg_game_board(piece->game);
    bg_cell *cells = open_array(call, (size_t)bg_board_cell_count(board), sizeof *cells);
    size_t count = 0;
    if (!cells)
        return fail_memory(error);
    TRY(bg_piece_route(piece->game, piece->kind, piece->from, piece->to, cells, &count, error));
    json_t *route = json_array();
    for (size_t i = 0; i < count; i++)
        route = json_push(route, json_text(bg_board_cell_name(board, cells[i])));
    call->answer_is_no = count == 0;
    return add(object, "route", route, error);
}

static bg_status add_piece(Call *call, const Piece *piece, json_t *report, bg_error *error)
{
    Progress progress = {.label = "diameter"};
    bg_piece_stats stats;
    bg_status status =
        bg_piece_analyse(piece->game, piece->kind, progress_show, &progress, &stats, error);
    progress_clear(&progress);
    TRY(status);
    const double mean = (double)stats.moves / bg_board_cell_count(bg_game_board(piece->game));
    json_t *object = json_pack("{so si si sf si si so}", "name", json_text(piece->text), "moves",
                               stats.moves, "least_mobility", stats.least_mobility, "mean_mobility",
                               mean, "most_mobility", stats.most_mobility, "components",
                               stats.components, "diameter", figure(stats.diameter));
    TRY(add(report, "piece", object, error));
    return piece->from == BG_NONE ? BG_OK : add_route(call, piece, object, error);
}

static void print_value(FILE *out, const json_t *value)
{
    if (json_is_string(value))
        print_plain(out, json_string_value(value));
    else if (json_is_integer(value))
        fprintf(out, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    else if (json_is_real(value))
        fprintf(out, json_real_value(value) < 1e9 ? "%.2f" : "%.3g", json_real_value(value));
    else if (json_is_boolean(value))
        fputs(json_is_true(value) ? "yes" : "no", out);
    else if (json_is_null(value))
        fputs("not computed: too large", out);
    else if (!json_array_size(value))
        fputs("none", out);
    for (size_t i = 0; i < json_array_size(value); i++)
        fprintf(out, i ? " %s" : "%s", json_string_value(json_array_get(value, i)));
}

static void print_table(FILE *out, json_t *object)
{
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (object, key, value) {
        if (json_is_object(value))
            continue;
        char label[32];
        snprintf(label, sizeof label, "%s", strcmp(key, "name") == 0 ? "piece" : key);
        for (char *gap = strchr(label, '_'); gap; gap = strchr(gap, '_'))
            *gap = ' ';
        fprintf(out, "%-22s", label);
        print_value(out, value);
        fputc('\n', out);
    }
}

static bg_status read_piece(Call *call, const bg_board *board, Piece *piece, bg_error *error)
{
    const char *from = option_text(call, "--from"), *to = option_text(call, "--to");
    *piece = (Piece){.text = option_text(call, "--piece"), .from = BG_NONE, .to = BG_NONE};
    if ((from || to) && !(from && to && piece->text))
        return fail(error, BG_ERROR_INPUT, "a route needs all of --piece, --from and --to");
    if (from) {
        TRY(bg_board_find_cell(board, from, &piece->from, error));
        TRY(bg_board_find_cell(board, to, &piece->to, error));
    }
    return piece->text ? open_piece(call, board, piece->text, &piece->game, &piece->kind, error)
                       : BG_OK;
}

static bg_status run(Call *call, bg_error *error)
{
    bg_board *board = NULL;
    Piece piece;
    json_t *report = NULL;
    TRY(open_board(call, call->operands[0], &board, error));
    TRY(read_piece(call, board, &piece, error));
    TRY(describe_board(call, board, &report, error));
    if (piece.text)
        TRY(add_piece(call, &piece, report, error));
    if (call->json)
        return print_json(call, json_incref(report), error);
    print_table(call->out, report);
    if (piece.text) {
        fputc('\n', call->out);
        print_table(call->out, json_object_get(report, "piece"));
    }
    return BG_OK;
}

const Command stats_command = {
    .name = "stats",
    .operands = "BOARD",
    .summary = "tell what shape a board is, and how a piece gets about on it",
    .details = "A piece is White's, alone on the board. Its moves are pairs of different cells.\n"
               "A diameter is the longest finite distance. If a route is asked for and there is\n"
               "none, the exit status is 1.",
    .takes = TAKES_JSON,
    .options = {{"--piece", "PIECE", "also analyse this piece: XBetza, or GAME:name"},
                {"--from", "CELL", "with --to, find the piece's shortest route"},
                {"--to", "CELL", "where that route ends"}},
    .examples = {"stats \"cube 3\"", "stats \"moebius 8x8\" --piece B",
                 "stats \"square 8x8\" --piece N --from a1 --to h8 --json"},
    .run = run,
};
