#include <pty.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../support/program.h"

#define START "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1\n"

Test(play, a_scripted_game_reaches_mate_undoes_it_and_saves_the_position)
{
    expect_output(
        boardgraph_reading("f2f3\ne7e5\ng2g4\nd8h4\nundo\nsave my game.txt\n", "play", "chess"),
        "white to move\nblack to move\nwhite to move\nblack to move\n"
        "game over: black wins (checkmate)\nblack to move\nsaved in my game.txt\n");
    const char *saved = scratch_read("my game.txt");
    cr_assert_str_eq(saved, "rnbqkbnr/pppp1ppp/8/4p3/6P1/5P2/PPPPP2P/RNBQKBNR b KQkq - 0 2\n");
    expect_contains(boardgraph_reading("d8h4", "play", "chess", "--position", saved).out,
                    "black wins");
}

Test(play, check_is_announced)
{
    expect_output(boardgraph_reading("e2e4 f7f6 d1h5\nmoves\nmoves a7\n", "play", "chess"),
                  "white to move\nblack to move, in check\ng7g6\nno moves\n");
}

Test(play, a_refused_line_changes_nothing_and_is_named)
{
    static const struct {
        const char *input, *message;
        int status;
    } cases[] = {
        {"e2e5\nsave", "input:1: e2e5 is not legal: no rule", 1},
        {"\ne2e4 e7e5 g1g3\nsave", "input:2: g1g3", 1},
        {"e2e4 e7x5\nsave", "'e7x5'", 2},
        {"udno\nsave", "did you mean 'undo'", 2},
        {"undo\nsave", "no move to take back", 1},
        {"random 3\nsave", "unexpected '3'", 2},
        {"why\nsave", "expected a move", 2},
        {"save no/such/folder\nsave", "cannot write 'no/such/folder'", 2},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const Run run = boardgraph_reading(cases[i].input, "play", "chess");
        cr_expect_eq(run.status, cases[i].status, "%s", cases[i].input);
        cr_expect_str_eq(run.out, "white to move\n" START);
        expect_contains(run.err, cases[i].message);
    }
}

Test(play, undo_takes_back_all_that_is_asked_or_nothing)
{
    const Run run = boardgraph_reading("e7e5\nundo 3\nundo 2\nsave\n", "play", "chess",
                                       "--position", "startpos moves e2e4");
    cr_expect_str_eq(run.out, "black to move\nwhite to move\nwhite to move\n" START);
    expect_contains(run.err, "only 2 can be taken back");
}

Test(play, no_move_follows_a_draw_by_repetition)
{
    const Run run = boardgraph_reading(
        "g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8\ne2e4\nrandom\nundo\n", "play", "chess");
    cr_expect_str_eq(run.out, "white to move\ngame over: a draw (repetition)\nblack to move\n");
    expect_contains(run.err, "input:2: the game is over");
    expect_contains(run.err, "input:3: the game is over");
}

Test(play, why_names_the_test_that_fails)
{
    const Run run = boardgraph_reading("why e1g1\n", "play", "chess");
    cr_expect_eq(run.status, 0);
    expect_contains(run.out, "f1 empty");
}

Test(play, a_seed_gives_one_game_with_either_evaluator)
{
    const char *input = "random\nrandom\nrandom\nrandom\n";
    const Run run = boardgraph_reading(input, "play", "glinski", "--seed", "7");
    expect_contains(run.out, "black plays ");
    expect_output(
        boardgraph_reading(input, "play", "glinski", "--seed", "7", "--evaluator", "reference"),
        run.out);
    cr_expect_str_neq(boardgraph_reading(input, "play", "glinski", "--seed", "8").out, run.out);
}

Test(play, a_script_may_come_from_any_editor)
{
    expect_output(boardgraph_reading("\uFEFF# opening\r\n\tE2E4 \r\n\r\nUndo\r\nquit\r\ne2e5\r\n",
                                     "play", "chess"),
                  "white to move\nblack to move\nwhite to move\n");
}

/* The program on a terminal of its own. */
typedef struct {
    int descriptor;
    pid_t child;
    char seen[16384];
} Terminal;

/* Reads up to the end of `part`, and forgets what was seen before. */
static void await(Terminal *terminal, const char *part)
{
    const size_t size = strlen(part);
    size_t length = 0;
    do {
        if (length + 1 == sizeof terminal->seen ||
            read(terminal->descriptor, terminal->seen + length, 1) != 1)
            cr_assert_fail("no '%s' in:\n%s", part, terminal->seen);
        terminal->seen[++length] = '\0';
    } while (length < size || strcmp(terminal->seen + length - size, part) != 0);
}

static void type(const Terminal *terminal, const char *keys)
{
    cr_assert_eq(write(terminal->descriptor, keys, strlen(keys)), (ssize_t)strlen(keys));
}

static void start(Terminal *terminal, const char *no_colour)
{
    terminal->child = forkpty(&terminal->descriptor, NULL, NULL, &(struct winsize){24, 80, 0, 0});
    cr_assert_geq(terminal->child, 0);
    if (terminal->child == 0) {
        setenv("TERM", "xterm", 1);
        setenv("NO_COLOR", no_colour, 1);
        setenv("EDITRC", "/dev/null", 1);
        alarm(60); /* a program that waits for ever fails the test */
        execl(BUILD_DIR "/lib/cli/boardgraph", "boardgraph", "play", "chess", (char *)NULL);
        _exit(127);
    }
    await(terminal, "> ");
}

static void finish(Terminal *terminal)
{
    int status = -1;
    type(terminal, "quit\n");
    cr_assert_eq(waitpid(terminal->child, &status, 0), terminal->child);
    cr_expect_eq(status, 0);
    close(terminal->descriptor);
}

Test(play, a_terminal_gets_completion_and_history)
{
    Terminal terminal = {0};
    start(&terminal, "");
    expect_contains(terminal.seen, "\033[0;1;38;5;");
    type(&terminal, "g1f\t\n");
    await(&terminal, "black to move\r\n> ");
    type(&terminal, "und\t\n");
    await(&terminal, "white to move\r\n> ");
    type(&terminal, "\033[A\n");
    await(&terminal, "no move to take back\r\n> ");
    finish(&terminal);
}

Test(play, a_terminal_takes_accented_letters_in_any_locale)
{
    Terminal terminal = {0};
    setenv("LC_ALL", "C", 1);
    start(&terminal, "1");
    type(&terminal, "save /dev/null/é.txt\n");
    await(&terminal, "cannot write '/dev/null/é.txt'");
    finish(&terminal);
}

Test(play, no_color_turns_colour_off)
{
    Terminal terminal = {0};
    start(&terminal, "1");
    expect_contains(terminal.seen, "8 | r  n  b  q  k  b  n  r |");
    finish(&terminal);
}

Test(play, lines_may_end_in_any_way_and_are_counted_alike)
{
    const Run run = boardgraph_reading("e2e4\re7e5\r\n\rundo 2\ne2e5\rsave\r", "play", "chess");
    cr_expect_str_eq(run.out, "white to move\nblack to move\nwhite to move\nwhite to move\n" START);
    expect_contains(run.err, "input:5: e2e5");
}
