/* Castling and drops. Both depend on where a cell lies, which rules learn from zones. The names of
 * these zones hold a space, so that none is also the name of a definition's own. */
#include <stdio.h>

#include "text/betza/expansion.h"

enum { ZONE_NAME_SIZE = 64 };

/* Whether the rank ends within `inset` cells, going right or left: at an edge, a void or the seam
 * that joins the last file to the first. */
static bool near_rank_end(const bg_board *board, int side, Cell cell, int way, int inset)
{
    Spot spot = spot_at(cell, board_forward(board, side, cell));
    for (int i = 0; i <= inset; i++) {
        Branch branch = {0};
        Spot next = board_resolve(board, spot, (Vector){way, 0, 0}, &branch);
        if (next.cell < 0 ||
            abs(board_file(board, next.cell, false) - board_file(board, spot.cell, false)) > 1)
            return true;
        spot = next;
    }
    return false;
}

static bg_status castle(Expansion *x, const Leg *leg, int way)
{
    char name[ZONE_NAME_SIZE];
    int inset = leg_times(leg, 'j'), end = BG_NONE;
    snprintf(name, sizeof name, "%s end %d", way > 0 ? "right" : "left", inset + 1);
    TRY(expansion_zone(x, name, near_rank_end, way, inset, &end));

    Draft draft = {0};
    const Point origin = {0}, partner = draft_next_mark(&draft);
    const Vector step = {way, 0, 0};
    const Test over[] = {test_holds(&draft, partner, (State){.who = WHO_EMPTY}),
                         test_zone(partner, end, true)};
    if (leg_has(leg, "i"))
        draft_test(x, &draft, test_holds(&draft, origin, (State){WHO_OCCUPIED, AGE_UNMOVED, NULL}));
    draft_test(x, &draft, test_zone(origin, end, true));
    Line line = {.steps = {step, step}, .least = leg->range, .most = UNLIMITED, .over = over};
    line.over_count = COUNT_OF(over);
    draft_line(x, &draft, line);
    draft_test(x, &draft, test_zone(partner, end, false));
    draft_test(x, &draft, test_holds(&draft, partner, (State){WHO_FRIEND, AGE_UNMOVED, NULL}));
    for (int i = 0; i < leg->range; i++)
        draft_unattacked(x, &draft, point_plus(origin, vector_scale(step, i)));
    Point to = point_plus(origin, vector_scale(step, leg->range));
    draft_result(x, &draft, BG_RESULT_MOVE, origin, to);
    draft_result(x, &draft, BG_RESULT_MOVE, partner, point_plus(to, vector_scale(step, -1)));
    return draft_emit(x, &draft, to, to);
}

static int count_direction(const Leg *leg, char letter)
{
    int count = 0;
    for (int i = 0; i < leg->direction_count; i++)
        count += *leg->directions[i] == letter;
    return count;
}

bg_status expand_castling(Expansion *x)
{
    const Leg *leg = x->term->legs;
    if (x->lattice == &lattice_hex)
        return refuse(x, leg->atom.letter, "'O' needs a straight rank, which hexagons lack");
    bool both = !leg->direction_count || count_direction(leg, 's');
    TRY(both || count_direction(leg, 'r') ? castle(x, leg, 1) : BG_OK);
    return both || count_direction(leg, 'l') ? castle(x, leg, -1) : BG_OK;
}

static bool on_ranks(const bg_board *board, int side, Cell cell, int first, int last)
{
    int rank = board_rank(board, side, cell, false);
    return rank >= first && rank <= last;
}

static bool on_file(const bg_board *board, int side, Cell cell, int file, int unused)
{
    (void)side, (void)unused;
    return board_file(board, cell, false) == file;
}

static bool on_colour(const bg_board *board, int side, Cell cell, int colour, int unused)
{
    (void)side, (void)unused;
    return (board_file(board, cell, false) + board_rank(board, 0, cell, false)) % 2 == colour - 1;
}

/* Allows the drop while fewer than `limit` pieces of `state` stand in the zone. */
static void draft_quota(Expansion *x, Draft *draft, State state, int zone, int limit)
{
    draft_test(x, draft,
               (Test){.type = TEST_COUNT, .state = state, .zone = zone, .high = limit - 1});
}

/* The same for one of the parts into which `shape` divides the board, when the drop is in it. */
static bg_status draft_quota_in(Expansion *x, Draft *draft, State state, ZoneShape shape, int part,
                                int limit)
{
    char name[ZONE_NAME_SIZE];
    int zone = BG_NONE;
    if (!limit)
        return BG_OK;
    snprintf(name, sizeof name, "%s %d", shape == on_file ? "file" : "colour", part);
    TRY(expansion_zone(x, name, shape, part, 0, &zone));
    draft_test(x, draft, test_zone((Point){0}, zone, false));
    draft_quota(x, draft, state, zone, limit);
    return BG_OK;
}

static bg_status drop_on(Expansion *x, Draft draft, State own, int file, int colour)
{
    const Leg *leg = x->term->legs;
    const Point cell = {0};
    TRY(draft_quota_in(x, &draft, own, on_file, file, count_direction(leg, 'f')));
    TRY(draft_quota_in(x, &draft, own, on_colour, colour, count_direction(leg, 's')));
    draft_result(x, &draft, BG_RESULT_FROM_HAND, cell, cell);
    draft_result(x, &draft, BG_RESULT_PUT, cell, cell);
    return draft_emit(x, &draft, cell, cell);
}

bg_status expand_drop(Expansion *x)
{
    const Leg *leg = x->term->legs;
    for (int i = 0; i < leg->direction_count; i++)
        if (*leg->directions[i] == 's' && x->lattice != &lattice_square)
            return refuse(x, leg->directions[i], "'s' needs the two colours of a square board");
    KindSet *kind = arena_alloc(&x->game->arena, 1, sizeof *kind);
    if (!kind)
        return fail_memory(x->error);
    kind_set_add(kind, expansion_kind(x));
    State own = {.who = WHO_FRIEND, .kinds = kind};

    char name[ZONE_NAME_SIZE];
    int first = 1 + leg_times(leg, 'j'), ranks = BG_NONE;
    snprintf(name, sizeof name, leg->range == UNLIMITED ? "ranks from %d" : "ranks %d to %d", first,
             leg->range);
    TRY(expansion_zone(x, name, on_ranks, first, leg->range, &ranks));
    Draft draft = {0};
    draft_test(
        x, &draft,
        (Test){.type = TEST_HAND, .state = own, .zone = BG_NONE, .low = 1, .high = UNLIMITED});
    draft_test(x, &draft, test_zone((Point){0}, ranks, false));
    if (count_direction(leg, 'b'))
        draft_quota(x, &draft, own, BG_NONE, count_direction(leg, 'b'));

    int files = 1, colours = count_direction(leg, 's') ? 2 : 1;
    for (Cell cell = 0; count_direction(leg, 'f') && cell < x->game->cell_count; cell++)
        files = MAX(files, board_file(x->game->board, cell, false));
    for (int file = 1; file <= files; file++)
        for (int colour = 1; colour <= colours; colour++)
            TRY(drop_on(x, draft, own, file, colour));
    return BG_OK;
}
