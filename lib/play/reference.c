/* Each rule is walked from its origin. One whose tests all hold gives a draft; amendments add to
 * the draft, multiply it or strike it out; the hook has its say; and what is left is a candidate.
 */
#include "play/reference.h"

#include "play/hook.h"

/* A walk whose tests are put to a position. */
typedef struct Trial Trial;
struct Trial {
    Walk walk;
    Asker asker;
    bool held; /* some rule's tests all held; in an attack test, the target can be captured */

    /* The trial of a piece's rules. */
    int kind;
    uint32_t precedence;
    bg_moves *moves; /* where candidates go, or NULL in an attack test */
    Cell target;

    Trial *amended; /* in the trial of an amendment */
};

static bool ask(Walk *walk, const Test *test, const Mark *at)
{
    return test_passes(&((Trial *)walk)->asker, test, at->spot);
}

static void trial_begin(Trial *trial, Asker asker, void (*found)(Walk *walk))
{
    trial->walk.board = asker.position->game->board;
    trial->walk.side = asker.side;
    trial->walk.test = ask;
    trial->walk.found = found;
    trial->walk.effects = &asker.position->walked;
    trial->walk.stop = trial->walk.out_of_memory = trial->held = false;
    trial->asker = asker;
}

static bool trial_end(const Trial *trial)
{
    if (trial->walk.out_of_memory)
        trial->asker.position->failure = BG_ERROR_MEMORY;
    return trial->held;
}

/* Copies `count` effects from `first` on to the top of the drafts. */
static bool push_drafts(Trial *trial, const Effects *source, size_t first, size_t count)
{
    Effects *drafts = &trial->asker.position->drafts;
    if (!array_reserve(drafts, count + 1)) {
        trial->walk.stop = trial->walk.out_of_memory = true;
        return false;
    }
    for (size_t i = first; i < first + count; i++)
        drafts->items[drafts->count++] = source->items[i];
    return true;
}

static bool push_results(Trial *trial)
{
    const Walk *walk = &trial->walk;
    return push_drafts(trial, walk->effects, walk->first_effect,
                       walk->effects->count - walk->first_effect);
}

static void stop_at_first(Walk *walk)
{
    walk->stop = ((Trial *)walk)->held = true;
}

static void walk_for_victims(Trial *trial, const Rule *rule)
{
    const bg_position *position = trial->asker.position;
    for (size_t i = 0; i < trial->asker.draft->count; i++) {
        Move move = draft_move(position, trial->asker.draft);
        Cell victim = effects_victim(position->slots, move.effects, move.count, i);
        trial->walk.marks[MARK_VICTIM] = (Mark){.spot = spot_at(victim, 0)};
        if (victim != BG_NONE)
            walk_amendment(&trial->walk, rule);
    }
}

/* Tries the amendments of one type on a draft, and calls `found` for each that holds. */
static bool amend(Trial *owner, AmendmentType type, const Draft *draft, void (*found)(Walk *walk))
{
    const AmendmentList *list = &owner->asker.position->game->kinds[owner->kind].amendments[type];
    if (!list->count)
        return false;
    Trial trial;
    trial_begin(&trial, owner->asker, found);
    trial.asker.draft = draft;
    trial.amended = owner;
    trial.walk.marks[MARK_ORIGIN] = owner->walk.marks[MARK_ORIGIN];
    trial.walk.marks[MARK_TO] = walk_point(&owner->walk, owner->walk.rule->to);
    FOR_EACH (amendment, list) {
        if (!amendment_applies(amendment, owner->walk.rule) ||
            (owner->asker.attacking && amendment->looks_ahead))
            continue;
        trial.walk.branch = owner->walk.branch;
        if (amendment->per_victim)
            walk_for_victims(&trial, &amendment->rule);
        else
            walk_amendment(&trial.walk, &amendment->rule);
    }
    return trial_end(&trial);
}

/* What becomes of a candidate: it joins the list, or answers the attack test. */
static void accept(Trial *trial, const Move *move, bool compulsory)
{
    if (trial->moves && !moves_merge(trial->moves, move, trial->precedence, compulsory))
        trial->walk.stop = trial->walk.out_of_memory = true;
    if (!trial->moves && move_takes(trial->asker.position, move, trial->target))
        stop_at_first(&trial->walk);
}

static void accept_offer(void *trial, const Move *move)
{
    accept(trial, move, false);
}

/* Puts forward the results from draft.first to the top of the drafts. */
static void propose(Trial *trial, Draft draft)
{
    bg_position *position = trial->asker.position;
    size_t top = position->drafts.count;
    draft.count = top - draft.first;
    if (!push_drafts(trial, &position->drafts, draft.first, draft.count))
        return;
    draft.first = top;
    if (effects_settle(position->game, position->slots, trial->asker.side, trial->kind,
                       &position->drafts.items[top], &draft.count) &&
        !amend(trial, AMEND_FORBID, &draft, stop_at_first)) {
        bool compulsory = trial->moves && amend(trial, AMEND_COMPULSORY, &draft, stop_at_first);
        if (!position->hook ||
            hook_keeps(&trial->asker, &draft, trial->walk.rule->name, accept_offer, trial)) {
            Move move = draft_move(position, &draft);
            accept(trial, &move, compulsory);
        }
    }
    position->drafts.count = top;
}

static void found_also(Walk *walk)
{
    push_results((Trial *)walk);
}

static void found_option(Walk *walk)
{
    Trial *trial = (Trial *)walk;
    size_t top = trial->asker.position->drafts.count;
    if (push_results(trial))
        propose(trial->amended, *trial->asker.draft);
    trial->asker.position->drafts.count = top;
}

static void found_rule(Walk *walk)
{
    Trial *trial = (Trial *)walk;
    bg_position *position = trial->asker.position;
    Draft draft = {.first = position->drafts.count, .kind = trial->kind};
    if (!push_results(trial))
        return;
    draft.count = position->drafts.count - draft.first;
    Move raw = draft_move(position, &draft);
    if (trial->moves || position->hook || move_takes(position, &raw, trial->target)) {
        draft.from = position->slots[trial->asker.origin] ? trial->asker.origin : BG_NONE;
        draft.to = MAX(walk_point(walk, walk->rule->to).spot.cell, BG_NONE);
        draft.written = MAX(walk_point(walk, walk->rule->written).spot.cell, BG_NONE);
        if (trial->moves) {
            amend(trial, AMEND_ALSO, &draft, found_also);
            draft.count = position->drafts.count - draft.first;
            amend(trial, AMEND_OPTION, &draft, found_option);
        }
        if (!trial->moves || !amend(trial, AMEND_MUST, &draft, stop_at_first))
            propose(trial, draft);
    }
    position->drafts.count = draft.first;
}

/* Tries a kind's rules from a cell, or its drops if the cell is empty: those from `first` up to
 * `end`, or to the last. */
static bool try_rules(Asker asker, int kind, size_t first, size_t end, bg_moves *moves, Cell target)
{
    const bg_game *game = asker.position->game;
    Piece piece = asker.position->slots[asker.origin];
    const RuleList *rules = piece ? &game->kinds[kind].rules : &game->kinds[kind].drops;
    Spot origin =
        spot_at(asker.origin, piece ? piece_facing(game, piece, asker.origin, asker.side)
                                    : board_forward(game->board, asker.side, asker.origin));
    Trial trial;
    trial_begin(&trial, asker, found_rule);
    trial.kind = kind;
    trial.moves = moves;
    trial.target = target;
    trial.precedence = precedence_of(kind, first + (piece ? 0 : game->kinds[kind].rules.count));
    for (size_t i = first; i < MIN(end, rules->count) && !trial.walk.stop; i++, trial.precedence++)
        walk_rule(&trial.walk, &rules->items[i], origin);
    if (piece && asker.position->hook) {
        Draft blank = {0, 0, kind, origin.cell, origin.cell, origin.cell};
        hook_keeps(&trial.asker, &blank, NULL, accept_offer, &trial);
    }
    return trial_end(&trial);
}

void reference_piece(bg_position *position, Cell cell, bg_moves *moves)
{
    reference_drop(position, piece_kind(position->slots[cell]), cell, moves);
}

void reference_drop(bg_position *position, int kind, Cell cell, bg_moves *moves)
{
    Asker asker = {.position = position, .side = position_now(position)->side, .origin = cell};
    try_rules(asker, kind, 0, SIZE_MAX, moves, BG_NONE);
}

void reference_rule(bg_position *position, Cell cell, size_t rule, bg_moves *moves)
{
    Asker asker = {.position = position, .side = position_now(position)->side, .origin = cell};
    try_rules(asker, piece_kind(position->slots[cell]), rule, rule + 1, moves, BG_NONE);
}

void reference_all(bg_position *position, bg_moves *moves)
{
    const bg_game *game = position->game;
    FOR_EACH_CELL (cell, position, SET_OCCUPIED)
        if (side_may_move(position_now(position)->side, position->slots[cell]))
            reference_piece(position, cell, moves);
    for (int kind = 0; kind < game->kind_count; kind++)
        for (Cell cell = 0; game->kinds[kind].drops.count && cell < game->cell_count; cell++)
            if (!position->slots[cell])
                reference_drop(position, kind, cell, moves);
}

bool reference_attacks(bg_position *position, int side, Cell cell, Cell target)
{
    Asker asker = {.position = position, .side = side, .origin = cell, .attacking = true};
    Piece piece = position->slots[cell];
    if (piece)
        return side_may_move(side, piece) &&
               try_rules(asker, piece_kind(piece), 0, SIZE_MAX, NULL, target);
    for (int kind = 0; kind < position->game->kind_count; kind++)
        if (try_rules(asker, kind, 0, SIZE_MAX, NULL, target))
            return true;
    return false;
}

bool reference_rule_attacks(bg_position *position, int side, Cell cell, size_t rule, Cell target)
{
    Asker asker = {.position = position, .side = side, .origin = cell, .attacking = true};
    Piece piece = position->slots[cell];
    return side_may_move(side, piece) &&
           try_rules(asker, piece_kind(piece), rule, rule + 1, NULL, target);
}

bool reference_is_safe(bg_position *position, Cell cell, int side)
{
    const bg_game *game = position->game;
    Trial trial;
    trial_begin(&trial, (Asker){position, side, cell, true, NULL}, stop_at_first);
    FOR_EACH (rule, &game->safe)
        walk_rule(&trial.walk, rule, spot_at(cell, board_forward(game->board, side, cell)));
    return trial_end(&trial);
}
