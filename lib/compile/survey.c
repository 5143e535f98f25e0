#include "compile/survey.h"

#include "play/test.h"

enum { MOST_DEMANDS = MAX_GAME_CELLS + 64 };

typedef struct {
    Walk walk; /* first, so that its callbacks can find the rest */
    Asker asker;
    Cell royal;
    ThreatFound *found;
    void *data;
    bool is_unamended; /* as far as attacks go */
    bool gave_up;
    Demand demands[MOST_DEMANDS + 1]; /* by the walk's depth */
} Survey;

/* Notes what a test of a state needs of the cell's occupancy. */
static void demand_state(const Survey *survey, const Test *test, Cell cell, Demand *demand)
{
    const State *state = &test->state;
    unsigned pieces = state->who & ~(unsigned)WHO_EMPTY;
    bool holds_empty = (state->who & WHO_EMPTY) != 0;
    bool is_pure = holds_empty ? !pieces
                               : (pieces & WHO_OCCUPIED) == WHO_OCCUPIED && !state->kinds &&
                                     state->age == AGE_ANY;
    demand->empty = holds_empty != test->negated;
    demand->is_exact &= is_pure;
    if (demand->empty && !is_pure)
        return;
    demand->cell = (int16_t)cell;
    bool occupied = survey->asker.position->slots[cell];
    demand->blocked = (uint8_t)(demand->blocked + (demand->empty && occupied));
    demand->missing = (uint8_t)(demand->missing + (!demand->empty && !occupied));
}

/* A cell that the route has asked about before is not counted twice. */
static bool is_new(const Survey *survey, int depth, const Demand *demand)
{
    for (int i = 1; i <= depth; i++)
        if (survey->demands[i].cell == demand->cell && survey->demands[i].empty == demand->empty)
            return false;
    return true;
}

static bool may_hold(Walk *walk, const Test *test, const Mark *at)
{
    Survey *survey = (Survey *)walk;
    if (walk->depth == MOST_DEMANDS)
        return !(walk->stop = survey->gave_up = true);
    const Demand *last = &survey->demands[walk->depth];
    Demand *demand = &survey->demands[walk->depth + 1];
    *demand = *last;
    demand->cell = BG_NONE;
    Cell cell = at->spot.cell;
    bool is_fixed =
        test_reads_present(test) && (cell == survey->royal || cell == survey->asker.origin);
    if (is_fixed || test->type == TEST_OFF || test->type == TEST_ZONE)
        return test_passes(&survey->asker, test, at->spot);
    if (!test_reads_present(test)) {
        demand->is_exact = false;
        return true;
    }
    demand_state(survey, test, cell, demand);
    if ((demand->blocked > last->blocked || demand->missing > last->missing) &&
        !is_new(survey, walk->depth, demand)) {
        demand->blocked = last->blocked;
        demand->missing = last->missing;
    }
    return demand->blocked <= 1 && demand->missing <= 1;
}

static void note_rule(Walk *walk)
{
    Survey *survey = (Survey *)walk;
    bool aims = false;
    for (size_t i = 0; i < walk_result_count(walk); i++) {
        const Effect *result = &walk_results(walk)[i];
        aims |=
            effect_target(result) == survey->royal || !result_has(result->type, RESULT_IS_LOCAL);
    }
    bool is_plain = survey->is_unamended && walk_result_count(walk) == 1 &&
                    walk_results(walk)->type == BG_RESULT_MOVE &&
                    walk_results(walk)->cell == survey->asker.origin;
    if (aims)
        survey->found(survey->data, survey->demands + 1, walk->depth,
                      is_plain && survey->demands[walk->depth].is_exact);
}

void survey_threats(bg_position *position, int side, Cell origin, Cell royal, ThreatFound *found,
                    void *data)
{
    const bg_game *game = position->game;
    Piece piece = position->slots[origin];
    Survey survey;
    survey.asker = (Asker){position, side, origin, .attacking = true};
    survey.royal = royal;
    survey.found = found;
    survey.data = data;
    const Kind *kind = &game->kinds[piece_kind(piece)];
    survey.gave_up = kind->adds_attacks;
    survey.is_unamended = !kind->amends_attacks && !kind->amendments[AMEND_FORBID].count;
    survey.demands[0] = (Demand){BG_NONE, .is_exact = true};
    walk_begin(&survey.walk, game->board, side, &position->walked, may_hold, note_rule);
    FOR_EACH (rule, &kind->rules)
        if (!survey.gave_up)
            walk_rule(&survey.walk, rule, spot_at(origin, piece_facing(game, piece, origin, side)));
    if (survey.gave_up || survey.walk.too_long)
        found(data, NULL, 0, false);
    else if (survey.walk.out_of_memory)
        position->failure = BG_ERROR_MEMORY;
}
