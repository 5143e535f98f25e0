/* The statements that say how a game is drawn. */
#include <stdio.h>

#include "base/memory.h"
#include "elements.h"

static Run draw_game(const char *statements)
{
    char text[2048];
    snprintf(text, sizeof text,
             "game g\nboard square 3x3\nstart white:p@a1 black:p@c3\n"
             "piece p P\nbetza W\n%s\n",
             statements);
    return boardgraph("draw", scratch_write("g.bg", text));
}

static const char *marked(const char *statements)
{
    return svg_values(picture(draw_game(statements)), "mark", "d");
}

Test(look, points_are_joined_by_half_lines_but_not_across_a_clearing)
{
    cr_expect_eq(
        occurrences(svg_values(picture(draw_game("picture cells points")), "lines", "d"), "M"),
        2 * 12);
    const char *lines =
        svg_values(picture(draw_game("picture cells points\nmark river clear white ranks 1..2")),
                   "lines", "d");
    cr_expect_eq(occurrences(lines, "M"), 2 * 11);
    cr_expect_null(strstr(lines, "M150 250L150 200"));
}

Test(look, each_style_of_mark_is_painted_on_its_cells)
{
    cr_expect_str_eq(marked("mark m dots cells b2"), "M150 150h.1");
    cr_expect_str_eq(marked("zone z white rank 1 file 1\nmark z dots"), "M50 250h.1");
    cr_expect_str_eq(marked("mark m corners cells a1..b2"),
                     "M0 300h.1M200 300h.1M0 100h.1M200 100h.1");
    cr_expect_eq(occurrences(marked("mark m outline cells a1..b2"), "M"), 8);
    cr_expect_eq(occurrences(marked("mark m shade colour red cells a1..b2"), "z"), 4);
    cr_expect_eq(occurrences(marked("mark m brackets cells b1"), "M"), 4);
    cr_expect_str_eq(marked("mark m diagonals ranks 1..3"),
                     "M150 150L250 50M150 150L250 250M150 150L50 250M150 150L50 50");
    cr_expect_str_eq(marked("mark m rim colour red white rank 1"),
                     "M100 300L0 300M200 300L100 300M300 300L200 300");
    expect_contains(svg_words(picture(draw_game("mark m text \"<one>\" \"two\" rank 2"))),
                    "<one>\ntwo");
}

Test(look, a_marked_zone_counts_as_used)
{
    cr_expect_str_empty(draw_game("zone z rank 1\nmark z shade").err);
}

Test(look, a_clearing_among_cells_is_warned_of)
{
    expect_contains(draw_game("mark m clear rank 1").err, "without 'picture cells points'");
}

Test(look, a_turned_board_keeps_its_labels_below_and_to_the_left)
{
    const char *svg = picture(draw_game("picture turned 180\nmark m dots cells a1"));
    cr_expect_str_eq(svg_values(svg, "mark", "d"), "M250 50h.1");
    cr_expect_str_eq(svg_values(svg, "names", "y"), "336 336 336 60 160 260");
    cr_expect_str_eq(marked("picture turned 90\nmark m dots cells a1"), "M50 50h.1");
}

Test(look, a_caption_is_wrapped_and_not_inherited)
{
    const char *svg = picture(draw_game("picture hide names key\npicture caption A long caption, "
                                        "which needs a second line under so small a board"));
    cr_expect_eq(occurrences(svg_values(svg, "caption", "font-size"), "36"), 2);
    cr_expect_null(strstr(svg, "to move"));
    cr_expect_str_empty(svg_values(svg, "names", "x"));
    svg = picture(
        boardgraph("draw", scratch_write("h.bg", "game h extends g.bg\npicture hide nothing\n")));
    cr_expect_null(strstr(svg, "caption"));
    expect_contains(svg, "white to move");
}

Test(look, only_a_hash_that_stands_alone_ends_a_caption)
{
    expect_contains(picture(draw_game("picture caption In #2 # Loyd")), ">In #2<");
    expect_contains(picture(draw_game("picture caption \"h#2\" #")), ">h#2<");
    expect_contains(picture(draw_game("picture caption A,\n#x\n Q#\npicture hide key#x")), "Q#<");
}

Test(look, a_stated_figure_wins_over_the_name_and_a_piece_over_its_group)
{
    const char *svg = picture(draw_game("figure duck yellow\npieces all\nfigure rook"));
    cr_expect_str_eq(svg_values(svg, "piece", "xlink:href"), "#bg-duck #bg-duck");
    cr_expect_str_eq(svg_values(svg, "piece", "fill"), "#ffd836 #ffd836");
    svg = picture(
        boardgraph("draw", scratch_write("h.bg", "game h extends chess\npiece king\nfigure disc\n"),
                   "--position", "white:king@a1 white:rook@b1 w"));
    cr_expect_str_eq(svg_values(svg, "piece", "xlink:href"), "#bg-disc #bg-rook");
}

Test(look, each_side_has_its_text_and_colour)
{
    const char *svg =
        picture(draw_game("figure wooden tile \"先\" \"後\"\npicture colours blue red"));
    expect_contains(svg_words(svg), "先");
    expect_contains(svg_words(svg), "後");
    cr_expect_str_eq(svg_values(svg, "piece", "color"), "#1a56a8 #c0201a");
    expect_contains(svg_values(svg, "piece", "transform"), "rotate(180 ");
}

Test(look, a_variant_in_format_1_inherits_what_still_fits)
{
    cr_expect_str_eq(svg_values(picture(boardgraph("draw", "shogi")), "mark", "data-name"),
                     "stars");
    cr_expect_str_empty(svg_values(picture(boardgraph("draw", "minishogi")), "mark", "data-name"));
    scratch_write("g.bg",
                  "game g extends xiangqi\nwithout palace advisor\npiece king\nrule step betza W\n"
                  "piece figure F\nbetza K\npiece mark M\nbetza N\npiece picture\nbetza R\n");
    const char *svg = picture(boardgraph("draw", "g.bg", "--position", "white:figure@a1 w"));
    cr_expect_str_eq(svg_values(svg, "mark", "data-name"), "river cannons soldiers");
    expect_contains(svg_words(svg), "F");
}

Test(look, bad_statements_are_refused_with_their_cause)
{
    static const char *const cases[][2] = {
        {"figure kniht", "did you mean 'knight'"},
        {"figure", "expected a figure"},
        {"figure king queen", "already has a shape"},
        {"figure king\nfigure red", "already stated, on line 6"},
        {"figure \"a", "no closing quote"},
        {"figure \"a\" \"b\" \"c\"", "more texts than the 2 sides"},
        {"figure \"123456789012345678901234567890123\"", "32 characters"},
        {"picture cells dots", "'chequered', 'plain' or 'points'"},
        {"picture turned left", "degrees"},
        {"picture turned 90\npicture turned 180", "already stated"},
        {"picture colours red blue green", "more colours than the 2 sides"},
        {"picture colours pink", "a colour"},
        {"picture caption", "the caption's text"},
        {"picture caption \"Mate # 2\"", "a '#' in it starts a comment"},
        {"figure \"#2\"", "a '#' in it starts a comment"},
        {"picture", "expected 'cells'"},
        {"mark home shade", "no zone named 'home'"},
        {"mark m shaded rank 1", "did you mean 'shade'"},
        {"mark m text rank 1", "a text in quotes"},
        {"mark m dots cells z9", "z9"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_refusal(draw_game(cases[i][0]), 2, cases[i][1]);
}
