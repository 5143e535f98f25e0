/* Following a straight line. The line is laid out in the rule's own coordinates as a run of unit
 * steps, and each step is turned by the frame that has been carried so far. A Step serves here as
 * the walker's state: a vertex, and the frame that it has there. */
#include "board/tables.h"

/* Like NO_STEP, this is past every real step. */
#define STOPPED (NO_STEP - 1)

enum { NORTH, EAST, SOUTH, WEST, UP, DOWN, STAY = -1 };

typedef struct {
    const bg_board *board;
    Branch *branch;
    StepFinder find; /* NULL for the table */
    void *data;
} Trace;

static inline Step advance(const Trace *trace, Step at, int direction)
{
    if (at >= STOPPED || direction == STAY)
        return at;
    const bg_board *board = trace->board;
    Frame frame = step_turn(at);
    direction = board->image[frame][direction];
    Step step = trace->find ? trace->find(trace->data, step_vertex(at), direction)
                            : board_step(board, step_vertex(at), direction);
    if (step == NO_STEP)
        return NO_STEP;
    return step_to(step_vertex(step), board->product[step_turn(step)][frame]);
}

static Step advance_twice(const Trace *trace, Step at, int first, int second)
{
    return advance(trace, advance(trace, at, first), second);
}

bool corner_advance(const bg_board *board, Corner *corner)
{
    Step step = board_step(board, corner->vertex, corner->a);
    if (step == NO_STEP)
        return false;
    int onward = board->lattice == &lattice_hex ? (2 * corner->b - corner->a + 6) % 6 : corner->b;
    *corner = (Corner){step_vertex(step), board->image[step_turn(step)][onward],
                       board_way_back(board, corner->a, step)};
    return true;
}

static int32_t corner_number(Corner corner)
{
    return (corner.vertex * MAX_DIRECTIONS + MIN(corner.a, corner.b)) * MAX_DIRECTIONS +
           MAX(corner.a, corner.b);
}

int32_t corner_identity(const bg_board *board, Corner corner)
{
    const int32_t own = corner_number(corner);
    int32_t least = own;
    Corner ways[] = {corner, {corner.vertex, corner.b, corner.a}};
    for (size_t i = 0; i < COUNT_OF(ways); i++)
        while (corner_advance(board, &ways[i]) && corner_number(ways[i]) != own)
            least = MIN(least, corner_number(ways[i]));
    return least;
}

bool branch_next_after(Branch *branch, int fixed)
{
    for (; branch->count > fixed; branch->count--)
        if (++branch->choices[branch->count - 1].taken < branch->choices[branch->count - 1].ways)
            return true;
    return false;
}

/* The branch's count if the fork is new. */
static int find_fork(const Branch *branch, int32_t fork)
{
    int i = 0;
    while (i < branch->count && branch->choices[i].fork != fork)
        i++;
    return i;
}

bool branch_has_met(const Branch *branch, int32_t fork)
{
    return branch && find_fork(branch, fork) < branch->count;
}

int branch_choose(Branch *branch, int32_t fork, int ways)
{
    const int i = branch ? find_fork(branch, fork) : MAX_BRANCH_POINTS;
    if (i == MAX_BRANCH_POINTS)
        return 0;
    if (i == branch->count) {
        branch->choices[branch->count++].fork = fork;
        branch->choices[i].taken = branch->choices[i].ways = 0;
    }
    branch->choices[i].ways = MAX(branch->choices[i].ways, ways);
    return branch->choices[i].taken % ways;
}

static Step agree(Step first, Step second)
{
    if (first == NO_STEP || second == NO_STEP)
        return MIN(first, second);
    return first == second ? first : STOPPED;
}

/* Passes the corner between faces a and b on both sides: by a then `after_a`, and by b then
 * `after_b`. */
static Step pass_corner(const Trace *trace, Step at, int a, int after_a, int b, int after_b)
{
    Step first = advance_twice(trace, at, a, after_a);
    Step second = advance_twice(trace, at, b, after_b);
    Step agreed = agree(first, second);
    if (agreed != STOPPED || !trace->board->branches || !trace->branch)
        return agreed;
    const uint8_t *image = trace->board->image[step_turn(at)];
    int32_t corner = corner_identity(trace->board, (Corner){step_vertex(at), image[a], image[b]});
    return branch_choose(trace->branch, corner, 2) ? second : first;
}

Ways corner_ways(const bg_board *board, Corner corner)
{
    const Trace trace = {.board = board};
    const Step at = step_to(corner.vertex, 0);
    Step first = advance_twice(&trace, at, corner.a, corner.b);
    Step second = advance_twice(&trace, at, corner.b, corner.a);
    if (board->lattice == &lattice_hex) {
        int past_a = (2 * corner.a - corner.b + 6) % 6, past_b = (2 * corner.b - corner.a + 6) % 6;
        Step by_a = pass_corner(&trace, at, corner.a, STAY, corner.b, past_a);
        Step by_b = pass_corner(&trace, at, corner.b, STAY, corner.a, past_b);
        if (by_a == STOPPED || by_b == STOPPED)
            return WAYS_DISAGREE;
    }
    if (first == NO_STEP || second == NO_STEP)
        return first == second ? WAYS_NONE : WAYS_ONE;
    return first == second ? WAYS_AGREE : WAYS_DISAGREE;
}

/* There are six ways round a corner in space, where lines never branch. */
static Step pass_solid_corner(const Trace *trace, Step at, const int faces[3])
{
    Step agreed = NO_STEP;
    for (int i = 0; i < 3; i++) {
        Step next = advance(trace, at, faces[i]);
        int a = faces[(i + 1) % 3], b = faces[(i + 2) % 3];
        agreed = agree(agreed, pass_corner(trace, next, a, b, b, a));
    }
    return agreed;
}

/* On a flat board of squares or cubes any route will do, so take one axis at a time. */
static inline Step follow_axes(const bg_board *board, Step at, Vector vector)
{
    const Trace *trace = &(Trace){.board = board};
    for (int left = abs(vector.x); left > 0 && at != NO_STEP; left--)
        at = advance(trace, at, vector.x > 0 ? EAST : WEST);
    for (int left = abs(vector.y); left > 0 && at != NO_STEP; left--)
        at = advance(trace, at, vector.y > 0 ? NORTH : SOUTH);
    for (int left = abs(vector.z); left > 0 && at != NO_STEP; left--)
        at = advance(trace, at, vector.z > 0 ? UP : DOWN);
    return at;
}

/* Along an axis of length n the line crosses faces at times 1/2n, 3/2n and so on. Times are kept
 * whole by scaling them, and faces that are crossed at the same time make a corner. */
static Step follow_through_squares(const Trace *trace, Step at, Vector vector)
{
    const int64_t lengths[] = {abs(vector.x), abs(vector.y), abs(vector.z)};
    const int directions[] = {vector.x > 0 ? EAST : WEST, vector.y > 0 ? NORTH : SOUTH,
                              vector.z > 0 ? UP : DOWN};
    const int64_t scale = MAX(lengths[0], 1) * MAX(lengths[1], 1) * MAX(lengths[2], 1);
    int64_t halves[3], times[3];
    for (int axis = 0; axis < 3; axis++)
        times[axis] = halves[axis] = lengths[axis] ? scale / lengths[axis] : INT64_MAX;
    for (;;) {
        int64_t now = MIN(MIN(times[0], times[1]), times[2]);
        if (now > 2 * scale || at >= STOPPED)
            return at;
        int faces[3] = {0}, count = 0;
        for (int axis = 0; axis < 3; axis++) {
            if (times[axis] == now) {
                faces[count++] = directions[axis];
                times[axis] += 2 * halves[axis];
            }
        }
        if (count == 1)
            at = advance(trace, at, faces[0]);
        else if (count == 2)
            at = pass_corner(trace, at, faces[0], faces[1], faces[1], faces[0]);
        else
            at = pass_solid_corner(trace, at, faces);
    }
}

/* A vector as `major` steps of `ahead` and no more than that, `minor`, of the next direction,
 * `near`. `far` is the direction on the other side of `ahead`. */
typedef struct {
    int ahead, near, far;
    int64_t major, minor;
} Bearing;

static Bearing hex_bearing(Vector vector)
{
    int64_t along = vector.y, beside = vector.x;
    int first = 0;
    for (; along < 0 || beside < 0; first++) {
        int64_t turned = along + beside;
        beside = -along;
        along = turned;
    }
    if (along >= beside)
        return (Bearing){first, (first + 1) % 6, (first + 5) % 6, along, beside};
    return (Bearing){(first + 1) % 6, first, (first + 2) % 6, beside, along};
}

/* The line leaves a hexagon by its face ahead, unless it passes outside one of that face's ends. */
static Step follow_through_hexagons(const Trace *trace, Step at, Vector vector)
{
    const Bearing line = hex_bearing(vector);
    int64_t ahead = 0, near = 0;
    while ((ahead != line.major || near != line.minor) && at < STOPPED) {
        int64_t offset = 3 * (line.major * near - line.minor * ahead);
        int64_t near_end = offset + line.major - line.minor;
        int64_t far_end = offset - line.major - 2 * line.minor;
        if (line.major == line.minor)
            at = pass_corner(trace, at, line.ahead, line.near, line.near, line.ahead);
        else if (near_end == 0)
            at = pass_corner(trace, at, line.ahead, STAY, line.near, line.far);
        else if (far_end == 0)
            at = pass_corner(trace, at, line.ahead, STAY, line.far, line.near);
        else
            at = advance(trace, at, near_end < 0 ? line.near : far_end > 0 ? line.far : line.ahead);
        ahead += near_end >= 0;
        near += (near_end < 0 || line.major == line.minor) - (far_end > 0);
    }
    return at;
}

static Step follow_line(const Trace *trace, Step at, Vector vector)
{
    if (trace->board->lattice == &lattice_hex)
        return follow_through_hexagons(trace, at, vector);
    return follow_through_squares(trace, at, vector);
}

static Spot land(const bg_board *board, Step at)
{
    if (at >= STOPPED)
        return spot_at(at == STOPPED ? CELL_STOPPED : CELL_EDGE, 0);
    if (step_vertex(at) >= board->cell_count)
        return spot_at(CELL_VOID, 0);
    return spot_at(step_vertex(at), step_turn(at));
}

Spot board_resolve(const bg_board *board, Spot from, Vector vector, Branch *branch)
{
    (void)sandbox_spend(1 + (abs(vector.x) + abs(vector.y) + abs(vector.z)) / 2);
    if (board->ports.items) {
        const Spot to = ports_resolve(&board->ports, from, vector, branch);
        return to.cell < board->cell_count ? to : spot_at(CELL_VOID, 0);
    }
    const Step at = step_to(from.cell, from.frame);
    if (board->is_flat && board->lattice != &lattice_hex)
        return land(board, follow_axes(board, at, vector));
    return land(board, follow_line(&(Trace){.board = board, .branch = branch}, at, vector));
}

Spot board_trace(const bg_board *board, Spot from, Vector vector, Branch *branch, StepFinder find,
                 void *data)
{
    const Trace trace = {board, branch, find, data};
    return land(board, follow_line(&trace, step_to(from.cell, from.frame), vector));
}
