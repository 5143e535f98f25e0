/* What the generator's first pass can do: for one entry, by its lookup or rays alone; and for all
 * the pieces of a kind at once, by shifts. */
#include "compile/compiler.h"
#include "rules/formula.h"

#include <string.h>

/* ---- One entry ---- */

static bool needs_last_move(Program program)
{
    for (size_t i = 0; i < program.count; i++) {
        const Node *node = &program.nodes[i];
        if (node->type == NODE_LEAF)
            return false;
        if (node->type == NODE_TEST && test_depth(node->question->test))
            i += node->under;
    }
    return true;
}

/* The first cell on which a route needs another side's piece, or BG_NONE. */
static Cell prey_of(const Routes *route)
{
    for (int i = 0; i < route->depth; i++)
        for (int n = 0; n < route->depth; n++) {
            const Node *foreign = route->path[i], *filled = route->path[n];
            if (node_reads_state(foreign) && node_reads_state(filled) &&
                foreign->cell == filled->cell && foreign->match->own == NO && !filled->match->empty)
                return foreign->cell;
        }
    return BG_NONE;
}

/* A long program of compounds that all capture is worth a lookup, which mostly saves running it. */
static const Lookup *plan_prey(Compiler *compiler, const Entry *entry)
{
    enum { LONG_PROGRAM = 8 };
    Need *needs =
        compiler->tables->words > LOOKUP_WORDS || entry->compounds.count < LONG_PROGRAM
            ? NULL
            : compiler_alloc(compiler, &compiler->scratch, entry->all.count, sizeof *needs);
    size_t count = 0;
    Routes routes;
    for (routes_of(&routes, entry->all); needs && routes_next(&routes);) {
        if (routes.leaf->leaf->is_word)
            continue;
        Need *need = &needs[count++];
        if ((need->target = prey_of(&routes)) == BG_NONE)
            return NULL;
        for (int i = 0; i < routes.depth; i++)
            if (routes.path[i]->type == NODE_EMPTY)
                bits_add(need->empty, routes.path[i]->cell);
    }
    return count ? plan_lookups(compiler, needs, count) : NULL;
}

static const uint64_t *list_prey_trees(Compiler *compiler, Program compounds)
{
    const size_t words = (size_t)compiler->tables->words;
    uint64_t *trees =
        compiler_alloc(compiler, &compiler->scratch, compounds.count * words, sizeof *trees);
    size_t count = 1;
    Routes routes;
    const Node *root = compounds.nodes;
    for (routes_of(&routes, compounds); trees && routes_next(&routes); root = routes.path[0]) {
        count += routes.path[0] != root;
        bits_add(&trees[(count - 1) * words], prey_of(&routes));
    }
    return trees ? compiler_keep(compiler, trees, count * words * sizeof *trees) : NULL;
}

static bool steps_need_capture(Steps steps)
{
    for (size_t i = 0; i < steps.count; i += 1 + steps.items[i].under) {
        const SetStep *step = &steps.items[i];
        if (step->type != STEP_SHIFT || step->number || step->node.match->empty)
            return false;
    }
    return true;
}

static bool targets_are_simple(const Compiler *compiler, const Targets *targets)
{
    if (compiler->tables->words <= LOOKUP_WORDS)
        return true;
    for (size_t i = 0; i < targets->program.count; i++) {
        NodeType type = targets->program.nodes[i].type;
        if (type != NODE_RAY && type != NODE_EMPTY && type != NODE_OCCUPIED)
            return false;
    }
    return true;
}

static void add_word_targets(const Entry *entry, uint64_t *cells)
{
    for (size_t i = 0; i < entry->all.count; i++)
        if (entry->all.nodes[i].type == NODE_LEAF && entry->all.nodes[i].leaf->is_word)
            bits_add(cells, entry->all.nodes[i].leaf->target);
}

static bool every_capture_is_unsure(const Compiler *compiler, const Entry *entry)
{
    const Steps steps = entry->groups->steps;
    uint64_t all[LOOKUP_WORDS] = {0};
    add_word_targets(entry, all);
    return steps.count == 1 && steps.items->found == FOUND_UNSURE &&
           steps.items->node.match == compiler->occupancy[1] &&
           memcmp(all, steps.items->mask, (size_t)compiler->tables->words * sizeof *all) == 0;
}

/* Whether steps ask nothing, and only sort the targets among the group's variants. */
static bool steps_only_choose(const Compiler *compiler, const Group *group)
{
    FOR_EACH (step, &group->steps)
        if (step->type != STEP_FIND ||
            (step->number < FOUND_OPTIONS && step->number != FOUND_FORBIDDEN &&
             step->number != FOUND_NEEDS_OPTION))
            return false;
    for (int i = 0; i < group->option_count; i++)
        if (group->options[i].change != CHANGE_MOVES ||
            compiler->forms[group->options[i].form].takes)
            return false;
    return true;
}

static uint64_t found_by(const Group *group, int found, int word)
{
    FOR_EACH (step, &group->steps)
        if (step->number == found)
            return step->mask[word];
    return 0;
}

/* False if they could give more words than the board has room for cells. */
static bool plan_choices(Compiler *compiler, const Subject *subject, Entry *entry)
{
    const Group *group = entry->groups;
    const int words = compiler->tables->words;
    uint64_t all[LOOKUP_WORDS] = {0};
    add_word_targets(entry, all);
    Choice choices[MOST_OPTIONS + 1];
    size_t count = 0;
    int most = 0;
    for (int option = 0; option <= group->option_count; option++) {
        const bool is_own = option == group->option_count;
        uint64_t targets[LOOKUP_WORDS] = {0};
        int size = 0;
        for (int i = 0; i < words; i++) {
            targets[i] = is_own ? all[i] & ~found_by(group, FOUND_NEEDS_OPTION, i)
                                : found_by(group, FOUND_OPTIONS + option, i);
            targets[i] &= ~found_by(group, FOUND_FORBIDDEN, i);
            size += count_bits(targets[i]);
        }
        const Variant variant = is_own ? group->variant : group->options[option];
        choices[count] = (Choice){word_of(variant.form, subject->origin, 0),
                                  compiler_keep_set(compiler, targets)};
        count += size > 0;
        most += size;
    }
    entry->choices.items = compiler_keep(compiler, choices, count * sizeof *choices);
    entry->choices.count = count;
    return most <= 64 * words;
}

/* Whether steps do no more than sort the targets among variants that pins judge, which between them
 * give no more words than the board has room for cells. */
static bool steps_only_sort(const Compiler *compiler, const Entry *entry)
{
    const Group *group = entry->groups;
    FOR_EACH (step, &group->steps)
        if (step->found == FOUND_COMPULSORY || step->found == FOUND_COMPOUND ||
            step->found == FOUND_UNSURE)
            return false;
    for (int i = 0; i < group->option_count; i++)
        if (group->options[i].change == CHANGE_OTHER)
            return false;
    const int words = compiler->tables->words;
    uint64_t all[LOOKUP_WORDS] = {0};
    add_word_targets(entry, all);
    return bitset_count(all, words) * (group->option_count + 1) <= 64 * words;
}

/* What there is to an entry's words besides the targets of its one group. */
static unsigned more_words(Compiler *compiler, const Subject *subject, Entry *entry)
{
    const Group *group = entry->groups;
    const Form *form = &compiler->forms[group->variant.form];
    if (!targets_are_simple(compiler, &group->targets) || form->takes ||
        compiler->game->kinds[subject->kind].carried)
        return MORE_WORDS;
    if (!form->moves || group->variant.change != CHANGE_MOVES)
        return group->steps.count || compiler->tables->royals.count ? MORE_WORDS
               : form->moves                                        ? 0
                                                                    : MORE_IF_RIVALS;
    if (!group->steps.count || compiler->tables->words > LOOKUP_WORDS)
        return group->steps.count ? MORE_WORDS : 0;
    if (steps_need_capture(group->steps))
        return MORE_IF_CAPTURING | (every_capture_is_unsure(compiler, entry) ? MORE_UNSURE : 0);
    if (steps_only_choose(compiler, group) && plan_choices(compiler, subject, entry))
        return MORE_CHOICES;
    if (group->only_forbids)
        return MORE_FORBIDS;
    return steps_only_sort(compiler, entry) ? MORE_OPTIONS : MORE_WORDS;
}

/* Whether the generator may leave the piece out by its kind, which the entry does not show. */
static bool is_masked(const Subject *subject)
{
    const Army *army = subject->army;
    return army->gates.count || kind_list_has(army->idle, subject->kind) ||
           kind_list_has(army->followers, subject->kind);
}

/* Gives none if rules of two names have a target in common. */
static void plan_namings(Compiler *compiler, const Subject *subject, Entry *entry)
{
    enum { MOST_NAMINGS = 8 };
    Naming namings[MOST_NAMINGS];
    uint64_t targets[MOST_NAMINGS][LOOKUP_WORDS] = {{0}}, all[LOOKUP_WORDS] = {0};
    size_t count = 0;
    for (size_t i = 0; i < entry->all.count; i++) {
        const Leaf *leaf = entry->all.nodes[i].leaf;
        if (entry->all.nodes[i].type != NODE_LEAF || !leaf->is_word)
            continue;
        const char *rule = leaf_rule(compiler, subject, leaf)->name;
        size_t at = 0;
        while (at < count && strcmp(namings[at].rule, rule) != 0)
            at++;
        if (at == MOST_NAMINGS || leaf->amendments ||
            bits_have(all, leaf->target) != bits_have(targets[at], leaf->target))
            return;
        namings[at].rule = rule;
        count += at == count;
        bits_add(targets[at], leaf->target);
        bits_add(all, leaf->target);
    }
    for (size_t i = 0; i < count; i++)
        namings[i].targets = compiler_keep_set(compiler, targets[i]);
    entry->namings.items = compiler_keep(compiler, namings, count * sizeof *namings);
    entry->namings.count = count;
}

void plan_simple(Compiler *compiler, const Subject *subject, Entry *entry)
{
    if (entry->compounds.count)
        entry->more = compiler->game->last_from && needs_last_move(entry->compounds)
                          ? MORE_AFTER_LAST_MOVE
                          : MORE_COMPOUNDS;
    entry->prey = entry->more == MORE_COMPOUNDS ? plan_prey(compiler, entry) : NULL;
    entry->prey_trees = entry->prey ? list_prey_trees(compiler, entry->compounds) : NULL;
    entry->more |= entry->watch ? MORE_BAR : 0;
    static const uint64_t no_cells[LOOKUP_WORDS];
    const bool has_lookups = compiler->tables->words <= LOOKUP_WORDS;
    entry->simple.tables[0] = no_cells;
    if (!entry->group_count && entry->compounds.count && has_lookups &&
        !compiler->game->kinds[subject->kind].carried)
        return;
    entry->more |= entry->group_count == 1 ? more_words(compiler, subject, entry) : MORE_WORDS;
    if (entry->more & MORE_WORDS)
        return;
    entry->form = word_of(entry->groups->variant.form, subject->origin, 0);
    const Targets *targets = &entry->groups->targets;
    if (targets->lookup)
        memcpy(&entry->simple, targets->lookup, lookup_size(compiler->tables->words));
    entry->more |= has_lookups && targets->program.count ? MORE_IF_PROGRAM : 0;
    entry->more |= targets->filter ? MORE_FILTER : 0;
    if (targets->lookup && entry->groups->variant.form == FORM_PLAIN &&
        !(entry->more & ~(unsigned)(MORE_COMPOUNDS | MORE_AFTER_LAST_MOVE | MORE_IF_PROGRAM)) &&
        !compiler->game->has_stages && !compiler->game->has_alsos && !is_masked(subject))
        plan_namings(compiler, subject, entry);
}

/* ---- Drops ---- */

bool drops_are_simple(const Compiler *compiler, const Army *army)
{
    for (const Drop *drop = army->drops; drop < army->drops + army->drop_count; drop++) {
        if (drop->group_count != 1 || drop->compound_cells || drop->groups->option_count)
            return false;
        const Variant variant = drop->groups->variant;
        const Effect *first = compiler->forms[variant.form].results;
        if (first->type != BG_RESULT_PUT || first->kind != drop->kind ||
            (compiler->game->check &&
             (variant.change != CHANGE_FILLS || compiler->game->safe.count)))
            return false;
    }
    return true;
}

/* ---- Shifts ---- */

enum { MOST_WAYS = 32 };

/* The routes that go by one difference of cell numbers, with one to a cell that must be empty. */
typedef struct {
    int shift, lame; /* from the origin; `lame` is 0 if there is no such cell */
    uint32_t form;
    uint64_t origins[2]; /* for an empty target, and for an occupied one */
} Way;

typedef struct {
    Way items[MOST_WAYS];
    size_t count;
} Ways;

static uint64_t origins_of(const Way *way)
{
    return way->origins[0] | way->origins[1];
}

/* False if there are too many ways, or another already leads from this origin to this target. */
static bool add_way(Ways *ways, Way way)
{
    Way *same = NULL;
    FOR_EACH (known, ways)
        if (known->shift == way.shift && known->lame == way.lame && known->form == way.form)
            same = known;
        else if (known->shift == way.shift &&
                 (known->origins[0] & way.origins[0] || known->origins[1] & way.origins[1]))
            return false;
    if (same) {
        same->origins[0] |= way.origins[0];
        same->origins[1] |= way.origins[1];
    } else if (ways->count < MOST_WAYS) {
        ways->items[ways->count++] = way;
        return true;
    }
    return same;
}

/* False if some word of the entry has no way. */
static bool add_ways(Ways *ways, const Subject *subject, const Entry *entry)
{
    const uint64_t origin = UINT64_C(1) << subject->origin;
    Routes routes;
    Node path[MOST_DEPTH];
    for (routes_of(&routes, entry->all); routes_next(&routes);) {
        const Leaf *leaf = routes.leaf->leaf;
        int modes;
        const int depth = route_to_target(subject, &routes, leaf->target, path, &modes);
        if (leaf->is_word && (!modes || depth > 1 || (depth && path->type != NODE_EMPTY) ||
                              !add_way(ways, (Way){leaf->target - subject->origin,
                                                   depth ? path->cell - subject->origin : 0,
                                                   leaf->form,
                                                   {modes & ON_EMPTY ? origin : 0,
                                                    modes & ON_OCCUPIED ? origin : 0}})))
            return false;
    }
    return true;
}

static int most_used_first(const void *a, const void *b)
{
    const Way *x = a, *y = b;
    const int more = count_bits(origins_of(y)) - count_bits(origins_of(x));
    return more ? more : x->shift - y->shift;
}

static void fill_lane(Shifts *shifts, size_t lane, const Way *way)
{
    const int left = MAX(way->shift, 0), right = MAX(-way->shift, 0);
    shifts->left[lane] = (uint64_t)left;
    shifts->right[lane] = (uint64_t)right;
    shifts->if_empty[lane] = way->origins[0] << left >> right;
    shifts->if_occupied_differs[lane] = (way->origins[0] ^ way->origins[1]) << left >> right;
    shifts->words[lane] = word_of(way->form, 0, 0) - (Word)way->shift * word_of(0, 1, 0);
    if (!way->lame)
        return;
    shifts->lame[lane] = UINT64_MAX;
    shifts->lame_left[lane] = (uint64_t)MAX(way->shift - way->lame, 0);
    shifts->lame_right[lane] = (uint64_t)MAX(way->lame - way->shift, 0);
}

/* False unless the ways that fit in the lanes serve half the cells. */
static bool plan_kind(const Compiler *compiler, const Army *army, int kind, Shifts *shifts)
{
    const unsigned on_capture = MORE_IF_CAPTURING | MORE_UNSURE;
    Ways ways = {.count = 0};
    *shifts = (Shifts){.kind = kind};
    for (Cell cell = 0; cell < compiler->game->cell_count; cell++) {
        const Entry *entry = army->entries[entry_index(compiler->tables, 1, (Piece)kind, cell)];
        const Subject subject = {army->side, kind, cell, .army = army};
        if (entry->more & ~(MORE_AFTER_LAST_MOVE | on_capture) || !add_ways(&ways, &subject, entry))
            continue;
        shifts->origins[0] |= UINT64_C(1) << cell;
        shifts->origins[1] |= (uint64_t) !(entry->more & MORE_AFTER_LAST_MOVE) << cell;
        shifts->only_quiet |= (entry->more & on_capture) != 0;
    }
    qsort(ways.items, ways.count, sizeof *ways.items, most_used_first);
    for (size_t i = 0; i < ways.count; i++)
        if (i < LANES)
            fill_lane(shifts, i, &ways.items[i]);
        else
            shifts->origins[0] &= ~origins_of(&ways.items[i]);
    shifts->origins[1] &= shifts->origins[0];
    return 2 * count_bits(shifts->origins[0]) >= compiler->game->cell_count;
}

void plan_shifts(Compiler *compiler, Army *army)
{
    enum { MOST_KINDS = 3 };
    Shifts all[MOST_KINDS];
    size_t count = 0;
    /* Definitions tend to list the pawns last. */
    for (int kind = compiler->game->kind_count - 1;
         compiler->tables->words == 1 && kind >= 0 && count < MOST_KINDS; kind--)
        count += !compiler->game->kinds[kind].royal && plan_kind(compiler, army, kind, &all[count]);
    army->shifts.items = count ? arena_copy(&compiler->arena, all, count, sizeof *all) : NULL;
    army->shifts.count = army->shifts.items ? count : 0;
    compiler_has_room(compiler, !count || army->shifts.items);
}
