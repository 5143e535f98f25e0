/* The short name of a move in stages: c3e5g7, d1d7/g7, M@a1xd7, b1c3/H. */
#include "play/routes.h"
#include "rules/formula.h"
#include "text/move/move.h"

static const char *name_of(const bg_position *position, Cell cell)
{
    return bg_board_cell_name(position->game->board, cell);
}

/* A neutral goes without its symbol, and a piece with one goes without the cell `left`. */
static void write_put(const bg_position *position, const Effect *put, Cell left, Buffer *out)
{
    const Kind *kind = &position->game->kinds[put->kind];
    const char *symbol = put->side == NEUTRAL ? "" : *kind->symbol ? kind->symbol : kind->name;
    buffer_printf(out, "/%s%s", symbol,
                  *symbol && put->cell == left ? "" : name_of(position, put->cell));
}

/* A piece that is the only one of its kind goes without its origin. */
static void write_other_move(const bg_position *position, const Effect *move, Buffer *out)
{
    Piece piece = position->slots[move->cell];
    bool alone = piece && bitset_count(position_set(position, SET_KINDS + piece_kind(piece)),
                                       position->words) == 1;
    buffer_printf(out, "/%s%s", alone ? "" : name_of(position, move->cell),
                  name_of(position, move->to));
}

static void write_stage(const bg_position *position, const Move *stage, Cell left, Buffer *out)
{
    for (const Effect *effect = stage->effects; effect < stage->effects + stage->count; effect++) {
        bool own = effect->cell == stage->from;
        if (effect->type == BG_RESULT_MOVE && own)
            buffer_printf(out, "%s", name_of(position, effect->to));
        else if (effect->type == BG_RESULT_MOVE)
            write_other_move(position, effect, out);
        else if (effect->type == BG_RESULT_PUT)
            write_put(position, effect, left, out);
        else if (effect->type == BG_RESULT_BECOME && own)
            promotion_write(&position->game->kinds[effect->kind], out);
        else if (effect->type == BG_RESULT_CAPTURE && stage_end(stage) == stage->from)
            buffer_printf(out, "x%s", name_of(position, effect->cell));
    }
}

void steps_write(const bg_position *position, const Step *steps, size_t count, Buffer *out)
{
    move_write_simple(position, &steps->move, out);
    for (size_t i = 1; i < count; i++)
        write_stage(position, &steps[i].move, steps->move.from, out);
}
