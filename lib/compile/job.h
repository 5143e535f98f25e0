/* One listing or count of moves: amending a group's targets, judging them, and writing them out.
 *
 * Words are never merged, so no other move may equal one. That is checked as compounds are added.
 * If one might, the job `overlaps`, and is done again with every move as a compound. */
#pragma once

#include "compile/attackers.h"
#include "compile/deferred.h"
#include "compile/pins.h"
#include "compile/steps.h"
#include "play/legal.h"
#include "play/make.h"

enum { MOST_PLACINGS = 32, WRITING_SLACK = 4 };

typedef enum { COUNT_ALL, COUNT_ANY, LIST_ALL, LIST_CAPTURES } Goal;

/* The targets of the words that do not move, and begin with a like result. */
typedef struct {
    const Effect *first;
    Set targets;
} Placing;

typedef struct {
    View view;
    const Army *army;
    bg_moves *moves;
    Goal goal;
    unsigned more; /* the reasons for more moves that apply in this position */
    size_t count;  /* of words so far */
    bool compelled, overlaps;
    bool keeps_illegal; /* then it knows of no royal */
    Set royals;         /* of all sides */
    Set wanted;         /* targets */
    int placing_count;
    KindSet barred; /* by gates, if the game has some */
    Pins pins;
    Placing placings[MOST_PLACINGS];
} Job;

ALWAYS_INLINE unsigned reasons_for_more(const bg_game *game, const Record *now)
{
    return ~(unsigned)MORE_AFTER_LAST_MOVE |
           (unsigned)last_move_may_be_read(game, now) * MORE_AFTER_LAST_MOVE;
}

ALWAYS_INLINE bool lists(Goal goal)
{
    return goal == LIST_ALL || goal == LIST_CAPTURES;
}

/* Writes four at a time, since a loop that ends after each word is hard to predict. */
ALWAYS_INLINE Word *write_words(Word *out, Word word, Word per_cell, Set cells)
{
#pragma GCC unroll 4
    for (int i = 0; i < WORDS; i++, word += 64 * per_cell) {
        uint64_t bits = set_word(cells, i);
        if (!bits && (i || WORDS > 2))
            continue;
        Word *end = out + count_bits(bits);
        do {
#pragma GCC unroll 4
            for (int n = 0; n < WRITING_SLACK; n++, bits &= bits - 1)
                *out++ = word + per_cell * lowest_bit(bits);
        } while (bits);
        out = end;
    }
    return out;
}

ALWAYS_INLINE bool reserve_words(Job *job, size_t count)
{
    job->moves->words.count = job->count;
    if (array_reserve(&job->moves->words, count + WRITING_SLACK) && job->moves->words.items)
        return true;
    job->view.position->failure = BG_ERROR_MEMORY;
    return false;
}

ALWAYS_INLINE void add_legal(Job *job, Word word, Set cells)
{
    size_t count = (size_t)set_count(cells);
    ASSERT(!set_any(cells & ~board_cells(job->view.position->game)));
    if (lists(job->goal)) {
        if (!reserve_words(job, count))
            return;
        write_words(job->moves->words.items + job->count, word, 1, cells);
    }
    job->count += count;
}

/* Completes the pins that the first pass has found for an ordinary army. */
ALWAYS_INLINE void note_royal(const View *view, Pins *pins)
{
    const Set guarded = set_at(view->position, view->armies[view->side]->guarded) & view->own;
    pins->royal = set_any(guarded) ? set_first(guarded) : BG_NONE;
    pins->has_several_royals = false;
    pins->steppers = guarded;
}

/* Of some moves that may be legal, those that are. */
OUT_OF_LINE Set try_out(const Job *job, Word word, Set cells)
{
    bg_position *position = job->view.position;
    Set legal = NO_CELLS;
    if (job->keeps_illegal)
        return cells;
    FOR_EACH_BIT (to, cells) {
        if ((job->goal == COUNT_ANY && set_any(legal)) ||
            !make_word(position, WORDS, job->moves, word | (Word)to))
            continue;
        if (position->game->check && !position_now(position)->fallen
                ? !is_in_check(position, job->view.side)
                : last_ply_was_legal(position, job->view.side))
            set_add(&legal, to);
        undo_ply(position, WORDS);
    }
    return legal;
}

/* To capture a royal may be legal whatever it leaves attacked, and is not if it is one's own. */
ALWAYS_INLINE Set legal_targets(const Job *job, Word word, Cell from, WordChange change, Set cells)
{
    Set spared = cells & ~job->royals;
    Sorted sorted = {spared, NO_CELLS};
    if (!set_any(cells))
        return cells;
    ASSERT(change != CHANGE_MOVES || from != BG_NONE);
    if (change == CHANGE_MOVES && !set_has(job->pins.steppers, from)) {
        sorted = sort_by_pins(&job->pins, from, spared);
    } else if (change == CHANGE_MOVES) {
        const Sorted pinned = RARELY(job->pins.has_several_royals)
                                  ? sort_by_pins(&job->pins, from, cells)
                                  : (Sorted){cells, NO_CELLS};
        sorted = sort_for_royal(&job->view, from, pinned.legal | pinned.unsure);
        sorted =
            (Sorted){sorted.legal & pinned.legal, sorted.unsure | (sorted.legal & pinned.unsure)};
    } else if (change == CHANGE_FILLS && !job->view.position->hook &&
               (from == BG_NONE || set_has(job->view.own, from))) {
        sorted = sort_by_pins(&job->pins, BG_NONE, spared);
        if (job->view.position->game->safe.count) /* the new piece might make a royal safe */
            sorted.unsure = spared & ~sorted.legal;
    } else if (job->view.position->game->check) {
        sorted = (Sorted){NO_CELLS, spared};
    }
    sorted.unsure |= cells & job->royals;
    sorted.legal &= spared;
    return RARELY(set_any(sorted.unsure)) ? sorted.legal | try_out(job, word, sorted.unsure)
                                          : sorted.legal;
}

/* For a word that only moves its piece, and adds only captures. */
ALWAYS_INLINE Answer judge_captures(const Job *job, const Added *added, Cell from, Cell to)
{
    const Set touched = set_of(from) | set_of(to) | (added ? set_load(added->cells) : NO_CELLS);
    if (job->pins.royal != BG_NONE && !set_has(job->pins.shields, job->pins.royal) &&
        !set_any(touched & (job->royals | job->pins.shields)) && set_has(job->view.own, from))
        return YES;
    Shuffle move = {set_of(from), set_of(to), NO_CELLS, NO_CELLS,
                    from == job->pins.royal ? to : job->pins.royal};
    for (size_t i = 0; added && i < added->count; i++)
        move.captured |= spread_cells(job->view.position, &added->spreads[i]) & ~move.landed;
    if (set_has(move.captured, from)) {
        move.vanished = move.landed;
        move.landed = NO_CELLS;
    }
    return judge_shuffle(&job->view, &job->pins, &move, job->royals);
}

/* Of some words whose deferred results may decide it, those that are legal. */
OUT_OF_LINE Set legal_with_deferred(const Job *job, Word word, Set cells)
{
    bg_position *position = job->view.position;
    const Form *form = &job->view.tables->head.forms[word_form(word)];
    const Cell from = word_origin(word);
    const Entry *entry = form->moves ? entry_of(&job->view, job->view.side, from) : NULL;
    Sorted sorted = {NO_CELLS, NO_CELLS};
    FOR_EACH_BIT (to, cells) {
        const Deferral *deferral = entry ? deferral_of(entry, true, to)
                                         : deferral_of_word(position, form, word | (Word)to);
        const Added *added = deferral->added[set_has(job->view.occupied, to)];
        Answer legal;
        if (entry && form->count == 1 && (!added || added->only_captures)) {
            legal = judge_captures(job, added, from, to);
        } else {
            const Move move = whole_move(position, word | (Word)to, deferral);
            legal = judge_compound(&job->view, &job->pins, &move, job->royals);
        }
        if (legal != NO)
            set_add(legal == YES ? &sorted.legal : &sorted.unsure, to);
    }
    return set_any(sorted.unsure) ? sorted.legal | try_out(job, word, sorted.unsure) : sorted.legal;
}

/* ---- Groups ---- */

static void add_variant(Job *job, Cell from, Variant variant, Set cells, Set compulsory, Set unsure)
{
    if (job->compelled)
        cells &= compulsory;
    if (!set_any(cells) ||
        !can_pay(job->view.position, &job->view.tables->head.forms[variant.form]))
        return;
    Word word = word_of(variant.form, MAX(from, 0), 0);
    unsure &= cells;
    cells = legal_targets(job, word, from, (WordChange)variant.change, cells & ~unsure);
    if (set_any(unsure))
        cells |= legal_with_deferred(job, word, unsure);
    if (!job->compelled && set_any(cells & compulsory)) {
        job->compelled = true;
        job->count = 0;
        cells &= compulsory;
    }
    add_legal(job, word, cells);
}

static bool results_begin_alike(const Effect *a, const Effect *b)
{
    return a->type == b->type && a->kind == b->kind && a->side == b->side;
}

static void note_placing(Job *job, const Effect *first, Set targets)
{
    Placing *placing = job->placings, *end = placing + job->placing_count;
    while (placing < end && !results_begin_alike(placing->first, first))
        placing++;
    if (placing < end) {
        job->overlaps |= set_any(placing->targets & targets);
        placing->targets |= targets;
    } else if (job->placing_count < MOST_PLACINGS) {
        job->placings[job->placing_count++] = (Placing){first, targets};
    } else {
        job->overlaps = true;
    }
}

/* Amends a group's targets and adds the legal words; a drop's targets are first every empty cell.
 * Gives the targets of its words, and in `compounds` those that the pipeline must amend. */
static Set add_group(Job *job, const Group *group, Cell from, Set targets, Set *compounds)
{
    Findings findings;
    findings_init(&findings, job->view.position, job->view.side, from, group->option_count);
    const Set *found = findings.found;
    if (group->steps.count)
        run_steps(&findings, &group->steps, targets);
    if (findings.dropping)
        targets = found[FOUND_ALLOWED] | found[FOUND_COMPOUND];
    *compounds = targets & found[FOUND_COMPOUND];
    targets &= ~(found[FOUND_COMPOUND] | found[FOUND_FORBIDDEN]);
    const Form *form = &job->view.tables->head.forms[group->variant.form];
    if (!form->moves && set_any(targets))
        note_placing(job, form->results, targets);
    for (int i = 0; i < group->option_count; i++)
        add_variant(job, from, group->options[i], targets & found[FOUND_OPTIONS + i],
                    found[FOUND_COMPULSORY], found[FOUND_UNSURE]);
    add_variant(job, from, group->variant, targets & ~found[FOUND_NEEDS_OPTION],
                found[FOUND_COMPULSORY], found[FOUND_UNSURE]);
    return targets;
}
