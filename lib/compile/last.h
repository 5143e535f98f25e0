/* The moves of a game whose later stages are all last ones: see stages.h. Each first stage and each
 * thing that its last stage does make a Stem, whose cells are found as a set.
 *
 * These moves are never merged. Two could be equal only if one's first stage has a result like the
 * other's last stage. Then, or if a stage does what a stem cannot say, the stages are searched. */
#pragma once

#include "compile/job.h"
#include "compile/stages.h"
#include "play/shapes.h"
#include "play/stages.h"

/* These come from generate.c. */
static void list_firsts(bg_position *position, bg_moves *moves);
static size_t count_firsts(bg_position *position, bg_moves *moves, Goal goal);

enum { MOST_OFFERS = 16 };

/* A Chooser, as it stands for every plain first stage. */
typedef struct {
    const Chooser *chooser;
    Set movers;  /* the pieces that it follows */
    Set places;  /* the cells that it may fill, unless the mover has gone there */
    Set origins; /* the movers whose own cell it may fill */
    Set sources;
} Prospect;

typedef struct {
    View view;
    const LastStages *plan;
    bg_moves *moves;
    bool lists;
    size_t count;
    bool needs_search;
    Set royals;
    Set unforeseen; /* a plain first stage from or to one of these must be made */
    Set movers;     /* the other pieces whose plain first stages may go on */
    Set shooters;
    Set ends;            /* a piece that only goes, or is dropped, elsewhere does not go on */
    uint32_t whole_form; /* unless plain, that of some drops which no stage follows */
    int prospect_count;
    Prospect prospects[MOST_CHOOSERS];
    /* A bit for each sort of result of first and last stages, by whether the move moves a piece. */
    uint64_t first_sorts[2], last_sorts[2];

    /* The last stages that may follow the first stage in hand. */
    Cell offered_from; /* unless BG_NONE, they serve each plain first stage from there */
    Set binding;       /* the cells of those that may not be left out */
    int offer_count;
    struct {
        LastStage last;
        Set cells;
    } offers[MOST_OFFERS];
} Ender;

ALWAYS_INLINE void clear_offers(Ender *ender, Cell from)
{
    ender->offered_from = from;
    ender->binding = NO_CELLS;
    ender->offer_count = 0;
}

ALWAYS_INLINE void offer(Ender *ender, LastStage last, Set cells, bool optional)
{
    if (!set_any(cells))
        return;
    if (!optional)
        ender->binding |= cells;
    for (int i = 0; i < ender->offer_count; i++)
        if (last_stage_key(ender->offers[i].last) == last_stage_key(last)) {
            ender->offers[i].cells |= cells;
            return;
        }
    if (RARELY(ender->offer_count == MOST_OFFERS)) {
        ender->needs_search = true;
        return;
    }
    ender->offers[ender->offer_count].last = last;
    ender->offers[ender->offer_count++].cells = cells;
}

ALWAYS_INLINE void offer_chooser(Ender *ender, const Chooser *chooser, Set places, Set sources)
{
    LastStage last = chooser->last;
    if (last.type != BG_RESULT_MOVE) {
        offer(ender, last, places, chooser->optional);
        return;
    }
    FOR_EACH_BIT (source, sources) {
        last.source = (int16_t)source;
        offer(ender, last, places, chooser->optional);
    }
}

ALWAYS_INLINE bool is_in_hand(const View *view, int kind)
{
    return kind == BG_NONE ||
           view->position->slots[hand_slot(view->position->game, view->side, kind)];
}

ALWAYS_INLINE Set board_cells(const bg_game *game)
{
    return set_below(game->cell_count - 1) | set_of(game->cell_count - 1);
}

/* A last stage may move only a piece that cannot move by itself. */
static bool are_idle(const View *view, Set cells)
{
    const KindList idle = army_of(view->position, view->side)->idle;
    return !set_any(cells & ~pieces_of_kinds(view->position, idle.items, idle.count));
}

/* ---- Choosers, before any first stage is made ---- */

ALWAYS_INLINE Set cells_meeting(const bg_position *position, const Condition *condition, Set cells)
{
    if (condition->zone)
        return cells & set_load(condition->zone);
    if (!condition->match->reads_age)
        return cells & cells_matching(position, condition->match);
    FOR_EACH_BIT (cell, cells)
        if (!match_holds(condition->match, position->slots[cell]))
            cells ^= set_of(cell);
    return cells;
}

/* False if no plain first stage goes on by the chooser. */
static bool foresee(const View *view, const Chooser *chooser, Prospect *out)
{
    bg_position *position = view->position;
    const Set board = board_cells(position->game);
    Set movers = movers_of(position, view->side) &
                 pieces_of_kinds(position, chooser->kind_list.items, chooser->kind_list.count);
    Set places = board, origins = movers, sources = board;
    FOR_EACH (condition, &chooser->conditions) {
        switch (condition->about) {
        case ABOUT_POSITION:
            if (!test_passes(&(Asker){position, view->side, .origin = BG_NONE}, condition->test,
                             (Spot){0}))
                return false;
            break;
        case ABOUT_MOVER:
            movers = cells_meeting(position, condition, movers);
            break;
        case ABOUT_SOURCE:
            sources = cells_meeting(position, condition, sources);
            break;
        case ABOUT_PLACE:
            places = cells_meeting(position, condition, places);
            origins = condition->match->empty ? origins : NO_CELLS;
            break;
        case ABOUT_PLACE_BEFORE:
            places = cells_meeting(position, condition, places);
            origins = cells_meeting(position, condition, origins & movers);
            break;
        }
        if (!set_any(movers))
            return false;
    }
    *out =
        (Prospect){chooser, set_any(places) ? movers : movers & origins, places, origins, sources};
    return set_any(sources);
}

/* A piece stands in a row only where no other was lacking. */
static Set possible_ends(const View *view, const LastStages *plan)
{
    uint64_t ends[WORDS] = {0}, members[WORDS];
    const Formula *last = NULL;
    FOR_EACH (chooser, &plan->choosers) {
        const Formula *row = chooser->row;
        if (!row)
            return ALL_CELLS;
        if (row == last)
            continue;
        test_cells(&(Asker){view->position, view->side, .origin = BG_NONE}, row->terms, members);
        row_add_nearly(row, view->side, bitset_words(view->position->game), members, ends);
        last = row;
    }
    return plan->shooters.count ? ALL_CELLS : set_load(ends);
}

static void foresee_all(Ender *ender)
{
    const View *view = &ender->view;
    const LastStages *plan = ender->plan;
    ender->prospect_count = 0;
    ender->shooters = pieces_of_kinds(view->position, plan->shooters.items, plan->shooters.count);
    ender->movers = ender->shooters;
    ender->offered_from = BG_NONE;
    ender->ends = possible_ends(view, plan);
    ender->unforeseen = view->position->game->check ? ender->royals & ~view->own : NO_CELLS;
    FOR_EACH (match, &plan->watched)
        ender->unforeseen |= cells_matching(view->position, *match);
    FOR_EACH (chooser, &plan->choosers) {
        Prospect *prospect = &ender->prospects[ender->prospect_count];
        if (!plan->has_conditions) {
            ender->unforeseen |=
                movers_of(view->position, view->side) &
                pieces_of_kinds(view->position, chooser->kind_list.items, chooser->kind_list.count);
        } else if (is_in_hand(view, chooser->last.taken) && foresee(view, chooser, prospect)) {
            ender->needs_search |=
                chooser->last.type == BG_RESULT_MOVE && !are_idle(view, prospect->sources);
            ender->movers |= prospect->movers;
            ender->prospect_count++;
        }
    }
}

/* ---- Stages with geometry ---- */

/* False if the form is no LastStage's. */
ALWAYS_INLINE bool last_of_form(const Form *form, LastStage *out)
{
    const Effect *first = form->results;
    *out = (LastStage){first->type, first->side, (int16_t)first->kind, 0,
                       (int16_t)(form->takes ? form->results[1].kind : BG_NONE)};
    return !form->moves;
}

/* Unless the first stage `is_made`, only lookups can tell: if they do not, this gives false. */
ALWAYS_INLINE bool offer_shots(Ender *ender, int kind, Cell origin, Set occupied, Set own,
                               bool is_made)
{
    const View *view = &ender->view;
    FOR_EACH (stage, &view->position->game->kinds[kind].stages) {
        if (stage->chooses)
            continue;
        const Entry *entry = stage_entry(view->position, view->side, kind, stage, origin);
        if (RARELY(!entry || entry->compounds.count))
            return false;
        for (int i = 0; i < entry->group_count; i++) {
            const Group *group = &entry->groups[i];
            LastStage last;
            if (!last_of_form(&view->tables->head.forms[group->variant.form], &last) ||
                (!is_made && (group->targets.program.count || group->targets.filter ||
                              last.type != BG_RESULT_PUT || last.taken != BG_NONE)))
                return false;
            const Asker asker = {view->position, view->side, origin, .attacking = false};
            const Set cells = find_targets(&asker, &group->targets, occupied, ~own);
            if (RARELY(!is_made && set_any(cells & occupied)))
                return false;
            if (is_in_hand(view, last.taken))
                offer(ender, last, cells, stage->optional);
        }
    }
    return true;
}

/* ---- After a first stage is made ---- */

static void offer_by_tests(Ender *ender, const Chooser *chooser, Cell origin)
{
    bg_position *position = ender->view.position;
    const Asker asker = {position, ender->view.side, origin, .attacking = false};
    const Spot here = spot_at(origin, board_forward(position->game->board, asker.side, origin));
    uint64_t places[WORDS], sources[WORDS];
    set_store(places, board_cells(position->game));
    set_store(sources, board_cells(position->game));
    const Clause *clause = chooser->rule->clauses, *end = clause + chooser->rule->clause_count;
    for (; clause < end; clause++) {
        const Test *test = &clause->test;
        if (clause->type != CLAUSE_TEST || asks_if_legal(position->game, test))
            continue;
        if (test->point.mark == MARK_ORIGIN
                ? !test_passes(&asker, test, here)
                : !test_narrow(&asker, test,
                               test->point.mark == chooser->place_mark ? places : sources))
            return;
    }
    offer_chooser(ender, chooser, set_load(places), set_load(sources));
}

/* Whether each offer leaves alone the pieces and hands that the first stage has changed, and
 * captures only as a capture, and then no royal. A hand that was not empty may gain a victim. */
static bool are_offers_apart(const Ender *ender, const Move *first)
{
    const bg_position *position = ender->view.position;
    const Set occupied = set_at(position, SET_OCCUPIED);
    Set changed = NO_CELLS;
    bool names_hand = false;
    for (size_t i = 0; i < first->count; i++)
        names_hand |= first->effects[i].cell == BG_NONE;
    for (size_t i = position_now(position)->first_change; i < position->changes.count; i++) {
        const int slot = position->changes.items[i].slot;
        if (slot < position->game->cell_count)
            set_add(&changed, slot);
        const bool is_spoken_for = names_hand || !position->changes.items[i].before;
        for (int n = 0; is_spoken_for && n < ender->offer_count; n++)
            if (ender->offers[n].last.taken != BG_NONE &&
                slot == hand_slot(position->game, ender->view.side, ender->offers[n].last.taken))
                return false;
    }
    for (int n = 0; n < ender->offer_count; n++) {
        const LastStage last = ender->offers[n].last;
        const Set allowed =
            last.type == BG_RESULT_CAPTURE ? occupied & ~changed & ~ender->royals : ~occupied;
        if (set_any(ender->offers[n].cells & ~allowed) ||
            (last.type == BG_RESULT_MOVE &&
             (set_has(changed, last.source) || !are_idle(&ender->view, set_of(last.source)))))
            return false;
    }
    return true;
}

OUT_OF_LINE void offer_after(Ender *ender, const Move *first)
{
    bg_position *position = ender->view.position;
    const int side = ender->view.side;
    const int mover =
        first->from == BG_NONE ? first->kind : piece_kind(position->slots[first->from]);
    const Cell origin = stage_end(first);
    const int stages_outside = position->stages_made;
    position->stages_made = 0;
    if (position_make_stage(position, side, first)) {
        const Piece piece = position->slots[origin];
        const int kind = piece ? piece_kind(piece) : mover;
        FOR_EACH (chooser, &ender->plan->choosers)
            if (kind_set_has(&chooser->kinds, kind) &&
                is_in_hand(&ender->view, chooser->last.taken))
                offer_by_tests(ender, chooser, origin);
        if (ender->plan->shooters.count)
            ender->needs_search |= !side_may_move(side, piece) ||
                                   !offer_shots(ender, kind, origin, set_at(position, SET_OCCUPIED),
                                                set_at(position, SET_SIDES + side), true);
        ender->needs_search |= ender->offer_count && !are_offers_apart(ender, first);
        position_undo_stage(position);
    }
    position->stages_made = stages_outside;
}

/* ---- Moves ---- */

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
        !set_has(view->own, from))
        return MAYBE;
    return is_attacked_after(view, set_has(royals, from) ? to : set_first(royals), set_of(from),
                             set_of(to) | set_of(place));
}

/* A piece of the side's own, or one that cannot move, matters only by the cell that it fills.
 * `safe` has the cells that have been found safe to fill after this first stage. */
ALWAYS_INLINE Set legal_places(Ender *ender, Word first, LastStage last, Set places, Set *safe)
{
    bg_position *position = ender->view.position;
    const bool only_fills =
        last.type == BG_RESULT_PUT &&
        (last.side == ender->view.side || !position->game->kinds[last.kind].rules.count);
    FOR_EACH_BIT (place, only_fills ? places & ~*safe : places) {
        Answer attacked = only_fills ? is_attacked_with(ender, first, place) : MAYBE;
        if (attacked == NO)
            set_add(safe, place);
        Word word;
        if (attacked == MAYBE && add_stem(ender, first, last, &word)) {
            if (moves_make(position, ender->moves, word | (Word)place)) {
                attacked = last_ply_was_legal(position, ender->view.side) ? NO : YES;
                position_undo(position);
            }
            ender->moves->stems.count--;
        }
        if (attacked != NO)
            places ^= set_of(place);
    }
    return places;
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
        if (ender->view.position->game->check)
            cells = legal_places(ender, first, last, cells, &safe);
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
    if (!set_any(ender->binding & ~filled))
        add_whole(ender, first);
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
    if (only_drops && !may_follow_drop(ender, &move))
        ender->whole_form = word_form(first);
    else if (!only_drops || set_has(ender->ends, move.to))
        offer_after(ender, &move);
    ender->needs_search |=
        ender->offer_count && (takes_royal || !may_be_stem(position->slots, &move));
    if (!ender->needs_search)
        add_offers(ender, first, moves, NO_CELLS);
}

/* False if the first stage must be made to tell. */
ALWAYS_INLINE bool add_plain_first(Ender *ender, Word first)
{
    const View *view = &ender->view;
    const Set from = set_of(word_origin(first)), to = set_of(word_target(first));
    const bool may_go_on = set_any(to & ender->ends);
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
    add_offers(ender, first, true, to);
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

static size_t find_first_stages(bg_position *position, bg_moves *moves, Goal goal)
{
    const bg_moves *outer = position->first_stages;
    position->first_stages = moves;
    if (lists(goal))
        list_firsts(position, moves);
    const size_t count = lists(goal) ? moves->words.count : count_firsts(position, moves, goal);
    position->first_stages = outer;
    return count;
}

/* Does what find_moves does in other games. A hook must see whole moves, so it gets no stems. */
OUT_OF_LINE size_t find_with_last_stages(bg_position *position, bg_moves *moves, Goal goal)
{
    const Tables *tables = tables_of(position);
    if (position->hook)
        return search_stages(position, moves);
    if (goal == COUNT_ANY && tables->stages->always_end)
        return find_first_stages(position, moves, goal);
    Ender ender;
    view_init(&ender.view, position, position_now(position)->side);
    ender.plan = &tables->stages->last[ender.view.side];
    ender.moves = moves;
    ender.lists = lists(goal);
    ender.count = 0;
    ender.whole_form = FORM_PLAIN;
    ender.needs_search = false;
    ender.royals = pieces_of_kinds(position, tables->royals.items, tables->royals.count);
    for (int i = 0; i < 2; i++)
        ender.first_sorts[i] = ender.last_sorts[i] = 0;
    bool may_go_on = ender.plan->shooters.count;
    FOR_EACH (chooser, &ender.plan->choosers)
        may_go_on |= !chooser->optional || is_in_hand(&ender.view, chooser->last.taken);
    if (!may_go_on)
        return find_first_stages(position, moves, goal);
    foresee_all(&ender);
    moves_clear(moves, position);
    find_first_stages(position, moves, LIST_ALL);
    ender.needs_search |= moves->merged_movers; /* each of them may go on in its own way */
    const Words firsts = moves->words;
    moves->words = moves->spare_words;
    moves->spare_words = firsts;
    FOR_EACH (first, &firsts)
        if (word_form(*first) != FORM_PLAIN && word_form(*first) == ender.whole_form)
            add_whole(&ender, *first);
        else if (word_form(*first) != FORM_PLAIN || !add_plain_first(&ender, *first))
            add_any_first(&ender, *first);
    if (ender.needs_search || ender.first_sorts[0] & ender.last_sorts[0] ||
        ender.first_sorts[1] & ender.last_sorts[1])
        return search_stages(position, moves);
    return ender.count;
}
