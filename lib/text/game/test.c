/* Reading points, states and tests. */
#include "text/game/reader.h"

bg_status sketch_add(Sketch *sketch, Clause clause)
{
    return array_push(&sketch->clauses, clause) ? BG_OK : fail_memory(sketch->reader->error);
}

bg_status read_vector(Reader *reader, Span *span, Vector *out)
{
    const Lattice *lattice = board_lattice(reader->game->board);
    if (!reader->lattice) {
        bg_board *own;
        TRY(read_own_board(reader, &own));
        reader->lattice = board_lattice(own);
        bg_board_free(own);
    }
    if (reader->lattice != lattice)
        return scan_fail(*span, reader->error,
                         "the vectors of %s belong to the %s lattice, but %s has the %s lattice",
                         reader->game->name, reader->lattice->name,
                         bg_board_name(reader->game->board), lattice->name);
    return scan_vector(span, lattice, out, reader->error);
}

static int find_mark(const Sketch *sketch, Span name)
{
    for (int mark = 0; mark < sketch->mark_count; mark++)
        if (span_same(sketch->marks[mark], name))
            return mark;
    return BG_NONE;
}

bool opens_point(const Sketch *sketch, Span span)
{
    return scan_char(&span, '(') || find_mark(sketch, scan_until(&span, ",()+")) != BG_NONE;
}

static bg_status read_link(const Reader *reader, Span name, Point *point)
{
    const bg_board *board = reader->game->board;
    if (!span_length(name))
        return scan_expected(name, "a vector or the name of a link", reader->error);
    point->link = 1 + board_find_link(board, name.at, span_length(name));
    if (point->link)
        return BG_OK;
    Suggestion near = suggestion_for(name.at, span_length(name));
    for (int link = 0; board_link_name(board, link); link++)
        suggestion_offer(&near, board_link_name(board, link));
    return scan_fail(name, reader->error, "'%.*s' is neither a vector nor a link of %s%s",
                     SPAN_ARGS(name), bg_board_name(board), suggestion_text(&near));
}

/* Reads the vector or the link that follows a '+'. */
static bg_status read_term(Reader *reader, Span *span, bool first, Point *point)
{
    Span ahead = *span;
    const bool is_vector = scan_char(&ahead, '(');
    if (!vector_is_zero(point->onward) || (point->link && !is_vector))
        return scan_fail(
            *span, reader->error,
            "a point is limited to a vector, a link and another vector, in that order");
    if (!is_vector)
        return read_link(reader, scan_until(span, ",()+"), point);
    if (point->mark == MARK_VICTIM)
        return scan_fail(*span, reader->error, "no vector can be added to 'victim'");
    return read_vector(reader, span, first ? &point->offset : &point->onward);
}

bg_status read_point(Sketch *sketch, Span *span, Point *out)
{
    bg_error *error = sketch->reader->error;
    Span start = *span;
    if (!opens_point(sketch, start))
        return scan_expected(start, "a vector, 'here' or the name of a ride's end", error);
    if (!(sketch->may & MAY_CELLS))
        return scan_fail(start, error, "an ending has no origin, so it cannot test a cell");
    Span name = scan_until(span, ",()+");
    *out = (Point){.mark = span_length(name) ? find_mark(sketch, name) : MARK_ORIGIN};
    if ((out->mark == MARK_TO && !(sketch->may & MAY_TO)) ||
        (out->mark == MARK_VICTIM && !(sketch->may & MAY_MOVE)))
        return scan_fail(name, error, "'%.*s' has a meaning only where a move is being amended",
                         SPAN_ARGS(name));
    sketch->uses_victim |= out->mark == MARK_VICTIM;
    if (!span_length(name))
        TRY(read_vector(sketch->reader, span, &out->offset));
    for (int terms = !span_length(name); scan_char(span, '+'); terms++)
        TRY(read_term(sketch->reader, span, terms == 0, out));
    return BG_OK;
}

/* The side that a word such as "side-2" stands for, or BG_NONE. A kind of that name comes first. */
static int numbered_side(const Reader *reader, Span word)
{
    Span number = word;
    int side;
    if (!span_is(scan_until(&number, "-"), "side") || !scan_char(&number, '-') ||
        !span_integer(number, &side) || !within(side - 1, reader->game->side_count))
        return BG_NONE;
    const bool is_taken =
        add_kinds_named(reader, word, &(KindSet){0}) || find_zone(reader->game, word) != BG_NONE;
    return is_taken ? BG_NONE : side - 1;
}

/* The bits of `who` that a word stands for, or 0. */
static unsigned who_named(const Reader *reader, Span word)
{
    int side = find_side(reader->game, word);
    side = side == BG_NONE ? numbered_side(reader, word) : side;
    if (side != BG_NONE)
        return 1U << side;
    if (span_is(word, "friend"))
        return WHO_FRIEND;
    return span_is(word, "enemy") ? WHO_ENEMY : 0;
}

static unsigned read_who(const Reader *reader, Span *span)
{
    unsigned who = 0;
    for (Span rest = *span; true; *span = rest) {
        if (who)
            scan_keyword(&rest, "or");
        unsigned more = who_named(reader, scan_word(&rest));
        if (!more)
            return who;
        who |= more;
    }
}

typedef struct {
    State state;
    KindSet kinds;
    bool has_kinds;
} Words;

static bool add_state_word(const Reader *reader, Span word, Words *words)
{
    unsigned who = span_is(word, "empty")      ? WHO_EMPTY
                   : span_is(word, "occupied") ? WHO_OCCUPIED
                                               : who_named(reader, word);
    Age age = span_is(word, "unmoved") ? AGE_UNMOVED : span_is(word, "moved") ? AGE_MOVED : AGE_ANY;
    words->state.who |= who;
    if (age != AGE_ANY && words->state.age == AGE_ANY) {
        words->state.age = age;
        return true;
    }
    if (who || !add_kinds_meant(reader, word, &words->kinds))
        return who != 0;
    words->has_kinds = true;
    return true;
}

static bool ends_state(const Reader *reader, Span span)
{
    static const char *const enders[] = {"and", "lifted", "in", "to", "min", "max", "as"};
    Span word = scan_name(&span);
    for (size_t i = 0; i < COUNT_OF(enders); i++)
        if (span_is(word, enders[i]))
            return true;
    /* These words of a ride may also be names. */
    if (span_is(word, "from") || span_is(word, "then"))
        return !add_state_word(reader, word, &(Words){0});
    int number;
    return (span_is(word, "touching") && !names_piece_or_side(reader, word)) ||
           !span_length(word) || opens_rule_part(word) || span_integer(word, &number);
}

bg_status read_state(const Reader *reader, Span *span, State *out)
{
    Words words = {0};
    do {
        Span word = scan_name(span);
        if (!add_state_word(reader, word, &words))
            return refuse_unknown_state(reader, word);
    } while (scan_keyword(span, "or") || !ends_state(reader, *span));
    if (!(words.state.who & ~(unsigned)WHO_EMPTY) && (words.has_kinds || words.state.age))
        words.state.who |= WHO_OCCUPIED;
    if (words.has_kinds) {
        words.state.kinds = arena_copy(&reader->game->arena, &words.kinds, 1, sizeof words.kinds);
        if (!words.state.kinds)
            return fail_memory(reader->error);
    }
    *out = words.state;
    return BG_OK;
}

/* Reads "N ago" and "lifted", where they follow a test that they can apply to. */
static bg_status read_suffixes(const Reader *reader, Span *span, Test *test)
{
    bool reads_piece = test->type == TEST_HOLDS || test->type == TEST_SEES;
    Span start = *span, ahead = *span;
    scan_word(&ahead);
    if (scan_keyword(&ahead, "ago")) {
        if (!reads_piece && !test_depth(test))
            return scan_fail(start, reader->error, "this test cannot look into the past");
        int ago;
        TRY(scan_integer(span, 1, INT32_MAX, "a number of plies", &ago, reader->error));
        if (ago > MAX_AGO)
            return fail_at(reader->error, BG_ERROR_LIMIT, span_where(start),
                           "a test is limited to looking %d plies back", MAX_AGO);
        test->ago = (int16_t)ago;
        *span = ahead;
    }
    start = *span;
    test->lifted = scan_keyword(span, "lifted");
    if (test->lifted && ((!reads_piece && test->type != TEST_ATTACKED) || test->ago))
        return scan_fail(start, reader->error, "'lifted' makes no difference to this test");
    return BG_OK;
}

/* A kind or a side may be named "observed". */
static bool scan_observed_by(const Reader *reader, Span *span)
{
    Span ahead = *span;
    const Span first = scan_word(&ahead), second = scan_word(&ahead);
    if (!span_is(first, "observed") || !span_is(second, "by") ||
        (add_state_word(reader, first, &(Words){0}) && add_state_word(reader, second, &(Words){0})))
        return false;
    *span = ahead;
    return true;
}

bg_status read_predicate(Reader *reader, Span *span, Test *test)
{
    static const char *const parts[] = {"from", "to", "victim", NULL};
    test->negated = scan_keyword(span, "not");
    if (scan_keyword(span, "off")) {
        test->type = TEST_OFF;
    } else if (scan_keyword(span, "attacked")) {
        test->type = TEST_ATTACKED;
    } else if (scan_keyword(span, "in")) {
        test->type = TEST_ZONE;
        unsigned who = read_who(reader, span);
        test->state.who = who ? who : WHO_FRIEND;
        TRY(names_set(reader, *span) ? read_set_name(reader, span, test)
                                     : read_zone(reader, span, &test->zone));
    } else if (opens_formula(reader, *span)) {
        TRY(read_formula(reader, span, test));
    } else if (scan_keyword(span, "last")) {
        int part;
        TRY(scan_choice(span, parts, "'from', 'to' or 'victim'", &part, reader->error));
        test->type = (TestType)(TEST_LAST_FROM + part);
    } else if (scan_observed_by(reader, span)) {
        test->type = TEST_OBSERVED;
        TRY(read_state(reader, span, &test->state));
    } else if (scan_keyword(span, "sees")) {
        test->type = TEST_SEES;
        TRY(read_vector(reader, span, &test->step));
        TRY(read_state(reader, span, &test->state));
    } else {
        test->type = TEST_HOLDS;
        TRY(read_state(reader, span, &test->state));
    }
    return read_suffixes(reader, span, test);
}

bg_status read_predicates(Sketch *sketch, Span *span, Test base)
{
    do {
        Test test = base;
        if (scan_char(&(Span){NULL, span->at, span->end}, '('))
            return scan_fail(
                *span, sketch->reader->error,
                "expected what the cell holds; a comma goes before the test of another cell");
        TRY(read_predicate(sketch->reader, span, &test));
        TRY(sketch_add(sketch, (Clause){CLAUSE_TEST, .test = test}));
    } while (scan_keyword(span, "and"));
    return BG_OK;
}

bg_status read_comparison(Span *span, Test *test, bg_error *error)
{
    static const char *const signs[] = {"=", "<", "<=", ">", ">=", NULL};
    int sign, number;
    Span rest = *span, word = scan_until(&rest, ",0123456789");
    TRY(scan_choice(span_length(word) ? &word : span, signs, "one of = < <= > >=", &sign, error));
    *span = rest;
    TRY(scan_integer(span, 0, INT32_MAX, "a count", &number, error));
    const int lows[] = {number, 0, 0, number + 1, number};
    const int highs[] = {number, number - 1, number, UNLIMITED, UNLIMITED};
    test->low = lows[sign];
    test->high = highs[sign];
    return BG_OK;
}

static bg_status read_ply(Span *span, Test *test, bg_error *error)
{
    Span first = *span;
    TRY(scan_integer(span, 1, UINT16_MAX, "a ply", &test->low, error));
    if (!scan_keyword(span, "of"))
        return scan_expected(*span, "'of', as in 'ply 1 of 4'", error);
    TRY(scan_integer(span, 1, UINT16_MAX, "a number of plies", &test->high, error));
    if (test->low > test->high)
        return scan_fail(first, error, "there is no ply %d of %d", test->low, test->high);
    return BG_OK;
}

static bg_status read_last(const Reader *reader, Span *span, Test *test)
{
    static const char *const parts[] = {"mover", "captured", "pass", NULL};
    int part;
    TRY(scan_choice(span, parts, "'mover', 'captured' or 'pass'", &part, reader->error));
    test->type = (TestType)(TEST_LAST_MOVER + part);
    return test->type == TEST_LAST_PASS ? BG_OK : read_state(reader, span, &test->state);
}

static bg_status read_counted(Reader *reader, Span *span, Test *test)
{
    Span start = *span, ahead = *span;
    if (test->type == TEST_COUNT &&
        (opens_formula(reader, start) ||
         (names_set(reader, start) && !names_piece_or_side(reader, scan_name(&ahead)))))
        return read_counted_set(reader, span, test);
    TRY(read_state(reader, span, &test->state));
    if (test->type != TEST_COUNT || !scan_keyword(span, "in"))
        return BG_OK;
    return names_set(reader, *span) ? read_set_of_count(reader, start, span, test)
                                    : read_zone(reader, span, &test->zone);
}

static bg_status read_arguments(const Sketch *sketch, Span word, Span *span, Test *test)
{
    const Reader *reader = sketch->reader;
    switch (test->type) {
    case TEST_PLY:
        return read_ply(span, test, reader->error);
    case TEST_TURN:
        test->state.who = read_who(reader, span);
        return test->state.who ? BG_OK : scan_expected(*span, "a side", reader->error);
    case TEST_COUNT:
    case TEST_HAND:
        TRY(read_counted(sketch->reader, span, test));
        TRY(check_has_origin(reader, test, word, sketch->may));
        return read_comparison(span, test, reader->error);
    case TEST_LAST_MOVER:
        return read_last(reader, span, test);
    case TEST_MODEL:
        return read_kind(reader->game, scan_word(span), &test->low, reader->error);
    case TEST_CHECK:
        test->state.who = read_who(reader, span);
        test->state.who |= test->state.who ? 0 : WHO_FRIEND;
        return BG_OK;
    case TEST_COUNTER:
        test->state.who = read_who(reader, span);
        test->state.who |= test->state.who ? 0 : WHO_FRIEND;
        int counter;
        TRY(read_counter_name(reader->game, scan_name(span), &counter, reader->error));
        test->counter = (int16_t)counter;
        return read_comparison(span, test, reader->error);
    case TEST_STUCK:
        return test->after ? BG_OK : scan_fail(word, reader->error, "write 'after stuck'");
    default:
        if (!(sketch->may & MAY_MOVE) || test->after)
            return scan_fail(word, reader->error, "'capturing' tests a move that is being amended");
        return BG_OK;
    }
}

static bg_status read_whole_position_test(Sketch *sketch, Span *span, Test test)
{
    static const char *const words[] = {"ply",   "turn",  "count",     "hand",    "last", "model",
                                        "check", "stuck", "capturing", "counter", NULL};
    static const TestType types[] = {TEST_PLY,        TEST_TURN,   TEST_COUNT, TEST_HAND,
                                     TEST_LAST_MOVER, TEST_MODEL,  TEST_CHECK, TEST_STUCK,
                                     TEST_CAPTURING,  TEST_COUNTER};
    test.negated = scan_keyword(span, "not");
    Span word = *span;
    if (opens_point(sketch, word))
        return scan_fail(word, sketch->reader->error,
                         "'not' follows its cell, as in '(0,1) not empty'");
    int index;
    TRY(scan_choice(span, words, "a vector, a named cell or a test of the position", &index,
                    sketch->reader->error));
    test.type = types[index];
    TRY(read_arguments(sketch, word, span, &test));
    TRY(read_suffixes(sketch->reader, span, &test));
    return sketch_add(sketch, (Clause){CLAUSE_TEST, .test = test});
}

bg_status read_tests(Sketch *sketch, Span *span)
{
    do {
        Span start = *span;
        Test test = {.after = scan_keyword(span, "after"), .zone = BG_NONE};
        if (test.after && !(sketch->may & MAY_AFTER))
            return scan_fail(start, sketch->reader->error, "only 'forbid' can look after a move");
        if (opens_point(sketch, *span)) {
            TRY(read_point(sketch, span, &test.point));
            TRY(read_predicates(sketch, span, test));
        } else {
            TRY(read_whole_position_test(sketch, span, test));
        }
    } while (scan_char(span, ','));
    return BG_OK;
}
