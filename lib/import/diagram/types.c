/* The types of piece: their moves, their names, and what they promote to. */
#include <stdio.h>
#include <string.h>

#include "base/ascii.h"
#include "import/diagram/model.h"
#include "text/betza/term.h"
#include "text/game/reader.h"

/* The moves that the Diagram gives a piece line which states none. */
static const struct {
    const char *name, *betza;
} usual_moves[] = {
    {"pawn", "ifmnDfmWfceF"}, {"knight", "N"},
    {"bishop", "B"},          {"rook", "R"},
    {"queen", "Q"},           {"king", "KisO2"},
    {"archbishop", "BN"},     {"cardinal", "BN"},
    {"chancellor", "RN"},     {"marshall", "RN"},
    {"amazon", "QN"},         {"man", "K"},
    {"commoner", "K"},        {"ferz", "F"},
    {"advisor", "F"},         {"camel", "C"},
    {"zebra", "Z"},           {"nightrider", "NN"},
    {"grasshopper", "gQ"},    {"cannon", "mRcpR"},
    {"pao", "mRcpR"},         {"horse", "afsW"},
    {"mao", "afsW"},          {"elephant", "nA"},
    {"lion", "KNADcaKmcabK"}, {"lance", "fR"},
    {"copper", "fFvW"},       {"silver", "FfW"},
    {"gold", "WfF"},          {"wizard", "FC"},
    {"champion", "WAD"},      {"griffon", "yafsF"},
    {"silvergeneral", "FfW"}, {"goldgeneral", "WfF"},
    {"gryphon", "yafsF"},     {"falcon", "afafsKafsafKaflafrKafraflK"},
};

static bg_status find_move(const Diagram *diagram, Type *type)
{
    Suggestion near = suggestion_for(type->title.at, span_length(type->title));
    for (size_t i = 0; i < COUNT_OF(usual_moves); i++) {
        suggestion_offer(&near, usual_moves[i].name);
        if (!span_is(type->title, usual_moves[i].name))
            continue;
        type->betza = span_of(usual_moves[i].betza);
        if (span_is(type->betza, "KisO2") && diagram->numbers[SET_FILES] > 8)
            type->betza = span_of("KisO3");
        return BG_OK;
    }
    return scan_fail(type->title, diagram->error, "the '%.*s' needs its move in XBetza%s",
                     SPAN_ARGS(type->title), suggestion_text(&near));
}

/* A fault in a move is shown in the page's own text. */
static bg_status check_move(const Diagram *diagram, const Type *type)
{
    Terms terms = {0};
    bg_status status = terms_parse(&terms, type->betza, 0, 1, diagram->error);
    terms_destroy(&terms);
    return status;
}

static bool is_taken(const Diagram *diagram, const Type *type, const char *name, const char *symbol)
{
    for (const Type *earlier = diagram->types.items; earlier < type; earlier++)
        if (strcmp(earlier->name, name) == 0 || strcmp(earlier->symbol, symbol) == 0)
            return true;
    return false;
}

static bool may_name_a_piece(const char *name)
{
    bg_game game = {.side_names = {"white", "black", [NEUTRAL] = "neutral"}};
    return check_new_name(&(Reader){.game = &game}, span_of(name), "piece") == BG_OK;
}

static void choose_name(const Diagram *diagram, Type *type)
{
    char plain[NAME_SIZE - 16] = "";
    size_t length = 0;
    for (const char *at = type->title.at; at < type->title.end; at++) {
        if (length + 5 > sizeof plain && !utf8_continues(*at))
            break; /* where a whole character might not fit */
        if (*at & 0x80)
            plain[length++] = *at;
        else if (ascii_is_alnum(*at) || *at == '+')
            plain[length++] = ascii_lower(*at);
        else if (length && plain[length - 1] != '-' && strchr(" -_", *at))
            plain[length++] = '-';
    }
    snprintf(type->name, NAME_SIZE, "%s", plain);
    for (int n = 2; !may_name_a_piece(type->name) || is_taken(diagram, type, type->name, ""); n++)
        snprintf(type->name, NAME_SIZE, "%s-%d", length ? plain : "piece", n);
}

/* The id's letters; or if they are taken, the first free one of X, XA, XB and so on. */
static void choose_symbol(const Diagram *diagram, Type *type)
{
    size_t length = 0;
    for (const char *at = type->id.at; at < type->id.end && length + 4 < SYMBOL_SIZE; at++)
        if (ascii_is_letter(*at) || (*at == '+' && at == type->id.at))
            type->symbol[length++] = ascii_upper(*at);
    if (!length || type->symbol[length - 1] == '+')
        type->symbol[length++] = 'X';
    type->symbol[length] = type->demoted == BG_NONE ? '\0' : '~';
    for (int n = 1; is_taken(diagram, type, "", type->symbol); n++)
        for (int rest = n, at = 0; rest; rest = (rest - 1) / 26)
            type->symbol[length + (size_t)at++] = (char)('A' + (rest - 1) % 26);
}

int diagram_scan_id(const Diagram *diagram, Span *span)
{
    const Type *best = NULL;
    FOR_EACH (type, &diagram->types) {
        size_t length = span_length(type->id);
        if (length <= span_length(*span) && (!best || length > span_length(best->id)) &&
            span_same(type->id, (Span){NULL, span->at, span->at + length}))
            best = type;
    }
    span->at += best ? span_length(best->id) : 0;
    return best ? (int)(best - diagram->types.items) : BG_NONE;
}

bg_status diagram_refuse_id(const Diagram *diagram, Span at)
{
    Span id = scan_word(&at);
    return scan_fail(id, diagram->error, "expected the id of a piece, found '%.*s'", SPAN_ARGS(id));
}

static bg_status read_choice(Diagram *diagram, Span *span)
{
    Choice choice = {.nearest = 1, .furthest = diagram->numbers[SET_ZONE]};
    for (bool more = true; more;) {
        bool starred = scan_char(span, '*'), barred = scan_char(span, '!');
        choice.from_hand |= starred;
        choice.nearest = barred ? 2 : choice.nearest;
        more = starred || barred;
    }
    choice.type = diagram_scan_id(diagram, span);
    if (choice.type == BG_NONE && span->source)
        return diagram_refuse_id(diagram, *span);
    if (choice.type == BG_NONE) {
        span->at++; /* the default names pieces that a game need not have */
        return BG_OK;
    }
    Span digits = *span;
    while (span->at < span->end && ascii_is_digit(*span->at))
        span->at++;
    digits.end = span->at;
    if (span_length(digits))
        TRY(scan_integer(&digits, 1, diagram->numbers[SET_RANKS], "a depth", &choice.furthest,
                         diagram->error));
    choice.furthest = MIN(choice.furthest, diagram->numbers[SET_RANKS]);
    if (diagram->choices.count == MAX_KINDS)
        return fail_at(diagram->error, BG_ERROR_LIMIT, span_where(*span),
                       "promoChoice is limited to %d choices", MAX_KINDS);
    return array_push(&diagram->choices, choice) ? BG_OK : fail_memory(diagram->error);
}

static bool morph_offers_choice(const Diagram *diagram)
{
    FOR_EACH (type, &diagram->types)
        for (int cell = 0; type->morph && cell < diagram_cell_count(diagram); cell++)
            if (type->morph[cell] == OUTCOME_CHOICE)
                return true;
    return false;
}

/* Where captured pieces are demoted, one that was promoted is a type of its own. */
static bg_status add_promoted_twins(Diagram *diagram, bool by_morph)
{
    FOR_EACH (choice, &diagram->choices) {
        Type twin = diagram->types.items[choice->type];
        if (choice->type == 0 || (choice->nearest > choice->furthest && !by_morph))
            continue;
        char title[2 * NAME_SIZE];
        snprintf(title, sizeof title, "promoted %s", twin.name);
        twin = (Type){span_of(title),
                      twin.id,
                      twin.betza,
                      .demoted = 0,
                      .original = twin.original,
                      .traits = twin.traits,
                      .morph = twin.morph,
                      .captures = twin.captures};
        choice->type = (int)diagram->types.count;
        if (!array_push(&diagram->types, twin))
            return fail_memory(diagram->error);
        Type *added = &diagram->types.items[choice->type];
        choose_name(diagram, added);
        choose_symbol(diagram, added);
        added->title = (Span){0};
    }
    return BG_OK;
}

static bg_status read_offset_promotions(Diagram *diagram)
{
    int offset = diagram->numbers[SET_OFFSET], last = diagram->numbers[SET_MAX_PROMOTE] + offset;
    if (last > (int)diagram->types.count)
        return scan_fail(diagram->text, diagram->error,
                         "maxPromote and promoOffset reach type %d, and there are only %zu", last,
                         diagram->types.count);
    for (int type = offset; type < last && diagram->numbers[SET_HOLDINGS] == -1; type++)
        diagram->types.items[type].demoted = type - offset;
    Span stated = diagram->promotions;
    bool agrees = !stated.source || !span_length(stated) || span_is(stated, "+");
    return agrees ? BG_OK : diagram_note_setting(diagram, "promoChoice");
}

static bg_status read_promotions(Diagram *diagram)
{
    int *promoting = &diagram->numbers[SET_MAX_PROMOTE];
    *promoting = MIN(*promoting, (int)diagram->types.count);
    const bool by_morph = morph_offers_choice(diagram);
    if (!*promoting && !by_morph)
        return BG_OK;
    if (diagram->numbers[SET_OFFSET] && by_morph)
        return diagram_note_setting(diagram, "promoOffset");
    if (diagram->numbers[SET_OFFSET])
        return read_offset_promotions(diagram);
    for (Span span = diagram->promotions; !scan_done(&span); scan_char(&span, ','))
        TRY(read_choice(diagram, &span));
    if (diagram->numbers[SET_HOLDINGS] != -1 || !diagram->choices.count)
        return BG_OK;
    return *promoting <= 1 ? add_promoted_twins(diagram, by_morph)
                           : diagram_note_setting(diagram, "holdingsType");
}

bg_status diagram_read_types(Diagram *diagram)
{
    FOR_EACH (type, &diagram->types) {
        if (!span_length(type->id))
            type->id = (Span){type->title.source, type->title.at, type->title.at + 1};
        TRY(span_length(type->betza) ? check_move(diagram, type) : find_move(diagram, type));
        choose_name(diagram, type);
        choose_symbol(diagram, type);
    }
    TRY(diagram_read_traits(diagram));
    return read_promotions(diagram);
}
