/* Reading the parts of a rule, and turning it to each of its directions. */
#include "text/betza/betza.h"
#include "text/game/reader.h"

#include <string.h>

enum { MOST_DIRECTIONS = 1 << 17, MOST_DIRECTIONS_IN_ALL = 1 << 22, MOST_COMPARED = 1024 };

/* Where a rule's x, y and z axes point. */
typedef struct {
    Vector axes[3];
} Basis;

typedef ARRAY(Basis) Bases;

/* What a rule's parts say besides its clauses. */
typedef struct {
    Bases bases;
    bool only_forward; /* the bases say nothing of x and z */
    bool every_cell;   /* `each vector`, where no vector need join two cells */
    Span by_vectors;   /* the word `vector`, on a board that is no lattice */
    bool has_results, has_written;
} Shape;

Sketch sketch_new(Reader *reader, unsigned may)
{
    static const char *const names[] = {"here", "to", "victim"};
    Sketch sketch = {.reader = reader, .may = may, .mark_count = MARK_FIRST_LINE};
    for (int mark = 0; mark < MARK_FIRST_LINE; mark++)
        sketch.marks[mark] = span_of(names[mark]);
    return sketch;
}

bg_status check_memory(const Reader *reader, Where where)
{
    if (reader->game->arena.size <= reader->game->memory_limit)
        return BG_OK;
    return fail_at(reader->error, BG_ERROR_LIMIT, where,
                   "the game's rules pass the memory limit of %zu bytes",
                   reader->game->memory_limit);
}

static Basis frame_basis(const Lattice *lattice, int frame)
{
    const Vector *axes = lattice->axes[frame];
    return (Basis){{axes[0], axes[1], axes[2]}};
}

/* The basis in which (0,1) is a leap, and (1,0) the leap turned as (0,1) must turn to be (1,0). */
static Basis leap_basis(const Lattice *lattice, Vector leap)
{
    Basis basis = {.axes[1] = leap};
    for (int frame = 0; lattice->dimension == 2 && frame < lattice->frame_count; frame++)
        if (vector_equal(lattice->axes[frame][1], (Vector){1, 0, 0}) &&
            !frame_is_mirrored(lattice, (Frame)frame))
            basis.axes[0] = frame_apply(lattice, (Frame)frame, leap);
    return basis;
}

static int gcd(int a, int b)
{
    return b ? gcd(b, a % b) : abs(a);
}

static bool add_board_vectors(Vector extent, bool primitive, Vectors *out)
{
    Vector v;
    int depth = MAX(extent.z, 1);
    for (v.z = 1 - depth; v.z < depth; v.z++)
        for (v.y = 1 - extent.y; v.y < extent.y; v.y++)
            for (v.x = 1 - extent.x; v.x < extent.x && out->count <= MOST_DIRECTIONS; v.x++) {
                int steps = gcd(gcd(v.x, v.y), v.z);
                if (steps && (steps == 1 || !primitive) && !array_push(out, v))
                    return false;
            }
    return true;
}

/* Off a lattice the only lines are the eight of a queen. */
static bg_status measure_board(Reader *reader)
{
    if (!board_is_lattice(reader->game->board))
        reader->span = (Vector){2, 2, 1};
    return reader->span.x ? BG_OK : board_span(reader->game->board, &reader->span, reader->error);
}

static bg_status read_leaps(Reader *reader, Span word, Bases *out)
{
    const bg_board *board = reader->game->board;
    Vectors leaps = {0};
    bg_status status = BG_OK;
    if (!span_is(word, "line") && !span_is(word, "vector"))
        status = betza_vectors(board, word, &leaps, reader->error);
    else if ((status = measure_board(reader)) == BG_OK &&
             !add_board_vectors(reader->span, span_is(word, "line"), &leaps))
        status = fail_memory(reader->error);
    FOR_EACH (leap, &leaps)
        if (status == BG_OK && !array_push(out, leap_basis(board_lattice(board), *leap)))
            status = fail_memory(reader->error);
    array_destroy(&leaps);
    return status;
}

bool states_results(Span span)
{
    while (!scan_done(&span))
        if (span_is(scan_token(&span), "do"))
            return true;
    return false;
}

bool has_capital(Span word)
{
    for (const char *at = word.at; at < word.end; at++)
        if (*at >= 'A' && *at <= 'Z')
            return true;
    return false;
}

/* Betza has a capital, so a word without one is meant for a keyword. */
static bg_status check_direction_word(Span word, bg_error *error)
{
    static const char *const words[] = {"all", "turn", "mirror", "vector", "line", "cell", NULL};
    if (has_capital(word))
        return BG_OK;
    int index;
    return scan_choice(&word, words, "'all', 'turn', 'mirror' or Betza atoms", &index, error);
}

static bg_status read_directions(Reader *reader, Span word, Shape *shape, Bases *out)
{
    const Lattice *lattice = board_lattice(reader->game->board);
    shape->every_cell = false;
    bool all = span_is(word, "all"), turn = span_is(word, "turn");
    if (!all && !turn && !span_is(word, "mirror")) {
        TRY(check_direction_word(word, reader->error));
        shape->only_forward |= lattice->dimension > 2;
        const bg_board *board = reader->game->board;
        shape->every_cell =
            span_is(word, "vector") && !board_is_plain(board) && shape->bases.count == 1;
        if (board_is_lattice(board) || !span_is(word, "vector"))
            return read_leaps(reader, word, out);
        shape->by_vectors = word;
        return array_push(out, frame_basis(lattice, 0)) ? BG_OK : fail_memory(reader->error);
    }
    for (int frame = 0; frame < lattice->frame_count; frame++) {
        bool wanted = turn ? !frame_is_mirrored(lattice, (Frame)frame)
                           : all || frame == 0 || frame == board_mirror(reader->game->board);
        if (wanted && !array_push(out, frame_basis(lattice, frame)))
            return fail_memory(reader->error);
    }
    return BG_OK;
}

static bool is_small(Vector v)
{
    return abs(v.x) <= MAX_GAME_CELLS && abs(v.y) <= MAX_GAME_CELLS && abs(v.z) <= MAX_GAME_CELLS;
}

static bg_status multiply(const Bases *outer, const Bases *inner, Span word, Bases *out,
                          bg_error *error)
{
    if (outer->count * inner->count > MOST_DIRECTIONS)
        return fail_at(error, BG_ERROR_LIMIT, span_where(word),
                       "a rule is limited to %d directions", MOST_DIRECTIONS);
    FOR_EACH (a, outer)
        FOR_EACH (b, inner) {
            Basis product = {{vector_map(a->axes, b->axes[0]), vector_map(a->axes, b->axes[1]),
                              vector_map(a->axes, b->axes[2])}};
            if (!is_small(product.axes[0]) || !is_small(product.axes[1]))
                return fail_at(error, BG_ERROR_LIMIT, span_where(word),
                               "a direction is limited to %d cells", MAX_GAME_CELLS);
            if (!array_push(out, product))
                return fail_memory(error);
        }
    return BG_OK;
}

static bg_status read_each(Reader *reader, Span *span, Shape *shape)
{
    Span word = scan_token(span);
    Bases inner = {0}, product = {0};
    bg_status status = read_directions(reader, word, shape, &inner);
    if (status == BG_OK)
        status = multiply(&shape->bases, &inner, word, &product, reader->error);
    array_destroy(&inner);
    array_destroy(&shape->bases);
    shape->bases = product;
    reader->directions += product.count;
    if (status == BG_OK && reader->directions > MOST_DIRECTIONS_IN_ALL)
        return fail_at(reader->error, BG_ERROR_LIMIT, span_where(word),
                       "a game's rules are limited to %d directions in all",
                       MOST_DIRECTIONS_IN_ALL);
    return status;
}

/* The tests are read as clauses, and then moved into the line. Without text, the cells are empty.
 */
static bg_status read_over(Sketch *sketch, Span *span, Line *line)
{
    Test base = {.point.mark = line->mark, .zone = BG_NONE};
    size_t first = sketch->clauses.count;
    if (!span) {
        base.state.who = WHO_EMPTY;
        TRY(sketch_add(sketch, (Clause){CLAUSE_TEST, .test = base}));
    } else if (!scan_keyword(span, "any")) {
        TRY(read_predicates(sketch, span, base));
    }
    size_t count = sketch->clauses.count - first;
    Test *over = arena_alloc(&sketch->reader->game->arena, count, sizeof *over);
    if (!over)
        return fail_memory(sketch->reader->error);
    for (size_t i = 0; i < count; i++)
        over[i] = sketch->clauses.items[first + i].test;
    sketch->clauses.count = first;
    line->over = over;
    line->over_count = (int)count;
    return BG_OK;
}

static bg_status read_step(Sketch *sketch, Span *span, Vector *out)
{
    Span start = *span;
    TRY(read_vector(sketch->reader, span, out));
    return vector_is_zero(*out)
               ? scan_fail(start, sketch->reader->error, "a step must go somewhere")
               : BG_OK;
}

static bg_status read_ride_start(Sketch *sketch, Span *span, Line *line)
{
    Span start = *span;
    TRY(read_point(sketch, span, &line->from));
    return line->from.mark == MARK_VICTIM
               ? scan_fail(start, sketch->reader->error, "no ride can start from 'victim'")
               : BG_OK;
}

static bg_status read_same_length(Sketch *sketch, Span *span, Line *line)
{
    Span start = *span;
    Point other;
    TRY(read_point(sketch, span, &other));
    line->same_as = other.mark;
    return other.mark >= MARK_FIRST_LINE && point_is(other, other.mark) &&
                   !(sketch->cell_marks >> other.mark & 1)
               ? BG_OK
               : scan_expected(start, "the name of an earlier ride's end", sketch->reader->error);
}

static bg_status read_end_name(const Sketch *sketch, Span *span, Span *name)
{
    *name = scan_until(span, ",()+");
    if (span_length(*name) && !opens_point(sketch, *name) && !opens_rule_part(*name))
        return BG_OK;
    return scan_expected(span_length(*name) ? *name : *span, "a new name for the ride's end",
                         sketch->reader->error);
}

/* A ride to a name that is known must end on that cell. */
static bg_status read_ride_end(Sketch *sketch, Span *span, Line *line, Span *name)
{
    Span start = *span, ahead = *span;
    if (scan_char(&ahead, '(') || !opens_point(sketch, start) || scan_keyword(&ahead, "here"))
        return read_end_name(sketch, span, name);
    Point end;
    TRY(read_point(sketch, span, &end));
    line->meets = (int16_t)end.mark;
    *name = span_of(",");
    return point_is(end, end.mark)
               ? BG_OK
               : scan_expected(start, "a name for the ride's end", sketch->reader->error);
}

typedef enum {
    RIDE_LIFTED,
    RIDE_THEN,
    RIDE_FROM,
    RIDE_OVER,
    RIDE_MIN,
    RIDE_MAX,
    RIDE_AS,
    RIDE_TO
} RideWord;

static bg_status read_ride_word(Sketch *sketch, Span *span, RideWord word, Line *line, Span *name)
{
    bg_error *error = sketch->reader->error;
    switch (word) {
    case RIDE_LIFTED:
        line->lifted = true;
        return BG_OK;
    case RIDE_THEN:
        return read_step(sketch, span, &line->steps[1]);
    case RIDE_FROM:
        return read_ride_start(sketch, span, line);
    case RIDE_OVER:
        return read_over(sketch, span, line);
    case RIDE_MIN:
        return scan_integer(span, 0, MIN(line->most, MAX_GAME_CELLS), "a number of steps",
                            &line->least, error);
    case RIDE_MAX:
        return scan_integer(span, MAX(line->least, 1), MAX_GAME_CELLS, "a number of steps",
                            &line->most, error);
    case RIDE_AS:
        return read_same_length(sketch, span, line);
    case RIDE_TO:
        break;
    }
    return read_ride_end(sketch, span, line, name);
}

/* What follows a ride's step may come in any order, but only once. */
static bg_status read_ride_words(Sketch *sketch, Span *span, Line *line, Span *name)
{
    static const char *const words[] = {"lifted", "then", "from", "over", "min",
                                        "max",    "as",   "to",   NULL};
    bg_error *error = sketch->reader->error;
    unsigned seen = 0;
    int word = 0;
    for (Span at = *span; scan_choice(span, words, "", &word, NULL) == BG_OK; at = *span) {
        if (seen >> word & 1)
            return scan_fail(at, error, "this ride already has a '%s'", words[word]);
        seen |= 1U << word;
        if (seen >> RIDE_AS & 1 && seen & (1U << RIDE_MIN | 1U << RIDE_MAX))
            return scan_fail(at, error, "'as' stands in place of 'min' and 'max'");
        TRY(read_ride_word(sketch, span, (RideWord)word, line, name));
    }
    if (!(seen >> RIDE_TO & 1))
        return scan_expected(*span, "'to' and a name for the ride's end", error);
    return seen >> RIDE_OVER & 1 ? BG_OK : read_over(sketch, NULL, line);
}

static bg_status check_marks(const Sketch *sketch, const Span *span)
{
    if (sketch->mark_count == MAX_MARKS)
        return fail_at(sketch->reader->error, BG_ERROR_LIMIT, span_where(*span),
                       "a rule is limited to %d rides", MAX_MARKS - MARK_FIRST_LINE);
    return BG_OK;
}

/* Reads "NAME [WHAT]". */
static bg_status read_each_cell(Sketch *sketch, Span *span)
{
    TRY(check_marks(sketch, span));
    Line line = {.mark = sketch->mark_count, .anywhere = true};
    TRY(read_end_name(sketch, span, &sketch->marks[line.mark]));
    sketch->cell_marks |= UINT64_C(1) << sketch->mark_count++;
    TRY(sketch_add(sketch, (Clause){CLAUSE_LINE, .line = line}));
    return scan_done(span) || opens_rule_part(*span)
               ? BG_OK
               : read_predicates(sketch, span, (Test){.point.mark = line.mark, .zone = BG_NONE});
}

static bg_status read_ride(Sketch *sketch, Span *span)
{
    TRY(check_marks(sketch, span));
    Line line = {.mark = sketch->mark_count, .least = 1, .most = UNLIMITED};
    TRY(read_step(sketch, span, &line.steps[0]));
    line.steps[1] = line.steps[0];
    TRY(read_ride_words(sketch, span, &line, &sketch->marks[line.mark]));
    sketch->mark_count++;
    return sketch_add(sketch, (Clause){CLAUSE_LINE, .line = line});
}

static bg_status read_part(Sketch *sketch, Span *span, Shape *shape, Rule *rule)
{
    static const char *const parts[] = {"when", "do", "each", "ride", "written", NULL};
    enum { WHEN, DO, EACH, RIDE, WRITTEN };
    static const unsigned needs[] = {0, MAY_RESULTS, MAY_EACH, MAY_RIDE, MAY_RESULTS | MAY_RIDE};
    Span start = *span;
    int part;
    TRY(scan_choice(span, parts, "a comma, 'when', 'do', 'each' or 'ride'", &part,
                    sketch->reader->error));
    if (needs[part] & ~sketch->may || (part == WRITTEN && sketch->may & MAY_MOVE))
        return scan_fail(start, sketch->reader->error, "'%s' has no place in this statement",
                         parts[part]);
    shape->has_results |= part == DO;
    shape->has_written |= part == WRITTEN;
    switch (part) {
    case WHEN:
        return read_tests(sketch, span);
    case DO:
        return read_results(sketch, span);
    case EACH:
        if (!scan_keyword(span, "cell"))
            return read_each(sketch->reader, span, shape);
        return sketch->may & MAY_RIDE ? read_each_cell(sketch, span)
                                      : scan_fail(start, sketch->reader->error,
                                                  "'each cell' has no place in this statement");
    case RIDE:
        return read_ride(sketch, span);
    default:
        return read_point(sketch, span, &rule->written);
    }
}

/* Where the piece goes; or else where the first new piece is put. */
static Point destination(const Clauses *clauses)
{
    const Result *put = NULL;
    FOR_EACH (clause, clauses) {
        const Result *result = &clause->result;
        if (clause->type != CLAUSE_RESULT || result->passed)
            continue;
        if (result->type == BG_RESULT_MOVE && point_is(result->point, MARK_ORIGIN))
            return result->to;
        if (result->type == BG_RESULT_PUT && !put)
            put = result;
    }
    return put ? put->point : (Point){0};
}

/* Makes the point (0,1) stand for every other cell. False if the point has any other vector. */
static bool point_to_anywhere(Point *point)
{
    if (vector_is_zero(point->offset))
        return vector_is_zero(point->onward);
    if (point->mark != MARK_ORIGIN || !vector_equal(point->offset, (Vector){0, 1, 0}) ||
        !point_is_simple(*point))
        return false;
    *point = (Point){.link = 1 + LINK_ANYWHERE};
    return true;
}

static bool clause_to_anywhere(Clause *clause)
{
    if (clause->type == CLAUSE_TEST)
        return vector_is_zero(clause->test.step) && point_to_anywhere(&clause->test.point);
    return clause->type == CLAUSE_RESULT && point_to_anywhere(&clause->result.point) &&
           point_to_anywhere(&clause->result.to);
}

/* Where a rule of `each vector` has no vector but (0,1), that can be any cell, even one that no
 * straight line reaches. Adds the rule so, if it is one. */
static bg_status add_for_every_cell(const Reader *reader, Rule rule, Rules *out, bool *added)
{
    Arena *arena = &reader->game->arena;
    Clause *clauses = arena_copy(arena, rule.clauses, (size_t)rule.clause_count, sizeof *clauses);
    if (!clauses)
        return fail_memory(reader->error);
    *added = point_to_anywhere(&rule.to) && point_to_anywhere(&rule.written);
    for (int i = 0; *added && i < rule.clause_count; i++)
        *added = clause_to_anywhere(&clauses[i]);
    rule.clauses = clauses;
    return *added ? rules_add(out, arena, rule, reader->error) : BG_OK;
}

static bg_status add_each(const Reader *reader, Rule rule, const Shape *shape, Rules *out)
{
    static const Vector whole[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                        forward[3] = {[1] = {0, 1, 0}};
    if (shape->only_forward && rule_hash(&rule, whole) != rule_hash(&rule, forward))
        return fail_at(reader->error, BG_ERROR_INPUT, rule.where,
                       "in space a leap has no left or right: use multiples of (0,1,0), or "
                       "'each all'");
    bool added = false;
    TRY(shape->every_cell ? add_for_every_cell(reader, rule, out, &added) : BG_OK);
    if (added)
        return BG_OK;
    if (shape->by_vectors.at)
        return scan_fail(
            shape->by_vectors, reader->error,
            "%s is no lattice, so a rule of 'each vector' can have no vector but (0,1)",
            bg_board_name(reader->game->board));
    uint64_t seen[MOST_COMPARED];
    size_t seen_count = 0;
    FOR_EACH (basis, &shape->bases) {
        TRY(check_budget(4 * (size_t)rule.clause_count, reader->error));
        uint64_t hash = rule_hash(&rule, basis->axes);
        size_t at = 0;
        while (at < seen_count && seen[at] != hash)
            at++;
        if (at < seen_count)
            continue;
        if (seen_count < MOST_COMPARED)
            seen[seen_count++] = hash;
        TRY(rules_add_mapped(out, &reader->game->arena, rule, basis->axes, reader->error));
        TRY(check_memory(reader, rule.where));
    }
    return BG_OK;
}

static bg_status read_parts(Sketch *sketch, Span span, Shape *shape, Rule rule, Rules *out)
{
    const Reader *reader = sketch->reader;
    if (!array_reserve(&sketch->clauses, 1) ||
        !array_push(&shape->bases, frame_basis(board_lattice(reader->game->board), 0)))
        return fail_memory(reader->error);
    while (!scan_done(&span))
        TRY(read_part(sketch, &span, shape, &rule));
    if (sketch->may & MAY_RESULTS && sketch->may & MAY_RIDE && !shape->has_results)
        return scan_expected(span, "'do' and the rule's results", reader->error);
    rule.clauses = sketch->clauses.items;
    rule.clause_count = (int)sketch->clauses.count;
    if (sketch->clauses.count <= MAX_CLAUSES)
        TRY(check_results(reader, &rule, 1));
    rule.to = destination(&sketch->clauses);
    if (!shape->has_written)
        rule.written = rule.to;
    const size_t before = out->count;
    TRY(add_each(reader, rule, shape, out));
    if (!(sketch->may & MAY_RIDE) && shape->bases.count > 1 && !shape->every_cell &&
        out->count == before + 1)
        return fail_at(reader->error, BG_ERROR_INPUT, rule.where,
                       "'each' has no effect here: it turns the vectors of tests and results, and "
                       "Betza states its own directions");
    return BG_OK;
}

bg_status read_rule(Sketch *sketch, Span span, Rule rule, Rules *out)
{
    Shape shape = {0};
    bg_status status = read_parts(sketch, span, &shape, rule, out);
    array_destroy(&shape.bases);
    array_destroy(&sketch->clauses);
    return status;
}
