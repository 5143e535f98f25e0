/* The order of expansion. En passant rights are gathered from every term first, since any `e` may
 * use them. Terms that borrow moves come last, when all that they can borrow is there. */
#include "text/betza/expansion.h"

static bool borrows(const Term *term)
{
    return term->legs->atom.type == ATOM_IMITATOR || leg_has(term_last_leg(term), "x");
}

static bg_status expand_term(Expansion *x)
{
    switch (x->term->legs->atom.type) {
    case ATOM_CASTLING:
        return expand_castling(x);
    case ATOM_DROP:
        return expand_drop(x);
    case ATOM_IMITATOR:
        return expand_imitator(x);
    default:
        return expand_legs(x);
    }
}

/* Finding a place takes as long as the text before it, so a term's is found from the last one's. */
static bg_status take_term(Expansion *x, const Term *term)
{
    const Term *last = x->term;
    x->term = term;
    if (last && last->text.source == term->text.source && last->text.at <= term->text.at) {
        for (const char *at = last->text.at; at < term->text.at; at++) {
            x->where.line += *at == '\n';
            x->where.column = *at == '\n' ? 1 : x->where.column + !utf8_continues(*at);
        }
    } else {
        x->where = span_where(term->text);
    }
    if (!last || last->text.at != term->text.at)
        x->name = arena_string(&x->game->arena, term->text.at, span_length(term->text));
    return x->name ? BG_OK : fail_memory(x->error);
}

static bg_status expand_terms(Expansion *x, bool borrowing)
{
    x->term = NULL;
    FOR_EACH (term, &x->terms.list) {
        if (borrows(term) != borrowing)
            continue;
        TRY(take_term(x, term));
        TRY(expand_term(x));
    }
    return BG_OK;
}

static bg_status sort_kinds(Expansion *x)
{
    KindSet *sets = arena_alloc(&x->game->arena, 2, sizeof *sets);
    if (!sets)
        return fail_memory(x->error);
    for (int kind = 0; kind < x->game->kind_count; kind++)
        kind_set_add(&sets[x->game->kinds[kind].royal], kind);
    x->commoners = &sets[0];
    x->royals = &sets[1];
    return BG_OK;
}

static bg_status gather_passages(Expansion *x)
{
    bool wanted = false;
    FOR_EACH (term, &x->terms.list)
        wanted = wanted || leg_has(term_last_leg(term), "e");
    FOR_EACH (term, &x->terms.list) {
        x->term = term;
        if (wanted && !(x->descriptions[term->owner].stand_in && x->passages.count))
            TRY(note_passages(x));
    }
    FOR_EACH (term, &x->terms.list)
        if (!x->passages.count && leg_has(term_last_leg(term), "e"))
            x->descriptions[term->owner].idle = term->text;
    return BG_OK;
}

static bg_status expand_all(Expansion *x)
{
    TRY(sort_kinds(x));
    int repeats = MAX(x->longest_side - 1, 1);
    for (size_t i = 0; i < x->description_count; i++)
        TRY(terms_parse(&x->terms, x->descriptions[i].text, i, repeats, x->error));
    TRY(gather_passages(x));
    TRY(expand_terms(x, false));
    size_t *own_counts = arena_alloc(&x->terms.arena, x->description_count, sizeof *own_counts);
    if (!own_counts)
        return fail_memory(x->error);
    for (size_t i = 0; i < x->description_count; i++)
        own_counts[i] = x->descriptions[i].rules.count;
    x->own_counts = own_counts;
    return expand_terms(x, true);
}

bg_status betza_expand(bg_game *game, Betza *descriptions, size_t count, bg_error *error)
{
    Expansion *x = calloc(1, sizeof *x);
    if (!x)
        return fail_memory(error);
    x->game = game;
    x->lattice = board_lattice(game->board);
    Vector extent = board_extent(game->board);
    x->longest_side = MAX(extent.x, MAX(extent.y, extent.z));
    x->descriptions = descriptions;
    x->description_count = count;
    x->error = error;
    bg_status status = expand_all(x);
    terms_destroy(&x->terms);
    array_destroy(&x->passages);
    free(x->hashes);
    free(x);
    return status;
}

static bg_status append_leaps(const bg_board *board, const Term *term, Vectors *out,
                              bg_error *error)
{
    const Leg *leg = term->legs;
    const char *extra = leg_has(leg, "cdegijkmnopqtuxyz");
    if (extra || term->leg_count > 1 || leg->range != 1 || leg->atom.type >= ATOM_ANYWHERE)
        return refuse_letter(term, extra ? extra : leg->atom.letter, error,
                             "expected single leaps with only directions, such as K or fWfF");
    Leaps leaps;
    TRY(compass_steps(board, term, leg, (Heading){0}, &leaps, error));
    for (size_t i = 0; i < leaps.count; i++) {
        bool known = false;
        FOR_EACH (vector, out)
            known |= vector_equal(*vector, leaps.items[i]);
        if (!known && !array_push(out, leaps.items[i]))
            return fail_memory(error);
    }
    return BG_OK;
}

bg_status betza_vectors(const bg_board *board, Span text, Vectors *out, bg_error *error)
{
    Terms terms = {0};
    bg_status status = terms_parse(&terms, text, 0, 1, error);
    for (size_t i = 0; status == BG_OK && i < terms.list.count; i++)
        status = append_leaps(board, &terms.list.items[i], out, error);
    terms_destroy(&terms);
    return status;
}
