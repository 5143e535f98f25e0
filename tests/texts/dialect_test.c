/* Moves as engines write them. */
#include "texts.h"

Test(dialect, usi_is_read_and_written_where_it_is_declared)
{
    at("shogi", "startpos moves 7g7f 3c3d");
    expect_read("8h2b+", "b2h8+");
    expect_read("8h2b", "b2h8");
    expect_read("8h2b=", "b2h8");
    expect_read("Bx2b+", "b2h8+");
    expect_read("P-2f", "h3h4");
    expect_written("b2h8+", BG_NOTATION_USI, "8h2b+");
    expect_refused("2g2f+", BG_ERROR_ILLEGAL, "did you mean '2g2f'");
    expect_refused("h3h4+", BG_ERROR_ILLEGAL, "did you mean 'h3h4'");
    expect_refused("2g2e", BG_ERROR_ILLEGAL, "not a legal move");
    at("minishogi", "k4/5/5/5/4K b P");
    expect_read("P*3c", "P@c3");
    expect_written("P@c3", BG_NOTATION_USI, "P*3c");
    at("chess", NULL);
    expect_refused("4g4e", BG_ERROR_INPUT, "not a move");
    at("format 2\ngame mine extends chess\nnotation usi\n", NULL);
    expect_read("4g4e", "e2e4");
}

Test(dialect, a_lion_names_the_cell_between_its_steps)
{
    at("chu", "sente:lion@7h,gote:pawn@7g,sente:king@1l b");
    expect_read("7h7g6g", "7h-6g,x:7g");
    expect_read("7h7g7h", "x:7g");
    expect_read("7h6h6g", "7h6g");
    expect_read("7h6h7h", "pass");
    expect_read("7h6h7g", "7h7g");
    expect_written("7h-6g,x:7g", BG_NOTATION_USI, "7h7g6g");
    expect_written("x:7g", BG_NOTATION_USI, "7h7g7h");
    expect_refused("7h3c6g", BG_ERROR_ILLEGAL, "not a legal move");
    expect_refused("1l1k2k", BG_ERROR_ILLEGAL, "not a legal move");
    expect_refused("1l7g1l", BG_ERROR_ILLEGAL, "not a legal move");
    at("chu", "sente:lion@7h,sente:lion@7f,gote:pawn@7g b");
    expect_read("7h7g7h", "x:7g");
    expect_read("7f7g7f", "x:7g");
}

Test(dialect, ucci_counts_ranks_from_zero)
{
    at("xiangqi", NULL);
    expect_read("b0c2", "b1c3");
    expect_read("H2-E2", "h3e3");
    expect_written("b3b10", BG_NOTATION_UCCI, "b2b9");
    expect_written("b3b10", BG_NOTATION_UCI, "b3b10");
    at("xiangqi", "startpos moves h2e2 h9g7 h0g2 i9h9");
    expect_position("rnbakabr1/9/1c4nc1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C1N2/9/RNBAKAB1R w - - 4 3", "");
}

#define TWO_CHARIOTS "3k5/9/9/9/9/9/R8/R8/9/4K4 w"

Test(dialect, a_move_with_two_readings_keeps_the_boards_own_and_names_the_other)
{
    at("xiangqi", TWO_CHARIOTS " moves a3b3");
    expect_position("3k5/9/9/9/9/9/R8/1R7/9/4K4 b - - 1 1", "in UCCI it would be a4b4");
    at("xiangqi", TWO_CHARIOTS);
    must(bg_position_play_in(here(), "a3b3", BG_NOTATION_UCCI, &error));
    expect_position("3k5/9/9/9/9/9/1R7/R8/9/4K4 b - - 1 1", "");
}

Test(dialect, later_moves_tell_how_a_series_counts_its_ranks)
{
    at("xiangqi", TWO_CHARIOTS " moves a3b3 d9d8");
    expect_position("9/3k5/9/9/9/9/1R7/R8/9/4K4 w - - 2 2", "");
    bg_error why;
    bg_position *mixed = NULL;
    cr_expect_eq(
        bg_position_new(bg_position_game(here()), "startpos moves h2e2 h9g7 h1g3", &mixed, &why),
        BG_ERROR_ILLEGAL);
    expect_contains(why.cause, "h1g3");
}

Test(dialect, an_illegal_move_does_not_become_another_pieces)
{
    at("xiangqi", TWO_CHARIOTS);
    expect_refused("a3a6", BG_ERROR_ILLEGAL, "it would be a4a7");
}

Test(dialect, a_long_name_is_read_in_every_notation)
{
    at("chu", "sente:lion@7h,gote:pawn@7g b");
    must(bg_position_play_in(here(), "x:7g", BG_NOTATION_UCCI, &error));
    cr_expect_eq(bg_position_clock(here()), 0);
}

Test(dialect, a_pass_has_many_spellings)
{
    static const char *const passes[] = {"pass", "e2e2", "e1e1", "0000", "@@@@", "--", "Ke2"};
    at("janggi", NULL);
    for (size_t i = 0; i < COUNT_OF(passes); i++)
        expect_read(passes[i], "pass");
    expect_written("pass", BG_NOTATION_UCI, "e2e2");
    expect_written("pass", BG_NOTATION_UCCI, "e1e1");
    at("flipello", "8/8/8/8/8/8/8/Pp6 b");
    expect_written("pass", BG_NOTATION_UCI, "b1b1");
    at("chess", NULL);
    expect_refused("0000", BG_ERROR_ILLEGAL, "not a legal move");
    expect_refused("e1e1", BG_ERROR_ILLEGAL, "not a legal move");
}

Test(dialect, a_cell_alone_puts_a_stone_down)
{
    at("flipello", NULL);
    expect_read("e3", "P@e3");
    expect_read("E3", "P@e3");
    at("ataxx", "7/7/7/7/7/7/P2P2p w");
    expect_read("b2", "P@b2");
    expect_read("d1b2", "d1b2");
}

Test(dialect, a_refusal_says_what_was_wrong_and_shows_the_form)
{
    at("chess", "4k3/8/8/8/8/8/8/4K2R w - -");
    expect_refused("e1h1", BG_ERROR_ILLEGAL, "cannot castle with the piece on h1");
    expect_refused("e4", BG_ERROR_ILLEGAL, "a move is written like");
    expect_refused("hello", BG_ERROR_INPUT, "or in SAN like");
}

Test(dialect, a_notation_that_cannot_name_the_cells_is_refused)
{
    expect_refusal(boardgraph("moves", "glinski", "--notation", "usi"), 2, "one patch of squares");
    expect_refusal(boardgraph("moves", "chess", "--notation", "lan"), 2, "did you mean 'san'");
}

Test(dialect, explain_takes_every_form)
{
    expect_contains(boardgraph("explain", "chess", "Nf3").out, "the white knight on g1 follows");
    expect_contains(boardgraph("explain", "chess", "O-O").out, "f1 empty");
    expect_contains(boardgraph("explain", "chess", "e1h1").out, "f1 empty");
    expect_contains(boardgraph("explain", "shogi", "7g7e").out, "pawn on c3");
}
