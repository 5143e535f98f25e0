/* Files as people save and type them give the result of the clean form, or a message that names
 * the cause. */
#include <ctype.h>

#include "base/buffer.h"
#include "support/program.h"

static const char definition[] = "format 1\n"
                                 "game léopard # a comment\n"
                                 "board moebius 4x5\n"
                                 "  hole d3\n"
                                 "start white:king@a1,white:éclair@b2,black:king@c5 w\n"
                                 "zone far rank -1\n"
                                 "piece king K\n"
                                 "  royal\n"
                                 "  betza K\n"
                                 "piece éclair E\n"
                                 "  rule dart each mirror when (1,-1) empty,\n"
                                 "    (1,-1) not in far\n"
                                 "    do move to (1,-1)\n";

static const char diagram[] = "files=3\nranks=4\nholdingsType=-1\npawn::fW::b1\nking::K::a1\n";
static const char board[] = "board square 3x2\n  join c1..c2 east to a2..a1 west\n";
static const char suite[] = "# a comment\n"
                            "4k3/8/8/8/8/8/8/4K2R w K - 0 1 ;D1 15 ;D2 66\n"
                            "torus 8x8 | white:king@a1 w ;D1 8\n";

typedef struct {
    const char *name, *before, *plain, *typed;
} Habit;

static const Habit habits[] = {
    {"CRLF", "", "\n", "\r\n"},
    {"a byte-order mark", "\uFEFF", "\n", "\n"},
    {"tabs", "", " ", "\t"},
    {"trailing spaces", "", "\n", " \t\n"},
    {"blank lines", "", "\n", "\n\n"},
    {"no-break spaces", "", " ", "\u00A0"},
    {"a Unicode minus", "", "-1", "\u22121"},
    {"a spaced size", "", "x", " x "},
    {"a multiplication sign", "", "x", "\u00D7"},
};

/* Saves the text with a habit, and without its final newline. */
static const char *saved_with(const Habit *habit, const char *text)
{
    Buffer file = {0};
    buffer_printf(&file, "%s", habit->before);
    for (const char *at = text; at[0] && strcmp(at, "\n") != 0;) {
        const bool in_word = *at == 'x' && !isdigit((unsigned char)at[1]);
        const bool hit = !in_word && strncmp(at, habit->plain, strlen(habit->plain)) == 0;
        buffer_append(&file, hit ? habit->typed : at, hit ? strlen(habit->typed) : 1);
        at += hit ? strlen(habit->plain) : 1;
    }
    scratch_write("file", buffer_text(&file));
    buffer_destroy(&file);
    return "file";
}

/* `command` reads the file named "file". */
static void expect_no_habit_matters(const char *text, const char *command)
{
    scratch_write("file", text);
    const Run clean = run_shell(command);
    cr_assert(clean.status == 0 && *clean.out, "%s", clean.err);
    for (const Habit *habit = habits; habit < habits + COUNT_OF(habits); habit++) {
        saved_with(habit, text);
        const Run run = run_shell(command);
        cr_expect(run.status == 0 && strcmp(run.out, clean.out) == 0, "with %s:\n%s%s", habit->name,
                  run.out, run.err);
    }
}

Test(typing, habits_do_not_change_a_definition)
{
    expect_no_habit_matters(definition, "boardgraph perft file 3 --divide");
}

Test(typing, habits_do_not_change_a_diagram)
{
    expect_no_habit_matters(diagram, "boardgraph perft file 4 --divide");
}

Test(typing, habits_do_not_change_a_board_or_its_graphml)
{
    static const char command[] = "boardgraph resolve file 1,1 --all";
    expect_no_habit_matters(board, command);
    expect_no_habit_matters(boardgraph("export", "klein 2x2").out, command);
}

Test(typing, habits_do_not_change_a_suite)
{
    expect_no_habit_matters(suite, "boardgraph verify cylinder file --board 'square 8x8'");
}

Test(typing, keywords_and_board_names_may_be_capitals)
{
    char shouted[sizeof definition];
    for (size_t i = 0; i < sizeof definition; i++)
        shouted[i] = (char)toupper((unsigned char)definition[i]);
    const Run clean = boardgraph("perft", scratch_write("clean.bg", definition), "3", "--divide");
    expect_output(boardgraph("perft", scratch_write("loud.bg", shouted), "3", "--divide"),
                  clean.out);
    expect_output(boardgraph("resolve", "MÖBIUS 8 X 8", "H2", "1,0"), "a7 facing south mirrored\n");
}

static Run king_moves(const char *position)
{
    return boardgraph("moves", "cylinder", "--board", "square 8x2", "--from", "e1", "--position",
                      position);
}

Test(typing, a_fen_may_be_short_prefixed_or_quoted)
{
    static const char *const forms[] = {
        "8/4K2R w K - 0 1",
        "8/4K2R w K -",
        "fen 8/4K2R w K - 0 1",
        "FEN \"8/4K2R w K - 0 1\"",
        "\"fen 8/4K2R w K -\"",
        "'8/4K2R w K -'",
        "\u201C8/4K2R w K \u2013\u201D",
        "\uFEFF 8/4K2R\tW\u00A0K \u2212 0 1 \r\n",
        "position fen 8/4K2R w K -",
        "[FEN \"8/4K2R w K - 0 1\"]",
        "FEN: 8/4K2R w K -",
        "\"8/4K2R w K -\" moves",
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        const Run run = king_moves(forms[i]);
        expect_output(run, "e1d1\ne1d2\ne1e2\ne1f1\ne1f2\ne1g1\n");
        cr_expect_str_empty(run.err);
    }
}

Test(typing, a_right_whose_pieces_are_not_at_home_is_dropped_with_a_warning)
{
    const Run run = king_moves("7R/4K3 w K -");
    expect_output(run, "e1d1\ne1d2\ne1e2\ne1f1\ne1f2\n");
    expect_contains(run.err, "castling right");
}

Test(typing, other_encodings_are_refused_by_name)
{
    static const char *const commands[] = {"moves", "stats", "import", "verify cylinder"};
    static const char *const encodings[][2] = {
        {"UTF-16", "UTF-16"}, {"UTF-16BE", "UTF-16"}, {"LATIN1", "UTF-8"}};
    scratch_write("clean", "white:éclair@a1 w ;D1 0\n");
    for (size_t i = 0; i < COUNT_OF(commands) * COUNT_OF(encodings); i++) {
        const char *const *encoding = encodings[i % COUNT_OF(encodings)];
        char line[128];
        snprintf(line, sizeof line, "iconv -f UTF-8 -t %s clean >file; boardgraph %s file",
                 encoding[0], commands[i / COUNT_OF(encodings)]);
        expect_refusal(run_shell(line), 2, encoding[1]);
    }
}

Test(typing, a_description_may_end_a_line_with_a_comma)
{
    scratch_write("prose.bg",
                  "game prose extends chess\nabout Small,\nabout but whole,\nboard square 1x2");
    expect_output(boardgraph("moves", "prose.bg", "--position", "white:rook@a1 w"), "a1a2\n");
}

Test(typing, a_newer_format_is_refused_by_name)
{
    scratch_write("new.bg", "format 3\ngame new\nsomething unheard of");
    expect_refusal(boardgraph("moves", "new.bg"), 2, "new.bg:1:8: this file is in format 3");
    expect_refusal(boardgraph("stats", "new.bg"), 2, "new.bg:1:8: this file is in format 3");
    scratch_write("late.bg", "game late extends future\nnovelty\nformat 3");
    expect_refusal(boardgraph("moves", "late.bg"), 2, "late.bg:3:8: this file is in format 3");
}
