/* Fairy-Stockfish's names for the moves that UCI has no form for: b1c3h gates a piece, d1d7,d7g7
 * puts down a wall, and c3c4- turns a piece back. */
#include "text/move/move.h"

static void write_cell(const bg_position *position, Cell cell, Buffer *out)
{
    buffer_printf(out, "%s", bg_board_cell_name(position->game->board, cell));
}

/* The one result of a stage that puts down a piece, or moves a neutral one; or NULL. */
static const Effect *find_placing(const bg_position *position, const Move *stage)
{
    const Effect *found = NULL;
    for (const Effect *effect = stage->effects; effect < stage->effects + stage->count; effect++) {
        const Piece there = effect->type == BG_RESULT_MOVE ? position->slots[effect->cell] : 0;
        if (effect->type == BG_RESULT_FROM_HAND)
            continue;
        if (found || !(effect->type == BG_RESULT_PUT || (there && piece_side(there) == NEUTRAL)))
            return NULL;
        found = effect;
    }
    return found;
}

static const Effect *find_trail(const Move *move)
{
    for (const Effect *effect = move->effects; effect < move->effects + move->count; effect++)
        if (effect->type == BG_RESULT_PUT && effect->cell == move->from && effect->side == NEUTRAL)
            return effect;
    return NULL;
}

/* Whether a wall may be put down in place of a move. */
static bool drops_walls(const bg_game *game)
{
    for (int kind = 0; kind < game->kind_count; kind++)
        if (game->kinds[kind].drops.count && strcmp(game->kinds[kind].symbol, "*") == 0)
            return true;
    return false;
}

static void write_wall(const bg_position *position, Cell to, Cell wall, Buffer *out)
{
    buffer_printf(out, ",");
    write_cell(position, to, out);
    write_cell(position, wall, out);
}

/* A piece that enters where castling's partner stood is written from that cell to the king's. */
static void write_gate(const bg_position *position, const Move *first, const Effect *put,
                       Buffer *out)
{
    if (put->cell == first->from) {
        move_write_simple(position, first, out);
    } else {
        write_cell(position, put->cell, out);
        write_cell(position, first->from, out);
    }
    promotion_write(&position->game->kinds[put->kind], out);
}

/* Where walls are dropped, every name has a wall. A drop is a pass by the side's first piece, and a
 * move names the board's first cell. */
static bool write_wall_or_move(const bg_position *position, const Move *move, Shape shape,
                               Buffer *out)
{
    const Cell first = position_next(position, SET_SIDES + position_now(position)->side, 0);
    if (shape.type == SHAPE_GOES) {
        move_write_simple(position, move, out);
        write_wall(position, shape.to, 0, out);
        return true;
    }
    if (shape.type != SHAPE_PUTS || first == BG_NONE ||
        *position->game->kinds[shape.kind].symbol != '*')
        return false;
    write_cell(position, first, out);
    write_cell(position, first, out);
    write_wall(position, first, shape.to, out);
    return true;
}

static bool is_demotion(const bg_game *game, Shape shape)
{
    const char *symbol = shape.promotion == BG_NONE ? "" : game->kinds[shape.kind].symbol;
    return *symbol == '+' && strcmp(symbol + 1, game->kinds[shape.promotion].symbol) == 0;
}

static bool leaves(const Move *move, Cell cell)
{
    for (const Effect *effect = move->effects; effect < move->effects + move->count; effect++)
        if (effect->type == BG_RESULT_MOVE && effect->cell == cell)
            return true;
    return false;
}

bool move_write_engine_name(bg_position *position, const Move *move, Buffer *out)
{
    const Step *steps = NULL;
    const size_t count = position->game->has_stages ? move_steps(position, move, &steps) : 0;
    const Move *first = count ? &steps[0].move : move;
    const Effect *placing = count == 2 ? find_placing(position, &steps[1].move) : find_trail(first);
    const Shape shape = move_shape(position, first);
    if (count < 2 && drops_walls(position->game))
        return write_wall_or_move(position, first, shape, out);
    if (count > 2 || shape.type != SHAPE_GOES)
        return false;
    if (placing && (placing->type == BG_RESULT_MOVE || placing->side == NEUTRAL)) {
        move_write_simple(position, first, out);
        write_wall(position, shape.to, effect_target(placing), out);
    } else if (placing && shape.promotion == BG_NONE && leaves(first, placing->cell)) {
        write_gate(position, first, placing, out);
    } else if (count < 2 && is_demotion(position->game, shape)) {
        write_cell(position, shape.from, out);
        write_cell(position, shape.to, out);
        buffer_printf(out, "-");
    } else {
        return false;
    }
    return true;
}
