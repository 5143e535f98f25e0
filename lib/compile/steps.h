/* Running a group's steps, which amend all its targets at once. */
#pragma once

#include "compile/tests.h"
#include "play/cells.h"
#include "play/make.h"
#include "play/ply.h"

typedef struct {
    Asker asker;
    bool dropping;
    Set found[FOUND_OPTIONS + MOST_OPTIONS];
} Findings;

ALWAYS_INLINE void findings_init(Findings *findings, bg_position *position, int side, Cell from,
                                 int options)
{
    findings->asker = (Asker){position, side, from, .attacking = false};
    findings->dropping = from == BG_NONE;
    for (int i = 0; i < FOUND_OPTIONS; i++)
        findings->found[i] = NO_CELLS;
    for (int i = 0; i < options; i++)
        findings->found[FOUND_OPTIONS + i] = NO_CELLS;
}

static inline Set targets_that_see(Findings *findings, const SetStep *step)
{
    const bg_position *position = findings->asker.position;
    Set seeing = NO_CELLS;
    FOR_EACH_BIT (cell, cells_matching(position, step->node.sight->match))
        if (cell < position->game->cell_count)
            seeing |= set_load(&step->seen_by[cell * WORDS]);
    return step->node.sight->test->negated ? ~seeing : seeing;
}

/* Those of some cells of the board that pass a test. */
OUT_OF_LINE Set cells_passing(const Asker *asker, const Test *test, Set cells)
{
    uint64_t passing[WORDS];
    set_store(passing, cells);
    test_narrow(asker, test, passing);
    return set_load(passing);
}

ALWAYS_INLINE Set set_shifted(Set set, int shift)
{
    Ring ring;
    ring_store(&ring, set);
    return ring_shifted(&ring, shift);
}

/* Those of some cells that pass a test for an attack. */
static Set cells_attacked(const Asker *asker, const Test *test, Set cells)
{
    bg_position *position = asker->position;
    if (position->hook)
        return cells_passing(asker, test, cells);
    View view;
    view_init(&view, position, asker->side);
    const Set occupied = view.occupied & (test->lifted ? ~set_of(asker->origin) : ALL_CELLS);
    Attacked attacked = {NO_CELLS, NO_CELLS};
    FOR_EACH_OPPONENT (side, &view) {
        Set suspects = NO_CELLS;
        FOR_EACH_BIT (cell, cells)
            suspects |= suspects_on(&view, side, cell);
        FOR_EACH_BIT (origin, suspects & occupied)
            add_attacks(&view, side, origin, occupied, &attacked);
    }
    const Set sure = position->game->safe.count ? NO_CELLS : cells & attacked.sure;
    const Set unsure =
        cells & ~sure &
        (position->game->has_capturing_drops ? ALL_CELLS : attacked.sure | attacked.possible);
    return (test->negated ? cells & ~(sure | unsure) : sure) |
           (set_any(unsure) ? cells_passing(asker, test, unsure) : NO_CELLS);
}

/* For a step whose test is the same for every target. */
ALWAYS_INLINE bool step_holds(Findings *findings, const SetStep *step, Set cells)
{
    if (step->type == STEP_EMPTY_HAND)
        return !findings->asker.position->slots[step->number];
    if (findings->dropping)
        findings->asker.origin = set_first(cells);
    return node_holds_quickly(&findings->asker, &step->node);
}

ALWAYS_INLINE bool can_pay(const bg_position *position, const Form *form)
{
    return !form->takes || position->slots[form->takes];
}

static Set targets_after(const Findings *findings, const SetStep *step, Set cells)
{
    Asker asker = findings->asker;
    bg_position *position = asker.position;
    const Question *question = step->node.question;
    const Word word = word_of((uint32_t)step->number, findings->dropping ? 0 : asker.origin, 0);
    Set passing = NO_CELLS;
    if (!can_pay(position, &tables_of(position)->head.forms[step->number]))
        return passing;
    FOR_EACH_BIT (to, cells) {
        if (!make_word(position, WORDS, NULL, word | (Word)to))
            continue;
        if (position->game->has_ply_rules)
            ply_pass_turn(position);
        asker.origin = findings->dropping ? to : asker.origin;
        if (test_passes(&asker, question->test,
                        step->node.cell == BG_NONE ? spot_at(to, 0) : question->at))
            set_add(&passing, to);
        position_undo(position);
    }
    return passing;
}

static Set targets_that_check(const Findings *findings, const SetStep *step, Set cells)
{
    const Asker *asker = &findings->asker;
    Set checking = NO_CELLS, unsure = NO_CELLS;
    FOR_EACH_BIT (to, cells & may_give_check(asker->position, asker->side, asker->origin)) {
        const Answer checks =
            plain_gives_check(asker->position, word_of(FORM_PLAIN, asker->origin, to));
        if (checks != NO)
            set_add(checks == YES ? &checking : &unsure, to);
    }
    return (step->node.question->test->negated ? cells & ~(checking | unsure) : checking) |
           (set_any(unsure) ? targets_after(findings, step, unsure) : NO_CELLS);
}

/* Of some targets, those that pass a step that is no shift. */
OUT_OF_LINE Set targets_passing(Findings *findings, const SetStep *step, Set cells)
{
    switch (step->type) {
    case STEP_ATTACKED:
        return set_shifted(cells_attacked(&findings->asker, step->node.question->test,
                                          set_shifted(cells, -step->number)),
                           step->number);
    case STEP_SIGHT:
        return cells & targets_that_see(findings, step);
    case STEP_SET:
        return cells_passing(&findings->asker, step->node.question->test, cells);
    case STEP_AFTER:
        return targets_after(findings, step, cells);
    case STEP_CHECKS:
        return targets_that_check(findings, step, cells);
    case STEP_NODE:
    case STEP_EMPTY_HAND:
    case STEP_SHIFT:
    case STEP_FIND:
        break;
    }
    return step_holds(findings, step, cells) ? cells : NO_CELLS;
}

OUT_OF_LINE void run_steps(Findings *findings, const Steps *steps, Set targets)
{
    Ring states[MOST_STATES];
    Set passed[MOST_STEP_DEPTH + 3]; /* by depth, the targets that have come so far */
    for (size_t i = 0; i < steps->state_count; i++)
        ring_store(&states[i], cells_matching(findings->asker.position, steps->states[i]));
    passed[0] = targets;
    for (const SetStep *step = steps->items, *end = step + steps->count; step < end; step++) {
        Set *above = &passed[step->depth], cells = *above & set_load(step->mask);
        if (!RARELY(step->type != STEP_SHIFT))
            cells &= ring_shifted(&states[step->state], step->number);
        else if (step->type != STEP_FIND && set_any(cells))
            cells = targets_passing(findings, step, cells);
        findings->found[step->found] |= cells;
        if (!step->under)
            continue;
        above[1] = cells;
        if (!set_any(cells))
            step += step->under;
    }
}

OUT_OF_LINE Set run_forbids(bg_position *position, const Group *group, Cell from, Set targets)
{
    Findings findings;
    findings_init(&findings, position, position_now(position)->side, from, 0);
    run_steps(&findings, &group->steps, targets);
    return targets & ~findings.found[FOUND_FORBIDDEN];
}

/* Those of a piece's targets that are left, if its group only forbids. */
ALWAYS_INLINE Set heed_forbids(bg_position *position, const Group *group, Cell from, Set targets)
{
    return set_any(targets) ? run_forbids(position, group, from, targets) : targets;
}
