/* A list of edges: two names on each line, and perhaps a weight or the data that networkx writes.
 * Under a heading it is a table, of which two columns count. Names are compared as bytes. */
#include "import/board/formats.h"

/* One end of an edge. */
typedef struct {
    Span name;
    size_t number; /* in the order of the file */
} End;

typedef ARRAY(End) Ends;

/* What the first line says of them all. */
typedef struct {
    char separator;
    bool has_heading;
    int columns[2]; /* of an edge's ends */
} Table;

static bool is_blank(char c)
{
    return c == ' ' || c == '\t';
}

static Span trimmed(Span span)
{
    while (span.at < span.end && is_blank(*span.at))
        span.at++;
    while (span.end > span.at && is_blank(span.end[-1]))
        span.end--;
    return span;
}

/* The first `wanted` outside quotes, or the line's end. A space stands for a tab too. */
static const char *find_unquoted(Span line, char wanted)
{
    bool quoted = false;
    for (const char *at = line.at; at < line.end; at++) {
        if (!quoted && (*at == wanted || (wanted == ' ' && *at == '\t')))
            return at;
        quoted ^= *at == '"';
    }
    return line.end;
}

static bool has_unquoted(Span line, char wanted)
{
    return find_unquoted(line, wanted) < line.end;
}

static bool has_open_quote(Span line)
{
    bool quoted = false;
    for (; line.at < line.end; line.at++)
        quoted ^= *line.at == '"';
    return quoted;
}

/* A '#' that touches a name, as in "Room #2", is part of it. */
static Span without_remarks(Span line)
{
    line.end = find_unquoted(line, '{');
    for (Span rest = line; (rest.at = find_unquoted(rest, '#')) < rest.end; rest.at++)
        if (rest.at == line.at ||
            (is_blank(rest.at[-1]) && (rest.at + 1 == rest.end || is_blank(rest.at[1]))))
            return (Span){line.source, line.at, rest.at};
    return line;
}

/* Takes the next line that holds more than separators or a comment. */
static bool next_row(Span *text, Span *row)
{
    while (text->at < text->end) {
        const char *end = memchr(text->at, '\n', span_length(*text));
        *row = (Span){text->source, text->at, end ? end : text->end};
        text->at = row->end + (end != NULL);
        const Span bare = trimmed(*row);
        if (strspn(bare.at, ",; \t") >= span_length(bare) || *bare.at == '#' || *bare.at == '%')
            continue;
        *row = without_remarks(*row);
        return true;
    }
    return false;
}

static Span next_field(Span *row, char separator)
{
    if (separator == ' ')
        *row = trimmed(*row);
    const Span field = {row->source, row->at, find_unquoted(*row, separator)};
    row->at = field.end + (field.end < row->end);
    const Span bare = trimmed(field);
    if (span_length(bare) < 2 || *bare.at != '"' || bare.end[-1] != '"')
        return bare;
    return trimmed((Span){bare.source, bare.at + 1, bare.end - 1});
}

static bool find_column(Span row, char separator, const char *title, int *out)
{
    for (*out = 0; row.at < row.end; ++*out)
        if (span_is(next_field(&row, separator), title))
            return true;
    return false;
}

static Table table_of(Span first)
{
    static const char *const headings[][2] = {
        {"source", "target"}, {"from", "to"}, {"src", "dst"}, {"node1", "node2"}};
    const char *separator = "\t;, ";
    while (separator[1] && !has_unquoted(trimmed(first), *separator))
        separator++;
    Table table = {*separator, .has_heading = true};
    for (size_t i = 0; i < COUNT_OF(headings); i++)
        if (find_column(first, *separator, headings[i][0], &table.columns[0]) &&
            find_column(first, *separator, headings[i][1], &table.columns[1]))
            return table;
    return (Table){*separator, .columns = {0, 1}};
}

/* A weight may have a decimal comma. */
static bool is_weight(Span field)
{
    double weight;
    return scan_real(&field, ",", &weight, NULL) == BG_OK;
}

/* With no heading, more than a weight would be a matrix or a list of neighbours. */
static bg_status check_rest(Span row, char separator, bg_error *error)
{
    for (bool weighed = false; row.at < row.end;) {
        const Span field = next_field(&row, separator);
        if (!span_length(field))
            continue;
        if (*field.at == '#')
            break;
        if (weighed || !is_weight(field))
            return scan_fail(field, error, "an edge has two points, and then at most a weight; %s",
                             separator == ' ' ? "put a name with spaces in quotes"
                                              : "more columns need a heading, with 'source' and "
                                                "'target' in it");
        weighed = true;
    }
    return BG_OK;
}

static bg_status read_edge(const Table *table, Span row, Span names[2], bg_error *error)
{
    const Span start = row;
    /* Tabs that only line names up are as good as spaces. */
    const bool by_tabs = table->has_heading || (has_unquoted(trimmed(row), '\t') &&
                                                memchr(row.at, ' ', span_length(row)));
    const char separator = (char)(table->separator != '\t' || by_tabs ? table->separator : ' ');
    if (has_open_quote(row))
        return scan_fail(row, error, "a quote on this line is not closed");
    for (int column = 0; column <= MAX(table->columns[0], table->columns[1]); column++) {
        const Span field = next_field(&row, separator);
        for (int end = 0; end < 2; end++)
            names[end] = column == table->columns[end] ? field : names[end];
    }
    if (!span_length(names[0]) || !span_length(names[1]))
        return scan_fail(start, error, "expected the names of an edge's two points");
    return table->has_heading ? BG_OK : check_rest(row, separator, error);
}

/* Takes the heading off the text, if it has one. */
static Table open_table(Span *text)
{
    Span rest = *text, first;
    if (!next_row(&rest, &first))
        return (Table){0};
    const Table table = table_of(first);
    *text = table.has_heading ? rest : *text;
    return table;
}

/* Definitions have these words, and Diagrams and variants.ini that sign. */
static bool suggests_a_game(Span name)
{
    return span_is(name, "board") || span_is(name, "game") ||
           memchr(name.at, '=', span_length(name));
}

bool looks_like_edge_list(Span text)
{
    const Table table = open_table(&text);
    for (Span row, names[2] = {0}; next_row(&text, &row);)
        if (read_edge(&table, row, names, NULL) != BG_OK || suggests_a_game(names[0]))
            return false;
    return table.separator;
}

static bg_status read_ends(Span text, Ends *ends, bg_error *error)
{
    const Table table = open_table(&text);
    for (Span row, names[2] = {0}; next_row(&text, &row);) {
        TRY(read_edge(&table, row, names, error));
        if (!array_push(ends, (End){names[0], ends->count}) ||
            !array_push(ends, (End){names[1], ends->count}))
            return fail_memory(error);
    }
    return BG_OK;
}

static int compare_names(Span a, Span b)
{
    if (span_length(a) != span_length(b))
        return span_length(a) < span_length(b) ? -1 : 1;
    return memcmp(a.at, b.at, span_length(a));
}

static int compare_ends(const void *first, const void *second)
{
    return compare_names(((const End *)first)->name, ((const End *)second)->name);
}

/* The points are in the order of their names, the shorter first, which keeps numbers in order. */
static bg_status add_graph(bg_builder *builder, Ends *ends, Joins *joins, bg_error *error)
{
    if (!ends->count)
        return BG_OK;
    joins->count = joins->capacity = ends->count / 2;
    joins->items = calloc(joins->count, sizeof *joins->items);
    if (!joins->items)
        return fail_memory(error);
    qsort(ends->items, ends->count, sizeof *ends->items, compare_ends);
    FOR_EACH (end, ends) {
        if (end == ends->items || compare_ends(end - 1, end))
            TRY(located(graph_add_point(builder, end->name, NULL, error), end->name, error));
        Join *join = &joins->items[end->number / 2];
        *(end->number % 2 ? &join->to : &join->from) = (Vertex)builder->atlas.sites.count - 1;
    }
    return graph_add_lines(builder, joins, error);
}

bg_status read_edge_list(Span text, bg_builder *builder, bg_error *error)
{
    Ends ends = {0};
    Joins joins = {0};
    bg_status status = read_ends(text, &ends, error);
    if (status == BG_OK)
        status = add_graph(builder, &ends, &joins, error);
    array_destroy(&ends);
    array_destroy(&joins);
    return status;
}
