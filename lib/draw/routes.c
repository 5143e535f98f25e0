/* How a piece gets to where its moves end. A move holds no route, so the piece's rules are walked
 * again, and each that leads to such a cell gives the legs of its lines. */
#include "draw/picture.h"
#include "draw/trail.h"
#include "play/test.h"

/* The first is for lines that cross no seam. The others help the eye across one. */
static const char *const line_colours[] = {"#14683f", "#b0186b", "#4b32b8", "#c25400", "#00768a",
                                           "#6b7500", "#a31515", "#33404d", "#8b3fc4"};

typedef struct {
    Walk walk; /* first, so that its callbacks can find the rest */
    Asker asker;
    const Picture *picture;
    const uint8_t *signs;
    ARRAY(Leg) legs; /* of the route in hand */
    int bends;       /* in that route */
    uint8_t *drawn;  /* a bit for each pair of cells that a leg links */
    uint8_t *reached;
    Trail trail; /* of the rule in hand */
} Router;

static bool ask(Walk *walk, const Test *test, const Mark *at)
{
    return test_passes(&((Router *)walk)->asker, test, at->spot);
}

static void push_leg(Router *router, Leg leg)
{
    if (!array_push(&router->legs, leg))
        router->walk.stop = router->walk.out_of_memory = true;
}

static Spot add_jump(Router *router, Spot from, Spot to)
{
    push_leg(router, (Leg){from, .to = to.cell});
    return to;
}

static Spot add_leg(Router *router, Spot from, Vector step)
{
    Walk *walk = &router->walk;
    if (from.cell < 0 || vector_is_zero(step))
        return from;
    Branch branch = walk->branch;
    const Spot to = board_resolve(walk->board, from, step, &branch);
    if (router->legs.count)
        router->bends += !vector_equal(step, router->legs.items[router->legs.count - 1].step);
    push_leg(router, (Leg){from, step, to.cell});
    return to;
}

static const Line *line_of(const Rule *rule, int mark)
{
    for (const Clause *clause = rule->clauses; clause < rule->clauses + rule->clause_count;
         clause++)
        if (clause->type == CLAUSE_LINE && clause->line.mark == mark)
            return &clause->line;
    return NULL;
}

static bool needs_empty(const Clause *clause, int mark)
{
    const Test *test = &clause->test;
    return clause->type == CLAUSE_TEST && test->type == TEST_HOLDS && !test->negated &&
           !test->ago && test->state.who == WHO_EMPTY && test->point.mark == mark;
}

/* Goes from a mark to a point by way of the cells that the rule needs empty, as a lame leaper does.
 */
static Spot step_aside(Router *router, Spot at, Point point)
{
    const Rule *rule = router->walk.rule;
    Vector so_far = {0};
    for (int i = 0; i < rule->clause_count && !vector_equal(so_far, point.offset); i++) {
        if (needs_empty(&rule->clauses[i], point.mark)) {
            const Vector next = rule->clauses[i].test.point.offset;
            at = add_leg(router, at, vector_subtract(next, so_far));
            so_far = next;
        }
    }
    return add_leg(router, at, vector_subtract(point.offset, so_far));
}

/* Adds the legs that lead to a point, and gives where they end. */
static Spot follow(Router *router, Point point)
{
    const Line *line = line_of(router->walk.rule, point.mark);
    if (line && line->anywhere)
        return step_aside(router, router->walk.marks[point.mark].spot, point);
    Spot at = line ? follow(router, line->from) : router->walk.marks[MARK_ORIGIN].spot;
    for (int i = 0; line && i < router->walk.marks[point.mark].count; i++)
        at = add_leg(router, at, line->steps[i % 2]);
    at = step_aside(router, at, point);
    Branch branch = router->walk.branch;
    if (point.link && at.cell >= 0)
        at = add_jump(router, at,
                      board_follow_link(router->walk.board, point.link - 1, router->asker.side, at,
                                        point.mark, &branch));
    return add_leg(router, at, point.onward);
}

static void draw_leg(Router *router, Leg leg)
{
    const size_t cells = (size_t)bg_board_cell_count(router->walk.board);
    const size_t pair =
        (size_t)MIN(leg.from.cell, leg.to) * cells + (size_t)MAX(leg.from.cell, leg.to);
    if (router->drawn[pair / 8] >> pair % 8 & 1)
        return;
    router->drawn[pair / 8] |= (uint8_t)(1U << pair % 8);
    Trail *trail = &router->trail;
    const size_t count = trail->count;
    if (!trail_add(trail, &router->picture->layout, leg))
        router->walk.stop = router->walk.out_of_memory = true;
    else if (trail->items[trail->count - 1].how == FLIES && router->reached[leg.to])
        trail->count = count; /* a second dotted line to a cell would tell nothing */
}

/* A bent route is drawn only if it is the first to its cell. On a curved
 * board it may end elsewhere than its vector does, and then the vector is drawn, or failing that a
 * jump. */
static void found(Walk *walk)
{
    Router *router = (Router *)walk;
    const Mark to = walk_point(walk, walk->rule->to), *origin = &walk->marks[MARK_ORIGIN];
    const Cell cell = to.spot.cell;
    if (cell < 0 || cell == origin->spot.cell ||
        !(router->signs[cell] & (SIGN_QUIET | SIGN_CAPTURE)))
        return;
    router->legs.count = 0;
    router->bends = 0;
    if (follow(router, walk->rule->to).cell != cell) {
        router->legs.count = 0;
        if (add_leg(router, origin->spot, to.vector).cell != cell) {
            router->legs.count = 0;
            add_jump(router, origin->spot, to.spot);
        }
    }
    if (router->bends && router->reached[cell])
        return;
    FOR_EACH (leg, &router->legs)
        draw_leg(router, *leg);
    router->reached[cell] = true;
}

static void walk_rules(Router *router, Cell from, Buffer *svg)
{
    const bg_position *position = router->asker.position;
    const Piece piece = position->slots[from];
    const Spot origin =
        spot_at(from, piece_facing(position->game, piece, from, router->asker.side));
    size_t crossings = 0;
    FOR_EACH (rule, &position->game->kinds[piece_kind(piece)].rules) {
        router->trail.count = 0;
        walk_rule(&router->walk, rule, origin);
        const size_t colour =
            trail_crosses_seam(&router->trail) ? 1 + crossings++ % (COUNT_OF(line_colours) - 1) : 0;
        if (router->trail.count && !router->walk.stop)
            trail_draw(&router->trail, line_colours[colour], stroke_width(router->picture, 6), svg);
    }
}

/* A stage has no vector, so it is drawn straight where no seam can lie on its way. */
static Leg stage_leg(const Layout *layout, bg_stage stage)
{
    int from_patch, to_patch;
    const Vector step = vector_subtract(layout_patch_place(layout, stage.to, &to_patch),
                                        layout_patch_place(layout, stage.from, &from_patch));
    const Vector straight = board_is_lattice(layout->board) ? step : (Vector){0, 1, 0};
    const bool plain = from_patch == to_patch && !layout->seam_count;
    return (Leg){spot_at(stage.from, 0), plain ? straight : (Vector){0}, stage.to};
}

/* Draws the moves that no single rule leads to the end of, such as chains of jumps. */
static bg_status follow_stages(Router *router, bg_position *position, bg_moves *moves,
                               bg_error *error)
{
    TRY(bg_position_moves_from(position, router->asker.origin, moves, error));
    for (size_t index = 0; index < bg_moves_count(moves); index++) {
        bg_stage stages[BG_MAX_STAGES];
        size_t count = 0;
        Cell at = router->asker.origin;
        const Cell to = bg_move_to(moves, index);
        if (to != BG_NONE && !router->reached[to])
            TRY(bg_move_stages(position, moves, index, stages, &count, error));
        for (const bg_stage *stage = stages; count > 1 && stage < stages + count; stage++) {
            if (stage->from != at || stage->to == at)
                continue;
            draw_leg(router, stage_leg(&router->picture->layout, *stage));
            at = stage->to;
        }
    }
    return BG_OK;
}

static bg_status draw_stages(Router *router, Picture *picture, bg_error *error)
{
    bg_moves *moves = NULL;
    TRY(bg_moves_new(&moves, error));
    router->trail.count = 0;
    const bg_status status = follow_stages(router, picture->position, moves, error);
    bg_moves_free(moves);
    if (router->trail.count)
        trail_draw(&router->trail, line_colours[0], stroke_width(picture, 6), &picture->board);
    return status;
}

bg_status draw_routes(Picture *picture, Cell from, const uint8_t *signs, bg_error *error)
{
    bg_position *position = picture->position;
    const size_t cells = (size_t)picture->game->cell_count;
    Router router = {
        .walk = {.board = picture->game->board,
                 .test = ask,
                 .found = found,
                 .effects = &position->walked},
        .asker = {.position = position, .side = bg_position_side(position), .origin = from},
        .picture = picture,
        .signs = signs,
        .reached = calloc(cells + cells * cells / 8 + 1, 1),
    };
    if (!router.reached)
        return fail_memory(error);
    router.drawn = router.reached + cells;
    walk_rules(&router, from, &picture->board);
    const bg_status status = draw_stages(&router, picture, error);
    free(router.reached);
    array_destroy(&router.legs);
    array_destroy(&router.trail);
    TRY(status);
    TRY(position_status(position, error));
    return router.walk.out_of_memory ? fail_memory(error) : BG_OK;
}
