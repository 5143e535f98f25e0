#include "search/tree.h"

#include <time.h>

enum { MOST_STRIDE = 4096 };
static const double SECONDS_BETWEEN_POLLS = 0.0005;

double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

bg_status tree_start(Tree *tree, const bg_position *position, bg_error *error)
{
    tree->ply = 0;
    tree->nodes = tree->next_poll = 0;
    tree->status = BG_OK;
    return tree->position ? bg_position_copy_into(position, tree->position, error)
                          : bg_position_copy(position, &tree->position, error);
}

void tree_destroy(Tree *tree)
{
    for (int ply = 0; ply < TREE_PLIES; ply++)
        bg_moves_free(tree->lists[ply]);
    bg_position_free(tree->position);
}

bg_status tree_status(const Tree *tree, bg_error *error)
{
    if (tree->status != BG_OK && error)
        *error = tree->error;
    return tree->status;
}

/* A node takes a hundred nanoseconds in one game and milliseconds in another, so the number between
 * two polls follows the clock. */
void tree_poll(Tree *tree)
{
    double now = seconds_now();
    bool early = now - tree->polled < SECONDS_BETWEEN_POLLS;
    tree->stride = early ? MIN(2 * tree->stride + 1, MOST_STRIDE) : tree->stride / 2;
    tree->polled = now;
    uint64_t most = tree->most_nodes ? tree->most_nodes : UINT64_MAX;
    tree->next_poll = MIN(tree->nodes + tree->stride + 1, most);
    if (tree->status == BG_OK && (tree->nodes >= most || (tree->poll && !tree->poll(tree->data))))
        tree_cancel(tree);
}

void tree_cancel(Tree *tree)
{
    if (tree->status == BG_OK)
        tree->status = fail(&tree->error, BG_ERROR_CANCELLED, "the search was cancelled");
}

void tree_run_out_of_memory(Tree *tree)
{
    if (tree->status == BG_OK)
        tree->status = fail_memory(&tree->error);
}

char *tree_name_move(Tree *tree, size_t index, bg_notation notation)
{
    char *name = NULL;
    bg_moves *moves = tree_list(tree);
    (void)TREE_TRY(tree,
                   bg_move_write(tree->position, moves, index, notation, &name, &tree->error));
    return name;
}

size_t tree_random_move(const Tree *tree, size_t count, uint64_t *random)
{
    uint64_t salt = random_next(random), least = UINT64_MAX;
    size_t chosen = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t draw = hash_mix(salt, bg_move_key(tree_list(tree), i));
        if (draw < least) {
            least = draw;
            chosen = i;
        }
    }
    return chosen;
}
