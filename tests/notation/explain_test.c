/* Why a move is legal or not, and what a kind's rules are. */
#include <stdio.h>

#include "support/program.h"

/* The first line of the answer, and its exit status. */
static void expect_reason(const char *game, const char *position, const char *move, int status,
                          const char *reason)
{
    char line[256];
    snprintf(line, sizeof line, "%s is %slegal: %s\n", move, status ? "not " : "", reason);
    Run run = boardgraph("explain", game, move, "--position", position);
    cr_expect_eq(run.status, status, "%s: %s", move, run.err);
    cr_expect_eq(strncmp(run.out, line, strlen(line)), 0, "expected %sfound %s", line, run.out);
}

Test(explain, a_move_shows_each_tests_vector_cell_and_answer_across_a_seam)
{
    scratch_write("twist.bg", "game twist\nboard moebius 8x8\npiece rook R\nbetza R\n");
    expect_output(
        boardgraph("explain", "twist.bg", "h2b7", "--position", "white:rook@h2,black:rook@b7 w"),
        "h2b7 is legal: the white rook on h2 follows the rule R\n\n"
        "rule R from h2  # twist.bg:4\n"
        "  yes  (1,0)  a7  empty           no piece\n"
        "  yes  (2,0)  b7  empty or enemy  black rook\n"
        "  do   move h2 to b7\n");
}

Test(explain, an_illegal_move_names_the_test_that_failed)
{
    expect_reason("chess", "startpos", "a1a5", 1, "R needs 'a2 empty' but finds white pawn");
    expect_reason("chess", "startpos", "g1e2", 1,
                  "N needs 'e2 empty or enemy' but finds white pawn");
    expect_reason("chess", "white:king@e1*,white:rook@h1*,black:rook@f8 w", "e1g1", 1,
                  "castling needs 'f1 not attacked lifted' but finds black rook on f8");
    expect_reason("chess", "white:king@e1*,white:rook@h1 w", "e1g1", 1,
                  "castling needs 'h1 unmoved friend rook' but finds moved white rook");
    expect_reason("chess", "startpos moves e2e4 d7d5 e4e5 a7a6", "e5d6", 1,
                  "fcF needs 'd6 enemy' but finds no piece; en-passant needs 'd5 last to'");
}

Test(explain, a_move_into_check_names_the_attacker_and_shows_its_route)
{
    const char *position = "white:king@b4,white:knight@a4,black:rook@h4,black:pawn@d4 w";
    expect_reason("cylinder", position, "a4b6", 1,
                  "the white king on b4 would be in check from the black rook on h4");
    expect_contains(boardgraph("explain", "cylinder", "a4b6", "--position", position).out,
                    "  yes  (-2,0)  b4  empty or enemy  white king\n  do   move h4 to b4\n");
}

Test(explain, a_move_that_no_rule_comes_near_says_what_is_missing)
{
    expect_reason("chess", "startpos", "e2e5", 1, "no rule of the white pawn on e2 leads to e5");
    expect_reason("chess", "startpos", "e3e4", 1, "e3 is empty");
    expect_reason("chess", "startpos", "e7e5", 1,
                  "the black pawn on e7 does not move on white's ply");
    expect_reason("chess", "startpos", "pass", 1, "no rule gives it");
    expect_reason("chess", "white:rook@a1,black:king@a8 w moves a1a8", "a8a7", 1,
                  "the game is over (royal captured)");
}

Test(explain, promotion_is_explained_where_it_is_missing_early_or_unknown)
{
    const char *position = "white:pawn@e7,a3 w";
    expect_reason("chess", position, "e7e8", 1,
                  "the piece must promote; try e7e8q e7e8r e7e8b e7e8n");
    expect_reason("chess", position, "a3a4q", 1, "promote needs 'a4 in promotion'; try a3a4");
    expect_reason("chess", position, "e7e8k", 1,
                  "no rule of the white pawn on e7 gives it; try e7e8q e7e8r e7e8b e7e8n");
    expect_contains(boardgraph("explain", "chess", "E7E8N", "--position", position).out,
                    "do   become knight at e7\n");
}

static const char odd[] =
    "game odd\nboard square 4x4\ncaptures to hand\nzone far rank -1\n"
    "stalemate pass draw\n"
    "piece king K\nroyal\nbetza K\nalso blast when capturing do capture here\n"
    "piece pawn P\nbetza fW\ndrop\nforbid dead for drop when to in far\n"
    "piece lance L\ndrop when here not sees (0,1) friend\n"
    "piece swapper S\nbetza udW\n"
    "piece taker T\nbetza WcabW\ncompulsory greed when capturing\n";

Test(explain, drops_amendments_and_passes_have_reasons_too)
{
    const char *game = scratch_write("odd.bg", odd);
    expect_reason(game, "white:pawn@hand w", "P@a1", 0, "the pawn follows the rule drop");
    expect_reason(game, "white:pawn@hand w", "P@a4", 1, "it is forbidden by dead");
    expect_reason(game, "white:pawn@a1 w", "P@b1", 1, "drop takes a piece that is not in hand");
    expect_reason(game, "white:pawn@a3,white:lance@hand w", "L@a1", 1,
                  "drop needs 'a1 not sees (0,1) friend' but finds white pawn on a3");
    expect_reason(game, "white:pawn@a3 w", "L@a1", 1, "drop takes a piece that is not in hand");
    expect_reason(game, "white:pawn@a1,hand w", "P@a1", 1, "the white pawn on a1 is in the way");
    expect_reason(game, "white:king@a1,black:pawn@b1 w", "a1b1", 1,
                  "it would remove white's own royal");
    expect_reason(game, "white:taker@a1,black:pawn@b1 w", "a1a2", 1,
                  "another move is compulsory: a1b1 x:b1");
    expect_reason(game, "white:taker@a1 w", "x:b1", 1, "cabW needs 'b1 enemy' but finds no piece");
    expect_reason(game, "white:swapper@a1,b1 w", "b1a1", 1, "that move is written a1b1");
    expect_reason(game, "black:pawn@b3 w", "pass", 0, "there is no other move");
}

Test(explain, text_that_is_neither_a_move_nor_a_kind_is_bad_input)
{
    expect_refusal(boardgraph("explain", "chess", "knigt"), 2, "did you mean 'knight'?");
    expect_refusal(boardgraph("explain", "chess", "e2e9"), 2, "not a move between cells");
    expect_refusal(boardgraph("explain", "chess", "rook", "--position", "startpos"), 2,
                   "--position goes with a move");
}

Test(explain, json_has_the_same_clauses)
{
    json_t *answer = output_json(boardgraph("explain", "chess", "g1f3", "--json"));
    const char *type = NULL, *point = NULL, *cell = NULL, *result = NULL;
    int legal = 0, held = 0;
    cr_assert_eq(json_unpack(answer, "{sb s[{} {ss ss ss sb} {ss}!]}", "legal", &legal, "clauses",
                             "type", &type, "point", &point, "cell", &cell, "held", &held, "text",
                             &result),
                 0);
    cr_expect(legal && held);
    cr_expect_str_eq(type, "test");
    cr_expect_str_eq(point, "(-1,2)");
    cr_expect_str_eq(cell, "f3");
    cr_expect_str_eq(result, "move g1 to f3");
    answer = output_json(boardgraph("explain", "chess", "knight", "--json"));
    cr_expect_eq(json_array_size(json_object_get(answer, "clauses")), 24);
}

Test(explain, a_kind_is_shown_in_the_words_that_defined_it)
{
    static const char *const rules[] = {
        "rule a\n  when here unmoved\n  when (0,1) not empty or moved friend or black odd or "
        "other\n"
        "  when (1,0) off\n  when (0,2) in enemy far\n  when (0,1) not attacked lifted\n"
        "  when here sees (0,1) neutral 2 ago\n  when (1,1) last victim 1 ago\n  do nothing\n",
        "rule b\n  when ply 1 of 4\n  when not turn white\n  when count enemy in far < 2\n"
        "  when hand friend other >= 1\n  when count occupied = 3\n  when last mover other\n"
        "  when last captured white\n  when last pass\n  when model odd\n  when check enemy\n"
        "  do give black other\n  do take friend\n  do put friend other at (0,1)\n",
        "rule c\n  ride (0,1) then (1,0) over any min 0 max 3 to end1\n"
        "  ride (1,1) from end1+(0,1) over enemy and not in far as end1 to end2\n"
        "  do move here to end2 lifted\n  do convert passed end2 to friend\n  do touch (0,-1)\n",
        "also d for c\n  when capturing\n  when victim other\n  do become other at here\n",
        "forbid e\n  when after to attacked\n  when after stuck\n",
    };
    for (size_t i = 0; i < sizeof rules / sizeof *rules; i++) {
        char text[1024];
        snprintf(text, sizeof text,
                 "game test\nboard square 4x4\nzone far rank -1\npiece odd\nrule c do nothing\n"
                 "%spiece other\n",
                 rules[i]);
        scratch_write("test.bg", text);
        expect_contains(run_shell("boardgraph explain test.bg odd | sed 's/  #.*//'").out,
                        rules[i]);
    }
}

Test(explain, the_rules_shown_for_betza_are_the_same_piece)
{
    scratch_write("short.bg", "game short\nboard square 5x5\npiece odd\nbetza mRcpRafsWcabKzBgQ\n");
    expect_output(run_shell("printf 'game long\\nboard square 5x5\\npiece odd\\n' >long.bg &&"
                            "boardgraph explain short.bg odd | sed 1d >>long.bg &&"
                            "boardgraph equiv 'square 5x5' short.bg:odd long.bg:odd"),
                  "equivalent\n");
}

Test(explain, a_hole_an_edge_or_a_corner_in_the_way_is_named)
{
    scratch_write("holed.bg",
                  "game holed extends chess\nhole c3\npiece scout S\n"
                  "rule sweep ride (0,1) over any to end do move to end, capture passed end\n"
                  "rule lean when (1,0) empty do move to (0,-1)\n");
    expect_reason("holed.bg", "white:rook@c1 w", "c1c5", 1,
                  "R needs a cell at (0,2) but finds a hole");
    expect_reason("holed.bg", "white:pawn@c2 w", "c2c4", 1,
                  "double-step needs a cell at (0,1) but finds a hole");
    expect_reason("holed.bg", "white:scout@c1 w", "c1c4", 1,
                  "sweep needs a cell at (0,2) but finds a hole");
    expect_reason("holed.bg", "white:scout@h2 w", "h2h1", 1,
                  "lean needs a cell at (1,0) but finds the edge");
    expect_reason(
        "cube", "white:bishop@Fc3 w", "Fc3Ra4", 1,
        "no rule of the white bishop on Fc3 leads to Ra4; a corner stops some of its lines");
    expect_refusal(boardgraph("explain", "holed.bg", "b2c3"), 2, "'c3' is a void");
    expect_refusal(boardgraph("explain", "chess", "e2e9"), 2, "unknown cell 'e9'");
}

Test(explain, a_move_lost_to_an_amendment_that_conflicts_names_it)
{
    scratch_write("skid.bg", "game a extends chess\npiece rook\n"
                             "also skid when to+(0,1) empty do move to to+(0,1)\n");
    expect_reason("skid.bg", "white:rook@a1 w", "a1a2", 1,
                  "with skid, its results conflict: a piece would have two fates, or two pieces "
                  "would land on one cell");
}

Test(explain, a_piece_that_must_pay_from_an_empty_hand_reaches_nothing)
{
    scratch_write("payer.bg", "game d\nboard square 8x8\npiece pawn P\nbetza fW\npiece payer Y\n"
                              "betza bW\nrule step when (0,1) empty do move to (0,1), take pawn\n");
    expect_output(boardgraph("reach", "square 8x8", "payer.bg:payer", "d4"), "d3\n");
}
