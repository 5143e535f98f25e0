/* The names of sides, kinds, groups and zones. They ignore letter case. */
#include "text/game/reader.h"

#include <string.h>

static const char *const state_words[] = {
    "empty", "occupied", "friend",   "enemy", "neutral", "unmoved", "moved",
    "off",   "in",       "attacked", "sees",  "last",    NULL,
};

Span scan_name(Span *span)
{
    Span word = scan_word(span);
    const char *number = word.end;
    while (number > word.at && number[-1] >= '0' && number[-1] <= '9')
        number--;
    const char *sign = number;
    while (sign > word.at && strchr("<=>", sign[-1]))
        sign--;
    if (sign < number && (number < word.end || sign == word.at))
        span->at = word.end = sign;
    return word;
}

bg_status keep_name(Reader *reader, Span name, const char **out)
{
    *out = arena_string(&reader->game->arena, name.at, span_length(name));
    return *out ? BG_OK : fail_memory(reader->error);
}

static bool is_reserved(Span name)
{
    static const char *const others[] = {"not",   "and", "or",  "ago",    "lifted", "to",
                                         "at",    "min", "max", "as",     "all",    "except",
                                         "moves", "any", "was", "passed", "took"};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (span_is(name, others[i]))
            return true;
    for (const char *const *word = state_words; *word; word++)
        if (span_is(name, *word))
            return true;
    int number;
    return opens_rule_part(name) || span_integer(name, &number);
}

bg_status check_new_name(const Reader *reader, Span name, const char *what)
{
    if (!span_length(name))
        return scan_fail(name, reader->error, "the %s needs a name", what);
    for (const char *at = name.at; at < name.end; at++)
        if (strchr(":@*/=,()[];|", *at))
            return scan_fail(name, reader->error, "the name of a %s may not contain '%c'", what,
                             *at);
    if (is_reserved(name) || names_piece_or_side(reader, name))
        return scan_fail(name, reader->error, "'%.*s' already has a meaning, and cannot name a %s",
                         SPAN_ARGS(name), what);
    return BG_OK;
}

int find_side(const bg_game *game, Span name)
{
    for (int side = 0; side <= NEUTRAL; side++)
        if (game->side_names[side] && span_is(name, game->side_names[side]))
            return side;
    return BG_NONE;
}

int find_kind(const bg_game *game, Span name)
{
    for (int kind = 0; kind < game->kind_count; kind++)
        if (span_is(name, game->kinds[kind].name))
            return kind;
    return BG_NONE;
}

int find_zone(const bg_game *game, Span name)
{
    for (int zone = 0; zone < game->zone_count; zone++)
        if (span_is(name, game->zones[zone].name))
            return zone;
    return BG_NONE;
}

bool names_piece_or_side(const Reader *reader, Span name)
{
    FOR_EACH (group, &reader->groups)
        if (span_same(group->name, name))
            return true;
    return find_kind(reader->game, name) != BG_NONE || find_side(reader->game, name) != BG_NONE;
}

bool add_kinds_named(const Reader *reader, Span name, KindSet *kinds)
{
    int kind = find_kind(reader->game, name);
    if (kind != BG_NONE) {
        kind_set_add(kinds, kind);
        return true;
    }
    FOR_EACH (group, &reader->groups)
        if (span_same(group->name, name)) {
            group->used = true;
            for (size_t i = 0; i < COUNT_OF(kinds->words); i++)
                kinds->words[i] |= group->kinds.words[i];
            return true;
        }
    return false;
}

bool add_kinds_meant(const Reader *reader, Span name, KindSet *kinds)
{
    const bg_game *game = reader->game;
    if (add_kinds_named(reader, name, kinds))
        return true;
    if (reader->own_kind && span_is(name, "own-kind")) {
        kind_set_add(kinds, (int)(reader->own_kind - game->kinds));
        return true;
    }
    if (!reader->knows_royals || !span_is(name, "royals"))
        return false;
    for (int kind = 0; kind < game->kind_count; kind++)
        if (game->kinds[kind].royal)
            kind_set_add(kinds, kind);
    return true;
}

static bg_status refuse_unknown(Span word, const char *what, const Suggestion *near,
                                bg_error *error)
{
    if (!span_length(word))
        return scan_fail(word, error, "the name of a %s is missing", what);
    return scan_fail(word, error, "there is no %s named '%.*s'%s", what, SPAN_ARGS(word),
                     suggestion_text(near));
}

static void offer_sides(const bg_game *game, Suggestion *near)
{
    for (int side = 0; side <= NEUTRAL; side++)
        if (game->side_names[side])
            suggestion_offer(near, game->side_names[side]);
}

static void offer_groups(const Reader *reader, Suggestion *near)
{
    FOR_EACH (group, &reader->groups)
        offer_span(near, group->name);
    if (reader->knows_royals)
        suggestion_offer(near, "royals");
    if (reader->own_kind)
        suggestion_offer(near, "own-kind");
}

bg_status read_side(const bg_game *game, Span *span, int *out, bg_error *error)
{
    Span word = scan_until(span, ",():");
    *out = find_side(game, word);
    if (*out != BG_NONE)
        return BG_OK;
    Suggestion near = suggestion_for(word.at, span_length(word));
    offer_sides(game, &near);
    return refuse_unknown(word, "side", &near, error);
}

bg_status read_kind(const bg_game *game, Span name, int *out, bg_error *error)
{
    *out = find_kind(game, name);
    if (*out != BG_NONE)
        return BG_OK;
    Suggestion near = suggestion_for(name.at, span_length(name));
    game_offer_kinds(game, &near);
    return refuse_unknown(name, "piece", &near, error);
}

bg_status read_zone(Reader *reader, Span *span, int *out)
{
    Span word = scan_name(span);
    *out = find_zone(reader->game, word);
    if (*out != BG_NONE)
        return BG_OK;
    if (reader->own_kind && span_is(word, "own-start"))
        return own_start_zone(reader, word, out);
    Suggestion near = suggestion_for(word.at, span_length(word));
    for (int zone = 0; zone < reader->game->zone_count; zone++)
        suggestion_offer(&near, reader->game->zones[zone].name);
    FOR_EACH (set, &reader->sets)
        offer_span(&near, set->name);
    return refuse_unknown(word,
                          reader->game->formula_count || reader->set_depth ? "zone or set" : "zone",
                          &near, reader->error);
}

/* Whether the word is inherited, and names a piece that a variant goes without. */
static bool is_gone(const Reader *reader, Span word)
{
    FOR_EACH (block, &reader->outline.blocks)
        if (block->removed && span_same(block->name, word))
            return word.source != reader->outline.name.source;
    return false;
}

bg_status read_kinds(const Reader *reader, Span *span, KindSet *out)
{
    do {
        TRY(check_budget((size_t)reader->game->kind_count, reader->error));
        Span word = scan_word(span);
        if (!add_kinds_meant(reader, word, out) && !is_gone(reader, word)) {
            Suggestion near = suggestion_for(word.at, span_length(word));
            game_offer_kinds(reader->game, &near);
            offer_groups(reader, &near);
            return refuse_unknown(word, "piece or group", &near, reader->error);
        }
        scan_char(span, ',');
    } while (!scan_done(span) && !opens_rule_part(*span));
    return BG_OK;
}

bg_status refuse_unknown_state(const Reader *reader, Span word)
{
    if (is_gone(reader, word))
        return scan_fail(
            word, reader->error,
            "%s goes without the %.*s, so it must also restate this statement or go without it",
            reader->game->name, SPAN_ARGS(word));
    if (names_set(reader, word))
        return scan_fail(word, reader->error, "'%.*s' is a set; write 'in %.*s'", SPAN_ARGS(word),
                         SPAN_ARGS(word));
    if (span_is(word, "moved") || span_is(word, "unmoved"))
        return scan_fail(word, reader->error, "a state says 'moved' or 'unmoved' only once");
    Suggestion near = suggestion_for(word.at, span_length(word));
    for (const char *const *name = state_words; *name; name++)
        suggestion_offer(&near, *name);
    offer_sides(reader->game, &near);
    game_offer_kinds(reader->game, &near);
    offer_groups(reader, &near);
    return refuse_unknown(word, "state, side, piece or group", &near, reader->error);
}
