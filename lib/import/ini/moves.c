/* How each type moves: by its Betza, and by the rules that Fairy-Stockfish keeps for that type. */
#include "import/ini/writer.h"

Regions mobility_of(const IniWriter *w, int type)
{
    Regions regions = w->variant->pieces[type].mobility;
    for (int side = WHITE; side <= BLACK; side++)
        if (region_is_empty(regions.of[side]))
            regions.of[side] = region_not(regions.of[side]);
    return regions;
}

Regions dead_cells(const IniWriter *w, int type)
{
    Regions dead = {0};
    for (int side = WHITE; w->variant->immobility_illegal && side <= BLACK; side++)
        dead.of[side] = region_not(gait_mobile_cells(&w->gaits[type], side, w->board));
    return dead;
}

/* The test that a point is where the kind may stand. */
static const char *in_range(IniWriter *w, const char *point, const IniKind *kind)
{
    return in_zone(w, point, phrase(w, "%s-range", kind->name), mobility_of(w, kind->type));
}

static void write_betza(IniWriter *w, const char *name, const char *betza, const char *tests)
{
    if (*betza)
        write_rule(w, phrase(w, "rule %s betza %s", name, betza), tests,
                   leaves_trails(w) ? "do put neutral wall at here" : "");
}

/* ---- Initial moves and en passant ---- */

static const char double_step[] = "ifmnD", triple_step[] = "ifmW3";

static Gait initial_gait(const IniWriter *w, int type)
{
    return type == TYPE_PAWN ? gait_read(span_of(double_step), NULL) : w->gaits[type];
}

static const char *passant_betza(IniWriter *w, int type)
{
    Buffer betza = {0};
    gait_write_passant(&w->gaits[type], &betza);
    return phrase_from(w, &betza);
}

static unsigned passant_sides(IniWriter *w, int type)
{
    if (type == TYPE_KING || !*passant_betza(w, type))
        return 0;
    return type == TYPE_PAWN ? BOTH_SIDES : sides_with(w->variant->pawns.passant_types, type);
}

void find_passant(IniWriter *w)
{
    const Variant *variant = w->variant;
    const Gait triple = gait_read(span_of(triple_step), NULL);
    Regions passed = {0};
    unsigned captors = 0;
    FOR_EACH_TYPE (type, variant->types) {
        const Gait gait = initial_gait(w, type);
        captors |= passant_sides(w, type);
        for (int side = WHITE; side <= BLACK; side++) {
            Region *cells = &passed.of[1 - side];
            *cells = region_or(
                *cells, gait_passed_cells(&gait, side, variant->pawns.double_region.of[side]));
            if (type == TYPE_PAWN)
                *cells =
                    region_or(*cells, gait_passed_cells(&triple, side,
                                                        variant->pawns.triple_region.of[side]));
        }
    }
    w->passant = regions_for(regions_and(passed, variant->pawns.passant_region), captors);
    w->passant = regions_and(w->passant, regions_alike(w->board));
}

/* A pawn that promotes by its double step cannot be taken en passant. */
static const char *passer_has_not_promoted(IniWriter *w)
{
    bool may_promote = false;
    Types passers = 0;
    for (int side = WHITE; side <= BLACK; side++)
        for (int across = -1; across <= 1; across++)
            may_promote |= !region_is_empty(
                region_and(region_shifted(w->passant.of[1 - side], across, side == WHITE ? 1 : -1),
                           w->variant->promotion.region.of[side]));
    FOR_EACH_TYPE (type, w->variant->types)
        passers |=
            type == TYPE_PAWN || gait_has_use(&w->gaits[type], USE_INITIAL) ? type_bit(type) : 0;
    if (!may_promote)
        return "";
    write_set(w, "passer", phrase(w, "last to and %s", kinds_of(w, passers)));
    return "count passer > 0";
}

static void write_initial_moves(IniWriter *w, const IniKind *kind)
{
    const Variant *variant = w->variant;
    const bool passable = !regions_are_empty(w->passant), is_pawn = kind->type == TYPE_PAWN;
    const Gait gait = initial_gait(w, kind->type);
    const char *range = in_range(w, "to", kind);
    Buffer betza = {0};
    gait_write_initial(&gait, passable, &betza);
    if (is_pawn)
        range = both(w, in_range(w, "(0,1)", kind), range);
    write_betza(w, promoting_sides(w, kind->type) ? "double-step" : "first-step",
                phrase_from(w, &betza),
                both(w, in_zone(w, "here", "pawn-start", variant->pawns.double_region), range));
    if (is_pawn)
        write_betza(
            w, "triple-step", passable ? "fmnnH" : "fmnH",
            both(w, in_zone(w, "here", "triple-start", variant->pawns.triple_region), range));
    const Regions cells = regions_for(w->passant, passant_sides(w, kind->type));
    const char *takes = both(w, in_zone(w, "to", "passed-over", cells), in_range(w, "to", kind));
    if (takes)
        write_betza(w, "en-passant", passant_betza(w, kind->type),
                    both(w, takes, passer_has_not_promoted(w)));
}

/* ---- Xiangqi and janggi ---- */

static void write_diagonals(IniWriter *w, const IniKind *kind)
{
    const int type = kind->type == TYPE_KING && w->variant->wazir_king ? TYPE_WAZIR : kind->type;
    const Regions lines = regions_alike(w->variant->diagonal_lines);
    const char *betza = type == TYPE_WAZIR     ? "F"
                        : type == TYPE_SOLDIER ? "fF"
                        : type == TYPE_ROOK    ? "B"
                                               : "";
    write_betza(w, "diagonal", betza,
                both(w,
                     both(w, in_zone(w, "here", "lines", lines), in_zone(w, "to", "lines", lines)),
                     in_range(w, "to", kind)));
}

static void write_cannon_hop(IniWriter *w, const char *name, const char *steps, const char *tests)
{
    const char *cannons = kinds_of(w, type_bit(TYPE_JANGGI_CANNON));
    write_rule(w,
               phrase(w,
                      "rule %s each %s\n"
                      "    ride (0,1) to screen  when screen occupied and not %s\n"
                      "    ride (0,1) from screen to target",
                      name, steps, cannons),
               both(w, phrase(w, "target empty or enemy and not %s", cannons), tests),
               leaves_trails(w) ? "do move to target, put neutral wall at here"
                                : "do move to target");
}

static void write_janggi_cannon(IniWriter *w, const IniKind *kind)
{
    const Regions lines = regions_alike(w->variant->diagonal_lines);
    const char *range = in_range(w, "target", kind);
    const char *on_lines =
        both(w, in_zone(w, "here", "lines", lines), in_zone(w, "target", "lines", lines));
    write_cannon_hop(w, "hop", "W", range);
    write_cannon_hop(w, "diagonal", "F", both(w, on_lines, range));
}

static void write_soldier(IniWriter *w, const IniKind *kind)
{
    const int ranks = w->variant->last_rank + 1;
    const Regions across = regions_ranks(w->variant->soldier_rank, ranks - 1, ranks);
    write_betza(w, "step", "fW", in_range(w, "to", kind));
    write_betza(w, "sidestep", "sW",
                both(w, in_zone(w, "here", "across", across), in_range(w, "to", kind)));
}

/* ---- Cambodian chess ---- */

static void write_cambodian_moves(IniWriter *w, const IniKind *kind)
{
    const char *king = kinds_of(w, type_bit(TYPE_KING));
    if (kind->type == TYPE_KING)
        write_betza(w, "first-leap", "fsmN", "here unmoved, here not attacked");
    if (kind->type == TYPE_FERS)
        write_betza(w, "first-leap", "fmD", "here unmoved");
    if (kind->type == TYPE_ROOK && king)
        write_rule(w, "also aim each W\n    ride (0,1) from to over any to aimed",
                   phrase(w, "aimed unmoved enemy %s", king), "do touch aimed");
}

static void write_own_moves(IniWriter *w, const IniKind *kind)
{
    const char *range = in_range(w, "to", kind);
    Buffer buffer = {0};
    gait_write(&w->gaits[kind->type], &buffer);
    const char *betza = phrase_from(w, &buffer);
    if (kind->type == TYPE_JANGGI_CANNON)
        write_janggi_cannon(w, kind);
    else if (kind->type == TYPE_SOLDIER && w->variant->soldier_rank > 0)
        write_soldier(w, kind);
    else if (range && !*range && *betza && !leaves_trails(w))
        write_rule(w, phrase(w, "betza %s", betza), "", "");
    else
        write_betza(w, "move", betza, range);
    write_diagonals(w, kind);
    write_initial_moves(w, kind);
}

void write_moves(IniWriter *w, const IniKind *kind)
{
    const Variant *variant = w->variant;
    if (kind->origin == BORN)
        write_own_moves(w, kind);
    else
        write_rule(w, phrase(w, "like %s", kind_with(w, kind->type, BORN)->name), "", "");
    if (variant->cambodian_moves && variant->gating && kind->origin == BORN)
        write_cambodian_moves(w, kind);
}

/* A side needs a piece to pass with. Where it has a king, that one does. */
void write_passes(IniWriter *w)
{
    const Variant *variant = w->variant;
    unsigned sides = 0;
    bool has_kings = true;
    for (int side = WHITE; side <= BLACK; side++) {
        if (!variant->pass[side] || variant->pass_on_stalemate[side])
            continue;
        sides |= 1U << side;
        has_kings &= ini_start_count(variant, &w->start, side, type_bit(TYPE_KING)) >
                     w->start.hands[side][TYPE_KING];
    }
    if (open_pieces(w, type_bit(has_kings ? TYPE_KING : NO_TYPE)))
        write_rule(w, "rule pass", turn_of(sides), "do nothing");
}
