/* Making the move of a word. The results of a direct form, and those that it defers, are known not
 * to conflict, so each is applied in turn with no settling. */
#pragma once

#include "compile/view.h"
#include "play/make.h"

typedef struct {
    const Piece *slots;
    Change *first, *end;
} Changes;

ALWAYS_INLINE Change *change_of(Changes *changes, int slot)
{
    for (Change *change = changes->first; change < changes->end; change++)
        if (change->slot == slot)
            return change;
    *changes->end = (Change){slot, changes->slots[slot], changes->slots[slot], false};
    return changes->end++;
}

/* `step` is the move's first result. A result on the origin of a piece that moves is for that
 * piece, whose changes are the first two. */
ALWAYS_INLINE void change_piece(Changes *changes, const Effect *step, const Effect *result)
{
    const bool is_mover = step->type == BG_RESULT_MOVE && result->cell == step->cell;
    Change *change = is_mover ? changes->first + 1 : change_of(changes, result->cell);
    const Piece piece = change->after;
    if (result->type == BG_RESULT_CAPTURE) {
        if (result != step &&
            result->cell == (step->type == BG_RESULT_MOVE ? step->to : step->cell))
            return; /* to land there captures already */
        (is_mover ? changes->first : change)->captured = true;
        change->after = 0;
    } else if (piece) {
        change->after =
            piece_of(result->type == BG_RESULT_CONVERT ? result->side : piece_side(piece),
                     result->type == BG_RESULT_BECOME ? result->kind : piece_kind(piece));
    }
}

ALWAYS_INLINE void add_change(const bg_game *game, Changes *changes, const Effect *step,
                              const Effect *result)
{
    if (result->cell == BG_NONE) {
        Change *hand = change_of(changes, hand_slot(game, result->side, result->kind));
        hand->after = result->type == BG_RESULT_TO_HAND ? hand->after + 1 : hand->after - 1;
    } else if (result->type == BG_RESULT_MOVE) {
        const Piece mover = changes->slots[result->cell], victim = changes->slots[result->to];
        *changes->end++ = (Change){result->cell, mover, 0, false};
        *changes->end++ = (Change){result->to, victim,
                                   piece_of(piece_side(mover), piece_kind(mover)), victim != 0};
    } else if (result->type == BG_RESULT_PUT) {
        Change *change = change_of(changes, result->cell);
        change->captured |= change->after != 0;
        change->after = piece_of(result->side, result->kind);
    } else {
        change_piece(changes, step, result);
    }
}

OUT_OF_LINE bool make_directly(bg_position *position, const Form *form, Word word)
{
    const bg_game *game = position->game;
    const size_t drafts = position->drafts.count;
    Effect results[FORM_RESULTS];
    const Move move =
        form->defers ? push_whole_word(position, word) : form_move(form, word, results);
    position->drafts.count = drafts;
    if (!move.count || !reserve_ply(position, CHANGES_PER_EFFECT * move.count))
        return false;
    const int side = position_now(position)->side;
    Change *first = &position->changes.items[position->changes.count];
    Changes changes = {position->slots, first, first};
    for (size_t i = 0; i < move.count; i++)
        add_change(game, &changes, move.effects, &move.effects[i]);
    for (const Change *change = first; game->has_hands && change < changes.end; change++) {
        const int held =
            change->captured ? game->kinds[piece_kind(change->before)].captured_as : BG_NONE;
        if (held != BG_NONE)
            change_of(&changes, hand_slot(game, side, held))->after++;
    }
    const Piece mover =
        move.from == BG_NONE ? piece_of(side, move.kind) : position->slots[move.from];
    apply_changes(position, WORDS, open_record(position, word, mover, move.from, move.to),
                  (size_t)(changes.end - first));
    return true;
}

static bool make_form(bg_position *position, Word word)
{
    if (word_form(word) == FORM_PLAIN)
        return make_plain(position, WORDS, word);
    const Form *form = &tables_of(position)->head.forms[word_form(word)];
    return form->is_direct ? make_directly(position, form, word) : make_settled(position, word);
}
