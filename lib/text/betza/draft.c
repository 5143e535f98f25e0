/* Drafts of rules, and the limits on them. Adding a clause cannot fail: a draft that has grown too
 * long only counts on, and is refused by the next check. */
#include <stdio.h>
#include <string.h>

#include "text/betza/expansion.h"

enum { MAX_WORK = 1 << 21 };

Test test_holds(const Draft *draft, Point point, State state)
{
    return (Test){.type = TEST_HOLDS,
                  .lifted = draft->lifted,
                  .point = point,
                  .state = state,
                  .zone = BG_NONE};
}

Test test_zone(Point point, int zone, bool negated)
{
    return (Test){.type = TEST_ZONE,
                  .negated = negated,
                  .point = point,
                  .state.who = WHO_FRIEND,
                  .zone = zone};
}

void draft_clause(Expansion *x, Draft *draft, Clause clause)
{
    if (draft->clause_count < MAX_CLAUSES)
        x->clauses[draft->clause_count] = clause;
    draft->clause_count++;
}

void draft_test(Expansion *x, Draft *draft, Test test)
{
    draft_clause(x, draft, (Clause){.type = CLAUSE_TEST, .test = test});
}

void draft_holds(Expansion *x, Draft *draft, Point point, unsigned who)
{
    draft_test(x, draft, test_holds(draft, point, (State){.who = who}));
}

void draft_result(Expansion *x, Draft *draft, bg_result_type type, Point point, Point to)
{
    Result result = {.type = type, .point = point, .to = to, .kind = BG_NONE, .side = SIDE_MOVER};
    result.lifted = type == BG_RESULT_MOVE && draft->lifted;
    draft_clause(x, draft, (Clause){.type = CLAUSE_RESULT, .result = result});
}

void draft_unattacked(Expansion *x, Draft *draft, Point point)
{
    if (x->game->kinds[expansion_kind(x)].royal)
        draft_test(x, draft,
                   (Test){.type = TEST_ATTACKED,
                          .negated = true,
                          .lifted = !point_is(point, MARK_ORIGIN),
                          .point = point,
                          .zone = BG_NONE});
}

void draft_initial(Expansion *x, Draft *draft)
{
    State unmoved = {.who = WHO_OCCUPIED, .age = AGE_UNMOVED};
    draft_test(x, draft, test_holds(draft, (Point){0}, unmoved));
    draft_unattacked(x, draft, (Point){0});
}

Point draft_next_mark(const Draft *draft)
{
    return (Point){.mark = MARK_FIRST_LINE + draft->line_count};
}

void draft_line(Expansion *x, Draft *draft, Line line)
{
    line.from = draft->at;
    line.lifted = draft->lifted;
    draft->at = draft_next_mark(draft);
    line.mark = draft->at.mark;
    draft->line_count++;
    draft_clause(x, draft, (Clause){.type = CLAUSE_LINE, .line = line});
}

bg_status draft_check(Expansion *x, const Draft *draft)
{
    if (draft->clause_count > MAX_CLAUSES || draft_next_mark(draft).mark > MAX_MARKS)
        return fail_at(x->error, BG_ERROR_LIMIT, span_where(x->term->text),
                       "a move of '%.*s' is past the limit of %d tests and results or %d slides",
                       SPAN_ARGS(x->term->text), MAX_CLAUSES, MAX_MARKS - MARK_FIRST_LINE);
    if (++x->work > MAX_WORK)
        return fail_at(x->error, BG_ERROR_LIMIT, span_where(x->term->text),
                       "'%.*s' expands past the limit of %d tests and results in a game",
                       SPAN_ARGS(x->term->text), MAX_WORK);
    return BG_OK;
}

/* The slot that holds `hash`, or the free one where it belongs. */
static uint64_t *hash_slot(uint64_t *hashes, size_t capacity, uint64_t hash)
{
    size_t at = hash & (capacity - 1);
    while (hashes[at] && hashes[at] != hash)
        at = (at + 1) & (capacity - 1);
    return &hashes[at];
}

static bool make_room_for_hash(Expansion *x)
{
    if (2 * x->hash_count < x->hash_capacity)
        return true;
    size_t capacity = MAX(4 * x->hash_capacity, 256U);
    uint64_t *hashes = calloc(capacity, sizeof *hashes);
    if (!hashes)
        return false;
    for (size_t i = 0; i < x->hash_capacity; i++)
        *hash_slot(hashes, capacity, x->hashes[i]) = x->hashes[i];
    free(x->hashes);
    x->hashes = hashes;
    x->hash_capacity = capacity;
    return true;
}

/* Names a point from the destination's own mark in place of `to`. False if a Point cannot say it.
 */
static bool put_destination(const bg_board *board, Point *point, Point to)
{
    if (point->mark != MARK_TO)
        return true;
    point->mark = to.mark;
    if (board_is_flat(board) || vector_is_zero(to.offset) || vector_is_zero(point->offset)) {
        point->offset = vector_add(point->offset, to.offset);
        return true;
    }
    const bool fits = point_is_simple(*point);
    *point = (Point){to.mark, to.offset, .onward = point->offset};
    return fits;
}

/* Copies the extra clauses that need the move's destination, or else the rest. NULL if one of
 * their points cannot be said. */
static Clause *copy_extra(const bg_board *board, const Rule *extra, Point to, bool late,
                          Clause *out)
{
    for (int i = 0; i < extra->clause_count; i++) {
        Clause clause = extra->clauses[i];
        if (late != (clause.type == CLAUSE_RESULT || clause.test.point.mark == MARK_TO))
            continue;
        const bool is_test = clause.type == CLAUSE_TEST;
        if (!put_destination(board, is_test ? &clause.test.point : &clause.result.point, to) ||
            (!is_test && !put_destination(board, &clause.result.to, to)))
            return NULL;
        *out++ = clause;
    }
    return out;
}

/* Appends a rule with the extra clauses too. Tests that need no destination go first, where they
 * save the most. */
static bg_status add_extended(Expansion *x, Rules *rules, Rule rule, const Rule *extra)
{
    int count = rule.clause_count + extra->clause_count;
    Clause *clauses = calloc((size_t)count + 1, sizeof *clauses);
    if (!clauses)
        return fail_memory(x->error);
    Clause *own = copy_extra(x->game->board, extra, rule.to, false, clauses);
    memcpy(own, rule.clauses, (size_t)rule.clause_count * sizeof *own);
    copy_extra(x->game->board, extra, rule.to, true, own + rule.clause_count);
    x->work += (size_t)count;
    rule = (Rule){extra->name, extra->where, clauses, count, rule.to, .written = rule.written};
    bg_status status = rules_add(rules, &x->game->arena, rule, x->error);
    free(clauses);
    return status == BG_OK ? draft_check(x, &(Draft){0}) : status;
}

/* Replaces the last rule with one for each of the extras. */
static bg_status extend_last(Expansion *x, Rules *rules, RuleList extras)
{
    Rule rule = rules->items[--rules->count];
    FOR_EACH (extra, &extras)
        TRY(add_extended(x, rules, rule, extra));
    return BG_OK;
}

bg_status draft_emit(Expansion *x, const Draft *draft, Point to, Point written)
{
    x->work += (size_t)draft->clause_count;
    TRY(draft_check(x, draft));
    if (!make_room_for_hash(x))
        return fail_memory(x->error);
    int sign = draft->reversed ? -1 : 1;
    const Vector axes[3] = {{sign, 0, 0}, {0, sign, 0}, {0, 0, sign}};
    Rule rule = {x->name, x->where, x->clauses, draft->clause_count, to, .written = written};
    uint64_t hash = MAX(hash_mix(rule_hash(&rule, axes), x->term->owner), 1U);
    uint64_t *slot = hash_slot(x->hashes, x->hash_capacity, hash);
    if (*slot)
        return BG_OK;
    *slot = hash;
    x->hash_count++;
    Betza *owner = &x->descriptions[x->term->owner];
    Rules *rules = x->term->legs->atom.type == ATOM_DROP ? &owner->drops : &owner->rules;
    TRY(rules_add_mapped(rules, &x->game->arena, rule, axes, x->error));
    return owner->extras.count ? extend_last(x, rules, owner->extras) : BG_OK;
}

bg_status expansion_zone(Expansion *x, const char *name, ZoneShape has, int a, int b, int *out)
{
    bg_game *game = x->game;
    for (*out = 0; *out < game->zone_count; ++*out)
        if (strcmp(game->zones[*out].name, name) == 0)
            return BG_OK;
    const char *kept = arena_string(&game->arena, name, strlen(name));
    uint8_t *sides = NULL;
    if (!kept)
        return fail_memory(x->error);
    TRY(game_add_zone(game, kept, &sides, x->error));
    for (Cell cell = 0; cell < bg_board_cell_count(game->board); cell++)
        for (int side = 0; side < game->side_count; side++)
            sides[cell] |= (uint8_t)(has(game->board, side, cell, a, b) << side);
    return BG_OK;
}

static bool is_any_cell(const bg_board *board, int side, Cell cell, int unused_a, int unused_b)
{
    (void)board, (void)side, (void)cell, (void)unused_a, (void)unused_b;
    return true;
}

bg_status draft_ahead_of_start(Expansion *x, Draft *draft)
{
    char name[128];
    snprintf(name, sizeof name, "start of the %s", x->game->kinds[expansion_kind(x)].name);
    int zone = BG_NONE;
    TRY(expansion_zone(x, name, is_any_cell, 0, 0, &zone));
    x->descriptions[x->term->owner].start_zone = zone;
    x->descriptions[x->term->owner].needs_start = x->term->text;
    draft_test(x, draft, test_zone((Point){.offset.y = -1}, zone, false));
    return BG_OK;
}
