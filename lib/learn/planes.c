#include "learn/planes.h"

#include "base/buffer.h"
#include "play/ply.h"
#include "play/repetition.h"

#include <string.h>

/* What tells the planes of a group apart. */
typedef enum { ONE, SIDES, OWNERS, KINDS, FRAMES, COUNTERS } Axis;

static const struct {
    const char *word;
    Axis outer, inner;
} groups[PLANE_GROUPS] = {
    [PLANES_SIDE] = {"side", OWNERS, ONE},
    [PLANES_KIND] = {"kind", KINDS, ONE},
    [PLANES_UNMOVED] = {"unmoved", ONE, ONE},
    [PLANES_FRAME] = {"frame", FRAMES, ONE},
    [PLANES_LAST_FROM] = {"last from", ONE, ONE},
    [PLANES_LAST_TO] = {"last to", ONE, ONE},
    [PLANES_TURN] = {"turn", SIDES, ONE},
    [PLANES_ACTIONS] = {"actions", ONE, ONE},
    [PLANES_PHASE] = {"phase", ONE, ONE},
    [PLANES_HAND] = {"hand", SIDES, KINDS},
    [PLANES_COUNTER] = {"counter", SIDES, COUNTERS},
    [PLANES_DROPPED] = {"dropped", SIDES, ONE},
    [PLANES_MODEL] = {"model", KINDS, ONE},
    [PLANES_CLOCK] = {"clock", ONE, ONE},
    [PLANES_REPEATED] = {"repeated", ONE, ONE},
};

/* The name of a place on an axis, or NULL past the last. Owners are the sides, and then neutral. */
static const char *name_on(const bg_game *game, Axis axis, int index)
{
    switch (axis) {
    case ONE:
        break;
    case SIDES:
    case OWNERS:
        if (index < game->side_count)
            return game->side_names[index];
        return axis == OWNERS && index == game->side_count ? game->side_names[NEUTRAL] : NULL;
    case KINDS:
        return bg_game_kind_name(game, index);
    case FRAMES:
        return bg_board_frame_name(game->board, index);
    case COUNTERS:
        return bg_game_counter_name(game, index);
    }
    return index == 0 ? "" : NULL;
}

static unsigned groups_in_use(const bg_game *game)
{
    bool carries = false;
    for (int kind = 0; kind < game->kind_count; kind++)
        carries |= game->kinds[kind].carried != NULL;
    const bool unused[PLANE_GROUPS] = {
        [PLANES_UNMOVED] = !game->kinds_with_rights.count,
        [PLANES_FRAME] = !carries,
        [PLANES_PHASE] = game->period <= game->side_count && !game->turn_growth,
        [PLANES_HAND] = !game->has_hands,
        [PLANES_DROPPED] = !game->dropout.happens,
        [PLANES_MODEL] = !game->has_mimics,
        [PLANES_CLOCK] = !draw_limit(game->quiet_plies, true),
        [PLANES_REPEATED] = !draw_limit(game->repetitions, true),
    };
    unsigned used = 0;
    for (int group = 0; group < PLANE_GROUPS; group++)
        used |= (unsigned)!unused[group] << group;
    return used;
}

static bool add_name(Planes *planes, const char *word, const char *outer, const char *inner)
{
    Buffer text = {0};
    buffer_printf(&text, "%s%s%s%s%s", word, *outer ? " " : "", outer, *inner ? " " : "", inner);
    const char *name = arena_string(&planes->arena, buffer_text(&text), text.bytes.count);
    const bool added = !text.failed && name && array_push(&planes->names, name);
    buffer_destroy(&text);
    return added;
}

static bool add_group(Planes *planes, const bg_game *game, int group)
{
    const char *outer, *inner;
    for (int i = 0; (outer = name_on(game, groups[group].outer, i)); i++)
        for (int j = 0; (inner = name_on(game, groups[group].inner, j)); j++)
            if (!add_name(planes, groups[group].word, outer, inner))
                return false;
    return true;
}

bg_status planes_init(Planes *planes, const bg_game *game, bg_error *error)
{
    const unsigned used = groups_in_use(game);
    for (int group = 0; group < PLANE_GROUPS; group++) {
        if (used >> group & 1 && !add_group(planes, game, group))
            return fail_memory(error);
        planes->first[group + 1] = (int)planes->names.count;
    }
    FOR_EACH (kind, &game->kinds_with_rights)
        kind_set_add(&planes->with_rights, *kind);
    return BG_OK;
}

void planes_destroy(Planes *planes)
{
    array_destroy(&planes->names);
    arena_destroy(&planes->arena);
}

bg_status planes_find_repetition(bg_position *position, bool *out, bg_error *error)
{
    size_t ago = SIZE_MAX;
    if (draw_limit(position->game->repetitions, true))
        TRY(position_repeats(position, 2, &ago, error));
    *out = ago != SIZE_MAX;
    return BG_OK;
}

typedef struct {
    const Planes *planes;
    float *numbers;
    int cells;
} Sheet;

static int group_size(const Sheet *sheet, PlaneGroup group)
{
    return sheet->planes->first[group + 1] - sheet->planes->first[group];
}

static float *plane_at(const Sheet *sheet, PlaneGroup group, int index)
{
    return &sheet->numbers[(size_t)(sheet->planes->first[group] + index) * (size_t)sheet->cells];
}

/* Does nothing if the game has no such plane. */
static void fill(const Sheet *sheet, PlaneGroup group, int index, float value)
{
    if (value == 0 || !within(index, group_size(sheet, group)))
        return;
    float *plane = plane_at(sheet, group, index);
    for (Cell cell = 0; cell < sheet->cells; cell++)
        plane[cell] = value;
}

static void mark_cells(const Sheet *sheet, const bg_position *position)
{
    const bg_game *game = position->game;
    FOR_EACH_CELL (cell, position, SET_OCCUPIED) {
        const Piece piece = position->slots[cell];
        const int kind = piece_kind(piece);
        plane_at(sheet, PLANES_SIDE, MIN(piece_side(piece), game->side_count))[cell] = 1;
        plane_at(sheet, PLANES_KIND, kind)[cell] = 1;
        if (piece & PIECE_UNMOVED && kind_set_has(&sheet->planes->with_rights, kind))
            plane_at(sheet, PLANES_UNMOVED, 0)[cell] = 1;
        if (game->kinds[kind].carried)
            plane_at(sheet, PLANES_FRAME, piece_frame(piece))[cell] = 1;
    }
    const Record *last = position_now(position);
    if (last->from != BG_NONE)
        plane_at(sheet, PLANES_LAST_FROM, 0)[last->from] = 1;
    if (last->to != BG_NONE)
        plane_at(sheet, PLANES_LAST_TO, 0)[last->to] = 1;
}

/* Where turns grow, the plies that are left of this one; otherwise the place in their pattern. */
static int phase_of(const bg_position *position)
{
    const bg_game *game = position->game;
    const int ply = position_now(position)->ply;
    return game->turn_growth ? turn_length(game, ply) - (int)position->slots[made_slot(game)]
                             : ply % game->period;
}

void planes_write(const Planes *planes, const bg_position *position, const Unfinished *move,
                  float *out)
{
    const bg_game *game = position->game;
    const Record *now = position_now(position);
    const Sheet sheet = {planes, out, game->cell_count};
    memset(out, 0, planes->names.count * (size_t)game->cell_count * sizeof *out);
    mark_cells(&sheet, position);
    fill(&sheet, PLANES_TURN, now->side, 1);
    fill(&sheet, PLANES_ACTIONS, 0, (float)move->actions);
    fill(&sheet, PLANES_PHASE, 0, (float)phase_of(position));
    for (int i = 0; i < group_size(&sheet, PLANES_HAND); i++)
        fill(&sheet, PLANES_HAND, i, (float)position->slots[hand_slot(game, 0, i)]);
    for (int i = 0; i < group_size(&sheet, PLANES_COUNTER); i++)
        fill(&sheet, PLANES_COUNTER, i, (float)position->slots[counter_slot(game, 0, i)]);
    for (int side = 0; side < game->side_count; side++)
        fill(&sheet, PLANES_DROPPED, side, (float)(side_dropped(position, side) > 0));
    fill(&sheet, PLANES_MODEL, now->model, 1);
    fill(&sheet, PLANES_CLOCK, 0,
         (float)now->clock / (float)MAX(draw_limit(game->quiet_plies, true), 1));
    fill(&sheet, PLANES_REPEATED, 0, (float)move->is_repeated);
}
