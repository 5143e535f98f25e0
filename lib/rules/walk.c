#include "rules/walk.h"

static void walk_from(Walk *walk, int index);

/* Whether `step` goes straight on from a line that has come by `so_far`. */
static bool goes_straight_on(Vector so_far, Vector step)
{
    int64_t x = so_far.x, y = so_far.y, z = so_far.z;
    return x * step.y == y * step.x && y * step.z == z * step.y && x * step.z == z * step.x &&
           x * step.x + y * step.y + z * step.z >= 0;
}

/* Moves a mark on from its cell. It is written in place, since copying a fresh Mark stalls the
 * processor. */
static void add_vector(Walk *walk, Mark *mark, Vector vector)
{
    if (mark->spot.cell >= 0 && !vector_is_zero(vector))
        mark->spot = board_resolve(walk->board, mark->spot, vector, &walk->branch);
    mark->vector = vector_add(mark->vector, vector);
}

void walk_locate(Walk *walk, const Point *point, Mark *out)
{
    *out = walk->marks[point->mark];
    add_vector(walk, out, point->offset);
    if (point->link && out->spot.cell >= 0)
        out->spot = board_follow_link(walk->board, point->link - 1, walk->side, out->spot,
                                      point->mark, &walk->branch);
    add_vector(walk, out, point->onward);
}

/* Takes a line's next step. On a lattice each of its cells is resolved from `base`, as a leap is:
 * going on from the mark is a short cut to the same. Elsewhere it goes from cell to cell. */
static void advance(Walk *walk, const Mark *base, Vector step, Mark *mark)
{
    const bg_board *board = walk->board;
    const Vector so_far = vector_subtract(mark->vector, base->vector);
    if (mark->spot.cell >= 0 &&
        (goes_straight_on(so_far, step) || board_is_flat(board) || !board_is_lattice(board)))
        mark->spot = board_resolve(board, mark->spot, step, &walk->branch);
    else if (base->spot.cell >= 0 && board_is_lattice(board))
        mark->spot = board_resolve(board, base->spot, vector_add(so_far, step), &walk->branch);
    mark->vector = vector_add(mark->vector, step);
}

/* A line that starts where there is no cell is measured from the mark that its start is named
 * from, so that it can begin beyond a hole. */
static const Mark *base_of(const Walk *walk, const Line *line, const Mark *start)
{
    return start->spot.cell < 0 && point_is_simple(line->from) ? &walk->marks[line->from.mark]
                                                               : start;
}

static bool passes_gap(Walk *walk, const Mark *gap)
{
    static const Test exists = {.type = TEST_OFF, .negated = true, .zone = BG_NONE};
    bool held = walk->asks_of_gaps && walk->test(walk, &exists, gap);
    walk->depth += held;
    return held;
}

static bool passes(Walk *walk, const Test *test)
{
    Mark at;
    walk_locate(walk, &test->point, &at);
    if (at.spot.cell < 0 && test->type != TEST_OFF)
        return passes_gap(walk, &at);
    bool held = walk->test(walk, test, &at);
    walk->depth += held;
    return held;
}

static bool may_pass_over(Walk *walk, const Line *line)
{
    for (int i = 0; i < line->over_count; i++)
        if (!passes(walk, &line->over[i]))
            return false;
    return true;
}

static bool is_back_at(const Mark *start, const Line *line, const Mark *mark)
{
    return mark->spot.cell == start->spot.cell && mark->spot.frame == start->spot.frame &&
           (mark->count % 2 == 0 || vector_equal(line->steps[0], line->steps[1]));
}

/* A bent line on a curved board need never come back to its start. It gets as many steps as a
 * straight one could take. */
static int longest_line(const bg_board *board)
{
    return 2 * bg_board_cell_count(board) * board_lattice(board)->frame_count;
}

static bool may_spend(Walk *walk, int work)
{
    if (!sandbox_spend(work))
        walk->stop = walk->out_of_memory = true;
    return !walk->stop;
}

static bool may_step(Walk *walk)
{
    if (++walk->steps > MOST_WALK_STEPS)
        walk->stop = walk->too_long = walk->out_of_memory = true;
    return may_spend(walk, 1);
}

static void walk_on_cell(Walk *walk, const Line *line, int index, Cell cell)
{
    walk->marks[line->mark] =
        (Mark){.spot = spot_at(cell, board_forward(walk->board, walk->side, cell)), .count = cell};
    if (may_step(walk))
        walk_from(walk, index + 1);
}

static void walk_anywhere(Walk *walk, const Line *line, int index)
{
    for (Cell cell = 0; cell < bg_board_cell_count(walk->board) && !walk->stop; cell++)
        walk_on_cell(walk, line, index, cell);
}

/* The board is a game's, and so has no more cells than a set. */
__attribute__((noinline)) static void walk_chosen(Walk *walk, const Line *line, int index)
{
    const int count = bg_board_cell_count(walk->board), words = (count + 63) / 64;
    uint64_t cells[MAX_GAME_CELLS / 64];
    for (int i = 0; i < words; i++)
        cells[i] = UINT64_MAX >> MAX(64 * (i + 1) - count, 0);
    walk->choose(walk, &walk->rule->clauses[index], cells);
    for (int i = 0; i < words; i++)
        for (uint64_t bits = cells[i]; bits; bits &= bits - 1)
            walk_on_cell(walk, line, index, 64 * i + __builtin_ctzll(bits));
}

static bool may_end(const Walk *walk, const Line *line, Cell cell)
{
    return !line->meets || cell == walk->marks[line->meets].spot.cell;
}

static void walk_line(Walk *walk, const Line *line, int index)
{
    int least = line->same_as ? walk->marks[line->same_as].count : line->least;
    int most = line->same_as ? least : line->most;
    if (most == UNLIMITED)
        most = MAX(least, longest_line(walk->board));
    const Mark start = walk_point(walk, line->from);
    const Mark *base = base_of(walk, line, &start);
    Mark *mark = &walk->marks[line->mark];
    *mark = start;
    mark->count = 0;
    if (least == 0 && start.spot.cell >= 0 && may_end(walk, line, start.spot.cell))
        walk_from(walk, index + 1);
    for (int count = 1; count <= most && may_step(walk); count++) {
        advance(walk, base, line->steps[(count - 1) % 2], mark);
        mark->count = count;
        Cell cell = mark->spot.cell;
        if (cell < 0 && passes_gap(walk, mark) && cell == CELL_VOID)
            continue;
        if (cell < 0 || (cell == walk->marks[MARK_ORIGIN].spot.cell && !line->lifted))
            return;
        if (count >= least && may_end(walk, line, cell))
            walk_from(walk, index + 1);
        if (count == most || is_back_at(&start, line, mark) || !may_pass_over(walk, line))
            return;
    }
}

static bool push_effect(Walk *walk, const Result *result, Effect effect)
{
    effect.type = (uint8_t)result->type;
    effect.side = (uint8_t)result->side;
    effect.kind = result->kind;
    if (array_push(walk->effects, effect))
        return true;
    walk->stop = walk->out_of_memory = true;
    return false;
}

static bool push_move(Walk *walk, const Result *result, const Mark *from)
{
    Mark to;
    walk_locate(walk, &result->to, &to);
    if (to.spot.cell < 0)
        return false;
    if (to.spot.cell == from->spot.cell &&
        (result->lifted || !vector_equal(to.vector, from->vector)))
        return result->lifted;
    Effect effect = {.cell = from->spot.cell, .to = to.spot.cell};
    if (to.spot.frame != from->spot.frame) {
        const Lattice *lattice = board_lattice(walk->board);
        effect.frame =
            frame_compose(lattice, to.spot.frame, frame_inverse(lattice, from->spot.frame));
    }
    return push_effect(walk, result, effect);
}

static bool push_late(Walk *walk, const Result *result, Cell cell)
{
    const Cell to = result->home ? TO_HOME : walk_cell(walk, result->to);
    return (result->home || to >= 0) && push_effect(walk, result, (Effect){.cell = cell, .to = to});
}

static bool push_on_passed_cells(Walk *walk, const Result *result)
{
    const Clause *clause = walk->rule->clauses;
    while (clause->type != CLAUSE_LINE || clause->line.mark != result->point.mark)
        clause++;
    const Mark start = walk_point(walk, clause->line.from);
    const Mark *base = base_of(walk, &clause->line, &start);
    Mark at = start;
    for (int count = 1; count < walk->marks[result->point.mark].count; count++) {
        advance(walk, base, clause->line.steps[(count - 1) % 2], &at);
        if (at.spot.cell >= 0 && !push_effect(walk, result, (Effect){.cell = at.spot.cell}))
            return false;
    }
    return true;
}

static bool push_result(Walk *walk, const Result *result)
{
    if (result->passed)
        return push_on_passed_cells(walk, result);
    Mark at;
    walk_locate(walk, &result->point, &at);
    if (at.spot.cell < 0)
        return false;
    if (result->type == BG_RESULT_MOVE)
        return push_move(walk, result, &at);
    if (result_has(result->type, RESULT_LATE))
        return push_late(walk, result, at.spot.cell);
    return push_effect(walk, result, (Effect){.cell = at.spot.cell});
}

/* Walks the clauses from `index` on, and leaves the depth and the effects as it found them. */
static void walk_from(Walk *walk, int index)
{
    const int depth = walk->depth;
    const size_t effect_count = walk->effects->count;
    for (bool alive = true; alive && may_spend(walk, 1); index++) {
        if (index == walk->rule->clause_count) {
            walk->found(walk);
            break;
        }
        const Clause *clause = &walk->rule->clauses[index];
        if (clause->type == CLAUSE_LINE) {
            (!clause->line.anywhere ? walk_line
             : walk->choose         ? walk_chosen
                                    : walk_anywhere)(walk, &clause->line, index);
            break;
        }
        alive = clause->type == CLAUSE_TEST ? passes(walk, &clause->test)
                                            : push_result(walk, &clause->result);
    }
    walk->depth = depth;
    walk->effects->count = effect_count;
}

static void walk_clauses(Walk *walk, const Rule *rule, bool asks_of_gaps)
{
    walk->asks_of_gaps = asks_of_gaps;
    walk->rule = rule;
    walk->depth = 0;
    walk->first_effect = walk->effects->count;
    walk_from(walk, 0);
}

static void walk_branches(Walk *walk, const Rule *rule, Spot origin, bool asks_of_gaps)
{
    walk->marks[MARK_ORIGIN] = (Mark){.spot = origin};
    walk->branch.count = 0;
    walk->steps = 0;
    do
        walk_clauses(walk, rule, asks_of_gaps);
    while (walk->branch.count && !walk->stop && branch_next(&walk->branch));
}

void walk_begin(Walk *walk, const bg_board *board, int side, Effects *effects, WalkTest *test,
                WalkFound *found)
{
    walk->board = board;
    walk->side = side;
    walk->effects = effects;
    walk->test = test;
    walk->found = found;
    walk->choose = NULL;
    walk->stop = walk->too_long = walk->out_of_memory = false;
    walk->steps = 0;
}

void walk_begin_amending(Walk *walk, Walk *amended, WalkTest *test, WalkFound *found)
{
    walk_begin(walk, amended->board, amended->side, amended->effects, test, found);
    walk->marks[MARK_ORIGIN] = amended->marks[MARK_ORIGIN];
    walk->marks[MARK_TO] = walk_point(amended, amended->rule->to);
}

/* On a lattice an amendment passes each corner as its move did. Elsewhere a fork is a choice among
 * a cell's neighbours, and an amendment looks at them all. */
void walk_amendment(Walk *walk, const Rule *rule)
{
    const int fixed = board_is_lattice(walk->board) ? walk->branch.count : 0;
    walk->branch.count = fixed;
    do
        walk_clauses(walk, rule, false);
    while (!walk->stop && branch_next_after(&walk->branch, fixed));
    walk->branch.count = fixed;
}

void walk_rule(Walk *walk, const Rule *rule, Spot origin)
{
    walk_branches(walk, rule, origin, false);
}

void walk_rule_past_gaps(Walk *walk, const Rule *rule, Spot origin)
{
    walk_branches(walk, rule, origin, true);
}
