/* Writing a move in SAN, UCI, USI or UCCI. Each notation offers its forms from the shortest on, and
 * the first that reads back as the move is kept. Our own names come last, so any move has a text.
 */
#include "text/move/move.h"

#include "play/legal.h"

typedef struct {
    bg_position *position;
    const bg_moves *legal;
    size_t index;
    bg_notation notation;
    Move move;
    Shape shape;
    const char *check; /* what SAN puts at the end */
    Buffer *out;
    size_t start; /* of the move's text in `out` */
} Writer;

typedef enum { ORIGIN_NONE, ORIGIN_FILE, ORIGIN_RANK, ORIGIN_WHOLE } Origin;

static void write_span(const Writer *writer, Span span)
{
    buffer_append(writer->out, span.at, span_length(span));
}

static void write_text(const Writer *writer, const char *text)
{
    write_span(writer, span_of(text));
}

static void write_cell(const Writer *writer, Cell cell, Origin part)
{
    CellName scratch;
    Span name = cell_write(writer->position->game->board, cell, writer->notation, &scratch);
    if (part != ORIGIN_NONE)
        write_span(writer, part == ORIGIN_FILE   ? name_file(name)
                           : part == ORIGIN_RANK ? name_rank(name)
                                                 : name);
}

/* Ends a form, and erases it unless it names the move. */
static bool keep_form(const Writer *writer)
{
    Buffer *out = writer->out;
    write_text(writer, writer->check);
    if (out->failed)
        return true;
    Found found = move_find(writer->position, writer->legal,
                            span_of(buffer_text(out) + writer->start), writer->notation);
    if (found.index == (ptrdiff_t)writer->index && found.rival == BG_NONE)
        return true;
    out->bytes.count = writer->start;
    return false;
}

/* Writes each cell on which the move captures on its way, after a sign. False if there is none. */
static bool write_victims(const Writer *writer, const char *sign)
{
    bool any = false;
    const Move *move = &writer->move;
    for (const Effect *effect = move->effects; effect < move->effects + move->count; effect++)
        if (effect->type == BG_RESULT_CAPTURE && move_takes_on_the_way(move, effect->cell)) {
            write_text(writer, sign);
            write_cell(writer, effect->cell, ORIGIN_WHOLE);
            any = true;
        }
    return any;
}

static bool try_drop(const Writer *writer)
{
    const Kind *kind = &writer->position->game->kinds[writer->shape.kind];
    write_text(writer, *kind->symbol ? kind->symbol : kind->name);
    write_text(writer, writer->notation == BG_NOTATION_USI ? "*" : "@");
    write_cell(writer, writer->shape.to, ORIGIN_WHOLE);
    return keep_form(writer);
}

/* ---- SAN ---- */

static Span san_name(const Kind *kind)
{
    return span_length(san_symbol(kind)) ? san_symbol(kind) : span_of(kind->name);
}

static bool begins_with_digit(const Writer *writer, Cell cell)
{
    return ascii_is_digit(*bg_board_cell_name(writer->position->game->board, cell));
}

static bool try_san_form(const Writer *writer, bool with_symbol, Origin origin, bool with_victims)
{
    const Kind *kinds = writer->position->game->kinds;
    const Shape *shape = &writer->shape;
    if (with_symbol)
        write_span(writer, san_name(&kinds[shape->kind]));
    write_cell(writer, shape->from, origin);
    if (with_victims && write_victims(writer, "x"))
        write_text(writer,
                   shape->to != shape->from && writer->position->slots[shape->to] ? "x" : "-");
    else if (shape->captures)
        write_text(writer, "x");
    else if (origin != ORIGIN_NONE && begins_with_digit(writer, shape->to))
        write_text(writer, "-");
    write_cell(writer, shape->to, ORIGIN_WHOLE);
    if (shape->promotion != BG_NONE && *kinds[shape->promotion].symbol != '*') {
        write_text(writer, "=");
        write_span(writer, san_name(&kinds[shape->promotion]));
    }
    return keep_form(writer);
}

/* A pawn goes without its symbol, and a kind that has none goes by its whole origin. But no text
 * may begin with a digit, which PGN would take for a move's number or a result. */
static bool try_san_forms(const Writer *writer, bool with_victims)
{
    const bg_game *game = writer->position->game;
    const Shape *shape = &writer->shape;
    bool has_digit = begins_with_digit(writer, shape->from) || begins_with_digit(writer, shape->to);
    if (!has_digit && !span_length(san_symbol(&game->kinds[shape->kind])))
        return try_san_form(writer, false, ORIGIN_WHOLE, with_victims);
    bool is_pawn = !has_digit && goes_without_symbol(game, shape->kind);
    for (Origin origin = is_pawn && shape->captures ? ORIGIN_FILE : ORIGIN_NONE;
         origin <= ORIGIN_WHOLE; origin++)
        if (!(is_pawn && origin == ORIGIN_RANK) &&
            try_san_form(writer, !is_pawn, origin, with_victims))
            return true;
    return false;
}

/* Whether another move of the same piece to the same cell has no more results than this one. */
static bool has_simpler_twin(const Writer *writer)
{
    for (size_t i = 0; writer->move.count > 1 && i < bg_moves_count(writer->legal); i++) {
        Effect scratch[2];
        Move other = moves_at(writer->legal, i, scratch);
        if (i != writer->index && other.from == writer->move.from &&
            other.written == writer->move.written && other.count <= writer->move.count &&
            move_shape(writer->position, &other).promotion == writer->shape.promotion)
            return true;
    }
    return false;
}

/* "+" if the move puts another side in check, and "#" if that side then has no move. */
static const char *check_mark(const Writer *writer)
{
    bg_position *position = writer->position;
    const bg_game *game = position->game;
    int mover = position_now(position)->side;
    if (!game->check)
        return "";
    if (bg_position_make(position, writer->legal, writer->index, NULL) != BG_OK) {
        writer->out->failed = true;
        return "";
    }
    const char *mark = "";
    for (int side = 0; side < game->side_count && *mark != '#'; side++) {
        if (side == mover || !side_is_in_check(position, side))
            continue;
        bg_moves *replies = side == position_now(position)->side ? borrow_legal(position) : NULL;
        mark = replies && !bg_moves_count(replies) ? "#" : "+";
        moves_return(position, replies);
    }
    if (game->side_count == 2 && position_now(position)->fallen == 1U << (1 - mover))
        mark = "#";
    bg_position_undo(position);
    return mark;
}

static bool try_word(const Writer *writer, const char *word)
{
    write_text(writer, word);
    return keep_form(writer);
}

/* A piece that passes goes to its own cell, as Fairy-Stockfish has it. */
static bool try_san(Writer *writer)
{
    const bg_game *game = writer->position->game;
    Shape *shape = &writer->shape;
    if (shape->type == SHAPE_PASSES) {
        shape->to = shape->from;
        bool has_piece = shape->kind != BG_NONE && *game->kinds[shape->kind].symbol;
        return (has_piece && try_san_form(writer, true, ORIGIN_NONE, false)) ||
               try_word(writer, "--");
    }
    writer->check = check_mark(writer);
    if (shape->type == SHAPE_PUTS)
        return try_drop(writer);
    Cell partner = castling_partner(writer->position, &writer->move);
    if (partner != BG_NONE)
        return try_word(writer, castles_short(game->board, shape->from, partner) ? "O-O" : "O-O-O");
    return try_san_forms(writer, shape->type == SHAPE_STAYS || has_simpler_twin(writer));
}

/* ---- UCI, USI and UCCI ---- */

static bool try_cells(const Writer *writer, bool with_victims)
{
    const Shape *shape = &writer->shape;
    write_cell(writer, shape->from, ORIGIN_WHOLE);
    if (with_victims)
        write_victims(writer, "");
    write_cell(writer, shape->to, ORIGIN_WHOLE);
    if (shape->promotion != BG_NONE)
        promotion_write(&writer->position->game->kinds[shape->promotion], writer->out);
    return keep_form(writer);
}

/* Fairy-Stockfish takes a pass only from the cell of the royal, or else of the first piece. */
static Cell passing_cell(const bg_position *position)
{
    int side = position_now(position)->side;
    FOR_EACH_CELL (cell, position, SET_SIDES + side)
        if (is_royal_of(position, cell, side))
            return cell;
    return position_next(position, SET_SIDES + side, 0);
}

static bool try_engine_form(Writer *writer)
{
    Shape *shape = &writer->shape;
    bool is_usi = writer->notation == BG_NOTATION_USI;
    if (writer->notation == BG_NOTATION_UCI &&
        move_write_engine_name(writer->position, &writer->move, writer->out) && keep_form(writer))
        return true;
    if (shape->type == SHAPE_PUTS)
        return try_drop(writer);
    if (shape->type == SHAPE_PASSES) {
        shape->from = shape->to = passing_cell(writer->position);
        if (!is_usi && shape->from != BG_NONE)
            return try_cells(writer, false);
        return try_word(writer, is_usi ? "pass" : "0000");
    }
    return try_cells(writer, is_usi) || try_cells(writer, !is_usi);
}

/* The short name has the board's own cells, which USI and UCCI would misread, and in SAN it must
 * not be a number. */
static bool try_short_name(const Writer *writer)
{
    bool is_numeric = writer->notation == BG_NOTATION_SAN && writer->shape.type == SHAPE_GOES &&
                      begins_with_digit(writer, writer->shape.from);
    if (!has_own_cells(writer->notation) || is_numeric)
        return false;
    Buffer name = {0};
    move_write_short(writer->position, &writer->move, &name);
    buffer_append(writer->out, buffer_text(&name), name.bytes.count);
    writer->out->failed |= name.failed;
    buffer_destroy(&name);
    return keep_form(writer);
}

void move_write(bg_position *position, const bg_moves *legal, size_t index, bg_notation notation,
                Buffer *out)
{
    Effect scratch[2];
    Move move = moves_at(legal, index, scratch);
    Writer writer = {position, legal, index,           notation, move, move_shape(position, &move),
                     "",       out,   out->bytes.count};
    if (notation != BG_NOTATION_DEFAULT && writer.shape.type != SHAPE_OTHER &&
        (notation == BG_NOTATION_SAN ? try_san(&writer) : try_engine_form(&writer)))
        return;
    writer.check = "";
    if (!try_short_name(&writer))
        move_write_long(position, &move, out);
}

bg_status bg_move_write(bg_position *position, const bg_moves *moves, size_t index,
                        bg_notation notation, char **out, bg_error *error)
{
    TRY(moves_check(moves, position, index, error));
    TRY(check_notation(position->game->board, notation, error));
    Buffer text = {0};
    bg_moves *legal = borrow_legal(position);
    ptrdiff_t place = legal ? bg_moves_find(legal, bg_move_key(moves, index)) : BG_NONE;
    Effect scratch[2];
    Move move = moves_at(moves, index, scratch);
    if (place != BG_NONE)
        move_write(position, legal, (size_t)place, notation, &text);
    else /* a hook has since withdrawn it */
        move_write_long(position, &move, &text);
    moves_return(position, legal);
    bg_status status = position_status(position, error);
    if (status == BG_OK)
        return buffer_finish(&text, out, error);
    buffer_destroy(&text);
    return status;
}
