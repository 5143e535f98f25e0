/* Unfolding a mesh into a net. Each face becomes a regular polygon with edges of length 1, and is
 * laid against a neighbour unless it would overlap another. What does not fit starts an island. */
#include <math.h>

#include "board/mesh/mesh.h"
#include "board/outlines.h"

/* Laid faces are listed under each square of this size that their circle's box meets. */
static const double square_size = 2;

typedef struct {
    Vertex face;
    int32_t next; /* 1 more than the next entry of the same list, or 0 */
} Entry;

typedef struct {
    const bg_board *board;
    Outlines *outlines;
    Dot *centres;
    Vertex *queue;
    size_t queued;
    int32_t *lists; /* hashed by island and square */
    size_t list_count;
    ARRAY(Entry) entries;
    bool failed;
} Net;

static const Chain *chain_of(const Net *net, Vertex face)
{
    return &net->board->skeleton.chains.items[face];
}

static Dot toward(Dot from, double bearing, double distance)
{
    return (Dot){from.x + distance * sin(bearing), from.y + distance * cos(bearing)};
}

static double inradius(const Chain *face)
{
    return 0.5 / tan(M_PI / face->count);
}

/* `bearing` is that of the middle of edge 0, clockwise from up. */
static void set_corners(Net *net, Vertex face, Dot centre, double bearing)
{
    const Chain *chain = chain_of(net, face);
    const double half = M_PI / chain->count;
    net->centres[face] = centre;
    for (int i = 0; i < chain->count; i++)
        net->outlines->corners[chain->first + i] =
            toward(centre, bearing + (2 * i - 1) * half, 0.5 / sin(half));
}

/* Whether some edge of one face has all of the other beyond it. */
static bool keeps_out(const Net *net, const Chain *own, const Chain *other)
{
    const Dot *corners = net->outlines->corners;
    for (int i = 0; i < own->count; i++) {
        const Dot a = corners[own->first + i], b = corners[own->first + (i + 1) % own->count];
        const Dot *at = corners + other->first, *end = at + other->count;
        while (at < end && (b.x - a.x) * (at->y - a.y) - (b.y - a.y) * (at->x - a.x) > -1e-6)
            at++;
        if (at == end)
            return true;
    }
    return false;
}

static bool list_overlaps(const Net *net, int32_t list, Vertex face, int island)
{
    for (; list && net->entries.items; list = net->entries.items[list - 1].next) {
        const Vertex other = net->entries.items[list - 1].face;
        if (net->outlines->cells[other].island == island &&
            !keeps_out(net, chain_of(net, face), chain_of(net, other)) &&
            !keeps_out(net, chain_of(net, other), chain_of(net, face)))
            return true;
    }
    return false;
}

/* Whether a face is clear of the others in its island; or with `enter`, lists it. */
static bool visit_squares(Net *net, Vertex face, int island, bool enter)
{
    const double radius = 0.5 / sin(M_PI / chain_of(net, face)->count);
    const Dot at = net->centres[face];
    const long left = lround((at.x - radius) / square_size),
               low = lround((at.y - radius) / square_size);
    for (long x = left; x <= lround((at.x + radius) / square_size); x++) {
        for (long y = low; y <= lround((at.y + radius) / square_size); y++) {
            const uint64_t hash =
                hash_mix(hash_mix(hash_mix(0, (uint64_t)island), (uint64_t)x), (uint64_t)y);
            int32_t *list = &net->lists[hash % net->list_count];
            if (!enter && list_overlaps(net, *list, face, island))
                return false;
            if (enter && array_push(&net->entries, (Entry){face, *list}))
                *list = (int32_t)net->entries.count;
            else if (enter)
                net->failed = true;
        }
    }
    return true;
}

static void try_to_lay(Net *net, Vertex face, int island, Dot centre, double bearing)
{
    set_corners(net, face, centre, bearing);
    if (!visit_squares(net, face, island, false))
        return;
    visit_squares(net, face, island, true);
    net->outlines->cells[face].island = island;
    net->queue[net->queued++] = face;
}

static void lay_neighbours(Net *net, Vertex face)
{
    const Ports *ports = &net->board->ports;
    const Chain *chain = chain_of(net, face);
    const Dot *corners = net->outlines->corners + chain->first;
    for (int i = 0; i < chain->count; i++) {
        const Port *port = &ports->items[ports->firsts[face] + 2 * i];
        const Vertex other = ports_beyond(ports, port);
        if (other == BG_NONE || port->mirrors[HAND_LEFT] ||
            net->outlines->cells[other].island != BG_NONE)
            continue;
        const Chain *next = chain_of(net, other);
        const Dot a = corners[i], b = corners[(i + 1) % chain->count];
        const double out = atan2(a.y - b.y, b.x - a.x);
        const int entry = port->to[HAND_LEFT] / 2 - next->first;
        try_to_lay(net, other, net->outlines->cells[face].island,
                   toward(net->centres[face], out, inradius(chain) + inradius(next)),
                   out + M_PI - 2 * M_PI * entry / next->count);
    }
}

static void lay_islands(Net *net)
{
    Outlines *outlines = net->outlines;
    const Vertex count = net->board->vertex_count;
    outlines->island_count = 0;
    for (Vertex face = 0; face < count; face++)
        outlines->cells[face].island = BG_NONE;
    for (Vertex face = 0; face < count; face++) {
        if (outlines->cells[face].island != BG_NONE)
            continue;
        size_t next = net->queued;
        try_to_lay(net, face, outlines->island_count++, (Dot){0, 0}, 0);
        for (; next < net->queued; next++)
            lay_neighbours(net, net->queue[next]);
    }
}

bg_status mesh_unfold(const bg_board *board, Outlines *outlines, bg_error *error)
{
    const size_t count = (size_t)board->vertex_count;
    Net net = {board, outlines, .list_count = board->skeleton.members.count};
    net.centres = arena_alloc(&outlines->arena, count, sizeof *net.centres);
    net.queue = arena_alloc(&outlines->arena, count, sizeof *net.queue);
    net.lists = arena_alloc(&outlines->arena, net.list_count, sizeof *net.lists);
    if (!net.centres || !net.queue || !net.lists)
        return fail_memory(error);
    lay_islands(&net);
    array_destroy(&net.entries);
    return net.failed ? fail_memory(error) : BG_OK;
}
