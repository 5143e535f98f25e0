/* Choosing a width and a generator for a game. */
#include "compile/tables.h"

#include <string.h>

/* Each allocates in the game's `table_arena`, and fails with BG_ERROR_LIMIT past its budget. */
typedef bg_status Planner(bg_game *game, Tables **out);
Planner plan_tables_1, plan_tables_2, plan_tables_4;

extern const Generator generator_portable_1, generator_portable_2, generator_portable_4;
extern const Generator generator_tuned_1, generator_tuned_2, generator_tuned_4;

static const Generator *choose_generator(int width)
{
#ifdef __x86_64__
    static const Generator *const tuned[] = {&generator_tuned_1, &generator_tuned_2,
                                             &generator_tuned_4};
    const char *portable_only = getenv("BOARDGRAPH_PORTABLE");
    if (!(portable_only && strcmp(portable_only, "1") == 0) && __builtin_cpu_supports("avx2") &&
        __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2") &&
        __builtin_cpu_supports("popcnt"))
        return tuned[width];
#endif
    static const Generator *const portable[] = {&generator_portable_1, &generator_portable_2,
                                                &generator_portable_4};
    return portable[width];
}

static bool can_have_tables(const bg_game *game)
{
    if (game->cell_count > MOST_TABLED_CELLS || game->kind_count > MOST_TABLED_KINDS ||
        game->has_capturing_drops || game->needs_reference)
        return false;
    for (int kind = 0; kind < game->kind_count; kind++)
        if (game->kinds[kind].carried)
            return false;
    return true;
}

bg_status tables_build(bg_game *game, bg_error *error)
{
    static Planner *const planners[] = {plan_tables_1, plan_tables_2, plan_tables_4};
    if (!can_have_tables(game))
        return BG_OK;
    int width = (game->cell_count > 64) + (game->cell_count > 128);
    Tables *tables;
    bg_status status = planners[width](game, &tables);
    if (status != BG_OK) {
        arena_destroy(&game->table_arena);
        return status == BG_ERROR_LIMIT ? BG_OK : fail_memory(error);
    }
    tables->generator = choose_generator(width);
    game->tables = tables;
    return BG_OK;
}

size_t bg_game_table_size(const bg_game *game)
{
    return game->table_arena.size;
}
