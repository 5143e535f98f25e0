/* Our own names. A move has a long name, which spells out its results, and most have a short one,
 * as in UCI. Where moves share a short name, it goes to the one with the fewest results, if any. */
#include "text/move/move.h"

static void write_effect(const bg_position *position, const Effect *effect, Buffer *out)
{
    const bg_game *game = position->game;
    const char *cell = bg_board_cell_name(game->board, effect->cell);
    const char *side = game->side_names[effect->side], *kind = game->kinds[effect->kind].name;
    switch (effect->type) {
    case BG_RESULT_MOVE:
        buffer_printf(out, "%s-%s", cell, bg_board_cell_name(game->board, effect->to));
        if (effect->frame)
            buffer_printf(out, "/%d", effect->frame);
        break;
    case BG_RESULT_CAPTURE:
        buffer_printf(out, "x:%s", cell);
        break;
    case BG_RESULT_PUT:
        buffer_printf(out, "%s:%s@%s", side, kind, cell);
        break;
    case BG_RESULT_BECOME:
    case BG_RESULT_CONVERT:
        buffer_printf(out, "%s=%s", cell, effect->type == BG_RESULT_BECOME ? kind : side);
        break;
    case BG_RESULT_TOUCH:
        buffer_printf(out, "%s*", cell);
        break;
    case BG_RESULT_UNTOUCH:
        buffer_printf(out, "%s=unmoved", cell);
        break;
    default:
        buffer_printf(out, "%c%s:%s", effect->type == BG_RESULT_TO_HAND ? '+' : '-', side, kind);
    }
}

void move_write_long(const bg_position *position, const Move *move, Buffer *out)
{
    if (!move->count)
        buffer_printf(out, "pass");
    for (size_t i = 0; i < move->count; i++) {
        buffer_append(out, ",", i > 0);
        write_effect(position, &move->effects[i], out);
    }
}

void promotion_write(const Kind *kind, Buffer *out)
{
    if (!*kind->symbol)
        buffer_printf(out, "=%s", kind->name);
    buffer_append(out, "+", *kind->symbol == '+');
    for (const char *at = kind->symbol; *at >= 'A' && *at <= 'Z'; at++)
        buffer_append(out, &(char){ascii_lower(*at)}, 1);
}

static void write_cell(const bg_board *board, Cell cell, Buffer *out)
{
    const char *name = bg_board_cell_name(board, cell);
    buffer_append(out, name, strlen(name));
}

void move_write_simple(const bg_position *position, const Move *move, Buffer *out)
{
    const bg_game *game = position->game;
    Shape shape = move_shape(position, move);
    if (shape.type == SHAPE_GOES) {
        write_cell(game->board, shape.from, out);
        write_cell(game->board, shape.to, out);
        if (shape.promotion != BG_NONE)
            promotion_write(&game->kinds[shape.promotion], out);
    } else if (shape.type == SHAPE_PUTS) {
        const Kind *kind = &game->kinds[shape.kind];
        buffer_printf(out, "%s@", *kind->symbol ? kind->symbol : kind->name);
        write_cell(game->board, shape.to, out);
    } else {
        move_write_long(position, move, out);
    }
}

void move_write_short(bg_position *position, const Move *move, Buffer *out)
{
    const Step *steps = NULL;
    size_t count = position->game->has_stages ? move_steps(position, move, &steps) : 0;
    if (count)
        steps_write(position, steps, count, out);
    else
        move_write_simple(position, move, out);
}

typedef struct {
    const char *name;
    size_t results, index;
} Claim;

static int compare_claims(const void *left, const void *right)
{
    const Claim *a = left, *b = right;
    int order = strcmp(a->name, b->name);
    return order ? order : (a->results > b->results) - (a->results < b->results);
}

static void name_move(bg_position *position, bg_moves *moves, size_t index, bool in_full,
                      Buffer *text)
{
    Effect scratch[2];
    Move move = moves_at(moves, index, scratch);
    moves->names.items[index] = text->bytes.count;
    if (in_full)
        move_write_long(position, &move, text);
    else
        move_write_short(position, &move, text);
    buffer_append(text, "", 1);
}

static bool wins_claim(const Claim *claims, size_t count, size_t i)
{
    return !(i > 0 && strcmp(claims[i - 1].name, claims[i].name) == 0) &&
           !(i + 1 < count && compare_claims(&claims[i], &claims[i + 1]) == 0);
}

/* Names a list of all the legal moves. */
static bool name_all(bg_position *position, bg_moves *moves, Buffer *text)
{
    size_t count = moves->words.count;
    Claim *claims = calloc(count + 1, sizeof *claims);
    bool room = claims && array_reserve(&moves->names, count);
    for (size_t i = 0; room && i < count; i++)
        name_move(position, moves, i, false, text);
    room = room && !text->failed;
    for (size_t i = 0; room && i < count; i++) {
        Effect scratch[2];
        claims[i] = (Claim){buffer_text(text) + moves->names.items[i],
                            moves_at(moves, i, scratch).count, i};
    }
    if (room)
        qsort(claims, count, sizeof *claims, compare_claims);
    for (size_t i = 0; room && i < count; i++)
        if (!wins_claim(claims, count, i))
            moves->names.items[claims[i].index] = SIZE_MAX;
    for (size_t i = 0; room && i < count; i++)
        if (moves->names.items[i] == SIZE_MAX)
            name_move(position, moves, i, true, text);
    free(claims);
    return room && !text->failed;
}

/* A move's name depends on all the others, which a list need not hold. Where it holds only some,
 * they are in the same order; one that a hook has since withdrawn gets its long name. */
static bool name_list(bg_position *position, bg_moves *moves, const bg_moves *all, Buffer *text)
{
    size_t count = moves->words.count, total = all->words.count;
    if (!array_reserve(&moves->names, count))
        return false;
    for (size_t i = 0, at = 0; i < count; i++) {
        size_t tried = 0;
        for (uint64_t key = bg_move_key(moves, i); tried < total && bg_move_key(all, at) != key;
             tried++)
            at = (at + 1) % total;
        if (tried < total)
            moves->names.items[i] = all->names.items[at];
        else
            name_move(position, moves, i, true, text);
    }
    bg_text_free(moves->text);
    moves->text = NULL;
    moves->names.count = buffer_finish(text, &moves->text, NULL) == BG_OK ? count : 0;
    return moves->names.count > 0;
}

bg_status bg_move_text(bg_position *position, bg_moves *moves, size_t index, const char **out,
                       bg_error *error)
{
    TRY(moves_check(moves, position, index, error));
    if (!moves->names.count) {
        Buffer text = {0};
        bg_moves *all = borrow_legal(position);
        if (all && !(name_all(position, all, &text) && name_list(position, moves, all, &text)))
            position->failure = BG_ERROR_MEMORY;
        moves_return(position, all);
        buffer_destroy(&text);
        TRY(position_status(position, error));
    }
    *out = moves->text + moves->names.items[index];
    return BG_OK;
}
