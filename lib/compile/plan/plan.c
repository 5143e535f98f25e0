#include "compile/plan/plan.h"

/* Past these, walking lines costs a user less than waiting for tables. */
enum {
    MOST_WORK = 12 << 20,
    MOST_WORK_PER_KIND = 4 << 20,
    MOST_BYTES = 64 << 20,
    MOST_STEPS = 1024
};

/* Lookups are made short while the tables are on course to grow past this. */
enum { AMPLE_BYTES = 16 << 20 };

void *plan_alloc(Plan *plan, const void *items, size_t count, size_t size)
{
    Arena *arena = &plan->game->table_arena;
    void *block = items ? arena_copy(arena, items, count, size) : arena_alloc(arena, count, size);
    if (plan_has_room(plan, block != NULL) &&
        (arena->size > MOST_BYTES ||
         arena->size + plan->game->arena.size > plan->game->memory_limit))
        plan->status = BG_ERROR_LIMIT;
    return plan->status == BG_OK ? block : NULL;
}

bool plan_settle(Plan *plan)
{
    const Effects *walked = &plan->walked;
    plan->settled.count = 0;
    if (!plan_has_room(plan, array_reserve(&plan->settled, walked->count + 1)))
        return false;
    FOR_EACH (effect, walked)
        plan->settled.items[plan->settled.count++] = *effect;
    plan->work += walked->count * walked->count;
    return effects_settle(plan->game, plan->full, plan->premise.side, plan->premise.kind,
                          plan->settled.items, &plan->settled.count);
}

/* Forgets the steps that the walk has come back from, and stops it if the budget is spent. */
static void catch_up(Plan *plan)
{
    while (plan->steps.count && plan->steps.items[plan->steps.count - 1].depth >= plan->walk.depth)
        plan->steps.count--;
    plan_has_room(plan, !plan->walk.out_of_memory);
    if (++plan->work > plan->work_limit || plan->steps.count > MOST_STEPS)
        plan_give_up(plan);
    plan->walk.stop = plan->status != BG_OK;
}

static bool assume(Walk *walk, const Test *test, const Mark *at)
{
    Plan *plan = (Plan *)walk;
    catch_up(plan);
    Answer answer = forecast_test(&plan->premise, test, at->spot.cell);
    if (answer != MAYBE)
        return answer == YES;
    Demand demand = forecast_demand(&plan->premise, test);
    if (demand.empty != MAYBE && demand.empty == demand.friend && demand.empty == demand.enemy)
        return demand.empty == YES;
    Threat needs = plan_needs(plan);
    Step step = {test, at->spot, walk->depth, demand, needs.empty, needs.occupied};
    if (demand.empty == NO)
        step.occupied |= set_of(at->spot.cell);
    else if (demand.friend == NO && demand.enemy == NO)
        step.empty |= set_of(at->spot.cell);
    return !set_any(step.empty & step.occupied) &&
           plan_has_room(plan, array_push(&plan->steps, step));
}

static void file_instance(Walk *walk)
{
    Plan *plan = (Plan *)walk;
    catch_up(plan);
    plan->work += plan->steps.count;
    if (plan->premise.dropping) {
        file_drop(plan);
        return;
    }
    file_move(plan);
    if (plan->wants_threats)
        file_threats(plan);
}

static void walk_rules(Plan *plan, RuleList rules)
{
    const Premise *premise = &plan->premise;
    Spot origin =
        spot_at(premise->origin, board_forward(plan->game->board, premise->side, premise->origin));
    plan->walk.side = premise->side;
    plan->precedence = precedence_of(premise->game, premise->kind, false, 0);
    for (size_t i = 0; i < rules.count && plan->status == BG_OK; i++, plan->precedence++)
        walk_rule(&plan->walk, &rules.items[i], origin);
    plan_has_room(plan, !plan->walk.out_of_memory);
}

/* Each cell of each side gets an equal share of a kind's budget. */
static void begin_kind(Plan *plan, Premise premise)
{
    const bg_game *game = plan->game;
    plan->premise = premise;
    plan->walk.stop = false;
    plan->work = 0;
    plan->work_limit = MOST_WORK_PER_KIND / (size_t)(game->cell_count * game->side_count);
}

static void untable(Plan *plan, int kind)
{
    plan->layout->untabled_kinds |= UINT64_C(1) << kind;
    plan->spent[kind] = 0;
}

static void end_kind(Plan *plan)
{
    plan->spent[plan->premise.kind] += plan->work;
    if (plan->status != BG_ERROR_CANCELLED)
        return;
    untable(plan, plan->premise.kind);
    plan->status = plan->premise.dropping ? BG_ERROR_LIMIT : BG_OK;
}

/* Gives up the dearest kinds, until the rest have spent no more than they may. */
static void economise(Plan *plan, size_t allowance)
{
    for (;;) {
        size_t total = 0;
        int dearest = 0;
        for (int kind = 0; kind < plan->game->kind_count; kind++) {
            total += plan->spent[kind];
            dearest = plan->spent[kind] > plan->spent[dearest] ? kind : dearest;
        }
        if (total <= allowance)
            return;
        untable(plan, dearest);
    }
}

static void plan_origin(Plan *plan, int side, Cell origin)
{
    const bg_game *game = plan->game;
    Army *army = &plan->layout->armies[side];
    plan->chained.count = 0;
    for (Cell target = 0; target < game->cell_count; target++)
        plan->chains[target] = BG_NONE;
    for (int kind = 0; kind < game->kind_count && plan->status == BG_OK; kind++) {
        if (plan->layout->untabled_kinds >> kind & 1)
            continue;
        begin_kind(plan, (Premise){game, side, kind, origin, false});
        begin_entry(plan);
        walk_rules(plan, game->kinds[kind].rules);
        finish_entry(plan, army);
        if (game->check)
            finish_attacks(plan, &army->attacks[kind * CELLS + origin]);
        end_kind(plan);
    }
    if (plan->wants_threats)
        finish_threats(plan);
    for (int i = 0; i < army->drop_count; i++) {
        plan->drop = &army->drops[i];
        begin_kind(plan, (Premise){game, side, plan->drop->kind, origin, true});
        walk_rules(plan, game->kinds[plan->drop->kind].drops);
        finish_drop(plan);
        end_kind(plan);
    }
}

static void begin_army(Plan *plan, int side)
{
    Army *army = &plan->layout->armies[side];
    const bg_game *game = plan->game;
    size_t kinds = (size_t)game->kind_count, cells = (size_t)game->cell_count;
    size_t row = (size_t)plan->layout->row;
    army->opponents = ((1U << game->side_count) - 1) & ~(1U << side);
    army->entries = plan_alloc(plan, NULL, kinds * CELLS, sizeof(Entry));
    army->doubts = plan_alloc(plan, NULL, kinds * CELLS, sizeof(Doubts *));
    army->drops = plan_alloc(plan, NULL, kinds, sizeof(Drop));
    for (int kind = 0; army->drops && kind < game->kind_count; kind++)
        if (game->kinds[kind].drops.count)
            army->drops[army->drop_count++] = (Drop){.kind = kind, .from_hand = true};
    if (game->check) {
        army->attacks = plan_alloc(plan, NULL, kinds * CELLS, sizeof(Attacks));
        army->nearby = plan_alloc(plan, NULL, cells * row, sizeof(Set));
    }
    if (plan->wants_threats) {
        army->origins = plan_alloc(plan, NULL, cells * row, sizeof(Set));
        army->first_threat = plan_alloc(plan, NULL, cells * CELLS + 1, sizeof(uint32_t));
    }
}

static bool asks_about_attacks(const Test *test, void *data)
{
    (void)data;
    return test_asks_of_attacks(test);
}

static void plan_all(Plan *plan)
{
    const bg_game *game = plan->game;
    Layout *layout = plan->layout;
    plan->wants_threats = game->check || game_any_test(game, asks_about_attacks, NULL);
    layout->row = game->kind_count + game->kind_count % 2;
    for (int slot = 0; slot < game_slot_count(game); slot++)
        plan->full[slot] = piece_of(0, 0);
    for (int kind = 0; kind < game->kind_count; kind++)
        layout->royal_kinds |= (uint64_t)game->kinds[kind].royal << kind;
    for (int side = 0; side < game->side_count; side++)
        begin_army(plan, side);
    size_t begun = game->table_arena.size, share = AMPLE_BYTES / (size_t)game->cell_count;
    for (Cell origin = 0; origin < game->cell_count; origin++) {
        plan->frugal = game->table_arena.size - begun > share * (size_t)origin;
        plan->known_tables.count = 0;
        for (int side = 0; side < game->side_count && plan->status == BG_OK; side++)
            plan_origin(plan, side, origin);
        economise(plan, MOST_WORK / (size_t)game->cell_count * (size_t)(origin + 1));
    }
    for (int side = 0; side < game->side_count && plan->status == BG_OK; side++) {
        if (game->check)
            finish_nearby(plan, &layout->armies[side]);
        layout->armies[side].threats =
            plan_alloc(plan, plan->threats[side].items, plan->threats[side].count, sizeof(Threat));
    }
    layout->provisos =
        plan_alloc(plan, plan->provisos.items, plan->provisos.count, sizeof(Proviso));
}

bg_status plan_tables(bg_game *game, Tables **out)
{
    Plan plan = {
        .walk = {game->board, assume, file_instance, &plan.walked, .stop = false},
        .game = game,
    };
    plan.full = calloc((size_t)game_slot_count(game), sizeof *plan.full);
    plan.layout = plan_alloc(&plan, NULL, 1, sizeof *plan.layout);
    if (plan_has_room(&plan, plan.full != NULL) && plan.layout)
        plan_all(&plan);
    *out = (Tables *)plan.layout;
    free(plan.full);
    array_destroy(&plan.steps);
    array_destroy(&plan.walked);
    array_destroy(&plan.settled);
    array_destroy(&plan.routes);
    array_destroy(&plan.attack_routes);
    array_destroy(&plan.provisos);
    array_destroy(&plan.rule_cells);
    array_destroy(&plan.groups);
    array_destroy(&plan.nodes);
    array_destroy(&plan.open_nodes);
    array_destroy(&plan.known_tables);
    array_destroy(&plan.chained);
    for (int side = 0; side < MAX_SIDES; side++)
        array_destroy(&plan.threats[side]);
    return plan.status;
}
