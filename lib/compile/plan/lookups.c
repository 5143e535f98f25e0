/* Turning an entry's routes into lookups. The routes of a rule make one group, or on a long line a
 * chain of gated groups. Groups that read few cells between them then share a lookup. */
#include "compile/plan/plan.h"

enum {
    MOST_BITS = WORDS == 1   ? 12
                : WORDS == 2 ? 10
                             : 9,
    LINK_BITS = WORDS == 4 ? 6 : 8,
    FRUGAL_BITS = 6,
    MOST_GROUPS = 512,
};

static int widest_lookup(const Plan *plan)
{
    return plan->frugal ? FRUGAL_BITS : MOST_BITS;
}

static int widest_link(const Plan *plan)
{
    return plan->frugal ? FRUGAL_BITS : LINK_BITS;
}

static Set cells_read(const Route *route)
{
    return route->empty | route->occupied;
}

static void open_group(Plan *plan, Set gate)
{
    Group group = {gate, NO_CELLS, (int)plan->groups.count, BG_NONE, false};
    if (plan->groups.count == MOST_GROUPS)
        plan_give_up(plan);
    else
        plan_has_room(plan, array_push(&plan->groups, group));
}

static bool group_takes(const Group *group, const Route *route, int most_bits)
{
    return !set_any(group->gate & ~route->empty) &&
           set_count((group->mask | cells_read(route)) & ~group->gate) <= most_bits;
}

static void group_rule(Plan *plan, Route *first, const Route *end)
{
    Set read = NO_CELLS;
    for (const Route *route = first; route < end; route++)
        read |= cells_read(route);
    int most_bits =
        set_count(read) <= widest_lookup(plan) ? widest_lookup(plan) : widest_link(plan);
    open_group(plan, NO_CELLS);
    for (Route *route = first; route < end && plan->status == BG_OK; route++) {
        if (!group_takes(&plan->groups.items[plan->groups.count - 1], route, most_bits))
            open_group(plan, route->empty);
        route->group = (int)plan->groups.count - 1;
        Group *group = &plan->groups.items[route->group];
        group->mask |= cells_read(route) & ~group->gate;
    }
}

/* Each gated group lodges with an ungated one that reads much the same cells, if there is one. */
static void pair_groups(Plan *plan)
{
    FOR_EACH (guest, &plan->groups)
        FOR_EACH (host, &plan->groups) {
            plan->work++;
            if (!set_any(guest->gate) || guest->is_guest)
                break;
            if (!set_any(host->gate) && host->guest == BG_NONE &&
                set_any(host->mask & guest->mask) &&
                set_count(host->mask | guest->mask) <= widest_link(plan) + 1) {
                host->mask |= guest->mask;
                host->guest = guest->merged_into;
                guest->is_guest = true;
            }
        }
}

static bool is_single(const Group *group)
{
    return group->guest == BG_NONE && !group->is_guest;
}

/* Each other group joins the first before it that has room, so that like pieces come to like
 * tables. */
static void merge_groups(Plan *plan, Routes *routes)
{
    FOR_EACH (group, &plan->groups)
        for (Group *host = plan->groups.items; host < group; host++) {
            plan->work++;
            if (host->merged_into == host - plan->groups.items && is_single(host) &&
                is_single(group) && !set_any(host->gate ^ group->gate) &&
                set_count(host->mask | group->mask) <= widest_lookup(plan)) {
                host->mask |= group->mask;
                group->merged_into = host->merged_into;
                break;
            }
        }
    FOR_EACH (route, routes)
        route->group = plan->groups.items[route->group].merged_into;
}

static uint64_t hash_set(uint64_t hash, Set set)
{
    for (int i = 0; i < WORDS; i++)
        hash = hash_mix(hash, set_word(set, i));
    return hash;
}

static void fill_route(const Lookup *lookup, const Route *route, Set *table)
{
    size_t base = lookup_index(lookup, route->occupied);
    size_t unread = lookup_index(lookup, ~cells_read(route)), some = 0;
    Set to = set_of(route->to);
    do {
        table[base | some] |= to;
        some = (some - unread) & unread;
    } while (some);
}

static Lookup lookup_of(Set mask)
{
    Lookup lookup = {.mask = mask};
#if WORDS > 1
    for (int i = 1; i < WORDS; i++)
        lookup.shifts[i] =
            (uint8_t)(lookup.shifts[i - 1] + __builtin_popcountll(set_word(mask, i - 1)));
#endif
    return lookup;
}

/* The table of the routes of a group and a guest. Equal tables of one origin are made once. */
static const Set *tabulate(Plan *plan, const Routes *routes, int group, int guest)
{
    Set mask = plan->groups.items[group].mask;
    uint64_t key = hash_set(0, mask);
    FOR_EACH (route, routes)
        if (route->group == group || route->group == guest)
            key +=
                hash_set(hash_set((uint64_t)route->to << 32, route->empty & mask), route->occupied);
    plan->work += (routes->count + plan->known_tables.count) / 8;
    FOR_EACH (known, &plan->known_tables)
        if (known->key == key)
            return known->table;
    Lookup lookup = lookup_of(mask);
    Set *table = plan_alloc(plan, NULL, (size_t)1 << set_count(mask), sizeof *table);
    FOR_EACH (route, routes)
        if (table && (route->group == group || route->group == guest))
            fill_route(&lookup, route, table);
    plan_has_room(plan, array_push(&plan->known_tables, (KnownTable){key, table}));
    return table;
}

static bool has_link(const Plan *plan, int index)
{
    const Group *group = &plan->groups.items[index];
    return group->merged_into == index && !group->is_guest;
}

static Link link_of(Plan *plan, const Routes *routes, int index)
{
    const Group *group = &plan->groups.items[index];
    Link link = {
        group->gate, lookup_of(group->mask), {tabulate(plan, routes, index, group->guest)}};
    if (group->guest != BG_NONE) {
        link.gate = plan->groups.items[group->guest].gate;
        link.tables[1] = tabulate(plan, routes, index, BG_NONE);
    }
    return link;
}

/* The lookups of the groups after the first. */
static const Link *link_groups(Plan *plan, const Routes *routes)
{
    size_t count = 0;
    for (int i = 1; i < (int)plan->groups.count; i++)
        count += has_link(plan, i);
    Link *links = count ? plan_alloc(plan, NULL, count + 1, sizeof *links) : NULL, *link = links;
    for (int i = 1; link && i < (int)plan->groups.count; i++)
        if (has_link(plan, i))
            *link++ = link_of(plan, routes, i);
    return links;
}

Chain plan_chain(Plan *plan, Routes *routes)
{
    plan->groups.count = 0;
    open_group(plan, NO_CELLS);
    for (size_t first = 0, end = 0; first < routes->count; first = end) {
        while (end < routes->count && routes->items[end].rule == routes->items[first].rule)
            end++;
        group_rule(plan, &routes->items[first], &routes->items[end]);
    }
    Chain chain = {0};
    if (plan->status == BG_OK) {
        pair_groups(plan);
        merge_groups(plan, routes);
        chain.lookup = lookup_of(plan->groups.items[0].mask);
        chain.table = tabulate(plan, routes, 0, BG_NONE);
        chain.links = link_groups(plan, routes);
    }
    routes->count = 0;
    return chain;
}
