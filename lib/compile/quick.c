/* Tests of the whole position that come down to a count of one set, or to one number. */
#include "compile/compiler.h"

#include <string.h>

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

/* False if the test has no quick form. */
static bool make_quick(Compiler *compiler, const Test *test, int friend, QuickTest *quick)
{
    memset(quick, 0, sizeof *quick);
    quick->slot = only_slot(compiler->game, test, friend);
    quick->low = test->low;
    quick->high = test->high;
    quick->negated = test->negated;
    if (test->type == TEST_COUNT) {
        quick->match = resolve_match(compiler, &test->state, false, friend);
        quick->cells = cells_counted(compiler, test, friend);
    }
    return !test->after && !test->ago && (quick->match || quick->slot != BG_NONE);
}

const QuickTest *resolve_quick_test(Compiler *compiler, const Test *test, int friend)
{
    if (test->type != TEST_COUNT && test->type != TEST_HAND && test->type != TEST_COUNTER)
        return NULL;
    static const QuickTest none;
    const uintptr_t key[] = {'k', (uintptr_t)test, (uintptr_t) friend};
    const QuickTest *known = compiler_recall(compiler, key, sizeof key);
    QuickTest quick;
    if (!known) {
        known =
            make_quick(compiler, test, friend, &quick) && (!quick.match || quick.match->is_quick)
                ? compiler_keep(compiler, &quick, sizeof quick)
                : &none;
        compiler_remember(compiler, key, sizeof key, known);
    }
    return known == &none ? NULL : known;
}

/* Most endings fail a quick test, or need a pass that has not been made. */
void plan_endings(Compiler *compiler)
{
    const bg_game *game = compiler->game;
    Tables *tables = compiler->tables;
    const int count = game->ending_count * game->side_count;
    ARRAY(EndingTest) tests = {0};
    /* The last bit is never set unless it stands for no ending. */
    for (int bit = 0; bit < MIN(count, 63); bit++) {
        const Rule *rule = &game->endings[bit / game->side_count].rule;
        for (int i = 0; i < rule->clause_count; i++) {
            const Test *test = &rule->clauses[i].test;
            EndingTest ending = {.ending = UINT64_C(1) << bit};
            if (test->type == TEST_LAST_PASS && !test->negated && !test->ago)
                tables->endings_after_pass |= ending.ending;
            else if (make_quick(compiler, test, bit % game->side_count, &ending.test))
                compiler_has_room(compiler, array_push(&tests, ending));
        }
    }
    tables->no_endings = count < 64 ? UINT64_MAX << count : 0;
    tables->ending_tests.items =
        compiler_keep(compiler, tests.items, tests.count * sizeof *tests.items);
    tables->ending_tests.count = tests.count;
    array_destroy(&tests);
}
