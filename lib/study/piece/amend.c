#include "study/piece/amend.h"

#include "rules/effects.h"

/* The walk of amendments of one type over the first `count` results of the draft. */
typedef struct {
    Walk walk; /* first, so that its callbacks can find the rest */
    Amender *amender;
    Walk *amended;
    size_t count;
    bool held;
} Trial;

static Cell victim_of(const Trial *trial, size_t index)
{
    const Effect *effects = trial->amender->draft.items, *effect = &effects[index];
    Cell cell = effect_target(effect);
    if (cell == BG_NONE)
        return BG_NONE;
    for (size_t i = 0; i < trial->count && effect->type != BG_RESULT_CAPTURE; i++)
        if (effects[i].type == BG_RESULT_MOVE && effects[i].cell == cell)
            return BG_NONE;
    bool arrives =
        effect->type != BG_RESULT_MOVE || trial->amender->is_occupied(trial->amended, effect->cell);
    return arrives && trial->amender->is_occupied(trial->amended, cell) ? cell : BG_NONE;
}

static bool ask(Walk *walk, const Test *test, const Mark *at)
{
    const Trial *trial = (const Trial *)walk;
    if (test->type != TEST_CAPTURING)
        return trial->amender->holds(trial->amended, test, at);
    size_t i = 0;
    while (i < trial->count && victim_of(trial, i) == BG_NONE)
        i++;
    return (i < trial->count) != test->negated;
}

static void walk_for_victims(Trial *trial, const Rule *rule)
{
    for (size_t i = 0; i < trial->count && !trial->walk.stop; i++) {
        trial->walk.marks[MARK_VICTIM] = (Mark){.spot = spot_at(victim_of(trial, i), 0)};
        if (trial->walk.marks[MARK_VICTIM].spot.cell != BG_NONE)
            walk_amendment(&trial->walk, rule);
    }
}

static bool try_amendments(Amender *amender, Walk *amended, AmendmentType type,
                           void (*found)(Walk *walk))
{
    if (!amender->kind->amendments[type].count)
        return false;
    Trial trial = {{amended->board, ask, found, amended->effects, .side = amended->side},
                   amender,
                   amended,
                   amender->draft.count,
                   false};
    trial.walk.marks[MARK_ORIGIN] = amended->marks[MARK_ORIGIN];
    trial.walk.marks[MARK_TO] = walk_point(amended, amended->rule->to);
    FOR_EACH (amendment, &amender->kind->amendments[type]) {
        if (!amendment_applies(amendment, amended->rule))
            continue;
        trial.walk.branch = amended->branch;
        if (amendment->per_victim)
            walk_for_victims(&trial, &amendment->rule);
        else
            walk_amendment(&trial.walk, &amendment->rule);
    }
    if (trial.walk.out_of_memory)
        amended->stop = amended->out_of_memory = true;
    return trial.held;
}

static bool add_results(Amender *amender, Walk *walk)
{
    for (size_t i = walk->first_effect; i < walk->effects->count; i++)
        if (!array_push(&amender->draft, walk->effects->items[i]))
            walk->stop = walk->out_of_memory = true;
    return !walk->out_of_memory;
}

static void stop_at_first(Walk *walk)
{
    walk->stop = ((Trial *)walk)->held = true;
}

static void propose(Amender *amender, Walk *amended)
{
    if (!try_amendments(amender, amended, AMEND_FORBID, stop_at_first))
        amender->accept(amended, amender->draft.items, amender->draft.count);
}

static void found_also(Walk *walk)
{
    add_results(((Trial *)walk)->amender, walk);
}

static void found_option(Walk *walk)
{
    const Trial *trial = (const Trial *)walk;
    if (add_results(trial->amender, walk))
        propose(trial->amender, trial->amended);
    trial->amender->draft.count = trial->count;
}

void amend_found_rule(Amender *amender, Walk *walk)
{
    amender->draft.count = 0;
    if (!add_results(amender, walk))
        return;
    try_amendments(amender, walk, AMEND_ALSO, found_also);
    try_amendments(amender, walk, AMEND_OPTION, found_option);
    if (!try_amendments(amender, walk, AMEND_MUST, stop_at_first))
        propose(amender, walk);
}
