#include <stdio.h>

#include "../support/program.h"
#include "base/memory.h"
#include "boardgraph.h"
#include "elements.h"

#define OK(call) cr_assert_eq(call, BG_OK)

static void expect_signs_to_match_moves(bg_position *position, bg_moves *moves, bg_cell from)
{
    const bg_game *game = bg_position_game(position);
    const bg_board *board = bg_game_board(game);
    const bg_draw_options options = {.from = bg_board_cell_name(board, from)};
    char *svg = NULL;
    OK(bg_position_draw(position, &options, &svg, NULL));
    OK(bg_position_moves_from(position, from, moves, NULL));
    const char *marked = svg_values(svg, "quiet capture", "data-cell");
    for (bg_cell cell = 0; cell < bg_board_cell_count(board); cell++) {
        bool reached = false;
        for (size_t i = 0; i < bg_moves_count(moves); i++)
            reached |= bg_move_to(moves, i) == cell;
        if (has_word(marked, bg_board_cell_name(board, cell)) != reached)
            cr_assert_fail("%s: %s from %s", bg_game_name(game), bg_board_cell_name(board, cell),
                           options.from);
    }
    if (bg_board_lattice(board) != BG_LATTICE_CUBIC)
        cr_assert(!*svg_values(svg, "line", "stroke-dasharray"), "%s: a line from %s is lost",
                  bg_game_name(game), options.from);
    bg_text_free(svg);
}

/* Along a random game, checks every fifth mover. Gives how many that was. */
static int check_signs_along_a_game(bg_position *position, bg_moves *moves)
{
    int checked = 0;
    for (uint64_t ply = 0; ply < 50; ply++) {
        OK(bg_position_moves(position, moves, NULL));
        if (!bg_moves_count(moves))
            break;
        const size_t choice = hash_mix(1, ply) % bg_moves_count(moves);
        const bg_cell from = bg_move_from(moves, choice);
        if (ply % 5 == 0 && from != BG_NONE) {
            expect_signs_to_match_moves(position, moves, from);
            OK(bg_position_moves(position, moves, NULL));
            checked++;
        }
        OK(bg_position_make(position, moves, choice, NULL));
    }
    return checked;
}

Test(draw, marked_cells_are_exactly_the_legal_moves_in_every_game)
{
    bg_moves *moves = NULL;
    int checked = 0;
    OK(bg_moves_new(&moves, NULL));
    for (int i = 0; bg_builtin_game(i); i++) {
        bg_game *game = NULL;
        bg_position *position = NULL;
        OK(bg_game_load(bg_builtin_game(i), NULL, &game, NULL));
        OK(bg_position_new(game, NULL, &position, NULL));
        checked += check_signs_along_a_game(position, moves);
        bg_position_free(position);
        bg_game_free(game);
    }
    bg_moves_free(moves);
    cr_assert_gt(checked, 300);
}

Test(draw, a_bishop_is_followed_through_a_twisted_seam)
{
    const char *svg = picture(boardgraph("draw", "chess", "--board", "moebius 8x8", "--position",
                                         "white:bishop@d2 black:rook@f1 w", "--from", "d2"));
    expect_cells(svg, "quiet", "b1 c1 e1 a2 g2 c3 e3 h3 b4 f4 a5 g5 h6");
    expect_cells(svg, "capture", "f1");
    const char *lines = svg_values(svg, "line", "d");
    expect_contains(lines, "L0 300M800 500");
    expect_contains(lines, "L800 200M0 600");
}

Test(draw, lines_are_followed_on_every_surface)
{
    static const char *const cases[][3] = {
        {"projective 5x6", "Q", "b2"},   {"klein 5x4", "NN", "b2"},     {"cube 3", "QNN", "Fa2"},
        {"hex-moebius 5x5", "QN", "b2"}, {"hex-torus 6x4", "QN", "a1"}, {"circular", "QN", "b1"},
        {"three-player", "QN", "c3"},    {"omega", "BN", "w1"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char game[160], position[32];
        snprintf(game, sizeof game, "game g\nboard %s\npiece p\nbetza %s\n", cases[i][0],
                 cases[i][1]);
        snprintf(position, sizeof position, "white:p@%s w", cases[i][2]);
        const char *svg = picture(boardgraph("draw", scratch_write("g.bg", game), "--position",
                                             position, "--from", cases[i][2]));
        cr_expect(*svg_values(svg, "line", "d"), "%s", cases[i][0]);
        cr_expect(!*svg_values(svg, "line", "stroke-dasharray"), "%s", cases[i][0]);
    }
}

Test(draw, a_lame_leap_is_drawn_through_the_cell_that_could_block_it)
{
    const char *svg = picture(
        boardgraph("draw", "fairy", "--position", "white:mao@a1 white:pawn@b1 w", "--from", "a1"));
    cr_expect_str_eq(svg_values(svg, "line", "d"), "M50 750L50 700L50 650L100 600L150 550");
}

Test(draw, a_chain_of_jumps_is_drawn_stage_by_stage)
{
    const char *svg = picture(boardgraph("draw", "checkers", "--position",
                                         "white:man@c1 black:man@d2,d4 w", "--from", "c1"));
    expect_cells(svg, "capture", "c5");
    cr_expect_str_eq(svg_values(svg, "line", "d"),
                     "M250 750L300 700L400 600L450 550L400 500L300 400L250 350");
}

Test(draw, a_pinned_piece_has_only_its_legal_moves_marked)
{
    const char *svg = picture(
        boardgraph("draw", "chess", "--position", "4k3/8/8/8/4r3/8/4R3/4K3 w", "--from", "e2"));
    expect_cells(svg, "quiet", "e3");
    expect_cells(svg, "capture", "e4");
}

Test(draw, side_effects_have_signs_of_their_own)
{
    const char *svg = picture(boardgraph("draw", "chess", "--position",
                                         "startpos moves e2e4 a7a6 e4e5 d7d5", "--from", "e5"));
    expect_cells(svg, "quiet", "e6");
    expect_cells(svg, "capture", "d6");
    expect_cells(svg, "taken", "d5");
    svg = picture(
        boardgraph("draw", "chess", "--position", "4k3/8/8/8/8/8/8/4K2R w K", "--from", "e1"));
    expect_cells(svg, "changed", "f1 h1");
}

Test(draw, a_piece_that_waits_for_its_turn_gets_a_warning)
{
    const Run run = boardgraph("draw", "chess", "--from", "e7");
    expect_cells(picture(run), "quiet capture", "");
    expect_contains(run.err, "it is white's move");
}

Test(draw, heat_is_mobility_or_distance)
{
    const char *svg = picture(boardgraph("draw", "square 3x3", "--heat", "K"));
    cr_expect_str_eq(svg_values(svg, "heat", "data-value"), "3 5 3 5 8 5 3 5 3");
    svg = picture(boardgraph("draw", "square 3x3", "--heat", "chess:knight", "--from", "a1"));
    cr_expect_str_eq(svg_values(svg, "heat", "data-value"), "0 3 2 3  1 2 1 4");
}

Test(draw, zones_and_forward_arrows_get_a_small_board_each)
{
    scratch_write("g.bg", "game g\nboard square 1x3\nzone home rank 1\npiece p P\nbetza W\n");
    const char *svg =
        picture(boardgraph("draw", "g.bg", "--position", "empty", "--zones", "--forward"));
    cr_expect_str_eq(svg_values(svg, "zone forward", "data-name"), "home white black");
    expect_cells(svg, "zone", "a1 a3");
    const char *arrows = svg_values(svg, "forward", "d");
    expect_contains(arrows, "M38 208L78 250"); /* White's on a1: its tip is up, its barb right */
    expect_contains(arrows, "M62 292L22 250");
}

/* The first point of an arrowhead is its tip. */
Test(draw, seam_arrows_run_opposite_ways_across_a_twist)
{
    const char *plain = svg_values(picture(boardgraph("draw", "cylinder 3x3")), "seam", "d");
    expect_contains(plain, "M-5 235L");
    expect_contains(plain, "M305 235L");
    const char *twisted = svg_values(picture(boardgraph("draw", "moebius 3x3")), "seam", "d");
    expect_contains(twisted, "M-5 235L");
    expect_contains(twisted, "M305 265L");
}

Test(draw, every_built_in_board_and_topology_names_its_cells)
{
    for (int i = 0; bg_builtin_board(i); i++)
        cr_expect(*svg_values(picture(boardgraph("draw", bg_builtin_board(i), "--forward")),
                              "names", "font-size"));
    expect_contains(svg_words(picture(boardgraph("draw", "cube 2"))), "Ub2");
    expect_contains(svg_words(picture(boardgraph("draw", "box 2x2x7"))), "Gb2");
    expect_contains(svg_words(picture(boardgraph("draw", "hex 1"))), "a1");
}

Test(draw, sides_and_kinds_look_different)
{
    scratch_write("g.bg", "game g\nboard square 4x1\nsides red north south\npiece knight N\n"
                          "piece horse H\npiece wyvern\npiece wombat\n");
    const char *svg =
        picture(boardgraph("draw", "g.bg", "--position",
                           "red:knight@a1 north:horse@b1 south:wyvern@c1 neutral:wombat@d1 red"));
    cr_expect_str_eq(svg_values(svg, "piece", "xlink:href"), "#bg-knight #bg-knight");
    static const char *const fills[] = {"#d6362b", "#fffdf7", "#37322e", "#c3a1ec"};
    for (size_t i = 0; i < COUNT_OF(fills); i++)
        cr_expect_eq(occurrences(svg_values(svg, "piece", "fill"), fills[i]), 1);
    static const char *const tags[] = {">H<", ">W3<", ">W4<"};
    for (size_t i = 0; i < COUNT_OF(tags); i++)
        cr_expect_eq(occurrences(svg, tags[i]), 2, "%s is on the board and in the key", tags[i]);
}

Test(draw, hands_are_shown)
{
    const char *words = svg_words(
        picture(boardgraph("draw", "crazyhouse", "--position", "4k3/8/8/8/8/8/8/4K3[NNNp] w")));
    expect_contains(words, "white holds\n×3");
    expect_contains(words, "black holds\n×1");
}

Test(draw, hostile_names_stay_text)
{
    scratch_write("g.bg", "game <script>&\"'\nboard square 2x2\nsides <g> &lt\n"
                          "zone <!-- rank 1\npiece \"><a>&amp\nbetza W\n");
    const char *svg = picture(boardgraph("draw", "g.bg", "--position", "<g>:\"><a>&amp@a1 <g>",
                                         "--from", "a1", "--zones", "--forward"));
    cr_expect_str_eq(svg_values(svg, "piece", "data-kind"), "\"><a>&amp");
    cr_expect_str_eq(svg_values(svg, "zone forward", "data-name"), "<!-- <g> &lt");
    expect_contains(svg_words(svg), "<script>&\"'");
    const char *file = scratch_write("<b>\t&.bg", "board square 2x2\n");
    expect_contains(svg_words(picture(boardgraph("draw", file))), "<b>?&.bg");
}

Test(draw, what_cannot_be_drawn_is_refused_by_name)
{
    expect_refusal(boardgraph("draw", "chess", "--from", "e4"), 2, "no piece stands on e4");
    expect_refusal(boardgraph("draw", "chess", "--from", "z9"), 2, "unknown cell 'z9'");
    expect_refusal(boardgraph("draw", "hex 3", "--zones"), 2, "has no zones");
    expect_refusal(boardgraph("draw", "hex 3", "--from", "a1"), 2, "has no piece");
    expect_refusal(boardgraph("draw", "chess", "--heat", "N", "--position", "empty"), 2,
                   "--position");
    expect_refusal(boardgraph("draw", "chess", "--heat", "chess:knigt"), 2, "'knight'");
}

Test(draw, a_failed_picture_leaves_the_older_file)
{
    scratch_write("old.svg", "older");
    expect_refusal(boardgraph("draw", "chess", "--from", "e4", "-o", "old.svg"), 2, "e4");
    expect_refusal(run_shell("trap '' XFSZ; ulimit -f 1; boardgraph draw chess -o old.svg"), 2,
                   "cannot write 'old.svg'");
    expect_output(run_shell("cat old.svg*"), "older");
}

Test(draw, one_script_redraws_the_gallery)
{
    expect_output(run_shell("pictures='" SOURCE_DIR "/docs/pictures'; mkdir new &&"
                            "BOARDGRAPH=boardgraph \"$pictures/redraw\" new && cd new &&"
                            "cmp moebius-bishop.svg \"$pictures/moebius-bishop.svg\" &&"
                            "test \"$(ls)\" = \"$(cd \"$pictures\" && ls -- *.svg)\""),
                  "");
}
