#include "rules/formula.h"

#include <string.h>

enum { MOST_PATTERNS = 1 << 14, MOST_INDEXED_RUNS = 1 << 16 };

unsigned test_uses(const Test *test)
{
    return (test->set ? test->set->uses : 0) | (test_depth(test) ? USES_PAST : 0);
}

static unsigned own_uses(FormulaType type)
{
    return type == FORMULA_ORIGIN                             ? USES_ORIGIN
           : type == FORMULA_VISITED || type == FORMULA_TAKEN ? USES_STAGES
                                                              : 0;
}

static bg_status keep(bg_game *game, Formula formula, Where where, const Formula **out,
                      bg_error *error)
{
    formula.number = game->formula_count;
    formula.previous = game->last_formula;
    formula.uses = own_uses(formula.type);
    for (const Test *term = formula.terms; term && term < formula.terms + formula.term_count;
         term++) {
        formula.uses |= test_uses(term);
        formula.depth = MAX(formula.depth, term->set ? term->set->depth + 1 : 0);
    }
    if (formula.number == MAX_FORMULAS || formula.depth > DEEPEST_FORMULA)
        return fail_at(error, BG_ERROR_LIMIT, where,
                       "a game is limited to %d sets of cells, nested %d deep", MAX_FORMULAS,
                       DEEPEST_FORMULA);
    *out = arena_copy(&game->arena, &formula, 1, sizeof formula);
    if (!*out)
        return fail_memory(error);
    game->last_formula = *out;
    game->formula_count++;
    return BG_OK;
}

/* Gives a test of a zone the zone's cells as a set, so that it need not be asked cell by cell. */
static bg_status fix_zone(bg_game *game, Test *test, Where where, bg_error *error)
{
    Formula fixed = {FORMULA_FIXED, game->zones[test->zone].name, .named = true,
                     .zone = test->zone};
    for (int side = 0; side < game->side_count; side++) {
        fixed.cells[side] = arena_alloc(&game->arena, (size_t)bitset_words(game), sizeof(uint64_t));
        if (!fixed.cells[side])
            return fail_memory(error);
    }
    return keep(game, fixed, where, &test->set, error);
}

void formulas_fill_zones(bg_game *game)
{
    for (const Formula *set = game->last_formula; set; set = set->previous)
        for (Cell cell = 0; set->type == FORMULA_FIXED && cell < game->cell_count; cell++)
            for (int side = 0; side < game->side_count; side++)
                if (game_in_zone(game, set->zone, WHO_FRIEND, cell, side))
                    bits_add((uint64_t *)set->cells[side], cell);
}

bg_status formula_add(bg_game *game, Formula formula, Where where, const Formula **out,
                      bg_error *error)
{
    Test *terms =
        arena_copy(&game->arena, formula.terms, (size_t)formula.term_count, sizeof *terms);
    if (!terms)
        return fail_memory(error);
    for (int i = 0; i < formula.term_count; i++)
        if (terms[i].type == TEST_ZONE)
            TRY(fix_zone(game, &terms[i], where, error));
    formula.terms = terms;
    return keep(game, formula, where, out, error);
}

/* ---- Patterns ---- */

typedef struct {
    bg_game *game;
    int length;
    ARRAY(Pattern) patterns;
    bg_error *error;
} Tracer;

static bg_status add_pattern(Tracer *tracer, const int *offsets)
{
    Arena *arena = &tracer->game->arena;
    if (tracer->patterns.count == MOST_PATTERNS || arena->size > tracer->game->memory_limit)
        return fail(tracer->error, BG_ERROR_LIMIT,
                    "a set of cells has too many directions for this board");
    Pattern pattern = {arena_alloc(arena, (size_t)bitset_words(tracer->game), sizeof(uint64_t)),
                       arena_copy(arena, offsets, (size_t)tracer->length, sizeof *offsets)};
    return pattern.starts && pattern.offsets && array_push(&tracer->patterns, pattern)
               ? BG_OK
               : fail_memory(tracer->error);
}

static bg_status add_run(Tracer *tracer, const Cell *cells)
{
    int offsets[LONGEST_ROW];
    for (int i = 0; i < tracer->length; i++)
        offsets[i] = cells[i] - cells[0];
    size_t at = 0, size = (size_t)tracer->length * sizeof *offsets;
    while (at < tracer->patterns.count &&
           memcmp(tracer->patterns.items[at].offsets, offsets, size) != 0)
        at++;
    if (at == tracer->patterns.count)
        TRY(add_pattern(tracer, offsets));
    bits_add((uint64_t *)tracer->patterns.items[at].starts, cells[0]);
    return BG_OK;
}

/* False if the line ends, or meets itself, before it is long enough. */
static bool follow(const Tracer *tracer, Spot at, Vector step, Branch *branch, Cell *cells)
{
    cells[0] = at.cell;
    for (int count = 1; count < tracer->length; count++) {
        at = board_resolve(tracer->game->board, at, step, branch);
        cells[count] = at.cell;
        for (int i = 0; i < count; i++)
            if (at.cell < 0 || at.cell == cells[i])
                return false;
    }
    return true;
}

static int compare_cells(const void *a, const void *b)
{
    return *(const Cell *)a - *(const Cell *)b;
}

/* A row is the same from either end, and a chain's steps join cells both ways. */
static bg_status add_runs(Tracer *tracer, FormulaType type, Spot from, Vector step)
{
    Branch branch = {0};
    do {
        Cell cells[LONGEST_ROW] = {0};
        if (!follow(tracer, from, step, &branch, cells))
            continue;
        if (type == FORMULA_ROW)
            qsort(cells, (size_t)tracer->length, sizeof *cells, compare_cells);
        TRY(add_run(tracer, cells));
        if (type == FORMULA_CHAIN)
            TRY(add_run(tracer, (Cell[LONGEST_ROW]){cells[1], cells[0]}));
    } while (branch.count && branch_next(&branch));
    return BG_OK;
}

/* Writes the runs through a cell, unless `out` is NULL, and counts them. */
static uint32_t list_runs(const Tracer *tracer, Cell cell, Run *out)
{
    uint32_t count = 0;
    FOR_EACH (pattern, &tracer->patterns)
        for (int i = 0; i < tracer->length; i++) {
            const Cell start = cell - pattern->offsets[i];
            if (start < 0 || !bits_have(pattern->starts, start))
                continue;
            if (out)
                out[count] = (Run){(uint16_t)(pattern - tracer->patterns.items), (int16_t)start};
            count++;
        }
    return count;
}

/* False if memory runs out. */
static bool index_runs(const Tracer *tracer, PatternList *rows)
{
    bg_game *game = tracer->game;
    if (rows->count * (size_t)(tracer->length * game->cell_count) > MOST_INDEXED_RUNS)
        return true;
    uint32_t *first = arena_alloc(&game->arena, (size_t)game->cell_count + 1, sizeof *first);
    for (Cell cell = 0; first && cell < game->cell_count; cell++)
        first[cell + 1] = first[cell] + list_runs(tracer, cell, NULL);
    Run *runs = first ? arena_alloc(&game->arena, first[game->cell_count], sizeof *runs) : NULL;
    for (Cell cell = 0; runs && cell < game->cell_count; cell++)
        list_runs(tracer, cell, &runs[first[cell]]);
    rows->runs = runs;
    rows->first_run = first;
    return runs;
}

static bg_status trace_side(Tracer *tracer, Formula *formula, const Vectors *steps, int side)
{
    bg_game *game = tracer->game;
    tracer->patterns.count = 0;
    FOR_EACH (step, steps)
        for (Cell cell = 0; cell < game->cell_count; cell++)
            TRY(add_runs(tracer, formula->type,
                         spot_at(cell, board_forward(game->board, side, cell)), *step));
    PatternList *list = &formula->patterns[side];
    list->count = tracer->patterns.count;
    list->items = arena_copy(&game->arena, tracer->patterns.items, list->count, sizeof(Pattern));
    return list->items && (formula->type != FORMULA_ROW || index_runs(tracer, list))
               ? BG_OK
               : fail_memory(tracer->error);
}

bg_status formula_trace(bg_game *game, Formula *formula, const Vectors *steps, bg_error *error)
{
    Tracer tracer = {game, formula->length, .error = error};
    bg_status status = BG_OK;
    for (int side = 0; side < game->side_count && status == BG_OK; side++)
        status = trace_side(&tracer, formula, steps, side);
    array_destroy(&tracer.patterns);
    return status;
}
