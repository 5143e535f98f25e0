/* Where a piece could capture a royal, as far as occupancy tells. Each route is cut down to the
 * cells that it needs empty or occupied. That is all that it needs if it is exact. Otherwise,
 * whenever so much holds, its guards are asked, or if it has none the rules are tried. */
#include "compile/compiler.h"
#include "rules/formula.h"
#include "rules/redirect.h"

#include <string.h>

/* What a match says of any royal that another side might have. With no royal kind, the first kind
 * stands in for one. */
static Answer holds_of_royal(const Compiler *compiler, const Match *match, int attacker)
{
    const bg_game *game = compiler->game;
    KindList royals = compiler->tables->royals;
    bool held = false, failed = false;
    for (size_t i = 0; i < MAX(royals.count, 1U); i++)
        for (int side = 0; side < game->side_count; side++)
            for (Piece age = 0; side != attacker && age <= PIECE_UNMOVED; age += PIECE_UNMOVED) {
                Piece royal = piece_of(side, royals.count ? royals.items[i] : 0) | age;
                *(match_holds(match, royal) ? &held : &failed) = true;
            }
    return held && failed ? MAYBE : held ? YES : NO;
}

static Program forbids_in_attack(const Leaf *leaf)
{
    return leaf->amendments ? leaf->amendments->in_attack[AMEND_FORBID] : (Program){0};
}

/* Whether a leaf's capture of a royal on the target is forbidden. */
static Answer is_forbidden(const Compiler *compiler, const Subject *subject, const Leaf *leaf,
                           Cell target)
{
    Answer any = NO;
    Routes routes;
    for (routes_of(&routes, forbids_in_attack(leaf)); any != YES && routes_next(&routes);) {
        Answer all = YES;
        for (int i = 0; i < routes.depth && all != NO; i++) {
            const Node *node = routes.path[i];
            Answer one = MAYBE;
            if (node->cell == target && node_reads_state(node))
                one = holds_of_royal(compiler, node->match, subject->side);
            else if (node_asks_of_capture(node) && leaf->is_word &&
                     !compiler->game->kinds[subject->kind].amends_attacks)
                one = node_holds_of_capture(node, target) ? YES : NO;
            all = one == YES ? all : one;
        }
        any = all == NO ? any : all;
    }
    return any;
}

/* Whether a leaf's results are sure to take what stands on a target of theirs. */
static bool surely_takes(const Subject *subject, const Leaf *leaf, Cell target)
{
    bool takes = false, moves_it = false;
    for (const Effect *result = leaf->results; result < leaf->results + leaf->count; result++) {
        if (result->type == BG_RESULT_FROM_HAND)
            return false;
        moves_it |= result->type == BG_RESULT_MOVE && result->cell == target;
        takes |= effect_target(result) == target &&
                 (result->type != BG_RESULT_MOVE || result->cell == subject->origin);
    }
    return leaf->can_settle && takes && !moves_it;
}

typedef struct {
    Compiler *compiler;
    const Subject *subject;
    TargetPlan *targets;
    uint64_t *cells;
    Threat **threats; /* by target; NULL on a board without lookups */
    bool is_exact, tells_observing;
} Survey;

static void add_threat(Survey *survey, const Node *path, int depth, Cell target, Threat threat)
{
    Compiler *compiler = survey->compiler;
    uint64_t empty[LOOKUP_WORDS] = {0}, occupied[LOOKUP_WORDS] = {0};
    for (int i = 0; i < depth; i++)
        bits_add(path[i].type == NODE_EMPTY ? empty : occupied, path[i].cell);
    for (int i = 0; i < LOOKUP_WORDS; i++)
        if (empty[i] & occupied[i])
            return;
    threat.empty = compiler_keep_set(compiler, empty);
    threat.occupied = compiler_keep_set(compiler, occupied);
    threat.next = survey->threats[target];
    for (Threat *known = survey->threats[target]; known; known = (Threat *)known->next)
        if (compiler_spend(compiler, 1) && known->empty == threat.empty &&
            known->occupied == threat.occupied &&
            (!known->guards || !threat.guards || known->guards == threat.guards)) {
            known->is_exact |= threat.is_exact;
            known->guards = threat.guards ? known->guards : NULL;
            return;
        }
    Threat *added = compiler_alloc(compiler, threat.next ? &compiler->arena : &compiler->scratch, 1,
                                   sizeof *added);
    if (!added)
        return;
    /* The first stays first, since it alone is copied into the entry's array. */
    *added = threat;
    if (threat.next) {
        added->next = survey->threats[target]->next;
        survey->threats[target]->next = added;
    } else {
        survey->threats[target] = added;
    }
}

/* Without a leaf, the guards need a trial. NULL if a forbid asks about other victims than the
 * target, which only a trial can tell. */
static const Guards *keep_guards(Compiler *compiler, const Node *tests, size_t count,
                                 const Leaf *leaf, Cell target)
{
    Guards guards;
    memset(&guards, 0, sizeof guards);
    guards.need_trial = !leaf;
    guards.forbids = leaf ? forbids_in_attack(leaf) : (Program){0};
    for (size_t i = 0; leaf && !leaf->is_word && i < guards.forbids.count; i++)
        if (guards.forbids.nodes[i].type == NODE_VICTIM && guards.forbids.nodes[i].cell != target)
            return NULL;
    guards.tests = (Program){compiler_keep(compiler, tests, count * sizeof *tests), count};
    return compiler_keep(compiler, &guards, sizeof guards);
}

/* A route's tests, sorted into those of occupancy and the rest. */
typedef struct {
    Node path[MOST_DEPTH], guards[MOST_DEPTH];
    int depth;
    size_t guard_count;
} Needs;

/* False if the route cannot hold while a royal is on the target. */
static bool sort_tests(Survey *survey, const Routes *route, Cell target, Needs *out)
{
    out->depth = 0;
    out->guard_count = 0;
    for (int i = 0; i < route->depth; i++) {
        const Node *node = route->path[i];
        bool is_guard = node->type == NODE_MATCH;
        if (!node_reads_state(node)) {
            is_guard = node->type != NODE_TEST || !test_asks_of_attacks(node->question->test);
        } else if (node->cell == target) {
            Answer holds = holds_of_royal(survey->compiler, node->match, survey->subject->side);
            survey->tells_observing &= node->match->others != MAYBE;
            if (holds == NO)
                return false;
            is_guard = holds == MAYBE;
        } else if (node->type == NODE_EMPTY ||
                   (!node->match->empty && node->cell != survey->subject->origin)) {
            out->path[out->depth++] =
                occupancy_node(survey->compiler, node->cell, node->type == NODE_EMPTY);
        }
        out->guards[out->guard_count] = *node;
        out->guards[out->guard_count].under = 0;
        out->guard_count += is_guard;
    }
    return true;
}

/* `taker` is the route's own leaf, or that of one of its amendments. With `stands`, no amendment
 * but a forbid can take its captures back. */
static void add_route(Survey *survey, const Routes *route, const Leaf *taker, Cell target,
                      bool stands)
{
    Compiler *compiler = survey->compiler;
    const Leaf *leaf = route->leaf->leaf;
    Needs needs;
    if (!sort_tests(survey, route, target, &needs))
        return;
    const Answer forbidden = is_forbidden(compiler, survey->subject, leaf, target);
    const bool rule_takes = taker == leaf && surely_takes(survey->subject, leaf, target);
    survey->tells_observing &= !needs.guard_count && rule_takes && forbidden != YES;
    if (forbidden == YES)
        return;
    const bool takes = stands && (rule_takes || taker != leaf);
    Threat threat = {.is_exact = takes && !needs.guard_count && forbidden == NO};
    survey->is_exact &= threat.is_exact;
    targets_add(survey->targets, needs.path, needs.depth, target, ON_EMPTY | ON_OCCUPIED);
    if (survey->threats && !threat.is_exact && (takes || needs.guard_count))
        threat.guards =
            keep_guards(compiler, needs.guards, needs.guard_count, takes ? leaf : NULL, target);
    if (survey->threats)
        add_threat(survey, needs.path, needs.depth, target, threat);
    if (!survey->threats || survey->threats[target])
        bits_add(survey->cells, target);
}

static void add_victims(Survey *survey, const Routes *route, const Leaf *taker, bool stands)
{
    for (const Effect *result = taker->results; result < taker->results + taker->count; result++)
        if (effect_target(result) != BG_NONE && effect_target(result) != survey->subject->origin)
            add_route(survey, route, taker, effect_target(result), stands);
}

/* ---- Amendments that have a say in attacks ---- */

/* Whether a leaf only moves its piece, and in an attack its amendments only add captures. */
static bool only_adds_captures(const Subject *subject, const Leaf *leaf)
{
    for (int type = 0; type < AMEND_TYPES; type++) {
        const Program program = leaf->amendments->in_attack[type];
        for (size_t i = 0; i < program.count; i++) {
            const Node *node = &program.nodes[i];
            if (type != AMEND_ALSO || node->type == NODE_VICTIM)
                return false;
            for (uint32_t n = 0; node->type == NODE_LEAF && n < node->leaf->count; n++)
                if (node->leaf->results[n].type != BG_RESULT_CAPTURE)
                    return false;
        }
    }
    return leaf->count == 1 && leaf->results->type == BG_RESULT_MOVE &&
           surely_takes(subject, leaf, leaf->results->to);
}

/* Adds an amendment's tests to a route. One of whether the move captures is left out, unless it can
 * be put as a test of occupancy; those are written to `occupancy`. */
static void join_routes(const Compiler *compiler, Routes *route, const Routes *amendment,
                        bool is_plain, Node occupancy[2])
{
    for (int i = 0; i < amendment->depth; i++) {
        const Node *node = amendment->path[i];
        if (node_asks_of_capture(node) && is_plain) {
            const bool empty = node->question->test->negated;
            occupancy[empty] = occupancy_node(compiler, route->leaf->leaf->results->to, empty);
            node = &occupancy[empty];
        }
        if (!node_asks_of_capture(node))
            route->path[route->depth++] = node;
    }
}

static void add_amended_victims(Survey *survey, Routes *route)
{
    const Leaf *leaf = route->leaf->leaf;
    const bool is_plain = only_adds_captures(survey->subject, leaf);
    const int depth = route->depth;
    add_victims(survey, route, leaf, is_plain);
    for (int type = 0; type < AMEND_TYPES; type++) {
        Routes amendment;
        Node occupancy[2];
        routes_of(&amendment, leaf->amendments->in_attack[type]);
        for (; routes_next(&amendment); route->depth = depth)
            if (compiler_is_within(survey->compiler, depth + amendment.depth < MOST_DEPTH)) {
                join_routes(survey->compiler, route, &amendment, is_plain, occupancy);
                add_victims(survey, route, amendment.leaf->leaf, is_plain);
            }
    }
}

/* ---- Whole entries ---- */

static const Threat *list_threats(const Survey *survey)
{
    Compiler *compiler = survey->compiler;
    size_t count = 0;
    for (Cell cell = 0; cell < compiler->game->cell_count; cell++)
        count += survey->threats[cell] != NULL;
    Threat *threats = compiler_alloc(compiler, &compiler->arena, count, sizeof *threats);
    for (Cell cell = compiler->game->cell_count - 1; threats && cell >= 0; cell--)
        if (survey->threats[cell])
            threats[--count] = *survey->threats[cell];
    return threats;
}

void plan_attacks(Compiler *compiler, const Subject *subject, Entry *entry)
{
    const Kind *kind = &compiler->game->kinds[subject->kind];
    const bool has_stages = compiler->game->has_capturing_stages;
    const Program all = has_stages ? bound_stages(compiler, subject, entry->all) : entry->all;
    size_t words = (size_t)compiler->tables->words, cells = (size_t)compiler->game->cell_count;
    Survey survey = {compiler,
                     subject,
                     targets_begin(compiler),
                     compiler_alloc(compiler, &compiler->scratch, words, sizeof(uint64_t)),
                     words > LOOKUP_WORDS
                         ? NULL
                         : compiler_alloc(compiler, &compiler->scratch, cells, sizeof(Threat *)),
                     true,
                     true};
    Routes routes;
    for (routes_of(&routes, all); compiler_is_ok(compiler) && routes_next(&routes);) {
        const Leaf *leaf = routes.leaf->leaf;
        if (effects_have_late(leaf->results, leaf->count) ||
            (has_stages && leaf_may_go_on(compiler, subject, leaf, kind->amends_attacks)))
            return;
        if (kind->amends_attacks && leaf->amendments)
            add_amended_victims(&survey, &routes);
        else if (has_stages || !leaf->has_later_stage)
            add_victims(&survey, &routes, leaf, true);
    }
    if (!compiler_is_ok(compiler))
        return;
    const Targets targets = targets_finish(survey.targets);
    const bool is_simple = survey.is_exact && !targets.program.count && !kind->carried;
    entry->attacks = (Attacks){targets,
                               survey.is_exact,
                               survey.tells_observing,
                               compiler_keep_set(compiler, survey.cells),
                               survey.threats ? list_threats(&survey) : NULL,
                               is_simple ? targets.lookup : NULL};
}

/* ---- The index by target ---- */

static size_t slot_count(const Compiler *compiler)
{
    const Tables *tables = compiler->tables;
    size_t frames = (size_t)board_lattice(compiler->game->board)->frame_count;
    return tables->frame_stride
               ? frames * tables->frame_stride
               : entry_index(tables, tables->words, (Piece)compiler->game->kind_count, 0);
}

/* A piece whose entry a slot is for, or 0 if there can be none. */
static Piece piece_of_slot(const Compiler *compiler, size_t slot)
{
    const bg_game *game = compiler->game;
    size_t cells = 64 * (size_t)compiler->tables->words, row = slot / cells;
    int kind = (int)(row % (size_t)game->kind_count), frame = (int)(row / (size_t)game->kind_count);
    Piece piece = piece_facing_as(game, 0, kind, (Frame)frame);
    return piece_frame(piece) == frame && slot % cells < (size_t)game->cell_count ? piece : 0;
}

/* Adds the origins of attacks on each cell to which a royal's words lead, or may once compiled. */
static void add_near(const Tables *tables, const Entry *royal, const uint64_t *origins,
                     uint64_t *near)
{
    size_t size = tables->row * (size_t)tables->words;
    if (!royal)
        memset(near, 0xFF, size * sizeof *near);
    for (size_t i = 0; royal && i < royal->all.count; i++) {
        const Leaf *leaf = royal->all.nodes[i].type == NODE_LEAF ? royal->all.nodes[i].leaf : NULL;
        for (size_t word = 0; leaf && leaf->is_word && word < size; word++)
            near[word] |= origins[(size_t)leaf->target * size + word];
    }
}

static const Entry *compiled_entry(const Army *army, size_t slot)
{
    return army->entries[slot] == &uncompiled_entry ? NULL : army->entries[slot];
}

/* Takes out of a shield each cell that some threat does not need empty. */
static void narrow_shield(const Compiler *compiler, const Threat *threat, uint64_t *shield)
{
    for (int word = 0; word < compiler->tables->words; word++) {
        shield[word] = threat ? shield[word] : 0;
        for (const Threat *each = threat; each; each = each->next)
            shield[word] &= each->empty[word];
    }
}

static void index_entry(const Compiler *compiler, const Entry *entry, Piece piece, Cell origin,
                        uint64_t *origins, uint64_t *shields)
{
    const size_t words = (size_t)compiler->tables->words, row = compiler->tables->row;
    const uint64_t *cells = entry ? entry->attacks.cells : NULL;
    const Threat *threat = cells ? entry->attacks.threats : NULL;
    for (size_t target = 0; target < (size_t)compiler->game->cell_count; target++) {
        if (cells && !bits_have(cells, (Cell)target))
            continue;
        bits_add(&origins[(target * row + (size_t)piece_kind(piece)) * words], origin);
        if (shields)
            narrow_shield(compiler, threat ? threat++ : NULL,
                          &shields[(target * 64 * words + (size_t)origin) * words]);
    }
}

void index_attacks(Compiler *compiler, Army *army)
{
    const bg_game *game = compiler->game;
    const Tables *tables = compiler->tables;
    const size_t words = (size_t)tables->words, cells = (size_t)game->cell_count;
    const size_t size = tables->row * words, shield_words = cells * 64 * words * words;
    uint64_t *origins = compiler_alloc(compiler, &compiler->arena, cells * size, sizeof *origins);
    uint64_t *near = compiler_alloc(compiler, &compiler->arena, cells * size, sizeof *near);
    uint64_t *shields =
        words <= LOOKUP_WORDS && game->side_count == 2
            ? compiler_alloc(compiler, &compiler->arena, shield_words, sizeof *shields)
            : NULL;
    if (!origins || !near)
        return;
    if (shields)
        memset(shields, 0xFF, shield_words * sizeof *shields);
    for (size_t slot = 0; slot < slot_count(compiler); slot++)
        if (piece_of_slot(compiler, slot))
            index_entry(compiler, compiled_entry(army, slot), piece_of_slot(compiler, slot),
                        (Cell)(slot % (64 * words)), origins, shields);
    for (size_t slot = 0; slot < slot_count(compiler); slot++) {
        Piece piece = piece_of_slot(compiler, slot);
        for (int i = 0; piece && game->kinds[piece_kind(piece)].royal && i < tables->army_count;
             i++)
            if (tables->all_armies[i].side != army->side)
                add_near(tables, compiled_entry(&tables->all_armies[i], slot), origins,
                         &near[slot % (64 * words) * size]);
    }
    army->origins = origins;
    army->near_origins = near;
    army->shields = shields;
}

static bool needs_only_room(const Compiler *compiler, const Entry *entry)
{
    if (!entry || !entry->attacks.simple)
        return entry && entry->attacks.cells &&
               bitset_is_empty(entry->attacks.cells, compiler->tables->words);
    const int count = bitset_count(entry->attacks.cells, compiler->tables->words);
    for (int i = 0; i < count; i++)
        for (const Threat *threat = &entry->attacks.threats[i]; threat; threat = threat->next)
            if (!bitset_is_empty(threat->occupied, compiler->tables->words))
                return false;
    return true;
}

bool attacks_need_only_room(const Compiler *compiler, const Army *army)
{
    for (size_t slot = 0; slot < slot_count(compiler); slot++)
        if (piece_of_slot(compiler, slot) && !needs_only_room(compiler, compiled_entry(army, slot)))
            return false;
    return true;
}

/* `sets` is the kind's set for the first cell, and those for the others lie `stride` apart. */
static void add_observer(const Compiler *compiler, const Entry *entry, Cell origin, uint64_t *sets,
                         size_t stride)
{
    for (Cell target = 0; (!entry || !entry->has_program) && target < compiler->game->cell_count;
         target++)
        bits_add(&sets[(size_t)target * stride], origin);
    for (size_t i = 0; entry && i < entry->all.count; i++) {
        const Leaf *leaf = entry->all.nodes[i].type == NODE_LEAF ? entry->all.nodes[i].leaf : NULL;
        for (uint32_t n = 0; leaf && n < leaf->count; n++)
            if (effect_target(&leaf->results[n]) != BG_NONE)
                bits_add(&sets[(size_t)effect_target(&leaf->results[n]) * stride], origin);
    }
}

void index_observers(Compiler *compiler)
{
    const bg_game *game = compiler->game;
    Tables *tables = compiler->tables;
    const size_t words = (size_t)tables->words, stride = tables->row * words;
    uint64_t *sets =
        compiler_alloc(compiler, &compiler->arena, (size_t)game->cell_count * stride, sizeof *sets);
    for (int i = 0; sets && i < tables->army_count; i++)
        for (size_t slot = 0; slot < slot_count(compiler); slot++) {
            const Entry *entry = compiled_entry(&tables->all_armies[i], slot);
            const Piece piece = piece_of_slot(compiler, slot);
            if (piece)
                add_observer(compiler, entry, (Cell)(slot % (64 * words)),
                             &sets[(size_t)piece_kind(piece) * words], stride);
        }
    tables->observers = sets;
}
