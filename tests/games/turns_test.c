/* Counters, turns that grow or end, sides that drop out, and the endings that are adjudged. */
#include "cases.h"

#include "support/program.h"

#define WHITE_WINS ", white wins, black loses"
#define BLACK_WINS ", black wins, white loses"
#define START "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR"

Test(counters, the_third_check_wins_and_leaves_no_move)
{
    use_game("three-check");
    expect_outcome("white:rook@a1,black:king@e5 w moves a1e1 e5d5 e1d1 d5c5", "");
    expect_outcome("white:rook@a1,black:king@e5 w moves a1e1 e5d5 e1d1 d5c5 d1c1",
                   "third-check" WHITE_WINS);
    expect_perft("7k/8/8/8/8/8/8/R3K3 w - - 1+3 0 1 moves a1a8", 1, 0);
    expect_perft("7k/8/8/8/8/8/8/R3K3 w - - 1+3 0 1", 2, 13 * 3 + 1);
}

Test(counters, are_in_the_text_and_in_the_identity)
{
    use_game("three-check");
    expect_text("startpos", START " w KQkq - 3+3 0 1");
    expect_text(START " w KQkq - 0 1 +2+1", START " w KQkq - 1+2 0 1");
    expect_equal(START " w KQkq - 3+3 0 1", START " w KQkq - 0 1", true);
    expect_equal(START " w KQkq - 3+2 0 1", START " w KQkq - 2+3 0 1", false);
    static const char bad[] = START " w KQkq - 3+x 0 1";
    expect_refusal(boardgraph("show", "three-check", "--position", bad), 2,
                   "the counter 'checks' needs 2 numbers");
    use_game("game g extends glinski\ncounter moves-made add 2\ncounter moves-made set 0 when last "
             "captured pawn");
    expect_text("white:king@f1 w moves f1f2", "white:king@f2 b clock 1 counter moves-made 2+0");
}

Test(counters, a_file_keeps_a_name_that_a_built_in_game_has_taken_since)
{
    scratch_write("three-check.bg", "game older extends chess\n");
    scratch_write("mine.bg", "game mine extends three-check\n");
    expect_contains(boardgraph("show", "three-check", "--json").out, "older");
    expect_contains(boardgraph("show", "mine.bg").out, " w KQkq - 0 1");
}

Test(turns, grow_by_one_move_and_end_with_a_check)
{
    use_game("progressive");
    expect_legal("startpos moves e2e4 e7e5", "d7d5");
    expect_legal("startpos moves e2e4 e7e5 f7f6 a2a3 a3a4", "a4a5");
    expect_legal("startpos moves e2e4 e7e5 f7f6 a2a3 a3a4 a4a5", "h7h6");
    expect_moves("startpos moves e2e4 e7e5 f7f6 d1h5", "e8e7 g7g6");
    expect_legal("startpos moves e2e4 e7e5 f7f6 d1h5 g7g6 a7a6 a6a5", "g6h5");
    expect_outcome("startpos moves e2e4 e7e5 b8c6 f1c4 d1h5 h5f7", "checkmate" WHITE_WINS);
    expect_perft("startpos", 2, 400);
}

Test(turns, their_length_and_progress_are_in_the_text)
{
    use_game("progressive");
    expect_text("white:king@a1,black:king@h8 w moves a1a2 h8h7",
                "white:king@a2,black:king@h7 b clock 2 made 1");
    expect_equal("8/8/8/8/8/8/8/K6k w - - 0 1", "8/8/8/8/8/8/8/K6k w - - 0 2", false);
}

Test(turns, a_test_can_add_a_move_or_skip_the_rest)
{
    use_game("game g extends chess\nturn continues when last captured occupied");
    expect_moves_from("white:king@a1,black:pawn@a2,black:king@h8 w moves a1a2", "a2",
                      "a2a1 a2a3 a2b1 a2b2 a2b3");
    use_game("game g extends chess\nturns white white black\nturn ends when last mover pawn");
    expect_legal("startpos moves g1f3", "e2e4");
    expect_legal("startpos moves e2e4", "e7e5");
}

#define FOUR "red:king@h1,red:rook@e5,red:rook@f6,blue:king@a4,yellow:king@h14,green:king@n8"

Test(knockout, a_mated_side_leaves_on_its_turn)
{
    use_game("four-player");
    expect_outcome(FOUR " red moves f6f4", "checkmate, blue loses");
    use_game("four-player+knockout");
    expect_outcome(FOUR " red moves f6f4", "");
    expect_text(
        FOUR " red moves f6f4",
        "red:king@h1,red:rook@f4,red:rook@e5,yellow:king@h14,green:king@n8 y clock 1 out blue");
    expect_legal(FOUR " red moves f6f4 h14h13 n8m8 h1h2", "h13h12");
}

Test(knockout, the_last_side_wins_and_the_rest_are_ranked)
{
    static const char last[] =
        "red:king@h1,red:rook@e5,red:rook@f6,blue:king@a4 red out green out yellow moves f6f4";
    use_game("four-player+knockout");
    expect_outcome(last, "checkmate, red wins, blue loses");
    json_t *places = json_object_get(
        output_json(boardgraph("show", "four-player+knockout", "--position", last, "--json")),
        "places");
    static const char *const order[] = {"red", "blue", "yellow", "green"};
    for (int i = 0; i < 4; i++)
        cr_expect_eq(json_integer_value(json_object_get(places, order[i])), i + 1);
}

Test(knockout, pieces_may_stay_and_a_captured_royal_loses_at_once)
{
    use_game("game g extends four-player\npiece wall\nlosers become wall");
    expect_pieces(
        "red:rook@h5,yellow:king@h14,yellow:queen@d14,blue:king@a4,green:king@n8 red moves h5h14",
        "red:rook@h14,yellow:wall@d14,blue:king@a4,green:king@n8");
}

Test(adjudged, insufficient_material_draws_but_does_not_stop_the_moves)
{
    use_game("chess");
    expect_outcome("7k/8/8/8/8/8/8/K7 w", "insufficient-material");
    expect_outcome("7k/8/8/8/8/8/8/KN6 w", "insufficient-material");
    expect_outcome("b6k/8/8/8/8/8/8/KB1B4 w", "insufficient-material");
    expect_outcome("1b5k/8/8/8/8/8/8/KB6 w", "");
    expect_outcome("n6k/8/8/8/8/8/8/KN6 w", "");
    expect_outcome("7k/8/8/8/8/8/P7/K7 w", "");
    expect_perft("7k/8/8/8/8/8/8/K7 w", 2, 9);
}

Test(adjudged, a_private_statement_holds_only_in_its_own_game)
{
    use_game("game hill extends chess\n");
    expect_outcome("7k/8/8/8/8/8/8/K7 w", "");
    use_game("chess+maximummer");
    expect_outcome("7k/8/8/8/8/8/8/K7 w", "");
    use_game_on("chess", "torus 8x8");
    expect_outcome("8/8/8/4k3/8/8/8/KN6 w", "");
}

#define CYCLE " d1e1 e9d9 e1d1 d9e9"

Test(adjudged, perpetual_check_loses_in_shogi_and_xiangqi)
{
    use_game("shogi");
    expect_outcome("white:rook@d1,black:king@e9 w moves" CYCLE CYCLE, "");
    expect_outcome("white:rook@d1,black:king@e9 w moves" CYCLE CYCLE CYCLE,
                   "perpetual-check" BLACK_WINS);
    expect_outcome("white:rook@d1,black:king@e9 w moves" CYCLE CYCLE " d1c1 e9f9 c1d1 f9e9",
                   "repetition");
    use_game("xiangqi");
    expect_outcome("white:chariot@d1,black:king@e9 w moves" CYCLE CYCLE,
                   "perpetual-check" BLACK_WINS);
    expect_perft("white:chariot@d1,black:king@e9 w moves" CYCLE CYCLE, 1, 17);
}

static bg_end unclaimed_end(const char *text)
{
    bg_game *game = NULL;
    bg_position *position = NULL;
    bg_outcome outcome;
    cr_assert_eq(bg_game_load("chess", NULL, &game, NULL), BG_OK);
    cr_assert_eq(bg_position_new(game, text, &position, NULL), BG_OK);
    cr_assert_eq(bg_position_outcome_unclaimed(position, &outcome, NULL), BG_OK);
    bg_position_free(position);
    bg_game_free(game);
    return outcome.end;
}

#define TWICE " g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8"

Test(adjudged, a_draw_that_must_be_claimed_can_be_told_from_one_that_need_not)
{
    cr_expect_eq(unclaimed_end("startpos moves" TWICE), BG_END_NONE);
    cr_expect_eq(unclaimed_end("startpos moves" TWICE TWICE), BG_END_REPETITION);
    cr_expect_eq(unclaimed_end(START " w KQkq - 149 90"), BG_END_NONE);
    cr_expect_eq(unclaimed_end(START " w KQkq - 150 90"), BG_END_MOVE_COUNT);
}
