/* Rules that are sound, but cannot do what their writer meant. Each gets a warning that says what
 * happens, and how to write it. */
#include "text/game/reader.h"

static bool has_result(const Rule *rule, bool (*matches)(const Result *result))
{
    for (int i = 0; i < rule->clause_count; i++)
        if (rule->clauses[i].type == CLAUSE_RESULT && matches(&rule->clauses[i].result))
            return true;
    return false;
}

static bool moves_mover(const Result *result)
{
    return result->type == BG_RESULT_MOVE && point_is(result->point, MARK_ORIGIN);
}

static bool moves_mover_elsewhere(const Result *result)
{
    return moves_mover(result) && !point_is(result->to, MARK_TO);
}

static bool lands_on_destination(const Result *result)
{
    if (result->type == BG_RESULT_PUT)
        return point_is(result->point, MARK_TO);
    return result->type == BG_RESULT_MOVE && !moves_mover(result) && point_is(result->to, MARK_TO);
}

static bool captures_mover(const Result *result)
{
    return result->type == BG_RESULT_CAPTURE && point_is(result->point, MARK_ORIGIN);
}

static bool puts_copy_of_mover(const Result *result)
{
    return result->type == BG_RESULT_PUT && result->kind == BG_NONE && result->side == SIDE_MOVER;
}

static bool changes_mover(const Result *result)
{
    return result->type == BG_RESULT_BECOME && point_is(result->point, MARK_ORIGIN);
}

static bool amends_a_move(const Kind *kind, const Amendment *amendment)
{
    FOR_EACH (rule, &kind->rules)
        if (amendment_applies(amendment, rule) && has_result(rule, moves_mover))
            return true;
    return false;
}

static bool promotes(const Kind *kind)
{
    FOR_EACH (option, &kind->amendments[AMEND_OPTION])
        if (has_result(&option->rule, changes_mover))
            return true;
    return false;
}

static bool tests_movers_zone(const Test *test, void *unused)
{
    (void)unused;
    return test->type == TEST_ZONE &&
           (point_is(test->point, MARK_TO) || point_is(test->point, MARK_ORIGIN));
}

/* Says what goes wrong, or gives NULL. */
static const char *mistake_in(const Kind *kind, const Amendment *amendment)
{
    const Rule *rule = &amendment->rule;
    const bool removes = has_result(rule, captures_mover);
    if (has_result(rule, moves_mover_elsewhere) && amends_a_move(kind, amendment))
        return "moves the piece a second time, so no move is left where its tests hold; 'send to' "
               "redirects it";
    if (!removes && has_result(rule, lands_on_destination) && amends_a_move(kind, amendment))
        return "puts a second piece on 'to', so no move is left where its tests hold; 'become' "
               "changes the piece that arrives";
    if (!removes || !has_result(rule, puts_copy_of_mover))
        return NULL;
    if (kind->royal)
        return "captures the mover's own royal, which is illegal even if another is put down; "
               "write the whole move as one 'rule'";
    if (promotes(kind) && !amendment->only && !rule_any_test(rule, tests_movers_zone, NULL))
        return "puts down a new piece in place of the mover, so a promotion has no effect; add a "
               "test such as 'to not in promotion'";
    return NULL;
}

static bool same_place(Where a, Where b)
{
    return a.file == b.file && a.line == b.line;
}

/* The statements that have been warned of, since several kinds may share one. */
typedef struct {
    Where items[MAX_WARNINGS];
    size_t count;
} Warned;

static bool is_new(const Warned *warned, Where where)
{
    for (size_t i = 0; i < warned->count; i++)
        if (same_place(warned->items[i], where))
            return false;
    return warned->count < MAX_WARNINGS;
}

/* A statement's first direction stands for all of them. */
static void check_amendments(Reader *reader, const Kind *kind, AmendmentList list, Warned *warned)
{
    FOR_EACH (amendment, &list) {
        const Where where = amendment->rule.where;
        if (amendment > list.items && same_place(amendment[-1].rule.where, where))
            continue;
        const char *mistake = is_new(warned, where) ? mistake_in(kind, amendment) : NULL;
        if (!mistake)
            continue;
        warned->items[warned->count++] = where;
        warn_where(reader, where, "'%.60s' %s", amendment->rule.name, mistake);
    }
}

/* Gathers the sides that an ending speaks of. Whose ply it is settles the matter as 'friend' does.
 */
static bool note_sides(const Test *test, void *data)
{
    unsigned *who = data, own = test->state.who;
    *who |= (own & WHO_OCCUPIED) == WHO_OCCUPIED ? 0 : own;
    *who |= test_reads(test, READS_PLY) ? WHO_FRIEND : 0;
    return false;
}

static void check_ending(Reader *reader, const Ending *ending)
{
    unsigned who = 0;
    rule_any_test(&ending->rule, note_sides, &who);
    const unsigned named = who & ((1U << reader->game->side_count) - 1);
    if (!named || who & WHO_OCCUPIED)
        return;
    warn_where(reader, ending->rule.where,
               "'%.60s' holds for every side at once, so whoever is to move %s; write 'friend' or "
               "'enemy' in place of '%.40s', and give each side its own zone or pieces",
               ending->rule.name, ending->verdict == VERDICT_WIN ? "wins" : "loses",
               reader->game->side_names[__builtin_ctz(named)]);
}

void warn_of_mistakes(Reader *reader)
{
    const bg_game *game = reader->game;
    Warned warned = {.count = 0};
    for (const Kind *kind = game->kinds; kind < game->kinds + game->kind_count; kind++) {
        check_amendments(reader, kind, kind->amendments[AMEND_ALSO], &warned);
        check_amendments(reader, kind, kind->amendments[AMEND_OPTION], &warned);
    }
    for (int i = 0; i < game->ending_count; i++)
        if (game->endings[i].verdict == VERDICT_WIN || game->endings[i].verdict == VERDICT_LOSE)
            check_ending(reader, &game->endings[i]);
}
