/* Building a game's tables. A board of up to 1,024 cells is compiled when the game loads, as far as
 * a budget of work goes. Every other entry is compiled when a position first needs it. */
#include "compile/compile.h"
#include "compile/stages.h"

#include <string.h>

enum {
    MOST_BYTES = 192 << 20,
    MOST_LOADING_BYTES = 40 << 20,
    MOST_LOADING_WORK = 3 << 19,
    MOST_DROP_WORK = 4 << 20,
    MOST_ENTRY_WORK = 1 << 19,
    MOST_LOADED_WORDS = 16,
    MOST_INDEXED_KINDS = 64,
    MOST_SORTED_NODES = 4096,
};

static const Entry walked_entry = {.more = MORE_WORDS, .is_walked = true};
const Entry uncompiled_entry = {.more = MORE_WORDS, .is_walked = true};

/* ---- One entry ---- */

static const Leaf *keep_leaf(Compiler *compiler, const Leaf *leaf)
{
    Leaf *kept = compiler_alloc(compiler, &compiler->arena, 1, sizeof *kept);
    if (!kept)
        return NULL;
    *kept = *leaf;
    kept->sent = leaf->sent ? keep_leaf(compiler, leaf->sent) : NULL;
    return kept;
}

/* Moves an entry's program out of the scratch arena, and picks out its compounds. */
static void keep_programs(Compiler *compiler, Entry *entry)
{
    Node *nodes = compiler_alloc(compiler, &compiler->arena, entry->all.count, sizeof *nodes);
    for (size_t i = 0; nodes && i < entry->all.count; i++) {
        nodes[i] = entry->all.nodes[i];
        if (nodes[i].type == NODE_LEAF)
            nodes[i].leaf = keep_leaf(compiler, nodes[i].leaf);
    }
    entry->all = (Program){nodes, nodes ? entry->all.count : 0};
    entry->has_program = true;
    Routes routes;
    Node path[MOST_DEPTH];
    for (routes_of(&routes, entry->all); compiler_is_ok(compiler) && routes_next(&routes);) {
        if (routes.leaf->leaf->is_word)
            continue;
        for (int i = 0; i < routes.depth; i++)
            path[i] = *routes.path[i];
        const Leaf *sent = routes.leaf->leaf->sent;
        if (sent)
            path[routes.depth] = occupancy_node(compiler, sent->to, true);
        trie_add(&compiler->inner_trie, path, routes.depth + (sent != NULL),
                 (Node){NODE_LEAF, .leaf = sent ? sent : routes.leaf->leaf});
    }
    entry->compounds = compiler_keep_program(compiler, &compiler->inner_trie);
    if (compiler_is_ok(compiler))
        list_deferrals(compiler, entry);
}

/* Without lookups, a program is many times larger than the rays that come of it. */
static bool needs_program(const Compiler *compiler, const Subject *subject, const Entry *entry)
{
    bool needs = compiler->tables->words <= LOOKUP_WORDS || !entry->attacks.is_exact ||
                 compiler->game->kinds[subject->kind].royal;
    for (const Node *node = entry->all.nodes; node && node < entry->all.nodes + entry->all.count;
         node++)
        needs |= node->type == NODE_LEAF &&
                 (!node->leaf->is_word || node->leaf->amendments || compiler->game->has_stages);
    return needs;
}

static void compile_piece(Compiler *compiler, Subject piece, Entry *entry)
{
    const Subject *subject = &piece;
    entry->watch = plan_bar(compiler, subject, entry->all);
    piece.has_bar = entry->watch;
    plan_groups(compiler, subject, entry);
    if (compiler->wants_attacks)
        plan_attacks(compiler, subject, entry);
    else
        entry->attacks.is_exact = true;
    if (needs_program(compiler, subject, entry))
        keep_programs(compiler, entry);
    else
        entry->all = (Program){0};
    if (compiler_is_ok(compiler))
        plan_simple(compiler, subject, entry);
}

/* An entry that passes a limit is walked. Once one passes that on work, so is the rest of its kind.
 */
static bg_status compile_entry(Compiler *compiler, const Subject *subject, Entry *entry)
{
    int kind = subject->kind;
    *entry = walked_entry;
    if ((kind != BG_NONE && kind_set_has(&compiler->too_large, kind)) ||
        compiler_size(compiler) > compiler->most_bytes - compiler->most_bytes / 16)
        return BG_OK;
    compiler->status = BG_OK;
    compiler->work_limit = compiler->work + MOST_ENTRY_WORK;
    Entry compiled = {.all = resolve_rules(compiler, subject)};
    if (subject->piece && !subject->stage && compiler_is_ok(compiler))
        compiled.all = unroll_stages(compiler, subject, compiled.all);
    if (subject->stage && compiled.all.count <= MOST_SORTED_NODES) {
        trie_add_sorted(&compiler->rule_trie, compiled.all);
        compiled.all = compiler_finish_program(compiler, &compiler->rule_trie);
    }
    if (kind != BG_NONE)
        choose_forms(compiler, subject, compiled.all);
    if (compiler_is_ok(compiler) && subject->stage)
        plan_groups(compiler, subject, &compiled);
    if (compiler_is_ok(compiler) && kind != BG_NONE && !subject->piece &&
        compiler->game->has_capturing_drops && compiler->wants_attacks)
        plan_attacks(compiler, subject, &compiled);
    if (compiler_is_ok(compiler))
        subject->piece && !subject->stage ? compile_piece(compiler, *subject, &compiled)
                                          : keep_programs(compiler, &compiled);
    if (compiler_is_ok(compiler) && kind == BG_NONE)
        compiled.watch = plan_watch(compiler, subject->origin, compiled.all);
    arena_reset(&compiler->scratch);
    if (compiler_is_ok(compiler))
        *entry = compiled;
    else if (kind != BG_NONE && compiler->work > compiler->work_limit)
        kind_set_add(&compiler->too_large, kind);
    return compiler->status == BG_ERROR_MEMORY ? BG_ERROR_MEMORY : BG_OK;
}

static bg_status fill_slot(Compiler *compiler, const Subject *subject, EntrySlot *slot)
{
    Entry entry;
    TRY(compile_entry(compiler, subject, &entry));
    const Entry *kept =
        entry.is_walked ? &walked_entry : arena_copy(&compiler->arena, &entry, 1, sizeof entry);
    if (kept)
        atomic_store_explicit(slot, kept, memory_order_release);
    return kept ? BG_OK : BG_ERROR_MEMORY;
}

/* ---- During play ---- */

const Entry *entry_in(bg_position *position, const Subject *subject, EntrySlot *slot)
{
    const Entry *entry = slot_entry(slot);
    if (entry != &uncompiled_entry)
        return entry;
    Compiler *compiler = tables_of(position)->compiler;
    pthread_mutex_lock(&compiler->lock);
    if (*slot == &uncompiled_entry && fill_slot(compiler, subject, slot) != BG_OK)
        position->failure = BG_ERROR_MEMORY;
    entry = *slot;
    pthread_mutex_unlock(&compiler->lock);
    return entry;
}

const Entry *tables_entry(bg_position *position, int side, Cell cell)
{
    const Tables *tables = tables_of(position);
    const Army *army = army_of(position, side);
    const Piece piece = position->slots[cell];
    EntrySlot *slot = &army->entries[entry_index(tables, tables->words, piece, cell)];
    if (slot_entry(slot) != &uncompiled_entry)
        return slot_entry(slot);
    const Subject subject = {
        side, piece_kind(piece), cell,
        piece_facing_as(position->game, side, piece_kind(piece), piece_frame(piece)), .army = army};
    return entry_in(position, &subject, slot);
}

const Entry *tables_safety(bg_position *position, int side, Cell cell)
{
    return entry_in(position, &(Subject){side, BG_NONE, cell, .piece = 0},
                    &army_of(position, side)->safety[cell]);
}

/* ---- At loading ---- */

static bool has_budget(const Compiler *compiler)
{
    return compiler->work < MOST_LOADING_WORK && compiler_size(compiler) < MOST_LOADING_BYTES;
}

/* If the steps of a kind's drops pass a limit, each cell's drops are tried as compounds. */
static bg_status compile_drop(Compiler *compiler, const Army *army, Drop *drop)
{
    const bg_game *game = compiler->game;
    drop->entries = arena_alloc(&compiler->arena, (size_t)game->cell_count, sizeof(Entry));
    uint64_t *every_cell =
        arena_alloc(&compiler->arena, (size_t)compiler->tables->words, sizeof *every_cell);
    if (!drop->entries || !every_cell)
        return BG_ERROR_MEMORY;
    for (Cell cell = 0; cell < game->cell_count; cell++) {
        drop->entries[cell] = walked_entry;
        bits_add(every_cell, cell);
        if (compiler->work < MOST_DROP_WORK)
            TRY(compile_entry(compiler, &(Subject){army->side, drop->kind, cell, .army = army},
                              &drop->entries[cell]));
    }
    compiler->status = BG_OK;
    compiler->work_limit = compiler->work + MOST_DROP_WORK;
    plan_drop(compiler, army, drop);
    arena_reset(&compiler->scratch);
    if (compiler->status != BG_ERROR_LIMIT)
        return compiler->status;
    *drop = (Drop){drop->kind, .entries = drop->entries, .compound_cells = every_cell};
    for (Cell cell = 0; cell < game->cell_count; cell++)
        drop->entries[cell].compounds = drop->entries[cell].all;
    return BG_OK;
}

static bg_status compile_drops(Compiler *compiler, Army *army)
{
    const bg_game *game = compiler->game;
    Drop *drops = arena_alloc(&compiler->arena, (size_t)game->kind_count, sizeof *drops);
    if (!drops)
        return BG_ERROR_MEMORY;
    army->drops = drops;
    for (int kind = 0; kind < game->kind_count; kind++) {
        drops[army->drop_count].kind = kind;
        if (army_may_drop(game, army, kind))
            TRY(compile_drop(compiler, army, &drops[army->drop_count++]));
    }
    army->has_simple_drops = drops_are_simple(compiler, army);
    return BG_OK;
}

static bg_status compile_kind(Compiler *compiler, Army *army, int kind)
{
    const int side = army->side;
    const bg_game *game = compiler->game;
    const Tables *tables = compiler->tables;
    const Frame *carried = game->kinds[kind].carried;
    for (int frame = 0; frame < (carried ? board_lattice(game->board)->frame_count : 1); frame++) {
        Piece piece = piece_facing_as(game, side, kind, (Frame)frame);
        for (Cell cell = 0;
             piece_frame(piece) == frame && cell < game->cell_count && has_budget(compiler); cell++)
            TRY(fill_slot(compiler, &(Subject){side, kind, cell, piece, .army = army},
                          &army->entries[entry_index(tables, tables->words, piece, cell)]));
    }
    return BG_OK;
}

/* In a game with check. */
static void note_if_ordinary(const Compiler *compiler, Army *army)
{
    const bg_game *game = compiler->game;
    const Tables *tables = compiler->tables;
    if (game->side_count != 2 || tables->royals.count != 1)
        return;
    army->guarded = SET_KINDS + game->royal_kind;
    army->foe = tables->next_armies[MAX(army->turn, 0)][1 - army->side];
    army->is_ordinary = !army->gates.count && army->foe->shields && !game->has_capturing_drops;
}

static bool tables_are_plain(const bg_game *game, const Tables *tables)
{
    for (const Army *army = tables->all_armies; army < tables->all_armies + tables->army_count;
         army++) {
        if (!army->is_ordinary || army->drop_count || army->followers.count || army->idle.count)
            return false;
        FOR_EACH (shifts, &army->shifts)
            if (shifts->only_quiet)
                return false;
    }
    return !game->has_stages && !game->safe.count && !game->has_ply_rules && !game->ending_count &&
           !game->compulsions.count;
}

static bool is_observing(const Test *test, void *data)
{
    (void)data;
    return test->type == TEST_OBSERVED;
}

static bg_status compile_all(Compiler *compiler)
{
    const bg_game *game = compiler->game;
    Tables *tables = compiler->tables;
    compiler->work_limit = compiler->work + MOST_LOADING_WORK / 4;
    plan_stages(compiler);
    if (compiler->status == BG_ERROR_MEMORY)
        return BG_ERROR_MEMORY;
    Army *const armies = tables->all_armies, *const end = armies + tables->army_count;
    for (Army *army = armies; army < end; army++)
        TRY(compile_drops(compiler, army));
    if (tables->words > MOST_LOADED_WORDS)
        return BG_OK;
    compiler->work = 0;
    for (int kind = 0; kind < game->kind_count; kind++)
        for (Army *army = armies; army < end; army++)
            TRY(compile_kind(compiler, army, kind));
    for (Army *army = armies; army < end && game->safe.count; army++)
        for (Cell cell = 0; cell < game->cell_count && has_budget(compiler); cell++)
            TRY(fill_slot(compiler, &(Subject){army->side, BG_NONE, cell, .piece = 0},
                          &army->safety[cell]));
    bool is_complete = has_budget(compiler);
    compiler->status = BG_OK;
    for (Army *army = armies; army < end; army++) {
        plan_shifts(compiler, army);
        if (compiler->wants_attacks && game->kind_count <= MOST_INDEXED_KINDS)
            index_attacks(compiler, army);
    }
    tables->fills_are_safe =
        tables->has_last_stages && !game->safe.count && !game->has_capturing_drops;
    for (Army *army = armies; army < end && game->check; army++) {
        note_if_ordinary(compiler, army);
        tables->fills_are_safe = tables->fills_are_safe && attacks_need_only_room(compiler, army);
    }
    tables->is_plain = tables_are_plain(game, tables);
    if (compiler->has_observers)
        index_observers(compiler);
    if (is_complete && !tables->stages)
        compiler_release(compiler);
    return compiler->status == BG_ERROR_MEMORY ? BG_ERROR_MEMORY : BG_OK;
}

/* ---- Setting up ---- */

/* Each width has a generator for any processor, and on x86-64 one that gathers bits. */
#define GENERATORS(family)                                                                         \
    {                                                                                              \
        &family##_1, &family##_2, &family##_4, &family##_16, &family##_64                          \
    }
extern const Generator portable_1, portable_2, portable_4, portable_16, portable_64;
extern const Generator tuned_1, tuned_2, tuned_4, tuned_16, tuned_64;

static const Generator *choose_generator(Compiler *compiler)
{
    int words = compiler->tables->words,
        width = (words > 1) + (words > 2) + (words > 4) + (words > 16);
    const Generator *generator = (const Generator *[])GENERATORS(portable)[width];
    compiler->multiplies = true;
#ifdef __x86_64__
    /* AMD's families 21 and 23 have the instruction that gathers bits, but it is slow. */
    const char *portable_only = getenv("BOARDGRAPH_PORTABLE");
    if ((portable_only && strcmp(portable_only, "1") == 0) || !__builtin_cpu_supports("avx2") ||
        !__builtin_cpu_supports("bmi") || !__builtin_cpu_supports("bmi2") ||
        !__builtin_cpu_supports("popcnt") || __builtin_cpu_is("amdfam15h") ||
        __builtin_cpu_is("amdfam17h"))
        return generator;
    generator = (const Generator *[])GENERATORS(tuned)[width];
    compiler->multiplies = false;
#endif
    return generator;
}

static bool asks_of_attacks_now(const Test *test, void *data)
{
    (void)data;
    return test_asks_of_attacks(test) && !test->after;
}

EntrySlot *new_slots(Compiler *compiler, size_t count)
{
    EntrySlot *slots = compiler_alloc(compiler, &compiler->arena, count, sizeof *slots);
    for (size_t i = 0; slots && i < count; i++)
        atomic_init(&slots[i], &uncompiled_entry);
    return slots;
}

static void set_up_head(Compiler *compiler)
{
    Compiled *head = &compiler->tables->head;
    const Generator *generator = choose_generator(compiler);
    head->evaluator = &generator->evaluator;
    head->make_form = generator->make_form;
    head->failing_endings = generator->failing_endings;
    const int count = game_slot_count(compiler->game);
    uint64_t *factors = compiler_alloc(compiler, &compiler->arena, (size_t)count, sizeof *factors);
    for (int slot = 0; factors && slot < count; slot++)
        factors[slot] = slot_factor(slot);
    head->slot_factors = factors;
}

/* BG_ERROR_LIMIT if even the empty tables pass the budget. */
static bg_status set_up(Compiler *compiler)
{
    const bg_game *game = compiler->game;
    Tables *tables = compiler->tables;
    tables->words = position_words(game);
    const size_t block = (size_t)MAX(KINDS_PER_BLOCK / tables->words, 2);
    tables->row = ((size_t)game->kind_count + block - 1) / block * block;
    size_t slots = entry_index(tables, tables->words, (Piece)game->kind_count, 0);
    for (int kind = 0; kind < game->kind_count; kind++)
        tables->frame_stride = game->kinds[kind].carried ? slots : tables->frame_stride;
    slots *= tables->frame_stride ? (size_t)board_lattice(game->board)->frame_count : 1;
    compiler->work_limit = MOST_DROP_WORK;
    plan_armies(compiler);
    for (Army *army = tables->all_armies; army < tables->all_armies + tables->army_count; army++) {
        army->entries = new_slots(compiler, slots);
        army->safety = new_slots(compiler, game->safe.count ? (size_t)game->cell_count : 0);
    }
    for (int occupied = 0; occupied < 2; occupied++)
        compiler->occupancy[occupied] =
            resolve_match(compiler, &(State){.who = WHO_EMPTY}, occupied, 0);
    plan_endings(compiler);
    tables->head.forms = compiler->forms =
        compiler_alloc(compiler, &compiler->arena, MOST_FORMS, sizeof(Form));
    compiler->slots = calloc((size_t)game_slot_count(game), sizeof(Piece));
    if (!compiler->forms || !compiler_has_room(compiler, compiler->slots))
        return compiler->status;
    for (int slot = game->cell_count; slot < game_slot_count(game); slot++)
        compiler->slots[slot] = INT16_MAX;
    Form *plain = &compiler->forms[compiler->form_count++];
    plain->results[plain->count++].type = BG_RESULT_MOVE;
    plain->moves = plain->is_direct = true;
    plain->dropped = BG_NONE;
    compiler_remember(compiler, plain, sizeof *plain, plain);
    compiler->has_observers = game_any_test(game, is_observing, NULL);
    compiler->wants_attacks =
        game->check || compiler->has_observers || game_any_test(game, asks_of_attacks_now, NULL);
    set_up_head(compiler);
    return compiler->status;
}

/* The tables and their compiler are one allocation. */
typedef struct {
    Tables tables;
    Compiler compiler;
} Whole;

static void free_tables(const Compiled *compiled)
{
    Compiler *compiler = ((const Tables *)compiled)->compiler;
    compiler_release(compiler);
    arena_destroy(&compiler->arena);
    pthread_mutex_destroy(&compiler->lock);
    free((void *)compiled);
}

bg_status compile_game(bg_game *game, bg_error *error)
{
    if (game->cell_count > MAX_GAME_CELLS)
        return BG_OK;
    Whole *whole = calloc(1, sizeof *whole);
    if (!whole)
        return fail_memory(error);
    Compiler *compiler = whole->tables.compiler = &whole->compiler;
    pthread_mutex_init(&compiler->lock, NULL);
    compiler->game = game;
    compiler->tables = &whole->tables;
    compiler->most_bytes =
        MIN((size_t)MOST_BYTES, game->memory_limit - MIN(game->arena.size, game->memory_limit));
    bg_status status = set_up(compiler);
    if (status == BG_OK)
        status = compile_all(compiler);
    if (status != BG_OK) {
        free_tables(&whole->tables.head);
        return status == BG_ERROR_LIMIT ? BG_OK : fail_memory(error);
    }
    static _Atomic uint64_t games;
    whole->tables.head.serial = ++games;
    game->compiled = &whole->tables.head;
    game->free_compiled = free_tables;
    return BG_OK;
}

size_t bg_game_table_size(const bg_game *game)
{
    if (!game->compiled)
        return 0;
    Compiler *compiler = ((const Tables *)game->compiled)->compiler;
    pthread_mutex_lock(&compiler->lock);
    size_t size = compiler->arena.size;
    pthread_mutex_unlock(&compiler->lock);
    return size;
}
