/* Writes a Diagram as a definition that a person can go on editing. */
#include <stdio.h>
#include <string.h>

#include "base/ascii.h"
#include "import/diagram/writer.h"

enum { LINE_WIDTH = 88 };

static void write_name(Buffer *out, const char *path)
{
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    size_t length = strcspn(name, ".");
    buffer_printf(out, "game %s", length ? "" : "diagram");
    for (size_t i = 0; i < length; i++)
        buffer_append(out, ascii_is_alnum(name[i]) ? &name[i] : "-", 1);
    buffer_printf(out, "\nabout Imported from an Interactive Diagram.\n");
}

void write_cell(const Writer *writer, int cell)
{
    int file = cell % writer->numbers[SET_FILES];
    if (file >= 26)
        buffer_printf(writer->out, "%c", 'a' + file / 26 - 1);
    buffer_printf(writer->out, "%c%d", 'a' + file % 26,
                  cell / writer->numbers[SET_FILES] + writer->numbers[SET_FIRST_RANK]);
}

void write_separator(Buffer *out, const char *within_line, const char *between_lines)
{
    size_t width = 0;
    while (width < out->bytes.count && out->bytes.items[out->bytes.count - 1 - width] != '\n')
        width++;
    buffer_printf(out, "%s", width < LINE_WIDTH ? within_line : between_lines);
}

static void write_board(const Writer *writer)
{
    int ranks = writer->numbers[SET_RANKS], first = writer->numbers[SET_FIRST_RANK];
    buffer_printf(writer->out, "\nboard square %dx%d", writer->numbers[SET_FILES], ranks);
    if (first != 1)
        buffer_printf(writer->out, "\n  ranks %d..%d", first, first + ranks - 1);
    const char *separator = "\n  hole ";
    for (int cell = 0; cell < diagram_cell_count(writer->diagram); cell++) {
        if (writer->diagram->cells[cell] != HOLE)
            continue;
        write_separator(writer->out, separator, "\n  hole ");
        write_cell(writer, cell);
        separator = " ";
    }
    buffer_printf(writer->out, "\n");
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
        return !(type->traits & TRAIT_ROYAL);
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

/* Castling is a rule of its own where Black's differs, or where gating must name it. */
static void write_castling(const Writer *writer, Span term)
{
    Buffer *out = writer->out;
    buffer_printf(out, "  rule castling betza %.*s", (int)span_length(term), term.at);
    if (writer->numbers[SET_CASTLE_FLIP]) {
        buffer_printf(out, " when turn white\n  rule castling betza ");
        for (const char *at = term.at; at < term.end; at++)
            buffer_append(out, *at == 'l' ? "r" : *at == 'r' ? "l" : at, 1);
        buffer_printf(out, " when turn black");
    }
    buffer_printf(out, "\n");
}

/* XBoard's `ii`, which is ours, is for the cell ahead of the start. That is not the Diagram's. */
static void write_betza(const Writer *writer, Span word)
{
    buffer_printf(writer->out, "  betza ");
    for (const char *at = word.at; at < word.end; at++)
        buffer_append(writer->out, at, at == word.at || *at != 'i' || at[-1] != 'i');
    buffer_printf(writer->out, "\n");
    if (span_find(word, "ii"))
        buffer_printf(writer->diagram->notes, "the 'ii' of %.*s is read as 'i'\n", SPAN_ARGS(word));
}

static void write_moves(const Writer *writer, Span betza)
{
    const bool names_castling = writer->numbers[SET_CASTLE_FLIP] || writer->numbers[SET_AUTO_GATE];
    while (!scan_done(&betza)) {
        Span word = scan_token(&betza), castling = find_castling(word);
        bool parted = names_castling && span_length(castling);
        if (parted) {
            word.end = castling.at;
            betza.at = castling.end;
        }
        if (span_length(word))
            write_betza(writer, word);
        if (parted)
            write_castling(writer, castling);
    }
}

static void write_type(Writer *writer, int index)
{
    const Diagram *diagram = writer->diagram;
    const Type *type = &diagram->types.items[index];
    buffer_printf(writer->out, "\npiece %s %s\n", type->name, type->symbol);
    write_moves(writer, type->betza);
    if (type->traits & TRAIT_ROYAL)
        buffer_printf(writer->out, "  royal\n");
    if (is_dropped(diagram, index))
        buffer_printf(writer->out, "  drop\n");
    if (type->demoted != BG_NONE)
        buffer_printf(writer->out, "  captured as %s\n", diagram->types.items[type->demoted].name);
    write_outcomes(writer, index);
    write_promotions(writer, index);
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
        if (!returns && !(type->traits & TRAIT_IRON))
            continue;
        buffer_printf(writer->out, "%s", header);
        header = "";
        if (type->traits & TRAIT_IRON)
            buffer_printf(writer->out, "  forbid iron-%s when victim %s\n", name, name);
        for (int side = 0; returns && side < 2; side++)
            buffer_printf(writer->out, "  also return-%s when victim %s %s do give %s %s\n", name,
                          side ? "black" : "white", name, side ? "black" : "white", name);
    }
}

static void write_game_rules(Writer *writer)
{
    Buffer *out = writer->out;
    buffer_printf(out, "\n");
    write_promotion_zones(writer);
    for (int type = 0; type < (int)writer->diagram->types.count; type++)
        write_morph_zones(writer, type);
    if (writer->numbers[SET_HOLDINGS] < 0)
        buffer_printf(out, "captures to hand\n");
    if (diagram_spares_royals(writer->diagram))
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
    for (int cell = 0; cell < diagram_cell_count(writer->diagram); cell++) {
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
    const Setting *shuffle = diagram_setting(writer->diagram, RULE_SHUFFLE);
    if (shuffle)
        buffer_printf(writer->out, "\n# One array of shuffle=%.*s; `import --seed N` deals others.",
                      SPAN_ARGS(shuffle->value));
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
    write_bans(&writer);
    write_gating(&writer);
    write_game_rules(&writer);
    write_baring(&writer);
    write_start(&writer);
}
