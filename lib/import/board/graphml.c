/* From a GraphML document to a builder: what all forms of board have in common. A graph that does
 * not say which form it has is an ordinary one. */
#include "import/board/graphml.h"

#include <stdio.h>

bg_status subject_fail(const Loader *loader, Subject subject, const char *problem)
{
    const Document *document = &loader->document;
    if (subject.to)
        return element_fail(document, subject.element, loader->error,
                            "the edge from %.80s to %.80s: %s", subject.from, subject.to, problem);
    return element_fail(document, subject.element, loader->error, "%s%.80s: %s",
                        subject.from ? "the cell " : "the graph", subject.from ? subject.from : "",
                        problem);
}

bg_status blame(const Loader *loader, Subject subject, bg_status status)
{
    if (status != BG_ERROR_INPUT || !loader->error)
        return status;
    const bg_error inner = *loader->error;
    return subject_fail(loader, subject, inner.cause);
}

bg_status label_of(const Loader *loader, Subject subject, LabelType type, bool required, Span *out)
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

bg_status choice_of(const Loader *loader, Subject subject, LabelType type, bool required,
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

bg_status frame_of(const Loader *loader, Subject subject, LabelType type, bool required, Frame *out)
{
    Span rest = {0};
    TRY(label_of(loader, subject, type, required, &rest));
    if (!span_length(rest))
        return BG_OK;
    TRY(blame(loader, subject,
              scan_frame(&rest, loader->builder->atlas.lattice, out, loader->error)));
    return blame(loader, subject, scan_end(&rest, loader->error));
}

/* Other programs write whole numbers as 3.0, and missing ones as NaN or NA. */
bg_status number_of(const Loader *loader, Subject subject, LabelType type, int least, int most,
                    int *out)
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

bool real_of(const Loader *loader, Vertex vertex, LabelType type, double *out)
{
    const Document *document = &loader->document;
    const char *value = document_label(document, &document->nodes.items[vertex], type);
    Span rest = span_of(value ? value : "");
    return scan_real(&rest, "", out, NULL) == BG_OK && scan_done(&rest);
}

Subject node_subject(const Loader *loader, Vertex vertex)
{
    const Element *element = &loader->document.nodes.items[vertex];
    const char *name = document_label(&loader->document, element, LABEL_NAME);
    return (Subject){element, .from = name ? name : element->id};
}

static int compare_ids(const void *a, const void *b)
{
    return strcmp(((const Id *)a)->id, ((const Id *)b)->id);
}

static bg_status index_nodes(Loader *loader)
{
    const size_t count = loader->document.nodes.count;
    loader->ids = arena_alloc(&loader->document.arena, count, sizeof *loader->ids);
    if (!loader->ids)
        return fail_memory(loader->error);
    for (size_t vertex = 0; vertex < count; vertex++)
        loader->ids[vertex] = (Id){loader->document.nodes.items[vertex].id, (Vertex)vertex};
    qsort(loader->ids, count, sizeof *loader->ids, compare_ids);
    for (const Id *id = loader->ids + 1; id < loader->ids + count; id++)
        if (compare_ids(id - 1, id) == 0)
            return subject_fail(loader, node_subject(loader, MAX(id[-1].vertex, id->vertex)),
                                "another node has the same id");
    return BG_OK;
}

bg_status edge_subject(const Loader *loader, const Element *edge, Vertex ends[2], Subject *out)
{
    const char *const ids[] = {edge->id, edge->target};
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        const Id *found = bsearch(&(Id){.id = ids[i]}, loader->ids, loader->document.nodes.count,
                                  sizeof *found, compare_ids);
        if (!found)
            return element_fail(&loader->document, edge, loader->error,
                                "the edge from %.80s to %.80s: there is no node '%.80s'", ids[0],
                                ids[1], ids[i]);
        ends[i] = found->vertex;
    }
    *out = (Subject){edge, node_subject(loader, ends[0]).from, node_subject(loader, ends[1]).from};
    return BG_OK;
}

/* A jump is written twin=Ba1, or for the second side alone as home:2=e8. */
static bg_status read_jump(bg_builder *builder, Span word, Vertex from, bg_error *error)
{
    Jump jump = {.side = EVERY_SIDE, .from = from};
    const Span name = scan_until(&word, ":=");
    TRY(links_declare(&builder->links, name.at, span_length(name), &jump.link, error));
    if (scan_char(&word, ':')) {
        Span side = scan_until(&word, "=");
        TRY(scan_integer(&side, 1, MAX_SIDES, "a side's number", &jump.side, error));
        jump.side--;
    }
    if (!scan_char(&word, '='))
        return scan_expected(word, "'=' and the cell that the link leads to", error);
    TRY(atlas_require(&builder->atlas, word.at, span_length(word), &jump.to, error));
    return links_add(&builder->links, jump, error);
}

static bg_status read_marks(const Loader *loader, Vertex vertex)
{
    static const char *const truths[] = {"false", "true", "0", "1", NULL};
    bg_builder *builder = loader->builder;
    const Subject node = node_subject(loader, vertex);
    int truth = 0;
    TRY(choice_of(loader, node, LABEL_VOID, false, truths, &truth));
    builder->atlas.sites.items[vertex].is_void = truth % 2;
    for (int side = 0; side < MAX_SIDES; side++) {
        Frame forward = NO_FRAME;
        TRY(frame_of(loader, node, (LabelType)(LABEL_FORWARD + side), false, &forward));
        if (forward != NO_FRAME)
            builder_set_forward(builder, vertex, side, forward);
    }
    Span jumps;
    TRY(label_of(loader, node, LABEL_LINKS, false, &jumps));
    while (!scan_done(&jumps))
        TRY(blame(loader, node, read_jump(builder, scan_token(&jumps), vertex, loader->error)));
    return BG_OK;
}

/* A link that leads nowhere is still one that rules may name. */
static bg_status declare_links(const Loader *loader, Subject graph)
{
    Span names;
    int link = 0;
    TRY(label_of(loader, graph, LABEL_LINK_NAMES, false, &names));
    for (Span name = scan_token(&names); span_length(name); name = scan_token(&names))
        TRY(blame(loader, graph,
                  links_declare(&loader->builder->links, name.at, span_length(name), &link,
                                loader->error)));
    return BG_OK;
}

/* Some programs drop the graph's own labels, and then the edges still tell. */
static bool is_lattice(const Document *document)
{
    return document_label(document, &document->graph, LABEL_LATTICE) ||
           (document->edges.count && document_label(document, document->edges.items, LABEL_TURN) &&
            document_label(document, document->edges.items, LABEL_DIRECTION));
}

static bg_status load(Loader *loader)
{
    static const char *const forms[] = {"lattice", "mesh", "lines", NULL};
    static bg_status (*const loaders[])(Loader *) = {load_lattice, load_mesh, load_lines};
    const Subject graph = {.element = &loader->document.graph};
    int form = is_lattice(&loader->document) ? BG_FORM_LATTICE : BG_NONE;
    TRY(choice_of(loader, graph, LABEL_FORM, false, forms, &form));
    TRY(index_nodes(loader));
    if (form == BG_NONE)
        return load_plain_graph(loader);
    TRY(loaders[form](loader));
    TRY(declare_links(loader, graph));
    for (size_t vertex = 0; vertex < loader->document.nodes.count; vertex++)
        TRY(read_marks(loader, (Vertex)vertex));
    return BG_OK;
}

bg_status read_graphml(const char *path, const char *bytes, size_t length, bg_builder *builder,
                       bg_error *error)
{
    Loader loader = {.builder = builder, .error = error};
    bg_status status = document_read(path, bytes, length, &loader.document, error);
    if (status == BG_OK)
        status = load(&loader);
    document_destroy(&loader.document);
    return status;
}
