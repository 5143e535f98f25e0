/* Rules as people phrase them, and what they are told of a slip. */
#include "cases.h"

#include <stdio.h>

#include "support/program.h"

static const char *with_rook(const char *statements)
{
    static char text[512];
    snprintf(text, sizeof text, "game odd extends chess\npiece rook\n%s\n", statements);
    return text;
}

static void expect_refused(const char *statements, const char *part)
{
    expect_refusal(boardgraph("check", scratch_write("odd.bg", with_rook(statements))), 2, part);
}

Test(phrasing, the_words_of_a_ride_come_in_any_order)
{
    static const char *const rides[] = {"from (1,0) over enemy min 2 max 3 to end",
                                        "max 3 min 2 over enemy from (1,0) to end",
                                        "to end over enemy from (1,0) max 3 min 2",
                                        "over enemy then (0,1) min 2 to end max 3 from (1,0)"};
    for (size_t i = 0; i < sizeof rides / sizeof *rides; i++) {
        char rule[256];
        snprintf(rule, sizeof rule, "betza sW\nrule far ride (0,1) %s do move to end", rides[i]);
        use_game(with_rook(rule));
        expect_moves("white:rook@a1,black:pawn@b2..b6 w", "a1b1 a1b3 a1b4");
    }
    expect_refused("rule far ride (0,1) max 2 min 3 to end do move to end", "from 0 to 2, not 3");
    expect_refused("rule far ride (0,1) max 2 to end max 3 do move to end", "already has a 'max'");
    expect_refused("rule far ride (0,1) to a ride (1,0) as a max 2 to b do move to b", "in place");
}

Test(phrasing, each_turns_what_a_rule_adds_to_its_betza)
{
    use_game(
        with_rook("betza sW\nrule stab betza fD each W when to+(0,1) enemy do capture to+(0,1)"));
    expect_moves("white:rook@a1 w", "a1b1");
    expect_moves("white:rook@a1,black:pawn@a4,b3 w", "a1b1 a1-a3,x:a4 a1-a3,x:b3");
    expect_refused("rule turned betza fW each turn", "Betza states its own directions");
}

Test(phrasing, ii_is_for_a_piece_one_step_ahead_of_its_start)
{
    use_game("game odd extends chess\nwithout double-step en-passant\n"
             "piece pawn\nbetza fmWfceFiifmnD\n");
    expect_moves("white:pawn@a2,b3,c4,h6 w", "a2a3 b3b4 b3b5 c4c5 h6h7");
    expect_moves("black:pawn@a7,b6,h3 b", "a7a6 b6b5 b6b4 h3h2");
    expect_moves("white:pawn@b3,black:pawn@c5 w moves b3b5", "c5c4 c5b4");
}

Test(phrasing, a_piece_that_is_opened_twice_is_told_of_pieces)
{
    expect_refused("betza R\npiece rook\nbetza N", "write 'pieces rook' to add to it");
    use_game(with_rook("betza fW\npieces rook\nbetza fN"));
    expect_moves("white:rook@a1 w", "a1a2 a1b3");
}

Test(phrasing, the_range_that_a_message_states_is_the_one_accepted)
{
    const char *range = "must be from 1 to 999999999, not ";
    expect_refusal(boardgraph("moves", "chess", "--position", "empty w ply 0"), 2, range);
    expect_refusal(boardgraph("moves", "chess", "--position", "empty w ply 1000000001"), 2, range);
    expect_output(boardgraph("moves", "chess", "--position", "empty w ply 999999999"), "");
}
