/* Moves in stages. */
#include "cases.h"

#include "support/program.h"

#define GAME "game g\nboard square 8x8\n"

Test(stages, a_chain_goes_on_while_it_can)
{
    use_game("checkers");
    expect_moves("white:man@c3,h2,black:man@d4,f6,d6 w", "c3e5g7 c3e5c7");
    expect_pieces("white:man@c3,black:man@d4,f6,d6 w moves c3e5g7", "white:man@g7,black:man@d6");
}

Test(stages, routes_with_the_same_results_are_one_move)
{
    use_game("checkers");
    expect_perft("white:king@c1,black:man@b2,d2,b4,d4 w", 1, 1);
    expect_pieces("white:king@c1,black:man@b2,d2,b4,d4 w moves c1c1", "white:king@c1");
}

Test(stages, a_man_is_crowned_as_each_game_says)
{
    use_game("checkers");
    expect_moves("white:man@b6,black:man@c7,e7 w", "b6d8k");
    use_game("draughts");
    expect_moves("white:man@b8,black:man@c9,e9 w", "b8d10f8");
    expect_moves("white:man@b8,black:man@c9 w", "b8d10k");
}

Test(stages, a_piece_goes_on_as_its_new_kind)
{
    use_game(GAME "piece egg E\nrule go do move to (0,1), become hen\n"
                  "piece hen H\nthen lay for go do put egg at (1,0)\n");
    expect_moves("white:egg@a1 w", "a1a2h/Eb2");
}

Test(stages, hops_in_a_circle_end_and_are_named_by_a_shortest_route)
{
    use_game(GAME "piece man M\nthen may hop for hop\n"
                  "rule hop each W when (0,1) enemy, (0,2) empty do move to (0,2)\n");
    expect_moves("white:man@a1,black:man@a2,b1,b3,c2,d3 w", "a1a3 a1c1 a1a3c3 a1a3c3e3");
}

Test(stages, a_piece_knows_the_cells_that_it_has_visited)
{
    use_game(GAME "zone box cells a1..b2\npiece man M\nthen go for go\n"
                  "rule go each W when (0,1) in box and not in visited do move to (0,1)\n");
    expect_moves("white:man@a1 w", "a1a2b2b1 a1b1b2a2");
}

Test(stages, a_stage_knows_the_one_before)
{
    use_game(GAME "piece man M\nbetza W\n"
                  "then on each W when (0,-1) last from, (0,1) empty do move to (0,1)\n");
    expect_moves("white:man@a1,black:man@c1 w", "a1a2a3 a1b1");
    expect_equal("white:man@a1 w moves a1a2a3", "white:man@a3 b", true);
}

Test(stages, a_capture_in_a_later_stage_gives_check)
{
    use_game("game g extends chess\npiece knight\nthen may N\n");
    expect_check("white:king@e1,black:knight@e5 w", true);
    expect_check("white:king@e1,black:knight@e4 w", false);
    expect_check("white:king@e1,black:knight@e5,black:pawn@d3,f3 w", false);
}

Test(stages, a_stage_gives_check_only_if_its_victim_may_be_the_royal)
{
    static const struct {
        const char *victim;
        bool checks;
    } cases[] = {{"enemy pawn", false}, {"enemy pawn king", true}, {"not king", false},
                 {"not pawn", true},    {"not friend king", true}, {"not unmoved king", true},
                 {"not empty", true}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char text[256];
        snprintf(text, sizeof text,
                 "game g extends chess\npiece knight\n"
                 "then may shoot each W when (0,1) %s do capture (0,1)\n",
                 cases[i].victim);
        use_game(text);
        expect_check("white:king@d1,black:knight@e4 w", cases[i].checks);
    }
}

Test(stages, a_royal_that_one_stage_changes_and_the_next_captures_is_in_check)
{
    use_game("game g extends chess\npiece knight\n"
             "then may curse each W when (0,1) enemy do become pawn at (0,1)\n"
             "then may shoot for curse each W when (0,1) enemy pawn do capture (0,1)\n");
    expect_check("white:king@d1,black:knight@e4 w", true);
    expect_check("white:king@d1,black:knight@e5 w", false);
}

Test(stages, only_the_whole_move_must_be_legal)
{
    use_game("game g extends chess\npiece knight\n"
             "then shoot each W when (0,1) enemy do capture (0,1)\n");
    expect_moves_from("white:king@a1,white:knight@c3,black:rook@a5 w", "c3",
                      "c3a2 c3a4xa5 c3b5xa5");
}

Test(stages, pieces_that_stages_put_move_and_capture_compose)
{
    use_game(GAME "piece man M\ndrop when here first empty do put\nthen go do move to (0,1)\n"
                  "then push when (1,0) enemy do move (1,0) to (2,0), convert (1,0) to friend\n");
    expect_pieces("black:man@a2,b2,c2 w moves M@a1a2/b2c2", "white:man@a2,c2");
}

Test(stages, pieces_whose_first_stages_are_equal_each_go_on)
{
    use_game("game g\nboard square 4x4\npiece man M\nrule pass do nothing\n"
             "then shoot each W when (0,1) enemy do capture (0,1)\n");
    expect_perft("white:man@a1,d4,black:man@a2,d3 w", 1, 2);
}

Test(stages, other_games_of_chains_can_be_written)
{
    use_game(SOURCE_DIR "/bench/games/fanorona.bg");
    expect_perft("startpos", 3, 724);
    use_game(SOURCE_DIR "/bench/games/turkish.bg");
    expect_perft("startpos", 4, 7538);
    expect_moves("white:king@d1,black:man@b1,g1 w", "d1a1 d1h1");
    use_game(SOURCE_DIR "/bench/games/konane.bg");
    expect_moves("white:stone@a1,black:stone@b1,d1,c2 w", "a1c1 a1c1e1");
}

Test(stages, a_mill_removes_a_man_that_is_in_none_if_it_can)
{
    use_game("morris");
    expect_legal("white:man@a1,d1,g4,b4,black:man@a7,d7,g7,c3 w", "g4g1xc3");
    expect_illegal("white:man@a1,d1,g4,b4,black:man@a7,d7,g7,c3 w", "g4g1xa7");
    expect_outcome("white:man@a1,d1,g4,b4,black:man@a7,d7,g7 w moves g4g1xa7",
                   "two-men, white wins, black loses");
}

Test(stages, a_piece_may_not_gate_out_of_a_pin)
{
    use_game("seirawan");
    expect_moves_from("4k3/8/8/8/8/8/8/rN2K3[H] w B - 0 1", "b1", "");
    expect_legal("4k3/8/8/8/8/8/8/4K2R[H] w K - 0 1", "e1g1 e1g1/H e1g1/Hh1");
    expect_text("startpos moves h2h4 a7a5 h1h2 b8c6/E",
                "rebqkbnr/1ppppppp/2n5/p7/7P/8/PPPPPPPR/RNBQKBN1[HEh] w QBCDFGkqcdfg - 2 3");
}

Test(stages, the_duck_blocks_and_must_move)
{
    use_game("duck");
    expect_legal("startpos moves e2e4/e6", "d7d5/e3");
    expect_illegal("startpos moves e2e4/e6", "e7e5/e3 d7e6/e3 d7d5/e6");
}

Test(stages, marbles_win_by_filling_the_far_point)
{
    use_game("chinese-checkers");
    expect_perft("startpos", 1, 14);
    expect_outcome(
        "white:marble@e13,black:marble@f14,g14,h14,e15,f15,g15,e16,f16,e17 w moves e13e14",
        "arrival, white wins, black loses");
}

Test(stages, a_chain_that_explodes_or_never_ends_is_refused_at_its_line)
{
    scratch_write("wide.bg", GAME "piece man M\nthen may go for go\n"
                                  "rule go each K when (0,1) not in visited do move to (0,1)\n");
    scratch_write("long.bg", GAME "piece man M\nthen go for go\nrule go do give\n");
    expect_refusal(boardgraph("moves", "wide.bg", "--position", "white:man@d4 w"), 2,
                   "wide.bg:4:1: 'then go' goes on too far");
    expect_refusal(boardgraph("moves", "long.bg", "--position", "white:man@d4 w"), 2,
                   "limited to 256 stages");
}

Test(stages, bad_statements_are_refused)
{
    static const char *const cases[][2] = {
        {"then jupm", "no rule named 'jupm'"},
        {"then jump for jupm", "no rule named 'jupm'"},
        {"then may", "a name for the rule"},
        {"then x when here friend 2 ago do nothing", "only as far as the stage before"},
        {"then x when to empty do nothing", "only where a move is being amended"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char text[256];
        snprintf(text, sizeof text, GAME "piece man M\nrule jump betza D\n%s\n", cases[i][0]);
        Run run = boardgraph("moves", scratch_write("bad.bg", text), "--position", "empty");
        expect_refusal(run, 2, cases[i][1]);
        expect_contains(run.err, "bad.bg:5:");
    }
}

Test(stages, explain_follows_each_stage_and_says_where_a_move_goes_wrong)
{
    const char *position = "white:man@c3,black:man@d4,f6 w";
    Run legal = boardgraph("explain", "checkers", "c3e5g7", "--position", position);
    expect_contains(legal.out, "follows the rule jump, then jump");
    expect_contains(legal.out, "capture f6");
    expect_contains(boardgraph("explain", "checkers", "c3e5", "--position", position).out,
                    "the move must go on; try c3e5g7");
    expect_contains(boardgraph("explain", "amazons", "d1d7/a7").out,
                    "after d1d7 it cannot go on that way");
}

Test(stages, equiv_does_not_call_pieces_equal_by_their_first_stages)
{
    expect_refusal(boardgraph("equiv", "square 4x4", "amazons:amazon", "mQ"), 2, "cannot decide");
}

Test(stages, an_interface_gets_a_cell_to_click_for_each_stage)
{
    bg_game *game;
    bg_position *position;
    bg_moves *moves;
    bg_stage stages[BG_MAX_STAGES];
    size_t count;
    cr_assert_eq(bg_game_load("checkers", NULL, &game, NULL), BG_OK);
    cr_assert_eq(bg_position_new(game, "white:man@d4,black:man@e5,g7 w", &position, NULL), BG_OK);
    cr_assert_eq(bg_moves_new(&moves, NULL), BG_OK);
    cr_assert_eq(bg_position_moves(position, moves, NULL), BG_OK);
    cr_assert_eq(bg_move_stages(position, moves, 0, stages, &count, NULL), BG_OK);
    const bg_board *board = bg_game_board(game);
    cr_assert_eq(count, 2);
    cr_expect_str_eq(bg_board_cell_name(board, stages[0].from), "d4");
    cr_expect_str_eq(bg_board_cell_name(board, stages[0].to), "f6");
    cr_expect_str_eq(bg_board_cell_name(board, stages[1].victim), "g7");
    cr_expect_str_eq(bg_board_cell_name(board, stages[1].to), "h8");
    cr_expect_str_eq(stages[1].rule, "jump");
    cr_expect_neq(stages[0].piece.kind, stages[1].piece.kind);
    cr_expect_eq(bg_move_stages(position, moves, 1, stages, &count, NULL), BG_ERROR_ARGUMENT);
    bg_moves_free(moves);
    bg_position_free(position);
    bg_game_free(game);
}
