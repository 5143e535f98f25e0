/* Reading pieces. Betza is expanded last, and for the whole game at once, so until then each
 * statement that gives moves is kept as a Part. */
#include "text/betza/betza.h"
#include "text/game/amendment.h"

#include <limits.h>
#include <string.h>

enum { DEEPEST_LIKE = 32, MOST_PARTS = 1 << 17 };

typedef struct {
    int kind;
    int betza; /* an index, or BG_NONE */
    /* Its own rules. With Betza, the name and clauses that each move is to gain. */
    Rules rules, drops;
} Part;

typedef struct {
    Reader *reader;
    KindSet *selections; /* per block */
    ARRAY(Part) parts;
    ARRAY(Betza) descriptions;
    Amendments amendments[AMEND_TYPES]; /* of the kind being read */
    size_t likes;
} Pieces;

static bg_status check_symbol_form(const Reader *reader, Span symbol)
{
    const char *at = symbol.at + (symbol.at < symbol.end && *symbol.at == '+');
    const char *letters = at;
    while (at < symbol.end && *at >= 'A' && *at <= 'Z')
        at++;
    bool lettered = at > letters;
    while (at < symbol.end && strchr("~'!", *at))
        at++;
    if (span_length(symbol) && (!lettered || at < symbol.end))
        return scan_expected(symbol, "a symbol in capitals, such as N, +P, Q~ or DK",
                             reader->error);
    return BG_OK;
}

static bg_status check_symbol(const Reader *reader, Span symbol)
{
    if (!span_is(symbol, "*"))
        TRY(check_symbol_form(reader, symbol));
    for (int kind = 0; span_length(symbol) && kind < reader->game->kind_count; kind++)
        if (span_is(symbol, reader->game->kinds[kind].symbol))
            return scan_fail(symbol, reader->error, "'%.*s' is already the symbol of the %s",
                             SPAN_ARGS(symbol), reader->game->kinds[kind].name);
    return BG_OK;
}

bg_status declare_kinds(Reader *reader)
{
    bg_game *game = reader->game;
    game->kinds = arena_alloc(&game->arena, reader->outline.blocks.count, sizeof *game->kinds);
    if (!game->kinds)
        return fail_memory(reader->error);
    FOR_EACH (block, &reader->outline.blocks) {
        if (block->shared || block->removed)
            continue;
        if (game->kind_count == MAX_KINDS)
            return fail_at(reader->error, BG_ERROR_LIMIT, span_where(block->name),
                           "a game is limited to %d kinds of piece", MAX_KINDS);
        Kind kind = {.captured_as = BG_NONE};
        TRY(check_new_name(reader, block->name, "piece"));
        TRY(check_symbol(reader, block->symbol));
        TRY(keep_name(reader, block->name, &kind.name));
        TRY(keep_name(reader, block->symbol, &kind.symbol));
        game->kinds[game->kind_count++] = kind;
    }
    return game->kind_count
               ? BG_OK
               : scan_fail(reader->outline.name, reader->error, "the game has no pieces");
}

bg_status read_selection(const Reader *reader, const Block *block, KindSet *out)
{
    Span span = block->name;
    if (block->removed)
        return BG_OK;
    bool all = scan_keyword(&span, "all"), except = scan_keyword(&span, "except");
    if (!all || except)
        TRY(read_kinds(reader, &span, out));
    for (size_t i = 0; (all || except) && i < COUNT_OF(out->words); i++)
        out->words[i] = ~out->words[i];
    return scan_end(&span, reader->error);
}

static bg_status add_part(Pieces *pieces, int kind, Where where, Part **out)
{
    if (pieces->parts.count == MOST_PARTS)
        return fail_at(pieces->reader->error, BG_ERROR_LIMIT, where,
                       "a game's pieces are limited to %d statements of moves", MOST_PARTS);
    if (!array_push(&pieces->parts, (Part){.kind = kind, .betza = BG_NONE}))
        return fail_memory(pieces->reader->error);
    *out = &pieces->parts.items[pieces->parts.count - 1];
    return BG_OK;
}

static bg_status add_betza(Pieces *pieces, Span text, Part *part)
{
    if (!span_length(text))
        return scan_expected(text, "a Betza description", pieces->reader->error);
    part->betza = (int)pieces->descriptions.count;
    return array_push(&pieces->descriptions, (Betza){.text = text, .kind = part->kind})
               ? BG_OK
               : fail_memory(pieces->reader->error);
}

static bg_status read_own_rule(Pieces *pieces, const Statement *statement, Part *part)
{
    Rule rule;
    Span span;
    TRY(begin_rule(pieces->reader, statement, &rule, &span));
    Sketch sketch = sketch_new(pieces->reader, MAY_CELLS | MAY_RESULTS | MAY_SHAPE);
    if (scan_keyword(&span, "betza")) {
        TRY(add_betza(pieces, scan_token(&span), part));
        sketch.may = MAY_CELLS | MAY_RESULTS | MAY_TO | MAY_EACH;
    }
    TRY(read_rule(&sketch, span, rule, &part->rules));
    if (part->betza != BG_NONE)
        pieces->descriptions.items[part->betza].extras =
            (RuleList){part->rules.items, part->rules.count};
    return BG_OK;
}

/* Unless it says what it does, a drop takes the piece from the hand and puts it down. */
static bg_status read_drop(Reader *reader, const Statement *statement, Part *part)
{
    Rule rule;
    Span span;
    TRY(begin_rule(reader, statement, &rule, &span));
    bool own_results = states_results(span);
    Sketch sketch = sketch_new(reader, MAY_CELLS | MAY_SHAPE | (own_results ? MAY_RESULTS : 0));
    Clause put = {CLAUSE_RESULT, .result = {BG_RESULT_PUT, .kind = BG_NONE, .side = SIDE_MOVER}};
    Clause take = put;
    take.result.type = BG_RESULT_FROM_HAND;
    if (!own_results) {
        if (!array_reserve(&sketch.clauses, 2))
            return fail_memory(reader->error);
        sketch.clauses.items[sketch.clauses.count++] = put;
        sketch.clauses.items[sketch.clauses.count++] = take;
    }
    return read_rule(&sketch, span, rule, &part->drops);
}

static bg_status read_moves(Pieces *pieces, const Statement *statement, int kind)
{
    static const char imitator[] = "I";
    Part *part;
    TRY(add_part(pieces, kind, statement->where, &part));
    Span span = statement->rest;
    switch (statement->keyword) {
    case KEY_BETZA:
        TRY(add_betza(pieces, scan_token(&span), part));
        return scan_end(&span, pieces->reader->error);
    case KEY_MIMIC:
        TRY(add_betza(pieces, (Span){NULL, imitator, imitator + 1}, part));
        return scan_end(&span, pieces->reader->error);
    case KEY_RULE:
        return read_own_rule(pieces, statement, part);
    default:
        return read_drop(pieces->reader, statement, part);
    }
}

static bool is_for(const Pieces *pieces, const Statement *statement, int kind)
{
    return statement->block != BG_NONE && kind_set_has(&pieces->selections[statement->block], kind);
}

/* Gives `kind` the moves that another's own block states. */
static bg_status read_like(Pieces *pieces, const Statement *like, int kind, int depth)
{
    const Reader *reader = pieces->reader;
    Span span = like->rest;
    int model;
    TRY(read_kind(reader->game, scan_word(&span), &model, reader->error));
    TRY(scan_end(&span, reader->error));
    if (depth == DEEPEST_LIKE || model == kind || ++pieces->likes > 4 * (size_t)MAX_KINDS)
        return scan_fail(like->rest, reader->error, "'like' goes round in a cycle, or over %d deep",
                         DEEPEST_LIKE);
    FOR_EACH (statement, &reader->outline.statements) {
        if (!is_for(pieces, statement, model) ||
            reader->outline.blocks.items[statement->block].shared)
            continue;
        if (statement->keyword == KEY_LIKE)
            TRY(read_like(pieces, statement, kind, depth + 1));
        else if (statement->keyword <= KEY_MIMIC)
            TRY(read_moves(pieces, statement, kind));
    }
    return BG_OK;
}

static bg_status read_alias(Reader *reader, Span *span, Kind *kind)
{
    Span symbol = scan_token(span);
    if (!span_length(symbol))
        return scan_expected(symbol, "a symbol", reader->error);
    if (kind->alias)
        return scan_fail(symbol, reader->error, "the %s already has the alias %s", kind->name,
                         kind->alias);
    TRY(check_symbol_form(reader, symbol));
    return keep_name(reader, symbol, &kind->alias);
}

static bg_status read_trait(Reader *reader, const Statement *statement, Kind *kind)
{
    Span span = statement->rest;
    kind->resets_clock |= statement->keyword == KEY_RESETS;
    if (statement->keyword == KEY_ALIAS)
        TRY(read_alias(reader, &span, kind));
    if (statement->keyword == KEY_CARRY) {
        kind->carried = arena_alloc(&reader->game->arena, MAX_FRAMES, sizeof(Frame));
        if (!kind->carried)
            return fail_memory(reader->error);
    }
    if (statement->keyword == KEY_CAPTURED) {
        if (!scan_keyword(&span, "as"))
            return scan_expected(span, "'as' and a piece, or 'as nothing'", reader->error);
        kind->captured_as = BG_NONE;
        if (!scan_keyword(&span, "nothing"))
            TRY(read_kind(reader->game, scan_word(&span), &kind->captured_as, reader->error));
    }
    return scan_end(&span, reader->error);
}

static bg_status read_kind_statements(Pieces *pieces, int index)
{
    Reader *reader = pieces->reader;
    Kind *kind = &reader->game->kinds[index];
    const Statement *captured = NULL;
    reader->own_kind = kind;
    FOR_EACH (statement, &reader->outline.statements) {
        if (!is_for(pieces, statement, index) || statement->keyword == KEY_FIGURE ||
            statement->keyword == KEY_THEN)
            continue;
        if (statement->keyword == KEY_CAPTURED && captured && captured->block == statement->block)
            return scan_fail(statement->whole, reader->error,
                             "'captured' is already stated, on line %d", captured->where.line);
        captured = statement->keyword == KEY_CAPTURED ? statement : captured;
        if (statement->keyword <= KEY_DROP)
            TRY(read_moves(pieces, statement, index));
        else if (statement->keyword == KEY_LIKE)
            TRY(read_like(pieces, statement, index, 0));
        else if (statement->keyword < KEY_PROMOTE)
            TRY(read_trait(reader, statement, kind));
        else
            TRY(read_amendment(reader, statement, pieces->amendments));
    }
    for (int type = 0; type < AMEND_TYPES; type++) {
        Amendments *list = &pieces->amendments[type];
        kind->amendments[type] = (AmendmentList){
            arena_copy(&reader->game->arena, list->items, list->count, sizeof *list->items),
            list->count};
        list->count = 0;
        if (!kind->amendments[type].items)
            return fail_memory(reader->error);
    }
    return BG_OK;
}

static bg_status gather_part(const Pieces *pieces, const Part *part, bool drops, Rules *out)
{
    const Rules *rules = drops ? &part->drops : &part->rules;
    if (part->betza != BG_NONE) {
        const Betza *betza = &pieces->descriptions.items[part->betza];
        rules = drops ? &betza->drops : &betza->rules;
        pieces->reader->game->kinds[part->kind].mimic |= betza->mimic;
    }
    FOR_EACH (rule, rules)
        if (!array_push(out, *rule))
            return fail_memory(pieces->reader->error);
    return BG_OK;
}

/* Gives each kind the rules, or the drops, that its parts have so far. They are in order of kind.
 */
static bg_status gather(const Pieces *pieces, bool drops)
{
    bg_game *game = pieces->reader->game;
    Rules rules = {0};
    bg_status status = BG_OK;
    for (size_t i = 0; i < pieces->parts.count && status == BG_OK; i++) {
        const Part *part = &pieces->parts.items[i];
        status = gather_part(pieces, part, drops, &rules);
        if (status != BG_OK || (i + 1 < pieces->parts.count && part[1].kind == part->kind))
            continue;
        RuleList *list = drops ? &game->kinds[part->kind].drops : &game->kinds[part->kind].rules;
        status = game_keep_rules(game, &rules, list, pieces->reader->error);
        rules.count = 0;
    }
    array_destroy(&rules);
    return status;
}

static bool amends_any(const Amendment *amendment, RuleList rules)
{
    FOR_EACH (rule, &rules)
        if (amendment_applies(amendment, rule))
            return true;
    return false;
}

static bg_status check_amendments(const Reader *reader, const Kind *kind)
{
    for (int type = 0; type < AMEND_TYPES; type++)
        FOR_EACH (amendment, &kind->amendments[type])
            if (amendment->only && !amends_any(amendment, kind->rules) &&
                !amends_any(amendment, kind->drops) && !amends_any(amendment, kind->stage_rules))
                return fail_at(reader->error, BG_ERROR_INPUT, amendment->rule.where,
                               "the %s has no rule named '%.80s'", kind->name, amendment->only);
    return BG_OK;
}

static void warn_of_idle_terms(const Pieces *pieces)
{
    FOR_EACH (betza, &pieces->descriptions)
        if (betza->idle.at) {
            warn_at(pieces->reader, betza->idle,
                    "the 'e' of %.*s can capture nothing: no XBetza move here gives the right, as "
                    "ifmnD and fmnnD do",
                    SPAN_ARGS(betza->idle));
            return;
        }
}

static bg_status note_start_zones(const Pieces *pieces)
{
    FOR_EACH (betza, &pieces->descriptions) {
        const StartZone wanted = {betza->start_zone, betza->kind, betza->needs_start};
        if (wanted.term.at && !array_push(&pieces->reader->start_zones, wanted))
            return fail_memory(pieces->reader->error);
    }
    return BG_OK;
}

/* This comes first, so that other statements can speak of `royals`. */
static bg_status find_royals(Reader *reader)
{
    FOR_EACH (statement, &reader->outline.statements) {
        KindSet kinds = {0};
        if (statement->keyword != KEY_ROYAL)
            continue;
        TRY(read_selection(reader, &reader->outline.blocks.items[statement->block], &kinds));
        for (int kind = 0; kind < reader->game->kind_count; kind++)
            reader->game->kinds[kind].royal |= kind_set_has(&kinds, kind);
    }
    reader->knows_royals = true;
    return BG_OK;
}

static bg_status check_revivals(const Reader *reader)
{
    const bg_game *game = reader->game;
    for (int kind = 0; reader->first_revive.at && kind < game->kind_count; kind++)
        if (game->kinds[kind].captured_as != BG_NONE)
            return scan_fail(reader->first_revive, reader->error,
                             "a captured %s joins a hand, so it cannot also be revived",
                             game->kinds[kind].name);
    return BG_OK;
}

static bg_status read_all(Pieces *pieces)
{
    Reader *reader = pieces->reader;
    bg_game *game = reader->game;
    TRY(find_royals(reader));
    for (size_t i = 0; i < reader->outline.blocks.count; i++)
        TRY(read_selection(reader, &reader->outline.blocks.items[i], &pieces->selections[i]));
    for (int kind = 0; kind < game->kind_count; kind++)
        TRY(read_kind_statements(pieces, kind));
    reader->own_kind = NULL;
    TRY(check_revivals(reader));
    TRY(gather(pieces, false));
    FOR_EACH (betza, &pieces->descriptions)
        betza->from_other_board = reader->board_level == INT_MAX;
    TRY(betza_expand(game, pieces->descriptions.items, pieces->descriptions.count, reader->error));
    warn_of_idle_terms(pieces);
    TRY(note_start_zones(pieces));
    FOR_EACH (betza, &pieces->descriptions)
        if (betza->extras.count)
            TRY(check_results(reader, betza->rules.items, betza->rules.count));
    TRY(gather(pieces, false));
    TRY(gather(pieces, true));
    for (int kind = 0; kind < game->kind_count; kind++)
        TRY(read_stages(reader, &game->kinds[kind], pieces->selections));
    for (int kind = 0; kind < game->kind_count; kind++) {
        TRY(check_amendments(reader, &game->kinds[kind]));
        TRY(check_stages(reader, &game->kinds[kind]));
    }
    return check_memory(reader, span_where(reader->outline.name));
}

bg_status read_pieces(Reader *reader)
{
    Pieces pieces = {reader, .selections = calloc(reader->outline.blocks.count, sizeof(KindSet))};
    bg_status status = pieces.selections ? read_all(&pieces) : fail_memory(reader->error);
    FOR_EACH (part, &pieces.parts) {
        array_destroy(&part->rules);
        array_destroy(&part->drops);
    }
    FOR_EACH (betza, &pieces.descriptions) {
        array_destroy(&betza->rules);
        array_destroy(&betza->drops);
    }
    for (int type = 0; type < AMEND_TYPES; type++)
        array_destroy(&pieces.amendments[type]);
    array_destroy(&pieces.parts);
    array_destroy(&pieces.descriptions);
    free(pieces.selections);
    return status;
}
