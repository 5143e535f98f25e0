/* The UCI protocol, as a client speaks it. */
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "open.h"

typedef struct {
    pid_t id;
    FILE *to, *from;
    char line[4096];
} Engine;

static Engine start_engine(void)
{
    int to[2], from[2];
    cr_assert(pipe(to) == 0 && pipe(from) == 0);
    pid_t id = fork();
    if (id == 0) {
        dup2(to[0], STDIN_FILENO);
        dup2(from[1], STDOUT_FILENO);
        close(to[1]);
        execl(BUILD_DIR "/lib/cli/boardgraph", "boardgraph", "uci", NULL);
        _exit(127);
    }
    close(to[0]);
    close(from[1]);
    return (Engine){id, fdopen(to[1], "w"), fdopen(from[0], "r"), ""};
}

/* Sends commands, and gives the rest of the first line that opens with `prefix`. */
static const char *ask(Engine *engine, const char *commands, const char *prefix)
{
    fprintf(engine->to, "%s\n", commands);
    fflush(engine->to);
    while (fgets(engine->line, sizeof engine->line, engine->from)) {
        engine->line[strcspn(engine->line, "\n")] = '\0';
        if (strncmp(engine->line, prefix, strlen(prefix)) == 0)
            return engine->line + strlen(prefix);
        cr_assert(!strstr(engine->line, "error") && !strstr(engine->line, "bestmove"), "%s",
                  engine->line);
    }
    cr_assert_fail("no '%s' after '%s'", prefix, commands);
    return NULL;
}

static void quit(Engine *engine)
{
    int ending = -1;
    fputs("quit\n", engine->to);
    fflush(engine->to);
    cr_expect(waitpid(engine->id, &ending, 0) == engine->id && ending == 0);
    fclose(engine->to);
    fclose(engine->from);
}

static void play_a_game(Engine *engine, const char *variant)
{
    static char commands[1 << 14];
    bg_position *referee = open_position(variant, NULL);
    bg_outcome outcome = {0};
    snprintf(commands, sizeof commands, "setoption name UCI_Variant value %s\nucinewgame\nisready",
             variant);
    ask(engine, commands, "readyok");
    int length = sprintf(commands, "position startpos moves");
    for (int ply = 0; outcome.end == BG_END_NONE; ply++) {
        cr_assert_lt(ply, 1000);
        sprintf(commands + length, "\ngo wtime 600000 btime 600000 winc 10 binc 10 nodes %d",
                ply % 2 ? 30 : 1000);
        const char *move = ask(engine, commands, "bestmove ");
        must(bg_position_play(referee, move, &error));
        must(bg_position_outcome(referee, &outcome, &error));
        length += sprintf(commands + length, " %s", move);
    }
    close_position(referee);
}

Test(uci, plays_whole_games, .timeout = 300)
{
    Engine engine = start_engine();
    expect_contains(ask(&engine, "uci", "option name UCI_Variant"), " var minishogi ");
    ask(&engine, "", "uciok");
    play_a_game(&engine, "chess");
    play_a_game(&engine, "minishogi");
    quit(&engine);
}

Test(uci, answers_while_it_searches_and_holds_its_move_until_stop, .timeout = 300)
{
    Engine engine = start_engine();
    ask(&engine, "go infinite", "info depth 2");
    ask(&engine, "isready", "readyok");
    ask(&engine, "stop", "bestmove ");
    ask(&engine, "position fen kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1\ngo infinite",
        "info depth 5 score mate 2 ");
    ask(&engine, "isready", "readyok");
    cr_expect_str_eq(ask(&engine, "stop", "bestmove "), "a1a6");
    ask(&engine, "position startpos\ngo wtime -5 btime 1000000", "bestmove ");
    ask(&engine, "go movetime 20", "bestmove ");
    ask(&engine, "go infinite", "info depth 1");
    quit(&engine);
}

Test(uci, a_refused_command_is_named_and_no_other_position_is_searched)
{
    Run run = boardgraph_reading("fly\nsetoption name Skill Level value 3\ngo nodes many\n"
                                 "position startpos moves e2e5\ngo depth 1\n"
                                 "setoption name UCI_Variant value chekcers2\nisready",
                                 "uci");
    cr_expect_eq(run.status, 0);
    expect_contains(run.out, "info string error: unknown command 'fly'\n");
    expect_contains(run.out, "there is no option 'Skill Level'\n");
    expect_contains(run.out, "not 'many'\nbestmove (none)\n");
    expect_contains(run.out, "the last was refused\nbestmove (none)\n");
    expect_contains(run.out, "chekcers2");
    expect_contains(run.out, "\nreadyok\n");
}

Test(uci, a_variant_path_offers_its_definitions)
{
    scratch_write("sprint.bg", "game sprint extends breakthrough\nstart 1p6/P7/8/8/8/8/8/8 b\n");
    static const char *const paths[] = {".", "sprint.bg"};
    for (int i = 0; i < 2; i++) {
        char input[256];
        snprintf(input, sizeof input,
                 "setoption name VariantPath value %s\nsetoption name UCI_Variant value sprint\n"
                 "go depth 2\n",
                 paths[i]);
        Run run = boardgraph_reading(input, "uci");
        expect_contains(run.out, " var sprint\n");
        expect_contains(run.out, "\nbestmove b8a7\n");
    }
    expect_contains(boardgraph_reading("setoption name VariantPath value no.bg\n", "uci").out,
                    "\ninfo string error: cannot read 'no.bg'");
    expect_contains(boardgraph_reading("setoption name VariantPath value v.ini\n", "uci").out,
                    "\ninfo string error: v.ini: cannot read it");
}

Test(uci, chess960_castles_as_king_takes_rook)
{
    Run run = boardgraph_reading("setoption name UCI_Chess960 value true\nposition fen "
                                 "4rkr1/4p1p1/8/8/8/8/8/4K2R w H - 0 1 moves e1h1\ngo depth 1\n",
                                 "uci");
    expect_contains(run.out, "info string error: there is no legal move\nbestmove (none)\n");
}
