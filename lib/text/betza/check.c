/* Refuses each letter that would mean nothing where it stands, whatever the board. */
#include <string.h>

#include "text/betza/term.h"

typedef struct {
    const Term *term;
    const Leg *leg;
    bg_error *error;
} Check;

/* If `wrong`, refuses any of the letters that the leg has. */
static bg_status forbid(const Check *check, bool wrong, const char *letters, const char *why)
{
    const char *letter = wrong ? leg_has(check->leg, letters) : NULL;
    return letter ? refuse_letter(check->term, letter, check->error, "'%c' %s", *letter, why)
                  : BG_OK;
}

static bg_status refuse_with_atom(const Check *check, const char *letter)
{
    return refuse_letter(check->term, letter, check->error, "'%c' has no meaning with '%c'",
                         *letter, *check->leg->atom.letter);
}

static bg_status allow_only(const Check *check, const char *modes, const char *directions)
{
    const Leg *leg = check->leg;
    for (size_t i = 0; i < COUNT_OF(leg->letters); i++)
        if (leg->letters[i] && !strchr(modes, *leg->letters[i]))
            return refuse_with_atom(check, leg->letters[i]);
    for (int i = 0; i < leg->direction_count; i++)
        if (!strchr(directions, *leg->directions[i]))
            return refuse_with_atom(check, leg->directions[i]);
    return BG_OK;
}

static bg_status check_special_atom(const Check *check)
{
    const Leg *leg = check->leg;
    const char *letter = leg->atom.letter;
    if (check->term->leg_count > 1)
        return refuse_letter(check->term, letter, check->error,
                             "'%c' cannot be part of a move of several legs", *letter);
    bool counted = leg->atom.type == ATOM_CASTLING || leg->atom.type == ATOM_DROP;
    if (counted ? leg->range == RANGE_OWN_HALF : leg->range != 1)
        return refuse_with_atom(check, letter + 1);
    TRY(forbid(check, leg_times(leg, 'i') > 1, "i", "is repeated, which needs a leap or a slide"));
    switch (leg->atom.type) {
    case ATOM_CASTLING:
        if (leg->range == UNLIMITED)
            return refuse_letter(check->term, letter, check->error,
                                 "'O' needs the number of cells to go, as in O2");
        return allow_only(check, "ij", "lrs");
    case ATOM_DROP:
        TRY(forbid(check, leg->range <= leg_times(leg, 'j'), "j", "leaves no rank to drop on"));
        return allow_only(check, "j", "fsb");
    case ATOM_IMITATOR:
        return allow_only(check, "imc", "fbv");
    default:
        return allow_only(check, "imcdektux", "");
    }
}

static bg_status check_lameness(const Check *check)
{
    const Leg *leg = check->leg;
    bool passes_cells = atom_parts(&leg->atom) > 1;
    bool single_step = leg->atom.longer == 1 && leg->range == 1;
    TRY(forbid(check, !passes_cells && atom_is_oblique(&leg->atom), "j",
               "names no cell of an oblique leap; write its path, as in pafsW"));
    /* Engines send a needless n on a step. In a move of several legs it has other meanings. */
    TRY(forbid(check, single_step, check->term->leg_count > 1 ? "nj" : "j",
               "has no meaning on a single step, which passes no cell"));
    TRY(forbid(check, leg_times(leg, 'n') > 1 && (single_step || leg_is_bent(leg)), "n",
               "gives en passant rights here, which needs a straight move past a cell"));
    TRY(forbid(check, leg_has(leg, "n"), "j", "contradicts 'n'"));
    TRY(forbid(check, leg_times(leg, 'j') > 1, "j", "is repeated in one leg"));
    bool gives_rights = leg_times(leg, 'n') > (leg->atom.longer > 1 || single_step);
    return forbid(check, gives_rights && (check->term->leg_count > 1 || leg_has(leg, "opgzq")), "n",
                  "gives en passant rights here, which needs a plain move of one leg");
}

static bg_status check_path(const Check *check)
{
    const Leg *leg = check->leg;
    bool is_final = leg == term_last_leg(check->term);
    bool hops = is_final && leg_has(leg, "pg");
    TRY(forbid(check, is_final && leg->range == 1 && !leg_has(leg, "q"), "pg",
               "needs a rider on a last leg; a leaper hops with 'j', or in two legs as in pafW"));
    TRY(forbid(check, hops && leg_has(leg, "p"), "g", "contradicts 'p' on a last leg"));
    TRY(forbid(check, leg->range == 1, "z", "needs a rider, as in zB"));
    TRY(forbid(check, leg_has(leg, "qnj"), "z", "cannot be combined with 'q', 'n' or 'j'"));
    TRY(forbid(check, leg->range == UNLIMITED && (hops || !is_final), "z",
               "needs a limited range in order to hop or to go on"));
    TRY(forbid(check, leg->range == RANGE_OWN_HALF, "opgzqj", "cannot be used with the range '*'"));
    if (leg->range == RANGE_OWN_HALF && check->term->leg_count > 1)
        return refuse_letter(check->term, leg->atom.letter, check->error,
                             "the range '*' needs a move of one leg");
    return check_lameness(check);
}

static bg_status check_iso(const Check *check)
{
    const Leg *leg = check->leg, *slide = NULL;
    for (const Leg *earlier = check->term->legs; earlier < leg; earlier++)
        if (earlier->range != 1 || leg_has(earlier, "q"))
            slide = earlier;
    TRY(forbid(check, leg_times(leg, 'i') > 1, "i", "is repeated in a later leg"));
    TRY(forbid(check, !slide, "i",
               "on a later leg repeats a slide's length, and none came before"));
    bool hops = leg == term_last_leg(check->term) && leg_has(leg, "pg");
    return forbid(check, hops || leg_has(leg, "j") || (slide && leg_has(slide, "j")), "i",
                  "on a later leg cannot measure a slide that hops or skips");
}

static bg_status check_modes(const Check *check)
{
    const Leg *leg = check->leg, *last = term_last_leg(check->term);
    bool takes_last = leg_has(last, "cdk") || !leg_has(last, "mex");
    TRY(forbid(check, !takes_last, "u", "has nothing to unload, since the last leg captures none"));
    for (const Leg *earlier = check->term->legs; earlier < leg && leg_has(leg, "u"); earlier++)
        TRY(forbid(check, leg_has(earlier, "u"), "u", "is repeated in one move"));
    TRY(forbid(check, leg_has(leg, "k"), "t", "contradicts 'k'"));
    if (leg == last) {
        TRY(forbid(check, !takes_last, "t", "has no meaning on a leg that does not capture"));
        return forbid(check, true, "y", "toggles the range of later legs, and there are none");
    }
    TRY(forbid(check, !leg_has(leg, "cdpg"), "t", "needs 'c', 'd', 'p' or 'g' on this leg"));
    TRY(forbid(check, leg[1].chained, "gy", "cannot toggle the range of another atom"));
    return forbid(check, true, "e", "belongs on the last leg");
}

bg_status term_check(const Term *term, bg_error *error)
{
    for (int i = 0; i < term->leg_count; i++) {
        Check check = {term, &term->legs[i], error};
        if (check.leg->atom.type >= ATOM_ANYWHERE)
            TRY(check_special_atom(&check));
        else
            TRY(check_path(&check));
        TRY(i && leg_has(check.leg, "i") ? check_iso(&check) : BG_OK);
        TRY(check_modes(&check));
    }
    return BG_OK;
}
