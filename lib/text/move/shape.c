/* A move's results, seen as notations see them: which piece goes where, and what it becomes. */
#include "text/move/move.h"

#include "play/hash.h"

static const Effect *find_effect(const Move *move, bg_result_type type, Cell cell)
{
    for (size_t i = 0; i < move->count; i++)
        if (move->effects[i].type == type && move->effects[i].cell == cell)
            return &move->effects[i];
    return NULL;
}

/* As in a FEN, castling is a first move of a royal, or of any piece where none is royal, that needs
 * the other piece to be unmoved too. The rules are asked, because a piece's having moved is kept in
 * a position's text only where it matters to them. */
Cell castling_partner(bg_position *position, const Move *move)
{
    const bg_game *game = position->game;
    Piece mover = move->from == BG_NONE ? 0 : position->slots[move->from];
    if (move->count < 2 || !(mover & PIECE_UNMOVED) ||
        !find_effect(move, BG_RESULT_MOVE, move->from) ||
        (game->royal_kind != BG_NONE && !game->kinds[piece_kind(mover)].royal))
        return BG_NONE;
    for (const Effect *effect = move->effects; effect < move->effects + move->count; effect++) {
        if (effect->type != BG_RESULT_MOVE || effect->cell == move->from)
            continue;
        Bitset needed = {0};
        position_first_move_cells(position, move->from, needed);
        if (bits_have(needed, move->from) && bits_have(needed, effect->cell))
            return effect->cell;
    }
    return BG_NONE;
}

Shape move_shape(const bg_position *position, const Move *move)
{
    Shape shape = {SHAPE_OTHER, BG_NONE, move->from, move->written, BG_NONE, false};
    const Effect *put = find_effect(move, BG_RESULT_PUT, move->written);
    bool has_mover = move->from != BG_NONE && position->slots[move->from];
    if (has_mover)
        shape.kind = piece_kind(position->slots[move->from]);
    if (!move->count) {
        shape.type = SHAPE_PASSES;
    } else if (has_mover && find_effect(move, BG_RESULT_MOVE, move->from)) {
        shape.type = move->written == BG_NONE ? SHAPE_OTHER : SHAPE_GOES;
    } else if (put) {
        shape.type = SHAPE_PUTS;
        shape.kind = put->kind;
    } else if (has_mover) {
        shape.type = SHAPE_STAYS;
        shape.to = move->from;
    }
    const Effect *become = find_effect(move, BG_RESULT_BECOME, move->from);
    if (become && shape.type != SHAPE_PUTS)
        shape.promotion = become->kind;
    for (size_t i = 0; i < move->count; i++)
        shape.captures |= effects_victim(position->slots, move->effects, move->count, i) != BG_NONE;
    return shape;
}

bool move_takes_on_the_way(const Move *move, Cell cell)
{
    return cell != move->from && cell != move->to && find_effect(move, BG_RESULT_CAPTURE, cell);
}

bool castles_short(const bg_board *board, Cell from, Cell partner)
{
    return board_file(board, partner, false) > board_file(board, from, false);
}

/* A promoted piece's ~ matters only to a FEN. */
Span san_symbol(const Kind *kind)
{
    Span symbol = span_of(kind->alias ? kind->alias : kind->symbol);
    while (symbol.end > symbol.at && symbol.end[-1] == '~')
        symbol.end--;
    return symbol;
}

bool is_only_drop(const bg_game *game, int kind)
{
    for (int other = 0; other < game->kind_count; other++)
        if ((game->kinds[other].drops.count > 0) != (other == kind))
            return false;
    return true;
}

bool goes_without_symbol(const bg_game *game, int kind)
{
    return strcmp(game->kinds[kind].symbol, "P") == 0 && !game->kinds[kind].alias &&
           !is_only_drop(game, kind);
}
