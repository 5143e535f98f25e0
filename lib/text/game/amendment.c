#include "text/game/amendment.h"

enum { AMENDING = MAY_CELLS | MAY_TO | MAY_MOVE | MAY_SHAPE };

bg_status begin_rule(Reader *reader, const Statement *statement, Rule *rule, Span *rest)
{
    *rest = statement->rest;
    if (!span_length(statement->name) || opens_rule_part(statement->name))
        return scan_expected(*rest, "a name for the rule", reader->error);
    if (statement->name.source && rest->at < statement->name.end)
        rest->at = statement->name.end;
    *rule = (Rule){.where = statement->where};
    return keep_name(reader, statement->name, &rule->name);
}

static bg_status add_amendments(Sketch *sketch, Span span, Rule rule, bool checking,
                                Amendments *out)
{
    Reader *reader = sketch->reader;
    const char *only = NULL;
    bg_status status =
        scan_keyword(&span, "for") ? keep_name(reader, scan_word(&span), &only) : BG_OK;
    Rules rules = {0};
    if (status == BG_OK)
        status = read_rule(sketch, span, rule, &rules);
    FOR_EACH (each, &rules) {
        Amendment amendment = {*each, only, sketch->uses_victim, rule_looks_ahead(each), checking};
        if (status == BG_OK && checking && amendment.looks_ahead)
            status = fail_at(reader->error, BG_ERROR_INPUT, rule.where,
                             "a 'checking' amendment cannot test 'attacked' or 'check'");
        if (status == BG_OK && !array_push(out, amendment))
            status = fail_memory(reader->error);
    }
    array_destroy(&rules);
    array_destroy(&sketch->clauses);
    return status;
}

/* Adds the option of becoming a kind; or, for BG_NONE, the duty to take some option. The first test
 * keeps a drop from promoting. */
static bg_status add_promotion(Reader *reader, Span span, Rule rule, int kind, Amendments *out)
{
    const Clause clauses[] = {
        {CLAUSE_TEST, .test = {TEST_HOLDS, .state.who = WHO_OCCUPIED, .zone = BG_NONE}},
        {CLAUSE_RESULT, .result = {BG_RESULT_BECOME, .kind = kind, .side = SIDE_MOVER}},
    };
    Sketch sketch = sketch_new(reader, AMENDING);
    if (!array_reserve(&sketch.clauses, COUNT_OF(clauses)))
        return fail_memory(reader->error);
    for (size_t i = 0; i < (kind == BG_NONE ? 1 : COUNT_OF(clauses)); i++)
        sketch.clauses.items[sketch.clauses.count++] = clauses[i];
    return add_amendments(&sketch, span, rule, false, out);
}

static bg_status read_promotion(Reader *reader, Keyword keyword, Span span, Rule rule,
                                Amendments lists[AMEND_TYPES])
{
    if (keyword != KEY_PROMOTE && !scan_keyword(&span, "promote"))
        return scan_expected(span, "'promote'", reader->error);
    KindSet kinds = {0};
    if (scan_keyword(&span, "to"))
        TRY(read_kinds(reader, &span, &kinds));
    else if (keyword != KEY_MUST)
        return scan_expected(span, "'to' and the kinds to promote to", reader->error);
    for (int kind = 0; kind < reader->game->kind_count; kind++)
        if (kind_set_has(&kinds, kind))
            TRY(add_promotion(reader, span, rule, kind, &lists[AMEND_OPTION]));
    return keyword == KEY_MAY ? BG_OK
                              : add_promotion(reader, span, rule, BG_NONE, &lists[AMEND_MUST]);
}

bg_status read_amendment(Reader *reader, const Statement *statement, Amendments lists[AMEND_TYPES])
{
    static const struct {
        AmendmentType type;
        unsigned may;
    } forms[] = {
        [KEY_ALSO] = {AMEND_ALSO, MAY_RESULTS},
        [KEY_OPTION] = {AMEND_OPTION, MAY_RESULTS},
        [KEY_FORBID] = {AMEND_FORBID, MAY_AFTER},
        [KEY_COMPULSORY] = {AMEND_COMPULSORY, 0},
    };
    Rule rule;
    Span rest;
    TRY(begin_rule(reader, statement, &rule, &rest));
    if (statement->keyword < KEY_ALSO)
        return read_promotion(reader, statement->keyword, rest, rule, lists);
    Sketch sketch = sketch_new(reader, AMENDING | forms[statement->keyword].may);
    const bool checking = sketch.may & MAY_RESULTS && scan_keyword(&rest, "checking");
    return add_amendments(&sketch, rest, rule, checking, &lists[forms[statement->keyword].type]);
}
