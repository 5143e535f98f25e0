/* Which leaves give words. A word's results change only its origin, its target and the hands, so
 * the same Form serves from every cell. Either the piece moves to the target, or the results are
 * all on the target, as in a drop or a shot. */
#include "compile/compiler.h"

#include <string.h>

static bool is_known_occupied(const Routes *route, Cell cell)
{
    for (int i = route->depth - 1; i >= 0; i--)
        if (route->path[i]->cell == cell && node_reads_state(route->path[i]) &&
            !route->path[i]->match->empty)
            return true;
    return false;
}

static bool carries_frames(const Compiler *compiler)
{
    return compiler->tables->frame_stride;
}

static bool can_settle(const Compiler *compiler, const Subject *subject, const Routes *route)
{
    const Leaf *leaf = route->leaf->leaf;
    for (const Effect *result = leaf->results; result < leaf->results + leaf->count; result++) {
        if (!result_has(result->type, RESULT_IS_LOCAL))
            return false;
        if (!result_has(result->type, RESULT_NEEDS_PIECE) || result->cell == subject->origin)
            continue;
        if (!is_known_occupied(route, result->cell) ||
            (result->type == BG_RESULT_MOVE && carries_frames(compiler)))
            return false;
    }
    return true;
}

static void fill_slots(Compiler *compiler, const Effects *results, Piece piece)
{
    FOR_EACH (result, results)
        if (result_has(result->type, RESULT_NEEDS_PIECE))
            compiler->slots[result->cell] = piece;
}

/* Settles a leaf's results and an option's, in `settled`, as if each had a piece to change. */
static bool settle(Compiler *compiler, const Subject *subject, const Leaf *leaf, const Leaf *option)
{
    Effects *results = &compiler->settled;
    results->count = 0;
    if (!compiler_has_room(
            compiler, array_reserve(results, 2 * (leaf->count + (option ? option->count : 0)) + 1)))
        return false;
    for (uint32_t i = 0; i < leaf->count; i++)
        results->items[results->count++] = leaf->results[i];
    for (uint32_t i = 0; option && i < option->count; i++)
        results->items[results->count++] = option->results[i];
    const Effects raw = {results->items + results->count, results->count, 0};
    memcpy(raw.items, results->items, raw.count * sizeof *raw.items);
    fill_slots(compiler, &raw, piece_of(subject->side, 0));
    compiler->slots[subject->origin] = subject->piece;
    bool settled = effects_settle(compiler->game, compiler->slots, subject->side, subject->kind,
                                  results->items, &results->count);
    fill_slots(compiler, &raw, 0);
    compiler->slots[subject->origin] = 0;
    results->count = settled ? results->count : 0;
    return settled;
}

/* ---- Forms ---- */

/* Writes the form of the settled results, and gives their target; or BG_NONE if they have none. */
static Cell form_of(const Compiler *compiler, const Subject *subject, const Leaf *leaf, Form *form)
{
    const Effects *results = &compiler->settled;
    memset(form, 0, sizeof *form);
    if (!results->count || results->count > FORM_RESULTS)
        return BG_NONE;
    const Effect *first = results->items;
    form->moves = first->type == BG_RESULT_MOVE;
    Cell target = form->moves ? first->to : first->cell, home = first->cell;
    if (target == BG_NONE || (target == subject->origin) == (subject->piece != 0) ||
        (form->moves && home != subject->origin))
        return BG_NONE;
    FOR_EACH (result, results) {
        if ((result->cell != BG_NONE && result->cell != home) ||
            (form->moves && result->type == BG_RESULT_CAPTURE))
            return BG_NONE;
        Effect *symbolic = &form->results[form->count++];
        *symbolic = *result;
        symbolic->cell = MIN(result->cell, 0);
        symbolic->to = 0;
        if (result->type == BG_RESULT_FROM_HAND && form->takes)
            return BG_NONE;
        if (result->type == BG_RESULT_FROM_HAND)
            form->takes = hand_slot(compiler->game, result->side, result->kind);
    }
    form->dropped = subject->piece ? BG_NONE : subject->kind;
    form->ends_on_origin = leaf->to != target;
    const bool is_sent =
        compiler->game->has_sends && form->moves && leaf->written != subject->origin;
    form->written_on_origin = leaf->written != target && !is_sent;
    form->written_shift = is_sent ? leaf->written - target : 0;
    bool named = (leaf->to == target || leaf->to == subject->origin) &&
                 (leaf->written == target || leaf->written == subject->origin || is_sent);
    return named ? target : BG_NONE;
}

/* Where frames are carried, a result that leaves a piece must work out which way it faces. */
static bool is_direct(const Compiler *compiler, const Subject *subject, const Form *form)
{
    for (size_t i = 0; i < form->count; i++)
        if (form->results[i].type == BG_RESULT_UNTOUCH)
            return false;
    return !carries_frames(compiler) || (form->moves && form->count == 1 && !form->defers &&
                                         !compiler->game->kinds[subject->kind].carried);
}

/* The form's number, or BG_NONE once there are too many. */
static int number_of(Compiler *compiler, const Subject *subject, Form *form)
{
    form->is_direct = !form->defers_late && is_direct(compiler, subject, form);
    form->is_plain_if_quiet &=
        !carries_frames(compiler) && form->moves && form->count == 1 && !form->ends_on_origin;
    const Form *known = compiler_recall(compiler, form, sizeof *form);
    if (known)
        return (int)(known - compiler->forms);
    if (compiler->form_count == MOST_FORMS)
        return BG_NONE;
    memcpy(&compiler->forms[compiler->form_count], form, sizeof *form);
    compiler_remember(compiler, form, sizeof *form, &compiler->forms[compiler->form_count]);
    if (form->defers || form->count > SCRATCH_RESULTS)
        compiler->tables->head.abridges = true;
    if (form->defers)
        compiler->tables->head.defers = true;
    if (form->defers_late)
        compiler->tables->defers_late = true;
    return (int)compiler->form_count++;
}

static WordChange change_of(const Compiler *compiler, const Subject *subject, const Form *form)
{
    const Kind *kinds = compiler->game->kinds;
    bool royal = kinds[subject->kind].royal, puts = false, plain = true;
    for (const Effect *result = form->results; result < form->results + form->count; result++) {
        if (result->type == BG_RESULT_PUT) {
            puts = true;
            plain &= !kinds[result->kind].royal && !(form->moves && royal) &&
                     (result->side == subject->side || !kinds[result->kind].rules.count);
        } else if (result->type == BG_RESULT_BECOME) {
            plain &= form->moves && kinds[result->kind].royal == royal;
        } else {
            plain &= result->type == BG_RESULT_MOVE || result->cell == BG_NONE;
        }
    }
    return !plain ? CHANGE_OTHER : puts ? CHANGE_FILLS : CHANGE_MOVES;
}

/* An option may add only to what becomes of the origin, and to the hands. */
static bool suits_word(const Subject *subject, const Form *form, const Leaf *option)
{
    for (const Effect *result = option->results; result < option->results + option->count; result++)
        if (!result_has(result->type, RESULT_IS_LOCAL) ||
            (result_has(result->type, RESULT_ON_CELL) && result->cell != subject->origin))
            return false;
    return form->moves;
}

bool variant_of(Compiler *compiler, const Subject *subject, const Leaf *leaf, const Leaf *option,
                Variant *out)
{
    const Form *own = &compiler->forms[leaf->form];
    int number = leaf->form;
    if (option) {
        Form form;
        if (!suits_word(subject, own, option) || !settle(compiler, subject, leaf, option) ||
            form_of(compiler, subject, leaf, &form) != leaf->target || (own->defers && form.takes))
            return false;
        form.defers = own->defers;
        form.defers_late = own->defers_late;
        number = number_of(compiler, subject, &form);
        if (number == BG_NONE || number == leaf->form)
            return false;
    }
    *out = (Variant){(uint16_t)number,
                     (uint16_t)change_of(compiler, subject, &compiler->forms[number])};
    return true;
}

/* ---- Leaves ---- */

static bool takes_from_hand(const Effects *results)
{
    FOR_EACH (result, results)
        if (result->type == BG_RESULT_FROM_HAND)
            return true;
    return false;
}

static void choose_form(Compiler *compiler, const Subject *subject, Leaf *leaf)
{
    Form form;
    Cell target = form_of(compiler, subject, leaf, &form);
    if (target == BG_NONE || compiler->settled.count != leaf->count ||
        (!compiler->tables->has_last_stages && !leaf->is_whole))
        return;
    leaf->target = (int16_t)target;
    Program alsos = leaf->amendments ? leaf->amendments->of_type[AMEND_ALSO] : (Program){0};
    compiler_spend(compiler, alsos.count * alsos.count / 256);
    if (alsos.count && alsos.nodes->type == NODE_LEAF &&
        deferring_of(compiler, subject, leaf, &form, alsos.nodes->leaf) == DEFER_NOT)
        return; /* it would be a compound in every position */
    for (size_t i = 0; i < alsos.count && !form.defers; i++)
        form.defers =
            alsos.nodes[i].type == NODE_LEAF &&
            deferring_of(compiler, subject, leaf, &form, alsos.nodes[i].leaf) != DEFER_NOT;
    form.defers_late = form.defers && has_late_also(leaf);
    form.is_plain_if_quiet = form.defers ? defers_only_on_capture(leaf) : form.written_shift != 0;
    int number = number_of(compiler, subject, &form);
    leaf->is_word = number != BG_NONE;
    leaf->form = (uint16_t)MAX(number, 0);
}

static void settle_leaf(Compiler *compiler, const Subject *subject, const Routes *route)
{
    Leaf *leaf = (Leaf *)route->leaf->leaf;
    leaf->is_whole = !subject->stage && !leaf_may_go_on(compiler, subject, leaf, true);
    leaf->can_settle =
        can_settle(compiler, subject, route) && settle(compiler, subject, leaf, NULL);
    if (!leaf->can_settle)
        return;
    choose_form(compiler, subject, leaf);
    Effects *results = &compiler->settled;
    if (leaf->amendments || takes_from_hand(results))
        return;
    leaf->results = compiler_keep(compiler, results->items, results->count * sizeof(Effect));
    leaf->count = (uint32_t)results->count;
    leaf->is_settled = true;
}

/* The first word on each target, of those that move and of those that do not. */
typedef struct {
    const Leaf *first[2];
    bool mixed[2];
} Claim;

/* Whether a route's move surely captures on another cell than this one. */
static bool captures_elsewhere(const Routes *route, Cell cell)
{
    const Leaf *leaf = route->leaf->leaf;
    for (const Effect *result = leaf->results; result < leaf->results + leaf->count; result++)
        if (result->type == BG_RESULT_CAPTURE && result->cell != cell &&
            is_known_occupied(route, result->cell))
            return true;
    return false;
}

static void note_claim(const Compiler *compiler, const Subject *subject, const Routes *route,
                       Claim *claims)
{
    const Leaf *leaf = route->leaf->leaf;
    if (leaf->is_word) {
        bool moves = compiler->forms[leaf->form].moves;
        Claim *claim = &claims[leaf->target];
        const Leaf *first = claim->first[moves] ? claim->first[moves] : leaf;
        claim->first[moves] = first;
        claim->mixed[moves] |= first->form != leaf->form || first->amendments != leaf->amendments;
        /* Routes that turn the piece differently part once it becomes a kind that carries a frame.
         */
        claim->mixed[moves] |=
            leaf->amendments && carries_frames(compiler) && first->results != leaf->results;
        return;
    }
    for (const Effect *result = leaf->results; result < leaf->results + leaf->count; result++)
        if (result->type == BG_RESULT_MOVE && result->cell == subject->origin &&
            !leaf->can_settle && !captures_elsewhere(route, result->to))
            claims[result->to].mixed[true] = true;
}

/* Moves to one target that might be equal must all be compounds, which are merged. */
void choose_forms(Compiler *compiler, const Subject *subject, Program all)
{
    Routes routes;
    for (routes_of(&routes, all); compiler_is_ok(compiler) && routes_next(&routes);)
        settle_leaf(compiler, subject, &routes);
    Claim *claims = calloc((size_t)compiler->game->cell_count, sizeof *claims);
    if (!claims || !compiler_is_ok(compiler)) {
        compiler_has_room(compiler, claims);
        free(claims);
        return;
    }
    for (routes_of(&routes, all); routes_next(&routes);)
        note_claim(compiler, subject, &routes, claims);
    for (routes_of(&routes, all); routes_next(&routes);) {
        Leaf *leaf = (Leaf *)routes.leaf->leaf;
        leaf->is_word &= !claims[leaf->target].mixed[compiler->forms[leaf->form].moves];
    }
    free(claims);
}
