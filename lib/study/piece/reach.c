/* Where one piece can go. */
#include "study/piece/amend.h"
#include "study/piece/scene.h"

typedef struct {
    Walk walk; /* first, so that its callbacks can find the rest */
    Scene scene;
    Amender amender;
    ARRAY(Cell) cells;
} Reach;

static bool answer(Walk *walk, const Test *test, const Mark *at)
{
    return !test->after && scene_holds(&((Reach *)walk)->scene, walk, test, at);
}

static bool is_occupied(Walk *walk, Cell cell)
{
    return scene_piece(&((Reach *)walk)->scene, cell);
}

static void amend(Walk *walk)
{
    amend_found_rule(&((Reach *)walk)->amender, walk);
}

static void note_destination(Walk *walk, const Effect *effects, size_t count)
{
    (void)effects, (void)count;
    Cell cell = walk_point(walk, walk->rule->to).spot.cell;
    if (cell >= 0 && !array_push(&((Reach *)walk)->cells, cell))
        walk->stop = walk->out_of_memory = true;
}

static int compare_cells(const void *a, const void *b)
{
    return *(const Cell *)a - *(const Cell *)b;
}

static bg_status list_destinations(Scene scene, int kind, Cell *out, size_t *count, bg_error *error)
{
    const bg_board *board = scene.game->board;
    Effects effects = {0};
    Reach reach = {
        .walk = {board, answer, amend, .effects = &effects},
        .scene = scene,
        .amender = {&scene.game->kinds[kind], answer, is_occupied, .accept = note_destination}};
    Cell from = scene.items[0].cell;
    FOR_EACH (rule, &reach.amender.kind->rules)
        walk_rule(&reach.walk, rule, spot_at(from, board_forward(board, 0, from)));
    if (reach.cells.count)
        qsort(reach.cells.items, reach.cells.count, sizeof(Cell), compare_cells);
    if (!reach.walk.out_of_memory) {
        *count = 0;
        FOR_EACH (cell, &reach.cells)
            if (!*count || out[*count - 1] != *cell)
                out[(*count)++] = *cell;
    }
    array_destroy(&effects);
    array_destroy(&reach.amender.draft);
    array_destroy(&reach.cells);
    return reach.walk.out_of_memory ? fail_memory(error) : BG_OK;
}

static bg_status check_cells(const Scene *scene, bg_error *error)
{
    FOR_EACH (resident, scene) {
        TRY(check_index(resident->cell, scene->game->cell_count, "cell", error));
        const char *name = bg_board_cell_name(scene->game->board, resident->cell);
        for (const Resident *earlier = scene->items; earlier < resident; earlier++)
            if (earlier->cell == resident->cell)
                return fail(error, BG_ERROR_INPUT, "two pieces stand on %s", name);
    }
    return BG_OK;
}

bg_status bg_piece_reach(const bg_game *game, int kind, bg_cell from, const bg_cell *friends,
                         size_t friend_count, const bg_cell *enemies, size_t enemy_count,
                         bg_cell *out, size_t *count, bg_error *error)
{
    TRY(check_index(kind, game->kind_count, "kind", error));
    Resident *pieces = calloc(1 + friend_count + enemy_count, sizeof *pieces);
    if (!pieces)
        return fail_memory(error);
    Scene scene = {.game = game, .items = pieces};
    int bystander = game_bystander(game, kind), enemy = game->side_count > 1 ? 1 : NEUTRAL;
    pieces[scene.count++] = (Resident){from, piece_of(0, kind) | PIECE_UNMOVED};
    for (size_t i = 0; i < friend_count; i++)
        pieces[scene.count++] = (Resident){friends[i], piece_of(0, bystander) | PIECE_UNMOVED};
    for (size_t i = 0; i < enemy_count; i++)
        pieces[scene.count++] = (Resident){enemies[i], piece_of(enemy, bystander) | PIECE_UNMOVED};
    bg_status status = check_cells(&scene, error);
    if (status == BG_OK)
        status = list_destinations(scene, kind, out, count, error);
    free(pieces);
    return status;
}
