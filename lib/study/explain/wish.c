#include "study/explain/wish.h"

#include "play/legal.h"
#include "play/test.h"

/* The longest name of a cell that begins at `at`, or NULL. */
static const Mention *mention_at(const MoveText *text, const char *at)
{
    const Mention *longest = NULL;
    FOR_EACH (mention, text)
        if (mention->at == at)
            longest = mention;
    return longest;
}

static bool may_be_sent_on(const bg_position *position, Cell cell)
{
    if (!position->slots[cell])
        return false;
    const Kind *kind = &position->game->kinds[piece_kind(position->slots[cell])];
    FOR_EACH (also, &kind->amendments[AMEND_ALSO])
        for (int i = 0; i < also->rule.clause_count; i++)
            if (also->rule.clauses[i].type == CLAUSE_RESULT &&
                (int)also->rule.clauses[i].result.type == RESULT_SEND)
                return true;
    return false;
}

static void read_text(const bg_game *game, Span text, bg_notation notation, MoveText *out)
{
    if (has_own_cells(notation))
        move_text_read_any(game, text, out);
    else
        move_text_read(game->board, text, notation, out);
}

/* A long name of several results does not say which piece is the mover. Nor does a king that takes
 * its own rook say where it is going. */
Wish wish_read(const bg_position *position, Span text, bg_notation notation)
{
    const char *later = position->game->has_stages ? memchr(text.at, '/', span_length(text)) : NULL;
    text.end = later ? later : text.end;
    Wish wish = {text, BG_NONE, BG_NONE, .victim = BG_NONE, .notation = notation};
    MoveText cells;
    read_text(position->game, text, notation, &cells);
    if (memchr(text.at, ',', span_length(text)))
        return wish;
    FOR_EACH (first, &cells) {
        if (first->at > text.at && strchr("@*", first->at[-1]))
            wish.to = first->cell;
        bool is_joined = first->end < text.end && *first->end == '-';
        const Mention *second = mention_at(&cells, first->end + is_joined);
        if (first->at == text.at && second && !mention_at(&cells, second->end)) {
            wish.from = first->cell;
            wish.to = second->cell;
        }
    }
    /* A long name has the cell that a piece is sent on to, and not where its rule leads. */
    bool is_long = memchr(text.at, '-', span_length(text));
    if (wish.from != BG_NONE && (may_mean_castling(position, wish.from, wish.to) ||
                                 (is_long && may_be_sent_on(position, wish.from))))
        wish.to = BG_NONE;
    return wish;
}

bool wish_is_met(const Wish *wish, bg_position *position, const Move *move)
{
    if (wish->victim != BG_NONE)
        return move_takes(position, move, wish->victim);
    if (wish->legal)
        return move->count == wish->legal->count &&
               effects_equal(move->effects, wish->legal->effects, move->count);
    MoveText text;
    read_text(position->game, wish->text, wish->notation, &text);
    return move_fit(position, move, &text) != FIT_NONE;
}
