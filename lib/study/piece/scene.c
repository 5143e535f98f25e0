#include "study/piece/scene.h"

Piece scene_piece(const Scene *scene, Cell cell)
{
    FOR_EACH (resident, scene)
        if (resident->cell == cell)
            return resident->piece;
    return 0;
}

static Piece piece_on(const Scene *scene, const Walk *walk, const Test *test, Cell cell)
{
    return test->lifted && cell == walk->marks[MARK_ORIGIN].spot.cell ? 0
                                                                      : scene_piece(scene, cell);
}

static bool sees(const Scene *scene, Walk *walk, const Test *test, Spot start)
{
    const bg_board *board = scene->game->board;
    Spot spot = start;
    for (int left = scene->game->cell_count * board_lattice(board)->frame_count; left; left--) {
        spot = board_resolve(board, spot, test->step, &walk->branch);
        if (spot.cell < 0 || spot.cell == start.cell)
            break;
        if (state_matches(&test->state, piece_on(scene, walk, test, spot.cell), scene->mover))
            return true;
    }
    return false;
}

static int count_pieces(const Scene *scene, const Test *test)
{
    int count = 0;
    FOR_EACH (resident, scene)
        count += state_matches(&test->state, resident->piece, scene->mover) &&
                 (test->zone == BG_NONE ||
                  game_in_zone(scene->game, test->zone, WHO_FRIEND, resident->cell, scene->mover));
    return count;
}

static int first_ply_of(const bg_game *game, int side)
{
    int ply = 0;
    while (ply + 1 < game->turn_count && game->turns[ply] != side)
        ply++;
    return ply + 1;
}

static bool is_so(const Scene *scene, Walk *walk, const Test *test, Spot spot)
{
    int count = 0;
    switch (test->type) {
    case TEST_HOLDS:
        return state_matches(&test->state, piece_on(scene, walk, test, spot.cell), scene->mover);
    case TEST_OFF:
        return spot.cell < 0;
    case TEST_ZONE:
        return game_in_zone(scene->game, test->zone, test->state.who, spot.cell, scene->mover);
    case TEST_SEES:
        return sees(scene, walk, test, spot);
    case TEST_PLY:
        return (first_ply_of(scene->game, scene->mover) - test->low) % test->high == 0;
    case TEST_TURN:
        return who_covers(test->state.who, scene->mover, scene->mover);
    case TEST_COUNT:
        count = count_pieces(scene, test);
        return count >= test->low && count <= test->high;
    case TEST_HAND:
        return test->low <= 0;
    default:
        return false;
    }
}

bool scene_holds(const Scene *scene, Walk *walk, const Test *test, const Mark *at)
{
    return is_so(scene, walk, test, at->spot) != test->negated;
}

int game_bystander(const bg_game *game, int kind)
{
    for (int other = 0; other < game->kind_count; other++)
        if (other != kind && !game->kinds[other].royal)
            return other;
    return kind;
}
