/* Play in which nobody resists. A position's solutions are counted once for each number of plies
 * that is left, so the work grows with the positions and not with the orders of moves. */
#include "search/solve/solver.h"

int help_plies(const Stipulation *stipulation)
{
    if (stipulation->play == PLAY_HELP)
        return 2 * stipulation->length;
    return stipulation->length + (stipulation->play == PLAY_SERIES_HELP);
}

static bool series_goes_on(const Solver *solver, int left)
{
    Play play = solver->stipulation.play;
    return play != PLAY_HELP && left > (play == PLAY_SERIES_HELP);
}

bool help_make(Solver *solver, size_t index, int left)
{
    Tree *tree = &solver->tree;
    if (!tree_make(tree, index))
        return false;
    if (!series_goes_on(solver, left) || (!tree_in_check(tree) && tree_make_null(tree)))
        return true;
    tree_undo(tree);
    return false;
}

void help_undo(Solver *solver, int left)
{
    if (series_goes_on(solver, left))
        tree_undo(&solver->tree);
    tree_undo(&solver->tree);
}

uint64_t count_helps_after(Solver *solver, size_t index, int left)
{
    if (!help_make(solver, index, left))
        return 0;
    uint64_t count = count_helps(solver, left);
    help_undo(solver, left);
    return count;
}

static uint64_t count_by_move(Solver *solver, int left)
{
    size_t count = tree_fill(&solver->tree, bg_position_moves);
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++)
        total = add_counts(total, count_helps_after(solver, i, left - 1));
    return total;
}

uint64_t count_helps(Solver *solver, int left)
{
    if (left == 0)
        return aim_is_reached(solver);
    uint64_t key = hash_mix(bg_position_key(solver->tree.position), (uint64_t)left), total;
    if (!table_find(&solver->table, key, &total)) {
        total = left == 1 ? count_aims(solver, UINT64_MAX) : count_by_move(solver, left);
        table_store(&solver->table, key, total, left);
    }
    return total;
}
