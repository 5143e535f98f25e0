/* Reading sets of cells: `set` statements, and the tests of a cell that stand for a formula.
 * A statement is read when its name is first needed, so that they may stand in any order. */
#include "rules/formula.h"
#include "text/betza/betza.h"
#include "text/game/reader.h"

typedef ARRAY(Test) Tests;

static const char *const operators[] = {"beside",    "row",  "chain", "first",
                                        "observing", "here", NULL};
static const FormulaType operator_types[] = {FORMULA_BESIDE, FORMULA_ROW,       FORMULA_CHAIN,
                                             FORMULA_FIRST,  FORMULA_OBSERVING, FORMULA_ORIGIN};

/* The formula's text is what has been read from `start` up to `rest`. */
static bg_status add_formula(Reader *reader, Formula formula, Span start, Span rest, Test *test)
{
    start.end = rest.at;
    TRY(keep_name(reader, scan_rest(&start), &formula.text));
    test->type = TEST_IN_SET;
    test->state.who = WHO_FRIEND;
    TRY(formula_add(reader->game, formula, span_where(start), &test->set, reader->error));
    return check_memory(reader, span_where(start));
}

static bg_status read_term(Reader *reader, Span *span, Test *out)
{
    Span start = *span;
    if (reader->set_depth == DEEPEST_FORMULA)
        return fail_at(reader->error, BG_ERROR_LIMIT, span_where(start),
                       "sets of cells are limited to being nested %d deep", DEEPEST_FORMULA);
    *out = (Test){.zone = BG_NONE};
    reader->set_depth++;
    bg_status status = read_predicate(reader, span, out);
    reader->set_depth--;
    TRY(status);
    if (test_asks_of_attacks(out))
        return scan_fail(start, reader->error,
                         "a set cannot say 'attacked'; try 'observed by enemy'");
    if (out->lifted)
        return scan_fail(start, reader->error, "a set cannot say 'lifted'; 'here' is the origin");
    return BG_OK;
}

/* Reads terms that are joined by `and`, and makes one test of them. */
static bg_status read_intersection(Reader *reader, Span *span, Test *out)
{
    Span start = *span;
    Tests terms = {0};
    bg_status status;
    do {
        Test term;
        status = read_term(reader, span, &term);
        if (status == BG_OK && !array_push(&terms, term))
            status = fail_memory(reader->error);
    } while (status == BG_OK && scan_keyword(span, "and"));
    Formula all = {FORMULA_ALL, .terms = terms.items, .term_count = (int)terms.count};
    *out = test_of_set(NULL);
    if (status == BG_OK && terms.count == 1)
        *out = terms.items[0];
    else if (status == BG_OK)
        status = add_formula(reader, all, start, *span, out);
    array_destroy(&terms);
    return status;
}

/* ---- Operators ---- */

static bg_status read_steps(Reader *reader, Span *span, Formula *formula)
{
    Span word = scan_word(span);
    if (!has_capital(word))
        return scan_expected(span_length(word) ? word : *span,
                             "directions as Betza atoms, such as W or K", reader->error);
    Vectors steps = {0};
    bg_status status = betza_vectors(reader->game->board, word, &steps, reader->error);
    if (status == BG_OK && (status = formula_trace(reader->game, formula, &steps, reader->error)))
        error_locate(reader->error, span_where(word));
    array_destroy(&steps);
    return status;
}

static bg_status read_touching(Reader *reader, Span *span, Formula *chain, Test *term)
{
    if (!scan_keyword(span, "touching"))
        return scan_expected(*span, "'touching' and what the chain touches", reader->error);
    TRY(read_term(reader, span, term));
    Test bounds = {.low = 1, .high = UNLIMITED};
    Span ahead = *span;
    if (!scan_done(&ahead) && strchr("<=>", *ahead.at) && !reader->counting)
        TRY(read_comparison(span, &bounds, reader->error));
    chain->low = bounds.low;
    chain->high = bounds.high;
    chain->term_count = 2;
    return BG_OK;
}

static bg_status read_operands(Reader *reader, Span *span, Formula *formula, Test terms[2])
{
    if (formula->type == FORMULA_ORIGIN)
        return BG_OK;
    formula->length = 2;
    if (formula->type == FORMULA_ROW)
        TRY(scan_integer(span, 2, LONGEST_ROW, "the row's length", &formula->length,
                         reader->error));
    if (formula->type != FORMULA_FIRST && formula->type != FORMULA_OBSERVING)
        TRY(read_steps(reader, span, formula));
    formula->term_count = 1;
    TRY(read_term(reader, span, &terms[0]));
    return formula->type == FORMULA_CHAIN ? read_touching(reader, span, formula, &terms[1]) : BG_OK;
}

/* A side, kind or group of the same name comes before an operator. */
static bool scan_operator(const Reader *reader, Span *span, FormulaType *out)
{
    Span ahead = *span, word = scan_name(&ahead);
    int index;
    if (names_piece_or_side(reader, word) ||
        scan_choice(&word, operators, "", &index, NULL) != BG_OK)
        return false;
    *out = operator_types[index];
    *span = ahead;
    return true;
}

bool opens_formula(const Reader *reader, Span span)
{
    FormulaType type;
    return scan_operator(reader, &span, &type);
}

bg_status read_formula(Reader *reader, Span *span, Test *test)
{
    Span start = *span;
    Test terms[2];
    Formula formula = {.terms = terms};
    scan_operator(reader, span, &formula.type);
    TRY(read_operands(reader, span, &formula, terms));
    return add_formula(reader, formula, start, *span, test);
}

/* ---- Names ---- */

static NamedSet *find_set(const Reader *reader, Span name)
{
    FOR_EACH (set, &reader->sets)
        if (span_same(set->name, name))
            return set;
    return NULL;
}

static bg_status read_alternatives(Reader *reader, Span name, Tests *terms)
{
    FOR_EACH (statement, &reader->outline.statements) {
        if (statement->keyword != KEY_SET || !span_same(statement->name, name))
            continue;
        Span span = statement->rest;
        span.at = statement->name.end;
        Test term;
        TRY(read_intersection(reader, &span, &term));
        TRY(scan_end(&span, reader->error));
        if (!array_push(terms, term))
            return fail_memory(reader->error);
    }
    return BG_OK;
}

static bool is_unnamed_set(const Test *test)
{
    return test->set && !test->set->named && !test->negated;
}

static bg_status define(Reader *reader, NamedSet *set)
{
    if (set->formula)
        return BG_OK;
    bool counting = reader->counting;
    const Kind *own_kind = reader->own_kind;
    reader->counting = false;
    reader->own_kind = NULL;
    set->being_read = true;
    Tests terms = {0};
    bg_status status = read_alternatives(reader, set->name, &terms);
    Formula any = {set->type, .named = true, .terms = terms.items, .term_count = (int)terms.count};
    if (status == BG_OK && terms.count == 1 && is_unnamed_set(terms.items)) {
        any = *terms.items->set;
        any.named = true;
    }
    Test test;
    if (status == BG_OK)
        status = add_formula(reader, any, set->name, (Span){.at = set->name.end}, &test);
    array_destroy(&terms);
    set->formula = status == BG_OK ? test.set : NULL;
    set->being_read = false;
    reader->counting = counting;
    reader->own_kind = own_kind;
    return status;
}

bool names_set(const Reader *reader, Span span)
{
    return find_set(reader, scan_name(&span)) != NULL;
}

bg_status read_set_name(Reader *reader, Span *span, Test *test)
{
    Span name = scan_name(span);
    NamedSet *set = find_set(reader, name);
    if (set->being_read)
        return scan_fail(name, reader->error, "the set '%.*s' is defined by itself",
                         SPAN_ARGS(name));
    TRY(define(reader, set));
    set->used = true;
    test->type = TEST_IN_SET;
    test->set = set->formula;
    return BG_OK;
}

static bg_status declare(Reader *reader, Span name, FormulaType type)
{
    if (find_set(reader, name) || find_zone(reader->game, name) != BG_NONE)
        return BG_OK;
    if (reader->sets.count == MAX_ZONES)
        return fail_at(reader->error, BG_ERROR_LIMIT, span_where(name),
                       "a game is limited to %d named sets", MAX_ZONES);
    return array_push(&reader->sets, (NamedSet){name, .type = type}) ? BG_OK
                                                                     : fail_memory(reader->error);
}

bg_status declare_sets(Reader *reader)
{
    FOR_EACH (statement, &reader->outline.statements) {
        if (statement->keyword != KEY_SET)
            continue;
        TRY(check_new_name(reader, statement->name, "set"));
        if (find_zone(reader->game, statement->name) != BG_NONE)
            return scan_fail(statement->name, reader->error, "'%.*s' is already a zone",
                             SPAN_ARGS(statement->name));
        TRY(declare(reader, statement->name, FORMULA_ANY));
    }
    TRY(declare(reader, span_of("visited"), FORMULA_VISITED));
    return declare(reader, span_of("taken"), FORMULA_TAKEN);
}

bg_status read_sets(Reader *reader)
{
    FOR_EACH (set, &reader->sets)
        if (set->type == FORMULA_ANY)
            TRY(define(reader, set));
    return BG_OK;
}

/* ---- Counts ---- */

/* The comparison that follows is the count's, and never that of a chain inside it. */
bg_status read_counted_set(Reader *reader, Span *span, Test *test)
{
    reader->counting = true;
    bg_status status = opens_formula(reader, *span) ? read_formula(reader, span, test)
                                                    : read_set_name(reader, span, test);
    reader->counting = false;
    test->type = TEST_COUNT_SET;
    return status;
}

bg_status read_set_of_count(Reader *reader, Span start, Span *span, Test *test)
{
    Test terms[2] = {{TEST_HOLDS, .state = test->state, .zone = BG_NONE}, test_of_set(NULL)};
    TRY(read_set_name(reader, span, &terms[1]));
    *test = (Test){.negated = test->negated, .after = test->after, .zone = BG_NONE};
    TRY(add_formula(reader, (Formula){FORMULA_ALL, .terms = terms, .term_count = 2}, start, *span,
                    test));
    test->type = TEST_COUNT_SET;
    return BG_OK;
}

bg_status read_tallied_set(Reader *reader, Statement *ending, const Formula **out)
{
    Span span = {ending->rest.source, ending->name.end, ending->rest.end};
    if (ending->keyword != KEY_TALLY || !scan_keyword(&span, "by"))
        return BG_OK;
    Span name = span;
    Test test;
    if (!names_set(reader, name))
        return scan_expected(name, "the name of a set", reader->error);
    TRY(read_set_name(reader, &span, &test));
    *out = test.set;
    ending->rest = span;
    return check_has_origin(reader, &test, name, 0);
}

bg_status check_has_origin(const Reader *reader, const Test *test, Span place, unsigned may)
{
    if (!(test_uses(test) & USES_ORIGIN) || may & MAY_CELLS)
        return BG_OK;
    return scan_fail(place, reader->error, "this set says 'here', but an ending has no origin");
}
