/* What XBetza means, seen through the cells that a piece reaches. */
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "reach.h"

static const char square[] = "square 8x8";

static char *trimmed(char *text)
{
    text += strspn(text, " ");
    for (size_t length = strlen(text); length && strchr(" \n", text[length - 1]);)
        text[--length] = '\0';
    return text;
}

Test(betza, every_line_of_xboards_answers_matches)
{
    FILE *file = fopen(SOURCE_DIR "/tests/data/xbetza.txt", "r");
    cr_assert_not_null(file);
    int lines = 0;
    for (char line[1024]; fgets(line, sizeof line, file); lines++) {
        char *fields[5], *rest = line;
        for (size_t i = 0; i < COUNT_OF(fields); i++) {
            cr_assert_not_null(rest, "line %d is short", lines + 1);
            fields[i] = trimmed(strsep(&rest, "|"));
        }
        expect_reach(square, fields[0], fields[1], fields[2], fields[3], fields[4]);
    }
    fclose(file);
    cr_assert_gt(lines, 100);
}

Test(betza, the_diagram_decides_where_it_differs_from_xboard)
{
    expect_reach(square, "fL", "d4", "", "", "c7 e7");
    expect_reach(square, "fJ", "d4", "", "", "b7 f7");
    expect_reach(square, "fNN", "d4", "", "", "b8 c6 e6 f8");
    expect_reach(square, "cmfW", "d4", "", "d5", "d5");
    expect_reach(square, "faW", "d4", "", "", "c4 c5 c6 d6 e4 e5 e6");
    expect_reach(square, "mpafN", "d4", "", "", "b8 f8 h2 h6");
    expect_reach(square, "fhK", "d4", "", "", "c5 d5 e5");
    expect_reach(square, "fsF", "d4", "", "", "c5 e5");
    expect_reach(square, "nH", "d4", "d6 e4", "", "a4 d1");
    expect_reach(square, "jH", "d4", "d5 d6 e4", "", "d7");
    expect_reach(square, "fgafW0", "d2", "d4", "", "d5");
}

Test(betza, suffixes_lengthen_a_leap)
{
    expect_reach(square, "WX", "a1", "", "", "a5 e1");
    expect_reach(square, "NY", "a1", "", "", "d5 e4");
    expect_reach(square, "AX", "a1", "", "", "c6 f3");
}

Test(betza, a_star_slides_to_the_middle_of_the_board)
{
    expect_reach("square 12x12", "fmW*", "c3", "", "", "c4 c5 c6");
    expect_reach("square 12x12", "fmW*", "c3", "c5", "", "c4");
    expect_reach("square 12x12", "fmW*", "c8", "", "", "c9");
}

Test(betza, the_universal_leaper_reaches_every_other_cell)
{
    expect_reach("square 2x3", "U", "a1", "a2", "b3", "a3 b1 b2 b3");
    expect_reach("hex 2", "U", "a1", "", "", "a2 b1 b2 b3 c1 c2");
}

Test(betza, a_hop_shares_its_range_with_the_slide_before_it)
{
    expect_reach(square, "fpR4", "d1", "d3", "", "d4 d5");
    expect_reach(square, "fgR4", "d1", "d5", "", "");
    expect_reach(square, "fjR3", "d1", "d2", "", "d3 d4");
}

Test(betza, crooked_and_circular_riders_turn_at_each_step)
{
    expect_reach(square, "zB", "a1", "b4", "", "a3 b2 c1 d2 e1 f2 g1 h2");
    expect_reach(square, "zB3", "a1", "", "", "a3 b2 b4 c1 d2");
    expect_reach(square, "fqW", "d1", "", "", "a1 a2 b3 c3 d2 e3 f3 g1 g2");
    expect_reach(square, "qN", "a1", "", "b3", "a7 b3 c2 c6 d4 e1");
}

Test(betza, q_and_z_after_a_diagonal_step_turn_to_the_file_and_the_rank)
{
    expect_reach("square 5x5", "[F?fqR]", "a1", "", "", "b2 b3 b4 b5");
    expect_reach("square 5x5", "[F?fqR]", "c3", "", "", "b1 b2 b4 b5 d1 d2 d4 d5");
    expect_reach("square 5x5", "[F?fzR]", "c3", "", "", "a2 a4 b2 b4 d2 d4 e2 e4");
    expect_reach(square, "fafrafzW", "d4", "", "", "e7");
}

Test(betza, a_lame_oblique_leap_goes_straight_and_then_diagonally)
{
    expect_reach(square, "nN", "d4", "d5", "e4 c3", "b3 b5 c2 e2");
    expect_reach(square, "fnZ", "d4", "c6", "", "f7");
    expect_reach(square, "fnZ", "d4", "", "d5", "");
    expect_reach(square, "fnC", "d4", "", "d6", "");
    expect_reach(square, "fnNN", "d4", "c7", "", "c6 e6 f8");
    expect_reach("hex 6", "fnN", "f6", "", "e6 g6", "e8 g8");
    expect_reach("hex 6", "fnN", "f6", "", "f7", "");
    expect_reach("box 3x3x3", "nN", "Aa1", "Ab1", "", "Ab3 Ba3 Ca2 Cb1");
}

Test(betza, what_engines_send_is_read)
{
    expect_reach(square, "fnW", "d4", "", "", "d5");
    expect_reach(square, "fmWfceFifmW3iifmnD", "d2", "", "", "d3 d4 d5");
    expect_reach(square, "iifmnD", "d3", "", "", "d5");
}

Test(betza, o_joins_the_files_and_oo_the_ranks_too)
{
    expect_reach(square, "oK", "a1", "", "", "a2 b1 b2 h1 h2");
    expect_reach(square, "ooK", "a1", "", "", "a2 a8 b1 b2 b8 h1 h2 h8");
    expect_reach(square, "onD", "a1", "h1", "", "a3 c1");
    expect_reach("moebius 8x8", "oW", "h2", "", "", "a7 g2 h1 h3");
}

static void expect_as_on(const char *joined, const char *prefix, const char *piece, uint64_t seed)
{
    char wrapping[16], from[3], cells[2][64] = {"", ""}, expected[128];
    snprintf(wrapping, sizeof wrapping, "%s%s", prefix, piece);
    for (size_t cell = 0, lengths[2] = {0}; cell < 20; cell++) {
        const char name[] = {(char)('a' + cell % 5), (char)('1' + cell / 5), '\0'};
        uint64_t side = hash_mix(seed, cell) % 8;
        if (cell == seed % 20)
            memcpy(from, name, sizeof name);
        else if (side < 2)
            lengths[side] += (size_t)snprintf(cells[side] + lengths[side], 4, "%s ", name);
    }
    snprintf(expected, sizeof expected, "%s", reach_on(joined, piece, from, cells[0], cells[1]));
    expect_reach("square 5x4", wrapping, from, cells[0], cells[1], expected);
}

Test(betza, o_moves_as_on_the_joined_board)
{
    static const char *const pieces[] = {"Q", "NN", "pQ", "gQ", "nA", "jD", "R3", "zB", "qN", "dZ"};
    for (uint64_t seed = 0; seed < 20 * COUNT_OF(pieces); seed++) {
        const char *piece = pieces[seed / 20];
        expect_as_on(seed % 2 ? "torus 5x4" : "cylinder 5x4", seed % 2 ? "oo" : "o", piece, seed);
    }
}

Test(betza, a_leg_may_ask_for_royals_or_spare_them)
{
    expect_reach(square, "fkW", "d4", "", "d5", "");
    expect_reach(square, "fckW", "d4", "", "d5", "d5");
    expect_reach(square, "ftpafW", "d4", "d5", "", "d6");
    expect_reach(square, "ftpafW", "d4", "", "d5", "");
}

Test(betza, castling_needs_a_partner_at_the_end_of_the_rank)
{
    expect_reach(square, "isO2", "e1", "a1 h1", "", "c1 g1");
    expect_reach(square, "isO2", "e1", "a1 b1", "h1", "");
    expect_reach(square, "irO2", "e1", "a1 h1", "", "g1");
    expect_reach("square 10x10", "isjO2", "f2", "a2 b2 j2", "", "d2");
    expect_reach("cylinder 8x8", "isO2", "e1", "a1", "", "c1");
}

Test(betza, hexagons_have_six_edge_steps_six_diagonals_and_twelve_knight_leaps)
{
    expect_reach("hex 6", "W", "f6", "", "", "e5 e6 f5 f7 g5 g6");
    expect_reach("hex 6", "F", "f6", "", "", "d5 e4 e7 g4 g7 h5");
    expect_reach("hex 6", "N", "f6", "", "", "c4 c5 d3 d7 e3 e8 g3 g8 h3 h7 i4 i5");
    expect_reach("hex 6", "fmWfscW", "f5", "", "e5 g5 e6", "e5 f6 g5");
    expect_reach("hex 6", "fmWfcF", "f4", "", "e5 g5 e4", "e5 f5 g5");
    expect_reach("hex 6", "fafsW", "f6", "", "", "e8 g8");
}

Test(betza, space_adds_the_triagonal)
{
    expect_reach("box 2x2x2", "W", "Aa1", "", "", "Aa2 Ab1 Ba1");
    expect_reach("box 2x2x2", "F", "Aa1", "", "", "Ab2 Ba2 Bb1");
    expect_reach("box 3x3x3", "TT", "Aa1", "", "", "Bb2 Cc3");
    expect_reach("box 2x2x2", "K", "Aa1", "", "", "Aa2 Ab1 Ab2 Ba1 Ba2 Bb1 Bb2");
    expect_reach("box 3x3x3", "afsW", "Aa1", "Ab1", "", "Ab3 Ba3 Ca2 Cb1");
}

Test(betza, a_piece_is_never_its_own_hurdle)
{
    expect_reach("cylinder 4x1", "pR", "a1", "", "", "");
    expect_reach("cylinder 2x3", "rpasD", "a1", "", "", "");
    expect_reach("cylinder 2x3", "rD", "a1", "", "", "");
}

Test(betza, a_letter_with_no_meaning_is_refused_at_its_column)
{
    static const struct {
        const char *board, *piece;
        int column;
        const char *cause;
    } cases[] = {
        {square, "RE", 2, "expected an atom"},
        {square, "Rf", 2, "expected an atom"},
        {square, "Wé", 2, "found 'é'"},
        {square, "", 1, "found nothing"},
        {square, "wN", 1, "not a modifier"},
        {square, "KjN", 2, "pafsW"},
        {square, "nnN", 2, "straight move"},
        {square, "jW", 1, "single step"},
        {square, "nafW", 1, "single step"},
        {square, "[W?fqB]", 5, "last turn"},
        {square, "afazW", 4, "last turn"},
        {square, "afqF", 3, "last turn"},
        {square, "iiiW", 3, "repeated"},
        {square, "iisO2", 2, "repeated"},
        {square, "pW", 1, "needs a rider"},
        {square, "mmR", 2, "repeated"},
        {square, "yW", 1, "later legs"},
        {square, "eafW", 1, "last leg"},
        {square, "aiW", 2, "none came before"},
        {square, "umW", 1, "nothing to unload"},
        {square, "hW", 1, "'h' follows"},
        {square, "R123", 4, "two digits"},
        {square, "KX", 2, "single leap"},
        {square, "cO2", 1, "no meaning with 'O'"},
        {square, "isO", 3, "number of cells"},
        {square, "aI", 2, "several legs"},
        {square, "sW*", 2, "go forward"},
        {square, "(afW", 1, "must close"},
        {square, "af)W", 3, "closes nothing"},
        {square, "()W", 1, "empty"},
        {square, "[W-F", 1, "never closed"},
        {square, "[W-]", 4, "expected an atom"},
        {square, "[WF]", 3, "expected '-'"},
        {square, "W-F", 2, "expected an atom"},
        {square, "f[W-F]", 2, "must open its term"},
        {square, "T", 1, "square lattice"},
        {"hex 6", "KisO2", 4, "straight rank"},
        {"hex 6", "oR", 1, "rectangle"},
        {"box 3x3x3", "qN", 1, "in space"},
        {"box 3x3x3", "alW", 2, "in space"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        bg_board *board = NULL;
        bg_game *game = NULL;
        bg_error error = {0};
        int kind = 0;
        cr_assert_eq(bg_board_load(cases[i].board, &board, NULL), BG_OK);
        cr_expect_eq(bg_piece_load(board, cases[i].piece, &game, &kind, &error), BG_ERROR_INPUT,
                     "%s", cases[i].piece);
        cr_expect(error.column == cases[i].column && strstr(error.cause, cases[i].cause),
                  "%s: column %d: %s", cases[i].piece, error.column, error.cause);
        bg_board_free(board);
    }
}

Test(betza, expansion_without_bound_meets_a_limit)
{
    static const char *const pieces[] = {
        "aaaaaaaaaaaaK",
        "(a)K",
        "(((((a)99)99)99)99)99W",
        "(af)99R",
        "ababababababababababR",
        "(((((((((((((((((((((((((((((((((a)))))))))))))))))))))))))))))))))W"};
    bg_board *board = NULL;
    cr_assert_eq(bg_board_load(square, &board, NULL), BG_OK);
    for (size_t i = 0; i < COUNT_OF(pieces); i++) {
        bg_game *game = NULL;
        bg_error error = {0};
        int kind = 0;
        cr_expect_eq(bg_piece_load(board, pieces[i], &game, &kind, &error), BG_ERROR_LIMIT, "%s",
                     pieces[i]);
        cr_expect_not_null(strstr(error.cause, "limit"), "%s", error.cause);
    }
    bg_board_free(board);
}
