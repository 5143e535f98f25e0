/* Which legal move a text names. Of those that it fits best, it names the one with the fewest
 * results, provided that they are all moves of one piece. */
#include "text/move/move.h"

#include "play/legal.h"

bg_moves *borrow_legal(bg_position *position)
{
    bg_moves *legal = moves_borrow(position);
    if (legal)
        position_generate(position, legal);
    if (!position->failure)
        return legal;
    moves_return(position, legal);
    return NULL;
}

static Found find_with_cells(bg_position *position, const bg_moves *legal, Span word,
                             bg_notation notation)
{
    MoveText text;
    move_text_read(position->game->board, word, notation, &text);
    Found found = {BG_NONE, BG_NONE, FIT_NONE};
    Move best = {0}; /* its effects are not kept */
    bool pieces_differ = false;
    for (size_t i = 0, count = bg_moves_count(legal); i < count; i++) {
        Effect scratch[2];
        Move move = moves_at(legal, i, scratch);
        int fit = move_fit(position, &move, &text);
        if (fit == FIT_NONE || fit > found.fit || (fit == found.fit && pieces_differ))
            continue;
        pieces_differ = fit == found.fit && fit != FIT_SHORT_NAME &&
                        (move.from != best.from || move.written != best.written);
        if (fit < found.fit || (move.count < best.count && !pieces_differ)) {
            found = (Found){(ptrdiff_t)i, BG_NONE, fit};
            best = move;
        } else if (pieces_differ || move.count == best.count) {
            found.rival = (ptrdiff_t)i;
        }
    }
    return found;
}

Found move_find(bg_position *position, const bg_moves *legal, Span word, bg_notation notation)
{
    Found found = find_with_cells(position, legal, word, notation);
    if (found.index != BG_NONE || notation != BG_NOTATION_DEFAULT)
        return found;
    if (position->game->text.reads_usi)
        return find_with_cells(position, legal, word, BG_NOTATION_USI);
    if (bg_board_link_name(position->game->board, 0))
        return find_with_cells(position, legal, word, BG_NOTATION_UCI);
    return found;
}
