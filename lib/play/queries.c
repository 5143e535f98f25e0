/* What a program asks of a position's moves and attacks. */
#include "play/legal.h"
#include "play/trial.h"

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
    moves_clear(moves, position);
    if (position->game->has_compulsion || position->game->compulsions.count)
        position_generate(position, moves); /* whether a capture is legal depends on the rest */
    else if (!position_has_ended(position))
        position_evaluator(position)->list_captures(position, moves);
    moves_complete(moves, position);
    size_t kept = 0;
    FOR_EACH (word, &moves->words) {
        Effect scratch[SCRATCH_RESULTS];
        Move move = moves_get(moves, *word, scratch);
        if (move_captures(position, &move))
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
    moves_complete(moves, position);
    bg_moves *own = moves_borrow(position);
    if (own && side_may_move(own->side, position->slots[cell]))
        position_evaluator(position)->try_piece(position, cell, own);
    size_t kept = 0;
    for (size_t i = 0; own && i < moves->words.count; i++) {
        Effect scratch[SCRATCH_RESULTS];
        Move move = moves_at(moves, i, scratch);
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
    TRY(moves_check(moves, position, index, error));
    const Evaluator *evaluator = position_evaluator(position);
    Word word = moves->words.items[index];
    Answer answer = word_form(word) == FORM_PLAIN && evaluator->plain_gives_check
                        ? evaluator->plain_gives_check(position, word)
                        : MAYBE;
    if (answer != MAYBE) {
        TRY(position_status(position, error));
        *out = answer == YES;
        return BG_OK;
    }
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
    size_t found =
        position_evaluator(position)->find_attackers(position, cell, side, cells, SIZE_MAX);
    TRY(position_status(position, error));
    *count = found;
    return BG_OK;
}
