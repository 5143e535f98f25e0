/* Kings, and the pieces that extinctionPseudoRoyal guards like kings. A side's pieces of such a
 * type are guarded while it has no more than one above the count at which it would lose. */
#include "import/ini/writer.h"

static Types guarded_types(const IniWriter *w)
{
    return w->variant->extinction.pseudo_royal ? types_meant(w, w->variant->extinction.types) : 0;
}

static bool has_one_type(const IniWriter *w)
{
    const Types types = w->variant->extinction.types;
    return types == type_bit(NO_TYPE) || __builtin_popcountll(types & w->variant->types) == 1;
}

/* The types that a side's piece can become in one move. */
static Types successors(const IniWriter *w, int side, int type)
{
    const Variant *variant = w->variant;
    Types types = type_bit(variant->pieces[type].promoted);
    if (promoting_sides(w, type) >> side & 1)
        types |= variant->promotion.choices[side];
    FOR_EACH_TYPE (former,
                   variant->promotion.demotion || variant->drops.from_captures ? variant->types : 0)
        types |= variant->pieces[former].promoted == type ? type_bit(former) : 0;
    return types & variant->types;
}

/* The most pieces of some types that a side can come to have. */
static int most_of(const IniWriter *w, int side, Types types)
{
    const Variant *variant = w->variant;
    Types sources = types;
    for (Types before = 0; before != sources;) {
        before = sources;
        FOR_EACH_TYPE (type, variant->types)
            sources |= successors(w, side, type) & sources ? type_bit(type) : 0;
    }
    if (variant->drops.unlimited || variant->drops.two_boards || variant->captures.flip)
        return LONGEST_SIDE * LONGEST_SIDE;
    const int own = ini_start_count(variant, &w->start, side, sources);
    const int theirs = ini_start_count(variant, &w->start, 1 - side, sources);
    const bool can_gain = variant->drops.from_captures && theirs > variant->extinction.count + 1;
    return own + (can_gain ? theirs : 0);
}

static bool are_always_guarded(const IniWriter *w)
{
    const Variant *variant = w->variant;
    const Types types = variant->extinction.types & (variant->types | type_bit(NO_TYPE));
    for (int side = WHITE; side <= BLACK; side++)
        for (int type = NO_TYPE; type < TYPE_COUNT; type++)
            if (types & type_bit(type) &&
                most_of(w, side, types_meant(w, type_bit(type))) > variant->extinction.count + 1)
                return false;
    return true;
}

static bool each_side_has_one_type(const IniWriter *w)
{
    int counts[2] = {0};
    FOR_EACH_TYPE (type, guarded_types(w) | (w->variant->types & type_bit(TYPE_KING)))
        for (int side = WHITE; side <= BLACK; side++)
            counts[side] += most_of(w, side, type_bit(type)) > 0;
    return counts[WHITE] <= 1 && counts[BLACK] <= 1;
}

/* Whether a side loses just when the opponent captures its last piece of one type. */
static bool loses_by_capture(const IniWriter *w)
{
    const Variant *variant = w->variant;
    const Types types = variant->extinction.types & variant->types;
    bool stays = true;
    FOR_EACH_TYPE (type, types)
        for (int side = WHITE; side <= BLACK; side++)
            stays &= !successors(w, side, type) &&
                     ini_start_count(variant, &w->start, side, types) &&
                     !w->start.hands[side][type] &&
                     (!variant->castling.allowed || variant->castling.king[side] == type ||
                      !(variant->types & type_bit(variant->castling.king[side])));
    return stays && variant->extinction.value == VALUE_LOSS && has_one_type(w) && types &&
           !variant->extinction.count && !variant->extinction.opponent_count &&
           !variant->extinction.claim && !variant->captures.blast &&
           !(variant->captures.petrified & types) && !variant->captures.flip &&
           !variant->drops.allowed;
}

static Royals royals_form(const IniWriter *w)
{
    const Variant *variant = w->variant;
    const bool has_king = variant->types & type_bit(TYPE_KING);
    if (!(guarded_types(w) & ~type_bit(TYPE_KING)))
        return !has_king && !variant->extinction.pseudo_royal && loses_by_capture(w)
                   ? ROYALS_CAPTURE
                   : ROYALS_KING;
    if (!variant->extinction.count && has_one_type(w) && !has_king)
        return ROYALS_LAST;
    if (are_always_guarded(w))
        return ROYALS_ALL;
    return !variant->extinction.count && each_side_has_one_type(w) ? ROYALS_LAST : ROYALS_TESTED;
}

void find_royals_form(IniWriter *w)
{
    const Variant *variant = w->variant;
    w->royals = royals_form(w);
    /* One that would turn to stone never captures. */
    FOR_EACH_TYPE (type, guarded_types(w) & variant->captures.petrified)
        memset(w->gaits[type].range[USE_CAPTURE], 0, sizeof w->gaits[type].range[USE_CAPTURE]);
}

bool is_royal_type(const IniWriter *w, int type)
{
    return type == TYPE_KING || (w->royals != ROYALS_KING && w->royals != ROYALS_TESTED &&
                                 types_meant(w, w->variant->extinction.types) & type_bit(type));
}

/* ---- Guarding by tests ---- */

/* A side that is left without a move by such a test is mated. */
static void write_guard(IniWriter *w, const char *name, const char *applies,
                        const char *is_attacked)
{
    static const char *const verdicts[] = {"draw", "win", "lose", "draw"};
    open_pieces(w, type_bit(NO_TYPE));
    write_rule(w, phrase(w, "forbid %s", name), phrase(w, "%s, after %s", applies, is_attacked),
               "");
    write_law(w, phrase(w, "%s %s at stalemate", verdicts[w->variant->end.checkmate], name),
              phrase(w, "turn friend, %s, %s", applies, is_attacked));
}

static void write_tested_royals(IniWriter *w)
{
    if (w->variant->captures.blast)
        decline_key(w, "extinctionPseudoRoyal", "with blastOnCapture, for this many pieces");
    FOR_EACH_TYPE (type, guarded_types(w) & ~type_bit(TYPE_KING)) {
        const char *own = state_of(w, "friend", type_bit(type));
        const char *name = phrase(w, "exposed-%s", kind_with(w, type, BORN)->name);
        write_set(w, name, phrase(w, "%s and observed by enemy", own));
        write_guard(w, name, phrase(w, "count %s <= %d", own, w->variant->extinction.count + 1),
                    phrase(w, "count %s > 0", name));
    }
}

static void write_duple_check(IniWriter *w)
{
    const char *own = state_of(w, "friend", guarded_types(w));
    write_set(w, "unattacked", phrase(w, "%s and not observed by enemy", own));
    write_guard(w, "duple-check", phrase(w, "count %s > 1", own), "count unattacked = 0");
}

/* A lone royal stays guarded through the move that turns another piece into a second. */
static void write_guard_while_turning(IniWriter *w)
{
    const Variant *variant = w->variant;
    const char *own = state_of(w, "friend", guarded_types(w));
    Types turning = 0;
    FOR_EACH_TYPE (type, variant->types & ~guarded_types(w))
        turning |= guarded_types(w) & type_bit(variant->pieces[type].promoted) ? type_bit(type) : 0;
    if (!open_pieces(w, turning))
        return;
    write_set(w, "exposed", phrase(w, "%s and not last to and observed by enemy", own));
    for (int end = 0; end < 2; end++)
        write_rule(w, "forbid exposed",
                   both(w, in_zone(w, end ? "to" : "here", "promotion", variant->promotion.region),
                        phrase(w, "count %s = 1, after count exposed > 0", own)),
                   "");
}

/* ---- Rules of the king ---- */

/* Kings that face each other on a file must be parted by the next move, unless it is a pass. */
static void write_bikjang(IniWriter *w)
{
    write_set(w, "between-kings", "chain vW empty touching king = 2");
    open_pieces(w, type_bit(NO_TYPE));
    write_rule(w, "forbid bikjang",
               "count between-kings > 0, after not last pass, after count between-kings > 0", "");
    write_law(w, "safe bikjang", "last pass, count between-kings > 0");
}

static void write_king_rules(IniWriter *w)
{
    const Variant *variant = w->variant;
    open_pieces(w, type_bit(TYPE_KING));
    if (variant->flying_general)
        write_rule(w, "rule facing each W  ride (0,1) to other", "other enemy king",
                   "do move to other");
    if (variant->makpong) {
        write_set(
            w, "checkers",
            phrase(w, "%s and observing friend king", state_of(w, "enemy", type_bit(NO_TYPE))));
        write_rule(w, "forbid flight", "check, to not in checkers", "");
        write_rule(w, "forbid flight", "check, count checkers > 1", "");
    }
    if (variant->bikjang)
        write_bikjang(w);
    open_pieces(w, type_bit(NO_TYPE));
    if (!variant->checking)
        write_rule(w, "forbid check", "after check enemy", "");
}

void write_royalty(IniWriter *w)
{
    const Variant *variant = w->variant;
    const bool guards = w->royals == ROYALS_ALL || w->royals == ROYALS_LAST;
    if (w->royals == ROYALS_LAST || w->royals == ROYALS_CAPTURE)
        write_law(w, w->royals == ROYALS_LAST ? "royalty check last" : "royalty capture last", "");
    if (guards && variant->captures.blast)
        write_law(w, "safe touching each K",
                  phrase(w, "(0,1) %s", state_of(w, "enemy", guarded_types(w))));
    if (w->royals == ROYALS_TESTED)
        write_tested_royals(w);
    if (w->royals == ROYALS_LAST)
        write_guard_while_turning(w);
    if (variant->extinction.duple_check && (w->royals == ROYALS_LAST || w->royals == ROYALS_TESTED))
        write_duple_check(w);
    if (variant->types & type_bit(TYPE_KING))
        write_king_rules(w);
}
