/* boardgraph draw: a position or a board as SVG. */
#include <string.h>

#include "view.h"

/* Zones and arrows are for checking a new definition, which may have no start position yet. */
static bg_status open_empty(Call *call, Subject *subject, bg_error *error)
{
    warn("%s with --position to see pieces", error->cause);
    return open_position_text(call, subject->game, "empty", &subject->position, error);
}

static bg_status run(Call *call, bg_error *error)
{
    const bg_draw_options options = {
        .from = option_text(call, "--from"),
        .heat = option_text(call, "--heat"),
        .zones = option_text(call, "--zones") != NULL,
        .forward = option_text(call, "--forward") != NULL,
    };
    TRY(options_exclude(call, "--heat", "--position", error));
    TRY(options_exclude(call, "--heat", "--evaluator", error));
    TRY(options_exclude(call, "--heat", "--zones", error));
    Subject subject;
    bg_status status = open_subject(call, !options.heat, &subject, error);
    if (status != BG_OK && (options.zones || options.forward) && subject.game && call->lacks_start)
        status = open_empty(call, &subject, error);
    TRY(status);
    char *svg = NULL;
    quote_in_errors(call, options.heat && !strchr(options.heat, ':') ? options.heat : NULL);
    TRY(subject.position ? bg_position_draw(subject.position, &options, &svg, error)
                         : bg_board_draw(subject.board, &options, &svg, error));
    if (subject.position)
        warn_if_idle(call, subject.position);
    fputs(svg, call->out);
    bg_text_free(svg);
    return BG_OK;
}

const Command draw_command = {
    .name = "draw",
    .operands = "GAME|BOARD",
    .summary = "draw a position or a board as SVG",
    .details = "Faces that are glued together have one colour and number, and their arrows match.\n"
               "PIECE is XBetza or GAME:name; it is White's, alone on the board.",
    .takes = TAKES_GAME | TAKES_OUTPUT,
    .options = {{"--from", "CELL", "mark the legal moves of the piece on this cell"},
                {"--heat", "PIECE", "colour cells by its mobility, or its distance from --from"},
                {"--zones", NULL, "add a small board for each zone"},
                {"--forward", NULL, "add a small board for each side's forward arrows"}},
    .examples = {"draw glinski -o glinski.svg",
                 "draw chess --board \"moebius 8x8\" --position \"white:bishop@c3 w\" --from c3",
                 "draw \"cube 4\" --heat N --from Fa1", "draw moebius --zones --forward"},
    .run = run,
};
