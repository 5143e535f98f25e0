/* A list of edges: two names on each line, parted by spaces, a comma or a semicolon. A weight, or
 * the data that networkx writes, may follow them. */
#include "import/board/formats.h"

/* One end of an edge. */
typedef struct {
    Span name;
    size_t number; /* in the order of the file */
} End;

typedef ARRAY(End) Ends;

/* A comma or a semicolon if the line has one, and then a name may hold spaces; or else a space. */
static char separator_of(Span line)
{
    const char *at = line.at;
    while (at < line.end && *at != ',' && *at != ';')
        at++;
    return (char)(at < line.end ? *at : ' ');
}

static Span read_name(Span *line, char separator)
{
    const char closer = (char)(scan_char(line, '"') ? '"' : separator);
    scan_done(line);
    const char *end = memchr(line->at, closer, span_length(*line));
    Span name = {line->source, line->at, end ? end : line->end};
    line->at = name.end + (end != NULL);
    if (closer == '"')
        scan_char(line, separator);
    return scan_rest(&name);
}

static bool is_heading(Span from, Span to)
{
    return (span_is(from, "source") && span_is(to, "target")) ||
           (span_is(from, "from") && span_is(to, "to"));
}

static bg_status read_ends(Span text, Ends *ends, bg_error *error)
{
    bool has_heading = false;
    for (Span line; next_line(&text, &line);) {
        if (*line.at == '%' || strspn(line.at, ",; ") >= span_length(line))
            continue;
        const Span start = line;
        const char *data = memchr(line.at, '{', span_length(line));
        line.end = data ? data : line.end;
        const char separator = separator_of(line);
        const Span from = read_name(&line, separator), to = read_name(&line, separator);
        double weight;
        if (!span_length(from) || !span_length(to))
            return scan_fail(start, error, "expected the names of an edge's two points");
        if (!ends->count && is_heading(from, to)) {
            has_heading = true;
            continue;
        }
        if (!has_heading && !scan_done(&line) && scan_real(&line, ",;", &weight, NULL))
            return scan_fail(line, error, "an edge has two points, and then at most a weight");
        if (!array_push(ends, (End){from, ends->count}) ||
            !array_push(ends, (End){to, ends->count}))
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
