/* Recognising such a game, and compiling the lines along which it places pieces. */
#include "compile/placing.h"

#include "rules/formula.h"

const Result *placing_result(const Rule *stage)
{
    const Result *only = NULL;
    for (const Clause *clause = stage->clauses; clause < stage->clauses + stage->clause_count;
         clause++) {
        if (clause->type == CLAUSE_RESULT && only)
            return NULL;
        only = clause->type == CLAUSE_RESULT ? &clause->result : only;
    }
    return only;
}

static bool is_chosen_cell(Point point)
{
    return point.mark >= MARK_FIRST_LINE && point_is(point, point.mark);
}

/* Such a test needs nothing of the first stage but where it leaves the pieces. */
static bool reads_only_pieces(const Test *test)
{
    return (test_reads_present(test) && !test->lifted) || test->type == TEST_ZONE ||
           test->type == TEST_COUNT;
}

/* Whether a stage speaks only of the cells that it chooses by `each cell`, and uses each of them.
 */
static bool is_anywhere(const Rule *stage)
{
    const Result *result = placing_result(stage);
    int lines = 0;
    for (const Clause *clause = stage->clauses; clause < stage->clauses + stage->clause_count;
         clause++) {
        lines += clause->type == CLAUSE_LINE;
        if (clause->type == CLAUSE_LINE && !clause->line.anywhere)
            return false;
        if (clause->type == CLAUSE_TEST &&
            (!reads_only_pieces(&clause->test) ||
             (test_reads_cell(&clause->test) && !is_chosen_cell(clause->test.point))))
            return false;
    }
    if (result->type == BG_RESULT_PUT)
        return lines == 1 && is_chosen_cell(result->point);
    return lines == 2 && is_chosen_cell(result->point) && is_chosen_cell(result->to) &&
           result->point.mark != result->to.mark;
}

static bool is_placing(const bg_game *game, const Kind *kind, const Rule *stage)
{
    const Result *result = placing_result(stage);
    for (int type = 0; type < AMEND_TYPES; type++)
        FOR_EACH (amendment, &kind->amendments[type])
            if (amendment_applies(amendment, stage))
                return false;
    return stage->only_a_stage && result && !result->passed &&
           (result->type == BG_RESULT_MOVE ||
            (result->type == BG_RESULT_PUT && result->kind != BG_NONE &&
             !game->kinds[result->kind].royal));
}

static bool only_places(const bg_game *game)
{
    const Stage *first = NULL;
    for (const Kind *kind = game->kinds; kind < game->kinds + game->kind_count; kind++) {
        FOR_EACH (stage, &kind->stages) {
            first = first ? first : stage;
            if (stage->only || stage->optional || stage->key != first->key)
                return false;
        }
        FOR_EACH (stage, &kind->stage_rules)
            if (!is_placing(game, kind, stage))
                return false;
        if (kind->carried)
            return false;
    }
    return first && !game->check && !game->has_capturing_stages && !game->stage_uses &&
           !game->compulsions.count;
}

/* Writes the shots of some nodes, or gives NULL if one of them asks more than for an empty cell. */
static Shot *write_shots(const Node *node, const Node *end, Shot *out)
{
    for (; out && node < end; node += 1 + node->under) {
        if (node->type == NODE_LEAF) {
            *out++ = (Shot){(int16_t)node->leaf->results->cell, 1, true};
            continue;
        }
        if (node->type != NODE_EMPTY)
            return NULL;
        Shot *shot = out;
        *shot = (Shot){node->cell, 1,
                       node[1].type == NODE_LEAF && node[1].leaf->results->cell == node->cell};
        out = write_shots(node + 1 + shot->is_target, node + 1 + node->under, out + 1);
        shot->skip = (uint16_t)(out ? out - shot : 0);
    }
    return out;
}

static bool plan_origin(Compiler *compiler, const Subject *subject, Shots *out)
{
    Program program = resolve_rules(compiler, subject);
    Shot *shots = compiler_alloc(compiler, &compiler->scratch, program.count + 1, sizeof *shots);
    Shot *end = program.count && compiler_is_ok(compiler)
                    ? write_shots(program.nodes, program.nodes + program.count, shots)
                    : shots;
    bool fits = end && program.count < UINT16_MAX && compiler_is_ok(compiler);
    out->count = fits ? (size_t)(end - shots) : 0;
    out->items = fits ? arena_copy(&compiler->arena, shots, out->count, sizeof *shots) : NULL;
    arena_reset(&compiler->scratch);
    return fits && compiler_has_room(compiler, out->items);
}

static bool puts_alike(RuleList stages)
{
    const Result *first = placing_result(stages.items);
    FOR_EACH (stage, &stages) {
        const Result *result = placing_result(stage);
        if (result->type != BG_RESULT_PUT || result->kind != first->kind ||
            result->side != first->side)
            return false;
    }
    return true;
}

static bool plan_kind(Compiler *compiler, int kind, const Shots **out)
{
    const bg_game *game = compiler->game;
    bool anywhere = true;
    FOR_EACH (stage, &game->kinds[kind].stage_rules)
        anywhere &= is_anywhere(stage);
    if (anywhere)
        return true;
    Shots *shots =
        compiler_alloc(compiler, &compiler->arena,
                       (size_t)game->side_count * (size_t)game->cell_count, sizeof *shots);
    *out = shots;
    bool fits = shots && puts_alike(game->kinds[kind].stage_rules);
    for (int side = 0; side < game->side_count; side++)
        for (Cell cell = 0; fits && cell < game->cell_count; cell++)
            fits = plan_origin(
                compiler,
                &(Subject){side, kind, cell, piece_of(side, kind), .is_later_stage = true},
                shots++);
    return fits;
}

void plan_placings(Compiler *compiler)
{
    const bg_game *game = compiler->game;
    if (!only_places(game))
        return;
    Placings *placings = compiler_alloc(compiler, &compiler->arena, 1, sizeof *placings);
    const Shots **shots =
        compiler_alloc(compiler, &compiler->arena, (size_t)game->kind_count, sizeof(const Shots *));
    bool fits = placings && shots;
    for (int kind = 0; fits && kind < game->kind_count; kind++)
        fits = plan_kind(compiler, kind, &shots[kind]);
    if (!fits)
        return;
    Tables *tables = compiler->tables;
    *placings = (Placings){tables->head.evaluator, shots};
    tables->placings = placings;
    tables->head.evaluator = &placing_evaluator;
}
