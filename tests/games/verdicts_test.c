/* Scores, verdicts that take the place of the usual ones, and other words that imported games need.
 */
#include "cases.h"

#include "support/program.h"

#define WHITE_WINS ", white wins, black loses"
#define BLACK_WINS ", black wins, white loses"
#define MATE "R5k1/5ppp/8/8/8/8/8/4K3 b"
#define STALEMATE "7k/5Q2/8/8/8/8/8/4K3 b"
#define TWICE "startpos moves g1f3 g8f6 f3g1 f6g8"

static void expect_fault(const char *statements, const char *part)
{
    expect_refusal(boardgraph("check", scratch_write("g.bg", statements)), 2, part);
}

Test(verdicts, an_ending_may_take_the_place_of_mate_or_stalemate)
{
    use_game("game g extends chess\nwin misere at checkmate");
    expect_outcome(MATE, "misere" BLACK_WINS);
    expect_outcome(STALEMATE, "stalemate");
    expect_outcome("startpos", "");
    use_game("game g extends chess\nlose queenly at stalemate when count friend queen > 0\n"
             "draw slight at checkmate when count queen > 0");
    expect_outcome(STALEMATE, "queenly" BLACK_WINS);
    expect_outcome(MATE, "checkmate" WHITE_WINS);
    expect_fault("game g extends four-player\nlosers leave\nwin m at checkmate", "losers drop out");
}

Test(verdicts, a_count_may_end_in_any_verdict)
{
    use_game("game g extends chess\nlose after 2 repetitions");
    expect_outcome(TWICE, "repetition" BLACK_WINS);
    use_game("game g extends chess\nwin after 3 quiet plies");
    expect_outcome("startpos moves g1f3 g8f6 f3g1", "too many quiet moves" BLACK_WINS);
    use_game("game g extends chess\nlose after when count rook = 0");
    expect_outcome(STALEMATE, "after" WHITE_WINS);
    expect_fault("game g extends chess\nwin after 3 repetitions claimed",
                 "only a draw can be claimed");
}

Test(verdicts, a_tally_counts_scores)
{
    use_game("game g extends chess\nstalemate tally\nscore 9 queen\nscore 8.5 black");
    expect_outcome(STALEMATE, "stalemate" WHITE_WINS);
    use_game("game g extends chess\nstalemate tally\nscore 9 queen\nscore 5 black\nscore 4 black");
    expect_outcome(STALEMATE, "stalemate");
    use_game("game g extends chess\ntally after 2 repetitions\nscore 1 black");
    expect_outcome(TWICE, "repetition" BLACK_WINS);
    use_game(
        "game g extends chess\nset own friend\ntally komi by own at stalemate\nscore 1.5 black");
    expect_outcome(STALEMATE, "komi" BLACK_WINS);
    expect_fault("game g extends chess\nscore 3 rok", "did you mean 'rook'?");
}

Test(verdicts, a_side_with_no_move_may_pass_on_a_test)
{
    use_game("game g extends chess\nstalemate lose, pass when count enemy queen > 0");
    expect_moves(STALEMATE, "pass");
    expect_outcome("k7/P7/1K6/8/8/8/8/8 b", "stalemate" WHITE_WINS);
    expect_outcome("Q5k1/5ppp/8/8/8/8/8/4K3 b", "checkmate" WHITE_WINS);
    expect_perft("white:pawn@a2,black:pawn@a3 w", 1, 0);
}

Test(verdicts, by_owner_a_sides_own_victims_join_the_other_hand)
{
    use_game("game g extends atomic\ncaptures to hand by owner\npiece rook\n  drop");
    expect_pieces("white:rook@a1,black:knight@a5 w moves a1a5",
                  "white:knight@hand,black:rook@hand");
    expect_perft("white:rook@a1,black:knight@a2 w", 2, 7 * 3 + 64);
    expect_fault("game g extends four-player\ncaptures to hand by owner", "two sides");
}

Test(verdicts, observing_finds_the_pieces_that_attack_a_cell)
{
    use_game("game g extends chess\nset checkers enemy and observing friend king\n"
             "piece king\n  forbid flight when check, to not in checkers");
    expect_moves("white:king@a1,black:rook@a2,black:rook@h8,black:knight@b1 w", "a1a2");
    expect_moves("white:king@a1,black:rook@a8 w", "");
    use_game("game g extends chess\npiece rook\n  rule back each W when here observing enemy, "
             "(0,1) friend do swap with (0,1)");
    expect_perft("white:rook@a1,white:knight@b1,black:rook@a3 w", 1, 2 + 3 + 1);
}
