/* A rule's own tests are assumed, since only the positions where they hold matter. An amendment
 * matters where it fails too, so the amendments are gone through once for each way in which their
 * open questions can be answered. */
#include "study/piece/cases.h"

#include <stddef.h>

enum { MAX_WORK = 1 << 28, MAX_LITERALS = 1 << 22, FACT_FALSE = 1, FACT_TRUE = 2 };

static void run_out_of_memory(Cases *cases)
{
    cases->walk.stop = cases->walk.out_of_memory = true;
}

bool cases_spend(Cases *cases, size_t work)
{
    cases->work += work;
    if (!sandbox_spend(work))
        run_out_of_memory(cases);
    cases->gave_up |= cases->work > MAX_WORK || cases->literals.count > MAX_LITERALS;
    cases->walk.stop |= cases->gave_up;
    return !cases->walk.stop;
}

bool cases_narrow(Cases *cases, int variable, ValueSet values)
{
    ValueSet *domain = &cases->domains[variable];
    if (!(*domain & values) || !(*domain & ~values))
        return *domain & values;
    if (array_push(&cases->trail, (Literal){variable, *domain}))
        *domain &= values;
    else
        run_out_of_memory(cases);
    return true;
}

void cases_undo(Cases *cases, size_t height)
{
    while (cases->trail.count > height) {
        Literal old = cases->trail.items[--cases->trail.count];
        cases->domains[old.variable] = old.values;
    }
}

/* ---- Tests as literals ---- */

static const bg_game *game_of(const Cases *cases)
{
    return cases->pair->games[cases->which];
}

/* Variable 0 is a fact that is true. */
static Literal constant(bool truth)
{
    return (Literal){0, truth ? FACT_TRUE : FACT_FALSE};
}

static Literal fact(Cases *cases, uint64_t key)
{
    size_t index = 0;
    while (index < cases->facts.count && cases->facts.items[index] != key)
        index++;
    cases->gave_up |= index + 1 == MAX_FACTS;
    if (!cases_spend(cases, index))
        return constant(false);
    if (index == cases->facts.count && !array_push(&cases->facts, key))
        run_out_of_memory(cases);
    return (Literal){(int)index + 1, FACT_TRUE};
}

/* Equal for tests that ask the same, whichever game they are in. */
static uint64_t fact_key(Cases *cases, const Test *test, Spot at)
{
    const bg_game *game = game_of(cases);
    Vector step = frame_apply(board_lattice(game->board), at.frame, test->step);
    int low = test->type == TEST_MODEL ? pair_kind_number(cases->pair, cases->which, test->low)
                                       : test->low;
    const int parts[] = {
        (int)test->type,
        test->after,
        test->lifted,
        test->ago,
        low,
        test->high,
        step.x,
        step.y,
        step.z,
        test_reads_cell(test) ? at.cell : BG_NONE,
        test->type == TEST_CHECK || test->type == TEST_COUNTER ? (int)test->state.who : 0};
    uint64_t key = values_matching(&cases->values, cases->which, &test->state);
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        key = hash_mix(key, (uint64_t)parts[i]);
    if (test->set)
        return hash_mix(hash_mix(key, (uintptr_t)test->set), test->state.who);
    if (test->type == TEST_COUNTER)
        for (const char *c = game->counters.items[test->counter].name; *c; c++)
            key = hash_mix(key, (uint64_t)*c);
    if (test->type != TEST_COUNT || test->zone == BG_NONE)
        return key;
    cases_spend(cases, (size_t)game->cell_count);
    for (Cell cell = 0; cell < game->cell_count; cell++)
        key = hash_mix(key, game_in_zone(game, test->zone, WHO_FRIEND, cell, cases->values.mover));
    return key;
}

static Literal affirmed(Cases *cases, const Test *test, Spot at)
{
    int mover = cases->values.mover;
    if (test->type == TEST_OFF)
        return constant(at.cell < 0);
    if (test->type == TEST_ZONE)
        return constant(game_in_zone(game_of(cases), test->zone, test->state.who, at.cell, mover));
    if (test->type == TEST_TURN && !test->after)
        return constant(who_covers(test->state.who, mover, mover));
    if (test->type != TEST_HOLDS || test->after)
        return fact(cases, fact_key(cases, test, at));
    if (test->lifted && at.cell == cases->walk.marks[MARK_ORIGIN].spot.cell)
        return constant(test->state.who & WHO_EMPTY);
    return (Literal){cases_variable(cases, at.cell, test->ago),
                     values_matching(&cases->values, cases->which, &test->state)};
}

static Literal literal_of(Cases *cases, const Test *test, Spot at)
{
    Literal literal = affirmed(cases, test, at);
    literal.values = test->negated ? ~literal.values : literal.values;
    cases_spend(cases, 8);
    return literal;
}

/* ---- The rules' own tests ---- */

static void return_to_depth(Cases *cases)
{
    cases->heights.count = (size_t)cases->walk.depth + 1;
    cases_undo(cases, cases->heights.items[cases->walk.depth]);
}

static bool assume(Walk *walk, const Test *test, const Mark *at)
{
    Cases *cases = (Cases *)walk;
    return_to_depth(cases);
    Literal literal = literal_of(cases, test, at->spot);
    if (!cases_narrow(cases, literal.variable, literal.values))
        return false;
    if (!array_push(&cases->heights, cases->trail.count))
        run_out_of_memory(cases);
    return !walk->stop;
}

/* ---- Open questions ---- */

static bool choose(Cases *cases, Literal literal)
{
    ValueSet domain = cases->domains[literal.variable];
    if (!(domain & literal.values) || !(domain & ~literal.values))
        return domain & literal.values;
    if (cases->choices_used == cases->choices.count && !array_push(&cases->choices, true)) {
        run_out_of_memory(cases);
        return false;
    }
    bool answer = cases->choices.items[cases->choices_used++];
    cases_narrow(cases, literal.variable, answer ? literal.values : ~literal.values);
    return answer;
}

static bool next_choices(Cases *cases)
{
    while (cases->choices.count && !cases->choices.items[cases->choices.count - 1])
        cases->choices.count--;
    if (cases->choices.count)
        cases->choices.items[cases->choices.count - 1] = false;
    return cases->choices.count;
}

static Cases *cases_of(Pipeline *pipeline)
{
    return (Cases *)(void *)((char *)pipeline - offsetof(Cases, pipeline));
}

static bool decide(const Round *round, const Walk *walk, const Test *test, const Mark *at)
{
    (void)walk;
    Cases *cases = cases_of(round->pipeline);
    bool held = test_reads(test, READS_MOVE) ? round_captures(round) != test->negated
                                             : choose(cases, literal_of(cases, test, at->spot));
    round->pipeline->stop = cases->walk.stop;
    return held && !cases->walk.stop;
}

static void fill_cell(Cases *cases, Cell cell)
{
    bool own = cell == cases->walk.marks[MARK_ORIGIN].spot.cell;
    Piece piece = own ? cases->mover : cases->values.pieces[1][cases->which];
    bool occupied = choose(cases, (Literal){cases_variable(cases, cell, 0), ~(ValueSet)1});
    cases->slots[cell] = occupied ? piece : 0;
}

static void fill_hand(Cases *cases, const Effect *taking)
{
    const bg_game *game = game_of(cases);
    int side = side_meant(taking->side, cases->values.mover);
    int kind = taking->kind == BG_NONE ? cases->pair->kinds[cases->which] : taking->kind;
    uint64_t key =
        hash_mix((uint64_t)pair_kind_number(cases->pair, cases->which, kind), (uint64_t)side);
    if (side < game->side_count)
        cases->slots[hand_slot(game, side, kind)] = choose(cases, fact(cases, key)) ? INT32_MAX : 0;
}

/* Answers the open questions about the slots that the pipeline is about to read. */
static void fill_slots(Pipeline *pipeline, const Draft *draft, bool victims_only)
{
    Cases *cases = cases_of(pipeline);
    const Effect *effects = draft_effects(pipeline->drafts, draft);
    for (const Effect *effect = effects; effect < effects + draft->count; effect++) {
        if (victims_only && effect_target(effect) == BG_NONE)
            continue;
        if (victims_only)
            fill_cell(cases, effect_target(effect));
        if (result_has(effect->type, RESULT_NEEDS_PIECE))
            fill_cell(cases, effect->cell);
        else if (effect->type == BG_RESULT_FROM_HAND)
            fill_hand(cases, effect);
    }
    cases_spend(cases, victims_only ? draft->count : draft->count * draft->count);
}

static void add_case(Cases *cases, uint64_t move)
{
    Case added = {move, cases->which, (uint32_t)cases->literals.count,
                  (uint32_t)cases->trail.count};
    if (!array_reserve(&cases->literals, added.count) || !array_push(&cases->list, added)) {
        run_out_of_memory(cases);
        return;
    }
    FOR_EACH (old, &cases->trail)
        cases->literals.items[cases->literals.count++] =
            (Literal){old->variable, cases->domains[old->variable]};
    cases_spend(cases, 32 + added.count);
}

static void hear_ruling(Pipeline *pipeline, const Draft *raw, const Draft *settled, Ruling ruling)
{
    (void)raw;
    Cases *cases = cases_of(pipeline);
    if (ruling == RULING_ALLOWED || ruling == RULING_COMPULSORY)
        add_case(cases,
                 pair_move_key(cases->pair, cases->which, draft_effects(pipeline->drafts, settled),
                               settled->count, true));
}

static void found(Walk *walk)
{
    Cases *cases = (Cases *)walk;
    cases->choices.count = 0;
    do {
        return_to_depth(cases);
        cases->choices_used = 0;
        pipeline_run_walk(&cases->pipeline, walk, cases->pair->kinds[cases->which], false);
    } while (!walk->stop && next_choices(cases));
}

void cases_collect(Cases *cases, Cell origin, Frame frame, bool drops)
{
    int mover = cases->values.mover;
    cases_undo(cases, 0);
    cases->list.count = cases->literals.count = cases->facts.count = 0;
    cases_narrow(cases, cases_variable(cases, origin, 0), drops ? 1 : cases->values.own);
    size_t height = cases->heights.items[0] = cases->trail.count;
    for (cases->which = 0; cases->which < 2; cases->which++) {
        const bg_game *game = game_of(cases);
        int kind = cases->pair->kinds[cases->which];
        cases->pipeline.game = game;
        cases->mover = piece_facing_as(game, mover, kind, frame);
        Spot spot = spot_at(origin, piece_facing(game, drops ? 0 : cases->mover, origin, mover));
        FOR_EACH (rule, drops ? &game->kinds[kind].drops : &game->kinds[kind].rules)
            walk_rule(&cases->walk, rule, spot);
    }
    cases_undo(cases, height);
}

bg_status cases_init(Cases *cases, const Pair *pair, int mover, bg_error *error)
{
    static const PipelineOwner owner = {decide, hear_ruling, .before_reading = fill_slots};
    *cases = (Cases){.pair = pair, .pipeline = {&owner, .drafts = &cases->drafts, .side = mover}};
    walk_begin(&cases->walk, pair->games[0]->board, mover, &cases->walked, assume, found);
    TRY(values_find(pair, mover, &cases->values, error));
    int variables = cases_variable(cases, 0, MAX_AGO + 1);
    int slots = MAX(game_slot_count(pair->games[0]), game_slot_count(pair->games[1]));
    cases->domains = calloc((size_t)variables, sizeof *cases->domains);
    cases->pipeline.slots = cases->slots = calloc((size_t)slots, sizeof *cases->slots);
    if (!cases->domains || !cases->slots || !array_reserve(&cases->heights, 1))
        return fail_memory(error);
    ValueSet any = UINT64_MAX >> (MAX_VALUES - cases->values.count);
    for (int variable = 0; variable < variables; variable++)
        cases->domains[variable] = variable < MAX_FACTS ? FACT_FALSE | FACT_TRUE : any;
    cases->domains[0] = FACT_TRUE;
    return BG_OK;
}

void cases_destroy(Cases *cases)
{
    free(cases->domains);
    free(cases->slots);
    array_destroy(&cases->trail);
    array_destroy(&cases->list);
    array_destroy(&cases->literals);
    array_destroy(&cases->facts);
    array_destroy(&cases->heights);
    array_destroy(&cases->choices);
    array_destroy(&cases->walked);
    array_destroy(&cases->drafts);
}
