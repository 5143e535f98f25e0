/* What shape a board has. Each invariant is the count of components, or of symmetries, of a graph
 * that is made from the board's steps. */
#include <stdio.h>

#include "board/network.h"
#include "board/shape.h"

enum { MOST_NODES = 1 << 23, MOST_FOR_SYMMETRIES = 20000 };

static Step step_to_cell(const bg_board *board, Cell cell, int direction)
{
    Step step = board_exit(board, cell, direction);
    return step != NO_STEP && step_vertex(step) < board->cell_count ? step : NO_STEP;
}

/* Whether this is the first of the two faces that a step joins. */
static bool leads(const bg_board *board, Vertex vertex, int direction, Step step)
{
    return step != NO_STEP &&
           (vertex != step_vertex(step) ? vertex < step_vertex(step)
                                        : direction < board_way_back(board, direction, step));
}

static bg_status measure_steps(const bg_board *board, bg_progress progress, void *data,
                               bg_board_stats *stats, bg_error *error)
{
    Network steps = {.node_count = (size_t)board->cell_count};
    int rim_faces = 0;
    for (Cell cell = 0; cell < board->cell_count; cell++) {
        for (int exit = 0; exit < board_exit_count(board, cell); exit++) {
            const Step step = step_to_cell(board, cell, exit);
            if (step != NO_STEP)
                network_link(&steps, cell, step_vertex(step));
            rim_faces += step == NO_STEP && board->skeleton.form != BG_FORM_LINES;
        }
    }
    stats->euler_characteristic = board->cell_count - rim_faces - (int)steps.links.count / 2;
    bg_status status = network_components(&steps, NULL, &stats->components, error);
    if (status == BG_OK)
        status = network_diameter(&steps, progress, data, &stats->diameter, error);
    network_destroy(&steps);
    return status;
}

/* A board is orientable if no walk leads from a cell to its own mirror image. */
static bg_status judge_orientation(const bg_board *board, bg_board_stats *stats, bg_error *error)
{
    Network cover = {.node_count = 2 * (size_t)board->cell_count};
    for (Cell cell = 0; cell < board->cell_count; cell++) {
        for (int exit = 0; exit < board_exit_count(board, cell); exit++) {
            Step step = step_to_cell(board, cell, exit);
            if (!leads(board, cell, exit, step))
                continue;
            bool mirrored = frame_is_mirrored(board->lattice, step_turn(step));
            network_link(&cover, 2 * cell, 2 * step_vertex(step) + mirrored);
            network_link(&cover, 2 * cell + 1, 2 * step_vertex(step) + !mirrored);
        }
    }
    int sheets = 0;
    bg_status status = network_components(&cover, NULL, &sheets, error);
    network_destroy(&cover);
    stats->orientable = sheets == 2 * stats->components;
    return status;
}

/* The places on a cell where two faces meet (ridges: the corners of a polygon, the edges of a cube)
 * or where three do (tips). Each is known by the sum of its faces' directions. */
typedef struct {
    int count;
    Vector sums[12];
    int8_t across[12][MAX_DIRECTIONS]; /* its number beyond a face that it is on, or BG_NONE */
    int8_t turned[12][MAX_FRAMES];
} Joints;

static int8_t find_joint(const Joints *joints, Vector sum)
{
    for (int i = 0; i < joints->count; i++)
        if (vector_equal(joints->sums[i], sum))
            return (int8_t)i;
    return BG_NONE;
}

static void list_joints(const Lattice *lattice, bool tips, Joints *joints)
{
    const Vector *directions = lattice->directions;
    for (int a = 0; a < lattice->direction_count; a++) {
        for (int b = 0; b < a; b++) {
            Vector sum = vector_add(directions[a], directions[b]);
            if (lattice_has_corner(lattice, a, b) && !tips) {
                joints->sums[joints->count++] = sum;
            } else if (lattice_has_corner(lattice, a, b) && !sum.z) {
                joints->sums[joints->count++] = (Vector){sum.x, sum.y, 1};
                joints->sums[joints->count++] = (Vector){sum.x, sum.y, -1};
            }
        }
    }
}

static int cells_round_a_ridge(const Lattice *lattice)
{
    return lattice == &lattice_hex ? 3 : 4;
}

static Joints joints_of(const Lattice *lattice, bool tips)
{
    Joints joints = {0};
    list_joints(lattice, tips, &joints);
    const int sums_in_a_step = lattice == &lattice_hex ? 3 : 2;
    for (int i = 0; i < joints.count; i++) {
        for (int direction = 0; direction < lattice->direction_count; direction++) {
            Vector step = vector_scale(lattice->directions[direction], sums_in_a_step);
            joints.across[i][direction] =
                find_joint(&joints, vector_subtract(joints.sums[i], step));
        }
        for (int frame = 0; frame < lattice->frame_count; frame++)
            joints.turned[i][frame] =
                find_joint(&joints, frame_apply(lattice, (Frame)frame, joints.sums[i]));
    }
    return joints;
}

/* Links each cell's joints to the same joints of its neighbours. */
static Network glue_joints(const bg_board *board, const Joints *joints)
{
    Network network = {.node_count = (size_t)board->cell_count * (size_t)joints->count};
    for (Cell cell = 0; cell < board->cell_count; cell++) {
        for (int direction = 0; direction < board->lattice->direction_count; direction++) {
            const Step step = step_to_cell(board, cell, direction);
            for (int i = 0; leads(board, cell, direction, step) && i < joints->count; i++)
                if (joints->across[i][direction] != BG_NONE)
                    network_link(&network, cell * joints->count + i,
                                 step_vertex(step) * joints->count +
                                     joints->turned[joints->across[i][direction]][step_turn(step)]);
        }
    }
    return network;
}

static bg_status count_joints(const bg_board *board, const Joints *joints, int32_t *parts,
                              int *count, bg_error *error)
{
    Network network = glue_joints(board, joints);
    bg_status status = network_components(&network, parts, count, error);
    network_destroy(&network);
    return status;
}

/* Links the ridges of one face of the rim, and zeroes their count of cells. */
static void link_rim_face(const Joints *ridges, int direction, const int32_t *parts, int32_t *cells,
                          Network *rim)
{
    int32_t last = BG_NONE;
    for (int i = 0; i < ridges->count; i++) {
        if (ridges->across[i][direction] == BG_NONE)
            continue;
        cells[parts[i]] = 0;
        if (last != BG_NONE)
            network_link(rim, last, parts[i]);
        last = parts[i];
    }
}

/* `parts` numbers the glued ridges, and `cells` is zeroed room for a count at each. */
static bg_status follow_rim(const bg_board *board, const Joints *ridges, const int32_t *parts,
                            int part_count, int32_t *cells, bg_board_stats *stats, bg_error *error)
{
    for (int node = 0; node < board->cell_count * ridges->count; node++)
        cells[parts[node]]++;
    Network rim = {.node_count = (size_t)part_count};
    for (Cell cell = 0; cell < board->cell_count; cell++)
        for (int direction = 0; direction < board->lattice->direction_count; direction++)
            if (step_to_cell(board, cell, direction) == NO_STEP)
                link_rim_face(ridges, direction, parts + cell * ridges->count, cells, &rim);
    bg_status status = network_components(&rim, NULL, &stats->boundary_components, error);
    network_destroy(&rim);
    for (int part = 0; part < part_count; part++) {
        stats->boundary_components -= cells[part] != 0;
        stats->cone_points += cells[part] && cells[part] != cells_round_a_ridge(board->lattice);
    }
    return status;
}

static bg_status measure_ridges(const bg_board *board, const Joints *ridges, Arena *arena,
                                bg_board_stats *stats, bg_error *error)
{
    int count = 0;
    int32_t *parts =
        arena_alloc(arena, (size_t)board->cell_count * (size_t)ridges->count, sizeof *parts);
    if (!parts)
        return fail_memory(error);
    TRY(count_joints(board, ridges, parts, &count, error));
    stats->euler_characteristic += count;
    int32_t *cells = arena_alloc(arena, (size_t)count, sizeof *cells);
    if (!cells)
        return fail_memory(error);
    return follow_rim(board, ridges, parts, count, cells, stats, error);
}

static bg_status measure_tips(const bg_board *board, bg_board_stats *stats, bg_error *error)
{
    const Joints tips = joints_of(board->lattice, true);
    int count = 0;
    TRY(count_joints(board, &tips, NULL, &count, error));
    stats->euler_characteristic = count - stats->euler_characteristic;
    return BG_OK;
}

enum { CELL_FACE, VOID_FACE, FACE_END, HINGE };

typedef struct {
    const bg_board *board;
    int ends[MAX_DIRECTIONS][MAX_DIRECTIONS]; /* the node for face a's end toward face b */
    int nodes_per_vertex;
    Network network;
    uint8_t *colours;
} Figure;

/* A node for each face and each of its ends. Ends that meet within the vertex are linked, and ends
 * that meet across a step are linked through a hinge, which keeps the graph simple. */
static void add_face(Figure *figure, Vertex vertex, int a)
{
    const bg_board *board = figure->board;
    const int own = vertex * figure->nodes_per_vertex;
    const Step step = board_step(board, vertex, a);
    figure->colours[own + a] = vertex < board->cell_count ? CELL_FACE : VOID_FACE;
    for (int b = 0; b < board->lattice->direction_count; b++) {
        if (!lattice_has_corner(board->lattice, a, b))
            continue;
        const int end = own + figure->ends[a][b];
        figure->colours[end] = FACE_END;
        network_link(&figure->network, own + a, end);
        if (a < b)
            network_link(&figure->network, end, own + figure->ends[b][a]);
        Corner next = {vertex, a, b};
        if (leads(board, vertex, a, step) && corner_advance(board, &next)) {
            const int hinge = (int)figure->network.node_count++;
            figure->colours[hinge] = HINGE;
            network_link(&figure->network, hinge, end);
            network_link(&figure->network, hinge,
                         next.vertex * figure->nodes_per_vertex + figure->ends[next.b][next.a]);
        }
    }
}

/* Voids count here, since they hold cells in place. */
static bg_status count_symmetries(const bg_board *board, bg_progress progress, void *data,
                                  Arena *arena, double *out, bg_error *error)
{
    const int directions = board->lattice->direction_count;
    Figure figure = {.board = board, .nodes_per_vertex = directions};
    for (int a = 0; a < directions; a++)
        for (int b = 0; b < directions; b++)
            if (lattice_has_corner(board->lattice, a, b))
                figure.ends[a][b] = figure.nodes_per_vertex++;
    figure.network.node_count = (size_t)board->vertex_count * (size_t)figure.nodes_per_vertex;
    figure.colours = arena_alloc(arena, 2, figure.network.node_count);
    if (!figure.colours)
        return fail_memory(error);
    for (Vertex vertex = 0; vertex < board->vertex_count; vertex++)
        for (int a = 0; a < directions; a++)
            add_face(&figure, vertex, a);
    const bg_status status =
        network_symmetries(&figure.network, figure.colours, progress, data, out, error);
    network_destroy(&figure.network);
    return status;
}

/* A connected surface is known by its orientability, its genus and its holes. */
static void name_surface(bg_board_stats *stats)
{
    static const char *const names[2][3][3] = {
        {{NULL}, {"projective plane", "Möbius strip"}, {"Klein bottle"}},
        {{"sphere", "disc", "cylinder"}, {"torus"}, {"double torus"}},
    };
    const int holes = stats->boundary_components;
    const int genus = (2 - stats->euler_characteristic - holes) / (stats->orientable ? 2 : 1);
    const char *const *family = genus < 3 ? names[stats->orientable][genus] : NULL;
    const bool has_own_name = family && holes < 3 && family[holes];
    char *name = stats->surface;
    const size_t room = sizeof stats->surface;
    int length = family ? snprintf(name, room, "%s", family[has_own_name ? holes : 0])
                        : snprintf(name, room, "%sorientable surface of genus %d",
                                   stats->orientable ? "" : "non-", genus);
    if (holes && !has_own_name)
        snprintf(name + length, room - (size_t)length, " with %d hole%s", holes,
                 holes > 1 ? "s" : "");
}

static bg_status analyse(const bg_board *board, bg_progress progress, void *data, Arena *arena,
                         bg_board_stats *stats, bg_error *error)
{
    const Joints ridges = joints_of(board->lattice, false);
    const int most = MOST_NODES / MAX(ridges.count, 1);
    if (board->cell_count > most)
        return fail(error, BG_ERROR_LIMIT, "analysis on the %s lattice is limited to %d cells",
                    board->lattice->name, most);
    TRY(measure_steps(board, progress, data, stats, error));
    TRY(judge_orientation(board, stats, error));
    const bg_form form = board->skeleton.form;
    if (form == BG_FORM_LATTICE)
        TRY(measure_ridges(board, &ridges, arena, stats, error));
    if (form == BG_FORM_MESH)
        TRY(shape_measure_corners(board, stats, error));
    if (board->lattice->dimension == 3)
        TRY(measure_tips(board, stats, error));
    if (board->vertex_count <= MOST_FOR_SYMMETRIES)
        TRY(form == BG_FORM_LATTICE
                ? count_symmetries(board, progress, data, arena, &stats->symmetries, error)
                : shape_count_symmetries(board, progress, data, &stats->symmetries, error));
    if (stats->components > 1)
        snprintf(stats->surface, sizeof stats->surface, "%d separate parts", stats->components);
    else if (board->lattice->dimension == 3)
        snprintf(stats->surface, sizeof stats->surface, "solid");
    else if (form == BG_FORM_LINES)
        snprintf(stats->surface, sizeof stats->surface, "none: a line board");
    else
        name_surface(stats);
    return BG_OK;
}

bg_status bg_board_analyse(const bg_board *board, bg_progress progress, void *data,
                           bg_board_stats *out, bg_error *error)
{
    bg_board_stats stats = {
        .cells = board->cell_count,
        .voids = board->vertex_count - board->cell_count,
        .symmetries = BG_NONE,
    };
    Arena arena = {0};
    bg_status status = analyse(board, progress, data, &arena, &stats, error);
    arena_destroy(&arena);
    if (status == BG_OK)
        *out = stats;
    return status;
}
