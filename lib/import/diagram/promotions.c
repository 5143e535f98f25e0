/* Writes promotions: in the last ranks, and on the cells where a morph asks for them. */
#include "import/diagram/writer.h"

static void write_zone_name(Writer *writer, int depth)
{
    writer->zones[depth] = true;
    if (depth == writer->numbers[SET_ZONE])
        buffer_printf(writer->out, "promotion");
    else
        buffer_printf(writer->out, "last-%d", depth);
}

void write_promotion_zones(Writer *writer)
{
    for (int depth = 1; depth <= MAX_GAME_CELLS; depth++) {
        if (!writer->zones[depth])
            continue;
        buffer_printf(writer->out, "zone ");
        write_zone_name(writer, depth);
        buffer_printf(writer->out, depth == 1 ? " rank %d\n" : " ranks %d..-1\n", -depth);
    }
}

/* Where a type promotes: so many ranks from the end, or by its morph on any rank from `nearest`. */
typedef struct {
    int type;
    bool by_morph;
    int nearest, furthest;
} Place;

static void write_place(Writer *writer, Place place)
{
    buffer_printf(writer->out, " when to in ");
    if (place.by_morph)
        write_morph_zone_name(writer, place.type, OUTCOME_CHOICE);
    else
        write_zone_name(writer, place.furthest);
    if (place.nearest > 1) {
        buffer_printf(writer->out, " and not in ");
        write_zone_name(writer, place.nearest - 1);
    }
    write_exceptions(writer, place.type, !place.by_morph);
}

/* Whether a type that arrives so many ranks from the end has a choice, and not that of staying. */
static bool must_promote(const Diagram *diagram, int type, int rank)
{
    bool may = false;
    FOR_EACH (choice, &diagram->choices) {
        bool offered = rank >= choice->nearest && rank <= choice->furthest;
        if (offered && choice->type == type)
            return false;
        may |= offered;
    }
    return may && rank <= diagram->numbers[SET_ZONE];
}

static bool offered_alike(const Choice *a, const Choice *b, int type)
{
    return !a->from_hand && !b->from_hand && b->type != type && a->nearest == b->nearest &&
           a->furthest == b->furthest;
}

static void write_choices(Writer *writer, int type, bool by_morph)
{
    const Diagram *diagram = writer->diagram;
    FOR_EACH (choice, &diagram->choices) {
        const Choice *end = diagram->choices.items + diagram->choices.count;
        const char *name = type_name(writer, choice->type);
        if (choice->type == type || (!by_morph && choice->nearest > choice->furthest))
            continue;
        buffer_printf(writer->out,
                      choice->from_hand ? "  option recover-%s" : "  may promote to %s", name);
        while (choice + 1 < end && offered_alike(choice, choice + 1, type))
            buffer_printf(writer->out, " %s", type_name(writer, (++choice)->type));
        write_place(writer, (Place){type, by_morph, choice->nearest, choice->furthest});
        if (choice->from_hand)
            buffer_printf(writer->out, " do become %s, take %s", name, name);
        buffer_printf(writer->out, "\n");
    }
}

static void write_duty_on_ranks(Writer *writer, int type)
{
    for (int rank = 1, nearest = 1; rank <= writer->numbers[SET_RANKS]; rank++) {
        if (!must_promote(writer->diagram, type, rank)) {
            nearest = rank + 1;
        } else if (!must_promote(writer->diagram, type, rank + 1)) {
            buffer_printf(writer->out, "  must promote");
            write_place(writer, (Place){type, false, nearest, rank});
            buffer_printf(writer->out, "\n");
        }
    }
}

/* A piece may stay as it is where its own id is offered, which ! denies on the last rank. */
static void write_duty_by_morph(Writer *writer, int type)
{
    const Choice *own = NULL;
    FOR_EACH (choice, &writer->diagram->choices)
        own = choice->type == type ? choice : own;
    if (own && own->nearest == 1)
        return;
    buffer_printf(writer->out, "  must promote");
    write_place(writer, (Place){type, true, 1, 1});
    if (own) {
        buffer_printf(writer->out, ", to in ");
        write_zone_name(writer, 1);
    }
    buffer_printf(writer->out, "\n");
}

static void write_offset_promotion(Writer *writer, int type)
{
    const char *const tests[] = {"here not in promotion, to in promotion",
                                 writer->numbers[SET_HOLDINGS] ? "here in promotion"
                                                               : "here in promotion, capturing"};
    writer->zones[writer->numbers[SET_ZONE]] = true;
    for (size_t i = 0; i < COUNT_OF(tests); i++) {
        buffer_printf(writer->out, "  may promote to %s when %s",
                      type_name(writer, type + writer->numbers[SET_OFFSET]), tests[i]);
        write_exceptions(writer, type, true);
        buffer_printf(writer->out, "\n");
    }
}

static void write_offset_by_morph(const Writer *writer, int type)
{
    const int original = writer->diagram->types.items[type].original;
    buffer_printf(writer->out, "  may promote to %s when to in ",
                  type_name(writer, original + writer->numbers[SET_OFFSET]));
    write_morph_zone_name(writer, type, OUTCOME_OFFSET);
    write_exceptions(writer, type, false);
    buffer_printf(writer->out, "\n");
}

void write_promotions(Writer *writer, int type)
{
    if (morph_has(writer, type, OUTCOME_OFFSET))
        write_offset_by_morph(writer, type);
    if (morph_has(writer, type, OUTCOME_CHOICE)) {
        write_choices(writer, type, true);
        write_duty_by_morph(writer, type);
    }
    if (type >= writer->numbers[SET_MAX_PROMOTE])
        return;
    if (!writer->numbers[SET_OFFSET]) {
        write_choices(writer, type, false);
        write_duty_on_ranks(writer, type);
    } else if (writer->numbers[SET_ZONE]) {
        write_offset_promotion(writer, type);
    }
}
