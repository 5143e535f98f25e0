/* Writing a FEN or an SFEN. */
#include "text/position/position.h"

static bool write_symbol(const bg_game *game, Piece piece, Buffer *out)
{
    const char *symbol = game->kinds[piece_kind(piece)].symbol;
    if (*symbol == '*') {
        buffer_printf(out, "*");
        return piece_side(piece) == NEUTRAL;
    }
    int letters = 0;
    for (const char *at = symbol; *at; at++)
        letters += ascii_is_letter(*at);
    for (const char *at = symbol; *at; at++) {
        bool wrapped = letters > 1 && ascii_is_letter(*at);
        buffer_printf(out, "%s%c%s",
                      wrapped && (at == symbol || !ascii_is_letter(at[-1])) ? "(" : "",
                      piece_side(piece) ? ascii_lower(*at) : *at,
                      wrapped && !ascii_is_letter(at[1]) ? ")" : "");
    }
    return letters && piece_side(piece) < 2;
}

static bool write_rank(const bg_position *position, int y, Buffer *out)
{
    const bg_board *board = position->game->board;
    int width = board_extent(board).x, run = 0;
    for (int x = 0; x < width; x++) {
        Cell cell = board_grid_cell(board, x, y);
        bool empty = cell >= 0 && !position->slots[cell];
        run += empty;
        if (run && (!empty || x == width - 1))
            buffer_printf(out, "%d", run);
        run = empty ? run : 0;
        if (cell < 0)
            buffer_printf(out, "*");
        else if (!empty && !write_symbol(position->game, position->slots[cell], out))
            return false;
    }
    return true;
}

int fen_supply(const bg_position *position, int kind)
{
    const bg_game *game = position->game;
    if (!game->fen.supply || !game->kinds[kind].drops.count)
        return 0;
    return position_count(position, &(State){.who = WHO_EMPTY}, 0, NULL);
}

static bool write_hands(const bg_position *position, Buffer *out)
{
    const bg_game *game = position->game;
    buffer_printf(out, "[");
    for (int side = 0; side < game->side_count; side++)
        for (int kind = 0; kind < game->kind_count; kind++)
            for (int n = bg_position_hand(position, side, kind) + fen_supply(position, kind); n > 0;
                 n--)
                if (!write_symbol(game, piece_of(side, kind), out))
                    return false;
    buffer_printf(out, "]");
    return true;
}

/* The marker is the first victim of the last move that is of the marked kind, or else the last. */
static void write_marker(bg_position *position, Buffer *out)
{
    const char *name = "-";
    if (position_history_digest(position))
        for (size_t i = position_now(position)->first_change; i < position->changes.count; i++) {
            const Change *change = &position->changes.items[i];
            if (change->captured)
                name = bg_board_cell_name(position->game->board, change->slot);
            if (change->captured && piece_kind(change->before) == position->game->fen.marker_kind)
                break;
        }
    buffer_printf(out, "%s %d", name, position_now(position)->ply + 1);
}

static bool write_board(const bg_position *position, Buffer *out)
{
    const bg_game *game = position->game;
    if (!board_is_grid(game->board) || game->side_count != 2)
        return false;
    for (int y = board_extent(game->board).y - 1; y >= 0; y--) {
        if (!write_rank(position, y, out))
            return false;
        buffer_append(out, "/", y > 0);
    }
    return true;
}

bool fen_write(bg_position *position, Buffer *out)
{
    const bg_game *game = position->game;
    if (!write_board(position, out) || (game->has_hands && !write_hands(position, out)))
        return false;
    const Record now = *position_now(position);
    buffer_printf(out, " %c ", game->fen.side_letters[now.side]);
    if (game->fen.marker_kind != BG_NONE) {
        write_marker(position, out);
        return true;
    }
    castling_write(position, out);
    buffer_printf(out, " ");
    passing_write(position, out);
    for (int counter = 0; counter < (int)game->counters.count; counter++)
        counter_write(position, counter, out);
    buffer_printf(out, " %d %d", now.clock, now.ply / game->turn_count + 1);
    return true;
}

bool sfen_write(bg_position *position, Buffer *out)
{
    const bg_game *game = position->game;
    if (game->fen.marker_kind != BG_NONE)
        return fen_write(position, out);
    if (!write_board(position, out))
        return false;
    buffer_printf(out, " %c ", position_now(position)->side ? 'w' : 'b');
    size_t length = out->bytes.count;
    for (int side = 0; side < game->side_count; side++)
        for (int kind = 0; kind < game->kind_count; kind++) {
            int count = bg_position_hand(position, side, kind);
            if (count > 1)
                buffer_printf(out, "%d", count);
            if (count && !write_symbol(game, piece_of(side, kind), out))
                return false;
        }
    buffer_printf(out, "%s %d", out->bytes.count == length ? "-" : "",
                  position_now(position)->ply + 1);
    return true;
}
