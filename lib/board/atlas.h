/* Where a board's vertices lie and what they are called. A vertex, which is a cell or a void, has a
 * place in one flat patch. The atlas knows nothing of how vertices are linked. */
#pragma once

#include "base/error.h"
#include "base/memory.h"
#include "board/lattice.h"

enum { MAX_VERTICES = 1 << 21, MAX_PLACES = 1 << 23, MAX_COORDINATE = 1 << 22, LONGEST_NAME = 32 };

typedef int32_t Vertex;

typedef struct {
    Vector at;
    int32_t patch;
    uint32_t name; /* an offset into the atlas's text */
    bool is_void;
} Site;

/* How ranks run across files of hexagons: from each file's foot, or straight. */
typedef enum { RANKS_FROM_FOOT, RANKS_RISING, RANKS_FALLING } RankSlope;
extern const char *const slope_names[];

typedef struct {
    Vector low, high; /* the least and greatest coordinates */
    int least_sum;    /* the least x + y */
    RankSlope slope;
    Vector size;  /* of the grid: its files, its longest file, and its levels */
    int *feet;    /* per file, the least y */
    Vertex *grid; /* BG_NONE where the patch has no vertex */
} Patch;

typedef struct {
    const Lattice *lattice;
    ARRAY(Site) sites;
    ARRAY(Patch) patches;
    ARRAY(char) text;
    size_t place_count;
    /* Names, hashed without regard to case. A renamed vertex leaves a harmless stale entry. */
    Vertex *index;
    size_t index_size, index_count;
} Atlas;

void atlas_destroy(Atlas *atlas);

/* Makes patches 0 to count - 1, or as many as are new, from the sites from `first` on. */
bg_status atlas_chart(Atlas *atlas, size_t first, size_t count, bg_error *error);
/* The vertex at a place, or BG_NONE. */
Vertex atlas_vertex(const Atlas *atlas, int patch, Vector at);
/* Keeps `count` vertices, each under its new number; those numbered BG_NONE go. */
bg_status atlas_renumber(Atlas *atlas, const Vertex *numbers, size_t count, bg_error *error);

/* A vertex's file, rank and level in its patch, counted from 0; and the reverse. */
Vector atlas_label(const Atlas *atlas, Vertex vertex);
Vertex atlas_labelled(const Atlas *atlas, int patch, Vector label);
/* How many files, ranks and levels a patch has. */
Vector atlas_label_count(const Atlas *atlas, int patch);

static inline const char *atlas_name(const Atlas *atlas, Vertex vertex)
{
    return atlas->text.items + atlas->sites.items[vertex].name;
}

/* Whether a byte may be part of a vertex's name. */
bool name_may_hold(char byte);
/* Fails if the name is malformed or taken. */
bg_status atlas_set_name(Atlas *atlas, Vertex vertex, const char *name, size_t length,
                         bg_error *error);
/* The vertex of this name, or the only one whose name differs just in case, or BG_NONE. */
Vertex atlas_find(const Atlas *atlas, const char *name, size_t length);
/* The same, with an error that suggests a near miss. */
bg_status atlas_require(const Atlas *atlas, const char *name, size_t length, Vertex *out,
                        bg_error *error);
/* Makes a new index, with room for every vertex twice over. */
bg_status atlas_index_names(Atlas *atlas, bg_error *error);

/* Writes a, b ... z, aa, ab and so on for 0, 1 and so on, and returns `out`. */
const char *letters_for(int number, const char *alphabet, char out[static 8]);
