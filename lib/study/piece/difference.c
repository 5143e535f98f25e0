/* Turns a lead from the proof of equivalence into a counterexample. The position is set up in both
 * games and the reference evaluator lists the moves, so that no difference is reported unseen. */
#include <string.h>

#include "play/reference.h"
#include "study/piece/equiv.h"
#include "text/position/position.h"

typedef struct {
    Pair pair;
    bg_position *positions[2];
    bg_moves *moves[2];
    bg_moves *last_moves; /* those that could have led to the position */
    bg_difference best;
} Replay;

void bg_difference_free(bg_difference *difference)
{
    if (!difference)
        return;
    bg_text_free(difference->positions[0]);
    bg_text_free(difference->positions[1]);
    bg_text_free(difference->move);
    *difference = (bg_difference){.owner = BG_NONE, .from = BG_NONE};
}

static bg_status set_up(Replay *replay, const Lead *lead, int which, bool earlier, bg_error *error)
{
    const bg_game *game = replay->pair.games[which];
    bg_position_free(replay->positions[which]);
    replay->positions[which] = NULL;
    TRY(position_create(game, &replay->positions[which], error));
    bg_position *position = replay->positions[which];
    FOR_EACH (occupant, &lead->occupants) {
        bg_piece piece = piece_to_public(earlier ? occupant->before[which] : occupant->now[which]);
        piece.frame = occupant->cell == lead->origin ? lead->frame : BG_NONE;
        TRY(bg_position_set_piece(position, occupant->cell, piece, error));
    }
    if (lead->drops && game->has_hands)
        TRY(bg_position_set_hand(position, lead->mover, replay->pair.kinds[which], 1, error));
    int side = (lead->mover + (earlier ? game->side_count - 1 : 0)) % game->side_count;
    return bg_position_set_side(position, side, error);
}

static bg_status list_moves(Replay *replay, const Lead *lead, int which, bg_error *error)
{
    bg_position *position = replay->positions[which];
    bg_moves *moves = replay->moves[which];
    moves_clear(moves, position);
    reference_drop(position, replay->pair.kinds[which], lead->origin, moves);
    for (size_t i = 0; i < moves->compounds.count; i++)
        if (!array_push(&moves->words, WORD_COMPOUND | (Word)i))
            return fail_memory(error);
    return position_status(position, error);
}

static uint64_t key_of(const Replay *replay, int which, const Compound *move)
{
    return pair_move_key(&replay->pair, which,
                         &replay->moves[which]->effects.items[move->first_effect],
                         move->effect_count, false);
}

/* The index of a move that the other piece lacks, or BG_NONE. */
static ptrdiff_t find_unshared(const Replay *replay, int which)
{
    FOR_EACH (move, &replay->moves[which]->compounds) {
        bool shared = false;
        uint64_t key = key_of(replay, which, move);
        FOR_EACH (other, &replay->moves[!which]->compounds)
            shared = shared || key_of(replay, !which, other) == key;
        if (!shared)
            return move - replay->moves[which]->compounds.items;
    }
    return BG_NONE;
}

static bg_status record(Replay *replay, const Lead *lead, int owner, size_t index, bg_error *error)
{
    const char *move = NULL;
    bg_difference *best = &replay->best;
    bg_difference_free(best);
    *best = (bg_difference){.owner = owner, .from = lead->origin};
    TRY(bg_move_text(replay->positions[owner], replay->moves[owner], index, &move, error));
    best->move = strdup(move);
    if (!best->move)
        return fail_memory(error);
    for (int which = 0; which < 2; which++) {
        Buffer text = {0};
        list_write(replay->positions[which], &text);
        TRY(buffer_finish(&text, &best->positions[which], error));
        TRY(position_status(replay->positions[which], error));
    }
    return BG_OK;
}

static bg_status compare_moves(Replay *replay, const Lead *lead, bool *differ, bg_error *error)
{
    for (int which = 0; which < 2; which++) {
        bg_piece piece = bg_position_piece(replay->positions[which], lead->origin);
        bool in_place = lead->drops
                            ? piece.kind == BG_NONE
                            : piece.kind == replay->pair.kinds[which] && piece.side == lead->mover;
        if (!in_place || bg_position_side(replay->positions[which]) != lead->mover)
            return BG_OK;
        TRY(list_moves(replay, lead, which, error));
    }
    for (int which = 0; which < 2 && !*differ; which++) {
        ptrdiff_t index = find_unshared(replay, which);
        *differ = index != BG_NONE;
        TRY(*differ ? record(replay, lead, which, (size_t)index, error) : BG_OK);
    }
    return BG_OK;
}

/* Tries each kind of one game as the one that a mimic imitates. */
static bg_status compare_with_models(Replay *replay, const Lead *lead, int which, bool *differ,
                                     bg_error *error)
{
    const Pair *pair = &replay->pair;
    const bg_game *game = pair->games[which];
    for (int kind = 0; game->has_mimics && kind < game->kind_count && !*differ; kind++) {
        if (game->kinds[kind].mimic)
            continue;
        position_now(replay->positions[which])->model = (int16_t)kind;
        position_now(replay->positions[!which])->model =
            (int16_t)pair_counterpart(pair, which, kind);
        TRY(compare_moves(replay, lead, differ, error));
    }
    return BG_OK;
}

/* Tries each move that both games allow in the position a ply earlier. */
static bg_status compare_after_a_move(Replay *replay, const Lead *lead, bool *differ,
                                      bg_error *error)
{
    TRY(set_up(replay, lead, 0, true, error));
    TRY(set_up(replay, lead, 1, true, error));
    TRY(bg_position_moves(replay->positions[0], replay->last_moves, error));
    for (size_t i = 0; i < bg_moves_count(replay->last_moves) && !*differ; i++) {
        const char *move = NULL;
        TRY(bg_move_text(replay->positions[0], replay->last_moves, i, &move, error));
        bg_status status = bg_position_play(replay->positions[1], move, error);
        if (status == BG_ERROR_ILLEGAL || status == BG_ERROR_INPUT)
            continue;
        TRY(status);
        TRY(bg_position_make(replay->positions[0], replay->last_moves, i, error));
        TRY(compare_moves(replay, lead, differ, error));
        bg_position_undo(replay->positions[0]);
        bg_position_undo(replay->positions[1]);
    }
    return BG_OK;
}

static bg_status confirm(const Lead *lead, void *data, bool *differ, bg_error *error)
{
    Replay *replay = data;
    TRY(set_up(replay, lead, 0, false, error));
    TRY(set_up(replay, lead, 1, false, error));
    TRY(compare_moves(replay, lead, differ, error));
    TRY(compare_with_models(replay, lead, 0, differ, error));
    TRY(compare_with_models(replay, lead, 1, differ, error));
    return lead->has_history && !*differ ? compare_after_a_move(replay, lead, differ, error)
                                         : BG_OK;
}

static bg_status decide(Replay *replay, bg_error *error)
{
    const Pair *pair = &replay->pair;
    for (int which = 0; which < 2; which++)
        TRY(check_index(pair->kinds[which], pair->games[which]->kind_count, "kind", error));
    if (pair->games[0]->board != pair->games[1]->board)
        return fail(error, BG_ERROR_ARGUMENT, "the two games must be loaded on the same board");
    if (pair->games[0]->cell_count > MAX_GAME_CELLS)
        return fail(error, BG_ERROR_LIMIT, "cannot decide: the board is past the limit of %d cells",
                    MAX_GAME_CELLS);
    TRY(bg_moves_new(&replay->moves[0], error));
    TRY(bg_moves_new(&replay->moves[1], error));
    TRY(bg_moves_new(&replay->last_moves, error));
    return equiv_decide(pair, confirm, replay, error);
}

bg_status bg_piece_equiv(const bg_game *game, int kind, const bg_game *other_game, int other_kind,
                         bg_difference *out, bg_error *error)
{
    Replay replay = {.pair = {{game, other_game}, {kind, other_kind}},
                     .best = {.owner = BG_NONE, .from = BG_NONE}};
    bg_status status = decide(&replay, error);
    for (int which = 0; which < 2; which++) {
        bg_position_free(replay.positions[which]);
        bg_moves_free(replay.moves[which]);
    }
    bg_moves_free(replay.last_moves);
    if (status == BG_OK)
        *out = replay.best;
    else
        bg_difference_free(&replay.best);
    return status;
}
