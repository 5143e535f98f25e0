/* En passant, as tests on the previous position: an enemy that stands beyond this cell now stood
 * before it then. Each way in which any kind can give the right is a Passage, and each capturing
 * step gets rules for every Passage in every orientation in which it can meet one. */
#include "text/betza/expansion.h"

/* A bit for each frame of a lattice. */
typedef uint64_t FrameSet;

static FrameSet compose_sets(const Lattice *lattice, FrameSet outer, FrameSet inner)
{
    FrameSet set = 0;
    for (int a = 0; a < lattice->frame_count; a++)
        for (int b = 0; outer >> a & 1 && b < lattice->frame_count; b++)
            set |= (inner >> b & 1) << frame_compose(lattice, (Frame)a, (Frame)b);
    return set;
}

/* How a side's forward frame on a cell looks from the spot. */
static FrameSet seen_from(const bg_board *board, Spot spot, int side)
{
    const Lattice *lattice = board_lattice(board);
    if (spot.cell < 0)
        return 0;
    return UINT64_C(1) << frame_compose(lattice, frame_inverse(lattice, spot.frame),
                                        board_forward(board, side, spot.cell));
}

/* The frames that another side's piece can have, as a captor sees them. */
static FrameSet opposing_frames(const bg_game *game)
{
    const bg_board *board = game->board;
    const Lattice *lattice = board_lattice(board);
    for (int kind = 0; kind < game->kind_count; kind++)
        if (game->kinds[kind].carried)
            return (UINT64_C(1) << lattice->frame_count) - 1;
    FrameSet twists = 1, others = 0;
    for (int side = 0; side < game->side_count; side++) {
        for (Cell cell = 0; cell < bg_board_cell_count(board); cell++) {
            Spot spot = spot_at(cell, board_forward(board, side, cell));
            for (int other = 0; other < game->side_count; other++)
                others |= other == side ? 0 : seen_from(board, spot, other);
            for (int i = 0; i < lattice->direction_count; i++) {
                Branch branch = {0};
                Spot next = board_resolve(board, spot, lattice->directions[i], &branch);
                twists |= seen_from(board, next, side);
            }
        }
    }
    for (FrameSet before = 0; before != twists; twists = compose_sets(lattice, twists, twists))
        before = twists;
    return compose_sets(lattice, twists, others);
}

static bg_status note_passage(Expansion *x, Passage passage)
{
    FOR_EACH (known, &x->passages) {
        if (vector_equal(known->unit, passage.unit) && known->steps == passage.steps &&
            known->slides == passage.slides && known->initial == passage.initial &&
            known->takes == passage.takes) {
            kind_set_add(known->kinds, expansion_kind(x));
            return BG_OK;
        }
        x->work++;
    }
    TRY(draft_check(x, &(Draft){0}));
    passage.kinds = arena_alloc(&x->game->arena, 1, sizeof(KindSet));
    if (!passage.kinds || !array_push(&x->passages, passage))
        return fail_memory(x->error);
    kind_set_add(passage.kinds, expansion_kind(x));
    return BG_OK;
}

static bool gives_rights(const Term *term)
{
    const Leg *leg = term->legs;
    if (term->leg_count > 1 || leg->atom.type >= ATOM_ANYWHERE || leg_has(leg, "pgzq"))
        return false;
    if (leg_is_bent(leg) || (leg->atom.longer == 1 && leg->range == 1))
        return false;
    return leg->range == RANGE_OWN_HALF || leg_times(leg, 'n') > 1 ||
           (leg_has(leg, "n") && (leg_has(leg, "i") || atom_parts(&leg->atom) == 1));
}

bg_status note_passages(Expansion *x)
{
    const Leg *leg = x->term->legs;
    if (!gives_rights(x->term))
        return BG_OK;
    Leaps steps;
    TRY(compass_steps(x->game->board, x->term, leg, (Heading){0}, &steps, x->error));
    int parts = leg_has(leg, "n") ? atom_parts(&leg->atom) : 1;
    bool limited = leg->range != UNLIMITED && leg->range != RANGE_OWN_HALF;
    Passage passage = {.steps = limited ? parts * leg->range : UNLIMITED,
                       .slides = leg->range != 1,
                       .initial = leg_times(leg, 'i') == 1,
                       .takes = leg_has(leg, "cdk") || !leg_has(leg, "me")};
    if (!x->opposing_frames)
        x->opposing_frames = opposing_frames(x->game);
    for (size_t i = 0; i < steps.count; i++) {
        Vector step = steps.items[i], unit = {step.x / parts, step.y / parts, step.z / parts};
        for (int frame = 0; frame < x->lattice->frame_count; frame++) {
            passage.unit = frame_apply(x->lattice, (Frame)frame, unit);
            TRY(x->opposing_frames >> frame & 1 ? note_passage(x, passage) : BG_OK);
        }
    }
    return BG_OK;
}

static Test test_held(const Draft *draft, Point point, State state)
{
    Test test = test_holds(draft, point, state);
    test.ago = 1;
    return test;
}

/* Gives the point that lies `count` units from the draft's, or for a slide as many as are clear. */
static Point draft_along(Expansion *x, Draft *draft, const Passage *passage, int count, Test *over)
{
    Vector step = vector_scale(passage->unit, count < 0 ? -1 : 1);
    if (!passage->slides)
        return point_plus(draft->at, vector_scale(passage->unit, count));
    Draft line = *draft;
    *over = test_holds(draft, draft_next_mark(draft), (State){.who = WHO_EMPTY});
    over->ago = count < 0;
    int most = passage->steps - (passage->steps != UNLIMITED);
    draft_line(
        x, &line,
        (Line){.steps = {step, step}, .least = 1, .most = most, .over = over, .over_count = 1});
    Point end = line.at;
    line.at = draft->at;
    *draft = line;
    return end;
}

/* The victim passed the draft's cell after `behind` units of its move. */
static bg_status capture_passer(Expansion *x, Draft draft, Point mover, const Passage *passage,
                                int behind)
{
    Test over[2];
    State passer = {WHO_ENEMY, passage->initial ? AGE_UNMOVED : AGE_ANY, passage->kinds};
    State displaced = {.who = passage->takes ? WHO_EMPTY | WHO_FRIEND : WHO_EMPTY};
    Point victim = draft_along(x, &draft, passage, passage->steps - behind, &over[0]);
    draft_holds(x, &draft, victim, WHO_ENEMY);
    draft_holds(x, &draft, draft.at, WHO_EMPTY);
    draft_test(x, &draft, test_held(&draft, victim, displaced));
    Point start = draft_along(x, &draft, passage, -behind, &over[1]);
    draft_holds(x, &draft, start, WHO_EMPTY);
    draft_test(x, &draft, test_held(&draft, start, passer));
    draft_result(x, &draft, BG_RESULT_MOVE, mover, draft.at);
    draft_result(x, &draft, BG_RESULT_CAPTURE, victim, (Point){0});
    return draft_emit(x, &draft, point_is(mover, MARK_ORIGIN) ? draft.at : (Point){0}, draft.at);
}

bg_status capture_en_passant(Expansion *x, Draft draft, Point mover)
{
    FOR_EACH (passage, &x->passages)
        for (int behind = 1; behind < (passage->slides ? 2 : passage->steps); behind++)
            TRY(capture_passer(x, draft, mover, passage, behind));
    return BG_OK;
}
