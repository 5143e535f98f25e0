/* The parts of XBetza that need a game: those that read the past, hands or other kinds. */
#include <stdio.h>

#include "support/program.h"

/* The moves from one cell, in a game with a king, a rook, a knight and these pieces. */
static Run moves_from(const char *pieces, const char *board, const char *position, const char *cell)
{
    char text[1024];
    snprintf(text, sizeof text,
             "game test\nboard %s\npiece king K\nbetza KisO2\nroyal\npiece rook R\nbetza R\n"
             "piece knight N\nbetza N\n%s",
             board, pieces);
    return boardgraph("moves", scratch_write("test.bg", text), "--position", position, "--from",
                      cell);
}

static const char square[] = "square 8x8";

Test(special, en_passant_lasts_one_ply)
{
    const char *pawn = "piece pawn P\nbetza ifmnDfmWfceF\n";
    expect_output(moves_from(pawn, square, "white:pawn@e5,black:pawn@d7* b moves d7d5", "e5"),
                  "e5d6\ne5e6\n");
    expect_output(moves_from(pawn, square, "white:pawn@e5,black:pawn@d6* b moves d6d5", "e5"),
                  "e5e6\n");
    expect_output(
        moves_from(pawn, square, "white:pawn@e5,a2,black:pawn@d7*,h7 b moves d7d5 a2a3 h7h6", "e5"),
        "e5e6\n");
}

Test(special, en_passant_crosses_a_twisted_seam)
{
    expect_output(moves_from("piece pawn P\nbetza ifmnDfmWfceF\n", "moebius 8x8",
                             "white:pawn@h2,black:pawn@a7* b moves a7a5", "h2"),
                  "h2a6\nh2h3\n");
}

Test(special, a_long_push_can_be_taken_on_any_cell_that_it_passed)
{
    const char *pawn = "piece pawn P\nbetza fmW*fceF\n";
    const char *position = "white:pawn@c9,e8,e6,black:pawn@d11 b moves d11d7";
    expect_output(moves_from(pawn, "square 12x12", position, "c9"), "c9c10\nc9d10\n");
    expect_output(moves_from(pawn, "square 12x12", position, "e8"), "e8d9\ne8e9\n");
    expect_output(moves_from(pawn, "square 12x12", position, "e6"), "e6d7\ne6e7\n");
}

Test(special, one_kind_takes_another_en_passant_only_if_that_gives_the_right)
{
    const char *pieces =
        "piece pawn P\nbetza feF\npiece marked M\nbetza fmnnD\npiece plain L\nbetza fmnD\n";
    expect_output(moves_from(pieces, square, "white:pawn@e5,black:marked@d7 b moves d7d5", "e5"),
                  "e5d6\n");
    expect_output(moves_from(pieces, square, "white:pawn@e5,black:plain@d7 b moves d7d5", "e5"),
                  "");
}

Test(special, a_royal_does_not_castle_across_an_attacked_cell)
{
    expect_output(
        moves_from("", square, "white:king@e1*,white:rook@a1*,h1*,black:rook@f8,a2 w", "e1"),
        "e1c1\ne1d1\n");
}

Test(special, the_imitator_moves_as_the_last_mover_did)
{
    const char *pieces =
        "piece joker J\nbetza fI\npiece both B\nbetza mI\npiece pawn P\nbetza fW\n";
    expect_output(moves_from(pieces, square, "white:joker@a1 w", "a1"), "");
    expect_output(moves_from(pieces, square, "white:joker@a1,black:knight@h8 b moves h8g6", "a1"),
                  "a1b3\na1c2\n");
    expect_output(moves_from(pieces, square, "white:joker@d4,black:pawn@h8 b moves h8h7", "d4"),
                  "d4d5\n");
    expect_output(moves_from(pieces, square, "white:both@d4,black:pawn@h8 b moves h8h7", "d4"),
                  "d4d3\nd4d5\n");
    expect_output(moves_from(pieces, square, "white:both@d4,black:pawn@d6 b moves d6d5", "d4"),
                  "d4d3\n");
}

Test(special, a_borrowed_move_keeps_the_tests_that_its_rule_adds)
{
    const char *pieces = "zone second rank 2\npiece joker J\nbetza fI\n"
                         "piece pawn P\nbetza fW\nrule double betza fD when here in second\n";
    expect_output(moves_from(pieces, square, "white:joker@d4,black:pawn@h8 b moves h8h7", "d4"),
                  "d4d5\n");
    expect_output(moves_from(pieces, square, "white:joker@d2,black:pawn@h8 b moves h8h7", "d2"),
                  "d2d3\nd2d4\n");
}

Test(special, x_borrows_the_moves_of_a_friend_that_it_reaches)
{
    expect_output(moves_from("piece pupil P\nbetza xR\n", square,
                             "white:pupil@a1,white:knight@a5,black:rook@c1 w", "a1"),
                  "a1b3\na1c2\n");
}

Test(special, x_on_an_earlier_leg_has_the_friend_move)
{
    scratch_write("relay.bg",
                  "game relay\nboard square 3x3\npiece pusher P\nbetza xafW\npiece stone S\n");
    Run run = boardgraph("moves", "relay.bg", "--position", "white:pusher@a1,white:stone@a2 w");
    cr_assert_eq(run.status, 0, "%s", run.err);
    expect_contains(run.out, "a3");
    cr_assert_eq(strchr(run.out, '\n'), strrchr(run.out, '\n'), "%s", run.out);
}

Test(special, a_drop_keeps_to_its_ranks_files_and_colours)
{
    scratch_write("drops.bg", "game drops\nboard square 3x3\npiece pawn P\nbetza jf@3\n"
                              "piece bishop B\nbetza s@\npiece lance L\nbetza ff@2\n");
    expect_output(
        boardgraph("moves", "drops.bg", "--position", "white:pawn@hand,a1,black:pawn@b2 w"),
        "P@b3\nP@c2\nP@c3\n");
    expect_output(boardgraph("moves", "drops.bg", "--position", "white:bishop@hand,b2 w"),
                  "B@b1\n");
    expect_output(boardgraph("moves", "drops.bg", "--position", "white:lance@hand,a2,a3,b2 w"),
                  "L@b1\nL@c1\nL@c2\n");
}

Test(special, reach_shows_a_caret_under_the_letter)
{
    expect_refusal(boardgraph("reach", "square 8x8", "KjN", "d4"), 2, "\n  KjN\n   ^\n");
}

Test(special, reach_heeds_what_a_game_forbids)
{
    const char *piece = SOURCE_DIR "/tests/notation/pieces.bg:kept-back";
    expect_output(boardgraph("reach", "square 4x4", piece, "a3"), "\n");
    expect_output(boardgraph("reach", "square 4x4", piece, "a2"), "a3\n");
}
