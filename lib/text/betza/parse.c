/* Reads a description in two passes over each term. The first spells out its parentheses in every
 * way, as a list of pointers to letters. The second cuts each spelling into legs. */
#include <string.h>

#include "base/ascii.h"
#include "text/betza/term.h"

enum { MAX_DEPTH = 32, MAX_LETTERS = 1024, MAX_SUFFIXES = 8, MAX_WORK = 1 << 21, LEG_WORK = 32 };

static const struct {
    char letter;
    AtomType type;
    int shorter, longer, range;
} atoms[] = {
    {'W', ATOM_LEAP, 0, 1, 1},         {'F', ATOM_LEAP, 1, 1, 1},
    {'D', ATOM_LEAP, 0, 2, 1},         {'N', ATOM_LEAP, 1, 2, 1},
    {'A', ATOM_LEAP, 2, 2, 1},         {'H', ATOM_LEAP, 0, 3, 1},
    {'C', ATOM_LEAP, 1, 3, 1},         {'L', ATOM_LEAP, 1, 3, 1},
    {'Z', ATOM_LEAP, 2, 3, 1},         {'J', ATOM_LEAP, 2, 3, 1},
    {'G', ATOM_LEAP, 3, 3, 1},         {'R', ATOM_LEAP, 0, 1, UNLIMITED},
    {'B', ATOM_LEAP, 1, 1, UNLIMITED}, {'K', ATOM_KING, 0, 1, 1},
    {'Q', ATOM_KING, 0, 1, UNLIMITED}, {'T', ATOM_TRIAGONAL, 1, 1, 1},
    {'U', ATOM_ANYWHERE, 0, 0, 1},     {'O', ATOM_CASTLING, 0, 0, UNLIMITED},
    {'@', ATOM_DROP, 0, 0, 1},         {'I', ATOM_IMITATOR, 0, 0, 1},
};

typedef struct {
    Terms *terms;
    Term term;
    int repeats;
    bg_error *error;
    const char *letters[MAX_LETTERS]; /* the spelling so far */
    ARRAY(Leg) legs;
} Parser;

/* A group that is being spelt out, and may go round `left` more times. */
typedef struct Group {
    const char *body;
    int left;
    const struct Group *outer;
} Group;

#define refuse(parser, letter, ...)                                                                \
    refuse_letter(&(parser)->term, letter, (parser)->error, __VA_ARGS__)

static bool is_one_of(char c, const char *set)
{
    return c && strchr(set, c);
}

/* The character at `at`, or 0 past the end of the term. */
static char peek(const Parser *parser, const char *at)
{
    return *(at < parser->term.text.end ? at : "");
}

static bg_status too_much(Parser *parser)
{
    return fail_at(parser->error, BG_ERROR_LIMIT, span_where(parser->term.text),
                   "'%.*s' spells out past the limit of %d legs in a game or %d letters in a move",
                   SPAN_ARGS(parser->term.text), MAX_WORK / LEG_WORK, MAX_LETTERS);
}

static bg_status refuse_unexpected(Parser *parser, const char *at, const char *expected)
{
    char found = peek(parser, at);
    if (!found || found == ' ' || found == '\n')
        return refuse(parser, at - 1, "expected %s after '%c'", expected, at[-1]);
    int length = 1;
    while (utf8_continues(peek(parser, at + length)))
        length++;
    return refuse(parser, at, "expected %s, found '%.*s'", expected, length, at);
}

/* Leaves `out` alone if there is no number. Zero is UNLIMITED. */
static bg_status read_number(Parser *parser, const char **at, int *out)
{
    int value = 0;
    const char *first = *at;
    for (; ascii_is_digit(peek(parser, *at)); ++*at) {
        if (*at - first == 2)
            return refuse(parser, *at, "a range has at most two digits; 0 means unlimited");
        value = 10 * value + (**at - '0');
    }
    if (*at > first)
        *out = value ? value : UNLIMITED;
    return BG_OK;
}

static bg_status read_suffixes(Parser *parser, const char **at, Atom *atom)
{
    for (; is_one_of(peek(parser, *at), "XY"); ++*at) {
        if (atom->type != ATOM_LEAP)
            return refuse(parser, *at, "'%c' lengthens a single leap, and '%c' is not one", **at,
                          *atom->letter);
        if (*at - atom->letter > MAX_SUFFIXES)
            return refuse(parser, *at, "an atom takes at most %d suffixes", MAX_SUFFIXES);
        atom->shorter += **at == 'Y' ? 2 : 0;
        atom->longer += **at == 'Y' ? 2 : 3;
    }
    return BG_OK;
}

/* Reads an atom with its suffixes and range. */
static bg_status read_atom(Parser *parser, const char **at, Atom *atom, int *range)
{
    size_t i = 0;
    while (i < COUNT_OF(atoms) && atoms[i].letter != peek(parser, *at))
        i++;
    if (i == COUNT_OF(atoms))
        return refuse_unexpected(parser, *at, "an atom such as W, F, N or R");
    *atom = (Atom){atoms[i].type, atoms[i].shorter, atoms[i].longer, (*at)++};
    *range = atoms[i].range;
    TRY(read_suffixes(parser, at, atom));
    size_t length = (size_t)(*at - atom->letter);
    if (*range == 1 && atom->longer && length <= (size_t)(parser->term.text.end - *at) &&
        memcmp(*at, atom->letter, length) == 0 && !is_one_of(peek(parser, *at + length), "XY")) {
        *at += length;
        *range = UNLIMITED;
    }
    if (peek(parser, *at) != '*')
        return read_number(parser, at, range);
    ++*at;
    *range = RANGE_OWN_HALF;
    return BG_OK;
}

static bg_status add_modifier(Parser *parser, Leg *leg, const char *letter)
{
    if (*letter == 'w')
        return refuse(parser, letter, "'w' is not a modifier; did you mean 'W'?");
    if (is_one_of(*letter, leg->later ? "fblrvshzq" : "fblrvsh")) {
        if (leg->direction_count == MAX_DIRECTION_LETTERS)
            return refuse(parser, letter, "a leg has at most %d direction letters",
                          MAX_DIRECTION_LETTERS);
        leg->directions[leg->direction_count++] = letter;
        return BG_OK;
    }
    if (leg_times(leg, *letter) == (is_one_of(*letter, "inoj") ? 2 : 1))
        return refuse(parser, letter, "'%c' is repeated in one leg", *letter);
    leg->letters[*letter - 'a'] = letter;
    leg->times[*letter - 'a']++;
    return BG_OK;
}

static bg_status open_leg(Parser *parser, bool chained)
{
    Leg leg = {.later = parser->legs.count > 0, .chained = chained};
    return array_push(&parser->legs, leg) ? BG_OK : fail_memory(parser->error);
}

/* Keeps the legs so far as a term. */
static bg_status add_term(Parser *parser)
{
    Terms *terms = parser->terms;
    terms->work += LEG_WORK * parser->legs.count;
    if (terms->work > MAX_WORK)
        return too_much(parser);
    Term term = parser->term;
    term.legs = arena_copy(&terms->arena, parser->legs.items, parser->legs.count, sizeof(Leg));
    term.leg_count = (int)parser->legs.count;
    if (!term.legs || !array_push(&terms->list, term))
        return fail_memory(parser->error);
    return term_check(&term, parser->error);
}

/* Gives an atom and its range to the legs from `first` on. */
static bg_status share_atom(Parser *parser, size_t first, const char *letter)
{
    Atom atom;
    int range = 1;
    TRY(read_atom(parser, &letter, &atom, &range));
    for (Leg *leg = &parser->legs.items[first]; leg < parser->legs.items + parser->legs.count;
         leg++) {
        leg->atom = atom;
        leg->range = range;
        if (leg_has(leg, "gy"))
            range = range == 1 ? UNLIMITED : 1;
    }
    return BG_OK;
}

/* Cuts a spelling into legs. In it an atom is one letter, with its range left behind in the text.
 */
static bg_status cut_legs(Parser *parser, int count)
{
    parser->legs.count = 0;
    TRY(open_leg(parser, false));
    size_t part = 0;
    bool has_atom = false;
    for (int i = 0; i < count; i++) {
        const char *letter = parser->letters[i];
        if (has_atom != is_one_of(*letter, "-?]"))
            return refuse_unexpected(parser, letter, has_atom ? "'-', '?' or ']'" : "an atom");
        has_atom = !has_atom && !ascii_is_lower(*letter);
        if (*letter == 'a') {
            TRY(open_leg(parser, false));
        } else if (ascii_is_lower(*letter)) {
            TRY(add_modifier(parser, &parser->legs.items[parser->legs.count - 1], letter));
        } else if (has_atom) {
            TRY(share_atom(parser, part, letter));
        } else if (*letter != ']') {
            TRY(*letter == '?' ? add_term(parser) : BG_OK);
            part = parser->legs.count;
            TRY(open_leg(parser, true));
        }
    }
    return add_term(parser);
}

/* Moves `at` from a '(' or a ')' to what follows that group, and gives the group's limit. */
static bg_status leave_group(Parser *parser, const char **at, int *limit)
{
    for (int depth = **at == ')'; (depth += (**at == '(') - (**at == ')')) > 0;)
        ++*at, parser->terms->work++;
    ++*at;
    *limit = UNLIMITED;
    TRY(read_number(parser, at, limit));
    if (*limit == UNLIMITED)
        *limit = parser->repeats;
    return BG_OK;
}

static bg_status pass_letter(Parser *parser, const char **at)
{
    Atom atom;
    int range = 0;
    if (!ascii_is_lower(**at) && !is_one_of(**at, "-?]"))
        return read_atom(parser, at, &atom, &range);
    ++*at;
    return BG_OK;
}

/* Spells the rest of the term after `count` letters. `depth` counts the groups entered. */
static bg_status spell(Parser *parser, const char *at, int count, const Group *group, int depth)
{
    for (int limit = 0; at < parser->term.text.end;) {
        if (++parser->terms->work > MAX_WORK || count == MAX_LETTERS || depth == MAX_LETTERS)
            return too_much(parser);
        if (*at != '(' && *at != ')') {
            parser->letters[count++] = at;
            TRY(pass_letter(parser, &at));
            continue;
        }
        bool opens = *at == '(' || !group;
        Group again = opens ? (Group){at + 1, 0, group} : *group;
        TRY(leave_group(parser, &at, &limit));
        again.left = (opens ? limit : again.left) - 1;
        if (again.left < 0) {
            group = again.outer;
            continue;
        }
        TRY(spell(parser, at, count, again.outer, depth + 1));
        return spell(parser, again.body, count, &again, depth + 1);
    }
    return cut_legs(parser, count);
}

/* Moves `at` over a parenthesis, keeping the stack of those that are open. */
static bg_status pass_parenthesis(Parser *parser, const char **at, const char **open, int *depth)
{
    int limit = 0;
    if (**at == '(' && *depth == MAX_DEPTH)
        return fail_at(parser->error, BG_ERROR_LIMIT,
                       span_where((Span){parser->term.text.source, *at, *at + 1}),
                       "parentheses are limited to a depth of %d", MAX_DEPTH);
    if (**at == '(') {
        open[(*depth)++] = (*at)++;
        return BG_OK;
    }
    if (!*depth)
        return refuse(parser, *at, "this ')' closes nothing");
    if (open[--*depth] == *at - 1)
        return refuse(parser, *at - 1, "these parentheses are empty");
    return leave_group(parser, at, &limit);
}

/* Ends the term after its atom or its ']', having seen that its parentheses pair up. */
static bg_status find_end(Parser *parser)
{
    const char *start = parser->term.text.at, *at = start + (*start == '[');
    const char *open[MAX_DEPTH];
    int depth = 0;
    for (bool done = false; !done;) {
        char c = peek(parser, at);
        if (*start == '[' && !c)
            return refuse(parser, start, "this '[' is never closed");
        if (c == '[')
            return refuse(parser, at, "'[' must open its term, with the modifiers inside it");
        if (*start != '[' && (!c || is_one_of(c, "-?]")))
            return refuse_unexpected(parser, at, "an atom such as W, F, N or R");
        done = *start == '[' ? c == ']' : !ascii_is_lower(c) && !is_one_of(c, "()");
        TRY(is_one_of(c, "()") ? pass_parenthesis(parser, &at, open, &depth)
                               : pass_letter(parser, &at));
    }
    if (depth)
        return refuse(parser, open[depth - 1], "this '(' must close before the term's end");
    parser->term.text.end = at;
    return BG_OK;
}

static bg_status parse_each_term(Parser *parser, Span text)
{
    if (scan_done(&text))
        return scan_expected(text, "a move in XBetza", parser->error);
    for (; !scan_done(&text); text.at = parser->term.text.end) {
        parser->term.text = text;
        TRY(find_end(parser));
        TRY(spell(parser, text.at + (*text.at == '['), 0, NULL, 0));
    }
    return BG_OK;
}

bg_status terms_parse(Terms *terms, Span text, size_t owner, int repeats, bg_error *error)
{
    Parser parser = {.terms = terms, .term.owner = owner, .repeats = repeats, .error = error};
    bg_status status = parse_each_term(&parser, text);
    array_destroy(&parser.legs);
    return status;
}

void terms_destroy(Terms *terms)
{
    arena_destroy(&terms->arena);
    array_destroy(&terms->list);
}
