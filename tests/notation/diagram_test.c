/* Definitions for the Interactive Diagram, imported and played directly. */
#include <stdio.h>

#include "support/program.h"

static const char chess[] =
    "<p>Some words: before the diagram.</p>\n"
    "<div class=\"idiagram\" style=\"float: left\">\n"
    "  files=8<br>\n  promoChoice=QRBN<br>\n  graphicsDir=/pieces/<br>\n  darkShade=#C0C0C0<br>\n"
    "  pawn:P:ifmnDfmWfceF:pawn:a2-h2<br>\n  knight:N:N:knight:b1,g1<br>\n  bishop::::c1,f1<br>\n"
    "  rook::::a1,h1<br>\n  queen::::d1<br>\n  king:K:KisO2:king:e1<br>\n</div>\nwidth=3\n";

/* As a browser shows it, run together. */
static const char capablanca[] = "files=10 squareSize=36 promoChoice=QCARBN royal=8 Pawn::::a2-j2 "
                                 "Knight:N:::b1,i1 Bishop::::d1,g1 Rook::::a1,j1 Archbishop::::c1 "
                                 "Chancellor::::h1 Queen::::e1 King::::f1";

static const char shako[] =
    "files=10\r\nranks=10\r\nsymmetry=none\r\npromoChoice=QRBNEC\r\n"
    "pawn::::a3-j3,,a8-j8\r\nknight:N:::c2,h2,,c9,h9\r\nelephant:E:FA:elephant:a2,j2,,a9,j9\r\n"
    "bishop::::d2,g2,,d9,g9\r\ncannon::::a1,j1,,a10,j10\r\nrook::::b2,i2,,b9,i9\r\n"
    "queen::::e2,,e9\r\nking::KisjO2::f2,,f9\r\n";

static const char ring[] =
    "files=6\nranks=6\nfirstRank=0\nsymmetry=rotate\npromoChoice=R\nhole::::c2-d3\n"
    "pawn::fmWfcF::a1-f1\nknight:N:::b0,e0\nrook::::a0,f0\nwar machine:W:WD::c0\nking::K::d0\n";

static const char ring_by_hand[] =
    "game ring\nboard square 6x6\nranks 0..5\nhole c2..d3\nzone far rank -1\n"
    "piece pawn P\nbetza fmWfcF\npromote to rook when to in far\npiece knight N\nbetza N\n"
    "piece rook R\nbetza R\npiece machine W\nbetza WD\npiece king K\nbetza K\nroyal\n"
    "start white:pawn@a1..f1,white:knight@b0,e0,white:rook@a0,f0,white:machine@c0,white:king@d0\n"
    "start black:pawn@a4..f4,black:knight@b5,e5,black:rook@a5,f5,black:machine@d5,black:king@c5\n";

/* Both the page and its import must count as the game does, move by move. */
static void expect_counts_of(const char *game, const char *page, const char *position)
{
    scratch_write("page.txt", page);
    expect_output(boardgraph("import", "page.txt", "-o", "imported.bg"), "");
    Run expected = boardgraph("perft", game, "3", "--divide", "--position", position);
    cr_assert_eq(expected.status, 0, "%s", expected.err);
    expect_output(boardgraph("perft", "imported.bg", "3", "--divide", "--position", position),
                  expected.out);
    expect_output(boardgraph("perft", "page.txt", "3", "--divide", "--position", position),
                  expected.out);
}

Test(diagram, chess_counts_as_the_built_in_game)
{
    expect_counts_of("chess", chess, "startpos");
    expect_counts_of("chess", chess,
                     "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1");
    expect_counts_of("chess", chess, "r3k3/1P6/8/3pP3/8/8/6p1/4K2R w Kq d6 0 1");
}

Test(diagram, capablanca_counts_as_the_built_in_game)
{
    expect_counts_of("capablanca", capablanca, "startpos");
    expect_counts_of("capablanca", capablanca, "r4k3r/2P3p3/10/7P2/1a8/10/10/R4K1C1R w KQkq - 0 1");
}

Test(diagram, shako_counts_as_the_built_in_game)
{
    expect_counts_of("shako", shako, "startpos");
    expect_counts_of("shako", shako, "c8c/1r3k2rP/3p6/10/4P5/10/10/10/1R3K2R1/C8C w KQkq - 0 1");
}

Test(diagram, a_game_with_holes_counts_as_its_definition)
{
    scratch_write("ring.bg", ring_by_hand);
    expect_counts_of("ring.bg", ring, "startpos");
    expect_counts_of("ring.bg", ring, "startpos moves a1a2 b4b3 a2b3 a4a3 b3b4");
}

static Run moves_of(const char *page, const char *position, const char *cell)
{
    return boardgraph("moves", scratch_write("page.txt", page), "--position", position, "--from",
                      cell);
}

Test(diagram, a_choice_may_be_deferred_or_need_a_captured_piece)
{
    const char *page = "holdingsType=1\npromoZone=2\npromoChoice=!P*RN1\npawn::fW::\nknight:N:::"
                       "\nrook::::\nking::K::\n";
    expect_output(moves_of(page, "white:pawn@a6 w", "a6"), "a6a7\n");
    expect_output(moves_of(page, "white:pawn@a7 w", "a7"), "a7a8n\n");
    expect_output(moves_of(page, "white:pawn@a6,white:rook@h1,black:rook@h8 b moves h8h1", "a6"),
                  "a6a7\na6a7r\n");
}

Test(diagram, an_offset_promotes_and_demotes_as_in_shogi)
{
    const char *page =
        "files=2\nranks=3\npromoOffset=1\nholdingsType=-1\npawn::fW::\ntokin:+P:W::\nking::fF::\n";
    expect_output(moves_of(page, "white:pawn@a2 w", "a2"), "a2a3\na2a3+\n");
    expect_output(boardgraph("moves", "page.txt", "--position",
                             "white:king@a2,black:tokin@b3,black:pawn@a3 w moves a2b3 a3a2"),
                  "P@a1\nP@a3\nP@b1\nP@b2\n");
}

Test(diagram, an_iron_piece_is_not_captured)
{
    expect_output(
        moves_of("files=1\nranks=3\niron=2\nmaxPromote=0\nrook::::\nwall::W::\nking::K::\n",
                 "white:rook@a1,black:wall@a3 w", "a1"),
        "a1a2\n");
}

Test(diagram, castle_flip_has_black_castle_on_the_same_wing)
{
    const char *page = "castleFlip=1\nmaxPromote=0\nrook::::a1,h1\nking::irO2fWilO3::e1\n";
    expect_output(moves_of(page, "startpos", "e1"), "e1b1\ne1e2\ne1g1\n");
    expect_output(moves_of(page, "r3k2r/8/8/8/8/8/8/4K3 b kq", "e8"), "e8b8\ne8e7\ne8g8\n");
    expect_output(moves_of(page + strlen("castleFlip=1"), "r3k2r/8/8/8/8/8/8/4K3 b kq", "e8"),
                  "e8c8\ne8e7\ne8h8\n");
}

Test(diagram, markup_makes_no_difference)
{
    static const char *const pages[] = {
        "&#160;files=2&nbsp;<BR />&emsp;ranks = 3<br/>king::W::a1,&nbsp;b1",
        "&lt;div class=idiagram&gt;\nfiles=2&lt;br&gt;ranks=3\nking::W::a1,b1&lt;/div&gt;",
        "<p>x=1</p><pre class='big idiagram'>files=2 ranks=3 king::W::a1,b1</pre>y=2",
        "files=2\nranks=3\nshuffle=\nking::W::a1,b1\n<!-- files=3\nqueen::::a2\n-->",
    };
    for (size_t i = 0; i < sizeof pages / sizeof *pages; i++)
        expect_contains(
            boardgraph("import", scratch_write("page.txt", pages[i])).out,
            "board square 2x3\n\npiece king K\n  betza W\n  royal\n\nroyalty check last\n\n"
            "start white:king@a1..b1\nstart black:king@a3..b3\n");
}

Test(diagram, colons_in_a_definitions_prose_do_not_make_it_a_diagram)
{
    scratch_write("odds.bg", "game odds extends chess\nabout Values 1:3:3:5:9\n");
    expect_output(boardgraph("perft", "odds.bg", "1"), "20\n");
}

Test(diagram, names_and_ids_that_a_definition_cannot_use_are_changed)
{
    Run run = boardgraph(
        "import",
        scratch_write("odd.txt",
                      "Knight::::b1\nempty::W::c1\nKnight::D::d1\nKing::::e1\nKönig::K::f1\n"));
    expect_contains(run.out, "piece könig KC\n");
    expect_contains(run.out, "piece knight K\n");
    expect_contains(run.out, "piece empty-2 E\n");
    expect_contains(run.out, "piece knight-2 KA\n");
}

Test(diagram, a_rule_that_is_not_understood_is_named_and_fails_the_import)
{
    scratch_write("page.txt", "<div id=\"diagram\">\nspell=burn\nking::::e1\nmorph=@///\n</div>\n"
                              "<script>function BadZone(x, y) { return x; }</script>\n");
    const char *message = "page.txt:2:1: cannot translate 'spell', 'BadZone', 'morph'";
    expect_refusal(boardgraph("import", "page.txt"), 2, message);
    expect_refusal(boardgraph("moves", "page.txt"), 2, message);
    Run run = boardgraph("import", "page.txt", "--lenient");
    cr_assert_eq(run.status, 0, "%s", run.err);
    expect_contains(run.err, "line 4: 'morph' is left out");
    expect_contains(run.out, "piece king K\n");
}

Test(diagram, a_fault_is_shown_in_the_pages_own_text)
{
    static const char *const cases[][2] = {
        {"rook::RjN::a1", "bad.txt:1:8: 'j' names no cell"},
        {"rook::::a1,j1", "bad.txt:1:12: 'j1' is off the board"},
        {"rock::::a1", "did you mean 'rook'?"},
        {"promoZon=2\nrook::::a1", "did you mean 'promoZone'?"},
        {"files=ten\nrook::::a1", "bad.txt:1:7: expected files"},
        {"files 10\nrook::::a1", "expected '=' after 'files'"},
        {"rook::::a1\nking:K:K:e1", "bad.txt:2:1: expected name:id:move:image:cells"},
        {"promoChoice=RQ\npawn::::a2\nrook::::a1", "bad.txt:1:14: expected the id of a piece"},
        {"royal=3\nrook::::a1", "must be from 1 to 1"},
        {"files=99\nranks=99\nrook::::a1", "limited to 4096 cells"},
        {"war machine:W:WD:c1\nrook::::a1", "bad.txt:1:1: expected name:id:move:image:cells"},
        {"promo zone=2\nrook::::a1", "cannot translate 'promo zone'"},
        {"<p id=diagram>rook::::a1</p>\n<p id=diagram>rook::::b1</p>", "bad.txt:2:15: a second"},
        {"rook::::a1\n<!-- files=3", "bad.txt:2:1: this comment never ends"},
        {"files=8", "no Interactive Diagram"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        expect_refusal(boardgraph("import", scratch_write("bad.txt", cases[i][0])), 2, cases[i][1]);
}
