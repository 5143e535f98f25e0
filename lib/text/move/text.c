/* What can be told of a move's text without a move: the cells that it mentions, and its form. */
#include "text/move/parts.h"

enum { LONGEST_CELL_NAME = 32 };

static WordType word_type(Span text)
{
    static const char *const passes[] = {"pass", "--", "0000", "@@@@", "Z0"};
    for (size_t i = 0; i < COUNT_OF(passes); i++) {
        Span rest = text;
        if (skip_word(&rest, span_of(passes[i])) != FIT_NONE && are_marks(rest))
            return WORD_PASS;
    }
    int rings = 0;
    while (skip_sign(&text, "Oo0") && ++rings)
        skip_sign(&text, "-");
    if (rings < 2 || rings > 3 || !are_marks(text))
        return WORD_OF_CELLS;
    return rings == 2 ? WORD_SHORT_CASTLING : WORD_LONG_CASTLING;
}

static bool is_sign(char c)
{
    return c && strchr("-:=*,+@/#!?.", c);
}

static void add_mention(MoveText *text, Cell cell, const char *at, const char *end)
{
    if (cell == BG_NONE || text->count == MOST_MENTIONS)
        return;
    text->items[text->count++] = (Mention){cell, at, end};
    text->cells |= UINT64_C(1) << (cell & 63);
}

void move_text_read(const bg_board *board, Span text, bg_notation notation, MoveText *out)
{
    out->text = text;
    out->notation = notation;
    out->type = word_type(text);
    out->may_be_long = false;
    out->cells = out->type == WORD_OF_CELLS ? 0 : UINT64_MAX;
    out->count = 0;
    bool by_layers = notation == BG_NOTATION_UCI && bg_board_link_name(board, 0);
    for (const char *at = text.at; at < text.end; at++) {
        out->may_be_long |= strchr("-:=*", *at) != NULL;
        for (const char *end = at + 1; end <= text.end && end - at <= LONGEST_CELL_NAME &&
                                       !is_sign(end[-1]) && out->count < MOST_MENTIONS;
             end++) {
            add_mention(out, cell_read(board, (Span){NULL, at, end}, notation), at, end);
            for (int layer = 0; by_layers && layer < 'Z' - 'A' + 1; layer++)
                add_mention(out, cell_read_on_layer(board, (Span){NULL, at, end}, layer), at, end);
        }
    }
    /* A long name has the board's own names of cells, whatever the notation. */
    if (out->count == MOST_MENTIONS || (out->may_be_long && !has_own_cells(notation)))
        out->cells = UINT64_MAX;
}

/* Whether `lead` is cells with signs between them, or begins instead with a part of a cell. */
static bool is_way(const bg_board *board, const MoveText *text, Span lead)
{
    for (Cell cell = 0; cell < bg_board_cell_count(board); cell++) {
        CellName scratch;
        Span name = cell_write(board, cell, text->notation, &scratch), part = lead;
        part.end -= part.end > part.at && strchr("xX:-", part.end[-1]);
        if (span_same(part, name_file(name)) || span_same(part, name_rank(name)))
            return true;
    }
    skip_sign(&lead, "xX:-@*");
    for (int i = 0; i < text->count; i++)
        if (text->items[i].at == lead.at && text->items[i].end <= lead.end &&
            (i + 1 == text->count || text->items[i + 1].at != lead.at ||
             text->items[i + 1].end > lead.end)) {
            lead.at = text->items[i].end;
            skip_sign(&lead, "xX:-");
        }
    return lead.at == lead.end;
}

bool move_text_is_well_formed(const bg_game *game, const MoveText *text)
{
    FOR_EACH (mention, text) {
        Span lead = {NULL, text->text.at, mention->at}, tail = {NULL, mention->end, text->text.end};
        Span declined = tail;
        skip_sign(&declined, "=");
        bool tail_is_good = are_marks(declined) || (game->has_stages && skip_sign(&declined, "/"));
        for (int kind = 0; kind < game->kind_count; kind++)
            tail_is_good |= is_promotion(tail, &game->kinds[kind]);
        if (!tail_is_good)
            continue;
        if (is_way(game->board, text, lead))
            return true;
        for (int i = 0; i < 2 * game->kind_count; i++) {
            const Kind *kind = &game->kinds[i / 2];
            Span rest = lead;
            if (skip_symbol(&rest, i % 2 ? san_symbol(kind) : span_of(kind->symbol)) != FIT_NONE &&
                is_way(game->board, text, rest))
                return true;
        }
    }
    return text->type != WORD_OF_CELLS;
}

bool move_text_read_any(const bg_game *game, Span word, MoveText *out)
{
    const bg_notation notations[] = {BG_NOTATION_DEFAULT, BG_NOTATION_USI, BG_NOTATION_UCCI};
    const bool declared[] = {true, game->text.reads_usi, game->text.reads_ucci};
    for (size_t i = 0; i < COUNT_OF(notations); i++) {
        if (!declared[i])
            continue;
        move_text_read(game->board, word, notations[i], out);
        if (move_text_is_well_formed(game, out))
            return true;
    }
    move_text_read(game->board, word, BG_NOTATION_DEFAULT, out);
    return false;
}
