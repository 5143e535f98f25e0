/* A board under construction: an atlas, and the steps between its vertices.
 *
 * The public calls remember their first failure in the builder. The calls here, which the readers
 * of files use, report theirs at once. A patch is named late, so that its labels can be set first.
 */
#pragma once

#include "board/tables.h"

enum { NO_FRAME = 0xFF, MAX_LAYERS = 26, MAX_FACE_CORNERS = 256 };

typedef struct {
    uint8_t joined;           /* a bit for each direction in which a seam was made */
    bool is_spare;            /* a patch's cell, on a line board, that no line has passed yet */
    Frame forward[MAX_SIDES]; /* NO_FRAME leaves the default */
} Marks;

/* How a patch's cells are named. */
typedef struct {
    const char *pattern;
    const char *const *labels[3]; /* of files, ranks and levels; NULL for the usual ones */
    const char *alphabet;         /* of the usual file labels */
} Naming;

struct bg_builder {
    bg_error failure;
    char name[96];
    Atlas atlas;
    ARRAY(Step) steps;
    ARRAY(Marks) marks;
    Links links;
    Skeleton skeleton;
    bool mesh_is_open;     /* faces may still be added */
    bool mesh_is_finished; /* it was exported, so it is neither wound anew nor made a lattice */
    bool lacks_places;     /* for its points */
    bool for_game;         /* so a patch that is far past MAX_GAME_CELLS is refused */
    ARRAY(Naming) namings; /* per patch */
    size_t named_count;    /* the vertices that have been named */
    bool glued, branches;
    Style style;
    int side_count;
    Arena arena;
};

const Lattice *lattice_of(bg_lattice lattice);
void builder_free(bg_builder *builder);

static inline bool builder_ok(const bg_builder *builder)
{
    return builder && builder->failure.status == BG_OK;
}

/* The remembered failure, if any. */
bg_status builder_status(const bg_builder *builder, bg_error *error);
/* Whether a board of this many vertices may be built. If not, the builder has failed. */
bool builder_has_room(bg_builder *builder, double count);

static inline Step *builder_step(const bg_builder *builder, Vertex vertex, int direction)
{
    return &builder->steps.items[vertex * builder->atlas.lattice->direction_count + direction];
}

/* Adds a vertex with no steps and no name. */
bg_status builder_add_vertex(bg_builder *builder, Site site, bg_error *error);
/* Names the vertices that have no name yet. */
bg_status builder_name_vertices(bg_builder *builder, bg_error *error);
/* Makes a step and the step back, in place of any plain ones that were there. */
bg_status builder_add_seam(bg_builder *builder, Vertex from, int direction, Step step,
                           bg_error *error);
void builder_set_forward(bg_builder *builder, Vertex vertex, int side, Frame frame);
bg_status builder_set_branching(bg_builder *builder, bg_error *error);
bg_status builder_set_style(bg_builder *builder, Style style, bg_error *error);
/* Counts just the seams as joined, so that the plain faces of a loaded board can be joined anew. */
void builder_free_plain_faces(bg_builder *builder);
/* Puts each vertex whose patch is BG_NONE in a new patch, following its steps, and charts the
 * atlas, which must have no patches yet. The other vertices use the numbers below `patch_count`. */
bg_status builder_chart(bg_builder *builder, int patch_count, bg_error *error);
/* The vertex of this name, once the board so far is complete and named. */
bg_status builder_find(bg_builder *builder, const char *name, Vertex *out, bg_error *error);

/* ---- Meshes and line boards. Their sites only serve ranges such as a1..a4. ---- */

/* Fails on either, and names `what` was asked for. */
bg_status builder_require_lattice(const bg_builder *builder, const char *what, bg_error *error);

/* The site for one more vertex, in one file with the rest. */
static inline Site builder_next_site(const bg_builder *builder)
{
    return (Site){.at.y = (int)builder->atlas.sites.count};
}

/* Makes the patches of such sites, unless there are some. No site can be added afterwards. */
bg_status builder_chart_sites(bg_builder *builder, bg_error *error);

bg_status builder_add_corner(bg_builder *builder, Place place, bg_error *error);
/* A NULL name stands for f1, f2 and so on. */
bg_status builder_add_face(bg_builder *builder, const int32_t *corners, size_t count, Site site,
                           const char *name, bg_error *error);
/* Names the face by a file and a rank, counted from 0. The builder remembers a failure. */
void builder_add_labelled_face(bg_builder *builder, const int32_t *corners, size_t count, int file,
                               int rank);
/* Ends the mesh that is being added, if any. A failure sets `blamed`, unless that is NULL, to the
 * face at fault or to BG_NONE. */
bg_status builder_close_mesh(bg_builder *builder, Vertex *blamed, bg_error *error);

/* Makes the board a line board. The cells of a patch become points, and lose their steps. */
bg_status builder_begin_lines(bg_builder *builder, bg_error *error);
bg_status builder_add_point(bg_builder *builder, const char *name, size_t length,
                            const Place *place, Site site, bg_error *error);
bg_status builder_add_line(bg_builder *builder, const Vertex *points, size_t count, bool diagonal,
                           bg_error *error);
/* Gives places to points that have none. */
bg_status builder_arrange_points(bg_builder *builder, bg_error *error);

/* ---- Whole boards ---- */

/* Closes a mesh, charts the sites and names the vertices, as far as that has not been done. */
bg_status builder_settle(bg_builder *builder, bg_error *error);
/* Makes `count` copies of the board so far, whose names begin with A, B and so on. The link `next`
 * leads to the next copy and from the last to the first; `previous`, unless BG_NONE, back. */
bg_status builder_make_layers(bg_builder *builder, int count, int next, int previous,
                              bg_error *error);
/* A builder that would make the same board again. */
bg_status builder_from_board(const bg_board *board, bg_builder **out, bg_error *error);

/* The topologies that the library comes with. The list ends with an empty one. */
extern const bg_topology builtin_topologies[];
