/* Two pieces are the same if, for each side, origin and move, each case of one piece is covered by
 * the other's cases for that move. A gap in the cover is a position where only one has the move.
 * The search for a gap splits on one literal at a time, as a solver for satisfiability does. */
#include "study/piece/equiv.h"

#include "study/piece/cases.h"

enum { LEAD_WORK = 1 << 14, DEEPEST_SPLIT = 1 << 13 };

typedef struct {
    const Case *items;
    size_t count;
} CaseList;

typedef struct {
    Cases cases;
    Lead lead;
    Confirm confirm;
    void *data;
    size_t best; /* the occupants in the best confirmed lead, or SIZE_MAX */
    bool unconfirmed;
    bg_error *error;
} Search;

/* How many of a case's literals are still open, with one of them in `open`. SIZE_MAX if it fails.
 */
static size_t count_open(const Cases *cases, const Case *one, Literal *open)
{
    size_t count = 0;
    for (uint32_t i = 0; i < one->count; i++) {
        Literal literal = cases->literals.items[one->first + i];
        ValueSet domain = cases->domains[literal.variable];
        if (!(domain & literal.values))
            return SIZE_MAX;
        if (domain & ~literal.values && !count++)
            *open = literal;
    }
    return count;
}

/* Narrows the domains until no case of the cover can hold. False if they cannot be. */
static bool find_gap(Cases *cases, CaseList cover, int depth)
{
    size_t fewest = SIZE_MAX, height = cases->trail.count;
    Literal split = {0}, open = {0};
    cases->gave_up |= depth == DEEPEST_SPLIT;
    FOR_EACH (one, &cover) {
        size_t count = count_open(cases, one, &open);
        if (!cases_spend(cases, 1 + one->count) || count == 0)
            return false;
        if (count < fewest) {
            fewest = count;
            split = open;
        }
    }
    if (fewest == SIZE_MAX)
        return true;
    cases_narrow(cases, split.variable, ~split.values);
    if (find_gap(cases, cover, depth + 1))
        return true;
    cases_undo(cases, height);
    cases_narrow(cases, split.variable, split.values);
    return find_gap(cases, cover, depth + 1);
}

static const Piece *plainest(const Values *values, ValueSet set)
{
    return values->pieces[__builtin_ctzll(set)];
}

/* A cell that may be the same at both plies is. */
static bool add_occupant(Search *search, Cell cell)
{
    const Cases *cases = &search->cases;
    FOR_EACH (known, &search->lead.occupants)
        if (known->cell == cell)
            return true;
    ValueSet now = cases->domains[cases_variable(cases, cell, 0)];
    ValueSet before = cases->domains[cases_variable(cases, cell, 1)], both = now & before;
    const Piece *is = plainest(&cases->values, both ? both : now);
    const Piece *was = plainest(&cases->values, both ? both : before);
    search->lead.has_history |= !both;
    return (!is[0] && !was[0]) ||
           array_push(&search->lead.occupants, (Occupant){cell, {is[0], is[1]}, {was[0], was[1]}});
}

static bg_status follow_lead(Search *search)
{
    Cases *cases = &search->cases;
    search->lead.occupants.count = 0;
    search->lead.has_history = false;
    FOR_EACH (old, &cases->trail)
        if (old->variable >= MAX_FACTS &&
            !add_occupant(search, (old->variable - MAX_FACTS) % cases->pair->games[0]->cell_count))
            return fail_memory(search->error);
    if (search->lead.occupants.count >= search->best)
        return BG_OK;
    bool confirmed = false;
    cases_spend(cases, LEAD_WORK);
    TRY(search->confirm(&search->lead, search->data, &confirmed, search->error));
    if (confirmed)
        search->best = search->lead.occupants.count;
    search->unconfirmed |= !confirmed;
    return BG_OK;
}

static bg_status check_cover(Search *search, CaseList covered, CaseList cover)
{
    Cases *cases = &search->cases;
    size_t height = cases->trail.count;
    FOR_EACH (one, &covered) {
        for (uint32_t i = one->first; i < one->first + one->count; i++)
            cases_narrow(cases, cases->literals.items[i].variable, cases->literals.items[i].values);
        if (!cases->walk.stop && find_gap(cases, cover, 0) && !cases->walk.stop)
            TRY(follow_lead(search));
        cases_undo(cases, height);
    }
    return BG_OK;
}

static int compare_cases(const void *left, const void *right)
{
    const Case *a = left, *b = right;
    if (a->move != b->move)
        return a->move < b->move ? -1 : 1;
    if (a->which != b->which)
        return a->which - b->which;
    return (a->first > b->first) - (a->first < b->first);
}

/* Takes the cases of one piece for one move from the front of a sorted list. */
static CaseList take_cases(CaseList *list, uint64_t move, int which)
{
    CaseList taken = {list->items, 0};
    for (; list->count && list->items->move == move && list->items->which == which; list->count--) {
        list->items++;
        taken.count++;
    }
    return taken;
}

static bg_status compare_from(Search *search, Cell origin, Frame frame, bool drops)
{
    Cases *cases = &search->cases;
    search->lead.origin = origin;
    search->lead.frame = frame;
    search->lead.drops = drops;
    cases_collect(cases, origin, frame, drops);
    if (cases->list.count && !cases->walk.stop)
        qsort(cases->list.items, cases->list.count, sizeof(Case), compare_cases);
    for (CaseList rest = {cases->list.items, cases->list.count}; rest.count && !cases->walk.stop;) {
        uint64_t move = rest.items->move;
        CaseList first = take_cases(&rest, move, 0), second = take_cases(&rest, move, 1);
        TRY(check_cover(search, first, second));
        TRY(check_cover(search, second, first));
    }
    return cases->walk.out_of_memory ? fail_memory(search->error) : BG_OK;
}

/* A piece that carries its frame is tried in each, and first in its side's own. Drops come last. */
static bg_status compare_side(Search *search, const Pair *pair, int mover)
{
    const bg_game *game = pair->games[0];
    bool carries =
        game->kinds[pair->kinds[0]].carried || pair->games[1]->kinds[pair->kinds[1]].carried;
    int frame_count = board_lattice(game->board)->frame_count, frames = carries ? frame_count : 1;
    search->lead.mover = mover;
    TRY(cases_init(&search->cases, pair, mover, search->error));
    for (int turn = 0; turn <= frames; turn++) {
        for (Cell cell = 0; cell < game->cell_count && search->best > 1; cell++) {
            int frame = (board_forward(game->board, mover, cell) + turn) % frame_count;
            TRY(search->cases.gave_up ? BG_OK
                                      : compare_from(search, cell, (Frame)frame, turn == frames));
        }
    }
    return BG_OK;
}

/* Only first stages are compared, so a difference in a later one is found by luck alone. */
static bool has_stages(const Pair *pair)
{
    return pair->games[0]->kinds[pair->kinds[0]].stages.count ||
           pair->games[1]->kinds[pair->kinds[1]].stages.count;
}

static bg_status conclude(const Search *search, const Pair *pair, bool gave_up)
{
    if (search->best != SIZE_MAX)
        return BG_OK;
    if (gave_up)
        return fail(search->error, BG_ERROR_LIMIT,
                    "cannot decide: the pieces' cases on this board are past the limit on work");
    if (has_stages(pair))
        return fail(search->error, BG_ERROR_LIMIT,
                    "cannot decide: a piece moves in stages, and no position was found in which "
                    "the pieces differ");
    if (search->unconfirmed)
        return fail(
            search->error, BG_ERROR_LIMIT,
            "cannot decide: the pieces could differ only through attacks, counts, sets, hands, "
            "frames or history, and no position was found in which they do");
    return BG_OK;
}

/* These depend on the exact kinds of the victims, and on cells that only the start position names.
 */
static bg_status refuse_late_results(const Pair *pair, bg_error *error)
{
    for (int which = 0; which < 2; which++)
        for (int type = 0; type < AMEND_TYPES; type++)
            FOR_EACH (amendment, &pair->games[which]->kinds[pair->kinds[which]].amendments[type])
                if (rule_has_result(&amendment->rule, RESULT_LATE))
                    return fail(error, BG_ERROR_LIMIT,
                                "cannot decide: '%s' sends, revives or renews a piece",
                                amendment->rule.name);
    return BG_OK;
}

bg_status equiv_decide(const Pair *pair, Confirm confirm, void *data, bg_error *error)
{
    TRY(refuse_late_results(pair, error));
    Search search = {.confirm = confirm, .data = data, .best = SIZE_MAX, .error = error};
    int sides = MIN(pair->games[0]->side_count, pair->games[1]->side_count);
    bg_status status = BG_OK;
    bool gave_up = false;
    for (int mover = 0; mover < sides && search.best == SIZE_MAX && !gave_up && !status; mover++) {
        status = compare_side(&search, pair, mover);
        gave_up = search.cases.gave_up;
        cases_destroy(&search.cases);
    }
    array_destroy(&search.lead.occupants);
    return status == BG_OK ? conclude(&search, pair, gave_up) : status;
}
