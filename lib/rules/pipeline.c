#include "rules/pipeline.h"

#include "base/invariant.h"
#include "rules/redirect.h"

static bool make_room(Pipeline *pipeline, size_t count)
{
    if (sandbox_spend(1 + count + count * count / 16) && array_reserve(pipeline->drafts, count + 1))
        return true;
    pipeline->stop = pipeline->out_of_memory = true;
    return false;
}

static bool push_results(Pipeline *pipeline, const Effect *results, size_t count)
{
    if (!make_room(pipeline, count))
        return false;
    Effects *drafts = pipeline->drafts;
    for (size_t i = 0; i < count; i++)
        drafts->items[drafts->count++] = results[i];
    return true;
}

/* Whether any amendment of the type holds. */
static bool amend(Pipeline *pipeline, AmendmentType type, const Draft *draft)
{
    if (!(pipeline->amended >> type & 1) || pipeline->stop)
        return false;
    Round round = {pipeline, type, *draft, false};
    pipeline->try_amendments(&round);
    return round.held;
}

/* Replaces the late results of the draft that is on top of the stack. False if it is no move. */
static bool redirect(Pipeline *pipeline, Draft *draft)
{
    Effects *drafts = pipeline->drafts;
    if (!effects_have_late(&drafts->items[draft->first], draft->count))
        return true;
    if (!make_room(pipeline, EFFECTS_PER_LATE_RESULT * draft->count) ||
        !effects_redirect(pipeline->game, pipeline->slots, pipeline->side,
                          &drafts->items[draft->first], &draft->count, draft->from, &draft->to))
        return false;
    drafts->count = draft->first + draft->count;
    return true;
}

static Ruling ruling_on(Pipeline *pipeline, Draft *draft, bool needs_option)
{
    if (pipeline->owner->before_reading)
        pipeline->owner->before_reading(pipeline, draft, false);
    if (!redirect(pipeline, draft))
        return RULING_OBSTRUCTED;
    if (!effects_settle(pipeline->game, pipeline->slots, pipeline->side, draft->kind,
                        &pipeline->drafts->items[draft->first], &draft->count))
        return RULING_IMPOSSIBLE;
    if (needs_option)
        return RULING_NEEDS_OPTION;
    if (amend(pipeline, AMEND_FORBID, draft))
        return RULING_FORBIDDEN;
    return !pipeline->attacking && amend(pipeline, AMEND_COMPULSORY, draft) ? RULING_COMPULSORY
                                                                            : RULING_ALLOWED;
}

/* Settles a copy of the results from raw.first to the top of the stack, and rules on it. */
static void propose(Pipeline *pipeline, Draft raw, bool needs_option)
{
    Effects *drafts = pipeline->drafts;
    size_t top = drafts->count;
    raw.count = top - raw.first;
    /* Room is made first, so that the results stay where they are while they are copied. */
    if (pipeline->stop || !make_room(pipeline, raw.count) ||
        !push_results(pipeline, &drafts->items[raw.first], raw.count))
        return;
    Draft settled = raw;
    settled.first = top;
    Ruling ruling = ruling_on(pipeline, &settled, needs_option);
    if (!pipeline->stop)
        pipeline->owner->rule(pipeline, &raw, &settled, ruling);
    drafts->count = top;
}

bool round_apply(Round *round, const Effect *results, size_t count)
{
    Pipeline *pipeline = round->pipeline;
    size_t top = pipeline->drafts->count;
    round->held = true;
    switch (round->type) {
    case AMEND_ALSO:
        return push_results(pipeline, results, count);
    case AMEND_OPTION:
        if (push_results(pipeline, results, count))
            propose(pipeline, round->draft, false);
        pipeline->drafts->count = top;
        return !pipeline->stop;
    case AMEND_MUST:
    case AMEND_FORBID:
    case AMEND_COMPULSORY:
    case AMEND_TYPES:
        break;
    }
    return false;
}

void pipeline_run(Pipeline *pipeline, Draft draft, const Effect *results, size_t count)
{
    draft.first = pipeline->drafts->count;
    draft.count = count;
    if (!push_results(pipeline, results, count))
        return;
    bool needs_option = false;
    if (!pipeline->attacking || pipeline->game->kinds[draft.kind].amends_attacks) {
        amend(pipeline, AMEND_ALSO, &draft);
        draft.count = pipeline->drafts->count - draft.first;
        amend(pipeline, AMEND_OPTION, &draft);
        needs_option = amend(pipeline, AMEND_MUST, &draft);
    }
    propose(pipeline, draft, needs_option);
    ASSERT(pipeline->drafts->count >= draft.first + draft.count);
    pipeline->drafts->count = draft.first;
}

Cell round_victim(const Round *round, size_t index)
{
    Pipeline *pipeline = round->pipeline;
    if (pipeline->owner->before_reading)
        pipeline->owner->before_reading(pipeline, &round->draft, true);
    return effects_victim(pipeline->slots, draft_effects(pipeline->drafts, &round->draft),
                          round->draft.count, index);
}

bool round_captures(const Round *round)
{
    for (size_t i = 0; i < round->draft.count; i++)
        if (round_victim(round, i) != BG_NONE)
            return true;
    return false;
}

/* ---- Amendments that are walked ---- */

typedef struct {
    Walk walk; /* first, so that its callbacks can find the rest */
    Round *round;
} AmendmentWalk;

static bool ask_owner(Walk *walk, const Test *test, const Mark *at)
{
    const Round *round = ((AmendmentWalk *)walk)->round;
    bool held = round->pipeline->owner->test(round, walk, test, at);
    walk->stop |= round->pipeline->stop;
    return held;
}

static void apply_found(Walk *walk)
{
    Round *round = ((AmendmentWalk *)walk)->round;
    if (round->pipeline->owner->held)
        round->pipeline->owner->held(round, walk);
    walk->stop = !round_apply(round, walk_results(walk), walk_result_count(walk));
}

static void walk_for_victims(AmendmentWalk *amending, const Rule *rule)
{
    for (size_t i = 0; i < amending->round->draft.count && !amending->walk.stop; i++) {
        Cell victim = round_victim(amending->round, i);
        amending->walk.marks[MARK_VICTIM] = (Mark){.spot = spot_at(victim, 0)};
        if (victim != BG_NONE)
            walk_amendment(&amending->walk, rule);
    }
}

static void walk_amendments(Round *round)
{
    Pipeline *pipeline = round->pipeline;
    Walk *amended = (Walk *)pipeline->source;
    AmendmentWalk amending;
    amending.round = round;
    walk_begin_amending(&amending.walk, amended, ask_owner, apply_found);
    FOR_EACH (amendment, &pipeline->game->kinds[round->draft.kind].amendments[round->type]) {
        if (!amendment_applies(amendment, amended->rule) ||
            (pipeline->attacking && !amendment_judges_attacks(amendment, round->type)) ||
            amending.walk.stop)
            continue;
        amending.walk.branch = amended->branch;
        if (amendment->per_victim)
            walk_for_victims(&amending, &amendment->rule);
        else
            walk_amendment(&amending.walk, &amendment->rule);
    }
    if (amending.walk.too_long)
        pipeline->too_long = amending.walk.rule;
    if (amending.walk.out_of_memory)
        pipeline->stop = pipeline->out_of_memory = true;
}

void pipeline_run_walk(Pipeline *pipeline, Walk *walk, int kind, bool dropping)
{
    pipeline->try_amendments = walk_amendments;
    pipeline->source = walk;
    pipeline->amended = 0;
    for (int type = 0; type < AMEND_TYPES; type++)
        pipeline->amended |= (unsigned)(pipeline->game->kinds[kind].amendments[type].count > 0)
                             << type;
    Draft draft = {.kind = kind,
                   .from = dropping ? BG_NONE : walk->marks[MARK_ORIGIN].spot.cell,
                   .to = walk_cell(walk, walk->rule->to),
                   .written = walk_cell(walk, walk->rule->written)};
    pipeline_run(pipeline, draft, walk_results(walk), walk_result_count(walk));
    walk->stop |= pipeline->stop;
    walk->out_of_memory |= pipeline->out_of_memory;
}
