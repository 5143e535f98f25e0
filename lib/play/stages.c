#include "play/stages.h"

#include "play/make.h"
#include "play/routes.h"
#include "rules/compose.h"
#include "rules/formula.h"

#include <string.h>

/* A move, with its results in an array that may yet grow. */
typedef struct {
    Draft draft;
    const Rule *rule;
    bool compulsory;
} Kept;

typedef struct {
    ARRAY(Kept) moves;
    Effects effects;
} KeptList;

typedef struct {
    uint64_t key;
    uint32_t search; /* the entry is free unless this is the number of the search */
    int depth;
} Seen;

typedef struct StageSearch {
    Trial *first;
    KeptList steps;    /* a stack: the stages that may follow each node on the way to here */
    KeptList finished; /* whole moves; those of several stages have no rule, and are not settled */
    ARRAY(Track) tracks;
    ARRAY(Seen) seen; /* open addressing; `count` is its size */
    size_t seen_count, work;
    uint32_t number;
    struct StageSearch *next_spare;
} Search;

/* The state after some stages. */
typedef struct Node {
    const struct Node *parent;
    Kept step;
    const Stage *stage; /* NULL for the first */
    size_t first_track, track_count;
    int depth, kind;
    Cell cell;       /* of the piece */
    Draft whole;     /* the kind and the cells of the move so far */
    uint64_t route;  /* what later stages can tell of the way here */
    bool compulsory; /* some stage is */
} Node;

static bg_position *position_of(const Search *search)
{
    return search->first->asker.position;
}

static bool is_going(const Search *search)
{
    return !search->first->pipeline.stop && !position_of(search)->failure;
}

static bool has_room(const Search *search, bool room)
{
    if (!room)
        position_of(search)->failure = BG_ERROR_MEMORY;
    return room;
}

static Move move_of(const KeptList *list, const Kept *kept)
{
    const Draft *draft = &kept->draft;
    return (Move){draft_effects(&list->effects, draft),
                  draft->count,
                  draft->kind,
                  draft->from,
                  draft->to,
                  draft->written};
}

static bool keep(KeptList *list, const Move *move, const Rule *rule, bool compulsory)
{
    Draft draft = {list->effects.count, move->count, move->kind,
                   move->from,          move->to,    move->written};
    if (!array_reserve(&list->effects, move->count) ||
        !array_push(&list->moves, (Kept){draft, rule, compulsory}))
        return false;
    for (size_t i = 0; i < move->count; i++)
        list->effects.items[list->effects.count++] = move->effects[i];
    return true;
}

/* ---- Stages on the board ---- */

bool position_make_stage(bg_position *position, int side, const Move *stage)
{
    if (!reserve_ply(position, CHANGES_PER_EFFECT * stage->count + 1))
        return false;
    Record *record = &position->records.items[position->records.count++];
    *record = record[-1];
    record->serial += ++position->edits * 0x9E3779B97F4A7C15U;
    record->first_change = (uint32_t)position->changes.count;
    record->mover = stage->from != BG_NONE   ? position->slots[stage->from]
                    : stage->kind != BG_NONE ? piece_of(side, stage->kind)
                                             : 0;
    record->from = (int16_t)stage->from;
    record->to = (int16_t)stage->to;
    record->passed = stage->count == 0;
    record->is_plain = false;
    Change *changes = &position->changes.items[position->changes.count];
    const size_t count = effects_changes(position->game, position->slots, side, stage->effects,
                                         stage->count, changes);
    for (size_t i = 0; i < count; i++)
        position_put(position, changes[i].slot, changes[i].after);
    position->changes.count += count;
    position->stages_made++;
    return true;
}

void position_undo_stage(bg_position *position)
{
    position_undo(position);
    position->stages_made--;
}

Cell stage_end(const Move *stage)
{
    for (size_t i = 0; i < stage->count; i++)
        if (stage->effects[i].type == BG_RESULT_MOVE && stage->effects[i].cell == stage->from)
            return stage->effects[i].to;
    return stage->from == BG_NONE ? stage->to : stage->from;
}

/* ---- States that have been searched ---- */

static Seen *find_seen(const Search *search, uint64_t key)
{
    size_t mask = search->seen.count - 1, at = key & mask;
    while (search->seen.items[at].search == search->number && search->seen.items[at].key != key)
        at = (at + 1) & mask;
    return &search->seen.items[at];
}

static bool grow_seen(Search *search)
{
    Search old = *search;
    search->seen.count = MAX(4 * old.seen.count, 64U);
    search->seen.items = calloc(search->seen.count, sizeof(Seen));
    if (!search->seen.items) {
        search->seen = old.seen;
        return false;
    }
    FOR_EACH (seen, &old.seen)
        if (seen->search == search->number)
            *find_seen(search, seen->key) = *seen;
    free(old.seen.items);
    return true;
}

static uint64_t key_of(const Search *search, const Node *node)
{
    uint64_t key = tracks_key(&search->tracks.items[node->first_track], node->track_count);
    if (position_of(search)->game->stage_uses & USES_PAST) {
        Move last = move_of(&search->steps, &node->step);
        key += effects_key(last.effects, last.count) + hash_mix(0, (uint64_t)last.to);
    }
    return hash_mix(key + node->route, (uint64_t)node->cell << 1 | node->compulsory) +
           node->stage->key;
}

/* Where routes are wanted, a shorter way to a state makes it new again. */
bool stages_note_state(Trial *trial, uint64_t key, int depth)
{
    Search *search = trial->search;
    if (2 * search->seen_count >= search->seen.count && !has_room(search, grow_seen(search)))
        return false;
    Seen *seen = find_seen(search, key);
    bool known = seen->search == search->number;
    if (known && (seen->depth <= depth || !trial->routes))
        return false;
    search->seen_count += !known;
    *seen = (Seen){key, search->number, depth};
    return true;
}

/* ---- The search ---- */

/* A statement without `for` follows any rule, but only once in a move. */
static bool may_follow(const Stage *stage, const Node *node)
{
    if (stage->only)
        return stage->only_key == node->step.rule->key;
    for (; node->stage; node = node->parent)
        if (node->stage->key == stage->key)
            return false;
    return true;
}

static bool may_go_on(const Asker *asker, const Node *node)
{
    FOR_EACH (stage, &asker->position->game->kinds[node->kind].stages)
        if (may_follow(stage, node))
            return true;
    return false;
}

static void note_route(const Search *search, const Node *last)
{
    Step steps[BG_MAX_STAGES];
    for (const Node *node = last; node; node = node->parent)
        steps[node->depth] = (Step){move_of(&search->steps, &node->step), node->step.rule};
    has_room(search, routes_propose(search->first->routes, steps, (size_t)last->depth + 1));
}

static bool keep_composed(Search *search, const Node *node)
{
    Effects *effects = &search->finished.effects;
    Kept whole = {node->whole, .compulsory = node->compulsory};
    if (!array_reserve(effects, EFFECTS_PER_TRACK * node->track_count + 1))
        return false;
    whole.draft.first = effects->count;
    whole.draft.count = tracks_effects(position_of(search)->game, search->first->asker.side,
                                       &search->tracks.items[node->first_track], node->track_count,
                                       &effects->items[effects->count]);
    effects->count += whole.draft.count;
    return array_push(&search->finished.moves, whole);
}

static void finish(Search *search, const Node *node)
{
    Move step = move_of(&search->steps, &node->step);
    has_room(search, node->parent
                         ? keep_composed(search, node)
                         : keep(&search->finished, &step, node->step.rule, node->compulsory));
    if (search->first->routes)
        note_route(search, node);
}

/* Follows the node's step from its parent's tracks, and finds where that leaves the piece. */
static bool place(Search *search, Node *node)
{
    Move step = move_of(&search->steps, &node->step);
    const Node *parent = node->parent;
    size_t inherited = parent ? parent->track_count : 0;
    search->tracks.count = node->first_track = parent ? parent->first_track + inherited : 0;
    if (!has_room(search,
                  array_reserve(&search->tracks, inherited + TRACKS_PER_EFFECT * step.count + 1)))
        return false;
    Track *tracks = &search->tracks.items[node->first_track];
    memcpy(tracks, tracks - inherited, inherited * sizeof *tracks);
    node->track_count =
        tracks_follow(tracks, inherited, position_of(search)->slots, step.effects, step.count);
    node->cell = stage_end(&step);
    node->kind = step.kind;
    for (size_t i = 0; i < node->track_count; i++)
        if (tracks[i].at == node->cell)
            node->kind = piece_kind(tracks[i].is);
    if (parent && node->cell != parent->cell)
        node->whole.to = node->whole.written = node->cell;
    return true;
}

/* Sums the statements that cannot be used again, and the visited cells if any test reads them. */
static uint64_t route_to(const Search *search, const Node *node)
{
    const Node *before = node->parent;
    uint64_t route = before ? before->route + (node->stage->only ? 0 : node->stage->key) : 0;
    if (!(position_of(search)->game->stage_uses & USES_STAGES))
        return route;
    while (before && before->step.draft.to != node->step.draft.to)
        before = before->parent;
    return before ? route : route + hash_mix(0, (uint64_t)node->step.draft.to);
}

static void visit(Search *search, const Node *node);

bool stages_spend(Trial *trial, const Stage *stage, int depth)
{
    bg_position *position = trial->asker.position;
    size_t most = trial->routes ? 16 * MOST_STAGES : MOST_STAGES;
    if (++trial->search->work <= most && depth < BG_MAX_STAGES)
        return position_spend(position, 4);
    position->failure = BG_ERROR_LIMIT;
    position->long_rule = NULL;
    position->endless_stage = stage;
    return false;
}

/* False if the step is none, since it only brings back the position before the move. */
static bool take_step(Search *search, const Node *parent, const Stage *stage, Kept step)
{
    Node node = {parent,
                 step,
                 stage,
                 .depth = parent->depth + 1,
                 .whole = parent->whole,
                 .compulsory = parent->compulsory || step.compulsory};
    if (!stages_spend(search->first, stage, node.depth) || !place(search, &node) ||
        tracks_cancel(&search->tracks.items[node.first_track], node.track_count))
        return false;
    node.route = route_to(search, &node);
    visit(search, &node);
    return true;
}

/* Whether the statement gives any stage. */
static bool try_stage(Search *search, const Node *node, const Stage *stage)
{
    KeptList *steps = &search->steps;
    const size_t first = steps->moves.count, first_effect = steps->effects.count;
    trial_try_stage(search->first, node->kind, node->cell, stage);
    bool any = false;
    for (size_t i = first, end = steps->moves.count; i < end && is_going(search); i++)
        any |= take_step(search, node, stage, steps->moves.items[i]);
    steps->moves.count = first;
    steps->effects.count = first_effect;
    return any;
}

/* The first statement that gives a stage, with those of its name, keeps later ones from being
 * tried, unless it says `may`. Returns whether one has. */
static bool go_on(Search *search, const Node *node)
{
    const Stage *binding = NULL;
    FOR_EACH (stage, &position_of(search)->game->kinds[node->kind].stages)
        if ((!binding || binding->key == stage->key) && may_follow(stage, node) &&
            try_stage(search, node, stage) && !stage->optional)
            binding = stage;
    return binding != NULL;
}

static void visit(Search *search, const Node *node)
{
    bg_position *position = position_of(search);
    if (!may_go_on(&search->first->asker, node)) {
        finish(search, node);
        return;
    }
    Move step = move_of(&search->steps, &node->step);
    if ((node->parent && !stages_note_state(search->first, key_of(search, node), node->depth)) ||
        !position_make_stage(position, search->first->asker.side, &step))
        return;
    bool must_go_on = go_on(search, node);
    position_undo_stage(position);
    if (!must_go_on)
        finish(search, node);
}

static void hand_over(Search *search)
{
    Trial *trial = search->first;
    const bg_position *position = trial->asker.position;
    FOR_EACH (whole, &search->finished.moves) {
        Draft *draft = &whole->draft;
        bool possible =
            whole->rule ||
            effects_settle(position->game, position->slots, trial->asker.side, draft->kind,
                           &search->finished.effects.items[draft->first], &draft->count);
        Move move = move_of(&search->finished, whole);
        if (trial->routes)
            routes_confirm(trial->routes, possible ? &move : NULL);
        else if (possible && is_going(search))
            trial_finish(trial, &move, whole->compulsory);
    }
}

static Search *search_of(Trial *trial)
{
    bg_position *position = trial->asker.position;
    if (trial->search)
        return trial->search;
    Search *search =
        position->spare_searches ? position->spare_searches : calloc(1, sizeof *search);
    if (!search) {
        position->failure = BG_ERROR_MEMORY;
        return NULL;
    }
    position->spare_searches = search->next_spare;
    if (++search->number == 0) {
        array_destroy(&search->seen);
        search->number = 1;
    }
    search->first = trial;
    search->seen_count = search->work = 0;
    return trial->search = search;
}

/* Whether a first stage is plainly the whole move. */
static bool is_whole(const Trial *trial, const Move *move, const Node *node)
{
    return !trial->routes && move->count == 1 && move->effects->type == BG_RESULT_MOVE &&
           move->effects->cell == move->from && !may_go_on(&trial->asker, node);
}

static void search_from(Search *search, const Move *move, Node *node)
{
    if (!has_room(search, keep(&search->steps, move, node->step.rule, node->compulsory)))
        return;
    node->step = search->steps.moves.items[0];
    node->whole = node->step.draft;
    node->route = route_to(search, node);
    if (place(search, node))
        visit(search, node);
}

void stages_accept(Trial *trial, const Move *move, bool compulsory)
{
    bg_position *position = trial->asker.position;
    if (trial->stage) {
        has_room(trial->search, keep(&trial->search->steps, move, trial_rule(trial), compulsory));
        return;
    }
    Node node = {.step.rule = trial_rule(trial), .kind = move->kind, .compulsory = compulsory};
    if (is_whole(trial, move, &node)) {
        trial_finish(trial, move, compulsory);
        return;
    }
    Search *search = position->failure ? NULL : search_of(trial);
    if (!search)
        return;
    const Compiled *compiled = trial->moves && !trial->hooked ? trial_stage_tables(trial) : NULL;
    const int stages_outside = position->stages_made;
    position->stages_made = 0;
    if (!(compiled && compiled->run_chain(trial, move, compulsory)) && !position->failure)
        search_from(search, move, &node);
    position->stages_made = stages_outside;
    if (!position->failure)
        hand_over(search);
    search->steps.moves.count = search->steps.effects.count = 0;
    search->finished.moves.count = search->finished.effects.count = 0;
}

void stages_end(Trial *trial)
{
    trial->search->next_spare = trial->asker.position->spare_searches;
    trial->asker.position->spare_searches = trial->search;
}

void searches_free(Search *spare)
{
    while (spare) {
        Search *next = spare->next_spare;
        array_destroy(&spare->steps.moves);
        array_destroy(&spare->steps.effects);
        array_destroy(&spare->finished.moves);
        array_destroy(&spare->finished.effects);
        array_destroy(&spare->tracks);
        array_destroy(&spare->seen);
        free(spare);
        spare = next;
    }
}
