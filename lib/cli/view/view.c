#include "view.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool names_a_game(const Call *call)
{
    return option_text(call, "--board") || option_text(call, "--position") ||
           option_text(call, "--evaluator") || option_text(call, "--lenient") ||
           option_text(call, "--seed");
}

/* After a failure to open a game. The board's reader also knows games, so its error is the better
 * one, unless the game's reader found a file by adding .bg to the name. */
static bg_status open_board_instead(Call *call, Subject *out, bg_error *error)
{
    const bg_error first = *error;
    bg_board *board = NULL;
    const bg_status status = open_board(call, call->operands[0], &board, error);
    if (status != BG_OK && first.line > 0 && strcmp(error->file, "board") == 0 &&
        !strchr(call->operands[0], '.'))
        *error = first;
    out->board = board;
    return status;
}

bg_status open_subject(Call *call, bool with_pieces, Subject *out, bg_error *error)
{
    *out = (Subject){0};
    bg_game *game = NULL;
    const bg_status status = open_game(call, &game, error);
    if (status != BG_OK)
        return names_a_game(call) ? status : open_board_instead(call, out, error);
    out->game = game;
    out->board = bg_game_board(game);
    if (!with_pieces)
        return BG_OK;
    return open_position_in(call, game, &out->position, error);
}

static bool wants_colour(const Call *call)
{
    const char *refusal = getenv("NO_COLOR"), *terminal = getenv("TERM");
    return isatty(fileno(call->out)) && !(refusal && *refusal) &&
           !(terminal && strcmp(terminal, "dumb") == 0);
}

bg_status print_board(Call *call, Subject subject, bg_error *error)
{
    char *text = NULL;
    TRY(subject.position ? bg_position_show(subject.position, wants_colour(call), &text, error)
                         : bg_board_show(subject.board, wants_colour(call), &text, error));
    fputs(text, call->out);
    bg_text_free(text);
    return BG_OK;
}

bg_status print_state(Call *call, bg_position *position, bg_error *error)
{
    char *text = NULL;
    TRY(bg_position_state(position, &text, error));
    print_plain(call->out, text);
    fputc('\n', call->out);
    bg_text_free(text);
    return BG_OK;
}
