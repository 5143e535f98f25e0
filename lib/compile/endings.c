/* The tests of endings that the generator can put quickly. Most endings fail one of them. */
#include "compile/compiler.h"

typedef ARRAY(QuickTest) QuickTests;

/* The one slot that a test of hands or counters reads, or BG_NONE if there are more, or none. */
static int only_slot(const bg_game *game, const Test *test, int friend)
{
    int slot = BG_NONE, count = 0;
    for (int side = 0; side < game->side_count; side++) {
        if (test->type == TEST_COUNTER && who_covers(test->state.who, side, friend))
            slot = counter_slot(game, side, test->counter), count++;
        for (int kind = 0; test->type == TEST_HAND && kind < game->kind_count; kind++)
            if (state_matches(&test->state, piece_of(side, kind), friend))
                slot = hand_slot(game, side, kind), count++;
    }
    return count == 1 ? slot : BG_NONE;
}

static const uint64_t *cells_counted(Compiler *compiler, const Test *test, int friend)
{
    const bg_game *game = compiler->game;
    uint64_t cells[MAX_GAME_CELLS / 64] = {0};
    for (Cell cell = 0; cell < game->cell_count; cell++)
        if (test->zone == BG_NONE || game->zones[test->zone].sides[cell] >> friend & 1)
            bits_add(cells, cell);
    return compiler_keep_set(compiler, cells);
}

static void add_test(Compiler *compiler, QuickTests *tests, const Test *test, int friend, int bit)
{
    QuickTest quick = {.slot = only_slot(compiler->game, test, friend),
                       .low = test->low,
                       .high = test->high,
                       .negated = test->negated,
                       .ending = UINT64_C(1) << bit};
    if (test->type == TEST_COUNT) {
        quick.match = resolve_match(compiler, &test->state, false, friend);
        quick.cells = cells_counted(compiler, test, friend);
    }
    if (quick.match || quick.slot != BG_NONE)
        compiler_has_room(compiler, array_push(tests, quick));
}

void plan_endings(Compiler *compiler)
{
    const bg_game *game = compiler->game;
    Tables *tables = compiler->tables;
    const int count = game->ending_count * game->side_count;
    QuickTests tests = {0};
    /* The last bit is never set unless it stands for no ending. */
    for (int bit = 0; bit < MIN(count, 63); bit++) {
        const Rule *rule = &game->endings[bit / game->side_count].rule;
        for (int i = 0; i < rule->clause_count; i++)
            add_test(compiler, &tests, &rule->clauses[i].test, bit % game->side_count, bit);
    }
    tables->no_endings = count < 64 ? UINT64_MAX << count : 0;
    tables->quick_tests.items =
        compiler_keep(compiler, tests.items, tests.count * sizeof(QuickTest));
    tables->quick_tests.count = tests.count;
    array_destroy(&tests);
}
