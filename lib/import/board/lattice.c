/* A board of a lattice in GraphML. Nothing about the steps is guessed: each edge has both its
 * labels, and its way back is in the file too. */
#include <math.h>

#include "import/board/graphml.h"

typedef struct {
    Loader *loader;
    bool has_places;    /* its coordinates are the lattice's, and not those of some drawing */
    ARRAY(int) patches; /* for each number in the file, 1 more than the patch's own, or 0 */
    int patch_count;
    uint8_t *stated; /* per vertex, a bit for each direction that an edge has given */
} Steps;

static bg_status read_graph(const Loader *loader)
{
    static const char *const lattices[] = {"square", "hex", "cubic", NULL};
    static const char *const corners[] = {"stop", "branch", NULL};
    const Subject graph = {.element = &loader->document.graph};
    int lattice = 0, branch = 0, style = 0;
    TRY(choice_of(loader, graph, LABEL_LATTICE, true, lattices, &lattice));
    TRY(choice_of(loader, graph, LABEL_CORNERS, false, corners, &branch));
    TRY(choice_of(loader, graph, LABEL_STYLE, false, style_names, &style));
    if (loader->document.undirected.line)
        return element_fail(&loader->document, &loader->document.undirected, loader->error,
                            "a lattice's graph must be directed, with an edge for each step");
    loader->builder->atlas.lattice = lattice_of((bg_lattice)lattice);
    loader->builder->glued = true;
    TRY(blame(loader, graph, builder_set_style(loader->builder, (Style)style, loader->error)));
    return branch ? blame(loader, graph, builder_set_branching(loader->builder, loader->error))
                  : BG_OK;
}

/* Numbers the file's patches in the order in which they come up. */
static bg_status find_patch(Steps *steps, int number, int32_t *out)
{
    while (steps->patches.count <= (size_t)number)
        if (!array_push(&steps->patches, 0))
            return fail_memory(steps->loader->error);
    if (!steps->patches.items[number])
        steps->patches.items[number] = ++steps->patch_count;
    *out = steps->patches.items[number] - 1;
    return BG_OK;
}

static bool has_whole_coordinates(const Loader *loader)
{
    double value = 0;
    for (Vertex vertex = 0; (size_t)vertex < loader->document.nodes.count; vertex++)
        for (LabelType axis = LABEL_X; axis <= LABEL_Z; axis++)
            if (real_of(loader, vertex, axis, &value) && value != floor(value))
                return false;
    return true;
}

/* A node with no coordinates is left in no patch. */
static bg_status read_place(Steps *steps, Subject node, Site *site)
{
    const Loader *loader = steps->loader;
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
        return subject_fail(loader, node, "one of its coordinates is missing; give all or none");
    site->at = (Vector){parts[0], parts[1], parts[2]};
    TRY(number_of(loader, node, LABEL_PATCH, 0, MAX_VERTICES, &patch));
    return find_patch(steps, patch, &site->patch);
}

static bg_status read_node(Steps *steps, Vertex vertex)
{
    const Loader *loader = steps->loader;
    bg_builder *builder = loader->builder;
    const Subject node = node_subject(loader, vertex);
    Site site = {.patch = BG_NONE};
    TRY(steps->has_places ? read_place(steps, node, &site) : BG_OK);
    TRY(builder_add_vertex(builder, site, loader->error));
    return blame(
        loader, node,
        atlas_set_name(&builder->atlas, vertex, node.from, strlen(node.from), loader->error));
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
    Vertex vertices[2];
    TRY(edge_subject(loader, element, vertices, &edge->subject));
    edge->from = vertices[0];
    Frame turn = 0;
    TRY(choice_of(loader, edge->subject, LABEL_DIRECTION, true, atlas->lattice->direction_names,
                  &edge->direction));
    TRY(frame_of(loader, edge->subject, LABEL_TURN, true, &turn));
    edge->step = step_to(vertices[1], turn);
    return BG_OK;
}

/* The first edge of a pair makes both steps, and the second must agree with it. */
static bg_status add_edge(const Loader *loader, uint8_t *stated, const Edge *edge)
{
    const uint8_t bit = (uint8_t)(1 << edge->direction);
    const Step made = *builder_step(loader->builder, edge->from, edge->direction);
    const bool repeated = stated[edge->from] & bit;
    stated[edge->from] |= bit;
    if (made == edge->step)
        return repeated ? subject_fail(loader, edge->subject, "it is given twice") : BG_OK;
    if (made != NO_STEP && step_vertex(made) == step_vertex(edge->step) && !repeated)
        return subject_fail(loader, edge->subject, "its turn does not undo that of the edge back");
    return blame(
        loader, edge->subject,
        builder_add_seam(loader->builder, edge->from, edge->direction, edge->step, loader->error));
}

static bg_status check_ways_back(const Loader *loader, const uint8_t *stated, Vertex vertex)
{
    const Atlas *atlas = &loader->builder->atlas;
    for (int direction = 0; direction < atlas->lattice->direction_count; direction++) {
        const Step step = *builder_step(loader->builder, vertex, direction);
        if (step != NO_STEP && !(stated[vertex] >> direction & 1))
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

static bg_status read_steps(Steps *steps)
{
    Loader *loader = steps->loader;
    const size_t count = loader->document.nodes.count;
    steps->stated = arena_alloc(&loader->document.arena, count, 1);
    if (!steps->stated)
        return fail_memory(loader->error);
    for (size_t vertex = 0; vertex < count; vertex++)
        TRY(read_node(steps, (Vertex)vertex));
    FOR_EACH (element, &loader->document.edges) {
        Edge edge = {0};
        TRY(read_edge(loader, element, &edge));
        TRY(add_edge(loader, steps->stated, &edge));
    }
    const Subject graph = {.element = &loader->document.graph};
    TRY(blame(loader, graph, builder_chart(loader->builder, steps->patch_count, loader->error)));
    for (size_t vertex = 0; vertex < count; vertex++) {
        TRY(check_ways_back(loader, steps->stated, (Vertex)vertex));
        if (loader->builder->atlas.lattice == &lattice_hex)
            TRY(read_slope(loader, (Vertex)vertex));
    }
    builder_free_plain_faces(loader->builder);
    return BG_OK;
}

bg_status load_lattice(Loader *loader)
{
    TRY(read_graph(loader));
    Steps steps = {loader, .has_places = has_whole_coordinates(loader)};
    const bg_status status = read_steps(&steps);
    array_destroy(&steps.patches);
    return status;
}
