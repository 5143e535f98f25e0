/* The last stages that may follow a first stage, each with its cells as a set: see stages.h. They
 * are foreseen for plain first stages where that is possible. Any other is made on the board. */
#pragma once

#include "compile/job.h"
#include "compile/stages.h"
#include "play/shapes.h"
#include "play/stages.h"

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
    bool are_legal;      /* the first stages are, each by itself */
    bool fills_are_safe; /* and stay so whatever cell is filled */
    size_t count;
    bool needs_search;
    Set royals;
    Set shields;    /* as in Pins */
    Set unforeseen; /* a plain first stage from or to one of these must be made */
    Set movers;     /* the other pieces whose plain first stages may go on */
    Set shooters;
    Set ends; /* a piece that only goes, or is dropped, elsewhere does not go on */
    uint32_t
        drop_form; /* unless plain, that of some drops which no stage follows outside `drop_ends` */
    Set drop_ends;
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
        Set unsure; /* where it is not yet known to leave the mover out of check */
    } offers[MOST_OFFERS];
} Ender;

ALWAYS_INLINE void clear_offers(Ender *ender, Cell from)
{
    ender->offered_from = from;
    ender->binding = NO_CELLS;
    ender->offer_count = 0;
}

ALWAYS_INLINE bool puts_no_attacker(const View *view, LastStage last)
{
    return last.type == BG_RESULT_PUT && cannot_attack(view, last.side, last.kind);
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
    ender->offers[ender->offer_count].unsure =
        !ender->view.position->game->check ||
                (ender->fills_are_safe && puts_no_attacker(&ender->view, last))
            ? NO_CELLS
            : ALL_CELLS;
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
            if (condition->quick ? !passes_quickly(position, condition->quick)
                                 : !test_passes(&(Asker){position, view->side, .origin = BG_NONE},
                                                condition->test, (Spot){0}))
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
        if (clause->type != CLAUSE_TEST ||
            (ender->are_legal && asks_if_legal(position->game, test)))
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

/* Whether a last stage matters to a royal only by the cells that it fills and empties. */
static bool only_shields(const View *view, const Pins *pins, LastStage last)
{
    const bg_game *game = view->position->game;
    const Piece piece = last.type == BG_RESULT_MOVE ? view->position->slots[last.source]
                                                    : piece_of(last.side, last.kind);
    if (last.type == BG_RESULT_CAPTURE || game->kinds[piece_kind(piece)].royal ||
        (piece_side(piece) != view->side &&
         (piece_side(piece) != NEUTRAL || game->kinds[piece_kind(piece)].rules.count)))
        return false;
    if (!game->safe.count)
        return true;
    const Watch *watch = pins->royal == BG_NONE ? NULL : safety_of(view, pins->royal)->watch;
    return is_shelter(watch) && !watch->match->reads_age && !match_holds(watch->match, piece);
}

/* After a first stage that has captured no royal, a last one is judged as any word is. */
static void heed_pins(Ender *ender)
{
    View view;
    Pins pins;
    view_init(&view, ender->view.position, ender->view.side);
    find_pins(&view, royals_of(view.position) & view.own, &pins);
    for (int i = 0; i < ender->offer_count; i++) {
        const LastStage last = ender->offers[i].last;
        if (!only_shields(&view, &pins, last))
            continue;
        const Sorted sorted = sort_by_pins(
            &pins, last.type == BG_RESULT_MOVE ? last.source : BG_NONE, ender->offers[i].cells);
        ender->offers[i].cells = sorted.legal | sorted.unsure;
        ender->offers[i].unsure = sorted.unsure;
    }
}

OUT_OF_LINE void offer_after(Ender *ender, const Move *first, bool takes_royal)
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
        if (position->game->check && ender->offer_count && set_any(ender->offers[0].unsure) &&
            !takes_royal && !ender->needs_search)
            heed_pins(ender);
        position_undo_stage(position);
    }
    position->stages_made = stages_outside;
}
