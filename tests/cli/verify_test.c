/* verify, and the reading of suites. */
#include "support/program.h"

static Run verify(const char *suite)
{
    return boardgraph("verify", "chess", scratch_write("s.epd", suite));
}

Test(verify, passes_a_true_suite_whose_lines_name_their_boards)
{
    expect_output(verify("# A king in the corner\n"
                         "white:king@a1 w ;D1 3 ;moves a1b2 a1a2 a1b1\n"
                         "torus 8x8 | white:king@a1 w ;D1 8\n"
                         "cylinder 8x8 | white:king@a1 w ;D1 5\n"
                         "startpos ;D1 20 ;D2 400\n"),
                  "4 positions, 6 checks, 0 mismatches\n");
}

Test(verify, the_board_option_serves_lines_that_name_none)
{
    const char *suite = "white:king@a1 w ;D1 8\nsquare 8x8 | white:king@a1 w ;D1 3\n";
    expect_output(boardgraph_reading(suite, "verify", "chess", "-", "--board", "torus 8x8"),
                  "2 positions, 2 checks, 0 mismatches\n");
}

Test(verify, the_position_option_serves_lines_that_give_none)
{
    scratch_write("s.epd", ";D1 3\ntorus 8x8 | ;D1 8\nstartpos ;D1 20\n");
    expect_output(boardgraph("verify", "chess", "s.epd", "--position", "white:king@a1 w"),
                  "3 positions, 3 checks, 0 mismatches\n");
    expect_refusal(boardgraph("verify", "chess", "s.epd", "--position", "white:kong@a1 w"), 2,
                   "  white:kong@a1 w\n");
    Run run = boardgraph_reading("startpos ;D1 20", "verify", "chess", "-", "--position", "empty");
    expect_contains(run.err, "'--position' is not used");
}

Test(verify, reports_each_mismatch_and_answers_no)
{
    Run run = verify("startpos ;D1 21 ;D2 400\n\nwhite:king@a1 w ;moves a1a2 a1b1 a1c1\n");
    cr_expect_eq(run.status, 1);
    cr_expect_str_eq(run.out, "s.epd:1: depth 1: expected 21, found 20\n"
                              "s.epd:3: extra move a1b2\n"
                              "s.epd:3: missing move a1c1\n"
                              "2 positions, 3 checks, 3 mismatches\n");
    Run as_json = boardgraph("verify", "chess", "s.epd", "--json");
    cr_expect_eq(as_json.status, 1);
    cr_expect_eq(json_array_size(json_object_get(output_json(as_json), "mismatches")), 3);
}

Test(verify, an_illegal_move_in_a_line_is_a_mismatch_and_the_rest_is_still_checked)
{
    Run run = verify("startpos moves e2e5 ;D1 20\nstartpos ;D1 20\n");
    cr_expect_eq(run.status, 1);
    expect_contains(run.out, "\n2 positions, 2 checks, 1 mismatch\n");
}

Test(verify, says_how_many_counts_it_skipped)
{
    scratch_write("s.epd", "startpos ;D1 20 ;D9 1\n");
    expect_output(boardgraph("verify", "chess", "s.epd", "--depth", "1"),
                  "1 position, 1 check, 1 skipped, 0 mismatches\n");
    expect_refusal(boardgraph("verify", "chess", "s.epd", "--depth", "0"), 2, "nothing to check");
}

Test(verify, reads_a_suite_as_editors_save_it)
{
    expect_output(
        verify("\uFEFFstartpos\t; d1\u00A020 ;D2 400; \r\n\r\nstartpos;D1 20\rstartpos ;D1 20"),
        "3 positions, 4 checks, 0 mismatches\n");
}

Test(verify, reads_the_perft_form)
{
    Run run =
        verify("# Two cases\n\nid start\nepd rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -\n"
               "perft 1 20\nperft 2 401\n\nid kings\nepd 7k/8/8/8/8/8/8/K7 w - -\nperft 2 9\n");
    cr_expect_eq(run.status, 1);
    cr_expect_str_eq(run.out, "s.epd:6: start: depth 2: expected 401, found 400\n"
                              "2 positions, 3 checks, 1 mismatch\n");
    expect_refusal(verify("id a\nperft 1 20\n"), 2, "s.epd:2:1: expected 'epd POSITION'");
    expect_refusal(verify("epd startpos\nperft 1 20\nid b\nperft 1 3"), 2,
                   "s.epd:4:1: expected 'epd");
    expect_refusal(verify("epd startpos\nepd startpos\nperft 1 20"), 2,
                   "s.epd:1:5: expected 'perft");
    expect_refusal(verify("epd startpos\nperft 1\n"), 2, "s.epd:2:8: expected a count");
    expect_refusal(verify("epd white:kong@a1 w\nperft 1 3\n"), 2, "s.epd:1:11: ");
}

Test(verify, reads_counts_and_names_as_epd_operations)
{
    Run run = verify("7k/8/8/8/8/8/8/K7 w - - D1 4; D2 9; id \"two kings\";\n");
    cr_expect_str_eq(run.out, "s.epd:1: two kings: depth 1: expected 4, found 3\n"
                              "1 position, 2 checks, 1 mismatch\n");
}

/* A game gives its warnings each time that it is loaded. */
Test(verify, loads_the_game_once_for_each_board_in_any_order)
{
    scratch_write("odd.bg", "game odd extends chess\nzone idle rank 3\n");
    const char *twice = "torus 8x8 | white:king@a1 w ;D1 8\nwhite:king@a1 w ;D1 3\n";
    Run once = boardgraph("verify", "odd.bg", scratch_write("s.epd", twice));
    expect_contains(once.err, "'idle'");
    Run run = run_shell("cat s.epd s.epd s.epd | boardgraph verify odd.bg -");
    expect_output(run, "6 positions, 6 checks, 0 mismatches\n");
    cr_expect_str_eq(run.err, once.err);
}

Test(verify, refuses_a_malformed_line_at_its_place)
{
    expect_refusal(verify("startpos ;D1 20\nstartpos ;D3 8,902\n"), 2,
                   "s.epd:2:14: expected a count in plain digits, found '8,902'\n"
                   "  startpos ;D3 8,902\n"
                   "               ^\n");
    expect_refusal(verify("startpos ;D1 -20\n"), 2, "s.epd:1:14: ");
    expect_refusal(verify("startpos ;D1 20 D2 400\n"), 2, "s.epd:1:14: ");
    expect_refusal(verify("startpos ;D1 99999999999999999999\n"), 2, "s.epd:1:14: ");
    expect_refusal(verify("startpos ;bm e2e4\n"), 2, "s.epd:1:11: expected a depth");
    expect_refusal(verify("startpos\n"), 2, "s.epd:1:9: expected ';D1 COUNT'");
    expect_refusal(verify(";D1 20\n"), 2, "s.epd:1:1: expected a position");
    expect_refusal(verify("torus 8x8 | white:kong@a1 w ;D1 8\n"), 2, "s.epd:1:19: ");
    expect_refusal(verify("\n  tours 8x8 | startpos ;D1 8\n"), 2, "s.epd:2:3: ");
}

Test(verify, refuses_a_file_that_holds_no_suite)
{
    expect_refusal(verify("# nothing\n"), 2, "s.epd: the suite has no positions");
    expect_refusal(boardgraph("verify", "chess", "absent.epd"), 2, "absent.epd: cannot read it");
    expect_refusal(boardgraph("verify", "chess", "."), 2, "cannot read it");
    expect_refusal(run_shell("printf 's\\0t\\0' | boardgraph verify chess -"), 2, "UTF-16");
}
