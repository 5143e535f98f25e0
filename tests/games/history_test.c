/* What a position remembers, and what its text tells of a game that is over. */
#include "cases.h"

static uint64_t count_with_hash(const char *definition, int depth, size_t hash_size)
{
    bg_game *game;
    bg_position *position;
    uint64_t count;
    cr_assert_eq(bg_game_parse(definition, "test", NULL, &game, NULL), BG_OK);
    cr_assert_eq(bg_position_new(game, NULL, &position, NULL), BG_OK);
    bg_perft_options options = {.hash_size = hash_size};
    cr_assert_eq(bg_position_perft(position, depth, &options, &count, NULL), BG_OK);
    bg_position_free(position);
    bg_game_free(game);
    return count;
}

Test(history, it_matters_which_piece_made_a_pass_that_two_could_make)
{
    const char *game = "game t\nboard square 3x2\nturns white white black\n"
                       "start white:man@c1,neutral:man@a1 w\npiece man M\nbetza mW\n"
                       "rule wait when here not last to do nothing";
    cr_expect_eq(count_with_hash(game, 6, 0), 3507);
    cr_expect_eq(count_with_hash(game, 6, 1 << 20), 3507);
}

Test(history, a_last_move_that_only_gives_check_is_part_of_the_position)
{
    use_game("game eager extends chess\npiece rook\nbetza mR\n"
             "rule strike betza cR when here last to");
    const char *mated = "k7/2K5/1P6/8/8/8/8/7R w moves h1h8";
    expect_outcome(mated, "checkmate, white wins, black loses");
    expect_outcome("k6R/2K5/1P6/8/8/8/8/8 b", "stalemate");
    expect_equal(mated, "k6R/2K5/1P6/8/8/8/8/8 b", false);
}

Test(history, an_ending_asks_of_the_side_that_is_really_to_move)
{
    use_game("game a extends chess\ndraw oops when turn black");
    expect_outcome("startpos", "");
    expect_outcome("startpos moves e2e4", "oops");
    use_game("game a extends chess\nlose late when ply 3 of 4, turn friend");
    expect_outcome("startpos moves e2e4", "");
    expect_outcome("startpos moves e2e4 e7e5", "late, black wins, white loses");
}

Test(history, the_fen_of_a_finished_game_is_finished)
{
    use_game("atomic");
    expect_outcome("r7/8/8/8/8/8/8/4K3 b - - 0 9", "royal captured, white wins, black loses");
    use_game("shatranj");
    expect_outcome("8/8/6k1/8/8/5K2/3Q4/8 w - - 1 90", "bare-king, white wins, black loses");
    expect_outcome("8/8/6k1/8/8/5K2/3Q4/8 b - - 0 89", "");
    use_game("game a extends chess\nroyalty capture");
    expect_outcome("r3k3/8/8/8/8/8/8/7R w - - 0 9", "royal captured, black wins, white loses");
}

Test(history, a_side_that_cannot_have_lost_a_royal_plays_on_without_one)
{
    use_game("atomic");
    expect_outcome("r7/8/8/8/8/8/8/4R3 b - - 0 9", "");
    expect_outcome("r7/8/8/8/8/8/8/4K3 w - - 0 9", "");
    expect_outcome("white:king@e1,black:rook@a8 b", "");
    use_game("chess");
    expect_outcome("r7/8/8/8/8/8/8/4K3 b - - 0 9", "");
    use_game("game a extends horde\nroyalty capture");
    expect_outcome("4k3/8/8/8/8/8/P7/8 w - - 0 9", "");
}

Test(history, a_king_does_not_shield_its_own_castling_path)
{
    use_game("atomic");
    expect_illegal("8/8/8/8/8/8/3k4/r3K2R w K - 0 1", "e1g1");
    use_game("game a extends atomic\nwithout castling\npiece king\nbetza KisO2");
    expect_illegal("8/8/8/8/8/8/3k4/r3K2R w K - 0 1", "e1g1");
    expect_legal("8/8/8/8/8/8/3k4/4K2R w K - 0 1", "e1g1");
}
