/* Reading how a game ends, and the `safe` rules. */
#include "text/game/amendment.h"

static bg_status read_count_ending(Reader *reader, Span span, Verdict verdict)
{
    static const char *const units[] = {"repetitions", "quiet", NULL};
    Span start = span;
    int count, unit;
    TRY(scan_integer(&span, 2, INT32_MAX, "a count", &count, reader->error));
    TRY(scan_choice(&span, units, "'repetitions' or 'quiet plies'", &unit, reader->error));
    if (unit && !scan_keyword(&span, "plies"))
        return scan_expected(span, "'plies'", reader->error);
    DrawLimit *limit = unit ? &reader->game->quiet_plies : &reader->game->repetitions;
    int *figure = scan_keyword(&span, "claimed") ? &limit->claimed : &limit->automatic;
    if (figure == &limit->automatic)
        limit->verdict = verdict;
    else if (verdict != VERDICT_DRAW)
        return scan_fail(start, reader->error, "only a draw can be claimed");
    if (*figure)
        return scan_fail(start, reader->error, "this draw is already stated");
    *figure = count;
    if (limit->automatic && limit->claimed >= limit->automatic)
        return scan_fail(start, reader->error,
                         "the draw that is claimed must come before the one that is not");
    return scan_end(&span, reader->error);
}

/* `span` is what follows the statement's name. */
static bg_status read_named_tests(Reader *reader, Span span, Rule rule, unsigned may, Rules *out)
{
    if (scan_done(&span))
        return scan_expected(span, "'when' and some tests", reader->error);
    Sketch sketch = sketch_new(reader, may);
    return read_rule(&sketch, span, rule, out);
}

static bg_status read_safe(Reader *reader, const Statement *statement, Rules *out)
{
    Rule rule;
    Span span;
    TRY(begin_rule(reader, statement, &rule, &span));
    return read_named_tests(reader, span, rule, MAY_CELLS | MAY_SHAPE, out);
}

/* Reads the words that leave an ending to the outcome alone, and says whether there were any. */
static bg_status read_timing(const Reader *reader, Span *span, Ending *ending, bool *adjudged)
{
    const Span start = *span;
    ending->claimed = scan_keyword(span, "claimed");
    const bool has_moment = !ending->claimed && scan_keyword(span, "at");
    *adjudged = ending->claimed || has_moment || scan_keyword(span, "adjudged");
    if (ending->claimed && ending->verdict != VERDICT_DRAW)
        return scan_fail(start, reader->error, "only a draw can be claimed");
    if (!has_moment)
        return BG_OK;
    static const char *const moments[] = {"repetition", "checkmate", "stalemate", NULL};
    static const bg_end replaced[] = {BG_END_NONE, BG_END_CHECKMATE, BG_END_STALEMATE};
    int moment;
    TRY(scan_choice(span, moments, "'repetition', 'checkmate' or 'stalemate'", &moment,
                    reader->error));
    ending->replaces = replaced[moment];
    ending->at_repetition = !ending->replaces;
    if (ending->replaces && reader->game->dropout.happens)
        return scan_fail(start, reader->error, "this cannot be changed where losers drop out");
    return BG_OK;
}

/* The game's arrays of endings have room for every statement. */
static bg_status read_ending(Reader *reader, const Statement *statement)
{
    bg_game *game = reader->game;
    Span span = statement->rest;
    Ending ending = {.verdict = (Verdict)(statement->keyword - KEY_DRAW)};
    if (is_count_ending(statement) && scan_keyword(&span, "after"))
        return read_count_ending(reader, span, ending.verdict);
    bool adjudged;
    Statement rest = *statement;
    TRY(read_tallied_set(reader, &rest, &ending.tallied));
    TRY(begin_rule(reader, &rest, &ending.rule, &span));
    TRY(read_timing(reader, &span, &ending, &adjudged));
    if (ending.replaces && scan_done(&span)) {
        static const Clause none; /* NULL takes no offset, even of 0 */
        ending.rule.clauses = &none;
        ((Ending *)game->adjudged.items)[game->adjudged.count++] = ending;
        return BG_OK;
    }
    Rules rules = {0};
    bg_status status = read_named_tests(reader, span, ending.rule, 0, &rules);
    if (status == BG_OK && rules.count) {
        ending.rule = rules.items[0];
        if (adjudged)
            ((Ending *)game->adjudged.items)[game->adjudged.count++] = ending;
        else
            ((Ending *)game->endings)[game->ending_count++] = ending;
    }
    array_destroy(&rules);
    return status;
}

/* Whether a test needs there to be no piece of a kind on the board. */
static bool needs_none(const Test *test, void *kind)
{
    const State *state = &test->state;
    return test->type == TEST_COUNT && !test->negated && test->high == 0 && test->zone == BG_NONE &&
           state->who == WHO_OCCUPIED && state->age == AGE_ANY && state->kinds &&
           kind_set_has(state->kinds, *(const int *)kind);
}

/* An outcome is asked for at every ply, and most positions have such a piece. */
static bg_status find_sufficient_kinds(bg_game *game, bg_error *error)
{
    int *kinds = arena_alloc(&game->arena, (size_t)game->kind_count, sizeof *kinds);
    game->sufficient_kinds.items = kinds;
    for (int kind = game->kind_count - 1; kinds && game->adjudged.count && kind >= 0; kind--) {
        bool is_sufficient = true;
        FOR_EACH (ending, &game->adjudged)
            is_sufficient &= ending->at_repetition || ending->replaces ||
                             rule_any_test(&ending->rule, needs_none, &kind);
        if (is_sufficient)
            kinds[game->sufficient_kinds.count++] = kind;
    }
    return kinds ? BG_OK : fail_memory(error);
}

/* An inherited one may lapse with the draw that a variant goes without. */
static void warn_of_idle_endings(Reader *reader)
{
    const bg_game *game = reader->game;
    FOR_EACH (ending, &game->adjudged)
        if (ending->at_repetition && !draw_limit(game->repetitions, true) &&
            strcmp(ending->rule.where.file, reader->outline.name.source->name) == 0)
            warn_where(reader, ending->rule.where,
                       "'%.60s' has no effect without 'draw after N repetitions'",
                       ending->rule.name);
}

static bool is_ending(const Statement *statement)
{
    return statement->keyword >= KEY_DRAW && statement->keyword <= KEY_TALLY;
}

bg_status read_endings_and_safety(Reader *reader)
{
    bg_game *game = reader->game;
    Rules safe = {0};
    bg_status status = BG_OK;
    FOR_EACH (statement, &reader->outline.statements)
        if (status == BG_OK && statement->keyword == KEY_SAFE)
            status = read_safe(reader, statement, &safe);
    if (status == BG_OK)
        status = game_keep_rules(game, &safe, &game->safe, reader->error);
    array_destroy(&safe);
    TRY(status);
    size_t count = 0;
    FOR_EACH (statement, &reader->outline.statements)
        count += is_ending(statement);
    game->endings = arena_alloc(&game->arena, count, sizeof(Ending));
    game->adjudged.items = arena_alloc(&game->arena, count, sizeof(Ending));
    if (!game->endings || !game->adjudged.items)
        return fail_memory(reader->error);
    FOR_EACH (statement, &reader->outline.statements)
        if (is_ending(statement))
            TRY(read_ending(reader, statement));
    warn_of_idle_endings(reader);
    return find_sufficient_kinds(game, reader->error);
}
