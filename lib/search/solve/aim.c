/* The last ply of a problem, where most of a solver's time goes. */
#include "search/solve/solver.h"

bool aim_is_reached(Solver *solver)
{
    Tree *tree = &solver->tree;
    return !tree_fill(tree, bg_position_moves) && tree_outcome(tree).end == solver->stipulation.aim;
}

uint64_t count_aims(Solver *solver, uint64_t most)
{
    Tree *tree = &solver->tree;
    bool mate = solver->stipulation.aim == BG_END_CHECKMATE;
    size_t count = tree_fill(tree, bg_position_moves);
    uint64_t found = 0;
    for (size_t i = 0; i < count && found < most; i++)
        if ((!mate || tree_gives_check(tree, i)) && tree_make(tree, i)) {
            found += aim_is_reached(solver);
            tree_undo(tree);
        }
    return found;
}
