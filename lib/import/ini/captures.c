/* What a move does to the pieces around it: explosions, turning to stone, and flipping. */
#include "import/ini/writer.h"

static void write_blast(IniWriter *w)
{
    const Variant *variant = w->variant;
    const Types immune = types_meant(w, variant->captures.blast_immune);
    const Types hit = variant->types & ~immune & ~type_bit(TYPE_PAWN);
    const char *spared = kinds_of(w, variant->types & ~hit);
    const char *target = "to+(0,1) occupied";
    if (spared || w->has_walls)
        target = phrase(w, "%s and not%s%s%s", target, spared ? " " : "", spared ? spared : "",
                        w->has_walls ? " wall" : "");
    if (open_pieces(w, capturing_types(w) & ~immune & ~variant->captures.petrified))
        write_rule(w, "also explode", "capturing", "do capture here");
    if (!hit || (immune && !open_pieces(w, capturing_types(w))))
        return;
    if (variant->captures.petrified)
        open_pieces(w, capturing_types(w));
    if (variant->captures.petrify_blast)
        write_rule(w, "also blast each K", phrase(w, "capturing, %s and not here", target),
                   "do put neutral wall at to+(0,1)");
    else
        write_rule(w, "also blast each K",
                   phrase(w, "capturing, %s%s", target, petrifying_types(w) ? " and not here" : ""),
                   "do capture to+(0,1)");
}

Types petrifying_types(const IniWriter *w)
{
    const Variant *variant = w->variant;
    const Types immune =
        variant->captures.blast ? types_meant(w, variant->captures.blast_immune) : 0;
    return capturing_types(w) & variant->captures.petrified & ~immune;
}

static void write_flips(IniWriter *w)
{
    const int rule = w->variant->captures.flip;
    const char *enemy = state_of(w, "enemy", type_bit(NO_TYPE));
    const char *is_enemy = phrase(w, "to+(0,1) %s", enemy), *turn = "do convert to+(0,1) to friend";
    open_pieces(w, type_bit(NO_TYPE));
    if (rule == ENCLOSING_REVERSI)
        write_rule(
            w, phrase(w, "also flip each K\n    ride (0,1) from to over %s min 2 to anchor", enemy),
            "anchor friend", "do convert passed anchor to friend");
    if (rule == ENCLOSING_ATAXX)
        write_rule(w, "also flip each K", is_enemy, turn);
    if (rule == ENCLOSING_QUADWRANGLE) {
        write_rule(w, "also flip each K", both(w, "here friend", is_enemy), turn);
        write_rule(w, "also flip each K",
                   both(w, both(w, "here empty", is_enemy), "here beside K friend"), turn);
    }
}

void write_capture_effects(IniWriter *w)
{
    const Variant *variant = w->variant;
    if (variant->captures.must && open_pieces(w, capturing_types(w)))
        write_rule(w, "compulsory capture", "capturing", "");
    FOR_EACH_TYPE (type, variant->captures.mutually_immune & capturing_types(w)) {
        open_pieces(w, type_bit(type));
        write_rule(w, "forbid immune", phrase(w, "to enemy %s", kinds_of(w, type_bit(type))), "");
    }
    if (variant->captures.blast && capturing_types(w))
        write_blast(w);
    if (open_pieces(w, petrifying_types(w)))
        write_rule(w, "also petrify", "capturing", "do become wall, convert to neutral");
    write_flips(w);
}
