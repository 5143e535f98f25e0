/* Castling. Unless the variant is shuffled, its rules are for the files of the start position. */
#include "import/ini/writer.h"

#include "base/ascii.h"

static const char *const wing_names[] = {"short", "long"};

static int rank_of(const IniWriter *w, int side)
{
    const int rank = w->variant->castling.rank;
    return side == WHITE ? rank : w->variant->last_rank - rank;
}

static int direction_of(int wing)
{
    return wing == KINGSIDE ? 1 : -1;
}

static bool starts_on(const IniWriter *w, int side, Types types, int file)
{
    if (!within(file, w->variant->last_file + 1))
        return false;
    const Placed placed = w->start.cells[rank_of(w, side)][file];
    return placed.type != NO_TYPE && placed.side == side &&
           types & type_bit(placed_type(w->variant, placed));
}

static bool has_letter(const IniWriter *w, int side, char capital)
{
    const Span rights = w->start.rights;
    return memchr(rights.at, side == WHITE ? capital : ascii_lower(capital), span_length(rights));
}

static int king_file(const IniWriter *w, int side)
{
    const Variant *variant = w->variant;
    const Types king = type_bit(variant->castling.king[side]);
    int found = BG_NONE, count = 0;
    for (int file = variant->last_file; file >= 0; file--)
        if (starts_on(w, side, king, file)) {
            found = file;
            count++;
        }
    if (count <= 1 || variant->castling.shuffled)
        return found;
    return starts_on(w, side, king, variant->castling.king_file) ? variant->castling.king_file
                                                                 : BG_NONE;
}

/* Whether the start position gives the right by the rook's file, and not by K or Q. */
static bool names_file(const IniWriter *w, int side, int file)
{
    return !w->variant->gating && file != 'K' - 'A' && has_letter(w, side, (char)('A' + file));
}

static int rook_file(const IniWriter *w, int side, int wing, int king)
{
    const Variant *variant = w->variant;
    const int step = direction_of(wing);
    int outermost = BG_NONE;
    for (int file = king + step; within(file, variant->last_file + 1); file += step) {
        if (!starts_on(w, side, variant->castling.rooks[side], file))
            continue;
        if (names_file(w, side, file))
            return file;
        if (file * step <= variant->castling.rook_files[wing] * step)
            outermost = file;
    }
    return outermost;
}

static bool has_right(const IniWriter *w, int side, int wing)
{
    const Castle *castle = &w->castles[side][wing];
    if (!castle->exists || !starts_on(w, side, w->variant->castling.rooks[side], castle->rook))
        return false;
    const bool has_gates = w->variant->gating && has_letter(w, side, (char)('A' + castle->rook)) &&
                           has_letter(w, side, (char)('A' + castle->king));
    return has_letter(w, side, "KQ"[wing]) || names_file(w, side, castle->rook) || has_gates;
}

static void find_castle(IniWriter *w, int side, int wing)
{
    const Variant *variant = w->variant;
    Castle *castle = &w->castles[side][wing];
    *castle = (Castle){true, king_file(w, side), BG_NONE, variant->castling.goal_files[wing]};
    if (castle->king != BG_NONE)
        castle->rook = rook_file(w, side, wing, castle->king);
    if (variant->castling.dropped && variant->drops.allowed && castle->rook == BG_NONE) {
        castle->king = variant->castling.king_file;
        castle->rook = wing == KINGSIDE ? variant->last_file : 0;
    }
    const int step = direction_of(wing), files = variant->last_file + 1;
    castle->exists = castle->rook != BG_NONE && (castle->rook - castle->king) * step > 0 &&
                     within(castle->goal, files) && within(castle->goal - step, files);
    /* Without the right, only a usual array is taken to be meant for castling. */
    const bool is_usual =
        (castle->goal - castle->king) * step > 0 && (castle->rook - castle->goal) * step > 0;
    const bool moves_a_piece = castle->goal != castle->king || castle->goal - step != castle->rook;
    castle->exists &=
        moves_a_piece && (is_usual || variant->castling.dropped || has_right(w, side, wing));
}

static bool may_castle(const IniWriter *w, int side)
{
    const Variant *variant = w->variant;
    return variant->castling.allowed && variant->castling.rank <= variant->last_rank &&
           variant->types & type_bit(variant->castling.king[side]) &&
           variant->types & variant->castling.rooks[side];
}

void find_castles(IniWriter *w)
{
    for (int side = WHITE; side <= BLACK; side++)
        for (int wing = KINGSIDE; may_castle(w, side) && wing <= QUEENSIDE; wing++)
            find_castle(w, side, wing);
}

static bool is_gate(const IniWriter *w, int side, int file)
{
    const Variant *variant = w->variant;
    const Types types = variant->seirawan_gating   ? variant->types
                        : variant->cambodian_moves ? type_bit(TYPE_KING) | type_bit(TYPE_FERS)
                                                   : 0;
    return variant->gating && variant->castling.rank == 0 && file != 'K' - 'A' &&
           has_letter(w, side, (char)('A' + file)) && starts_on(w, side, types, file);
}

const char *start_rights(IniWriter *w)
{
    Buffer field = {0};
    for (int side = WHITE; side <= BLACK; side++) {
        const int a = side == WHITE ? 'A' : 'a';
        for (int wing = KINGSIDE; wing <= QUEENSIDE; wing++) {
            const int rook = w->castles[side][wing].rook;
            const bool by_file = w->variant->castling.shuffled && rook != 'K' - 'A';
            if (has_right(w, side, wing))
                buffer_printf(&field, "%c", a + (by_file ? rook : "KQ"[wing] - 'A'));
        }
        for (int file = 0; file <= w->variant->last_file; file++)
            if (is_gate(w, side, file))
                buffer_printf(&field, "%c", a + file);
    }
    const char *rights = phrase_from(w, &field);
    return *rights ? rights : "-";
}

/* ---- Rules ---- */

static Regions on_file(const IniWriter *w, unsigned sides, int file)
{
    return regions_for(
        (Regions){{region_cell(file, rank_of(w, WHITE)), region_cell(file, rank_of(w, BLACK))}},
        sides);
}

/* One way to castle, for the sides that have it. Distances are from the king toward the rook. */
typedef struct {
    unsigned sides;
    int wing;
    const Castle *castle;
    int rook, goal;
} Way;

static Way way_of(const IniWriter *w, unsigned sides, int wing)
{
    const Castle *castle = &w->castles[sides & 1U << WHITE ? WHITE : BLACK][wing];
    const int step = direction_of(wing);
    return (Way){sides, wing, castle, (castle->rook - castle->king) * step,
                 (castle->goal - castle->king) * step};
}

static const char *along(IniWriter *w, int cells)
{
    return cells ? phrase(w, "(%d,0)", cells) : "here";
}

static const char *in_castle_zone(IniWriter *w, Way way, int cells, const char *name)
{
    const int file = way.castle->king + cells * direction_of(way.wing);
    return in_zone(w, along(w, cells), phrase(w, "%s-%s", wing_names[way.wing], name),
                   on_file(w, way.sides, file));
}

static const char *rooks_of(IniWriter *w, unsigned sides)
{
    const Types *rooks = w->variant->castling.rooks;
    return kinds_of(w, w->variant->types & ((sides & 1U << WHITE ? rooks[WHITE] : 0) |
                                            (sides & 1U << BLACK ? rooks[BLACK] : 0)));
}

static bool lies_between(int cell, int a, int b)
{
    return cell >= MIN(a, b) && cell <= MAX(a, b);
}

static const char *path_is_clear(IniWriter *w, Way way)
{
    const char *tests = "";
    for (int cell = -LONGEST_SIDE; cell <= LONGEST_SIDE; cell++)
        if (cell != 0 && cell != way.rook &&
            (lies_between(cell, 0, way.goal) || lies_between(cell, way.rook, way.goal - 1)))
            tests = both(w, tests, phrase(w, "%s empty", along(w, cell)));
    return tests;
}

static bool has_hoppers(const IniWriter *w)
{
    FOR_EACH_TYPE (type, w->variant->types)
        for (Manner manner = BY_LAME_LEAP; manner < MANNERS; manner++)
            if (gait_has(&w->gaits[type], USE_CAPTURE, manner))
                return true;
    return false;
}

static bool minds_attacks(const IniWriter *w, int type)
{
    return is_royal_type(w, type) && w->royals != ROYALS_CAPTURE;
}

/* Fairy-Stockfish judges a king's path with the king at home, where it may be a hopper's screen. */
static const char *path_is_safe(IniWriter *w, Way way, int type)
{
    const bool is_king = type == TYPE_KING;
    const char *tests = "here not attacked";
    for (int cell = -LONGEST_SIDE; cell <= LONGEST_SIDE; cell++)
        if (cell != 0 && lies_between(cell, 0, way.goal) &&
            (cell != way.goal || (is_king && has_hoppers(w))))
            tests = both(w, tests,
                         phrase(w, "%s not attacked%s", along(w, cell),
                                is_king && has_hoppers(w) ? "" : " lifted"));
    return minds_attacks(w, type) ? tests : "";
}

/* The other side loses its right on that wing. */
static const char *spoils_opposite(IniWriter *w, Way way)
{
    const int other = way.sides == 1U << BLACK ? WHITE : BLACK;
    const Castle *theirs = &w->castles[other][way.wing];
    if (!w->variant->castling.opposite || !theirs->exists)
        return "";
    return phrase(w, "touch (%d,%d)", (theirs->rook - way.castle->king) * direction_of(way.wing),
                  rank_of(w, BLACK) - rank_of(w, WHITE));
}

/* A move that could be taken for the king's own is written as the king taking its rook. */
static void write_way(IniWriter *w, Way way, int type)
{
    const char *rook = along(w, way.rook);
    const char *places = both(w, in_castle_zone(w, way, way.goal, "castle"),
                              in_castle_zone(w, way, way.rook, "corner"));
    const char *tests =
        both(w, both(w, both(w, "here unmoved", places), path_is_clear(w, way)),
             both(w, phrase(w, "%s unmoved friend %s", rook, rooks_of(w, way.sides)),
                  path_is_safe(w, way, type)));
    const char *results = both(
        w,
        phrase(w, "do move to %s, move %s to %s", along(w, way.goal), rook, along(w, way.goal - 1)),
        spoils_opposite(w, way));
    if (way.goal != way.rook && (!way.goal || gait_goes_sideways(&w->gaits[type], abs(way.goal))))
        results = phrase(w, "%s  written %s", results, rook);
    write_rule(w, "rule castling each mirror", tests, results);
}

/* The piece that completes the pair makes both count as unmoved. */
static void write_dropped_pair(IniWriter *w, Way way, bool is_king)
{
    const int side = way.sides & 1U << WHITE ? WHITE : BLACK;
    const char *other = along(w, is_king ? way.rook : -way.rook);
    const char *king =
        in_zone(w, is_king ? "here" : other, "king-home", on_file(w, way.sides, way.castle->king));
    const char *rook =
        in_zone(w, is_king ? other : "here", phrase(w, "%s-corner", wing_names[way.wing]),
                on_file(w, way.sides, way.castle->rook));
    const char *partner =
        is_king ? rooks_of(w, way.sides) : kinds_of(w, type_bit(w->variant->castling.king[side]));
    write_rule(w, "also castling-right each mirror",
               both(w, both(w, king, rook), phrase(w, "here empty, %s friend %s", other, partner)),
               phrase(w, "do untouch here, untouch %s", other));
}

static void write_shuffled_castling(IniWriter *w, unsigned sides, int type)
{
    const int *goals = w->variant->castling.goal_files;
    Regions kings = {0}, rooks = {0};
    for (int side = WHITE; side <= BLACK; side++)
        for (int wing = KINGSIDE; sides >> side & 1 && wing <= QUEENSIDE; wing++) {
            region_add(&kings.of[side], goals[wing], rank_of(w, side));
            region_add(&rooks.of[side], goals[wing] - direction_of(wing), rank_of(w, side));
        }
    const bool minds = minds_attacks(w, type);
    const char *path = minds ? "empty and not attacked lifted" : "empty";
    const char *ends = both(
        w, in_zone(w, "goal", "king-goal", kings),
        both(w, in_zone(w, "goal+(-1,0)", "rook-goal", rooks), minds ? "here not attacked" : ""));
    const char *head = "rule castling each mirror\n    when here unmoved\n    ride (1,0)";
    const char *partner =
        phrase(w, "to partner  when partner unmoved friend %s", rooks_of(w, sides));
    const char *results = "do move to goal, move partner to goal+(-1,0)  written partner";
    if (!ends)
        return;
    write_rule(w, phrase(w, "%s %s\n    ride (1,0) over %s min 0 to goal", head, partner, path),
               ends, results);
    write_rule(w,
               phrase(w, "%s over %s %s\n    ride (1,0) from partner over %s to goal", head, path,
                      partner, path),
               both(w, ends, minds ? "partner not attacked lifted" : ""), results);
    write_rule(w, phrase(w, "%s %s\n    ride (-1,0) over %s to goal", head, partner, path), ends,
               results);
    write_rule(w, "forbid blocked for castling", "capturing", "");
    if (w->variant->castling.opposite)
        decline_key(w, "oppositeCastling", "together with chess960");
}

static bool castles_alike(const IniWriter *w, int wing)
{
    const Castle *white = &w->castles[WHITE][wing], *black = &w->castles[BLACK][wing];
    return white->exists && black->exists && white->king == black->king &&
           white->rook == black->rook;
}

/* `as_king` has the sides for which the type is the one that castles. */
static void write_wing(IniWriter *w, int wing, int type, unsigned as_king)
{
    const Variant *variant = w->variant;
    const unsigned takes_part = as_king | sides_with(variant->castling.rooks, type);
    const bool alike = castles_alike(w, wing);
    for (int side = WHITE; side <= (alike ? WHITE : BLACK); side++) {
        const unsigned sides = alike ? BOTH_SIDES : 1U << side;
        if (!w->castles[side][wing].exists)
            continue;
        if (sides & as_king && !variant->castling.shuffled)
            write_way(w, way_of(w, sides & as_king, wing), type);
        if (variant->castling.dropped && variant->drops.allowed && sides & takes_part)
            write_dropped_pair(w, way_of(w, sides, wing), as_king);
    }
}

void write_castling(IniWriter *w, const IniKind *kind)
{
    const Variant *variant = w->variant;
    const size_t length = w->pieces.bytes.count;
    unsigned as_king = 0;
    if (kind->origin != BORN)
        return;
    for (int side = WHITE; side <= BLACK; side++)
        if (may_castle(w, side) && variant->castling.king[side] == kind->type)
            as_king |= 1U << side;
    if (variant->castling.shuffled && as_king)
        write_shuffled_castling(w, as_king, kind->type);
    write_wing(w, KINGSIDE, kind->type, as_king);
    write_wing(w, QUEENSIDE, kind->type, as_king);
    if (leaves_trails(w) && as_king && w->pieces.bytes.count > length)
        write_rule(w, "also trail for castling", "", "do put neutral wall at here");
}

/* ---- Castling as the goal ---- */

/* Writes the win, and gives the test that the side can no longer castle so. */
static const char *write_castling_win(IniWriter *w, int side, int wing)
{
    const Castle *castle = &w->castles[side][wing];
    const unsigned sides = 1U << side;
    const char *king = kinds_of(w, type_bit(w->variant->castling.king[side]));
    const char *name = phrase(w, "%s-%s", side == WHITE ? "white" : "black", wing_names[wing]);
    const char *spoilt = phrase(w, "%s-spoilt", name), *castled = phrase(w, "%s-castled", name);
    const char *home = and_in_zone(w, phrase(w, "%s-king", name), on_file(w, sides, castle->king));
    const char *corner =
        and_in_zone(w, phrase(w, "%s-rook", name), on_file(w, sides, castle->rook));
    if (!home || !corner)
        return NULL;
    write_set(w, spoilt, phrase(w, "not unmoved friend %s%s", king, home));
    write_set(w, spoilt, phrase(w, "not unmoved friend %s%s", rooks_of(w, sides), corner));
    write_set(w, castled, phrase(w, "not unmoved friend%s and unmoved friend 1 ago", corner));
    write_law(w, "win castling",
              phrase(w, "last mover unmoved friend %s, count %s > 0", king, castled));
    return phrase(w, "count %s > 0", spoilt);
}

void write_castling_endings(IniWriter *w)
{
    const char *losses[2] = {"", ""};
    for (int side = WHITE; side <= BLACK; side++)
        for (int wing = KINGSIDE; wing <= QUEENSIDE; wing++) {
            if (!(w->variant->castling.wins >> (2 * side + wing) & 1))
                continue;
            if (w->variant->castling.shuffled || !has_right(w, side, wing))
                decline_key(w, "castlingWins",
                            "with chess960, or for a right that the start lacks");
            else
                losses[side] = both(w, losses[side], write_castling_win(w, side, wing));
        }
    if (losses[WHITE] && *losses[WHITE] && losses[BLACK] && *losses[BLACK])
        for (int side = WHITE; side <= BLACK; side++)
            write_law(w, "lose castling-lost", both(w, "turn enemy", losses[side]));
    for (int side = WHITE; side <= BLACK; side++)
        write_law(w, "lose castling-lost", losses[side] && *losses[side] ? losses[side] : NULL);
}
