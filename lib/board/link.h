/* Links: named maps from cell to cell that are no geometry, and may differ from side to side. */
#pragma once

#include "board/atlas.h"
#include "board/board.h"

enum { MAX_JUMPS = 1 << 22, EVERY_SIDE = -1 };

/* One cell's entry in a link. */
typedef struct {
    int link, side; /* the side may be EVERY_SIDE */
    Vertex from, to;
} Jump;

typedef struct {
    char text[LONGEST_NAME + 1];
} LinkName;

/* The jumps are in the order made until links_sort, and then by link, cell and side. */
typedef struct {
    ARRAY(LinkName) names;
    ARRAY(Jump) jumps;
} Links;

void links_destroy(Links *links);
/* `out` must be empty. */
bg_status links_copy(const Links *links, Links *out, bg_error *error);
/* The number of the link of this name, or BG_NONE. Letter case is ignored. */
int links_find(const Links *links, const char *name, size_t length);
/* The same, but a new name gets the next number. */
bg_status links_declare(Links *links, const char *name, size_t length, int *out, bg_error *error);
bg_status links_add(Links *links, Jump jump, bg_error *error);

/* Fails if a link leads one side from one cell to two. */
bg_status links_sort(Links *links, const Atlas *atlas, bg_error *error);
/* Gives the vertices their new numbers, in the same order, and drops the jumps of voids. */
void links_renumber(Links *links, const Vertex *numbers, int cell_count);
/* The jump for just this side, or NULL. */
const Jump *links_jump(const Links *links, int link, int side, Vertex from);
/* Where a link leads a side, or BG_NONE. A side's own jump comes before that of every side. */
Vertex links_follow(const Links *links, int link, int side, Vertex from);
