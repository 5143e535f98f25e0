/* The start position. A later piece line covers what an earlier one put on a cell. */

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

static int twin_of(const Diagram *diagram, int cell)
{
    int files = diagram->numbers[SET_FILES], ranks = diagram->numbers[SET_RANKS];
    if (diagram->symmetry == SYMMETRY_ROTATE)
        return files * ranks - 1 - cell;
    return (ranks - 1 - cell / files) * files + cell % files;
}

/* Fills a cell or a rectangle. White's pieces, which are odd, get their twins. */
static bg_status fill(Diagram *diagram, Span entry, int content)
{
    Vector a, b;
    Span first = item_field(&entry, '-');
    TRY(read_cell(diagram, first, &a));
    TRY(read_cell(diagram, scan_done(&entry) ? first : entry, &b));
    for (int y = MIN(a.y, b.y); y <= MAX(a.y, b.y); y++) {
        for (int x = MIN(a.x, b.x); x <= MAX(a.x, b.x); x++) {
            int cell = y * diagram->numbers[SET_FILES] + x;
            if (content != HOLE && content % 2 && diagram->symmetry != SYMMETRY_NONE)
                diagram->cells[twin_of(diagram, cell)] = content + 1;
            diagram->cells[cell] = content;
        }
    }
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
    for (int cell = 0; cell < diagram->numbers[SET_FILES] * diagram->numbers[SET_RANKS]; cell++)
        if (diagram->cells[cell] == HOLE && diagram->cells[twin_of(diagram, cell)] != HOLE)
            return false;
    return true;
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
    if (diagram->symmetry != SYMMETRY_NONE && !holes_are_symmetric(diagram))
        buffer_printf(diagram->notes,
                      "the holes are not symmetric: only those listed are removed\n");
    return BG_OK;
}
