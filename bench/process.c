/* The rows that time the whole program, from its start to its exit, and take its peak memory. */
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "compare.h"

#define PROGRAM(...) ((const char *const[]){BOARDGRAPH, __VA_ARGS__, NULL})

typedef struct {
    double milliseconds, megabytes;
    long lines;
    char first_line[128];
} Cost;

Child child_start(const char *const *words)
{
    int to[2];
    int from[2];
    pid_t id = pipe(to) == 0 && pipe(from) == 0 ? fork() : -1;
    if (id < 0)
        give_up("cannot start %s", words[0]);
    if (id == 0) {
        dup2(to[0], STDIN_FILENO);
        dup2(from[1], STDOUT_FILENO);
        close(to[1]);
        close(from[0]);
        execvp(words[0], (char *const *)words);
        /* Debian keeps engines in a folder that is not on every PATH. */
        setenv("PATH", "/usr/games", 1);
        execvp(words[0], (char *const *)words);
        _exit(127);
    }
    close(to[0]);
    close(from[1]);
    return (Child){id, fdopen(to[1], "w"), fdopen(from[0], "r")};
}

double child_finish(Child child, double started, int *ending, double *megabytes)
{
    struct rusage usage;
    if (wait4(child.id, ending, 0, &usage) != child.id)
        give_up("cannot wait for a process");
    if (megabytes)
        *megabytes = (double)usage.ru_maxrss * 1024 / 1e6;
    double used = (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                  (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
    return timing_by_cpu ? used : seconds_now() - started;
}

static Cost run_once(const char *const *words)
{
    Cost cost = {0};
    double started = seconds_now();
    Child child = child_start(words);
    if (fgets(cost.first_line, sizeof cost.first_line, child.from))
        cost.lines = strchr(cost.first_line, '\n') != NULL;
    for (int byte = fgetc(child.from); byte != EOF; byte = fgetc(child.from))
        cost.lines += byte == '\n';
    int ending = 0;
    cost.milliseconds = child_finish(child, started, &ending, &cost.megabytes) * 1e3;
    if (ending != 0)
        give_up("boardgraph %s %s failed", words[1], words[2]);
    fclose(child.to);
    fclose(child.from);
    return cost;
}

static Cost run_best(const Settings *settings, const char *const *words)
{
    Cost best = run_once(words);
    for (int round = 1; round < settings->rounds; round++) {
        Cost cost = run_once(words);
        best = cost.milliseconds < best.milliseconds ? cost : best;
    }
    return best;
}

/* The moves that are printed must be as many as the reference evaluator counts. */
static Cost cost_of_moves(const Settings *settings, const char *game, const char *board,
                          const char *position)
{
    const char *on = board ? "--board" : NULL;
    Cost cost = run_best(settings, PROGRAM("moves", game, "--position", position, on, board));
    Cost count = run_once(
        PROGRAM("perft", game, "1", "--evaluator", "reference", "--position", position, on, board));
    if (cost.lines != strtol(count.first_line, NULL, 10))
        give_up("%s has %ld moves, not %s", game, cost.lines, count.first_line);
    return cost;
}

void row_load(const Row *row, const Settings *settings)
{
    Cost cost = cost_of_moves(settings, row->subject, NULL, "startpos");
    report(row, cost.milliseconds, "ms", UNDER, row->target, "boardgraph moves %s", row->subject);
    report(row, cost.megabytes, "MB", UNDER, 20, "its peak memory");
}

/* Asked in another process: a child's peak memory starts from its parent's. */
static bool has_start_position(const char *name)
{
    pid_t id = fork();
    if (id == 0) {
        bg_game *game = NULL;
        bg_position *position = NULL;
        _exit(bg_game_load(name, NULL, &game, NULL) ||
              bg_position_new(game, NULL, &position, NULL));
    }
    int ending = 0;
    return id > 0 && waitpid(id, &ending, 0) == id && ending == 0;
}

void row_load_any(const Row *row, const Settings *settings)
{
    Cost most = {0};
    const char *slowest = "";
    const char *largest = "";
    int count = 0;
    for (const char *game = bg_builtin_game(0); game; game = bg_builtin_game(++count)) {
        const char *position = has_start_position(game) ? "startpos" : "empty";
        Cost cost = cost_of_moves(settings, game, NULL, position);
        if (cost.milliseconds > most.milliseconds) {
            most.milliseconds = cost.milliseconds;
            slowest = game;
        }
        if (cost.megabytes > most.megabytes) {
            most.megabytes = cost.megabytes;
            largest = game;
        }
    }
    report(row, most.milliseconds, "ms", UNDER, row->target, "%s, the slowest of %d", slowest,
           count);
    report(row, most.megabytes, "MB", UNDER, 100, "%s, the largest", largest);
}

static Cost cost_of_board(const Settings *settings, const char *board, const char *last_rank)
{
    Cost cost = run_best(settings, PROGRAM("resolve", board, "a1", "0,-1"));
    if (!strstr(cost.first_line, last_rank))
        give_up("on %s, a step down from a1 gives %s", board, cost.first_line);
    return cost;
}

void row_large_board(const Row *row, const Settings *settings)
{
    Cost large = cost_of_board(settings, row->subject, "a1000");
    Cost small = cost_of_board(settings, "torus 500x500", "a500");
    report(row, large.megabytes * 1e6 / (1 << 20), "MiB", UNDER, row->target, "building %s",
           row->subject);
    report(row, large.megabytes / small.megabytes, "x", NO_TARGET, 0,
           "%.0f against %.0f MB for torus 500x500; 4 is linear", large.megabytes, small.megabytes);
    report(row, large.milliseconds / small.milliseconds, "x", NO_TARGET, 0,
           "%.0f against %.0f ms for torus 500x500; 4 is linear", large.milliseconds,
           small.milliseconds);
}

void row_large_game(const Row *row, const Settings *settings)
{
    static const char army[] =
        "white:king@e5,white:queen@c9,white:rook@a7,white:bishop@h4,white:knight@g8,white:pawn@d4,"
        "white:pawn@f4,white:pawn@d6,white:pawn@f6,black:king@t30,black:queen@r34,black:rook@p32,"
        "black:bishop@w29,black:knight@v33,black:pawn@s29,black:pawn@u29,black:pawn@s31,"
        "black:pawn@u31 w";
    Cost cost = cost_of_moves(settings, "chess", row->subject, army);
    report(row, cost.milliseconds, "ms", UNDER, row->target,
           "loading chess on %s and printing %ld moves, in %.0f MB", row->subject, cost.lines,
           cost.megabytes);
}

void row_equiv(const Row *row, const Settings *settings)
{
    /* The exit status is 0 only for pieces that are equivalent. */
    static const char *const cases[][3] = {{"square 8x8", "Q", "RB"},
                                           {"moebius 8x8", "Q", "WWFF"},
                                           {"klein 8x8", "Q", "mRcRmBcB"},
                                           {"projective 8x8", "mQcpQ", "mRcpRmBcpB"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        Cost cost = run_best(settings, PROGRAM("equiv", cases[i][0], cases[i][1], cases[i][2]));
        report(row, cost.milliseconds, "ms", UNDER, row->target, "%s and %s on %s", cases[i][1],
               cases[i][2], cases[i][0]);
    }
}
