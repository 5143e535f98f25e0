#include "play/ply.h"

#include <string.h>

enum { SHORT_LIST = 16 };

bg_status bg_moves_new(bg_moves **out, bg_error *error)
{
    bg_moves *moves = calloc(1, sizeof *moves);
    if (!moves)
        return fail_memory(error);
    *out = moves;
    return BG_OK;
}

void bg_moves_free(bg_moves *moves)
{
    if (!moves)
        return;
    array_destroy(&moves->words);
    array_destroy(&moves->stems);
    array_destroy(&moves->spare_words);
    array_destroy(&moves->compounds);
    array_destroy(&moves->effects);
    array_destroy(&moves->index);
    bg_position_free(moves->snapshot);
    free(moves->text);
    array_destroy(&moves->names);
    array_destroy(&moves->changes);
    free(moves);
}

bg_moves *moves_borrow(bg_position *position)
{
    bg_moves *moves = NULL;
    if (position->spare_lists.count)
        moves = position->spare_lists.items[--position->spare_lists.count];
    else if (bg_moves_new(&moves, NULL) != BG_OK)
        position->failure = BG_ERROR_MEMORY;
    if (moves)
        moves_clear(moves, position);
    return moves;
}

void moves_return(bg_position *position, bg_moves *moves)
{
    if (moves && !array_push(&position->spare_lists, moves))
        bg_moves_free(moves);
}

static bool is_same(const bg_moves *moves, const Compound *compound, const Move *move, uint64_t key)
{
    return compound->key == key && compound->effect_count == move->count &&
           effects_equal(&moves->effects.items[compound->first_effect], move->effects, move->count);
}

static Compound *find_compound(const bg_moves *moves, const Move *move, uint64_t key)
{
    if (!moves->index.count) {
        FOR_EACH (compound, &moves->compounds)
            if (is_same(moves, compound, move, key))
                return compound;
        return NULL;
    }
    size_t mask = moves->index.count - 1;
    for (size_t at = key & mask; moves->index.items[at]; at = (at + 1) & mask) {
        Compound *compound = &moves->compounds.items[moves->index.items[at] - 1];
        if (is_same(moves, compound, move, key))
            return compound;
    }
    return NULL;
}

bool moves_has_compound(const bg_moves *moves, const Move *move)
{
    return find_compound(moves, move, effects_key(move->effects, move->count)) != NULL;
}

/* Brings the index up to date after a compound has been added. */
static bool index_last(bg_moves *moves)
{
    size_t count = moves->compounds.count, first = count - 1;
    if (count < SHORT_LIST)
        return true;
    if (2 * count > moves->index.count) {
        size_t size = MAX(4 * moves->index.count, 8U * SHORT_LIST);
        moves->index.count = first = 0;
        if (!array_reserve(&moves->index, size))
            return false;
        memset(moves->index.items, 0, size * sizeof *moves->index.items);
        moves->index.count = size;
    }
    size_t mask = moves->index.count - 1;
    for (size_t i = first; i < count; i++) {
        size_t at = moves->compounds.items[i].key & mask;
        while (moves->index.items[at])
            at = (at + 1) & mask;
        moves->index.items[at] = (uint32_t)i + 1;
    }
    return true;
}

bool moves_merge(bg_moves *moves, const Move *move, uint32_t precedence, bool compulsory)
{
    Compound fresh = {
        .key = effects_key(move->effects, move->count),
        .first_effect = (uint32_t)moves->effects.count,
        .effect_count = (uint32_t)move->count,
        .precedence = precedence,
        .kind = move->kind,
        .from = move->from,
        .to = move->to,
        .written = move->written,
        .compulsory = compulsory,
    };
    Compound *known = find_compound(moves, move, fresh.key);
    if (known) {
        moves->merged_movers |=
            known->from != move->from || known->to != move->to || known->kind != move->kind;
        known->compulsory = fresh.compulsory = known->compulsory || compulsory;
        fresh.first_effect = known->first_effect;
        if (precedence != known->precedence ? precedence < known->precedence
                                            : fresh.from < known->from)
            *known = fresh;
        return true;
    }
    if (!array_reserve(&moves->effects, move->count + 1) || !array_push(&moves->compounds, fresh))
        return false;
    for (size_t i = 0; i < move->count; i++)
        moves->effects.items[moves->effects.count++] = move->effects[i];
    return index_last(moves);
}

/* ---- Words ---- */

static const Form *form_of(const bg_moves *moves, Word word)
{
    return &moves->game->compiled->forms[word_form(word)];
}

static size_t most_results(const bg_moves *moves, Word word)
{
    if (word & WORD_COMPOUND)
        return moves->compounds.items[word & ~WORD_COMPOUND].effect_count;
    if (!(word & WORD_STEM))
        return form_of(moves, word)->count;
    const Stem *stem = moves_stem(moves, word);
    return most_results(moves, stem->first) + 1 + (stem->last.taken != BG_NONE);
}

/* To land where the first stage has captured implies that capture. */
static Move stem_move(const bg_moves *moves, Word word, Effect *results)
{
    const LastStage last = moves_stem(moves, word)->last;
    const Cell cell = word_target(word);
    Move move = moves_whole(moves, moves_stem(moves, word)->first, results);
    size_t count = 0;
    for (size_t i = 0; i < move.count; i++)
        if (move.effects[i].type != BG_RESULT_CAPTURE || move.effects[i].cell != cell)
            results[count++] = move.effects[i];
    count = effects_insert(results, count,
                           last.type == BG_RESULT_MOVE
                               ? (Effect){BG_RESULT_MOVE, .cell = last.source, .to = cell}
                               : (Effect){last.type, last.side, .kind = last.kind, .cell = cell});
    if (last.taken != BG_NONE)
        count = effects_insert(results, count,
                               (Effect){BG_RESULT_FROM_HAND, (uint8_t)moves->side,
                                        .kind = last.taken, .cell = BG_NONE});
    move.effects = results;
    move.count = count;
    return move;
}

Move moves_whole(const bg_moves *moves, Word word, Effect *scratch)
{
    if (word & WORD_COMPOUND)
        return compound_move(moves, &moves->compounds.items[word & ~WORD_COMPOUND]);
    return word & WORD_STEM ? stem_move(moves, word, scratch)
                            : form_move(form_of(moves, word), word, scratch);
}

void moves_keep_position(bg_moves *moves, bg_position *position)
{
    const Compiled *compiled = position->game->compiled;
    moves->is_abridged = compiled && compiled->abridges;
    if (!moves->is_abridged || !compiled->defers)
        return;
    /* A deferred result may read the past, and nobody will be watching when it does. */
    position->read_history |= position->game->memory > 0;
    if (moves->snapshot_game != compiled->serial) {
        bg_position_free(moves->snapshot);
        moves->snapshot = NULL;
        moves->snapshot_game = compiled->serial;
    }
    if ((!moves->snapshot && position_create(position->game, &moves->snapshot, NULL) != BG_OK) ||
        !position_copy_recent(moves->snapshot, position, (size_t)position->game->memory)) {
        position->failure = BG_ERROR_MEMORY;
        moves_clear(moves, position);
    }
}

/* `position` is needed only by forms that defer. False if memory runs out. */
static bool complete_words(bg_moves *moves, bg_position *position)
{
    const Compiled *compiled = moves->game->compiled;
    moves->is_abridged = false;
    FOR_EACH (word, &moves->words) {
        const Form *form = *word & (WORD_COMPOUND | WORD_STEM) ? NULL : form_of(moves, *word);
        const bool defers = form && form->defers;
        if (*word & WORD_COMPOUND || (!defers && most_results(moves, *word) <= SCRATCH_RESULTS))
            continue;
        size_t index = moves->compounds.count;
        Effect results[STEM_RESULTS];
        Move move = moves_whole(moves, *word, results);
        const bool merged = defers ? compiled->evaluator->complete_word(position, *word, moves)
                                   : moves_merge(moves, &move, 0, false);
        if (!merged || moves->compounds.count == index)
            return false;
        *word = WORD_COMPOUND | index;
    }
    return true;
}

void moves_complete(bg_moves *moves, bg_position *position)
{
    const Compiled *compiled = moves->game->compiled;
    if (compiled && compiled->abridges && !complete_words(moves, position)) {
        moves->words.count = 0;
        position->failure = position->failure ? position->failure : BG_ERROR_MEMORY;
    }
}

Move moves_get(const bg_moves *moves, Word word, Effect *scratch)
{
    if (word & WORD_COMPOUND || (scratch && most_results(moves, word) <= SCRATCH_RESULTS))
        return moves_whole(moves, word, scratch);
    if (!(word & WORD_STEM))
        return form_move(form_of(moves, word), word, NULL);
    Move move = moves_get(moves, moves_stem(moves, word)->first, NULL);
    move.count = 0;
    return move;
}

bool moves_make(bg_position *position, const bg_moves *moves, Word word)
{
    if (!(word & (WORD_COMPOUND | WORD_STEM)))
        return position->game->compiled->make_form(position, word);
    Effect scratch[STEM_RESULTS];
    Move move = moves_whole(moves, word, scratch);
    return position_make(position, &move);
}

/* ---- A program's view ---- */

bg_status moves_check(const bg_moves *moves, const bg_position *position, size_t index,
                      bg_error *error)
{
    if (index >= moves->words.count)
        return fail(error, BG_ERROR_ARGUMENT, "there is no move %zu in a list of %zu", index,
                    moves->words.count);
    if (moves->game != position->game || moves->serial != position_now(position)->serial)
        return fail(error, BG_ERROR_ARGUMENT, "the move list was filled in another position");
    return moves->failed ? fail_memory(error) : BG_OK;
}

bg_status bg_position_make(bg_position *position, const bg_moves *moves, size_t index,
                           bg_error *error)
{
    TRY(moves_check(moves, position, index, error));
    if (!ply_play(position, moves, moves->words.items[index]))
        return position_status(position, error);
    ASSERT(position_is_sound(position));
    return BG_OK;
}

size_t bg_moves_count(const bg_moves *moves)
{
    return moves->words.count;
}

/* Completing a list changes none of its moves, so it may be done behind a const. */
Move moves_at(const bg_moves *moves, size_t index, Effect scratch[SCRATCH_RESULTS])
{
    if (index >= moves->words.count)
        return (Move){.from = BG_NONE, .to = BG_NONE};
    if (moves->is_abridged) {
        ((bg_moves *)moves)->failed = !complete_words((bg_moves *)moves, moves->snapshot);
        if (moves->snapshot)
            moves->snapshot->failure = BG_OK;
    }
    return moves_get(moves, moves->words.items[index], scratch);
}

/* A move's cells, without its results. */
ALWAYS_INLINE Move cells_at(const bg_moves *moves, size_t index)
{
    if (index >= moves->words.count)
        return (Move){.from = BG_NONE, .to = BG_NONE};
    Word word = moves->words.items[index];
    if (word_form(word) == FORM_PLAIN)
        return (Move){.from = word_origin(word), .to = word_target(word)};
    return moves_get(moves, word, NULL);
}

bg_cell bg_move_from(const bg_moves *moves, size_t index)
{
    return cells_at(moves, index).from;
}

bg_cell bg_move_to(const bg_moves *moves, size_t index)
{
    return cells_at(moves, index).to;
}

uint64_t bg_move_key(const bg_moves *moves, size_t index)
{
    Effect scratch[2];
    Move move = moves_at(moves, index, scratch);
    return index < moves->words.count ? effects_key(move.effects, move.count) : 0;
}

ptrdiff_t bg_moves_find(const bg_moves *moves, uint64_t key)
{
    for (size_t i = 0; i < moves->words.count; i++)
        if (bg_move_key(moves, i) == key)
            return (ptrdiff_t)i;
    return BG_NONE;
}

/* Where the piece stood that a move leaves on a cell. */
static Cell origin_of(const Move *move, const Change *change)
{
    if (!change->after)
        return BG_NONE;
    for (const Effect *effect = move->effects; effect < move->effects + move->count; effect++) {
        if (effect->type == BG_RESULT_MOVE && effect->to == change->slot)
            return effect->cell;
        if (effect->type == BG_RESULT_PUT && effect->cell == change->slot)
            return BG_NONE;
    }
    return change->slot;
}

/* Appends a change of a cell, or one change for each piece that joins or leaves a hand. */
static bool publish_change(bg_moves *moves, const Move *move, const Change *change)
{
    const bg_game *game = moves->game;
    int held = change->slot - game->cell_count;
    if (held < 0)
        return array_push(&moves->changes,
                          (bg_change){change->slot, piece_to_public(change->before),
                                      piece_to_public(change->after), change->captured,
                                      .from = origin_of(move, change)});
    if (change->slot >= hand_slot(game, game->side_count, 0))
        return true;
    bg_piece piece = piece_to_public(piece_of(held / game->kind_count, held % game->kind_count));
    bg_change one = {BG_NONE, piece_to_public(0), piece_to_public(0), .from = BG_NONE};
    *(change->after > change->before ? &one.after : &one.before) = piece;
    for (int n = abs((int)change->after - (int)change->before); n > 0; n--)
        if (!array_push(&moves->changes, one))
            return false;
    return true;
}

/* A piece that leaves the board with its side is told as captured. */
static void note_dropped_pieces(bg_moves *moves)
{
    FOR_EACH (change, &moves->changes) {
        bool leaves = change->cell != BG_NONE && change->before.kind != BG_NONE;
        FOR_EACH (other, &moves->changes)
            leaves &= other->from != change->cell;
        change->captured |= leaves;
    }
}

bg_status bg_move_changes(bg_position *position, bg_moves *moves, size_t index,
                          const bg_change **changes, size_t *count, bg_error *error)
{
    TRY(moves_check(moves, position, index, error));
    Effect scratch[SCRATCH_RESULTS];
    const Move move = moves_at(moves, index, scratch);
    TRY(bg_position_make(position, moves, index, error));
    moves->changes.count = 0;
    bool room = !moves->failed && array_reserve(&moves->changes, 1); /* not NULL, even for a pass */
    for (size_t i = position_now(position)->first_change; room && i < position->changes.count; i++)
        room = publish_change(moves, &move, &position->changes.items[i]);
    position_undo(position);
    if (!room)
        return fail_memory(error);
    if (position->game->dropout.happens)
        note_dropped_pieces(moves);
    *changes = moves->changes.items;
    *count = moves->changes.count;
    return BG_OK;
}
