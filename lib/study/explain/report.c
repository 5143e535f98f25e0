#include "study/explain/report.h"

static const char *take_text(Report *report, Buffer *text)
{
    const char *kept = arena_string(&report->arena, buffer_text(text), text->bytes.count);
    report->failed |= !kept || text->failed;
    text->bytes.count = 0;
    return kept;
}

void report_add(Report *report, bg_clause_type type, Cell cell, bool held)
{
    bg_clause clause = {.type = type, .cell = MAX(cell, BG_NONE), .held = held};
    clause.point = take_text(report, &report->point);
    clause.text = take_text(report, &report->text);
    clause.note = take_text(report, &report->note);
    report->failed |= !array_push(&report->clauses, clause);
}

void report_rule(Report *report, const char *keyword, const Rule *rule, const char *only, Cell cell,
                 bool held)
{
    buffer_printf(&report->text, "%s %s", keyword, rule->name);
    if (only)
        buffer_printf(&report->text, " for %s", only);
    if (rule->where.file)
        buffer_printf(&report->note, "%s:%d", rule->where.file, rule->where.line);
    report_add(report, BG_CLAUSE_RULE, cell, held);
}

bg_status report_finish(Report *report, bg_status status, bg_explanation **out, bg_error *error)
{
    report->head.summary = buffer_text(&report->summary);
    if (status == BG_OK && (report->failed || report->summary.failed))
        status = fail_memory(error);
    if (status == BG_OK)
        *out = &report->head;
    else
        bg_explanation_free(&report->head);
    return status;
}

const bg_clause *bg_explanation_clause(const bg_explanation *explanation, size_t index)
{
    const Report *report = (const Report *)explanation;
    return index < report->clauses.count ? &report->clauses.items[index] : NULL;
}

void bg_explanation_free(bg_explanation *explanation)
{
    Report *report = (Report *)explanation;
    if (!report)
        return;
    array_destroy(&report->clauses);
    arena_destroy(&report->arena);
    buffer_destroy(&report->summary);
    buffer_destroy(&report->point);
    buffer_destroy(&report->text);
    buffer_destroy(&report->note);
    free(report);
}
