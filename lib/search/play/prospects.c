/* What a piece gains by standing near a promotion, or near a cell on which it wins the game.
 *
 * Each piece is put on each cell of a board that is otherwise as bare as the game's endings allow.
 * A move that promotes or wins gives its origin a share of the prize, and every move before it
 * passes on a share of that. Where a side wins by filling a whole zone, no one move is worth much
 * more than another, so each step toward the zone and into it gains the same. */
#include "search/play/values.h"
#include "search/tree.h"

enum {
    MOST_TRIALS = 1 << 14,   /* of a piece on a cell: larger games go without prospects */
    MOST_MOVES_PER_CELL = 4, /* so do games in which a lone piece has more moves than this */
    MOST_ZONES = 32,
    PRIZE_OF_A_WIN = 12 * UNIT,
    PERCENT_OF_PRIZE = 25,
    PERCENT_PASSED_ON = 55,
    PASSES = 12,
    STEP_OF_A_RACE = UNIT / 3
};

/* A move, by the prospect_index of its two ends, and what the piece gains by a change of kind. */
typedef struct {
    int from, to, prize;
} Step;

/* A side's piece of one kind on one cell. */
typedef struct {
    bool wins;
    bool in_goal; /* the side wins by filling a zone that has this cell */
    int steps;    /* from there to the goal, or within it from outside; 0 if not known */
} Place;

typedef struct {
    Values *values;
    Tree tree;
    ARRAY(Step) steps;
    Place *places; /* by prospect_index */
    bool too_many_moves;
} Trials;

static const bg_piece no_piece = {BG_NONE, BG_NONE, false, 0};

/* False if the game does not let the piece stand there. */
static bool put(Tree *tree, bg_cell cell, bg_piece piece)
{
    bg_status status = bg_position_set_piece(tree->position, cell, piece, NULL);
    if (is_shortage(status))
        tree_run_out_of_memory(tree);
    return status == BG_OK;
}

static void clear_board(Tree *tree, int cell_count)
{
    for (bg_cell cell = 0; cell < cell_count; cell++) {
        bg_piece piece = bg_position_piece(tree->position, cell);
        if (piece.kind != BG_NONE && piece.side != BG_NEUTRAL && put(tree, cell, no_piece) &&
            tree_outcome(tree).end == BG_END_RULE)
            put(tree, cell, piece);
    }
}

static bool has_won(Tree *tree, int side)
{
    bg_outcome outcome = tree_outcome(tree);
    return outcome.end == BG_END_RULE && outcome.winner == side;
}

static void note_steps(Trials *trials, bg_piece piece, bg_cell from)
{
    const Values *values = trials->values;
    Tree *tree = &trials->tree;
    int here = prospect_index(values, piece.side, piece.kind, from);
    size_t count = tree_fill(tree, bg_position_moves);
    trials->places[here].wins = !count && has_won(tree, piece.side);
    trials->too_many_moves |= count > (size_t)values->cell_count * MOST_MOVES_PER_CELL;
    for (size_t i = 0; i < count; i++) {
        bg_cell to = bg_move_to(tree_list(tree), i);
        if (trials->too_many_moves || bg_move_from(tree_list(tree), i) != from || to == BG_NONE ||
            !tree_make(tree, i))
            continue;
        bg_piece after = bg_position_piece(tree->position, to);
        tree_undo(tree);
        if (after.side != piece.side)
            continue;
        Step step = {here, prospect_index(values, after.side, after.kind, to),
                     values->of_kind[after.kind] - values->of_kind[piece.kind]};
        if (!array_push(&trials->steps, step))
            tree_run_out_of_memory(tree);
    }
}

/* Fills the zone's empty cells with a piece, but for those that win alone, and empties them. */
static void try_zone(Trials *trials, int zone, bg_piece piece, bg_cell *filled)
{
    const Values *values = trials->values;
    Tree *tree = &trials->tree;
    Place *places = &trials->places[prospect_index(values, piece.side, piece.kind, 0)];
    int count = 0;
    for (bg_cell cell = 0; cell < values->cell_count; cell++)
        if (bg_game_in_zone(values->game, zone, piece.side, cell) && !places[cell].wins &&
            bg_position_piece(tree->position, cell).kind == BG_NONE && put(tree, cell, piece))
            filled[count++] = cell;
    bool wins = count && has_won(tree, piece.side);
    while (count--) {
        places[filled[count]].in_goal |= wins;
        put(tree, filled[count], no_piece);
    }
}

static void try_side(Trials *trials, int side, bg_cell *scratch)
{
    const Values *values = trials->values;
    Tree *tree = &trials->tree;
    if (!TREE_TRY(tree, bg_position_set_side(tree->position, side, &tree->error)))
        return;
    for (bg_cell cell = 0; cell < values->cell_count && !trials->too_many_moves; cell++) {
        bg_piece resident = bg_position_piece(tree->position, cell);
        /* Taking an enemy's place might win for that reason alone. */
        if (resident.kind != BG_NONE && resident.side != side)
            continue;
        for (int kind = 0; kind < values->kind_count; kind++)
            if (!trials->too_many_moves && put(tree, cell, (bg_piece){side, kind, false, BG_NONE}))
                note_steps(trials, (bg_piece){side, kind, false, BG_NONE}, cell);
        put(tree, cell, resident);
    }
    for (int zone = 0; zone < MIN(bg_game_zone_count(values->game), MOST_ZONES); zone++)
        for (int kind = 0; kind < values->kind_count && !trials->too_many_moves; kind++)
            try_zone(trials, zone, (bg_piece){side, kind, false, BG_NONE}, scratch);
}

static void pass_on(const Trials *trials)
{
    int *prospects = trials->values->prospects;
    for (int pass = 0; pass < PASSES; pass++)
        FOR_EACH (step, &trials->steps) {
            int prize = trials->places[step->to].wins ? PRIZE_OF_A_WIN : step->prize;
            int share = prize ? (prize + prospects[step->to]) * PERCENT_OF_PRIZE
                              : prospects[step->to] * PERCENT_PASSED_ON;
            prospects[step->from] = MAX(prospects[step->from], share / 100);
        }
    FOR_EACH (step, &trials->steps)
        if (trials->places[step->to].wins)
            prospects[step->to] = PRIZE_OF_A_WIN;
}

static void count_race_steps(const Trials *trials)
{
    bool found = true;
    for (int steps = 1; found; steps++) {
        found = false;
        FOR_EACH (step, &trials->steps) {
            Place *from = &trials->places[step->from], *to = &trials->places[step->to];
            bool enters = steps == 1 && !from->in_goal && to->in_goal;
            bool goes_on = steps > 1 && from->in_goal == to->in_goal;
            if (!from->steps && (enters || (goes_on && !to->in_goal && to->steps == steps - 1)))
                found = (from->steps = steps);
            if (!to->steps && (enters || (goes_on && to->in_goal && from->steps == steps - 1)))
                found = (to->steps = steps);
        }
    }
}

static void reward_races(const Trials *trials, int count)
{
    int farthest = 0;
    for (const Place *place = trials->places; place < trials->places + count; place++)
        farthest = MAX(farthest, place->steps);
    for (int i = 0; i < count; i++) {
        const Place *place = &trials->places[i];
        int gone = farthest + (place->in_goal ? place->steps : -place->steps);
        trials->values->prospects[i] += place->steps ? gone * STEP_OF_A_RACE : 0;
    }
}

static bg_status run_trials(Trials *trials, const bg_position *start, int count, bg_cell *scratch,
                            bg_error *error)
{
    const Values *values = trials->values;
    TRY(tree_start(&trials->tree, start, error));
    clear_board(&trials->tree, values->cell_count);
    /* Where the game is over even so, nothing can be learnt. */
    if (tree_outcome(&trials->tree).end != BG_END_RULE)
        for (int side = 0; side < values->side_count; side++)
            try_side(trials, side, scratch);
    if (!trials->too_many_moves) {
        pass_on(trials);
        count_race_steps(trials);
        reward_races(trials, count);
    }
    return tree_status(&trials->tree, error);
}

bg_status find_prospects(Values *values, const bg_position *start, bg_error *error)
{
    int count = values->side_count * values->kind_count * values->cell_count;
    if (count > MOST_TRIALS || values->only_places)
        return BG_OK;
    bg_position *empty = NULL;
    if (!start)
        TRY(bg_position_new(values->game, "empty", &empty, error));
    Trials trials = {.values = values, .places = calloc((size_t)count + 1, sizeof(Place))};
    bg_cell *scratch = calloc((size_t)values->cell_count, sizeof *scratch);
    bg_status status = trials.places && scratch
                           ? run_trials(&trials, start ? start : empty, count, scratch, error)
                           : fail_memory(error);
    free(scratch);
    tree_destroy(&trials.tree);
    array_destroy(&trials.steps);
    free(trials.places);
    bg_position_free(empty);
    return status;
}
