#include "play/trial.h"

#include "play/cells.h"
#include "play/hook.h"
#include "play/stages.h"

static RuleList rules_of(const Trial *trial)
{
    return kind_rules(&trial->pipeline.game->kinds[trial->kind], trial->dropping, trial->stage);
}

const Rule *trial_rule(const Trial *trial)
{
    return &rules_of(trial).items[trial->rule];
}

static bool only_moves(const Move *move, Cell origin)
{
    const Effect *step = move->effects;
    return move->count == 1 && step->type == BG_RESULT_MOVE && step->cell == origin &&
           move->from == origin && step->to != origin && step->to == move->to &&
           move->written == move->to;
}

static void add_candidate(Trial *trial, const Move *move, bool compulsory)
{
    Pipeline *pipeline = &trial->pipeline;
    if (!trial->moves) {
        if (move_takes(trial->asker.position, move, trial->target))
            pipeline->stop = trial->attacks = true;
        return;
    }
    if (trial->plain && !compulsory && only_moves(move, trial->asker.origin)) {
        bits_add(trial->plain, move->to);
        return;
    }
    uint32_t precedence = precedence_of(pipeline->game, trial->kind, trial->dropping, trial->rule);
    if (!moves_merge(trial->moves, move, precedence, compulsory))
        pipeline->stop = pipeline->out_of_memory = true;
}

static void add_offer(void *trial, const Move *move)
{
    add_candidate(trial, move, false);
}

void trial_finish(Trial *trial, const Move *move, bool compulsory)
{
    if (trial->hooked && !trial_shows_all(trial) &&
        !move_takes(trial->asker.position, move, trial->target))
        return;
    if (!trial->hooked ||
        hook_keeps(&trial->asker, move, trial_rule(trial)->name, add_offer, trial))
        add_candidate(trial, move, compulsory);
}

void trial_accept(Trial *trial, const Move *move, bool compulsory)
{
    const bg_game *game = trial->pipeline.game;
    if (trial->routes ||
        (trial->moves ? game->has_stages && trial->moves != trial->asker.position->first_stages
                      : game->has_capturing_stages))
        stages_accept(trial, move, compulsory);
    else
        trial_finish(trial, move, compulsory);
}

static bool ask_for_amendment(const Round *round, const Walk *walk, const Test *test,
                              const Mark *at)
{
    (void)walk;
    Asker asker = ((const Trial *)round->pipeline)->asker;
    asker.draft = &round->draft;
    return test_passes(&asker, test, at->spot);
}

static void hear_ruling(Pipeline *pipeline, const Draft *raw, const Draft *settled, Ruling ruling)
{
    (void)raw;
    Trial *trial = (Trial *)pipeline;
    if (ruling != RULING_ALLOWED && ruling != RULING_COMPULSORY)
        return;
    Move move = draft_move(trial->asker.position, settled);
    trial_accept(trial, &move, ruling == RULING_COMPULSORY);
}

void trial_begin(Trial *trial, bg_position *position, int side, int kind, Cell origin,
                 bg_moves *moves, Cell target)
{
    static const PipelineOwner owner = {.test = ask_for_amendment, .rule = hear_ruling};
    *trial = (Trial){
        .pipeline = {&owner, position->game, position->slots, &position->drafts, side,
                     .attacking = !moves},
        .asker = {position, side, origin, .attacking = !moves},
        .kind = kind,
        .dropping = !position->slots[origin],
        .hooked = position_hooks(position, kind),
        .moves = moves,
        .target = target,
    };
}

bool trial_end(Trial *trial)
{
    bg_position *position = trial->asker.position;
    Cell origin = trial->asker.origin;
    if (trial->search)
        stages_end(trial);
    if (trial->hooked && !trial->dropping && trial_shows_all(trial)) {
        trial->rule = rules_of(trial).count;
        hook_keeps(&trial->asker, &(Move){NULL, 0, trial->kind, origin, origin, origin}, NULL,
                   add_offer, trial);
    }
    if (trial->pipeline.out_of_memory) {
        position->long_rule = trial->pipeline.too_long;
        position->failure = position->long_rule ? BG_ERROR_LIMIT : BG_ERROR_MEMORY;
    }
    return trial->attacks;
}

typedef struct {
    Walk walk; /* first, so that its callbacks can find the rest */
    Trial *trial;
} RuleWalk;

static bool ask_for_rule(Walk *walk, const Test *test, const Mark *at)
{
    return test_passes(&((RuleWalk *)walk)->trial->asker, test, at->spot);
}

static void amend_found(Walk *walk)
{
    Trial *trial = ((RuleWalk *)walk)->trial;
    if (trial_wants(trial, walk_results(walk), walk_result_count(walk)))
        pipeline_run_walk(&trial->pipeline, walk, trial->kind, trial->dropping);
}

/* Keeps the cells of an `each cell` that pass the tests of it that come next. */
static void choose_cells(Walk *walk, const Clause *line, uint64_t *cells)
{
    const Asker *asker = &((RuleWalk *)walk)->trial->asker;
    const Clause *next = line + 1, *end = walk->rule->clauses + walk->rule->clause_count;
    while (next < end && next->type == CLAUSE_TEST && point_is(next->test.point, line->line.mark) &&
           test_narrow(asker, &next->test, cells))
        next++;
}

void trial_walk(Trial *trial)
{
    bg_position *position = trial->asker.position;
    const bg_game *game = position->game;
    Cell cell = trial->asker.origin;
    int side = trial->asker.side;
    Spot origin = spot_at(cell, piece_facing(game, position->slots[cell], cell, side));
    RuleWalk walking;
    walking.trial = trial;
    walk_begin(&walking.walk, game->board, side, &position->walked, ask_for_rule, amend_found);
    if (position->evaluator == BG_EVALUATOR_COMPILED)
        walking.walk.choose = choose_cells;
    RuleList rules = rules_of(trial);
    walking.walk.stop = position->failure;
    for (trial->rule = 0; trial->rule < rules.count && !walking.walk.stop; trial->rule++)
        walk_rule(&walking.walk, &rules.items[trial->rule], origin);
    if (walking.walk.too_long)
        trial->pipeline.too_long = walking.walk.rule;
    trial->pipeline.out_of_memory |= walking.walk.out_of_memory;
}

typedef struct {
    Walk walk; /* first, likewise */
    Asker asker;
} SafetyWalk;

static bool ask_for_safety(Walk *walk, const Test *test, const Mark *at)
{
    return test_passes(&((SafetyWalk *)walk)->asker, test, at->spot);
}

static void stop_walk(Walk *walk)
{
    walk->stop = true;
}

bool walk_finds_safety(bg_position *position, Cell cell, int side)
{
    const bg_game *game = position->game;
    SafetyWalk safety = {.asker = {position, side, cell, .attacking = true}};
    walk_begin(&safety.walk, game->board, side, &position->walked, ask_for_safety, stop_walk);
    FOR_EACH (rule, &game->safe)
        if (!safety.walk.stop)
            walk_rule(&safety.walk, rule, spot_at(cell, board_forward(game->board, side, cell)));
    if (safety.walk.too_long) {
        position->long_rule = safety.walk.rule;
        position->failure = BG_ERROR_LIMIT;
    }
    return safety.walk.stop;
}

void trial_try_stage(Trial *first, int kind, Cell origin, const Stage *stage)
{
    bg_position *position = first->asker.position;
    Trial trial;
    trial_begin(&trial, position, first->asker.side, kind, origin, first->moves, first->target);
    trial.dropping = trial.hooked = false;
    trial.stage = stage;
    trial.search = first->search;
    const Compiled *compiled = trial_stage_tables(first);
    (compiled ? compiled->run_stage : trial_walk)(&trial);
    first->pipeline.out_of_memory |= trial.pipeline.out_of_memory;
    if (trial.pipeline.too_long)
        first->pipeline.too_long = trial.pipeline.too_long;
}
