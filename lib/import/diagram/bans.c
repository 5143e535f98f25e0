/* Writes the rules that several types share: bans on trades, gating and baring. */
#include "import/diagram/writer.h"

static bool any_has(const Writer *writer, unsigned trait)
{
    FOR_EACH (type, &writer->diagram->types)
        if (type->traits & trait)
            return true;
    return false;
}

/* Writes a group of the types that have a trait, and says whether there are any. */
static bool write_group(const Writer *writer, const char *name, unsigned trait)
{
    if (!any_has(writer, trait))
        return false;
    buffer_printf(writer->out, "\ngroup %s", name);
    FOR_EACH (type, &writer->diagram->types)
        if (type->traits & trait) {
            write_separator(writer->out, " ", ",\n  ");
            buffer_printf(writer->out, "%s", type->name);
        }
    buffer_printf(writer->out, "\n");
    return true;
}

static void write_protection(const Writer *writer)
{
    if (!any_has(writer, TRAIT_PROTECTED))
        return;
    const bool excused = write_group(writer, "valuable-kinds", TRAIT_VALUABLE);
    write_group(writer, "protected-kinds", TRAIT_PROTECTED);
    buffer_printf(writer->out,
                  "pieces protected-kinds\n"
                  "  forbid protected when victim enemy protected-kinds, after to attacked%s\n",
                  excused ? ",\n    after not last captured valuable-kinds" : "");
}

/* The ban is on the type that was just lost, wherever another of it stands. */
static void write_counter_strike(const Writer *writer)
{
    if (!write_group(writer, "counter-strike-kinds", TRAIT_COUNTER_STRIKE))
        return;
    buffer_printf(writer->out, "pieces all\n");
    FOR_EACH (type, &writer->diagram->types)
        if (type->traits & TRAIT_COUNTER_STRIKE)
            buffer_printf(writer->out,
                          "  forbid counter-strike when victim enemy %s and not last to,\n"
                          "    last captured friend %s, not last mover counter-strike-kinds\n",
                          type->name, type->name);
}

void write_bans(const Writer *writer)
{
    static const char *const groups[] = {"no-trade", "no-trade-0", "no-trade-1", "no-trade-2",
                                         "no-trade-3"};
    write_protection(writer);
    write_counter_strike(writer);
    for (size_t i = 0; i < COUNT_OF(groups); i++)
        if (write_group(writer, groups[i], (unsigned)TRAIT_TRADE << i))
            buffer_printf(writer->out, "pieces %s\n  forbid trade when victim enemy %s\n",
                          groups[i], groups[i]);
}

void write_gating(const Writer *writer)
{
    if (!writer->numbers[SET_AUTO_GATE])
        return;
    buffer_printf(
        writer->out,
        "\nzone gates rank 1\nzone gates rank -1\nzone gated rank 2\n"
        "pieces all\n"
        "  forbid gates when here in gates\n"
        "  forbid gates when to in gates\n"
        "  also gate when here unmoved and in gated, (0,-1) friend do move (0,-1) to here\n");
    FOR_EACH (type, &writer->diagram->types)
        if (item_count(type->betza, 'O'))
            buffer_printf(
                writer->out,
                "pieces %s\n"
                "  also gate-partner for castling each mirror ride (1,0) from to to partner\n"
                "    when (0,-1) off, partner friend, partner+(0,-1) friend\n"
                "    do move partner+(0,-1) to partner\n",
                type->name);
}

/* A bared side has one move in which to bare the other, and so draw. */
void write_baring(const Writer *writer)
{
    if (write_group(writer, "royal-company", TRAIT_COMPANY))
        buffer_printf(writer->out, "draw both-bare when count royal-company = 0\n"
                                   "lose bare when count friend royal-company = 0, turn enemy\n");
}
