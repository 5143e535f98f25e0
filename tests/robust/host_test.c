/* A program that uses igraph itself. */
#include <criterion/criterion.h>

#include "board/network.h"
#include "boardgraph-igraph.h"

static int host_calls;

static void on_error(const char *reason, const char *file, int line, igraph_error_t code)
{
    (void)reason, (void)file, (void)line, (void)code;
    host_calls++;
}

static void on_warning(const char *reason, const char *file, int line)
{
    on_error(reason, file, line, IGRAPH_SUCCESS);
}

static igraph_error_t on_progress(const char *message, igraph_real_t percent, void *data)
{
    (void)message, (void)percent, (void)data;
    host_calls++;
    return IGRAPH_INTERRUPTED;
}

Test(host, its_igraph_handlers_survive_and_are_not_called)
{
    igraph_set_error_handler(on_error);
    igraph_set_warning_handler(on_warning);
    igraph_set_progress_handler(on_progress);
    igraph_set_attribute_table(&igraph_cattribute_table);
    bg_board *board = NULL;
    bg_board_stats stats;
    cr_assert_eq(bg_board_load("omega", &board, NULL), BG_OK);
    cr_assert_eq(bg_board_analyse(board, NULL, NULL, &stats, NULL), BG_OK);
    bg_board_free(board);
    cr_expect_eq(host_calls, 0);
    cr_expect(igraph_set_error_handler(NULL) == on_error);
    cr_expect(igraph_set_warning_handler(NULL) == on_warning);
    cr_expect(igraph_set_progress_handler(NULL) == on_progress);
    cr_expect(igraph_set_attribute_table(NULL) == &igraph_cattribute_table);
}

static void release(int *releases)
{
    ++*releases;
}

static bool stop_inside_igraph(size_t done, size_t total, void *data)
{
    (void)done, (void)total;
    return IGRAPH_FINALLY_STACK_SIZE() == *(int *)data;
}

Test(host, its_temporary_objects_survive_a_failed_or_cancelled_call)
{
    int releases = 0, count = 0, held = 1;
    IGRAPH_FINALLY(release, &releases);
    Network network = {.node_count = 2};
    network_link(&network, -1, 0);
    cr_expect_eq(network_components(&network, NULL, &count, NULL), BG_ERROR_LIMIT);
    network_destroy(&network);
    bg_board *board = NULL;
    bg_board_stats stats;
    cr_assert_eq(bg_board_load("torus 4x4", &board, NULL), BG_OK);
    cr_expect_eq(bg_board_analyse(board, stop_inside_igraph, &held, &stats, NULL),
                 BG_ERROR_CANCELLED);
    bg_board_free(board);
    cr_expect_eq(releases, 0);
    cr_assert_eq(IGRAPH_FINALLY_STACK_SIZE(), held);
    IGRAPH_FINALLY_FREE();
    cr_expect_eq(releases, 1, "the host is left on another level than its own");
}
