#include "rules/rule.h"

#include "rules/formula.h"

static void map_point(const Vector axes[3], Point *point)
{
    point->offset = vector_map(axes, point->offset);
    point->onward = vector_map(axes, point->onward);
}

static void map_test(const Vector axes[3], Test *test)
{
    map_point(axes, &test->point);
    test->step = vector_map(axes, test->step);
}

/* Maps all but a line's `over` tests, which the clause only points to. */
static void map_clause(const Vector axes[3], Clause *clause)
{
    switch (clause->type) {
    case CLAUSE_TEST:
        map_test(axes, &clause->test);
        break;
    case CLAUSE_LINE:
        map_point(axes, &clause->line.from);
        clause->line.steps[0] = vector_map(axes, clause->line.steps[0]);
        clause->line.steps[1] = vector_map(axes, clause->line.steps[1]);
        break;
    case CLAUSE_RESULT:
        map_point(axes, &clause->result.point);
        map_point(axes, &clause->result.to);
        break;
    }
}

static bool copy_over_tests(Arena *arena, const Vector axes[3], Line *line)
{
    Test *over = arena_copy(arena, line->over, (size_t)line->over_count, sizeof *over);
    for (int i = 0; over && i < line->over_count; i++)
        map_test(axes, &over[i]);
    line->over = over;
    return over != NULL;
}

bg_status rules_add_mapped(Rules *rules, Arena *arena, Rule rule, const Vector axes[3],
                           bg_error *error)
{
    if (rule.clause_count > MAX_CLAUSES)
        return fail_at(error, BG_ERROR_LIMIT, rule.where,
                       "a rule is limited to %d tests, lines and results", MAX_CLAUSES);
    Clause *clauses = arena_copy(arena, rule.clauses, (size_t)rule.clause_count, sizeof *clauses);
    if (!clauses)
        return fail_memory(error);
    for (int i = 0; i < rule.clause_count; i++) {
        map_clause(axes, &clauses[i]);
        if (clauses[i].type == CLAUSE_LINE && !copy_over_tests(arena, axes, &clauses[i].line))
            return fail_memory(error);
    }
    rule.clauses = clauses;
    map_point(axes, &rule.to);
    map_point(axes, &rule.written);
    return array_push(rules, rule) ? BG_OK : fail_memory(error);
}

bg_status rules_add(Rules *rules, Arena *arena, Rule rule, bg_error *error)
{
    static const Vector unchanged[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    return rules_add_mapped(rules, arena, rule, unchanged, error);
}

static uint64_t hash_numbers(uint64_t hash, const int *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        hash = hash_mix(hash, (uint64_t)numbers[i]);
    return hash;
}

#define HASH_NUMBERS(hash, ...)                                                                    \
    hash_numbers(hash, (int[]){__VA_ARGS__}, sizeof((int[]){__VA_ARGS__}) / sizeof(int))
#define VECTOR_PARTS(v) (v).x, (v).y, (v).z
#define POINT_PARTS(p) (p).mark, VECTOR_PARTS((p).offset), (p).link, VECTOR_PARTS((p).onward)

static uint64_t hash_test(uint64_t hash, const Test *t)
{
    for (size_t i = 0; t->state.kinds && i < COUNT_OF(t->state.kinds->words); i++)
        hash = hash_mix(hash, t->state.kinds->words[i]);
    return HASH_NUMBERS(hash, (int)t->type, t->negated, t->after, t->lifted, t->ago,
                        POINT_PARTS(t->point), (int)t->state.who, (int)t->state.age,
                        VECTOR_PARTS(t->step), t->zone, t->low, t->high, t->counter,
                        t->set ? t->set->number : BG_NONE);
}

static uint64_t hash_line(uint64_t hash, const Line *l, const Vector axes[3])
{
    for (int i = 0; i < l->over_count; i++) {
        Test over = l->over[i];
        map_test(axes, &over);
        hash = hash_test(hash, &over);
    }
    return HASH_NUMBERS(hash, l->mark, POINT_PARTS(l->from), VECTOR_PARTS(l->steps[0]),
                        VECTOR_PARTS(l->steps[1]), l->least, l->most, l->same_as, l->lifted,
                        l->anywhere, l->meets);
}

static uint64_t hash_result(uint64_t hash, const Result *r)
{
    return HASH_NUMBERS(hash, (int)r->type, POINT_PARTS(r->point), POINT_PARTS(r->to), r->passed,
                        r->lifted, r->home, r->kind, r->side);
}

uint64_t rule_hash(const Rule *rule, const Vector axes[3])
{
    uint64_t hash = 0;
    for (int i = 0; i < rule->clause_count; i++) {
        Clause clause = rule->clauses[i];
        map_clause(axes, &clause);
        hash = hash_mix(hash, clause.type);
        if (clause.type == CLAUSE_TEST)
            hash = hash_test(hash, &clause.test);
        else if (clause.type == CLAUSE_LINE)
            hash = hash_line(hash, &clause.line, axes);
        else
            hash = hash_result(hash, &clause.result);
    }
    return hash;
}

int rule_free_mark(const Rule *rule)
{
    int mark = MARK_FIRST_LINE;
    for (int i = 0; i < rule->clause_count; i++)
        if (rule->clauses[i].type == CLAUSE_LINE)
            mark = MAX(mark, rule->clauses[i].line.mark + 1);
    return mark;
}

bool rule_any_test(const Rule *rule, bool (*matches)(const Test *test, void *data), void *data)
{
    for (int i = 0; i < rule->clause_count; i++) {
        const Clause *clause = &rule->clauses[i];
        if (clause->type == CLAUSE_TEST && matches(&clause->test, data))
            return true;
        for (int j = 0; clause->type == CLAUSE_LINE && j < clause->line.over_count; j++)
            if (matches(&clause->line.over[j], data))
                return true;
    }
    return false;
}
