/* From a GraphML document to a builder. Nothing about the steps is guessed: each edge has both its
 * labels, and its way back is in the file too. */
#include <stdio.h>
#include <string.h>

#include "text/board/reader.h"
#include "text/board/xml.h"

typedef struct {
    const char *id;
    Vertex vertex;
} Id;

typedef struct {
    Document document;
    bg_builder *builder;
    Id *ids;            /* sorted */
    ARRAY(int) patches; /* for each number in the file, 1 more than the patch's own, or 0 */
    int patch_count;
    uint8_t *stated; /* per vertex, a bit for each direction that an edge has given */
    bg_error *error;
} Loader;

/* An element, and how a message speaks of it. */
typedef struct {
    const Element *element;
    const char *from, *to; /* NULL where they do not apply */
} Subject;

static bg_status refuse(const Loader *loader, Subject subject, const char *problem)
{
    const Document *document = &loader->document;
    if (subject.to)
        return element_fail(document, subject.element, loader->error,
                            "the edge from %.80s to %.80s: %s", subject.from, subject.to, problem);
    return element_fail(document, subject.element, loader->error, "%s%.80s: %s",
                        subject.from ? "the cell " : "the graph", subject.from ? subject.from : "",
                        problem);
}

/* Says whose fault an error of the builder is. */
static bg_status blame(const Loader *loader, Subject subject, bg_status status)
{
    if (status != BG_ERROR_INPUT || !loader->error)
        return status;
    const bg_error inner = *loader->error;
    return refuse(loader, subject, inner.cause);
}

/* Gives the label's text, which is empty if it is missing and not `required`. */
static bg_status label_of(const Loader *loader, Subject subject, LabelType type, bool required,
                          Span *out)
{
    const char *value = document_label(&loader->document, subject.element, type);
    if (!value && required)
        return blame(
            loader, subject,
            fail(loader->error, BG_ERROR_INPUT, "its '%s' label is missing", label_names[type]));
    value = value ? value : "";
    *out = span_of(value);
    return BG_OK;
}

/* Each of these leaves `out` as it is if the label is missing. */

static bg_status choice_of(const Loader *loader, Subject subject, LabelType type, bool required,
                           const char *const *choices, int *out)
{
    Span rest = {0};
    TRY(label_of(loader, subject, type, required, &rest));
    if (!span_length(rest))
        return BG_OK;
    char what[48];
    snprintf(what, sizeof what, "a value for '%s' such as %s", label_names[type], choices[0]);
    TRY(blame(loader, subject, scan_choice(&rest, choices, what, out, loader->error)));
    return blame(loader, subject, scan_end(&rest, loader->error));
}

static bg_status frame_of(const Loader *loader, Subject subject, LabelType type, bool required,
                          Frame *out)
{
    Span rest = {0};
    TRY(label_of(loader, subject, type, required, &rest));
    if (!span_length(rest))
        return BG_OK;
    TRY(blame(loader, subject,
              board_read_frame(loader->builder->atlas.lattice, &rest, out, loader->error)));
    return blame(loader, subject, scan_end(&rest, loader->error));
}

/* Other programs write whole numbers as 3.0, and missing ones as NaN or NA. */
static bg_status number_of(const Loader *loader, Subject subject, LabelType type, int least,
                           int most, int *out)
{
    Span rest = {0};
    TRY(label_of(loader, subject, type, false, &rest));
    if (!span_length(rest) || span_is(rest, "NaN") || span_is(rest, "NA"))
        return BG_OK;
    const char *point = strchr(rest.at, '.');
    if (point && !point[1 + strspn(point + 1, "0")])
        rest.end = point;
    char what[32];
    snprintf(what, sizeof what, "a whole number for '%s'", label_names[type]);
    TRY(blame(loader, subject, scan_integer(&rest, least, most, what, out, loader->error)));
    return blame(loader, subject, scan_end(&rest, loader->error));
}

static bg_status read_graph(Loader *loader, const char *name)
{
    static const char *const lattices[] = {"square", "hex", "cubic", NULL};
    static const char *const corners[] = {"stop", "branch", NULL};
    const Subject graph = {.element = &loader->document.graph};
    int lattice = 0, branch = 0, style = 0;
    TRY(choice_of(loader, graph, LABEL_LATTICE, true, lattices, &lattice));
    TRY(choice_of(loader, graph, LABEL_CORNERS, false, corners, &branch));
    TRY(choice_of(loader, graph, LABEL_STYLE, false, style_names, &style));
    loader->builder = bg_builder_new(name, (bg_lattice)lattice);
    TRY(builder_status(loader->builder, loader->error));
    loader->builder->glued = true;
    TRY(blame(loader, graph, builder_set_style(loader->builder, (Style)style, loader->error)));
    return branch ? blame(loader, graph, builder_set_branching(loader->builder, loader->error))
                  : BG_OK;
}

/* Numbers the file's patches in the order in which they come up. */
static bg_status find_patch(Loader *loader, int number, int32_t *out)
{
    while (loader->patches.count <= (size_t)number)
        if (!array_push(&loader->patches, 0))
            return fail_memory(loader->error);
    if (!loader->patches.items[number])
        loader->patches.items[number] = ++loader->patch_count;
    *out = loader->patches.items[number] - 1;
    return BG_OK;
}

/* A node with no coordinates is left in no patch. */
static bg_status read_place(Loader *loader, Subject node, Site *site)
{
    enum { UNSET = MAX_COORDINATE + 1 };
    const int dimension = loader->builder->atlas.lattice->dimension;
    int parts[3] = {UNSET, UNSET, dimension == 3 ? UNSET : 0}, given = 0, patch = 1;
    for (int axis = 0; axis < dimension; axis++) {
        TRY(number_of(loader, node, (LabelType)(LABEL_X + axis), -MAX_COORDINATE, MAX_COORDINATE,
                      &parts[axis]));
        given += parts[axis] != UNSET;
    }
    if (!given)
        return BG_OK;
    if (given < dimension)
        return refuse(loader, node, "one of its coordinates is missing; give all or none");
    site->at = (Vector){parts[0], parts[1], parts[2]};
    TRY(number_of(loader, node, LABEL_PATCH, 0, MAX_VERTICES, &patch));
    return find_patch(loader, patch, &site->patch);
}

static Subject node_subject(const Loader *loader, Vertex vertex)
{
    const Element *element = &loader->document.nodes.items[vertex];
    const char *name = document_label(&loader->document, element, LABEL_NAME);
    return (Subject){element, .from = name ? name : element->id};
}

static bg_status read_node(Loader *loader, Vertex vertex)
{
    static const char *const truths[] = {"false", "true", "0", "1", NULL};
    bg_builder *builder = loader->builder;
    const Subject node = node_subject(loader, vertex);
    Site site = {.patch = BG_NONE};
    int truth = 0;
    TRY(choice_of(loader, node, LABEL_VOID, false, truths, &truth));
    site.is_void = truth % 2;
    TRY(read_place(loader, node, &site));
    TRY(builder_add_vertex(builder, site, loader->error));
    TRY(blame(
        loader, node,
        atlas_set_name(&builder->atlas, vertex, node.from, strlen(node.from), loader->error)));
    for (int side = 0; side < MAX_SIDES; side++) {
        Frame forward = NO_FRAME;
        TRY(frame_of(loader, node, (LabelType)(LABEL_FORWARD + side), false, &forward));
        if (forward != NO_FRAME)
            builder_set_forward(builder, vertex, side, forward);
    }
    loader->ids[vertex] = (Id){node.element->id, vertex};
    return BG_OK;
}

static int compare_ids(const void *a, const void *b)
{
    return strcmp(((const Id *)a)->id, ((const Id *)b)->id);
}

static bg_status read_nodes(Loader *loader)
{
    const size_t count = loader->document.nodes.count;
    loader->ids = arena_alloc(&loader->document.arena, count, sizeof *loader->ids);
    loader->stated = arena_alloc(&loader->document.arena, count, 1);
    if (!loader->ids || !loader->stated)
        return fail_memory(loader->error);
    for (size_t vertex = 0; vertex < count; vertex++)
        TRY(read_node(loader, (Vertex)vertex));
    qsort(loader->ids, count, sizeof *loader->ids, compare_ids);
    for (const Id *id = loader->ids + 1; id < loader->ids + count; id++)
        if (compare_ids(id - 1, id) == 0)
            return refuse(loader, node_subject(loader, MAX(id[-1].vertex, id->vertex)),
                          "another node has the same id");
    return BG_OK;
}

typedef struct {
    Subject subject;
    Vertex from;
    int direction;
    Step step;
} Edge;

static bg_status read_edge(const Loader *loader, const Element *element, Edge *edge)
{
    const Atlas *atlas = &loader->builder->atlas;
    const char *const ends[] = {element->id, element->target};
    Vertex vertices[2];
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        const Id *found = bsearch(&(Id){.id = ends[i]}, loader->ids, atlas->sites.count,
                                  sizeof *found, compare_ids);
        if (!found)
            return element_fail(&loader->document, element, loader->error,
                                "the edge from %.80s to %.80s: there is no node '%.80s'", ends[0],
                                ends[1], ends[i]);
        vertices[i] = found->vertex;
    }
    edge->subject =
        (Subject){element, atlas_name(atlas, vertices[0]), atlas_name(atlas, vertices[1])};
    edge->from = vertices[0];
    Frame turn = 0;
    TRY(choice_of(loader, edge->subject, LABEL_DIRECTION, true, atlas->lattice->direction_names,
                  &edge->direction));
    TRY(frame_of(loader, edge->subject, LABEL_TURN, true, &turn));
    edge->step = step_to(vertices[1], turn);
    return BG_OK;
}

/* The first edge of a pair makes both steps, and the second must agree with it. */
static bg_status add_edge(Loader *loader, const Edge *edge)
{
    const uint8_t bit = (uint8_t)(1 << edge->direction);
    const Step made = *builder_step(loader->builder, edge->from, edge->direction);
    const bool repeated = loader->stated[edge->from] & bit;
    loader->stated[edge->from] |= bit;
    if (made == edge->step)
        return repeated ? refuse(loader, edge->subject, "it is given twice") : BG_OK;
    if (made != NO_STEP && step_vertex(made) == step_vertex(edge->step) && !repeated)
        return refuse(loader, edge->subject, "its turn does not undo that of the edge back");
    return blame(
        loader, edge->subject,
        builder_add_seam(loader->builder, edge->from, edge->direction, edge->step, loader->error));
}

static bg_status check_ways_back(const Loader *loader, Vertex vertex)
{
    const Atlas *atlas = &loader->builder->atlas;
    for (int direction = 0; direction < atlas->lattice->direction_count; direction++) {
        const Step step = *builder_step(loader->builder, vertex, direction);
        if (step != NO_STEP && !(loader->stated[vertex] >> direction & 1))
            return blame(loader, node_subject(loader, vertex),
                         fail(loader->error, BG_ERROR_INPUT,
                              "an edge comes from %s, but there is no edge %s back to it",
                              atlas_name(atlas, step_vertex(step)),
                              atlas->lattice->direction_names[direction]));
    }
    return BG_OK;
}

static bg_status read_slope(const Loader *loader, Vertex vertex)
{
    const Atlas *atlas = &loader->builder->atlas;
    Patch *patch = &atlas->patches.items[atlas->sites.items[vertex].patch];
    int slope = (int)patch->slope;
    TRY(choice_of(loader, node_subject(loader, vertex), LABEL_RANKS, false, slope_names, &slope));
    patch->slope = (RankSlope)slope;
    return BG_OK;
}

static bg_status load(Loader *loader, Span text, const char *name)
{
    TRY(document_read(text, &loader->document, loader->error));
    TRY(read_graph(loader, name));
    TRY(read_nodes(loader));
    FOR_EACH (element, &loader->document.edges) {
        Edge edge = {0};
        TRY(read_edge(loader, element, &edge));
        TRY(add_edge(loader, &edge));
    }
    const Subject graph = {.element = &loader->document.graph};
    TRY(blame(loader, graph, builder_chart(loader->builder, loader->patch_count, loader->error)));
    for (size_t vertex = 0; vertex < loader->document.nodes.count; vertex++) {
        TRY(check_ways_back(loader, (Vertex)vertex));
        if (loader->builder->atlas.lattice == &lattice_hex)
            TRY(read_slope(loader, (Vertex)vertex));
    }
    builder_free_plain_faces(loader->builder);
    return BG_OK;
}

bg_status board_read_graphml(Span text, const char *name, bg_builder **out, bg_error *error)
{
    Loader loader = {.error = error};
    bg_status status = load(&loader, text, name);
    document_destroy(&loader.document);
    array_destroy(&loader.patches);
    *out = loader.builder;
    return located(status, text, error);
}
