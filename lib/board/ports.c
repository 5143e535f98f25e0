/* A vector is a run of steps in one or two of eight directions, which are numbered clockwise from
 * (0,1); the odd ones are diagonal. The first step leaves by a port that points its way. Each later
 * one goes straight on, back, or to one side of the step before. Several ports that fit are a fork.
 *
 * A fork is known by the rule's directions and not by the cell, so that a rule has few of them. */
#include "board/ports.h"

#include <math.h>

#include "board/tables.h"

/* A spot's course is the direction of its last step, with these. */
enum { COURSE_SET = 8, COURSE_OTHER_HAND = 16 };

enum { FORK_HAND, FORK_ORDER, FORK_START, FORK_TURN = FORK_START + 8 };

static const float slack = 1e-3F;

bg_status ports_init(Ports *ports, size_t vertex_count, size_t count, bg_error *error)
{
    ports->items = calloc(count + 1, sizeof *ports->items);
    ports->firsts = calloc(vertex_count + 1, sizeof *ports->firsts);
    if (!ports->items || !ports->firsts)
        return fail_memory(error);
    ports->count = count;
    FOR_EACH (port, ports)
        *port = (Port){.to = {BG_NONE, BG_NONE}, .ahead = {BG_NONE, BG_NONE}};
    return BG_OK;
}

void ports_destroy(Ports *ports)
{
    free(ports->items);
    free(ports->firsts);
    *ports = (Ports){0};
}

/* A frame of squares mirrors if it is 4 or more, and then makes so many quarter turns. */
static bool is_mirrored(Spot at)
{
    return at.frame >= 4;
}

static int bearing_of(Spot at, int direction)
{
    return (is_mirrored(at) ? -direction : direction) + 2 * at.frame;
}

/* From -4 to 4. */
static float turn_between(float from, float to)
{
    const float turn = to - from;
    return turn - 8 * floorf((turn + 4) / 8);
}

/* Which of a pair to take. If they differ, the next pair gets the other hand. */
static int choose_hand(Spot *at, const int32_t pair[2], Branch *branch)
{
    if (pair[HAND_LEFT] == pair[HAND_RIGHT])
        return HAND_LEFT;
    const bool other = at->course & COURSE_OTHER_HAND;
    at->course ^= COURSE_OTHER_HAND;
    return branch_choose(branch, FORK_HAND, 2) ^ other ^ is_mirrored(*at);
}

/* Some of a vertex's ports: those of one type, but for two, that lie within `reach` of a bearing.
 */
typedef struct {
    bool diagonal;
    float bearing, reach;
    int32_t except[2];
} Sector;

static bool sector_holds(const Sector *sector, const Ports *ports, int32_t index)
{
    const Port *port = &ports->items[index];
    return port->diagonal == sector->diagonal && index != sector->except[0] &&
           index != sector->except[1] &&
           fabsf(turn_between(sector->bearing, port->bearing)) <= sector->reach + slack;
}

static int sector_count(const Sector *sector, const Ports *ports, Vertex vertex)
{
    int count = 0;
    for (int32_t port = ports->firsts[vertex]; port < ports->firsts[vertex + 1]; port++)
        count += sector_holds(sector, ports, port);
    return count;
}

static int32_t sector_choose(const Sector *sector, const Ports *ports, Vertex vertex, int32_t fork,
                             Branch *branch)
{
    const int count = sector_count(sector, ports, vertex);
    if (!count)
        return BG_NONE;
    int32_t port = ports->firsts[vertex];
    for (int skipped = branch_choose(branch, fork, count);; port++)
        if (sector_holds(sector, ports, port) && !skipped--)
            return port;
}

/* The ports within 45 degrees of a direction; on a triangle that has none, the nearest. */
static int32_t port_toward(const Ports *ports, Spot at, int direction, Branch *branch)
{
    Sector sector = {direction % 2, (float)bearing_of(at, direction), 1, {BG_NONE, BG_NONE}};
    if (ports->surrounds && !sector_count(&sector, ports, at.cell))
        sector.reach = 5.0F / 3;
    return sector_choose(&sector, ports, at.cell, FORK_START + direction, branch);
}

static int32_t port_ahead(const Ports *ports, Spot *at, int32_t entry, Branch *branch)
{
    const int32_t *pair = ports->items[entry].ahead;
    return pair[choose_hand(at, pair, branch)];
}

/* A rule that has looked one way, and then looks the opposite way, looks along the same line. */
static int32_t first_port(const Ports *ports, Spot *at, int direction, Branch *branch)
{
    const int opposite = direction ^ 4;
    if (branch_has_met(branch, FORK_START + opposite) &&
        !branch_has_met(branch, FORK_START + direction)) {
        const int32_t behind = port_toward(ports, *at, opposite, branch);
        if (behind != BG_NONE)
            return port_ahead(ports, at, behind, branch);
    }
    return port_toward(ports, *at, direction, branch);
}

/* A right angle takes in all of one side. The turns by 45 and 135 degrees share a side, and the
 * second has what lies just abeam. */
static int32_t next_port(const Ports *ports, Spot *at, int direction, Branch *branch)
{
    const int32_t entry = ports->firsts[at->cell] + at->port;
    const Port *in = &ports->items[entry];
    const int last = at->course % 8, turn = (direction - last + 12) % 8 - 4;
    if (turn == 0)
        return port_ahead(ports, at, entry, branch);
    if (turn == -4)
        return entry;
    const float middle = abs(turn) == 1 ? 1 - slack : (float)abs(turn);
    const Sector sector = {
        .diagonal = direction % 2,
        .bearing = in->bearing + 4 + ((turn < 0) != is_mirrored(*at) ? -middle : middle),
        .reach = abs(turn) == 1 ? middle : (float)(2 - abs(turn) % 2),
        .except = {entry,
                   in->ahead[HAND_LEFT] == in->ahead[HAND_RIGHT] ? in->ahead[HAND_LEFT] : BG_NONE},
    };
    return sector_choose(&sector, ports, at->cell, FORK_TURN + 8 * last + direction, branch);
}

/* The frame that arrives is the one in which `direction` is nearest to the way that the step goes.
 */
static Spot take_step(const Ports *ports, Spot at, int direction, Branch *branch)
{
    const int32_t out = at.course ? next_port(ports, &at, direction, branch)
                                  : first_port(ports, &at, direction, branch);
    if (out == BG_NONE)
        return spot_at(CELL_EDGE, 0);
    const Port *port = &ports->items[out];
    const int hand = choose_hand(&at, port->to, branch);
    if (port->to[hand] == BG_NONE)
        return spot_at(CELL_EDGE, 0);
    const Port *in = &ports->items[port->to[hand]];
    const bool mirrored = is_mirrored(at) != port->mirrors[hand];
    const float turn = in->bearing + 4 - (float)(mirrored ? -direction : direction);
    return (Spot){in->vertex, (Frame)(4 * mirrored + (int)((turn + 17 - slack) / 2) % 4),
                  (uint8_t)(COURSE_SET | (at.course & COURSE_OTHER_HAND) | direction),
                  (uint16_t)(port->to[hand] - ports->firsts[in->vertex])};
}

static int direction_of(int x, int y)
{
    static const int directions[3][3] = {{5, 6, 7}, {4, 0, 0}, {3, 2, 1}};
    return directions[1 + (x > 0) - (x < 0)][1 + (y > 0) - (y < 0)];
}

/* An oblique vector is its straight steps and then its diagonal ones, or the other way round. */
Spot ports_resolve(const Ports *ports, Spot from, Vector vector, Branch *branch)
{
    const int x = abs(vector.x), y = abs(vector.y);
    const int counts[] = {abs(x - y), MIN(x, y)};
    const int directions[] = {x > y ? direction_of(vector.x, 0) : direction_of(0, vector.y),
                              direction_of(vector.x, vector.y)};
    const int first = counts[0] && counts[1] ? branch_choose(branch, FORK_ORDER, 2) : 0;
    for (int run = 0; run < 2; run++)
        for (int left = counts[run ^ first]; left && from.cell >= 0; left--)
            from = take_step(ports, from, directions[run ^ first], branch);
    return from;
}
