/* Making the move of a word. The results of a direct form, and those that it defers, are known not
 * to conflict, so each is applied in turn with no settling. */
#pragma once

#include "compile/deferred.h"
#include "compile/view.h"
#include "play/make.h"

/* What a result other than a move or a put leaves of a piece. */
ALWAYS_INLINE Piece piece_after(Piece piece, const Effect *result)
{
    return result->type == BG_RESULT_CAPTURE
               ? 0
               : piece_of(result->type == BG_RESULT_CONVERT ? result->side : piece_side(piece),
                          result->type == BG_RESULT_BECOME ? result->kind : piece_kind(piece));
}

/* `step` is the move's first result. A result on the origin of a piece that moves is for that
 * piece, whose changes are the first two. */
ALWAYS_INLINE void change_piece(ChangeList *changes, const Effect *step, const Effect *result)
{
    const bool is_mover = step->type == BG_RESULT_MOVE && result->cell == step->cell;
    Change *change = is_mover ? changes->first + 1 : change_to_slot(changes, result->cell);
    const Piece piece = change->after;
    if (result->type == BG_RESULT_CAPTURE) {
        if (result != step &&
            result->cell == (step->type == BG_RESULT_MOVE ? step->to : step->cell))
            return; /* to land there captures already */
        (is_mover ? changes->first : change)->captured = true;
    }
    change->after = piece ? piece_after(piece, result) : 0;
}

ALWAYS_INLINE void add_change(const bg_game *game, ChangeList *changes, const Effect *step,
                              const Effect *result)
{
    if (result->cell == BG_NONE) {
        Change *hand = change_to_slot(changes, hand_slot(game, result->side, result->kind));
        hand->after = result->type == BG_RESULT_TO_HAND ? hand->after + 1 : hand->after - 1;
    } else if (result->type == BG_RESULT_MOVE) {
        const Piece mover = changes->slots[result->cell], victim = changes->slots[result->to];
        *changes->end++ = (Change){result->cell, mover, 0, false};
        *changes->end++ = (Change){result->to, victim,
                                   piece_of(piece_side(mover), piece_kind(mover)), victim != 0};
    } else if (result->type == BG_RESULT_PUT) {
        Change *change = change_to_slot(changes, result->cell);
        change->captured |= change->after != 0;
        change->after = piece_of(result->side, result->kind);
    } else {
        change_piece(changes, step, result);
    }
}

/* Pushes the rest on the position's `drafts`, and gives how many results there are at most. */
ALWAYS_INLINE size_t prepare_added(bg_position *position, const Move *move, int kind,
                                   const Added *added)
{
    const size_t first = position->drafts.count;
    const Asker asker = {position, position_now(position)->side,
                         move->from == BG_NONE ? move->effects->cell : move->from,
                         .attacking = false};
    if (added->rest.count && !push_rest(&asker, kind, added))
        position->failure = BG_ERROR_MEMORY;
    return position->drafts.count - first + (added->count ? (size_t)position->game->cell_count : 0);
}

ALWAYS_INLINE void add_spreads(const bg_position *position, ChangeList *changes, const Effect *step,
                               Piece mover, const Added *added)
{
    Set changed = NO_CELLS;
    for (const Change *change = changes->first; change < changes->end; change++)
        if (change->slot < position->game->cell_count)
            set_add(&changed, change->slot);
    const Spread *spread = added->spreads;
    for (size_t left = added->count; left; left--, spread++) {
        const Set cells = spread_cells(position, spread);
        if (!set_any(cells))
            continue;
        Effect result = result_for(position_now(position)->side, piece_kind(mover), spread->result);
        FOR_EACH_BIT (cell, cells & ~changed)
            *changes->end++ =
                (Change){cell, changes->slots[cell], piece_after(changes->slots[cell], &result),
                         result.type == BG_RESULT_CAPTURE};
        FOR_EACH_BIT (cell, cells & changed) {
            result.cell = cell;
            change_piece(changes, step, &result);
        }
        changed |= cells;
    }
}

OUT_OF_LINE bool make_directly(bg_position *position, const Form *form, Word word)
{
    const bg_game *game = position->game;
    const int side = position_now(position)->side;
    Effect results[FORM_RESULTS];
    const Move move = form_move(form, word, results);
    const Piece mover =
        move.from == BG_NONE ? piece_of(side, move.kind) : position->slots[move.from];
    const Deferral *deferral = deferral_of_word(position, form, word);
    const Added *added = deferral ? deferral->added[position->slots[word_target(word)] != 0] : NULL;
    const size_t first_draft = position->drafts.count;
    const size_t most =
        move.count + (added ? prepare_added(position, &move, piece_kind(mover), added) : 0);
    const size_t drafts_end = position->drafts.count;
    position->drafts.count = first_draft;
    if ((added && position->failure) || !reserve_ply(position, CHANGES_PER_EFFECT * most))
        return false;
    Change *first = &position->changes.items[position->changes.count];
    ChangeList changes = {position->slots, first, first};
    for (size_t i = 0; i < move.count; i++)
        add_change(game, &changes, results, &results[i]);
    for (size_t i = first_draft; i < drafts_end; i++)
        add_change(game, &changes, results, &position->drafts.items[i]);
    if (added && added->count)
        add_spreads(position, &changes, results, mover, added);
    for (const Change *change = first; game->has_hands && change < changes.end; change++) {
        const int slot = change->captured ? slot_of_captive(game, side, change->before) : BG_NONE;
        if (slot != BG_NONE)
            change_to_slot(&changes, slot)->after++;
    }
    apply_changes(position, WORDS, open_record(position, word, mover, move.from, move.to),
                  (size_t)(changes.end - first));
    return true;
}

static bool make_form(bg_position *position, Word word)
{
    const Form *form = &tables_of(position)->head.forms[word_form(word)];
    if (word_form(word) == FORM_PLAIN ||
        (form->is_plain_if_quiet && !position->slots[word_target(word)]))
        return make_plain(position, WORDS, word);
    return form->is_direct ? make_directly(position, form, word) : make_settled(position, word);
}
