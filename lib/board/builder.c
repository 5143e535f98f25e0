/* Editing a board under construction. Every step always has its step back. */
#include "board/builder.h"

#include <stdio.h>
#include <string.h>

/* What a sandbox is charged for a vertex: the most that the builder and the board need for it. */
enum { BYTES_PER_VERTEX = 256, WORK_PER_VERTEX = 32 };

const Lattice *lattice_of(bg_lattice lattice)
{
    static const Lattice *const lattices[] = {&lattice_square, &lattice_hex, &lattice_cubic};
    return (size_t)lattice < COUNT_OF(lattices) ? lattices[lattice] : NULL;
}

bg_builder *bg_builder_new(const char *name, bg_lattice lattice)
{
    bg_builder *builder = calloc(1, sizeof *builder);
    if (!builder)
        return NULL;
    snprintf(builder->name, sizeof builder->name, "%s", name ? name : "board");
    builder->side_count = 2;
    builder->atlas.lattice = lattice_of(lattice);
    if (!builder->atlas.lattice)
        error_set(&builder->failure, BG_ERROR_ARGUMENT, (Where){0}, "there is no such lattice");
    return builder;
}

void builder_free(bg_builder *builder)
{
    if (!builder)
        return;
    atlas_destroy(&builder->atlas);
    array_destroy(&builder->steps);
    array_destroy(&builder->marks);
    links_destroy(&builder->links);
    skeleton_destroy(&builder->skeleton);
    array_destroy(&builder->namings);
    arena_destroy(&builder->arena);
    free(builder);
}

bg_status builder_status(const bg_builder *builder, bg_error *error)
{
    if (!builder)
        return fail_memory(error);
    if (error && !builder_ok(builder))
        *error = builder->failure;
    return builder->failure.status;
}

void bg_builder_refuse(bg_builder *builder, const char *cause)
{
    if (builder_ok(builder))
        error_set(&builder->failure, BG_ERROR_INPUT, (Where){0}, "%s", cause);
}

/* A patch is filled out with voids, so its size does not tell just how many cells it has. */
bool builder_has_room(bg_builder *builder, double count)
{
    const double total = count + (builder ? (double)builder->atlas.sites.count : 0);
    if (builder_ok(builder) && builder->for_game && total > 8 * MAX_GAME_CELLS)
        error_set(&builder->failure, BG_ERROR_LIMIT, (Where){0},
                  "a board with a game on it is limited to %d cells, and %s has far more",
                  MAX_GAME_CELLS, builder->name);
    if (builder_ok(builder) && total > MAX_VERTICES)
        error_set(&builder->failure, BG_ERROR_LIMIT, (Where){0},
                  "the board is over the limit of %d cells and voids", MAX_VERTICES);
    if (builder_ok(builder) && !sandbox_may_hold((size_t)total * BYTES_PER_VERTEX))
        sandbox_describe_shortage(&builder->failure);
    return builder_ok(builder);
}

bg_status builder_add_vertex(bg_builder *builder, Site site, bg_error *error)
{
    const int directions = builder->atlas.lattice->direction_count;
    Marks marks = {0};
    memset(marks.forward, NO_FRAME, sizeof marks.forward);
    if (!builder_has_room(builder, 1))
        return builder_status(builder, error);
    TRY(check_budget(WORK_PER_VERTEX, error));
    if (!array_reserve(&builder->steps, directions) || !array_push(&builder->marks, marks) ||
        !array_push(&builder->atlas.sites, site))
        return fail_memory(error);
    for (int i = 0; i < directions; i++)
        builder->steps.items[builder->steps.count++] = NO_STEP;
    return BG_OK;
}

bg_status builder_chart_sites(bg_builder *builder, bg_error *error)
{
    Atlas *atlas = &builder->atlas;
    if (atlas->patches.count)
        return BG_OK;
    size_t count = 0;
    FOR_EACH (site, &atlas->sites)
        count = MAX(count, (size_t)site->patch + 1);
    return atlas_chart(atlas, 0, count, error);
}

bg_status builder_settle(bg_builder *builder, bg_error *error)
{
    TRY(builder_close_mesh(builder, NULL, error));
    TRY(builder_chart_sites(builder, error));
    return builder_name_vertices(builder, error);
}

bg_status builder_find(bg_builder *builder, const char *name, Vertex *out, bg_error *error)
{
    TRY(builder_close_mesh(builder, NULL, error));
    TRY(builder_name_vertices(builder, error));
    return atlas_require(&builder->atlas, name, strlen(name), out, error);
}

bg_status builder_require_lattice(const bg_builder *builder, const char *what, bg_error *error)
{
    if (builder->skeleton.form == BG_FORM_LATTICE)
        return BG_OK;
    return fail(error, BG_ERROR_INPUT, "%s has no meaning on a %s", what,
                builder->skeleton.form == BG_FORM_MESH ? "mesh" : "line board");
}

static int direction_back(const Lattice *lattice, int direction, Frame turn)
{
    Vector back = vector_scale(lattice->directions[direction], -1);
    return lattice_direction(lattice, frame_apply(lattice, turn, back));
}

/* Claims a face for a seam, and parts it from its neighbour in the patch. */
static bg_status claim_face(bg_builder *builder, Vertex vertex, int direction, bg_error *error)
{
    const Atlas *atlas = &builder->atlas;
    Step *step = builder_step(builder, vertex, direction);
    if (builder->marks.items[vertex].joined >> direction & 1) {
        const char *face = atlas->lattice->direction_names[direction];
        TRY(builder_name_vertices(builder, error));
        return fail(error, BG_ERROR_INPUT,
                    "the %s edge of %s is joined twice: it already leads to %s", face,
                    atlas_name(atlas, vertex), atlas_name(atlas, step_vertex(*step)));
    }
    builder->marks.items[vertex].joined |= (uint8_t)(1 << direction);
    if (*step != NO_STEP)
        *builder_step(builder, step_vertex(*step), lattice_opposite(atlas->lattice, direction)) =
            NO_STEP;
    *step = NO_STEP;
    return BG_OK;
}

bg_status builder_add_seam(bg_builder *builder, Vertex from, int direction, Step step,
                           bg_error *error)
{
    const Lattice *lattice = builder->atlas.lattice;
    TRY(builder_require_lattice(builder, "'join'", error));
    const Vertex to = step_vertex(step);
    const int back = direction_back(lattice, direction, step_turn(step));
    if (to == from && back == direction) {
        TRY(builder_name_vertices(builder, error));
        return fail(error, BG_ERROR_INPUT, "the %s edge of %s cannot be joined to itself",
                    lattice->direction_names[direction], atlas_name(&builder->atlas, from));
    }
    TRY(claim_face(builder, from, direction, error));
    TRY(claim_face(builder, to, back, error));
    *builder_step(builder, from, direction) = step;
    *builder_step(builder, to, back) = step_to(from, frame_inverse(lattice, step_turn(step)));
    builder->glued = true;
    return BG_OK;
}

void builder_set_forward(bg_builder *builder, Vertex vertex, int side, Frame frame)
{
    builder->marks.items[vertex].forward[side] = frame;
    builder->side_count = MAX(builder->side_count, side + 1);
}

bg_status builder_set_branching(bg_builder *builder, bg_error *error)
{
    TRY(builder_require_lattice(builder, "'corners'", error));
    if (builder->atlas.lattice->dimension != 2)
        return fail(error, BG_ERROR_INPUT, "lines can branch only on a surface");
    builder->branches = true;
    return BG_OK;
}

bg_status builder_set_style(bg_builder *builder, Style style, bg_error *error)
{
    const bool rows = style == STYLE_ROWS;
    if (style != STYLE_FLAT && builder->atlas.lattice != (rows ? &lattice_hex : &lattice_square))
        return fail(error, BG_ERROR_INPUT, "only a board of %s can be laid out as %s",
                    rows ? "hexagons" : "squares", style_names[style]);
    builder->style = style;
    return BG_OK;
}

void builder_free_plain_faces(bg_builder *builder)
{
    const Atlas *atlas = &builder->atlas;
    for (Vertex vertex = 0; (size_t)vertex < atlas->sites.count; vertex++) {
        unsigned seams = 0;
        for (int direction = 0; direction < atlas->lattice->direction_count; direction++)
            if (step_is_seam(atlas, vertex, direction, *builder_step(builder, vertex, direction)))
                seams |= 1U << direction;
        builder->marks.items[vertex].joined = (uint8_t)seams;
    }
}

/* BG_NONE means that the builder has failed. */
static Vertex vertex_at(bg_builder *builder, int patch, Vector at)
{
    if (!builder_ok(builder) ||
        builder_require_lattice(builder, "a patch's cell", &builder->failure))
        return BG_NONE;
    bool known = patch >= 0 && (size_t)patch < builder->atlas.patches.count;
    Vertex vertex = known ? atlas_vertex(&builder->atlas, patch, at) : BG_NONE;
    if (vertex == BG_NONE)
        error_set(&builder->failure, BG_ERROR_ARGUMENT, (Where){0},
                  "patch %d has no cell at (%d,%d,%d)", patch, at.x, at.y, at.z);
    return vertex;
}

static bool is_modest(Vector vector)
{
    return llabs(vector.x) + llabs(vector.y) + llabs(vector.z) <= MAX_COORDINATE;
}

static int turn_between(const Lattice *lattice, bg_rim a, bg_rim b)
{
    if (lattice_direction(lattice, a.out) < 0 || lattice_direction(lattice, b.out) < 0 ||
        !is_modest(a.along) || !is_modest(a.across))
        return BG_NONE;
    const Vector from[] = {a.out, a.along, a.across};
    const Vector to[] = {vector_scale(b.out, -1), b.along, b.across};
    int turn = frame_find(lattice, from, to, COUNT_OF(from), false);
    return turn != BG_NONE ? turn : frame_find(lattice, from, to, COUNT_OF(from), true);
}

void bg_builder_join(bg_builder *builder, bg_rim a, bg_rim b, int length)
{
    if (!builder_ok(builder))
        return;
    const Lattice *lattice = builder->atlas.lattice;
    const int turn = turn_between(lattice, a, b);
    if (turn == BG_NONE || length < 1)
        error_set(&builder->failure, BG_ERROR_ARGUMENT, (Where){0},
                  "a seam needs a length, and a symmetry of the %s lattice that lays one rim on "
                  "the other",
                  lattice->name);
    for (int i = 0; i < length; i++) {
        Vertex from = vertex_at(builder, a.patch, a.start),
               to = vertex_at(builder, b.patch, b.start);
        if (!builder_ok(builder))
            return;
        Step step = step_to(to, (Frame)turn);
        builder_add_seam(builder, from, lattice_direction(lattice, a.out), step, &builder->failure);
        a.start = vector_add(a.start, a.along);
        b.start = vector_add(b.start, b.along);
    }
}

void bg_builder_hole(bg_builder *builder, int patch, bg_vector at)
{
    Vertex vertex = vertex_at(builder, patch, at);
    if (vertex != BG_NONE)
        builder->atlas.sites.items[vertex].is_void = true;
}

void bg_builder_name(bg_builder *builder, int patch, bg_vector at, const char *name)
{
    Vertex vertex = vertex_at(builder, patch, at);
    if (vertex != BG_NONE)
        atlas_set_name(&builder->atlas, vertex, name, strlen(name), &builder->failure);
}

void bg_builder_forward(bg_builder *builder, int patch, bg_vector at, int side, bg_vector forward)
{
    Vertex vertex = vertex_at(builder, patch, at);
    if (vertex == BG_NONE)
        return;
    const Lattice *lattice = builder->atlas.lattice;
    int frame = frame_find(lattice, lattice->directions, &forward, 1, false);
    if (side >= 0 && side < MAX_SIDES && frame != BG_NONE)
        builder_set_forward(builder, vertex, side, (Frame)frame);
    else
        error_set(&builder->failure, BG_ERROR_ARGUMENT, (Where){0},
                  "a forward direction needs a side from 0 to %d and a unit step", MAX_SIDES - 1);
}

void bg_builder_branch(bg_builder *builder)
{
    if (builder_ok(builder))
        builder_set_branching(builder, &builder->failure);
}

static bg_status add_named_jump(bg_builder *builder, const char *link, int side, const char *from,
                                const char *to, bg_error *error)
{
    Jump jump = {.side = side};
    TRY(side == EVERY_SIDE ? BG_OK : check_index(side, MAX_SIDES, "side", error));
    TRY(links_declare(&builder->links, link, strlen(link), &jump.link, error));
    TRY(builder_find(builder, from, &jump.from, error));
    TRY(builder_find(builder, to, &jump.to, error));
    return links_add(&builder->links, jump, error);
}

void bg_builder_link(bg_builder *builder, const char *link, int side, const char *from,
                     const char *to)
{
    if (builder_ok(builder))
        add_named_jump(builder, link, side, from, to, &builder->failure);
}

static bg_status copy_vertex(bg_builder *builder, const bg_board *board, Vertex vertex,
                             bg_error *error)
{
    Site site = board->atlas.sites.items[vertex];
    const char *name = atlas_name(&board->atlas, vertex);
    site.name = 0;
    TRY(builder_add_vertex(builder, site, error));
    for (int direction = 0; direction < board->lattice->direction_count; direction++)
        *builder_step(builder, vertex, direction) = board_step(board, vertex, direction);
    for (int side = 0; side < MIN(board->outlook_count, MAX_SIDES); side++)
        builder_set_forward(builder, vertex, side, board->outlooks[side].forward[vertex]);
    return atlas_set_name(&builder->atlas, vertex, name, strlen(name), error);
}

bg_status builder_from_board(const bg_board *board, bg_builder **out, bg_error *error)
{
    bg_builder *builder = *out = bg_builder_new(board->name, bg_board_lattice(board));
    if (!builder)
        return fail_memory(error);
    builder->glued = !board->is_plain;
    builder->branches = board->branches;
    builder->style = board->style;
    for (Vertex vertex = 0; vertex < board->vertex_count; vertex++)
        TRY(copy_vertex(builder, board, vertex, error));
    TRY(atlas_chart(&builder->atlas, 0, board->atlas.patches.count, error));
    for (size_t i = 0; i < board->atlas.patches.count; i++)
        builder->atlas.patches.items[i].slope = board->atlas.patches.items[i].slope;
    builder_free_plain_faces(builder);
    TRY(skeleton_append(&builder->skeleton, &board->skeleton, error));
    return links_copy(&board->links, &builder->links, error);
}
