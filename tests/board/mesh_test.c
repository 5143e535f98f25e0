/* Meshes, and the files that they and ordinary graphs come from. */
#include <stdio.h>

#include "boards.h"

#define MESHES SOURCE_DIR "/tests/data/meshes/"

static bg_board *load(const char *name)
{
    bg_board *board = NULL;
    bg_error error;
    cr_assert_eq(bg_board_load(name, &board, &error), BG_OK, "%s: %s", name, error.cause);
    return board;
}

static bg_board *load_text(const char *label, const char *text)
{
    bg_board *board = NULL;
    bg_error error;
    cr_assert_eq(bg_board_parse(text, label, &board, &error), BG_OK, "%d: %s", error.line,
                 error.cause);
    return board;
}

static int count_moves(const bg_board *board, const char *piece)
{
    bg_game *game = NULL;
    bg_piece_stats stats;
    int kind = 0;
    cr_assert_eq(bg_piece_load(board, piece, &game, &kind, NULL), BG_OK, "%s", piece);
    cr_assert_eq(bg_piece_analyse(game, kind, NULL, NULL, &stats, NULL), BG_OK);
    bg_game_free(game);
    return stats.moves;
}

Test(mesh, mobility_is_as_an_independent_generator_counts_it)
{
    char *lines = strdup(scratch_read(MESHES "mobility.txt"));
    int tried = 0;
    for (char *rest = lines, *line; (line = strsep(&rest, "\n")) && *line; tried++) {
        char name[256];
        const char *own = strsep(&line, "|");
        snprintf(name, sizeof name, "%s%.*s", strstr(own, ".off") ? MESHES : "",
                 (int)strlen(own) - 1, own);
        bg_board *board = load(name);
        cr_expect_eq(bg_board_cell_count(board), strtol(strsep(&line, "|"), NULL, 10), "%s", name);
        cr_expect_eq(count_moves(board, "W"), strtol(strsep(&line, "|"), NULL, 10), "%s", name);
        cr_expect_eq(count_moves(board, "R"), strtol(line, NULL, 10), "%s", name);
        bg_board_free(board);
    }
    cr_expect_eq(tried, 8);
    free(lines);
}

/* Frees both. */
static void expect_same_moves(bg_board *mesh, bg_board *lattice)
{
    static const char *const pieces[] = {"W", "F", "D", "N", "A", "H",  "C",
                                         "Z", "G", "R", "B", "K", "NN", "afsW"};
    cr_expect_eq(bg_board_cell_count(mesh), bg_board_cell_count(lattice));
    for (size_t i = 0; i < COUNT_OF(pieces) - (bg_board_lattice(mesh) != bg_board_lattice(lattice));
         i++)
        cr_expect_eq(count_moves(mesh, pieces[i]), count_moves(lattice, pieces[i]), "%s on %s",
                     pieces[i], bg_board_name(lattice));
    bg_board_free(mesh);
    bg_board_free(lattice);
}

/* A wall of bricks that are `span` squares wide, whose rows are staggered if that is 2. It is
 * joined both ways if `wraps`, and lacks each brick whose bit is in `gaps`. */
static bg_board *wall(int span, int width, int height, bool wraps, uint64_t gaps)
{
    bg_builder *builder = bg_builder_new("wall", BG_LATTICE_SQUARE);
    const int columns = span * width + (wraps ? 0 : span), rows = height + !wraps;
    for (int i = 0; i < columns * rows; i++)
        bg_builder_corner(builder, i % columns, (i - i % columns) / (double)columns, 0);
    for (int brick = 0; brick < width * height; brick++) {
        const int y = brick / width, left = span * (brick % width) + (span - 1) * (y % 2);
        int corners[6];
        for (int i = 0; i <= span; i++) {
            corners[i] = y * columns + (left + i) % columns;
            corners[2 * span + 1 - i] = (y + 1) % rows * columns + (left + i) % columns;
        }
        if (!(gaps >> brick & 1))
            bg_builder_face(builder, corners, 2 * (size_t)span + 2, NULL);
    }
    bg_board *board = NULL;
    cr_assert_eq(bg_builder_finish(builder, &board, NULL), BG_OK);
    return board;
}

Test(mesh, a_flat_patch_gives_every_atom_the_moves_of_its_lattice)
{
    expect_same_moves(load(MESHES "squares.off"), load("square 6x7"));
    expect_same_moves(wall(1, 6, 5, false, 1 << 8), load_text("a", "board square 6x5\n hole c2"));
    expect_same_moves(wall(1, 6, 5, false, 1 | 1 << 7),
                      load_text("a", "board square 6x5\n hole a1 b2"));
    expect_same_moves(wall(2, 5, 6, false, 0), load("hex 6x5"));
    expect_same_moves(load("tiling 6x3x4"), load("hex 5"));
}

Test(mesh, the_rules_of_any_mesh_agree_with_the_lattices_on_a_torus)
{
    bg_board *squares = wall(1, 7, 6, true, 0), *hexagons = wall(2, 7, 8, true, 0);
    cr_expect(bg_board_form(squares) == BG_FORM_MESH && bg_board_form(hexagons) == BG_FORM_MESH);
    expect_same_moves(squares, load("torus 7x6"));
    expect_same_moves(hexagons, load("hex-torus 8x7"));
}

Test(mesh, tilings_have_the_shapes_and_symmetries_of_their_solids)
{
    static const struct {
        const char *name, *surface;
        int cells, symmetries;
    } cases[] = {
        {"tiling 3x3x9", "sphere", 4, 24},   {"tiling 3x4x9", "sphere", 8, 48},
        {"tiling 3x5x9", "sphere", 20, 120}, {"tiling 5x3x9", "sphere", 12, 120},
        {"tiling 3x6x3", "disc", 19, 6},     {"tiling 5x4x3", "disc", 61, 10},
        {"tiling 7x3x3", "disc", 85, 14},    {"triangle 5", "disc", 25, 6},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        bg_board *board = load(cases[i].name);
        bg_board_stats stats;
        cr_assert_eq(bg_board_analyse(board, NULL, NULL, &stats, NULL), BG_OK);
        cr_expect_str_eq(stats.surface, cases[i].surface);
        cr_expect_eq(stats.cells, cases[i].cells, "%s", cases[i].name);
        cr_expect_eq(stats.symmetries, cases[i].symmetries, "%s", cases[i].name);
        bg_board_free(board);
    }
}

Test(mesh, forward_on_triangles_is_up_the_picture)
{
    expect_output(boardgraph("reach", "triangle 4", "fW", "b1"), "b2\n");
    expect_output(boardgraph("reach", "triangle 4", "fW", "c1"), "b1 d1\n");
    expect_output(boardgraph("reach", "triangle 4", "fF", "c1"), "c2\n");
    const bg_board *board = parse("board triangle 4");
    cr_expect_eq(board_rank(board, 0, cell_named(board, "c2"), false), 2);
    cr_expect_eq(board_rank(board, 1, cell_named(board, "d2"), false), 3);
}

Test(mesh, an_amendment_sees_every_neighbour_of_a_cell)
{
    scratch_write("g.bg", "game g\nboard tiling 7x3x1\npiece man M\n betza mW\n"
                          " also blast each W when to+(0,1) enemy do capture to+(0,1)\n");
    const Run run =
        boardgraph("show", "g.bg", "--position", "white:man@b1,black:man@b2..b7 w moves b1a1");
    expect_contains(run.out, "position: white:man@a1 b");
}

Test(mesh, the_sphere_crosses_each_pole_to_the_file_opposite)
{
    const bg_board *board = parse("board sphere 8x8");
    expect_leads(board, "a8", 0, 1, "e8 south mirrored");
    expect_leads(board, "h1", 0, -2, "d2 south mirrored");
    expect_bad_board("board sphere 5x4", 1, "must be even");
}

Test(mesh, real_obj_files_load)
{
    bg_board *board =
        load_text("t.OBJ", "# caf\xE9\r\nmtllib t.mtl\r\no T\r\nv\t1 1 1\r\nv -1 -1 1 1.0\r\n"
                           "v -1 1 -1\r\nv 1.0e0 -1 -1 0.5 0.5 0.5\r\nvt 0 0\r\nvn 0 0 1\r\n"
                           "s off\r\nf 1/1/1 2/1/1 3/1/1\r\nf 1//1 2//1 4//1\r\n"
                           "f -4 -2 \\\r\n -1\r\nf 2/1 4/1 3/1");
    bg_board_stats stats;
    cr_assert_eq(bg_board_analyse(board, NULL, NULL, &stats, NULL), BG_OK);
    cr_expect_str_eq(stats.surface, "sphere");
    bg_board_free(board);
}

static void expect_bad_file(const char *name, const char *text, const char *message)
{
    expect_refusal(boardgraph("stats", scratch_write(name, text)), 2, message);
}

#define CORNERS "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nv 1 1 1\n"

Test(mesh, bad_meshes_are_refused_at_their_line)
{
    expect_bad_file("a.obj", CORNERS "f 1 2 3\nf 1 2 4\nf 2 1 5\n",
                    "a.obj:8:3: the mesh is no surface: faces 1, 2 and 3 share one edge");
    expect_bad_file("a.obj", CORNERS "f 1 2 3\nf 1 4 5\n",
                    "a.obj:7:3: the mesh is no surface: faces 1 and 2 touch at a corner");
    expect_bad_file("a.obj", CORNERS "f 1 2 1\n",
                    "a.obj:6:3: the mesh is no surface: face 1 has one corner twice");
    expect_bad_file("a.obj", CORNERS "f 1 2 6\n", "a.obj:6:7: there is no corner 6");
    expect_bad_file("a.obj", CORNERS "f 1 2\n", "a.obj:6:3: a face has from 3");
    expect_bad_file("a.obj", CORNERS, "the mesh has no faces");
    expect_bad_file("a.obj", "v 0 nan 0\n", "a.obj:1:5: expected a number");
    expect_bad_file("a.obj", CORNERS "surf 0 1\n", "a.obj:6:1: 'surf' has no place");
    expect_bad_file("a.off", "OFF\n3 2 0\n0 0 0\n1 0 0\n0 1 0\n3 0 1 2\n", "1 of its 2 faces");
    expect_bad_file("a.off", "OFF 3 1\n0 0 0\n1 0 0\n0 1 0\n3 0 1 3\n",
                    "a.off:5:7: a corner's number must be from 0 to 2");
    expect_bad_file("a.edges", "a b\nc\n", "a.edges:2:1: expected the names");
    expect_bad_file("a.edges", "a b c\n", "a.edges:1:5: an edge has two points");
    expect_refusal(boardgraph("stats", "tiling 7x3x99"), 2, "over the limit");
    expect_bad_board("board tiling 2x5x1", 1, "from 3 to 256");
    expect_bad_board("board triangle 3\n patch square 2x2", 2, "'patch' has no meaning on a mesh");
    expect_bad_board("board square 2x2\n patch triangle 2", 2, "a mesh is a whole board");
}

Test(mesh, a_mesh_in_place_of_a_game_is_called_a_board)
{
    expect_refusal(boardgraph("moves", scratch_write("a.obj", CORNERS "f 1 2 3\n")), 2,
                   "a.obj:1:1: this file defines no game: it is a board");
}

Test(graph, any_ids_become_names)
{
    scratch_write(
        "g.graphml",
        "<?xml version='1.0' encoding='ISO-8859-1'?><graphml><graph edgedefault='undirected'>"
        "<node id='(0, 1)'/><node id='[0, 1]'/><node id='Z\xFCrich'/><node id='it&#x2019;s'/>"
        "<edge source='(0, 1)' target='[0, 1]'/><edge source='Z\xFCrich' target='(0, 1)'/>"
        "<edge source='(0, 1)' target='it&#x2019;s'/><edge source='[0, 1]' target='(0, 1)'/>"
        "<edge source='(0, 1)' target='(0, 1)'/></graph></graphml>");
    expect_output(boardgraph("reach", "g.graphml", "R", "_0__1_"), "Zürich _0__1__2 it_s\n");
    expect_output(
        run_shell("sed s/ISO-8859-1/UTF-16/ g.graphml | iconv -f latin1 -t UTF-16 >u.graphml && "
                  "boardgraph reach u.graphml W it_s"),
        "_0__1_\n");
}

Test(graph, edge_lists_come_in_several_styles)
{
    static const char *const files[][2] = {
        {"g.edgelist", "a b {'weight': 1, 'c': 2}\nb New_York {}\n"},
        {"g.csv", "Source,Target,Type\r\na,b,Undirected\r\n\"b\",New York,Undirected\r\n"},
        {"h.csv", "from;to;km\na;b;1,5\n;;\nNew York;b;2\n"},
        {"g.txt", "# a comment\na\tb\t0.5\nNew_York b\n"},
        {"g.tsv", "New York\tb\t1,5\nb\t\ta\n"},
        {"tabs.csv", "\uFEFFsource\ttarget\tweight\rNew York\tb\t1\rb\ta\t\r"},
        {"commas.txt", "a,b # the first\nb,New York,\n"},
        {"pandas.csv", ",source,target\n0,a,b\n1,b,New York\n"},
        {"r.csv", "\"\",\"from\",\"to\"\n\"1\",\"a\",\"b\"\n\"2\",\"b\",\"New York\"\n"},
        {"order.csv", "weight,node2,node1\n1,a,b\n2,b,New York\n"},
        {"quotes.csv", "\"New,York\";b\na;b\n\"x \"\"y\"\";z\";a\n"},
        {"g.edges", "% a comment\na b #first\n\"New York\" b 1,5\n"},
    };
    for (size_t i = 0; i < COUNT_OF(files); i++)
        expect_output(boardgraph("reach", scratch_write(files[i][0], files[i][1]), "W", "b"),
                      "New_York a\n");
}

Test(graph, names_that_differ_stay_apart)
{
    scratch_write("rooms.csv", "hall,Room #1\nhall,Room #2\n");
    expect_output(boardgraph("reach", "rooms.csv", "W", "hall"), "Room__1 Room__2\n");
    scratch_write("latin.csv", "a,B\xE4r\na,B\xF6r\n");
    expect_output(boardgraph("reach", "latin.csv", "W", "a"), "B_r B_r_3\n");
}

Test(graph, what_is_no_list_of_edges_is_refused)
{
    expect_bad_file("matrix.edges", "0 1 1 0\n1 0 0 1\n", "matrix.edges:1:7: an edge has two");
    expect_bad_file("a.csv", "a,b,road\n", "more columns need a heading");
    expect_bad_file("a.edges", "New York Boston\n", "put a name with spaces in quotes");
    expect_bad_file("a.csv", "a,\"b\nc\",d\n", "a.csv:1:1: a quote on this line is not closed");
    expect_refusal(run_shell("echo a,b | iconv -t UTF-16 >u.csv && boardgraph stats u.csv"), 2,
                   "u.csv:1:1: this is UTF-16");
}

Test(graph, a_definition_in_a_txt_file_is_no_list_of_edges)
{
    scratch_write("d.txt", "about Small\nboard\ttwin\n");
    expect_output(boardgraph("reach", "d.txt", "W", "Aa1"), "Aa2 Ab1\n");
}

Test(graph, a_lattice_survives_the_labels_that_other_programs_write)
{
    expect_output(
        run_shell("boardgraph export 'torus 3x3' | sed 's|\"x\">1<|\"x\">1.37<|; "
                  "s|\"forward1\">north<|\"forward1\">None<|; s|=\"a1\"|=\"\u201Ca1\u201D\"|g' "
                  ">t.graphml && boardgraph reach t.graphml fW a1"),
        "a2\n");
}

Test(limits, a_board_far_too_large_for_a_game_is_refused_before_it_is_built)
{
    expect_refusal(boardgraph("moves", "chess", "--board", "torus 1400x1400"), 2, "has far more");
    scratch_write("big.bg", "game big\nboard tiling 7x3x12\n");
    expect_refusal(boardgraph("moves", "big.bg"), 2, "big.bg:2:14: a board with a game on it");
    scratch_write("holed.bg", "game holed\nboard square 200x200\n hole a2..gr200\npiece man M\n");
    expect_output(boardgraph("moves", "holed.bg", "--position", "empty"), "");
}

Test(names, a_size_without_its_space_gets_a_hint)
{
    expect_refusal(boardgraph("stats", "moebius8x8"), 2, "did you mean 'moebius 8x8'?");
    expect_refusal(boardgraph("moves", "chess", "--board", "8x8"), 2, "did you mean 'square 8x8'?");
}
