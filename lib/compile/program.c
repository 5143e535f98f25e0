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
