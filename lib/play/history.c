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
    moves_complete(moves, position);
    position->horizon = horizon;
}

/* All that history can decide on this ply: the legal moves, with the cells that the next ply will
 * know them by; whether the side is in check; and which ending holds, for whom. */
static uint64_t digest_of_ply(bg_position *position, bg_moves *moves)
{
    position_generate(position, moves);
    int side = position_now(position)->side;
    uint64_t sum = side_is_in_check(position, side);
    const Ending *ending = position_ending(position, &side);
    if (ending)
        sum += hash_mix((uint64_t)(ending - position->game->endings), (uint64_t)side << 32);
    for (size_t i = 0; i < bg_moves_count(moves); i++) {
        uint64_t cells = (uint64_t)bg_move_from(moves, i) << 32 | (uint32_t)bg_move_to(moves, i);
        Effect scratch[2];
        Move move = moves_at(moves, i, scratch);
        int dropped = move.from == BG_NONE ? move.kind : BG_NONE;
        sum += hash_mix(hash_mix(bg_move_key(moves, i), cells), (uint64_t)dropped);
    }
    return sum;
}

static uint64_t present_digest(bg_position *position)
{
    bg_moves *moves = moves_borrow(position);
    if (!moves)
        return 0;
    position->read_history = false;
    uint64_t digest = digest_of_ply(position, moves);
    size_t horizon = position->horizon;
    position->horizon = position->records.count;
    digest = position->read_history ? digest - digest_of_ply(position, moves) : 0;
    position->horizon = horizon;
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
} PastReader;

/* A test of a later ply, as far as it is settled now. */
static bool may_hold_later(Walk *walk, const Test *test, const Mark *at)
{
    const PastReader *reader = (const PastReader *)walk;
    bool lasting = test->type == TEST_OFF || test->type == TEST_ZONE;
    Test now = *test;
    now.after = false;
    now.ago = (int16_t)(now.ago - (lasting ? 0 : reader->later));
    return now.ago < 0 || test_passes(&reader->asker, &now, at->spot);
}

static void note_rule(Walk *walk)
{
    PastReader *reader = (PastReader *)walk;
    uint64_t name = hash_mix(0, reader->trial);
    for (const Clause *clause = walk->rule->clauses;
         clause < walk->rule->clauses + walk->rule->clause_count; clause++)
        if (clause->type == CLAUSE_LINE)
            name = hash_mix(name, (uint64_t)walk->marks[clause->line.mark].count);
    for (int i = 0; i < walk->branch.count; i++)
        name = hash_mix(name, (uint64_t)walk->branch.choices[i].taken);
    reader->sum += name;
}

static bool will_see_history(const Test *test, void *data)
{
    return test_depth(test) > ((const PastReader *)data)->later;
}

/* Notes the members of a family that the past leaves possible, from every cell. */
static void look_at_rules(PastReader *reader, const Kind *kind, RuleList rules)
{
    const bg_game *game = reader->asker.position->game;
    int frame_count = kind->carried ? board_lattice(game->board)->frame_count : 1;
    FOR_EACH (rule, &rules) {
        if (!rule_any_test(rule, will_see_history, reader))
            continue;
        for (Cell cell = 0; cell < game->cell_count; cell++)
            for (int frame = 0; frame < frame_count; frame++, reader->trial++) {
                Frame forward = board_forward(game->board, reader->asker.side, cell);
                reader->asker.origin = cell;
                walk_rule(&reader->walk, rule,
                          spot_at(cell, kind->carried ? (Frame)frame : forward));
            }
    }
}

/* An amendment reads cells that depend on the move, so its tests are noted singly, on every cell.
 */
static bool look_at_test(const Test *test, void *data)
{
    PastReader *reader = data;
    Test single = *test;
    if (single.type == TEST_SEES)
        single.type = TEST_HOLDS;
    int cell_count = test_reads_cell(test) ? reader->asker.position->game->cell_count : 1;
    reader->asker.origin = BG_NONE;
    for (Cell cell = 0; will_see_history(test, reader) && cell < cell_count;
         cell++, reader->trial++)
        if (may_hold_later(&reader->walk, &single, &(Mark){.spot = spot_at(cell, 0)}))
            reader->sum += hash_mix(0, reader->trial);
    return false;
}

static void look_at_game(PastReader *reader, const bg_game *game)
{
    for (const Kind *kind = game->kinds; kind < game->kinds + game->kind_count; kind++) {
        look_at_rules(reader, kind, kind->rules);
        look_at_rules(reader, kind, kind->drops);
        for (int type = 0; type < AMEND_TYPES; type++)
            FOR_EACH (amendment, &kind->amendments[type])
                rule_any_test(&amendment->rule, look_at_test, reader);
    }
    game_any_law_test(game, look_at_test, reader);
    game_any_term(game, look_at_test, reader);
}

static uint64_t digest_of_later_tests(bg_position *position)
{
    const bg_game *game = position->game;
    PastReader reader = {
        .walk = {game->board, may_hold_later, note_rule, &position->walked, .stop = false},
        .asker = {.position = position},
    };
    for (reader.later = 1; reader.later < game->memory; reader.later++)
        for (int side = 0; side < game->side_count; side++) {
            reader.asker.side = reader.walk.side = side;
            look_at_game(&reader, game);
        }
    if (reader.walk.out_of_memory)
        position->failure = BG_ERROR_MEMORY;
    return reader.sum;
}

static uint64_t future_digest(bg_position *position)
{
    uint64_t digest = digest_of_later_tests(position);
    size_t horizon = position->horizon;
    position->horizon = position->records.count;
    digest -= digest_of_later_tests(position);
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
