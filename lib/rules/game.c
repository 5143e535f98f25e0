/* What follows from a game's rules. */
#include "rules/game.h"

#include "base/ascii.h"
#include "rules/formula.h"

#include <string.h>

enum { LONGEST_PERIOD = 1 << 20 };

bg_status game_add_zone(bg_game *game, const char *name, uint8_t **sides, bg_error *error)
{
    size_t count = (size_t)game->zone_count;
    Zone *zones = (Zone *)game->zones;
    if ((count & (count - 1)) == 0) { /* full: the room doubles at each power of two */
        zones = arena_alloc(&game->arena, MAX(2 * count, 1U), sizeof *zones);
        if (zones && count)
            memcpy(zones, game->zones, count * sizeof *zones);
    }
    *sides = arena_alloc(&game->arena, (size_t)game->cell_count, 1);
    name = arena_string(&game->arena, name, strlen(name));
    if (!zones || !*sides || !name)
        return fail_memory(error);
    zones[game->zone_count++] = (Zone){name, *sides, NULL};
    game->zones = zones;
    return BG_OK;
}

bg_status game_keep_rules(bg_game *game, const Rules *rules, RuleList *out, bg_error *error)
{
    const Rule *kept = arena_copy(&game->arena, rules->items, rules->count, sizeof *kept);
    if (!kept)
        return fail_memory(error);
    *out = (RuleList){kept, rules->count};
    return BG_OK;
}

bool game_in_zone(const bg_game *game, int zone, unsigned who, Cell cell, int mover)
{
    unsigned sides = who & ((1U << MAX_SIDES) - 1);
    if (who & WHO_FRIEND)
        sides |= 1U << mover;
    if (who & WHO_ENEMY)
        sides |= ~(1U << mover);
    return game->zones[zone].sides[cell] & sides;
}

bool test_needs_unmoved(const Test *test)
{
    return test_reads_present(test) && test->state.age == AGE_UNMOVED && !test->negated &&
           !test->lifted && !(test->state.who & WHO_EMPTY);
}

bool amendment_applies(const Amendment *amendment, const Rule *rule)
{
    const char *only = amendment->only;
    if (!only)
        return !rule->only_a_stage;
    return (*only | ' ') == (*rule->name | ' ') && ascii_same(only, rule->name);
}

static bool looks_ahead(const Test *test, void *data)
{
    (void)data;
    return test->after || test_asks_of_attacks(test);
}

bool rule_looks_ahead(const Rule *rule)
{
    return rule_any_test(rule, looks_ahead, NULL);
}

bool rule_has_result(const Rule *rule, unsigned traits)
{
    for (int i = 0; i < rule->clause_count; i++)
        if (rule->clauses[i].type == CLAUSE_RESULT &&
            result_has(rule->clauses[i].result.type, traits))
            return true;
    return false;
}

typedef bool RuleMatcher(const Rule *rule, int kind, void *data);

static bool any_of_list(RuleList list, int kind, RuleMatcher *matches, void *data)
{
    FOR_EACH (rule, &list)
        if (matches(rule, kind, data))
            return true;
    return false;
}

static bool any_of_kind(const bg_game *game, int index, RuleMatcher *matches, void *data)
{
    const Kind *kind = &game->kinds[index];
    for (int type = 0; type < AMEND_TYPES; type++)
        FOR_EACH (amendment, &kind->amendments[type])
            if (matches(&amendment->rule, index, data))
                return true;
    return any_of_list(kind->rules, index, matches, data) ||
           any_of_list(kind->drops, index, matches, data) ||
           any_of_list(kind->stage_rules, index, matches, data);
}

/* The rules that belong to no kind. */
static bool any_law(const bg_game *game, RuleMatcher *matches, void *data)
{
    FOR_EACH (ending, &game->adjudged)
        if (matches(&ending->rule, BG_NONE, data))
            return true;
    FOR_EACH (update, &game->counter_updates)
        if (matches(&update->rule, BG_NONE, data))
            return true;
    for (int i = 0; i < game->ending_count; i++)
        if (matches(&game->endings[i].rule, BG_NONE, data))
            return true;
    FOR_EACH (compulsion, &game->compulsions)
        if (matches(&compulsion->rule, BG_NONE, data))
            return true;
    return any_of_list(game->safe, BG_NONE, matches, data) ||
           any_of_list(game->pass_when, BG_NONE, matches, data) ||
           any_of_list(game->turn_ends, BG_NONE, matches, data) ||
           any_of_list(game->turn_continues, BG_NONE, matches, data);
}

static bool any_rule(const bg_game *game, RuleMatcher *matches, void *data)
{
    for (int kind = 0; kind < game->kind_count; kind++)
        if (any_of_kind(game, kind, matches, data))
            return true;
    return any_law(game, matches, data);
}

typedef struct {
    bool (*matches)(const Test *test, void *data);
    void *data;
} TestMatcher;

static bool has_matching_test(const Rule *rule, int kind, void *data)
{
    (void)kind;
    const TestMatcher *matcher = data;
    return rule_any_test(rule, matcher->matches, matcher->data);
}

bool game_any_term(const bg_game *game, bool (*matches)(const Test *test, void *data), void *data)
{
    for (const Formula *formula = game->last_formula; formula; formula = formula->previous)
        for (int i = 0; i < formula->term_count; i++)
            if (matches(&formula->terms[i], data))
                return true;
    return false;
}

bool game_any_test(const bg_game *game, bool (*matches)(const Test *test, void *data), void *data)
{
    return any_rule(game, has_matching_test, &(TestMatcher){matches, data}) ||
           game_any_term(game, matches, data);
}

bool game_any_law_test(const bg_game *game, bool (*matches)(const Test *test, void *data),
                       void *data)
{
    return any_law(game, has_matching_test, &(TestMatcher){matches, data});
}

static bool origin_needs_unmoved(const Test *test, void *data)
{
    (void)data;
    return test_needs_unmoved(test) && point_is(test->point, MARK_ORIGIN);
}

static bool is_among(RuleList rules, const Rule *rule)
{
    return (uintptr_t)rule - (uintptr_t)rules.items < rules.count * sizeof *rule;
}

static bool is_first_move(const bg_game *game, const Rule *rule, int kind)
{
    return kind != BG_NONE && is_among(game->kinds[kind].rules, rule) &&
           rule_any_test(rule, origin_needs_unmoved, NULL);
}

/* A rule whose tests are being noted in the game's derived fields. */
typedef struct {
    bg_game *game;
    int kind;
    bool first_move;
    bool stage; /* its last move is the stage before it */
    KindSet *with_rights;
} Survey;

static void note_age(const Survey *survey, const Test *test)
{
    bg_game *game = survey->game;
    if (test->state.age == AGE_ANY)
        return;
    bool own =
        survey->kind != BG_NONE && test_reads_present(test) && point_is(test->point, MARK_ORIGIN);
    for (int kind = 0; kind < game->kind_count; kind++) {
        if (own ? kind != survey->kind
                : test->state.kinds && !kind_set_has(test->state.kinds, kind))
            continue;
        kind_set_add(survey->with_rights, kind);
        if (!survey->first_move || !test_needs_unmoved(test))
            kind_set_add(&game->aged, kind);
    }
}

/* True if the period has grown too long. */
static bool note_test(const Test *test, void *data)
{
    const Survey *survey = data;
    bg_game *game = survey->game;
    game->memory = MAX(game->memory, test_depth(test) - survey->stage);
    game->has_hands |= test->type == TEST_HAND;
    game->has_mimics |= test->type == TEST_MODEL;
    note_age(survey, test);
    if (test->type == TEST_PLY)
        for (int step = game->period; game->period % test->high && game->period <= LONGEST_PERIOD;)
            game->period += step;
    return game->period > LONGEST_PERIOD;
}

static bool note_rule(const Rule *rule, int kind, void *data)
{
    Survey *survey = data;
    bg_game *game = survey->game;
    for (const Clause *at = rule->clauses; at < rule->clauses + rule->clause_count; at++) {
        if (at->type != CLAUSE_RESULT)
            continue;
        game->has_hands |= !result_has(at->result.type, RESULT_ON_CELL);
        game->has_sends |= at->result.type == RESULT_SEND;
    }
    survey->kind = kind;
    survey->stage = kind != BG_NONE && is_among(game->kinds[kind].stage_rules, rule);
    survey->first_move = is_first_move(game, rule, kind);
    return rule_any_test(rule, note_test, survey);
}

static bg_status note_rules(bg_game *game, bg_error *error)
{
    KindSet with_rights = {0};
    game_any_term(game, note_test, &(Survey){game, BG_NONE, .with_rights = &with_rights});
    if (any_rule(game, note_rule, &(Survey){game, .with_rights = &with_rights}))
        return fail(error, BG_ERROR_LIMIT, "turns and ply tests must repeat within %d plies",
                    LONGEST_PERIOD);
    int *kinds = arena_alloc(&game->arena, (size_t)game->kind_count, sizeof *kinds);
    if (!kinds)
        return fail_memory(error);
    game->kinds_with_rights.items = kinds;
    for (int kind = 0; kind < game->kind_count; kind++)
        if (kind_set_has(&with_rights, kind))
            kinds[game->kinds_with_rights.count++] = kind;
    return BG_OK;
}

static bool may_capture(const Rule *drop, int kind, void *data)
{
    (void)kind, (void)data;
    for (int i = 0; i < drop->clause_count; i++) {
        const Result *result = &drop->clauses[i].result;
        if (drop->clauses[i].type == CLAUSE_RESULT &&
            result_has(result->type, RESULT_MAY_CAPTURE) &&
            !(result->type == BG_RESULT_PUT && point_is(result->point, MARK_ORIGIN)))
            return true;
    }
    return false;
}

static bool changes_another_kind(const Rule *rule, int kind, void *data)
{
    (void)kind, (void)data;
    for (const Clause *at = rule->clauses; at < rule->clauses + rule->clause_count; at++)
        if (at->type == CLAUSE_RESULT && at->result.type == BG_RESULT_BECOME &&
            !point_is(at->result.point, MARK_ORIGIN))
            return true;
    return false;
}

/* Whether a stage's test of a cell fails on any piece that was a royal before the move. Where there
 * is no royal kind, the first one stands in. */
static bool rules_out_royals(const bg_game *game, const Test *test)
{
    const State *state = &test->state;
    if (state->who == WHO_EMPTY || !state->kinds)
        return state->who == WHO_EMPTY && !test->negated;
    if (test->negated && ((state->who & WHO_OCCUPIED) != WHO_OCCUPIED || state->age != AGE_ANY))
        return false;
    for (int kind = 0; kind < game->kind_count; kind++)
        if ((game->kinds[kind].royal || kind == MAX(game->royal_kind, 0)) &&
            kind_set_has(state->kinds, kind) != test->negated)
            return false;
    return !any_rule(game, changes_another_kind, NULL);
}

static bool spares_royals(const bg_game *game, const Rule *stage, Point point)
{
    for (const Clause *at = stage->clauses; at < stage->clauses + stage->clause_count; at++)
        if (at->type == CLAUSE_TEST && test_reads_present(&at->test) &&
            points_equal(at->test.point, point) && rules_out_royals(game, &at->test))
            return true;
    return false;
}

static bool stage_may_capture(const Rule *stage, int kind, void *game)
{
    (void)kind;
    for (int i = 0; i < stage->clause_count; i++) {
        const Result *result = &stage->clauses[i].result;
        if (stage->clauses[i].type == CLAUSE_RESULT &&
            result_has(result->type, RESULT_MAY_CAPTURE) &&
            (result->passed ||
             !spares_royals(game, stage,
                            result->type == BG_RESULT_MOVE ? result->to : result->point)))
            return true;
    }
    return false;
}

/* Whether a move may leave in its mover's place a piece that goes on. */
static bool may_hand_over(const Rule *rule, int kind, void *data)
{
    const Kind *kinds = data;
    for (int i = 0; i < rule->clause_count; i++) {
        const Result *result = &rule->clauses[i].result;
        if (rule->clauses[i].type != CLAUSE_RESULT || !result_has(result->type, RESULT_ON_CELL))
            continue;
        if (result_has(result->type, RESULT_HAS_KIND)
                ? kinds[result->kind == BG_NONE ? kind : result->kind].stages.count
                : !point_is(result->point, MARK_ORIGIN) && result->type != BG_RESULT_CAPTURE)
            return true;
    }
    return false;
}

static void note_capturing_stages(bg_game *game)
{
    for (int index = 0; index < game->kind_count; index++)
        game->has_capturing_stages |=
            any_of_list(game->kinds[index].stage_rules, index, stage_may_capture, game);
    for (int index = 0; index < game->kind_count && game->has_capturing_stages; index++)
        game->kinds[index].adds_attacks =
            game->kinds[index].stages.count || any_of_kind(game, index, may_hand_over, game->kinds);
}

static bool list_first_moves(bg_game *game, int index)
{
    Kind *kind = &game->kinds[index];
    size_t count = 0;
    FOR_EACH (rule, &kind->rules)
        count += is_first_move(game, rule, index);
    Rule *rules = arena_alloc(&game->arena, count, sizeof *rules);
    if (!rules)
        return false;
    kind->first_moves = (RuleList){rules, count};
    FOR_EACH (rule, &kind->rules)
        if (is_first_move(game, rule, index))
            *rules++ = *rule;
    return true;
}

typedef struct {
    const Vector *axes;
    uint64_t sum;
} Digest;

static bool digest_rule(const Rule *rule, int kind, void *data)
{
    (void)kind;
    Digest *digest = data;
    digest->sum += rule_hash(rule, digest->axes);
    return false;
}

/* Frames in which a kind's rules come to the same are one frame, for no rule can tell them apart.
 */
static void merge_frames(const bg_game *game, int kind, Frame *least)
{
    const Lattice *lattice = board_lattice(game->board);
    Digest digests[MAX_FRAMES];
    for (int frame = 0; frame < lattice->frame_count; frame++) {
        digests[frame] = (Digest){lattice->axes[frame], 0};
        any_of_kind(game, kind, digest_rule, &digests[frame]);
        least[frame] = 0;
        while (digests[least[frame]].sum != digests[frame].sum)
            least[frame]++;
    }
}

static void note_checking_amendments(Kind *kind)
{
    for (int type = 0; type < AMEND_TYPES; type++)
        FOR_EACH (amendment, &kind->amendments[type])
            kind->amends_attacks |= amendment->checking;
    for (int type = 0; kind->amends_attacks && type < AMEND_TYPES; type++)
        FOR_EACH (amendment, &kind->amendments[type])
            kind->adds_attacks |= amendment_judges_attacks(amendment, (AmendmentType)type) &&
                                  rule_has_result(&amendment->rule, RESULT_MAY_CAPTURE);
}

static bool list_zone_cells(bg_game *game, Zone *zone)
{
    size_t words = ((size_t)game->cell_count + 63) / 64;
    uint64_t *cells = arena_alloc(&game->arena, words * (size_t)game->side_count, sizeof *cells);
    for (int side = 0; cells && side < game->side_count; side++)
        for (Cell cell = 0; cell < game->cell_count; cell++)
            if (zone->sides[cell] >> side & 1)
                bits_add(&cells[(size_t)side * words], cell);
    zone->cells = cells;
    return cells;
}

bg_status game_finish(bg_game *game, bg_error *error)
{
    game->period = game->turn_count;
    for (int turn = 0; turn < game->turn_count; turn++) {
        game->turn_after[turn][0] = (uint8_t)((turn + 1) % game->turn_count);
        game->turn_after[turn][1] = game->turns[game->turn_after[turn][0]];
    }
    game->royal_kind = BG_NONE;
    for (int index = game->kind_count - 1; index >= 0; index--)
        game->royal_kind = game->kinds[index].royal ? index : game->royal_kind;
    note_capturing_stages(game);
    for (int index = 0; index < game->kind_count; index++) {
        const Kind *kind = &game->kinds[index];
        note_checking_amendments(&game->kinds[index]);
        game->has_hands |= kind->captured_as != BG_NONE;
        FOR_EACH (option, &kind->amendments[AMEND_OPTION])
            game->has_capturing_options |= rule_has_result(&option->rule, RESULT_MAY_CAPTURE);
        game->has_alsos |= kind->amendments[AMEND_ALSO].count > 0;
        game->has_compulsion |= kind->amendments[AMEND_COMPULSORY].count > 0;
        game->has_capturing_drops |= any_of_list(kind->drops, index, may_capture, NULL) ||
                                     (kind->drops.count && kind->adds_attacks);
        if (kind->carried)
            merge_frames(game, index, (Frame *)kind->carried);
        if (!list_first_moves(game, index))
            return fail_memory(error);
    }
    game->check &= game->royal_kind != BG_NONE;
    for (int zone = 0; zone < game->zone_count; zone++)
        if (!list_zone_cells(game, (Zone *)&game->zones[zone]))
            return fail_memory(error);
    TRY(note_rules(game, error));
    return game_find_recalled_moves(game, error);
}
