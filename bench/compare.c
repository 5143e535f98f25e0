/* The rows, their targets, and the table that they print. */
#include "compare.h"

#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { ROW_TIME_LIMIT = 600, MOST_ROWS = 512 };

/* Definitions as a user writes them from the manual. */
#define WRITTEN(name) SOURCE_DIR "/bench/games/" name ".bg"
#define CURRENT(name)                                                                              \
    {                                                                                              \
        "current/" name, row_current_fairy_stockfish, name, 4                                      \
    }

/* A row of play for each built-in game comes before these. */
static const Row fixed_rows[] = {
    {"condition/andernach", row_play, "chess+andernach", 0.1},
    {"condition/anticirce", row_play, "chess+anticirce", 0.1},
    {"condition/circe", row_play, "chess+circe", 0.1},
    {"condition/knockout", row_play, "four-player+knockout", 0.1},
    {"condition/madrasi", row_play, "chess+madrasi", 0.1},
    {"condition/maximummer", row_play, "chess+maximummer", 0.1},
    {"written/amazons", row_play, WRITTEN("amazons"), 0.2},
    {"written/checkless", row_play, WRITTEN("checkless"), 0.2},
    {"written/contact", row_play, WRITTEN("contact"), 0.2},
    {"written/double-knight", row_play, WRITTEN("double-knight"), 0.2},
    {"written/duck", row_play, WRITTEN("duck"), 0.2},
    {"written/fanorona", row_play, WRITTEN("fanorona"), 0.1},
    {"written/gravity", row_play, WRITTEN("gravity"), 0.2},
    {"written/idle-carrier", row_play, WRITTEN("idle-carrier"), 0.2},
    {"written/jumping-bishop", row_play, WRITTEN("jumping-bishop"), 0.2},
    {"written/konane", row_play, WRITTEN("konane"), 0.1},
    {"written/madrasi", row_play, WRITTEN("madrasi"), 0.2},
    {"written/patrol", row_play, WRITTEN("patrol"), 0.2},
    {"written/seirawan", row_play, WRITTEN("seirawan"), 0.2},
    {"written/three-check", row_play, WRITTEN("three-check"), 0.2},
    {"written/turkish", row_play, WRITTEN("turkish"), 0.1},
    {"wide/20x20", row_play_on_board, "torus 20x20", 0.2},
    {"wide/64x64", row_play_on_board, "torus 64x64", 0.2},
    {"hook/one-kind", row_hook, "knight", 0.2},
    {"hook/all", row_hook, "all", 0.02},
    {"hook/one-kind+attacks", row_hook, "knight+attacks", 0.2},
    {"hook/all+attacks", row_hook, "all+attacks", 0.02},
    {"earlier/chess", row_earlier, "chess", 5},
    {"earlier/shogi", row_earlier, "shogi", 4},
    {"earlier/xiangqi", row_earlier, "xiangqi", 4},
    {"earlier/glinski", row_earlier, "glinski", 4},
    {"python/steps", row_python_chess, "steps", 20},
    {"python/batch", row_python_batch, "batch", 0.3},
    {"python/batch+numpy", row_python_batch, "batch+numpy", 0},
    {"python/batch+planes", row_python_batch, "batch+planes", 0},
    {"stockfish", row_stockfish, "chess", 2},
    {"fairy/chess", row_fairy_stockfish, "chess", 8},
    {"fairy/capablanca", row_fairy_stockfish, "capablanca", 8},
    {"fairy/shako", row_fairy_stockfish, "shako", 8},
    {"fairy/xiangqi", row_fairy_stockfish, "xiangqi", 8},
    {"fairy/janggi", row_fairy_stockfish, "janggi", 8},
    {"fairy/shogi", row_fairy_stockfish, "shogi", 8},
    {"fairy/crazyhouse", row_fairy_stockfish, "crazyhouse", 8},
    {"fairy/makruk", row_fairy_stockfish, "makruk", 8},
    CURRENT("amazons"),
    CURRENT("antichess"),
    CURRENT("ataxx"),
    CURRENT("atomic"),
    CURRENT("berolina"),
    CURRENT("breakthrough"),
    CURRENT("capablanca"),
    CURRENT("chess"),
    CURRENT("chess960"),
    CURRENT("courier"),
    CURRENT("crazyhouse"),
    CURRENT("duck"),
    CURRENT("flipello"),
    CURRENT("grand"),
    CURRENT("grasshopper"),
    CURRENT("horde"),
    CURRENT("janggi"),
    CURRENT("makruk"),
    CURRENT("minishogi"),
    CURRENT("modern"),
    CURRENT("nightrider"),
    CURRENT("seirawan"),
    CURRENT("shako"),
    CURRENT("shatranj"),
    CURRENT("shogi"),
    CURRENT("three-check"),
    CURRENT("xiangqi"),
    {"current/written-amazons", row_current_fairy_stockfish, WRITTEN("amazons"), 4},
    {"current/written-duck", row_current_fairy_stockfish, WRITTEN("duck"), 4},
    {"current/written-idle-carrier", row_current_fairy_stockfish, WRITTEN("idle-carrier"), 4},
    {"current/written-seirawan", row_current_fairy_stockfish, WRITTEN("seirawan"), 4},
    {"current/written-three-check", row_current_fairy_stockfish, WRITTEN("three-check"), 4},
    {"popeye", row_popeye, NULL, 5},
    {"board/cylinder", row_board, "chess.cylinder", 0.75},
    {"board/moebius", row_board, "chess.moebius", 0.75},
    {"board/torus", row_board, "chess.torus", 0.75},
    {"board/klein", row_board, "chess.klein", 0.75},
    {"game/glinski", row_game, "glinski", 0.4},
    {"game/moebius", row_game, "moebius", 0.4},
    {"game/raumschach", row_game, "raumschach", 0.4},
    {"game/chu", row_game, "chu", 0.15},
    {"variants", row_variants, NULL, 8},
    {"listing", row_listing, "chess", 0.5},
    {"threads", row_threads, "chess", 1.8},
    {"web/perft", row_web_perft, "chess", 0.25},
    {"web/moves", row_web_play, "moves", 5},
    {"web/names", row_web_play, "names", 0},
    {"load/chess", row_load, "chess", 25},
    {"load/any", row_load_any, NULL, 300},
    {"large/board", row_large_board, "torus 1000x1000", 1024},
    {"large/64x64", row_large_game, "torus 64x64", 2000},
    {"large/63x64", row_large_game, "torus 63x64", 2000},
    {"large/move-cost", row_board_size, "torus 64x64", 0},
    {"equiv", row_equiv, NULL, 1000},
};

static Row rows[MOST_ROWS];

static void list_rows(void)
{
    static char names[MOST_ROWS][64];
    size_t count = 0, fixed = sizeof fixed_rows / sizeof *fixed_rows;
    for (; bg_builtin_game((int)count) && count + fixed + 1 < MOST_ROWS; count++) {
        snprintf(names[count], sizeof *names, "play/%s", bg_builtin_game((int)count));
        const char *game = bg_builtin_game((int)count);
        rows[count] = (Row){names[count], row_play, game, 0.2};
    }
    memcpy(&rows[count], fixed_rows, sizeof fixed_rows);
}

bool timing_by_cpu;

static double seconds_on(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

double seconds_now(void)
{
    return seconds_on(CLOCK_MONOTONIC);
}

double seconds_of(pid_t process)
{
    clockid_t clock = CLOCK_MONOTONIC;
    if (timing_by_cpu && clock_getcpuclockid(process, &clock) != 0)
        give_up("cannot read the processor time of a process");
    return seconds_on(clock);
}

void give_up(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    _exit(1);
}

void report(const Row *row, double figure, const char *unit, Bound bound, double target,
            const char *format, ...)
{
    char aim[32] = "";
    if (bound != NO_TARGET)
        snprintf(aim, sizeof aim, "%s %g %s", bound == UNDER ? "<" : ">=", target, unit);
    bool met = bound == UNDER ? figure < target : figure >= target;
    const char *verdict = met ? "met" : "MISSED";
    printf("%-28s %8.2f %-3s  %-11s %-7s ", row->name, figure, unit, aim, *aim ? verdict : "");
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
    putchar('\n');
}

void report_no_figure(const Row *row, const char *why, const char *subject)
{
    printf("%-28s %8s %-24s %s: %s\n", row->name, "none", "", why, subject);
}

static bool run_row(const Row *row, const Settings *settings)
{
    pid_t child = fork();
    if (child == 0) {
        alarm(ROW_TIME_LIMIT);
        row->run(row, settings);
        _exit(0);
    }
    int ending = 0;
    if (child > 0 && waitpid(child, &ending, 0) == child && ending == 0)
        return true;
    report_no_figure(row, "FAILED",
                     WIFSIGNALED(ending) ? strsignal(WTERMSIG(ending)) : "see above");
    return false;
}

/* A name chooses its own row, or the rows whose names go on from it with a slash. */
static bool chooses(const char *name, const Row *row)
{
    size_t length = strlen(name);
    return strncmp(name, row->name, length) == 0 && strchr("/", row->name[length]);
}

static bool choose_rows(const char *name, bool *chosen)
{
    bool any = false;
    for (const Row *row = rows; row->name; row++)
        if (chooses(name, row))
            any = chosen[row - rows] = true;
    return any;
}

static int usage(const char *word)
{
    bool asked = strcmp(word, "--help") == 0;
    FILE *out = asked ? stdout : stderr;
    if (!asked)
        fprintf(out, "unexpected '%s'\n", word);
    fputs("usage: bench/run [--stockfish PATH] [--fairy-stockfish PATH] [--rounds N] [--cpu-time]\n"
          "                 [--current-fairy-stockfish PATH] [--popeye PATH] [--earlier LIBRARY]\n"
          "                 [--variants FILE.ini] [ROW...]\n"
          "--earlier takes the libboardgraph.so of another version, to compare real play with.\n"
          "--cpu-time counts processor time, which is steadier on a busy machine.\n"
          "Any UCI engine that has 'go perft' may stand for a Stockfish. A ROW is one of these,\n"
          "or the part before its slash:\n",
          out);
    for (const Row *row = rows; row->name; row++)
        fprintf(out, "  %s\n", row->name);
    return asked ? 0 : 2;
}

static bool read_option(const char *name, const char *value, Settings *settings)
{
    char *end = NULL;
    long number = value ? strtol(value, &end, 10) : 0;
    if (value && strcmp(name, "--stockfish") == 0)
        settings->stockfish = value;
    else if (value && strcmp(name, "--fairy-stockfish") == 0)
        settings->fairy_stockfish = value;
    else if (value && strcmp(name, "--popeye") == 0)
        settings->popeye = value;
    else if (value && strcmp(name, "--current-fairy-stockfish") == 0)
        settings->current_fairy_stockfish = value;
    else if (value && strcmp(name, "--variants") == 0)
        settings->variants = value;
    else if (value && strcmp(name, "--earlier") == 0)
        settings->earlier = value;
    else if (strcmp(name, "--rounds") == 0 && number > 0 && number <= 100 && !*end)
        settings->rounds = (int)number;
    else
        return false;
    return true;
}

int main(int argc, char **argv)
{
    Settings settings = {"stockfish", "fairy-stockfish", .popeye = "popeye", .rounds = 3};
    list_rows();
    bool chosen[sizeof rows / sizeof *rows] = {false};
    bool all = true;
    for (int i = 1; i < argc; i++) {
        if (read_option(argv[i], argv[i + 1], &settings))
            i++;
        else if (strcmp(argv[i], "--cpu-time") == 0)
            timing_by_cpu = true;
        else if (choose_rows(argv[i], chosen))
            all = false;
        else
            return usage(argv[i]);
    }
    signal(SIGPIPE, SIG_IGN);
    setvbuf(stdout, NULL, _IOLBF, 0);
    printf("%-28s %8s %-3s  %-11s %-7s %s\n", "row", "figure", "", "target", "", "from");
    bool sound = true;
    for (const Row *row = rows; row->name; row++)
        if (all || chosen[row - rows])
            sound &= run_row(row, &settings);
    return !sound;
}
