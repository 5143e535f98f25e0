#include "compile/program.h"

bool routes_next(Routes *routes)
{
    for (; routes->at < routes->end; routes->at++) {
        const Node *node = routes->at;
        while (routes->depth &&
               node > routes->path[routes->depth - 1] + routes->path[routes->depth - 1]->under)
            routes->depth--;
        if (!node->under) {
            routes->leaf = routes->at++;
            return true;
        }
        ASSERT(routes->depth < MOST_DEPTH);
        routes->path[routes->depth++] = node;
    }
    return false;
}

static void close_down_to(Trie *trie, int depth)
{
    for (; trie->depth > depth; trie->depth--) {
        uint32_t test = trie->open[trie->depth - 1];
        trie->nodes.items[test].under = (uint32_t)trie->nodes.count - test - 1;
    }
}

void trie_add(Trie *trie, const Node *path, int depth, Node leaf)
{
    int shared = 0;
    while (shared < MIN(depth, trie->depth) &&
           node_equal(&trie->nodes.items[trie->open[shared]], &path[shared]))
        shared++;
    close_down_to(trie, shared);
    if (!array_reserve(&trie->nodes, depth - shared + 1)) {
        trie->failed = true;
        return;
    }
    for (; trie->depth < depth; trie->depth++) {
        trie->open[trie->depth] = (uint32_t)trie->nodes.count;
        trie->nodes.items[trie->nodes.count++] = path[trie->depth];
    }
    trie->nodes.items[trie->nodes.count++] = leaf;
}

Program trie_finish(Trie *trie)
{
    close_down_to(trie, 0);
    Program program = {trie->nodes.items, trie->nodes.count};
    trie->nodes.count = 0;
    return program;
}

typedef ARRAY(const Node *) NodeList;

static void list_trees(Trie *trie, const Node *node, size_t count, NodeList *out)
{
    for (const Node *end = node + count; node < end; node += 1 + node->under)
        trie->failed |= !array_push(out, node);
}

/* Empties a list of trees, which are all under `path`. */
static void add_trees(Trie *trie, NodeList *trees, Node *path, int depth)
{
    for (size_t i = 0; i < trees->count; i++) {
        const Node *root = trees->items[i];
        if (root && !root->under)
            trie_add(trie, path, depth, *root);
        if (!root || !root->under)
            continue;
        NodeList under = {0};
        for (const Node **like = &trees->items[i]; like < trees->items + trees->count; like++)
            if (*like && node_equal(*like, root)) {
                list_trees(trie, *like + 1, (*like)->under, &under);
                *like = NULL;
            }
        path[depth] = *root;
        add_trees(trie, &under, path, depth + 1);
    }
    array_destroy(trees);
}

void trie_add_sorted(Trie *trie, Program program)
{
    Node path[MOST_DEPTH];
    NodeList trees = {0};
    if (program.count)
        list_trees(trie, program.nodes, program.count, &trees);
    add_trees(trie, &trees, path, 0);
}
