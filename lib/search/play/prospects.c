/* What a piece gains by standing near a promotion, or near a cell on which it wins the game.
 *
 * Each piece is put on each cell of a board that is otherwise as bare as the game's endings allow.
 * A move that promotes or wins gives its origin a share of the prize, and every move before it
 * passes on a share of that. */
#include "search/play/values.h"
#include "search/tree.h"

enum {
    MOST_TRIALS = 1 << 14, /* of a piece on a cell: larger games go without prospects */
    PRIZE_OF_A_WIN = 12 * UNIT,
    PERCENT_OF_PRIZE = 25,
    PERCENT_PASSED_ON = 55,
    PASSES = 12
};

/* A move, by the prospect_index of its two ends, and what the piece gains by a change of kind. */
typedef struct {
    int from, to, prize;
} Step;

typedef struct {
    Values *values;
    Tree tree;
    ARRAY(Step) steps;
    bool *wins; /* by prospect_index */
} Trials;

static const bg_piece no_piece = {BG_NONE, BG_NONE, false, 0};

/* False if the game does not let the piece stand there. */
static bool put(Tree *tree, bg_cell cell, bg_piece piece)
{
    bg_status status = bg_position_set_piece(tree->position, cell, piece, NULL);
    if (status == BG_ERROR_MEMORY)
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

static void note_steps(Trials *trials, bg_piece piece, bg_cell from)
{
    const Values *values = trials->values;
    Tree *tree = &trials->tree;
    int here = prospect_index(values, piece.side, piece.kind, from);
    size_t count = tree_fill(tree, bg_position_moves);
    if (!count) {
        bg_outcome outcome = tree_outcome(tree);
        trials->wins[here] = outcome.end == BG_END_RULE && outcome.winner == piece.side;
    }
    for (size_t i = 0; i < count; i++) {
        bg_cell to = bg_move_to(tree_list(tree), i);
        if (bg_move_from(tree_list(tree), i) != from || to == BG_NONE || !tree_make(tree, i))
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

static void try_side(Trials *trials, int side)
{
    const Values *values = trials->values;
    Tree *tree = &trials->tree;
    if (!TREE_TRY(tree, bg_position_set_side(tree->position, side, &tree->error)))
        return;
    for (bg_cell cell = 0; cell < values->cell_count; cell++) {
        bg_piece resident = bg_position_piece(tree->position, cell);
        /* Taking an enemy's place might win for that reason alone. */
        if (resident.kind != BG_NONE && resident.side != side)
            continue;
        for (int kind = 0; kind < values->kind_count; kind++)
            if (put(tree, cell, (bg_piece){side, kind, false, BG_NONE}))
                note_steps(trials, (bg_piece){side, kind, false, BG_NONE}, cell);
        put(tree, cell, resident);
    }
}

static void pass_on(const Trials *trials)
{
    int *prospects = trials->values->prospects;
    for (int pass = 0; pass < PASSES; pass++)
        FOR_EACH (step, &trials->steps) {
            int prize = trials->wins[step->to] ? PRIZE_OF_A_WIN : step->prize;
            int share = prize ? (prize + prospects[step->to]) * PERCENT_OF_PRIZE
                              : prospects[step->to] * PERCENT_PASSED_ON;
            prospects[step->from] = MAX(prospects[step->from], share / 100);
        }
    FOR_EACH (step, &trials->steps)
        if (trials->wins[step->to])
            prospects[step->to] = PRIZE_OF_A_WIN;
}

static bg_status run_trials(Trials *trials, const bg_position *start, bg_error *error)
{
    const Values *values = trials->values;
    TRY(tree_start(&trials->tree, start, error));
    clear_board(&trials->tree, values->cell_count);
    /* Where the game is over even so, nothing can be learnt. */
    if (tree_outcome(&trials->tree).end != BG_END_RULE)
        for (int side = 0; side < values->side_count; side++)
            try_side(trials, side);
    pass_on(trials);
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
    Trials trials = {.values = values, .wins = calloc((size_t)count + 1, sizeof(bool))};
    bg_status status =
        trials.wins ? run_trials(&trials, start ? start : empty, error) : fail_memory(error);
    tree_destroy(&trials.tree);
    array_destroy(&trials.steps);
    free(trials.wins);
    bg_position_free(empty);
    return status;
}
