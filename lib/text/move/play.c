/* Playing moves by name.
 *
 * UCCI's a3 is the board's a4, so in a game that reads both, one text can be two moves. The board's
 * own names come first. UCCI is tried if they fail, for a whole series of moves at once. */
#include "text/move/move.h"

#include "play/trial.h"
#include "text/source.h"

static bg_status read_as(bg_position *position, bg_moves *legal, Span word, bg_notation notation,
                         size_t *out, bg_error *error)
{
    TRY(bg_position_moves(position, legal, error));
    Found found = move_find(position, legal, word, notation);
    TRY(position_status(position, error));
    if (found.index == BG_NONE || found.rival != BG_NONE)
        return move_refuse(position, legal, word, notation, found, error);
    *out = (size_t)found.index;
    return BG_OK;
}

static bool is_refusal(bg_status status)
{
    return status == BG_ERROR_INPUT || status == BG_ERROR_ILLEGAL;
}

static bool may_be_ucci(const bg_position *position, bg_notation notation)
{
    return notation == BG_NOTATION_DEFAULT && position->game->text.reads_ucci;
}

/* Whether a text is, in the board's own names, an attempt to move a piece: it has the form of a
 * move, and does not begin on a cell where the side has none. */
static bool is_own_attempt(const bg_position *position, Span word)
{
    MoveText text;
    move_text_read(position->game->board, word, BG_NOTATION_DEFAULT, &text);
    if (!move_text_is_well_formed(position->game, &text))
        return false;
    bool has_origin = false, has_piece = false;
    FOR_EACH (mention, &text)
        if (mention->at == word.at && mention->end < word.end) {
            has_origin = true;
            has_piece = side_may_move(position_now(position)->side, position->slots[mention->cell]);
        }
    return has_piece || !has_origin;
}

static bg_status refuse_both_readings(bg_position *position, bg_moves *legal, Span word,
                                      size_t in_ucci, bg_error *error)
{
    const char *name = NULL;
    TRY(bg_move_text(position, legal, in_ucci, &name, error));
    return fail_at(error, BG_ERROR_ILLEGAL, span_where(word),
                   "%.*s is not a legal move for %s; in UCCI, whose ranks begin at 0, it would be "
                   "%s: write that, or ask for the notation ucci",
                   SPAN_ARGS(word), position->game->side_names[position_now(position)->side], name);
}

/* One move alone is weak evidence: an illegal move of a piece must not become another's move. */
bg_status move_read(bg_position *position, bg_moves *legal, Span word, bg_notation notation,
                    size_t *out, bg_error *error)
{
    bg_status status = read_as(position, legal, word, notation, out, error);
    if (!is_refusal(status) || !may_be_ucci(position, notation))
        return status;
    Found found = move_find(position, legal, word, BG_NOTATION_UCCI);
    TRY(position_status(position, error));
    if (found.index == BG_NONE || found.rival != BG_NONE)
        return status;
    *out = (size_t)found.index;
    if (!is_own_attempt(position, word))
        return BG_OK;
    return status == BG_ERROR_ILLEGAL ? refuse_both_readings(position, legal, word, *out, error)
                                      : status;
}

typedef bg_status MoveReader(bg_position *position, bg_moves *legal, Span word,
                             bg_notation notation, size_t *out, bg_error *error);

static bg_status play_each(bg_position *position, const Span *words, size_t count,
                           bg_notation notation, size_t *made, bg_error *error)
{
    MoveReader *read = count == 1 ? move_read : read_as;
    bg_moves *legal = moves_borrow(position);
    bg_status status = position_status(position, error);
    for (*made = 0; status == BG_OK && *made < count; *made += status == BG_OK) {
        size_t index = 0;
        status = read(position, legal, words[*made], notation, &index, error);
        if (status == BG_OK)
            status = bg_position_make(position, legal, index, error);
    }
    moves_return(position, legal);
    return status;
}

/* How far the moves can be played as UCCI. The position is left as it was. */
static bg_status try_ucci(bg_position *position, const Span *words, size_t count, size_t *made,
                          bg_error *error)
{
    bg_status status = play_each(position, words, count, BG_NOTATION_UCCI, made, NULL);
    for (size_t i = 0; i < *made; i++)
        bg_position_undo(position);
    return is_shortage(status) ? fail_memory(error) : BG_OK;
}

/* Warns if the first move is also one in the board's own names, and not the same. */
static bg_status warn_of_ucci(bg_position *position, Span word, Buffer *warnings, bg_error *error)
{
    bg_moves *legal = borrow_legal(position);
    if (legal) {
        ptrdiff_t own = move_find(position, legal, word, BG_NOTATION_DEFAULT).index;
        ptrdiff_t other = move_find(position, legal, word, BG_NOTATION_UCCI).index;
        if (own != BG_NONE && other != BG_NONE && own != other) {
            buffer_printf(warnings, "%.*s is read with the board's own ranks; in UCCI it would be ",
                          SPAN_ARGS(word));
            move_write(position, legal, (size_t)other, BG_NOTATION_DEFAULT, warnings);
            buffer_printf(warnings, "\n");
        }
    }
    moves_return(position, legal);
    return position_status(position, error);
}

bg_status moves_play(bg_position *position, const Span *words, size_t count, bg_notation notation,
                     size_t *made, Buffer *warnings, bg_error *error)
{
    size_t as_ucci = *made = 0;
    if (count && may_be_ucci(position, notation))
        TRY(try_ucci(position, words, count, &as_ucci, error));
    bg_status status = play_each(position, words, count, notation, made, error);
    bool is_ucci = is_refusal(status) && count > 1 && as_ucci > *made;
    bool is_either = status == BG_OK && count && as_ucci == count;
    if (!is_ucci && !is_either)
        return status;
    for (; *made; --*made)
        bg_position_undo(position);
    if (is_either)
        TRY(warn_of_ucci(position, words[0], warnings, error));
    return play_each(position, words, count, is_ucci ? BG_NOTATION_UCCI : notation, made, error);
}

bg_status bg_position_play_in(bg_position *position, const char *text, bg_notation notation,
                              bg_error *error)
{
    TRY(check_notation(position->game->board, notation, error));
    Arena arena = {0};
    Source source = {"move", text, strlen(text)};
    Span span = {&source, text, text + source.length};
    bool is_plain = true;
    for (const char *at = text; *at; at++)
        is_plain &= *at >= ' ' && *at <= '~';
    bg_status status =
        is_plain ? BG_OK : source_from_text(&arena, "move", text, source.length, &span, error);
    size_t made;
    if (status == BG_OK)
        status = play_each(position, (Span[]){scan_rest(&span)}, 1, notation, &made, error);
    arena_destroy(&arena);
    return status;
}

bg_status bg_position_play(bg_position *position, const char *text, bg_error *error)
{
    return bg_position_play_in(position, text, BG_NOTATION_DEFAULT, error);
}
