/* Reading GraphML's elements with Expat. Keys are known by their attr.name, since other programs
 * give them ids of their own. */
#include "import/board/xml.h"

#include <expat.h>
#include <string.h>

#include "base/buffer.h"
#include "text/source.h"

enum { MOST_KEYS = 1024, CHUNK_SIZE = 1 << 20 };

typedef struct {
    const char *id;
    LabelType type; /* LABEL_COUNT for one of the user's own */
} Key;

typedef struct {
    XML_Parser expat;
    Document *document;
    ARRAY(Key) keys;
    Elements *open;    /* the list whose last element is open, or NULL */
    Element *labelled; /* whose label is being read, or NULL */
    LabelType type;
    Buffer value;
    bg_status status;
    bg_error *error;
} Parser;

static Element element_here(const Parser *parser)
{
    return (Element){.line = (int)XML_GetCurrentLineNumber(parser->expat),
                     .column = (int)XML_GetCurrentColumnNumber(parser->expat) + 1};
}

#define refuse(parser, ...)                                                                        \
    element_fail((parser)->document, ((Element[]){element_here(parser)}), (parser)->error,         \
                 __VA_ARGS__)

static const char *attribute(const char **attributes, const char *name, const char *otherwise)
{
    for (; *attributes; attributes += 2)
        if (strcmp(attributes[0], name) == 0)
            return attributes[1];
    return otherwise;
}

static bg_status keep_attribute(Parser *parser, const char **attributes, const char *name,
                                const char **out)
{
    const char *value = attribute(attributes, name, NULL);
    if (!value)
        return refuse(parser, "this element has no '%s'", name);
    *out = arena_string(&parser->document->arena, value, strlen(value));
    return *out ? BG_OK : fail_memory(parser->error);
}

static const char *owner_of(LabelType type)
{
    return type < LABEL_NAME ? "graph" : type < LABEL_DIRECTION ? "node" : "edge";
}

static bg_status open_key(Parser *parser, const char **attributes)
{
    Key key = {.type = LABEL_COUNT};
    TRY(keep_attribute(parser, attributes, "id", &key.id));
    const char *name = attribute(attributes, "attr.name", key.id);
    const char *owner = attribute(attributes, "for", "all");
    for (LabelType type = 0; type < LABEL_COUNT; type++)
        if (strcmp(name, label_names[type]) == 0 &&
            (strcmp(owner, "all") == 0 || strcmp(owner, owner_of(type)) == 0))
            key.type = type;
    if (parser->keys.count == MOST_KEYS)
        return refuse(parser, "there are more than %d keys", MOST_KEYS);
    return array_push(&parser->keys, key) ? BG_OK : fail_memory(parser->error);
}

static void open_label(Parser *parser, Element *element, LabelType type)
{
    parser->labelled = type < LABEL_COUNT ? element : NULL;
    parser->type = type;
    parser->value.bytes.count = 0;
}

static bg_status open_data(Parser *parser, const char **attributes)
{
    const char *id = attribute(attributes, "key", "");
    Elements *open = parser->open;
    FOR_EACH (key, &parser->keys) {
        if (strcmp(key->id, id) == 0) {
            open_label(parser, open ? &open->items[open->count - 1] : &parser->document->graph,
                       key->type);
            return BG_OK;
        }
    }
    return refuse(parser, "no <key> declares '%.80s'", id);
}

static bg_status open_graph(Parser *parser, const char **attributes)
{
    Element *graph = &parser->document->graph;
    if (graph->line)
        return refuse(parser, "a board is one graph, and this is a second");
    if (strcmp(attribute(attributes, "edgedefault", "directed"), "directed") != 0)
        parser->document->undirected = element_here(parser);
    *graph = element_here(parser);
    return BG_OK;
}

static bg_status open_member(Parser *parser, Elements *list, const char **attributes)
{
    const bool is_edge = list == &parser->document->edges;
    Element element = element_here(parser);
    if (parser->open || parser->labelled)
        return refuse(parser, "a node or an edge cannot stand inside another element");
    if (strcmp(attribute(attributes, "directed", "true"), "false") == 0 &&
        !parser->document->undirected.line)
        parser->document->undirected = element;
    TRY(keep_attribute(parser, attributes, is_edge ? "source" : "id", &element.id));
    if (is_edge)
        TRY(keep_attribute(parser, attributes, "target", &element.target));
    parser->open = list;
    return array_push(list, element) ? BG_OK : fail_memory(parser->error);
}

static bg_status open_element(Parser *parser, const char *name, const char **attributes)
{
    if (strcmp(name, "data") == 0)
        return open_data(parser, attributes);
    if (strcmp(name, "edge") == 0)
        return open_member(parser, &parser->document->edges, attributes);
    if (strcmp(name, "node") == 0)
        return open_member(parser, &parser->document->nodes, attributes);
    if (strcmp(name, "key") == 0)
        return open_key(parser, attributes);
    if (strcmp(name, "graph") == 0)
        return open_graph(parser, attributes);
    if (strcmp(name, "hyperedge") == 0)
        return refuse(parser, "a board has no hyperedges");
    if (strcmp(name, "default") == 0 && parser->keys.count)
        open_label(parser, &parser->document->defaults,
                   parser->keys.items[parser->keys.count - 1].type);
    return BG_OK;
}

/* A value is evened out as a definition is, if it can be. */
static bg_status close_label(Parser *parser)
{
    Element *element = parser->labelled;
    const char *text = buffer_text(&parser->value);
    Span rest = {NULL, text, text + parser->value.bytes.count};
    const char *odd = text;
    while (*odd >= ' ' && *odd <= '~')
        odd++;
    if (*odd && is_shortage(source_from_text(&parser->document->arena, "", text, span_length(rest),
                                             &rest, NULL)))
        return fail_memory(parser->error);
    const Span value = scan_rest(&rest);
    parser->labelled = NULL;
    Label *label = arena_alloc(&parser->document->arena, 1, sizeof *label + span_length(value) + 1);
    if (!label || parser->value.failed)
        return fail_memory(parser->error);
    label->next = element->labels;
    label->type = parser->type;
    memcpy(label->value, value.at, span_length(value));
    element->labels = label;
    return BG_OK;
}

static void note_status(Parser *parser, bg_status status)
{
    parser->status = status;
    if (status != BG_OK)
        XML_StopParser(parser->expat, XML_FALSE);
}

static const char *without_prefix(const char *name)
{
    const char *colon = strchr(name, ':');
    return colon ? colon + 1 : name;
}

static void on_start(void *data, const char *name, const char **attributes)
{
    Parser *parser = data;
    if (parser->status == BG_OK)
        note_status(parser, open_element(parser, without_prefix(name), attributes));
}

static void on_end(void *data, const char *name)
{
    Parser *parser = data;
    name = without_prefix(name);
    if (parser->labelled && parser->status == BG_OK)
        note_status(parser, close_label(parser));
    if (strcmp(name, "node") == 0 || strcmp(name, "edge") == 0)
        parser->open = NULL;
}

static void on_text(void *data, const char *text, int length)
{
    Parser *parser = data;
    if (parser->labelled)
        buffer_append(&parser->value, text, (size_t)length);
}

static bg_status parse(Parser *parser, Span text)
{
    XML_SetUserData(parser->expat, parser);
    XML_SetElementHandler(parser->expat, on_start, on_end);
    XML_SetCharacterDataHandler(parser->expat, on_text);
    for (bool last = false; !last; text.at += MIN(span_length(text), CHUNK_SIZE)) {
        last = span_length(text) <= CHUNK_SIZE;
        if (XML_Parse(parser->expat, text.at, (int)MIN(span_length(text), CHUNK_SIZE), last))
            continue;
        TRY(parser->status);
        enum XML_Error code = XML_GetErrorCode(parser->expat);
        return code == XML_ERROR_NO_MEMORY
                   ? fail_memory(parser->error)
                   : refuse(parser, "malformed XML: %s", XML_ErrorString(code));
    }
    return parser->document->graph.line ? BG_OK : refuse(parser, "the XML has no GraphML <graph>");
}

/* Many files state UTF-16 and are not, so that is told by the bytes. NULL leaves it to Expat. */
static const char *encoding_of(const char *bytes, size_t length)
{
    char head[128] = {0};
    memcpy(head, bytes, MIN(length, sizeof head - 1));
    const bool is_utf16 = strlen(head) < MIN(length, 4U);
    head[strcspn(head, ">")] = '\0';
    if (strstr(head, "encoding") &&
        (strstr(head, "8859-1") || strstr(head, "-1252") || strstr(head, "atin")))
        return "ISO-8859-1";
    return is_utf16 ? NULL : "UTF-8";
}

static bg_status read_as(const char *encoding, Span text, Document *out, bg_error *error)
{
    Parser parser = {XML_ParserCreate(encoding), out, .error = error};
    if (!parser.expat)
        return fail_memory(error);
    bg_status status = parse(&parser, text);
    XML_ParserFree(parser.expat);
    array_destroy(&parser.keys);
    buffer_destroy(&parser.value);
    return status;
}

/* Markup that an editor has given curly quotes or no-break spaces gets a second try, evened out. */
bg_status document_read(const char *path, const char *bytes, size_t length, Document *out,
                        bg_error *error)
{
    *out = (Document){.file = path, .size = length};
    Span text = {NULL, bytes, bytes + length};
    const bg_status status = read_as(encoding_of(bytes, length), text, out, error);
    if (status != BG_ERROR_INPUT)
        return status;
    document_destroy(out);
    *out = (Document){.file = path, .size = length};
    const bg_status evened = source_from_text(&out->arena, path, bytes, length, &text, NULL);
    if (is_shortage(evened))
        return fail_memory(error);
    const bg_status again = evened == BG_OK ? read_as("UTF-8", text, out, NULL) : status;
    return is_shortage(again) ? fail_memory(error) : again;
}
