/* Reading `then` statements. They are read once every kind has its rules, since they name them. */
#include "base/ascii.h"
#include "rules/formula.h"
#include "text/game/amendment.h"

typedef struct {
    Reader *reader;
    Kind *kind;
    ARRAY(Stage) stages;
    Rules rules;
} Stages;

static uint64_t key_of_name(const char *name)
{
    uint64_t key = 0;
    for (; *name; name++)
        key = hash_mix(key, (uint64_t)(*name | ' '));
    return key;
}

/* Adds a copy of a rule, with the tests of `guard` before its own. */
static bg_status add_guarded(Stages *stages, const Rule *guard, Rule rule)
{
    Reader *reader = stages->reader;
    size_t own = (size_t)rule.clause_count, added = (size_t)guard->clause_count;
    Clause *clauses = arena_alloc(&reader->game->arena, own + added, sizeof *clauses);
    if (!clauses)
        return fail_memory(reader->error);
    for (size_t i = 0; i < own + added; i++)
        clauses[i] = i < added ? guard->clauses[i] : rule.clauses[i - added];
    rule.clauses = clauses;
    rule.clause_count += guard->clause_count;
    TRY(rules_add(&stages->rules, &reader->game->arena, rule, reader->error));
    return check_memory(reader, guard->where);
}

static bg_status refuse_name(const Stages *stages, Where where, const char *name, const char *hint)
{
    Suggestion near = suggestion_for(name, strlen(name));
    FOR_EACH (rule, &stages->kind->rules)
        suggestion_offer(&near, rule->name);
    return fail_at(stages->reader->error, BG_ERROR_INPUT, where,
                   "the %s has no rule named '%.80s'%s", stages->kind->name, name,
                   *suggestion_text(&near) ? suggestion_text(&near) : hint);
}

static bg_status read_borrowed(Stages *stages, Span span, Rule named)
{
    Sketch sketch = sketch_new(stages->reader, MAY_CELLS);
    Rules guards = {0};
    size_t before = stages->rules.count;
    bg_status status = read_rule(&sketch, span, named, &guards);
    FOR_EACH (guard, &guards)
        FOR_EACH (rule, &stages->kind->rules)
            if (status == BG_OK && ascii_same(rule->name, named.name))
                status = add_guarded(stages, guard, *rule);
    array_destroy(&guards);
    if (status == BG_OK && stages->rules.count == before)
        return refuse_name(stages, named.where, named.name, ", and this stage has no 'do'");
    return status;
}

static bool looks_too_far_back(const Test *test, void *data)
{
    (void)data;
    return test_depth(test) > 1;
}

/* Notes whether a test tells apart two ways of reaching one position. */
static bool note_route(const Test *test, void *game)
{
    ((bg_game *)game)->stage_uses |= test_uses(test) & (USES_STAGES | USES_PAST);
    return false;
}

static bool chooses_cells(const Rule *rule)
{
    for (int i = 0; i < rule->clause_count; i++)
        if (rule->clauses[i].type == CLAUSE_LINE && rule->clauses[i].line.anywhere)
            return true;
    return false;
}

static bg_status read_stage(Stages *stages, const Statement *statement)
{
    Reader *reader = stages->reader;
    Rule rule;
    Span span;
    TRY(begin_rule(reader, statement, &rule, &span));
    Span opening = statement->rest;
    Stage stage = {rule.name, .key = key_of_name(rule.name), .where = rule.where,
                   .optional = scan_keyword(&opening, "may"), .first = stages->rules.count};
    if (scan_keyword(&span, "for"))
        TRY(keep_name(reader, scan_word(&span), &stage.only));
    rule.only_a_stage = states_results(span);
    Sketch sketch = sketch_new(reader, MAY_CELLS | MAY_RESULTS | MAY_SHAPE);
    TRY(rule.only_a_stage ? read_rule(&sketch, span, rule, &stages->rules)
                          : read_borrowed(stages, span, rule));
    stage.end = stages->rules.count;
    stage.only_key = stage.only ? key_of_name(stage.only) : 0;
    stage.number = reader->game->stage_count++;
    for (size_t i = stage.first; i < stage.end; i++) {
        stage.chooses |= chooses_cells(&stages->rules.items[i]);
        rule_any_test(&stages->rules.items[i], note_route, reader->game);
        if (rule_any_test(&stages->rules.items[i], looks_too_far_back, NULL))
            return fail_at(reader->error, BG_ERROR_INPUT, rule.where,
                           "a stage can look back only as far as the stage before it");
    }
    return array_push(&stages->stages, stage) ? BG_OK : fail_memory(reader->error);
}

static bool has_rule_named(RuleList rules, const char *name)
{
    FOR_EACH (rule, &rules)
        if (ascii_same(rule->name, name))
            return true;
    return false;
}

static void give_keys(RuleList rules)
{
    FOR_EACH (rule, &rules)
        ((Rule *)rule)->key = key_of_name(rule->name);
}

/* A piece may change its kind between stages, so `for` may name a rule of any kind. */
bg_status check_stages(const Reader *reader, Kind *kind)
{
    const bg_game *game = reader->game;
    if (game->has_stages) {
        give_keys(kind->rules);
        give_keys(kind->drops);
        give_keys(kind->stage_rules);
    }
    FOR_EACH (stage, &kind->stages) {
        bool known = !stage->only;
        for (const Kind *any = game->kinds; any < game->kinds + game->kind_count && !known; any++)
            known = has_rule_named(any->rules, stage->only) ||
                    has_rule_named(any->drops, stage->only) ||
                    has_rule_named(any->stage_rules, stage->only);
        if (!known)
            return refuse_name(&(Stages){(Reader *)reader, .kind = kind}, stage->where, stage->only,
                               "");
    }
    return BG_OK;
}

static bg_status read_all(Stages *stages, const KindSet *selections)
{
    bg_game *game = stages->reader->game;
    Kind *kind = stages->kind;
    FOR_EACH (statement, &stages->reader->outline.statements)
        if (statement->keyword == KEY_THEN &&
            kind_set_has(&selections[statement->block], (int)(kind - game->kinds)))
            TRY(read_stage(stages, statement));
    if (!stages->stages.count)
        return BG_OK;
    for (int type = 0; type < AMEND_TYPES; type++)
        FOR_EACH (amendment, &kind->amendments[type])
            rule_any_test(&amendment->rule, note_route, game);
    game->has_stages = true;
    kind->stages.count = stages->stages.count;
    kind->stages.items =
        arena_copy(&game->arena, stages->stages.items, stages->stages.count, sizeof(Stage));
    return kind->stages.items
               ? game_keep_rules(game, &stages->rules, &kind->stage_rules, stages->reader->error)
               : fail_memory(stages->reader->error);
}

bg_status read_stages(Reader *reader, Kind *kind, const KindSet *selections)
{
    Stages stages = {reader, .kind = kind};
    reader->own_kind = kind;
    bg_status status = read_all(&stages, selections);
    reader->own_kind = NULL;
    array_destroy(&stages.stages);
    array_destroy(&stages.rules);
    return status;
}
