/* Reading results. */
#include "text/game/reader.h"

static bg_status add_result(Sketch *sketch, Result result)
{
    return sketch_add(sketch, (Clause){CLAUSE_RESULT, .result = result});
}

static bg_status expect(const Sketch *sketch, Span *span, const char *keyword, const char *quoted)
{
    return scan_keyword(span, keyword) ? BG_OK
                                       : scan_expected(*span, quoted, sketch->reader->error);
}

/* Reads a point, or "passed" and the end of a ride. */
static bg_status read_cells(Sketch *sketch, Span *span, Result *result)
{
    result->passed = scan_keyword(span, "passed");
    Span start = *span;
    TRY(read_point(sketch, span, &result->point));
    if (result->passed &&
        (result->point.mark < MARK_FIRST_LINE || !point_is(result->point, result->point.mark) ||
         sketch->cell_marks >> result->point.mark & 1))
        return scan_expected(start, "the name of a ride's end", sketch->reader->error);
    return BG_OK;
}

static bool comes_next(Span span, const char *keyword)
{
    return scan_keyword(&span, keyword);
}

/* Reads "[FROM] to TO", with `joint` for "to". */
static bg_status read_ends(Sketch *sketch, Span *span, const char *joint, const char *quoted,
                           Result *result)
{
    Span ahead = *span;
    if (!scan_keyword(&ahead, joint) || !opens_point(sketch, ahead))
        TRY(read_point(sketch, span, &result->point));
    else if (scan_keyword(&ahead, joint) && opens_point(sketch, ahead))
        TRY(read_point(sketch, span, &result->point)); /* the point named "to" */
    TRY(expect(sketch, span, joint, quoted));
    TRY(read_point(sketch, span, &result->to));
    result->lifted = scan_keyword(span, "lifted");
    return BG_OK;
}

static bg_status read_result_side(const Sketch *sketch, Span *span, Result *result)
{
    const bg_game *game = sketch->reader->game;
    Span start = *span;
    if (scan_keyword(span, "friend"))
        return BG_OK;
    if (!scan_keyword(span, "enemy"))
        return read_side(game, span, &result->side, sketch->reader->error);
    result->side = SIDE_OPPONENT;
    return game->side_count == 2
               ? BG_OK
               : scan_fail(start, sketch->reader->error,
                           "a result can say 'enemy' only in a game of two sides; name the side");
}

/* Reads "[SIDE] [KIND]". They default to the mover's side and the rule's own kind. */
static bg_status read_piece(const Sketch *sketch, Span *span, Result *result)
{
    const bg_game *game = sketch->reader->game;
    Span ahead = *span;
    Span word = scan_word(&ahead);
    int side = find_side(game, word);
    if (side == NEUTRAL && result->type != BG_RESULT_PUT)
        return scan_fail(word, sketch->reader->error, "neutral pieces have no hand");
    if (side != BG_NONE || span_is(word, "friend") || span_is(word, "enemy")) {
        TRY(read_result_side(sketch, span, result));
        ahead = *span;
        word = scan_word(&ahead);
    }
    if (!span_length(word) || span_is(word, "at") || opens_rule_part(word))
        return BG_OK;
    *span = ahead;
    return read_kind(game, word, &result->kind, sketch->reader->error);
}

static bg_status read_conversion(Sketch *sketch, Span *span, Result *result)
{
    Span ahead = *span;
    if (!scan_keyword(&ahead, "to") || comes_next(ahead, "to") || scan_char(&ahead, '+'))
        TRY(read_cells(sketch, span, result));
    TRY(expect(sketch, span, "to", "'to' and a side"));
    return read_result_side(sketch, span, result);
}

/* Reads a point, "home", or "enemy home" for the one that the piece would have on the other side.
 */
static bg_status read_target(Sketch *sketch, Span *span, Result *result)
{
    Reader *reader = sketch->reader;
    if (opens_point(sketch, *span))
        return read_point(sketch, span, &result->to);
    if (comes_next(*span, "enemy"))
        TRY(read_result_side(sketch, span, result));
    const Span start = *span, word = scan_word(span);
    if (!span_is(word, "home"))
        return scan_expected(start, "a point, 'home' or 'enemy home'", reader->error);
    result->home = true;
    reader->first_home = reader->first_home.at ? reader->first_home : word;
    return BG_OK;
}

static bg_status read_late_result(Sketch *sketch, Span verb, Span *span, Result *result)
{
    Reader *reader = sketch->reader;
    if (!(sketch->may & MAY_MOVE))
        return scan_fail(verb, reader->error, "'%.*s' belongs in an 'also' or an 'option'",
                         SPAN_ARGS(verb));
    if (result->type == RESULT_RENEW) {
        result->home = true;
        reader->first_home = reader->first_home.at ? reader->first_home : verb;
        return BG_OK;
    }
    if (result->type == RESULT_SEND) {
        TRY(expect(sketch, span, "to", "'to'"));
        return read_target(sketch, span, result);
    }
    TRY(expect(sketch, span, "victim", "'victim'"));
    TRY(expect(sketch, span, "at", "'at'"));
    result->point.mark = MARK_VICTIM;
    sketch->uses_victim = true;
    reader->first_revive = reader->first_revive.at ? reader->first_revive : verb;
    return read_target(sketch, span, result);
}

static bg_status read_arguments(Sketch *sketch, Span *span, Result *result)
{
    switch (result->type) {
    case BG_RESULT_MOVE:
        return read_ends(sketch, span, "to", "'to'", result);
    case BG_RESULT_CAPTURE:
    case BG_RESULT_TOUCH:
    case BG_RESULT_UNTOUCH:
        return read_cells(sketch, span, result);
    case BG_RESULT_CONVERT:
        return read_conversion(sketch, span, result);
    case BG_RESULT_BECOME:
        TRY(read_kind(sketch->reader->game, scan_word(span), &result->kind, sketch->reader->error));
        return scan_keyword(span, "at") ? read_cells(sketch, span, result) : BG_OK;
    case BG_RESULT_PUT:
        TRY(read_piece(sketch, span, result));
        return scan_keyword(span, "at") ? read_cells(sketch, span, result) : BG_OK;
    default:
        return read_piece(sketch, span, result);
    }
}

static bg_status read_result(Sketch *sketch, Span *span)
{
    /* In the order of the types of result, and then the shorthands. */
    static const char *const verbs[] = {"move",   "capture", "put",  "become",  "convert",
                                        "touch",  "give",    "take", "untouch", "send",
                                        "revive", "renew",   "swap", "nothing", NULL};
    enum { SWAP = RESULT_RENEW + 1, NOTHING };
    const Span word = scan_word(&(Span){span->source, span->at, span->end});
    int verb;
    TRY(scan_choice(span, verbs, "a result, such as 'move' or 'capture'", &verb,
                    sketch->reader->error));
    if (verb == NOTHING)
        return BG_OK;
    Result result = {.type = BG_RESULT_MOVE, .kind = BG_NONE, .side = SIDE_MOVER};
    if (verb != SWAP) {
        result.type = (unsigned)verb;
        TRY(result_has(result.type, RESULT_LATE) ? read_late_result(sketch, word, span, &result)
                                                 : read_arguments(sketch, span, &result));
        return add_result(sketch, result);
    }
    TRY(read_ends(sketch, span, "with", "'with'", &result));
    Result back = result;
    back.point = result.to;
    back.to = result.point;
    TRY(add_result(sketch, result));
    return add_result(sketch, back);
}

bg_status read_results(Sketch *sketch, Span *span)
{
    do
        TRY(read_result(sketch, span));
    while (scan_char(span, ','));
    return BG_OK;
}

static bool is_moved(const Rule *rule, Point point)
{
    for (const Clause *clause = rule->clauses; clause < rule->clauses + rule->clause_count;
         clause++)
        if (clause->type == CLAUSE_RESULT && clause->result.type == BG_RESULT_MOVE &&
            points_equal(clause->result.point, point))
            return true;
    return false;
}

static bool lands(const Result *result)
{
    return result->type == BG_RESULT_MOVE || result->type == BG_RESULT_PUT;
}

/* Where a result places a piece, if it does. */
static const Point *placement(const Rule *rule, const Result *result)
{
    if (lands(result))
        return result->type == BG_RESULT_MOVE ? &result->to : &result->point;
    bool changes = result->type == BG_RESULT_BECOME || result->type == BG_RESULT_CONVERT;
    return changes && !is_moved(rule, result->point) ? &result->point : NULL;
}

static bool always_conflict(const Rule *rule, const Result *a, const Result *b)
{
    if (a->passed != b->passed || !result_has(a->type, RESULT_ON_CELL) ||
        result_has(a->type, RESULT_LATE))
        return false;
    if (a->type == b->type && points_equal(a->point, b->point))
        return !points_equal(a->to, b->to) || a->kind != b->kind || a->side != b->side;
    const Point *at_a = placement(rule, a), *at_b = placement(rule, b);
    return at_a && at_b && points_equal(*at_a, *at_b) && (lands(a) || lands(b));
}

static bool has_conflict(const Rule *rule)
{
    for (int i = 0; i < rule->clause_count; i++) {
        const Clause *a = &rule->clauses[i];
        for (const Clause *b = rule->clauses; a->type == CLAUSE_RESULT && b < a; b++)
            if (b->type == CLAUSE_RESULT && always_conflict(rule, &a->result, &b->result))
                return true;
    }
    return false;
}

bg_status check_results(const Reader *reader, const Rule *rules, size_t count)
{
    size_t conflicting = 0;
    while (conflicting < count && has_conflict(&rules[conflicting]))
        conflicting++;
    if (!count || conflicting < count)
        return BG_OK;
    return fail_at(reader->error, BG_ERROR_INPUT, rules->where,
                   "this rule's results always conflict: they place two pieces on one cell, or "
                   "give one piece two fates");
}
