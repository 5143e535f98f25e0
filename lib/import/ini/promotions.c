/* Promotion: a pawn's choice of types, and a piece's turning over as in shogi. */
#include "import/ini/writer.h"

unsigned promoting_sides(const IniWriter *w, int type)
{
    if (type == TYPE_KING)
        return 0;
    return type == TYPE_PAWN ? BOTH_SIDES : sides_with(w->variant->promotion.pawns, type);
}

static const char *below_limit(IniWriter *w, int type)
{
    const int limit = w->variant->pieces[type].limit;
    return limit ? phrase(w, "count friend %s < %d", kinds_of(w, type_bit(type)), limit) : "";
}

static const char *in_promotion(IniWriter *w, const char *point, unsigned sides)
{
    static const char *const names[] = {"", "white-promotion", "black-promotion", "promotion"};
    return in_zone(w, point, names[sides], regions_for(w->variant->promotion.region, sides));
}

/* A capture en passant never promotes, nor does one that turns the piece to stone. */
static void write_promotion(IniWriter *w, const IniKind *kind, const char *head, const char *tests)
{
    const Variant *variant = w->variant;
    const bool takes_in_passing =
        kind->type == TYPE_PAWN || sides_with(variant->pawns.passant_types, kind->type);
    const bool petrifies = petrifying_types(w) & type_bit(kind->type);
    if (!petrifies && (!takes_in_passing ||
                       regions_are_empty(regions_and(w->passant, variant->promotion.region)))) {
        write_rule(w, head, tests, "");
        return;
    }
    write_rule(w, head, both(w, tests, petrifies ? NULL : "to enemy"), "");
    write_rule(w, head, both(w, tests, "not capturing"), "");
}

/* The names of the choices without a limit that just these sides have. */
static const char *free_choices(IniWriter *w, unsigned pawn_sides, unsigned sides)
{
    Buffer names = {0};
    for (int type = TYPE_COUNT - 1; type >= TYPE_PAWN; type--)
        if (w->variant->types & type_bit(type) && !w->variant->pieces[type].limit &&
            (sides_with(w->variant->promotion.choices, type) & pawn_sides) == sides)
            buffer_printf(&names, " %s", promoted_kind(w, type)->name);
    return phrase_from(w, &names);
}

static void write_pawn_promotions(IniWriter *w, const IniKind *kind, unsigned pawn_sides)
{
    const Variant *variant = w->variant;
    bool must = variant->promotion.pawns_must;
    for (unsigned sides = BOTH_SIDES; sides; sides--) {
        const char *choices = free_choices(w, pawn_sides, sides);
        const bool says_must = must && sides == pawn_sides;
        if (!*choices)
            continue;
        write_promotion(w, kind, phrase(w, "%spromote to%s", says_must ? "" : "may ", choices),
                        in_promotion(w, "to", sides));
        must &= !says_must;
    }
    FOR_EACH_TYPE (type, variant->types) {
        const unsigned sides = sides_with(variant->promotion.choices, type) & pawn_sides;
        if (sides && variant->pieces[type].limit)
            write_promotion(w, kind, phrase(w, "may promote to %s", promoted_kind(w, type)->name),
                            both(w, in_promotion(w, "to", sides), below_limit(w, type)));
    }
    if (must)
        write_promotion(w, kind, "must promote", in_promotion(w, "to", pawn_sides));
}

/* A pawn promotes as a move of its own, where it stands or by a step of the new piece, and may
 * then neither attack nor give check. */
static void write_sittuyin_promotion(IniWriter *w, int type, const char *tests)
{
    Buffer buffer = {0};
    const bool is_leaper = gait_write_steps(&w->gaits[type], &buffer);
    const char *steps = phrase_from(w, &buffer), *enemy = state_of(w, "enemy", type_bit(NO_TYPE));
    const char *become = phrase(w, "do become %s", promoted_kind(w, type)->name);
    if (!is_leaper) {
        decline_key(w, "sittuyinPromotion", "for a piece that does more than leap");
        return;
    }
    write_rule(w, "rule promotion",
               both(w, tests, phrase(w, "here not beside %s %s", steps, enemy)), become);
    write_rule(w, phrase(w, "rule promotion each %s", steps),
               both(w, tests, phrase(w, "(0,1) empty and not beside %s %s", steps, enemy)),
               phrase(w, "%s, move to (0,1)", become));
}

static void write_sittuyin_promotions(IniWriter *w)
{
    const Variant *variant = w->variant;
    const char *is_last = phrase(w, "count friend %s = 1", kinds_of(w, type_bit(TYPE_PAWN)));
    const size_t length = w->pieces.bytes.count;
    FOR_EACH_TYPE (type, variant->types) {
        const char *allowed =
            both(w, turn_of(sides_with(variant->promotion.choices, type)), below_limit(w, type));
        if (!allowed)
            continue;
        write_sittuyin_promotion(w, type, both(w, in_promotion(w, "here", BOTH_SIDES), allowed));
        write_sittuyin_promotion(w, type, both(w, allowed, is_last));
    }
    if (w->pieces.bytes.count > length && variant->types & type_bit(TYPE_KING))
        write_rule(w, "forbid check for promotion", "after check enemy", "");
}

/* Only a pawn must end in the zone, and it heeds neither the limits nor the other pieces' duty. */
static void write_turning(IniWriter *w, const IniKind *kind, const IniKind *into, const char *tests)
{
    const Variant *variant = w->variant;
    const bool is_pawn = kind->type == TYPE_PAWN;
    const char *head = phrase(w, "%spromote to %s",
                              variant->promotion.pieces_must && !is_pawn ? "" : "may ", into->name);
    const char *ends_there = in_promotion(w, "to", BOTH_SIDES);
    tests = both(w, variant->promotion.on_capture ? "capturing" : "", is_pawn ? "" : tests);
    write_promotion(w, kind, head, both(w, ends_there, tests));
    if (!is_pawn && ends_there && *ends_there)
        write_promotion(w, kind, head, both(w, in_promotion(w, "here", BOTH_SIDES), tests));
}

void write_ini_promotions(IniWriter *w, const IniKind *kind)
{
    const Variant *variant = w->variant;
    const bool is_sittuyin = kind->type == TYPE_PAWN && variant->promotion.sittuyin;
    const IniKind *turned = turned_kind(w, kind->type);
    const size_t length = w->pieces.bytes.count;
    if (kind->type == TYPE_KING)
        return;
    if (turned && !is_sittuyin)
        write_turning(w, kind, turned, below_limit(w, turned->type));
    if (kind->origin == TURNED && variant->promotion.demotion && kind->type != TYPE_PAWN)
        write_turning(w, kind, kind_with(w, kind->former, BORN), "");
    if (!is_sittuyin && promoting_sides(w, kind->type))
        write_pawn_promotions(w, kind, promoting_sides(w, kind->type));
    const bool has_options = w->pieces.bytes.count > length;
    if (is_sittuyin)
        write_sittuyin_promotions(w);
    if (gait_moves(&w->gaits[kind->type]))
        write_rule(w, has_options ? "must promote" : "forbid stranded",
                   both(w, in_zone(w, "to", "dead-end", dead_cells(w, kind->type)),
                        has_options ? "" : "here occupied"),
                   "");
}
