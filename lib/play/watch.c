#include "play/watch.h"

#include "play/legal.h"
#include "play/reference.h"

#include <limits.h>

/* A rule of a hostile piece, and a side that may use it. The nth has bit n modulo 64 in masks. */
typedef struct {
    Cell cell;
    int side;
    size_t rule;
} Watcher;

/* The watchers that might capture on a cell; and those that might capture a royal if it changed. */
typedef struct {
    uint64_t aiming, waiting;
} Masks;

typedef struct Watch {
    ARRAY(Watcher) watchers;
    ARRAY(Cell) marked; /* the cells whose masks are not zero */
    ARRAY(Cell) royals; /* of the side to move */
    uint64_t restless;  /* those that might capture a royal whatever the move */
    Masks masks[];
} Watch;

/* A cell that the walk takes to have changed, ever since the test at `depth`. */
typedef struct {
    Cell cell;
    int depth;
} Guess;

enum { EMPTIED, FILLED, GUESSES };
static const Guess no_guess = {BG_NONE, INT_MAX};

typedef struct {
    Walk walk;
    Asker asker;
    int defender;
    Guess guesses[GUESSES];
    bool found;
} Survey;

void watch_free(Watch *watch)
{
    if (!watch)
        return;
    array_destroy(&watch->watchers);
    array_destroy(&watch->marked);
    array_destroy(&watch->royals);
    free(watch);
}

static bool is_of_side(Piece piece, int side)
{
    return piece && piece_side(piece) == side;
}

static void drop_abandoned(Survey *survey)
{
    for (int i = 0; i < GUESSES; i++)
        if (survey->guesses[i].depth >= survey->walk.depth)
            survey->guesses[i] = no_guess;
}

/* Whether a plain move could make a test of what stands on a cell hold. */
static bool guess_change(Survey *survey, const Test *test, Cell cell)
{
    bool own = is_of_side(survey->asker.position->slots[cell], survey->defender);
    bool helps =
        own ? state_matches(&test->state, 0, 0) != test->negated
            : test->negated || who_covers(test->state.who, survey->defender, survey->asker.side);
    Guess *guess = &survey->guesses[own ? EMPTIED : FILLED];
    if (helps && guess->cell == BG_NONE)
        *guess = (Guess){cell, survey->walk.depth};
    return helps && guess->cell == cell;
}

static bool survey_test(Walk *walk, const Test *test, const Mark *at)
{
    Survey *survey = (Survey *)walk;
    drop_abandoned(survey);
    if (test_reads_present(test))
        return test_passes(&survey->asker, test, at->spot) ||
               guess_change(survey, test, at->spot.cell);
    bool lasting = test->type == TEST_OFF || test->type == TEST_ZONE;
    return !lasting || test_passes(&survey->asker, test, at->spot);
}

static Masks *mark(Watch *watch, Cell cell)
{
    Masks *masks = &watch->masks[cell];
    if (!masks->aiming && !masks->waiting)
        watch->marked.items[watch->marked.count++] = cell;
    return masks;
}

static void note_target(Survey *survey, Cell target)
{
    Watch *watch = survey->asker.position->watch;
    uint64_t bit = UINT64_C(1) << (watch->watchers.count % 64);
    survey->found = true;
    mark(watch, target)->aiming |= bit;
    if (!is_royal_of(survey->asker.position, target, survey->defender))
        return;
    Cell needed = MAX(survey->guesses[EMPTIED].cell, survey->guesses[FILLED].cell);
    if (needed == BG_NONE)
        watch->restless |= bit;
    else
        mark(watch, needed)->waiting |= bit;
}

static void survey_results(Walk *walk)
{
    drop_abandoned((Survey *)walk);
    for (size_t i = walk->first_effect; i < walk->effects->count; i++) {
        Cell target = effect_target(&walk->effects->items[i]);
        if (target != BG_NONE)
            note_target((Survey *)walk, target);
    }
}

static bool survey_piece(bg_position *position, Cell cell, int side)
{
    const bg_game *game = position->game;
    Piece piece = position->slots[cell];
    Survey survey = {
        .walk = {game->board, survey_test, survey_results, &position->walked, .side = side},
        .asker = {position, side, cell, .attacking = true},
        .defender = position_now(position)->side,
        .guesses = {no_guess, no_guess},
    };
    RuleList rules = game->kinds[piece_kind(piece)].rules;
    for (size_t rule = 0; rule < rules.count; rule++) {
        survey.found = false;
        walk_rule(&survey.walk, &rules.items[rule],
                  spot_at(cell, piece_facing(game, piece, cell, side)));
        if (survey.found && !array_push(&position->watch->watchers, (Watcher){cell, side, rule}))
            return false;
    }
    return !survey.walk.out_of_memory;
}

static bool clear_watch(bg_position *position)
{
    size_t cell_count = (size_t)position->game->cell_count;
    if (!position->watch)
        position->watch = calloc(1, sizeof(Watch) + cell_count * sizeof(Masks));
    Watch *watch = position->watch;
    if (!watch)
        return false;
    FOR_EACH (cell, &watch->marked)
        watch->masks[*cell] = (Masks){0, 0};
    watch->watchers.count = watch->marked.count = watch->royals.count = watch->restless = 0;
    return array_reserve(&watch->marked, cell_count);
}

static bool survey_all(bg_position *position)
{
    int defender = position_now(position)->side;
    FOR_EACH_CELL (cell, position, SET_OCCUPIED) {
        if (is_royal_of(position, cell, defender) && !array_push(&position->watch->royals, cell))
            return false;
        for (int side = 0; side < position->game->side_count; side++)
            if (side != defender && side_may_move(side, position->slots[cell]) &&
                !survey_piece(position, cell, side))
                return false;
    }
    return true;
}

static bool is_checked(bg_position *position, Cell cell, int side, uint64_t suspects)
{
    const Watch *watch = position->watch;
    if (!is_royal_of(position, cell, side) || !royal_is_guarded(position, cell))
        return false;
    for (; suspects; suspects &= suspects - 1)
        for (size_t i = (size_t)__builtin_ctzll(suspects); i < watch->watchers.count; i += 64) {
            Watcher watcher = watch->watchers.items[i];
            if (reference_rule_attacks(position, watcher.side, watcher.cell, watcher.rule, cell))
                return !reference_is_safe(position, cell, side);
        }
    return false;
}

/* Whether a move only takes one of the side's pieces to a cell that holds no other, or puts one
 * there from the hand, and leaves its royalty as it was. */
static bool is_plain(const bg_position *position, const Move *move, int side)
{
    const Kind *kinds = position->game->kinds;
    const Effect *first = move->effects;
    if (!effects_fit_word(first, move->count))
        return false;
    if (first->type == BG_RESULT_PUT)
        return first->side == side && !position->slots[first->cell] && !kinds[first->kind].royal;
    Piece mover = position->slots[first->cell];
    return is_of_side(mover, side) && !is_of_side(position->slots[first->to], side) &&
           (move->count == 1 || kinds[first[1].kind].royal == kinds[piece_kind(mover)].royal);
}

static Answer judge_plain(bg_position *position, const Move *move, int side)
{
    const Watch *watch = position->watch;
    Cell from = move->effects->cell;
    Cell to = effect_target(move->effects);
    uint64_t roused = watch->restless | watch->masks[from].waiting | watch->masks[to].waiting;
    uint64_t aiming = is_royal_of(position, from, side) ? watch->masks[to].aiming : 0;
    if (!(roused | aiming))
        return YES;
    if (!position_make(position, move))
        return NO;
    bool checked = is_checked(position, to, side, aiming);
    FOR_EACH (royal, &watch->royals)
        checked = checked || is_checked(position, *royal, side, roused);
    bool legal = position_now(position)->fallen || !checked;
    position_undo(position);
    return legal ? YES : NO;
}

void watch_judge(bg_position *position, bg_moves *moves)
{
    const bg_game *game = position->game;
    if (game->has_capturing_drops)
        return;
    if (game->check && !(clear_watch(position) && survey_all(position))) {
        position->failure = BG_ERROR_MEMORY;
        return;
    }
    FOR_EACH (compound, &moves->compounds) {
        Move move = compound_move(moves, compound);
        if (is_plain(position, &move, moves->side))
            compound->legal = game->check ? judge_plain(position, &move, moves->side) : YES;
    }
}
