/* The steps of making and taking back a ply. They are inline, and are told the number of words in
 * a set, so that the compiled evaluator gets them built for its own width. */
#pragma once

#include "play/moves.h"

ALWAYS_INLINE void toggle_piece(uint64_t *sets, int words, Cell cell, Piece piece)
{
    uint64_t bit = UINT64_C(1) << (cell & 63), *word = &sets[words == 1 ? 0 : cell >> 6];
    word[SET_OCCUPIED] ^= bit;
    word[(ptrdiff_t)(SET_SIDES + piece_side(piece)) * words] ^= bit;
    word[(ptrdiff_t)(SET_KINDS + piece_kind(piece)) * words] ^= bit;
}

ALWAYS_INLINE void toggle_move(uint64_t *sets, int words, Cell from, Cell to, Piece piece)
{
    if (words > 1) {
        toggle_piece(sets, words, from, piece);
        toggle_piece(sets, words, to, piece);
        return;
    }
    uint64_t bits = UINT64_C(1) << (from & 63) | UINT64_C(1) << (to & 63);
    sets[SET_OCCUPIED] ^= bits;
    sets[SET_SIDES + piece_side(piece)] ^= bits;
    sets[SET_KINDS + piece_kind(piece)] ^= bits;
}

ALWAYS_INLINE void replace_piece(bg_position *position, int words, Cell cell, Piece old, Piece new)
{
    if (old)
        toggle_piece(position->sets, words, cell, old);
    if (new)
        toggle_piece(position->sets, words, cell, new);
    position->slots[cell] = new;
}

ALWAYS_INLINE bool reserve_ply(bg_position *position, size_t changes)
{
    if (array_reserve(&position->records, 1) && array_reserve(&position->changes, changes))
        return true;
    position->failure = BG_ERROR_MEMORY;
    return false;
}

/* Opens the record of a ply for which there is room. `name` tells it from its alternatives. */
ALWAYS_INLINE Record *open_record(bg_position *position, uint64_t name, Piece mover, Cell from,
                                  Cell to)
{
    const bg_game *game = position->game;
    const Record *last = position_now(position);
    const Kind *kind = mover ? &game->kinds[piece_kind(mover)] : NULL;
    uint8_t turn = last->turn + 1 == game->turn_count ? 0 : (uint8_t)(last->turn + 1);
    Record *record = &position->records.items[position->records.count++];
    *record = (Record){
        .serial = (last->serial + name + 1) * 0x9E3779B97F4A7C15U,
        .key = last->key,
        .first_change = (uint32_t)position->changes.count,
        .mover = mover,
        .ply = last->ply + 1,
        .clock = kind && kind->resets_clock ? 0 : last->clock + 1,
        .from = (int16_t)from,
        .to = (int16_t)to,
        .model = (int16_t)(kind && !kind->mimic ? piece_kind(mover) : last->model),
        .turn = turn,
        .side = game->turns[turn],
        .fallen = last->fallen,
    };
    return record;
}

/* Notes in the last record that a piece has been captured. */
ALWAYS_INLINE void note_capture(bg_position *position, Record *record, Piece victim)
{
    const bg_game *game = position->game;
    int side = piece_side(victim);
    record->clock = 0;
    if (game->kinds[piece_kind(victim)].royal && side != NEUTRAL &&
        !(game->last_royal && position_count_royals(position, side)))
        record->fallen |= (uint8_t)(1U << side);
}

/* What a change adds to the key. */
ALWAYS_INLINE uint64_t change_key(Change change)
{
    return slot_key(change.slot, change.after & ~(Piece)PIECE_UNMOVED) -
           slot_key(change.slot, change.before & ~(Piece)PIECE_UNMOVED);
}

ALWAYS_INLINE void add_to_hand(bg_position *position, int side, int kind, int amount)
{
    int slot = hand_slot(position->game, side, kind);
    Piece before = position->slots[slot], after = (Piece)((int)before + amount);
    position->changes.items[position->changes.count++] = (Change){slot, before, after, false};
    position->slots[slot] = after;
    position_now(position)->key += change_key((Change){slot, before, after, false});
}

/* Does what position_make does with a word of the plain form. */
ALWAYS_INLINE bool make_plain(bg_position *position, int words, Word word)
{
    if (!reserve_ply(position, 3))
        return false;
    int side = position_now(position)->side;
    Cell from = word_origin(word), to = word_target(word);
    Piece mover = position->slots[from], victim = position->slots[to];
    if (!mover)
        __builtin_unreachable();
    Piece moved = piece_of(piece_side(mover), piece_kind(mover));
    Record *record = open_record(position, word, mover, from, to);
    Change *changes = &position->changes.items[position->changes.count];
    position->changes.count += 2;
    changes[0] = (Change){from, mover, 0, false};
    changes[1] = (Change){to, victim, moved, victim != 0};
    record->key += change_key(changes[0]) + slot_key(to, moved);
    record->is_plain = true;
    toggle_move(position->sets, words, from, to, mover);
    position->slots[from] = 0;
    position->slots[to] = moved;
    if (victim) {
        toggle_piece(position->sets, words, to, victim);
        record->key -= slot_key(to, victim & ~(Piece)PIECE_UNMOVED);
        note_capture(position, record, victim);
        int held = position->game->kinds[piece_kind(victim)].captured_as;
        if (held != BG_NONE)
            add_to_hand(position, side, held, 1);
    }
    return true;
}

ALWAYS_INLINE bool make_word(bg_position *position, int words, const bg_moves *moves, Word word)
{
    return word_form(word) == FORM_PLAIN ? make_plain(position, words, word)
                                         : moves_make(position, moves, word);
}

ALWAYS_INLINE void undo_ply(bg_position *position, int words)
{
    const Record *record = position_now(position);
    size_t first = record->first_change, end = position->changes.count;
    position->records.count--;
    position->changes.count = first;
    if (record->is_plain && end == first + 2) {
        Piece victim = position->changes.items[first + 1].before;
        toggle_move(position->sets, words, record->from, record->to, record->mover);
        if (victim)
            toggle_piece(position->sets, words, record->to, victim);
        position->slots[record->from] = record->mover;
        position->slots[record->to] = victim;
        return;
    }
    while (end > first) {
        Change change = position->changes.items[--end];
        if (change.slot < position->game->cell_count)
            replace_piece(position, words, change.slot, change.after, change.before);
        else
            position->slots[change.slot] = change.before;
    }
}
