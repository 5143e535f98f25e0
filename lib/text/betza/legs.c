/* Expands a move leg by leg, trying each direction and each mode in turn.
 *
 * A plain ride becomes one line. A leap is written out cell by cell, and so is any ride that a line
 * cannot state: one that circles, wraps round the board, or shares a limited range with a hop. */
#include "text/betza/expansion.h"

enum { MAX_PARTS = 32, MAX_ROUTES = 1 << 26 };

/* A move that has got as far as some point of `leg`. */
typedef struct {
    Draft draft;
    const Leg *leg;
    Heading heading;
    Point mover; /* the origin, unless the move has been relayed to a friend */
    Point unload;
    bool unloads;
    int slide_mark, slide_steps; /* the last slide: a line's mark, or else its known length */
    double routes; /* the most that the legs before this one stand for, on an empty board */
    int length;    /* the most steps that this leg's line can take, or 1 */
} Trail;

/* A leg that is being written out. */
typedef struct {
    Vector step;
    int bend; /* places round the ring from this step to the next */
    int least, most, taken;
    int parts_taken;
    bool hopped;
    Vector widths;
    Track track;
} Pace;

static bg_status begin_leg(Expansion *x, Trail trail);

static bool is_last(const Expansion *x, const Leg *leg)
{
    return leg == term_last_leg(x->term);
}

static bool hops(const Expansion *x, const Leg *leg)
{
    return is_last(x, leg) && leg_has(leg, "pg");
}

static bool skips(const Leg *leg)
{
    return leg_has(leg, "j") && atom_parts(&leg->atom) == 1;
}

/* The parts that a step is made in: more than one only if the cells between them are tested. */
static int tested_parts(const Leg *leg)
{
    return leg_is_bent(leg) ? leg->atom.longer : leg_has(leg, "nj") ? atom_parts(&leg->atom) : 1;
}

static Vector part_of(const Expansion *x, const Leg *leg, Vector step, int index)
{
    if (leg_is_bent(leg))
        return compass_bent_part(x->lattice, &leg->atom, step, index);
    int parts = tested_parts(leg);
    return (Vector){step.x / parts, step.y / parts, step.z / parts};
}

static unsigned leapt_over(const Leg *leg)
{
    return leg_has(leg, "n") ? WHO_EMPTY : WHO_OCCUPIED;
}

/* Tests the cell that the draft has reached. False if that can never hold. A piece is not its own
 * hurdle, so a test that it would pass is reached by a line, which never lands on the origin. */
static bool require(Expansion *x, Draft *draft, State state)
{
    Draft probe = *draft;
    if (point_is(draft->at, MARK_ORIGIN))
        return draft->lifted && (state.who & WHO_EMPTY);
    bool after_line = draft->at.mark != MARK_ORIGIN && vector_is_zero(draft->at.offset);
    if ((state.who & (WHO_FRIEND | WHO_EMPTY)) == WHO_FRIEND && !draft->lifted && !after_line) {
        Vector offset = draft->at.offset;
        probe.at.offset = (Vector){0};
        draft_line(x, &probe, (Line){.steps = {offset, offset}, .least = 1, .most = 1});
    }
    draft_test(x, &probe, test_holds(draft, probe.at, state));
    probe.at = draft->at;
    *draft = probe;
    return true;
}

static bool require_who(Expansion *x, Draft *draft, unsigned who)
{
    return require(x, draft, (State){.who = who});
}

/* A line costs nothing to write, but each slide that may stop anywhere multiplies the work of
 * walking the slides after it. */
static bg_status count_routes(Expansion *x, Trail *trail, State end)
{
    trail->routes *= end.who & WHO_EMPTY ? trail->length : 1;
    trail->length = 1;
    x->routes += is_last(x, trail->leg) ? trail->routes : 0;
    if (x->routes + trail->routes <= MAX_ROUTES)
        return BG_OK;
    return fail_at(x->error, BG_ERROR_LIMIT, span_where(x->term->text),
                   "on this board '%.*s' expands past the limit of %d routes from a cell",
                   SPAN_ARGS(x->term->text), MAX_ROUTES);
}

/* The board's longest side, or the line from its middle cell if seams make that longer. */
static int longest_ride(Expansion *x, const Line *line)
{
    const bg_board *board = x->game->board;
    const Spot start = spot_at(x->game->cell_count / 2, 0);
    int length = 0, most = MIN(line->most, x->game->cell_count);
    Branch branch = {0};
    for (Spot at = start; length < most && at.cell >= 0 && (!length || at.cell != start.cell);
         length++)
        at = board_resolve(board, at, line->steps[length % 2], &branch);
    x->work += (size_t)length / 64;
    return MIN(most, MAX(length, x->longest_side - 1));
}

/* ---- The cell where a leg ends ---- */

/* What the leg may capture. The second state is needed only if its kinds differ. */
static void victims_of(const Expansion *x, const Leg *leg, bool by_default, State out[2])
{
    const KindSet *tame = leg_has(leg, "t") ? x->commoners : NULL;
    out[0] = (State){.who = by_default || leg_has(leg, "ck") ? WHO_ENEMY : 0, .kinds = tame};
    out[1] = (State){.who = leg_has(leg, "d") ? WHO_FRIEND : 0, .kinds = tame};
    if (leg_has(leg, "k")) {
        out[0].kinds = leg_has(leg, "c") ? x->commoners : x->royals;
    } else {
        out[0].who |= out[1].who;
        out[1].who = 0;
    }
}

static bg_status end_on(Expansion *x, Trail trail, State state)
{
    Draft *draft = &trail.draft;
    if (!state.who || !require(x, draft, state))
        return BG_OK;
    TRY(count_routes(x, &trail, state));
    bool relayed = !point_is(trail.mover, MARK_ORIGIN);
    if (relayed || !point_is(draft->at, MARK_ORIGIN))
        draft_result(x, draft, BG_RESULT_MOVE, trail.mover, draft->at);
    if (trail.unloads && state.who != WHO_EMPTY)
        draft_result(x, draft, BG_RESULT_MOVE, draft->at, trail.unload);
    return draft_emit(x, draft, relayed ? (Point){0} : draft->at, draft->at);
}

static bg_status end_move(Expansion *x, Trail trail)
{
    const Leg *leg = trail.leg;
    bool by_default = !leg_has(leg, "mcdekx");
    State victims[2];
    victims_of(x, leg, by_default, victims);
    unsigned quiet = by_default || leg_has(leg, "m") ? WHO_EMPTY : 0;
    if (trail.unloads)
        TRY(end_on(x, trail, (State){.who = quiet}));
    else
        victims[0].who |= quiet;
    TRY(end_on(x, trail, victims[0]));
    TRY(end_on(x, trail, victims[1]));
    TRY(leg_has(leg, "e") ? capture_en_passant(x, trail.draft, trail.mover) : BG_OK);
    return leg_has(leg, "x") ? borrow_from_friend(x, trail.draft) : BG_OK;
}

typedef enum { THEN_PASS, THEN_CAPTURE, THEN_RELAY } Then;

static bg_status go_on_from(Expansion *x, Trail trail, State state, Then then)
{
    if (!state.who || !require(x, &trail.draft, state))
        return BG_OK;
    TRY(count_routes(x, &trail, state));
    if (then == THEN_CAPTURE)
        draft_result(x, &trail.draft, BG_RESULT_CAPTURE, trail.draft.at, (Point){0});
    if (then == THEN_RELAY)
        trail.mover = trail.draft.at;
    trail.draft.lifted = point_is(trail.mover, MARK_ORIGIN);
    trail.leg++;
    return begin_leg(x, trail);
}

static bg_status end_leg(Expansion *x, Trail trail)
{
    const Leg *leg = trail.leg;
    if (is_last(x, leg))
        return end_move(x, trail);
    State passed = {.who = leg_has(leg, "my") || !leg_has(leg, "cdkpgx") ? WHO_EMPTY : 0};
    if (leg_has(leg, "pg"))
        passed.who |= leg_has(leg, "t") ? WHO_FRIEND : WHO_OCCUPIED;
    State victims[2];
    victims_of(x, leg, false, victims);
    TRY(go_on_from(x, trail, passed, THEN_PASS));
    TRY(go_on_from(x, trail, victims[0], THEN_CAPTURE));
    TRY(go_on_from(x, trail, victims[1], THEN_CAPTURE));
    return go_on_from(x, trail, (State){.who = leg_has(leg, "x") ? WHO_FRIEND : 0}, THEN_RELAY);
}

/* ---- Legs that are written out ---- */

static bg_status take_part(Expansion *x, Trail trail, Pace pace);

static bg_status step_on(Expansion *x, Trail trail, Pace pace)
{
    if (pace.bend) {
        Leaps ring = compass_ring(x->lattice, &trail.leg->atom);
        pace.step = ring_turn(&ring, pace.step, pace.bend);
        pace.bend *= leg_has(trail.leg, "z") ? -1 : 1;
        trail.heading = compass_follow(x->lattice, trail.heading, pace.step);
    }
    pace.parts_taken = 0;
    return take_part(x, trail, pace);
}

static bg_status step_over(Expansion *x, Trail trail, Pace pace, unsigned who)
{
    pace.hopped |= who == WHO_OCCUPIED;
    return require_who(x, &trail.draft, who) ? step_on(x, trail, pace) : BG_OK;
}

static bg_status land(Expansion *x, Trail trail, Pace pace)
{
    const Leg *leg = trail.leg;
    if (++pace.taken == 1 && skips(leg))
        return step_on(x, trail, pace);
    if (pace.most > 1 || leg->range != 1) {
        trail.slide_mark = MARK_ORIGIN;
        trail.slide_steps = pace.taken;
    }
    if (pace.taken >= pace.least && pace.hopped == hops(x, leg))
        TRY(end_leg(x, trail));
    if (pace.taken == pace.most || (pace.hopped && leg_has(leg, "g")) ||
        track_is_closed(x, pace.widths, &pace.track))
        return BG_OK;
    TRY(step_over(x, trail, pace, WHO_EMPTY));
    return hops(x, leg) && !pace.hopped ? step_over(x, trail, pace, WHO_OCCUPIED) : BG_OK;
}

/* Makes the cell that the draft has reached a mark, from which later points are resolved. */
static void mark_cell(Expansion *x, Draft *draft)
{
    draft_line(x, draft, (Line){.least = 0, .most = 0});
}

/* Off a lattice two steps are not the leap that they add up to, unless they lie in one line. */
static void take_step(Expansion *x, Draft *draft, Vector step)
{
    const Vector so_far = draft->at.offset;
    const bool in_line = so_far.x * step.y == so_far.y * step.x &&
                         (!step.x || !step.y || abs(step.x) == abs(step.y) ||
                          vector_is_zero(vector_add(so_far, step)));
    if (!board_is_lattice(x->game->board) && !vector_is_zero(so_far) && !in_line)
        mark_cell(x, draft);
    draft->at = point_plus(draft->at, step);
}

static bg_status take_part(Expansion *x, Trail trail, Pace pace)
{
    TRY(draft_check(x, &trail.draft));
    Leaps ways =
        wrap_steps(x, pace.widths, &pace.track, part_of(x, trail.leg, pace.step, pace.parts_taken));
    for (size_t i = 0; i < ways.count; i++) {
        Trail on = trail;
        Pace next = pace;
        take_step(x, &on.draft, ways.items[i]);
        next.track = track_after(pace.track, ways.items[i]);
        if (++next.parts_taken == tested_parts(trail.leg))
            TRY(land(x, on, next));
        else if (require_who(x, &on.draft, leapt_over(trail.leg)))
            TRY(take_part(x, on, next));
    }
    return BG_OK;
}

/* ---- Legs that are lines ---- */

/* Writes the tests of the cells that a step from `from` leaps over, and returns how many. */
static int leapt_over_tests(const Expansion *x, const Trail *trail, Point from, Vector step,
                            Test *out)
{
    State state = {.who = leapt_over(trail->leg)};
    int count = tested_parts(trail->leg) - 1;
    for (int i = 0; i < count; i++) {
        from = point_plus(from, part_of(x, trail->leg, step, i));
        out[i] = test_holds(&trail->draft, from, state);
    }
    return count;
}

/* `over` is room for the line's tests, which must outlive the draft. */
static void draft_ride(Expansion *x, Trail *trail, Line line, Test over[MAX_PARTS])
{
    Draft *draft = &trail->draft;
    for (int i = 0, count = leapt_over_tests(x, trail, draft->at, line.steps[0], over); i < count;
         i++)
        draft_test(x, draft, over[i]);
    Point mark = draft_next_mark(draft);
    over[0] = test_holds(draft, mark, (State){.who = WHO_EMPTY});
    line.over = over;
    line.over_count = 1 + leapt_over_tests(x, trail, mark, line.steps[0], over + 1);
    draft_line(x, draft, line);
    trail->slide_mark = mark.mark;
    if (x->term->leg_count > 1 && !line.same_as)
        trail->length = longest_ride(x, &line);
}

static bg_status ride(Expansion *x, Trail trail, Line line)
{
    Test before[MAX_PARTS], after[MAX_PARTS];
    if (skips(trail.leg)) {
        take_step(x, &trail.draft, line.steps[0]);
        line.most -= line.most != UNLIMITED;
    }
    draft_ride(x, &trail, line, before);
    if (!hops(x, trail.leg))
        return end_leg(x, trail);
    require_who(x, &trail.draft, WHO_OCCUPIED);
    if (leg_has(trail.leg, "g"))
        return take_part(x, trail, (Pace){line.steps[0], .most = 2, .taken = 1, .hopped = true});
    draft_ride(x, &trail, line, after);
    return end_leg(x, trail);
}

static bool in_own_half(const bg_board *board, int side, Cell cell, int unused_a, int unused_b)
{
    (void)unused_a, (void)unused_b;
    return board_rank(board, side, cell, false) < board_rank(board, side, cell, true);
}

static bg_status ride_in_own_half(Expansion *x, Trail trail, Vector step)
{
    if (!compass_goes_forward(x->game->board, step))
        return refuse(x, trail.leg->atom.letter, "the range '*' needs steps that go forward");
    int zone = BG_NONE;
    TRY(expansion_zone(x, "own half", in_own_half, 0, 0, &zone));
    TRY(take_part(x, trail, (Pace){step, .most = 1}));
    Test over[MAX_PARTS];
    draft_test(x, &trail.draft, test_zone(trail.draft.at, zone, false));
    draft_ride(x, &trail, (Line){.steps = {step, step}, .least = 2, .most = UNLIMITED}, over);
    draft_test(x, &trail.draft, test_zone(trail.draft.at, zone, false));
    return end_leg(x, trail);
}

/* ---- Choosing how a leg goes ---- */

static bg_status travel(Expansion *x, Trail trail, Pace pace)
{
    const Leg *leg = trail.leg;
    Line line = {.steps = {pace.step, pace.step}, .least = 1, .most = leg->range};
    bool wraps = !vector_is_zero(pace.widths);
    if (leg->range == RANGE_OWN_HALF)
        return ride_in_own_half(x, trail, pace.step);
    if (leg->later && leg_has(leg, "i")) {
        if (wraps && trail.slide_mark)
            return refuse(x, leg_has(leg, "i"), "'i' with 'o' needs 'o' on the earlier slide too");
        line.same_as = trail.slide_mark;
        pace.least = pace.most = trail.slide_steps;
        return trail.slide_mark ? ride(x, trail, line) : take_part(x, trail, pace);
    }
    bool counted = leg->range != UNLIMITED && (hops(x, leg) || (pace.bend && !is_last(x, leg)));
    if (leg->range == 1 || wraps || counted || leg_has(leg, "q"))
        return take_part(x, trail, pace);
    if (pace.bend) {
        Leaps ring = compass_ring(x->lattice, &leg->atom);
        line.steps[1] = ring_turn(&ring, pace.step, pace.bend);
    }
    return ride(x, trail, line);
}

/* Tries every vector that can join two cells. Past a seam there may be none, so there it forks. */
static bg_status leap_anywhere(Expansion *x, Trail trail)
{
    const bg_board *board = x->game->board;
    if (!board_is_plain(board)) {
        trail.draft.at.link = 1 + LINK_ANYWHERE;
        mark_cell(x, &trail.draft);
        trail.length = x->game->cell_count;
        return end_leg(x, trail);
    }
    Vector extent = board_extent(board);
    int across = MAX(extent.x, extent.y) - 1, up = x->lattice->dimension == 3 ? extent.z - 1 : 0;
    across += x->lattice == &lattice_hex ? extent.x / 2 : 0;
    for (Vector v = {.z = -up}; v.z <= up; v.z++)
        for (v.y = -across; v.y <= across; v.y++)
            for (v.x = -across; v.x <= across; v.x++)
                TRY(take_part(x, trail, (Pace){v, .most = 1}));
    return BG_OK;
}

static bg_status begin_leg(Expansion *x, Trail trail)
{
    const Leg *leg = trail.leg;
    x->work += 2 * (size_t)x->lattice->frame_count;
    TRY(draft_check(x, &trail.draft));
    if (leg_has(leg, "u")) {
        trail.unload = trail.draft.at;
        trail.unloads = true;
    }
    if (leg->atom.type == ATOM_ANYWHERE)
        return leap_anywhere(x, trail);
    if (leg->atom.type == ATOM_LEAP && leg->atom.shorter && !board_has_diagonals(x->game->board) &&
        !x->descriptions[x->term->owner].from_other_board)
        return refuse_letter(x->term, leg->atom.letter, x->error,
                             "'%c' has no meaning on %s, which has no diagonal lines",
                             *leg->atom.letter, bg_board_name(x->game->board));
    Leaps steps;
    Pace pace = {.least = 1, .most = leg->range};
    TRY(compass_steps(x->game->board, x->term, leg, trail.heading, &steps, x->error));
    TRY(wrap_check(x, leg, &pace.widths));
    int bend = leg_has(leg, "z") ? 2 : leg_has(leg, "q") ? 1 : 0;
    if (bend == 1) {
        int circle = (int)compass_ring(x->lattice, &leg->atom).count - 1;
        pace.most = leg->range == 1 ? circle : MIN(leg->range, circle);
    }
    for (size_t i = 0; i < steps.count; i++) {
        Trail turned = trail;
        pace.step = steps.items[i];
        turned.heading = compass_follow(x->lattice, trail.heading, pace.step);
        for (pace.bend = -bend; pace.bend <= bend; pace.bend += MAX(2 * bend, 1))
            TRY(travel(x, turned, pace));
    }
    return BG_OK;
}

bg_status expand_legs(Expansion *x)
{
    Trail trail = {.leg = x->term->legs, .routes = 1, .length = 1};
    if (leg_times(trail.leg, 'i') == 1)
        draft_initial(x, &trail.draft);
    else if (leg_has(trail.leg, "i"))
        TRY(draft_ahead_of_start(x, &trail.draft));
    return begin_leg(x, trail);
}
