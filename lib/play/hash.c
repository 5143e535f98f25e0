/* A position's identity is its pieces and hands, the phase of the ply, the first-move rights that
 * can still be used, and what of its history makes a difference. */
#include "play/hash.h"

#include "play/reference.h"

#include <string.h>

/* A walk that asks only what can never change for the better: zones, and who is still unmoved. */
typedef struct {
    Walk walk;
    Asker asker;
    uint64_t *out;
    int count;
    struct {
        Cell cell;
        int depth;
    } needed[MAX_CLAUSES];
} Outlook;

static void drop_abandoned(Outlook *outlook)
{
    while (outlook->count && outlook->needed[outlook->count - 1].depth >= outlook->walk.depth)
        outlook->count--;
}

static bool may_yet_hold(Walk *walk, const Test *test, const Mark *at)
{
    Outlook *outlook = (Outlook *)walk;
    drop_abandoned(outlook);
    bool lasting = test->type == TEST_OFF || test->type == TEST_ZONE || test->type == TEST_TURN;
    if (!lasting && !test_needs_unmoved(test))
        return true;
    if (!test_passes(&outlook->asker, test, at->spot))
        return false;
    if (!lasting && outlook->count == MAX_CLAUSES) {
        bits_add(outlook->out, at->spot.cell);
    } else if (!lasting) {
        outlook->needed[outlook->count].cell = at->spot.cell;
        outlook->needed[outlook->count++].depth = walk->depth;
    }
    return true;
}

static void keep_needed(Walk *walk)
{
    Outlook *outlook = (Outlook *)walk;
    drop_abandoned(outlook);
    for (int i = 0; i < outlook->count; i++)
        bits_add(outlook->out, outlook->needed[i].cell);
}

void position_first_move_cells(bg_position *position, Cell cell, uint64_t *out)
{
    const bg_game *game = position->game;
    Piece piece = position->slots[cell];
    Outlook outlook;
    walk_begin(&outlook.walk, game->board, 0, &position->walked, may_yet_hold, keep_needed);
    outlook.out = out;
    outlook.count = 0;
    for (int side = 0; side < game->side_count; side++) {
        outlook.asker = (Asker){.position = position, .side = side, .origin = cell};
        outlook.walk.side = side;
        if (side_may_move(side, piece))
            FOR_EACH (rule, &game->kinds[piece_kind(piece)].first_moves)
                walk_rule(&outlook.walk, rule,
                          spot_at(cell, piece_facing(game, piece, cell, side)));
    }
    if (outlook.walk.out_of_memory)
        position->failure = BG_ERROR_MEMORY;
}

void position_rights(bg_position *position, uint64_t *out)
{
    const bg_game *game = position->game;
    memset(out, 0, sizeof(Bitset));
    FOR_EACH_CELL (cell, position, SET_OCCUPIED) {
        Piece piece = position->slots[cell];
        if (!(piece & PIECE_UNMOVED))
            continue;
        if (kind_set_has(&game->aged, piece_kind(piece)))
            bits_add(out, cell);
        if (game->kinds[piece_kind(piece)].first_moves.count)
            position_first_move_cells(position, cell, out);
    }
}

static uint64_t state_digest(bg_position *position)
{
    return hash_mix(position_history_digest(position), position_phase(position));
}

static Piece observed(const bg_position *position, const uint64_t *rights, int slot)
{
    Piece piece = position->slots[slot];
    bool lapsed = slot < position->game->cell_count && !bits_have(rights, slot);
    return lapsed ? piece & ~(Piece)PIECE_UNMOVED : piece;
}

static uint64_t position_hash(bg_position *position, const uint64_t *rights)
{
    const bg_game *game = position->game;
    uint64_t hash = state_digest(position);
    FOR_EACH_CELL (cell, position, SET_OCCUPIED)
        hash += slot_key(cell, observed(position, rights, cell));
    for (int slot = game->cell_count; slot < game_slots_in_use(game); slot++)
        hash += slot_key(slot, position->slots[slot]);
    return hash;
}

bg_status bg_position_hash(bg_position *position, uint64_t *out, bg_error *error)
{
    Bitset rights;
    position_rights(position, rights);
    uint64_t hash = position_hash(position, rights);
    TRY(position_status(position, error));
    *out = hash;
    return BG_OK;
}

bg_status bg_position_equal(bg_position *a, bg_position *b, bool *out, bg_error *error)
{
    const bg_game *game = a->game;
    if (b->game != game)
        return fail(error, BG_ERROR_ARGUMENT, "the positions belong to different games");
    Bitset a_rights, b_rights;
    position_rights(a, a_rights);
    position_rights(b, b_rights);
    bool equal = true;
    int slot_count = game_slots_in_use(game);
    for (int slot = 0; equal && slot < slot_count; slot++)
        equal = observed(a, a_rights, slot) == observed(b, b_rights, slot);
    equal = equal && state_digest(a) == state_digest(b);
    bg_status b_status = position_status(b, error);
    TRY(position_status(a, error));
    TRY(b_status);
    *out = equal;
    return BG_OK;
}
