/* The start position, and the royals in it. A later piece line covers what an earlier one put on a
 * cell. */

#include "base/ascii.h"
#include "import/diagram/model.h"

static bg_status read_cell(const Diagram *diagram, Span name, Vector *out)
{
    Span rank = name;
    int file = 0, number = 0;
    for (; rank.at < rank.end && ascii_is_letter(*rank.at) && rank.at < name.at + 2; rank.at++)
        file = 26 * file + ascii_lower(*rank.at) - 'a' + 1;
    if (!file || !span_integer(rank, &number))
        return scan_fail(name, diagram->error, "expected a cell such as e1, found '%.*s'",
                         SPAN_ARGS(name));
    *out = (Vector){file - 1, number - diagram->numbers[SET_FIRST_RANK], 0};
    if (out->x >= diagram->numbers[SET_FILES] || out->y < 0 ||
        out->y >= diagram->numbers[SET_RANKS])
        return scan_fail(name, diagram->error, "'%.*s' is off the board of %d files and %d ranks",
                         SPAN_ARGS(name), diagram->numbers[SET_FILES], diagram->numbers[SET_RANKS]);
    return BG_OK;
}

int diagram_twin(const Diagram *diagram, int cell)
{
    return diagram->symmetry == SYMMETRY_ROTATE ? diagram_cell_count(diagram) - 1 - cell
                                                : diagram_flipped(diagram, cell);
}

void diagram_put(Diagram *diagram, int cell, int content)
{
    if (content != HOLE && !content_side(content) && diagram->symmetry != SYMMETRY_NONE)
        diagram->cells[diagram_twin(diagram, cell)] = content + 1;
    diagram->cells[cell] = content;
}

/* Fills a cell or a rectangle. */
static bg_status fill(Diagram *diagram, Span entry, int content)
{
    Vector a, b;
    Span first = item_field(&entry, '-');
    TRY(read_cell(diagram, first, &a));
    TRY(read_cell(diagram, scan_done(&entry) ? first : entry, &b));
    for (int y = MIN(a.y, b.y); y <= MAX(a.y, b.y); y++)
        for (int x = MIN(a.x, b.x); x <= MAX(a.x, b.x); x++)
            diagram_put(diagram, y * diagram->numbers[SET_FILES] + x, content);
    return BG_OK;
}

/* The cells after an empty entry get `black`. */
static bg_status fill_all(Diagram *diagram, Span cells, int white, int black)
{
    while (!scan_done(&cells)) {
        Span entry = item_field(&cells, ',');
        if (span_length(entry))
            TRY(fill(diagram, entry, white));
        else
            white = black;
    }
    return BG_OK;
}

static bg_status read_hand(const Diagram *diagram, Type *type)
{
    Span span = type->hand;
    if (scan_done(&span))
        return BG_OK;
    TRY(scan_integer(&span, 0, MAX_GAME_CELLS, "a number in hand", &type->hands[0],
                     diagram->error));
    type->hands[1] = type->hands[0];
    if (scan_char(&span, ','))
        TRY(scan_integer(&span, 0, MAX_GAME_CELLS, "a number in hand", &type->hands[1],
                         diagram->error));
    return scan_end(&span, diagram->error);
}

static bool holes_are_symmetric(const Diagram *diagram)
{
    for (int cell = 0; cell < diagram_cell_count(diagram); cell++)
        if (diagram->cells[cell] == HOLE && diagram->cells[diagram_twin(diagram, cell)] != HOLE)
            return false;
    return true;
}

/* What a morph says of a cell that neither side has would make an empty zone. */
static void drop_holes(const Diagram *diagram, Outcome *morph)
{
    for (int cell = 0; morph && cell < diagram_cell_count(diagram); cell++)
        if (diagram->cells[cell] == HOLE && diagram->cells[diagram_twin(diagram, cell)] == HOLE)
            morph[diagram_flipped(diagram, cell)] = OUTCOME_NONE;
}

bg_status diagram_read_setup(Diagram *diagram)
{
    FOR_EACH (type, &diagram->types) {
        int white = 1 + 2 * (int)(type - diagram->types.items);
        TRY(fill_all(diagram, type->cells, white, white + 1));
        TRY(read_hand(diagram, type));
    }
    FOR_EACH (cells, &diagram->holes)
        TRY(fill_all(diagram, *cells, HOLE, HOLE));
    FOR_EACH (type, &diagram->types)
        drop_holes(diagram, type->morph);
    if (diagram->symmetry != SYMMETRY_NONE && !holes_are_symmetric(diagram))
        buffer_printf(diagram->notes,
                      "the holes are not symmetric: only those listed are removed\n");
    return BG_OK;
}

static bool is_royal(const Diagram *diagram, Outcome type)
{
    return type >= 0 && diagram->types.items[type].traits & TRAIT_ROYAL;
}

static bool grid_has_royal(const Diagram *diagram, const Outcome *grid, int count)
{
    for (int i = 0; grid && i < count; i++)
        if (is_royal(diagram, grid[i]))
            return true;
    return false;
}

/* Whether a piece that is not royal can become so. */
static bool royals_are_gained(const Diagram *diagram)
{
    FOR_EACH (choice, &diagram->choices)
        if (is_royal(diagram, choice->type))
            return true;
    const int offset = diagram->numbers[SET_OFFSET];
    FOR_EACH (type, &diagram->types) {
        const int promoted = type->original + offset;
        if (!(type->traits & TRAIT_ROYAL) &&
            ((offset && promoted < diagram->listed && is_royal(diagram, promoted)) ||
             grid_has_royal(diagram, type->morph, diagram_cell_count(diagram)) ||
             grid_has_royal(diagram, type->captures, 1 + 2 * diagram->listed)))
            return true;
    }
    return false;
}

/* A bit for each side that has several royals, or can come to. */
static unsigned sides_with_royals(const Diagram *diagram)
{
    int pieces[2] = {0};
    for (int cell = 0; cell < diagram_cell_count(diagram); cell++) {
        const int content = diagram->cells[cell];
        if (content > 0)
            pieces[content_side(content)] += is_royal(diagram, content_type(content));
    }
    return royals_are_gained(diagram) ? 3U : (pieces[0] > 1) | (unsigned)(pieces[1] > 1) << 1;
}

/* `extinction` has a bit for each side whose royals count only once it is down to one. */
bool diagram_spares_royals(const Diagram *diagram)
{
    const unsigned sparing = (unsigned)diagram->numbers[SET_EXTINCTION];
    int kinds = 0;
    FOR_EACH (type, &diagram->types)
        kinds += !!(type->traits & TRAIT_ROYAL);
    return sides_with_royals(diagram) & sparing || (sparing == 3 && kinds > 1);
}

bg_status diagram_check_royalty(Diagram *diagram)
{
    const unsigned sparing = (unsigned)diagram->numbers[SET_EXTINCTION];
    const unsigned several = sides_with_royals(diagram);
    return several & sparing && several & ~sparing ? diagram_note_setting(diagram, "extinction")
                                                   : BG_OK;
}
