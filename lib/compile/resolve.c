/* From rules to a program. The walk does all the geometry: it is told that every test holds, but
 * for those that the subject alone decides, and each rule that it finds is a route. */
#include "compile/stages.h"
#include "rules/formula.h"

#include <string.h>

/* ---- Tests ---- */

static Answer answer_of(int held, int asked)
{
    return held == asked ? YES : held ? MAYBE : NO;
}

static void list_kinds(Compiler *compiler, const KindSet *kinds, Match *match)
{
    static const KindSet none;
    const KindList list = list_kinds_of(compiler, kinds ? kinds : &none);
    match->kind_list = list.items;
    match->kind_count = list.count;
    match->kinds = compiler_keep(compiler, kinds ? kinds : &none, sizeof none);
}

/* Writes two sets of which just one has each member. It is so if the members are at most one, or
 * all but one, of those whose sets begin at `first`. */
static bool find_pair(const bg_game *game, int first, int count, int left_out, int one,
                      uint16_t pair[2])
{
    const int none = SET_KINDS + game->kind_count;
    pair[0] = (uint16_t)(count <= 1 && left_out ? none : SET_OCCUPIED);
    pair[1] = (uint16_t)(count && left_out ? first + one : none);
    return count <= 1 || left_out <= 1;
}

static void find_quick_sets(const bg_game *game, Match *match)
{
    const bool is_listed = match->kind_count && match->sides[1];
    const unsigned all = ((1U << game->side_count) - 1) | 1U << NEUTRAL;
    const unsigned sides = match->sides[is_listed], others = all & ~sides;
    const int side_count = __builtin_popcount(sides);
    const int listed = (int)match->kind_count,
              kinds = is_listed ? listed : game->kind_count - listed;
    int kind = 0;
    while (match->kinds && kind < game->kind_count - 1 &&
           (kind_set_has(match->kinds, kind) == is_listed) != (kinds <= 1))
        kind++;
    match->is_quick =
        find_pair(game, SET_SIDES, side_count, __builtin_popcount(others),
                  __builtin_ctz((side_count <= 1 ? sides : others) | 1U << NEUTRAL), match->sets) &&
        find_pair(game, SET_KINDS, kinds, game->kind_count - kinds, kind, match->sets + 2) &&
        !match->reads_age && !(is_listed && match->sides[0]);
}

const Match *resolve_match(Compiler *compiler, const State *state, bool negated, int side)
{
    const bg_game *game = compiler->game;
    Match match;
    memset(&match, 0, sizeof match);
    list_kinds(compiler, state->kinds, &match);
    match.empty = state_matches(state, 0, side) != negated;
    match.holders[0] = match.holders[1] = match.empty;
    match.reads_age = state->age != AGE_ANY;
    int held[2] = {0}, asked[2] = {0};
    for (int kind = 0; kind < game->kind_count; kind++)
        for (int i = 0; i < 2 * (game->side_count + 1); i++) {
            int owner = i / 2 == game->side_count ? NEUTRAL : i / 2;
            Piece piece = piece_of(owner, kind) | (i % 2 ? PIECE_UNMOVED : 0);
            bool holds = state_matches(state, piece, side) != negated;
            bool listed = state->kinds && kind_set_has(state->kinds, kind);
            match.holders[listed] |= (uint64_t)holds << (piece >> 16);
            match.sides[listed] |= (uint16_t)(holds << owner);
            held[owner != side] += holds;
            asked[owner != side]++;
        }
    find_quick_sets(game, &match);
    match.own = answer_of(held[0], asked[0]);
    match.others = answer_of(held[1], asked[1]);
    return compiler_keep(compiler, &match, sizeof match);
}

/* A sight's match is of its state, however the test is negated. */
static const Match *match_of(Compiler *compiler, const Test *test, int side)
{
    const uintptr_t key[] = {'m', (uintptr_t)test, (uintptr_t)side};
    const Match *match = compiler_recall(compiler, key, sizeof key);
    if (!match) {
        match =
            resolve_match(compiler, &test->state, test->negated && test->type == TEST_HOLDS, side);
        compiler_remember(compiler, key, sizeof key, match);
    }
    return match;
}

/* The rule's own piece may be the side's or neutral, and may have moved or not. */
static Answer origin_holds(const Subject *subject, const Test *test, const Match *match)
{
    if (test->lifted || (!subject->piece && subject->kind != BG_NONE))
        return answer_of(match->empty, 1);
    int held = 0;
    for (int i = 0; i < 4 && subject->piece; i++) {
        Piece piece = piece_of(i & 1 ? NEUTRAL : subject->side, subject->kind);
        held += match_holds(match, piece | (i & 2 ? PIECE_UNMOVED : 0));
    }
    return subject->piece ? answer_of(held, 4) : MAYBE;
}

static Answer resolve_state(Compiler *compiler, const Subject *subject, const Test *test, Cell cell,
                            Node *out)
{
    const Match *match = match_of(compiler, test, subject->side);
    if (!match)
        return NO;
    bool uniform = match->own == match->others && match->own != MAYBE;
    if (uniform && match->empty == (match->own == YES))
        return match->own;
    NodeType type = !uniform ? NODE_MATCH : match->empty ? NODE_EMPTY : NODE_OCCUPIED;
    *out = (Node){(uint8_t)type, .cell = (int16_t)cell, .match = match};
    return cell == subject->origin ? origin_holds(subject, test, match) : MAYBE;
}

static bool add_cell(Cell cell, void *set)
{
    bits_add(set, cell);
    return false;
}

/* The term of a test for a piece beside a cell, if it asks only what a cell holds; or NULL. */
static const Test *state_beside(const Test *test)
{
    const Formula *set = test->type == TEST_IN_SET ? test->set : NULL;
    return set && set->type == FORMULA_BESIDE && test->state.who == WHO_FRIEND && !test->after &&
                   test_reads_present(set->terms) && !set->terms->lifted
               ? set->terms
               : NULL;
}

static Node resolve_sight(Compiler *compiler, const Subject *subject, const Test *test, Spot at)
{
    Bitset cells = {0};
    if (!test->set)
        sight_any_cell(compiler->game->board, at, test->step, add_cell, cells);
    else
        FOR_EACH (step, &test->set->patterns[subject->side])
            if (bits_have(step->starts, at.cell))
                bits_add(cells, at.cell + step->offsets[1]);
    compiler_spend(compiler, (size_t)bitset_count(cells, compiler->tables->words));
    Sight sight = {test, match_of(compiler, test->set ? state_beside(test) : test, subject->side),
                   compiler_keep_set(compiler, cells)};
    return (Node){NODE_SIGHT, .cell = (int16_t)at.cell,
                  .sight = compiler_keep(compiler, &sight, sizeof sight)};
}

/* One test for all that ask the same of a cell, wherever their points are. */
static const Test *common_test(Compiler *compiler, const Test *test)
{
    const uintptr_t key[] = {'q', (uintptr_t)test};
    const Test *common = compiler_recall(compiler, key, sizeof key);
    if (common)
        return common;
    Clause clause = {CLAUSE_TEST, .test = *test};
    clause.test.point = (Point){0};
    const Rule alone = {.clauses = &clause, .clause_count = 1};
    const uint64_t content[] = {'c',
                                rule_hash(&alone, board_lattice(compiler->game->board)->axes[0])};
    common = compiler_recall(compiler, content, sizeof content);
    common = common ? common : test;
    compiler_remember(compiler, content, sizeof content, common);
    compiler_remember(compiler, key, sizeof key, common);
    return common;
}

static StageQuestion stage_question(const Test *test)
{
    if (test->ago || test->after)
        return ASKS_MORE;
    if (test->type == TEST_IN_SET && test->state.who == WHO_FRIEND)
        return test->set->type == FORMULA_VISITED ? ASKS_VISITED
               : test->set->type == FORMULA_TAKEN ? ASKS_TAKEN
                                                  : ASKS_MORE;
    return test->type == TEST_LAST_FROM ? ASKS_LAST_FROM
           : test->type == TEST_LAST_TO ? ASKS_LAST_TO
                                        : ASKS_MORE;
}

/* Writes a node for the test, unless the answer is known. */
static Answer resolve_test(Compiler *compiler, const Subject *subject, const Test *test, Spot at,
                           Node *out)
{
    int side = subject->side;
    if (test->type == TEST_OFF)
        return answer_of((at.cell < 0) != test->negated, 1);
    if (test->type == TEST_ZONE)
        return answer_of(game_in_zone(compiler->game, test->zone, test->state.who, at.cell, side) !=
                             test->negated,
                         1);
    const Answer by_turn = turn_answer(compiler->game, side, subject->army, test);
    if (by_turn != MAYBE)
        return by_turn;
    const Stages *stages = compiler->tables->stages;
    if (test->type == TEST_IN_SET && !subject->stage && stages && stages->try_no_rules &&
        (test->set->type == FORMULA_VISITED || test->set->type == FORMULA_TAKEN))
        return test->negated ? YES : NO;
    if (test_reads_present(test))
        return resolve_state(compiler, subject, test, at.cell, out);
    if ((test->type == TEST_SEES && !test->ago && !test->after && !test->lifted) ||
        (subject->piece && at.cell == subject->origin && state_beside(test))) {
        *out = resolve_sight(compiler, subject, test, at);
        return MAYBE;
    }
    Question question;
    memset(&question, 0, sizeof question);
    question.test = common_test(compiler, test);
    question.of_stages = stage_question(test);
    question.quick = resolve_quick_test(compiler, question.test, side);
    if (test->type == TEST_OBSERVED && !test->after)
        question.observers = match_of(compiler, test, side);
    if (test_reads_cell(test))
        question.at = at;
    *out = (Node){NODE_TEST, .cell = (int16_t)question.at.cell,
                  .question = compiler_keep(compiler, &question, sizeof question)};
    return MAYBE;
}

/* ---- Routes ---- */

typedef struct {
    Walk walk; /* first, so that its callbacks can find the rest */
    Compiler *compiler;
    const Subject *subject;
    uint32_t rule;
    uint16_t lengths[MOST_DEPTH]; /* of the path, at each depth of the walk */
    Node path[MOST_DEPTH];
} Resolver;

static bool note_test(Walk *walk, const Test *test, const Mark *at)
{
    Resolver *resolver = (Resolver *)walk;
    Compiler *compiler = resolver->compiler;
    Answer answer = NO;
    if (compiler_spend(compiler, 1) && compiler_is_within(compiler, walk->depth + 4 < MOST_DEPTH)) {
        int length = resolver->lengths[walk->depth];
        answer = resolve_test(compiler, resolver->subject, test, at->spot, &resolver->path[length]);
        resolver->lengths[walk->depth + 1] = (uint16_t)(length + (answer == MAYBE));
    }
    walk->stop = !compiler_is_ok(compiler);
    return answer != NO && !walk->stop;
}

static const Effect *keep_results(Compiler *compiler, const Walk *walk)
{
    size_t count = walk_result_count(walk);
    compiler_spend(compiler, 1 + count);
    return compiler_keep(compiler, walk_results(walk), count * sizeof(Effect));
}

static void add_leaf(Resolver *resolver, const Leaf *leaf)
{
    Walk *walk = &resolver->walk;
    walk->stop = !compiler_is_ok(resolver->compiler);
    if (!walk->stop)
        trie_add(&resolver->compiler->inner_trie, resolver->path, resolver->lengths[walk->depth],
                 (Node){NODE_LEAF, .leaf = leaf});
}

static void end_walk(const Resolver *resolver)
{
    compiler_is_within(resolver->compiler, !resolver->walk.too_long);
    compiler_has_room(resolver->compiler, resolver->walk.too_long || !resolver->walk.out_of_memory);
}

/* ---- Amendments ---- */

static void found_amendment(Walk *walk)
{
    Resolver *resolver = (Resolver *)walk;
    Compiler *compiler = resolver->compiler;
    Leaf leaf;
    memset(&leaf, 0, sizeof leaf);
    leaf.results = keep_results(compiler, walk);
    leaf.count = (uint32_t)walk_result_count(walk);
    leaf.is_gate = forbid_is_gate((const Amendment *)walk->rule);
    leaf.is_bar = forbid_is_bar((const Amendment *)walk->rule);
    add_leaf(resolver, compiler_keep(compiler, &leaf, sizeof leaf));
}

/* The cells on which a move could capture, as far as its amendments have been resolved. */
typedef struct {
    ARRAY(int16_t) cells;
    bool are_unknown;
} Victims;

static void note_victims(Compiler *compiler, const Leaf *leaf, Victims *victims)
{
    for (uint32_t i = 0; i < leaf->count; i++) {
        Cell cell = effect_target(&leaf->results[i]);
        victims->are_unknown |= !result_has(leaf->results[i].type, RESULT_IS_LOCAL | RESULT_LATE);
        FOR_EACH (known, &victims->cells)
            cell = *known == cell ? BG_NONE : cell;
        if (cell != BG_NONE)
            compiler_has_room(compiler, array_push(&victims->cells, (int16_t)cell));
    }
}

/* Walks those of a list that are tried for each victim, with this one; or with BG_NONE, the rest.
 */
static void resolve_list(Resolver *resolver, const Walk *amended, AmendmentType type,
                         bool attacking, Cell victim)
{
    const AmendmentList *list =
        &resolver->compiler->game->kinds[resolver->subject->kind].amendments[type];
    resolver->lengths[0] = victim != BG_NONE;
    resolver->walk.marks[MARK_VICTIM] = (Mark){.spot = spot_at(victim, 0)};
    resolver->path[0] = (Node){NODE_VICTIM, .cell = (int16_t)victim};
    FOR_EACH (amendment, list) {
        if (amendment->per_victim != (victim != BG_NONE) ||
            !amendment_applies(amendment, amended->rule) ||
            (attacking && !amendment_judges_attacks(amendment, type)))
            continue;
        resolver->walk.branch = amended->branch;
        walk_amendment(&resolver->walk, &amendment->rule);
    }
}

/* Sends apply in the order written, which a program that is sorted by victims does not keep. */
static bool rule_sends(const Rule *rule)
{
    for (int i = 0; i < rule->clause_count; i++)
        if (rule->clauses[i].type == CLAUSE_RESULT && rule->clauses[i].result.type == RESULT_SEND)
            return true;
    return false;
}

static Program resolve_type(Resolver *owner, AmendmentType type, bool attacking,
                            const Victims *victims)
{
    Compiler *compiler = owner->compiler;
    const AmendmentList *list = &compiler->game->kinds[owner->subject->kind].amendments[type];
    if (!list->count)
        return (Program){0};
    Resolver resolver;
    resolver.compiler = compiler;
    resolver.subject = owner->subject;
    walk_begin_amending(&resolver.walk, &owner->walk, note_test, found_amendment);
    resolve_list(&resolver, &owner->walk, type, attacking, BG_NONE);
    FOR_EACH (cell, &victims->cells)
        resolve_list(&resolver, &owner->walk, type, attacking, *cell);
    FOR_EACH (amendment, list)
        compiler_is_within(compiler, !amendment->per_victim ||
                                         !(victims->are_unknown ||
                                           (list->count > 1 && rule_sends(&amendment->rule))));
    end_walk(&resolver);
    return compiler_keep_program(compiler, &compiler->inner_trie);
}

static const Amendments *resolve_amendments(Resolver *owner, const Leaf *leaf)
{
    Compiler *compiler = owner->compiler;
    const Kind *kind = &compiler->game->kinds[owner->subject->kind];
    bool looks_ahead = false, has_victims = false;
    for (int type = 0; type < AMEND_TYPES; type++)
        FOR_EACH (amendment, &kind->amendments[type]) {
            looks_ahead |= type == AMEND_FORBID && amendment->looks_ahead;
            has_victims |= amendment->per_victim;
        }
    Victims victims = {0};
    if (has_victims)
        note_victims(compiler, leaf, &victims);
    Amendments all;
    memset(&all, 0, sizeof all);
    for (int type = 0; type < AMEND_TYPES; type++) {
        Program program = all.of_type[type] =
            resolve_type(owner, (AmendmentType)type, false, &victims);
        all.types |= (unsigned)(program.count > 0) << type;
        for (size_t i = 0; has_victims && i < program.count; i++)
            if (program.nodes[i].type == NODE_LEAF)
                note_victims(compiler, program.nodes[i].leaf, &victims);
    }
    for (int type = 0; type < AMEND_TYPES; type++)
        if (kind->amends_attacks || (type == AMEND_FORBID && looks_ahead))
            all.in_attack[type] = resolve_type(owner, (AmendmentType)type, true, &victims);
        else if (type == AMEND_FORBID)
            all.in_attack[type] = all.of_type[type];
    array_destroy(&victims.cells);
    return all.types ? compiler_keep(compiler, &all, sizeof all) : NULL;
}

/* ---- Rules ---- */

static void found_rule(Walk *walk)
{
    Resolver *resolver = (Resolver *)walk;
    Compiler *compiler = resolver->compiler;
    Leaf *leaf = compiler_alloc(compiler, &compiler->scratch, 1, sizeof *leaf);
    if (leaf && resolver->subject->kind != BG_NONE) {
        leaf->results = keep_results(compiler, walk);
        leaf->count = (uint32_t)walk_result_count(walk);
        leaf->rule = resolver->rule;
        leaf->to = (int16_t)walk_cell(walk, walk->rule->to);
        leaf->written = (int16_t)walk_cell(walk, walk->rule->written);
        leaf->amendments = compiler_is_ok(compiler) ? resolve_amendments(resolver, leaf) : NULL;
    }
    add_rule_route(compiler, resolver->subject, resolver->path, resolver->lengths[walk->depth],
                   leaf);
    walk->stop = !compiler_is_ok(compiler);
}

Program resolve_rules(Compiler *compiler, const Subject *subject)
{
    const bg_game *game = compiler->game;
    RuleList rules = subject->kind == BG_NONE
                         ? game->safe
                         : kind_rules(&game->kinds[subject->kind], !subject->piece, subject->stage);
    Cell cell = subject->origin;
    Spot origin = spot_at(cell, piece_facing(game, subject->piece, cell, subject->side));
    Resolver resolver;
    resolver.compiler = compiler;
    resolver.subject = subject;
    resolver.lengths[0] = 0;
    walk_begin(&resolver.walk, game->board, subject->side, &compiler->walked, note_test,
               found_rule);
    for (resolver.rule = 0; resolver.rule < rules.count && !resolver.walk.stop; resolver.rule++)
        walk_rule(&resolver.walk, &rules.items[resolver.rule], origin);
    end_walk(&resolver);
    return compiler_finish_program(compiler, &compiler->rule_trie);
}
