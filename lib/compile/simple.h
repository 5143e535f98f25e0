/* The first pass over a side's pieces: those whose entry has no more than one set of words,
 * and whose legality pins decide. In most games that is nearly all of them. It gives the rest to a
 * job. */
#pragma once

#include "compile/job.h"

typedef struct {
    bg_position *position;
    const Army *army;
    bool is_plain; /* the tables are, and there is no hook; the C compiler knows this value */
    Set occupied, own;
    Set open;      /* where a piece may go, unless it is the royal */
    unsigned more; /* the reasons for more moves that apply in this position */
    size_t count;  /* of words, unless they are listed */
    Word *out;
    bool has_pins;
    Set compounded; /* the pieces whose words it has added, and which may have compounds too */
    Set capturing;  /* likewise, but for their captures, which deferred results may decide */
    Set near;       /* the pieces that might attack a cell where the royal can go */
    Set unattacked; /* the cells where it has found that the royal may go */
} Pass;

ALWAYS_INLINE Pass pass_begin(bg_position *position, const Army *army, const Record *now, Goal goal,
                              bool is_plain)
{
    const Set occupied = set_at(position, SET_OCCUPIED),
              own = set_at(position, SET_SIDES + now->side);
    const Set open = goal == LIST_CAPTURES ? occupied & ~own : ~own;
    return (Pass){position,
                  army,
                  is_plain,
                  occupied,
                  own,
                  open,
                  .more = reasons_for_more(position->game, now)};
}

/* Without lookups, words are written even where they are only counted. */
ALWAYS_INLINE bool pass_reserve(Pass *pass, Goal goal, bg_moves *moves, Set movers)
{
    if (!lists(goal) && WORDS <= LOOKUP_WORDS)
        return true;
    moves->words.count = 0;
    const size_t pieces = lists(goal) ? (size_t)(set_count(movers) + pass->army->drop_count) : 1;
    if (!array_reserve(&moves->words, pieces * 64 * WORDS + WRITING_SLACK)) {
        pass->position->failure = BG_ERROR_MEMORY;
        return false;
    }
    pass->out = moves->words.items;
    return true;
}

ALWAYS_INLINE void pass_add(Pass *pass, Goal goal, Word word, Word per_cell, Set cells)
{
    if (lists(goal))
        pass->out = write_words(pass->out, word, per_cell, cells);
    else
        pass->count += (size_t)set_count(cells);
}

/* The pieces that the side may move, less those of which a look at the kind is enough. */
ALWAYS_INLINE Set active_pieces(bg_position *position, const Army *army, const Record *now)
{
    Set pieces = movers_of(position, now->side);
    if (RARELY(army->idle.count))
        pieces &= ~pieces_of_kinds(position, army->idle.items, army->idle.count);
    if (RARELY(army->followers.count)) {
        const bool is_known = position->horizon < position->records.count && now->to != BG_NONE;
        position->read_history = true;
        pieces &= ~pieces_of_kinds(position, army->followers.items, army->followers.count) |
                  (is_known ? set_of(now->to) : NO_CELLS);
    }
    return pieces;
}

/* A kind that carries a frame has no simple entry, so the frame does not matter. */
ALWAYS_INLINE const Entry *simple_entry(EntrySlot *entries, const Piece *slots, Cell cell)
{
    return slot_entry(
        &entries[(size_t)piece_kind(slots[(unsigned)cell]) * 64 * WORDS + (unsigned)cell]);
}

/* The order of moves must not depend on which entries have been compiled so far. */
ALWAYS_INLINE const Entry *once_compiled(const Pass *pass, const Army *army, Cell cell,
                                         const Entry *entry)
{
    return RARELY(entry == &uncompiled_entry) ? tables_entry(pass->position, army->side, cell)
                                              : entry;
}

ALWAYS_INLINE void note_if_compounded(Pass *pass, const Entry *entry, Cell from)
{
    if (entry->more & pass->more & (MORE_COMPOUNDS | MORE_AFTER_LAST_MOVE) &&
        may_have_compounds(pass->position, entry, pass->occupied, pass->occupied & ~pass->own))
        set_add(&pass->compounded, from);
}

/* The targets of an entry's words that its lookup leaves to a program. */
OUT_OF_LINE Set program_targets(bg_position *position, const Entry *entry, Cell from)
{
    const int side = position_now(position)->side;
    return run_targets(&(Asker){position, side, from, .attacking = false},
                       entry->groups->targets.program, set_at(position, SET_OCCUPIED),
                       ~set_at(position, SET_SIDES + side));
}

/* ---- An ordinary army's one royal ---- */

/* The other pieces whose attacks an index has in a row. */
ALWAYS_INLINE Set pass_suspects(const Pass *pass, const uint64_t *index, Cell cell)
{
    return ~pass->own & indexed_pieces(pass->position, index, cell);
}

/* Whether a `safe` rule might hold on one of some cells, after any word. */
OUT_OF_LINE bool may_be_safe(bg_position *position, const Army *army, Set cells)
{
    FOR_EACH_BIT (cell, cells) {
        const Watch *watch = safety_in_army(position, army, cell)->watch;
        if (!is_shelter(watch) ||
            set_any(set_load(watch->cells) & cells_matching(position, watch->match)))
            return true;
    }
    return false;
}

/* Finds the pins, of which most positions have none. False if only a job can. */
ALWAYS_INLINE bool pass_pins(Pass *pass, Set royal, Set movers, Pins *pins)
{
    const Cell cell = set_first(royal);
    const Army *foe = pass->army->foe;
    pass->near = pass_suspects(pass, foe->near_origins, cell);
    FOR_EACH_BIT (origin, pass_suspects(pass, foe->origins, cell)) {
        const Set blockers = shield_of(foe->shields, cell, origin) & pass->occupied;
        pins->shields |= set_any(blockers) ? blockers : royal;
        if (!RARELY(!keep_shielding(blockers, movers)))
            continue;
        const Entry *entry = once_compiled(
            pass, foe, origin, simple_entry(foe->entries, pass->position->slots, origin));
        if (!entry->attacks.threats || tables_of(pass->position)->frame_stride ||
            (!pass->is_plain && RARELY(pass->position->game->safe.count) &&
             may_be_safe(pass->position, pass->army, royal)))
            return false;
        pin_by_threats(&(Threatener){pass->position, pins, pass->occupied, movers, foe->side,
                                     origin, cell, true},
                       &entry->attacks);
    }
    return true;
}

/* Narrows where the pieces may go by the pins that bind them all, as a check does. Gives the pieces
 * that other pins name. To capture a royal is legal whatever it leaves attacked. */
ALWAYS_INLINE Set pass_heed_pins(Pass *pass, const Pins *pins, Set movers, Set royals)
{
    Set pinned = NO_CELLS;
    pass->has_pins = true;
    for (const Pin *pin = pins->items; pin < pins->items + pins->count; pin++)
        if (pin->is_exact && !set_any(movers & ~pin->pieces) && !pass->position->game->last_royal)
            pass->open &= ~pin->barred | (royals & ~set_at(pass->position, SET_SIDES + NEUTRAL));
        else
            pinned |= pin->pieces;
    return pinned;
}

/* False, with nothing added, unless lookups tell all. */
ALWAYS_INLINE bool pass_royal(Pass *pass, Goal goal, Set royal)
{
    const Piece *slots = pass->position->slots;
    const Cell from = set_first(royal);
    const Entry *entry = simple_entry(pass->army->entries, slots, from);
    bool has_forbids = false;
    if (entry->more & pass->more) {
        entry = once_compiled(pass, pass->army, from, entry);
        has_forbids =
            entry->more & (MORE_FORBIDS | MORE_IF_CAPTURING) && entry->groups->only_forbids;
        if (entry->more & ~(unsigned)(MORE_COMPOUNDS | MORE_AFTER_LAST_MOVE | MORE_IF_PROGRAM |
                                      MORE_IF_CAPTURING | MORE_UNSURE | MORE_FORBIDS) ||
            (entry->more & MORE_IF_CAPTURING && !has_forbids &&
             set_any(look_up(&entry->simple, pass->occupied) & pass->occupied & ~pass->own)) ||
            (entry->more & MORE_IF_PROGRAM &&
             set_any(program_targets(pass->position, entry, from))))
            return false;
        note_if_compounded(pass, entry, from);
    }
    Set cells = look_up(&entry->simple, pass->occupied) & ~pass->own;
    if (goal == LIST_CAPTURES)
        cells &= pass->occupied;
    if (!set_any(cells))
        return true;
    /* To capture a royal is legal whatever it leaves attacked. */
    if (RARELY(set_any(cells & set_at(pass->position, pass->army->guarded))))
        return false;
    const Army *foe = pass->army->foe;
    const Set occupied = pass->occupied ^ royal;
    EntrySlot *entries = foe->entries;
    const Set reach = cells;
    FOR_EACH_BIT (origin, pass->near) {
        const Entry *attacker = simple_entry(entries, slots, origin);
        const Lookup *attacks = attacker->attacks.simple;
        if (RARELY(!attacks) &&
            !(attacks = once_compiled(pass, foe, origin, attacker)->attacks.simple))
            return false;
        cells &= ~look_up(attacks, occupied);
    }
    if (!pass->is_plain && RARELY(pass->position->game->safe.count) &&
        may_be_safe(pass->position, pass->army, reach & ~cells))
        return false;
    pass->unattacked = cells;
    if (RARELY(has_forbids))
        cells = heed_forbids(pass->position, entry->groups, from, cells);
    pass_add(pass, goal, entry->form, 1, cells);
    return true;
}

/* ---- The other pieces ---- */

#if WORDS == 1
#define shifted_targets(shifts, pieces, occupied)                                                  \
    (((pieces) << lanes_at((shifts)->left) >> lanes_at((shifts)->right)) &                         \
     (((occupied)&lanes_at((shifts)->if_occupied_differs)) ^ lanes_at((shifts)->if_empty)) &       \
     ~((occupied) << lanes_at((shifts)->lame_left) >> lanes_at((shifts)->lame_right) &             \
       lanes_at((shifts)->lame)))

ALWAYS_INLINE Set shifted_captors(const Pass *pass, const Shifts *shifts, Set pieces)
{
    const Lanes none = {0}, occupied = none | pass->occupied;
    const Lanes captors = (shifted_targets(shifts, none | pieces, occupied) & occupied & ~pass->own)
                              << lanes_at(shifts->right) >>
                          lanes_at(shifts->left);
    return captors[0] | captors[1] | captors[2] | captors[3];
}

ALWAYS_INLINE void pass_shifts(Pass *pass, Goal goal, const Shifts *shifts, Set pieces)
{
    const Lanes none = {0}, occupied = none | pass->occupied;
    const Lanes targets = shifted_targets(shifts, none | pieces, occupied) & pass->open;
#pragma GCC unroll 4
    for (int lane = 0; lane < LANES; lane++)
        pass_add(pass, goal, shifts->words[lane], word_of(0, 1, 1), targets[lane]);
}
#endif

#if WORDS <= 4
ALWAYS_INLINE void pass_choices(Pass *pass, Goal goal, const Entry *entry, Set cells)
{
    FOR_EACH (choice, &entry->choices)
        pass_add(pass, goal, choice->form, 1, cells & set_load(choice->targets));
}

/* Counts a piece's words to some legal targets, in each variant that its steps allow. Unless `out`
 * is NULL, they are written there. */
OUT_OF_LINE size_t sort_words(bg_position *position, const Group *group, Cell from, Set cells,
                              Word *out)
{
    Findings findings;
    findings_init(&findings, position, position_now(position)->side, from, group->option_count);
    run_steps(&findings, &group->steps, cells);
    cells &= ~findings.found[FOUND_FORBIDDEN];
    size_t count = 0;
    for (int i = 0; i <= group->option_count; i++) {
        const bool is_own = i == group->option_count;
        const uint32_t form = is_own ? group->variant.form : group->options[i].form;
        const Set targets = cells & (is_own ? ~findings.found[FOUND_NEEDS_OPTION]
                                            : findings.found[FOUND_OPTIONS + i]);
        if (!can_pay(position, &tables_of(position)->head.forms[form]))
            continue;
        if (out)
            write_words(out + count, word_of(form, from, 0), 1, targets);
        count += (size_t)set_count(targets);
    }
    return count;
}

/* For an entry with MORE_OPTIONS. False, with nothing added, unless it has no target or no pin
 * binds any move: a variant that fills its origin is not pinned as the piece is. */
ALWAYS_INLINE bool pass_options(Pass *pass, Goal goal, const Entry *entry, Cell from)
{
    bg_position *position = pass->position;
    const Set reach = look_up(&entry->simple, pass->occupied) & ~pass->own;
    if (entry->more & (MORE_IF_PROGRAM | MORE_FILTER) ||
        (set_any(reach) && (pass->has_pins || !set_has(pass->own, from) || position->hook)))
        return false;
    if (!set_any(reach & pass->open))
        return true;
    const size_t count = sort_words(position, entry->groups, from, reach & pass->open,
                                    lists(goal) ? pass->out : NULL);
    if (lists(goal))
        pass->out += count;
    else
        pass->count += count;
    return true;
}

/* Narrows a piece's targets to those that its steps leave alone. False if only a job can. */
ALWAYS_INLINE bool pass_steps(Pass *pass, const Entry *entry, Cell from, Set *cells)
{
    if (entry->groups->only_forbids) {
        *cells = heed_forbids(pass->position, entry->groups, from, *cells);
        return true;
    }
    if (!(entry->more & MORE_UNSURE) || entry->more & MORE_FILTER)
        return false;
    set_add(&pass->capturing, from);
    *cells &= ~pass->occupied;
    return true;
}

/* For an entry that may have more moves than its lookup gives. False if it has. */
ALWAYS_INLINE bool pass_unusual(Pass *pass, Goal goal, const Entry *entry, Cell from, Set open)
{
    const unsigned more = entry->more & pass->more;
    Set reach = NO_CELLS;
    if (entry->more & ~(unsigned)(MORE_IF_CAPTURING | MORE_UNSURE | MORE_CHOICES | MORE_FILTER)) {
        if (more & MORE_BAR && watch_holds(entry->watch, pass->position, pass->army->side, from))
            return true;
        if (entry->more & (MORE_WORDS | MORE_IF_RIVALS))
            return false;
        note_if_compounded(pass, entry, from);
        if (more & MORE_OPTIONS)
            return pass_options(pass, goal, entry, from);
        /* A job that goes on from here takes the lookup's for all the piece's targets. */
        if (more & MORE_IF_PROGRAM) {
            reach = program_targets(pass->position, entry, from);
            if (set_any(reach) && (set_any(reach & pass->own) || more & MORE_UNSURE ||
                                   set_has(pass->compounded, from)))
                return false;
        }
    }
    reach |= look_up(&entry->simple, pass->occupied);
    if (RARELY(more & MORE_FILTER))
        reach = filter_targets(pass->position, entry->groups->targets.filter, reach);
    Set cells = reach & open;
    if ((more & MORE_FORBIDS ||
         (more & MORE_IF_CAPTURING && set_any(reach & pass->occupied & ~pass->own))) &&
        !pass_steps(pass, entry, from, &cells))
        return false;
    if (!(more & MORE_CHOICES))
        pass_add(pass, goal, entry->form, 1, cells);
    else
        pass_choices(pass, goal, entry, cells);
    return true;
}

/* Only a job tries moves that pins do not decide, such as the capture of a royal. */
ALWAYS_INLINE bool pass_pinned(Pass *pass, Goal goal, Cell from, const Pins *pins)
{
    const Entry *entry = once_compiled(
        pass, pass->army, from, simple_entry(pass->army->entries, pass->position->slots, from));
    if (entry->more & (MORE_WORDS | MORE_IF_PROGRAM))
        return false;
    const Set royals = royals_of(pass->position);
    const Set reach = look_up(&entry->simple, pass->occupied) & ~pass->own;
    const Sorted open = sort_by_pins(pins, from, reach & pass->open);
    return !set_any(open.unsure | (reach & royals)) &&
           pass_unusual(pass, goal, entry, from, open.legal);
}

/* Adds the pieces that need no more than their lookups and exact pins, and gives the rest. */
ALWAYS_INLINE Set pass_pieces(Pass *pass, Goal goal, Set movers, Set pinned, const Pins *pins)
{
    movers &= ~pinned;
#if WORDS == 1
    const Shifts *shifts = pass->army->shifts.items;
    for (size_t left = pass->army->shifts.count; left; left--, shifts++) {
        Set pieces = movers & set_at(pass->position, SET_KINDS + shifts->kind) &
                     shifts->origins[(pass->more & MORE_AFTER_LAST_MOVE) != 0];
        if (!set_has_several(pieces))
            continue;
        if (!pass->is_plain && RARELY(shifts->only_quiet))
            pieces &= ~shifted_captors(pass, shifts, pieces);
        movers ^= pieces;
        pass_shifts(pass, goal, shifts, pieces);
    }
#endif
    EntrySlot *entries = pass->army->entries;
    const Piece *slots = pass->position->slots;
    Set rest = NO_CELLS;
    FOR_EACH_BIT (from, movers) {
        if (goal == COUNT_ANY && pass->count)
            return NO_CELLS;
        if (goal == COUNT_ANY && set_any(pass->compounded))
            return rest | pinned | pass->compounded | (movers & ~set_below(from));
        const Entry *entry = simple_entry(entries, slots, from);
        if (!RARELY(entry->more & pass->more) ||
            !((entry = once_compiled(pass, pass->army, from, entry))->more & pass->more))
            pass_add(pass, goal, entry->form, 1,
                     look_up(&entry->simple, pass->occupied) & pass->open);
        else if (!pass_unusual(pass, goal, entry, from, pass->open))
            set_add(&rest, from);
    }
    FOR_EACH_BIT (from, pinned)
        if (!pass_pinned(pass, goal, from, pins))
            set_add(&rest, from);
    return rest;
}
#else
/* Writes a piece's words straight from its rays, and gives their end. Two rays may meet, so `open`
 * loses the targets so far. */
static Word *write_rays(const Pass *pass, const Entry *entry, Word *out)
{
    const Piece *slots = pass->position->slots;
    const Program program = entry->groups->targets.program;
    uint64_t open[WORDS];
    set_store(open, pass->open);
    for (const Node *node = program.nodes; node < program.nodes + program.count; node++) {
        if (node->type != NODE_RAY) {
            node += !slots[node->cell] == (node->type == NODE_EMPTY) ? 0 : node->under;
            continue;
        }
        Piece met = 0;
        for (const int16_t *cell = node->ray; cell < node->ray + node->cell && !met; cell++) {
            met = slots[*cell];
            if (!(node->modes & (met ? ON_OCCUPIED : ON_EMPTY)) || !bits_have(open, *cell))
                continue;
            *out++ = entry->form | (Word)*cell;
            open[*cell >> 6] ^= UINT64_C(1) << (*cell & 63);
        }
    }
    return out;
}

/* Adds the pieces that need no more than their rays, and gives the rest. */
static Set pass_pieces(Pass *pass, Goal goal, Set movers, Set pinned, const Pins *pins)
{
    (void)pins;
    Set rest = pinned;
    FOR_EACH_BIT (from, movers & ~pinned) {
        const Entry *entry = once_compiled(
            pass, pass->army, from, simple_entry(pass->army->entries, pass->position->slots, from));
        if (entry->more & pass->more)
            set_add(&rest, from);
        else if (lists(goal))
            pass->out = write_rays(pass, entry, pass->out);
        else
            pass->count += (size_t)(write_rays(pass, entry, pass->out) - pass->out);
        if (goal == COUNT_ANY && pass->count)
            return NO_CELLS;
    }
    return rest;
}
#endif
