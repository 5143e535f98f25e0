/* Conditions, and the words that they are written in. */
#include "cases.h"

#include <stdio.h>
#include <string.h>

#include "support/program.h"

static void expect_unloadable(const char *name, const char *part)
{
    bg_game *game = NULL;
    bg_error error = {0};
    bg_status status = strchr(name, '\n') ? bg_game_parse(name, "test.bg", NULL, &game, &error)
                                          : bg_game_load(name, NULL, &game, &error);
    bg_game_free(game);
    cr_expect(status != BG_OK && strstr(error.cause, part), "%s\n  expected %s\n  found    %s",
              name, part, error.cause);
}

Test(conditions, every_one_is_listed_and_fits_games_on_other_boards)
{
    static const char *const games[] = {"capablanca", "glinski", "fairy", "raumschach", "xiangqi"};
    static const char *const names[] = {"andernach", "anticirce", "circe", "madrasi", "maximummer"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        int index = 0;
        while (bg_builtin_condition(index) && strcmp(bg_builtin_condition(index), names[i]) != 0)
            index++;
        char *about = NULL, name[64];
        cr_assert_eq(bg_builtin_condition_about(index, &about, NULL), BG_OK, "%s", names[i]);
        cr_expect_gt(strlen(about), 20);
        bg_text_free(about);
        for (size_t j = 0; j < sizeof games / sizeof *games; j++) {
            snprintf(name, sizeof name, "%s+%s", games[j], names[i]);
            bg_game *game = NULL;
            bg_error error;
            cr_assert_eq(bg_game_load(name, NULL, &game, &error), BG_OK, "%s", error.cause);
            cr_expect_str_eq(bg_game_name(game), name);
            cr_expect_str_eq(bg_game_warnings(game), "");
            bg_game_free(game);
        }
    }
}

Test(conditions, a_home_has_the_colour_or_the_file_of_the_capture)
{
    use_game("capablanca+circe");
    expect_pieces("white:rook@a4,black:knight@c4 w moves a4c4", "white:rook@c4,black:knight@i8");
    expect_pieces("white:rook@a4,black:knight@d4 w moves a4d4", "white:rook@d4,black:knight@b8");
    expect_pieces("white:rook@a4,black:pawn@j4 w moves a4j4", "white:rook@j4,black:pawn@j7");
    use_game("glinski+circe");
    expect_pieces("white:rook@c1,black:pawn@c4 w moves c1c4", "white:rook@c4,black:pawn@c7");
    expect_pieces("white:rook@f1,black:bishop@f4 w moves f1f4", "white:rook@f4,black:bishop@f10");
    use_game("four-player+circe");
    expect_pieces("red:rook@g2,blue:pawn@g9 red moves g2g9", "red:rook@g9,blue:pawn@b9");
}

Test(conditions, a_kind_with_no_start_cell_is_reborn_at_the_end_of_the_file)
{
    use_game("fairy+circe");
    expect_pieces("white:rook@a4,black:camel@c4 w moves a4c4", "white:rook@c4,black:camel@c1");
}

Test(conditions, a_rook_that_comes_home_may_castle)
{
    use_game("chess+circe");
    expect_legal("white:king@e1*,white:rook@b3,black:rook@b8 b moves b8b3", "e1g1");
    use_game("chess+anticirce");
    expect_legal("white:king@e1*,white:rook@b5,black:pawn@b7,black:pawn@c7 w moves b5b7 c7c6",
                 "e1g1");
    use_game("chess+andernach");
    expect_legal("white:king@e1*,white:knight@h1,black:rook@h8 b moves h8h1", "e1g1");
}

Test(conditions, a_sent_piece_takes_its_promotion_home)
{
    use_game("chess+anticirce");
    expect_moves("white:pawn@a7,white:knight@d1,black:rook@b8,black:pawn@a8,white:pawn@c1 w",
                 "a7b8n a7b8r d1b2 d1c3 d1e3 d1f2 c1c2");
    expect_pieces("white:pawn@a7,black:rook@b8 w moves a7b8n", "white:knight@g1");
}

Test(conditions, results_may_name_other_cells)
{
    use_game("game exchange extends chess\npieces all\nalso swap do revive victim at here");
    expect_pieces("white:rook@a4,black:knight@c4 w moves a4c4", "white:rook@c4,black:knight@a4");
    use_game("game mirror extends chess\npieces all\nalso mirror do revive victim at enemy home");
    expect_pieces("white:rook@a4,black:queen@c4 w moves a4c4", "white:rook@c4,black:queen@d1");
    use_game("game cheylan extends chess\nwith anticirce\npieces all\n"
             "forbid cheylan when capturing, to in own-start");
    expect_illegal("white:queen@d4,black:rook@d1 w", "d4d1");
    expect_legal("white:queen@d4,black:rook@d2 w", "d4d2");
}

Test(conditions, a_piece_can_be_put_down_unmoved)
{
    use_game("game hatch extends chess\npiece king\n"
             "rule lay when (3,0) empty do put rook at (3,0), untouch (3,0)");
    expect_legal("white:king@e1*,black:pawn@a7 w moves R@h1 a7a6", "e1g1");
}

Test(conditions, an_added_capture_gives_check_only_if_it_is_checking)
{
    static const char position[] = "white:rook@a7,black:pawn@d7,black:king@d8 b";
    use_game("game g extends chess\npiece rook\n"
             "also blast each W when capturing do capture to+(0,1)");
    expect_check(position, false);
    use_game("game g extends chess\npiece rook\n"
             "also blast checking each W when capturing do capture to+(0,1)");
    expect_check(position, true);
    expect_moves(position, "d8c8 d8e8 d7d6 d7d5");
}

Test(conditions, a_friend_can_observe_too)
{
    use_game("game patrol extends chess\npieces all\n"
             "forbid alone when capturing, here not observed by friend");
    expect_check("white:rook@a1,black:king@a8 b", false);
    expect_check("white:rook@a1,white:knight@c2,black:king@a8 b", true);
    expect_check("white:rook@a3,white:pawn@a2,black:king@a8 b", false);
}

Test(conditions, measures_apply_in_order)
{
    use_game("game g extends chess\ncompel most captures\ncompel most mover knight\n"
             "compel least length");
    expect_moves("white:rook@a1,black:pawn@a3,black:pawn@h1 w", "a1a3");
    expect_moves("white:rook@a1,white:knight@c2,black:pawn@a2,black:pawn@d4 w", "c2d4");
    expect_moves("white:rook@a1 w", "a1a2 a1b1");
    use_game("game g extends chess\ncompel most captures queen when count friend < 2");
    expect_moves("white:rook@a1,black:pawn@a3,black:queen@h1 w", "a1h1");
    expect_legal("white:rook@a1,white:pawn@e4,black:pawn@a3,black:queen@h1 w", "a1a3");
}

Test(conditions, a_file_can_be_one_and_a_file_with_the_whole_name_wins)
{
    static const char position[] = "white:knight@a1,black:queen@b3 w";
    scratch_write("timid.bg", "condition timid\npieces all\nforbid shy when capturing\n");
    expect_output(boardgraph("moves", "chess+timid+madrasi", "--position", position), "a1c2\n");
    expect_refusal(boardgraph("moves", "timid.bg"), 2, "defines a condition");
    scratch_write("chess+circe", "game plain extends chess\n");
    expect_contains(boardgraph("show", "chess+circe", "--json").out, "plain");
}

Test(conditions, a_definition_can_include_them)
{
    use_game("game both extends chess+andernach\nwith circe\nabout Mine.");
    expect_pieces("white:rook@a4,black:queen@c4 w moves a4c4", "black:rook@c4,black:queen@d8");
}

Test(conditions, a_pair_that_cannot_combine_is_refused_with_the_reason)
{
    expect_unloadable("shogi+circe",
                      "circe cannot be added to shogi: a captured rook joins a hand");
    expect_unloadable("four-player+andernach", "only in a game of two sides");
    expect_unloadable("chess+circe+circe", "already has the condition circe");
    expect_unloadable("chess+atomic", "'atomic' is a game");
    expect_unloadable("circe", "as in chess+circe");
    expect_unloadable("chess+circ", "did you mean 'circe'");
    expect_unloadable("chess+", "a condition after it");
    expect_unloadable("game g\nboard square 4x4\npiece man\nbetza K\nwith circe",
                      "needs a start position");
    expect_unloadable("game g extends chess\npiece rook\nrule r do send to (0,1)",
                      "belongs in an 'also'");
    scratch_write("minimummer.bg", "condition minimummer\ncompel least length\n");
    expect_refusal(boardgraph("check", "chess+maximummer+minimummer"), 2,
                   "maximummer also states 'length'");
}
