/* Writes `morph` and `captureMatrix` as zones, amendments and endings. Two changes of kind in one
 * move would conflict, so the tests keep them apart: the matrix comes first, then the morph of the
 * type that it gives, and then promotion. */
#include "import/diagram/writer.h"

static Outcomes outcomes_of(const Outcome *grid, int count)
{
    Outcomes found = {.count = 0};
    bool seen[COUNT_OF(found.items)] = {0};
    for (int i = 0; grid && i < count; i++) {
        if (grid[i] != OUTCOME_NONE && !seen[grid[i] - LEAST_OUTCOME])
            found.items[found.count++] = grid[i];
        seen[grid[i] - LEAST_OUTCOME] = true;
    }
    return found;
}

static const Type *type_at(const Writer *writer, int type)
{
    return &writer->diagram->types.items[type];
}

/* What the type's morph does on a cell for White. Its first row is the far rank. */
static Outcome morph_at(const Writer *writer, int type, int cell)
{
    return type_at(writer, type)->morph[diagram_flipped(writer->diagram, cell)];
}

static Outcomes morph_outcomes(const Writer *writer, int type)
{
    return outcomes_of(type_at(writer, type)->morph, diagram_cell_count(writer->diagram));
}

bool morph_has(const Writer *writer, int type, Outcome outcome)
{
    const Outcomes outcomes = morph_outcomes(writer, type);
    FOR_EACH (other, &outcomes)
        if (*other == outcome)
            return true;
    return false;
}

void write_morph_zone_name(const Writer *writer, int type, Outcome outcome)
{
    static const char *const words[] = {[-OUTCOME_BARRED] = "barred",
                                        [-OUTCOME_CHOICE] = "chooses",
                                        [-OUTCOME_OFFSET] = "promotes",
                                        [-OUTCOME_WIN] = "goal",
                                        [-OUTCOME_LATE_WIN] = "held-goal"};
    const char *name = type_name(writer, type_at(writer, type)->original);
    if (outcome >= 0)
        buffer_printf(writer->out, "%s-to-%s", name, type_name(writer, outcome));
    else
        buffer_printf(writer->out, "%s-%s", name, words[-outcome]);
}

static void write_morph_test(const Writer *writer, const char *opening, int type, Outcome outcome)
{
    buffer_printf(writer->out, "%s", opening);
    write_morph_zone_name(writer, type, outcome);
}

/* ---- The capture matrix ---- */

/* A row has three parts: an entry for moves that capture nothing, then enemies, then friends. */
typedef enum { PART_QUIET, PART_ENEMY, PART_FRIEND, PARTS } Part;

static Outcome entry_at(const Writer *writer, int type, Part part, int victim)
{
    const Outcome *row = type_at(writer, type)->captures;
    const int listed = writer->diagram->listed;
    if (part == PART_QUIET)
        return row[0];
    return row[1 + (part == PART_FRIEND ? listed : 0) + type_at(writer, victim)->original];
}

static Outcomes row_outcomes(const Writer *writer, int type)
{
    return outcomes_of(type_at(writer, type)->captures, 1 + 2 * writer->diagram->listed);
}

static bool part_has(const Writer *writer, int type, Part part, Outcome outcome)
{
    for (int victim = 0; victim < writer->diagram->listed; victim++)
        if (entry_at(writer, type, part, victim) == outcome)
            return true;
    return false;
}

static void write_victims(const Writer *writer, int type, Part part, Outcome outcome)
{
    buffer_printf(writer->out, part == PART_ENEMY ? "enemy" : "friend");
    for (int victim = 0; victim < (int)writer->diagram->types.count; victim++)
        if (entry_at(writer, type, part, victim) == outcome)
            buffer_printf(writer->out, " %s", type_name(writer, victim));
}

static void write_capture_test(const Writer *writer, const char *point, int type, Part part,
                               Outcome outcome)
{
    if (part == PART_QUIET) {
        buffer_printf(writer->out, " when not capturing");
        return;
    }
    buffer_printf(writer->out, " when %s ", point);
    write_victims(writer, type, part, outcome);
}

static void write_matrix_exceptions(const Writer *writer, int type)
{
    const Outcomes outcomes = row_outcomes(writer, type);
    FOR_EACH (outcome, &outcomes)
        for (Part part = PART_QUIET; part < PARTS && *outcome != OUTCOME_BARRED; part++) {
            if (!part_has(writer, type, part, *outcome))
                continue;
            buffer_printf(writer->out, part == PART_QUIET ? ", capturing" : ", to not ");
            if (part != PART_QUIET)
                write_victims(writer, type, part, *outcome);
        }
}

static void write_morph_exceptions(const Writer *writer, int type, bool promotions_too)
{
    const Outcomes outcomes = morph_outcomes(writer, type);
    FOR_EACH (outcome, &outcomes)
        if (*outcome >= 0 ||
            (promotions_too && (*outcome == OUTCOME_CHOICE || *outcome == OUTCOME_OFFSET)))
            write_morph_test(writer, ", to not in ", type, *outcome);
}

void write_exceptions(const Writer *writer, int type, bool morphs)
{
    write_matrix_exceptions(writer, type);
    if (morphs)
        write_morph_exceptions(writer, type, true);
}

/* Only a test of the destination can be negated, as the other changes of kind need. */
static const char *victim_point(const Writer *writer, int type)
{
    const bool has_others = type_at(writer, type)->morph || type < writer->numbers[SET_MAX_PROMOTE];
    return has_others ? "to" : "victim";
}

static void write_change_by_capture(const Writer *writer, int type, Part part, int changed)
{
    const Outcomes onward = morph_outcomes(writer, changed);
    FOR_EACH (last, &onward) {
        if (*last < 0)
            continue;
        buffer_printf(writer->out, "  also change");
        write_capture_test(writer, victim_point(writer, type), type, part, changed);
        write_morph_test(writer, ", to in ", changed, *last);
        buffer_printf(writer->out, " do become %s\n", type_name(writer, *last));
    }
    buffer_printf(writer->out, "  also change");
    write_capture_test(writer, victim_point(writer, type), type, part, changed);
    write_morph_exceptions(writer, changed, false);
    buffer_printf(writer->out, " do become %s\n", type_name(writer, changed));
}

static void write_entry(const Writer *writer, int type, Part part, Outcome outcome)
{
    if (outcome >= 0) {
        write_change_by_capture(writer, type, part, outcome);
        return;
    }
    const bool barred = outcome == OUTCOME_BARRED;
    buffer_printf(writer->out, barred ? "  forbid capture" : "  also vanish");
    write_capture_test(writer, "victim", type, part, outcome);
    buffer_printf(writer->out, barred ? "\n" : " do capture here\n");
}

/* ---- The morph ---- */

static void write_arrival(const Writer *writer, int type, Outcome outcome)
{
    if (outcome == OUTCOME_BARRED) {
        write_morph_test(writer, "  forbid barred when to in ", type, outcome);
        buffer_printf(writer->out, "\n");
    } else if (outcome >= 0) {
        write_morph_test(writer, "  also morph when to in ", type, outcome);
        write_matrix_exceptions(writer, type);
        buffer_printf(writer->out, " do become %s\n", type_name(writer, outcome));
    }
}

void write_outcomes(const Writer *writer, int type)
{
    Outcomes outcomes = row_outcomes(writer, type);
    FOR_EACH (outcome, &outcomes)
        for (Part part = PART_QUIET; part < PARTS; part++)
            if (part_has(writer, type, part, *outcome))
                write_entry(writer, type, part, *outcome);
    outcomes = morph_outcomes(writer, type);
    FOR_EACH (outcome, &outcomes)
        write_arrival(writer, type, *outcome);
}

static bool fills_rank(const Writer *writer, int type, int rank, Outcome outcome)
{
    for (int file = 0; file < writer->numbers[SET_FILES]; file++)
        if (morph_at(writer, type, rank * writer->numbers[SET_FILES] + file) != outcome)
            return false;
    return true;
}

static void write_zone_ranks(const Writer *writer, int type, Outcome outcome)
{
    for (int rank = 0; rank < writer->numbers[SET_RANKS]; rank++) {
        const int first = rank;
        while (rank < writer->numbers[SET_RANKS] && fills_rank(writer, type, rank, outcome))
            rank++;
        if (rank == first)
            continue;
        write_morph_test(writer, "zone ", type, outcome);
        if (rank == first + 1)
            buffer_printf(writer->out, " rank %d\n", rank);
        else
            buffer_printf(writer->out, " ranks %d..%d\n", first + 1, rank);
    }
}

/* Writes the cells that no whole rank has covered. */
static void write_zone_cells(const Writer *writer, int type, Outcome outcome, int side)
{
    const Diagram *diagram = writer->diagram;
    bool any = false;
    for (int cell = 0; cell < diagram_cell_count(diagram); cell++) {
        const int own = side ? diagram_twin(diagram, cell) : cell;
        if (morph_at(writer, type, cell) != outcome || diagram->cells[own] == HOLE ||
            fills_rank(writer, type, cell / writer->numbers[SET_FILES], outcome))
            continue;
        if (!any) {
            write_morph_test(writer, "zone ", type, outcome);
            buffer_printf(writer->out, " %s cells", side ? "black" : "white");
        }
        any = true;
        buffer_printf(writer->out, " ");
        write_cell(writer, own);
    }
    buffer_printf(writer->out, any ? "\n" : "");
}

static void write_goal(const Writer *writer, int type, Outcome outcome)
{
    write_morph_test(writer, "win ", type, outcome);
    buffer_printf(writer->out, " when count friend %s", type_name(writer, type));
    write_morph_test(writer, " in ", type, outcome);
    buffer_printf(writer->out, " > 0%s\n", outcome == OUTCOME_LATE_WIN ? ", turn friend" : "");
}

void write_morph_zones(const Writer *writer, int type)
{
    const Outcomes outcomes = morph_outcomes(writer, type);
    FOR_EACH (outcome, &outcomes) {
        if (type_at(writer, type)->original == type) {
            write_zone_ranks(writer, type, *outcome);
            write_zone_cells(writer, type, *outcome, 0);
            write_zone_cells(writer, type, *outcome, 1);
        }
        if (*outcome == OUTCOME_WIN || *outcome == OUTCOME_LATE_WIN)
            write_goal(writer, type, *outcome);
    }
}
