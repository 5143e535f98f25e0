#include "../support/program.h"
#include "boardgraph.h"

static void expect_state(const char *game, const char *position, const char *line)
{
    expect_contains(boardgraph("show", game, "--position", position).out, line);
}

Test(show, says_how_the_game_stands)
{
    expect_state("chess", "startpos moves e2e4 f7f6 d1h5", "\nblack to move, in check\n");
    expect_state("chess", "k7/2Q5/8/8/8/8/8/K7 b", "\ngame over: a draw (stalemate)\n");
    expect_state("chess", "k7/1Q6/1K6/8/8/8/8/8 b", "\ngame over: white wins (checkmate)\n");
    expect_state("chess", "startpos moves g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8",
                 "\ngame over: a draw (repetition)\n");
}

Test(show, and_draw_give_each_sides_counters)
{
    static const char position[] = "startpos moves e2e4 f7f6 d1h5";
    expect_state("three-check", position, "\nchecks: white 2, black 3\n");
    const char *svg = boardgraph("draw", "three-check", "--position", position).out;
    expect_contains(svg, ">checks:<");
    expect_contains(svg, ">white 2<");
}

Test(show, json_holds_the_pieces_the_hands_and_the_outcome)
{
    json_t *expected = json_loads(
        "{\"game\": \"crazyhouse\", \"position\": \"k7/1Q6/1K6/8/8/8/8/8[nn] b - - 0 1\","
        "\"side\": \"black\", \"check\": true, \"over\": true,"
        "\"outcome\": {\"winner\": \"white\", \"loser\": \"black\", \"reason\": \"checkmate\"},"
        "\"pieces\": [{\"cell\": \"b6\", \"side\": \"white\", \"kind\": \"king\"},"
        "{\"cell\": \"b7\", \"side\": \"white\", \"kind\": \"queen\"},"
        "{\"cell\": \"a8\", \"side\": \"black\", \"kind\": \"king\"}],"
        "\"claimed\": false, \"counters\": [], \"places\": {\"white\": 1, \"black\": 2},"
        "\"hands\": [{\"side\": \"black\", \"kind\": \"knight\", \"count\": 2}]}",
        0, NULL);
    const Run run =
        boardgraph("show", "crazyhouse", "--position", "k7/1Q6/1K6/8/8/8/8/8[nn] b", "--json");
    cr_expect(json_equal(output_json(run), expected), "%s", run.out);
    json_decref(expected);
}

Test(show, hexagons_are_outlined_and_their_seams_numbered)
{
    expect_output(boardgraph("show", "hex-moebius 3x2"), "     ___\n"
                                                         " ___/ b2\\___\n"
                                                         "1 a2\\___/ c21\n"
                                                         "1___/ b1\\___1\n"
                                                         "1 a1\\___/ c11\n"
                                                         "\\___/   \\___/\n"
                                                         "seam 1: a1..a2 joins c2..c1, mirrored\n");
}

Test(show, tells_many_sides_and_neutrals_apart)
{
    scratch_write("g.bg", "game g\nboard square 3x1\nsides a b c\npiece man M\nbetza W\n");
    const Run run = boardgraph("show", "g.bg", "--position", "a:man@a1 c:man@b1 neutral:man@c1 a");
    expect_contains(run.out, "| 1M 3M *M|");
    expect_contains(run.out, "sides: 1 a, 2 b, 3 c\n");
}

Test(show, every_game_is_shown_without_escape_codes_in_a_pipe)
{
    for (int i = 0; bg_builtin_game(i); i++) {
        const Run run = boardgraph("show", bg_builtin_game(i));
        expect_contains(run.out, " to move\n");
        cr_expect_null(strchr(run.out, '\033'));
    }
}

Test(show, no_name_can_steer_the_terminal)
{
    static const char *const games[] = {"game g\nboard square 1x1\npiece a\033[2J\n",
                                        "game g\nboard square 1x1\npiece a\xC2\x9BJ\n"};
    for (size_t i = 0; i < sizeof games / sizeof *games; i++) {
        const Run run = boardgraph("show", scratch_write("g.bg", games[i]), "--position", "empty");
        cr_expect(!strpbrk(run.out, "\033\x9B") && !strpbrk(run.err, "\033\x9B"));
    }
}

Test(show, a_fault_is_reported_as_that_of_the_game_or_the_board_that_has_it)
{
    scratch_write("game.bg", "game g extends chess\npiece knight\n  betza N?\n");
    scratch_write("board.bg", "board square 3x3\n  hole z9\n");
    expect_refusal(boardgraph("show", "game.bg"), 2, "game.bg:3:");
    expect_refusal(boardgraph("show", "game"), 2, "game.bg:3:");
    expect_refusal(boardgraph("show", "board.bg"), 2, "board.bg:2:");
    expect_refusal(boardgraph("show", "glinsky"), 2, "did you mean 'glinski'");
}
