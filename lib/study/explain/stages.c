#include "study/explain/stages.h"

#include "study/explain/attempt.h"
#include "text/move/move.h"

enum { MOST_OFFERED = 6 };

void report_later_stages(bg_position *position, const Step *steps, size_t count, Report *report)
{
    const int side = position_now(position)->side;
    size_t made = 0;
    while (made + 1 < count && position_make_stage(position, side, &steps[made].move)) {
        const Step *step = &steps[++made];
        const Wish wish = {.from = step->move.from,
                           .to = BG_NONE,
                           .legal = &step->move,
                           .victim = BG_NONE,
                           .stage_rule = step->rule};
        Trace trace = {0};
        trace_wish(&trace, position, side, &wish);
        if (trace.attempts.count)
            attempt_report(trace.attempts.items, position, report);
        trace_destroy(&trace);
    }
    while (made--)
        position_undo_stage(position);
}

/* How much of the text is the name of a move's first stages. The whole name is left in `name`. */
static size_t shared_length(bg_position *position, const bg_moves *legal, size_t index, Span text,
                            Buffer *name)
{
    Effect scratch[2];
    Move move = moves_at(legal, index, scratch);
    const Step *steps = NULL;
    size_t count = move_steps(position, &move, &steps), shared = 0;
    for (size_t taken = 1; taken <= count; taken++) {
        name->bytes.count = 0;
        steps_write(position, steps, taken, name);
        size_t length = name->bytes.count;
        if (count > 1 && length <= span_length(text) &&
            span_is((Span){NULL, text.at, text.at + length}, buffer_text(name)))
            shared = length;
    }
    return shared;
}

bool report_wrong_stage(bg_position *position, const bg_moves *legal, Span text, Report *report)
{
    Buffer name = {0}, *out = &report->summary;
    size_t longest = 0, offered = 0;
    for (size_t i = 0; i < legal->words.count; i++) {
        size_t shared = shared_length(position, legal, i, text, &name);
        longest = MAX(longest, shared);
    }
    if (longest == span_length(text))
        buffer_printf(out, "the move must go on; try");
    else if (longest)
        buffer_printf(out, "after %.*s it cannot go on that way; try", (int)longest, text.at);
    for (size_t i = 0; longest && i < legal->words.count && offered <= MOST_OFFERED; i++)
        if (shared_length(position, legal, i, text, &name) == longest)
            buffer_printf(out, " %s", offered++ < MOST_OFFERED ? buffer_text(&name) : "...");
    out->failed |= name.failed;
    buffer_destroy(&name);
    return longest > 0;
}
