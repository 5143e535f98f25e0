/* Sorts the items of a definition: settings, piece lines, and what is not understood. */

#include "base/ascii.h"
#include "import/diagram/model.h"

static const struct {
    const char *name;
    int standard, least, most;
} numbers[NUMBER_SETTINGS] = {
    [SET_FILES] = {"files", 8, 1, 702},
    [SET_RANKS] = {"ranks", 8, 1, MAX_GAME_CELLS},
    [SET_FIRST_RANK] = {"firstRank", 1, 0, MAX_GAME_CELLS},
    [SET_ZONE] = {"promoZone", 1, 0, MAX_GAME_CELLS},
    [SET_MAX_PROMOTE] = {"maxPromote", 1, 0, MAX_KINDS},
    [SET_OFFSET] = {"promoOffset", 0, 0, MAX_KINDS},
    [SET_HOLDINGS] = {"holdingsType", 0, -MAX_KINDS, 1},
    [SET_CASTLE_FLIP] = {"castleFlip", 0, 0, 1},
    [SET_AUTO_GATE] = {"autoGate", 0, 0, 1},
    [SET_EXTINCTION] = {"extinction", 3, 0, 3},
};

/* These change only how a page looks, or how its own engine plays. */
static const char *const display[] = {
    "graphicsDir", "graphicsType", "whitePrefix", "blackPrefix", "squareSize",
    "lightShade",  "darkShade",    "startShade",  "oddShade",    "holeColor",
    "rimColor",    "coordColor",   "borders",     "background",  "shady",
    "useMarkers",  "satellite",    "enableAI",    "newClick",    "fileOffset",
    "theme",       "value",        "zonal",       "trackPieces", NULL};

/* In the order of RuleSetting. */
static const char *const rules[] = {"royal",         "iron",           "protected", "counterStrike",
                                    "antiTrade",     "tradeThreshold", "baring",    "morph",
                                    "captureMatrix", "shuffle",        NULL};

static const char *const worded[] = {"symmetry", "stalemate", "promoChoice", NULL};

static int index_of(const char *const *names, Span name)
{
    for (int i = 0; names[i]; i++)
        if (span_is(name, names[i]))
            return i;
    return BG_NONE;
}

static int number_setting(Span name)
{
    for (int i = 0; i < NUMBER_SETTINGS; i++)
        if (span_is(name, numbers[i].name))
            return i;
    return BG_NONE;
}

const char *diagram_suggest_setting(Span name, Suggestion *near)
{
    *near = suggestion_for(name.at, span_length(name));
    if (index_of(rules, name) != BG_NONE || index_of(worded, name) != BG_NONE ||
        number_setting(name) != BG_NONE)
        return "";
    for (int i = 0; i < NUMBER_SETTINGS; i++)
        suggestion_offer(near, numbers[i].name);
    for (const char *const *known = worded; *known; known++)
        suggestion_offer(near, *known);
    for (const char *const *known = rules; *known; known++)
        suggestion_offer(near, *known);
    for (const char *const *known = display; *known; known++)
        suggestion_offer(near, *known);
    return suggestion_text(near);
}

static bg_status keep(Diagram *diagram, Spans *list, Span span)
{
    return array_push(list, span) ? BG_OK : fail_memory(diagram->error);
}

bg_status diagram_note_unknown_at(Diagram *diagram, Span name, Span place)
{
    return array_push(&diagram->unknown, (Unknown){name, place}) ? BG_OK
                                                                 : fail_memory(diagram->error);
}

bg_status diagram_note_unknown(Diagram *diagram, Span name)
{
    return diagram_note_unknown_at(diagram, name, name);
}

bg_status diagram_note_setting(Diagram *diagram, const char *name)
{
    const char *at = span_find(diagram->text, name);
    return diagram_note_unknown(diagram, (Span){diagram->text.source, at, at + strlen(name)});
}

const Setting *diagram_setting(const Diagram *diagram, RuleSetting key)
{
    const Setting *last = NULL;
    FOR_EACH (setting, &diagram->settings)
        last = setting->key == key ? setting : last;
    return last;
}

static bg_status read_worded(Diagram *diagram, int setting, Span value)
{
    static const char *const symmetries[] = {"mirror", "rotate", "none", NULL};
    static const char *const givers[] = {"draw", "win", "loss", NULL};
    static const char *const stalemated[] = {"draw", "lose", "win"};
    int choice = 0;
    switch (setting) {
    case 0:
        TRY(scan_choice(&value, symmetries, "'mirror', 'rotate' or 'none'", &choice,
                        diagram->error));
        diagram->symmetry = (Symmetry)choice;
        return scan_end(&value, diagram->error);
    case 1:
        TRY(scan_choice(&value, givers, "'draw', 'win' or 'loss'", &choice, diagram->error));
        diagram->stalemate = stalemated[choice];
        return scan_end(&value, diagram->error);
    default:
        diagram->promotions = value;
        return BG_OK;
    }
}

static bg_status read_parameter(Diagram *diagram, Span item)
{
    Span name = item_field(&item, '='), value = scan_rest(&item);
    int number = number_setting(name), rule = index_of(rules, name);
    if (number >= SET_AUTO_GATE && !span_length(value))
        return BG_OK;
    if (number != BG_NONE) {
        TRY(scan_integer(&value, numbers[number].least, numbers[number].most, numbers[number].name,
                         &diagram->numbers[number], diagram->error));
        return scan_end(&value, diagram->error);
    }
    if (index_of(worded, name) != BG_NONE)
        return read_worded(diagram, index_of(worded, name), value);
    if (rule == BG_NONE)
        return index_of(display, name) != BG_NONE ? BG_OK : diagram_note_unknown(diagram, name);
    const Setting setting = {(RuleSetting)rule, name, value, (int)diagram->types.count - 1};
    return !span_length(value) || array_push(&diagram->settings, setting)
               ? BG_OK
               : fail_memory(diagram->error);
}

static bg_status read_piece_line(Diagram *diagram, Span item)
{
    Type type = {
        .title = item_field(&item, ':'), .demoted = BG_NONE, .original = (int)diagram->types.count};
    type.id = item_field(&item, ':');
    type.betza = item_field(&item, ':');
    item_field(&item, ':');
    type.cells = item_field(&item, ':');
    type.hand = item_field(&item, ':');
    TRY(scan_end(&item, diagram->error));
    if (span_is(type.title, "hole"))
        return keep(diagram, &diagram->holes, type.cells);
    if (diagram->types.count == MAX_KINDS)
        return fail_at(diagram->error, BG_ERROR_LIMIT, span_where(type.title),
                       "a game is limited to %d kinds of piece", MAX_KINDS);
    return array_push(&diagram->types, type) ? BG_OK : fail_memory(diagram->error);
}

/* Whether an item ends as a piece line does, with a cell. */
static bool ends_in_cells(Span item)
{
    Span last = item;
    while (span_length(item))
        last = item_field(&item, ':');
    return span_length(last) && ascii_is_letter(*last.at) && ascii_is_digit(last.end[-1]) &&
           !item_count(last, ' ');
}

/* The Diagram skips other lines, and so may we, unless one looks like an item gone wrong. */
static bg_status read_other(Diagram *diagram, Span item)
{
    if (*item.at == '#')
        return BG_OK;
    Span rest = item, word = scan_until(&rest, ":");
    scan_char(&rest, ':');
    scan_token(&rest);
    bool names_setting = number_setting(word) != BG_NONE || index_of(worded, word) != BG_NONE ||
                         index_of(rules, word) != BG_NONE;
    if (names_setting && scan_done(&rest))
        return scan_fail(word, diagram->error, "expected '=' after '%.*s'", SPAN_ARGS(word));
    bool unbroken = !item_count(item, ' ') && !item_count(item, '/');
    if (item_count(item, ':') > 1 && (unbroken || ends_in_cells(item)))
        return scan_fail(item, diagram->error, "expected name:id:move:image:cells, found '%.*s'",
                         SPAN_ARGS(item));
    return item_count(item, '=') ? diagram_note_unknown(diagram, item_field(&item, '=')) : BG_OK;
}

/* A script elsewhere on the page is part of the game. */
static bg_status note_scripts(Diagram *diagram)
{
    static const char *const hooks[] = {"BadZone", "WeirdPromotion", "Tinker"};
    for (size_t i = 0; i < COUNT_OF(hooks); i++) {
        Span rest = diagram->text, name = span_of(hooks[i]);
        while ((rest.at = span_find(rest, name.at))) {
            Span found = {rest.source, rest.at, rest.at + span_length(name)};
            rest.at = found.end;
            if (scan_char(&rest, '(') || scan_char(&rest, '=')) {
                TRY(diagram_note_unknown(diagram, found));
                break;
            }
        }
    }
    return BG_OK;
}

bg_status diagram_read_items(Diagram *diagram)
{
    for (int i = 0; i < NUMBER_SETTINGS; i++)
        diagram->numbers[i] = numbers[i].standard;
    diagram->promotions = span_of("QNRB");
    Items items = items_begin(diagram->text);
    for (Span item = items_next(&items); span_length(item); item = items_next(&items)) {
        if (item_is_parameter(item))
            TRY(read_parameter(diagram, item));
        else
            TRY(item_is_piece(item) ? read_piece_line(diagram, item) : read_other(diagram, item));
    }
    diagram->listed = (int)diagram->types.count;
    if (!diagram->types.count)
        return scan_fail(diagram->text, diagram->error,
                         "this is no Interactive Diagram: it has no line name:id:move:image:cells");
    if (diagram_cell_count(diagram) > MAX_GAME_CELLS)
        return fail_at(diagram->error, BG_ERROR_LIMIT, span_where(diagram->text),
                       "a board with a game on it is limited to %d cells", MAX_GAME_CELLS);
    return note_scripts(diagram);
}
