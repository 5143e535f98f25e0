/* A walk through the tree of moves, on a position of its own, with a move list for each ply.
 *
 * The first failure is kept in `status`. From then on no list has a move and no move is made, so a
 * recursive search ends by itself, and its caller asks once whether it went well. */
#pragma once

#include "base/error.h"
#include "base/memory.h"

enum { TREE_PLIES = 256 };

typedef struct Tree {
    bg_position *position;
    bg_moves *lists[TREE_PLIES];
    int ply; /* less than TREE_PLIES - 1 wherever a move is made */
    uint64_t nodes;
    uint64_t most_nodes; /* the search is cancelled there, unless it is 0 */
    /* Unless NULL, it is called about once a millisecond, and returns false to cancel. */
    bool (*poll)(void *data);
    void *data;
    uint64_t next_poll, stride; /* in nodes */
    double polled;
    bg_status status;
    bg_error error;
} Tree;

/* A zeroed Tree is ready for tree_start, which copies the position and may be called again in
 * the same game. */
bg_status tree_start(Tree *tree, const bg_position *position, bg_error *error);
void tree_destroy(Tree *tree);
/* Reports the failure, if there has been one. */
bg_status tree_status(const Tree *tree, bg_error *error);
void tree_poll(Tree *tree);
void tree_cancel(Tree *tree);
void tree_run_out_of_memory(Tree *tree);

/* Runs a call of the library, which is given &tree->error, unless one has failed. */
#define TREE_TRY(tree, call) ((tree)->status == BG_OK && ((tree)->status = (call)) == BG_OK)

static inline bg_moves *tree_list(const Tree *tree)
{
    return tree->lists[tree->ply];
}

typedef bg_status (*Lister)(bg_position *position, bg_moves *moves, bg_error *error);

/* Fills this ply's list, as with bg_position_moves, and gives the number of its moves. */
static inline size_t tree_fill(Tree *tree, Lister lister)
{
    if (!tree_list(tree))
        (void)TREE_TRY(tree, bg_moves_new(&tree->lists[tree->ply], &tree->error));
    bg_moves *moves = tree_list(tree);
    return TREE_TRY(tree, lister(tree->position, moves, &tree->error)) ? bg_moves_count(moves) : 0;
}

/* Makes a move of this ply's list, and goes on to the next ply's. False after a failure. */
static inline bool tree_make_uncounted(Tree *tree, size_t index)
{
    bool made =
        TREE_TRY(tree, bg_position_make(tree->position, tree_list(tree), index, &tree->error));
    tree->ply += made;
    return made;
}

/* The same as a node of a search, which may be cancelled here. */
static inline bool tree_make(Tree *tree, size_t index)
{
    if (tree->nodes >= tree->next_poll)
        tree_poll(tree);
    bool made = tree_make_uncounted(tree, index);
    tree->nodes += made;
    return made;
}

/* The same, but this ply's list serves the next one too, so that a game may have any length. */
static inline bool tree_advance(Tree *tree, size_t index)
{
    bool made = tree_make(tree, index);
    tree->ply -= made;
    return made;
}

static inline bool tree_make_null(Tree *tree)
{
    bool made = TREE_TRY(tree, bg_position_make_null(tree->position, &tree->error));
    tree->ply += made;
    return made;
}

static inline void tree_undo(Tree *tree)
{
    bg_position_undo(tree->position);
    tree->ply--;
}

static inline bool tree_in_check(Tree *tree)
{
    bool check = false;
    return TREE_TRY(tree, bg_position_in_check(tree->position, &check, &tree->error)) && check;
}

static inline bool tree_gives_check(Tree *tree, size_t index)
{
    bool check = false;
    bg_moves *moves = tree_list(tree);
    return TREE_TRY(tree,
                    bg_move_gives_check(tree->position, moves, index, &check, &tree->error)) &&
           check;
}

/* After a failure, the game counts as drawn. */
static inline bg_outcome tree_outcome(Tree *tree)
{
    bg_outcome outcome;
    if (TREE_TRY(tree, bg_position_outcome(tree->position, &outcome, &tree->error)))
        return outcome;
    return (bg_outcome){BG_END_RULE, BG_NONE, BG_NONE, .reason = ""};
}

/* The name of a move in this ply's list, for bg_text_free; NULL after a failure. */
char *tree_name_move(Tree *tree, size_t index, bg_notation notation);
/* One of this ply's `count` moves, at random. The order of the list makes no difference. */
size_t tree_random_move(const Tree *tree, size_t count, uint64_t *random);

double seconds_now(void);

static inline uint64_t random_next(uint64_t *state)
{
    return hash_mix(0, ++*state);
}
