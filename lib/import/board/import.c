/* Telling the formats apart. */
#include "base/ascii.h"
#include "import/board/formats.h"

typedef enum { FORMAT_NONE, FORMAT_GRAPHML, FORMAT_OFF, FORMAT_OBJ, FORMAT_EDGES } Format;

static Format format_by_name(const char *path)
{
    static const struct {
        const char *ending;
        Format format;
    } endings[] = {
        {".graphml", FORMAT_GRAPHML}, {".xml", FORMAT_GRAPHML}, {".off", FORMAT_OFF},
        {".obj", FORMAT_OBJ},         {".edges", FORMAT_EDGES}, {".edgelist", FORMAT_EDGES},
        {".el", FORMAT_EDGES},        {".ncol", FORMAT_EDGES},  {".csv", FORMAT_EDGES},
        {".tsv", FORMAT_EDGES},
    };
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < COUNT_OF(endings); i++)
        if (ascii_same(dot, endings[i].ending))
            return endings[i].format;
    return FORMAT_NONE;
}

bool board_import_knows(const char *path)
{
    return format_by_name(path) != FORMAT_NONE;
}

/* Looks past a byte order mark, and the zero bytes of UTF-16. */
static bool looks_like_xml(const char *bytes, size_t length)
{
    size_t at = 0;
    while (at < length && strchr(" \t\r\n\xEF\xBB\xBF\xFE\xFF", bytes[at]))
        at++;
    return at < length && bytes[at] == '<';
}

bool next_line(Span *text, Span *line)
{
    while (!scan_done(text)) {
        const char *end = memchr(text->at, '\n', span_length(*text));
        *line = (Span){text->source, text->at, end ? end : text->end};
        text->at = line->end;
        const char *comment = memchr(line->at, '#', span_length(*line));
        line->end = comment ? comment : line->end;
        if (span_length(*line))
            return true;
    }
    return false;
}

/* Comments and names in these files come in any encoding, and are seldom needed. A backslash at the
 * end of a line carries it on. */
static size_t even_out(const char *bytes, size_t length, char *out)
{
    size_t kept = 0, at = length >= 3 && memcmp(bytes, "\uFEFF", 3) == 0 ? 3 : 0;
    while (at < length) {
        const size_t printable = utf8_printable(bytes + at, length - at);
        memcpy(out + kept, bytes + at, printable);
        kept += printable;
        at += printable;
        if (printable)
            continue;
        const char byte = bytes[at++];
        at += byte == '\r' && at < length && bytes[at] == '\n';
        const bool ends_line = byte == '\r' || byte == '\n';
        if (ends_line && kept && out[kept - 1] == '\\')
            out[kept - 1] = ' ';
        else
            out[kept++] = (char)(ends_line ? '\n' : byte == '\t' ? ' ' : '?');
    }
    return kept;
}

/* A .txt file is a list of edges if each line is two names and perhaps a number. */
static bool looks_like_edges(const char *path, Span text)
{
    const char *dot = strrchr(path, '.');
    bool fits = dot && ascii_same(dot, ".txt") && !scan_done(&text);
    for (Span line; fits && next_line(&text, &line);) {
        double weight;
        const Span first = scan_token(&line);
        fits = !span_is(first, "board") && !span_is(first, "game") &&
               span_length(scan_token(&line)) &&
               (scan_done(&line) || *line.at == '{' || !scan_real(&line, "", &weight, NULL));
    }
    return fits;
}

static Format format_of_text(const char *path, Span text)
{
    Span rest = text, line = {0};
    next_line(&rest, &line);
    if (line.at && (scan_keyword(&line, "board") || scan_keyword(&line, "game")))
        return FORMAT_NONE;
    if (format_by_name(path) != FORMAT_NONE)
        return format_by_name(path);
    if (line.at && scan_keyword(&line, "OFF"))
        return FORMAT_OFF;
    return looks_like_edges(path, text) ? FORMAT_EDGES : FORMAT_NONE;
}

static bg_status new_builder(const char *path, bg_builder **out, bg_error *error)
{
    const char *slash = strrchr(path, '/');
    *out = bg_builder_new(slash ? slash + 1 : path, BG_LATTICE_SQUARE);
    return builder_status(*out, error);
}

static bg_status read_text(const char *path, Span text, bg_builder **out, bg_error *error)
{
    const Format format = format_of_text(path, text);
    if (format == FORMAT_NONE || format == FORMAT_GRAPHML)
        return BG_OK;
    TRY(new_builder(path, out, error));
    if (format == FORMAT_EDGES)
        return read_edge_list(text, *out, error);
    return format == FORMAT_OFF ? read_off(text, *out, error) : read_obj(text, *out, error);
}

static bg_status read_bytes(const char *path, const char *bytes, size_t length, bg_builder **out,
                            bg_error *error)
{
    if (looks_like_xml(bytes, length)) {
        TRY(new_builder(path, out, error));
        return read_graphml(path, bytes, length, *out, error);
    }
    char *text = calloc(length + 1, 1);
    if (!text)
        return fail_memory(error);
    const Source source = {path, text, even_out(bytes, length, text)};
    const bg_status status =
        read_text(path, (Span){&source, text, text + source.length}, out, error);
    free(text);
    return status;
}

bg_status board_import(const char *path, const char *bytes, size_t length, bg_builder **out,
                       bg_error *error)
{
    bg_status status = read_bytes(path, bytes, length, out, error);
    if (status == BG_OK && *out && !(*out)->atlas.sites.count)
        status = fail(error, BG_ERROR_INPUT, "the board has no cells");
    if (status == BG_OK && *out)
        status = builder_settle(*out, error);
    if (status != BG_OK)
        error_locate(error, (Where){path, 1, 1});
    return status;
}
