/* Walls: those of the start position, and those that moves put down. */
#include "import/ini/writer.h"

/* A wall that never changes is a hole in the board, which is faster, unless a piece could hop over
 * it or a drop rest on it. Games of flipping are played with any walls that a position has. */
bool needs_wall_piece(const IniWriter *w)
{
    const Variant *variant = w->variant;
    bool is_felt = variant->drops.enclosing != ENCLOSING_NONE || !capturing_types(w);
    FOR_EACH_TYPE (type, variant->types)
        for (Use use = USE_QUIET; use < USES; use++)
            is_felt |= gait_has(&w->gaits[type], use, BY_HOP) ||
                       gait_has(&w->gaits[type], use, BY_SHORT_HOP);
    return variant->walls.rule != WALLS_NONE || variant->captures.petrified & variant->types ||
           (variant->captures.blast && variant->captures.petrify_blast) ||
           (variant->captures.flip == ENCLOSING_ATAXX && !capturing_types(w)) ||
           (is_felt && !region_is_empty(w->start.walls));
}

/* Each rule says so for itself, which is much faster than an amendment. */
bool leaves_trails(const IniWriter *w)
{
    return w->variant->walls.rule == WALLS_PAST && !w->variant->walls.or_move &&
           !w->variant->drops.allowed;
}

static Regions rim_of(const Variant *variant)
{
    const Region files = region_or(region_file(0), region_file(variant->last_file));
    const Region ranks =
        region_or(region_ranks(0, 0), region_ranks(variant->last_rank, LONGEST_SIDE));
    return regions_alike(region_or(files, ranks));
}

/* What a cell must be to take a wall, or NULL. Cells that a blast empties are chosen too early. */
static const char *open_cells(IniWriter *w)
{
    const Variant *variant = w->variant;
    const char *region = and_in_zone(w, "walling", variant->walls.region), *empty = "empty";
    if (!region)
        return NULL;
    if (variant->captures.blast && !variant->walls.or_move) {
        const char *pawns = kinds_of(w, variant->types & type_bit(TYPE_PAWN));
        write_set(w, "cleared", "empty and not last victim and not last to");
        write_set(w, "cleared", "empty and last from");
        if (pawns)
            write_set(w, "cleared", phrase(w, "empty and %s 1 ago and not last to", pawns));
        empty = "empty and in cleared";
    }
    if (variant->walls.rule != WALLS_EDGE)
        return phrase(w, "%s%s", empty, region);
    const char *rim = and_in_zone(w, "rim", rim_of(variant));
    if (rim)
        write_set(w, "shore", phrase(w, "%s%s%s", empty, region, rim));
    write_set(w, "shore", phrase(w, "%s%s and beside W wall", empty, region));
    return "empty and in shore";
}

/* A king must be safe without the wall. */
static const char *king_is_safe(const IniWriter *w)
{
    return w->variant->types & type_bit(TYPE_KING) ? "not check" : "";
}

/* One ride or leap of an arrow, with (0,1) for its direction. */
static void write_shot(IniWriter *w, const char *steps, int range, const char *open)
{
    const char *limit = range == ANY_RANGE ? "" : phrase(w, " max %d", range);
    write_rule(w, phrase(w, "then shoot each %s  ride (0,1)%s to end", steps, limit),
               both(w, phrase(w, "end %s", open), king_is_safe(w)), "do put neutral wall at end");
}

/* Writes the shots of one manner and range, and takes them out of the gait. */
static void write_shots(IniWriter *w, Gait *gait, Manner manner, int range, const char *open)
{
    Gait shots = {0};
    for (int leap = 0; leap < LEAPS; leap++)
        for (int octant = 0; octant < OCTANTS; octant++)
            if (gait->range[USE_QUIET][manner][leap][octant] == range) {
                gait->range[USE_QUIET][manner][leap][octant] = 0;
                shots.range[USE_CAPTURE][BY_LEAP][leap][octant] = 1;
            }
    Buffer steps = {0};
    const bool any = gait_write_steps(&shots, &steps);
    const char *atoms = phrase_from(w, &steps);
    if (any)
        write_shot(w, atoms, range, open);
}

/* A piece has a shot if its first step in some direction is open. */
static void write_need_of_shot(IniWriter *w, int type, const char *open)
{
    const Gait *gait = &w->gaits[type];
    Gait steps = {0};
    for (int leap = 0; leap < LEAPS; leap++)
        for (int octant = 0; octant < OCTANTS; octant++)
            steps.range[USE_CAPTURE][BY_LEAP][leap][octant] =
                gait->range[USE_QUIET][BY_LEAP][leap][octant] ||
                gait->range[USE_QUIET][BY_SLIDE][leap][octant];
    if (gait_has(gait, USE_QUIET, BY_SLIDE) && strstr(open, " in "))
        decline_key(w, "wallingRegion", "for arrows that slide");
    Buffer atoms = {0};
    const bool any = gait_write_steps(&steps, &atoms);
    const char *directions = phrase_from(w, &atoms);
    write_set(w, "room", open);
    if (any)
        write_rule(w, "forbid no-shot", phrase(w, "after to not beside %s in room", directions),
                   "");
}

static void write_arrows(IniWriter *w, const char *open)
{
    FOR_EACH_TYPE (type, w->variant->types) {
        Gait gait = w->gaits[type];
        const bool always_has_a_shot = gait_is_reversible(&gait) && strcmp(open, "empty") == 0;
        open_pieces(w, type_bit(type));
        write_shots(w, &gait, BY_LEAP, 1, open);
        for (int range = 2; range <= ANY_RANGE; range++)
            write_shots(w, &gait, BY_SLIDE, range, open);
        for (Manner manner = BY_LAME_LEAP; manner < MANNERS; manner++)
            if (gait_has(&gait, USE_QUIET, manner))
                decline_key(w, "wallingRule", "for arrows that hop, or leap lamely");
        if (!always_has_a_shot)
            write_need_of_shot(w, type, open);
    }
}

static void write_duck(IniWriter *w, const char *open)
{
    write_rule(w, "then duck", both(w, "count wall = 0", king_is_safe(w)),
               phrase(w, "each cell new %s  do put neutral wall at new", open));
    write_rule(w, "then duck", king_is_safe(w),
               phrase(w, "each cell old wall  each cell new %s  do move old to new", open));
}

static void write_walling(IniWriter *w)
{
    const Variant *variant = w->variant;
    const int rule = variant->walls.rule;
    if (rule == WALLS_PAST) {
        write_rule(w, "forbid no-trail",
                   in_zone(w, "here", "no-walling", regions_not(variant->walls.region)), "");
        return;
    }
    const char *open = open_cells(w);
    if (!open) {
        decline_key(w, "wallingRegion", "with no cell of the board in it");
        return;
    }
    if (rule == WALLS_ARROW) {
        write_arrows(w, open);
        return;
    }
    if (rule == WALLS_DUCK)
        write_duck(w, open);
    else
        write_rule(w, "then wall", king_is_safe(w),
                   phrase(w, "each cell new %s  do put neutral wall at new", open));
    if (rule == WALLS_DUCK || strcmp(open, "empty") == 0)
        return;
    write_set(w, "room", open);
    write_rule(w, "forbid no-room", "count room < 3, after count room = 0", "");
}

void write_walls(IniWriter *w)
{
    const Variant *variant = w->variant;
    const int rule = variant->walls.rule;
    if (!w->has_walls)
        return;
    buffer_printf(&w->pieces, "\npiece wall *\n");
    w->heading = NULL;
    if (rule == WALLS_DUCK || rule == WALLS_ARROW)
        write_rule(w, rule == WALLS_DUCK ? "figure duck yellow" : "figure arrow", "", "");
    if (rule != WALLS_NONE && variant->drops.allowed)
        decline_key(w, "wallingRule", "together with pieceDrops");
    else if (variant->walls.or_move && rule != WALLS_EDGE && rule != WALLS_STATIC && rule)
        decline_key(w, "wallOrMove", "with this wallingRule");
    else if (variant->walls.or_move && rule && open_cells(w))
        write_rule(w, "drop", both(w, phrase(w, "here %s", open_cells(w)), king_is_safe(w)),
                   "do put neutral wall");
    if (open_pieces(w, capturing_types(w)))
        write_rule(w, "forbid wall", "to wall", "");
    if (capturing_types(w) != variant->types)
        open_pieces(w, type_bit(NO_TYPE));
    if (rule != WALLS_NONE && !variant->walls.or_move && !variant->drops.allowed)
        write_walling(w);
}
