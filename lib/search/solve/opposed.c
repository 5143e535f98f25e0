/* Play against every defence: a search in which the attacker needs one move that works, and the
 * defender one that refutes. Nothing is pruned, so only the order of the moves decides the cost.
 *
 * For a position with the attacker to move, the table holds the greatest length that is known to
 * fail and the least that is known to succeed. */
#include "search/solve/solver.h"

enum { NOT_KNOWN = 0xFF, MOST_HISTORY = 1 << 12, RANK_OF_REPLY = MOST_HISTORY / 8 };

bool must_mate(Solver *solver)
{
    return solver->stipulation.play == PLAY_REFLEX && count_aims(solver, 1);
}

static int32_t *history_of(Solver *solver, size_t index, int plies)
{
    const bg_moves *moves = tree_list(&solver->tree);
    uint32_t cells = (uint32_t)bg_move_from(moves, index) * 67 + (uint32_t)bg_move_to(moves, index);
    return &solver->history[(cells + (uint32_t)plies * 4519) % SOLVER_HISTORY];
}

static int32_t count_replies(Tree *tree, size_t index)
{
    if (!tree_make(tree, index))
        return 0;
    size_t count = tree_fill(tree, bg_position_moves);
    tree_undo(tree);
    return (int32_t)MIN(count, 1U << 16);
}

/* Pushes this ply's moves. Those that have done well come first, and far from the end, where it is
 * worth a look, those that leave few replies. */
static bool rank_moves(Solver *solver, size_t count, int plies)
{
    Tree *tree = &solver->tree;
    if (!array_reserve(&solver->ranked, count)) {
        tree_run_out_of_memory(tree);
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        int32_t rank = *history_of(solver, i, plies);
        if (plies >= 4)
            rank -= count_replies(tree, i) * RANK_OF_REPLY;
        solver->ranked.items[solver->ranked.count++] = (Ranked){(uint32_t)i, rank};
    }
    return true;
}

/* Pops the best of the moves from `first` on. */
static size_t take_best(Solver *solver, size_t first)
{
    Ranked *last = &solver->ranked.items[--solver->ranked.count], *best = last;
    for (Ranked *move = &solver->ranked.items[first]; move < last; move++)
        best = move->rank > best->rank ? move : best;
    size_t index = best->index;
    *best = *last;
    return index;
}

/* Whether a move of this ply's list gets what its side wants. `plies` is the most that are left,
 * that move included. */
static bool any_move_works(Solver *solver, size_t count, int plies, int n,
                           bool (*works)(Solver *solver, int n))
{
    size_t first = solver->ranked.count;
    bool found = false;
    if (!rank_moves(solver, count, plies))
        return false;
    while (!found && solver->ranked.count > first) {
        size_t index = take_best(solver, first);
        if (!tree_make(&solver->tree, index))
            break;
        found = works(solver, n);
        tree_undo(&solver->tree);
        int32_t *history = history_of(solver, index, plies);
        *history += ((found ? MOST_HISTORY : -MOST_HISTORY) - *history) / 8;
    }
    solver->ranked.count = first;
    return found;
}

static int plies_of_attack(const Solver *solver, int n)
{
    return 2 * n - (solver->stipulation.play == PLAY_DIRECT);
}

static bool attack_works_now(Solver *solver, int n)
{
    if (solver->stipulation.play == PLAY_DIRECT && n == 1)
        return count_aims(solver, 1);
    if (must_mate(solver))
        return false;
    size_t count = tree_fill(&solver->tree, bg_position_moves);
    return any_move_works(solver, count, plies_of_attack(solver, n), n - 1, defence_fails);
}

/* Shorter lengths are tried first: they cost little, and a short proof saves a long one. */
bool attack_succeeds(Solver *solver, int n)
{
    uint64_t key = bg_position_key(solver->tree.position), known = NOT_KNOWN << 8;
    table_find(&solver->table, key, &known);
    int fails = (int)(known & 0xFF), succeeds = (int)(known >> 8);
    if (n <= fails || n >= succeeds)
        return n >= succeeds;
    while (fails < n && succeeds > n) {
        if (attack_works_now(solver, fails + 1))
            succeeds = fails + 1;
        else
            fails++;
    }
    table_store(&solver->table, key, (uint64_t)(succeeds << 8 | fails), MIN(n, succeeds));
    return n >= succeeds;
}

static bool refutes(Solver *solver, int n)
{
    if (solver->stipulation.play == PLAY_SELF && tree_in_check(&solver->tree) &&
        aim_is_reached(solver))
        return false;
    return n == 0 || !attack_succeeds(solver, n);
}

static bool all_give_check(Tree *tree, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!tree_gives_check(tree, i))
            return false;
    return true;
}

bool defence_fails(Solver *solver, int n)
{
    Tree *tree = &solver->tree;
    Play play = solver->stipulation.play;
    if (must_mate(solver))
        return true;
    if (n == 0 && play != PLAY_SELF)
        return play == PLAY_DIRECT && aim_is_reached(solver);
    size_t count = tree_fill(tree, bg_position_moves);
    if (!count)
        return play == PLAY_DIRECT && tree_outcome(tree).end == solver->stipulation.aim;
    if (n == 0 && !all_give_check(tree, count))
        return false;
    return !any_move_works(solver, count, plies_of_attack(solver, n) + 1, n, refutes);
}

bool attack_works(Solver *solver, size_t index, int n)
{
    if (!tree_make(&solver->tree, index))
        return false;
    bool works = false;
    for (int left = 0; left < n && !works; left++)
        works = defence_fails(solver, left);
    tree_undo(&solver->tree);
    return works;
}
