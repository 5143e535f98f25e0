/* What every command shares: help, options and errors. */
#include <stdio.h>

#include "support/program.h"

Test(frame, help_goes_to_standard_output_only_when_asked_for)
{
    Run asked = boardgraph("--help");
    cr_assert_eq(asked.status, 0);
    expect_contains(asked.out, "Examples:");
    expect_refusal(run_shell("boardgraph"), 2, "Usage: boardgraph COMMAND");
    expect_output(boardgraph("help", "perft"), boardgraph("perft", "chess", "--help").out);
}

/* Whether an example needs a file of the user's own. */
static bool names_a_file(const char *example)
{
    const char *dot = strchr(example, '.');
    const char *output = strstr(example, " -o ");
    return dot && !(output && output < dot);
}

static void check_command(const char *name, const char *manual)
{
    const char *help = boardgraph(name, "--help").out;
    char wanted[64];
    snprintf(wanted, sizeof wanted, "`%s", name);
    expect_contains(manual, wanted);
    for (const char *at = strstr(help, "\n  --"); at; at = strstr(at + 1, "\n  --")) {
        snprintf(wanted, sizeof wanted, "%.*s", (int)strcspn(at + 3, " "), at + 3);
        cr_expect(strstr(manual, wanted), "docs/commands.md lacks %s of %s", wanted, name);
    }
    const char *examples = strstr(help, "\nExamples:\n  boardgraph ");
    cr_assert_not_null(examples, "%s has no example", name);
    for (const char *at = strstr(examples, "\n  "); at; at = strstr(at + 1, "\n  ")) {
        char example[512];
        snprintf(example, sizeof example, "%.*s", (int)strcspn(at + 3, "\n"), at + 3);
        if (names_a_file(example))
            continue;
        Run run = run_shell(example);
        cr_expect_leq(run.status, 1, "%s\n%s", example, run.err);
    }
}

Test(frame, every_command_is_in_the_manual_and_its_examples_work)
{
    const char *manual = scratch_read(SOURCE_DIR "/docs/commands.md");
    const char *line = strstr(boardgraph("--help").out, "Commands:\n");
    cr_assert(manual && line);
    int count = 0;
    for (line = strchr(line, '\n') + 1; *line == ' '; line = strchr(line, '\n') + 1, count++) {
        char name[32];
        cr_assert_eq(sscanf(line, "%31s", name), 1);
        check_command(name, manual);
    }
    cr_assert_gt(count, 0);
}

Test(frame, an_unknown_command_is_refused_as_harmless_text)
{
    expect_refusal(boardgraph("\033[2Jzap"), 2, "unknown command '?[2Jzap'");
    expect_refusal(boardgraph("--verison"), 2, "did you mean '--version'?");
    expect_refusal(boardgraph("preft", "chess", "1"), 2, "did you mean 'perft'?");
}

Test(frame, an_unknown_or_misplaced_option_is_refused)
{
    expect_refusal(boardgraph("moves", "chess", "--form", "e2"), 2, "did you mean '--from'?");
    expect_refusal(boardgraph("moves", "chess", "--divide"), 2, "though perft has");
    expect_refusal(boardgraph("--json", "moves", "chess"), 2, "expected a command before");
    expect_refusal(boardgraph("moves", "chess", "--json", "--json"), 2, "given twice");
    expect_refusal(boardgraph("moves", "chess", "--json=no"), 2, "takes no value");
    expect_refusal(boardgraph("moves", "chess", "--from"), 2, "expected CELL after '--from'");
    expect_refusal(boardgraph("moves", "chess", "--from", "--json"), 2, "expected CELL");
    expect_refusal(boardgraph("moves", "chess", "--evaluator", "refrence"), 2, "'reference'?");
}

Test(frame, options_may_stand_anywhere_and_take_an_equals_sign)
{
    expect_output(boardgraph("moves", "--from=g1", "--", "chess"), "g1f3\ng1h3\n");
}

Test(frame, too_few_or_too_many_operands_are_refused_with_the_usage)
{
    expect_refusal(boardgraph("perft", "chess"), 2, "DEPTH is missing; usage: boardgraph perft");
    expect_refusal(boardgraph("moves", "chess", "--board", "torus", "8x8"), 2, "put quotes");
}

Test(frame, an_error_in_a_file_shows_its_line_with_a_caret)
{
    scratch_write("my.bg", "game mine extends chess\r\n\r\n\tpeice camel C\r\n");
    Run run = boardgraph("moves", "my.bg");
    expect_refusal(run, 2, "my.bg:3:2: ");
    expect_contains(run.err, "\n   peice camel C\n   ^\n");
}

Test(frame, an_error_in_a_position_shows_a_caret_too)
{
    Run run = boardgraph("moves", "chess", "--position", "white:knigt@e1 w");
    expect_refusal(run, 2, "did you mean 'knight'?\n  white:knigt@e1 w\n        ^\n");
}

Test(frame, a_long_line_is_cut_to_the_part_near_the_caret)
{
    char text[256];
    snprintf(text, sizeof text, "startpos moves %150s", "e2e5");
    Run run = boardgraph("moves", "chess", "--position", text);
    char shown[256];
    snprintf(shown, sizeof shown, "\n  ...%73s\n     %70s\n", "e2e5", "^");
    expect_refusal(run, 1, shown);
}

Test(frame, from_says_why_a_cell_has_no_moves)
{
    expect_contains(boardgraph("moves", "chess", "--from", "e4").err, "there is no piece on e4");
    expect_contains(boardgraph("moves", "chess", "--from", "e7").err, "it is white's move");
    cr_expect_str_empty(boardgraph("moves", "chess", "--from", "e1").err);
}

Test(frame, check_gives_the_error_of_the_reader_that_got_further)
{
    expect_refusal(boardgraph("check", scratch_write("a.bg", "piece king\n")), 2, "'game NAME'");
    expect_refusal(boardgraph("check", scratch_write("b.bg", "board tours 8x8\n")), 2, "'torus'?");
    expect_refusal(boardgraph("check", "tours 8x8"), 2, "'torus'?");
    expect_refusal(boardgraph("check", "chss"), 2, "no built-in game");
}

Test(frame, a_name_in_an_error_does_not_change_how_it_is_handled)
{
    scratch_write("defines no game.bg", "game odd extends has no start position defines no game\n");
    expect_refusal(boardgraph("check", "defines no game.bg"), 2, "no built-in game or file");
    scratch_write("bare.bg", "game bare\nboard square 2x2\npiece man\n");
    expect_contains(boardgraph("check", "bare.bg").out, "a sound game");
    expect_refusal(boardgraph("check", "chess", "--evaluator", "none"), 2, "--evaluator");
}
