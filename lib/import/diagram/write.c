/* Writes a Diagram as a definition that a person can go on editing. */
#include <stdio.h>
#include <string.h>

#include "base/ascii.h"
#include "import/diagram/model.h"

enum { LINE_WIDTH = 88 };

typedef struct {
    const Diagram *diagram;
    const int *numbers;
    Buffer *out;
    bool zones[MAX_GAME_CELLS + 1]; /* the depths of zone that have been used */
} Writer;

static void write_name(Buffer *out, const char *path)
{
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    size_t length = strcspn(name, ".");
    buffer_printf(out, "game %s", length ? "" : "diagram");
    for (size_t i = 0; i < length; i++)
        buffer_append(out, ascii_is_alnum(name[i]) ? &name[i] : "-", 1);
    buffer_printf(out, "\nabout Imported from an Interactive Diagram.\n");
}

static void write_cell(const Writer *writer, int cell)
{
    int file = cell % writer->numbers[SET_FILES];
    if (file >= 26)
        buffer_printf(writer->out, "%c", 'a' + file / 26 - 1);
    buffer_printf(writer->out, "%c%d", 'a' + file % 26,
                  cell / writer->numbers[SET_FILES] + writer->numbers[SET_FIRST_RANK]);
}

/* Parts an item of a list from the last, on a new line if the present one is full. */
static void write_separator(Buffer *out, const char *within_line, const char *between_lines)
{
    size_t width = 0;
    while (width < out->bytes.count && out->bytes.items[out->bytes.count - 1 - width] != '\n')
        width++;
    buffer_printf(out, "%s", width < LINE_WIDTH ? within_line : between_lines);
}

static int cell_count(const Writer *writer)
{
    return writer->numbers[SET_FILES] * writer->numbers[SET_RANKS];
}

static void write_board(const Writer *writer)
{
    int ranks = writer->numbers[SET_RANKS], first = writer->numbers[SET_FIRST_RANK];
    buffer_printf(writer->out, "\nboard square %dx%d", writer->numbers[SET_FILES], ranks);
    if (first != 1)
        buffer_printf(writer->out, "\n  ranks %d..%d", first, first + ranks - 1);
    const char *separator = "\n  hole ";
    for (int cell = 0; cell < cell_count(writer); cell++) {
        if (writer->diagram->cells[cell] != HOLE)
            continue;
        write_separator(writer->out, separator, "\n  hole ");
        write_cell(writer, cell);
        separator = " ";
    }
    buffer_printf(writer->out, "\n");
}

static void write_zone_name(Writer *writer, int depth)
{
    writer->zones[depth] = true;
    if (depth == writer->numbers[SET_ZONE])
        buffer_printf(writer->out, "promotion");
    else
        buffer_printf(writer->out, "last-%d", depth);
}

static void write_ranks(Writer *writer, int nearest, int furthest)
{
    buffer_printf(writer->out, " when to in ");
    write_zone_name(writer, furthest);
    if (nearest > 1) {
        buffer_printf(writer->out, " and not in ");
        write_zone_name(writer, nearest - 1);
    }
}

/* Whether a type that arrives so many ranks from the end has a choice, and not that of staying. */
static bool must_promote(const Diagram *diagram, int type, int rank)
{
    bool may = false;
    FOR_EACH (choice, &diagram->choices) {
        bool offered = rank >= choice->nearest && rank <= choice->furthest;
        if (offered && choice->type == type)
            return false;
        may |= offered;
    }
    return may && rank <= diagram->numbers[SET_ZONE];
}

static bool offered_alike(const Choice *a, const Choice *b, int type)
{
    return !a->from_hand && !b->from_hand && b->type != type && a->nearest == b->nearest &&
           a->furthest == b->furthest;
}

static void write_choices(Writer *writer, int type)
{
    const Diagram *diagram = writer->diagram;
    FOR_EACH (choice, &diagram->choices) {
        const Choice *end = diagram->choices.items + diagram->choices.count;
        const char *name = diagram->types.items[choice->type].name;
        if (choice->type == type)
            continue;
        buffer_printf(writer->out,
                      choice->from_hand ? "  option recover-%s" : "  may promote to %s", name);
        while (choice + 1 < end && offered_alike(choice, choice + 1, type))
            buffer_printf(writer->out, " %s", diagram->types.items[(++choice)->type].name);
        write_ranks(writer, choice->nearest, choice->furthest);
        if (choice->from_hand)
            buffer_printf(writer->out, " do become %s, take %s", name, name);
        buffer_printf(writer->out, "\n");
    }
    for (int rank = 1, nearest = 1; rank <= writer->numbers[SET_RANKS]; rank++) {
        if (!must_promote(diagram, type, rank)) {
            nearest = rank + 1;
        } else if (!must_promote(diagram, type, rank + 1)) {
            buffer_printf(writer->out, "  must promote");
            write_ranks(writer, nearest, rank);
            buffer_printf(writer->out, "\n");
        }
    }
}

static void write_offset_promotion(Writer *writer, int type)
{
    const char *name = writer->diagram->types.items[type + writer->numbers[SET_OFFSET]].name;
    bool has_hands = writer->numbers[SET_HOLDINGS];
    writer->zones[writer->numbers[SET_ZONE]] = true;
    buffer_printf(writer->out, "  may promote to %s when here not in promotion, to in promotion\n",
                  name);
    buffer_printf(writer->out, "  may promote to %s when here in promotion%s\n", name,
                  has_hands ? "" : ", capturing");
}

static bool is_recovered(const Diagram *diagram, int type)
{
    FOR_EACH (choice, &diagram->choices)
        if (choice->from_hand && choice->type == type)
            return true;
    return false;
}

static bool is_dropped(const Diagram *diagram, int index)
{
    const Type *type = &diagram->types.items[index];
    int holdings = diagram->numbers[SET_HOLDINGS];
    if (type->demoted != BG_NONE || item_count(type->betza, '@'))
        return false;
    if (holdings < 0)
        return !type->royal;
    return !holdings && (type->hands[0] || type->hands[1]) && !is_recovered(diagram, index);
}

/* The first castling term of a description, or an empty span at its end. */
static Span find_castling(Span betza)
{
    const char *atom = memchr(betza.at, 'O', span_length(betza));
    if (!atom)
        return (Span){betza.source, betza.end, betza.end};
    Span term = {betza.source, atom, atom + 1};
    while (term.at > betza.at && ascii_is_lower(term.at[-1]))
        term.at--;
    while (term.end < betza.end && ascii_is_digit(*term.end))
        term.end++;
    return term;
}

static void write_flipped_castling(Buffer *out, Span term)
{
    buffer_printf(out, "  rule castling betza %.*s when turn white\n  rule castling betza ",
                  (int)span_length(term), term.at);
    for (const char *at = term.at; at < term.end; at++)
        buffer_append(out, *at == 'l' ? "r" : *at == 'r' ? "l" : at, 1);
    buffer_printf(out, " when turn black\n");
}

static void write_moves(const Writer *writer, Span betza)
{
    while (!scan_done(&betza)) {
        Span word = scan_token(&betza), castling = find_castling(word);
        bool flips = writer->numbers[SET_CASTLE_FLIP] && span_length(castling);
        if (flips) {
            word.end = castling.at;
            betza.at = castling.end;
        }
        if (span_length(word))
            buffer_printf(writer->out, "  betza %.*s\n", (int)span_length(word), word.at);
        if (flips)
            write_flipped_castling(writer->out, castling);
    }
}

static void write_type(Writer *writer, int index)
{
    const Diagram *diagram = writer->diagram;
    const Type *type = &diagram->types.items[index];
    buffer_printf(writer->out, "\npiece %s %s\n", type->name, type->symbol);
    write_moves(writer, type->betza);
    if (type->royal)
        buffer_printf(writer->out, "  royal\n");
    if (is_dropped(diagram, index))
        buffer_printf(writer->out, "  drop\n");
    if (type->demoted != BG_NONE)
        buffer_printf(writer->out, "  captured as %s\n", diagram->types.items[type->demoted].name);
    if (index >= writer->numbers[SET_MAX_PROMOTE])
        return;
    if (!writer->numbers[SET_OFFSET])
        write_choices(writer, index);
    else if (writer->numbers[SET_ZONE])
        write_offset_promotion(writer, index);
}

/* Rules that are every piece's: what it may not capture, and what returns to its owner. */
static void write_shared(const Writer *writer)
{
    const Diagram *diagram = writer->diagram;
    const char *header = "\npieces all\n";
    FOR_EACH (type, &diagram->types) {
        const char *name = type->name;
        bool returns = writer->numbers[SET_HOLDINGS] == 1 &&
                       (is_recovered(diagram, (int)(type - diagram->types.items)) ||
                        item_count(type->betza, '@'));
        if (!returns && !type->iron)
            continue;
        buffer_printf(writer->out, "%s", header);
        header = "";
        if (type->iron)
            buffer_printf(writer->out, "  forbid iron-%s when victim %s\n", name, name);
        for (int side = 0; returns && side < 2; side++)
            buffer_printf(writer->out, "  also return-%s when victim %s %s do give %s %s\n", name,
                          side ? "black" : "white", name, side ? "black" : "white", name);
    }
}

static bool may_have_several_royals(const Writer *writer)
{
    const Diagram *diagram = writer->diagram;
    int kinds = 0, pieces[2] = {0};
    FOR_EACH (type, &diagram->types)
        kinds += type->royal;
    FOR_EACH (choice, &diagram->choices)
        kinds += diagram->types.items[choice->type].royal;
    for (int cell = 0; cell < cell_count(writer); cell++)
        if (diagram->cells[cell] > 0)
            pieces[diagram->cells[cell] % 2] +=
                diagram->types.items[(diagram->cells[cell] - 1) / 2].royal;
    return kinds > 1 || pieces[0] > 1 || pieces[1] > 1;
}

static void write_game_rules(Writer *writer)
{
    Buffer *out = writer->out;
    buffer_printf(out, "\n");
    for (int depth = 1; depth <= MAX_GAME_CELLS; depth++) {
        if (!writer->zones[depth])
            continue;
        buffer_printf(out, "zone ");
        write_zone_name(writer, depth);
        buffer_printf(out, depth == 1 ? " rank %d\n" : " ranks %d..-1\n", -depth);
    }
    if (writer->numbers[SET_HOLDINGS] < 0)
        buffer_printf(out, "captures to hand\n");
    if (may_have_several_royals(writer))
        buffer_printf(out, "royalty check last\n");
    if (writer->diagram->stalemate)
        buffer_printf(out, "stalemate %s\n", writer->diagram->stalemate);
}

/* Writes where one side's pieces of a type start, and says whether any do. */
static bool write_start_of(const Writer *writer, int index, int side)
{
    const Diagram *diagram = writer->diagram;
    const Type *type = &diagram->types.items[index];
    char opening[2 * NAME_SIZE];
    snprintf(opening, sizeof opening, "\nstart %s:%s@", side ? "black" : "white", type->name);
    bool any = false;
    int content = 1 + 2 * index + side, files = writer->numbers[SET_FILES];
    for (int cell = 0; cell < cell_count(writer); cell++) {
        if (diagram->cells[cell] != content)
            continue;
        write_separator(writer->out, any ? "," : opening, opening);
        write_cell(writer, cell);
        any = true;
        int first = cell;
        while ((cell + 1) % files && diagram->cells[cell + 1] == content)
            cell++;
        if (cell > first) {
            buffer_printf(writer->out, "..");
            write_cell(writer, cell);
        }
    }
    bool has_use =
        is_dropped(diagram, index) || is_recovered(diagram, index) || item_count(type->betza, '@');
    if (!has_use && type->hands[side])
        buffer_printf(diagram->notes, "%s's %s in hand is left out: no rule takes it from there\n",
                      side ? "black" : "white", type->name);
    for (int held = 0; has_use && held < type->hands[side]; held++, any = true) {
        write_separator(writer->out, any ? "," : opening, opening);
        buffer_printf(writer->out, "hand");
    }
    return any;
}

static void write_start(const Writer *writer)
{
    bool any = false;
    for (int side = 0; side < 2; side++)
        for (int type = 0; type < (int)writer->diagram->types.count; type++)
            any |= write_start_of(writer, type, side);
    buffer_printf(writer->out, "%s\n", any ? "" : "\nstart empty");
}

void diagram_write(const Diagram *diagram, Buffer *out)
{
    Writer writer = {.diagram = diagram, .numbers = diagram->numbers, .out = out};
    write_name(out, diagram->text.source->name);
    write_board(&writer);
    for (int type = 0; type < (int)diagram->types.count; type++)
        write_type(&writer, type);
    write_shared(&writer);
    write_game_rules(&writer);
    write_start(&writer);
}
