/* Reading what follows each move: `counter`, `turn` and `losers`. */
#include "text/game/reader.h"

enum { MAX_COUNTERS = 16 };

int find_counter(const bg_game *game, Span name)
{
    FOR_EACH (counter, &game->counters)
        if (span_is(name, counter->name))
            return (int)(counter - game->counters.items);
    return BG_NONE;
}

bg_status read_counter_name(const bg_game *game, Span name, int *out, bg_error *error)
{
    *out = find_counter(game, name);
    if (*out != BG_NONE)
        return BG_OK;
    Suggestion near = suggestion_for(name.at, span_length(name));
    FOR_EACH (counter, &game->counters)
        suggestion_offer(&near, counter->name);
    return scan_fail(name, error, "there is no counter named '%.*s'%s", SPAN_ARGS(name),
                     suggestion_text(&near));
}

/* Only the first statement of a counter may say what it starts from. */
static bg_status declare_counter(Reader *reader, const Statement *statement, Counter *all)
{
    bg_game *game = reader->game;
    Span span = statement->rest;
    const Span name = scan_word(&span);
    const bool has_start = scan_keyword(&span, "from");
    if (find_counter(game, name) != BG_NONE)
        return has_start ? scan_fail(name, reader->error,
                                     "only the first statement of a counter may have 'from'")
                         : BG_OK;
    if (game->counters.count == MAX_COUNTERS)
        return fail_at(reader->error, BG_ERROR_LIMIT, statement->where,
                       "a game is limited to %d counters", MAX_COUNTERS);
    TRY(check_new_name(reader, name, "counter"));
    Counter *counter = &all[game->counters.count];
    TRY(keep_name(reader, name, &counter->name));
    game->counters.count++;
    return has_start
               ? scan_integer(&span, 0, MAX_COUNTER, "a number", &counter->start, reader->error)
               : BG_OK;
}

bg_status declare_counters(Reader *reader)
{
    Counter *all = room_for_statements(reader, KEY_COUNTER, sizeof *all);
    if (!all)
        return fail_memory(reader->error);
    reader->game->counters.items = all;
    FOR_EACH (statement, &reader->outline.statements)
        if (statement->keyword == KEY_COUNTER)
            TRY(declare_counter(reader, statement, all));
    return BG_OK;
}

static bg_status read_update(Reader *reader, const Statement *statement, CounterUpdate *all)
{
    static const char *const verbs[] = {"add", "subtract", "set", NULL};
    enum { ADD, SUBTRACT, SET };
    Span span = statement->rest;
    CounterUpdate *update = &all[reader->game->counter_updates.count++];
    update->counter = find_counter(reader->game, scan_word(&span));
    if (scan_keyword(&span, "from"))
        scan_word(&span);
    int verb;
    TRY(scan_choice(&span, verbs, "'add', 'subtract' or 'set'", &verb, reader->error));
    TRY(scan_integer(&span, verb != SET, MAX_COUNTER, "a number", &update->amount, reader->error));
    update->amount *= verb == SUBTRACT ? -1 : 1;
    update->sets = verb == SET;
    return read_position_rule(reader, statement, span, &update->rule);
}

static bg_status read_growth(Reader *reader, const Statement *statement, Span span)
{
    bg_game *game = reader->game;
    if (game->turn_growth)
        return scan_fail(statement->whole, reader->error, "'turn grows' is already stated");
    if (game->turn_count != game->side_count)
        return scan_fail(statement->whole, reader->error,
                         "turns can grow only if 'turns' names each side once");
    game->turn_growth = 1;
    if (scan_keyword(&span, "by"))
        TRY(scan_integer(&span, 1, MAX_TURNS, "a number of plies", &game->turn_growth,
                         reader->error));
    return scan_end(&span, reader->error);
}

static bg_status read_turn(Reader *reader, const Statement *statement)
{
    static const char *const verbs[] = {"ends", "continues", "grows", NULL};
    enum { ENDS, CONTINUES, GROWS };
    Span span = statement->rest;
    int verb;
    TRY(scan_choice(&span, verbs, "'ends', 'continues' or 'grows' ('turns' lists the sides)", &verb,
                    reader->error));
    if (verb == GROWS)
        return read_growth(reader, statement, span);
    if (scan_done(&span))
        return scan_expected(span, "'when' and some tests", reader->error);
    RuleList *list = verb == ENDS ? &reader->game->turn_ends : &reader->game->turn_continues;
    return read_position_rule(reader, statement, span, (Rule *)&list->items[list->count++]);
}

static bg_status read_losers(Reader *reader, const Statement *statement)
{
    static const char *const verbs[] = {"leave", "become", NULL};
    bg_game *game = reader->game;
    Span span = statement->rest;
    if (game->dropout.happens)
        return scan_fail(statement->whole, reader->error, "'losers' is already stated");
    if (game->side_count < 3)
        return scan_fail(statement->whole, reader->error,
                         "a side can drop out only of a game of three sides or more");
    int becomes;
    TRY(scan_choice(&span, verbs, "'leave', or 'become' and a piece", &becomes, reader->error));
    game->dropout.happens = true;
    game->dropout.kind = BG_NONE;
    const Span name = scan_word(&(Span){span.source, span.at, span.end});
    if (becomes)
        TRY(read_kind(game, scan_word(&span), &game->dropout.kind, reader->error));
    if (becomes &&
        (game->kinds[game->dropout.kind].royal || game->kinds[game->dropout.kind].rules.count))
        return scan_fail(name, reader->error,
                         "a loser's pieces must become a kind that has no moves and is not royal");
    return scan_end(&span, reader->error);
}

bg_status read_ply_rules(Reader *reader)
{
    bg_game *game = reader->game;
    CounterUpdate *updates = room_for_statements(reader, KEY_COUNTER, sizeof *updates);
    game->counter_updates.items = updates;
    game->turn_ends.items = room_for_statements(reader, KEY_TURN, sizeof(Rule));
    game->turn_continues.items = room_for_statements(reader, KEY_TURN, sizeof(Rule));
    if (!updates || !game->turn_ends.items || !game->turn_continues.items)
        return fail_memory(reader->error);
    FOR_EACH (statement, &reader->outline.statements) {
        if (statement->keyword == KEY_COUNTER)
            TRY(read_update(reader, statement, updates));
        else if (statement->keyword == KEY_TURN)
            TRY(read_turn(reader, statement));
        else if (statement->keyword == KEY_LOSERS)
            TRY(read_losers(reader, statement));
        else
            continue;
        game->has_ply_rules = true;
    }
    return BG_OK;
}
