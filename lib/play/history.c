/* What of its history a position's rules can see. Each digest here is of a difference: between what
 * holds given the history, and what would hold had nothing moved before. */
#include "play/hash.h"
#include "play/legal.h"
#include "play/test.h"

void position_generate_blind(bg_position *position, bg_moves *moves)
{
    size_t horizon = position->horizon;
    position->horizon = position->records.count;
    position_generate(position, moves);
    position->horizon = horizon;
}

static uint64_t sum_of_keys(const bg_moves *moves)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < bg_moves_count(moves); i++)
        sum += bg_move_key(moves, i);
    return sum;
}

/* On this ply, history matters just as far as it changes the legal moves. */
static uint64_t present_digest(bg_position *position)
{
    bg_moves *moves = moves_borrow(position);
    if (!moves)
        return 0;
    uint64_t digest = 0;
    position->read_history = false;
    position_generate(position, moves);
    if (position->read_history) {
        digest = sum_of_keys(moves);
        position_generate_blind(position, moves);
        digest -= sum_of_keys(moves);
    }
    moves_return(position, moves);
    return digest;
}

/* On later plies, it matters as far as tests that look further back will be able to see it. */
typedef struct {
    Walk walk;
    Asker asker;
    int later;      /* the plies from now at which the tests will be tried */
    uint64_t trial; /* numbers what is being tried */
    uint64_t sum;
} Hindsight;

/* A test of a later ply, as far as it is settled now. */
static bool may_hold_later(Walk *walk, const Test *test, const Mark *at)
{
    const Hindsight *sight = (const Hindsight *)walk;
    bool lasting = test->type == TEST_OFF || test->type == TEST_ZONE;
    Test now = *test;
    now.after = false;
    now.ago -= lasting ? 0 : sight->later;
    return now.ago < 0 || test_passes(&sight->asker, &now, at->spot);
}

static void note_rule(Walk *walk)
{
    Hindsight *sight = (Hindsight *)walk;
    uint64_t name = hash_mix(0, sight->trial);
    for (const Clause *clause = walk->rule->clauses;
         clause < walk->rule->clauses + walk->rule->clause_count; clause++)
        if (clause->type == CLAUSE_LINE)
            name = hash_mix(name, (uint64_t)walk->marks[clause->line.mark].count);
    for (int i = 0; i < walk->branch.count; i++)
        name = hash_mix(name, walk->branch.choices[i].taken);
    sight->sum += name;
}

static bool will_see_history(const Test *test, void *data)
{
    return test_depth(test) > ((const Hindsight *)data)->later;
}

/* Notes the members of a family that the past leaves possible, from every cell. */
static void look_at_rules(Hindsight *sight, const Kind *kind, RuleList rules)
{
    const bg_game *game = sight->asker.position->game;
    int frame_count = kind->carried ? board_lattice(game->board)->frame_count : 1;
    FOR_EACH (rule, &rules) {
        if (!rule_any_test(rule, will_see_history, sight))
            continue;
        for (Cell cell = 0; cell < game->cell_count; cell++)
            for (int frame = 0; frame < frame_count; frame++, sight->trial++) {
                Frame forward = board_forward(game->board, sight->asker.side, cell);
                sight->asker.origin = cell;
                walk_rule(&sight->walk, rule,
                          spot_at(cell, kind->carried ? (Frame)frame : forward));
            }
    }
}

/* An amendment reads cells that depend on the move, so its tests are noted singly, on every cell.
 */
static bool look_at_test(const Test *test, void *data)
{
    Hindsight *sight = data;
    Test single = *test;
    if (single.type == TEST_SEES)
        single.type = TEST_HOLDS;
    int cell_count = test_reads_cell(test) ? sight->asker.position->game->cell_count : 1;
    sight->asker.origin = BG_NONE;
    for (Cell cell = 0; will_see_history(test, sight) && cell < cell_count; cell++, sight->trial++)
        if (may_hold_later(&sight->walk, &single, &(Mark){.spot = spot_at(cell, 0)}))
            sight->sum += hash_mix(0, sight->trial);
    return false;
}

static void look_at_game(Hindsight *sight, const bg_game *game)
{
    for (const Kind *kind = game->kinds; kind < game->kinds + game->kind_count; kind++) {
        look_at_rules(sight, kind, kind->rules);
        look_at_rules(sight, kind, kind->drops);
        for (int type = 0; type < AMEND_TYPES; type++)
            FOR_EACH (amendment, &kind->amendments[type])
                rule_any_test(&amendment->rule, look_at_test, sight);
    }
    for (int i = 0; i < game->ending_count; i++)
        rule_any_test(&game->endings[i].rule, look_at_test, sight);
    FOR_EACH (rule, &game->safe)
        rule_any_test(rule, look_at_test, sight);
}

static uint64_t hindsight(bg_position *position)
{
    const bg_game *game = position->game;
    Hindsight sight = {
        .walk = {game->board, may_hold_later, note_rule, &position->walked, .stop = false},
        .asker = {.position = position},
    };
    for (sight.later = 1; sight.later < game->memory; sight.later++)
        for (sight.asker.side = 0; sight.asker.side < game->side_count; sight.asker.side++) {
            sight.walk.side = sight.asker.side;
            look_at_game(&sight, game);
        }
    if (sight.walk.out_of_memory)
        position->failure = BG_ERROR_MEMORY;
    return sight.sum;
}

static uint64_t future_digest(bg_position *position)
{
    uint64_t digest = hindsight(position);
    size_t horizon = position->horizon;
    position->horizon = position->records.count;
    digest -= hindsight(position);
    position->horizon = horizon;
    return digest;
}

uint64_t position_history_digest(bg_position *position)
{
    int memory = position->game->memory;
    if (!memory || !position_record(position, 0))
        return 0;
    return present_digest(position) + (memory > 1 ? future_digest(position) : 0);
}
