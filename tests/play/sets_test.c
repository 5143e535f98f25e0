/* Both evaluators find sets of cells by whole words. Here each is found again, cell by cell. */
#include "play/cells.h"
#include "stroll.h"

static bool passes(const Asker *asker, const Test *test, Cell cell)
{
    const bg_board *board = asker->position->game->board;
    return test_passes(asker, test, spot_at(cell, board_forward(board, asker->side, cell)));
}

static bool is_in_run(const Asker *asker, const Formula *row, const Pattern *pattern, Cell start)
{
    bool whole = start >= 0 && start < asker->position->game->cell_count &&
                 bits_have(pattern->starts, start);
    for (int i = 0; whole && i < row->length; i++)
        whole = passes(asker, row->terms, start + pattern->offsets[i]);
    return whole;
}

/* How many cells of the second term the chain of a cell touches, of those not yet seen. */
static int count_touched(const Asker *asker, const Formula *chain, Cell cell, bool *seen)
{
    if (seen[cell])
        return 0;
    seen[cell] = true;
    int count = passes(asker, &chain->terms[1], cell);
    FOR_EACH (step, &chain->patterns[asker->side])
        if (passes(asker, chain->terms, cell) && bits_have(step->starts, cell))
            count += count_touched(asker, chain, cell + step->offsets[1], seen);
    return count;
}

static bool is_member(const Asker *asker, const Formula *formula, Cell cell)
{
    int count = 0;
    if (formula->type == FORMULA_CHAIN) {
        count = count_touched(asker, formula, cell, (bool[MAX_GAME_CELLS]){false});
        return passes(asker, formula->terms, cell) && count >= formula->low &&
               count <= formula->high;
    }
    FOR_EACH (pattern, &formula->patterns[asker->side])
        for (int i = 0; i < formula->length; i++)
            count += formula->type == FORMULA_ROW
                         ? is_in_run(asker, formula, pattern, cell - pattern->offsets[i])
                         : bits_have(pattern->starts, cell) &&
                               passes(asker, formula->terms, cell + pattern->offsets[1]);
    for (int i = 0; !formula->patterns[asker->side].items && i < formula->term_count; i++)
        count += passes(asker, &formula->terms[i], cell);
    for (Cell before = 0; formula->type == FORMULA_FIRST && count && before < cell; before++)
        count = !passes(asker, formula->terms, before);
    return formula->type == FORMULA_ALL ? count == formula->term_count : count > 0;
}

static size_t members_seen;

static void sets_are_their_members(Stroll *stroll)
{
    const bg_game *game = stroll->game;
    const Asker asker = {stroll->position, roll(&stroll->random, game->side_count),
                         .origin = roll(&stroll->random, game->cell_count)};
    for (const Formula *formula = game->last_formula; formula; formula = formula->previous)
        for (int n = 0; formula->term_count && formula->type != FORMULA_OBSERVING && n < 8; n++) {
            const Cell cell = roll(&stroll->random, game->cell_count);
            const Test test = test_of_set(formula);
            const bool expected = is_member(&asker, formula, cell);
            members_seen += expected;
            stroll->position->edits++; /* so that no set is known */
            if (cell_is_in_set(&asker, &test, cell) != expected ||
                bits_have(formula_cells(&asker, formula), cell) != expected)
                stroll_fail(stroll, formula->text, bg_board_cell_name(game->board, cell));
        }
}

Test(sets, a_set_holds_just_the_cells_that_meet_its_terms)
{
    stroll_family("<staged>", 100, 9, sets_are_their_members);
    static const char *const cases[][2] = {{"go", "square 5x5"},      {"go", "square 9x9"},
                                           {"go", "torus 13x13"},     {"gomoku", "klein 9x9"},
                                           {"hex-game", "rhombus 9"}, {"morris", NULL}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        bg_game *game = load_game(cases[i][0], cases[i][1]);
        stroll_through(game, cases[i][0], 1, 300, sets_are_their_members);
        bg_game_free(game);
    }
    cr_expect_gt(members_seen, 1000U);
}
