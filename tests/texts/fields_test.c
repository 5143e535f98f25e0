/* Positions as other programs write them. */
#include <stdio.h>

#include "texts.h"

static void expect_same(const char *game, const char *theirs, const char *ours)
{
    at(game, theirs);
    expect_position(ours, "");
}

#define KINGS "4k4/9/9/9/9/9/9/9/4K4"

Test(fields, an_sfen_needs_no_number_and_may_say_what_it_is)
{
    expect_same("shogi", KINGS " b P", KINGS "[P] w - - 0 1");
    expect_same("shogi", KINGS " b -", KINGS "[] w - - 0 1");
    expect_same("shogi", KINGS " w 2p", KINGS "[pp] b - - 0 1");
    expect_same("shogi", "sfen " KINGS " b", KINGS "[] w - - 0 1");
    expect_same("shogi", "SFEN: " KINGS " w P 4", KINGS "[P] b - - 0 2");
    expect_same("shogi", KINGS "_b_P_1", KINGS "[P] w - - 0 1");
    expect_same("shogi", "position sfen " KINGS " b P moves P*5e",
                "4k4/9/9/9/4P4/9/9/9/4K4[] b - - 1 1");
    expect_same("chu", "sfen 11k/12/12/12/12/12/12/12/12/12/12/11K w - 2",
                "11k/12/12/12/12/12/12/12/12/12/12/11K w - 2");
}

Test(fields, a_side_alone_could_be_either_and_says_so)
{
    at("shogi", KINGS " b");
    expect_position(KINGS "[] b - - 0 1", "after 'sfen' it would be white");
}

Test(fields, hands_in_brackets_may_be_followed_by_fewer_fields)
{
    expect_same("shogi", KINGS "[-] w - 1", KINGS "[] w - - 0 1");
    expect_same("shogi", KINGS "[P] b - 4", KINGS "[P] b - - 0 2");
    expect_same("shogi", KINGS "[-] w 0 1", KINGS "[] w - - 0 1");
    expect_same("shogi", KINGS "[-] w - 3 7", KINGS "[] w - - 3 7");
}

Test(fields, an_sfen_is_written_on_request)
{
    char *text = NULL;
    at("shogi", KINGS "[PPRg] b - - 0 2");
    must(bg_position_text_in(here(), BG_NOTATION_USI, &text, &error));
    cr_expect_str_eq(text, KINGS " w R2Pg 4");
    bg_text_free(text);
    at("chess", "startpos moves e4 a6 e5 d5");
    cr_expect_eq(bg_position_text_in(here(), BG_NOTATION_USI, &text, NULL), BG_ERROR_INPUT);
}

Test(fields, a_piece_may_have_another_programs_letter)
{
    expect_same("xiangqi", "rheakaehr/9/9/4p4/9/9/9/9/9/RHEAKAEHR r - - - 1",
                "rnbakabnr/9/9/4p4/9/9/9/9/9/RNBAKABNR w - - 0 1");
    expect_same("janggi", "1he6/4k4/9/9/9/9/9/9/4K4/1EH6 b",
                "1nb6/4k4/9/9/9/9/9/9/4K4/1BN6 b - - 0 1");
    expect_same("makruk", "4k3/8/M~7/8/8/8/8/3K4 w", "4k3/8/M7/8/8/8/8/3K4 w - - 0 1");
}

Test(fields, a_variants_own_symbol_comes_before_an_alias)
{
    at("game hawks extends xiangqi\npiece hawk H\nbetza BN\n", "3k5/9/9/9/9/9/9/9/9/H3K4 w");
    cr_expect_str_eq(bg_game_kind_name(bg_position_game(here()), bg_position_piece(here(), 0).kind),
                     "hawk");
}

Test(fields, a_counting_limit_stands_in_place_of_en_passant)
{
    at("makruk", "4k3/8/8/8/8/8/8/R2K4 w - 64 14 88");
    expect_position("4k3/8/8/8/8/8/8/R2K4 w - - 14 88", "counting limit 64 is dropped");
}

Test(fields, a_star_blocks_a_cell)
{
    expect_same("ataxx", "6p/7/7/7/7/1*5/P6 w - - 0 1 moves a2", "6p/7/7/7/7/P*5/P6 b - - 1 1");
    expect_refused("P@b2", BG_ERROR_ILLEGAL, "not a legal move");
    at("ataxx", "6p/7/7/7/7/1*5/P6 w");
    bg_moves *moves = moves_of(here());
    cr_expect_eq(bg_moves_count(moves), 7);
    bg_moves_free(moves);
    expect_refusal(boardgraph("moves", "chess", "--position", "8/8/8/8/8/8/8/*7 w"), 2, "no hole");
}

Test(fields, epd_operations_give_the_counters_and_are_otherwise_remarks)
{
    static const char *const endings[][2] = {
        {"- bm e4;", "0 1"},
        {"- bm Kd1 Kd2", "0 1"},
        {"- id \"a; moves b\"; hmvc 5; fmvn 20;", "5 20"},
        {"-; c0 \"x\";", "0 1"},
        {"- 3 9 bm Kd1; id \"WAC.001\";", "3 9"},
        {"- 3 9 ;D1 5 ;moves e1d1", "3 9"},
        {"- Zq 7;", "0 1"},
    };
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        char theirs[128], ours[128];
        snprintf(theirs, sizeof theirs, "4k3/8/8/8/8/8/8/4K3 w - %s", endings[i][0]);
        snprintf(ours, sizeof ours, "4k3/8/8/8/8/8/8/4K3 w - - %s", endings[i][1]);
        expect_same("chess", theirs, ours);
    }
    expect_same("chess", "4k3/8/8/8/8/8/8/4K3/ w - - bm Kd1; moves Kd1",
                "4k3/8/8/8/8/8/8/3K4 b - - 1 1");
    expect_refusal(
        boardgraph("moves", "chess", "--position", "8/8/8/8/8/8/8/K7 w - - 0 1 mvoes a1a2"), 2,
        "unexpected 'mvoes'");
}

Test(fields, the_moves_after_a_position_may_be_numbered)
{
    expect_same("chess", "4k3/8/8/8/8/8/8/4K3 w moves 1. Kd1 1...Kd8 2.Kc1",
                "3k4/8/8/8/8/8/8/2K5 b - - 3 2");
    expect_refusal(boardgraph("moves", "chess", "--position", "[Event \"?\"] 1. e4"), 2, "is PGN");
}

#define SMALL "game small extends flipello\nboard square 4x1\nstart 1pP1 w\n"

Test(fields, a_supply_fills_the_hands_of_a_fen_but_not_of_the_position)
{
    expect_same(SMALL, NULL, "1pP1[PPpp] w - - 0 1");
    expect_same(SMALL, "1pP1[] w moves a1", "PPP1[Pp] b - - 1 1");
    expect_same(SMALL, "PPP1[Ppp] b", "PPP1[Ppp] b - - 0 1");
    cr_expect_eq(bg_position_hand(here(), 0, 0), 0);
}
