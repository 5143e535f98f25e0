#include "play/legal.h"

#include "compile/tables.h"
#include "play/compel.h"
#include "play/reference.h"
#include "play/watch.h"

static bool any_side_attacks(bg_position *position, Cell cell, Cell target, int defender)
{
    for (int side = 0; side < position->game->side_count; side++)
        if (side != defender && cell != target && reference_attacks(position, side, cell, target))
            return true;
    return false;
}

/* The first cell from `cell` on from which something might capture, or BG_NONE. */
static Cell next_origin(const bg_position *position, Cell cell)
{
    if (position->game->has_capturing_drops)
        return cell < position->game->cell_count ? cell : BG_NONE;
    return position_next(position, SET_OCCUPIED, cell);
}

/* Finds up to `most` cells from which a royal of `side` on `target` could be captured. */
static size_t find_attackers(bg_position *position, Cell target, int side, Cell *out, size_t most)
{
    const bg_game *game = position->game;
    Piece there = position->slots[target];
    if (!is_royal_of(position, target, side))
        position_put(position, target, piece_of(side, MAX(game->royal_kind, 0)));
    size_t count = 0;
    if (!game->safe.count || !reference_is_safe(position, target, side))
        for (Cell cell = next_origin(position, 0); cell != BG_NONE && count < most;
             cell = next_origin(position, cell + 1))
            if (any_side_attacks(position, cell, target, side))
                out[count++] = cell;
    position_put(position, target, there);
    return count;
}

bool cell_is_attacked(bg_position *position, Cell cell, int side)
{
    if (position->ignores_attacks)
        return false;
    const Tables *tables = position_tables(position);
    Answer answer = tables ? tables->generator->attacked(position, cell, side) : MAYBE;
    Cell attacker;
    return answer == MAYBE ? find_attackers(position, cell, side, &attacker, 1) > 0 : answer == YES;
}

bool royal_is_guarded(const bg_position *position, Cell cell)
{
    const bg_game *game = position->game;
    Piece piece = position->slots[cell];
    return game->kinds[piece_kind(piece)].royal &&
           (!game->last_royal || position_count_royals(position, piece_side(piece)) == 1);
}

bool side_is_in_check(bg_position *position, int side)
{
    const bg_game *game = position->game;
    for (int kind = MAX(game->royal_kind, 0); kind < game->kind_count; kind++)
        if (game->kinds[kind].royal && !position->ignores_attacks)
            FOR_EACH_CELL (cell, position, SET_KINDS + kind)
                if (piece_side(position->slots[cell]) == side && royal_is_guarded(position, cell) &&
                    cell_is_attacked(position, cell, side))
                    return true;
    return false;
}

bool last_ply_was_legal(bg_position *position, int side)
{
    unsigned fallen = position_now(position)->fallen;
    if (fallen)
        return !(fallen >> side & 1);
    return !position->game->check || !side_is_in_check(position, side);
}

bool admit_compounds(bg_position *position, bg_moves *moves)
{
    if (!array_reserve(&moves->words, moves->compounds.count))
        position->failure = BG_ERROR_MEMORY;
    bool compelled = false;
    for (size_t i = 0; i < moves->compounds.count && !position->failure; i++) {
        const Compound *compound = &moves->compounds.items[i];
        bool compulsory = compound->compulsory, legal = compound->legal == YES;
        Word word = WORD_COMPOUND | (Word)i;
        if (compelled && !compulsory)
            continue;
        if (compound->legal == MAYBE && moves_make(position, moves, word)) {
            legal = last_ply_was_legal(position, moves->side);
            position_undo(position);
        }
        if (legal && compulsory && !compelled) {
            compelled = true;
            moves->words.count = 0;
        }
        if (legal)
            moves->words.items[moves->words.count++] = word;
    }
    return compelled;
}

const Ending *position_ending(bg_position *position, int *side)
{
    const bg_game *game = position->game;
    for (int i = 0; i < game->ending_count; i++)
        for (int n = 0; n < game->side_count; n++) {
            *side = (position_now(position)->side + n) % game->side_count;
            if (position_meets(position, &game->endings[i].rule, *side))
                return &game->endings[i];
        }
    return NULL;
}

/* The legal moves that rules give. */
static void generate_by_rules(bg_position *position, bg_moves *moves)
{
    const Tables *tables = position_tables(position);
    moves_clear(moves, position);
    if (tables && tables->generator->generate(position, moves))
        return;
    moves_clear(moves, position);
    reference_all(position, moves);
    if (position_is_compiled(position) && !position->game->needs_reference)
        watch_judge(position, moves);
    admit_compounds(position, moves);
}

static const Move pass = {NULL, 0, BG_NONE, BG_NONE, BG_NONE, BG_NONE};

static bool later_ply_has_move(bg_position *position)
{
    bg_moves *moves = moves_borrow(position);
    if (!moves)
        return false;
    int plies = 0;
    for (; plies < position->game->period - 1 && plies < MAX_TURNS && !moves->words.count &&
           position_make(position, &pass);
         plies++)
        generate_by_rules(position, moves);
    for (; plies > 0; plies--)
        position_undo(position);
    bool has_move = moves->words.count > 0;
    moves_return(position, moves);
    return has_move;
}

static void add_forced_pass(bg_position *position, bg_moves *moves)
{
    if (!later_ply_has_move(position))
        return;
    moves_clear(moves, position);
    if (!moves_merge(moves, &pass, 0, false))
        position->failure = BG_ERROR_MEMORY;
    admit_compounds(position, moves);
}

void position_generate(bg_position *position, bg_moves *moves)
{
    if (position_has_ended(position)) {
        moves_clear(moves, position);
        return;
    }
    generate_by_rules(position, moves);
    if (position->game->compulsions.count)
        moves_compel(position, moves);
    if (!moves->words.count && position->game->forced_pass)
        add_forced_pass(position, moves);
}

bool position_is_stuck(bg_position *position)
{
    bg_moves *moves = moves_borrow(position);
    if (!moves)
        return false;
    position->judging_stuck = true;
    position_generate(position, moves);
    position->judging_stuck = false;
    bool stuck = moves->words.count == 0;
    moves_return(position, moves);
    return stuck;
}

/* A list is left empty by a call that fails. */
static bg_status finish_list(bg_position *position, bg_moves *moves, bg_error *error)
{
    if (!position->failure)
        return BG_OK;
    moves_clear(moves, position);
    return position_status(position, error);
}

bg_status bg_position_moves(bg_position *position, bg_moves *moves, bg_error *error)
{
    position_generate(position, moves);
    return finish_list(position, moves, error);
}

bg_status bg_position_captures(bg_position *position, bg_moves *moves, bg_error *error)
{
    position_generate(position, moves);
    size_t kept = 0;
    FOR_EACH (word, &moves->words) {
        Effect scratch[2];
        Move move = moves_get(moves, *word, scratch);
        if (*word & WORD_COMPOUND ? move_captures(position, &move) : position->slots[move.to] != 0)
            moves->words.items[kept++] = *word;
    }
    moves->words.count = kept;
    return finish_list(position, moves, error);
}

static bg_status list_drops(bg_position *position, bg_moves *moves, bg_error *error)
{
    position_generate(position, moves);
    size_t kept = 0;
    for (size_t i = 0; i < moves->words.count; i++)
        if (bg_move_from(moves, i) == BG_NONE && bg_move_to(moves, i) != BG_NONE)
            moves->words.items[kept++] = moves->words.items[i];
    moves->words.count = kept;
    return finish_list(position, moves, error);
}

bg_status bg_position_moves_from(bg_position *position, bg_cell cell, bg_moves *moves,
                                 bg_error *error)
{
    if (cell == BG_NONE)
        return list_drops(position, moves, error);
    TRY(check_index(cell, position->game->cell_count, "cell", error));
    position_generate(position, moves);
    bg_moves *own = moves_borrow(position);
    if (own && side_may_move(own->side, position->slots[cell]))
        reference_piece(position, cell, own);
    size_t kept = 0;
    for (size_t i = 0; own && i < moves->words.count; i++) {
        Effect scratch[2];
        Move move = moves_get(moves, moves->words.items[i], scratch);
        if (moves_has_compound(own, &move))
            moves->words.items[kept++] = moves->words.items[i];
    }
    moves->words.count = kept;
    moves_return(position, own);
    return finish_list(position, moves, error);
}

bg_status bg_position_in_check(bg_position *position, bool *out, bg_error *error)
{
    bool check = side_is_in_check(position, position_now(position)->side);
    TRY(position_status(position, error));
    *out = check;
    return BG_OK;
}

bg_status bg_move_gives_check(bg_position *position, const bg_moves *moves, size_t index, bool *out,
                              bg_error *error)
{
    int mover = position_now(position)->side;
    TRY(bg_position_make(position, moves, index, error));
    bool check = false;
    for (int side = 0; side < position->game->side_count && !check; side++)
        check = side != mover && side_is_in_check(position, side);
    position_undo(position);
    TRY(position_status(position, error));
    *out = check;
    return BG_OK;
}

bg_status bg_position_attackers(bg_position *position, bg_cell cell, int side, bg_cell *cells,
                                size_t *count, bg_error *error)
{
    TRY(check_index(cell, position->game->cell_count, "cell", error));
    TRY(check_index(side, position->game->side_count, "side", error));
    size_t found = find_attackers(position, cell, side, cells, SIZE_MAX);
    TRY(position_status(position, error));
    *count = found;
    return BG_OK;
}
