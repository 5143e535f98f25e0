/* Telling the formats apart. */
#include "base/ascii.h"
#include "import/board/formats.h"
#include "text/source.h"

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

static size_t byte_order_mark_length(const char *bytes, size_t length)
{
    return length >= 3 && memcmp(bytes, "\uFEFF", 3) == 0 ? 3 : 0;
}

/* Comments and names in meshes' files come in any encoding, and are seldom needed. A backslash at
 * the end of a line carries it on. */
static size_t even_out(const char *bytes, size_t length, char *out)
{
    size_t kept = 0, at = byte_order_mark_length(bytes, length);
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

/* A list of edges needs its tabs, and its names as they are. */
static size_t even_line_ends(const char *bytes, size_t length, char *out)
{
    size_t kept = 0;
    for (size_t at = byte_order_mark_length(bytes, length); at < length; at++)
        if (bytes[at] != '\r' || at + 1 == length || bytes[at + 1] != '\n')
            out[kept++] = (char)(bytes[at] == '\r' ? '\n' : bytes[at]);
    out[kept] = '\0';
    return kept;
}

/* A .txt file is taken for a list of edges here, which it may turn out not to be. */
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
    const char *dot = strrchr(path, '.');
    return dot && ascii_same(dot, ".txt") ? FORMAT_EDGES : FORMAT_NONE;
}

static bg_status new_builder(const char *path, bg_builder **out, bg_error *error)
{
    const char *slash = strrchr(path, '/');
    *out = bg_builder_new(slash ? slash + 1 : path, BG_LATTICE_SQUARE);
    return builder_status(*out, error);
}

/* `text` has room for the bytes and a zero. */
static bg_status read_text(const char *path, const char *bytes, size_t length, char *text,
                           bg_builder **out, bg_error *error)
{
    Source source = {path, text, even_out(bytes, length, text)};
    const Format format = format_of_text(path, (Span){&source, text, text + source.length});
    if (format == FORMAT_EDGES)
        source.length = even_line_ends(bytes, length, text);
    const Span all = {&source, text, text + source.length};
    if (format == FORMAT_NONE || format == FORMAT_GRAPHML ||
        (format == FORMAT_EDGES && !board_import_knows(path) && !looks_like_edge_list(all)))
        return BG_OK;
    TRY(new_builder(path, out, error));
    if (format == FORMAT_EDGES)
        return read_edge_list(all, *out, error);
    return format == FORMAT_OFF ? read_off(all, *out, error) : read_obj(all, *out, error);
}

static bg_status read_bytes(const char *path, const char *bytes, size_t length, bg_builder **out,
                            bg_error *error)
{
    if (looks_like_xml(bytes, length)) {
        TRY(new_builder(path, out, error));
        return read_graphml(path, bytes, length, *out, error);
    }
    if (looks_like_utf16(bytes, length))
        return fail(error, BG_ERROR_INPUT, "this is UTF-16; save it as UTF-8");
    char *text = calloc(length + 1, 1);
    if (!text)
        return fail_memory(error);
    const bg_status status = read_text(path, bytes, length, text, out, error);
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
