/* From a builder to a board: number the cells, list their steps, and derive the tables from those.
 */
#include <stdio.h>
#include <string.h>

#include "board/builder.h"

/* Numbers the cells, then the voids that a line from some cell could reach. */
static void number_vertices(const bg_builder *builder, bg_board *board, Vertex *numbers,
                            Vertex *queue)
{
    const Vertex count = (Vertex)builder->atlas.sites.count;
    size_t queued = 0;
    for (Vertex vertex = 0; vertex < count; vertex++) {
        numbers[vertex] =
            builder->atlas.sites.items[vertex].is_void ? BG_NONE : board->cell_count++;
        if (numbers[vertex] != BG_NONE)
            queue[queued++] = vertex;
    }
    for (size_t i = 0; i < queued; i++) {
        for (int direction = 0; direction < board->lattice->direction_count; direction++) {
            Step step = *builder_step(builder, queue[i], direction);
            if (step != NO_STEP && numbers[step_vertex(step)] == BG_NONE) {
                numbers[step_vertex(step)] = 0;
                queue[queued++] = step_vertex(step);
            }
        }
    }
    for (Vertex vertex = 0; builder->skeleton.form != BG_FORM_LATTICE && vertex < count; vertex++)
        if (numbers[vertex] == BG_NONE && !builder->marks.items[vertex].is_spare)
            numbers[vertex] = 0;
    board->vertex_count = board->cell_count;
    for (Vertex vertex = 0; vertex < count; vertex++)
        if (builder->atlas.sites.items[vertex].is_void && numbers[vertex] != BG_NONE)
            numbers[vertex] = board->vertex_count++;
}

static bg_status make_steps(const bg_builder *builder, bg_board *board, const Vertex *numbers,
                            bg_error *error)
{
    const int directions = board->lattice->direction_count;
    board->steps = calloc((size_t)board->vertex_count * (size_t)directions, sizeof(Step));
    if (!board->steps)
        return fail_memory(error);
    for (Vertex vertex = 0; (size_t)vertex < builder->atlas.sites.count; vertex++) {
        for (int direction = 0; numbers[vertex] != BG_NONE && direction < directions; direction++) {
            Step step = *builder_step(builder, vertex, direction);
            board->steps[numbers[vertex] * directions + direction] =
                step == NO_STEP ? NO_STEP : step_to(numbers[step_vertex(step)], step_turn(step));
        }
    }
    return BG_OK;
}

static bg_status make_ports(const bg_builder *builder, bg_board *board, const Vertex *numbers,
                            bg_error *error)
{
    if (builder->skeleton.form == BG_FORM_LATTICE)
        return BG_OK;
    TRY(skeleton_renumber(&builder->skeleton, numbers, (size_t)board->vertex_count,
                          &board->skeleton, error));
    if (board->skeleton.form == BG_FORM_MESH)
        return ports_from_mesh(&board->skeleton, &board->ports, error);
    return ports_from_lines(&board->skeleton, &board->atlas, &board->ports, error);
}

/* Unless told otherwise, sides face north and south by turns. */
static bg_status make_outlooks(const bg_builder *builder, bg_board *board, const Vertex *numbers,
                               bg_error *error)
{
    board->outlook_count = builder->side_count;
    for (int side = 0; side < board->outlook_count; side++) {
        const Frame usual = side % 2 ? frame_reversal(board->lattice) : 0;
        Frame *forward = board->outlooks[side].forward = malloc((size_t)board->vertex_count);
        if (!forward)
            return fail_memory(error);
        for (size_t vertex = 0; vertex < builder->marks.count; vertex++) {
            Frame stated = builder->marks.items[vertex].forward[side];
            if (numbers[vertex] != BG_NONE)
                forward[numbers[vertex]] = stated == NO_FRAME ? usual : stated;
        }
    }
    return BG_OK;
}

/* A frame is named as a `forward` statement would give it. */
static void name_frame(bg_board *board, Frame frame)
{
    const Lattice *lattice = board->lattice;
    const char *const *names = lattice->direction_names;
    const bool solid = lattice->dimension == 3;
    const int up = solid ? lattice_direction(lattice, lattice->axes[frame][2]) : 0;
    snprintf(board->frame_names[frame], sizeof *board->frame_names, "%s%s%s%s",
             names[board->image[frame][0]], solid ? " " : "", solid ? names[up] : "",
             frame_is_mirrored(lattice, frame) ? " mirrored" : "");
}

static void tabulate_frames(bg_board *board)
{
    const Lattice *lattice = board->lattice;
    for (int outer = 0; outer < lattice->frame_count; outer++) {
        for (int inner = 0; inner < lattice->frame_count; inner++)
            board->product[outer][inner] = frame_compose(lattice, (Frame)outer, (Frame)inner);
        for (int direction = 0; direction < lattice->direction_count; direction++)
            board->image[outer][direction] = (uint8_t)lattice_direction(
                lattice, frame_apply(lattice, (Frame)outer, lattice->directions[direction]));
        name_frame(board, (Frame)outer);
    }
}

/* `scratch` has room for two numbers a vertex. */
static bg_status fill_board(bg_builder *builder, bg_board *board, Vertex *scratch, bg_error *error)
{
    atomic_init(&board->owners, 1);
    memcpy(board->name, builder->name, sizeof board->name);
    board->lattice = builder->atlas.lattice;
    board->branches = builder->branches;
    board->style = builder->style;
    tabulate_frames(board);
    number_vertices(builder, board, scratch, scratch + builder->atlas.sites.count);
    if (!board->cell_count)
        return fail(error, BG_ERROR_INPUT, "the board has no cells");
    TRY(make_steps(builder, board, scratch, error));
    TRY(make_outlooks(builder, board, scratch, error));
    TRY(links_sort(&builder->links, &builder->atlas, error));
    links_renumber(&builder->links, scratch, board->cell_count);
    board->links = builder->links;
    builder->links = (Links){0};
    board->atlas = builder->atlas;
    builder->atlas = (Atlas){0};
    if ((size_t)board->cell_count < board->atlas.sites.count)
        TRY(atlas_renumber(&board->atlas, scratch, (size_t)board->vertex_count, error));
    TRY(make_ports(builder, board, scratch, error));
    return board_survey(board, !builder->glued, error);
}

static bg_status make_board(bg_builder *builder, bg_board **out, bg_error *error)
{
    TRY(builder_status(builder, error));
    TRY(builder_settle(builder, error));
    TRY(builder_arrange_points(builder, error));
    for (size_t vertex = 0; vertex < builder->marks.count; vertex++)
        builder->atlas.sites.items[vertex].is_void |= builder->marks.items[vertex].is_spare;
    const size_t patches = builder->atlas.patches.count;
    if ((builder->style == STYLE_RINGS && patches > 1) ||
        (builder->style == STYLE_FAN && patches < 2))
        return fail(error, BG_ERROR_INPUT,
                    "rings are laid out from one patch, and a fan from several");
    Vertex *scratch = calloc(2 * builder->atlas.sites.count + 1, sizeof *scratch);
    bg_board *board = scratch ? calloc(1, sizeof *board) : NULL;
    bg_status status = board ? fill_board(builder, board, scratch, error) : fail_memory(error);
    free(scratch);
    if (status == BG_OK)
        *out = board;
    else
        bg_board_free(board);
    return status;
}

bg_status bg_builder_finish(bg_builder *builder, bg_board **out, bg_error *error)
{
    bg_status status = make_board(builder, out, error);
    builder_free(builder);
    return status;
}
