/* Why a text is refused as a move: it is ambiguous, illegal, or no move at all. */
#include "text/move/move.h"

#include <stdio.h>

/* Whether a word has the look of one of our own names: it names cells where a move would. */
static bool looks_like_name(const bg_board *board, Span word)
{
    size_t length = span_length(word), first = board_cell_prefix(board, word.at, length);
    if (first) {
        size_t joint = first < length && word.at[first] == '-';
        const char *rest = word.at + first + joint;
        size_t second = board_cell_prefix(board, rest, length - first - joint);
        if (second)
            return rest + second == word.end || !ascii_is_digit(rest[second]);
        return first < length && strchr("=*", word.at[first]);
    }
    for (const char *at = word.at; at < word.end; at++)
        if (strchr("@:", *at) && board_cell_prefix(board, at + 1, (size_t)(word.end - at - 1)))
            return true;
    bool of_a_hand = length && strchr("+-", *word.at) && memchr(word.at, ':', length);
    return of_a_hand;
}

/* Whether a cell is followed by what is meant for another, and names none. The board says why. */
static bool lacks_destination(const bg_board *board, Span word, bg_error *why)
{
    size_t first = board_cell_prefix(board, word.at, span_length(word));
    word.at += first;
    scan_char(&word, '-');
    char name[96];
    Cell cell;
    snprintf(name, sizeof name, "%.*s", SPAN_ARGS(word));
    return first && span_length(word) && ascii_is_digit(word.end[-1]) &&
           bg_board_find_cell(board, name, &cell, why) != BG_OK;
}

static bool is_well_formed(const bg_game *game, Span word, bg_notation notation, MoveText *text)
{
    if (notation == BG_NOTATION_DEFAULT)
        return move_text_read_any(game, word, text);
    move_text_read(game->board, word, notation, text);
    return move_text_is_well_formed(game, text);
}

bool may_mean_castling(const bg_position *position, Cell from, Cell to)
{
    Piece mover = position->slots[from], other = position->slots[to];
    return from != to && mover && other && piece_side(mover) == piece_side(other) &&
           position->game->kinds[piece_kind(mover)].royal &&
           position->game->kinds[piece_kind(mover)].first_moves.count &&
           board_rank(position->game->board, 0, from, false) ==
               board_rank(position->game->board, 0, to, false);
}

/* Offers a move between the very cells that the text names: it differs only in its promotion. */
static bool write_near_miss(bg_position *position, const bg_moves *legal, const MoveText *text,
                            Buffer *out)
{
    for (size_t i = 0; i < bg_moves_count(legal); i++) {
        Effect scratch[2];
        Move move = moves_at(legal, i, scratch);
        Shape shape = move_shape(position, &move);
        bool names_from = false, names_to = false;
        FOR_EACH (mention, text) {
            names_to |= mention->cell == shape.to && (names_from || shape.promotion != BG_NONE);
            names_from |= mention->cell == shape.from;
        }
        if (shape.type != SHAPE_GOES || !names_to || (!names_from && text->count > 1))
            continue;
        buffer_printf(out, "; did you mean '");
        move_write(position, legal, i, text->notation, out);
        buffer_printf(out, "'?");
        return true;
    }
    return false;
}

/* Whether one move is on earlier cells than another. A list itself has no set order. */
static bool comes_first(const bg_moves *legal, size_t a, size_t b)
{
    if (bg_move_from(legal, a) != bg_move_from(legal, b))
        return bg_move_from(legal, a) < bg_move_from(legal, b);
    if (bg_move_to(legal, a) != bg_move_to(legal, b))
        return bg_move_to(legal, a) < bg_move_to(legal, b);
    return bg_move_key(legal, a) < bg_move_key(legal, b);
}

/* Shows the forms that are wanted, by a legal move. */
static void write_example(bg_position *position, const bg_moves *legal, bg_notation notation,
                          Buffer *out)
{
    if (!bg_moves_count(legal))
        return;
    size_t first = 0;
    for (size_t i = 1; i < bg_moves_count(legal); i++)
        first = comes_first(legal, i, first) ? i : first;
    buffer_printf(out, "; a move is written like ");
    move_write(position, legal, first, notation, out);
    if (notation != BG_NOTATION_DEFAULT)
        return;
    buffer_printf(out, ", or in SAN like ");
    move_write(position, legal, first, BG_NOTATION_SAN, out);
}

static void write_illegal(bg_position *position, const bg_moves *legal, const MoveText *text,
                          Buffer *out)
{
    buffer_printf(out, "%.*s is not a legal move for %s", SPAN_ARGS(text->text),
                  position->game->side_names[position_now(position)->side]);
    if (!bg_moves_count(legal))
        buffer_printf(out, ": the game is over");
    else if (text->count == 2 &&
             may_mean_castling(position, text->items[0].cell, text->items[1].cell))
        buffer_printf(out, ": it cannot castle with the piece on %s",
                      bg_board_cell_name(position->game->board, text->items[1].cell));
    else if (!write_near_miss(position, legal, text, out) && text->count == 1 &&
             text->items->at == text->text.at)
        write_example(position, legal, text->notation, out);
}

static void write_malformed(bg_position *position, bg_moves *legal, Span word, bg_notation notation,
                            Buffer *out)
{
    bg_error why;
    buffer_printf(out, "'%.*s' is not a move between cells", SPAN_ARGS(word));
    if (notation == BG_NOTATION_DEFAULT && lacks_destination(position->game->board, word, &why)) {
        buffer_printf(out, ": %s", why.cause);
        return;
    }
    Suggestion near = suggestion_for(word.at, span_length(word));
    for (size_t i = 0; notation == BG_NOTATION_DEFAULT && i < bg_moves_count(legal); i++) {
        const char *name = "";
        out->failed |= bg_move_text(position, legal, i, &name, NULL) != BG_OK;
        suggestion_offer(&near, name);
    }
    buffer_printf(out, " of this board%s", suggestion_text(&near));
    if (!*suggestion_text(&near))
        write_example(position, legal, notation, out);
}

static void write_ambiguous(bg_position *position, const bg_moves *legal, Span word,
                            bg_notation notation, Found found, Buffer *out)
{
    size_t a = (size_t)found.index, b = (size_t)found.rival;
    bool in_order = comes_first(legal, a, b);
    buffer_printf(out, "%.*s is ambiguous: it could be ", SPAN_ARGS(word));
    move_write(position, legal, in_order ? a : b, notation, out);
    buffer_printf(out, " or ");
    move_write(position, legal, in_order ? b : a, notation, out);
}

bg_status move_refuse(bg_position *position, bg_moves *legal, Span word, bg_notation notation,
                      Found found, bg_error *error)
{
    Buffer cause = {0};
    MoveText text;
    bg_status status = BG_ERROR_INPUT;
    if (found.index != BG_NONE) {
        /* Text in the form of our own names is well formed, though it names no one move. */
        status = looks_like_name(position->game->board, word) ? BG_ERROR_ILLEGAL : BG_ERROR_INPUT;
        write_ambiguous(position, legal, word, notation, found, &cause);
    } else if (is_well_formed(position->game, word, notation, &text) ||
               looks_like_name(position->game->board, word)) {
        status = BG_ERROR_ILLEGAL;
        write_illegal(position, legal, &text, &cause);
    } else {
        write_malformed(position, legal, word, notation, &cause);
    }
    error_set(error, status, span_where(word), "%s", buffer_text(&cause));
    if (cause.failed)
        position->failure = BG_ERROR_MEMORY;
    buffer_destroy(&cause);
    TRY(position_status(position, error));
    return status;
}
