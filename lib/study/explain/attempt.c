#include "study/explain/attempt.h"

#include "play/test.h"
#include "study/explain/words.h"

Cell write_attacker(bg_position *position, Cell cell, int side, Buffer *out)
{
    const bg_game *game = position->game;
    Cell attackers[MAX_GAME_CELLS];
    size_t count = 0;
    out->failed |= bg_position_attackers(position, cell, side, attackers, &count, NULL) != BG_OK;
    if (!count)
        return BG_NONE;
    Cell first = attackers[0];
    if (position->slots[first])
        write_piece_on(game, position->slots[first], first, out);
    else
        buffer_printf(out, "drop on %s", bg_board_cell_name(game->board, first));
    return first;
}

static void write_occupant(const bg_game *game, const Test *test, Piece piece, Buffer *out)
{
    const char *age = piece & PIECE_UNMOVED ? "unmoved " : "moved ";
    if (piece)
        buffer_printf(out, "%s%s %s", test->state.age == AGE_ANY ? "" : age,
                      game->side_names[piece_side(piece)], game->kinds[piece_kind(piece)].name);
    else
        buffer_printf(out, "no piece");
}

typedef struct {
    const bg_position *position;
    const Test *test;
    int side;
    Buffer *out;
} Sight;

static bool write_if_seen(Cell cell, void *data)
{
    const Sight *sight = data;
    Piece piece = position_piece_ago(sight->position, cell, sight->test->ago);
    bool seen = state_matches(&sight->test->state, piece, sight->side);
    if (seen && piece)
        write_piece_on(sight->position->game, piece, cell, sight->out);
    return seen;
}

static const char *gap_name(Cell gap)
{
    return gap == CELL_VOID ? "a hole" : gap == CELL_EDGE ? "the edge" : "a corner that stops it";
}

/* Writes what a test found on its cell, where its answer does not tell all. */
static void write_finding(const Attempt *attempt, const Entry *entry, bg_position *position,
                          Buffer *out)
{
    const Test *test = entry->test;
    Cell cell = entry->at.spot.cell;
    if (test->type == TEST_OFF && cell < 0)
        buffer_printf(out, "%s", gap_name(cell));
    if (test->after)
        return;
    Piece own = position->slots[attempt->origin];
    if (test->lifted)
        position_put(position, attempt->origin, 0);
    if (test->type == TEST_HOLDS)
        write_occupant(position->game, test, position_piece_ago(position, cell, test->ago), out);
    else if (test->type == TEST_SEES)
        sight_any_cell(position->game->board, entry->at.spot, test->step, write_if_seen,
                       &(Sight){position, test, attempt->side, out});
    else if (test->type == TEST_ATTACKED && entry->held != test->negated)
        write_attacker(position, cell, attempt->side, out);
    position_put(position, attempt->origin, own);
}

/* The heading that an entry comes under. */
static const Entry *heading_of(const Entry *entry)
{
    while (entry->test)
        entry--;
    return entry;
}

/* Whether a mark is found from one that stands for each cell, so that no vector leads to it. */
static bool is_anywhere(const Rule *rule, int mark)
{
    for (const Clause *clause = rule->clauses; clause < rule->clauses + rule->clause_count;
         clause++)
        if (clause->type == CLAUSE_LINE && clause->line.mark == mark)
            return clause->line.anywhere || is_anywhere(rule, clause->line.from.mark);
    return false;
}

static void report_test(const Attempt *attempt, const Entry *entry, bg_position *position,
                        Report *report)
{
    const Test *test = entry->test;
    bool has_cell = test_reads_cell(test);
    buffer_printf(has_cell ? &report->point : &report->text, "%s", test->after ? "after " : "");
    if (has_cell && (test->point.mark == MARK_VICTIM || !point_is_simple(test->point) ||
                     is_anywhere(heading_of(entry)->rule, test->point.mark)))
        write_point(position->game, test->point, &report->point);
    else if (has_cell)
        write_vector(position->game, entry->at.vector, &report->point);
    write_predicate(position->game, test, &report->text);
    write_finding(attempt, entry, position, &report->note);
    report_add(report, BG_CLAUSE_TEST, has_cell ? MAX(entry->at.spot.cell, BG_NONE) : BG_NONE,
               entry->held);
}

void attempt_report(const Attempt *attempt, bg_position *position, Report *report)
{
    for (size_t i = 0; i < attempt->entry_count; i++) {
        const Entry *entry = &attempt->entries[i];
        if (entry->test)
            report_test(attempt, entry, position, report);
        else
            report_rule(report, entry->keyword, entry->rule, NULL, attempt->origin, entry->held);
    }
    for (size_t i = 0; i < MAX(attempt->move.count, 1U); i++) {
        if (attempt->move.count)
            write_settled(position->game, &attempt->move.effects[i], &report->text);
        else
            buffer_printf(&report->text, "nothing");
        report_add(report, BG_CLAUSE_RESULT, BG_NONE, attempt->flaw == FLAW_NONE);
    }
}

static void write_failed_test(const Attempt *attempt, bg_position *position, Buffer *out)
{
    const Entry *entry = attempt->entries;
    while (!entry->test || entry->held)
        entry++;
    const Entry *heading = heading_of(entry);
    const char *cell = bg_board_cell_name(position->game->board, entry->at.spot.cell);
    if (test_reads_cell(entry->test) && !cell) {
        buffer_printf(out, "%s needs a cell at ", heading->rule->name);
        write_vector(position->game, entry->at.vector, out);
        buffer_printf(out, " but finds %s", gap_name(entry->at.spot.cell));
        return;
    }
    buffer_printf(out, "%s needs '", heading->rule->name);
    if (test_reads_cell(entry->test) && cell)
        buffer_printf(out, "%s ", cell);
    write_predicate(position->game, entry->test, out);
    Buffer finding = {0};
    write_finding(attempt, entry, position, &finding);
    buffer_printf(out, "'%s%s", finding.bytes.count ? " but finds " : "", buffer_text(&finding));
    out->failed |= finding.failed;
    buffer_destroy(&finding);
}

void attempt_write_flaw(const Attempt *attempt, bg_position *position, Buffer *out)
{
    const char *last = heading_of(&attempt->entries[attempt->entry_count - 1])->rule->name;
    if (attempt->flaw == FLAW_TEST)
        write_failed_test(attempt, position, out);
    else if (attempt->flaw == FLAW_FORBIDDEN)
        buffer_printf(out, "it is forbidden by %s", last);
    else if (attempt->flaw == FLAW_NEEDS_OPTION)
        buffer_printf(out, "the piece must %s", last);
    else if (attempt->flaw == FLAW_OBSTRUCTED)
        buffer_printf(out, "the piece would be sent to a cell that is not empty");
    else if (attempt->flaw == FLAW_CONFLICT)
        buffer_printf(out,
                      "with %s, its results conflict: a piece would have two fates, or two "
                      "pieces would land on one cell",
                      last);
    else
        buffer_printf(out, "%s takes a piece that is not in hand", attempt->entries->rule->name);
}
