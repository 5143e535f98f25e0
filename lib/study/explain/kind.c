/* A kind's rules, as the evaluators see them. */
#include "study/explain/report.h"
#include "study/explain/words.h"

static void report_test(Report *report, const bg_game *game, const Test *test)
{
    bool has_point = test_reads_cell(test);
    buffer_printf(has_point ? &report->point : &report->text, "%s", test->after ? "after " : "");
    if (has_point)
        write_point(game, test->point, &report->point);
    write_predicate(game, test, &report->text);
    report_add(report, BG_CLAUSE_TEST, BG_NONE, false);
}

static void report_clauses(Report *report, const bg_game *game, const Rule *rule)
{
    for (const Clause *clause = rule->clauses; clause < rule->clauses + rule->clause_count;
         clause++) {
        if (clause->type == CLAUSE_TEST) {
            report_test(report, game, &clause->test);
        } else if (clause->type == CLAUSE_LINE) {
            write_ride(game, &clause->line, &report->text);
            report_add(report, BG_CLAUSE_RIDE, BG_NONE, false);
        } else {
            write_result(game, &clause->result, &report->text);
            report_add(report, BG_CLAUSE_RESULT, BG_NONE, false);
        }
    }
}

static bool has_results(const Rule *rule)
{
    for (int i = 0; i < rule->clause_count; i++)
        if (rule->clauses[i].type == CLAUSE_RESULT)
            return true;
    return false;
}

static void report_rules(Report *report, const bg_game *game, const char *keyword, RuleList rules)
{
    FOR_EACH (rule, &rules) {
        report_rule(report, keyword, rule, NULL, BG_NONE, false);
        report_clauses(report, game, rule);
        if (has_results(rule))
            continue;
        buffer_printf(&report->text, "nothing");
        report_add(report, BG_CLAUSE_RESULT, BG_NONE, false);
    }
}

static const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}

static void report_kind(Report *report, const bg_game *game, const Kind *kind)
{
    size_t rules = kind->rules.count + kind->drops.count, amendments = 0;
    report_rules(report, game, "rule", kind->rules);
    report_rules(report, game, "drop", kind->drops);
    FOR_EACH (stage, &kind->stages)
        for (size_t i = stage->first; i < stage->end; i++) {
            report_rule(report, stage->optional ? "then may" : "then", &kind->stage_rules.items[i],
                        stage->only, BG_NONE, false);
            report_clauses(report, game, &kind->stage_rules.items[i]);
        }
    for (int type = 0; type < AMEND_TYPES; type++)
        FOR_EACH (amendment, &kind->amendments[type]) {
            report_rule(report, amendment_keywords[type], &amendment->rule, amendment->only,
                        BG_NONE, false);
            report_clauses(report, game, &amendment->rule);
            amendments++;
        }
    buffer_printf(&report->summary, "the %s%s%s has %zu rule%s", kind->royal ? "royal " : "",
                  kind->name, kind->carried ? ", which carries its frame," : "", rules,
                  plural(rules));
    if (kind->stages.count)
        buffer_printf(&report->summary, "%s %zu for later stages", amendments ? "," : " and",
                      kind->stage_rules.count);
    if (amendments)
        buffer_printf(&report->summary, " and %zu amendment%s", amendments, plural(amendments));
}

bg_status bg_explain_kind(const bg_game *game, int kind, bg_explanation **out, bg_error *error)
{
    TRY(check_index(kind, game->kind_count, "kind", error));
    Report *report = calloc(1, sizeof *report);
    if (!report)
        return fail_memory(error);
    report_kind(report, game, &game->kinds[kind]);
    return report_finish(report, BG_OK, out, error);
}
