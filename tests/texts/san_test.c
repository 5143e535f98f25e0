/* SAN, and the promise of every notation: what is written reads back as the same move. */
#include <stdio.h>

#include "texts.h"

Test(san, the_reference_lists_match)
{
    char *lines = strdup(scratch_read(SOURCE_DIR "/tests/data/san.txt")), *rest = lines;
    int count = 0;
    for (char *line; (line = strsep(&rest, "\n")) && *line; count++) {
        char game[32], fen[256], expected[2048];
        cr_assert_eq(sscanf(line, "%31s | %255[^|]| %2046[^\n]", game, fen, expected), 3);
        expected[strlen(expected) + 1] = '\0';
        expected[strlen(expected)] = '\n';
        for (char *space = expected; (space = strchr(space, ' '));)
            *space = '\n';
        expect_output(boardgraph("moves", game, "--position", fen, "--notation", "san"), expected);
    }
    cr_expect_eq(count, 24);
    free(lines);
}

static void check_move_reads_back(Stroll *stroll, size_t index, bg_notation notation)
{
    bg_position *position = stroll->position;
    char *text = NULL;
    uint64_t wanted = 0, found = 0;
    if (bg_move_write(position, stroll->moves, index, notation, &text, NULL) == BG_ERROR_INPUT &&
        notation >= BG_NOTATION_USI)
        return;
    if (notation == BG_NOTATION_DEFAULT &&
        strcmp(text, move_name(position, stroll->moves, index)) != 0)
        stroll_fail(stroll, "a move has two default names", text);
    must(bg_position_make(position, stroll->moves, index, &error));
    must(bg_position_hash(position, &wanted, &error));
    bg_position_undo(position);
    if (bg_position_play_in(position, text, notation, NULL) != BG_OK)
        stroll_fail(stroll, "a written move is refused", text);
    must(bg_position_hash(position, &found, &error));
    bg_position_undo(position);
    if (found != wanted)
        stroll_fail(stroll, "a written move reads back as another", text);
    bg_text_free(text);
}

static void moves_read_back(Stroll *stroll)
{
    int count = (int)bg_moves_count(stroll->moves);
    for (int i = 0; count && i < 2; i++)
        for (bg_notation notation = 0; notation <= BG_NOTATION_UCCI; notation++)
            check_move_reads_back(stroll, (size_t)roll(&stroll->random, count), notation);
}

Test(san, every_notation_reads_back_in_the_catalogue)
{
    stroll_catalogue(12, moves_read_back);
}

Test(san, every_notation_reads_back_on_any_board)
{
    stroll_boards(6, moves_read_back);
}

Test(san, every_notation_reads_back_in_invented_games)
{
    stroll_inventions(40, 9, moves_read_back);
}

Test(san, is_read_as_people_and_programs_write_it)
{
    at("chess", "r3k2r/1P6/8/3pP3/7Q/2N5/8/R3K2R w KQkq d6 0 1");
    static const char *const forms[][2] = {
        {"Nb5", "c3b5"},     {"nb5", "c3b5"},      {"Ncb5", "c3b5"},    {"Nc3-b5", "c3b5"},
        {"♘b5", "c3b5"},     {"Nb5!?", "c3b5"},    {"Nxd5", "c3d5"},    {"Nd5", "c3d5"},
        {"N:d5", "c3d5"},    {"N×d5", "c3d5"},     {"c3xd5", "c3d5"},   {"Qxh8", "h4h8"},
        {"Qxh8++", "h4h8"},  {"e6", "e5e6"},       {"Pe6", "e5e6"},     {"exd6", "e5d6"},
        {"ed6", "e5d6"},     {"exd6e.p.", "e5d6"}, {"e5-d6", "e5d6"},   {"b8=Q+", "b7b8q"},
        {"b8Q", "b7b8q"},    {"b8(N)", "b7b8n"},   {"bxa8=r", "b7a8r"}, {"b7b8=Q", "b7b8q"},
        {"b7-b8q", "b7b8q"}, {"O-O", "e1g1"},      {"0-0-0", "e1c1"},   {"o-o+", "e1g1"},
        {"O–O", "e1g1"},     {"OOO", "e1c1"},      {"e1h1", "e1g1"},    {"e1a1", "e1c1"},
        {"e1-g1", "e1g1"},   {"Kg1", "e1g1"},
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        expect_read(forms[i][0], forms[i][1]);
    expect_refused("Nxb5", BG_ERROR_ILLEGAL, "not a legal move");
    expect_refused("d6", BG_ERROR_ILLEGAL, "not a legal move");
    expect_refused("b8", BG_ERROR_ILLEGAL, "did you mean 'b7b8");
    expect_refused("b8=K", BG_ERROR_ILLEGAL, "did you mean 'b7b8");
    expect_refused("Zb5", BG_ERROR_INPUT, "not a move");
}

Test(san, letter_case_tells_a_bishop_from_a_pawn_on_file_b)
{
    at("chess", "4k3/8/8/8/8/2p5/1P1B4/4K3 w");
    expect_read("bxc3", "b2c3");
    expect_read("Bxc3", "d2c3");
    at("chess", "k7/8/8/8/2B5/8/1PB5/4K3 w");
    expect_written("c2b3", BG_NOTATION_SAN, "B2b3");
    expect_read("B2b3", "c2b3");
    expect_read("B2B3", "b2b3");
}

Test(san, an_ambiguous_move_is_refused_with_both_readings)
{
    at("chess", "4k3/8/8/8/8/8/8/1N2KN2 w");
    expect_refused("Nd2", BG_ERROR_INPUT, "ambiguous");
    expect_refused("Nd2", BG_ERROR_INPUT, "b1d2");
    expect_refused("Nd2", BG_ERROR_INPUT, "f1d2");
}

Test(san, a_pinned_piece_needs_no_telling_apart)
{
    at("chess", "4k3/4r3/8/8/8/8/4N3/1N2K3 w");
    expect_written("b1c3", BG_NOTATION_SAN, "Nc3");
}

Test(san, castling_in_chess960_is_by_the_wing_of_the_rook)
{
    at("chess960", "4k3/8/8/8/8/8/8/1R3K1R w HB");
    expect_written("f1h1", BG_NOTATION_SAN, "O-O");
    expect_written("f1b1", BG_NOTATION_SAN, "O-O-O");
    expect_written("f1g1", BG_NOTATION_SAN, "Kg1");
    expect_read("f1c1", "f1b1");
    at("chess960", "4k3/8/8/8/8/8/8/6KR w H");
    expect_written("g1h1", BG_NOTATION_SAN, "O-O");
}

Test(san, a_kings_move_with_another_piece_is_castling_only_if_both_must_be_unmoved)
{
    at("game swaps extends chess\npiece king\nrule swap when (1,0) friend do swap with (1,0)\n",
       NULL);
    expect_written("e1f1", BG_NOTATION_SAN, "Kf1");
}

Test(san, a_promoted_piece_is_written_as_the_piece_that_it_became)
{
    at("crazyhouse", "7k/8/8/8/8/8/8/KQ~1Q4[Pn] w");
    expect_written("b1c1", BG_NOTATION_SAN, "Qbc1");
    expect_read("@e4", "P@e4");
    expect_read("e4", "P@e4");
    at("crazyhouse", "7k/8/8/8/8/8/4P3/K7[PN] w");
    expect_read("e4", "e2e4");
    at("crazyhouse", "7k/8/8/8/8/8/8/K7[N] w");
    expect_refused("e4", BG_ERROR_ILLEGAL, "not a legal move");
}

Test(san, exploding_the_king_is_marked_as_mate)
{
    at("atomic", "3qk3/8/8/8/8/8/8/3RK3 w");
    expect_written("d1d8", BG_NOTATION_SAN, "Rxd8#");
}

Test(san, other_boards_and_pieces_have_it_too)
{
    at("raumschach", NULL);
    expect_written("Ab1Ca1", BG_NOTATION_SAN, "NCa1");
    at("glinski", NULL);
    expect_written("b1b2", BG_NOTATION_SAN, "b2");
    at("xiangqi", NULL);
    expect_written("b1c3", BG_NOTATION_SAN, "Hc3");
    expect_written("e4e5", BG_NOTATION_SAN, "Pe5");
    expect_read("Nc3", "b1c3");
    at("shogi", "startpos moves c3c4 g7g6");
    expect_written("b2h8+", BG_NOTATION_SAN, "Bxh8=H");
    expect_read("Bxh8=+B", "b2h8+");
    expect_read("Bxh8+", "b2h8");
    at("janggi", NULL);
    expect_written("pass", BG_NOTATION_SAN, "Ke2");
    at("flipello", "8/8/8/8/8/8/8/Pp6 b");
    expect_written("pass", BG_NOTATION_SAN, "--");
    at("chu", "sente:lion@7g,gote:pawn@7f,gote:pawn@6e b");
    expect_written("x:7f", BG_NOTATION_SAN, "Nx7f-7g");
    expect_written("7g6e", BG_NOTATION_SAN, "Nx6e");
    expect_written("7g-6e,x:7f", BG_NOTATION_SAN, "Nx7fx6e");
}
