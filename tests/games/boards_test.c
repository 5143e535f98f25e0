/* The games on unusual boards, for which no other program gives counts. */
#include "cases.h"

Test(three_player, each_side_opens_with_the_twenty_moves_of_chess)
{
    use_game("three-player");
    expect_perft("startpos", 3, 20 * 20 * 20);
    expect_moves_from("startpos moves e2e4", "k8", "k8l6 k8j6");
    expect_moves_from("startpos moves e2e4 k8l6", "e11", "e11e10 e11e9");
}

Test(three_player, files_run_on_and_diagonals_branch_at_the_centre)
{
    use_game("three-player");
    expect_moves("white:rook@e4 white",
                 "e4e1 e4e2 e4e3 e4e9 e4e10 e4e11 e4e12 e4a4 e4b4 e4c4 e4d4 e4f4 e4g4 e4h4");
    expect_moves("white:bishop@a1 white",
                 "a1b2 a1c3 a1d4 a1e9 a1f10 a1g11 a1h12 a1i5 a1j6 a1k7 a1l8");
    expect_moves("white:pawn@d4,red:pawn@c5,i5,black:pawn@e9,i9 white", "d4d5 d4c5 d4i5 d4e9");
}

Test(three_player, a_pawn_promotes_in_either_opponents_half)
{
    use_game("three-player");
    expect_moves("white:pawn@a7,h11 white",
                 "a7a8q a7a8r a7a8b a7a8n h11h12q h11h12r h11h12b h11h12n");
    expect_moves("red:pawn@a2 red", "a2a1q a2a1r a2a1b a2a1n");
}

#define DOUBLE_STEP "white:pawn@c5,black:pawn@a5,h11,red:pawn@b7,l7 red moves b7b5"

Test(three_player, both_opponents_may_take_en_passant_but_only_at_once)
{
    use_game("three-player");
    expect_moves_from(DOUBLE_STEP, "a5", "a5a6 a5b6");
    expect_moves(DOUBLE_STEP " h11h10", "c5c6 c5b6");
    expect_pieces(DOUBLE_STEP " h11h10 c5b6", "white:pawn@b6,black:pawn@a5,h10,red:pawn@l7");
    expect_moves_from(DOUBLE_STEP " h11h10 c5c6 l7l6", "a5", "a5a6");
}

Test(three_player, every_side_castles_along_its_own_first_rank)
{
    use_game("three-player");
    expect_legal("white:king@e1*,white:rook@a1*,h1* white", "e1c1 e1g1");
    expect_legal("red:king@d8*,red:rook@a8*,l8* red", "d8b8 d8j8");
    expect_legal("black:king@i12*,black:rook@h12*,l12* black", "i12f12 i12k12");
}

Test(three_player, a_king_must_be_safe_from_both_opponents)
{
    use_game("three-player");
    expect_moves("white:king@a1,red:rook@b8,black:rook@h2 white", "");
    expect_moves("white:king@a1,red:rook@b8 white", "a1a2");
}

/* Of 20 x 20, d2d4 stops b4d4; and after either step of the f-pawn, the queen pins that on b6. */
Test(four_player, the_first_two_plies_interfere_in_five_ways)
{
    use_game("four-player");
    expect_perft("startpos", 2, 20 * 20 - 1 - 2 * 2);
    expect_moves_from("startpos moves f2f3", "b6", "");
}

Test(four_player, each_sides_pawns_go_their_own_way_and_promote_on_their_eighth_rank)
{
    use_game("four-player");
    expect_moves("blue:pawn@b5,red:pawn@c4,green:pawn@c6 blue", "b5c5 b5d5 b5c4 b5c6");
    expect_moves("yellow:pawn@e13 yellow", "e13e12 e13e11");
    expect_moves("green:pawn@h5 green", "h5g5q h5g5r h5g5b h5g5n");
    expect_moves("red:pawn@b7 red", "b7b8q b7b8r b7b8b b7b8n");
}

Test(four_player, a_knight_leaps_a_missing_corner_where_a_bishop_stops)
{
    use_game("four-player");
    expect_moves("red:knight@d3 red", "d3b4 d3c5 d3e5 d3f4 d3f2 d3e1");
    expect_moves_from("red:bishop@d2,red:pawn@e3 red", "d2", "d2e1");
}

Test(four_player, a_side_on_the_flank_castles_along_its_file)
{
    use_game("four-player");
    expect_pieces("blue:king@a7*,blue:rook@a4*,a11* blue moves a7a5",
                  "blue:king@a5,blue:rook@a6,a11");
    expect_pieces("blue:king@a7*,blue:rook@a4*,a11* blue moves a7a9",
                  "blue:king@a9,blue:rook@a4,a8");
}

Test(omega, white_opens_with_thirty_pawn_moves_and_ten_leaps)
{
    use_game("omega");
    expect_perft("startpos", 1, 40);
    expect_moves_from("startpos", "w1", "w1a2");
    expect_moves_from("startpos", "a0", "a0a2 a0c2");
    expect_moves_from("startpos", "e1", "e1e2 e1e3 e1e4");
}

Test(omega, a_corner_cell_touches_the_board_only_diagonally)
{
    use_game("omega");
    expect_moves("white:rook@w1 w", "");
    expect_moves("white:king@w1 w", "w1a0");
    expect_moves("white:knight@w1 w", "w1a1 w1b0");
    expect_moves("white:champion@w1 w", "w1b1");
    expect_legal("white:bishop@w1 w", "w1w3");
}

Test(omega, castling_and_promotion_keep_to_the_ten_ranks)
{
    use_game("omega");
    expect_pieces("white:king@f0*,white:rook@b0*,i0* w moves f0h0",
                  "white:king@h0,white:rook@b0,g0");
    expect_pieces("black:king@f9*,black:rook@b9*,i9* b moves f9d9",
                  "black:king@d9,black:rook@e9,i9");
    expect_moves("white:pawn@a8 w", "a8a9q a8a9r a8a9b a8a9n a8a9c a8a9w");
}

Test(klein, no_cell_lies_on_an_edge)
{
    use_game("klein");
    expect_moves("white:king@a1 w", "a1a2 a1b2 a1b1 a1b14 a1a14 a1h14 a1h1 a1h2");
    expect_moves("white:king@a11 w", "a11a10 a11b10 a11b11 a11g12 a11h12 a11a12 a11h11 a11h10");
    expect_moves("white:pawn@a12,black:knight@a11,g11 w", "a12h11 a12g11 a12a11");
}

/* A file runs twice round, through 28 cells, and so meets the rook's own rank again. */
Test(klein, a_rook_has_a_double_file_and_a_rank)
{
    use_game("klein");
    expect_perft("white:rook@a1 w", 1, 27 + 7 - 1);
}

Test(klein, nobody_castles_across_the_seam)
{
    use_game("klein");
    expect_legal("white:king@e1*,white:rook@h1* w", "e1g1");
    expect_illegal("white:king@e1*,white:rook@h1* w", "e1c1");
}

/* The rook's two rings of 16 cells cross again on the opposite face. */
Test(cube, lines_ring_the_cube_and_stop_at_its_corners)
{
    use_game("cube");
    expect_perft("white:rook@Fb2 w", 1, 15 + 15 - 1);
    expect_moves("white:king@Fa1 w", "Fa1Fa2 Fa1Fb2 Fa1Fb1 Fa1Db4 Fa1Da4 Fa1Ld1 Fa1Ld2");
    expect_moves_from("white:bishop@Fb2,white:pawn@Fa3,Fc1 w", "Fb2", "Fb2Fa1 Fb2Fc3 Fb2Fd4");
}

Test(cube, pawns_climb_the_walls_and_promote_on_the_far_face)
{
    use_game("cube");
    expect_moves("white:pawn@Fd1,black:pawn@Ra2 w", "Fd1Fd2 Fd1Ra2");
    expect_moves("white:pawn@Fb4 w", "Fb4Ub1q Fb4Ub1r Fb4Ub1b Fb4Ub1n");
    expect_moves("black:pawn@Fb1 b", "Fb1Db4q Fb1Db4r Fb1Db4b Fb1Db4n");
}

#define CROSSING "white:pawn@h3,black:knight@a5,black:king@e8 w moves h3a5 e8e7"

Test(turncoat, a_pawn_walks_on_the_other_way_only_if_it_carries_its_frame)
{
    use_game("turncoat");
    expect_moves(CROSSING, "a5a4");
    expect_equal(CROSSING, "white:pawn@a5,black:king@e7 w", false);
    use_game_on("chess", "moebius 8x8");
    expect_moves(CROSSING, "a5a6");
    expect_equal(CROSSING, "white:pawn@a5,black:king@e7 w", true);
}

Test(turncoat, a_turned_pawn_promotes_at_home_or_turns_back_at_the_seam)
{
    use_game("turncoat");
    expect_moves("white:pawn@h6,black:knight@a2,black:king@e8 w moves h6a2 e8e7",
                 "a2a1q a2a1r a2a1b a2a1n");
    expect_moves("white:pawn@h3,black:knight@a5,h5,black:king@e8 w moves h3a5 e8e7 a5h5 e7e8",
                 "h5h6");
}

/* The routes are the examples in the game's published rules. */
Test(spherical, lines_cross_the_poles_and_the_king_castles_either_way_round)
{
    use_game("spherical");
    expect_moves_from("white:bishop@h3,white:pawn@g4,a4,a2,f4 w", "h3", "h3g2 h3f1 h3a1 h3h2 h3g3");
    expect_moves_from("white:knight@d1 w", "d1", "d1b2 d1f2 d1c3 d1e3 d1g2 d1a2 d1f1 d1b1");
    expect_pieces("8/8/8/8/8/8/8/4K2R w K - 0 1 moves e1c1", "white:king@c1,white:rook@d1");
}

Test(triangles, a_pawn_steps_through_a_forward_edge_and_promotes_in_the_last_row)
{
    use_game("triangles");
    expect_moves("white:pawn@d2,black:pawn@d3 w", "d2c2 d2e2 d2d3");
    expect_moves("white:pawn@b7 w", "b7b8q b7b8r b7b8b b7b8n");
}

Test(hyperbolic, a_king_has_twelve_neighbours)
{
    use_game("hyperbolic");
    expect_moves("white:rook@a1,white:pawn@b1,black:pawn@b2,b3,c11 w", "a1b2 a1b3 a1b4 a1c11 b1c2");
    expect_moves("white:king@a1 w",
                 "a1b1 a1b2 a1b3 a1b4 a1c1 a1c3 a1c4 a1c6 a1c7 a1c9 a1c10 a1c12");
}
