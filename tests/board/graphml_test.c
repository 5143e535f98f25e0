/* Boards on their way through GraphML, and into igraph. */
#include <stdio.h>

#include "boardgraph-igraph.h"
#include "boards.h"

static char *exported(const bg_board *board)
{
    char *text = NULL;
    cr_assert_eq(bg_board_export(board, BG_GRAPHML, &text, NULL), BG_OK);
    return text;
}

static const char *from_first_node(const char *text)
{
    return strstr(text, "<node");
}

Test(graphml, every_board_comes_back_the_same)
{
    for (const char *const *text = sample_boards; *text; text++) {
        const bg_board *board = parse(*text);
        char *first = exported(board);
        const bg_board *loaded = parse(first);
        char *second = exported(loaded);
        expect_same_board(board, loaded);
        cr_expect_str_eq(from_first_node(first), from_first_node(second));
        bg_text_free(first);
        bg_text_free(second);
    }
}

/* igraph gives keys and nodes ids of its own, and writes every number as a double. */
static const char *rewritten_by_igraph(const bg_board *board, bool with_places)
{
    char *text = exported(board);
    FILE *file = fmemopen(text, strlen(text), "r");
    igraph_t graph;
    igraph_set_attribute_table(&igraph_cattribute_table);
    cr_assert_eq(igraph_read_graph_graphml(&graph, file, 0), IGRAPH_SUCCESS);
    fclose(file);
    bg_text_free(text);
    const char *const places[] = {"patch", "x", "y"};
    for (size_t i = 0; !with_places && i < COUNT_OF(places); i++)
        igraph_cattribute_remove_v(&graph, places[i]);
    static char written[1 << 18];
    file = fmemopen(written, sizeof written, "w");
    cr_assert_eq(igraph_write_graph_graphml(&graph, file, true), IGRAPH_SUCCESS);
    fclose(file);
    igraph_destroy(&graph);
    return written;
}

Test(graphml, a_file_that_igraph_rewrote_loads_with_or_without_coordinates)
{
    const char *const texts[] = {"board klein 4x3\n hole b2", "board cube 2",
                                 "board hex-moebius 3x2"};
    for (size_t i = 0; i < 2 * COUNT_OF(texts); i++) {
        const bg_board *board = parse(texts[i / 2]);
        expect_same_board(board, parse(rewritten_by_igraph(board, i % 2)));
    }
    const bg_board *torus = parse(rewritten_by_igraph(parse("board torus 5x3"), false));
    cr_expect(board_is_grid(torus) && vector_equal(board_extent(torus), (Vector){5, 3, 1}));
}

/* The body starts on line 2. */
#define DOCUMENT(body)                                                                             \
    "<graphml><key id='l' attr.name='lattice'/><key id='d' attr.name='direction'/>"                \
    "<key id='t' attr.name='turn'/><key id='n' attr.name='name'/><key id='x' attr.name='x'/>"      \
    "<graph edgedefault='directed'><data key='l'>square</data><node id='p'/><node id='q'/>\n" body \
    "</graph></graphml>"
#define EDGE(from, to, direction, turn)                                                            \
    "<edge source='" from "' target='" to "'><data key='d'>" direction                             \
    "</data><data key='t'>" turn "</data></edge>\n"
#define THERE EDGE("p", "q", "east", "north")

Test(graphml, a_board_needs_only_its_lattice_and_its_steps)
{
    const bg_board *board =
        parse(DOCUMENT(EDGE("p", "q", "east", "east") EDGE("q", "p", "north", "west")));
    expect_leads(board, "p", 1, 0, "q east");
}

Test(graphml, missing_and_wrong_labels_are_refused_with_their_cells)
{
    expect_bad_board(DOCUMENT(THERE EDGE("q", "p", "", "north")), 3,
                     "the edge from q to p: its 'direction' label is missing");
    expect_bad_board(DOCUMENT(EDGE("p", "q", "east", " ")), 2,
                     "from p to q: its 'turn' label is missing");
    expect_bad_board(DOCUMENT(EDGE("p", "q", "eest", "north")), 2, "did you mean 'east'?");
    expect_bad_board(DOCUMENT(EDGE("p", "r", "east", "north")), 2, "there is no node 'r'");
    expect_bad_board(DOCUMENT(THERE), 1,
                     "the cell q: an edge comes from p, but there is no edge west");
    expect_bad_board(DOCUMENT(THERE THERE), 3, "given twice");
    expect_bad_board(DOCUMENT(THERE EDGE("q", "p", "west", "south mirrored")), 3, "does not undo");
    expect_bad_board(DOCUMENT(THERE EDGE("p", "p", "east", "north")), 3,
                     "east edge of p is joined twice");
    expect_bad_board(DOCUMENT("<node id='r'><data key='n'>p</data></node>"), 2,
                     "two cells are named 'p'");
    expect_bad_board(DOCUMENT("<node id='p'><data key='n'>r</data></node>"), 2, "same id");
    expect_bad_board(DOCUMENT("<node id='r'><data key='x'>1</data></node>"), 2, "give all or none");
    expect_bad_board(DOCUMENT("<node id='r'><data key='x'>one</data></node>"), 2, "whole number");
    expect_bad_board(DOCUMENT("<node id='r'><data key='k'/></node>"), 2, "no <key> declares 'k'");
    expect_bad_board(DOCUMENT("<node id='r'>"), 2, "malformed XML");
    expect_bad_board("<graphml><key id='d' attr.name='direction'/><key id='t' attr.name='turn'/>\n"
                     "<graph><node id='p'/><node id='q'/>" THERE "</graph></graphml>",
                     2, "'lattice' label is missing");
    expect_bad_board(DOCUMENT("<edge source='p' target='q' directed='false'/>"), 2,
                     "must be directed");
    expect_bad_board("<svg/>", 1, "no GraphML");
}

static void host_handler(const char *reason, const char *file, int line, igraph_error_t code)
{
    cr_assert_fail("%s:%d: %s (%d)", file, line, reason, code);
}

Test(graphml, the_host_gets_a_labelled_copy_and_keeps_its_handlers)
{
    igraph_set_error_handler(host_handler);
    igraph_set_attribute_table(&igraph_cattribute_table);
    const bg_board *board = parse("board moebius 3x2\n hole b1");
    igraph_t graph;
    igraph_vector_int_t directions, turns;
    igraph_vector_int_init(&directions, 0);
    igraph_vector_int_init(&turns, 0);
    cr_assert_eq(bg_board_igraph(board, &graph, &directions, &turns, NULL), BG_OK);
    cr_expect_eq(igraph_vcount(&graph), 6);
    cr_expect_eq(igraph_ecount(&graph), 18);
    cr_expect_eq(IGRAPH_FROM(&graph, 2), cell_named(board, "a1"));
    cr_expect_eq(IGRAPH_TO(&graph, 2), cell_named(board, "c2"));
    cr_expect_eq(VECTOR(directions)[2], 3);
    cr_expect_str_eq(bg_board_frame_name(board, (int)VECTOR(turns)[2]), "south mirrored");
    cr_expect_eq(SETVAN(&graph, "weight", 0, 1), IGRAPH_SUCCESS);
    igraph_destroy(&graph);
    igraph_vector_int_destroy(&directions);
    igraph_vector_int_destroy(&turns);
    cr_expect(igraph_set_error_handler(NULL) == host_handler);
}
