/* Why a move is legal, or why it is not. The position's own evaluator gives the verdict, and a
 * trace of the rules gives the reason. */
#include "play/legal.h"
#include "play/reference.h"
#include "study/explain/attempt.h"
#include "study/explain/stages.h"
#include "study/explain/words.h"
#include "text/source.h"

#include <string.h>

enum { MOST_REASONS = 3, MOST_NAMED = 8 };

typedef struct {
    bg_position *position;
    const bg_game *game;
    int side;
    bg_moves *legal;
    Wish wish;
    Trace trace;
    Report *report;
    Buffer *summary;
    bg_error *error;
} Inquiry;

static const char *cell_name(const Inquiry *inquiry, Cell cell)
{
    return bg_board_cell_name(inquiry->game->board, cell);
}

static void write_the_piece_on(const Inquiry *inquiry, Cell cell)
{
    buffer_printf(inquiry->summary, "the ");
    write_piece_on(inquiry->game, inquiry->position->slots[cell], cell, inquiry->summary);
}

static bg_status trace_rules(Inquiry *inquiry)
{
    trace_wish(&inquiry->trace, inquiry->position, inquiry->side, &inquiry->wish);
    return position_status(inquiry->position, inquiry->error);
}

/* ---- A legal move ---- */

static bg_status explain_legal(Inquiry *inquiry, size_t index)
{
    Effect scratch[2];
    Move move = moves_at(inquiry->legal, index, scratch);
    const Step *steps = NULL;
    size_t stages = inquiry->game->has_stages ? move_steps(inquiry->position, &move, &steps) : 0;
    move = stages ? steps->move : move;
    inquiry->wish = (Wish){inquiry->wish.text, move.from, BG_NONE, &move, .victim = BG_NONE};
    TRY(trace_rules(inquiry));
    inquiry->wish.legal = NULL;
    const Attempt *first = inquiry->trace.attempts.items;
    if (!first || first->flaw) {
        buffer_printf(inquiry->summary, move.kind == BG_NONE && !move.count
                                            ? "there is no other move"
                                            : "the hook offers it");
        return BG_OK;
    }
    if (move.from == BG_NONE)
        buffer_printf(inquiry->summary, "the %s", inquiry->game->kinds[first->move.kind].name);
    else
        write_the_piece_on(inquiry, move.from);
    FOR_EACH (attempt, &inquiry->trace.attempts) {
        if (attempt->flaw)
            break;
        buffer_printf(inquiry->summary, "%s %s",
                      attempt == first ? " follows the rule" : " and the rule",
                      attempt->entries->rule->name);
        attempt_report(attempt, inquiry->position, inquiry->report);
    }
    for (size_t i = 1; i < stages; i++)
        buffer_printf(inquiry->summary, ", then %s", steps[i].rule->name);
    report_later_stages(inquiry->position, steps, stages, inquiry->report);
    return BG_OK;
}

/* ---- A move that the rules give, and that is not legal all the same ---- */

static void report_attack(const Inquiry *inquiry, Cell attacker, Cell royal)
{
    const Wish capture = {.from = attacker, .to = BG_NONE, .victim = royal};
    bool found = false;
    for (int side = 0; side < inquiry->game->side_count && !found; side++) {
        Trace trace = {0};
        if (side != inquiry->side)
            trace_wish(&trace, inquiry->position, side, &capture);
        found = trace.attempts.count && !trace.attempts.items->flaw;
        if (found)
            attempt_report(trace.attempts.items, inquiry->position, inquiry->report);
        trace_destroy(&trace);
    }
}

/* The move has been made. */
static void explain_check(const Inquiry *inquiry)
{
    bg_position *position = inquiry->position;
    if (position_now(position)->fallen) {
        buffer_printf(inquiry->summary, "it would remove %s's own royal",
                      inquiry->game->side_names[inquiry->side]);
        return;
    }
    FOR_EACH_CELL (cell, position, SET_SIDES + inquiry->side) {
        if (!royal_is_guarded(position, cell) || !cell_is_attacked(position, cell, inquiry->side))
            continue;
        write_the_piece_on(inquiry, cell);
        buffer_printf(inquiry->summary, " would be in check from the ");
        Cell attacker = write_attacker(position, cell, inquiry->side, inquiry->summary);
        report_attack(inquiry, attacker, cell);
        return;
    }
}

static bool is_any_move_compulsory(bg_position *position)
{
    bg_moves *moves = moves_borrow(position);
    if (moves)
        reference_all(position, moves);
    bool compelled = moves && admit_compounds(position, moves, false);
    moves_return(position, moves);
    return compelled;
}

/* Names the legal moves; or with `alike`, those between the wish's cells. */
static bg_status write_legal(const Inquiry *inquiry, const char *opening, bool alike)
{
    size_t count = 0;
    for (size_t i = 0; i < inquiry->legal->words.count && count <= MOST_NAMED; i++) {
        Effect scratch[2];
        Move move = moves_at(inquiry->legal, i, scratch);
        if (alike && (move.from != inquiry->wish.from || move.from == BG_NONE ||
                      (move.written != inquiry->wish.to && move.to != inquiry->wish.to)))
            continue;
        const char *name = "...";
        if (count < MOST_NAMED)
            TRY(bg_move_text(inquiry->position, inquiry->legal, i, &name, inquiry->error));
        buffer_printf(inquiry->summary, "%s %s", count++ ? "" : opening, name);
    }
    return BG_OK;
}

static bg_status explain_rejection(const Inquiry *inquiry, const Move *move)
{
    bg_position *position = inquiry->position;
    if (!position_make(position, move))
        return position_status(position, inquiry->error);
    bool safe = last_ply_was_legal(position, inquiry->side);
    if (!safe)
        explain_check(inquiry);
    position_undo(position);
    if (!safe)
        return BG_OK;
    ptrdiff_t index = bg_moves_find(inquiry->legal, effects_key(move->effects, move->count));
    if (index != BG_NONE) {
        const char *name = NULL;
        TRY(bg_move_text(position, inquiry->legal, (size_t)index, &name, inquiry->error));
        buffer_printf(inquiry->summary, "that move is written %s", name);
        return BG_OK;
    }
    if (is_any_move_compulsory(position) || (inquiry->game->compulsions.count && !position->hook))
        return write_legal(inquiry, "another move is compulsory:", false);
    buffer_printf(inquiry->summary, inquiry->game->has_stages && !position->hook
                                        ? "it cannot go on to a legal end"
                                        : "the hook vetoes it");
    return BG_OK;
}

/* ---- A move that no rule gives ---- */

static void explain_absence(const Inquiry *inquiry)
{
    const Wish *wish = &inquiry->wish;
    const Piece *slots = inquiry->position->slots;
    Buffer *out = inquiry->summary;
    if (wish->from == BG_NONE && wish->to != BG_NONE && slots[wish->to]) {
        write_the_piece_on(inquiry, wish->to);
        buffer_printf(out, " is in the way");
    } else if (wish->from == BG_NONE) {
        buffer_printf(out, "no rule gives it");
    } else if (!slots[wish->from]) {
        buffer_printf(out, "%s is empty", cell_name(inquiry, wish->from));
    } else if (!side_may_move(inquiry->side, slots[wish->from])) {
        write_the_piece_on(inquiry, wish->from);
        buffer_printf(out, " does not move on %s's ply", inquiry->game->side_names[inquiry->side]);
    } else {
        buffer_printf(out, "no rule of ");
        write_the_piece_on(inquiry, wish->from);
        if (inquiry->trace.may_reach || wish->to == BG_NONE)
            buffer_printf(out, " gives it");
        else
            buffer_printf(out, " leads to %s%s", cell_name(inquiry, wish->to),
                          inquiry->trace.cornered ? "; a corner stops some of its lines" : "");
    }
}

/* Looks for the text among the moves of several stages that the rules give. */
static bg_status explain_staged(Inquiry *inquiry, Span text, bg_moves *all, bool *found)
{
    bg_position *position = inquiry->position;
    const Wish whole = {text, BG_NONE, BG_NONE, .victim = BG_NONE};
    reference_all(position, all);
    FOR_EACH (compound, &all->compounds) {
        const Move move = compound_move(all, compound);
        const Step *steps = NULL;
        size_t count = move_steps(position, &move, &steps);
        if (count < 2 || !wish_is_met(&whole, position, &move))
            continue;
        *found = true;
        inquiry->wish = (Wish){text, move.from, BG_NONE, &steps->move, .victim = BG_NONE};
        TRY(trace_rules(inquiry));
        if (inquiry->trace.attempts.count)
            attempt_report(inquiry->trace.attempts.items, position, inquiry->report);
        report_later_stages(position, steps, count, inquiry->report);
        return explain_rejection(inquiry, &move);
    }
    *found = !routes_find(position) ||
             report_wrong_stage(position, inquiry->legal, text, inquiry->report);
    return BG_OK;
}

static bg_status explain_illegal(Inquiry *inquiry, Span text)
{
    bg_outcome outcome;
    TRY(bg_position_outcome(inquiry->position, &outcome, inquiry->error));
    if (position_has_ended(inquiry->position)) {
        buffer_printf(inquiry->summary, "the game is over (%s)", outcome.reason);
        return BG_OK;
    }
    bg_moves *all = inquiry->game->has_stages ? moves_borrow(inquiry->position) : NULL;
    bool found = false;
    bg_status status = all ? explain_staged(inquiry, text, all, &found) : BG_OK;
    moves_return(inquiry->position, all);
    if (found || status != BG_OK)
        return status;
    TRY(trace_rules(inquiry));
    const Attempt *first = inquiry->trace.attempts.items;
    if (first && !first->flaw) {
        attempt_report(first, inquiry->position, inquiry->report);
        return explain_rejection(inquiry, &first->move);
    }
    if (!first)
        explain_absence(inquiry);
    FOR_EACH (attempt, &inquiry->trace.attempts) {
        if (attempt - first == MOST_REASONS || attempt->failures > first->failures + 1)
            break;
        buffer_printf(inquiry->summary, "%s", attempt == first ? "" : "; ");
        attempt_write_flaw(attempt, inquiry->position, inquiry->summary);
        attempt_report(attempt, inquiry->position, inquiry->report);
    }
    return write_legal(inquiry, "; try", true);
}

static bg_status inquire(Inquiry *inquiry, const char *move, bg_notation notation)
{
    Span text;
    TRY(source_from_text(&inquiry->report->arena, "move", move, strlen(move), &text,
                         inquiry->error));
    text = scan_rest(&text);
    inquiry->wish = wish_read(inquiry->position, text, notation);
    bg_error refusal = {0};
    size_t index = 0;
    TRY(bg_moves_new(&inquiry->legal, inquiry->error));
    bg_status verdict =
        move_read(inquiry->position, inquiry->legal, text, notation, &index, &refusal);
    bool legal = inquiry->report->head.legal = verdict == BG_OK;
    if (!legal && verdict != BG_ERROR_ILLEGAL)
        return fail_at(inquiry->error, verdict,
                       ((Where){refusal.file, refusal.line, refusal.column}), "%s", refusal.cause);
    buffer_printf(inquiry->summary, "%.*s is %slegal: ", SPAN_ARGS(text), legal ? "" : "not ");
    TRY(legal ? explain_legal(inquiry, index) : explain_illegal(inquiry, text));
    return position_status(inquiry->position, inquiry->error);
}

bg_status bg_explain_move(bg_position *position, const char *move, bg_explanation **out,
                          bg_error *error)
{
    return bg_explain_move_in(position, move, BG_NOTATION_DEFAULT, out, error);
}

bg_status bg_explain_move_in(bg_position *position, const char *move, bg_notation notation,
                             bg_explanation **out, bg_error *error)
{
    TRY(check_notation(position->game->board, notation, error));
    Report *report = calloc(1, sizeof *report);
    if (!report)
        return fail_memory(error);
    Inquiry inquiry = {position,
                       position->game,
                       position_now(position)->side,
                       .report = report,
                       .summary = &report->summary,
                       .error = error};
    bg_status status = inquire(&inquiry, move, notation);
    bg_moves_free(inquiry.legal);
    trace_destroy(&inquiry.trace);
    return report_finish(report, status, out, error);
}
