#include "learn/survey.h"

#include "play/test.h"

/* What a rule allows on its destination. Two rules that share neither never both give a move. */
enum { ON_EMPTY = 1, ON_OCCUPIED = 2 };

typedef struct {
    Label label; /* first, so that label_compare orders these too */
    unsigned targets;
} Finding;

typedef struct {
    Walk walk; /* first, so that its callbacks can find the rest */
    Pipeline pipeline;
    Asker asker; /* in a position where every cell holds a victim */
    int kind;
    bool is_later_stage;
    unsigned targets;        /* of the rule in hand */
    ARRAY(Finding) findings; /* of one piece on one cell */
    Labels *labels;
    size_t sorted; /* how many labels there were when they were last sorted */
    bool failed;   /* memory ran out */
} Survey;

static Survey *survey_of(const Pipeline *pipeline)
{
    return (Survey *)((char *)pipeline - offsetof(Survey, pipeline));
}

static bool may_hold(Walk *walk, const Test *test, const Mark *at)
{
    const bool is_fixed = (test->type == TEST_OFF || test->type == TEST_ZONE) && !test->ago;
    return !is_fixed || test_passes(&((Survey *)walk)->asker, test, at->spot);
}

/* Only an option makes one more move. */
static bool may_amend(const Round *round, const Walk *walk, const Test *test, const Mark *at)
{
    (void)walk;
    return round->type == AMEND_OPTION && may_hold(&survey_of(round->pipeline)->walk, test, at);
}

static void note_draft(Pipeline *pipeline, const Draft *raw, const Draft *settled, Ruling ruling)
{
    (void)settled, (void)ruling;
    Survey *survey = survey_of(pipeline);
    const Move move = draft_move(survey->asker.position, raw);
    const Label label = move_label(&move, survey->is_later_stage);
    if (label.to != BG_NONE && !array_push(&survey->findings, (Finding){label, survey->targets}))
        pipeline->stop = survey->failed = true;
}

static unsigned targets_of(const Rule *rule)
{
    unsigned targets = ON_EMPTY | ON_OCCUPIED;
    for (int i = 0; i < rule->clause_count; i++) {
        const Clause *clause = &rule->clauses[i];
        const Test *test = &clause->test;
        if (clause->type != CLAUSE_TEST || !test_reads_present(test) || test->negated ||
            test->lifted || !points_equal(test->point, rule->written))
            continue;
        targets &= (test->state.who & WHO_EMPTY ? ON_EMPTY : 0U) |
                   (test->state.who & ~(unsigned)WHO_EMPTY ? ON_OCCUPIED : 0U);
    }
    return targets;
}

static void note_rule(Walk *walk)
{
    Survey *survey = (Survey *)walk;
    pipeline_run_walk(&survey->pipeline, walk, survey->kind, survey->asker.origin == BG_NONE);
}

static void sort_labels(Labels *labels)
{
    if (!labels->count)
        return;
    qsort(labels->items, labels->count, sizeof(Label), label_compare);
    size_t kept = 1;
    for (size_t i = 1; i < labels->count; i++)
        if (label_compare(&labels->items[i], &labels->items[kept - 1]))
            labels->items[kept++] = labels->items[i];
    labels->count = kept;
}

/* Repeats are dropped whenever the array has doubled. */
static void add_label(Survey *survey, Label label)
{
    survey->failed |= !sandbox_spend(16) || !array_push(survey->labels, label);
    if (survey->labels->count > 2 * survey->sorted + 4096) {
        sort_labels(survey->labels);
        survey->sorted = survey->labels->count;
    }
}

static bool differ_only_in_via(const Label *a, const Label *b)
{
    return a->from == b->from && a->to == b->to && a->kind == b->kind;
}

/* Takes sorted findings that differ only in `via`. */
static void add_variants(Survey *survey, const Finding *first, const Finding *end)
{
    unsigned seen = 0, shared = 0, of_via = 0;
    for (const Finding *finding = first; finding < end; finding++) {
        of_via |= finding->targets;
        if (finding + 1 == end || finding[1].label.via != finding->label.via) {
            shared |= seen & of_via;
            seen |= of_via;
            of_via = 0;
        }
    }
    for (const Finding *finding = first; finding < end; finding++) {
        Label label = finding->label;
        if (!(finding->targets & shared))
            label.via = BG_NONE;
        add_label(survey, label);
    }
}

static void add_findings(Survey *survey)
{
    Finding *findings = survey->findings.items;
    const size_t count = survey->findings.count;
    if (count)
        qsort(findings, count, sizeof *findings, label_compare);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && differ_only_in_via(&findings[first].label, &findings[end].label))
            end++;
        add_variants(survey, &findings[first], &findings[end]);
    }
    survey->findings.count = 0;
}

static bool moves_its_piece(const Rule *rule)
{
    for (int i = 0; i < rule->clause_count; i++)
        if (rule->clauses[i].type == CLAUSE_RESULT &&
            rule->clauses[i].result.type == BG_RESULT_MOVE &&
            point_is(rule->clauses[i].result.point, MARK_ORIGIN))
            return true;
    return false;
}

/* A rule that is too long to walk to its end may lead anywhere. */
static void add_every_destination(Survey *survey, Cell origin)
{
    for (Cell to = 0; to < survey->pipeline.game->cell_count; to++)
        add_label(survey, (Label){(int16_t)origin, (int16_t)to, BG_NONE, BG_NONE});
}

static void walk_rules(Survey *survey, const RuleList *rules, Spot origin)
{
    static const PipelineOwner owner = {.test = may_amend, .rule = note_draft};
    bg_position *position = survey->asker.position;
    const bg_game *game = position->game;
    FOR_EACH (rule, rules) {
        if (survey->failed ||
            (survey->is_later_stage ? !moves_its_piece(rule) : rule->only_a_stage))
            continue;
        survey->targets = targets_of(rule);
        survey->pipeline = (Pipeline){.owner = &owner,
                                      .game = game,
                                      .slots = position->slots,
                                      .drafts = &position->drafts,
                                      .side = survey->asker.side};
        walk_begin(&survey->walk, game->board, survey->asker.side, &position->walked, may_hold,
                   note_rule);
        walk_rule(&survey->walk, rule, origin);
        if (survey->walk.too_long || survey->pipeline.too_long)
            add_every_destination(survey, origin.cell);
        else
            survey->failed |= survey->walk.out_of_memory;
    }
    add_findings(survey);
}

static void survey_piece(Survey *survey, Cell cell)
{
    const bg_game *game = survey->asker.position->game;
    const Kind *kind = &game->kinds[survey->kind];
    const Frame forward = board_forward(game->board, survey->asker.side, cell);
    survey->asker.origin = BG_NONE;
    survey->is_later_stage = false;
    walk_rules(survey, &kind->drops, spot_at(cell, forward));
    survey->asker.origin = cell;
    for (int frame = 0; frame < board_lattice(game->board)->frame_count; frame++) {
        if (frame != (kind->carried ? kind->carried[frame] : forward))
            continue;
        survey->is_later_stage = false;
        walk_rules(survey, &kind->rules, spot_at(cell, (Frame)frame));
        survey->is_later_stage = true;
        walk_rules(survey, &kind->stage_rules, spot_at(cell, (Frame)frame));
    }
}

/* A later stage in which the piece stays is not walked: it gets a label on every cell. */
static void survey_stage(Survey *survey, const Rule *stage, Cell cell)
{
    bool gives_kind = false;
    for (int i = 0; i < stage->clause_count; i++) {
        const Result *result = &stage->clauses[i].result;
        if (stage->clauses[i].type != CLAUSE_RESULT ||
            (result->type != BG_RESULT_PUT && result->type != BG_RESULT_BECOME))
            continue;
        const int kind = result->kind == BG_NONE ? survey->kind : result->kind;
        add_label(survey, (Label){BG_NONE, (int16_t)cell, (int16_t)kind, BG_NONE});
        gives_kind = true;
    }
    if (!gives_kind)
        add_label(survey, (Label){BG_NONE, (int16_t)cell, BG_NONE, BG_NONE});
}

static void survey_cell(Survey *survey, Cell cell)
{
    const bg_game *game = survey->asker.position->game;
    for (survey->kind = 0; survey->kind < game->kind_count; survey->kind++) {
        for (survey->asker.side = 0; survey->asker.side < game->side_count; survey->asker.side++)
            survey_piece(survey, cell);
        FOR_EACH (stage, &game->kinds[survey->kind].stage_rules)
            if (!moves_its_piece(stage))
                survey_stage(survey, stage, cell);
    }
}

bg_status survey_labels(const bg_game *game, Labels *out, bg_error *error)
{
    const size_t most = game->memory_limit / (4 * sizeof(Label));
    Survey survey = {.labels = out};
    TRY(check_budget((size_t)game->cell_count * (size_t)game->kind_count * (size_t)game->side_count,
                     error));
    TRY(position_create(game, &survey.asker.position, error));
    for (Cell cell = 0; cell < game->cell_count; cell++)
        position_put(survey.asker.position, cell, piece_of(NEUTRAL, 0));
    for (Cell cell = 0; cell < game->cell_count && !survey.failed && survey.sorted <= most; cell++)
        survey_cell(&survey, cell);
    sort_labels(out);
    array_destroy(&survey.findings);
    bg_position_free(survey.asker.position);
    if (survey.failed)
        return fail_memory(error);
    if (out->count > most)
        return fail(error, BG_ERROR_LIMIT,
                    "%s has over %zu actions, which is all that its limit on memory allows",
                    game->name, most);
    return BG_OK;
}
