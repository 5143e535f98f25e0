/* Putting the definition together: its heading, board and start, and then each sort of rule. */
#include "import/ini/writer.h"

#include "base/ascii.h"

enum { MOST_LETTERS = 4, MOST_AT_ONCE = 99 };

/* ---- The start position ---- */

static void write_symbol(const char *symbol, int side, Buffer *out)
{
    for (; *symbol; symbol++)
        buffer_printf(out, "%c", side == WHITE ? *symbol : ascii_lower(*symbol));
}

static const IniKind *kind_placed(const IniWriter *w, Placed placed)
{
    if (placed.origin == BORN)
        return kind_with(w, placed.type, BORN);
    return placed.origin == TURNED ? turned_kind(w, placed.type) : promoted_kind(w, placed.type);
}

static void write_rank(const IniWriter *w, int rank, Buffer *out)
{
    int run = 0;
    for (int file = 0; file <= w->variant->last_file; file++) {
        const Placed placed = w->start.cells[rank][file];
        if (placed.type == NO_TYPE && !region_has(w->start.walls, file, rank)) {
            run++;
            continue;
        }
        if (run)
            buffer_printf(out, "%d", run);
        run = 0;
        write_symbol(placed.type == NO_TYPE ? "*" : kind_placed(w, placed)->symbol, placed.side,
                     out);
    }
    if (run)
        buffer_printf(out, "%d", run);
}

static void write_hands(const IniWriter *w, Buffer *out)
{
    buffer_printf(out, "[");
    for (int side = WHITE; side <= BLACK; side++)
        FOR_EACH_KIND (kind, w)
            for (int left = kind->origin == BORN ? w->start.hands[side][kind->type] : 0; left;) {
                const int count = left > MOST_LETTERS ? MIN(left, MOST_AT_ONCE) : 1;
                if (count > 1)
                    buffer_printf(out, "%d", count);
                write_symbol(kind->symbol, side, out);
                left -= count;
            }
    buffer_printf(out, "]");
}

static void write_start(IniWriter *w, Buffer *out)
{
    const IniStart *start = &w->start;
    const bool has_passant = span_length(start->passant) > 1 && !regions_are_empty(w->passant);
    buffer_printf(out, "start ");
    for (int rank = w->variant->last_rank; rank >= 0; rank--) {
        write_rank(w, rank, out);
        buffer_append(out, "/", rank > 0);
    }
    if (uses_hands(w))
        write_hands(w, out);
    buffer_printf(out, " %c %s %.*s", "wb"[start->side], start_rights(w),
                  SPAN_ARGS(has_passant ? start->passant : span_of("-")));
    if (w->variant->check_counting)
        buffer_printf(out, " %d+%d", start->checks[WHITE], start->checks[BLACK]);
    buffer_printf(out, " %d %d\n", start->clock, start->move);
}

static void write_fen_style(IniWriter *w, Buffer *out)
{
    const Variant *variant = w->variant;
    const bool is_shogi =
        variant->types & type_bit(TYPE_SHOGI_PAWN) && variant->drops.from_captures;
    const bool has_gates =
        variant->gating && (variant->seirawan_gating || variant->cambodian_moves);
    const char *style =
        both(w, variant->castling.shuffled ? "files" : "", has_gates ? "unmoved" : "");
    style =
        both(w, style, both(w, variant->end.counting ? "counting" : "", is_shogi ? "sfen" : ""));
    if (*style)
        buffer_printf(out, "fen %s\n", style);
    if (is_shogi)
        buffer_printf(out, "notation usi\n");
}

/* ---- Pieces ---- */

static bool is_pawn_choice(const IniWriter *w, int type)
{
    return sides_with(w->variant->promotion.choices, type);
}

/* SAN names a turned piece by its new type, and leaves out only a true pawn's letter. Some programs
 * mark a promoted pawn even where that changes nothing. */
static const char *alias_of(IniWriter *w, const IniKind *kind)
{
    const Variant *variant = w->variant;
    const PieceType *piece = &variant->pieces[kind->type];
    if (piece->synonym && kind->origin == BORN)
        return phrase(w, "%c", piece->synonym);
    if (kind->origin == TURNED || (piece->letter == 'P' && kind->type != TYPE_PAWN))
        return phrase(w, "%c", piece->letter);
    if ((variant->drops.two_boards || variant->end.counting) && is_pawn_choice(w, kind->type) &&
        kind == promoted_kind(w, kind->type) && kind->origin == BORN)
        return phrase(w, "%c~", piece->letter);
    return NULL;
}

static void write_kind(IniWriter *w, const IniKind *kind)
{
    const char *alias = alias_of(w, kind);
    const bool only_drops = w->variant->drops.allowed && !gait_moves(&w->gaits[kind->type]);
    buffer_printf(&w->pieces, "\npiece %s %s\n", kind->name, kind->symbol);
    w->heading = NULL;
    if (alias)
        write_rule(w, phrase(w, "alias %s", alias), "", "");
    if (is_royal_type(w, kind->type))
        write_rule(w, "royal", "", "");
    write_moves(w, kind);
    write_castling(w, kind);
    write_drops(w, kind);
    write_ini_promotions(w, kind);
    if (w->variant->end.moves && (sides_with(w->variant->end.resetting, kind->type) || only_drops))
        write_rule(w, "resets", "", "");
}

static void read_gaits(IniWriter *w)
{
    FOR_EACH_TYPE (type, w->variant->types)
        w->gaits[type] = gait_read(type < FIRST_CUSTOM_TYPE ? span_of(type_rows[type].betza)
                                                            : w->variant->pieces[type].betza,
                                   w->import);
}

static void find_board(IniWriter *w)
{
    w->has_walls = needs_wall_piece(w);
    for (int rank = 0; rank <= w->variant->last_rank; rank++)
        for (int file = 0; file <= w->variant->last_file; file++)
            if (w->has_walls || !region_has(w->start.walls, file, rank))
                region_add(&w->board, file, rank);
}

/* A game's name is one word, and '+' would add a condition. */
static void write_name(Span name, Buffer *out)
{
    for (; name.at < name.end; name.at++)
        buffer_printf(out, "%c", strchr(" #+,", *name.at) ? '-' : *name.at);
}

static void write_heading(IniWriter *w, Buffer *out)
{
    const Section *section = w->import->lineage.items;
    buffer_printf(out, "format 2\ngame ");
    write_name(section->name, out);
    buffer_printf(out, "\nabout A variant for Fairy-Stockfish");
    if (span_length(section->parent) && *section->parent.at != '(') {
        buffer_printf(out, ", based on ");
        write_name(section->parent, out);
    }
    buffer_printf(out, ".\n\nboard square %dx%d\n", w->variant->last_file + 1,
                  w->variant->last_rank + 1);
    if (!w->has_walls && !region_is_empty(w->start.walls)) {
        buffer_printf(out, "hole");
        write_cells(w->start.walls, out);
        buffer_printf(out, "\n");
    }
    write_start(w, out);
    write_fen_style(w, out);
}

static void write_paragraph(Buffer *paragraph, Buffer *out)
{
    buffer_append(out, "\n", paragraph->bytes.count && *buffer_text(paragraph) != '\n');
    buffer_append(out, buffer_text(paragraph), paragraph->bytes.count);
    out->failed |= paragraph->failed;
}

static bg_status write_definition(IniWriter *w, Buffer *out)
{
    if (!w->variant->types)
        return scan_fail(
            w->import->lineage.items->header, w->import->error,
            "the variant has no pieces: it needs a parent, or keys such as 'king = k'");
    TRY(ini_start_read(w->import, w->variant, &w->start));
    read_gaits(w);
    find_royals_form(w);
    find_board(w);
    find_kinds(w);
    find_passant(w);
    find_castles(w);
    FOR_EACH_KIND (kind, w)
        write_kind(w, kind);
    write_walls(w);
    write_passes(w);
    write_shared_drops(w);
    write_capture_effects(w);
    write_royalty(w);
    write_endings(w);

    Buffer zones = {0};
    write_zones(w, &zones);
    write_heading(w, out);
    write_paragraph(&w->laws, out);
    write_paragraph(&zones, out);
    write_paragraph(&w->sets, out);
    write_paragraph(&w->pieces, out);
    buffer_destroy(&zones);
    return w->status;
}

bg_status ini_write(const Import *import, const Variant *variant, Buffer *out)
{
    IniWriter *w = calloc(1, sizeof *w);
    if (!w)
        return fail_memory(import->error);
    w->import = import;
    w->variant = variant;
    const bg_status status = write_definition(w, out);
    arena_destroy(&w->arena);
    array_destroy(&w->zones);
    buffer_destroy(&w->laws);
    buffer_destroy(&w->sets);
    buffer_destroy(&w->pieces);
    free(w);
    return status;
}
