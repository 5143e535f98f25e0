/* Hands: what a capture puts in them, drops, and gating. */
#include "import/ini/writer.h"

bool uses_hands(const IniWriter *w)
{
    const Variant *variant = w->variant;
    return !variant->drops.unlimited &&
           (variant->drops.allowed || variant->seirawan_gating || variant->drops.from_captures);
}

static Regions drop_cells(const IniWriter *w, int type)
{
    const Variant *variant = w->variant;
    const Regions first_rank = regions_ranks(0, 0, variant->last_rank + 1);
    Regions cells = regions_and(variant->drops.region, mobility_of(w, type));
    if (type == TYPE_PAWN && !variant->drops.promotion_zone_pawns)
        cells = regions_and(cells, regions_not(variant->promotion.region));
    if (type == TYPE_PAWN && !variant->drops.first_rank_pawns)
        cells = regions_and(cells, regions_not(first_rank));
    if (type == TYPE_ROOK && variant->drops.first_rank_rooks)
        cells = regions_and(cells, first_rank);
    return cells;
}

static const char *on_open_file(IniWriter *w, int type)
{
    const int most = w->variant->drops.doubled_count;
    const char *own = state_of(w, "friend", type_bit(type));
    if (type != w->variant->drops.no_doubled)
        return "";
    if (most <= 1)
        return most ? phrase(w, "here not sees (0,1) %s, here not sees (0,-1) %s", own, own) : NULL;
    write_set(w, "open-files", phrase(w, "chain vW empty or occupied touching %s < %d", own, most));
    return "here in open-files";
}

/* While the type that must be dropped is in hand, no other may be. */
static const char *in_its_turn(IniWriter *w, int type)
{
    const Variant *variant = w->variant;
    const int first = variant->drops.must_type;
    if (!variant->drops.must || first == type || !(variant->types & type_bit(first)))
        return "";
    return phrase(w, "hand friend %s = 0", kind_with(w, first, BORN)->name);
}

/* A drop that the enclosing rule has yet to narrow down. */
typedef struct {
    const char *tests, *results;
} Drop;

static void write_drop(IniWriter *w, Drop drop, const char *parts, const char *tests)
{
    write_rule(w, phrase(w, "drop%s", parts), both(w, drop.tests, tests), drop.results);
}

/* Pieces fall toward White's side of the board, whoever drops them. */
static void write_falling_drops(IniWriter *w, Drop drop)
{
    write_drop(w, drop, "", in_zone(w, "here", "floor", regions_alike(region_ranks(0, 0))));
    write_drop(w, drop, "", "turn white, (0,-1) occupied");
    write_drop(w, drop, "", "turn black, (0,1) occupied");
}

/* From the first rank or file, a piece slides until it is stopped. From the last it takes the
 * farthest empty cell, as in Fairy-Stockfish, even if others stand in between. */
static void write_inserting_drops(IniWriter *w, Drop drop)
{
    static const char *const axes[][2] = {{"(0,1)", "(0,-1)"}, {"(1,0)", "(-1,0)"}};
    for (int side = WHITE; side <= BLACK; side++)
        for (size_t axis = 0; axis < COUNT_OF(axes); axis++) {
            const char *on = axes[axis][side], *back = axes[axis][1 - side];
            const Drop own = {both(w, turn_of(1U << side), drop.tests), drop.results};
            const char *slides = phrase(w, " ride %s min 0 to entry", back);
            const char *from_edge = phrase(w, "entry+%s off, entry empty", back);
            const char *inserts = phrase(w, " ride %s over any min 0 to entry", on);
            const char *is_open = phrase(w, "entry+%s off, entry empty", on);
            write_drop(w, own, slides, phrase(w, "%s, %s off", from_edge, on));
            write_drop(w, own, slides, phrase(w, "%s, %s occupied", from_edge, on));
            write_drop(w, own, inserts, phrase(w, "%s, %s off", is_open, back));
            write_drop(w, own, phrase(w, "%s  ride %s over occupied to end", inserts, back),
                       phrase(w, "%s, end+%s off, end occupied", is_open, back));
        }
}

static void write_enclosing_drops(IniWriter *w, Drop drop)
{
    const char *enemy = state_of(w, "enemy", type_bit(NO_TYPE));
    switch (w->variant->drops.enclosing) {
    case ENCLOSING_NONE:
        write_drop(w, drop, "", "");
        break;
    case ENCLOSING_REVERSI:
        /* Here, though not for flipping, Fairy-Stockfish takes a wall for an enemy. */
        write_drop(
            w, drop, " each K  ride (0,1) over enemy min 2 to anchor",
            both(w, "anchor friend", w->has_walls ? phrase(w, "here beside K %s", enemy) : ""));
        break;
    case ENCLOSING_SNORT:
        write_drop(w, drop, "", phrase(w, "here not beside W %s", enemy));
        break;
    case ENCLOSING_TOP:
        write_falling_drops(w, drop);
        break;
    case ENCLOSING_ANYSIDE:
        write_inserting_drops(w, drop);
        break;
    default:
        write_drop(w, drop, " each K", "(0,1) friend");
    }
}

/* The cells that are filled before the enclosing rule applies; none if they are full for good. */
static Regions opening_cells(const IniWriter *w)
{
    const Variant *variant = w->variant;
    const Region cells = region_and(variant->drops.enclosing_start, w->board);
    bool may_be_empty = false;
    FOR_EACH_TYPE (type, variant->types)
        may_be_empty |= gait_moves(&w->gaits[type]);
    for (int rank = 0; rank <= variant->last_rank; rank++)
        for (int file = 0; file <= variant->last_file; file++)
            may_be_empty |= region_has(cells, file, rank) && !w->start.cells[rank][file].type;
    return variant->drops.enclosing && may_be_empty ? regions_alike(cells) : (Regions){0};
}

static const char *drop_results(IniWriter *w, const IniKind *kind)
{
    if (w->variant->drops.unlimited)
        return "do put";
    return kind->origin == BORN
               ? ""
               : phrase(w, "do put, take %s", kind_with(w, kind->former, BORN)->name);
}

static void write_captured_as(IniWriter *w, const IniKind *kind)
{
    const Variant *variant = w->variant;
    const IniKind *as = kind->origin == TURNED ? kind_with(w, kind->former, BORN) : NULL;
    if (kind->origin == FROM_PAWN)
        as = kind_with(w, variant->promotion.main_pawn[WHITE], BORN);
    if (kind->origin != BORN && variant->drops.loop)
        as = kind_with(w, kind->type, BORN);
    if (kind->type == TYPE_KING || (kind->origin == FROM_PAWN && !as))
        write_rule(w, "captured as nothing", "", "");
    else if (as)
        write_rule(w, phrase(w, "captured as %s", as->name), "", "");
}

static bool can_be_dropped(const IniWriter *w, const IniKind *kind)
{
    const Variant *variant = w->variant;
    const int held = kind->origin == TURNED ? kind->former : kind->type;
    if (held == TYPE_KING && !w->start.hands[WHITE][held] && !w->start.hands[BLACK][held])
        return false;
    return variant->drops.allowed &&
           (kind->origin == BORN || (kind->origin == TURNED && variant->drops.promoted));
}

void write_drops(IniWriter *w, const IniKind *kind)
{
    const Variant *variant = w->variant;
    if (variant->drops.from_captures && uses_hands(w))
        write_captured_as(w, kind);
    if (!can_be_dropped(w, kind))
        return;
    const int held = kind->origin == TURNED ? kind->former : kind->type;
    const Regions cells = drop_cells(w, held);
    const bool is_usual = memcmp(&cells, &variant->drops.region, sizeof cells) == 0;
    const char *where =
        both(w, in_zone(w, "here", is_usual ? "drops" : phrase(w, "%s-drops", kind->name), cells),
             not_in_zone(w, "here", "dead-end", dead_cells(w, kind->type)));
    if (!where)
        return;
    Drop drop = {both(w, both(w, where, on_open_file(w, held)), in_its_turn(w, held)),
                 drop_results(w, kind)};
    if (!drop.tests)
        return;
    const char *opening = zone_of(w, "opening", opening_cells(w));
    if (opening) {
        write_drop(w, drop, "", phrase(w, "here in %s", opening));
        write_rule(w, "forbid early",
                   phrase(w, "here empty and not in %s, count empty in %s > 0", opening, opening),
                   "");
    }
    write_enclosing_drops(w, drop);
    const bool has_king = variant->types & type_bit(TYPE_KING);
    if (variant->drops.must && (variant->drops.must_type == held || !variant->drops.must_type))
        write_rule(w, "compulsory drop for drop", "here empty", "");
    if (has_king && variant->checking && !variant->drops.checks)
        write_rule(w, "forbid check for drop", "after check enemy", "");
    else if (has_king && variant->end.drop_mate_illegal && kind->type == TYPE_SHOGI_PAWN)
        write_rule(w, "forbid drop-mate for drop", "(0,1) enemy king, after stuck", "");
}

/* ---- Rules for several kinds ---- */

static void write_opposite_bishops(IniWriter *w)
{
    static const char *const colours[] = {"dark", "light"};
    const int bishops = MAX(ini_start_count(w->variant, &w->start, WHITE, type_bit(TYPE_BISHOP)),
                            ini_start_count(w->variant, &w->start, BLACK, type_bit(TYPE_BISHOP)));
    const char *own = state_of(w, "friend", type_bit(TYPE_BISHOP));
    const char *open = and_in_zone(w, "drops", drop_cells(w, TYPE_BISHOP));
    for (int colour = 0; own && open && bishops && colour < 2; colour++) {
        const char *name = colours[colour];
        buffer_printf(&w->sets, "zone %s  colour %d\n", name, colour + 1);
        open_pieces(w, type_bit(TYPE_BISHOP));
        write_rule(w, "forbid same-colour",
                   phrase(w, "here empty and in %s, count %s in %s >= %d", name, own, name,
                          (bishops + 1) / 2),
                   "");
        if (bishops < 2 || !open_pieces(w, w->variant->types & ~type_bit(TYPE_BISHOP)))
            continue;
        write_set(w, phrase(w, "%s-room", name), phrase(w, "%s and in %s", own, name));
        write_set(w, phrase(w, "%s-room", name), phrase(w, "empty and in %s%s", name, open));
        write_rule(w, "forbid no-room-for-bishop",
                   phrase(w, "here empty and in %s-room, hand %s > 0, count %s-room <= %d", name,
                          own, name, bishops / 2),
                   "");
    }
}

static Types types_on_first_ranks(const IniWriter *w)
{
    Types types = 0;
    for (int side = WHITE; side <= BLACK; side++)
        for (int file = 0; file <= w->variant->last_file; file++) {
            const Placed placed = w->start.cells[side == WHITE ? 0 : w->variant->last_rank][file];
            if (placed.type != NO_TYPE && placed.side == side)
                types |= type_bit(placed_type(w->variant, placed));
        }
    return types;
}

/* Castling leaves two cells, and either will do. A king must be safe without the new piece. */
static void write_gating(IniWriter *w)
{
    const Variant *variant = w->variant;
    const Types gates = types_on_first_ranks(w);
    if (variant->castling.rank != 0)
        decline_key(w, "seirawanGating", "off the first rank");
    if (variant->castling.rank != 0 || !open_pieces(w, gates))
        return;
    buffer_printf(&w->sets, "group gates %s\n", kinds_of(w, gates));
    w->heading = "pieces gates";
    FOR_EACH_TYPE (type, variant->types & ~type_bit(TYPE_KING)) {
        const char *name = kind_with(w, type, BORN)->name;
        const char *home =
            zone_of(w, "home",
                    regions_and(drop_cells(w, type), regions_ranks(0, 0, variant->last_rank + 1)));
        if (!home || !(variant->drops.from_captures || w->start.hands[WHITE][type] ||
                       w->start.hands[BLACK][type]))
            continue;
        write_rule(w,
                   phrase(w,
                          "then may gate\n"
                          "    when last mover unmoved gates, hand friend %s > 0\n"
                          "    each cell gate in %s and empty and unmoved friend gates 1 ago",
                          name, home),
                   variant->types & type_bit(TYPE_KING) ? "not check" : "",
                   phrase(w, "do put %s at gate, take %s", name, name));
    }
}

void write_shared_drops(IniWriter *w)
{
    const Variant *variant = w->variant;
    if (variant->drops.from_captures && uses_hands(w))
        write_law(w, variant->captures.blast ? "captures to hand by owner" : "captures to hand",
                  "");
    if (variant->drops.allowed && variant->drops.opposite_bishops)
        write_opposite_bishops(w);
    if (variant->seirawan_gating && variant->gating)
        write_gating(w);
    if (variant->drops.allowed && variant->drops.must && variant->captures.must)
        write_law(w, "compel most captures", "");
}
