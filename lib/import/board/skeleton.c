/* Meshes and line boards in GraphML: those that were exported, and any ordinary graph. */
#include "board/mesh/mesh.h"
#include "import/board/graphml.h"

/* A node that has been added since the export stands apart, in a file of its own. */
static bg_status read_site(const Loader *loader, Vertex vertex, Site *site)
{
    const Subject node = node_subject(loader, vertex);
    site->at = (Vector){-1, vertex, 0};
    site->patch = 1;
    TRY(number_of(loader, node, LABEL_PATCH, 1, MAX_LAYERS * MAX_LAYERS, &site->patch));
    site->patch--;
    TRY(number_of(loader, node, LABEL_FILE, -MAX_COORDINATE, MAX_COORDINATE, &site->at.x));
    return number_of(loader, node, LABEL_RANK, -MAX_COORDINATE, MAX_COORDINATE, &site->at.y);
}

/* ---- Meshes ---- */

/* A corner is its number and its place. Each face that has it states it in full. */
static bg_status read_corner(Loader *loader, Span *rest, int32_t *out)
{
    Skeleton *skeleton = &loader->builder->skeleton;
    const int most = (int)MIN(loader->document.size, (size_t)MAX_MEMBERS) - 1;
    Place place = {0};
    TRY(scan_integer(rest, 0, most, "a corner's number", out, loader->error));
    TRY(scan_real(rest, ",", &place.x, loader->error));
    TRY(scan_real(rest, ",", &place.y, loader->error));
    TRY(scan_real(rest, ",", &place.z, loader->error));
    /* One more than is needed goes in, so that every place is checked. */
    do
        TRY(builder_add_corner(loader->builder, place, loader->error));
    while (skeleton->places.count <= (size_t)*out + 1);
    skeleton->places.count--;
    skeleton->places.items[*out] = place;
    return BG_OK;
}

static bg_status read_face(Loader *loader, Subject node, Span rest, Site site)
{
    int32_t corners[MAX_FACE_CORNERS + 1];
    size_t count = 0;
    do
        TRY(read_corner(loader, &rest, &corners[count++]));
    while (count < COUNT_OF(corners) && scan_char(&rest, ','));
    TRY(builder_add_face(loader->builder, corners, count, site, node.from, loader->error));
    return scan_end(&rest, loader->error);
}

/* Takes away from the mesh one pair of twins that the edge stands for. */
static bg_status match_edge(const Loader *loader, const Element *edge, Mesh *mesh)
{
    Vertex ends[2];
    Subject subject;
    TRY(edge_subject(loader, edge, ends, &subject));
    const Chain *face = &mesh->skeleton->chains.items[ends[0]];
    for (int32_t *twin = mesh->twins + face->first; twin < mesh->twins + face->first + face->count;
         twin++) {
        if (*twin != BG_NONE && mesh->faces[*twin] == ends[1]) {
            mesh->twins[*twin] = BG_NONE;
            *twin = BG_NONE;
            return BG_OK;
        }
    }
    return subject_fail(loader, subject, "the outlines of those cells share no such edge");
}

/* The outlines decide what joins what, so the file's edges must say the same. */
static bg_status check_edges(const Loader *loader, Mesh *mesh)
{
    TRY(mesh_init(mesh, &loader->builder->skeleton, NULL, loader->error));
    FOR_EACH (edge, &loader->document.edges)
        TRY(match_edge(loader, edge, mesh));
    for (int32_t edge = 0; edge < mesh->edge_count; edge++)
        if (mesh->twins[edge] != BG_NONE)
            return blame(loader, node_subject(loader, mesh->faces[edge]),
                         fail(loader->error, BG_ERROR_INPUT,
                              "its outline meets that of %s, but no edge joins them",
                              node_subject(loader, mesh->faces[mesh->twins[edge]]).from));
    return BG_OK;
}

static bg_status read_faces(Loader *loader)
{
    for (Vertex vertex = 0; (size_t)vertex < loader->document.nodes.count; vertex++) {
        const Subject node = node_subject(loader, vertex);
        Site site = {0};
        Span outline;
        TRY(read_site(loader, vertex, &site));
        TRY(label_of(loader, node, LABEL_OUTLINE, true, &outline));
        TRY(blame(loader, node, read_face(loader, node, outline, site)));
    }
    return BG_OK;
}

bg_status load_mesh(Loader *loader)
{
    static const char *const styles[] = {"flat", "disc", NULL};
    bg_builder *builder = loader->builder;
    const Subject graph = {.element = &loader->document.graph};
    int in_disc = 0;
    TRY(choice_of(loader, graph, LABEL_STYLE, false, styles, &in_disc));
    TRY(number_of(loader, graph, LABEL_VALENCE, 0, MAX_FACE_CORNERS, &builder->skeleton.valence));
    builder->skeleton.in_disc = in_disc;
    builder->mesh_is_finished = true;
    TRY(read_faces(loader));
    Vertex blamed = BG_NONE;
    const bg_status closed = builder_close_mesh(builder, &blamed, loader->error);
    TRY(blame(loader, blamed == BG_NONE ? graph : node_subject(loader, blamed), closed));
    Mesh mesh = {0};
    const bg_status status = check_edges(loader, &mesh);
    mesh_destroy(&mesh);
    return status;
}

/* ---- Line boards ---- */

static bool place_of(const Loader *loader, Vertex vertex, Place *out)
{
    *out = (Place){0};
    return real_of(loader, vertex, LABEL_X, &out->x) && real_of(loader, vertex, LABEL_Y, &out->y);
}

/* Whether every node has a place, and they are not all the same. */
static bool has_places(const Loader *loader)
{
    Place first = {0}, place;
    bool differ = false;
    for (Vertex vertex = 0; (size_t)vertex < loader->document.nodes.count; vertex++) {
        if (!place_of(loader, vertex, &place))
            return false;
        first = vertex ? first : place;
        differ |= place.x != first.x || place.y != first.y;
    }
    return differ;
}

static bg_status read_points(Loader *loader, bool exported)
{
    bg_builder *builder = loader->builder;
    const bool placed = has_places(loader);
    TRY(builder_begin_lines(builder, loader->error));
    for (Vertex vertex = 0; (size_t)vertex < loader->document.nodes.count; vertex++) {
        const Subject node = node_subject(loader, vertex);
        Place place;
        place_of(loader, vertex, &place);
        TRY(blame(
            loader, node,
            graph_add_point(builder, span_of(node.from), placed ? &place : NULL, loader->error)));
        TRY(exported ? read_site(loader, vertex, &builder->atlas.sites.items[vertex]) : BG_OK);
    }
    return BG_OK;
}

/* An edge that is one step of a longer line. */
typedef struct {
    int line, step;
    Join join;
    Subject subject;
} Segment;

typedef struct {
    ARRAY(Segment) segments;
    Joins joins; /* the edges that are lines of their own */
    ARRAY(Vertex) points;
} Edges;

static bg_status read_edge(const Loader *loader, const Element *element, bool exported,
                           Edges *edges)
{
    Segment segment = {0};
    Vertex ends[2];
    TRY(edge_subject(loader, element, ends, &segment.subject));
    const char *family = document_label(&loader->document, element, LABEL_FAMILY);
    segment.join = (Join){ends[0], ends[1], family && strcmp(family, "diagonal") == 0};
    if (exported) {
        TRY(number_of(loader, segment.subject, LABEL_LINE, 0, MAX_MEMBERS, &segment.line));
        TRY(number_of(loader, segment.subject, LABEL_STEP, 0, MAX_MEMBERS, &segment.step));
    }
    const bool kept = segment.line ? array_push(&edges->segments, segment)
                                   : array_push(&edges->joins, segment.join);
    return kept ? BG_OK : fail_memory(loader->error);
}

static int compare_segments(const void *first, const void *second)
{
    const Segment *a = first, *b = second;
    return a->line != b->line ? a->line - b->line : a->step - b->step;
}

static bool touches(const Segment *segment, Vertex point)
{
    return segment->join.from == point || segment->join.to == point;
}

/* Makes a line of the segments from `*next` on, for as long as each is the step after the last.
 * Other programs may have swapped an edge's ends. */
static bg_status add_line(const Loader *loader, Edges *edges, const Segment **next)
{
    const Segment *first = *next, *end = edges->segments.items + edges->segments.count, *at = first;
    Vertex point = first->join.from;
    if (first + 1 < end && first[1].line == first->line && first[1].step == first->step + 1 &&
        !touches(first + 1, first->join.to))
        point = first->join.to;
    edges->points.count = 0;
    bool enough = array_push(&edges->points, point);
    for (; at < end && at->line == first->line && at->step == first->step + (at - first); at++) {
        if (!touches(at, point))
            return subject_fail(loader, at->subject,
                                "it does not meet the step before it in its line");
        point = at->join.from == point ? at->join.to : at->join.from;
        enough = enough && array_push(&edges->points, point);
    }
    *next = at;
    if (!enough)
        return fail_memory(loader->error);
    return blame(loader, first->subject,
                 builder_add_line(loader->builder, edges->points.items, edges->points.count,
                                  first->join.diagonal, loader->error));
}

static bg_status read_edges(const Loader *loader, bool exported, Edges *edges)
{
    FOR_EACH (element, &loader->document.edges)
        TRY(read_edge(loader, element, exported, edges));
    const Segment *next = edges->segments.items;
    if (next)
        qsort(edges->segments.items, edges->segments.count, sizeof *next, compare_segments);
    while (next && next < edges->segments.items + edges->segments.count)
        TRY(add_line(loader, edges, &next));
    return graph_add_lines(loader->builder, &edges->joins, loader->error);
}

static bg_status load_graph(Loader *loader, bool exported)
{
    TRY(read_points(loader, exported));
    Edges edges = {0};
    const bg_status status = read_edges(loader, exported, &edges);
    array_destroy(&edges.segments);
    array_destroy(&edges.joins);
    array_destroy(&edges.points);
    return status;
}

bg_status load_lines(Loader *loader)
{
    return load_graph(loader, true);
}

bg_status load_plain_graph(Loader *loader)
{
    return load_graph(loader, false);
}
