/* The moves of a game whose later stages are all last ones: see stages.h. Each first stage and each
 * thing that its last stage does make a Stem, whose cells are found as a set.
 *
 * These moves are never merged. Two could be equal only if one's first stage has a result like the
 * other's last stage. Then, or if a stage does what a stem cannot say, the stages are searched. */
#pragma once

#include "compile/offers.h"

/* These come from generate.c. */
static void list_firsts(bg_position *position, bg_moves *moves);
static void list_unjudged(bg_position *position, bg_moves *moves);
static size_t count_firsts(bg_position *position, bg_moves *moves, Goal goal);

ALWAYS_INLINE uint64_t sort_of(unsigned type, int kind)
{
    return type == BG_RESULT_MOVE        ? 1
           : type == BG_RESULT_CAPTURE   ? 2
           : type == BG_RESULT_PUT       ? UINT64_C(4) << (unsigned)kind % 16
           : type == BG_RESULT_FROM_HAND ? UINT64_C(4) << (16 + (unsigned)kind % 16)
                                         : 0;
}

ALWAYS_INLINE bool add_stem(Ender *ender, Word first, LastStage last, Word *out)
{
    *out = WORD_STEM | (Word)ender->moves->stems.count << 16;
    if (array_push(&ender->moves->stems, (Stem){first, last}))
        return true;
    ender->view.position->failure = BG_ERROR_MEMORY;
    return false;
}

/* Whether the royal is attacked after a plain first stage, once a cell is filled too. */
ALWAYS_INLINE Answer is_attacked_with(const Ender *ender, Word first, Cell place)
{
    const View *view = &ender->view;
    const Set royals = ender->royals & view->own;
    const Cell from = word_origin(first), to = word_target(first);
    if (word_form(first) != FORM_PLAIN || !set_any(royals) || set_has_several(royals) ||
        !set_has(view->own, from) || set_has(ender->royals, to))
        return MAYBE;
    if (!set_has(royals, from) && !set_any(ender->shields & (royals | set_of(from))))
        return NO;
    return is_attacked_after(view, set_has(royals, from) ? to : set_first(royals), set_of(from),
                             set_of(to) | set_of(place));
}

/* A last stage captures no royal, so if a side falls then the first stage decides for all cells. */
OUT_OF_LINE Set try_places(Ender *ender, Word first, LastStage last, Set places)
{
    Word word;
    if (!add_stem(ender, first, last, &word))
        return NO_CELLS;
    Set legal = NO_CELLS;
    bool is_legal = false, fallen = false;
    FOR_EACH_BIT (place, places) {
        is_legal =
            fallen ? is_legal
                   : word_is_legal(ender->view.position, ender->moves, word | (Word)place, &fallen);
        if (is_legal)
            set_add(&legal, place);
    }
    ender->moves->stems.count--;
    return legal;
}

/* `safe` has the cells that have been found safe to fill after this first stage. */
OUT_OF_LINE Set legal_places(Ender *ender, Word first, LastStage last, Set places, Set *safe)
{
    if (!puts_no_attacker(&ender->view, last) || ender->view.position->game->safe.count)
        return try_places(ender, first, last, places);
    Set unsure = NO_CELLS;
    FOR_EACH_BIT (place, places & ~*safe) {
        const Answer attacked = is_attacked_with(ender, first, place);
        if (attacked != YES)
            set_add(attacked == NO ? safe : &unsure, place);
    }
    return (places & *safe) | (set_any(unsure) ? try_places(ender, first, last, unsure) : NO_CELLS);
}

ALWAYS_INLINE bool has_room_for(Ender *ender, size_t count)
{
    ender->moves->words.count = ender->count;
    if (array_reserve(&ender->moves->words, count + WRITING_SLACK) && ender->moves->words.items)
        return true;
    ender->view.position->failure = BG_ERROR_MEMORY;
    return false;
}

ALWAYS_INLINE void add_whole(Ender *ender, Word first)
{
    const Answer attacked =
        RARELY(!ender->are_legal) ? is_attacked_with(ender, first, word_target(first)) : NO;
    if (attacked == YES ||
        (attacked == MAYBE && !word_is_legal(ender->view.position, ender->moves, first, NULL)))
        return;
    if (!ender->lists)
        ender->count++;
    else if (has_room_for(ender, 1))
        ender->moves->words.items[ender->count++] = first;
}

/* `filled` are cells of the offers that the first stage has filled. */
ALWAYS_INLINE void add_offers(Ender *ender, Word first, bool moves, Set filled)
{
    Set safe = NO_CELLS;
    for (int i = 0; i < ender->offer_count; i++) {
        const LastStage last = ender->offers[i].last;
        Set cells = ender->offers[i].cells & ~filled;
        const Set unsure = cells & ender->offers[i].unsure;
        if (set_any(unsure))
            cells = (cells ^ unsure) | legal_places(ender, first, last, unsure, &safe);
        const size_t count = (size_t)set_count(cells);
        Word word;
        if (ender->lists) {
            if (!has_room_for(ender, count) || !add_stem(ender, first, last, &word))
                return;
            write_words(ender->moves->words.items + ender->count, word, 1, cells);
        }
        ender->count += count;
        ender->last_sorts[moves || last.type == BG_RESULT_MOVE] |=
            sort_of(last.type, last.kind) |
            (last.taken == BG_NONE ? 0 : sort_of(BG_RESULT_FROM_HAND, last.taken));
    }
}

/* Whether composing a first stage with a later one keeps each of its results as it is. */
static bool may_be_stem(const Piece *slots, const Move *first)
{
    Set changed = NO_CELLS, captured = NO_CELLS, filled = NO_CELLS;
    bool kept = first->count && first->count + 2 <= STEM_RESULTS;
    for (size_t i = 0; kept && i < first->count; i++) {
        const Effect effect = first->effects[i];
        if (effect.type == BG_RESULT_CAPTURE)
            set_add(&captured, effect.cell);
        else if (result_has(effect.type, RESULT_NEEDS_PIECE))
            set_add(&changed, effect.cell);
        if (effect.type == BG_RESULT_MOVE || effect.type == BG_RESULT_PUT)
            set_add(&filled, effect_target(&effect));
        kept = effect.type == BG_RESULT_MOVE      ? effect.to != effect.cell
               : effect.type == BG_RESULT_BECOME  ? effect.kind != piece_kind(slots[effect.cell])
               : effect.type == BG_RESULT_CONVERT ? effect.side != piece_side(slots[effect.cell])
               : effect.type == BG_RESULT_UNTOUCH ? set_has(filled, effect.cell)
                                                  : effect.type != BG_RESULT_TOUCH;
    }
    return kept && !set_any(changed & captured);
}

/* If a first stage moves one piece, captures it and others, and does no more, writes the captures
 * that composing leaves of it. */
static bool as_captures(const Piece *slots, Move *first, Effect out[STEM_RESULTS])
{
    const Effect *step = first->effects;
    if (!first->count || first->count + 2 > STEM_RESULTS || step->type != BG_RESULT_MOVE ||
        step->to == step->cell)
        return false;
    size_t count = 0;
    bool takes_mover = false;
    for (const Effect *effect = step + 1; effect < step + first->count; effect++) {
        if (effect->type == BG_RESULT_CAPTURE)
            out[count++] = *effect;
        else if (effect->type != BG_RESULT_BECOME || effect->cell != step->cell)
            return false;
        takes_mover |= effect->type == BG_RESULT_CAPTURE && effect->cell == step->cell;
    }
    if (slots[step->to])
        count = effects_insert(out, count, (Effect){BG_RESULT_CAPTURE, .cell = step->to});
    first->effects = out;
    first->count = count;
    return takes_mover && count > 1; /* a single capture might equal a word */
}

/* Adds the offers after a first stage that composing changes. If two such stages become equal, and
 * their piece went the same way, they have the same offers. */
static void add_offers_composed(Ender *ender, Move first)
{
    bg_moves *moves = ender->moves;
    const size_t index = moves->compounds.count;
    Effect captures[STEM_RESULTS];
    if (!as_captures(ender->view.position->slots, &first, captures))
        ender->needs_search = true;
    else if (!moves_merge(moves, &first, UINT32_MAX, false))
        ender->view.position->failure = BG_ERROR_MEMORY;
    else if (moves->compounds.count > index)
        add_offers(ender, WORD_COMPOUND | (Word)index, false, NO_CELLS);
    ender->needs_search |= moves->merged_movers;
    ender->first_sorts[0] |= sort_of(BG_RESULT_CAPTURE, 0);
}

/* Whether any stage could follow the drop of a piece, on some cell. */
static bool may_follow_drop(const Ender *ender, const Move *drop)
{
    const LastStages *plan = ender->plan;
    if (plan->shooters.count || !plan->has_conditions)
        return true;
    FOR_EACH (chooser, &plan->choosers) {
        bool may = kind_set_has(&chooser->kinds, drop->effects->kind);
        FOR_EACH (condition, &chooser->conditions)
            may = may && (condition->about != ABOUT_MOVER ||
                          match_holds(condition->match, piece_of(ender->view.side, drop->kind)));
        if (may)
            return true;
    }
    return false;
}

OUT_OF_LINE void add_any_first(Ender *ender, Word first)
{
    const bg_position *position = ender->view.position;
    Effect scratch[STEM_RESULTS];
    const Move move = moves_whole(ender->moves, first, scratch);
    const bool moves = move.count && move.effects->type == BG_RESULT_MOVE;
    bool takes_royal = false;
    for (size_t i = 0; i < move.count; i++) {
        const Effect *effect = &move.effects[i];
        if (effect->type != BG_RESULT_MOVE ||
            !position->game->kinds[piece_kind(position->slots[effect->cell])].rules.count)
            ender->first_sorts[moves] |= sort_of(effect->type, effect->kind);
        const Cell victim = position->game->check
                                ? effects_victim(position->slots, move.effects, move.count, i)
                                : BG_NONE;
        takes_royal |= victim != BG_NONE && set_has(ender->royals, victim);
    }
    clear_offers(ender, BG_NONE);
    const bool only_drops = move.from == BG_NONE && move.count &&
                            move.effects->type == BG_RESULT_PUT && move.effects->cell == move.to &&
                            !(first & WORD_COMPOUND);
    if (only_drops) {
        ender->drop_form = word_form(first);
        ender->drop_ends = may_follow_drop(ender, &move) ? ender->ends : NO_CELLS;
    }
    if (!only_drops || set_has(ender->drop_ends, move.to))
        offer_after(ender, &move, takes_royal);
    ender->needs_search |= ender->offer_count && takes_royal && ender->are_legal;
    if (ender->needs_search)
        return;
    if (!ender->offer_count || may_be_stem(position->slots, &move))
        add_offers(ender, first, moves, NO_CELLS);
    else
        add_offers_composed(ender, move);
    if (!set_any(ender->binding))
        add_whole(ender, first);
}

/* Pins judge many cells for less than it costs to ask of each. */
ALWAYS_INLINE bool offers_need_pins(const Ender *ender)
{
    return ender->offer_count && set_has_several(ender->offers[0].cells & ender->offers[0].unsure);
}

/* False if the first stage must be made to tell. */
ALWAYS_INLINE bool add_plain_first(Ender *ender, Word first)
{
    const View *view = &ender->view;
    const Set from = set_of(word_origin(first)), to = set_of(word_target(first));
    const bool may_go_on =
        set_any(to & ender->ends & (ender->plan->follow_captures ? view->occupied : ALL_CELLS));
    if (may_go_on && (set_any((from | to) & ender->unforeseen) ||
                      (ender->plan->captures_fill_hands && set_any(to & view->occupied))))
        return false;
    if (!may_go_on || !set_any(from & ender->movers)) {
        add_whole(ender, first);
        return true;
    }
    if (ender->offered_from != word_origin(first)) {
        clear_offers(ender, word_origin(first));
        for (int i = 0; i < ender->prospect_count; i++) {
            const Prospect *at = &ender->prospects[i];
            if (set_any(from & at->movers))
                offer_chooser(ender, at->chooser, at->places | (at->origins & from), at->sources);
        }
    }
    if (set_any(from & ender->shooters)) {
        ender->offered_from = BG_NONE;
        if (!offer_shots(ender, piece_kind(view->position->slots[word_origin(first)]),
                         word_target(first), (view->occupied & ~from) | to,
                         (view->own & ~from) | to, false))
            return false;
    }
    if (offers_need_pins(ender))
        return false;
    add_offers(ender, first, true, to);
    if (!set_any(ender->binding & ~to))
        add_whole(ender, first);
    return true;
}

static size_t search_stages(bg_position *position, bg_moves *moves)
{
    const int side = position_now(position)->side;
    const Army *army = army_of(position, side);
    moves_clear(moves, position);
    FOR_EACH_BIT (from, movers_of(position, side))
        run_piece(position, from, moves);
    for (int i = 0; i < army->drop_count; i++)
        FOR_EACH_BIT (cell, board_cells(position->game) & ~set_at(position, SET_OCCUPIED))
            run_entry(position, &army->drops[i].entries[cell], army->drops[i].kind, cell, moves);
    admit_compounds(position, moves, false);
    return moves->words.count;
}

/* Unless `judged`, it lists the illegal ones too. */
static size_t find_first_stages(bg_position *position, bg_moves *moves, Goal goal, bool judged)
{
    const bg_moves *outer = position->first_stages;
    position->first_stages = moves;
    if (lists(goal))
        (judged ? list_firsts : list_unjudged)(position, moves);
    const size_t count = lists(goal) ? moves->words.count : count_firsts(position, moves, goal);
    position->first_stages = outer;
    return count;
}

OUT_OF_LINE Set find_shields(const View *view, Set royals)
{
    Pins pins;
    find_pins(view, royals & view->own, &pins);
    return pins.shields;
}

/* Does what find_moves does in other games. A hook must see whole moves, so it gets no stems. */
OUT_OF_LINE size_t find_with_last_stages(bg_position *position, bg_moves *moves, Goal goal)
{
    const Tables *tables = tables_of(position);
    if (position->hook)
        return search_stages(position, moves);
    if (goal == COUNT_ANY && tables->stages->always_end)
        return find_first_stages(position, moves, goal, true);
    if (goal == COUNT_ANY && tables->stages->are_optional &&
        find_first_stages(position, moves, goal, true))
        return 1;
    Ender ender;
    view_init(&ender.view, position, position_now(position)->side);
    ender.plan = &tables->stages->last[ender.view.side];
    ender.moves = moves;
    ender.lists = lists(goal);
    ender.are_legal = tables->stages->follow_legal;
    ender.fills_are_safe = ender.are_legal && tables->fills_are_safe;
    ender.count = 0;
    ender.drop_form = FORM_PLAIN;
    ender.drop_ends = NO_CELLS;
    ender.needs_search = false;
    ender.royals = royals_of(position);
    for (int i = 0; i < 2; i++)
        ender.first_sorts[i] = ender.last_sorts[i] = 0;
    bool may_go_on = ender.plan->shooters.count;
    FOR_EACH (chooser, &ender.plan->choosers)
        may_go_on |= !chooser->optional || is_in_hand(&ender.view, chooser->last.taken);
    if (!may_go_on)
        return find_first_stages(position, moves, goal, true);
    ender.shields = ender.are_legal ? ALL_CELLS : find_shields(&ender.view, ender.royals);
    foresee_all(&ender);
    moves_clear(moves, position);
    find_first_stages(position, moves, LIST_ALL, ender.are_legal);
    ender.needs_search |= moves->merged_movers; /* each of them may go on in its own way */
    const Words firsts = moves->words;
    moves->words = moves->spare_words;
    moves->spare_words = firsts;
    FOR_EACH (first, &firsts)
        if (RARELY(ender.needs_search))
            break;
        else if (goal == COUNT_ANY && ender.count)
            return ender.count;
        else if (word_form(*first) != FORM_PLAIN && word_form(*first) == ender.drop_form &&
                 !set_has(ender.drop_ends, word_target(*first)))
            add_whole(&ender, *first);
        else if (word_form(*first) != FORM_PLAIN || !add_plain_first(&ender, *first))
            add_any_first(&ender, *first);
    if (ender.needs_search || ender.first_sorts[0] & ender.last_sorts[0] ||
        ender.first_sorts[1] & ender.last_sorts[1])
        return search_stages(position, moves);
    return ender.count;
}
