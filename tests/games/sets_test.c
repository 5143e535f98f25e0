/* Sets of cells. A drop on each cell of the set `s` shows what it holds. */
#include "cases.h"

#include "support/program.h"

static void use_sets(const char *board, const char *statements)
{
    char text[512];
    snprintf(text, sizeof text, "game g\nboard %s\n%s\npiece stone S\ndrop when here in s do put\n",
             board, statements);
    use_game(text);
}

Test(sets, terms_intersect_and_statements_unite_in_any_order)
{
    use_sets("square 3x3", "zone top rank -1\nset s in near and not in top\nset s first empty\n"
                           "set near beside W enemy");
    expect_moves("black:stone@c2 w", "S@a1 S@c1 S@b2");
    expect_moves("white:stone@c2 b", "S@a1 S@b2 S@c3");
}

Test(sets, steps_follow_the_side_and_cross_seams)
{
    use_sets("moebius 4x3", "set s beside fF occupied");
    expect_moves("black:stone@b2 w", "S@a1 S@c1");
    expect_moves("black:stone@b2 b", "S@a3 S@c3");
    expect_moves("black:stone@a2 w", "S@b1 S@d1");
}

Test(sets, a_row_keeps_to_its_line_on_a_board_of_many_words)
{
    use_sets("square 19x19", "set open friend\nset open beside K friend and empty\n"
                             "set s row 4 W in open");
    expect_moves("white:stone@s4,s5,a6 w", "S@r3 S@r4 S@r5 S@r6 S@s3 S@s6");
    use_game("gomoku");
    expect_outcome("black:stone@a1,b2,c3,e5 b moves S@d4", "five, black wins, white loses");
    expect_outcome("black:stone@m1,n1,o1,a2 b moves S@b2", "");
}

Test(sets, a_chain_counts_each_cell_that_it_touches_once)
{
    use_sets("square 3x3", "set s chain W empty touching enemy = 2");
    expect_moves("black:stone@a2,b1,b2,c2 w", "S@a1 S@c1");
}

Test(sets, a_connection_wins_in_the_sides_own_direction)
{
    use_game_on("hex-game", "rhombus 3");
    expect_outcome("white:stone@c1,a3 w moves S@b2", "connection, white wins, black loses");
    expect_outcome("white:stone@a1,c3 w moves S@b2", "");
    expect_outcome("black:stone@a1,a2 b moves S@a3", "");
}

#define KO "white:stone@a2,b1,b3,black:stone@b2,c1,c3,d2 w moves S@c2"

Test(sets, go_captures_and_forbids_suicide_and_ko)
{
    use_game_on("go", "square 5x5");
    expect_pieces(KO, "white:stone@a2,b1,b3,c2,black:stone@c1,c3,d2");
    expect_illegal(KO, "S@b2 S@a1");
    expect_legal(KO " S@e5 S@a5", "S@b2");
    expect_equal(KO, "white:stone@a2,b1,b3,c2,black:stone@c1,c3,d2 b", false);
}

Test(sets, a_tally_counts_the_cells_of_a_set)
{
    use_game_on("go", "square 5x2");
    expect_outcome("white:stone@c1,c2,black:stone@d1,d2,e1 w moves pass", "");
    expect_outcome("white:stone@c1,c2,black:stone@d1,d2,e1 w moves pass pass",
                   "two-passes, white wins, black loses");
    use_game("format 2\ngame komi extends go\nboard square 5x2\nscore 7.5 black\n");
    expect_outcome("white:stone@c1,c2,black:stone@d1,d2,e1 w moves pass pass",
                   "two-passes, black wins, white loses");
}

Test(sets, a_piece_or_zone_keeps_a_name_that_is_now_a_word)
{
    use_game("game g\nboard square 2x2\nzone taken cells a1\npiece row R\npiece touching T\n"
             "drop when here in taken, (0,1) row or touching, (1,0) enemy touching do put\n");
    expect_moves("black:row@a2,black:touching@b1 w", "T@a1");
}

Test(sets, a_ride_can_be_made_to_end_on_a_known_cell)
{
    use_game("ultima");
    expect_pieces("white:withdrawer@d4,black:pawn@c3,c4 w moves d4g4",
                  "white:withdrawer@g4,black:pawn@c3");
}

Test(sets, bad_sets_are_refused_at_their_line)
{
    static const char *const cases[][2] = {
        {"set a in b\nset b in a", "5:10: the set 'a' is defined by itself"},
        {"set a in nowhere", "4:10: there is no zone or set named 'nowhere'"},
        {"set a beside friend", "4:14: expected directions"},
        {"set a row 1 W friend", "4:11:"},
        {"set a chain W friend", "4:21: expected 'touching'"},
        {"set a attacked", "4:7: a set cannot say 'attacked'"},
        {"set man empty", "4:5: 'man' already has a meaning"},
        {"set a here\nwin w when count a > 0", "5:12: this set says 'here'"},
        {"set a empty\nset b a", "5:7: 'a' is a set; write 'in a'"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char text[256];
        snprintf(text, sizeof text, "game g\nboard square 3x3\npiece man M\n%s\n", cases[i][0]);
        expect_refusal(boardgraph("moves", scratch_write("bad.bg", text), "--position", "empty"), 2,
                       cases[i][1]);
    }
}
