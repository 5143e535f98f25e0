#include "compile/stages.h"

#include "compile/run.h"
#include "rules/formula.h"

#define FOR_EACH_CLAUSE(clause, rule)                                                              \
    for (const Clause *clause = (rule)->clauses; /* NOLINT: declares a name */                     \
         (clause) < (rule)->clauses + (rule)->clause_count; (clause)++)

/* ---- Which moves may go on ---- */

static bool moves_own_piece(const Subject *subject, const Leaf *leaf)
{
    for (const Effect *result = leaf->results; result < leaf->results + leaf->count; result++)
        if (result->type == BG_RESULT_MOVE && result->cell == subject->origin)
            return result->to != result->cell;
    return false;
}

/* Whether some results of a leaf's move may leave another piece that goes on where it ends. */
static bool hand_over(const Compiler *compiler, const Subject *subject, const Leaf *leaf,
                      const Leaf *some)
{
    for (const Effect *result = some->results; result < some->results + some->count; result++) {
        const int kind = result->kind == BG_NONE ? subject->kind : result->kind;
        if (result_has(result->type, RESULT_LATE) ? result->cell != subject->origin
            : result_has(result->type, RESULT_HAS_KIND)
                ? result_has(result->type, RESULT_ON_CELL) &&
                      compiler->game->kinds[kind].stages.count
                : result->type == BG_RESULT_MOVE && !moves_own_piece(subject, leaf))
            return true;
    }
    return false;
}

bool leaf_may_go_on(const Compiler *compiler, const Subject *subject, const Leaf *leaf,
                    bool amended)
{
    const bg_game *game = compiler->game;
    if (leaf->is_whole || !game->has_stages)
        return false;
    bool changes_hands = hand_over(compiler, subject, leaf, leaf);
    for (int type = 0; amended && leaf->amendments && type < AMEND_TYPES; type++) {
        const Program program = leaf->amendments->of_type[type];
        for (size_t i = 0; i < program.count; i++)
            changes_hands |= program.nodes[i].type == NODE_LEAF &&
                             hand_over(compiler, subject, leaf, program.nodes[i].leaf);
    }
    for (int kind = 0; kind < game->kind_count; kind++)
        FOR_EACH (stage, &game->kinds[kind].stages)
            if ((kind == subject->kind || changes_hands) &&
                (!stage->only || stage->only_key == leaf_rule(compiler, subject, leaf)->key))
                return true;
    return false;
}

/* ---- Games whose later stages are all last ones ---- */

/* A rule's one result on a cell, if it can be a LastStage's; or NULL. `taken` gets its other. */
static const Result *last_result(const bg_game *game, const Rule *rule, int kind, int *taken)
{
    const Result *only = NULL;
    *taken = BG_NONE;
    FOR_EACH_CLAUSE (clause, rule) {
        const Result *result = &clause->result;
        if (clause->type != CLAUSE_RESULT)
            continue;
        const int named = result->kind == BG_NONE ? kind : result->kind;
        if (result->type == BG_RESULT_FROM_HAND && result->side == SIDE_MOVER && *taken == BG_NONE)
            *taken = named;
        else if (only || result->passed || !result_has(result->type, RESULT_MAY_CAPTURE) ||
                 (result->type == BG_RESULT_PUT && game->kinds[named].royal))
            return NULL;
        else
            only = result;
    }
    return only;
}

static bool is_mark(Point point)
{
    return point_is(point, point.mark);
}

static Point place_of(const Result *result)
{
    return result->type == BG_RESULT_MOVE ? result->to : result->point;
}

/* Whether a rule speaks only of its origin and of the cells that it chooses, and uses each. */
static bool is_chooser(const Rule *rule, const Result *result)
{
    int lines = 0;
    FOR_EACH_CLAUSE (clause, rule) {
        lines += clause->type == CLAUSE_LINE;
        if (clause->type == CLAUSE_LINE
                ? !clause->line.anywhere
                : clause->type == CLAUSE_TEST && !is_mark(clause->test.point))
            return false;
    }
    const Point place = place_of(result);
    if (!is_mark(place) || place.mark < MARK_FIRST_LINE)
        return false;
    return result->type != BG_RESULT_MOVE
               ? lines == 1
               : lines == 2 && is_mark(result->point) && result->point.mark >= MARK_FIRST_LINE &&
                     result->point.mark != place.mark;
}

static bool is_amended(const Kind *kind, const Rule *rule)
{
    for (int type = 0; type < AMEND_TYPES; type++)
        FOR_EACH (amendment, &kind->amendments[type])
            if (amendment_applies(amendment, rule))
                return true;
    return false;
}

static bool is_last(const bg_game *game, int kind, const Stage *stage, const Rule *rule)
{
    int taken;
    const Result *result = last_result(game, rule, kind, &taken);
    return result && !is_amended(&game->kinds[kind], rule) &&
           (stage->chooses ? is_chooser(rule, result) : result->type != BG_RESULT_MOVE);
}

static bool are_all_last(const bg_game *game)
{
    for (int index = 0; index < game->kind_count; index++) {
        const Kind *kind = &game->kinds[index];
        FOR_EACH (stage, &kind->stages)
            for (size_t i = stage->first; i < stage->end; i++)
                if (stage->only || stage->key != kind->stages.items->key ||
                    !is_last(game, index, stage, &kind->stage_rules.items[i]))
                    return false;
        if (kind->carried)
            return false;
    }
    return !game->has_compulsion;
}

/* Stages that may give check cost least as part of the routes, where pins know of them. */
static bool are_better_unrolled(const Compiler *compiler)
{
    const bg_game *game = compiler->game;
    for (int index = 0; index < game->kind_count; index++) {
        const Kind *kind = &game->kinds[index];
        FOR_EACH (stage, &kind->stages)
            for (size_t i = stage->first; i < stage->end; i++) {
                int taken;
                if (!stage->optional || stage->chooses ||
                    last_result(game, &kind->stage_rules.items[i], index, &taken)->type !=
                        BG_RESULT_CAPTURE)
                    return false;
            }
    }
    return game->check && game->has_capturing_stages && may_unroll(compiler);
}

static bool needs_legal_first(const Test *test, void *game)
{
    return asks_if_legal(game, test);
}

static bool follow_legal(const bg_game *game)
{
    for (int index = 0; game->check && index < game->kind_count; index++)
        FOR_EACH (rule, &game->kinds[index].stage_rules)
            if (!rule_any_test(rule, needs_legal_first, (void *)game))
                return false;
    return true;
}

/* A stage that must be made can spoil the move by what it does to a royal, or by what it takes. */
static bool always_end(const bg_game *game)
{
    for (int index = 0; index < game->kind_count; index++)
        FOR_EACH (stage, &game->kinds[index].stages)
            for (size_t i = stage->first; i < stage->end && !stage->optional; i++) {
                int taken;
                last_result(game, &game->kinds[index].stage_rules.items[i], index, &taken);
                if (game->check || taken != BG_NONE ||
                    (game->has_capturing_stages && game->royal_kind != BG_NONE))
                    return false;
            }
    return true;
}

/* ---- Choosers ---- */

typedef struct {
    Compiler *compiler;
    int side;
    Chooser choosers[MOST_CHOOSERS];
    uint64_t hashes[MOST_CHOOSERS];
    size_t chooser_count;
    const Match *watched[2 * MOST_CHOOSERS];
    size_t watched_count;
} Plan;

/* False if there are too many. Kinds that share a statement share its choosers. */
static bool add_chooser(Plan *plan, int kind, const Stage *stage, const Rule *rule)
{
    const bg_game *game = plan->compiler->game;
    int taken;
    const Result *result = last_result(game, rule, kind, &taken);
    const Effect effect =
        effect_tidied((Effect){(uint8_t)result->type, (uint8_t)result->side, .kind = result->kind},
                      plan->side, kind);
    const LastStage last = {effect.type, effect.side, (int16_t)effect.kind, 0, (int16_t)taken};
    const uint64_t hash = hash_mix(rule_hash(rule, board_lattice(game->board)->axes[0]),
                                   last_stage_key(last) + stage->optional * 2U);
    size_t at = 0;
    while (at < plan->chooser_count && plan->hashes[at] != hash)
        at++;
    if (at == MOST_CHOOSERS)
        return false;
    if (at == plan->chooser_count) {
        plan->hashes[plan->chooser_count++] = hash;
        plan->choosers[at] =
            (Chooser){rule, .optional = stage->optional, .last = last,
                      .place_mark = place_of(result).mark, .source_mark = result->point.mark};
    }
    kind_set_add(&plan->choosers[at].kinds, kind);
    return true;
}

/* False if what holds the state can change without such a piece's being moved or captured. */
static bool watch(Plan *plan, State state)
{
    state.age = AGE_ANY;
    const Match *match = resolve_match(plan->compiler, &state, false, plan->side);
    for (size_t i = 0; i < plan->watched_count; i++)
        if (plan->watched[i] == match)
            return true;
    if (state.who & WHO_EMPTY || plan->watched_count == COUNT_OF(plan->watched))
        return false;
    plan->watched[plan->watched_count++] = match;
    return true;
}

static const uint64_t *zone_of(const Plan *plan, const Test *test)
{
    const bg_game *game = plan->compiler->game;
    uint64_t cells[MAX_GAME_CELLS / 64] = {0};
    for (Cell cell = 0; cell < game->cell_count; cell++)
        if (game_in_zone(game, test->zone, test->state.who, cell, plan->side) != test->negated)
            bits_add(cells, cell);
    return compiler_keep_set(plan->compiler, cells);
}

/* False if the test can be answered only once the first stage is made. */
static bool write_condition(Plan *plan, const Chooser *chooser, const Test *test, Condition *out)
{
    *out = (Condition){ABOUT_POSITION, .test = test};
    out->quick = resolve_quick_test(plan->compiler, test, plan->side);
    if (test->type == TEST_COUNT || test->type == TEST_HAND)
        return test->type == TEST_HAND || watch(plan, test->state);
    if (test->type == TEST_LAST_MOVER || test->type == TEST_HOLDS)
        out->match = resolve_match(plan->compiler, &test->state, test->negated, plan->side);
    else if (test->type == TEST_ZONE)
        out->zone = zone_of(plan, test);
    else
        return false;
    if (test->type == TEST_LAST_MOVER)
        out->about = ABOUT_MOVER;
    else if (test->point.mark == chooser->place_mark)
        out->about = test->ago || out->zone ? ABOUT_PLACE_BEFORE : ABOUT_PLACE;
    else if (test->point.mark == chooser->source_mark)
        out->about = ABOUT_SOURCE;
    return out->about != ABOUT_POSITION && !test->lifted;
}

/* The place must be an empty cell, and so is never the mover's; the source must be watched. */
static bool plan_conditions(Plan *plan, Chooser *chooser)
{
    Compiler *compiler = plan->compiler;
    Condition conditions[MAX_CLAUSES];
    size_t count = 0;
    bool is_empty = false, is_watched = chooser->last.type == BG_RESULT_PUT;
    FOR_EACH_CLAUSE (clause, chooser->rule) {
        const Test *test = &clause->test;
        if (clause->type != CLAUSE_TEST ||
            (compiler->tables->stages->follow_legal && asks_if_legal(compiler->game, test)))
            continue;
        if (count == MAX_CLAUSES || !write_condition(plan, chooser, test, &conditions[count]))
            return false;
        const About about = conditions[count++].about;
        is_empty |= about == ABOUT_PLACE && test->state.who == WHO_EMPTY && !test->negated;
        is_watched = is_watched || (about == ABOUT_SOURCE && test_reads_present(test) &&
                                    !test->negated && watch(plan, test->state));
    }
    chooser->conditions.items = arena_copy(&compiler->arena, conditions, count, sizeof *conditions);
    chooser->conditions.count = count;
    return compiler_has_room(compiler, chooser->conditions.items) && is_empty && is_watched &&
           chooser->last.type != BG_RESULT_CAPTURE;
}

static const Formula *row_needed(const Rule *rule)
{
    FOR_EACH_CLAUSE (clause, rule) {
        const Test *test = &clause->test;
        if (clause->type == CLAUSE_TEST && test->type == TEST_IN_SET && !test->negated &&
            test->point.mark == MARK_ORIGIN && test->state.who == WHO_FRIEND &&
            test->set->type == FORMULA_ROW && test_reads_present(test->set->terms) &&
            !test->set->terms->negated && !(test->set->terms->state.who & WHO_EMPTY))
            return test->set;
    }
    return NULL;
}

static bool needs_capture(const Test *test, void *data)
{
    (void)data;
    return test->type == TEST_LAST_CAPTURED && !test->negated && !test->ago;
}

static bool plan_side(Compiler *compiler, int side, LastStages *out)
{
    const bg_game *game = compiler->game;
    Plan plan = {compiler, .side = side};
    KindSet shooters = {0};
    out->has_conditions = true;
    for (int kind = 0; kind < game->kind_count; kind++) {
        FOR_EACH (stage, &game->kinds[kind].stages) {
            if (!stage->chooses)
                kind_set_add(&shooters, kind);
            for (size_t i = stage->first; stage->chooses && i < stage->end; i++)
                if (!add_chooser(&plan, kind, stage, &game->kinds[kind].stage_rules.items[i]))
                    return false;
        }
        out->captures_fill_hands |= game->kinds[kind].captured_as != BG_NONE;
    }
    out->shooters = list_kinds_of(compiler, &shooters);
    out->follow_captures = !out->shooters.count;
    for (Chooser *chooser = plan.choosers; chooser < plan.choosers + plan.chooser_count;
         chooser++) {
        out->follow_captures &= rule_any_test(chooser->rule, needs_capture, NULL);
        chooser->kind_list = list_kinds_of(compiler, &chooser->kinds);
        chooser->row = row_needed(chooser->rule);
        out->has_conditions &= plan_conditions(&plan, chooser);
    }
    out->choosers.count = plan.chooser_count;
    out->choosers.items =
        arena_copy(&compiler->arena, plan.choosers, plan.chooser_count, sizeof(Chooser));
    out->watched.count = plan.watched_count;
    out->watched.items =
        compiler_keep(compiler, plan.watched, plan.watched_count * sizeof(const Match *));
    return compiler_has_room(compiler, out->choosers.items);
}

static bool tries_rules(const Test *test, void *data)
{
    (void)data;
    return test->after || test_asks_of_attacks(test) || test->type == TEST_OBSERVED ||
           (test->set && test->set->type == FORMULA_OBSERVING);
}

void plan_stages(Compiler *compiler)
{
    const bg_game *game = compiler->game;
    Stages *stages =
        game->stage_count ? compiler_alloc(compiler, &compiler->arena, 1, sizeof *stages) : NULL;
    const size_t rows = (size_t)game->side_count * (size_t)game->stage_count;
    if (!stages || !(stages->entries = new_slots(compiler, rows * (size_t)game->cell_count)))
        return;
    Tables *tables = compiler->tables;
    tables->stages = stages;
    stages->try_no_rules = !game_any_test(game, tries_rules, NULL);
    stages->follow_legal = follow_legal(game);
    bool are_last = are_all_last(game) && !are_better_unrolled(compiler);
    for (int side = 0; side < game->side_count && are_last; side++)
        are_last = plan_side(compiler, side, &stages->last[side]);
    stages->always_end = are_last && stages->follow_legal && always_end(game);
    stages->are_optional = true;
    for (int kind = 0; kind < game->kind_count; kind++)
        FOR_EACH (stage, &game->kinds[kind].stages)
            stages->are_optional &= stage->optional;
    tables->head.run_stage = run_stage;
    tables->head.run_chain = run_chain;
    tables->head.abridges = tables->has_last_stages = are_last;
}
