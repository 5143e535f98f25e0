/* Piece lists, which can tell any position on any board:
 *     white:king@e1*,black:pawn@d4/2,white:rook@hand b ply 8 last white:pawn e2 e4 was ... */
#include "text/position/position.h"

#include "play/ply.h"
#include "text/board/read.h"
#include "text/game/reader.h"

#include <string.h>

typedef ARRAY(Change) Changes;

static bg_status read_piece(const Setup *setup, Span *span, Piece *out)
{
    const bg_game *game = setup->position->game;
    *out = 0;
    Span ahead = *span;
    if (span_is(scan_until(&ahead, "@*,"), "empty")) {
        *span = ahead;
        return BG_OK;
    }
    int side, kind;
    ahead = *span;
    scan_until(&ahead, ":,");
    if (!scan_char(&ahead, ':'))
        return scan_expected(*span, "a piece such as white:king@e1", setup->error);
    TRY(read_side(game, span, &side, setup->error));
    scan_char(span, ':');
    TRY(read_kind(game, scan_until(span, "@*,"), &kind, setup->error));
    *out = piece_of(side, kind);
    return BG_OK;
}

/* What follows a cell: '*' if the piece is unmoved, and '/' with the frame that it carries. */
typedef struct {
    bool unmoved;
    int frame;
} Marks;

static bg_status read_marks(const Setup *setup, Span *span, Piece piece, Marks *out)
{
    const bg_game *game = setup->position->game;
    *out = (Marks){scan_char(span, '*') || setup->is_start, BG_NONE};
    Span start = *span;
    if (!scan_char(span, '/'))
        return BG_OK;
    if (!piece || !game->kinds[piece_kind(piece)].carried)
        return scan_fail(start, setup->error,
                         "only a piece that carries its frame can be given one");
    return scan_integer(span, 0, board_lattice(game->board)->frame_count - 1, "a frame",
                        &out->frame, setup->error);
}

static Piece marked(const bg_game *game, Piece piece, Marks marks, Cell cell)
{
    if (!piece)
        return 0;
    int side = piece_side(piece);
    Frame frame = marks.frame == BG_NONE
                      ? board_forward(game->board, side == NEUTRAL ? 0 : side, cell)
                      : (Frame)marks.frame;
    return piece_facing_as(game, side, piece_kind(piece), frame) |
           (marks.unmoved ? PIECE_UNMOVED : 0);
}

/* Reads a cell, a range or "hand", and appends a change whose `before` is the piece there. */
static bg_status read_places(const Setup *setup, Span *span, Piece piece, Changes *out)
{
    const bg_game *game = setup->position->game;
    Span word = scan_until(span, ",*/");
    if (!span_length(word))
        return scan_expected(*span, "a cell", setup->error);
    if (piece && span_is(word, "hand") &&
        board_find_cell(game->board, word.at, span_length(word)) == BG_NONE) {
        if (piece_side(piece) == NEUTRAL || !game->has_hands)
            return scan_fail(word, setup->error, "%s has no hand in %s",
                             game->side_names[piece_side(piece)], game->name);
        Change held = {.slot = hand_slot(game, piece_side(piece), piece_kind(piece))};
        return array_push(out, held) ? BG_OK : fail_memory(setup->error);
    }
    Marks marks;
    TRY(read_marks(setup, span, piece, &marks));
    Cells cells = {0};
    bg_status status = board_read_cells(game->board, word, &cells, setup->error);
    FOR_EACH (cell, &cells)
        if (status == BG_OK &&
            !array_push(out, (Change){*cell, .before = marked(game, piece, marks, *cell)}))
            status = fail_memory(setup->error);
    array_destroy(&cells);
    return status;
}

static bool opens_item(Span span)
{
    scan_until(&span, ",:@");
    return span.at < span.end && (*span.at == ':' || *span.at == '@');
}

static bg_status place(const Setup *setup, const Change *item, Span where)
{
    bg_position *position = setup->position;
    Piece there = position->slots[item->slot];
    if (item->slot < position->game->cell_count && there)
        return scan_fail(where, setup->error, "two pieces stand on %s",
                         bg_board_cell_name(position->game->board, item->slot));
    position_put(position, item->slot,
                 item->slot < position->game->cell_count ? item->before : there + 1);
    return BG_OK;
}

/* Reads PIECE@CELL items. A cell alone, after a comma, takes the piece before it. Unless they are
 * of the `past`, the pieces are put on the board, and `items` is only scratch. */
static bg_status read_items(const Setup *setup, Span *span, bool past, Changes *items)
{
    Piece piece = 0;
    for (bool first = true; first || scan_char(span, ',') || opens_item(*span); first = false) {
        Span start = *span;
        if (first || opens_item(start)) {
            TRY(read_piece(setup, span, &piece));
            if (!scan_char(span, '@'))
                return scan_expected(*span, "'@' and a cell", setup->error);
        }
        TRY(read_places(setup, span, piece, items));
        for (size_t i = 0; !past && i < items->count; i++)
            TRY(place(setup, &items->items[i], start));
        if (!past)
            items->count = 0;
    }
    return BG_OK;
}

static bg_status read_cell_or_none(const Setup *setup, Span *span, int16_t *out)
{
    Span word = scan_token(span);
    *out = (int16_t)board_find_cell(setup->position->game->board, word.at, span_length(word));
    if (*out == BG_NONE && !span_is(word, "-"))
        return scan_expected(word, "a cell, or '-' for none", setup->error);
    return BG_OK;
}

/* Reads "MOVER FROM TO [pass] [was ITEMS] [took ITEMS]". */
static bg_status read_last(const Setup *setup, Span *span, Changes *changes)
{
    bg_position *position = setup->position;
    Span start = *span;
    Record record = {0};
    if (!scan_keyword(span, "-"))
        TRY(read_piece(setup, span, &record.mover));
    record.mover |= record.mover && scan_char(span, '*') ? PIECE_UNMOVED : 0;
    TRY(read_cell_or_none(setup, span, &record.from));
    TRY(read_cell_or_none(setup, span, &record.to));
    record.passed = scan_keyword(span, "pass");
    changes->count = 0;
    if (scan_keyword(span, "was"))
        TRY(read_items(setup, span, true, changes));
    size_t first_victim = changes->count;
    if (scan_keyword(span, "took"))
        TRY(read_items(setup, span, true, changes));
    for (size_t i = 0; i < changes->count; i++) {
        Change *change = &changes->items[i];
        change->captured = i >= first_victim;
        if (change->slot >= position->game->cell_count || (change->captured && !change->before))
            return scan_fail(start, setup->error,
                             "a past ply tells only of cells, and takes only pieces");
    }
    position_recall(position, record, changes->items, changes->count);
    return position_status(position, setup->error);
}

static bg_status read_ply(const Setup *setup, Span *span)
{
    bg_position *position = setup->position;
    Span start = *span;
    int side = position_now(position)->side, ply;
    TRY(scan_integer(span, 1, INT32_MAX, "the number of the ply", &ply, setup->error));
    position_set_ply(position, ply - 1);
    if (position_now(position)->side != side)
        return scan_fail(start, setup->error, "ply %d is not %s's", ply,
                         position->game->side_names[side]);
    return BG_OK;
}

static bg_status read_made(const Setup *setup, Span *span)
{
    bg_position *position = setup->position;
    if (!position->game->turn_growth)
        return scan_fail(*span, setup->error, "'made' is for games whose turns grow");
    int made;
    TRY(scan_integer(span, 0, turn_length(position->game, position_now(position)->ply) - 1,
                     "the plies of this turn so far", &made, setup->error));
    position_put(position, made_slot(position->game), (Piece)made);
    return BG_OK;
}

/* Reads sides that dropped out together, after those that are out already. */
static bg_status read_out(const Setup *setup, Span *span)
{
    bg_position *position = setup->position;
    const bg_game *game = position->game;
    const int place = game->side_count - __builtin_popcount(sides_in_play(position)) + 1;
    do {
        Span word = scan_until(span, ","), start = word;
        int side;
        if (!game->dropout.happens)
            return scan_fail(word, setup->error, "no side drops out of %s", game->name);
        TRY(read_side_to_move(game, &word, &side, setup->error));
        if (side_dropped(position, side) || __builtin_popcount(sides_in_play(position)) < 3)
            return scan_fail(start, setup->error, "a side drops out once, and two must be left");
        if (side == position_now(position)->side)
            return scan_fail(start, setup->error, "the side to move cannot be out");
        position_put(position, dropped_slot(game, side), (Piece)place);
    } while (scan_char(span, ','));
    return BG_OK;
}

static bg_status read_field(const Setup *setup, Span *span, Changes *scratch)
{
    static const char *const fields[] = {"ply",     "clock", "model", "fallen", "last",
                                         "counter", "made",  "out",   NULL};
    enum { PLY, CLOCK, MODEL, FALLEN, LAST, COUNTER, MADE, OUT };
    const bg_game *game = setup->position->game;
    Record *now = position_now(setup->position);
    int field, value;
    TRY(scan_choice(
        span, fields,
        "'ply', 'clock', 'model', 'fallen', 'last', 'counter', 'made', 'out' or 'moves'", &field,
        setup->error));
    switch (field) {
    case PLY:
        return read_ply(setup, span);
    case CLOCK:
        return scan_integer(span, 0, INT32_MAX, "a number of plies", &now->clock, setup->error);
    case MODEL:
        TRY(read_kind(game, scan_token(span), &value, setup->error));
        now->model = (int16_t)value;
        return BG_OK;
    case COUNTER:
        TRY(read_counter_name(game, scan_token(span), &value, setup->error));
        return counter_read(setup, scan_token(span), value);
    case MADE:
        return read_made(setup, span);
    case OUT:
        return read_out(setup, span);
    case FALLEN:
        TRY(read_side_to_move(game, span, &value, setup->error));
        now->fallen |= (uint8_t)(1U << value);
        return BG_OK;
    default:
        return read_last(setup, span, scratch);
    }
}

static bg_status read_list(const Setup *setup, Span *span, Changes *scratch)
{
    if (!scan_keyword(span, "empty"))
        TRY(read_items(setup, span, false, scratch));
    if (fields_done(span))
        return BG_OK;
    int side;
    TRY(read_side_to_move(setup->position->game, span, &side, setup->error));
    position_set_ply(setup->position, position_ply_of(setup->position, side));
    while (!fields_done(span))
        TRY(read_field(setup, span, scratch));
    return BG_OK;
}

bg_status list_read(const Setup *setup, Span *span)
{
    Changes scratch = {0};
    bg_status status = read_list(setup, span, &scratch);
    array_destroy(&scratch);
    return status;
}

static void write_piece(const bg_game *game, Piece piece, Buffer *out)
{
    if (piece)
        buffer_printf(out, "%s:%s", game->side_names[piece_side(piece)],
                      game->kinds[piece_kind(piece)].name);
    else
        buffer_printf(out, "empty");
}

static void write_item(const bg_game *game, const char *before, Piece piece, Cell cell, Buffer *out)
{
    buffer_printf(out, "%s", before);
    write_piece(game, piece, out);
    buffer_printf(out, "@%s%s", cell == BG_NONE ? "hand" : bg_board_cell_name(game->board, cell),
                  piece & PIECE_UNMOVED ? "*" : "");
    if (cell != BG_NONE &&
        piece_frame(piece) != piece_frame(marked(game, piece, (Marks){false, BG_NONE}, cell)))
        buffer_printf(out, "/%d", piece_frame(piece));
}

static void write_pieces(bg_position *position, Buffer *out)
{
    const bg_game *game = position->game;
    Bitset rights;
    position_rights(position, rights);
    const char *comma = "";
    for (int side = 0; side <= NEUTRAL; side++) {
        FOR_EACH_CELL (cell, position, SET_SIDES + side) {
            Piece lapsed = bits_have(rights, cell) ? 0 : PIECE_UNMOVED;
            write_item(game, comma, position->slots[cell] & ~lapsed, cell, out);
            comma = ",";
        }
        for (int kind = 0; game->has_hands && kind < game->kind_count; kind++)
            for (int n = bg_position_hand(position, side, kind); n > 0; n--, comma = ",")
                write_item(game, comma, piece_of(side, kind), BG_NONE, out);
    }
    if (!*comma)
        buffer_printf(out, "empty");
}

static void write_last(const bg_position *position, const Record *record, Buffer *out)
{
    const bg_game *game = position->game;
    const char *from = bg_board_cell_name(game->board, record->from);
    const char *to = bg_board_cell_name(game->board, record->to);
    buffer_printf(out, " last %s", record->mover ? "" : "-");
    if (record->mover)
        write_piece(game, record->mover, out);
    buffer_printf(out, "%s %s %s%s", record->mover & PIECE_UNMOVED ? "*" : "", from ? from : "-",
                  to ? to : "-", record->passed ? " pass" : "");
    for (int captured = 0; captured < 2; captured++) {
        const char *before = captured ? " took " : " was ";
        for (size_t i = record->first_change; i < position_changes_end(position, record); i++) {
            const Change *change = &position->changes.items[i];
            if (change->slot < game->cell_count && change->captured == captured) {
                write_item(game, before, change->before, change->slot, out);
                before = ",";
            }
        }
    }
}

static void write_side(const bg_game *game, int side, Buffer *out)
{
    const char *letters = game->fen.side_letters;
    if (strchr(letters, letters[side]) == strrchr(letters, letters[side]) && letters[side] >= 'a' &&
        letters[side] <= 'z')
        buffer_printf(out, " %c", letters[side]);
    else
        buffer_printf(out, " %s", game->side_names[side]);
}

static void write_ply_state(const bg_position *position, Buffer *out)
{
    const bg_game *game = position->game;
    for (int counter = 0; counter < (int)game->counters.count; counter++) {
        buffer_printf(out, " counter %s", game->counters.items[counter].name);
        counter_write(position, counter, out);
    }
    if (game->turn_growth && position->slots[made_slot(game)])
        buffer_printf(out, " made %d", (int)position->slots[made_slot(game)]);
    for (int place = 1; place < game->side_count; place++)
        for (int side = 0, count = 0; side < game->side_count; side++)
            if (side_dropped(position, side) == place)
                buffer_printf(out, "%s%s", count++ ? "," : " out ", game->side_names[side]);
}

void list_write(bg_position *position, Buffer *out)
{
    const bg_game *game = position->game;
    write_pieces(position, out);
    const Record now = *position_now(position);
    write_side(game, now.side, out);
    if (now.ply >= game->side_count || game->turn_count != game->side_count)
        buffer_printf(out, " ply %d", now.ply + 1);
    if (draw_limit(game->quiet_plies, true) && now.clock)
        buffer_printf(out, " clock %d", now.clock);
    if (game->has_mimics && now.model != BG_NONE)
        buffer_printf(out, " model %s", game->kinds[now.model].name);
    for (int side = 0; side < game->side_count; side++)
        if (now.fallen >> side & 1)
            buffer_printf(out, " fallen %s", game->side_names[side]);
    write_ply_state(position, out);
    if (position_history_digest(position))
        for (int ago = game->memory - 1; ago >= 0; ago--)
            if (position_record(position, ago))
                write_last(position, position_record(position, ago), out);
}
